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

/// The frontier is the uncarved cells next to carved ones. A frontier cell's passage bits list its
/// carved neighbours, and it keeps one of them when it is carved. A carved cell has no ways.
template <AnyCanvas C>
void grow_by_cells(C& canvas, Lattice<C>& lattice, int start) {
  Rng rng = canvas.rng();
  Cell* const cells = lattice.cells();
  const std::ptrdiff_t columns = lattice.columns();
  Buffer<std::int32_t> storage(512, canvas.arena());
  std::int32_t* frontier = storage.data();
  std::size_t size = 0;

  // Tells a cell that its neighbour towards `back` is carved. The first time, it joins the
  // frontier. A carved or off-grid cell has no such way and is left unchanged, without a branch.
  const auto add_to_frontier = [&](std::ptrdiff_t cell, Direction back) {
    const unsigned state = cells[cell];
    const unsigned way_back = state & way(back);
    cells[cell] = static_cast<Cell>(state - way_back + (way_back << 4));
    frontier[size] = static_cast<std::int32_t>(cell);
    size += (state & (way(back) | ~all_ways)) == way(back) ? 1U : 0U;
  };

  std::ptrdiff_t here = start;
  cells[here] = 0;
  for (std::size_t capacity = storage.size();;) {
    add_to_frontier(here - columns, Direction::south);
    add_to_frontier(here + 1, Direction::west);
    add_to_frontier(here + columns, Direction::north);
    add_to_frontier(here - 1, Direction::east);
    if (size == 0) break;
    if (size + 4 > capacity) {
      storage.resize(capacity *= 2);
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
