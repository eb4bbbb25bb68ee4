// The Aldous-Broder maze: every possible maze is equally likely. Wilson gives the same odds sooner.
//
//     ###############
//     #.........#.#.#     Walk at random until every cell has been visited. Carve the step by which
//     ###.#.#.#.#.#.#     you first enter each.
//     #...#.#.#.....#
//     #.#.#######.#.#     A square of n cells takes about n log² n steps; for a long strip see
//     #.#.....#...#.#     strip_walk.hpp. Scratch is a quarter of a byte a tile.
//     ###############     David Aldous, 1990, and Andrei Broder, 1989.
#pragma once

#include <delvekit/generate.hpp>

#include "detail/square_carver.hpp"
#include "detail/strip_walk.hpp"

namespace delvekit {

namespace detail {

template <Carver T>
void carve_first_entries(T cells, int start) {
  auto walk = cells.walk();
  typename T::Step step{cells.at(start)};
  for (int unvisited = cells.count() - 1; unvisited != 0; --unvisited) {
    do step = cells.random_step(step.to, walk);
    while (cells.has_passage(step.to));
    cells.carve(step);
  }
}

}  // namespace detail

/// A perfect maze drawn with equal odds from all that fit the grid, by one long random walk.
struct AldousBroder {
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("AldousBroder", size, openings).problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::carve_by_walk(canvas, *this, 16);
  }

  /// The same on any topology; see topologies.hpp.
  template <detail::Carver T>
  void carve_cells(T cells, int first) const {
    detail::carve_first_entries(cells, first);
  }
};

}  // namespace delvekit
