// How a room makes space for what is solid, and still has bounds that are all walkable.
//
//     ##########
//     #ssssssss#     It gives up a strip along a wall that has no way in from outside. The floor
//     #ssssssss#     there stays in the room, but is no longer within its bounds. Since the strip
//     +........#     touches no other room or passage, the room graph and the doors do not change.
//     #........#     A shaped room has no such walls, and finds its bounds anew.
#pragma once

#include "level_editor.hpp"
#include "room_shape.hpp"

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
  most = smaller(most, extent(room, side) - narrowest_room);
  if (most <= 0) return 0;
  const auto solid = [canvas = editor.canvas()](Point p) { return !is_walkable(canvas.get(p)); };
  const Point inward = offset(opposite(side));
  const Point along{inward.y * inward.y, inward.x * inward.x};
  const int length = along.x * room.width + along.y * room.height;
  Point first = strip_of(room, side, 1).origin();
  for (int i = -1; i <= length; ++i) {
    if (!solid(first - inward + along * i)) return 0;
  }
  int depth = 0;
  for (; depth < most && solid(first - along) && solid(first + along * length); ++depth) {
    bool has_landmark = false;
    for (int i = 0; i < length; ++i) has_landmark |= editor.has(first + along * i, Use::landmark);
    if (has_landmark) break;
    first = first + inward;
  }
  return depth;
}

/// Calls `furnish(bounds)` or `furnish_shape(may_block)`, with this chance for each room that may
/// change. The first shrinks the bounds; the second blocks only tiles that pass `may_block(point)`.
template <AnyCanvas C, class Furnish, class FurnishShape>
void furnish_rooms(const LevelEditor<C>& editor, double chance, Furnish furnish,
                   FurnishShape furnish_shape) {
  C& canvas = editor.canvas();
  Layout& level = canvas.layout();
  for (Room& room : level.rooms) {
    if (room.parts != 0 && editor.has(room.bounds.origin(), Use::kept)) continue;
    if (!canvas.rng().chance(chance)) continue;
    if (room.parts == 0) {
      const Rect whole = room.box();
      furnish(room.bounds);
      if (room.bounds != whole) room.extent = whole;
      continue;
    }
    const auto is_in = [&](Point p) { return covers(level.parts_of(room), p); };
    // Away from the ways out, so that the room stays one piece.
    furnish_shape(room.extent, [&](Point p) {
      return p != room.bounds.center() && is_in(p) &&
             all_tiles(Rect{p.x, p.y, 1, 1}.grown(1), [&](Point it) {
               return !is_walkable(canvas.get(it)) || editor.has(it, Use::room);
             });
    });
    room.bounds = find_bounds(canvas, room.extent, is_in, canvas.arena());
  }
}

}  // namespace delvekit::detail
