// Door tiles: where they are, and where one may hang.
#pragma once

#include <cstddef>
#include <cstring>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/grid/concepts.hpp>
#include <delvekit/grid/rows.hpp>

namespace delvekit::detail {

/// Calls `visit(point)` for each door tile, in reading order.
template <ReadableGrid G, class Visit>
void for_each_door(const G& grid, Arena arena, Visit visit) {
  const Size size = size_of(grid);
  if constexpr (HasTileMemory<const G>) {
    // Mazes and caves have none, which one search of all the rows can tell.
    const auto tiles = grid.tile_memory();
    const auto area = static_cast<std::size_t>(size.area());
    if (area == 0 || (tiles.stride == size.width &&
                      std::memchr(tiles.data, static_cast<int>(Tile::door), area) == nullptr))
      return;
  }
  Buffer<Tile> spare(HasTileMemory<const G> ? 0 : size.width, arena);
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

/// Whether the grid keeps no door tiles, as a BitGrid does not, so that only the layout has them.
template <ReadableGrid G>
bool forgets_doors(const G& grid, const Layout& level) {
  if (HasTileMemory<const G>) return false;
  for (const Door& door : level.doors) {
    if (tile_at(grid, door.at) == Tile::door) return false;
  }
  return !level.doors.empty();
}

/// Copies the grid, with the layout's doors if it has forgotten them.
template <ReadableGrid G>
void read_level(const G& grid, const Layout& level, TileMemory<Tile> to) {
  copy_rows(grid, to);
  if (!forgets_doors(grid, level)) return;
  for (const Door& door : level.doors) {
    if (is_walkable(tile_at(grid, door.at))) to.row(door.at.y)[door.at.x] = Tile::door;
  }
}

}  // namespace delvekit::detail
