// Whether blocking a tile would cut a level in two, without searching the level.
//
//     #########
//     #..#..b.#     Blocking `a` cuts: the walls on its two sides are one piece already.
//     #..a..#.#     Blocking `b` only ties the pillar to the wall.
//     #..#....#
//     #########
//
// Blocking a tile cuts 4-way walks exactly when it closes a ring of blocked tiles that touch by
// sides or corners.
#pragma once

#include <array>
#include <cstddef>

#include <delvekit/core/detail/disjoint_sets.hpp>

#include "open_tiles.hpp"

namespace delvekit::detail {

/// The blocked tiles, grouped into pieces that touch by a side or a corner. All that is outside the
/// window is one piece. It takes linear time to build, and nearly constant time to ask or to
/// change.
class Obstacles {
 public:
  Obstacles(const OpenTiles& open, Arena arena)
      : stride_(open.stride()), labels_(open.limit(), arena), pieces_(outside + 1, arena) {
    int* const labels = labels_.data();
    const int first = stride_ + 1;  // past the margin, wherever the window lies
    for (int at = 0; at < first; ++at) labels[at] = outside;
    int west = outside;
    for (int at = first, limit = open.limit(); at < limit; ++at) {
      const int* const above = labels + at - stride_;
      // Four neighbours are labelled already. If the north one is blocked, it touches the other
      // three, so they are one piece and nothing needs joining.
      const int left = larger(west, above[-1]);
      const int north = above[0];
      const int right = above[1];
      const int blocked = open[at] - 1;
      west = larger(larger(left, north), right) & blocked;
      if ((blocked & (north == 0) & ((left == 0) == (right == 0))) != 0) {
        if (west == 0) {
          west = pieces_.add();
          ++islands_;
        } else if (left != right && pieces_.join(left, right)) {
          --islands_;
        }
      }
      labels[at] = west;
    }
  }

  /// How many pieces there were at first that one can walk all the way round.
  [[nodiscard]] int islands() const noexcept { return islands_; }
  [[nodiscard]] bool is_open(int at) const noexcept { return labels_[at] == 0; }

  /// Whether blocking this open tile would leave two of its open sides with no walk between them.
  [[nodiscard]] bool would_cut(int at) noexcept {
    // Going round the tile, each open side is followed by a stretch of blocked tiles or by none.
    const std::array<int, 8> ring = labels_round(at);
    std::array<int, 4> met{};
    std::size_t count = 0;
    for (std::size_t side = 0; side < 8; side += 2) {
      const int next = larger(ring[side + 1], ring[(side + 2) % 8]);
      if (ring[side] != 0 || next == 0) continue;
      met[count] = pieces_.find(next);
      for (std::size_t earlier = 0; earlier < count; ++earlier) {
        if (met[earlier] == met[count]) return true;
      }
      ++count;
    }
    return false;
  }

  /// Blocks a tile of the grid.
  void block(int at) {
    if (is_open(at)) labels_[at] = pieces_.add();
    for (const int label : labels_round(at)) {
      if (label != 0) pieces_.join(label, labels_[at]);
    }
  }

 private:
  /// Label 0 is for open tiles.
  static constexpr int outside = 1;

  /// Clockwise from the north.
  [[nodiscard]] std::array<int, 8> labels_round(int at) const noexcept {
    const int* const above = &labels_[at - stride_];
    const int* const below = &labels_[at + stride_];
    return {above[0], above[1],  labels_[at + 1], below[1],
            below[0], below[-1], labels_[at - 1], above[-1]};
  }

  int stride_;
  int islands_ = 0;
  Buffer<int> labels_;
  DisjointSets pieces_;
};

}  // namespace delvekit::detail
