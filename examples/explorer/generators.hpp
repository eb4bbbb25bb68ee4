// The library's generators, to be chosen by name while the game runs.
#pragma once

#include <string_view>
#include <vector>

#include <delvekit/data/plan.hpp>

namespace dk = delvekit;

namespace explorer {

/// One of the catalog.
struct Generator {
  std::string_view name;
  bool has_depth = false;

  /// With its default options, but for this depth if it has a depth.
  [[nodiscard]] dk::Plan at_depth(int depth) const;
};

std::vector<Generator> generators();

}  // namespace explorer
