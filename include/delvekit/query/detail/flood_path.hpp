// A shortest 4-way walk by breadth-first search. It goes every way at once, but a tile costs it a
// tenth of what it costs A*.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>

#include "flood.hpp"

namespace delvekit::detail {

/// Its memory is kept from one search to the next.
template <ReadableGrid G>
class FloodPath {
 public:
  explicit FloodPath(Arena arena) noexcept : flood_(arena), marks_(arena) {}

  /// Fills `points`, unless there is no walk of at most `most` steps. `to` passes the rule.
  bool find(const G& grid, Point from, Point to, const TileRule& cross, int most,
            List<Point>& points) {
    const Rect window = surroundings({from.x, from.y, 1, 1}, most, bounds_of(grid));
    if (!window.contains(to)) return false;
    flood_.load(grid, window, cross);
    flood_.add_source(from);
    marks_.resize(flood_.limit());
    marks_.fill_bytes(0);
    const Flood::Index goal = flood_.index_of(to);
    int length = 0;
    flood_.spread([&, marks = marks_.data()](Flood::Wave wave, int steps) {
      for (const Flood::Index tile : wave) marks[tile] = mark_of(steps);
      length = steps;
      return marks[goal] == 0 && steps < most;
    });
    if (marks_[goal] == 0) return false;
    trace(to, length, points);
    return true;
  }

 private:
  /// Neighbours are one step apart, so two bits of the count tell the way back. 0 is unreached.
  static std::uint8_t mark_of(int steps) noexcept {
    return static_cast<std::uint8_t>(4 | (steps & 3));
  }

  /// It goes straight on where it can.
  void trace(Point at, int length, List<Point>& points) const {
    points.resize(static_cast<std::size_t>(length) + 1);
    std::size_t way = 0;
    for (; length > 0; --length, at = at + compass[way]) {
      points[static_cast<std::size_t>(length)] = at;
      while (marks_[flood_.index_of(at + compass[way])] != mark_of(length - 1)) way = (way + 1) % 4;
    }
    points[0] = at;
  }

  Flood flood_;
  Buffer<std::uint8_t> marks_;
};

}  // namespace delvekit::detail
