// The binary tree: the simplest and quickest maze, with halls along the top and the left side.
//
//     ###############
//     #.............#     Toss a coin at each cell, and carve north or west. Every route leads
//     #.#####.###.#.#     diagonally to the top left corner.
//     #.....#...#.#.#
//     #.#####.#.#.###     Time is linear in the cells; scratch is a quarter of a byte a tile.
//     #.....#.#.#...#
//     ###############     Folklore.
#pragma once

#include <cstddef>
#include <cstring>

#include <delvekit/core/detail/words.hpp>
#include <delvekit/generate.hpp>

#include "detail/lattice.hpp"

namespace delvekit {

namespace detail {

template <AnyCanvas C>
void carve_north_or_west(C& canvas, Lattice<C>& lattice) {
  constexpr Cell north = passage(Direction::north);
  constexpr Cell west = passage(Direction::west);
  Rng rng = canvas.rng();
  Cell* const cells = lattice.cells();
  const int columns = lattice.columns();
  const int count = lattice.count();

  // Each bit of a draw is one cell's coin: north for 0, west for 1. A store writes eight cells.
  for (int cell = columns; cell < count;) {
    Word coins = rng();
    for (const int end = smaller(cell + 64, count); cell < end; cell += 8, coins >>= 1) {
      store_word(cells + cell, north * ones + (coins & ones) * (west - north));
    }
  }
  canvas.rng() = rng;
  store_word(cells + count, 0);  // the last store may have run into the padding

  // The top row can only go west, and the left column only north.
  std::memset(cells + 1, west, static_cast<std::size_t>(columns - 1));
  for (int row = columns; row < count; row += columns) cells[row] = north;
  for (int cell = 1; cell < count; ++cell) lattice.show(cell, direction_of(cells[cell] >> 4U));
}

}  // namespace detail

/// A perfect maze with a strong diagonal grain and no crossroads.
struct BinaryTree {
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("BinaryTree", size, openings).problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::Lattice<C> lattice(canvas);
    lattice.begin();
    detail::carve_north_or_west(canvas, lattice);
    lattice.finish(openings);
  }
};

}  // namespace delvekit
