// The steps of the Locks pass: choose gates, put them in order, and hide their keys.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/grid/canvas.hpp>

#include "gates.hpp"
#include "side_walks.hpp"

namespace delvekit::detail {

/// The tiles from one lock up to the next ones. Zone 0 holds the start and has no lock.
struct Zone {
  int gate = 0;
  int above = 0;
  /// The zone that its lock's key lies in.
  int key_zone = 0;
};

/// Call the steps in the order in which they are declared.
class LockPlacer {
 public:
  LockPlacer(const Canvas& canvas, const Gates& gates)
      : canvas_(canvas),
        gates_(gates),
        walks_(gates.walks()),
        states_(gates.count() + 1, canvas.arena()),
        zones_(canvas.arena()) {
    for (int gate = 0; gate <= gates.count(); ++gate)
      states_[gate] = {gates[gate].is_asked_for || gates[gate].is_wide};
  }

  /// Locks `count` gates, which the level has, or all that are wide or were asked for if they are
  /// more. One is on the way to the goal if it can be, even if that makes one more. Passages are
  /// locked only if there are too few doors.
  void choose(int count, std::optional<Rank> goal) {
    const bool must_bar_goal = goal && count > 0;
    int doors = 0;
    for (int gate = 1; gate <= gates_.count(); ++gate) {
      count -= states_[gate].fixed ? 1 : 0;
      doors += gates_[gate].is_door && !states_[gate].fixed ? 1 : 0;
      states_[gate].wanted_area = canvas_.rng().between(192, 320);
    }
    doors_only_ = doors >= count;
    const std::int64_t share = walks_.count() / (std::int64_t{larger(count, 0)} + 1);
    if (must_bar_goal && guard(*goal, share / 2)) --count;

    // The largest zones that there can be `count` of, as in the tree cutting of Perl and Schach.
    std::int64_t least = 0;
    for (std::int64_t most = 2 * share; count > 0 && most - least > 1 + least / 16;) {
      const std::int64_t area = (least + most) / 2;
      (cut(count, area) ? least : most) = area;
    }
    cut(count, least);
    for (int gate = 1; gate <= gates_.count(); ++gate) {
      State& state = states_[gate];
      const State& above = states_[gates_[gate].above];
      state.last_lock = state.locked ? gate : above.last_lock;
      state.behind_asked = above.behind_asked || gates_[gate].is_asked_for;
      if (state.locked) states_[above.last_lock].leads_on = true;
      any_asked_ = any_asked_ || state.behind_asked;
    }
  }

  [[nodiscard]] bool has_lock(Rank tile) const noexcept {
    const int gate = gates_.last_before(tile);
    return states_[gate].locked && gates_[gate].tile == tile;
  }

  /// The furthest tile of a zone that leads to no other, behind a lock that was asked for if any
  /// was. It is on a marker only if those zones have nothing else.
  [[nodiscard]] Rank pick_goal() const noexcept {
    std::optional<Rank> marked;
    for (Rank tile = walks_.count(); tile-- > 0;) {
      const State& zone = states_[states_[gates_.last_before(tile)].last_lock];
      if (zone.leads_on || zone.behind_asked != any_asked_ || has_lock(tile)) continue;
      if (!gates_.is_point(tile) && !gates_.is_nook(tile)) return tile;
      if (!marked || gates_.access(tile) < gates_.access(*marked)) marked = tile;
    }
    assert(marked && "a lock has something behind it");
    return *marked;
  }

  /// Numbers the zones in the order of play: each branch to its end, and the goal's branch last.
  void order(Rank goal) {
    for (int gate = gates_.last_before(goal); gate != 0; gate = gates_[gate].above) {
      states_[gate].leads_to_goal = true;
    }
    Buffer<int> locked(canvas_.arena());
    for (int gate = 1; gate <= gates_.count(); ++gate) {
      if (states_[gate].locked) locked.push_back(gate);
    }
    // Children are chained newest first and stacked in that order, so the first in is played first.
    canvas_.rng().shuffle(locked);
    for (const bool leads_to_goal : {false, true}) {
      for (const int gate : locked) {
        if (states_[gate].leads_to_goal != leads_to_goal) continue;
        State& parent = states_[states_[gates_[gate].above].last_lock];
        states_[gate].sibling = parent.child;
        parent.child = gate;
      }
    }
    Buffer<int> stack(canvas_.arena());
    for (stack.push_back(0); !stack.empty();) {
      const int gate = stack.pop_back();
      states_[gate].zone = static_cast<int>(zones_.size());
      zones_.push_back({gate, zone_of_gate(gates_[gate].above)});
      for (int next = states_[gate].child; next != 0; next = states_[next].sibling) {
        stack.push_back(next);
      }
    }
  }

  /// Writes the locks and keys. `is_small(asked_for, is_last_before_goal)` says which take small
  /// keys.
  ///
  /// A numbered key lies in the zone that opened last, so no zone can be skipped. A small key lies
  /// in the zone in front of its lock, so whoever can reach a lock can reach a key to spare.
  template <class IsSmall>
  void place(Rank goal, IsSmall is_small) {
    Layout& level = canvas_.layout();
    level.locks.clear();
    level.keys.clear();
    int numbered = 0;
    for (int number = 1; number < static_cast<int>(zones_.size()); ++number) {
      Zone& zone = zones_[number];
      const Gate& gate = gates_[zone.gate];
      const bool spends = is_small(gate.is_asked_for, number == zone_of(goal));
      const int kind = spends ? small_key : numbered++;
      zone.key_zone = spends ? zone.above : number - 1;
      level.locks.push_back({walks_.point_of(gate.tile), kind});
      level.keys.push_back({walks_.point_of(gate.front), kind});
    }
    // The further tiles of wide locks come last, so that lock i goes with key i.
    for (std::size_t lock = 0; lock < level.keys.size(); ++lock) {
      gates_.for_each_further_tile(gates_[zones_[lock + 1].gate], [&](Rank tile) {
        const int group = level.locks[lock].group = static_cast<int>(lock) + 1;
        level.locks.push_back({walks_.point_of(tile), level.keys[lock].kind, group});
      });
    }
    if (!level.keys.empty()) hide_keys(goal);
  }

  /// Hands over the zones, after the last step.
  void move_zones_to(Buffer<Zone>& zones) noexcept { zones.swap(zones_); }

 private:
  struct State {
    /// Locked whatever the size of its zone.
    bool fixed = false;
    bool locked = false;
    bool behind_asked = false;
    /// Whether other locks lie behind this one.
    bool leads_on = false;
    bool leads_to_goal = false;
    /// The area that it should have behind it, in 256ths of the usual. This is what a seed changes.
    int wanted_area = 0;
    std::int64_t area = 0;
    // Gates, where 0 is none or the start.
    int last_lock = 0;
    int child = 0;
    int sibling = 0;
    int zone = 0;
  };

  /// The keys that belong in a zone are a chain, and those before `next` are hidden.
  struct KeyChain {
    int first = -1;
    int next = -1;
  };

  [[nodiscard]] int zone_of_gate(int gate) const noexcept {
    return states_[states_[gate].last_lock].zone;
  }
  [[nodiscard]] int zone_of(Rank tile) const noexcept {
    return zone_of_gate(gates_.last_before(tile));
  }
  [[nodiscard]] bool may_lock(int gate) const noexcept {
    return gates_[gate].is_door || !doors_only_;
  }

  /// Fixes a lock on the way to the goal, the last with this much behind it, unless there is one.
  bool guard(Rank goal, std::int64_t area) {
    cut(0, 0);
    int best = 0;
    for (int gate = gates_.last_before(goal); gate != 0; gate = gates_[gate].above) {
      if (states_[gate].fixed) return false;
      const bool will_do = best != 0 && may_lock(best) && states_[best].area >= area;
      if (best == 0 || (may_lock(gate) && !will_do)) best = gate;
    }
    if (best != 0) states_[best].fixed = true;
    return best != 0;
  }

  /// From the leaves up, locks each gate that has about `area` unlocked tiles behind it and leaves
  /// as many elsewhere. Returns whether that made `count` locks.
  bool cut(int count, std::int64_t area) noexcept {
    State* const states = states_.data();
    const Gate* const gates = &gates_[0];
    const int last = gates_.count();
    for (int gate = 0; gate <= last; ++gate) states[gate].area = gates[gate].area;
    std::int64_t left = walks_.count();
    for (int gate = last; gate > 0; --gate) {
      State& state = states[gate];
      const std::int64_t behind = state.area;
      const bool chosen = count > 0 && behind * 256 >= area * state.wanted_area && !state.fixed &&
                          may_lock(gate) && left - behind >= area;
      state.locked = chosen || state.fixed;
      if (state.locked) [[unlikely]] {
        count -= chosen ? 1 : 0;
        left -= behind;
      } else {
        states[gates[gate].above].area += behind;
      }
    }
    return count <= 0;
  }

  /// Moves each key from the tile in front of its lock to the tile of its zone that is furthest
  /// from all shortest ways to the locks and the goal. Keys that share a zone keep apart.
  void hide_keys(Rank goal) {
    const Arena arena = canvas_.arena();
    List<Key>& keys = canvas_.layout().keys;
    Buffer<Rank> targets(arena);
    for (const Zone& zone : zones_) targets.push_back(gates_[zone.gate].tile);
    targets.push_back(goal);
    SideWalks detours(canvas_, walks_, targets);
    Buffer<bool> is_taken(walks_.count(), arena);
    is_taken.fill_bytes(0);
    for_each_layout_point(canvas_.layout(), [&](Point p) {
      if (const std::optional<Rank> tile = gates_.reach(p)) is_taken[*tile] = true;
    });
    is_taken[goal] = true;

    Buffer<KeyChain> chains(zones_.size(), arena);
    chains.fill_bytes(0xFF);
    Buffer<int> after(keys.size(), arena);
    for (int key = 0; key < static_cast<int>(keys.size()); ++key) {
      KeyChain& chain = chains[zones_[key + 1].key_zone];
      after[key] = chain.first;
      chain = {key, key};
    }
    const auto key_at = [&](int key) -> Point& { return keys[static_cast<std::size_t>(key)].at; };
    std::size_t left = keys.size();
    const auto offer = [&](Rank tile, int apart) {
      KeyChain& chain = chains[zone_of(tile)];
      if (chain.next < 0 || is_taken[tile] || gates_.is_nook(tile)) return;
      const Point p = walks_.point_of(tile);
      if (is_door(canvas_.get(p))) return;
      for (int key = chain.first; key != chain.next; key = after[key]) {
        if (manhattan(key_at(key), p) < apart) return;
      }
      key_at(chain.next) = p;
      chain.next = after[chain.next];
      is_taken[tile] = true;
      --left;
    };

    // First the ends of the detours, longest first, and then any tile.
    detours.for_each_end([&](Rank tile, int steps) {
      offer(tile, (steps + 1) / 2);
      return left > 0;
    });
    for (Rank place = walks_.count(); place > 0 && left > 0;) offer(detours[--place], 0);
  }

  Canvas canvas_;
  const Gates& gates_;
  const WalkTree& walks_;
  Buffer<State> states_;
  Buffer<Zone> zones_;
  bool doors_only_ = false;
  bool any_asked_ = false;
};

}  // namespace delvekit::detail
