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
      : flood_(arena), ranks_(arena), tiles_(arena), befores_(arena) {
    flood_.load(grid, bounds_of(grid), walkable);
    ranks_.resize(flood_.limit());
    ranks_.fill_bytes(0xFF);
    tiles_.resize(size_of(grid).area() + 4);
    befores_.resize(tiles_.size());
    sources([&](Point p) {
      befores_[count_] = count_;
      flood_.close(tiles_[count_++] = flood_.index_of(p));
    });
    grow();
  }

  [[nodiscard]] Rank count() const noexcept { return count_; }
  /// For a tile of the grid.
  [[nodiscard]] Rank rank_of(Point p) const noexcept { return ranks_[flood_.index_of(p)]; }
  [[nodiscard]] Point point_of(Rank rank) const noexcept { return flood_.point_of(tiles_[rank]); }
  /// The tile's place in a Flood that is loaded with the same grid.
  [[nodiscard]] Flood::Index index_of(Rank rank) const noexcept { return tiles_[rank]; }
  [[nodiscard]] const Flood::Index* indices() const noexcept { return tiles_.data(); }
  [[nodiscard]] Rank rank_at(Flood::Index index) const noexcept { return ranks_[index]; }

  /// The ranks to the north, east, south and west.
  [[nodiscard]] DELVEKIT_INLINE std::array<Rank, 4> around(Rank rank) const noexcept {
    const Rank* const here = &ranks_[tiles_[rank]];
    const auto stride = static_cast<std::ptrdiff_t>(flood_.stride());
    return {here[-stride], here[1], here[stride], here[-1]};
  }

  /// One step back, to the neighbour of the lowest rank. From a source it leads to the source.
  [[nodiscard]] Rank before(Rank rank) const noexcept { return befores_[rank]; }
  [[nodiscard]] const Rank* befores() const noexcept { return befores_.data(); }

 private:
  DELVEKIT_NOINLINE void grow() {
    count_ = flood_.list(
        tiles_.data(), count_,
        [ranks = ranks_.data(), befores = befores_.data()](Flood::Index tile, Rank rank, Rank end) {
          ranks[tile] = rank;
          set_four(befores + end, rank);
          return true;
        });
  }

  Flood flood_;
  Buffer<Rank> ranks_;
  Buffer<Flood::Index> tiles_;
  Buffer<Rank> befores_;
  Rank count_ = 0;
};

using Rank = WalkTree::Rank;

}  // namespace delvekit::detail
