// How a room makes space for what is solid, and still stays all walkable.
//
//     ##########
//     #ssssssss#     It gives up a strip along a wall that has no way in from outside. The floor
//     #ssssssss#     there stays, but is no longer within the room's bounds. Since the strip
//     +........#     touches no other room or passage, the room graph and the doors do not change.
//     #........#
#pragma once

#include "level_editor.hpp"

namespace delvekit::detail {

/// A room is never left narrower than this.
inline constexpr int narrowest_room = 3;

/// The `depth` rows or columns of `area` that lie along one side.
constexpr Rect strip_of(Rect area, Direction side, int depth) noexcept {
  if (side == Direction::east) area.x = area.right() - depth;
  if (side == Direction::south) area.y = area.bottom() - depth;
  (offset(side).x != 0 ? area.width : area.height) = depth;
  return area;
}

constexpr int extent(Rect area, Direction way) noexcept {
  return offset(way).x != 0 ? area.width : area.height;
}

constexpr Rect without_strip(Rect area, Direction side, int depth) noexcept {
  return strip_of(area, opposite(side), extent(area, side) - depth);
}

/// The deepest strip, up to `most`, that the room can give up on this side. It holds no landmark.
template <AnyCanvas C>
int spare_depth(const LevelEditor<C>& editor, Rect room, Direction side, int most) {
  const auto solid = [&](Point p) { return !is_walkable(editor.canvas().get(p)); };
  const auto unmarked = [&](Point p) { return !editor.has(p, Use::landmark); };
  most = smaller(most, extent(room, side) - narrowest_room);
  if (!all_tiles(strip_of(room.grown(1), side, 1), solid)) return 0;
  const Point along{offset(side).y * offset(side).y, offset(side).x * offset(side).x};
  int depth = 0;
  for (; depth < most; ++depth) {
    const Rect line = strip_of(without_strip(room, side, depth), side, 1);
    const Point last{line.right() - 1, line.bottom() - 1};
    if (!solid(line.origin() - along) || !solid(last + along) || !all_tiles(line, unmarked)) break;
  }
  return depth;
}

}  // namespace delvekit::detail
