// The connected pieces of a square of maze.
//
// `Regions` could tell, but in a maze every other tile ends a run, and its branches would cost more
// than the carving did. This works on cells, four to a word, and hardly branches.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/grid/concepts.hpp>

namespace delvekit::detail {

/// A 1 in each 16-bit lane. Over a row of a maze, a lane is a cell and the tile to its west.
inline constexpr Word lanes = 0x0001000100010001;

/// It keeps its memory from one `find` to the next.
class MazePieces {
 public:
  explicit MazePieces(Arena arena)
      : runs_(arena), first_run_(arena), source_(arena), meetings_(arena), sets_(0, arena) {}

  /// The square has `count` cells a side, a power of two from 16, and a solid first row and column.
  void find(TileMemory<Tile> tiles, int count) {
    count_ = count;
    number_runs(tiles);
    source_.resize(limit());
    for (int run = 0; int& source : source_) source = run++;
    meetings_.resize(count + 1);
    sets_.reset(limit());
    for (int y = 1; y < count; ++y) join_row(y, tiles.row(2 * y));
  }

  /// Every piece's number is below this.
  [[nodiscard]] int limit() const noexcept { return first_run_[count_] + 1; }

  /// The piece of a cell, counted in cells.
  int at(Point cell) noexcept {
    const int run = first_run_[cell.y] + number_in_row(row(cell.y), cell.x);
    return sets_.find(source_[run]);
  }

  void join(int a, int b) noexcept { sets_.join(a, b); }

 private:
  /// Two runs that are joined through a later row.
  struct Meeting {
    int west;
    int east;
  };

  [[nodiscard]] std::uint16_t* row(int y) noexcept { return runs_.data() + y * count_; }
  static int number_in_row(const std::uint16_t* row, std::ptrdiff_t x) noexcept {
    return row[std::endian::native == std::endian::little ? x : x ^ 3];  // as a word stores them
  }

  /// A run is a stretch of cells with passages between. Each wall starts one, and a product adds up
  /// the walls.
  void number_runs(TileMemory<Tile> tiles) {
    runs_.resize(count_ * count_);
    first_run_.resize(count_ + 1);
    first_run_[0] = 0;
    for (int y = 0; y < count_; ++y) {
      const Tile* const from = tiles.row(2 * y + 1);
      std::uint16_t* const to = row(y);
      Word before = 0;
      for (std::ptrdiff_t x = 0, count = count_; x < count; x += 4) {
        const Word numbers = (before + (~load_word(from + 2 * x) & lanes)) * lanes;
        std::memcpy(to + x, &numbers, sizeof numbers);
        before = numbers >> 48;
      }
      first_run_[y + 1] = first_run_[y] + static_cast<int>(before);
    }
  }

  /// A bit for each of 16 cells, from the row of tiles above them.
  static Word sixteen_passages(const Tile* row) noexcept {
    const auto four = [=](int i) { return (load_word(row + 8 * i) >> 8 & lanes) << 4 * i; };
    return (four(0) | four(1) | four(2) | four(3)) * 0x0001000200040008 >> 48;
  }

  /// A run takes the source of a run above it. Only one with several above needs the union-find.
  void join_row(int y, const Tile* passages) noexcept {
    const std::uint16_t* const above = row(y - 1);
    const std::uint16_t* const here = row(y);
    const int* const sources_above = source_.data() + first_run_[y - 1];
    int* const sources = source_.data() + first_run_[y];
    Meeting* meeting = meetings_.data();
    std::ptrdiff_t last_run = 0;
    int last_source = 0;
    for (std::ptrdiff_t start = 0, count = count_; start < count; start += 64) {
      Word open = 0;
      for (std::ptrdiff_t x = smaller(count, start + 64) - 16; x >= start; x -= 16) {
        open = open << 16 | sixteen_passages(passages + 2 * x);
      }
      for (; open != 0; open &= open - 1) {
        const std::ptrdiff_t x = start + std::countr_zero(open);
        const int its_source = sources_above[number_in_row(above, x)];
        const std::ptrdiff_t run = number_in_row(here, x);
        sources[run] = its_source;
        *meeting = {last_source, its_source};
        meeting += run == last_run ? 1 : 0;
        last_run = run;
        last_source = its_source;
      }
    }
    for (const Meeting* met = meetings_.data(); met != meeting; ++met) {
      sets_.join(met->west, met->east);
    }
  }

  int count_ = 0;
  /// For each cell, the number of its run in its row, from 1.
  Buffer<std::uint16_t> runs_;
  /// What to add to that for each row.
  Buffer<int> first_run_;
  /// For each run, one with nothing above it that stands for it in `sets_`.
  Buffer<int> source_;
  Buffer<Meeting> meetings_;
  DisjointSets sets_;
};

}  // namespace delvekit::detail
