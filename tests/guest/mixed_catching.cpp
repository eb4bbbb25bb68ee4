// The half of a mixed program that is built with exceptions. If it links, errors must go the one
// way that DELVEKIT_NO_EXCEPTIONS asks for: to the handler.
#include <cstdlib>

#include <delvekit/grid/basic_grid.hpp>

namespace dk = delvekit;

void dig(dk::Grid& grid, int x);

int main() {
  dk::Grid grid(2, 1);
  dig(grid, 1);
  if (grid.get({1, 0}) != dk::Tile::floor) return 1;
  dk::set_error_handler([](const dk::Error&) { std::exit(0); });
  try {
    grid.set({2, 0}, dk::Tile::floor);
  } catch (const dk::Error&) {
    return 2;
  }
  return 3;
}
