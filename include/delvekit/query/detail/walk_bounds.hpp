// Finds the pairs of tiles that may be further apart than some number of steps.
//
// No two tiles are further apart than by way of a third, so each flood bounds every walk. The tiles
// are the leaves of a binary tree, with neighbours together, and each node holds the most steps
// under it. So a flood can clear all the pairs between two nodes at once.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/sort.hpp>

#include "flood.hpp"

namespace delvekit::detail {

/// `Index` is that of a Flood.
class WalkBounds {
 public:
  using Index = Flood::Index;

  /// There are at least two tiles.
  WalkBounds(const Buffer<Index>& tiles, const Flood& flood)
      : leaves_(tiles.arena()), most_(tiles.arena()), doubts_(tiles.arena()) {
    for (const Index tile : tiles) {
      const Point p = flood.point_of(tile);
      leaves_.push_back({spread(p.x) | spread(p.y) << 1, tile});
    }
    sort_by(leaves_, [](const Leaf& leaf) { return leaf.place; });
    while (first_leaf_ < leaves_.size()) first_leaf_ *= 2;
    doubts_.push_back({1, 1});
  }

  /// Takes in a flood, as the steps to each tile. Only the latest few are kept.
  void add(const Buffer<unsigned>& steps) {
    const std::size_t nodes = 2 * first_leaf_;
    most_.resize(smaller(floods_ + 1, floods_kept) * std::uint64_t{nodes});
    unsigned* const most = &most_[floods_++ % floods_kept * nodes];
    for (std::size_t i = 0; i < first_leaf_; ++i) {
      most[first_leaf_ + i] = i < leaves_.size() ? steps[leaves_[i].tile] : 0;
    }
    for (std::size_t node = first_leaf_; --node > 0;) {
      most[node] = larger(most[2 * node], most[2 * node + 1]);
    }
  }

  /// The next pair that no flood shows to be within `limit`, which is at least any flood's steps
  /// and never falls. False if there are no more.
  bool next_in_doubt(unsigned limit, Index& a, Index& b) {
    while (!doubts_.empty()) {
      const Nodes pair = doubts_.pop_back();
      if (is_within(limit, pair)) continue;
      if (pair.a < first_leaf_) {
        for (std::size_t i = 0; i < 4; ++i) {
          const Nodes below{2 * pair.a + i / 2, 2 * pair.b + i % 2};
          if (below.a <= below.b) doubts_.push_back(below);
        }
      } else if (pair.a != pair.b) {
        a = leaves_[pair.a - first_leaf_].tile;
        b = leaves_[pair.b - first_leaf_].tile;
        return true;
      }
    }
    return false;
  }

 private:
  static constexpr std::size_t floods_kept = 32;

  struct Leaf {
    /// On Morton's curve.
    std::uint64_t place;
    Index tile;
  };
  /// Two nodes of one depth. The root is 1, and the children of n are 2n and 2n + 1.
  struct Nodes {
    std::size_t a, b;
  };

  /// Puts a zero between each two bits.
  static constexpr std::uint64_t spread(int number) noexcept {
    auto bits = static_cast<std::uint64_t>(number);
    for (std::uint64_t mask = 0xFFFFFFFF, shift = 16; shift != 0; shift /= 2) {
      mask ^= mask << shift;
      bits = (bits | bits << shift) & mask;
    }
    return bits;
  }

  [[nodiscard]] bool is_within(unsigned limit, Nodes pair) const noexcept {
    for (const unsigned* most = most_.begin(); most != most_.end(); most += 2 * first_leaf_) {
      if (most[pair.a] + most[pair.b] <= limit) return true;
    }
    return false;
  }

  Buffer<Leaf> leaves_;
  std::size_t first_leaf_ = 1;
  /// A tree for each flood that is kept.
  Buffer<unsigned> most_;
  std::size_t floods_ = 0;
  /// The pairs of nodes that are still to be looked at.
  Buffer<Nodes> doubts_;
};

}  // namespace delvekit::detail
