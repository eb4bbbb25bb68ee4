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

#include <optional>

#include <delvekit/generate.hpp>

#include "detail/square_carver.hpp"

namespace delvekit {

namespace detail {

/// The frontier is the uncarved cells next to carved ones.
template <Carver T>
void grow_by_cells(T cells, int start) {
  LocalRng rng(cells.rng());
  CellList frontier = cells.list(512);
  auto cell = cells.at(start);
  for (cells.plant_root(cell);;) {
    cells.extend_frontier(cell, frontier);
    if (frontier.empty()) return;
    cell = cells.at(frontier.take(rng.below(frontier.size())));
    cells.join_to_tree(cell, rng);
  }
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
    detail::carve_squares(canvas, *this, start);
  }

  /// The same on any topology; see topologies.hpp.
  template <detail::Carver T>
  void carve_cells(T cells, int first) const {
    detail::grow_by_cells(cells, first);
  }
};

}  // namespace delvekit
