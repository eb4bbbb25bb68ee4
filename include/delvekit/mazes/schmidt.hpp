// Schmidt's two-step carver: a maze that grows outward from its start, with many short dead ends.
//
//     ###############
//     #.#.#...#.#...#     Pick a carved cell, then one of its directions that stays in the grid,
//     #.#.###.#.#.###     and carve two steps that way if the cell there is still wall.
//     #.............#
//     ###.#.###.###.#     Time is linear in the cells; scratch is a quarter of a byte a tile.
//     #...#...#...#.#
//     ###############     Robert Schmidt, rec.games.programmer, 7 August 1992.
//
// Late on, nearly every pick of that procedure is wasted. Leaving out the wasted ones changes no
// odds, and what remains is a choice among the edges from carved cells to uncarved ones, weighted
// by 1 / (the in-grid directions of the carved cell). So each such edge puts tickets in a bag, in
// proportion to its weight, and the draws are from that.
#pragma once

#include <cstddef>
#include <optional>

#include <delvekit/generate.hpp>

#include "detail/square_tickets.hpp"

namespace delvekit {

namespace detail {

template <Carver T>
void grow_by_edges(T cells, int start) {
  LocalRng rng(cells.rng());
  CellList bag = cells.list(512);
  const auto edges = tickets_for(cells);
  edges.enter(cells, start, bag);
  while (!bag.empty()) {
    std::size_t draws = bag.size() - bag.size() / 4;
    for (edges.make_room(draws, bag); draws != 0; --draws) {
      const std::size_t drawn = rng.below(bag.size());
      if (edges.wins(bag[drawn], rng)) edges.carve_unless_stale(cells, bag.take(drawn), bag, rng);
    }
    // Half of all tickets go stale, as their cells get carved. A sweep is cheaper than drawing
    // them.
    bag.keep_if([&, cells](CellList::Item ticket) { return !edges.is_stale(cells, ticket); });
  }
}

}  // namespace detail

/// A perfect maze that spreads from its start, with exactly the odds of Schmidt's procedure.
struct Schmidt {
  /// The cell to carve from, with odd x and y. Random if not set.
  std::optional<Point> start{};
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("Schmidt", size, openings, start).problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::carve_squares(canvas, *this, start);
  }

  /// The same on any topology; see topologies.hpp.
  template <detail::Carver T>
  void carve_cells(T cells, int first) const {
    detail::grow_by_edges(cells, first);
  }
};

}  // namespace delvekit
