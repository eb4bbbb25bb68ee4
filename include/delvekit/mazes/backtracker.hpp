// The recursive backtracker: long winding passages and few dead ends, about one cell in ten.
//
//     ###############
//     #.....#.......#     Walk to a random uncarved neighbour, carving as you go. When there is
//     #.###.#.#####.#     none, go back to the last cell that had one.
//     #...#...#...#.#
//     ###.#####.#.#.#     Time is linear in the cells; scratch is under half a byte a tile.
//     #.........#...#
//     ###############     A randomised depth-first search, after Trémaux.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/generate.hpp>

#include "detail/lattice.hpp"

namespace delvekit {

namespace detail {

/// Drops the cells with no way left from a full stack, and returns how many stay. Most go, since
/// the walk has wound past them, and so the stack stays small.
inline std::size_t compact_stack(Buffer<std::int32_t>& stack, const Cell* cells) {
  const std::size_t kept = drop_spent(stack.data(), stack.size(), cells);
  if (kept > stack.size() / 8 * 7) stack.resize(2 * stack.size());
  assert(kept < stack.size());
  return kept;
}

/// For one random draw, the move that it picks from each set of ways.
struct MoveTable {
  std::array<std::ptrdiff_t, 16> step;
  std::array<Cell, 16> passage;
};

/// Expands `way_by_draw` into steps and passages, so that a move costs one look-up.
inline void fill_move_tables(std::array<MoveTable, 12>& by_draw, std::ptrdiff_t columns) noexcept {
  const Steps steps(columns);
  for (std::size_t draw = 0; draw < by_draw.size(); ++draw) {
    for (unsigned ways = 1; ways <= all_ways; ++ways) {
      const Direction direction = way_by_draw[draw][ways];
      by_draw[draw].step[ways] = steps[direction];
      by_draw[draw].passage[ways] = passage(direction);
    }
  }
}

/// Carves all that can be reached from `start`, calling `carved(from, to, direction)` at each step.
/// It then goes on from `next_start()`, until that is negative.
template <bool Straight, AnyCanvas C, class Carved, class NextStart>
void backtrack(C& canvas, Lattice<C>& lattice, int start, double straightness, Carved carved,
               NextStart next_start) {
  // Locals, because a store to a cell could change anything else as far as the compiler knows.
  Cell* const cells = lattice.cells();
  const std::ptrdiff_t columns = lattice.columns();
  std::array<MoveTable, 12> by_draw;
  fill_move_tables(by_draw, columns);
  const MoveTable* moves = &by_draw[canvas.rng().below(by_draw.size())];
  Buffer<std::int32_t> stack(lattice.count() / 5 + 64, canvas.arena());
  Cell* cell = cells + start;
  assert(*cell <= all_ways);  // it is uncarved
  std::size_t ahead = 0;      // the way that goes straight on; none after backtracking

  for (std::size_t depth = 0;; depth = compact_stack(stack, cells)) {
    Rng rng = canvas.rng();
    for (std::int32_t *top = stack.begin() + depth, *full = stack.end(); top != full;) {
      // A new cell has no passage bits. Reading it before `claim` writes beside it is quicker.
      std::size_t ways = *cell;
      claim(cell, columns);
      while (ways == 0) {
        if (top != stack.begin()) {
          cell = cells + *--top;
        } else if (const int fresh = next_start(); fresh >= 0) {
          cell = cells + fresh;
          claim(cell, columns);
        } else {
          canvas.rng() = rng;
          return;
        }
        ways = *cell & all_ways;
        ahead = 0;
      }
      // Only a cell with another way left is worth coming back to.
      *top = static_cast<std::int32_t>(cell - cells);
      top += (ways & (ways - 1)) != 0 ? 1 : 0;

      if constexpr (Straight) {
        // Go straight on if the way is open and the chance says so. A mask avoids a random branch.
        const std::size_t onward = ways & ahead & (0 - std::size_t{rng.chance(straightness)});
        ways = onward != 0 ? onward : ways;
      }
      const std::ptrdiff_t step = moves->step[ways];
      const Cell opened = moves->passage[ways];
      *cell |= opened;
      ahead = opened >> 4;
      carved(cell - cells, cell - cells + step, way_by_draw[0][ahead]);
      cell += step;
      moves = &by_draw[rng.below(by_draw.size())];  // drawn ahead, for the next move
    }
    canvas.rng() = rng;
  }
}

/// One maze from one start.
template <bool Straight, AnyCanvas C>
void backtrack(C& canvas, Lattice<C>& lattice, int start, double straightness) {
  const auto show = [&](std::ptrdiff_t from, std::ptrdiff_t /*to*/, Direction direction) {
    lattice.show(from, direction);
  };
  backtrack<Straight>(canvas, lattice, start, straightness, show, [] { return -1; });
}

}  // namespace detail

/// A perfect maze of long winding passages.
struct Backtracker {
  /// The chance of going straight on, where that is possible, before any random choice.
  /// 0 is the textbook maze; 0.8 gives long halls.
  double straightness = 0;
  /// The cell to carve from, with odd x and y. Random if not set.
  std::optional<Point> start{};
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("Backtracker", size, openings, start)
        .chance("straightness", straightness)
        .problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::Lattice<C> lattice(canvas);
    const int first = lattice.begin(start);
    if (straightness > 0) {
      detail::backtrack<true>(canvas, lattice, first, straightness);
    } else {
      detail::backtrack<false>(canvas, lattice, first, straightness);
    }
    lattice.finish(openings);
  }
};

}  // namespace delvekit
