// The walk that finishes a level, keys and all, and how deep each room lies: what a game needs to
// make monsters harder as the player goes on, and to put rewards off the beaten track.
//
//     ###########
//     #a*@**A**>#      *  the critical path, which fetches the key a before it opens A
//     ####.######
//
// It costs `check_locks`, a distance map, and for each leg of the path a flood of the zones around
// it.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/core/result.hpp>

#include "detail/critical_path.hpp"
#include "detail/lock_depths.hpp"
#include "detail/needed_locks.hpp"
#include "distances.hpp"
#include "furthest.hpp"
#include "lock_check.hpp"

namespace delvekit {

/// The options of `pacing`.
struct PacingOptions {
  /// By default the marker named "goal", or else the level's exit, or else the furthest tile.
  std::optional<Point> goal{};
  /// The most steps of search, as in `LockCheckOptions`.
  std::int64_t max_work = default_lock_work;
};

/// Both numbers are -1 for a room that is walled off.
struct RoomDepth {
  /// From the start to the room's centre, once all locks and shortcuts are open.
  int steps = -1;
  /// The fewest locks that lie between the two. A wide lock counts once. A shortcut is no lock,
  /// and is passed only from its far side.
  int locks = -1;
  /// Whether the critical path enters the room.
  bool critical = false;

  friend bool operator==(const RoomDepth&, const RoomDepth&) = default;
};

/// The answer of `pacing`.
struct Pacing {
  /// Every step from the start to the goal, both included. It opens no lock that it could skip,
  /// fetches the nearest key when it lacks one, and takes a shortest way from each stop to the
  /// next, through any shortcut whose far side it has stood on. It passes no secret door unless it
  /// must.
  List<Point> critical_path;
  /// The locks that it opens, in order, as indices into `Layout::locks`. A wide lock is named by
  /// its first entry, though the path goes to whichever of its tiles is nearest.
  List<int> opened;
  /// One for each of `Layout::rooms`.
  List<RoomDepth> rooms;
};

namespace detail {

template <std::same_as<Pacing> T>
struct Expiring<T> : T {
  const ExpiringList<List<Point>> critical_path{T::critical_path};
  const ExpiringList<List<int>> opened{T::opened};
  const ExpiringList<List<RoomDepth>> rooms{T::rooms};
};

/// The work of `pacing`, for a player who walks through secret doors.
template <ReadableGrid G>
Result<Pacing> measure_pacing(const G& grid, const Layout& level, const PacingOptions& options,
                              Arena arena) {
  WorkLimit work("pacing", options.max_work);
  LockGraph graph("pacing", grid, level, arena);
  const std::optional<Point> given = goal_of(level, options.goal);
  const Point goal = given ? *given : furthest(grid, level.start, {}, arena).at;
  const int goal_node = graph.require_node("goal", goal);
  const DominatorTree tree(graph);
  if (Player player(graph); find_trap(graph, tree, goal_node, player, work)) {
    return Error("pacing: the player can be kept from the goal at ", goal,
                 "; check_locks tells how");
  }
  if (work.is_passed()) return work.refusal();

  Pacing result{List<Point>(arena), List<int>(arena), List<RoomDepth>(arena)};
  {
    const NeededLocks needed(graph, goal_node);
    result.opened.assign(needed.order().begin(), needed.order().end());
    CriticalPath path(graph, tree, level, result.critical_path);
    for (const int lock : result.opened) path.open(lock);
    path.finish_at(goal);
  }
  if (level.rooms.empty()) return result;

  const LockDepths locks(graph, work);
  if (work.is_passed()) return work.refusal();
  const DistanceMap steps = distance_map(grid, level.start, {}, arena);
  // The path is floor, and all else is wall.
  Grid trail(graph.shut().width(), graph.shut().height(), arena);
  for (const Point p : result.critical_path) trail.set(p, Tile::floor);
  for (const Room& room : level.rooms) {
    const Point center = room.bounds.center();
    RoomDepth depth{steps.at(center).value_or(-1), locks[graph.require_node("room", center)]};
    for_each_tile(level, room, [&](Point p) { depth.critical |= trail.get(p) != Tile::wall; });
    result.rooms.push_back(depth);
  }
  return result;
}

/// Takes the critical path off the secret doors, if it passes one and there is another way.
template <ReadableGrid G>
void avoid_secret_doors(const G& grid, const Layout& level, PacingOptions options, Pacing& found,
                        Arena arena) {
  bool passes_one = false;
  for (const Point p : found.critical_path) passes_one |= grid.get(p) == Tile::secret_door;
  if (!passes_one) return;
  Grid plain(size_of(grid).width, size_of(grid).height, arena);
  copy_rows(grid, plain.tile_memory());
  for_each_point(bounds_of(plain), [&](Point p) {
    if (plain.get(p) == Tile::secret_door) plain.set(p, Tile::wall);
  });
  options.goal = found.critical_path.back();
  const auto leave = [&](Point p) {
    if (plain.size().contains(p)) plain.set(p, grid.get(p));
  };
  for_each_layout_point(level, leave);
  leave(*options.goal);
  Result<Pacing> honest = measure_pacing(plain, level, options, arena);
  if (!honest) return;
  found.critical_path.swap(honest->critical_path);
  found.opened.swap(honest->opened);
  for (std::size_t room = 0; room < found.rooms.size(); ++room)
    found.rooms[room].critical = honest->rooms[room].critical;
}

}  // namespace detail

/// The critical path and the depths of the rooms, of a level with locks or without. If the player
/// can be trapped, or the goal is walled off, or the search passes `max_work`, the result is an
/// error. Misuse raises Error as it does in `check_locks`.
template <ReadableGrid G>
Result<Pacing> pacing(const G& grid, const Layout& level, const PacingOptions& options = {},
                      Arena arena = {}) {
  Result<Pacing> found = detail::measure_pacing(grid, level, options, arena);
  if (found) detail::avoid_secret_doors(grid, level, options, *found, arena);
  return found;
}

}  // namespace delvekit
