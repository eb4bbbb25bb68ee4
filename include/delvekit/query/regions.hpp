// The connected regions of a grid.
//
//     ..#...#     00#111#
//     .##.#.#     0##1#1#     Regions are numbered in reading order.
//     ###.##.     ###1##2
//
// Each row is cut into runs, 64 tiles at a time, and runs that touch are joined. Time and memory
// are linear in the number of runs, after one quick read of the grid.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/rollback.hpp>
#include <delvekit/core/detail/tile_matcher.hpp>
#include <delvekit/core/held.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/core/slice.hpp>
#include <delvekit/grid/concepts.hpp>
#include <delvekit/grid/rows.hpp>

#include "detail/runs.hpp"
#include "rule.hpp"

namespace delvekit {

/// Stands where a region's number would, for a tile that is in none.
inline constexpr int no_region = detail::Runs::none;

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
  /// The tiles of one row from `x` up to, but without, `end`, and their `region`.
  using Run = detail::Run;

  /// No regions until `compute` is called.
  DELVEKIT_NOINLINE explicit Regions(Arena arena = {})
      : regions_(arena), runs_(arena), row_(arena), passed_(arena), bits_(arena) {}

  /// Finds the regions of the tiles that pass the rule.
  template <ReadableGrid G>
  void compute(const G& grid, const TileRule& cross = walkable) {
    const Size size = size_of(grid);
    start(size);
    row_.resize(HasTileMemory<const G> ? 0 : size.width);
    for (int y = 0; y < size.height && size.width > 0; ++y) {
      add_row(y, delvekit::read_row(grid, {0, y}, row_), size.width, cross);
    }
    finish();
  }

  /// The same for a map that is held as bits. `row_at(y)(n)` gives the 64 tiles of a row from
  /// x = 64n, the lowest bit first, for n up to `width / 64`. Bits past the row's end are 0.
  template <std::invocable<int> RowAt>
  void compute_from_bits(Size size, RowAt row_at) {
    start(size);
    for (int y = 0; y < size.height && size.width > 0; ++y) {
      auto word_at = row_at(y);
      for (int word = 0; word <= size.width / 64; ++word) bits_[word] = word_at(word);
      runs_.add_row(bits_.data());
    }
    finish();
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
  [[nodiscard]] int at(Point p) const noexcept { return runs_.at(p); }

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
  [[nodiscard]] Slice<const Run> runs(int y) const& noexcept { return runs_.row(y); }
  /// A temporary gives a copy, which outlives it.
  [[nodiscard]] Held<Slice<const Run>> runs(int y) const&& { return {runs(y), runs_.arena()}; }

 private:
  /// From here until `finish` has its memory there are no regions, whatever goes wrong.
  DELVEKIT_NOINLINE void start(Size size) {
    detail::require_possible(size);
    regions_.clear();
    runs_.start(size.area() == 0 ? Size{} : size);
    bits_.resize(size.width / 64 + 1);
    bits_.fill_bytes(0);
  }

  DELVEKIT_NOINLINE void add_row(int y, const Tile* tiles, int width, const TileRule& cross) {
    if (cross.kinds() == nullptr) {
      // Floor and wall are 1 and 0.
      passed_.resize(width);
      cross.test_row({0, y}, tiles, width, reinterpret_cast<std::uint8_t*>(passed_.data()));
      tiles = passed_.data();
    }
    const TileSet kinds = cross.kinds() != nullptr ? *cross.kinds() : Tile::floor;
    detail::TileMatcher(kinds).pack_row(tiles, width, bits_.data());
    runs_.add_row(bits_.data());
  }

  DELVEKIT_NOINLINE void finish() {
    detail::Rollback find_none([this] { runs_.clear(); });
    runs_.finish();
    regions_.resize(runs_.count());
    find_none.commit();
    // Meanwhile the width and height hold the far edges.
    for (Region& region : regions_) region = {};
    for (int y = 0; y < runs_.height(); ++y) {
      for (const Run& run : runs_.row(y)) {
        Region& region = regions_[run.region];
        if (region.area == 0) region = {{run.x, y}, {run.x, y, 0, 0}, 0};
        region.bounds.x = detail::smaller(region.bounds.x, run.x);
        region.bounds.width = detail::larger(region.bounds.width, run.end);
        region.bounds.height = y + 1;
        region.area += run.end - run.x;
      }
    }
    for (Region& region : regions_) {
      region.bounds.width -= region.bounds.x;
      region.bounds.height -= region.bounds.y;
    }
  }

  detail::Buffer<Region> regions_;
  detail::Runs runs_;
  // One row: as read from the grid, as a function judged it, and as bits.
  detail::Buffer<Tile> row_;
  detail::Buffer<Tile> passed_;
  detail::Buffer<detail::Word> bits_;
};

/// The regions of the tiles that pass the rule. To ask again and again, keep a `Regions`.
template <ReadableGrid G>
[[nodiscard]] Regions regions(const G& grid, const TileRule& cross = walkable, Arena arena = {}) {
  Regions found(arena);
  found.compute(grid, cross);
  return found;
}

}  // namespace delvekit
