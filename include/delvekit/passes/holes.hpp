// Holes sinks pits into the floor: one can see and fly across them, but must walk round.
//
//     ##########      ##########
//     #........#      #..:::...#
//     #........#  ->  #...::...#
//     +........#      +........#
//     ##########      ##########
//
// Each pit grows from one tile by taking neighbours at random (Eden's growth), but never one that a
// route needs. Time is linear in the map and the pits.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/core/requirements.hpp>

#include "detail/room_strips.hpp"

namespace delvekit {

/// Every route stays open. A pit is part of its room, whose bounds shrink to leave it out. In a
/// rectangular room it lies along a wall that has no door.
struct Holes {
  /// The most tiles in a pit. The least is half of this.
  int max_area = 14;
  /// Outside rooms, a pit is tried in each square of this side.
  int spacing = 12;
  /// The chance of a pit in each room that has space for one.
  double room_chance = 0.5;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("Holes")
        .at_least("max_area", max_area, 1)
        .at_least("spacing", spacing, 2)
        .chance("room_chance", room_chance)
        .problem();
  }

  template <AnyCanvas C>
  void apply(C& canvas) const {
    canvas.phase("holes");
    const detail::LevelEditor<C> editor(canvas);
    detail::Buffer<Point> rim(canvas.arena());
    detail::furnish_rooms(
        editor, room_chance, [&](Rect& bounds) { sink_in_room(editor, bounds, rim); },
        [&](Rect extent, auto may_block) {
          if (extent.area() >= 4 * std::int64_t{max_area})
            sink_within(editor, extent, rim, may_block);
        });

    const Rect inside = canvas.interior();
    const auto outside_rooms = [&](Point p) { return !editor.has(p, Use::room | Use::room_wall); };
    for (Rect square{1, 1, 0, 0}; square.y < inside.bottom(); square.y += square.height) {
      square.height = detail::smaller(spacing, inside.bottom() - square.y);
      for (square.x = 1; square.x < inside.right(); square.x += square.width) {
        square.width = detail::smaller(spacing, inside.right() - square.x);
        sink_within(editor, square, rim, outside_rooms);
      }
    }
  }

 private:
  template <AnyCanvas C, class Allowed>
  void sink_within(const detail::LevelEditor<C>& editor, Rect area, detail::Buffer<Point>& rim,
                   Allowed allowed) const {
    for (int tries = 0; tries < 4; ++tries) {
      if (sink(editor, editor.canvas().rng().point_in(area), rim, allowed)) break;
    }
  }

  /// Grows a pit over the tiles that are `allowed`. False if it cannot begin here.
  template <AnyCanvas C, class Allowed>
  bool sink(const detail::LevelEditor<C>& editor, Point first, detail::Buffer<Point>& rim,
            Allowed allowed) const {
    if (!allowed(first) || !editor.can_block(first)) return false;
    C& canvas = editor.canvas();
    rim.clear();
    rim.push_back(first);
    for (int left = canvas.rng().between(max_area - max_area / 2, max_area);
         left > 0 && !rim.empty();) {
      const Point p = detail::take_from_rim(rim, canvas.rng());
      if (!allowed(p) || !editor.can_block(p)) continue;
      canvas.set(p, Tile::hole);
      --left;
      for (const Direction side : directions) {
        if (is_walkable(editor.tile(p + offset(side)))) rim.push_back(p + offset(side));
      }
    }
    canvas.step();
    return true;
  }

  template <AnyCanvas C>
  void sink_in_room(const detail::LevelEditor<C>& editor, Rect& room,
                    detail::Buffer<Point>& rim) const {
    Rng& rng = editor.canvas().rng();
    Direction side = Direction::north;
    int depth = 0;
    for (int turn = rng.below(4), last = turn + 4; turn < last; ++turn) {
      const auto way = static_cast<Direction>(turn % 4);
      const int spare = detail::spare_depth(editor, room, way, detail::extent(room, way) / 2);
      if (spare > depth) side = way;
      depth = detail::larger(depth, spare);
    }
    if (depth < 2) return;
    const Rect strip = detail::strip_of(room, side, depth);
    sink(editor, rng.point_in(strip), rim, [&](Point p) { return strip.contains(p); });

    // The room keeps the part of the strip that the pit did not reach.
    const auto is_floor = [&](Point p) { return is_walkable(editor.tile(p)); };
    while (depth > 0 && detail::all_tiles(detail::strip_of(detail::strip_of(room, side, depth),
                                                           opposite(side), 1),
                                          is_floor)) {
      --depth;
    }
    room = detail::without_strip(room, side, depth);
  }
};

}  // namespace delvekit
