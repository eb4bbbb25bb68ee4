// Eller's maze: made a row at a time, with a texture close to Kruskal's.
//
//     ###############
//     #.#.....#...#.#     Along a row, join neighbours at random unless a route links them already.
//     #.#.###.#.###.#     Then carve down at random, at least once from each linked set of cells.
//     #.....#...#...#     The last row joins all that are still apart.
//     ###.#.###.#.###
//     #...#...#.....#     Time is linear in the cells; scratch is a quarter of a byte a tile.
//     ###############     Marlin Eller, 1982.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <delvekit/generate.hpp>

#include "detail/lattice.hpp"

namespace delvekit {

namespace detail {

/// Which cells of the current row are connected. Each set is a circular linked list of its columns,
/// from west to east. Passages cannot cross, so two neighbours are in one set only if one follows
/// the other in its list.
class RowSets {
 public:
  RowSets(int columns, Arena arena) : links_(columns, arena) {
    for (int x = 0; x < columns; ++x) links_[x] = {x, x};
  }

  /// Joins the sets of `x` and `x + 1`. False if they are one already.
  bool join_east(int x) noexcept { return splice(x, links_[x + 1].before); }

  /// Moves `x` to a set of its own. False if it is alone already, and so must carve down.
  bool leave(int x) noexcept { return splice(x, links_[x].before); }

 private:
  struct Links {
    int before;
    int after;
  };

  /// Swaps the successors of two columns, which merges two lists or splits one. False, with nothing
  /// changed, if they are the same column.
  bool splice(int a, int b) noexcept {
    Links* const links = links_.data();
    const int after_a = links[a].after;
    const int after_b = links[b].after;
    links[a].after = after_b;
    links[b].after = after_a;
    links[after_b].before = a;
    links[after_a].before = b;
    return a != b;
  }

  Buffer<Links> links_;
};

/// Tosses `count` coins, 64 at a time, and calls `visit` with the number of each head. Five in
/// eight are heads, since fair coins would make three passages in five run north to south.
void for_each_head(Rng& rng, int count, auto visit) {
  for (int first = 0; first < count; first += 64) {
    std::uint64_t heads = rng();
    heads &= rng();
    heads |= rng();
    heads >>= larger(0, first + 64 - count);
    for (; heads != 0; heads &= heads - 1) visit(first + std::countr_zero(heads));
  }
}

template <AnyCanvas C>
void carve_row_by_row(C& canvas, Lattice<C>& lattice) {
  Rng rng = canvas.rng();
  Cell* const cells = lattice.cells();
  const int columns = lattice.columns();
  const int last_row = lattice.count() - columns;
  RowSets sets(columns, canvas.arena());
  // Every cell starts with a passage south. One that leaves its set loses it.
  std::memset(cells, passage(Direction::south), static_cast<std::size_t>(last_row));

  int row = 0;
  const auto join_east = [&](int x) {
    const bool joined = sets.join_east(x);
    cells[row + x] |= static_cast<Cell>(passage(Direction::east) * int{joined});
    if (joined) lattice.show(row + x, Direction::east);
  };
  for (; row < last_row; row += columns) {
    for_each_head(rng, columns - 1, join_east);
    for_each_head(rng, columns, [&](int x) {
      cells[row + x] ^= static_cast<Cell>(passage(Direction::south) * int{sets.leave(x)});
    });
    for (int cell = row; cell < row + columns; ++cell) {
      if ((cells[cell] & passage(Direction::south)) != 0) lattice.show(cell, Direction::south);
    }
  }
  for (int x = 0; x < columns - 1; ++x) join_east(x);
  canvas.rng() = rng;
}

}  // namespace detail

/// A perfect maze made from the top row down, with many short dead ends.
struct Eller {
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("Eller", size, openings).problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::Lattice<C> lattice(canvas);
    lattice.begin();
    detail::carve_row_by_row(canvas, lattice);
    lattice.finish(openings);
  }
};

}  // namespace delvekit
