// Kruskal's maze: an even texture with no centre and no grain, and dead ends in 30 cells of 100.
//
//     ###############
//     #.....#.......#     Go through the walls in random order. Open each one that parts two
//     #.###.#.###.###     cells with no route between them yet.
//     #...#.#.#...#.#
//     #.#.#.#.#.###.#     Time is all but linear in the cells; scratch is 3.6 bytes a tile.
//     #.#.#...#.....#
//     ###############     Joseph Kruskal's minimum spanning tree, 1956.
//
// A cell's first wall in that order always opens. So one quick round opens those, which leaves
// pieces of about three cells, and only the walls between pieces need the union-find. The maze is
// the same as from a single round.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/core/disjoint_sets.hpp>
#include <delvekit/generate.hpp>

#include "lattice.hpp"

namespace delvekit {

namespace detail {

/// The wall east or south of a cell.
struct InnerWall {
  /// Twice the cell's number, plus 1 for south.
  std::int32_t code;

  [[nodiscard]] int cell() const noexcept { return code >> 1; }
  [[nodiscard]] Direction side() const noexcept { return static_cast<Direction>(1 + (code & 1)); }
  [[nodiscard]] int other(int columns) const noexcept {
    return cell() + 1 + (-(code & 1) & (columns - 1));
  }
};

template <AnyCanvas C>
Buffer<InnerWall> shuffled_walls(C& canvas, const Lattice<C>& lattice) {
  const int columns = lattice.columns();
  const int count = lattice.count();
  Buffer<InnerWall> walls(2 * count - columns - lattice.rows(), canvas.arena());
  InnerWall* next = walls.data();
  for (int row = 0; row < count; row += columns) {
    for (int cell = row; cell < row + columns - 1; ++cell) *next++ = {2 * cell};
  }
  for (int cell = 0; cell < count - columns; ++cell) *next++ = {2 * cell + 1};
  Rng rng = canvas.rng();
  rng.shuffle(walls);
  canvas.rng() = rng;
  return walls;
}

template <AnyCanvas C>
void join_in_random_order(C& canvas, Lattice<C>& lattice) {
  Cell* const cells = lattice.cells();
  const int columns = lattice.columns();
  const auto open_if = [&](bool opens, InnerWall wall) {
    cells[wall.cell()] |= static_cast<Cell>(passage(wall.side()) * int{opens});
    if (opens) lattice.show(wall.cell(), wall.side());
  };
  Buffer<InnerWall> walls = shuffled_walls(canvas, lattice);
  Buffer<std::int32_t> numbers(lattice.count(), canvas.arena());
  numbers.fill_bytes(0);
  std::int32_t* const piece = numbers.data();  // of each cell, or 0 while it is alone

  // Nothing in this round could be predicted, so it uses masks for branches.
  int pieces = 0;
  InnerWall* kept = walls.data();
  for (const InnerWall wall : walls) {
    std::int32_t& a = piece[wall.cell()];
    std::int32_t& b = piece[wall.other(columns)];
    const int a_alone = -int{a == 0};
    const int b_alone = -int{b == 0};
    pieces += a_alone & b_alone & 1;
    const int joint = a | b | (pieces & a_alone & b_alone);
    a |= joint & a_alone;
    b |= joint & b_alone;
    *kept = wall;
    kept += int{a != b};
    open_if((a_alone | b_alone) != 0, wall);
  }

  DisjointSets sets(pieces + 1, canvas.arena());
  for (const InnerWall* wall = walls.data(); pieces > 1; ++wall) {
    const bool opens = sets.join(piece[wall->cell()], piece[wall->other(columns)]);
    pieces -= int{opens};
    open_if(opens, *wall);
  }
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
    detail::Lattice<C> lattice(canvas);
    lattice.begin();
    detail::join_in_random_order(canvas, lattice);
    lattice.finish(openings);
  }
};

}  // namespace delvekit
