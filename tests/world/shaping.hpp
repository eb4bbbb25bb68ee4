// What the tests of shapes and prefabs share.
#pragma once

#include <set>
#include <string>
#include <vector>

#include <delvekit/world/shaped.hpp>

#include "support/generators.hpp"
#include "support/promises.hpp"
#include "support/testing.hpp"

namespace test::shapes {

using Maze = dk::Shaped<dk::Backtracker>;

/// "/" starts a row, B marks "boss" and S "start".
inline dk::Prefab prefab_of(std::string rows) {
  std::replace(rows.begin(), rows.end(), '/', '\n');
  return dk::Prefab::from_text(rows, {{'B', "boss"}, {'S', "start"}}).value();
}

/// The error, or else the first promise that the level breaks, or "".
template <class A>
std::string error_from(const A& options, dk::Size size = {21, 21}, std::uint64_t seed = 1) {
  dk::Grid grid(size.width, size.height);
  dk::Rng rng(seed);
  const dk::Result<dk::Layout> level = dk::try_generate(grid, rng, options);
  if (level) return broken_promise(grid, *level);
  return count_tiles(grid) == 0 ? level.error().what() : "the grid was touched";
}

}  // namespace test::shapes
