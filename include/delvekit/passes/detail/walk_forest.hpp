// A quick bound on the walk between any two tiles.
#pragma once

#include <cstddef>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/query/detail/flood.hpp>

namespace delvekit::detail {

/// A breadth-first tree of each region.
template <AnyCanvas C>
class WalkForest {
 public:
  explicit WalkForest(const C& canvas) : flood_(canvas.arena()), nodes_(canvas.arena()) {
    flood_.load(canvas, bounds_of(canvas), walkable);
    nodes_.resize(flood_.limit());
    nodes_.fill_bytes(0);
    for_each_point(bounds_of(canvas), [&](Point p) {
      if (flood_.is_open(flood_.index_of(p))) grow_tree(p);
    });
  }

  [[nodiscard]] std::size_t open_tiles() const noexcept { return open_tiles_; }

  /// The steps between two tiles along their tree: never too few, and exact in a perfect maze.
  /// 0 if they are in different regions. Time is logarithmic in the answer.
  [[nodiscard]] int steps_between(Point from, Point to) const noexcept {
    const Node* const nodes = nodes_.data();
    const Node* a = nodes + flood_.index_of(from);
    const Node* b = nodes + flood_.index_of(to);
    if (a->depth < b->depth) std::swap(a, b);
    const Index down_a = a->depth;
    const Index down_b = b->depth;
    while (a->depth > down_b) a = nodes + (nodes[a->jump].depth >= down_b ? a->jump : a->parent);
    while (a != b) {
      if (a->depth == 1) return 0;
      const bool apart = a->jump != b->jump;
      a = nodes + (apart ? a->jump : a->parent);
      b = nodes + (apart ? b->jump : b->parent);
    }
    return static_cast<int>((down_a - a->depth) + (down_b - a->depth));
  }

 private:
  using Index = Flood::Index;

  /// Myers's jump pointers: one more link a node finds any ancestor in logarithmic time.
  struct Node {
    Index parent;
    Index jump;
    /// 1 at the root, and 0 for a tile that is in no tree yet.
    Index depth;
  };

  void grow_tree(Point root) {
    flood_.add_source(root);
    flood_.spread([&, nodes = nodes_.data(), stride = flood_.stride()](Flood::Wave wave,
                                                                       int steps) {
      open_tiles_ += wave.size();
      const auto depth = static_cast<Index>(steps) + 1;
      for (const Index tile : wave) {
        // Steps alternate like the colours of a chessboard, so no neighbour is of this wave.
        const auto reached = [&](Index next) { return next & (0 - Index{nodes[next].depth != 0}); };
        const Index parent = larger(larger(reached(tile - 1), reached(tile + 1)),
                                    larger(reached(tile - stride), reached(tile + stride)));
        const Node& up = nodes[nodes[parent].jump];
        const bool even = depth - 1 - up.depth == up.depth - nodes[up.jump].depth;
        nodes[tile] =
            steps == 0 ? Node{tile, tile, depth} : Node{parent, even ? up.jump : parent, depth};
      }
      return true;
    });
  }

  Flood flood_;
  Buffer<Node> nodes_;
  std::size_t open_tiles_ = 0;
};

}  // namespace delvekit::detail
