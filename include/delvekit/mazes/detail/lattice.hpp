// The cells of a maze, a byte each. Carving here and drawing the tiles afterwards keeps the random
// walk in a quarter of the memory.
//
//     #######
//     #o.o#o#     o  a cell, at odd x and y
//     #.###.#     .  a passage between two cells
//     #o.o.o#
//     #######
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/mazes/openings.hpp>

namespace delvekit::detail {

/// The low four bits are the cell's *ways*: the directions in which an uncarved neighbour lies.
/// The high four are its passages; either of the two cells may record one.
using Cell = std::uint8_t;

inline constexpr unsigned all_ways = 0x0F;

constexpr Cell way(Direction direction) noexcept {
  return static_cast<Cell>(1U << static_cast<unsigned>(direction));
}

constexpr Cell passage(Direction direction) noexcept {
  return static_cast<Cell>(0x10U << static_cast<unsigned>(direction));
}

/// `way_by_draw[draw][ways]` picks one of the ways by a random number below 12. Twelve divides by
/// 1, 2, 3 and 4, so the pick is fair however many ways there are.
inline constexpr auto way_by_draw = [] {
  std::array<std::array<Direction, 16>, 12> table{};
  for (unsigned ways = 1; ways <= all_ways; ++ways) {
    for (std::size_t draw = 0; draw < table.size();) {
      for (const Direction direction : directions) {
        if ((ways & way(direction)) != 0) table[draw++][ways] = direction;
      }
    }
  }
  return table;
}();

/// One of the ways, with equal odds. There must be one.
inline Direction random_way(Rng& rng, unsigned ways) noexcept {
  return way_by_draw[rng.below(way_by_draw.size())][ways];
}

/// The direction of a set of ways that has exactly one bit set.
constexpr Direction direction_of(unsigned lone_way) noexcept {
  return static_cast<Direction>(std::countr_zero(lone_way));
}

/// Marks a cell as carved, by clearing each neighbour's way to it. It needs no bounds check: at the
/// end of a row the "neighbour" is a cell of another row, which has no way off the grid to clear.
inline void claim(Cell* cell, std::ptrdiff_t columns) noexcept {
  cell[-columns] &= static_cast<Cell>(~way(Direction::south));
  cell[1] &= static_cast<Cell>(~way(Direction::west));
  cell[columns] &= static_cast<Cell>(~way(Direction::north));
  cell[-1] &= static_cast<Cell>(~way(Direction::east));
}

/// What to add to a cell's number, by direction.
class Steps {
 public:
  explicit Steps(std::ptrdiff_t columns) noexcept : steps_{-columns, 1, columns, -1} {}

  std::ptrdiff_t operator[](Direction direction) const noexcept {
    return steps_[static_cast<std::size_t>(direction)];
  }
  [[nodiscard]] const std::ptrdiff_t* data() const noexcept { return steps_.data(); }

 private:
  std::array<std::ptrdiff_t, 4> steps_;
};

/// Cells are numbered row by row. A row of zeros pads each end, so that every cell has four
/// neighbours in memory.
template <AnyCanvas C>
class Lattice {
 public:
  explicit Lattice(C& canvas)
      : canvas_(canvas),
        columns_((canvas.width() - 1) / 2),
        rows_((canvas.height() - 1) / 2),
        steps_(columns_),
        bytes_(count() + 2 * std::int64_t{columns_} + 16, canvas.arena()),
        scratch_(canvas.arena()) {
    assert(columns_ >= 1 && rows_ >= 1);
    const auto width = static_cast<std::size_t>(columns_);
    Cell* const first = cells();
    Cell* const last = first + count() - columns_;
    std::memset(bytes_.data(), 0, width + 8);
    std::memset(first, all_ways, static_cast<std::size_t>(count()));
    std::memset(last + columns_, 0, width + 8);
    for (int x = 0; x < columns_; ++x) {
      first[x] ^= way(Direction::north);
      last[x] ^= way(Direction::south);
    }
    for (Cell* row = first; row <= last; row += columns_) {
      row[0] ^= way(Direction::west);
      row[columns_ - 1] ^= way(Direction::east);
    }
  }

  [[nodiscard]] C& canvas() const noexcept { return canvas_; }
  [[nodiscard]] int columns() const noexcept { return columns_; }
  [[nodiscard]] int rows() const noexcept { return rows_; }
  [[nodiscard]] int count() const noexcept { return columns_ * rows_; }
  [[nodiscard]] Cell* cells() noexcept { return bytes_.data() + columns_ + 8; }

  /// What to add to a cell's number to go that way.
  [[nodiscard]] int step(Direction direction) const noexcept {
    return offset(direction).x + offset(direction).y * columns_;
  }

  /// The same as a table, for a hot loop.
  [[nodiscard]] const Steps& steps() const noexcept { return steps_; }

  /// Memory for a carver's list of cells.
  [[nodiscard]] Buffer<std::uint32_t>& scratch() noexcept { return scratch_; }

  [[nodiscard]] Point tile_of(std::ptrdiff_t cell) const noexcept {
    const auto number = static_cast<int>(cell);
    return {number % columns_ * 2 + 1, number / columns_ * 2 + 1};
  }

  /// Makes the given cell, or a random one, the level's start, and returns its number.
  int begin(std::optional<Point> start = {}) {
    const int cell = start ? start->y / 2 * columns_ + start->x / 2 : canvas_.rng().below(count());
    assert(cell >= 0 && cell < count());
    canvas_.layout().start = tile_of(cell);
    canvas_.phase("carve");
    return cell;
  }

  /// Lets a watcher see a new passage now, as one step.
  void show([[maybe_unused]] std::ptrdiff_t cell, [[maybe_unused]] Direction direction) {
    if constexpr (C::watched) {
      const Point from = tile_of(cell);
      canvas_.fill(Rect::spanning(from, from + offset(direction) * 2), Tile::floor);
      canvas_.step();
    }
  }

  void release_scratch() noexcept { scratch_ = Buffer<std::uint32_t>(canvas_.arena()); }

  /// Draws and declares the maze, gives back its memory and cuts the openings.
  void finish(const Openings& openings) {
    canvas_.set(canvas_.layout().start, Tile::floor);  // a one-cell maze has no passage to show
    const TileMemory<Tile> tiles = canvas_.tile_memory();
    for (int y = 0; y < rows_; ++y) {
      draw_row(cells() + y * columns_, columns_, tiles.row(2 * y + 1) + 1,
               tiles.row(2 * y + 2) + 1);
    }
    release_scratch();
    bytes_ = Buffer<Cell>();
    canvas_.layout().structure = Structure::perfect_maze();
    cut_openings(canvas_, openings);
  }

 private:
  /// Draws a row of cells and the passages under it, eight cells at a time.
  static void draw_row(const Cell* row, int columns, Tile* through, Tile* under) noexcept {
    const auto has = [](const Cell* eight, Direction direction) {
      return load_word(eight) >> (4 + static_cast<int>(direction)) & ones;
    };
    const auto spread = [](Word four) {  // bytes abcd become a0b0c0d0
      four = (four & 0xFFFF) | (four & 0xFFFF0000) << 16;
      return (four | four << 8) & 0x00FF00FF00FF00FF;
    };
    const auto draw_eight = [&](const Cell* cell, Tile* to_through, Tile* to_under) {
      constexpr Word the_cells = 0x0001000100010001;
      const Word east = has(cell, Direction::east) | has(cell + 1, Direction::west);
      const Word south = has(cell, Direction::south) | has(cell + columns, Direction::north);
      const Word left = spread(east << 1 | south);
      const Word right = spread((east << 1 | south) >> 32);
      store_word(to_through, (left << 7 & ones) | the_cells);
      store_word(to_through + 8, (right << 7 & ones) | the_cells);
      store_word(to_under, left & the_cells);
      store_word(to_under + 8, right & the_cells);
    };

    if (columns < 8) {
      std::array<Tile, 32> spare{};
      draw_eight(row, spare.data(), spare.data() + 16);
      std::memcpy(through, spare.data(), 2 * static_cast<std::size_t>(columns));
      std::memcpy(under, spare.data() + 16, 2 * static_cast<std::size_t>(columns));
      return;
    }
    for (std::ptrdiff_t next = 0; next < columns; next += 8) {
      const std::ptrdiff_t x = smaller<std::ptrdiff_t>(next, columns - 8);
      draw_eight(row + x, through + 2 * x, under + 2 * x);
    }
  }

  C& canvas_;
  int columns_;
  int rows_;
  Steps steps_;
  Buffer<Cell> bytes_;
  Buffer<std::uint32_t> scratch_;
};

}  // namespace delvekit::detail
