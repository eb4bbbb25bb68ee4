// Door tiles: where they are, and where one may hang.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/grid/concepts.hpp>
#include <delvekit/grid/rows.hpp>

namespace delvekit::detail {

/// The first tile of this kind from `first` on, or else `end`.
inline const Tile* find_tile(const Tile* first, const Tile* end, Tile kind) noexcept {
  const void* const found =
      std::memchr(first, static_cast<int>(kind), static_cast<std::size_t>(end - first));
  return found != nullptr ? static_cast<const Tile*>(found) : end;
}

/// Whether its rows lie end to end in memory.
template <ReadableGrid G>
bool is_contiguous(const G& grid) noexcept {
  if constexpr (HasTileMemory<const G>) {
    return grid.tile_memory().stride == size_of(grid).width;
  } else {
    return false;
  }
}

/// False only if the grid is known, from one quick search of all its rows, to lack this kind.
template <ReadableGrid G>
bool may_have(const G& grid, Tile kind) noexcept {
  const Size size = size_of(grid);
  if constexpr (HasTileMemory<const G>) {
    const auto tiles = grid.tile_memory();
    if (size.area() != 0 && is_contiguous(grid)) {
      const Tile* const end = tiles.data + size.area();
      return find_tile(tiles.data, end, kind) != end;
    }
  }
  return size.area() != 0;
}

/// The door tiles, secret or not, in reading order.
template <ReadableGrid G>
DELVEKIT_NOINLINE Buffer<Point> find_doors(const G& grid, Arena arena) {
  const Size size = size_of(grid);
  const bool has_secrets = may_have(grid, Tile::secret_door);
  Buffer<Point> found(arena);
  if (!has_secrets && !may_have(grid, Tile::door)) return found;
  found.reserve(64);
  Buffer<Tile> spare(HasTileMemory<const G> ? 0 : size.width, arena);
  // Rows that lie end to end are searched as one.
  const int rows = is_contiguous(grid) ? size.height : 1;
  for (int top = 0; top < size.height; top += rows) {
    const Tile* const first = delvekit::read_row(grid, {0, top}, spare);
    const Tile* const end = first + std::ptrdiff_t{rows} * size.width;
    const Tile* secret = has_secrets ? find_tile(first, end, Tile::secret_door) : end;
    for (const Tile* door = first; (door = find_tile(door, secret, Tile::door)) != end; ++door) {
      if (door == secret) secret = find_tile(secret + 1, end, Tile::secret_door);
      const auto place = static_cast<int>(door - first);
      found.push_back({place % size.width, top + place / size.width});
    }
  }
  return found;
}

template <ReadableGrid G, std::invocable<Point> Visit>
void for_each_door(const G& grid, Arena arena, Visit visit) {
  for (const Point door : find_doors(grid, arena)) visit(door);
}

/// The eight tiles round one, as a door cares about them. Off the grid is wall.
class DoorSite {
 public:
  template <ReadableGrid G>
  DELVEKIT_INLINE DoorSite(const G& grid, Point p) {
    if constexpr (HasTileMemory<const G>) {
      if (bounds_of(grid).grown(-1).contains(p)) [[likely]] {
        const auto tiles = grid.tile_memory();
        read(tiles.row(p.y) + p.x, tiles.stride);
        return;
      }
    }
    read(copy_round(grid, p).data() + 4, 3);
  }

  /// Whether it has wall on two opposite sides and walkable tiles on the others.
  [[nodiscard]] bool is_doorway() const noexcept {
    const bool is_level = west_east_ == Tile::wall;
    return (is_level || north_south_ == Tile::wall) &&
           ((is_level ? north_south_ : west_east_) | walkable) == walkable;
  }
  /// How the wall of a doorway runs.
  [[nodiscard]] Orientation orientation() const noexcept {
    return west_east_ == Tile::wall ? Orientation::horizontal : Orientation::vertical;
  }
  /// Whether one of the four neighbours that come before it in reading order is a door.
  [[nodiscard]] bool follows_door() const noexcept { return before_ - door_tiles != before_; }
  [[nodiscard]] bool touches_door() const noexcept {
    return (before_ | after_) - door_tiles != (before_ | after_);
  }

 private:
  template <ReadableGrid G>
  DELVEKIT_NOINLINE static std::array<Tile, 9> copy_round(const G& grid, Point p) {
    std::array<Tile, 9> tiles{};
    for (int i = 0; i < 9; ++i)
      tiles[static_cast<std::size_t>(i)] = tile_at(grid, p + Point{i % 3 - 1, i / 3 - 1});
    return tiles;
  }

  DELVEKIT_INLINE void read(const Tile* middle, std::ptrdiff_t stride) noexcept {
    const Tile* const north = middle - stride;
    const Tile* const south = middle + stride;
    west_east_ = TileSet(middle[-1]) | middle[1];
    north_south_ = TileSet(*north) | *south;
    before_ = TileSet(north[-1]) | *north | north[1] | middle[-1];
    after_ = TileSet(south[-1]) | *south | south[1] | middle[1];
  }

  TileSet west_east_;
  TileSet north_south_;
  TileSet before_;
  TileSet after_;
};

template <ReadableGrid G>
bool is_doorway(const G& grid, Point p) {
  return DoorSite(grid, p).is_doorway();
}

template <ReadableGrid G>
bool touches_door(const G& grid, Point p) {
  return DoorSite(grid, p).touches_door();
}

template <ReadableGrid G>
bool can_be_door(const G& grid, Point p) {
  const DoorSite site(grid, p);
  return site.is_doorway() && !site.touches_door();
}

/// The whole of the door that has a tile at `p`: a straight run of door tiles, with wall at both
/// ends and walkable tiles on both faces. It is empty if the tile is part of no such run.
template <ReadableGrid G>
Rect door_span(const G& grid, Point p) {
  if (!is_door(tile_at(grid, p))) return {};
  for (const Point along : {Point{1, 0}, Point{0, 1}}) {
    Point first = p;
    Point last = p;
    while (is_door(tile_at(grid, first - along))) first = first - along;
    while (is_door(tile_at(grid, last + along))) last = last + along;
    if (TileSet{tile_at(grid, first - along), tile_at(grid, last + along)} != Tile::wall) continue;
    const Rect span = Rect::spanning(first, last);
    const Point through{along.y, along.x};
    const auto has_open_faces = [&](Point it) {
      return is_walkable(tile_at(grid, it - through)) && is_walkable(tile_at(grid, it + through));
    };
    if (all_tiles(span, has_open_faces)) return span;
  }
  return {};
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

/// Whether a listed door has its place in a wall, even if the grid has no door tile there.
template <ReadableGrid G>
bool is_in_wall(const G& grid, const Layout& level, const Door& door) {
  if (is_doorway(grid, door.at)) return true;
  const Point along = door.orientation == Orientation::horizontal ? Point{1, 0} : Point{0, 1};
  const auto ends_at_wall = [&](Point step) {
    Point p = door.at + step;
    for (bool listed = true; listed && is_walkable(tile_at(grid, p));) {
      listed = false;
      for (const Door& other : level.doors) listed |= other.at == p;
      if (listed) p = p + step;
    }
    return known(tile_at(grid, p)) == Tile::wall;
  };
  const Point through{along.y, along.x};
  return is_walkable(tile_at(grid, door.at - through)) &&
         is_walkable(tile_at(grid, door.at + through)) && ends_at_wall(along) &&
         ends_at_wall(Point{} - along);
}

/// Whether the grid keeps no door tiles, as a BitGrid does not, so that only the layout has them.
template <ReadableGrid G>
bool forgets_doors(const G& grid, const Layout& level) {
  if (HasTileMemory<const G>) return false;
  for (const Door& door : level.doors) {
    if (is_door(tile_at(grid, door.at))) return false;
  }
  return !level.doors.empty();
}

/// Copies the grid, with the layout's doors if it has forgotten them.
template <ReadableGrid G>
void read_level(const G& grid, const Layout& level, TileMemory<Tile> to) {
  copy_rows(grid, to);
  if (!forgets_doors(grid, level)) return;
  for (const Door& door : level.doors) {
    if (!is_walkable(tile_at(grid, door.at))) continue;
    to.row(door.at.y)[door.at.x] = door.secret ? Tile::secret_door : Tile::door;
  }
}

}  // namespace delvekit::detail
