// The shape of a room as one polygon, for the formats that have no other way to hold it.
//
//     +---+         The corners run clockwise round the room, and the other way round a gap in it.
//     | +-+-+       Each further loop hangs on the nearest corner by a seam of no width, so both
//     +-+   |       of the usual rules for filling a polygon give the room's tiles.
//       +---+
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <delvekit/core/layout.hpp>

namespace delvekit::detail {

/// The sides of a shape's tiles that face out of it, each held by the corner where it begins.
class OuterSides {
 public:
  OuterSides(Slice<const Rect> parts, Rect box)
      : corners_{box.x, box.y, box.width + 1, box.height + 1},
        ways_(static_cast<std::size_t>(corners_.area())) {
    for (const Rect part : parts) {
      Point p = part.origin();
      for (std::size_t way = 0; way < steps.size(); ++way) {
        for (int i = way % 2 == 0 ? part.width : part.height; i > 0; --i, p = p + steps[way]) {
          // Two parts run along a side that they share in opposite ways.
          if (!take(p + steps[way], (way + 2) % 4)) at(p) |= bit(way);
        }
      }
    }
  }

  [[nodiscard]] Rect corners() const noexcept { return corners_; }

  /// Removes the loop that begins here, if there is one, and gives the corners where it turns.
  std::vector<Point> take_loop(Point p) {
    std::vector<Point> loop;
    for (std::size_t way = 0; at(p) != 0; p = p + steps[way]) {
      if (loop.empty() || (at(p) & bit(way)) == 0) loop.push_back(p);
      while (!take(p, way)) way = (way + 1) % 4;
    }
    return loop;
  }

 private:
  static constexpr std::array<Point, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

  static std::uint8_t bit(std::size_t way) noexcept { return static_cast<std::uint8_t>(1U << way); }

  std::uint8_t& at(Point p) noexcept {
    const Point within = p - corners_.origin();
    return ways_[static_cast<std::size_t>(std::int64_t{within.y} * corners_.width + within.x)];
  }

  bool take(Point p, std::size_t way) noexcept {
    if ((at(p) & bit(way)) == 0) return false;
    at(p) ^= bit(way);
    return true;
  }

  Rect corners_;
  std::vector<std::uint8_t> ways_;
};

/// The corners of a room of sound shape. Corner (x, y) is the top left of tile (x, y).
inline std::vector<Point> outline_of(const Layout& level, const Room& room) {
  OuterSides sides(level.parts_of(room), room.box());
  std::vector<Point> outline;
  for_each_point(sides.corners(), [&](Point p) {
    std::vector<Point> loop = sides.take_loop(p);
    if (loop.empty()) return;
    const auto away = [p](Point corner) {
      return larger(corner.x - p.x, p.x - corner.x) + larger(corner.y - p.y, p.y - corner.y);
    };
    auto nearest = outline.begin();
    for (auto corner = outline.begin(); corner != outline.end(); ++corner) {
      if (away(*corner) < away(*nearest)) nearest = corner;
    }
    if (!outline.empty()) loop.insert(loop.end(), {p, *nearest++});
    outline.insert(nearest, loop.begin(), loop.end());
  });
  return outline;
}

}  // namespace delvekit::detail
