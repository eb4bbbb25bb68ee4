// Makes a Layout's doors and links true again after its tiles have changed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/grid/concepts.hpp>
#include <delvekit/grid/detail/draft.hpp>
#include <delvekit/grid/rows.hpp>
#include <delvekit/query/detail/bit_rows.hpp>
#include <delvekit/query/regions.hpp>

#include "detail/doors.hpp"

namespace delvekit {

namespace detail {

/// Finds the doors of a list that is in reading order.
class DoorIndex {
 public:
  DoorIndex(List<Door>& doors, int height, Arena arena)
      : doors_(doors), row_starts_(height + std::int64_t{1}, arena) {
    row_starts_.fill_bytes(0);
    for (const Door& door : doors) ++row_starts_[door.at.y + 1];
    for (int y = 0; y < height; ++y) row_starts_[y + 1] += row_starts_[y];
  }

  /// There is a door at `p`.
  Door& operator[](Point p) const noexcept {
    std::size_t door = row_starts_[p.y];
    for (std::size_t left = row_starts_[p.y + 1] - door; left > 1; left -= left / 2) {
      door += doors_[door + left / 2].at.x <= p.x ? left / 2 : 0;
    }
    return doors_[door];
  }

 private:
  List<Door>& doors_;
  Buffer<std::size_t> row_starts_;
};

/// The wide doors that were asked for: those whose tiles are all listed as doors, or kept.
class WideDoors {
 public:
  /// `found` is the grid's door tiles.
  template <ReadableGrid G>
  WideDoors(const G& grid, const Layout& layout, const Buffer<Point>& found) {
    bool any_touch = false;
    for (const Point p : found) {
      any_touch |= is_door(tile_at(grid, p + Point{1, 0}));
      any_touch |= is_door(tile_at(grid, p + Point{0, 1}));
    }
    if (!any_touch) return;
    const Size size = size_of(grid);
    asked_ = Grid(size.width, size.height, layout.arena());
    for (const Rect area : layout.kept) asked_.fill(area.intersection(bounds_of(grid)), Tile::door);
    for (const Door& door : layout.doors) {
      if (size.contains(door.at)) asked_.set(door.at, Tile::door);
    }
  }

  /// How the wall runs, if this tile is part of one that stands. Ask in reading order, and take
  /// away each door tile that does not stand.
  template <ReadableGrid G>
  std::optional<Orientation> wall_at(const G& grid, const BitRows& outside, Point p) const {
    const Rect span = asked_.width() != 0 ? door_span(grid, p) : Rect{};
    if (span.area() < 2) return std::nullopt;
    const auto is_asked = [&](Point it) { return is_door(asked_.get(it)) && outside.is_open(it); };
    const auto is_no_earlier_door = [&](Point it) {
      return it.y > p.y || (it.y == p.y && it.x >= p.x) || !is_door(tile_at(grid, it));
    };
    // The first tile decides for all: had it been taken away, the rest would have no span.
    if (p == span.origin() &&
        !(all_tiles(span, is_asked) && all_tiles(span.grown(1), is_no_earlier_door))) {
      return std::nullopt;
    }
    return span.height == 1 ? Orientation::horizontal : Orientation::vertical;
  }

 private:
  /// Empty unless some doors touch.
  Grid asked_;
};

/// Passes go by the bounds of a rectangular room, and so may hang a door in the rest of it.
template <ReadableGrid G>
bool has_door_beside_bounds(const G& grid, const Room& room) {
  for (const Rect strip : strips_round(room.bounds, room.extent)) {
    if (!all_tiles(strip, [&](Point p) { return !is_door(grid.get(p)); })) return true;
  }
  return false;
}

/// Counts anew for each prefab that had any, since a pass or the game may have dug through to one.
template <ReadableGrid G>
void count_islands(const G& grid, Layout& layout) {
  const Regions pieces = regions(grid, walkable, layout.arena());
  const int main = pieces.at(layout.start);
  Buffer<bool> counted(pieces.count(), layout.arena());
  for (int piece = 0; piece < pieces.count(); ++piece) counted[piece] = piece == main;
  for (PrefabSite& site : layout.prefabs) {
    if (site.islands == 0) continue;
    site.islands = 0;
    for (int piece = 0; piece < pieces.count(); ++piece) {
      if (counted[piece] || !site.bounds.contains(pieces[piece].bounds)) continue;
      counted[piece] = true;
      ++site.islands;
    }
  }
}

/// Like `for_each_side_tile`, but only for the tiles that are open in a bit map.
template <std::invocable<Point, Direction> Visit>
void for_each_open_side_tile(const BitRows& bits, Rect room, Visit visit) {
  // Two facing sides go by turns.
  const auto visit_by_turns = [&](Word one, Word other, Point first, Point along, Point across,
                                  Direction side) {
    while ((one | other) != 0) {
      const int n = std::countr_zero(one | other);
      const Word is_other = ~one >> n & 1;
      one &= ~(Word{1} << n);
      other &= ~(is_other << n);
      const auto flip = static_cast<int>(is_other);
      visit(first + along * n + across * flip,
            static_cast<Direction>(static_cast<int>(side) ^ 2 * flip));
    }
  };
  for (int x = room.x; x < room.right(); x += smaller(64, room.right() - x)) {
    const Word within = ~Word{0} >> (64 - smaller(64, room.right() - x));
    visit_by_turns(bits.word_from({x, room.y - 1}) & within,
                   bits.word_from({x, room.bottom()}) & within, {x, room.y - 1}, {1, 0},
                   {0, room.height + 1}, Direction::north);
  }
  for (int y = room.y; y < room.bottom(); y += smaller(64, room.bottom() - y)) {
    Word west = 0;
    Word east = 0;
    for (int n = smaller(64, room.bottom() - y); n-- > 0;) {
      west = west << 1 | Word{bits.is_open({room.x - 1, y + n})};
      east = east << 1 | Word{bits.is_open({room.right(), y + n})};
    }
    visit_by_turns(west, east, {room.x - 1, y}, {0, 1}, {room.width + 1, 0}, Direction::west);
  }
}

/// The work of `survey`, on a grid that keeps its doors.
template <WritableGrid G>
void list_doors_and_links(G& grid, Layout& layout) {
  const Size size = size_of(grid);
  const Arena arena = layout.arena();
  require_possible(size);
  if (const Problem problem = validate_rooms("survey", layout, size)) fail(*problem);
  if (regions_meant(layout) > 1) detail::count_islands(grid, layout);
  const Buffer<Point> found = find_doors(grid, arena);
  WideDoors wide(grid, layout, found);
  layout.doors.clear();
  layout.links.clear();
  if (found.empty() && layout.rooms.empty()) return;

  // The passages are the regions that are left when the rooms are walled up.
  BitRows outside = bits_of<walkable>(grid, arena);
  for (Room& room : layout.rooms) {
    if (room.parts == 0 && !room.extent.empty() && has_door_beside_bounds(grid, room))
      room.extent = {};
    for (const Rect part : layout.parts_of(room)) outside.close(part);
  }
  const Runs passages(outside, arena);

  layout.doors.reserve(found.size());
  layout.links.reserve(layout.rooms.size());
  for (const Point p : found) {
    std::optional<Orientation> wall;
    const DoorSite site(grid, p);
    if (!site.is_doorway() || site.follows_door()) {
      wall = wide.wall_at(grid, outside, p);
    } else if (outside.is_open(p)) {
      wall = site.orientation();
    }
    if (wall) {
      append(layout.doors, {.at = p,
                            .orientation = *wall,
                            .passage = passages.at(p),
                            .secret = grid.get(p) == Tile::secret_door});
    } else {
      grid.set(p, outside.is_open(p) ? Tile::corridor : Tile::floor);
    }
  }

  Buffer<int> last_room(passages.count(), arena);
  last_room.fill_bytes(0xFF);
  const DoorIndex doors(layout.doors, size.height, arena);
  int index = 0;
  const auto enter = [&](Point p, Direction side) {
    int passage = 0;
    if (is_door(tile_at(grid, p))) {
      Door& door = doors[p];
      door.rooms[side == Direction::north || side == Direction::west ? 1 : 0] = index;
      passage = door.passage;
    } else {
      passage = passages.at(p);
    }
    int& last = last_room[passage];
    if (last != no_room && last != index) append(layout.links, {last, index, passage});
    last = index;
  };
  for (const Room& room : layout.rooms) {
    for (const Rect part : layout.parts_of(room)) {
      for_each_open_side_tile(outside, part, [&](Point p, Direction side) {
        if (room.extent.empty() || is_walkable(grid.get(p - offset(side)))) enter(p, side);
      });
    }
    ++index;
  }
}

}  // namespace detail

/// Rebuilds `layout.doors`, in reading order, and `layout.links` from the tiles and `layout.rooms`.
/// A door tile that is not in a wall between two walkable tiles, or that touches an earlier door,
/// becomes corridor; one inside a room becomes floor. Memory comes from the layout's arena.
///
/// A straight run of door tiles from wall to wall is one wide door, with an entry for each tile. It
/// stays if all its tiles were already in `layout.doors` or `layout.kept`.
///
/// On a grid that keeps no door tiles, such as a BitGrid, the doors are those of the layout. A room
/// that is not on the grid raises Error.
template <WritableGrid G>
void survey(G&& grid, Layout& layout) {
  if constexpr (!HasTileMemory<const std::remove_cvref_t<G>>) {
    if (detail::forgets_doors(grid, layout)) {
      detail::Draft copy(size_of(grid), layout.arena());
      detail::read_level(grid, layout, copy.tiles.tile_memory());
      return detail::list_doors_and_links(copy.tiles, layout);
    }
  }
  detail::list_doors_and_links(grid, layout);
}

}  // namespace delvekit
