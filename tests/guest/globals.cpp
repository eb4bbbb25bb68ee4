// A game's globals may have the names of the library's locals, with no warning from -Wshadow.
#include <delvekit/delvekit.hpp>

namespace dk = delvekit;

dk::Grid grid(41, 31);
dk::Rng rng(1);
dk::Layout level;

int furthest_walk_in_globals() {
  level = dk::generate<dk::Bsp>(grid, rng);
  return static_cast<int>(
      dk::find_path(grid, level.start, dk::furthest(grid, level.start).at).value().cost);
}
