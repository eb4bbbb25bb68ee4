// Three floors of one stack, each by another generator. Every > is above the next floor's <.
#include <cstdio>

#include <delvekit/level_design.hpp>

namespace dk = delvekit;

int main() {
  dk::Grid grid(61, 17);
  const dk::Floors floors(7, grid.size());
  const auto show = [&](const dk::Floor& floor) {
    std::puts(dk::to_text(grid, {}, {{floor.up, "<"}, {floor.down, ">"}}).c_str());
  };
  show(floors.generate<dk::Bsp>(grid, 0));
  show(floors.generate<dk::Caves>(grid, 1));
  show(floors.generate<dk::Backtracker>(grid, 2, {.straightness = 0.5}));
}
