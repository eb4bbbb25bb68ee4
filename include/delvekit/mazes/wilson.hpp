// Wilson's maze: every possible maze is equally likely.
//
//     ###############
//     #.#.....#.....#     From each uncarved cell, walk at random until you meet the maze. Carve
//     #.###.#####.#.#     that walk with its loops left out.
//     #.........#.#.#
//     ###.#.###.###.#     A square of n cells takes about n log n steps. Scratch is a quarter of a
//     #...#.#.......#     byte a tile.
//     ###############     David Wilson's loop-erased random walk, 1996.
//
// A long strip would take the square of its length, so it gets the walk of strip_walk.hpp, which
// has the same odds.
#pragma once

#include <delvekit/generate.hpp>

#include "detail/square_carver.hpp"
#include "detail/strip_walk.hpp"

namespace delvekit {

namespace detail {

template <Carver T>
void carve_erased_walks(T cells) {
  auto walk = cells.walk();
  cells.plant_root(cells.middle());  // any root gives the same odds, and walks find this soonest
  for (auto from = cells.at(0), last = cells.at(cells.count()); from != last; ++from) {
    // A second visit to a cell replaces its arrow, which erases the loop between the two.
    auto end = from;
    while (!cells.is_in_tree(end)) end = cells.step_leaving_arrow(end, walk);
    for (auto cell = from; cell != end;) cell = cells.carve_along_arrow(cell);
  }
}

}  // namespace detail

/// A perfect maze drawn with equal odds from all that fit the grid.
struct Wilson {
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("Wilson", size, openings).problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::carve_by_walk(canvas, *this, 64);
  }

  /// The same on any topology; see topologies.hpp.
  template <detail::Carver T>
  void carve_cells(T cells, int /*first*/) const {
    detail::carve_erased_walks(cells);
  }
};

}  // namespace delvekit
