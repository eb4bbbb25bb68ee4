// The Delaunay triangulation of some tiles, in exact integer arithmetic.
//
// Points are added from west to east. Each is joined to all that it can see of the hull so far, and
// then edges are flipped until no triangle has a point inside its circle (Lawson's method).
#pragma once

#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/geometry.hpp>
#include <delvekit/core/slice.hpp>

namespace delvekit::detail {

/// Twice the area of a triangle: positive if its corners run one way round, negative if the other.
constexpr std::int64_t signed_area(Point a, Point b, Point c) noexcept {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

/// Whether `p` is strictly inside the circle through the corners of a triangle of positive area.
constexpr bool in_circle(Point a, Point b, Point c, Point p) noexcept {
  // On a long thin grid the determinant passes 64 bits, so it is summed in two halves.
  constexpr std::int64_t half = (std::int64_t{1} << 30) - 1;
  std::int64_t high = 0;
  std::int64_t low = 0;
  const auto add = [&](Point corner, Point second, Point third) {
    const std::int64_t lift = squared(corner - p);
    const std::int64_t area = signed_area(p, second, third);
    high += (lift >> 30) * area;
    low += (lift & half) * area;
  };
  add(a, b, c);
  add(b, c, a);
  add(c, a, b);
  high += low >> 30;
  return high > 0 || (high == 0 && (low & half) != 0);
}

class Delaunay {
 public:
  /// The points are distinct tiles of a grid, sorted by x and then y. They may all be in a line.
  Delaunay(Slice<const Point> points, Arena arena)
      : points_(points.data()), halves_(arena), suspects_(arena) {
    halves_.reserve(6 * points.size());
    int leaving = 0;  // the half of the hull that leaves the newest point
    for (int point = 1; point < static_cast<int>(points.size()); ++point) {
      int arriving = add_edge(point - 1, point);
      const int back = arriving ^ 1;
      chain(point == 1 ? back : halves_[leaving].previous, arriving);
      chain(arriving, back);
      chain(back, point == 1 ? arriving : leaving);
      leaving = back;
      while (is_corner(leaving)) {
        suspects_.push_back(next(leaving));
        leaving = close(leaving);
      }
      while (is_corner(halves_[arriving].previous)) {
        suspects_.push_back(halves_[arriving].previous);
        arriving = close(halves_[arriving].previous);
      }
      while (!suspects_.empty()) mend(suspects_.pop_back());
    }
  }

  [[nodiscard]] int edges() const noexcept { return static_cast<int>(halves_.size() / 2); }
  /// The two ends of an edge, as indices of points.
  [[nodiscard]] int from(int edge) const noexcept { return halves_[2 * edge].origin; }
  [[nodiscard]] int to(int edge) const noexcept { return halves_[2 * edge + 1].origin; }

 private:
  /// One direction of an edge; `half ^ 1` is the other. The halves round each face form a ring, and
  /// so do those round the outside.
  struct Half {
    int origin;
    int next;
    int previous;
  };

  [[nodiscard]] int next(int half) const noexcept { return halves_[half].next; }
  [[nodiscard]] Point tail(int half) const noexcept { return points_[halves_[half].origin]; }
  [[nodiscard]] Point head(int half) const noexcept { return tail(half ^ 1); }

  /// Whether this half and the next are two sides of a triangle. The hull turns the other way.
  [[nodiscard]] bool is_corner(int half) const noexcept {
    return signed_area(tail(half), head(half), head(next(half))) > 0;
  }

  int add_edge(int from, int to) {
    halves_.push_back({from, 0, 0});
    halves_.push_back({to, 0, 0});
    return static_cast<int>(halves_.size() - 2);
  }

  void chain(int first, int second) noexcept {
    halves_[first].next = second;
    halves_[second].previous = first;
  }

  void make_triangle(int a, int b, int c) noexcept {
    chain(a, b);
    chain(b, c);
    chain(c, a);
  }

  /// Makes a triangle of this half of the hull and the next, and returns the half that replaces
  /// them.
  int close(int first) {
    const int second = next(first);
    const int outer = add_edge(halves_[first].origin, halves_[second ^ 1].origin);
    chain(halves_[first].previous, outer);
    chain(outer, next(second));
    make_triangle(first, second, outer ^ 1);
    return outer;
  }

  /// Flips the edge that faces the newest point, if the point beyond it is inside their circle.
  void mend(int half) {
    const int twin = half ^ 1;
    const int up = next(half);
    const int down = next(up);
    const int out = next(twin);
    const int back = next(out);
    if (!is_corner(twin) || !in_circle(tail(half), head(half), head(up), head(out))) return;
    halves_[half].origin = halves_[back].origin;
    halves_[twin].origin = halves_[down].origin;
    make_triangle(half, down, out);
    make_triangle(twin, back, up);
    suspects_.push_back(out);
    suspects_.push_back(back);
  }

  const Point* points_;
  Buffer<Half> halves_;
  Buffer<int> suspects_;
};

}  // namespace delvekit::detail
