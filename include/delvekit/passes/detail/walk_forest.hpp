// A quick bound on the walk between any two tiles.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/query/detail/flood.hpp>

namespace delvekit::detail {

/// A breadth-first tree of each region, cut into heavy paths (Sleator and Tarjan). The way up from
/// any tile changes path a logarithmic number of times.
class WalkForest {
 public:
  explicit WalkForest(const Canvas& canvas)
      : flood_(canvas.arena()), numbers_(canvas.arena()), nodes_(canvas.arena()) {
    flood_.load(canvas, bounds_of(canvas), walkable);
    numbers_.resize(flood_.limit());
    numbers_.fill_bytes(0xFF);
    Buffer<Index> tiles(flood_.count_open() + 5, canvas.arena());
    nodes_.resize(tiles.size() - 4);
    for (Index root = 0, next = 1; next != nodes_.size(); ++root) {
      if (flood_.is_open(root)) next += number_region(root, next, tiles.data());
    }
    find_parents(tiles.data());
    find_paths(tiles.data());
  }

  [[nodiscard]] std::size_t open_tiles() const noexcept { return nodes_.size() - 1; }

  /// The steps between two tiles along their tree: never too few, and exact in a perfect maze.
  /// 0 if they are in different regions.
  [[nodiscard]] int steps_between(Point from, Point to) const noexcept {
    const Node* const nodes = nodes_.data();
    Index a = numbers_[flood_.index_of(from)];
    Index b = numbers_[flood_.index_of(to)];
    const Index depths = nodes[a].depth + nodes[b].depth;
    while (nodes[a].top != nodes[b].top) {
      // The path that begins further down is left. Which that is could not be predicted.
      const Index leaves_a = 0 - Index{nodes[a].top > nodes[b].top};
      a ^= (a ^ nodes[a].above) & leaves_a;
      b ^= (b ^ nodes[b].above) & ~leaves_a;
    }
    const Index fork = smaller(a, b);
    return fork == 0 ? 0 : static_cast<int>(depths - 2 * nodes[fork].depth);
  }

 private:
  using Index = Flood::Index;

  /// Tiles are numbered in the order of arrival. Number 0 is a root that all trees hang from.
  struct Node {
    /// The first node of its path. Until that is known, the nodes below this one, and itself.
    Index top;
    /// The parent of `top`, or until then of this node.
    Index above;
    Index depth;
  };

  /// Returns how many tiles the region has.
  Index number_region(Index root, Index first, Index* tiles) {
    flood_.close(tiles[first] = root);
    return flood_.list(tiles + first, 1,
                       [=, numbers = numbers_.data()](Index tile, Index place, Index /*end*/) {
                         numbers[tile] = first + place;
                         return true;
                       });
  }

  /// It replaces each of `tiles` by the size of its branch.
  void find_parents(Index* tiles) noexcept {
    nodes_.fill_bytes(0);
    Node* const nodes = nodes_.data();
    const auto stride = static_cast<std::ptrdiff_t>(flood_.stride());
    for (auto node = static_cast<Index>(open_tiles()); node > 0; --node) {
      const Index* const here = &numbers_[tiles[node]];
      // Of the neighbours that arrived earlier, the last in reading order.
      Index parent = 0;
      const auto prefer = [&](Index other) {
        parent ^= (parent ^ other) & (0 - Index{other < node});
      };
      prefer(here[-stride]);
      prefer(here[-1]);
      prefer(here[1]);
      prefer(here[stride]);
      nodes[node].above = parent;
      nodes[parent].top += ++nodes[node].top;
      tiles[node] = nodes[node].top;
    }
  }

  /// A node goes on with its parent's path if it has most of the parent's nodes below it.
  void find_paths(Index* sizes) noexcept {
    Node* const nodes = nodes_.data();
    nodes[0] = {};
    sizes[0] = ~Index{0};
    for (Index node = 1, count = static_cast<Index>(nodes_.size()); node != count; ++node) {
      const Index parent = nodes[node].above;
      const Node up = nodes[parent];
      const Index is_heavy = 0 - Index{sizes[node] > sizes[parent] / 2};
      nodes[node] = {node ^ ((node ^ up.top) & is_heavy), parent ^ ((parent ^ up.above) & is_heavy),
                     up.depth + 1};
    }
  }

  Flood flood_;
  Buffer<Index> numbers_;
  Buffer<Node> nodes_;
};

}  // namespace delvekit::detail
