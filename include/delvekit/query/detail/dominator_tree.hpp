// Which nodes of a lock graph lie on every way from the start to another.
//
// One depth-first search finds the blocks: the largest parts in which no single node cuts the rest.
// Every way into a block passes its node nearest the start, which dominates its other nodes.
#pragma once

#include <cassert>

#include <delvekit/core/detail/buffer.hpp>

#include "lock_graph.hpp"

namespace delvekit::detail {

/// The tree in which each node hangs from the last one that all ways to it pass.
template <IsLockGraph Graph>
class DominatorTree {
 public:
  explicit DominatorTree(const Graph& graph)
      : nodes_(graph.nodes(), graph.arena()), order_(graph.arena()) {
    for (Node& node : nodes_) node = {};
    order_.reserve(graph.nodes());
    search(graph);
    for (const int node : order_) {
      if (node == graph.start()) continue;
      Node& here = nodes_[node];
      const Node& parent = nodes_[here.parent];
      here.above = here.lowest >= parent.number ? here.parent : parent.above;
    }
  }

  /// Stands for what is above the start, or above a node that is walled off.
  static constexpr int none = -1;

  /// The nodes that can be reached once all locks are open. Each comes after those above it.
  [[nodiscard]] const Buffer<int>& order() const noexcept { return order_; }
  [[nodiscard]] bool contains(int node) const noexcept { return nodes_[node].number != 0; }
  [[nodiscard]] int above(int node) const noexcept { return nodes_[node].above; }

  /// The lowest node that is at or above both. `visit(node)` gets each node on the way up to it.
  template <std::invocable<int> Visit>
  int meet(int a, int b, Visit visit) const {
    assert(contains(a) && contains(b));
    while (a != b) {
      int& later = nodes_[a].number > nodes_[b].number ? a : b;
      visit(later);
      later = above(later);
    }
    return a;
  }

 private:
  struct Node {
    int above = none;
    // Of the depth-first search, which numbers the nodes from 1.
    int number = 0;
    int lowest = 0;
    int parent = none;
    unsigned edges_tried = 0;
  };

  void search(const Graph& graph) {
    int node = graph.start();
    order_.push_back(node);
    nodes_[node].number = 1;
    for (;;) {
      Node& here = nodes_[node];
      if (here.edges_tried == graph.edges()[node].size()) {
        if (node == graph.start()) return;
        node = here.parent;
        nodes_[node].lowest = smaller(nodes_[node].lowest, here.lowest);
        continue;
      }
      const int next = graph.edges()[node][here.edges_tried++];
      Node& there = nodes_[next];
      if (there.number == 0) {
        order_.push_back(next);
        there.lowest = there.number = static_cast<int>(order_.size());
        there.parent = node;
        node = next;
      }
      here.lowest = smaller(here.lowest, there.number);
    }
  }

  Buffer<Node> nodes_;
  Buffer<int> order_;
};

}  // namespace delvekit::detail
