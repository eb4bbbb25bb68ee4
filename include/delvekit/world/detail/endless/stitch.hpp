// Joins the pieces on the two sides of a seam in an endless maze.
//
//     a.a#b      a.a.b     It is Kruskal's algorithm along one line. Passages that the cropping
//     ###b#      #####     severed come first, so that most carry on into the next chunk. Each
//     c.c#d  ->  c.c.d     piece ends up hanging on a trunk by exactly one way, whatever happens
//     ..###      #####     at other seams, and the trunks are joined as the plan says.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/world/chunk_plan.hpp>

#include "maze_crop.hpp"

namespace delvekit::detail {

/// It keeps its memory from one seam to the next.
class Stitcher {
 public:
  explicit Stitcher(Arena arena) : sets_(0, arena), shuffled_(arena), order_(arena) {}

  /// Calls `open(point)` for the tiles to open at the west or north side of a chunk, given the rims
  /// of the neighbour there and of the chunk. They are in its first two columns or rows.
  template <class Open>
  void stitch(const ChunkPlan& plan, ChunkIndex chunk, Direction side, const RimCell* theirs,
              const RimCell* ours, Open open) {
    const Seam seam(chunk, side);
    const int count = plan.size / 2;
    theirs += static_cast<int>(opposite(side)) * count;
    ours += static_cast<int>(side) * count;
    int wanted = put_in_order(plan.rng_of(seam), theirs, ours, count) / 2;

    sets_.reset(2 * count);
    if (!plan.joins(seam)) sets_.join(0, count);  // they are joined elsewhere
    int closed = 0;
    for (const int i : order_) {
      if (sets_.join(ours[i].piece, count + theirs[i].piece)) {
        open(on_side(side, plan.size, 2 * i + 1));
        --wanted;
      } else {
        order_[closed++] = i;
      }
    }
    for (int i = 0; plan.loops && i < wanted; ++i)
      open(on_side(side, plan.size, 2 * order_[i] + 1));

    // A few pieces face only each other.
    for (int i = 1; i < count; ++i) {
      if (sets_.join(ours[i - 1].piece, ours[i].piece)) open(on_side(side, plan.size, 2 * i, 1));
    }
  }

 private:
  /// Orders the places along the seam by how much a passage is wished for there, and otherwise at
  /// random. Returns how many were severed on the two sides together.
  int put_in_order(Rng rng, const RimCell* theirs, const RimCell* ours, int count) {
    const auto rank = [=](int i) {
      return static_cast<std::size_t>(4 - theirs[i].wish - ours[i].wish);
    };
    shuffled_.resize(count);
    order_.resize(count);
    std::array<int, 6> starts{};
    int severed = 0;
    for (int i = 0; i < count; ++i) {
      shuffled_[i] = i;
      ++starts[rank(i) + 1];
      severed += (theirs[i].wish + 1) / 2 + (ours[i].wish + 1) / 2;
    }
    for (std::size_t i = 1; i < starts.size(); ++i) starts[i] += starts[i - 1];
    rng.shuffle(shuffled_);
    for (const int i : shuffled_) order_[starts[rank(i)]++] = i;
    return severed;
  }

  DisjointSets sets_;
  Buffer<int> shuffled_;
  Buffer<int> order_;
};

}  // namespace delvekit::detail
