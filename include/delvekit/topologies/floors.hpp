// A Maze of squares or cubes as grids, one a floor, for all that works on tiles.
//
//     #######    #######
//     ..>.#.#    #.<...#     Cell (x, y) is the tile (2x + 1, 2y + 1). A stair is the marker "down"
//     ###.#.#    ###.###     on one floor, and "up" at the same tile of the next.
//     #.....#    #......
//     #######    #######     Time is linear in the tiles.
#pragma once

#include <cstddef>

#include <delvekit/core/layout.hpp>
#include <delvekit/grid/basic_grid.hpp>

#include "maze.hpp"

namespace delvekit {

/// One floor. It may be in several pieces, which only the other floors join.
struct MazeFloor {
  Grid grid;
  /// The stairs are its markers. It has the `entrance` and the `exit` that are on this floor.
  /// `start` is the entrance if that is here, and otherwise the floor's first cell.
  Layout layout;
};

/// True for Cubes, and for Squares, Cylinder and Torus, which have one floor.
[[nodiscard]] inline bool fits_grids(const Maze& maze) noexcept {
  const detail::Tiling& tiling = detail::MazeAccess::map(maze).tiling();
  return tiling.fits_grids;
}

/// A passage round the back opens the border on both sides. A maze that does not fit raises Error.
[[nodiscard]] inline List<MazeFloor> to_floors(const Maze& maze, Arena arena = {}) {
  if (!fits_grids(maze)) {
    fail("to_floors: a grid can hold squares, cubes, a cylinder or a torus, and not ",
         maze.topology());
  }
  const detail::CellMap& map = detail::MazeAccess::map(maze);
  const detail::Tiling& tiling = map.tiling();
  List<MazeFloor> floors(arena);
  floors.reserve(static_cast<std::size_t>(tiling.floors));
  for (int floor = 0; floor < tiling.floors; ++floor) {
    floors.push_back(
        {Grid(2 * tiling.size.width + 1, 2 * tiling.size.height + 1, arena), Layout(arena)});
  }
  for (int cell = 0; cell < maze.cells(); ++cell) {
    const Address at = maze.address(cell);
    MazeFloor& floor = floors[static_cast<std::size_t>(at.floor)];
    const Point tile{2 * at.column + 1, 2 * at.row + 1};
    const detail::LinkedFace face = map.face(cell);
    const auto open = [&](std::size_t side) {
      const Point gap = side == face.count ? tile : tile + offset(directions[side]);
      floor.grid.set(gap, Tile::floor);
      return gap;
    };
    floor.grid.set(tile, Tile::floor);
    if (floor.layout.start == Point{}) floor.layout.start = tile;
    for (const int next : maze.passages(cell)) {
      if (open(face.side_to(next)) != tile) continue;
      floor.layout.markers.push_back({Name(next < cell ? "up" : "down"), tile});
    }
    if (cell == maze.entrance()) {
      floor.layout.entrance = floor.layout.start = open(detail::entrance_side(face));
    }
    if (cell == maze.exit()) floor.layout.exit = open(detail::exit_side(face));
  }
  return floors;
}

}  // namespace delvekit
