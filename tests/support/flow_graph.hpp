// Reads a level's graph back from its tiles, and compares it with the flow that it was made from.
#pragma once

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include <delvekit/world/flow_graph.hpp>

#include "oracle.hpp"

namespace test {

/// A connected stretch of walkable tiles outside the rooms.
struct Passage {
  std::set<int> rooms;
  std::vector<dk::Point> tiles;
  dk::WayKind kind = dk::WayKind::open;
};

/// The room of each walkable tile. A prefab's inner doors and further rooms count as its room.
inline Numbers rooms_by_tile(const dk::Grid& grid, const dk::Layout& level) {
  Numbers rooms(grid.size());
  for (std::size_t i = 0; i < level.rooms.size(); ++i) {
    for (const dk::Rect part : level.parts_of(level.rooms[i])) {
      for (const dk::Point p : points_of(part)) {
        if (dk::is_walkable(grid.get(p))) rooms.set(p, static_cast<int>(i));
      }
    }
  }
  return rooms;
}

inline std::vector<Passage> passages_of(const dk::Grid& grid, const dk::Layout& level) {
  const Numbers rooms = rooms_by_tile(grid, level);
  Numbers seen(grid.size());
  const auto is_new = [&](dk::Point p) {
    return dk::is_walkable(grid.get(p)) && rooms[p] < 0 && seen[p] < 0;
  };
  std::vector<Passage> found;
  for (const dk::Point first : points_of(dk::bounds_of(grid))) {
    if (!is_new(first)) continue;
    Passage& passage = found.emplace_back();
    passage.tiles.push_back(first);
    seen.set(first, static_cast<int>(found.size()) - 1);
    for (std::size_t next = 0; next < passage.tiles.size(); ++next) {
      const dk::Point p = passage.tiles[next];
      if (grid.get(p) == dk::Tile::door) passage.kind = std::max(passage.kind, dk::WayKind::door);
      if (grid.get(p) == dk::Tile::secret_door) passage.kind = dk::WayKind::secret;
      for (const dk::Point side : sides) {
        if (rooms[p + side] >= 0) passage.rooms.insert(rooms[p + side]);
        if (!is_new(p + side)) continue;
        seen.set(p + side, seen[first]);
        passage.tiles.push_back(p + side);
      }
    }
  }
  const auto mark = [&](dk::Point p, dk::WayKind kind) {
    if (seen[p] >= 0) found[static_cast<std::size_t>(seen[p])].kind = kind;
  };
  for (const dk::Lock& lock : level.locks) mark(lock.at, dk::WayKind::locked);
  for (const dk::Shortcut& shortcut : level.shortcuts) mark(shortcut.at, dk::WayKind::shortcut);
  return found;
}

/// The room that one comes to from a shortcut's far side without going through it.
inline int far_room(const dk::Grid& grid, const dk::Layout& level, const dk::Shortcut& shortcut) {
  const Numbers rooms = rooms_by_tile(grid, level);
  Numbers seen(grid.size());
  for (const dk::Shortcut& it : level.shortcuts) seen.set(it.at, 0);
  for (std::vector<dk::Point> stack{shortcut.far_side()}; !stack.empty();) {
    const dk::Point p = stack.back();
    stack.pop_back();
    if (rooms[p] >= 0) return rooms[p];
    if (seen[p] >= 0 || !dk::is_walkable(grid.get(p))) continue;
    seen.set(p, 0);
    for (const dk::Point side : sides) stack.push_back(p + side);
  }
  return dk::no_room;
}

/// The first way in which the level is not the flow, or "". Passages that lead only to the further
/// rooms of prefabs, or back to one room, are those prefabs' own.
inline std::string broken_flow(const dk::Grid& grid, const dk::Layout& level,
                               const dk::FlowGraph& flow) {
  const auto count = static_cast<int>(flow.rooms.size());
  if (level.prefabs.empty() ? level.rooms.size() != flow.rooms.size()
                            : level.rooms.size() < flow.rooms.size())
    return "the number of rooms is wrong";
  for (std::size_t i = 0; i < flow.rooms.size(); ++i) {
    if (level.rooms[i].role != flow.rooms[i].name) return "a room has lost its name";
  }
  if (level.room_at(level.start) != 0) return "the start is not in the first room";

  std::multiset<std::tuple<int, int, dk::WayKind>> asked;
  std::multiset<std::tuple<int, int, dk::WayKind>> found;
  std::multiset<int> key_rooms;
  std::set<int> far_rooms;
  std::set<std::pair<int, int>> shared_keys;
  for (const dk::Way& way : flow.ways) {
    asked.emplace(std::min(way.from, way.to), std::max(way.from, way.to), way.kind);
    if (way.kind == dk::WayKind::shortcut) far_rooms.insert(way.to);
    if (way.kind == dk::WayKind::locked &&
        (way.key.value_or(-1) < 0 || shared_keys.emplace(*way.key, way.key_room).second))
      key_rooms.insert(way.key_room);
  }
  for (const Passage& passage : passages_of(grid, level)) {
    const bool is_inner = std::ranges::any_of(level.prefabs, [&](const dk::PrefabSite& site) {
      return std::ranges::all_of(passage.tiles,
                                 [&](dk::Point p) { return site.bounds.grown(-1).contains(p); });
    });
    if (is_inner) continue;
    if (passage.rooms.size() != 2 || *passage.rooms.rbegin() >= count)
      return "the passage at " + text_of(passage.tiles.front()) + " does not join two rooms";
    found.emplace(*passage.rooms.begin(), *passage.rooms.rbegin(), passage.kind);
  }
  if (found != asked) return "the passages are not the ways";

  std::multiset<int> keys;
  for (const dk::Key& key : level.keys) keys.insert(level.room_at(key.at));
  if (keys != key_rooms) return "the keys are not in their rooms";
  std::set<int> opened_from;
  for (const dk::Shortcut& it : level.shortcuts) opened_from.insert(far_room(grid, level, it));
  return opened_from == far_rooms ? "" : "a shortcut opens from the wrong side";
}

}  // namespace test
