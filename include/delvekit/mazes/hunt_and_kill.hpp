// Hunt and kill: winding passages like the backtracker's, but with shorter routes between them.
//
//     ###############
//     #.....#.....#.#     Walk to a random uncarved neighbour, carving as you go. When there is
//     #.###.###.###.#     none, hunt for a carved cell that has one, and walk on from there.
//     #...#.....#...#
//     #.#########.#.#     Time is linear in the cells; scratch is under a third of a byte a tile.
//     #...........#.#
//     ###############     As Walter Pullen describes it.
//
// The hunt reads on through the rows from where the walk stopped, and wraps round at the end. One
// that always began at the top would make routes half as long, all hanging from the top row.
#pragma once

#include <optional>

#include <delvekit/generate.hpp>

#include "detail/cell_set.hpp"
#include "detail/square_carver.hpp"

namespace delvekit {

namespace detail {

template <Carver T>
void hunt_and_kill(T cells, int start) {
  LocalRng rng(cells.rng());
  // Where the hunt looks: carved cells, until it finds that they have no exit.
  CellSet carved(cells.count(), cells.arena());
  int cell = start;
  for (int uncarved = cells.count() - 1; uncarved != 0; --uncarved) {
    auto exits = cells.enter(cells.at(cell));
    carved.insert(cell);
    while (exits.empty()) {  // a dead end: hunt
      carved.erase(cell);
      cell = carved.next(cell);
      exits = cells.exits(cells.at(cell));
    }
    cell = static_cast<int>(cells.number_of(cells.carve_any(cells.at(cell), exits, rng)));
  }
}

}  // namespace detail

/// A perfect maze of long winding passages, with a dead end in about ten cells.
struct HuntAndKill {
  /// The cell to carve from, with odd x and y. Random if not set.
  std::optional<Point> start{};
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("HuntAndKill", size, openings, start).problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::carve_squares(canvas, *this, start);
  }

  /// The same on any topology; see topologies.hpp.
  template <detail::Carver T>
  void carve_cells(T cells, int first) const {
    detail::hunt_and_kill(cells, first);
  }
};

}  // namespace delvekit
