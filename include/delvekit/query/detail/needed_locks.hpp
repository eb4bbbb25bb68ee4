// The locks that a player must open to reach the goal.
//
// Play opens locks until the goal is reached. Then each, from the last to the first, is dropped if
// the rest can still be opened in their order and still lead to the goal. Dropping a lock delays
// only the zones beside it, so that is judged from those zones and not by playing again.
#pragma once

#include <bit>
#include <cassert>
#include <cstddef>

#include <delvekit/core/detail/buffer.hpp>

#include "lock_player.hpp"

namespace delvekit::detail {

/// A row of gains and losses that knows whether its running total is ever negative. It is a
/// segment tree, so a change takes logarithmic time.
class RunningTotal {
 public:
  explicit RunningTotal(Arena arena) noexcept : spans_(arena) {}

  void reset(std::size_t length) {
    spans_.resize(2 * std::bit_ceil(length));
    spans_.fill_bytes(0);
  }

  void add(int index, int amount) noexcept {
    std::size_t at = spans_.size() / 2 + static_cast<std::size_t>(index);
    spans_[at].lowest = spans_[at].sum += amount;
    while ((at /= 2) != 0) {
      const Span first = spans_[2 * at];
      const Span second = spans_[2 * at + 1];
      spans_[at] = {first.sum + second.sum, smaller(first.lowest, first.sum + second.lowest)};
    }
  }

  [[nodiscard]] bool goes_negative() const noexcept { return spans_[1].lowest < 0; }

 private:
  struct Span {
    int sum;
    int lowest;
  };

  Buffer<Span> spans_;
};

/// Time counts opened locks: the start is reached at 0, and the first lock is opened at 1.
template <IsLockGraph Graph>
class NeededLocks {
 public:
  /// The level must be safe.
  NeededLocks(const Graph& graph, int goal)
      : graph_(graph),
        goal_(goal),
        player_(graph),
        order_(graph.arena()),
        times_(graph.nodes(), graph.arena()),
        delayed_(graph.arena()),
        key_nodes_(graph.arena()),
        small_keys_(graph.arena()) {
    player_.open_all([&](int /*lock*/) { return !player_.has_reached(goal); });
    assert(player_.has_reached(goal));
    if (player_.opened().empty()) return;
    for (int node = 0; node < graph.nodes(); ++node) {
      for (const int slot : graph.keys()[node]) {
        if (slot != small_key) key_nodes_.add(slot, node);
      }
    }
    key_nodes_.finish(graph.tiles() + 1);
    record_play();
    // A small key that is saved late can make an earlier lock needless, and the other way round.
    while (drop_needless()) {
      [[maybe_unused]] const bool won = wins_without(dropped);
      assert(won);
      record_play();
    }
  }

  /// An order of locks that reaches the goal, and from which none can be left out.
  [[nodiscard]] const Buffer<int>& order() const noexcept { return order_; }

 private:
  static constexpr int never = 0x7FFFFFFF;
  static constexpr int dropped = -1;

  /// Of the node, the lock and the slot with one number.
  struct Times {
    int reached = never;
    int opened = never;
    int first_key = never;
  };

  bool drop_needless() {
    bool any = false;
    for (int time = static_cast<int>(order_.size()); time > 0; --time) any |= try_drop(time);
    return any;
  }

  bool wins_without(int skipped) {
    player_.restart();
    for (const int lock : order_) {
      if (lock == skipped || lock == dropped) continue;
      if (!player_.can_open(lock)) return false;
      player_.open(lock);
    }
    return player_.has_reached(goal_);
  }

  /// Takes the order and the times from the game that the player has just won.
  void record_play() {
    order_.clear();
    for (Times& times : times_) times = {};
    small_keys_.reset(2 * player_.opened().size() + 2);
    for (const int lock : player_.opened()) {
      order_.push_back(lock);
      times_[lock].opened = static_cast<int>(order_.size());
      if (graph_.takes_small_key(lock)) small_keys_.add(2 * times_[lock].opened, -1);
    }
    for (int node = 0; node < graph_.nodes(); ++node) {
      if (!player_.has_reached(node)) continue;
      set_time(node, player_.time_of(node));
      for (const int slot : graph_.keys()[node]) {
        if (slot == small_key) continue;
        times_[slot].first_key = smaller(times_[slot].first_key, time_of(node));
      }
    }
  }

  [[nodiscard]] int time_of(int node) const noexcept { return times_[node].reached; }

  /// In the balance, a lock is paid for just before the keys behind it are found.
  void set_time(int node, int time) noexcept {
    int count = 0;
    for (const int slot : graph_.keys()[node]) count += slot == small_key ? 1 : 0;
    if (count > 0 && time_of(node) != never) small_keys_.add(2 * time_of(node) + 1, -count);
    if (count > 0 && time != never) small_keys_.add(2 * time + 1, count);
    times_[node].reached = time;
  }

  [[nodiscard]] int earliest_of(Slice<const int> nodes) const noexcept {
    int time = never;
    for (const int node : nodes) time = smaller(time, time_of(node));
    return time;
  }

  bool try_drop(int time) {
    const int lock = order_[time - 1];
    const int gate = graph_.gate_of(lock);
    if (graph_.has_shortcuts() || meets_split_lock(gate, time)) {
      // A shortcut or a split lock has effects far away, so only playing again can tell.
      if (!wins_without(lock)) return false;
      record_play();
      return true;
    }
    delayed_.clear();
    delayed_.push_back(gate);
    set_time(gate, never);
    for (const int zone : graph_.edges()[gate]) {
      if (time_of(zone) != time) continue;
      delayed_.push_back(zone);
      set_time(zone, earliest_of(graph_.edges()[zone]));
    }
    const int refund = graph_.takes_small_key(lock) ? 1 : 0;
    small_keys_.add(2 * time, refund);
    times_[lock].opened = never;
    if (still_wins(time)) {
      order_[time - 1] = dropped;
      return true;
    }
    times_[lock].opened = time;
    small_keys_.add(2 * time, -refund);
    for (const int node : delayed_) set_time(node, time);
    return false;
  }

  /// Whether the gate, or a zone first reached through it, leads straight to an open split lock.
  [[nodiscard]] bool meets_split_lock(int gate, int time) const noexcept {
    const auto is_split = [&](int node) {
      return graph_.is_gate(node) && graph_.is_split(node) && time_of(node) != never;
    };
    if (graph_.is_split(gate)) return true;
    for (const int node : graph_.edges()[gate]) {
      if (is_split(node)) return true;
      if (time_of(node) != time) continue;
      for (const int next : graph_.edges()[node]) {
        if (is_split(next)) return true;
      }
    }
    return false;
  }

  /// Whether nothing needed the nodes in `delayed_` to be reached at `time`.
  bool still_wins(int time) {
    if (time_of(goal_) == never || small_keys_.goes_negative()) return false;
    for (const int node : delayed_) {
      for (const int gate : graph_.edges()[node]) {
        if (!graph_.is_gate(gate) || time_of(gate) == never) continue;
        if (earliest_of(graph_.edges()[gate]) >= time_of(gate)) return false;
      }
      for (const int slot : graph_.keys()[node]) {
        if (slot == small_key || times_[slot].first_key != time) continue;
        const int found = times_[slot].first_key = earliest_of(key_nodes_[slot]);
        int needed = never;
        graph_.for_each_lock_in(slot,
                                [&](int lock) { needed = smaller(needed, times_[lock].opened); });
        if (needed != never && needed <= found) return false;
      }
    }
    return true;
  }

  const Graph& graph_;
  int goal_;
  Player<Graph> player_;
  Buffer<int> order_;
  Buffer<Times> times_;
  Buffer<int> delayed_;
  /// For each slot, the nodes that its keys lie on.
  NodeLists key_nodes_;
  RunningTotal small_keys_;
};

}  // namespace delvekit::detail
