// The library's generators, to be chosen by name while the game runs.
#pragma once

#include <string_view>
#include <vector>

#include <delvekit/any.hpp>

namespace dk = delvekit;

namespace explorer {

/// One of the catalog.
struct Generator {
  std::string_view name;
  /// With its default options, but for this depth if it has a depth.
  dk::AnyGenerator (*at_depth)(int depth) = nullptr;
};

std::vector<Generator> generators();

}  // namespace explorer
