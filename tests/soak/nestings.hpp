// Random nestings of Recipe, Shaped, Patchwork, Scaled and BestOf, with and without locks.
#pragma once

#include <optional>

#include <delvekit/any.hpp>
#include <delvekit/world/flow_graph.hpp>

#include "dice.hpp"

namespace soak {

/// A generator, and what its levels must be.
struct Nesting {
  dk::AnyGenerator generator;
  /// Nothing in it makes a loop, or leaves the lattice of a maze.
  bool loopless_maze = false;
  /// The keys that it must place.
  int keys = 0;
  /// Whether it has a designer's graph, and the graph if that is known.
  bool exact = false;
  std::optional<dk::FlowGraph> flow{};
};

/// What the wrappers round a nesting allow in it.
struct Allowed {
  int depth = 3;
  bool locks = true;
  bool prefabs = true;
  /// Masks and patches have the size of the grid, which an endless world does not fix.
  bool masks = true;
  /// For the locks to bar.
  std::optional<dk::Point> goal{};
};

/// At 61x31 and up it is valid, and must make a level for every seed.
Nesting draw_nesting(Dice& dice, dk::Size size, Allowed allowed);
/// The same, of a Flow or Cyclic in the wrappers and with the passes that keep its graph.
Nesting draw_designed(Dice& dice, dk::Size size);

}  // namespace soak
