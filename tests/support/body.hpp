// Walks a large body through a level, with none of the library's searches.
#pragma once

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include <delvekit/core/layout.hpp>

#include "oracle.hpp"

namespace test {

/// Where a square body can get to, from the place with this top left tile.
class BodyWalk {
 public:
  BodyWalk(const dk::Grid& grid, dk::Point corner, int side, dk::TileSet cross = dk::walkable)
      : side_(side), corners_(grid.size()), covered_(grid.size()) {
    const auto fits = [&](dk::Point at) {
      for (int i = 0; i < side * side; ++i) {
        if (!cross.contains(grid.get({at.x + i % side, at.y + i / side}))) return false;
      }
      return true;
    };
    for (std::vector<dk::Point> stack{corner}; !stack.empty();) {
      const dk::Point at = stack.back();
      stack.pop_back();
      if (corners_[at] >= 0 || !fits(at)) continue;
      corners_.set(at, 0);
      for (int i = 0; i < side * side; ++i) covered_.set({at.x + i % side, at.y + i / side}, 0);
      for (const dk::Point step : sides) stack.push_back(at + step);
    }
  }

  /// From the first of its places on this tile that is nearest to being centred on it.
  static BodyWalk from(const dk::Grid& grid, dk::Point start, int side, dk::TileSet cross) {
    const dk::Point centred = start - dk::Point{side / 2, side / 2};
    auto corners = points_of({start.x - side + 1, start.y - side + 1, side, side});
    std::ranges::stable_sort(corners, {}, [=](dk::Point p) { return manhattan(p, centred); });
    for (const dk::Point corner : corners) {
      if (BodyWalk walk(grid, corner, side, cross); walk.covers(start)) return walk;
    }
    return {grid, centred, side, cross};
  }

  [[nodiscard]] bool covers(dk::Point p) const { return covered_[p] >= 0; }
  [[nodiscard]] bool stands_in(const dk::Layout& level, int room) const {
    const auto is_in = [&](dk::Point p) { return level.room_at(p) == room; };
    return std::ranges::any_of(
        points_of(level.rooms[static_cast<std::size_t>(room)].box()), [&](dk::Point at) {
          return corners_[at] >= 0 &&
                 std::ranges::all_of(points_of({at.x, at.y, side_, side_}), is_in);
        });
  }

 private:
  int side_;
  Numbers corners_;
  Numbers covered_;
};

/// An opening is reached from the tile inside it.
inline dk::Point inside(const dk::Grid& grid, dk::Point p) {
  return {std::clamp(p.x, 1, grid.width() - 2), std::clamp(p.y, 1, grid.height() - 2)};
}

// Each function returns the first promise that is broken, or "".

/// With every lock open the body gets on to each point, and into each room. A room that was
/// `cramped` may have had no space to grow, so that the body is only partly in it.
inline std::string broken_reach(const dk::Grid& grid, const dk::Layout& level, int side,
                                bool cramped = false) {
  const auto walk = BodyWalk::from(grid, inside(grid, level.start), side, dk::walkable);
  std::vector<dk::Point> points{level.start, level.exit.value_or(level.start)};
  for (const dk::Marker& marker : level.markers) points.push_back(marker.at);
  for (const dk::Point p : points) {
    if (!walk.covers(inside(grid, p))) return "the body cannot get to " + text_of(p);
  }
  for (int room = 0; room < static_cast<int>(level.rooms.size()); ++room) {
    const dk::Rect box = level.rooms[static_cast<std::size_t>(room)].box();
    if (walk.stands_in(level, room)) continue;
    const auto enters = [&](dk::Point p) { return walk.covers(p) && level.room_at(p) == room; };
    if (cramped && std::ranges::any_of(points_of(box), enters)) continue;
    return "the body cannot stand in the room at " + text_of(box.origin());
  }
  return "";
}

/// A body that finds no secret door, and opens whichever lock the dice choose, gets every key and
/// comes to the goal.
inline std::string broken_body_play(const dk::Grid& grid, const dk::Layout& level, int side,
                                    dk::Rng dice) {
  dk::Grid shut = grid;
  for (const dk::Lock& lock : level.locks) shut.set(lock.at, dk::Tile::wall);
  for (const dk::Shortcut& door : level.shortcuts) shut.set(door.at, dk::Tile::wall);
  int spent = 0;
  for (;;) {
    const auto walk =
        BodyWalk::from(shut, inside(grid, level.start), side, dk::walkable - dk::Tile::secret_door);
    bool has_opened = false;
    for (const dk::Shortcut& door : level.shortcuts) {
      if (shut.get(door.at) != dk::Tile::wall || !walk.covers(door.far_side())) continue;
      shut.set(door.at, dk::Tile::door);
      has_opened = true;
    }
    if (has_opened) continue;
    std::multiset<int> pocket;
    for (const dk::Key& key : level.keys) {
      if (walk.covers(key.at)) pocket.insert(key.kind);
    }
    std::vector<dk::Lock> choices;
    for (const dk::Lock& lock : level.locks) {
      const int used = lock.kind == dk::small_key ? spent : 0;
      const auto touches = [&](dk::Point step) { return walk.covers(lock.at + step); };
      if (shut.get(lock.at) == dk::Tile::wall && std::ranges::any_of(sides, touches) &&
          static_cast<int>(pocket.count(lock.kind)) > used) {
        choices.push_back(lock);
      }
    }
    if (choices.empty()) {
      if (pocket.size() != level.keys.size()) return "the body cannot get a key";
      return walk.covers(inside(grid, level.marker("goal").value())) ? "" : "the body is stuck";
    }
    const dk::Lock opened = choices[dice.below(choices.size())];
    spent += opened.kind == dk::small_key ? 1 : 0;
    for (const dk::Lock& lock : level.locks) {
      if (lock == opened || (opened.group != 0 && lock.group == opened.group))
        shut.set(lock.at, grid.get(lock.at));
    }
  }
}

/// What was behind a secret door still is, and the body needs none for the rest.
inline std::string broken_secrets(const dk::Grid& before, const dk::Layout& old,
                                  const dk::Grid& grid, const dk::Layout& level, int side) {
  constexpr dk::TileSet plain = dk::walkable - dk::Tile::secret_door;
  const Walk was(before, old.start, plain);
  const Walk is(grid, level.start, plain);
  const auto walk = BodyWalk::from(grid, inside(grid, level.start), side, plain);
  for (std::size_t room = 0; room < old.rooms.size(); ++room) {
    const dk::Point p = old.rooms[room].bounds.center();
    if (was.steps[p] < 0 && is.steps[p] >= 0) return "no secret is left at " + text_of(p);
    const auto is_on_room = [&](dk::Point it) {
      return walk.covers(it) && level.room_at(it) == static_cast<int>(room);
    };
    if (was.steps[p] >= 0 && std::ranges::none_of(points_of(level.rooms[room].box()), is_on_room))
      return "the body needs a secret door to get to " + text_of(p);
  }
  return "";
}

inline std::string broken_diagonals(const dk::Grid& before, const dk::Grid& grid) {
  const auto has_gap = [](const dk::Grid& in, dk::Point p) {
    const auto open = [&](int x, int y) { return dk::is_walkable(in.get({p.x + x, p.y + y})); };
    return open(0, 0) == open(1, 1) && open(0, 1) == open(1, 0) && open(0, 0) != open(0, 1);
  };
  for (const dk::Point p : points_of(dk::bounds_of(grid))) {
    if (has_gap(grid, p) && !has_gap(before, p)) return "a new diagonal gap is at " + text_of(p);
  }
  return "";
}

/// Those that are narrower than this.
inline int count_narrow_doors(const dk::Grid& grid, const dk::Layout& level, int side) {
  return static_cast<int>(std::ranges::count_if(level.doors, [&](const dk::Door& door) {
    const bool horizontal = door.orientation == dk::Orientation::horizontal;
    int length = 1;
    for (const int sign : {-1, 1}) {
      const dk::Point step = horizontal ? dk::Point{sign, 0} : dk::Point{0, sign};
      for (dk::Point p = door.at + step; dk::is_door(grid.get(p)); p = p + step) ++length;
    }
    return length < side;
  }));
}

}  // namespace test
