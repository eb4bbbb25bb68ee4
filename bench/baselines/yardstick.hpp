// Y, the unit that peers' times are given in: the textbook backtracker, compiled at -O3.
#pragma once

#include <cstdint>
#include <vector>

namespace bench {

/// Carves a new maze in `width` x `height` tiles.
void textbook_backtracker(std::vector<std::uint8_t>& tiles, int width, int height);

}  // namespace bench
