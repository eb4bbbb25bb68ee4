// A map as the runs of its rows, each labelled with the connected piece that it belongs to.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/core/geometry.hpp>
#include <delvekit/core/slice.hpp>

#include "bit_rows.hpp"

namespace delvekit::detail {

/// The tiles of one row from `x` up to, but without, `end`.
struct Run {
  int x;
  int end;
  int region;
};

/// Which tiles are in one piece.
enum class Touching : std::uint8_t { by_sides, by_sides_or_corners };

/// Call `start`, `add_row` for each row, and `finish`. Regions are numbered in reading order.
class Runs {
 public:
  static constexpr int none = -1;

  explicit Runs(Arena arena) : runs_(arena), row_starts_(arena), numbers_(arena), sets_(0, arena) {}

  /// All three steps, for the open tiles of a bit map.
  DELVEKIT_NOINLINE Runs(const BitRows& bits, Arena arena, Touching touching = Touching::by_sides)
      : Runs(arena) {
    start(bits.size(), touching);
    for (int y = 0; y < bits.size().height; ++y) add_row(bits.row(y));
    finish();
  }

  /// Forgets the last map, and keeps its memory.
  DELVEKIT_NOINLINE void start(Size size, Touching touching = Touching::by_sides) {
    clear();
    width_ = size.width;
    slack_ = touching == Touching::by_sides ? 0 : 1;
    // Enough for most small levels, which would otherwise spend their time growing.
    runs_.reserve(smaller<std::int64_t>(size.area() / 6, 1024));
    sets_.reserve(smaller<std::int64_t>(size.area() / 24, 256));
    row_starts_.reserve(std::int64_t{size.height} + 1);
    row_starts_.push_back(0);
  }

  void reserve(std::size_t runs) { runs_.reserve(runs); }

  /// `bits` has `width / 64 + 1` words, which are 0 past the row's end.
  void add_row(const Word* bits) {
    const std::size_t first = runs_.size();
    const std::size_t above = row_starts_[larger<std::size_t>(row_starts_.size(), 2) - 2];
    cut_row(bits);
    row_starts_.push_back(static_cast<std::uint32_t>(runs_.size()));
    join_row(runs_.data() + above, runs_.data() + first);
    longest_row_ = larger(longest_row_, runs_.size() - first);
  }

  DELVEKIT_NOINLINE void finish() {
    // Sets were added in reading order, so the first of each region comes first.
    numbers_.resize(sets_.count());
    numbers_.fill_bytes(0xFF);
    int count = 0;
    for (int set = 0; set < sets_.count(); ++set) {
      int& number = numbers_[sets_.find(set)];
      const bool is_new = number == none;
      numbers_[set] = number = is_new ? count : number;
      count += is_new ? 1 : 0;
    }
    const int* const numbers = numbers_.data();
    for (Run& run : runs_) run.region = numbers[run.region];
    count_ = count;
    height_ = static_cast<int>(row_starts_.size() - 1);
  }

  /// Takes out the other regions, and numbers those that are left afresh.
  template <std::predicate<int> Keep>
  void keep_only(Keep keep) {
    int count = 0;
    for (int region = 0; region < count_; ++region)
      numbers_[region] = keep(region) ? count++ : none;
    if (std::exchange(count_, count) == count) return;
    // For each run, and the end, how many before it are kept.
    Buffer<std::uint32_t> before(runs_.size() + 1, arena());
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      before[i] = kept;
      const int region = numbers_[runs_[i].region];
      runs_[kept] = {runs_[i].x, runs_[i].end, region};
      kept += region != none ? 1 : 0;
    }
    before.back() = kept;
    for (std::uint32_t& start : row_starts_) start = before[start];
    runs_.resize(kept);
  }

  /// No rows and no regions.
  void clear() noexcept {
    runs_.clear();
    row_starts_.clear();
    sets_.clear();
    count_ = height_ = 0;
    longest_row_ = 0;
  }

  [[nodiscard]] int count() const noexcept { return count_; }
  [[nodiscard]] int height() const noexcept { return height_; }
  [[nodiscard]] Arena arena() const noexcept { return runs_.arena(); }

  /// From west to east; none off the map.
  [[nodiscard]] Slice<const Run> row(int y) const noexcept {
    if (y < 0 || y >= height_) return {};
    return {runs_.data() + row_starts_[y], runs_.data() + row_starts_[y + 1]};
  }

  /// Calls `visit(run, y)` in reading order. It is one loop, since the ends of rows could not be
  /// predicted.
  template <std::invocable<const Run&, int> Visit>
  void for_each(Visit visit) const {
    const std::uint32_t* const starts = row_starts_.data();
    const Run* const runs = runs_.data();
    int y = 0;
    for (std::size_t i = 0, count = height_ == 0 ? 0 : runs_.size(); i != count; ++i) {
      y += starts[y + 1] == i ? 1 : 0;
      while (starts[y + 1] == i) ++y;  // empty rows
      visit(runs[i], y);
    }
  }

  /// The region of this tile, or `none`.
  [[nodiscard]] int at(Point p) const noexcept {
    const Slice<const Run> runs = row(p.y);
    if (runs.empty()) return none;
    // Every row takes the same number of steps, so that the loop's end is predicted.
    const Run* run = runs.data();
    for (std::size_t left = runs.size(), most = longest_row_; most > 1; most -= most / 2) {
      run += run[left / 2].x <= p.x ? left / 2 : 0;
      left -= left / 2;
    }
    return run->x <= p.x && p.x < run->end ? run->region : none;
  }

 private:
  void cut_row(const Word* words) {
    const std::size_t before = runs_.size();
    runs_.resize(before + static_cast<std::size_t>(width_ / 2 + 1));
    Run* run = runs_.data() + before;
    Word carry = 0;
    Run* unended = run;
    for (int word = 0, last = width_ / 64; word <= last; ++word) {
      const Word bits = words[word];
      const Word west = bits << 1 | carry;
      carry = bits >> 63;
      for (Word starts = bits & ~west; starts != 0; starts &= starts - 1) {
        run++->x = 64 * word + std::countr_zero(starts);
      }
      for (Word ends = west & ~bits; ends != 0; ends &= ends - 1) {
        unended++->end = 64 * word + std::countr_zero(ends);
      }
    }
    runs_.resize(run - runs_.data());
  }

  /// Puts each run from `first` on in the set of the runs that it touches above, or in a new one.
  void join_row(const Run* above, Run* first) {
    const int slack = slack_;
    for (Run *run = first, *last = runs_.end(); run != last; ++run) {
      while (above != first && above->end <= run->x - slack) ++above;
      if (above == first || above->x - slack >= run->end) {
        run->region = sets_.add();
        continue;
      }
      run->region = above->region;
      while (above + 1 != first && above[1].x - slack < run->end) {
        sets_.join((++above)->region, run->region);
      }
    }
  }

  int width_ = 0;
  int height_ = 0;
  int count_ = 0;
  /// 1 if runs that only meet at a corner touch.
  int slack_ = 0;
  std::size_t longest_row_ = 0;
  Buffer<Run> runs_;
  Buffer<std::uint32_t> row_starts_;
  /// For each set of runs, its region.
  Buffer<int> numbers_;
  DisjointSets sets_;
};

}  // namespace delvekit::detail
