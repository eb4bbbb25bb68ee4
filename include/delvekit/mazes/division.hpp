// Recursive division: long straight walls and boxes within boxes, like the plan of a building.
//
//     ###############
//     #.#...#.#.#.#.#     Start with one open chamber. Build a wall across it with one gap, and do
//     #.#.#.#.#.#.#.#     the same on each side until every chamber is one cell wide.
//     #.#.#.#.......#
//     #.#.#.#####.#.#     Time is linear in the cells; scratch is a quarter of a byte a tile.
//     #...#.......#.#
//     ###############     Folklore.
#pragma once

#include <cstddef>
#include <cstring>

#include <delvekit/generate.hpp>

#include "detail/lattice.hpp"

namespace delvekit {

namespace detail {

/// A block of cells with no wall in it yet.
struct Chamber {
  /// The number of its top left cell.
  int first;
  int columns;
  int rows;

  [[nodiscard]] bool can_divide() const noexcept { return smaller(columns, rows) > 1; }
};

/// Opens every passage.
template <AnyCanvas C>
void open_all(C& canvas, Lattice<C>& lattice) {
  constexpr Cell east = passage(Direction::east);
  constexpr Cell south = passage(Direction::south);
  Cell* const cells = lattice.cells();
  const int columns = lattice.columns();
  const int last_row = lattice.count() - columns;
  std::memset(cells, east | south, static_cast<std::size_t>(last_row));
  std::memset(cells + last_row, east, static_cast<std::size_t>(columns));
  for (int row = 0; row <= last_row; row += columns) cells[row + columns - 1] ^= east;
  if constexpr (C::watched) canvas.fill(cell_span(canvas.size()), Tile::floor);
  canvas.step();
}

/// Walls off the east or south `side` of a line of cells, all but the one at `gap`.
template <AnyCanvas C>
void build_wall(C& canvas, Lattice<C>& lattice, int first, int length, Direction side, int gap) {
  const std::ptrdiff_t along = side == Direction::east ? lattice.columns() : 1;
  Cell* const line = lattice.cells() + first;
  const auto close = [&](int i) { line[i * along] &= static_cast<Cell>(~passage(side)); };
  // Most walls are two to four cells long. These four calls, which may overlap, cover those without
  // entering the loop.
  close(0);
  close(1);
  close(length - 2);
  close(length - 1);
  for (int i = 2; i < length - 2; ++i) close(i);
  line[gap * along] |= passage(side);

  if constexpr (C::watched) {
    const auto beside = [&](int i) { return lattice.tile_of(first + i * along) + offset(side); };
    canvas.fill(Rect::spanning(beside(0), beside(length - 1)), Tile::wall);
    canvas.set(beside(gap), Tile::floor);
    canvas.step();
  }
}

template <AnyCanvas C>
void divide_chambers(C& canvas, Lattice<C>& lattice) {
  open_all(canvas, lattice);
  Rng rng = canvas.rng();
  const int columns = lattice.columns();
  // Each cut adds at most one chamber to the stack, and leaves a column or a row fewer to cut.
  Buffer<Chamber> stack(columns + lattice.rows(), canvas.arena());
  Chamber* top = stack.data();
  const auto push = [&](Chamber chamber) {
    *top = chamber;
    top += chamber.can_divide() ? 1 : 0;
  };

  for (push({0, columns, lattice.rows()}); top != stack.data();) {
    const auto [first, width, height] = *--top;
    // The wider the chamber, the likelier a vertical wall. `either` selects by a mask of all
    // ones or all zeros, which avoids a random branch.
    const int vertical = rng.below(width + height) < width ? -1 : 0;
    const auto either = [=](int if_vertical, int if_horizontal) {
      return (if_vertical & vertical) | (if_horizontal & ~vertical);
    };
    const int length = either(height, width);
    const auto [cut, gap] = rng.point_in({1, 0, either(width, height) - 1, length});
    const Point shift{either(cut, 0), either(0, cut)};
    const int beyond = first + shift.x + shift.y * columns;
    push({beyond, width - shift.x, height - shift.y});
    push({first, either(cut, width), either(height, cut)});
    const Direction side = vertical != 0 ? Direction::east : Direction::south;
    build_wall(canvas, lattice, beyond - either(1, columns), length, side, gap);
  }
  canvas.rng() = rng;
}

}  // namespace detail

/// A perfect maze of nested boxes, each with one gap in its wall.
struct Division {
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("Division", size, openings).problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::Lattice<C> lattice(canvas);
    lattice.begin();
    detail::divide_chambers(canvas, lattice);
    lattice.finish(openings);
  }
};

}  // namespace delvekit
