// The shape of a room as one polygon, for the formats that have no other way to hold it.
//
//     +-+---+       The corners run clockwise round the room, and the other way round a gap in it.
//     | +-+ |       A gap hangs on the side above it by a seam of no width, so both of the usual
//     | +-+ |       rules for filling a polygon give the room's tiles.
//     +-----+
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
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

/// Joins a loop to the outline, which has all the loops that begin above it.
inline void hang(std::vector<Point>& outline, const std::vector<Point>& loop) {
  const Point top = loop.front();
  // A piece that lies apart may have no side above it. Its seam then runs along the first row.
  Point hook{top.x, outline.front().y};
  std::size_t side = 0;
  for (std::size_t i = 1; i + 1 < outline.size(); ++i) {
    const Point from = outline[i];
    const Point to = outline[i + 1];
    const bool is_above = from.x < to.x && from.x <= top.x && top.x <= to.x && from.y < top.y;
    if (!is_above || from.y < hook.y) continue;
    hook.y = from.y;
    side = i;
  }
  std::vector<Point> way;
  if (hook != outline[side] && hook != top) way.push_back(hook);
  way.insert(way.end(), loop.begin(), loop.end());
  way.push_back(top);
  if (hook != outline[side + 1] && hook != top) way.push_back(hook);
  outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(side + 1), way.begin(), way.end());
}

/// The corners of a room of sound shape. Corner (x, y) is the top left of tile (x, y).
inline std::vector<Point> outline_of(const Layout& level, const Room& room) {
  OuterSides sides(level.parts_of(room), room.box());
  std::vector<Point> outline;
  for_each_point(sides.corners(), [&](Point p) {
    std::vector<Point> loop = sides.take_loop(p);
    if (outline.empty()) {
      outline = std::move(loop);
    } else if (!loop.empty()) {
      hang(outline, loop);
    }
  });
  return outline;
}

/// Engines cannot cut a polygon that touches itself into triangles. So for each corner of an
/// outline this gives the way to move it a little: into the room if it comes twice, and else (0,
/// 0).
inline std::vector<Point> nudges_of(const std::vector<Point>& outline, Rect box) {
  std::vector<std::uint8_t> visits(static_cast<std::size_t>(box.grown(1).area()));
  const auto visits_to = [&](Point p) -> std::uint8_t& {
    return visits[static_cast<std::size_t>(std::int64_t{p.y - box.y} * (box.width + 1) + p.x -
                                           box.x)];
  };
  const auto right_of = [](Point from, Point to) {
    return Point{int{to.y < from.y} - int{from.y < to.y}, int{from.x < to.x} - int{to.x < from.x}};
  };
  for (const Point corner : outline) ++visits_to(corner);
  const std::size_t count = outline.size();
  std::vector<Point> nudges(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (visits_to(outline[i]) == 1) continue;
    nudges[i] = right_of(outline[(i + count - 1) % count], outline[i]) +
                right_of(outline[i], outline[(i + 1) % count]);
  }
  return nudges;
}

}  // namespace delvekit::detail
