// The connected regions of a grid.
//
//     ..#...#     00#111#
//     .##.#.#     0##1#1#     Regions are numbered in reading order.
//     ###.##.     ###1##2
//
// Each row is cut into runs, 64 tiles at a time, and runs that touch are joined. Time and memory
// are linear in the number of runs, after one quick read of the grid.
#pragma once

#include <bit>
#include <cassert>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/core/detail/rollback.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/core/held.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/core/slice.hpp>
#include <delvekit/grid/concepts.hpp>
#include <delvekit/grid/rows.hpp>

#include "rule.hpp"

namespace delvekit {

/// Stands where a region's number would, for a tile that is in none.
inline constexpr int no_region = -1;

/// Tiles that can all be reached from one another by 4-way steps.
struct Region {
  /// Its first tile in reading order.
  Point first;
  Rect bounds;
  /// How many tiles it has.
  std::int64_t area = 0;

  friend bool operator==(const Region&, const Region&) = default;
};

/// The regions that a grid had when `compute` was last called. Memory is kept between calls.
class Regions {
 public:
  /// The tiles of one row from `x` up to, but without, `end`.
  struct Run {
    int x;
    int end;
    int region;
  };

  /// No regions until `compute` is called.
  explicit Regions(Arena arena = {})
      : regions_(arena),
        runs_(arena),
        row_starts_(arena),
        row_(arena),
        passed_(arena),
        numbers_(arena),
        sets_(0, arena) {}

  /// Finds the regions of the tiles that pass the rule.
  template <ReadableGrid G>
  void compute(const G& grid, const TileRule& cross = walkable) {
    const Size size = size_of(grid);
    detail::require_possible(size);
    forget();
    row_.resize(size.width);
    passed_.resize(size.width / 64 * std::int64_t{64} + 64);
    passed_.fill_bytes(0);
    compute_from_bits(size, [&](int y) {
      cross.test_row({0, y}, delvekit::read_row(grid, {0, y}, row_), size.width, passed_.data());
      return [row = passed_.data()](int word) {
        const auto eight = [bytes = row + 64 * std::ptrdiff_t{word}](int i) {
          return detail::Word{detail::pack_bits(detail::load_word(bytes + i))} << i;
        };
        return eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) |
               eight(56);
      };
    });
  }

  /// The same for a map that is held as bits. `row_at(y)(n)` gives the 64 tiles of a row from
  /// x = 64n, the lowest bit first, for n up to `width / 64`. Bits past the row's end are 0.
  template <std::invocable<int> RowAt>
  void compute_from_bits(Size size, RowAt row_at) {
    detail::require_possible(size);
    detail::Rollback find_none([this] { forget(); });
    size_ = size.area() == 0 ? Size{} : size;
    runs_.clear();
    sets_.reset(0);
    row_starts_.resize(std::int64_t{size_.height} + 1);
    row_starts_[0] = 0;
    for (int y = 0; y < size_.height; ++y) {
      cut_row(row_at(y));
      row_starts_[y + 1] = static_cast<int>(runs_.size());
      join_row(y);
    }
    number_regions();
    find_none.commit();
  }

  /// Takes the memory for this many runs at once, and not bit by bit as they are found.
  void reserve(std::size_t runs) { runs_.reserve(runs); }

  /// Regions are numbered from 0 to one less than this.
  [[nodiscard]] int count() const noexcept { return static_cast<int>(regions_.size()); }
  [[nodiscard]] const Region* begin() const noexcept { return regions_.begin(); }
  [[nodiscard]] const Region* end() const noexcept { return regions_.end(); }

  /// A number that no region has raises Error.
  const Region& operator[](int region) const& {
    if (region < 0 || region >= count()) {
      fail("Regions: there is no region ", region, "; the count is ", count());
    }
    return regions_[region];
  }
  Region operator[](int region) const&& { return (*this)[region]; }

  /// The number of this tile's region, or `no_region`, also off the grid. A binary search of a row.
  [[nodiscard]] int at(Point p) const noexcept {
    const Slice<const Run> row = runs(p.y);
    if (row.empty()) return no_region;
    const Run* run = row.data();
    for (std::size_t left = row.size(); left > 1; left -= left / 2) {
      run += run[left / 2].x <= p.x ? left / 2 : 0;
    }
    return run->x <= p.x && p.x < run->end ? run->region : no_region;
  }

  /// Whether one can walk from one tile to the other.
  [[nodiscard]] bool connected(Point a, Point b) const noexcept {
    return at(a) != no_region && at(a) == at(b);
  }

  /// The region with the most tiles, the first of equals; `no_region` if there are none.
  [[nodiscard]] int largest() const noexcept {
    int best = regions_.empty() ? no_region : 0;
    for (int region = 1; region < count(); ++region) {
      if (regions_[region].area > regions_[best].area) best = region;
    }
    return best;
  }

  /// The runs of a row, from west to east: the quick way to visit the tiles of regions.
  [[nodiscard]] Slice<const Run> runs(int y) const& noexcept {
    if (y < 0 || y >= size_.height) return {};
    return {runs_.data() + row_starts_[y], runs_.data() + row_starts_[y + 1]};
  }
  /// A temporary gives a copy, which outlives it.
  [[nodiscard]] Held<Slice<const Run>> runs(int y) const&& { return {runs(y), runs_.arena()}; }

 private:
  void forget() noexcept {
    size_ = {};
    regions_.clear();
  }

  /// Adds the runs of a row.
  template <class WordAt>
  void cut_row(WordAt word_at) {
    const std::size_t before = runs_.size();
    runs_.resize(before + static_cast<std::size_t>(size_.width / 2 + 1));
    Run* run = runs_.data() + before;
    detail::Word carry = 0;
    Run* unended = run;
    for (int word = 0, last = size_.width / 64; word <= last; ++word) {
      const detail::Word bits = word_at(word);
      const detail::Word west = bits << 1 | carry;
      carry = bits >> 63;
      for (detail::Word starts = bits & ~west; starts != 0; starts &= starts - 1) {
        run++->x = 64 * word + std::countr_zero(starts);
      }
      for (detail::Word ends = west & ~bits; ends != 0; ends &= ends - 1) {
        unended++->end = 64 * word + std::countr_zero(ends);
      }
    }
    runs_.resize(run - runs_.data());
  }

  /// Puts each run of the row in the set of the runs that it touches above, or in a new one.
  void join_row(int y) {
    Run* const first = runs_.data() + row_starts_[y];
    const Run* above = y == 0 ? first : runs_.data() + row_starts_[y - 1];
    for (Run *run = first, *last = runs_.end(); run != last; ++run) {
      while (above != first && above->end <= run->x) ++above;
      if (above == first || above->x >= run->end) {
        run->region = sets_.add();
        continue;
      }
      run->region = above->region;
      while (above + 1 != first && above[1].x < run->end) {
        sets_.join((++above)->region, run->region);
      }
    }
  }

  void number_regions() {
    regions_.clear();
    numbers_.resize(sets_.count());
    int met = 0;  // sets were added in reading order, and are met again in that order
    numbers_.fill_bytes(0xFF);
    for (int y = 0; y < size_.height; ++y) {
      for (int i = row_starts_[y], last = row_starts_[y + 1]; i < last; ++i) {
        Run& run = runs_[i];
        if (run.region == met) {
          int& number = numbers_[sets_.find(met)];
          if (number == no_region) {
            number = count();
            regions_.push_back({{run.x, y}, {run.x, y, 0, 0}, 0});
          }
          numbers_[met++] = number;
        }
        run.region = numbers_[run.region];
        Region& region = regions_[run.region];
        Rect& box = region.bounds;
        const int left = detail::smaller(box.x, run.x);
        box = {left, box.y, detail::larger(box.right(), run.end) - left, y - box.y + 1};
        region.area += run.end - run.x;
      }
    }
    assert(met == sets_.count());
  }

  Size size_;
  detail::Buffer<Region> regions_;
  detail::Buffer<Run> runs_;
  detail::Buffer<int> row_starts_;
  detail::Buffer<Tile> row_;
  detail::Buffer<std::uint8_t> passed_;
  /// For each set of runs, its region.
  detail::Buffer<int> numbers_;
  detail::DisjointSets sets_;
};

/// The regions of the tiles that pass the rule. To ask again and again, keep a `Regions`.
template <ReadableGrid G>
[[nodiscard]] Regions regions(const G& grid, const TileRule& cross = walkable, Arena arena = {}) {
  Regions found(arena);
  found.compute(grid, cross);
  return found;
}

}  // namespace delvekit
