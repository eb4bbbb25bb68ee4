// All that a Maze knows of its topology: rows of cells, and the face of each.
//
// Faces have their corners on a lattice of whole numbers, so that walls merge exactly and no
// rounding decides which cells a mask keeps. Rings use polar coordinates, in which an arc is a
// level line like any other.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/requirements.hpp>
#include <delvekit/topologies/position.hpp>

namespace delvekit {

/// The most cells that a Maze may have.
inline constexpr int max_cells = 1 << 27;

namespace detail {

struct Side {
  /// It runs clockwise from this corner to that of the next side.
  Point from;
  /// The column and row on its other side, which may be off the tiling.
  Point beyond;
  /// A walk that enters and leaves by sides of one axis goes straight on.
  int axis = 0;
};

struct Face {
  Point center;
  std::size_t count = 0;
  std::array<Side, 6> sides{};

  void add(Side side) noexcept { sides[count++] = side; }
  /// Where a side ends.
  [[nodiscard]] Point end_of(std::size_t side) const noexcept {
    return sides[side + 1 == count ? 0 : side + 1].from;
  }
};

/// The sine of `part / whole` of a turn, times 2^30, by Taylor's series. `part` is not negative.
constexpr std::int64_t fixed_sine(std::int64_t part, std::int64_t whole) noexcept {
  constexpr std::int64_t one = 1 << 30;
  constexpr std::int64_t half_pi = 1'686'629'713;
  const std::int64_t quarters = part % whole * 4 * one / whole;
  const std::int64_t in_half = quarters % (2 * one);
  const std::int64_t x = smaller(in_half, 2 * one - in_half) * half_pi / one;
  std::int64_t series = one;
  for (std::int64_t n = 14; n > 0; n -= 2)
    series = one - x * x / one * series / one / (n * (n + 1));
  return (quarters < 2 * one ? x : -x) * series / one;
}

/// The lattice steps along the side of a square. A weave's passages keep one step from each side.
inline constexpr int square_side = 8;

struct Tiling {
  /// The topology's, for messages and JSON.
  const char* name = "";
  /// The columns of the longest row, and the rows.
  Size size;
  /// Null for a Graph.
  Face (*face)(const Tiling& tiling, Point cell) = nullptr;
  /// The size of the whole on the lattice, and of one lattice step in space.
  Size frame{};
  Position unit{1, 1};

  /// Null if all rows are equally long.
  int (*row_length)(int row) = nullptr;
  /// If it is not 0 the lattice is polar: x is the angle, of which this is a turn, and y the
  /// radius.
  int turn = 0;
  bool wraps_x = false;
  bool wraps_y = false;
  bool has_straights = true;
  /// Whether its cells and passages can be tiles.
  bool fits_grids = false;
  int floors = 1;
  double stair_share = 1;
  bool woven = false;
  double crossing_share = 0;

  [[nodiscard]] int columns_in(int row) const noexcept {
    return row_length != nullptr ? row_length(row) : size.width;
  }

  /// A lattice point in 2^-30 lattice steps from the top left, with polar coordinates undone.
  [[nodiscard]] std::array<std::int64_t, 2> flattened(Point p) const noexcept {
    constexpr std::int64_t one = 1 << 30;
    if (turn == 0) return {p.x * one, p.y * one};
    const std::int64_t middle = frame.width / 2 * one;
    const int angle = p.x + turn;
    return {middle + p.y * fixed_sine(angle, turn),
            middle - p.y * fixed_sine(angle + turn / 4, turn)};
  }

  [[nodiscard]] Position position_of(Point p, int floor) const noexcept {
    const auto [x, y] = flattened(p);
    return {static_cast<double>(x) * 0x1p-30 * unit.x, static_cast<double>(y) * 0x1p-30 * unit.y,
            static_cast<double>(floor)};
  }
};

/// What a topology of rows and columns requires. Chain its own conditions on to it.
inline Requirements tiling_requirements(const char* name, int columns, int rows,
                                        int floors = 1) noexcept {
  const std::int64_t area = std::int64_t{columns} * rows;
  return Requirements(name)
      .at_least("columns", columns, 1)
      .at_least("rows", rows, 1)
      .at_least("floors", floors, 1)
      .that(area <= max_cells / larger(floors, 1), "that is past the limit of 2^27 cells");
}

}  // namespace detail

}  // namespace delvekit
