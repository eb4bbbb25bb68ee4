// The search for an order of opening locks that loses the game.
#pragma once

#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/error.hpp>

#include "dominator_tree.hpp"
#include "key_budget.hpp"
#include "lock_player.hpp"
#include "nested_zones.hpp"

namespace delvekit::detail {

/// Counts the steps of a search that could take exponential time. A step looks at one node.
class WorkLimit {
 public:
  WorkLimit(const char* who, std::int64_t most) : who_(who), most_(most) {
    if (most < 0) fail(who, ": max_work is ", most, ", but must be at least 0");
  }

  void spend(std::int64_t steps) noexcept { spent_ += steps; }
  [[nodiscard]] bool is_passed() const noexcept { return spent_ > most_; }
  [[nodiscard]] Error refusal() const noexcept {
    return Error(who_, ": no answer within max_work, which is ", most_,
                 " steps; raise it, take locks out of loops, or put each small key in front of its "
                 "lock");
  }

 private:
  const char* who_;
  std::int64_t most_;
  std::int64_t spent_ = 0;
};

/// Whether opening this lock would spend a key and gain nothing.
template <IsLockGraph Graph>
bool is_waste(const Graph& graph, const Player<Graph>& player, int lock, std::optional<int> goal) {
  const int gate = graph.gate_of(lock);
  if (graph.is_split(lock) || gate == goal || !graph.keys()[gate].empty()) return false;
  for (const int node : graph.edges()[gate]) {
    if (!player.has_reached(node)) return false;
  }
  return true;
}

/// Leaves the player in a trap and returns true, if there is one. Each small lock in turn is either
/// opened or refused for good, which meets every set of locks once and needs no record of them.
/// It gives up, and returns false, once `work` is passed.
template <IsLockGraph Graph>
bool find_trap(const Graph& graph, const DominatorTree<Graph>& tree, std::optional<int> goal,
               Player<Graph>& player, WorkLimit& work) {
  int zones = 0;
  for (const int node : tree.order()) zones += graph.is_gate(node) ? 0 : 1;
  const auto has_won = [&] { return goal ? player.has_reached(*goal) : player.zones() == zones; };
  player.open_all(any_lock);
  if (!has_won()) return true;
  if (has_keys_in_time(graph, player)) return false;

  // The level can be won, so the only way left to lose is to run out of small keys.
  struct Choice {
    int lock;
    bool may_refuse;
  };
  KeyBudget budget(graph, tree, goal);
  Buffer<Choice> choices(graph.arena());
  Buffer<bool> refused(graph.tiles(), graph.arena());
  refused.fill_bytes(0);
  const auto is_allowed = [&](int lock) { return !refused[lock]; };
  const auto wastes_key = [&](int lock) {
    return !refused[lock] && is_waste(graph, player, lock, goal);
  };
  for (;;) {
    player.restart();
    player.open_numbered();
    for (const Choice choice : choices) {
      if (!refused[choice.lock]) player.open(choice.lock);
      player.open_numbered();
    }
    while (!has_won() && budget.may_run_out(player, refused)) {
      if (!player.choose(any_lock)) return true;
      work.spend(graph.nodes());
      if (work.is_passed()) return false;
      // Wasting a key never helps the player, so the search need not also try leaving that lock
      // shut.
      const std::optional<int> waste = player.choose(wastes_key);
      const std::optional<int> next = waste ? waste : player.choose(is_allowed);
      if (!next) break;
      choices.push_back({*next, !waste});
      player.open(*next);
      player.open_numbered();
    }
    while (!choices.empty() && (refused[choices.back().lock] || !choices.back().may_refuse)) {
      refused[choices.pop_back().lock] = false;
    }
    if (choices.empty()) return false;
    refused[choices.back().lock] = true;
    work.spend(graph.nodes());
    if (work.is_passed()) return false;
  }
}

}  // namespace delvekit::detail
