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

#include <bit>
#include <cstddef>
#include <cstdint>

#include <delvekit/generate.hpp>

#include "detail/lattice.hpp"
#include "detail/wall_lines.hpp"

namespace delvekit {

namespace detail {

/// Two numbers in one word, so that a random swap of them takes no branch.
struct PackedPair {
  Word both;

  static PackedPair of(int first, int second) noexcept {
    return {static_cast<Word>(first) | static_cast<Word>(second) << 32};
  }
  [[nodiscard]] int first() const noexcept { return static_cast<int>(both & 0xFFFFFFFF); }
  [[nodiscard]] int second() const noexcept { return static_cast<int>(both >> 32); }
  [[nodiscard]] PackedPair swapped_if(bool swap) const noexcept {
    // A byte suits libc++ 16 too, whose count is unsigned.
    return {std::rotl(both, static_cast<std::uint8_t>(32 * int{swap}))};
  }
};

/// A block of cells with no wall in it yet.
struct Chamber {
  /// Its top left cell.
  Cell* first;
  /// Columns and rows.
  PackedPair size;
};

template <AnyCanvas C>
void divide_chambers(C& canvas, Lattice<C>& lattice) {
  WallLines<C> walls(lattice);
  const PackedPair steps = PackedPair::of(1, lattice.columns());
  // Each cut adds at most one chamber to the stack, and leaves a column or a row fewer to cut.
  Buffer<Chamber> stack(lattice.columns() + lattice.rows(), canvas.arena());
  Chamber* top = stack.data();
  const auto push_if = [&](bool can_divide, Chamber chamber) {
    *top = chamber;
    top += can_divide ? 1 : 0;
  };
  push_if(smaller(lattice.columns(), lattice.rows()) > 1,
          {lattice.cells(), PackedPair::of(lattice.columns(), lattice.rows())});

  Rng rng = canvas.rng();
  while (top != stack.data()) {
    const auto [first, size] = *--top;
    // The wider the chamber, the likelier a vertical wall.
    const bool horizontal = rng.below(size.first() + size.second()) >= size.first();
    // These go first across the wall and then along it.
    const PackedPair span = size.swapped_if(horizontal);
    const PackedPair step = steps.swapped_if(horizontal);
    const auto [cut, gap] = rng.point_in({1, 0, span.first() - 1, span.second()});
    const int rest = span.first() - cut;
    Cell* const beyond = first + std::ptrdiff_t{cut} * step.first();
    push_if(rest > 1, {beyond, PackedPair::of(rest, span.second()).swapped_if(horizontal)});
    push_if(cut > 1, {first, PackedPair::of(cut, span.second()).swapped_if(horizontal)});
    walls.build(beyond, horizontal, step.second(), span.second(), gap);
  }
  canvas.rng() = rng;
  walls.finish();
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
