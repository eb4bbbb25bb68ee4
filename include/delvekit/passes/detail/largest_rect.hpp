// The largest rectangle in a shape, by the histogram of each row.
#pragma once

#include <concepts>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/geometry.hpp>

namespace delvekit::detail {

/// The largest rectangle within `bounds` whose tiles all pass `test` and whose sides are at least
/// `least`; empty if there is none. Time is linear in the bounds.
template <std::predicate<Point> Test>
Rect largest_rect(Rect bounds, Size least, Test test, Arena arena) {
  // The passing tiles that end in this row, by column, and the columns where that rises.
  Buffer<int> heights(bounds.width + 1, arena);
  heights.fill_bytes(0);
  Buffer<int> rising(arena);
  Rect best;
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    rising.clear();
    for (int x = 0; x <= bounds.width; ++x) {
      if (x < bounds.width) heights[x] = test(Point{bounds.x + x, y}) ? heights[x] + 1 : 0;
      while (!rising.empty() && heights[rising.back()] >= heights[x]) {
        const int height = heights[rising.pop_back()];
        const int left = rising.empty() ? 0 : rising.back() + 1;
        const Rect found{bounds.x + left, y + 1 - height, x - left, height};
        const bool will_do = found.width >= least.width && height >= least.height;
        if (will_do && found.area() > best.area()) best = found;
      }
      rising.push_back(x);
    }
  }
  return best;
}

}  // namespace delvekit::detail
