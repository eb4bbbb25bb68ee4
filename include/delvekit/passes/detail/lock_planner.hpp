// Decides which gates a level's locks may use.
//
// Single doors and passages come first. If they are too few, leave the goal free, or would put a
// lock or a key on something else, it starts again and adds wide gates: as few as will do.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <delvekit/passes/keys.hpp>

#include "gates.hpp"
#include "lock_placer.hpp"
#include "wide_gates.hpp"

namespace delvekit::detail {

/// The options of Locks, as they apply to one level.
struct LockRequest {
  int count = 0;
  Keys keys = Keys::numbered;
  bool allow_fewer = false;
  /// Whether too few single gates call for wide ones, or for an error.
  bool may_widen = true;
  std::optional<Point> goal;
  Slice<const Point> at;
  std::string_view guard;
  const LockSites* sites = nullptr;
};

inline void set_goal(Layout& level, Point goal) {
  std::erase_if(level.markers, [](const Marker& marker) { return marker.name == "goal"; });
  level.markers.push_back({"goal", goal});
}

class LockPlanner {
 public:
  LockPlanner(const Canvas& canvas, const LockRequest& request)
      : canvas_(canvas),
        level_(canvas.layout()),
        request_(request),
        gates_(canvas, request.sites),
        zones_(canvas.arena()),
        goal_(request.goal ? gates_.reach(*request.goal) : std::nullopt) {}

  Problem run() {
    if (Problem problem = validate()) return problem;
    const bool has_singles = find_single_gates();
    if (!has_singles && !request_.may_widen) return no_room();
    if (has_singles) {
      const Rank goal = place(goal_);
      if (is_sound(goal)) return mark_goal(goal);
    }
    if (!find_wide_gates() && !(request_.allow_fewer && find_asked_gates_alone())) return no_room();
    const Rank goal = place(goal_);
    assert(is_sound(goal));
    return mark_goal(goal);
  }

  /// Those of the locks that `run` placed.
  [[nodiscard]] const Buffer<Zone>& zones() const noexcept { return zones_; }

 private:
  /// How to look for wide gates.
  struct Widening {
    /// The most gates on the way to the goal, and the steps of that way for each.
    int most = 0;
    int spacing = WideGateFinder::least_spacing;
    /// Whether other parts of the level get the rest.
    bool elsewhere = false;
    bool across_rooms = false;
  };

  /// It also asks for the gates of `at`.
  [[nodiscard]] Problem validate() {
    if (request_.goal && !goal_) {
      return Error("Locks: one cannot walk to the goal at ", *request_.goal);
    }
    for (const Point p : request_.at) {
      const std::optional<Rank> tile = gates_.reach(p);
      if (!tile || p == level_.start) {
        return Error("Locks: at has ", p,
                     "; it must be a tile that one can walk to from the start");
      }
      if (!gates_.ask_for(*tile)) {
        return Error("Locks: at has ", p, ", but there is a way round it, or nothing behind it");
      }
    }
    if (!request_.guard.empty() && !level_.marker(request_.guard)) {
      return Error("Locks: guard is \"", request_.guard, "\", but no marker has that name");
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_past_limit() const noexcept {
    return !request_.allow_fewer && !unguarded_ &&
           request_.count - singles_ > WideGateFinder::limit;
  }

  [[nodiscard]] Error no_room() const noexcept {
    if (is_past_limit()) {
      return Error("Locks: count is ", request_.count, ", but this level has only ", singles_,
                   " single gates, and gets at most ", WideGateFinder::limit,
                   " wide locks; ask for fewer, or set allow_fewer");
    }
    if (unguarded_)
      return Error("Locks: no lock can stand on the way to \"", request_.guard, "\" at ",
                   *unguarded_);
    if (most_found_ < request_.count && !request_.allow_fewer) {
      return Error("Locks: count is ", request_.count, ", but room was found for only ",
                   most_found_, "; ask for fewer, or set allow_fewer");
    }
    return Error("Locks: there is no room for a lock and its key between the start, ", level_.start,
                 ", and the goal or a tile of at; put them further apart");
  }

  /// Calls `guard(tile)` for each marker to guard, until it returns false.
  template <class Guard>
  bool guard_markers(Guard guard) {
    unguarded_.reset();
    for (const Marker& marker : level_.markers) {
      if (request_.guard.empty() || marker.name.view() != request_.guard) continue;
      const std::optional<Rank> tile = gates_.reach(marker.at);
      if (tile && guard(*tile)) continue;
      unguarded_ = marker.at;
      return false;
    }
    return true;
  }

  bool guard_by_single_gate(Rank tile) {
    const std::optional<Rank> gate = gates_.guard_of(tile);
    if (gate) gates_.ask_for(*gate);
    return gate.has_value();
  }

  /// Whether the gates that were found are enough, and one of them bars the goal.
  [[nodiscard]] bool has_enough() {
    most_found_ = larger(most_found_, gates_.count());
    if (gates_.count() < request_.count && !request_.allow_fewer) return false;
    return !goal_ || request_.count == 0 || gates_.last_before(*goal_) != 0;
  }

  bool find_single_gates() {
    if (goal_) gates_.take(*goal_);
    const bool guarded = guard_markers([&](Rank tile) { return guard_by_single_gate(tile); });
    gates_.find();
    singles_ = gates_.count();
    return guarded && has_enough();
  }

  /// Tries ever more wide gates, in ever less likely places. It settles the goal.
  bool find_wide_gates() {
    const int most = smaller(request_.count, request_.allow_fewer ? 1 : WideGateFinder::limit);
    // Gates that crowd a short walk to the goal may not fit where a single one does.
    const std::array<Widening, 6> ways{
        {{.most = 0},
         {.most = most, .spacing = 8},
         {.most = most, .elsewhere = true},
         {.most = most, .spacing = 8, .elsewhere = true},
         {.most = most, .elsewhere = true, .across_rooms = true},
         {.most = most, .spacing = 8, .elsewhere = true, .across_rooms = true}}};
    for (const Widening& way : ways) {
      if (widen(way) && has_enough()) return true;
      if (is_past_limit()) return false;
    }
    return false;
  }

  /// With `allow_fewer`, a goal too near the start to be barred leaves only the locks asked for.
  bool find_asked_gates_alone() {
    request_.count = 0;
    return widen({.most = 0, .across_rooms = true});
  }

  bool widen(const Widening& way) {
    gates_.restart_strictly();
    for (const Point p : request_.at) gates_.ask_for(*gates_.reach(p));
    if (request_.goal) gates_.take(*goal_);
    std::optional<WideGateFinder> wide;
    const auto finder = [&]() -> WideGateFinder& {
      return wide ? *wide : wide.emplace(canvas_, gates_, way.across_rooms);
    };
    const bool guarded = guard_markers([&](Rank tile) {
      return guard_by_single_gate(tile) || finder().is_behind_gate(tile) || finder().guard(tile);
    });
    if (!guarded) return false;
    const Buffer<bool> behind_asked = gates_.behind_asked();
    if (!request_.goal) gates_.take(*(goal_ = furthest_free_tile(behind_asked)));
    const int wanted = way.most - gates_.asked_for_count();
    if (way.most > 0) {
      const int made =
          finder().bar(*goal_, larger(wanted, behind_asked[*goal_] ? 0 : 1), way.spacing);
      if (way.elsewhere) finder().bar_far_tiles(wanted - made);
    }
    if (!gates_.reserve_fronts(*goal_)) return false;
    gates_.find();
    return true;
  }

  /// Behind a gate that was asked for, if any was.
  [[nodiscard]] Rank furthest_free_tile(const Buffer<bool>& behind_asked) const noexcept {
    const bool any_asked = gates_.asked_for_count() > 0;
    std::optional<Rank> marked;
    for (Rank tile = gates_.walks().count(); tile-- > 0;) {
      if (any_asked && !behind_asked[tile]) continue;
      if (!gates_.is_point(tile) && !gates_.is_gate(tile) && !gates_.is_nook(tile)) return tile;
      const bool is_better = !marked || gates_.access(tile) < gates_.access(*marked);
      if (is_better && !gates_.is_gate(tile)) marked = tile;
    }
    return marked.value_or(0);
  }

  /// Writes the locks and keys, and returns the goal.
  Rank place(std::optional<Rank> goal) {
    LockPlacer placer(canvas_, gates_);
    placer.choose(smaller(request_.count, gates_.count()), goal);
    if (!goal) goal = placer.pick_goal();
    placer.order(*goal);
    placer.place(*goal, [keys = request_.keys](bool asked_for, bool is_last) {
      return keys == Keys::interchangeable || (keys == Keys::mixed && !asked_for && !is_last);
    });
    placer.move_zones_to(zones_);
    return *goal;
  }

  /// Whether each lock and key has a tile to itself, and no key is in a door. A lock may be on a
  /// marker, or be the goal, if `at` asks for that.
  [[nodiscard]] bool is_sound(Rank goal) const {
    Buffer<bool> used(gates_.walks().count(), canvas_.arena());
    used.fill_bytes(0);
    used[goal] = true;
    const auto claim = [&](Point p) {
      const Rank tile = gates_.walks().rank_of(p);
      return !std::exchange(used[tile], true) && !gates_.is_point(tile);
    };
    for (const Lock& lock : level_.locks) {
      if (!claim(lock.at) && !is_requested(lock.at)) return false;
    }
    for (const Key& key : level_.keys) {
      if (!claim(key.at) || gates_.is_door(gates_.walks().rank_of(key.at))) return false;
    }
    return true;
  }

  [[nodiscard]] bool is_requested(Point p) const noexcept {
    for (const Point asked : request_.at) {
      if (asked == p) return true;
    }
    return false;
  }

  Problem mark_goal(Rank goal) {
    set_goal(level_, gates_.walks().point_of(goal));
    return std::nullopt;
  }

  Canvas canvas_;
  Layout& level_;
  LockRequest request_;
  Gates gates_;
  Buffer<Zone> zones_;
  /// The one that was given, or that wide gates were made for.
  std::optional<Rank> goal_;
  // For the error.
  int singles_ = 0;
  int most_found_ = 0;
  std::optional<Point> unguarded_;
};

}  // namespace delvekit::detail
