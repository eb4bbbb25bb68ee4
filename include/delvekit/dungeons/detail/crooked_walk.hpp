// A crooked walk between two tiles, for tunnels that look worn and not built.
#pragma once

#include <cassert>
#include <cstdint>

#include <delvekit/core/geometry.hpp>
#include <delvekit/core/random.hpp>

namespace delvekit::detail {

/// Walks by 4-way steps inside `area`, and calls `visit(p)` for each tile, both ends included. It
/// goes by way of a point off to one side. A step is random with a chance of `wander` in 256.
template <class Visit>
void crooked_walk(Point from, Point to, Rect area, unsigned wander, Rng& rng, Visit visit) {
  assert(area.contains(from) && area.contains(to));
  const int distance = manhattan(from, to);
  const int most = smaller(distance / 4, 8);
  const int swing = rng.between((most + 1) / 2, most);
  const Point middle{from.x + (to.x - from.x) / 2, from.y + (to.y - from.y) / 2};
  // A diagonal swing, so that no walk along a row or a column comes out straight.
  const Point side = rng.point_in({0, 0, 2, 2}) * 2 - Point{1, 1};
  const Point bend = clamp_to(area, middle + side * swing);

  std::int64_t random_steps_left = 4 * std::int64_t{distance};  // so the walk is sure to end
  visit(from);
  for (const Point goal : {bend, to}) {
    while (from != goal) {
      const std::uint64_t bits = rng();
      if ((bits & 0xFF) < wander && random_steps_left > 0) {
        --random_steps_left;
        from = clamp_to(area, from + offset(static_cast<Direction>(bits >> 8 & 3)));
      } else {
        // For an even slope, choose x or y in proportion to the distance left on each.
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
