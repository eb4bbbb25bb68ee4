// Fits a new room into the rock behind a door, for RoomPacker.
//
//     #####+#######
//     ###.....#....     The room has a random target size. It shrinks where another is in the
//     ###.....#....     way, and stretches over a gap that would be too thin for a further room.
//     #############
#pragma once

#include <cassert>
#include <cstddef>

#include <delvekit/grid/canvas.hpp>

namespace delvekit::detail {

/// A wall as seen from inside its room.
struct RoomWall {
  /// The wall's tile beside the room's first row or column, and how many such tiles it has.
  Point first;
  int length;
  Point along;
  Point outward;
};

constexpr RoomWall wall_of(Rect room, unsigned side) noexcept {
  const Point outward = offset(static_cast<Direction>(side));
  const int vertical = static_cast<int>(side & 1);
  const Point first{outward.x > 0 ? room.right() : room.x + outward.x,
                    outward.y > 0 ? room.bottom() : room.y + outward.y};
  return {first, vertical != 0 ? room.height : room.width, {1 - vertical, vertical}, outward};
}

/// It reads the canvas, and changes no tile.
template <AnyCanvas C>
class RoomFitter {
 public:
  RoomFitter(C& canvas, int min_room, int min_area, Size largest) noexcept
      : rng_(canvas.rng()),
        tiles_(canvas.tile_memory()),
        map_(canvas.size()),
        min_room_(min_room),
        min_area_(min_area),
        largest_(largest) {
    assert(min_room >= 3);  // `fit` looks at every third tile
  }

  /// No room is wider or taller than this.
  [[nodiscard]] Size largest() const noexcept { return largest_; }

  /// A random size of at least the least area.
  Size draw_size(Size most) {
    const int area = min_area_;
    const auto side = [&](int other, int longest) {
      const int least = area <= min_room_ * other ? min_room_ : (area - 1) / other + 1;
      return rng_.between(least, longest);
    };
    const int width = side(most.height, most.width);
    return {width, side(width, most.height)};
  }

  /// How many steps from `p` stay inside the border.
  [[nodiscard]] int steps_inside(Point p, Point step) const noexcept {
    const int onward = step.x * (map_.width - 2 - p.x) + step.y * (map_.height - 2 - p.y);
    return step.x + step.y > 0 ? onward : -step.x * (p.x - 1) - step.y * (p.y - 1);
  }

  [[nodiscard]] std::ptrdiff_t index_of(Point p) const noexcept {
    return p.y * tiles_.stride + p.x;
  }

  /// The room that fits behind a door, or an empty one. Its depth is found first, for a strip three
  /// tiles wide, and it is then widened on each side as far as that depth is free.
  Rect fit(Point door, const RoomWall& wall) {
    const Tile* const at = tiles_.data + index_of(door);
    const std::ptrdiff_t ahead = index_of(wall.outward);
    const std::ptrdiff_t aside = index_of(wall.along);
    // Rooms are at least three tiles across, so looking at every third tile misses none.
    const auto is_rock = [](const Tile* from, std::ptrdiff_t step, int last) {
      auto found = static_cast<unsigned>(from[last * step]);
      for (int i = 0; i < last; i += 3) found |= static_cast<unsigned>(from[i * step]);
      return found == 0;
    };
    const auto is_rock_ahead = [&](int steps) {
      return is_rock(at + steps * ahead - 2 * aside, aside, 4);
    };

    const int least = min_room_;
    const int to_edge = steps_inside(door, wall.outward);
    if (to_edge < least || !is_rock_ahead(1) || !is_rock_ahead(least + 1)) return {};
    const bool vertical = wall.along.y != 0;
    const Size most = vertical ? Size{largest_.height, largest_.width} : largest_;
    const Size target = draw_size(most);

    // Look `least` tiles past the target, to find a gap that would be too thin for another room.
    int free_depth = 0;
    const int horizon = smaller(to_edge, target.height + least + 1);
    while (free_depth < horizon && is_rock_ahead(free_depth + 2)) ++free_depth;
    const int depth = snap(target.height, free_depth, most.height);
    if (depth < least) return {};

    const auto free_aside = [&](int sign, int wanted) {
      const int limit = smaller(steps_inside(door, wall.along * sign), wanted + least + 1);
      int free = 1;
      while (free < limit && is_rock(at + (free + 2) * sign * aside, ahead, depth + 1)) ++free;
      return free;
    };
    const int target_before = rng_.between(1, target.width - 2);
    const int free_before = free_aside(-1, target.width - 2);
    int before = snap(target_before, free_before, most.width - 2);
    const int target_after = larger(1, target.width - 1 - before);
    const int after = snap(target_after, free_aside(1, target_after), most.width - 1 - before);
    // What could not be had on one side of the door is made up on the other.
    if (after < target_after)
      before = snap(target.width - 1 - after, free_before, most.width - 1 - after);

    const Rect room = Rect::spanning(door + wall.outward - wall.along * before,
                                     door + wall.outward * depth + wall.along * after);
    const bool big_enough = before + 1 + after >= least && room.area() >= min_area_;
    return big_enough ? room : Rect{};
  }

 private:
  /// Shrinks a length to the free space, or stretches it over a gap too thin for another room.
  [[nodiscard]] int snap(int target, int free, int most) const noexcept {
    return free <= smaller(most, target + min_room_) ? free : target;
  }

  Rng& rng_;
  TileMemory<Tile> tiles_;
  Size map_;
  int min_room_;
  int min_area_;
  Size largest_;
};

}  // namespace delvekit::detail
