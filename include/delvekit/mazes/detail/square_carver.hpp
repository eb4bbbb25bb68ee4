// The carving operations on a grid's lattice, where a cell is one byte of ways and passages.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "carver.hpp"
#include "lattice.hpp"
#include "random_walk.hpp"

namespace delvekit::detail {

/// Asks for the memory so far from a cell, which may be off the lattice, to be brought to the
/// cache.
DELVEKIT_INLINE inline void prefetch([[maybe_unused]] const Cell* cell,
                                     [[maybe_unused]] std::ptrdiff_t away) noexcept {
#ifdef __GNUC__
  __builtin_prefetch(std::bit_cast<const Cell*>(std::bit_cast<std::uintptr_t>(cell) +
                                                static_cast<std::uintptr_t>(away)));
#endif
}

/// Twelve-sided dice. A roll gives the move that it picks from each set of ways, in one look-up.
class SquareDice {
 public:
  struct Roll {
    std::array<CellIndex, 16> step;
    /// Where that neighbour is in `side_by_side`: eight times its direction.
    std::array<std::uint8_t, 16> shift;
    std::array<Cell, 16> passage;
  };

  explicit SquareDice(const Steps& steps) noexcept {
    for (std::size_t draw = 0; draw < rolls_.size(); ++draw) {
      for (unsigned ways = 1; ways <= all_ways; ++ways) {
        const Direction direction = way_by_draw[draw][ways];
        rolls_[draw].step[ways] = steps[direction];
        rolls_[draw].shift[ways] = static_cast<std::uint8_t>(8 * static_cast<int>(direction));
        rolls_[draw].passage[ways] = passage(direction);
      }
    }
  }

  DELVEKIT_INLINE const Roll* roll(Rng& rng) const noexcept {
    return &rolls_[rng.below(rolls_.size())];
  }

 private:
  std::array<Roll, 12> rolls_;
};

/// An algorithm keeps to one group of operations, since each group reads the byte in its own way.
/// Unless it is `Shown`, a watcher is told nothing.
template <AnyCanvas C, bool Shown = true>
class SquareCarver {
 public:
  /// How the operations name a cell. Lists hold its number.
  using Ref = Cell*;
  using Roll = const SquareDice::Roll*;

  struct Exits {
    std::size_t ways;
    /// Read ahead, so that a walk need not wait for memory once it has chosen its way.
    std::uint32_t neighbours;

    [[nodiscard]] DELVEKIT_INLINE bool empty() const noexcept { return ways == 0; }
    [[nodiscard]] DELVEKIT_INLINE bool several() const noexcept { return (ways & (ways - 1)) != 0; }
  };

  /// A step to a cell. `Move{cell}` arrives from nowhere.
  struct Move {
    Ref to;
    std::size_t way = 0;
    /// The exits there.
    std::size_t ways_on = 0;
  };

  explicit SquareCarver(Lattice<C>& lattice) noexcept
      : lattice_(&lattice),
        cells_(lattice.cells()),
        columns_(lattice.columns()),
        steps_(lattice.steps().data()) {}

  [[nodiscard]] DELVEKIT_INLINE Lattice<C>& lattice() const noexcept { return *lattice_; }
  template <std::integral Number>
  [[nodiscard]] DELVEKIT_INLINE Ref at(Number number) const noexcept {
    return cells_ + number;
  }
  [[nodiscard]] DELVEKIT_INLINE CellIndex number_of(Ref cell) const noexcept {
    return cell - cells_;
  }
  [[nodiscard]] DELVEKIT_INLINE CellIndex columns() const noexcept { return columns_; }
  [[nodiscard]] DELVEKIT_INLINE int count() const noexcept { return lattice_->count(); }
  [[nodiscard]] DELVEKIT_INLINE Rng& rng() const noexcept { return lattice_->canvas().rng(); }
  [[nodiscard]] DELVEKIT_INLINE Arena arena() const noexcept { return lattice_->canvas().arena(); }
  /// An empty list with room for so many cells. There is one at a time.
  [[nodiscard]] DELVEKIT_INLINE CellList list(std::size_t room) const {
    return {lattice_->scratch(), room};
  }

  // Carving out of a carved cell. A cell's ways are its exits.

  /// Marks a new cell as carved, and returns its exits.
  DELVEKIT_INLINE Exits enter(Ref cell) const noexcept {
    // It has no passage bits yet. Reading it before `claim` writes beside it is quicker.
    return enter(Move{.to = cell, .ways_on = *cell});
  }
  /// The same for the cell that `carve_by` has led to.
  DELVEKIT_INLINE Exits enter(Move move) const noexcept {
    assert(move.ways_on <= all_ways);
    return {move.ways_on, claim(move.to, columns_)};
  }
  [[nodiscard]] DELVEKIT_INLINE Exits exits(Ref cell) const noexcept {
    return {*cell & all_ways, side_by_side(cell[-columns_], cell[1], cell[columns_], cell[-1])};
  }
  [[nodiscard]] DELVEKIT_INLINE bool has_exit(Ref cell) const noexcept {
    return (*cell & all_ways) != 0;
  }

  /// Opens one of the exits, with equal odds, and returns the cell beyond it.
  DELVEKIT_INLINE Ref carve_any(Ref cell, Exits exits, Rng& rng) const {
    const Direction direction = random_way(rng, static_cast<unsigned>(exits.ways));
    *cell |= passage(direction);
    show(cell, direction);
    return cell + steps_[static_cast<int>(direction)];
  }

  /// The same, by a roll of `dice()` that was made in advance.
  DELVEKIT_INLINE Move carve_by(Roll roll, Ref cell, Exits exits) const {
    const unsigned shift = roll->shift[exits.ways];
    *cell |= roll->passage[exits.ways];
    show(cell, static_cast<Direction>(shift / 8));
    // In a large maze the walk would wait for each row that it comes to.
    prefetch(cell, 12 * (columns_ + 1));
    prefetch(cell, -12 * (columns_ + 1));
    return {cell + roll->step[exits.ways], std::size_t{1} << shift / 8,
            exits.neighbours >> shift & 0xFF};
  }
  [[nodiscard]] DELVEKIT_INLINE SquareDice dice() const noexcept {
    return SquareDice(lattice_->steps());
  }

  /// Only the exit that goes straight on from a move, if it is wanted and there is one.
  [[nodiscard]] DELVEKIT_INLINE Exits straight_on(bool wanted, Move move,
                                                  Exits exits) const noexcept {
    const std::size_t ahead = exits.ways & (move.way & (0 - std::size_t{wanted}));
    return {ahead != 0 ? ahead : exits.ways, exits.neighbours};
  }

  // Joining a cell to the tree. A cell has ways until it is in the tree, and none after.

  DELVEKIT_INLINE void plant_root(Ref cell) const noexcept { *cell = 0; }
  [[nodiscard]] DELVEKIT_INLINE bool is_in_tree(Ref cell) const noexcept {
    return (*cell & all_ways) == 0;
  }
  [[nodiscard]] DELVEKIT_INLINE Ref middle() const noexcept {
    return at(lattice_->rows() / 2 * columns_ + columns_ / 2);
  }

  /// Adds the neighbours of a cell of the tree that are in neither the tree nor the frontier.
  DELVEKIT_INLINE void extend_frontier(Ref cell, CellList& frontier) const {
    frontier.make_room(4);
    const CellIndex number = number_of(cell);
    add_to_frontier(number - columns_, Direction::south, frontier);
    add_to_frontier(number + 1, Direction::west, frontier);
    add_to_frontier(number + columns_, Direction::north, frontier);
    add_to_frontier(number - 1, Direction::east, frontier);
  }

  /// Carves from a frontier cell to one of its neighbours in the tree, with equal odds.
  DELVEKIT_INLINE void join_to_tree(Ref cell, Rng& rng) const {
    const Direction back = random_way(rng, *cell >> 4U);
    *cell = passage(back);
    show(cell, back);
  }

  /// Steps to a random neighbour, and leaves an arrow to it in place of the cell's old one.
  DELVEKIT_INLINE Ref step_leaving_arrow(Ref cell, RandomWalk& walk) const noexcept {
    const unsigned ways = *cell & all_ways;
    const Direction direction = walk.next_of(ways);
    *cell = static_cast<Cell>(ways | passage(direction));
    return cell + steps_[static_cast<int>(direction)];
  }

  /// Puts a cell in the tree by carving along its arrow, and returns the cell that it points to.
  DELVEKIT_INLINE Ref carve_along_arrow(Ref cell) const {
    const Direction direction = direction_of(*cell >> 4U);
    *cell = passage(direction);
    show(cell, direction);
    return cell + steps_[static_cast<int>(direction)];
  }

  // Walking over carved cells too. No way is cleared, so ways are the steps that stay in the grid.

  struct Step {
    Ref to;
    Direction direction{};
  };

  /// The source of a walk's random steps.
  [[nodiscard]] DELVEKIT_INLINE RandomWalk walk() const noexcept { return RandomWalk(rng()); }

  DELVEKIT_INLINE Step random_step(Ref cell, RandomWalk& walk) const noexcept {
    const Direction direction = walk.next_of(*cell);
    return {cell + steps_[static_cast<int>(direction)], direction};
  }
  [[nodiscard]] DELVEKIT_INLINE bool has_passage(Ref cell) const noexcept {
    return *cell > all_ways;
  }
  DELVEKIT_INLINE void carve(Step step) const {
    const Direction back = opposite(step.direction);
    *step.to |= passage(back);
    step.to[steps_[static_cast<int>(back)]] |= passage(step.direction);
    show(step.to, back);
  }

 private:
  DELVEKIT_INLINE void show([[maybe_unused]] Ref cell, [[maybe_unused]] Direction side) const {
    if constexpr (Shown && C::watched) lattice_->show(number_of(cell), side);
  }

  /// A frontier cell's passage bits list its neighbours in the tree. A cell that is in the tree or
  /// off the grid has no way back, and is left as it is.
  DELVEKIT_INLINE void add_to_frontier(CellIndex cell, Direction back,
                                       CellList& frontier) const noexcept {
    const unsigned state = cells_[cell];
    const unsigned way_back = state & way(back);
    cells_[cell] = static_cast<Cell>(state - way_back + (way_back << 4));
    frontier.add_if((state & (way(back) | ~all_ways)) == way(back), cell);
  }

  Lattice<C>* lattice_;
  Cell* cells_;
  CellIndex columns_;
  /// By direction.
  const CellIndex* steps_;
};

/// A whole maze on a canvas, by an algorithm's `carve_cells`.
template <AnyCanvas C, class A>
void carve_squares(C& canvas, const A& algorithm, std::optional<Point> start = {}) {
  Lattice<C> lattice(canvas);
  algorithm.carve_cells(SquareCarver<C>(lattice), lattice.begin(start));
  lattice.finish(algorithm.openings);
}

}  // namespace delvekit::detail
