// The one checker of what every level promises. It needs no test framework.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <delvekit/core/layout.hpp>

#include "layout_audit.hpp"
#include "oracle.hpp"
#include "player.hpp"

namespace test {

// Each function returns the first promise that is broken, or "".

inline std::string broken_region(const dk::Grid& grid, const dk::Layout& level) {
  if (!dk::is_walkable(grid.get(level.start))) return "the start is not walkable";
  // Much of the soak's time goes here, so it floods a plain array with a margin.
  const auto stride = static_cast<std::size_t>(grid.width()) + 2;
  const auto index = [=](dk::Point p) {
    return static_cast<std::size_t>(p.y + 1) * stride + static_cast<std::size_t>(p.x + 1);
  };
  std::vector<unsigned char> unreached(index({0, grid.height() + 1}));
  std::size_t open = 0;
  for (dk::Point p; p.y < grid.height(); ++p.y) {
    const dk::Tile* const row = grid.tile_memory().row(p.y);
    for (p.x = 0; p.x < grid.width(); ++p.x)
      open += unreached[index(p)] = dk::is_walkable(row[p.x]);
  }
  std::vector<std::size_t> queue(open + 1);
  unreached[queue[0] = index(level.start)] = 0;
  std::size_t reached = 1;
  for (std::size_t next = 0; next < reached; ++next) {
    const std::size_t here = queue[next];
    for (const std::size_t beside : {here - 1, here + 1, here - stride, here + stride}) {
      queue[reached] = beside;
      reached += unreached[beside];
      unreached[beside] = 0;
    }
  }
  if (reached == open) return "";
  // Only a prefab may have floor apart from the rest, and it says how many pieces.
  std::vector<int> islands(level.prefabs.size());
  for (const dk::Point first : points_of(dk::bounds_of(grid))) {
    if (unreached[index(first)] == 0) continue;
    const auto site = std::ranges::find_if(level.prefabs, [&](const dk::PrefabSite& it) {
      return it.islands > 0 && it.bounds.contains(first);
    });
    if (site == level.prefabs.end()) return "there is more than one region";
    ++islands[static_cast<std::size_t>(site - level.prefabs.begin())];
    for (std::vector<dk::Point> stack{first}; !stack.empty();) {
      const dk::Point p = stack.back();
      stack.pop_back();
      if (std::exchange(unreached[index(p)], 0) == 0) continue;
      if (!site->bounds.contains(p) || level.room_at(p) != dk::no_room)
        return "sealed floor leaves its prefab or is in a room at " + text_of(p);
      for (const dk::Point side : sides) stack.push_back(p + side);
    }
  }
  return std::ranges::equal(islands, level.prefabs, {}, {}, &dk::PrefabSite::islands)
             ? ""
             : "a prefab is wrong about its islands";
}

inline std::string broken_border(const dk::Grid& grid, const dk::Layout& level) {
  const int w = grid.width();
  const int h = grid.height();
  for (const dk::Rect edge :
       {dk::Rect{0, 0, w, 1}, {0, h - 1, w, 1}, {0, 0, 1, h}, {w - 1, 0, 1, h}}) {
    for (const dk::Point p : points_of(edge)) {
      const bool asked = p == level.entrance || p == level.exit;
      if (asked ? !dk::is_walkable(grid.get(p)) : grid.get(p) != dk::Tile::wall) {
        return "the border is wrong at " + text_of(p);
      }
    }
  }
  return "";
}

/// Given one region: all cells are open, no post between them is, and there is no loop.
inline std::string broken_maze(const dk::Grid& grid) {
  int joints = 0;
  for (const dk::Point p : points_of(dk::bounds_of(grid))) {
    const bool open = grid.get(p) == dk::Tile::floor;
    if (!open && grid.get(p) != dk::Tile::wall) return "a maze has only wall and floor";
    if (p.x % 2 == 0 && p.y % 2 == 0 && open) return "a post is open at " + text_of(p);
    const bool cell =
        p.x % 2 == 1 && p.y % 2 == 1 && p.x < grid.width() - 1 && p.y < grid.height() - 1;
    if (cell && !open) return "a cell is solid at " + text_of(p);
    for (const dk::Point side : {dk::Point{1, 0}, dk::Point{0, 1}}) {
      joints += open && grid.get(p + side) == dk::Tile::floor ? 1 : 0;
    }
  }
  return joints == count_tiles(grid) - 1 ? "" : "the maze has a loop";
}

/// How many solid pieces, joined by sides or corners, one can walk all round.
inline int count_islands(const dk::Grid& grid) {
  const dk::Rect all = dk::bounds_of(grid).grown(1);
  Numbers seen(all.size());
  const auto is_new = [&](dk::Point p) {
    return all.contains(p) && seen[p - all.origin()] < 0 && !dk::is_walkable(grid.get(p));
  };
  int pieces = 0;
  for (const dk::Point first : points_of(all)) {
    if (!is_new(first)) continue;
    ++pieces;
    for (std::vector<dk::Point> stack{first}; !stack.empty();) {
      const dk::Point here = stack.back();
      stack.pop_back();
      for (int i = 0; i < 9; ++i) {
        const dk::Point p = here + dk::Point{i % 3 - 1, i / 3 - 1};
        if (!is_new(p)) continue;
        seen.set(p - all.origin(), pieces);
        stack.push_back(p);
      }
    }
  }
  return pieces - 1;
}

/// What the layout declares of the level is so.
inline std::string broken_structure(const dk::Grid& grid, const dk::Layout& level) {
  const dk::Structure& declared = level.structure;
  if (declared.kind != dk::LevelKind::maze) return "";
  if (declared.loops != (count_islands(grid) > 0)) return "the structure is wrong about loops";
  if (declared.pitch() != 2) return "";
  int posts = 0;
  bool every_cell = true;
  for (const dk::Point p : points_of(dk::bounds_of(grid))) {
    const bool open = dk::is_walkable(grid.get(p));
    posts += open && p.x % 2 == 0 && p.y % 2 == 0 ? 1 : 0;
    if (p.x % 2 == 1 && p.y % 2 == 1 && dk::bounds_of(grid).grown(-1).contains(p))
      every_cell &= open;
  }
  return declared.open_posts == posts && declared.every_cell == every_cell
             ? ""
             : "the structure is wrong about cells or posts";
}

/// No opening, goal, stair or key is behind a secret door.
inline std::string broken_secrets(const dk::Grid& grid, const dk::Layout& level) {
  if (std::ranges::none_of(level.doors, &dk::Door::secret)) return "";
  const Walk walk(grid, level.start, dk::walkable - dk::Tile::secret_door);
  std::vector needed{level.entrance, level.exit, level.marker("goal"), level.marker("up"),
                     level.marker("down")};
  for (const dk::Key& key : level.keys) needed.emplace_back(key.at);
  for (const std::optional<dk::Point> p : needed) {
    if (p && walk.steps[*p] < 0) return "only a secret door leads to " + text_of(*p);
  }
  return "";
}

/// The tiles of a wide door are locked all together or not at all.
inline std::string broken_wide_doors(const dk::Grid& grid, const dk::Layout& level) {
  for (const dk::Lock& lock : level.locks) {
    for (const dk::Point side : sides) {
      const dk::Point p = lock.at + side;
      if (!dk::is_door(grid.get(lock.at)) || !dk::is_door(grid.get(p))) continue;
      const auto opens_with_it = [&](const dk::Lock& other) {
        return other.at == p && other.group != 0 && other.group == lock.group;
      };
      if (std::none_of(level.locks.begin(), level.locks.end(), opens_with_it))
        return "only part of the wide door at " + text_of(p) + " is in its lock";
    }
  }
  return "";
}

/// Each shortcut is a door that opens from one of its faces, and a wide one opens as a whole.
inline std::string broken_shortcuts(const dk::Grid& grid, const dk::Layout& level) {
  for (const dk::Shortcut& door : level.shortcuts) {
    const dk::Point step = dk::offset(door.opens_from);
    if (grid.get(door.at) != dk::Tile::door || !dk::ground_tiles.contains(grid.get(door.at + step)))
      return "the shortcut at " + text_of(door.at) + " is no door with a far side";
    const std::vector<dk::Point> opened = shortcuts_from(level, door.at + step);
    for (const dk::Point side : sides) {
      if (dk::is_door(grid.get(door.at + side)) && std::ranges::count(opened, door.at + side) != 1)
        return "only part of the wide door at " + text_of(door.at) + " is in its shortcut";
    }
  }
  return "";
}

enum class Expect {
  any_level,
  perfect_maze,
  /// The test has told Locks just which tiles to lock, so they may be on markers and bar no goal.
  chosen_locks,
};

inline std::string broken_promise(const dk::Grid& grid, const dk::Layout& level,
                                  Expect expect = Expect::any_level) {
  std::string fault = broken_region(grid, level);
  if (fault.empty()) fault = broken_border(grid, level);
  if (fault.empty()) fault = LayoutAudit(grid, level).broken();
  if (fault.empty()) fault = broken_wide_doors(grid, level);
  if (fault.empty()) fault = broken_shortcuts(grid, level);
  if (fault.empty()) fault = broken_secrets(grid, level);
  if (fault.empty() && expect == Expect::perfect_maze) {
    // This says more than `broken_structure` would, and is quicker.
    fault = broken_maze(grid);
    if (level.structure.kind != dk::LevelKind::unknown &&
        level.structure != dk::Structure::perfect_maze()) {
      fault += "a perfect maze is declared to be something else";
    }
  } else if (fault.empty()) {
    fault = broken_structure(grid, level);
  }
  if ((level.locks.empty() && level.shortcuts.empty()) || !level.marker("goal")) return fault;
  if (fault.empty() && expect != Expect::chosen_locks) fault = broken_spots(grid, level);
  if (fault.empty()) fault = broken_play(grid, level, expect != Expect::chosen_locks);
  return fault;
}

/// For generators that put a door in every opening: each room has its wall, corners and all.
inline std::string broken_walls(const dk::Grid& grid, const dk::Layout& level) {
  for (const dk::Room& room : level.rooms) {
    const dk::Rect ring = room.bounds.grown(1);
    for (const int x : {ring.x, ring.right() - 1}) {
      for (const int y : {ring.y, ring.bottom() - 1}) {
        if (grid.get({x, y}) != dk::Tile::wall) return "a corner is open at " + text_of({x, y});
      }
    }
    for (const dk::Point p : points_of(ring)) {
      if (!room.bounds.contains(p) && grid.get(p) != dk::Tile::wall &&
          grid.get(p) != dk::Tile::door) {
        return "an opening has no door at " + text_of(p);
      }
    }
  }
  return "";
}

}  // namespace test
