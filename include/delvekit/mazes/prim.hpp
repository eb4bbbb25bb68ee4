// Prim's maze: it spreads like a crystal, and over a third of its cells are dead ends.
//
//     ###############
//     #...#.........#     Keep a list of the uncarved cells that touch carved ones. Take one at
//     #.#######.###.#     random, and join it to a random carved neighbour.
//     #.#...#...#.#.#
//     #.###.#####.#.#     Time is linear in the cells; scratch is a quarter of a byte a tile.
//     #.............#
//     ###############     After Jarník and Prim, in the form known as modified Prim.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/generate.hpp>

#include "detail/lattice.hpp"

namespace delvekit {

namespace detail {

/// An uncarved cell holds a passage to each carved neighbour until it is taken and keeps one.
/// A carved cell holds no ways.
template <AnyCanvas C>
void grow_by_cells(C& canvas, Lattice<C>& lattice, int start) {
  Rng rng = canvas.rng();
  Cell* const cells = lattice.cells();
  const std::ptrdiff_t columns = lattice.columns();
  Buffer<std::int32_t> storage(512, canvas.arena());
  std::int32_t* frontier = storage.data();
  std::size_t size = 0;

  // No branch here could be predicted, so cells that are carved or off the grid go through the same
  // motions. Having no way back, they stay as they are.
  const auto offer = [&](std::ptrdiff_t cell, Direction back) {
    const unsigned state = cells[cell];
    const unsigned way_back = state & way(back);
    cells[cell] = static_cast<Cell>(state - way_back + (way_back << 4));
    frontier[size] = static_cast<std::int32_t>(cell);
    size += (state & (way(back) | ~all_ways)) == way(back) ? 1U : 0U;
  };

  std::ptrdiff_t here = start;
  cells[here] = 0;
  for (std::size_t room = storage.size();;) {
    offer(here - columns, Direction::south);
    offer(here + 1, Direction::west);
    offer(here + columns, Direction::north);
    offer(here - 1, Direction::east);
    if (size == 0) break;
    if (size + 4 > room) {
      storage.resize(room *= 2);
      frontier = storage.data();
    }
    const std::size_t drawn = rng.below(size);
    here = frontier[drawn];
    frontier[drawn] = frontier[--size];
    const Direction back = random_way(rng, cells[here] >> 4U);
    cells[here] = passage(back);
    lattice.show(here, back);
  }
  canvas.rng() = rng;
}

}  // namespace detail

/// A perfect maze of very many short dead ends, with passages that radiate from its start.
struct Prim {
  /// The cell to carve from, with odd x and y. Random if not set.
  std::optional<Point> start{};
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("Prim", size, openings, start).problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::Lattice<C> lattice(canvas);
    detail::grow_by_cells(canvas, lattice, lattice.begin(start));
    lattice.finish(openings);
  }
};

}  // namespace delvekit
