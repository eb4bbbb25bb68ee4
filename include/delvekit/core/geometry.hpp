// Points, sizes, rectangles and directions. x grows to the east and y to the south.
#pragma once

#include <array>
#include <cstdint>

#include "detail/compiler.hpp"
#include "detail/inline.hpp"

namespace delvekit {

namespace detail {

// windows.h makes macros of the usual names.
template <class T>
constexpr T smaller(T a, T b) noexcept {
  return b < a ? b : a;
}

template <class T>
constexpr T larger(T a, T b) noexcept {
  return a < b ? b : a;
}

}  // namespace detail

/// A tile's position, or the step from one to another.
struct Point {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) noexcept { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) noexcept { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator*(Point p, int n) noexcept { return {p.x * n, p.y * n}; }
};

/// The 4-way steps between two points when nothing is in the way.
constexpr int manhattan(Point a, Point b) noexcept {
  return (a.x < b.x ? b.x - a.x : a.x - b.x) + (a.y < b.y ? b.y - a.y : a.y - b.y);
}

/// A width and a height, in tiles.
struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr std::int64_t area() const noexcept {
    return std::int64_t{width} * height;
  }
  /// Whether a grid of this size has that tile.
  [[nodiscard]] constexpr bool contains(Point p) const noexcept {
    return p.x >= 0 && p.y >= 0 && p.x < width && p.y < height;
  }
  friend constexpr bool operator==(Size, Size) = default;
};

/// A block of tiles whose top left tile is (x, y). `contains`, `overlaps` and `intersection` are
/// exact for any four ints, so `{x, y, INT_MAX, INT_MAX}` is everything from (x, y) on.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  /// The smallest rectangle that holds both tiles.
  static constexpr Rect spanning(Point a, Point b) noexcept {
    const int left = detail::smaller(a.x, b.x);
    const int top = detail::smaller(a.y, b.y);
    return {left, top, detail::larger(a.x, b.x) - left + 1, detail::larger(a.y, b.y) - top + 1};
  }

  /// The first column past the rectangle. It must fit an int, as it does once clipped to a grid.
  [[nodiscard]] constexpr int right() const noexcept { return x + width; }
  /// The first row past the rectangle.
  [[nodiscard]] constexpr int bottom() const noexcept { return y + height; }
  /// The top left tile.
  [[nodiscard]] constexpr Point origin() const noexcept { return {x, y}; }
  /// The middle tile; of two, the east or south one.
  [[nodiscard]] constexpr Point center() const noexcept { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] constexpr Size size() const noexcept { return {width, height}; }
  [[nodiscard]] constexpr std::int64_t area() const noexcept { return size().area(); }
  [[nodiscard]] constexpr bool empty() const noexcept { return width <= 0 || height <= 0; }

  [[nodiscard]] constexpr bool contains(Point p) const noexcept {
    return p.x >= x && p.y >= y && p.x < wide_right() && p.y < wide_bottom();
  }
  [[nodiscard]] constexpr bool contains(Rect other) const noexcept {
    return other.x >= x && other.y >= y && other.wide_right() <= wide_right() &&
           other.wide_bottom() <= wide_bottom();
  }
  /// Whether some tile is in both.
  [[nodiscard]] constexpr bool overlaps(Rect other) const noexcept {
    return x < other.wide_right() && other.x < wide_right() && y < other.wide_bottom() &&
           other.y < wide_bottom() && !empty() && !other.empty();
  }
  /// The tiles in both; `empty()` when there are none.
  [[nodiscard]] DELVEKIT_INLINE constexpr Rect intersection(Rect other) const noexcept {
    if (other.contains(*this)) [[likely]]
      return *this;
    const int left = detail::larger(x, other.x);
    const int top = detail::larger(y, other.y);
    return {left, top, length(left, detail::smaller(wide_right(), other.wide_right())),
            length(top, detail::smaller(wide_bottom(), other.wide_bottom()))};
  }
  /// With `n` more tiles on every side; a negative `n` shrinks it.
  [[nodiscard]] constexpr Rect grown(int n) const noexcept {
    return {x - n, y - n, width + 2 * n, height + 2 * n};
  }
  friend constexpr bool operator==(Rect, Rect) = default;

 private:
  /// Negative where two rectangles are apart, and then it may be too long for an int.
  static constexpr int length(int first, std::int64_t end) noexcept {
    return static_cast<int>(detail::larger<std::int64_t>(end - first, INT32_MIN));
  }
  [[nodiscard]] constexpr std::int64_t wide_right() const noexcept {
    return std::int64_t{x} + width;
  }
  [[nodiscard]] constexpr std::int64_t wide_bottom() const noexcept {
    return std::int64_t{y} + height;
  }
};

namespace detail {

/// Whether the rectangle has tiles, all on a grid of this size. It spares hot code `intersection`.
DELVEKIT_INLINE constexpr bool lies_within(Rect area, Size size) noexcept {
  // Nothing overflows once the corner is known not to be negative.
  return (area.x | area.y) >= 0 && area.width > 0 && area.height > 0 &&
         area.width <= size.width - area.x && area.height <= size.height - area.y;
}

/// Calls `visit(point)` for each tile of the rectangle, in reading order.
template <class Visit>
constexpr void for_each_point(Rect area, Visit visit) {
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) visit(Point{x, y});
  }
}

/// Whether `holds(point)` for every tile of the rectangle.
template <class Test>
constexpr bool all_tiles(Rect area, Test holds) {
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) {
      if (!holds(Point{x, y})) return false;
    }
  }
  return true;
}

constexpr Rect moved_by(Rect area, Point shift) noexcept {
  return {area.x + shift.x, area.y + shift.y, area.width, area.height};
}

/// What is left of `outer` round a rectangle within it. Some may be empty.
constexpr std::array<Rect, 4> strips_round(Rect inner, Rect outer) noexcept {
  return {{{outer.x, outer.y, outer.width, inner.y - outer.y},
           {outer.x, inner.y, inner.x - outer.x, inner.height},
           {inner.right(), inner.y, outer.right() - inner.right(), inner.height},
           {outer.x, inner.bottom(), outer.width, outer.bottom() - inner.bottom()}}};
}

/// The smallest rectangle that holds both.
constexpr Rect bounding(Rect a, Rect b) noexcept {
  return Rect::spanning({smaller(a.x, b.x), smaller(a.y, b.y)},
                        {larger(a.right(), b.right()) - 1, larger(a.bottom(), b.bottom()) - 1});
}

/// How many things a map gets at one for each so many tiles, rounded up.
constexpr int one_for_each(int tiles, Size map) noexcept {
  return static_cast<int>((map.area() + tiles - 1) / tiles);
}

constexpr std::int64_t squared(int length) noexcept { return std::int64_t{length} * length; }
constexpr std::int64_t squared(Point step) noexcept { return squared(step.x) + squared(step.y); }

/// The tile of `area` that is nearest to `p`.
constexpr Point clamp_to(Rect area, Point p) noexcept {
  return {larger(area.x, smaller(p.x, area.right() - 1)),
          larger(area.y, smaller(p.y, area.bottom() - 1))};
}

}  // namespace detail

/// The four ways to step, clockwise.
enum class Direction : std::uint8_t { north, east, south, west };

/// All four, for a loop.
inline constexpr std::array<Direction, 4> directions{Direction::north, Direction::east,
                                                     Direction::south, Direction::west};

/// One step in that direction.
constexpr Point offset(Direction direction) noexcept {
  const int turns = static_cast<int>(direction);
  return {(turns & 1) * (2 - turns), (~turns & 1) * (turns - 1)};
}

/// The way back.
constexpr Direction opposite(Direction direction) noexcept {
  return static_cast<Direction>(static_cast<int>(direction) ^ 2);
}

/// Which way a wall runs: a horizontal one from west to east.
enum class Orientation : std::uint8_t { horizontal, vertical };

}  // namespace delvekit
