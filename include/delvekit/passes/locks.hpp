// Locks puts locks where there is no way round them, and keys where the player has to look.
//
//     #################
//     #a..#.....#....>#     The key a opens A. The locks cut the level into zones of about equal
//     #...A.....B.....#     size, and each key lies at the end of its zone's longest detour.
//     #.@.#....b#.....#
//     #################
//
// No order of picking up and spending keys can trap the player, and every tile can be reached. It
// changes no tile, and takes three searches of the level.
#pragma once

#include <cstdint>
#include <optional>

#include <delvekit/core/requirements.hpp>
#include <delvekit/query/detail/lock_graph.hpp>

#include "apply.hpp"
#include "detail/gates.hpp"
#include "detail/lock_placer.hpp"

namespace delvekit {

/// How keys fit locks.
enum class Keys : std::uint8_t {
  numbered,         ///< each lock has a key of its own
  interchangeable,  ///< any small key opens any lock, and is used up
  mixed,            ///< small keys, but numbered for the goal's lock and those asked for
};

/// Replaces `Layout::locks` and `Layout::keys`, and sets the marker named "goal". The two lists
/// match, key for lock, and are in an order in which they can be played.
struct Locks {
  /// How many, with those that `at` and `guard` ask for. They are all placed even if they are more.
  int count = 3;
  /// Which kind of keys the locks take.
  Keys keys = Keys::numbered;
  /// Whether a level with fewer gates than `count` gets a lock on each, in place of an error.
  bool allow_fewer = false;
  /// Where the level ends. By default the marker named "goal", or else the exit, or else the
  /// furthest tile behind a last lock.
  std::optional<Point> goal{};
  /// Tiles that must get a lock. A way round one is an error.
  List<Point> at{};
  /// Each marker of this name gets a lock on the last door before it that has no way round.
  Name guard{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    Requirements all("Locks");
    all.at_least("count", count, 0)
        .that(keys <= Keys::mixed, "keys must be numbered, interchangeable or mixed");
    if (goal) all.that(size.contains(*goal), "goal is ", *goal, ", off the ", size, " grid");
    for (const Point p : at) all.that(size.contains(p), "at has ", p, ", off the ", size, " grid");
    return all.problem();
  }

  /// Fails if the level has no place for what was asked. The seed has no say in that.
  template <AnyCanvas C>
  Problem apply(C& canvas) const {
    Layout& level = canvas.layout();
    if (level.start == detail::no_start) return Error("Locks: give apply a layout with a start");
    canvas.phase("locks");
    detail::Gates gates(canvas);
    std::optional<typename detail::Gates<C>::Rank> end;
    if (const std::optional<Point> given = detail::goal_of(level, goal)) {
      end = gates.reach(*given);
      if (!end) return Error("Locks: one cannot walk to the goal at ", *given);
      gates.take(*end);
    }
    if (Problem problem = ask_for_gates(gates, level)) return problem;
    gates.find();
    if (gates.count() < count && !allow_fewer) {
      return Error(
          "Locks: count is ", count, ", but this level has only ", gates.count(),
          gates.count() == 1 ? " gate" : " gates",
          "; ask for fewer, set allow_fewer, or make more with Narrow or with fewer loops");
    }
    if (end && count > 0 && !allow_fewer && gates.last_before(*end) == 0) {
      return Error("Locks: none of the level's ", gates.count(), " gates is on the way to the goal",
                   "; choose another goal, set allow_fewer, or make a level with fewer loops");
    }

    detail::LockPlacer placer(canvas, gates);
    placer.choose(detail::smaller(count, gates.count()), end);
    if (!end) end = placer.pick_goal();
    placer.order(*end);
    placer.place(*end, [&](bool asked_for, bool is_last) {
      return keys == Keys::interchangeable || (keys == Keys::mixed && !asked_for && !is_last);
    });
    std::erase_if(level.markers, [](const Marker& marker) { return marker.name == "goal"; });
    level.markers.push_back({"goal", gates.walks().point_of(*end)});
    for (const Lock& lock : level.locks) {
      canvas.outline({lock.at.x, lock.at.y, 1, 1});
      canvas.step();
    }
    return std::nullopt;
  }

 private:
  template <AnyCanvas C>
  Problem ask_for_gates(detail::Gates<C>& gates, const Layout& level) const {
    for (const Point p : at) {
      const auto tile = gates.reach(p);
      if (!tile || p == level.start) {
        return Error("Locks: at has ", p,
                     "; it must be a tile that one can walk to from the start");
      }
      if (!gates.ask_for(*tile)) {
        return Error("Locks: at has ", p, ", but there is a way round it, or nothing behind it");
      }
    }
    if (guard.view().empty()) return std::nullopt;
    if (!level.marker(guard.view())) {
      return Error("Locks: guard is \"", guard.view(), "\", but no marker has that name");
    }
    for (const Marker& marker : level.markers) {
      if (marker.name != guard) continue;
      auto tile = gates.reach(marker.at);
      if (tile) tile = gates.guard_of(*tile);
      if (!tile) {
        return Error("Locks: no gate is on the way to \"", guard.view(), "\" at ", marker.at);
      }
      gates.ask_for(*tile);
    }
    return std::nullopt;
  }
};

}  // namespace delvekit
