// A game's globals may have the names of the library's locals, with no warning from -Wshadow.
#include <string>

#include <delvekit/io/export.hpp>
#include <delvekit/level_design.hpp>

namespace dk = delvekit;

dk::Grid grid(41, 31);
dk::Rng rng(1);
dk::Layout level;

int furthest_walk_in_globals() {
  level = dk::generate<dk::Bsp>(grid, rng);
  return static_cast<int>(
      dk::find_path(grid, level.start, dk::furthest(grid, level.start).at).value().cost);
}

std::string locked_level_in_globals() {
  dk::apply<dk::Locks>(grid, rng, level);
  return dk::to_svg(grid, level);
}
