// Makes a Layout's doors and links true again after its tiles have changed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/grid/concepts.hpp>
#include <delvekit/grid/rows.hpp>
#include <delvekit/query/detail/bit_rows.hpp>
#include <delvekit/query/regions.hpp>

namespace delvekit {

namespace detail {

/// Calls `visit(point)` for each door tile, in reading order.
template <ReadableGrid G, class Visit>
void for_each_door(const G& grid, Arena arena, Visit visit) {
  const Size size = size_of(grid);
  Buffer<Tile> spare(size.width, arena);
  for (int y = 0; y < size.height && size.width > 0; ++y) {
    const Tile* const row = delvekit::read_row(grid, {0, y}, spare);
    for (int x = 0; x < size.width; ++x) {
      const void* door = std::memchr(row + x, static_cast<int>(Tile::door),
                                     static_cast<std::size_t>(size.width - x));
      if (door == nullptr) break;
      x = static_cast<int>(static_cast<const Tile*>(door) - row);
      visit(Point{x, y});
    }
  }
}

/// Whether this tile has wall on two opposite sides and walkable tiles on the others.
template <ReadableGrid G>
bool is_doorway(const G& grid, Point p) {
  const TileSet west_east{tile_at(grid, p - Point{1, 0}), tile_at(grid, p + Point{1, 0})};
  const TileSet north_south{tile_at(grid, p - Point{0, 1}), tile_at(grid, p + Point{0, 1})};
  const bool is_level = west_east == Tile::wall;
  return (is_level || north_south == Tile::wall) &&
         ((is_level ? north_south : west_east) | walkable) == walkable;
}

/// Whether one of the first `count` neighbours in reading order, of eight, is a door.
template <ReadableGrid G>
bool touches_door(const G& grid, Point p, int count = 8) {
  for (int i = 0; i < count; ++i) {
    const int place = i < 4 ? i : i + 1;
    if (tile_at(grid, p + Point{place % 3 - 1, place / 3 - 1}) == Tile::door) return true;
  }
  return false;
}

template <ReadableGrid G>
bool can_be_door(const G& grid, Point p) {
  return is_doorway(grid, p) && !touches_door(grid, p);
}

/// Calls `visit(point, side)` for each tile of the wall round a room, without the corners.
template <class Visit>
void for_each_side_tile(Rect room, Visit visit) {
  for (int x = room.x; x < room.right(); ++x) {
    visit(Point{x, room.y - 1}, Direction::north);
    visit(Point{x, room.bottom()}, Direction::south);
  }
  for (int y = room.y; y < room.bottom(); ++y) {
    visit(Point{room.x - 1, y}, Direction::west);
    visit(Point{room.right(), y}, Direction::east);
  }
}

/// Finds the doors of a list that is in reading order.
class DoorIndex {
 public:
  DoorIndex(List<Door>& doors, int height, Arena arena)
      : doors_(doors), row_starts_(height + std::int64_t{1}, arena) {
    std::size_t door = 0;
    for (int y = 0; y < height; ++y) {
      while (door != doors.size() && doors[door].at.y < y) ++door;
      row_starts_[y] = door;
    }
    row_starts_[height] = doors.size();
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

}  // namespace detail

/// Rebuilds `layout.doors`, in reading order, and `layout.links` from the tiles and `layout.rooms`.
/// A door tile that is not in a wall between two walkable tiles, or that touches an earlier door,
/// becomes corridor; one inside a room becomes floor. Memory comes from the layout's arena.
///
/// A room that is not on the grid raises Error.
template <WritableGrid G>
void survey(G&& grid, Layout& layout) {
  const Size size = size_of(grid);
  const Arena arena = layout.arena();
  detail::require_possible(size);
  if (const Problem problem = detail::validate_rooms("survey", layout, size)) fail(*problem);
  layout.doors.clear();
  layout.links.clear();
  detail::Buffer<Point> door_tiles(arena);
  detail::for_each_door(grid, arena, [&](Point p) { door_tiles.push_back(p); });
  if (door_tiles.empty() && layout.rooms.empty()) return;

  // The passages are the regions that are left when the rooms are walled up.
  detail::BitRows outside(size, arena);
  detail::Buffer<Tile> spare(size.width, arena);
  for (int y = 0; y < size.height; ++y)
    outside.pack(y, delvekit::read_row(grid, {0, y}, spare), walkable);
  for (const Room& room : layout.rooms) outside.close(room.bounds);
  Regions passages(arena);
  passages.reserve(4 * door_tiles.size() + spare.size());
  passages.compute_from_bits(
      size, [&](int y) { return [row = outside.row(y)](int word) { return row[word]; }; });

  layout.doors.reserve(door_tiles.size());
  for (const Point p : door_tiles) {
    if (!outside.is_open(p)) {
      grid.set(p, Tile::floor);
    } else if (!detail::is_doorway(grid, p) || detail::touches_door(grid, p, 4)) {
      grid.set(p, Tile::corridor);
    } else {
      const Orientation wall = tile_at(grid, p + Point{1, 0}) == Tile::wall
                                   ? Orientation::horizontal
                                   : Orientation::vertical;
      detail::append(layout.doors, {.at = p, .orientation = wall, .passage = passages.at(p)});
    }
  }

  detail::Buffer<int> last_room(passages.count(), arena);
  last_room.fill_bytes(0xFF);
  const detail::DoorIndex doors(layout.doors, size.height, arena);
  int index = 0;
  const auto enter = [&](Point p, Direction side) {
    int passage = 0;
    if (tile_at(grid, p) == Tile::door) {
      Door& door = doors[p];
      door.rooms[side == Direction::north || side == Direction::west ? 1 : 0] = index;
      passage = door.passage;
    } else {
      passage = passages.at(p);
    }
    int& last = last_room[passage];
    if (last != no_room && last != index) detail::append(layout.links, {last, index, passage});
    last = index;
  };
  for (const Room& room : layout.rooms) {
    detail::for_each_side_tile(room.bounds, [&](Point p, Direction side) {
      if (outside.is_open(p)) enter(p, side);
    });
    ++index;
  }
}

}  // namespace delvekit
