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

#include <cstddef>
#include <optional>

#include <delvekit/generate.hpp>

#include "detail/square_carver.hpp"

namespace delvekit {

namespace detail {

/// Where a walk has come to.
template <Carver T>
struct Walker {
  typename T::Move move;
  typename T::Exits exits;
  /// Always a move ahead, so that the walk does not wait for it.
  typename T::Roll roll;
  /// The cells that are worth coming back to.
  CellList trail;
};

/// Walks on until the trail is full, and returns false if it ends first. It is apart from the
/// upkeep of the trail, whose calls would drive the walker out of the processor's registers.
template <bool Straight, Carver T, class Dice, class Carved, class NextStart>
DELVEKIT_NOINLINE bool walk_on(Walker<T>& walker, T cells, const Dice& dice,
                               [[maybe_unused]] Chance straight, Carved& carved,
                               NextStart& next_start) {
  LocalRng rng(cells.rng());
  auto [move, exits, roll, trail] = walker;
  do {
    while (exits.empty()) {  // a dead end: go back, or else begin anew
      if (!trail.empty()) {
        move = {cells.at(trail.take_newest())};
        exits = cells.exits(move.to);
      } else if (const int fresh = next_start(); fresh >= 0) {
        move = {cells.at(fresh)};
        exits = cells.enter(move.to);
      } else {
        return false;
      }
    }
    const CellIndex from = cells.number_of(move.to);
    trail.add_if(exits.several(), from);
    if constexpr (Straight) exits = cells.straight_on(straight.draw(rng), move, exits);
    move = cells.carve_by(roll, move.to, exits);
    carved(from, cells.number_of(move.to));
    roll = dice.roll(rng);
    exits = cells.enter(move);
  } while (!trail.is_full());
  walker = {move, exits, roll, trail};
  return true;
}

/// Carves all that can be reached from `start`, and calls `carved(from, to)` at each step. It then
/// goes on from `next_start()`, until that is negative.
template <bool Straight, Carver T, class Carved, class NextStart>
void backtrack(T cells, int start, double straightness, Carved carved, NextStart next_start) {
  const auto dice = cells.dice();
  Walker<T> walker{{cells.at(start)},
                   cells.enter(cells.at(start)),
                   dice.roll(cells.rng()),
                   cells.list(static_cast<std::size_t>(cells.count()) / 5 + 256)};
  while (walk_on<Straight>(walker, cells, dice, Chance(straightness), carved, next_start)) {
    // The walk has wound past most cells of the trail. Without them it stays small.
    const std::size_t full = walker.trail.size();
    drop_spent(walker.trail, cells);
    if (walker.trail.size() > full / 8 * 7) walker.trail.make_room(full);
  }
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
    detail::carve_squares(canvas, *this, start);
  }

  /// The same on any topology; see topologies.hpp.
  template <detail::Carver T>
  void carve_cells(T cells, int first) const {
    const auto ignore = [](detail::CellIndex /*from*/, detail::CellIndex /*to*/) {};
    const auto no_more = [] { return -1; };
    if (straightness > 0) {
      detail::backtrack<true>(cells, first, straightness, ignore, no_more);
    } else {
      detail::backtrack<false>(cells, first, straightness, ignore, no_more);
    }
  }
};

}  // namespace delvekit
