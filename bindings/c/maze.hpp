// A maze on a topology, as the lists that dk_maze points to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <delvekit/topologies/maze.hpp>

#include "delvekit.h"

namespace delvekit::c {

/// It points into itself, so it stays where it was made.
class MazeLists : public dk_maze {
 public:
  explicit MazeLists(const Maze& maze) : dk_maze{}, solution_(maze.solution()) {
    first_passage_.reserve(static_cast<std::size_t>(maze.cells()) + 1);
    passages_.reserve(2 * static_cast<std::size_t>(maze.cells()));
    first_passage_.push_back(0);
    for (int cell = 0; cell < maze.cells(); ++cell) {
      for (const int next : maze.passages(cell)) passages_.push_back(next);
      first_passage_.push_back(static_cast<std::int32_t>(passages_.size()));
    }
    passages = passages_.data();
    first_passage = first_passage_.data();
    solution = solution_.data();
    cell_count = maze.cells();
    solution_count = static_cast<std::int32_t>(solution_.size());
    entrance = maze.entrance();
    exit = maze.exit();
  }
  MazeLists(const MazeLists&) = delete;
  MazeLists& operator=(const MazeLists&) = delete;

 private:
  List<int> solution_;
  std::vector<std::int32_t> passages_;
  std::vector<std::int32_t> first_passage_;
};

}  // namespace delvekit::c
