// A count that can prove, with no search, that a player will never run out of small keys.
#pragma once

#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>

#include "dominator_tree.hpp"
#include "lock_player.hpp"

namespace delvekit::detail {

/// A lower bound on the small keys that a player can be left with. What a player has reached is a
/// top part of the dominator tree: with each node it holds those above. So no play is worse than
/// the worst top part. Without loops and split locks the bound is exact.
template <IsLockGraph Graph>
class KeyBudget {
 public:
  /// Play ends at the node `goal`, if there is one.
  KeyBudget(const Graph& graph, const DominatorTree<Graph>& tree, std::optional<int> goal)
      : graph_(graph), tree_(tree), nodes_(graph.nodes(), graph.arena()), split_(graph.arena()) {
    for (const int node : tree.order()) {
      Node& here = nodes_[node];
      here = {.pays = graph.is_gate(node) && graph.takes_small_key(node) && !graph.is_split(node)};
      here.worth = here.pays ? -1 : 0;
      for (const int slot : graph.keys()[node]) here.worth += slot == small_key ? 1 : 0;
      // A player who reaches the goal has won, so it is worth more keys than there are locks.
      if (node == goal) here.worth += graph.tiles() + 1;
      const int above = tree.above(node);
      if (above == none) continue;
      here.sibling = nodes_[above].child;
      nodes_[above].child = node;
      if (graph.is_gate(node)) continue;
      for (const int gate : graph.edges()[node]) here.comes_with_gate |= gate == above;
    }
    for (int lock = 0; lock < graph.tiles(); ++lock) {
      if (graph.lock_of(lock) == lock && graph.is_split(lock) && graph.takes_small_key(lock)) {
        add_split(lock);
      }
    }
  }

  /// False if the player, who leaves the `refused` locks shut, will have a key for every small lock
  /// that they come to.
  bool may_run_out(const Player<Graph>& player, const Buffer<bool>& refused) noexcept {
    const Buffer<int>& order = tree_.order();
    for (const int node : order) {
      Node& here = nodes_[node];
      here.least = here.worth;
      here.at_lock = never;
      here.reached = player.has_reached(node);
      here.barred = graph_.is_gate(node) && refused[graph_.lock_of(node)];
    }
    for (const auto [lock, node] : split_) {
      const std::int64_t spent = refused[lock] ? 0 : 1;
      nodes_[node].least -= spent;
      if (!player.has_opened(lock)) nodes_[node].at_lock = smaller(nodes_[node].at_lock, spent - 1);
    }
    for (const int* next = order.end(); next != order.begin();) {
      Node& above = nodes_[*--next];
      for (int node = above.child; node != none; node = nodes_[node].sibling) share_keys(node);
      for (int node = above.child; node != none; node = nodes_[node].sibling) {
        add_subtree(nodes_[node], above);
      }
    }
    return nodes_[graph_.start()].least + nodes_[graph_.start()].at_lock < 0;
  }

 private:
  static constexpr std::int64_t never = std::int64_t{1} << 60;
  static constexpr int none = DominatorTree<Graph>::none;

  struct Node {
    /// Small keys found here, less the one spent to get in.
    std::int64_t worth = 0;
    /// The least worth of a top part of this node's subtree.
    std::int64_t least = 0;
    /// What is added to that if the part must face one more small lock, which counts as -1.
    std::int64_t at_lock = 0;
    int child = none;
    int sibling = none;
    bool pays = false;
    /// A zone beside the gate above it, which cannot be left out once that gate is passed.
    bool comes_with_gate = false;
    bool reached = false;
    bool barred = false;
  };

  /// A split lock costs one key however many of its gates are passed. So it is paid for at `node`,
  /// the last one on the way to all of them.
  struct Split {
    int lock;
    int node;
  };

  void add_split(int lock) {
    int node = none;
    for (int tile = lock; tile != Graph::no_tile; tile = graph_.next_tile(tile)) {
      const int above = tree_.above(graph_.gate_of(tile));
      if (above != none) node = node == none ? above : tree_.meet(node, above, [](int) {});
    }
    if (node != none) split_.push_back({lock, node});
  }

  /// In a loop, a gate and the zones beside it are siblings. Whoever passes the gate gets the keys
  /// of those zones, so the gate may count the ones that they can spare.
  void share_keys(int gate) noexcept {
    Node& here = nodes_[gate];
    if (!graph_.is_gate(gate) || here.reached || here.barred) return;
    while (here.least < 0) {
      Node* richest = &here;
      for (const int node : graph_.edges()[gate]) {
        Node& zone = nodes_[node];
        if (graph_.is_gate(node) || tree_.above(node) != tree_.above(gate)) continue;
        if (!zone.reached && !zone.comes_with_gate && zone.least > richest->least) richest = &zone;
      }
      if (richest->least <= 0) return;
      --richest->least;
      ++here.least;
    }
  }

  static void add_subtree(const Node& here, Node& above) noexcept {
    const std::int64_t least = here.reached || here.comes_with_gate
                                   ? here.least
                                   : smaller<std::int64_t>(here.barred ? 0 : here.least, 0);
    std::int64_t at_lock = here.barred ? never : here.least + here.at_lock;
    if (here.pays && !here.reached) at_lock = smaller<std::int64_t>(at_lock, -1);
    above.least += least;
    above.at_lock = smaller(above.at_lock, at_lock - least);
  }

  const Graph& graph_;
  const DominatorTree<Graph>& tree_;
  Buffer<Node> nodes_;
  Buffer<Split> split_;
};

}  // namespace delvekit::detail
