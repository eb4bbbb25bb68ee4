// A plan on a Maze: its topology, and its generator as a carver of cells.
#pragma once

#include <functional>

#include <delvekit/topologies/maze.hpp>

#include "binding.hpp"

namespace delvekit::detail {

/// A topology with its options.
struct MazeSpace {
  /// At least as many as it has.
  std::int64_t cells = 0;
  std::function<Result<Maze>(const Mask&)> make{};
};

/// What `OnMaze` gives for a generator, for one that is chosen at run time.
struct MazeCarver {
  std::function<Problem(const Maze&)> problem{};
  std::function<void(Maze&, Rng&)> run{};
  /// Whether it carves by a random walk.
  bool wanders = false;

  /// Only so that a Puzzle can hold it.
  void carve(Canvas& /*canvas*/) const {}
};

/// From its first cell to the furthest, through any walls.
int steps_across(const Maze& maze);

/// For the generator and passes of a checked plan. An error names a step that needs a grid.
Result<MazeCarver> maze_carver_of(const JsonValue& plan, Builder& builder);

}  // namespace delvekit::detail
