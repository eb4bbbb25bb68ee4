// The Aldous-Broder walk on a long strip, in time linear in its length and with the same odds.
//
//     o o o o o o o o . o . .     A plain walk spends nearly all its time in *slices* (here,
//     . o o o o @ o o o . . .     columns) whose cells it has all visited. It carves nothing there,
//     o o o o o o o o o o o .     so all that matters is the cell by which it comes out.
//     ^               ^
// So the walk through finished slices is skipped, and its exit drawn directly:
// - Which end: a gambler's ruin. The chance of each is proportional to the distance from the other.
// - Which row: any, with equal odds, once the walk has strayed far enough across the strip.
//   Pitman's 2M - X theorem says when. If X is the sum of the steps across and M the highest that
//   it has been, X is uniform over 2M - X + 1 values. The skip starts once they span a slice.
#pragma once

#include <cassert>
#include <cstddef>

#include <delvekit/core/detail/buffer.hpp>

#include "square_carver.hpp"

namespace delvekit::detail {

/// It works as if the strip ran from west to east: x is the slice and y the place in it.
template <AnyCanvas C>
class StripWalk {
 public:
  StripWalk(C& canvas, Lattice<C>& lattice)
      : lattice_(lattice),
        rng_(canvas.rng()),
        vertical_(lattice.rows() > lattice.columns()),
        length_(larger(lattice.columns(), lattice.rows())),
        breadth_(smaller(lattice.columns(), lattice.rows())),
        slices_(length_, canvas.arena()) {
    for (int x = 0; x < length_; ++x) slices_[x] = {breadth_, x - 1, x + 1};
  }

  void carve_from(int start) {
    RandomWalk walk(rng_);
    Cell* const cells = lattice_.cells();
    const int columns = lattice_.columns();
    Point at{start % columns, start / columns};
    if (vertical_) at = {at.y, at.x};
    cells[start] |= passage(Direction::north);  // only to mark it as visited
    count_visit(at.x);

    for (int unvisited = lattice_.count() - 1; unvisited != 0;) {
      const Direction back = step_on(walk, at);
      const int cell = vertical_ ? at.x * columns + at.y : at.y * columns + at.x;
      if (cells[cell] > all_ways) continue;
      const Direction side = vertical_ ? transposed(back) : back;
      cells[cell] |= passage(side);
      lattice_.show(cell, side);
      count_visit(at.x);
      --unvisited;
    }
    assert(slices_[0].unvisited == 0 && slices_[length_ - 1].unvisited == 0);
    cells[start] = 0;  // removes the mark
  }

 private:
  struct Slice {
    int unvisited;
    /// The nearest slices that have an unvisited cell; -1 or `length_` if there is none.
    int west, east;
  };

  /// The direction with x and y exchanged.
  static Direction transposed(Direction direction) noexcept {
    return static_cast<Direction>(3 - static_cast<int>(direction));
  }

  /// Counts a first visit to a cell of slice `x`, and unlinks the slice once it is finished.
  void count_visit(int x) noexcept {
    Slice& slice = slices_[x];
    if (--slice.unvisited != 0) return;
    if (slice.west >= 0) slices_[slice.west].east = slice.east;
    if (slice.east < length_) slices_[slice.east].west = slice.west;
  }

  /// Moves to the next cell of the walk that is in an unfinished slice, and returns the way back.
  Direction step_on(RandomWalk& walk, Point& at) noexcept {
    const Slice slice = slices_[at.x];
    if (slice.unvisited == 0) return skip_finished(walk, at, slice.west, slice.east);
    const int from = at.x;
    const Direction direction = walk.next();
    at = clamp_to({0, 0, length_, breadth_}, at + offset(direction));
    if (slices_[at.x].unvisited != 0) return opposite(direction);
    return at.x < from ? skip_finished(walk, at, slice.west, from)
                       : skip_finished(walk, at, from, slice.east);
  }

  /// Moves from a finished slice to `west` or `east`, the nearest unfinished ones, and returns the
  /// direction back.
  Direction skip_finished(RandomWalk& walk, Point& at, int west, int east) noexcept {
    int sum = 0;
    int highest = 0;
    while (at.x != west && at.x != east && 2 * highest - sum + 1 < breadth_) {
      const Point step = offset(walk.next());
      at.x = smaller(larger(at.x + step.x, 0), length_ - 1);
      sum += step.y;
      highest = larger(highest, sum);
    }
    if (at.x == west || at.x == east) {
      // It got out before the row was uniform. The sum ignored the strip's sides, so reflect it.
      const int y = at.y + sum;
      at.y = y < 0 ? -1 - y : smaller(y, 2 * breadth_ - 1 - y);
    } else {
      const bool eastward = west < 0 || (east < length_ && rng_.below(east - west) < at.x - west);
      at = {eastward ? east : west, rng_.below(breadth_)};
    }
    return at.x == east ? Direction::west : Direction::east;
  }

  Lattice<C>& lattice_;
  Rng& rng_;
  bool vertical_;
  int length_;
  int breadth_;
  Buffer<Slice> slices_;
};

/// As `carve_squares`, but a lattice that is `aspect` times as long as wide gets the StripWalk.
template <AnyCanvas C, class A>
void carve_by_walk(C& canvas, const A& algorithm, int aspect) {
  Lattice<C> lattice(canvas);
  const int start = lattice.begin();
  if (larger(lattice.columns(), lattice.rows()) / aspect >=
      smaller(lattice.columns(), lattice.rows())) {
    StripWalk<C>(canvas, lattice).carve_from(start);
  } else {
    algorithm.carve_cells(SquareCarver<C>(lattice), start);
  }
  lattice.finish(algorithm.openings);
}

}  // namespace delvekit::detail
