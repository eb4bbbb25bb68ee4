// Decides whether any order of picking up and spending keys can trap the player.
//
//     ###########      k  a small key     L  a lock that takes one
//     #.L@.k.L.>#
//     ###########      Unsafe: the key can be spent on the empty room to the west.
//
// The answer is exact for any level. The search is over sets of opened locks, and is cut short
// wherever a count of keys shows that the player cannot run out. That settles whatever the Locks
// pass places, and any level without small keys, with no search at all. The general question is
// NP-hard, and dozens of small locks that stand in loops can take time exponential in their number.
#pragma once

#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/layout.hpp>

#include "detail/lock_graph.hpp"

namespace delvekit {

/// What counts as winning, for `check_locks`.
struct LockCheckOptions {
  /// The tile to reach. By default the marker named "goal", or else the level's exit. With none of
  /// the three it is as if `everywhere` were set.
  std::optional<Point> goal{};
  /// Whether the player must get to every tile that could be reached if there were no locks, other
  /// than the locks' own.
  bool everywhere = false;
};

/// The verdict of `check_locks`. It is true if the level is safe.
struct LockCheck {
  /// Whether the player wins whatever they do.
  bool safe = true;
  /// If not, a way to lose: after opening these of `Layout::locks` in this order, no more can be
  /// opened.
  List<int> trap;

  explicit operator bool() const noexcept { return safe; }
};

namespace detail {

/// Bounds how many small keys a player can come to hold. It works on the tree in which each node
/// hangs from the last one that all ways to it pass. A player reaches some top part of that tree,
/// so the worst such part is at least as bad as the worst play. Without loops they are the same.
template <class Graph>
class KeyBudget {
 public:
  /// Play ends at the node `goal`, if there is one.
  KeyBudget(const Graph& graph, std::optional<int> goal)
      : graph_(graph), nodes_(graph.nodes(), graph.arena()), order_(graph.arena()) {
    for (int node = 0; node < graph.nodes(); ++node) {
      nodes_[node] = {.worth = graph.takes_small_key(node) ? -1 : 0};
      for (const auto& key : graph.keys()[node])
        nodes_[node].worth += key.value == small_key ? 1 : 0;
    }
    if (goal) nodes_[*goal].worth += graph.locks() + 1;
    search();
    for (const int node : order_) {
      Node& here = nodes_[node];
      const Node& parent = nodes_[here.parent];
      here.above = here.lowest >= parent.number ? here.parent : parent.above;
    }
  }

  /// How many zones there are on the start's side of every wall.
  [[nodiscard]] int zones() const noexcept { return zones_; }

  /// False if the player, who leaves the `refused` locks shut, will have a key for every small lock
  /// that they come to.
  bool may_run_out(const Player<Graph>& player, const Buffer<bool>& refused) noexcept {
    for (Node& node : nodes_) {
      node.least = node.worth;
      node.at_lock = never;
    }
    for (const int* next = order_.end(); next != order_.begin();) {
      const int node = *--next;
      const Node& here = nodes_[node];
      const bool is_lock = graph_.is_lock(node);
      const bool reached = player.has_reached(node);
      const bool barred = is_lock && refused[node];
      // A zone comes with the lock in front of it. All else can be left alone.
      const bool forced = reached || (!is_lock && here.above == here.parent);
      const std::int64_t least =
          forced ? here.least : smaller<std::int64_t>(barred ? 0 : here.least, 0);
      std::int64_t at_lock = barred ? never : here.least + here.at_lock;
      if (graph_.takes_small_key(node) && !reached) at_lock = smaller<std::int64_t>(at_lock, -1);
      Node& above = nodes_[here.above];
      above.least += least;
      above.at_lock = smaller(above.at_lock, at_lock - least);
    }
    return nodes_[graph_.start()].least + nodes_[graph_.start()].at_lock < 0;
  }

 private:
  static constexpr std::int64_t never = std::int64_t{1} << 60;

  struct Node {
    /// Small keys found here, less the one spent to get in.
    std::int64_t worth = 0;
    /// The least worth of a top part of this node's subtree.
    std::int64_t least = 0;
    /// What is added to that if the part must face one more small lock, which counts as -1.
    std::int64_t at_lock = 0;
    int above = 0;
    // Of the depth-first search, which numbers the nodes from 1.
    int number = 0;
    int lowest = 0;
    int parent = 0;
    unsigned edges_tried = 0;
  };

  void search() {
    int node = graph_.start();
    nodes_[node].number = 1;
    for (;;) {
      Node& here = nodes_[node];
      if (here.edges_tried == graph_.edges()[node].size()) {
        if (node == graph_.start()) return;
        node = here.parent;
        nodes_[node].lowest = smaller(nodes_[node].lowest, here.lowest);
        continue;
      }
      const int next = graph_.edges()[node][here.edges_tried++].value;
      Node& there = nodes_[next];
      if (there.number == 0) {
        order_.push_back(next);
        there.lowest = there.number = static_cast<int>(order_.size()) + 1;
        there.parent = node;
        zones_ += graph_.is_lock(next) ? 0 : 1;
        node = next;
      }
      here.lowest = smaller(here.lowest, there.number);
    }
  }

  const Graph& graph_;
  Buffer<Node> nodes_;
  /// Without the start. Each node comes after those above it.
  Buffer<int> order_;
  int zones_ = 1;
};

/// Leaves the player in a trap and returns true, if there is one. Each small lock in turn is either
/// opened or refused for good, which meets every set of locks once and needs no record of them.
template <class Graph>
bool find_trap(const Graph& graph, std::optional<int> goal, Player<Graph>& player) {
  KeyBudget budget(graph, goal);
  const auto has_won = [&] {
    return goal ? player.has_reached(*goal) : player.zones() == budget.zones();
  };
  player.open_all(any_lock);
  if (!has_won()) return true;

  // The level can be won, so the only way left to lose is to run out of small keys.
  Buffer<int> choices(graph.arena());
  Buffer<bool> refused(graph.locks(), graph.arena());
  refused.fill_bytes(0);
  const auto is_numbered = [&](int lock) { return !graph.takes_small_key(lock); };
  for (;;) {
    player.restart();
    player.open_all(is_numbered);
    for (const int lock : choices) {
      if (!refused[lock]) player.open(lock);
      player.open_all(is_numbered);
    }
    while (!has_won() && budget.may_run_out(player, refused)) {
      if (!player.choose(any_lock)) return true;
      const std::optional<int> next = player.choose([&](int lock) { return !refused[lock]; });
      if (!next) break;
      choices.push_back(*next);
      player.open(*next);
      player.open_all(is_numbered);
    }
    while (!choices.empty() && refused[choices.back()]) refused[choices.pop_back()] = false;
    if (choices.empty()) return false;
    refused[choices.back()] = true;
  }
}

}  // namespace detail

/// Judges `level.locks` and `level.keys`, whoever placed them, for a player who begins at
/// `level.start` and takes 4-way steps. An opened lock stays open.
///
/// A start, goal, lock or key that is not on a walkable tile raises Error, as do two locks on one
/// tile and a lock on the start.
template <ReadableGrid G>
[[nodiscard]] LockCheck check_locks(const G& grid, const Layout& level,
                                    const LockCheckOptions& options = {}, Arena arena = {}) {
  if (options.goal && options.everywhere) fail("check_locks: set goal or everywhere, not both");
  const detail::LockGraph graph("check_locks", grid, level, arena);
  const std::optional<Point> point = detail::goal_of(level, options.goal);
  std::optional<int> goal;
  if (point && !options.everywhere) goal = graph.require_node("goal", *point);
  detail::Player player(graph);
  if (!detail::find_trap(graph, goal, player)) return {true, List<int>(arena)};
  return {false, List<int>(player.opened().begin(), player.opened().end(), arena)};
}

}  // namespace delvekit
