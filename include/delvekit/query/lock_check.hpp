// Decides whether any order of picking up and spending keys can trap the player.
//
//     ###########      k  a small key     L  a lock that takes one
//     #.L@.k.L.>#
//     ###########      Unsafe: the key can be spent on the empty room to the west.
//
// The answer is exact for any level. The search is over sets of opened locks, and is cut short
// wherever a count of keys shows that the player cannot run out. That settles whatever the Locks
// pass places, and any level without small keys, with no search at all. The general question is
// NP-hard, so the search has a limit, past which the level is refused.
#pragma once

#include <cstdint>
#include <optional>

#include <delvekit/core/layout.hpp>

#include "detail/lock_graph.hpp"
#include "detail/trap_search.hpp"

namespace delvekit {

/// The steps that `check_locks` and `pacing` may search for, unless they are told otherwise.
inline constexpr std::int64_t default_lock_work = 50'000'000;

/// What counts as winning, for `check_locks`.
struct LockCheckOptions {
  /// The tile to reach. By default the marker named "goal", or else the level's exit. With none of
  /// the three it is as if `everywhere` were set.
  std::optional<Point> goal{};
  /// Whether the player must get to every tile that could be reached if there were no locks, other
  /// than the locks' own.
  bool everywhere = false;
  /// The most steps of search. Each choice that is tried takes a step for each zone and locked
  /// tile.
  std::int64_t max_work = default_lock_work;
};

/// The verdict of `check_locks`. It is true if the level is safe.
struct LockCheck {
  /// Whether the player wins whatever they do.
  bool safe = true;
  /// If not, a way to lose: after opening these of `Layout::locks` in this order, no more can be
  /// opened. A wide lock is named by its first entry.
  List<int> trap;

  explicit operator bool() const noexcept { return safe; }
};

/// Judges `level.locks`, `keys` and `shortcuts`, whoever placed them, for a player who begins at
/// `level.start` and takes 4-way steps. An opened lock or shortcut stays open.
///
/// A start, goal, lock or key that is not on a walkable tile raises Error, as do two locks on one
/// tile, a lock on the start, and a group that is negative or of two kinds. Shortcuts are held to
/// the same, and must open from a tile that is not shut. A level that takes more than `max_work`
/// steps to decide raises it too.
template <ReadableGrid G>
[[nodiscard]] LockCheck check_locks(const G& grid, const Layout& level,
                                    const LockCheckOptions& options = {}, Arena arena = {}) {
  if (options.goal && options.everywhere) fail("check_locks: set goal or everywhere, not both");
  detail::WorkLimit work("check_locks", options.max_work);
  detail::LockGraph graph("check_locks", grid, level, arena);
  const std::optional<Point> point = detail::goal_of(level, options.goal);
  std::optional<int> goal;
  if (point && !options.everywhere) goal = graph.require_node("goal", *point);
  detail::Player player(graph);
  const bool trapped = detail::find_trap(graph, detail::DominatorTree(graph), goal, player, work);
  if (work.is_passed()) fail(work.refusal());
  if (!trapped) return {true, List<int>(arena)};
  return {false, List<int>(player.opened().begin(), player.opened().end(), arena)};
}

}  // namespace delvekit
