// Drops rooms in an ellipse, one at a time, and pushes each out of those that lie there already.
#pragma once

#include <cassert>
#include <cstdint>

#include <delvekit/grid/canvas.hpp>

#include "room_index.hpp"

namespace delvekit::detail {

template <AnyCanvas C>
class RoomDropper {
 public:
  /// The ellipse is `spread` 256ths of the map each way. No room has a side under `min_room`.
  RoomDropper(C& canvas, RoomIndex& rooms, int spread, int min_room) noexcept
      : canvas_(canvas),
        rooms_(rooms),
        radius_(std::int64_t{spread} * (half / 256)),
        min_room_(min_room) {}

  /// A random *spot* in the ellipse. A spot is a position that does not depend on the map's size:
  /// each coordinate runs from `-half` at one edge to `half` at the other.
  Point draw_spot() { return draw_spot_in({-half, -half, 2 * half, 2 * half}); }

  /// Which band of 128 rows a spot is in. Dropping rooms band by band keeps the work in the cache.
  [[nodiscard]] std::int64_t band_of(Point spot) const noexcept {
    return std::int64_t{spot.y + half} * canvas_.height() / (2 * half) / 128;
  }

  /// Drops a room, and pushes it out of those that it lands on. If it finds no space in this many
  /// `tries`, it is left out. The first try keeps a further `margin` from other rooms and each
  /// later one less, down to none, which spreads the first rooms evenly.
  void drop(Size size, Point spot, int tries, int margin) {
    assert(tries >= 2);
    const Rect corners{1, 1, canvas_.width() - 1 - size.width, canvas_.height() - 1 - size.height};
    for (int left = tries - 1; left >= 0; --left, spot = draw_spot_around(spot)) {
      const int clear = gap + static_cast<int>(std::int64_t{margin} * left / (tries - 1));
      Point at{1 + offset_of(spot.x, corners.width - 1), 1 + offset_of(spot.y, corners.height - 1)};
      // After a few pushes it only bounces between the same rooms, and a new spot is better.
      for (int push = 0; push < 4; ++push) {
        const Rect room{at.x, at.y, size.width, size.height};
        canvas_.outline(room);
        canvas_.step();
        const int other = rooms_.find(room.grown(clear));
        if (other == no_room) return rooms_.add(room);
        at = clamp_to(corners, at + shortest_push(room, rooms_[other].grown(clear)));
      }
    }
  }

 private:
  static constexpr int gap = RoomIndex::gap;
  /// From the middle of the map to its edge, in the units of a spot.
  static constexpr int half = 1 << 28;

  Point draw_spot_in(Rect area) {
    const auto reach = static_cast<int>(smaller<std::int64_t>(radius_, half));
    area = area.intersection({-reach, -reach, 2 * reach, 2 * reach});
    for (;;) {
      const Point spot = canvas_.rng().point_in(area);
      if (squared(spot) <= radius_ * radius_) return spot;
    }
  }

  /// Within about 48 tiles each way.
  Point draw_spot_around(Point spot) {
    const auto reach = [](int length) { return 2 * half / larger(length, 48) * 48; };
    const Point most{reach(canvas_.width()), reach(canvas_.height())};
    return draw_spot_in(Rect::spanning(spot - most, spot + most));
  }

  /// Turns one coordinate of a spot into a room's offset, from 0 to `spare` tiles. A room that
  /// would leave no space for another on either side, as on a small map, is moved to the edge.
  [[nodiscard]] int offset_of(int share, int spare) const noexcept {
    const auto before = static_cast<int>(std::int64_t{share + half} * (spare + 1) / (2 * half));
    if (larger(before, spare - before) - gap > min_room_) return before;
    return share < 0 ? 0 : spare;
  }

  /// The shortest move that takes a room out of an obstacle.
  static Point shortest_push(Rect room, Rect obstacle) noexcept {
    const auto shorter = [](int back, int forth) { return back < forth ? -back : forth; };
    const int x = shorter(room.right() - obstacle.x, obstacle.right() - room.x);
    const int y = shorter(room.bottom() - obstacle.y, obstacle.bottom() - room.y);
    return manhattan({}, {x, 0}) < manhattan({}, {0, y}) ? Point{x, 0} : Point{0, y};
  }

  C& canvas_;
  RoomIndex& rooms_;
  std::int64_t radius_;
  int min_room_;
};

}  // namespace delvekit::detail
