#include <delvekit/catalog/dungeons.hpp>

#include "steps_of.hpp"

std::vector<studio::Step> studio::dungeons() { return steps_of(dk::Dungeons{}); }
