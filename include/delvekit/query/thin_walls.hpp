// A maze read as cells with thin walls between them, for line drawing, physics and 3D.
//
//     #######                       Cell (x, y) is the tile (2x + 1, 2y + 1), and its walls
//     #...#.#       +--+--+--+      are the four tiles beside that one. Corner (x, y) is the
//     ###.#.#       |     |  |      top left of cell (x, y).
//     #.....#       +--+  +  +
//     #######       |        |      Nothing here needs to know which generator made the maze,
//                   +--+--+--+      so openings, loops and later changes all show.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/core/arena.hpp>
#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/error.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/grid/concepts.hpp>
#include <delvekit/grid/rows.hpp>

#include "rule.hpp"

namespace delvekit {

/// The options of `cell_walls` and `wall_segments`.
struct ThinWallOptions {
  /// The tiles that are walls, as a secret door seems to be. Add `Tile::door` to have doors shut.
  TileRule solid = Tile::wall | Tile::secret_door;
};

/// Which sides of a cell have a wall.
struct CellWalls {
  bool top = false;
  bool bottom = false;
  bool left = false;
  bool right = false;
  /// The cell itself is filled in, as where a dead end was pruned.
  bool solid = false;

  /// Whether the side that faces this way has a wall.
  [[nodiscard]] constexpr bool has(Direction side) const noexcept {
    const Point step = offset(side);
    return step.y < 0 ? top : step.y > 0 ? bottom : step.x < 0 ? left : right;
  }
  friend constexpr bool operator==(CellWalls, CellWalls) = default;
};

/// A straight wall between two corners. `from` is its west or north end.
struct WallSegment {
  Point from;
  Point to;

  /// In cells.
  [[nodiscard]] constexpr int length() const noexcept { return manhattan(from, to); }
  [[nodiscard]] constexpr Orientation orientation() const noexcept {
    return from.y == to.y ? Orientation::horizontal : Orientation::vertical;
  }
  friend constexpr bool operator==(WallSegment, WallSegment) = default;
};

/// The tile in the middle of a cell.
constexpr Point tile_of_cell(Point cell) noexcept { return cell * 2 + Point{1, 1}; }

/// The cell of a tile such as `level.start`. A tile between two cells counts with the west or north
/// one, and a tile of the border, such as an opening, with the cell behind it.
template <ReadableGrid G>
[[nodiscard]] Point cell_of_tile(const G& grid, Point tile) {
  const Size size = size_of(grid);
  Requirements("cell_of_tile").fits(size, 3).enforce();
  detail::require_inside("cell_of_tile", tile, size);
  return {(detail::smaller(tile.x, size.width - 2) - 1) / 2,
          (detail::smaller(tile.y, size.height - 2) - 1) / 2};
}

/// The columns and rows of cells. The spare row or column of an even size is no part of them.
template <ReadableGrid G>
[[nodiscard]] constexpr Size size_in_cells(const G& grid) {
  const Size size = size_of(grid);
  return {(size.width - 1) / 2, (size.height - 1) / 2};
}

/// The walls of one cell, in constant time. A cell outside `size_in_cells` raises Error.
template <ReadableGrid G>
[[nodiscard]] CellWalls cell_walls(const G& grid, Point cell, const ThinWallOptions& options = {}) {
  const Size cells = size_in_cells(grid);
  if (!cells.contains(cell)) fail("cell_walls: ", cell, " is outside the maze's ", cells, " cells");
  const auto is_solid = [&](Point step) {
    const Point tile = tile_of_cell(cell) + step;
    return options.solid(tile, grid.get(tile));
  };
  return {.top = is_solid({0, -1}),
          .bottom = is_solid({0, 1}),
          .left = is_solid({-1, 0}),
          .right = is_solid({1, 0}),
          .solid = is_solid({0, 0})};
}

namespace detail {

/// Merges walls into segments while the rows of corners go by from the top down.
class WallMerger {
 public:
  WallMerger(int columns, Arena arena)
      : columns_(columns), tops_(columns + 1, arena), ended_(2 * columns + 2, arena) {
    tops_.fill_bytes(0);
  }

  /// Returns the segments that end at this row of corners. Each argument is a row of tiles, 1 where
  /// solid: the one through the corners, and those through the cells above and below.
  Slice<const WallSegment> add_row(int y, const std::uint8_t* above, const std::uint8_t* line,
                                   const std::uint8_t* below) {
    // Where a wall ends cannot be predicted, so each corner writes both of its segments, and only
    // those with a length are counted.
    WallSegment* ended = ended_.data();
    int* const tops = tops_.data();
    for (int x = 0, left = 0, end = columns_; x <= end; ++x) {
      const int tile = 2 * x;
      const int goes_east = line[tile + 1] & ~(above[tile + 1] & below[tile + 1]);
      const int goes_south = below[tile] & ~(below[tile - 1] & below[tile + 1]);
      const int top = tops[x];
      *ended = {{left, y}, {x, y}};
      ended += int{left < x} & ~goes_east;
      *ended = {{x, top}, {x, y}};
      ended += int{top < y} & ~goes_south;
      left += (x + 1 - left) & (goes_east - 1);
      tops[x] = top + ((y + 1 - top) & (goes_south - 1));
    }
    return {ended_.data(), ended};
  }

 private:
  int columns_;
  /// For each column of corners, where the wall that runs down it began.
  Buffer<int> tops_;
  Buffer<WallSegment> ended_;
};

}  // namespace detail

/// The maze's walls as the fewest straight segments: each runs on through junctions as far as it
/// can. A wall with no open cell on either side is left out. Segments come in reading order of
/// their `to` ends, the horizontal one first. Time is linear in the grid; scratch is a few rows.
template <ReadableGrid G>
[[nodiscard]] List<WallSegment> wall_segments(const G& grid, const ThinWallOptions& options = {},
                                              Arena arena = {}) {
  detail::require_possible(size_of(grid));
  List<WallSegment> segments(arena);
  const auto [columns, rows] = size_in_cells(grid);
  if (columns == 0 || rows == 0) return segments;

  // Four rows of flags, each with a margin. All that lies outside the maze is solid.
  const int width = 2 * columns + 1;
  const std::ptrdiff_t stride = std::ptrdiff_t{width} + 2;
  detail::Buffer<std::uint8_t> flags(4 * stride, arena);
  flags.fill_bytes(1);
  detail::Buffer<Tile> spare(width, arena);
  const auto read = [&](int y, int slot) {
    std::uint8_t* const row = flags.data() + slot * stride + 1;
    options.solid.test_row({0, y}, delvekit::read_row(grid, {0, y}, spare), width, row);
    return row;
  };

  const std::uint8_t* const outside = flags.data() + 3 * stride + 1;
  const std::uint8_t* above = outside;
  detail::WallMerger merger(columns, arena);
  for (int y = 0; y <= rows; ++y) {
    const std::uint8_t* const line = read(2 * y, 2);
    const std::uint8_t* const below = y < rows ? read(2 * y + 1, y & 1) : outside;
    const Slice<const WallSegment> ended = merger.add_row(y, above, line, below);
    segments.insert(segments.end(), ended.begin(), ended.end());
    above = below;
  }
  return segments;
}

}  // namespace delvekit
