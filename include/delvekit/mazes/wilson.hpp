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

#include <cstddef>

#include <delvekit/generate.hpp>

#include "detail/lattice.hpp"
#include "detail/random_walk.hpp"
#include "detail/strip_walk.hpp"

namespace delvekit {

namespace detail {

/// A cell has ways until it joins the maze, and none after. During a walk its passage records the
/// direction in which the walk last left it. A later visit overwrites that, which erases the loop.
template <AnyCanvas C>
void carve_erased_walks(C& canvas, Lattice<C>& lattice) {
  RandomWalk walk(canvas.rng());
  Cell* const cells = lattice.cells();
  const Steps steps = lattice.steps();
  // Any first cell gives the same odds, and walks find the middle one soonest.
  cells[lattice.rows() / 2 * lattice.columns() + lattice.columns() / 2] = 0;

  for (Cell *from = cells, *end = cells + lattice.count(); from != end; ++from) {
    if ((*from & all_ways) == 0) continue;
    Cell* cell = from;
    for (unsigned ways = *cell & all_ways; ways != 0; ways = *cell & all_ways) {
      const Direction direction = walk.next();
      if ((ways & way(direction)) == 0) continue;
      *cell = static_cast<Cell>(ways | passage(direction));
      cell += steps[direction];
    }
    // The walk has met the maze. Retrace it by the recorded directions, adding each cell.
    for (Cell* on = from; on != cell;) {
      const Direction direction = direction_of(*on >> 4U);
      *on = passage(direction);
      lattice.show(on - cells, direction);
      on += steps[direction];
    }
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
    detail::Lattice<C> lattice(canvas);
    const int start = lattice.begin();
    if (detail::is_strip(lattice, 64)) {
      detail::StripWalk<C>(canvas, lattice).carve_from(start);
    } else {
      detail::carve_erased_walks(canvas, lattice);
    }
    lattice.finish(openings);
  }
};

}  // namespace delvekit
