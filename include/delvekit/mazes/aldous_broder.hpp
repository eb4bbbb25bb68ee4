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

#include <cstddef>

#include <delvekit/generate.hpp>

#include "detail/lattice.hpp"
#include "detail/random_walk.hpp"
#include "detail/strip_walk.hpp"

namespace delvekit {

namespace detail {

/// The walk may re-enter carved cells, so no way is ever cleared: ways only say which steps stay in
/// the grid. A cell counts as visited once it has a passage.
template <AnyCanvas C>
void carve_first_entries(C& canvas, Lattice<C>& lattice, int start) {
  RandomWalk walk(canvas.rng());
  Cell* const cells = lattice.cells();
  const Steps steps = lattice.steps();
  Cell* cell = cells + start;
  *cell |= passage(Direction::north);  // only to mark it as visited

  unsigned state = *cell;
  for (int unvisited = lattice.count() - 1; unvisited != 0; --unvisited) {
    Direction direction{};
    do {
      do direction = walk.next();
      while ((state & way(direction)) == 0);
      cell += steps[direction];
      state = *cell;
    } while (state > all_ways);
    *cell |= passage(opposite(direction));
    lattice.show(cell - cells, opposite(direction));
  }
  cells[start] = 0;  // removes the mark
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
    detail::Lattice<C> lattice(canvas);
    const int start = lattice.begin();
    if (detail::is_strip(lattice, 16)) {
      detail::StripWalk<C>(canvas, lattice).carve_from(start);
    } else {
      detail::carve_first_entries(canvas, lattice, start);
    }
    lattice.finish(openings);
  }
};

}  // namespace delvekit
