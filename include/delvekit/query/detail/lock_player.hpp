// A player who walks the graph of zones and gates.
#pragma once

#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>

#include "lock_graph.hpp"

namespace delvekit::detail {

inline constexpr auto any_lock = [](int /*lock*/) { return true; };

/// Picks up every key within reach. That never hurts, since any step can be walked back, so the
/// only choice that a player has is where to spend a small key. Shortcuts open by themselves, and
/// are not counted among the opened locks.
template <IsLockGraph Graph>
class Player {
 public:
  explicit Player(const Graph& graph)
      : graph_(graph),
        states_(graph.nodes(), graph.arena()),
        ready_(graph.tiles() / 64 + 1, graph.arena()),
        facing_(graph.arena()),
        opened_(graph.arena()),
        due_(graph.arena()) {
    facing_.reserve(graph.tiles());
    opened_.reserve(graph.tiles());
    restart();
  }

  void restart() {
    for (State& state : states_) state = {};
    for (Ready& word : ready_) word = {};
    facing_.clear();
    opened_.clear();
    small_keys_ = zones_ = 0;
    enter(graph_.start());
    walk_on();
  }

  [[nodiscard]] bool has_reached(int node) const noexcept { return states_[node].time >= 0; }
  /// How many locks were open when the player first came to a node that they have reached.
  [[nodiscard]] int time_of(int node) const noexcept { return states_[node].time; }
  [[nodiscard]] bool has_opened(int lock) const noexcept { return states_[lock].place == gone; }
  /// How many zones have been reached.
  [[nodiscard]] int zones() const noexcept { return zones_; }
  /// In the order in which they were opened.
  [[nodiscard]] const Buffer<int>& opened() const noexcept { return opened_; }

  [[nodiscard]] bool can_open(int lock) const noexcept {
    if (states_[lock].place < 0) return false;
    return graph_.takes_small_key(lock) ? small_keys_ > 0 : states_[graph_.slot(lock)].held;
  }

  /// Opens a lock, and walks on as far as open gates allow.
  void open(int lock) {
    assert(can_open(lock));
    const int last = facing_.pop_back();
    const int place = states_[lock].place;
    clear_ready(place);
    clear_ready(states_[last].place);
    if (last != lock) put(last, place);
    states_[lock].place = gone;
    opened_.push_back(lock);
    if (graph_.takes_small_key(lock)) --small_keys_;
    for (int tile = lock; tile != Graph::no_tile; tile = graph_.next_tile(tile)) {
      if (states_[tile].time == faced) pass(tile);
    }
    walk_on();
  }

  /// A lock that can be opened and that `wanted(lock)` accepts; of several, one met lately.
  template <std::predicate<int> Wanted>
  [[nodiscard]] std::optional<int> choose(Wanted wanted) const {
    return last_ready(small_keys_ > 0, wanted);
  }

  /// Opens such locks until there are none.
  template <std::predicate<int> Wanted>
  void open_all(Wanted wanted) {
    while (const std::optional<int> lock = choose(wanted)) open(*lock);
  }

  /// Opens all that can be opened without spending a small key.
  void open_numbered() {
    while (const std::optional<int> lock = last_ready(false, any_lock)) open(*lock);
  }

 private:
  static constexpr int unseen = -1;
  static constexpr int faced = -2;
  static constexpr int gone = -3;

  /// Nodes, locks and slots are numbered alike, so one array serves all three.
  struct State {
    /// Of a node: when it was reached, or else `unseen` or `faced`.
    int time = unseen;
    /// Of a lock: its index in `facing_`, or else `unseen` or `gone`.
    int place = unseen;
    /// Of a slot: whether the player has its key.
    bool held = false;
  };

  /// A bit for each of 64 places in `facing_`, so that a choice skips the locks that lack a key.
  struct Ready {
    std::uint64_t numbered = 0;
    std::uint64_t takes_small = 0;
  };

  template <class Wanted>
  [[nodiscard]] std::optional<int> last_ready(bool small_too, Wanted wanted) const {
    for (std::size_t word = (facing_.size() + 63) / 64; word-- > 0;) {
      std::uint64_t bits = ready_[word].numbered | (small_too ? ready_[word].takes_small : 0);
      while (bits != 0) {
        const auto bit = static_cast<std::size_t>(63 - std::countl_zero(bits));
        if (const int lock = facing_[64 * word + bit]; wanted(lock)) return lock;
        bits ^= std::uint64_t{1} << bit;
      }
    }
    return std::nullopt;
  }

  void clear_ready(int place) noexcept {
    const std::uint64_t others = ~(std::uint64_t{1} << place % 64);
    ready_[place / 64].numbered &= others;
    ready_[place / 64].takes_small &= others;
  }

  void put(int lock, int place) noexcept {
    facing_[place] = lock;
    states_[lock].place = place;
    const std::uint64_t bit = std::uint64_t{1} << place % 64;
    if (graph_.takes_small_key(lock)) {
      ready_[place / 64].takes_small |= bit;
    } else if (states_[graph_.slot(lock)].held) {
      ready_[place / 64].numbered |= bit;
    }
  }

  void walk_on() {
    while (!due_.empty()) pass(due_.pop_back());
  }

  void pass(int gate) {
    if (has_reached(gate)) return;
    enter(gate);
    for (const int node : graph_.edges()[gate]) {
      if (!graph_.is_gate(node) && !has_reached(node)) enter(node);
    }
  }

  void enter(int node) {
    states_[node].time = static_cast<int>(opened_.size());
    if (!graph_.is_gate(node)) ++zones_;
    for (const int slot : graph_.keys()[node]) take_key(slot);
    for (const int gate : graph_.edges()[node]) {
      if (!graph_.is_gate(gate) || states_[gate].time != unseen) continue;
      states_[gate].time = faced;
      const int lock = graph_.lock_of(gate);
      if (has_opened(lock)) {
        due_.push_back(gate);
      } else if (states_[lock].place == unseen && !graph_.is_shortcut(lock)) {
        facing_.push_back(lock);
        put(lock, static_cast<int>(facing_.size()) - 1);
      }
    }
  }

  void take_key(int slot) {
    if (slot == small_key) {
      ++small_keys_;
    } else if (graph_.is_shortcut(slot)) {
      states_[slot].place = gone;
      if (const int gate = graph_.gate_of(slot); states_[gate].time == faced) due_.push_back(gate);
    } else if (!states_[slot].held) {
      states_[slot].held = true;
      graph_.for_each_lock_in(slot, [&](int lock) {
        if (states_[lock].place >= 0) put(lock, states_[lock].place);
      });
    }
  }

  const Graph& graph_;
  Buffer<State> states_;
  Buffer<Ready> ready_;
  /// The shut locks that the player can walk up to.
  Buffer<int> facing_;
  Buffer<int> opened_;
  /// Gates that were opened from afar, and that the player has just come to.
  Buffer<int> due_;
  int small_keys_ = 0;
  int zones_ = 0;
};

}  // namespace delvekit::detail
