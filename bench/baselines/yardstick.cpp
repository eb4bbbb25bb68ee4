// Y. Small changes here, or to where it lies in memory, move its time by up to a sixth. This is
// the quickest form found, so that it flatters no ratio.
#include "yardstick.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <random>
#include <utility>

namespace bench {

[[gnu::aligned(64)]] void textbook_backtracker(std::vector<std::uint8_t>& tiles, int width,
                                               int height) {
  static std::mt19937 engine(1);
  const std::array dx{0, 2, 0, -2};
  const std::array dy{-2, 0, 2, 0};
  const auto at = [=](int x, int y) {
    return static_cast<std::size_t>(std::ptrdiff_t{y} * width + x);
  };
  std::fill(tiles.begin(), tiles.end(), 0);
  std::vector<std::pair<int, int>> stack{{1, 1}};
  tiles[at(1, 1)] = 1;
  while (!stack.empty()) {
    auto [x, y] = stack.back();
    std::array<unsigned, 4> open;
    std::size_t count = 0;
    for (unsigned way = 0; way < 4; ++way) {
      const int to_x = x + dx[way];
      const int to_y = y + dy[way];
      if (to_x > 0 && to_y > 0 && to_x < width - 1 && to_y < height - 1 &&
          tiles[at(to_x, to_y)] == 0)
        open[count++] = way;
    }
    if (count == 0) {
      stack.pop_back();
      continue;
    }
    const int pick = std::uniform_int_distribution<int>(0, static_cast<int>(count) - 1)(engine);
    const unsigned way = open[static_cast<std::size_t>(pick)];
    tiles[at(x + dx[way] / 2, y + dy[way] / 2)] = 1;
    tiles[at(x + dx[way], y + dy[way])] = 1;
    stack.push_back({x + dx[way], y + dy[way]});
  }
}

}  // namespace bench
