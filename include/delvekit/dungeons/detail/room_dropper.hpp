// Drops rooms in an ellipse, one at a time, and pushes each out of those that lie there already.
#pragma once

#include <cassert>
#include <cstdint>

#include <delvekit/grid/canvas.hpp>

#include "floor_finder.hpp"
#include "room_index.hpp"

namespace delvekit::detail {

template <AnyCanvas C>
class RoomDropper {
 public:
  /// Dropping rooms in bands of this many rows keeps the work in the cache.
  static constexpr int band = 128;

  /// The ellipse is `spread` 256ths of the map each way. No room has a side under `min_room`.
  RoomDropper(C& canvas, RoomIndex& rooms, int spread, int min_room)
      : canvas_(canvas),
        rooms_(rooms),
        floors_(canvas.size(), canvas.arena()),
        radius_(std::int64_t{spread} * (half / 256)),
        near_{near_along(canvas.width()), near_along(canvas.height())},
        min_room_(min_room) {}

  /// A random *spot* in the ellipse. A spot is a position that does not depend on the map's size:
  /// each coordinate runs from `-half` at one edge to `half` at the other.
  Point draw_spot() { return draw_spot_in({-half, -half}, {half, half}); }

  /// Which band a spot is in.
  [[nodiscard]] std::int64_t band_of(Point spot) const noexcept {
    return std::int64_t{spot.y + half} * canvas_.height() / (2 * half) / band;
  }

  /// Drops a room, and pushes it out of those that it lands on. If it finds no space in this many
  /// `tries`, it is left out. The first try keeps a further `margin` from other rooms and each
  /// later one less, down to none, which spreads the first rooms evenly.
  void drop(Size size, Point spot, int tries, int margin) {
    assert(tries >= 2);
    const Point spare{canvas_.width() - 2 - size.width, canvas_.height() - 2 - size.height};
    for (int left = tries - 1; left >= 0; --left, spot = draw_spot_around(spot)) {
      const int clear = gap + static_cast<int>(std::int64_t{margin} * left / (tries - 1));
      // The room and the tiles round it, which must have no floor; and the places for their corner.
      const Rect corners{1 - clear, 1 - clear, spare.x + 1, spare.y + 1};
      Rect space{corners.x + offset_of(spot.x, spare.x), corners.y + offset_of(spot.y, spare.y),
                 size.width + 2 * clear, size.height + 2 * clear};
      for (int push = 0;; ++push) {
        canvas_.outline(space.grown(-clear));
        canvas_.step();
        const int top = floors_.first_row(space);
        if (top == FloorFinder::none) return place(space.grown(-clear));
        if (push == most_pushes) break;
        const Point to = clamp_to(corners, pushed_out(space, first_room(space, top)));
        space = {to.x, to.y, space.width, space.height};
      }
    }
  }

 private:
  static constexpr int gap = RoomIndex::gap;
  static_assert(1 + 3 + gap >= FloorFinder::narrowest);  // the border, a room and its gap
  /// From the middle of the map to its edge, in the units of a spot.
  static constexpr int half = 1 << 28;
  /// After these a room only bounces between the same others, and a new spot is better.
  static constexpr int most_pushes = 3;

  void place(Rect room) {
    rooms_.add(room);
    floors_.add(room);
  }

  /// Of the rooms in an area, the first by the reading order of the index's blocks. `top` is the
  /// area's first row with floor.
  [[nodiscard]] DELVEKIT_INLINE Rect first_room(Rect area, int top) const noexcept {
    const int x = floors_.first_column(area.x, top, smaller(top | 3, area.bottom() - 1));
    return rooms_[rooms_.in_block_of({x, top})];
  }

  DELVEKIT_INLINE Point draw_spot_in(Point first, Point end) {
    const auto reach = static_cast<int>(smaller<std::int64_t>(radius_, half));
    first = {larger(first.x, -reach), larger(first.y, -reach)};
    const Rect area{first.x, first.y, smaller(end.x, reach) - first.x,
                    smaller(end.y, reach) - first.y};
    for (;;) {
      const Point spot = canvas_.rng().point_in(area);
      if (squared(spot) <= radius_ * radius_) return spot;
    }
  }

  /// About 48 tiles of a side of the map, in the units of a spot.
  static int near_along(int length) noexcept { return 2 * half / larger(length, 48) * 48; }

  DELVEKIT_INLINE Point draw_spot_around(Point spot) {
    return draw_spot_in(spot - near_, spot + near_ + Point{1, 1});
  }

  /// Turns one coordinate of a spot into a room's offset, from 0 to `spare` tiles. A room that
  /// would leave no space for another on either side, as on a small map, is moved to the edge.
  [[nodiscard]] int offset_of(int share, int spare) const noexcept {
    const auto before = static_cast<int>(std::int64_t{share + half} * (spare + 1) / (2 * half));
    if (larger(before, spare - before) - gap > min_room_) return before;
    return share < 0 ? 0 : spare;
  }

  /// Where the shortest move out of an obstacle takes the corner of an area.
  DELVEKIT_INLINE static Point pushed_out(Rect area, Rect obstacle) noexcept {
    const int west = area.right() - obstacle.x;
    const int east = obstacle.right() - area.x;
    const int north = area.bottom() - obstacle.y;
    const int south = obstacle.bottom() - area.y;
    // A mask of all ones or all zeros selects without a random branch.
    const int sideways = (smaller(west, east) - smaller(north, south)) >> 31;
    return {area.x + ((west < east ? -west : east) & sideways),
            area.y + ((north < south ? -north : south) & ~sideways)};
  }

  C& canvas_;
  RoomIndex& rooms_;
  FloorFinder floors_;
  std::int64_t radius_;
  /// How far a new spot may be from the last.
  Point near_;
  int min_room_;
};

}  // namespace delvekit::detail
