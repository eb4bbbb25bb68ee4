// The half of a mixed program that is built without exceptions.
#include <delvekit/grid/basic_grid.hpp>

void dig(delvekit::Grid& grid, int x) { grid.set({x, 0}, delvekit::Tile::floor); }
