// Random generators for a plan, nested, each with what its levels must be.
#pragma once

#include <optional>
#include <vector>

#include "parts.hpp"

namespace soak {

/// A generator as a plan writes it, and what is known of its levels beyond the common promises.
struct Design {
  Json json{};
  /// It has every cell of a maze and no loop.
  bool perfect = false;
  /// Nothing in it makes a loop.
  bool loopless = false;
  /// How wide its passages are, if it began as a maze.
  std::optional<int> passage{};
  /// Whether it has a designer's graph, and the graph if that is known.
  bool exact = false;
  std::optional<dk::FlowGraph> flow{};
  /// Whether it may have locks, and the keys if they are certain.
  bool locked = false;
  std::optional<int> keys{};
  /// Whether its locks may leave the goal free, and its keys may have to share a tile.
  bool has_chosen_locks = false;
  bool has_boss = false;
  /// How the refusals begin that are up to the level, since it may be too small or too ragged.
  std::vector<std::string_view> excuses{};
  /// The side of the body that must get everywhere.
  int body = 1;
  /// What the outermost Shaped was given. `kept` is wall where nothing is kept.
  dk::Mask mask{};
  dk::Grid kept{};
  std::vector<dk::Point> open{};
};

/// What the wrappers round a design leave to it.
struct Scope {
  dk::Size size{};
  /// How many wrappers and recipes may lie one inside another.
  int depth = 3;
  /// Keep to what the manual says must work from 61x31 up. To be refused is then a fault.
  bool tame = false;
  /// Start from a Flow, or from Cyclic.
  bool flow = false;
  bool cyclic = false;
  bool on_floor = false;
  // What is false here is still tried now and then, unless it is tame: it must be refused.
  bool locks = true;
  bool wide_ways = true;
  bool prefabs = true;
  bool masks = true;
};

Design draw_design(Dice& dice, Scope scope);

}  // namespace soak
