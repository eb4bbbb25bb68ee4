// Kruskal's maze: an even texture with no centre and no grain, and dead ends in 30 cells of 100.
//
//     ###############
//     #.....#.......#     Go through the walls in random order. Open each one that parts two
//     #.###.#.###.###     cells with no route between them yet.
//     #...#.#.#...#.#
//     #.#.#.#.#.###.#     Time is linear in the cells; scratch is 13 bytes a tile.
//     #.#.#...#.....#
//     ###############     Joseph Kruskal's minimum spanning tree, 1956.
//
// Visiting walls in random order misses the cache every time. So each wall gets a random weight,
// and Borůvka's algorithm finds the same minimum spanning tree while reading them in sequence. In
// each round, every connected component opens its lightest wall, and those that are joined merge.
#pragma once

#include <cassert>

#include <delvekit/generate.hpp>

#include "detail/square_walls.hpp"

namespace delvekit {

namespace detail {

template <Carver T>
void join_by_lightest_walls(T cells) {
  auto walls = weighted_walls(cells);
  Components components(cells.count(), cells.arena());
  walls.list_in(components);
  while (!components.walls().empty()) {
    components.open_lightest_walls(walls.opener());
    components.merge();
    components.drop_inner_walls();
  }
  assert(components.count() == 1);
  walls.show(components.walls());
}

}  // namespace detail

/// A perfect maze that looks the same all over, with many short dead ends.
struct Kruskal {
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("Kruskal", size, openings).problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::carve_squares(canvas, *this);
  }

  /// The same on any topology; see topologies.hpp.
  template <detail::Carver T>
  void carve_cells(T cells, int /*first*/) const {
    detail::join_by_lightest_walls(cells);
  }
};

}  // namespace delvekit
