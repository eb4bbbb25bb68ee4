// Schmidt's two-step carver: a maze that grows outward from its start, with many short dead ends.
//
//     ###############
//     #.#.#...#.#...#     Pick a carved cell, then one of its directions that stays in the grid,
//     #.#.###.#.#.###     and carve two steps that way if the cell there is still wall.
//     #.............#
//     ###.#.###.###.#     Time is linear in the cells; scratch is a quarter of a byte a tile.
//     #...#...#...#.#
//     ###############     Robert Schmidt, rec.games.programmer, 7 August 1992.
//
// Late on, nearly every pick of that procedure is wasted. Leaving out the wasted ones changes no
// odds, and what remains is a choice among the edges from carved cells to uncarved ones, weighted
// by 1 / (the in-grid directions of the carved cell). The frontier below holds those edges as
// tickets in a sampler:
//
//     inner cell   1/4   one ticket
//     side cell    1/3   one ticket, and a weak one that wins one time in three
//     corner cell  1/2   two tickets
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

/// An edge from a carved cell to an uncarved one. Bits 0 and 1 are the direction back, bit 2 is set
/// for a weak ticket, and the rest are the number of the uncarved cell.
using Ticket = std::uint32_t;

template <AnyCanvas C>
class Frontier {
 public:
  Frontier(C& canvas, Lattice<C>& lattice)
      : canvas_(canvas), lattice_(lattice), tickets_(512, canvas.arena()) {
    assert(lattice.count() <= 1 << 29);  // a cell's number fits in a ticket
    for (unsigned ways = 0; ways <= all_ways; ++ways) {
      std::size_t next = 0;
      for (const Direction direction : directions) {
        if ((ways & way(direction)) == 0) continue;
        edges_[ways][next++] = static_cast<Ticket>(lattice.step(direction)) * 8 +
                               static_cast<Ticket>(opposite(direction));
      }
    }
    mark_rim();
  }

  void grow_from(int start) {
    Cell& first = lattice_.cells()[start];
    const auto here = static_cast<Ticket>(start);
    std::size_t count = add_rim_tickets(tickets_.data(), first, here);
    count += add_tickets(tickets_.data() + count, first & all_ways, here * 8);
    claim(&first, lattice_.columns());
    while (count != 0) count = drop_stale(draw(count, count - count / 4));
  }

 private:
  static constexpr Ticket weak = 4;
  // The passage bits of an uncarved cell on the rim say whether it is on a side or in a corner. A
  // carved cell has at most one passage bit, so its value is less than either mark.
  static constexpr Cell side = 0xC0;
  static constexpr Cell corner = 0xE0;

  /// `cell <= all_ways || cell >= side`, as one comparison that wraps round.
  static bool is_uncarved(Cell cell) noexcept {
    return static_cast<Cell>(cell - side) <= static_cast<Cell>(all_ways - side);
  }

  /// Draws `draws` of the `count` tickets and carves their edges. Returns the new count.
  std::size_t draw(std::size_t count, std::size_t draws) {
    assert(draws <= count);
    tickets_.resize(count + 4 * draws + 8);
    // Locals, because a store to a cell could change any member as far as the compiler knows.
    Rng rng = canvas_.rng();
    Cell* const cells = lattice_.cells();
    const std::ptrdiff_t columns = lattice_.columns();
    Ticket* const tickets = tickets_.data();
    for (; draws != 0; --draws) {
      const std::size_t drawn = rng.below(count);
      const Ticket ticket = tickets[drawn];
      const Ticket here = ticket / 8;
      Cell& cell = cells[here];
      if ((ticket & weak) != 0 && rng.below(3) != 0) continue;
      tickets[drawn] = tickets[--count];
      if (cell >= side) count += add_rim_tickets(tickets + count, cell, here);
      // A ticket is stale if its cell has been carved since. Then `fresh` is 0, and masks out every
      // change without a branch.
      const unsigned state = cell;
      const unsigned fresh = state <= all_ways ? ~0U : 0U;
      const auto back = static_cast<Direction>(ticket & 3);
      count += add_tickets(tickets + count, state & fresh, here * 8);
      cell = static_cast<Cell>(state | (passage(back) & fresh));
      claim(&cell, columns);
      if (fresh != 0) lattice_.show(&cell - cells, back);
    }
    canvas_.rng() = rng;
    return count;
  }

  /// Removes the tickets to carved cells. Half of all go stale, and a sweep is cheaper than drawing
  /// them. Returns the new count.
  std::size_t drop_stale(std::size_t count) noexcept {
    const Cell* const cells = lattice_.cells();
    Ticket* kept = tickets_.data();
    for (const Ticket ticket : Slice(kept, count)) {
      *kept = ticket;
      kept += is_uncarved(cells[ticket / 8]) ? 1 : 0;
    }
    return static_cast<std::size_t>(kept - tickets_.data());
  }

  void mark_rim() noexcept {
    const auto mark = [cells = lattice_.cells()](int cell) {
      cells[cell] |= count_bits(cells[cell] & all_ways) == 3 ? side : corner;
    };
    const int columns = lattice_.columns();
    for (int x = 0; x < columns; ++x) {
      mark(x);
      mark(lattice_.count() - 1 - x);
    }
    for (int row = 0; row < lattice_.count(); row += columns) {
      mark(row);
      mark(row + columns - 1);
    }
  }

  /// Adds a ticket for each way, and returns how many. It always writes four, to avoid a loop.
  std::size_t add_tickets(Ticket* to, unsigned ways, Ticket from) const noexcept {
    const std::array<Ticket, 4> edges = edges_[ways];
    to[0] = from + edges[0];
    to[1] = from + edges[1];
    to[2] = from + edges[2];
    to[3] = from + edges[3];
    return count_bits(ways);
  }

  /// Adds the second tickets of a cell on the rim, and takes its mark off.
  std::size_t add_rim_tickets(Ticket* to, Cell& cell, Ticket here) const noexcept {
    if (cell < side) return 0;
    const Ticket from = here * 8 + (cell < corner ? weak : 0);
    cell &= all_ways;
    return add_tickets(to, cell, from);
  }

  C& canvas_;
  Lattice<C>& lattice_;
  Buffer<Ticket> tickets_;
  /// For each set of ways, the tickets that cell 0 would add.
  std::array<std::array<Ticket, 4>, 16> edges_{};
};

}  // namespace detail

/// A perfect maze that spreads from its start, with exactly the odds of Schmidt's procedure.
struct Schmidt {
  /// The cell to carve from, with odd x and y. Random if not set.
  std::optional<Point> start{};
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("Schmidt", size, openings, start).problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::Lattice<C> lattice(canvas);
    detail::Frontier<C>(canvas, lattice).grow_from(lattice.begin(start));
    lattice.finish(openings);
  }
};

}  // namespace delvekit
