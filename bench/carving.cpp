// The carving loops alone: no validation, no clearing of the grid and no drawing of tiles.
#include <delvekit/delvekit.hpp>

#include "race.hpp"

namespace bench {
namespace {

template <class Loop>
void race_loop(const char* name, Loop loop) {
  for (const dk::Size size : {dk::Size{81, 51}, dk::Size{513, 513}, dk::Size{4097, 4097}}) {
    const std::string ours = add(name_of(name, size), [=] {
      return [=, grid = dk::Grid(size.width, size.height), rng = dk::Rng(1)]() mutable {
        dk::Layout layout;
        dk::Canvas canvas(grid.tile_memory(), size, rng, layout);
        dk::detail::Lattice lattice(canvas);
        loop(lattice);
        return *lattice.cells();
      };
    });
    ratios().push_back({"Carving loops, against the textbook backtracker", ours, textbook(size)});
  }
}

const Suite suite([] {
  race_loop("Backtracker loop", [](auto& lattice) {
    dk::Backtracker{}.carve_cells(dk::detail::SquareCarver(lattice), lattice.begin());
  });
  race_loop("Schmidt loop", [](auto& lattice) {
    dk::Schmidt{}.carve_cells(dk::detail::SquareCarver(lattice), lattice.begin());
  });
});

}  // namespace
}  // namespace bench
