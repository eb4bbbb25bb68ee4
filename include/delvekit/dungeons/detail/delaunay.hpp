// The Delaunay triangulation of some tiles, in exact integer arithmetic.
//
// Points are added from west to east. Each is joined to all that it can see of the hull so far, and
// then edges are flipped until no triangle has a point inside its circle (Lawson's method).
#pragma once

#include <cassert>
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
      : points_(points.data()), half_edges_(arena), unchecked_(arena) {
    half_edges_.reserve(6 * points.size());
    int leaving = 0;  // the half-edge of the hull that leaves the newest point
    for (int point = 1; point < static_cast<int>(points.size()); ++point) {
      assert(points_[point - 1].x <= points_[point].x && points_[point - 1] != points_[point]);
      int arriving = add_edge(point - 1, point);
      const int back = arriving ^ 1;
      link(point == 1 ? back : half_edges_[leaving].previous, arriving);
      link(arriving, back);
      link(back, point == 1 ? arriving : leaving);
      leaving = back;
      // Add triangles on both sides of the new point until the hull is convex again.
      while (is_corner(leaving)) {
        unchecked_.push_back(next(leaving));
        leaving = fill_dent(leaving);
      }
      while (is_corner(half_edges_[arriving].previous)) {
        unchecked_.push_back(half_edges_[arriving].previous);
        arriving = fill_dent(half_edges_[arriving].previous);
      }
      while (!unchecked_.empty()) legalize(unchecked_.pop_back());
    }
  }

  [[nodiscard]] int edges() const noexcept { return static_cast<int>(half_edges_.size() / 2); }
  /// The two ends of an edge, as indices of points.
  [[nodiscard]] int from(int edge) const noexcept { return half_edges_[2 * edge].origin; }
  [[nodiscard]] int to(int edge) const noexcept { return half_edges_[2 * edge + 1].origin; }

 private:
  /// One direction of an edge; `half ^ 1` is its twin. The half-edges round each triangle form a
  /// circular list, and so do those round the hull.
  struct HalfEdge {
    int origin;
    int next;
    int previous;
  };

  [[nodiscard]] int next(int half) const noexcept { return half_edges_[half].next; }
  [[nodiscard]] Point tail(int half) const noexcept { return points_[half_edges_[half].origin]; }
  [[nodiscard]] Point head(int half) const noexcept { return tail(half ^ 1); }

  /// Whether this half-edge and the next turn as a triangle's sides do. On the hull it is a dent.
  [[nodiscard]] bool is_corner(int half) const noexcept {
    return signed_area(tail(half), head(half), head(next(half))) > 0;
  }

  int add_edge(int from, int to) {
    half_edges_.push_back({from, 0, 0});
    half_edges_.push_back({to, 0, 0});
    return static_cast<int>(half_edges_.size() - 2);
  }

  void link(int first, int second) noexcept {
    half_edges_[first].next = second;
    half_edges_[second].previous = first;
  }

  void make_triangle(int a, int b, int c) noexcept {
    link(a, b);
    link(b, c);
    link(c, a);
  }

  /// Fills a dent in the hull with a triangle on this half-edge and the next. Returns the half-edge
  /// that replaces them on the hull.
  int fill_dent(int first) {
    const int second = next(first);
    const int outer = add_edge(half_edges_[first].origin, half_edges_[second ^ 1].origin);
    link(half_edges_[first].previous, outer);
    link(outer, next(second));
    make_triangle(first, second, outer ^ 1);
    return outer;
  }

  /// Flips an edge opposite the newest point if it is illegal: if the point beyond it is inside the
  /// triangle's circumcircle. The two edges that this exposes must then be checked too.
  void legalize(int half) {
    const int twin = half ^ 1;
    const int up = next(half);
    const int down = next(up);
    const int out = next(twin);
    const int back = next(out);
    if (!is_corner(twin) || !in_circle(tail(half), head(half), head(up), head(out))) return;
    half_edges_[half].origin = half_edges_[back].origin;
    half_edges_[twin].origin = half_edges_[down].origin;
    make_triangle(half, down, out);
    make_triangle(twin, back, up);
    unchecked_.push_back(out);
    unchecked_.push_back(back);
  }

  const Point* points_;
  Buffer<HalfEdge> half_edges_;
  /// The half-edges that `legalize` has yet to check.
  Buffer<int> unchecked_;
};

}  // namespace delvekit::detail
