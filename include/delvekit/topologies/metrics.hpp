// The numbers of query/metrics.hpp for a Maze. Time is linear in the cells.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/query/metrics.hpp>

#include "maze.hpp"

namespace delvekit {

namespace detail {

/// The steps from a dead end to the first cell that has other than two passages.
inline int alley_length(const Maze& maze, int dead_end) {
  int length = 1;
  for (int before = dead_end, cell = maze.passages(dead_end).front();; ++length) {
    const CellRange passages = maze.passages(cell);
    if (passages.size() != 2) return length;
    before = std::exchange(cell, passages[0] ^ passages[1] ^ before);
  }
}

}  // namespace detail

/// Lengths are in cells, and the solution is that from the entrance to the exit. `crossroads` are
/// the cells with four passages or more. Triangles and graphs have no `straights`.
[[nodiscard]] inline Metrics metrics(const Maze& maze) {
  Metrics found{.open_tiles = maze.cells(), .cells = maze.cells()};
  if (found.cells == 0) return found;
  const detail::CellMap& map = detail::MazeAccess::map(maze);
  detail::DisjointSets pieces(maze.cells(), maze.arena());
  std::int64_t alleys = 0;
  for (int cell = 0; cell < maze.cells(); ++cell) {
    const CellRange passages = maze.passages(cell);
    for (const int next : passages) found.loops += next > cell && !pieces.join(cell, next) ? 1 : 0;
    if (passages.size() == 1) {
      ++found.dead_ends;
      alleys += detail::alley_length(maze, cell);
    } else if (passages.size() == 2) {
      const bool straight =
          map.tiling().has_straights && (map.straight_on(passages[0], cell) == passages[1] ||
                                         map.straight_on(passages[1], cell) == passages[0]);
      ++(straight ? found.straights : found.turns);
    } else if (!passages.empty()) {
      ++(passages.size() == 3 ? found.junctions : found.crossroads);
    }
  }
  if (const auto cells = static_cast<int>(maze.solution().size()); cells != 0) {
    found.solution_length = cells - 1;
    found.solution_share = found.share(cells);
  }
  found.open_share = 1;
  found.straightness = detail::ratio_or_zero(found.straights, found.straights + found.turns);
  found.river = detail::ratio_or_zero(alleys, found.dead_ends);
  return found;
}

}  // namespace delvekit
