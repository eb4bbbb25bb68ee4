// What a Maze on any topology promises. It needs no test framework.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include <delvekit/topologies/maze.hpp>

namespace test {

/// Why a maze is not perfect, or with `may_loop` why it is not whole; empty if it is.
inline std::string imperfection(const delvekit::Maze& maze, bool may_loop = false) {
  std::vector<bool> seen(static_cast<std::size_t>(maze.cells()));
  seen.at(0) = true;
  int ends = 0;
  for (std::vector<int> stack{0}; !stack.empty();) {
    const int cell = stack.back();
    stack.pop_back();
    for (const int next : maze.passages(cell)) {
      if (std::ranges::count(maze.neighbours(cell), next) != 1) return "a passage to no neighbour";
      if (std::ranges::count(maze.passages(next), cell) != 1) return "a one-way passage";
      ++ends;
      if (seen.at(static_cast<std::size_t>(next))) continue;
      seen.at(static_cast<std::size_t>(next)) = true;
      stack.push_back(next);
    }
  }
  if (std::ranges::count(seen, false) != 0) return "a cell is cut off";
  return may_loop || ends == 2 * (maze.cells() - 1) ? "" : "not one passage fewer than cells";
}

}  // namespace test
