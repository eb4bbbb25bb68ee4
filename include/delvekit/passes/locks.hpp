// Locks puts locks where there is no way round them, and keys where the player has to look.
//
//     #################
//     #a..#.....#....>#     The key a opens A. The locks cut the level into zones of about equal
//     #...A.....B.....#     size, and each key lies at the end of its zone's longest detour.
//     #.@.#....b#.....#
//     #################
//
// No order of picking up and spending keys can trap the player, and every tile can be reached. It
// changes no tile, and takes two searches of the level. Where loops or open ground leave too few
// tiles with no way round, a lock spans several doors or a cave's neck, for a few more searches.
#pragma once

#include <optional>

#include <delvekit/core/requirements.hpp>
#include <delvekit/generate.hpp>
#include <delvekit/query/detail/lock_graph.hpp>

#include "apply.hpp"
#include "detail/lock_fitter.hpp"
#include "keys.hpp"

namespace delvekit {

/// Replaces `Layout::locks` and `Layout::keys`, and sets the marker named "goal". Lock i goes with
/// key i, in an order in which they can be played. The further tiles of wide locks follow those.
struct Locks {
  /// How many, with those that `at` and `guard` ask for. They are all placed even if they are more.
  int count = 3;
  /// Which kind of keys the locks take.
  Keys keys = Keys::numbered;
  /// Whether a level with fewer than `count` single gates gets a lock on each, and a wide one only
  /// to bar a goal that it was given. A goal too near the start is then no error.
  bool allow_fewer = false;
  /// Where the level ends. By default the marker named "goal", or else the exit, or else the
  /// furthest tile behind a last lock.
  std::optional<Point> goal{};
  /// Tiles that must get a lock. A way round one is an error.
  OptionList<Point> at{};
  /// Each marker of this name gets a lock on the last door before it that has no way round, or
  /// else a wide lock round it.
  Name guard{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    Requirements all("Locks");
    all.at_least("count", count, 0)
        .that(keys <= Keys::mixed, "keys must be numbered, interchangeable or mixed");
    if (goal) all.that(size.contains(*goal), "goal is ", *goal, ", off the ", size, " grid");
    for (const Point p : at) all.that(size.contains(p), "at has ", p, ", off the ", size, " grid");
    return all.problem();
  }

  /// Fails if the level has no room for what was asked. The seed has no say in that.
  template <AnyCanvas C>
  Problem apply(C& canvas) const;
};

template <AnyCanvas C>
Problem Locks::apply(C& canvas) const {
  Layout& level = canvas.layout();
  if (level.start == detail::no_start) return Error("Locks: give apply a layout with a start");
  if (Problem problem =
          detail::refuse_if_exact(canvas.layout(), "Locks", "this would replace its locks"))
    return problem;
  if (!level.shortcuts.empty())
    return Error("Locks: it cannot plan round shortcuts; clear the layout's shortcuts first");
  const detail::Context context =
      canvas.context() != nullptr ? *canvas.context() : detail::Context{};
  if (context.no_locks != nullptr) return Error(context.no_locks);
  if (canvas.context() != nullptr) canvas.context()->past.has_locks = true;
  canvas.phase("locks");
  Canvas plain = canvas.unwatched();
  if (context.first_step != nullptr) {
    if (Problem problem = context.first_step->finish(plain)) return problem;
  }

  // On a floor the player arrives by the stairs, even if it has an entrance.
  const std::optional<Point> up = level.marker("up");
  const std::optional<Point> down = level.marker("down");
  if (up && down && level.start == level.entrance) level.start = *up;
  const bool to_stairs = goal && down && goal == context.planned_down;
  const detail::LockRequest request{.count = count,
                                    .keys = keys,
                                    .allow_fewer = allow_fewer,
                                    .may_widen = allow_fewer || !context.will_retry,
                                    .goal = to_stairs ? down : detail::goal_of(level, goal),
                                    .at = at,
                                    .guard = guard.view()};
  if (Problem problem = detail::LockFitter::is_needed(plain)
                            ? detail::LockFitter(plain).run(request)
                            : detail::LockPlanner(plain, request).run()) {
    if (canvas.context() != nullptr) canvas.context()->was_unlucky = true;
    return problem;
  }
  for (const Lock& lock : level.locks) {
    canvas.outline({lock.at.x, lock.at.y, 1, 1});
    canvas.step();
  }
  return std::nullopt;
}

}  // namespace delvekit
