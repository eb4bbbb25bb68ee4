// How long the walk is between two tiles that lie close together, for many such pairs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <delvekit/core/buffer.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/query/flood.hpp>

namespace delvekit::detail {

/// A quick bound from a breadth-first tree of each region, and the true length from a search.
template <AnyCanvas C>
class Detours {
 public:
  explicit Detours(const C& canvas)
      : flood_(canvas.arena()),
        node_of_(canvas.arena()),
        nodes_(canvas.arena()),
        reached_(canvas.arena()) {
    const Rect all = bounds_of(canvas);
    flood_.load(canvas, all, walkable);
    node_of_.resize(flood_.limit());
    node_of_.fill_bytes(0xFF);
    nodes_.reserve(flood_.limit() / 2);  // enough for most levels, so that it need not grow
    for (Point p; p.y < all.height; ++p.y) {
      for (p.x = 0; p.x < all.width; ++p.x) {
        if (flood_.is_open(flood_.index_of(p))) grow_tree(p);
      }
    }
    flood_.load(canvas, all, walkable);
  }

  [[nodiscard]] std::size_t open_tiles() const noexcept { return nodes_.size(); }
  /// How many tiles `measure` has visited in all.
  [[nodiscard]] std::uint64_t work() const noexcept { return work_; }

  /// The steps between two tiles along their tree: never too few, and exact in a perfect maze.
  /// 0 if they are in different regions. Time is logarithmic in the answer.
  [[nodiscard]] int bound(Point from, Point to) const noexcept {
    const Node* a = &nodes_[node_of_[flood_.index_of(from)]];
    const Node* b = &nodes_[node_of_[flood_.index_of(to)]];
    if (a->depth < b->depth) std::swap(a, b);
    const int down_a = a->depth;
    const int down_b = b->depth;
    while (a->depth > down_b) a = &nodes_[nodes_[a->jump].depth >= down_b ? a->jump : a->parent];
    while (a != b) {
      if (a->depth == 0) return 0;
      const bool apart = a->jump != b->jump;
      a = &nodes_[apart ? a->jump : a->parent];
      b = &nodes_[apart ? b->jump : b->parent];
    }
    return (down_a - a->depth) + (down_b - a->depth);
  }

  /// The steps on the shortest walk, unless more than `limit` tiles are nearer than `to`.
  std::optional<int> measure(Point from, Point to, std::size_t limit) {
    const Flood::Index goal = flood_.index_of(to);
    std::optional<int> length;
    reached_.clear();
    flood_.add_source(from);
    flood_.spread([&](Flood::Wave wave, int steps) {
      for (const Flood::Index tile : wave) reached_.push_back(tile);
      if (!flood_.is_open(goal)) length = steps;
      return !length && reached_.size() <= limit;
    });
    for (const Flood::Index tile : reached_) flood_.reopen(tile);
    work_ += reached_.size();
    return length;
  }

  /// Lets `measure` cross a tile that was solid.
  void open(Point p) noexcept { flood_.reopen(flood_.index_of(p)); }

 private:
  /// Myers's jump pointers: one more link a node finds any ancestor in logarithmic time.
  struct Node {
    int parent;
    int jump;
    int depth;
  };

  void grow_tree(Point root) {
    const Flood::Index stride = flood_.stride();
    flood_.add_source(root);
    flood_.spread([&](Flood::Wave wave, int depth) {
      for (const Flood::Index tile : wave) {
        const auto self = static_cast<int>(nodes_.size());
        Node node{self, self, depth};
        if (depth > 0) {
          // Steps alternate like the colours of a chessboard, so no neighbour is of this wave.
          node.parent = larger(larger(node_of_[tile - 1], node_of_[tile + 1]),
                               larger(node_of_[tile - stride], node_of_[tile + stride]));
          const Node& up = nodes_[nodes_[node.parent].jump];
          const bool even = depth - 1 - up.depth == up.depth - nodes_[up.jump].depth;
          node.jump = even ? up.jump : node.parent;
        }
        node_of_[tile] = self;
        nodes_.push_back(node);
      }
      return true;
    });
  }

  Flood flood_;
  Buffer<int> node_of_;
  Buffer<Node> nodes_;
  Buffer<Flood::Index> reached_;
  std::uint64_t work_ = 0;
};

}  // namespace delvekit::detail
