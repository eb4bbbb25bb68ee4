// A breadth-first tree of a level, with its tiles numbered in the order of arrival.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/query/detail/flood.hpp>

namespace delvekit::detail {

/// The shortest walks from some sources. A tile's *rank* is its place in the order of arrival.
class WalkTree {
 public:
  using Rank = std::uint32_t;
  static constexpr Rank unreached = ~Rank{0};

  /// `sources(add)` calls `add(point)` once for each.
  template <ReadableGrid G, class Sources>
  WalkTree(const G& grid, Sources sources, Arena arena)
      : flood_(arena), ranks_(arena), tiles_(arena), waves_(arena) {
    flood_.load(grid, bounds_of(grid), walkable);
    ranks_.resize(flood_.limit());
    ranks_.fill_bytes(0xFF);
    tiles_.resize(size_of(grid).area());
    sources([&](Point p) { flood_.add_source(p); });
    flood_.spread([&](Flood::Wave wave, int /*steps*/) {
      waves_.push_back(count_);
      for (const Flood::Index tile : wave) tiles_[ranks_[tile] = count_++] = tile;
      return true;
    });
    waves_.push_back(count_);
  }

  [[nodiscard]] Rank count() const noexcept { return count_; }
  /// For a tile of the grid.
  [[nodiscard]] Rank rank_of(Point p) const noexcept { return ranks_[flood_.index_of(p)]; }
  [[nodiscard]] Point point_of(Rank rank) const noexcept { return flood_.point_of(tiles_[rank]); }
  /// Element n is the first rank that is n steps away, and the last is `count()`.
  [[nodiscard]] const Buffer<Rank>& waves() const noexcept { return waves_; }

  /// The ranks to the north, east, south and west.
  [[nodiscard]] DELVEKIT_INLINE std::array<Rank, 4> around(Rank rank) const noexcept {
    const Rank* const here = &ranks_[tiles_[rank]];
    const auto stride = static_cast<std::ptrdiff_t>(flood_.stride());
    return {here[-stride], here[1], here[stride], here[-1]};
  }

  /// One step back from a tile that is not a source.
  [[nodiscard]] Rank before(Rank rank) const noexcept {
    const auto [north, east, south, west] = around(rank);
    return smaller(smaller(north, east), smaller(south, west));
  }

 private:
  Flood flood_;
  Buffer<Rank> ranks_;
  Buffer<Flood::Index> tiles_;
  Buffer<Rank> waves_;
  Rank count_ = 0;
};

using Rank = WalkTree::Rank;

}  // namespace delvekit::detail
