// The library's generators, to be chosen by name while the game runs.
#pragma once

#include <string_view>
#include <vector>

#include <delvekit/any.hpp>

namespace dk = delvekit;

namespace explorer {

/// One of the catalog, with its default options.
struct Generator {
  std::string_view name;
  dk::AnyGenerator algorithm;
};

std::vector<Generator> generators();

}  // namespace explorer
