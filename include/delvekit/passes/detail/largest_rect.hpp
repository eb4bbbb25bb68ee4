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
  // For each column, the passing tiles that end in this row; and the steps by which that rises.
  struct Step {
    int left;
    int height;
  };
  Buffer<int> heights(bounds.width + 1, arena);
  heights.fill_bytes(0);
  Buffer<Step> rising(bounds.width + 2, arena);
  rising[0] = {};
  Rect best;
  Buffer<int> next(bounds.width + 1, arena);
  next.fill_bytes(0);
  for (int y = bounds.y - 1; y < bounds.bottom(); ++y, heights.swap(next)) {
    // A rectangle that could take in the next row is not the largest, so some column must end here.
    int ending = 0;
    for (int x = 0; x < bounds.width; ++x) {
      const int passes = -int{y + 1 < bounds.bottom() && test(Point{bounds.x + x, y + 1})};
      next[x] = (heights[x] + 1) & passes;
      ending |= heights[x] & ~passes;
    }
    if (ending < least.height) continue;
    Step* top = rising.data();
    for (int x = 0; x <= bounds.width; ++x) {
      const int height = heights[x];
      if (height == top->height) continue;
      int left = x;
      for (; top->height > height; --top) {
        left = top->left;
        const Rect found{bounds.x + left, y + 1 - top->height, x - left, top->height};
        const bool will_do = found.width >= least.width && found.height >= least.height;
        if (will_do && found.area() > best.area()) best = found;
      }
      if (top->height < height) *++top = {left, height};
    }
  }
  return best;
}

}  // namespace delvekit::detail
