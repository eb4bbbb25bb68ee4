#include <delvekit/catalog/mazes.hpp>

#include "steps_of.hpp"

std::vector<studio::Step> studio::mazes() { return steps_of(dk::Mazes{}); }
