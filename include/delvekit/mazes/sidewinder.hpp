// The sidewinder: one long hall at the top, and a route to it that never has to turn south.
//
//     ###############
//     #.............#     Cut each row into runs, tossing a coin at each cell to end one. Carve
//     #.#.#####.###.#     each run, and north from one of its cells. The top row is a single run.
//     #.#.....#.#...#
//     ###.#.#.###.#.#     Time is linear in the cells; scratch is a quarter of a byte a tile.
//     #...#.#.#...#.#
//     ###############     As Walter Pullen describes it.
#pragma once

#include <bit>
#include <cstddef>
#include <cstring>

#include <delvekit/generate.hpp>

#include "detail/lattice.hpp"

namespace delvekit {

namespace detail {

template <AnyCanvas C>
void carve_runs(C& canvas, Lattice<C>& lattice) {
  Rng rng = canvas.rng();
  Cell* const cells = lattice.cells();
  const int columns = lattice.columns();
  // Rows start open from end to end, so making a run only takes closing its last cell.
  std::memset(cells, passage(Direction::east), static_cast<std::size_t>(lattice.count()));
  const auto close_run = [&](int first, int length) {
    cells[first + length - 1] = 0;
    for (int i = 0; i < length - 1; ++i) lattice.show(first + i, Direction::east);
  };

  close_run(0, columns);
  for (int first = columns, end = lattice.count(); first != end;) {
    for (const int row_end = first + columns; first != row_end;) {
      // Each bit of the draw is a coin toss, and the first 1 ends the run.
      const int length = smaller(1 + std::countr_zero(rng()), row_end - first);
      close_run(first, length);
      const int north_exit = first + rng.below(length);
      cells[north_exit] |= passage(Direction::north);
      lattice.show(north_exit, Direction::north);
      first += length;
    }
  }
  canvas.rng() = rng;
}

}  // namespace detail

/// A perfect maze that is easy going north and hard going south.
struct Sidewinder {
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("Sidewinder", size, openings).problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::Lattice<C> lattice(canvas);
    lattice.begin();
    detail::carve_runs(canvas, lattice);
    lattice.finish(openings);
  }
};

}  // namespace delvekit
