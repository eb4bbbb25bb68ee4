// Straight walls across an open lattice.
//
// A loop along each wall would mispredict its length. So a wall only marks its two ends, and one
// sweep fills in all of them: along a line of cells, each mark turns wall to passage or back.
#pragma once

#include <cstddef>
#include <cstring>

#include "lattice.hpp"

namespace delvekit::detail {

/// A cell's marks take the place of its ways: north for the line along its top, and west for the
/// line down its left.
template <AnyCanvas C>
class WallLines {
 public:
  /// At first only the border is wall.
  explicit WallLines(Lattice<C>& lattice) : lattice_(lattice) {
    Cell* const cells = lattice.cells();
    const auto columns = static_cast<std::size_t>(lattice.columns());
    std::memset(cells, 0, static_cast<std::size_t>(lattice.count()));
    std::memset(cells + 1, way(Direction::west), columns - 1);
    cells[columns] ^= way(Direction::north);
    C& canvas = lattice.canvas();
    if constexpr (C::watched) canvas.fill(cell_span(canvas.size()), Tile::floor);
    canvas.step();
  }

  /// Walls off the north or west side of `length` cells, `along` apart, but for the one at `gap`.
  DELVEKIT_INLINE void build(Cell* first, bool horizontal, std::ptrdiff_t along, int length,
                             int gap) {
    const auto side = static_cast<Direction>(3 * int{!horizontal});
    first[0] ^= way(side);
    first[length * along] ^= way(side);
    first[gap * along] |= passage(side);
    if constexpr (C::watched) {
      const auto beside = [&](int i) {
        return lattice_.tile_of(first + i * along - lattice_.cells()) + offset(side);
      };
      lattice_.canvas().fill(Rect::spanning(beside(0), beside(length - 1)), Tile::wall);
      lattice_.canvas().set(beside(gap), Tile::floor);
      lattice_.canvas().step();
    }
  }

  /// Turns the marks into passages, eight cells at a time. Afterwards a cell's west mark says
  /// whether its line is open there, for the row below to go on from.
  void finish() noexcept {
    constexpr Word north = ones * way(Direction::north);
    constexpr Word west = ones * way(Direction::west);
    const std::ptrdiff_t columns = lattice_.columns();
    Cell* const end = lattice_.cells() + lattice_.count();
    Word open_so_far = 0;
    for (Cell* row = lattice_.cells(); row != end; row += columns) {
      for (std::ptrdiff_t x = 0; x < columns; x += 8) {
        const Word in_row = ~Word{0} >> 8 * larger<std::ptrdiff_t>(x + 8 - columns, 0);
        const Word above = load_word(row + x - columns) & west & in_row;
        const Word cells = load_word(row + x) ^ above;
        const Word sums = (cells & north & in_row) * ones;  // of the marks up to each cell
        const Word open = ((sums ^ open_so_far) & north) | (cells & west);
        store_word(row + x, cells | (open & in_row) << 4);
        open_so_far ^= (sums >> 56) * ones;
      }
    }
  }

 private:
  Lattice<C>& lattice_;
};

}  // namespace delvekit::detail
