// The slow procedures of tests/support, compiled at -O3.
#pragma once

#include <random>

#include "support/slow_mazes.hpp"

namespace bench {

using slow::Bytes;

void schmidt_as_posted(Bytes& tiles, delvekit::Size size, std::mt19937& engine);
/// The greatest distance from `start`, by a `std::queue` and a distance array.
int textbook_furthest(const delvekit::Tile* tiles, delvekit::Size size, delvekit::Point start);

}  // namespace bench
