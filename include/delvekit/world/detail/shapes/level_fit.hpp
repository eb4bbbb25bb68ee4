// Fits a dungeon or a cave to an area: cut rooms shrink or go, and so do tiny pieces.
//
//     #....+,,,/        #...####/
//     #......./    ->   #...###/        /  the edge of the area
//     #....../          #...##/
#pragma once

#include <concepts>
#include <cstddef>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/query/dead_ends.hpp>

#include "framed_draft.hpp"

namespace delvekit::detail {

/// The largest rectangle within `bounds` whose tiles all pass `test` and whose sides are at least
/// `least`; empty if there is none. Time is linear in the bounds.
template <std::predicate<Point> Test>
Rect largest_rect(Rect bounds, Size least, Test test, Arena arena) {
  // The passing tiles that end in this row, by column, and the columns where that rises.
  Buffer<int> heights(bounds.width + 1, arena);
  heights.fill_bytes(0);
  Buffer<int> rising(arena);
  Rect best;
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    rising.clear();
    for (int x = 0; x <= bounds.width; ++x) {
      if (x < bounds.width) heights[x] = test(Point{bounds.x + x, y}) ? heights[x] + 1 : 0;
      while (!rising.empty() && heights[rising.back()] >= heights[x]) {
        const int height = heights[rising.pop_back()];
        const int left = rising.empty() ? 0 : rising.back() + 1;
        const Rect found{bounds.x + left, y + 1 - height, x - left, height};
        const bool will_do = found.width >= least.width && height >= least.height;
        if (will_do && found.area() > best.area()) best = found;
      }
      rising.push_back(x);
    }
  }
  return best;
}

/// It works on a plain canvas even when the level is watched.
class LevelFit {
 public:
  LevelFit(Canvas& canvas, const TileUses& area, const FramedDraft& draft) noexcept
      : canvas_(canvas), area_(area), draft_(draft) {}

  /// Lists in `stumps` the dead ends that the draft did not have.
  void run(Buffer<Point>& stumps) {
    Buffer<Point> fixed_doors(canvas_.arena());
    for_each_door(canvas_, canvas_.arena(), [&](Point p) { fixed_doors.push_back(p); });
    copy_free_tiles(draft_, area_, canvas_);
    for (const Point door : fixed_doors) {
      for_each_point(Rect{door.x, door.y, 1, 1}.grown(1), [&](Point p) {
        if (is_free(area_, p) && canvas_.get(p) == Tile::door) canvas_.set(p, Tile::corridor);
      });
    }
    const std::size_t first_room = canvas_.layout().rooms.size();
    for (const Room& room : draft_.layout.rooms) fit(room.bounds);
    remove_tiny_pieces(first_room);
    for (const Point p : dead_ends(canvas_, walkable, canvas_.arena())) {
      int exits = 0;
      for (const Direction side : directions)
        exits += is_walkable(draft_.get(p + offset(side))) ? 1 : 0;
      if (exits > 1 && is_free(area_, p)) stumps.push_back(p);
    }
  }

 private:
  /// A piece with less floor than this and no room is not worth a tunnel.
  static constexpr int least_floor = 9;

  void erase(Point p) {
    if (is_free(area_, p)) canvas_.set(p, Tile::wall);
  }

  void fit(Rect room) {
    room = {room.x + draft_.frame.x, room.y + draft_.frame.y, room.width, room.height};
    room = room.intersection(draft_.frame);
    const auto is_inside = [&](Point p) { return is_within(area_, p); };

    Rect kept = room;
    if (!all_tiles(room, is_inside)) {
      const Size least{smaller(room.width, 3), smaller(room.height, 3)};
      kept = largest_rect(room, least, is_inside, canvas_.arena());
      for_each_point(room, [&](Point p) {
        if (!kept.contains(p)) erase(p);
      });
    }
    if (!kept.empty()) canvas_.layout().rooms.push_back({kept});
  }

  void remove_tiny_pieces(std::size_t first_room) {
    const Regions pieces = regions(canvas_, walkable, canvas_.arena());
    Buffer<int> worth(pieces.count(), canvas_.arena());
    worth.fill_bytes(0);
    const List<Room>& rooms = canvas_.layout().rooms;
    for (std::size_t room = first_room; room < rooms.size(); ++room) {
      const int piece = pieces.at(rooms[room].bounds.origin());
      if (piece != no_region) worth[piece] = least_floor;
    }
    const auto for_each_tile_of_tiny = [&](auto visit) {
      for (int y = 0; y < canvas_.height(); ++y) {
        for (const Regions::Run& run : pieces.runs(y)) {
          int& sum = worth[run.region];
          for (int x = run.x; x < run.end && sum < least_floor; ++x) visit(Point{x, y}, sum);
        }
      }
    };
    for_each_tile_of_tiny([&](Point p, int& sum) {
      if (!is_free(area_, p)) sum = least_floor;
      if (canvas_.get(p) == Tile::floor || rooms.size() == first_room) ++sum;
    });
    for_each_tile_of_tiny([&](Point p, int& /*sum*/) { erase(p); });
  }

  Canvas& canvas_;
  const TileUses& area_;
  const FramedDraft& draft_;
};

}  // namespace delvekit::detail
