// The walk that finishes a level, keys and all, and how deep each room lies: what a game needs to
// make monsters harder as the player goes on, and to put rewards off the beaten track.
//
//     ###########
//     #a*@**A**>#      *  the critical path, which fetches the key a before it opens A
//     ####.######
//
// It costs a distance map for each key and lock on the path, and two more.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/core/result.hpp>

#include "distances.hpp"
#include "furthest.hpp"
#include "lock_check.hpp"

namespace delvekit {

/// The options of `pacing`.
struct PacingOptions {
  /// By default the marker named "goal", or else the level's exit, or else the furthest tile.
  std::optional<Point> goal{};
};

/// Both numbers are -1 for a room that is walled off.
struct RoomDepth {
  /// From the start to the room's centre, once all locks are open.
  int steps = -1;
  /// The fewest locks that lie between the two.
  int locks = -1;
  /// Whether the critical path enters the room.
  bool critical = false;

  friend bool operator==(const RoomDepth&, const RoomDepth&) = default;
};

/// The answer of `pacing`.
struct Pacing {
  /// Every step from the start to the goal, both included. It opens no lock that it could skip,
  /// fetches the nearest key when it lacks one, and takes a shortest way from each stop to the
  /// next.
  List<Point> critical_path;
  /// The locks that it opens, in order, as indices into `Layout::locks`.
  List<int> opened;
  /// One for each of `Layout::rooms`.
  List<RoomDepth> rooms;
};

namespace detail {

/// An order of locks that reaches the goal of a safe level, and from which none can be left out.
template <class Graph>
void list_needed_locks(const Graph& graph, int goal, List<int>& order) {
  Player player(graph);
  player.open_all([&](int /*lock*/) { return !player.has_reached(goal); });
  order.assign(player.opened().begin(), player.opened().end());
  const auto wins_without = [&](int skipped) {
    player.restart();
    for (const int lock : order) {
      if (lock == skipped) continue;
      if (!player.can_open(lock)) return false;
      player.open(lock);
    }
    return player.has_reached(goal);
  };
  // A small key that is saved late can make an earlier lock needless, and the other way round.
  for (std::size_t before = 0; before != order.size();) {
    before = order.size();
    for (auto lock = order.end(); lock != order.begin();) {
      if (--lock; wins_without(*lock)) lock = order.erase(lock);
    }
  }
}

/// Walks the critical path, and opens each of its locks in `shut`.
template <WritableGrid G>
void walk_critical_path(G& shut, const Layout& level, Point goal, Pacing& pacing, Arena arena) {
  enum class Place : std::uint8_t { ground, pocket, spent };
  Buffer<Place> keys(level.keys.size(), arena);
  keys.fill_bytes(0);
  List<Point>& path = pacing.critical_path;
  DistanceMap map(arena);

  // From the end of the path, which is the source of the map.
  const auto walk_to = [&](Point to) {
    const std::size_t first = path.size() - 1;
    path.resize(path.size() + static_cast<std::size_t>(map.at(to).value_or(0)));
    for (std::size_t i = path.size() - 1; i > first; --i, to = map.downhill(to).value_or(to)) {
      path[i] = to;
    }
    for (std::size_t key = 0; key < keys.size(); ++key) {
      const std::optional<int> steps = map.at(level.keys[key].at);
      const std::size_t i = steps ? first + static_cast<std::size_t>(*steps) : path.size();
      const bool passed = i < path.size() && path[i] == level.keys[key].at;
      if (passed && keys[key] == Place::ground) keys[key] = Place::pocket;
    }
  };
  // The key of this kind in that place; of those on the ground, the nearest.
  const auto find_key = [&](int kind, Place place) {
    std::size_t best = keys.size();
    for (std::size_t key = 0; key < keys.size(); ++key) {
      if (level.keys[key].kind != kind || keys[key] != place) continue;
      if (place == Place::pocket) return key;
      const std::optional<int> steps = map.at(level.keys[key].at);
      if (steps && (best == keys.size() || steps < map.at(level.keys[best].at))) best = key;
    }
    return best;
  };

  path.push_back(level.start);
  for (const int index : pacing.opened) {
    const Lock lock = level.locks[static_cast<std::size_t>(index)];
    std::size_t key = find_key(lock.kind, Place::pocket);
    if (key == keys.size()) {
      map.compute(shut, path.back());
      key = find_key(lock.kind, Place::ground);
      walk_to(level.keys[key].at);
    }
    if (lock.kind == small_key) keys[key] = Place::spent;
    shut.set(lock.at, Tile::floor);
    map.compute(shut, path.back());
    walk_to(lock.at);
  }
  map.compute(shut, path.back());
  walk_to(goal);
}

/// For each node, the fewest locks between it and the start, or -1.
template <class Graph>
Buffer<int> count_locks_before(const Graph& graph) {
  Buffer<int> counts(graph.nodes(), graph.arena());
  counts.fill_bytes(0xFF);
  counts[graph.start()] = 0;
  Buffer<int> round(graph.arena());
  Player player(graph);
  for (int count = 1; !player.facing().empty(); ++count) {
    for (const int lock : player.facing()) round.push_back(lock);
    while (!round.empty()) {
      const int lock = round.pop_back();
      player.open(lock);
      counts[lock] = count;
      for (const auto& edge : graph.edges()[lock]) {
        if (counts[edge.value] < 0 && !graph.is_lock(edge.value)) counts[edge.value] = count;
      }
    }
  }
  return counts;
}

}  // namespace detail

/// The critical path and the depths of the rooms, of a level with locks or without. If the player
/// can be trapped, or the goal is walled off, the result is an error. Misuse raises Error as it
/// does in `check_locks`.
template <ReadableGrid G>
Result<Pacing> pacing(const G& grid, const Layout& level, const PacingOptions& options = {},
                      Arena arena = {}) {
  detail::LockGraph graph("pacing", grid, level, arena);
  const std::optional<Point> given = detail::goal_of(level, options.goal);
  const Point goal = given ? *given : furthest(grid, level.start, {}, arena).at;
  const int goal_node = graph.require_node("goal", goal);
  if (detail::Player player(graph); detail::find_trap(graph, goal_node, player)) {
    return Error("pacing: the player can be kept from the goal at ", goal,
                 "; check_locks tells how");
  }

  Pacing result{List<Point>(arena), List<int>(arena), List<RoomDepth>(arena)};
  detail::list_needed_locks(graph, goal_node, result.opened);
  Grid& scratch = graph.shut();
  detail::walk_critical_path(scratch, level, goal, result, arena);
  if (level.rooms.empty()) return result;

  const detail::Buffer<int> locks = detail::count_locks_before(graph);
  const DistanceMap steps = distance_map(grid, level.start, {}, arena);
  // The scratch grid has served. What is now floor in it is the path.
  scratch = Grid(scratch.width(), scratch.height(), arena);
  for (const Point p : result.critical_path) scratch.set(p, Tile::floor);
  for (const auto& [room] : level.rooms) {
    const int node = graph.require_node("room", room.center());
    RoomDepth depth{steps.at(room.center()).value_or(-1), locks[node]};
    depth.critical =
        !detail::all_tiles(room, [&](Point p) { return scratch.get(p) == Tile::wall; });
    result.rooms.push_back(depth);
  }
  return result;
}

}  // namespace delvekit
