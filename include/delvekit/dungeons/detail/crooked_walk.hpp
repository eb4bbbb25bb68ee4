// A crooked walk between two tiles, for tunnels that look worn and not built.
#pragma once

#include <cstdint>

#include <delvekit/core/geometry.hpp>
#include <delvekit/core/random.hpp>

namespace delvekit::detail {

/// Walks by 4-way steps inside `area`, and calls `visit(p)` for each tile, both ends included. It
/// makes for a point off to one side first, and takes `lurches` in 256 of its steps at random.
template <class Visit>
void crooked_walk(Point from, Point to, Rect area, unsigned lurches, Rng& rng, Visit visit) {
  const int distance = manhattan(from, to);
  const int most = smaller(distance / 4, 8);
  const int swing = rng.between((most + 1) / 2, most);
  const Point middle{from.x + (to.x - from.x) / 2, from.y + (to.y - from.y) / 2};
  // A diagonal swing, so that no walk along a row or a column comes out straight.
  const Point side = rng.point_in({0, 0, 2, 2}) * 2 - Point{1, 1};
  const Point bend = clamp_to(area, middle + side * swing);

  std::int64_t lurches_left = 4 * std::int64_t{distance};  // so the walk is sure to end
  visit(from);
  for (const Point goal : {bend, to}) {
    while (from != goal) {
      const std::uint64_t bits = rng();
      if ((bits & 0xFF) < lurches && lurches_left > 0) {
        --lurches_left;
        from = clamp_to(area, from + offset(static_cast<Direction>(bits >> 8 & 3)));
      } else {
        // Each axis is taken in proportion to what is left along it, so slopes stay even.
        const auto left = static_cast<std::uint64_t>(manhattan(from, goal));
        const int pick = static_cast<int>((bits >> 32) * left >> 32);
        const int across = pick < manhattan({from.x, 0}, {goal.x, 0}) ? 1 : 0;
        from.x += across * (from.x < goal.x ? 1 : -1);
        from.y += (1 - across) * (from.y < goal.y ? 1 : -1);
      }
      visit(from);
    }
  }
}

}  // namespace delvekit::detail
