// The tickets of Schmidt's carver on a grid's lattice. An edge's weight depends on its carved cell:
//
//     inner cell   1/4   one ticket
//     side cell    1/3   one ticket, and a weak one that wins one time in three
//     corner cell  1/2   two tickets
#pragma once

#include <array>
#include <cassert>
#include <cstddef>

#include "square_carver.hpp"

namespace delvekit::detail {

template <AnyCanvas C>
class SquareTickets {
 public:
  /// An edge from a carved cell to an uncarved one. Bits 0 and 1 are the direction back, bit 2 is
  /// set for a weak ticket, and the rest are the number of the uncarved cell.
  using Ticket = CellList::Item;

  explicit SquareTickets(Lattice<C>& lattice) noexcept {
    assert(lattice.count() <= 1 << 29);  // a cell's number fits in a ticket
    for (unsigned ways = 0; ways <= all_ways; ++ways) {
      std::size_t next = 0;
      for (const Direction direction : directions) {
        if ((ways & way(direction)) == 0) continue;
        edges_[ways][next++] = static_cast<Ticket>(lattice.step(direction)) * 8 +
                               static_cast<Ticket>(opposite(direction));
      }
    }
    mark_rim(lattice);
  }

  /// Marks the first cell as carved, and adds its tickets.
  DELVEKIT_INLINE void enter(SquareCarver<C> cells, int start, CellList& bag) const noexcept {
    const auto here = static_cast<Ticket>(start);
    Cell& cell = *cells.at(start);
    if (cell >= side) add_rim_tickets(cell, here, bag);
    add_tickets(static_cast<unsigned>(cells.enter(&cell).ways), here * 8, bag);
  }

  /// Room for all that so many draws may add.
  DELVEKIT_INLINE static void make_room(std::size_t draws, CellList& bag) {
    bag.make_room(4 * draws + 8);
  }

  /// A ticket that loses stays in the bag.
  DELVEKIT_INLINE static bool wins(Ticket ticket, Rng& rng) noexcept {
    return (ticket & weak) == 0 || rng.below(3) == 0;
  }

  /// Whether its cell has been carved since: neither `cell <= all_ways` nor `cell >= side`, as one
  /// comparison that wraps round.
  DELVEKIT_INLINE static bool is_stale(SquareCarver<C> cells, Ticket ticket) noexcept {
    return static_cast<Cell>(*cells.at(ticket / 8) - side) > static_cast<Cell>(all_ways - side);
  }

  /// Carves a ticket's edge, and adds the tickets of the new cell.
  DELVEKIT_INLINE void carve_unless_stale(SquareCarver<C> cells, Ticket ticket, CellList& bag,
                                          Rng& /*rng*/) const {
    const Ticket here = ticket / 8;
    Cell& cell = *cells.at(here);
    if (cell >= side) add_rim_tickets(cell, here, bag);
    // For a stale ticket `fresh` is 0, and masks out every change without a branch.
    const unsigned state = cell;
    const unsigned fresh = state <= all_ways ? ~0U : 0U;
    const auto back = static_cast<Direction>(ticket & 3);
    bag.add_some(count_bits(state & all_ways) & fresh, here * 8, edges_[state & all_ways].data());
    cell = static_cast<Cell>(state | (passage(back) & fresh));
    claim(&cell, cells.columns());
    if (fresh != 0) cells.lattice().show(static_cast<CellIndex>(here), back);
  }

 private:
  static constexpr Ticket weak = 4;
  // The passage bits of an uncarved cell on the rim say whether it is on a side or in a corner. A
  // carved cell has at most one passage bit, so its value is less than either mark.
  static constexpr Cell side = 0xC0;
  static constexpr Cell corner = 0xE0;

  static void mark_rim(Lattice<C>& lattice) noexcept {
    const auto mark = [cells = lattice.cells()](int cell) {
      cells[cell] |= count_bits(cells[cell] & all_ways) == 3 ? side : corner;
    };
    const int columns = lattice.columns();
    for (int x = 0; x < columns; ++x) {
      mark(x);
      mark(lattice.count() - 1 - x);
    }
    for (int row = 0; row < lattice.count(); row += columns) {
      mark(row);
      mark(row + columns - 1);
    }
  }

  DELVEKIT_INLINE void add_tickets(unsigned ways, Ticket from, CellList& bag) const noexcept {
    bag.add_some(count_bits(ways), from, edges_[ways].data());
  }

  /// Adds the second tickets of a cell on the rim, and takes its mark off.
  DELVEKIT_INLINE void add_rim_tickets(Cell& cell, Ticket here, CellList& bag) const noexcept {
    const Ticket from = here * 8 + (cell < corner ? weak : 0);
    cell &= all_ways;
    add_tickets(cell, from, bag);
  }

  /// For each set of ways, the tickets that cell 0 would add.
  std::array<std::array<Ticket, 4>, 16> edges_{};
};

template <AnyCanvas C>
DELVEKIT_INLINE inline SquareTickets<C> tickets_for(SquareCarver<C> cells) noexcept {
  return SquareTickets<C>(cells.lattice());
}

}  // namespace delvekit::detail
