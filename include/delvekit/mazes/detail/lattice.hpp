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

/// The four neighbours of a cell, a byte each in the order of `directions`.
constexpr std::uint32_t side_by_side(std::uint32_t north, std::uint32_t east, std::uint32_t south,
                                     std::uint32_t west) noexcept {
  return (north | east << 8) | (south << 16 | west << 24);
}

/// Marks a cell as carved, by clearing each neighbour's way to it, and returns the neighbours. It
/// needs no bounds check: at the end of a row the "neighbour" is a cell of another row, which has
/// no way off the grid to clear.
DELVEKIT_INLINE inline std::uint32_t claim(Cell* cell, std::ptrdiff_t columns) noexcept {
  const auto clear = [](Cell& neighbour, Direction back) {
    const std::uint32_t rest = neighbour & ~std::uint32_t{way(back)};
    neighbour = static_cast<Cell>(rest);
    return rest;
  };
  const std::uint32_t north = clear(cell[-columns], Direction::south);
  const std::uint32_t east = clear(cell[1], Direction::west);
  const std::uint32_t south = clear(cell[columns], Direction::north);
  const std::uint32_t west = clear(cell[-1], Direction::east);
  return side_by_side(north, east, south, west);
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

/// The eight tiles through four cells, by their passages east; and under them, by those south.
inline constexpr auto tiles_by_passages = [] {
  struct {
    std::array<Word, 16> through, under;
  } tiles{};
  constexpr Word cells = 0x0001000100010001;
  for (std::size_t passages = 0; passages < 16; ++passages) {
    tiles.under[passages] = passages * 0x0000200040008001 & cells;
    tiles.through[passages] = tiles.under[passages] << 8 | cells;
  }
  return tiles;
}();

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
    const Cell* row = cells();
    for (int y = 0, rows = rows_, columns = columns_; y < rows; ++y, row += columns) {
      draw_row(row, columns, tiles.row(2 * y + 1) + 1, tiles.row(2 * y + 2) + 1);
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
    const auto draw_eight = [&](const Cell* cell, Tile* to_through, Tile* to_under) {
      const std::size_t east =
          pack_bits(has(cell, Direction::east) | has(cell + 1, Direction::west));
      const std::size_t south =
          pack_bits(has(cell, Direction::south) | has(cell + columns, Direction::north));
      store_word(to_through, tiles_by_passages.through[east & 15]);
      store_word(to_through + 8, tiles_by_passages.through[east >> 4]);
      store_word(to_under, tiles_by_passages.under[south & 15]);
      store_word(to_under + 8, tiles_by_passages.under[south >> 4]);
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
