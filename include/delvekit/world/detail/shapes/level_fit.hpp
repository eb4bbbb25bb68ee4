// Fits a dungeon or a cave to an area: cut rooms shrink or go, and so do tiny pieces.
//
//     #....+,,,/        #...####/
//     #......./    ->   #...###/        /  the edge of the area
//     #....../          #...##/
#pragma once

#include <cstddef>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/passes/detail/room_shape.hpp>
#include <delvekit/query/dead_ends.hpp>

#include "framed_draft.hpp"

namespace delvekit::detail {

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
        if (is_free(area_, p) && is_door(canvas_.get(p))) canvas_.set(p, Tile::corridor);
      });
    }
    const std::size_t first_room = canvas_.layout().rooms.size();
    Layout& level = canvas_.layout();
    for (const Room& drafted : draft_.layout.rooms) {
      Room& room = add_room(level, draft_.layout, drafted, draft_.frame.origin());
      room.parts == 0 ? fit_box(room) : fit_shape(room);
    }
    tidy_rooms(level);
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

  void fit_box(Room& room) {
    const auto is_inside = [&](Point p) { return is_within(area_, p); };
    if (!room.extent.empty() && !all_tiles(room.extent, is_inside)) room.extent = {};
    const Rect whole = room.bounds = room.bounds.intersection(draft_.frame);
    if (all_tiles(whole, is_inside)) return;
    const Size least{smaller(whole.width, 3), smaller(whole.height, 3)};
    room.bounds = largest_rect(whole, least, is_inside, canvas_.arena());
    for_each_point(whole, [&](Point p) {
      if (!room.bounds.contains(p)) erase(p);
    });
  }

  void fit_shape(Room& room) {
    const auto is_inside = [&](Point p) { return is_within(area_, p); };
    if (all_tiles(room.extent, [&](Point p) { return is_free(area_, p); })) return;
    trim_room(canvas_, canvas_.layout(), room, is_inside);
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
      if ((ground_tiles - Tile::corridor).contains(canvas_.get(p)) || rooms.size() == first_room)
        ++sum;
    });
    for_each_tile_of_tiny([&](Point p, int& /*sum*/) { erase(p); });
  }

  Canvas& canvas_;
  const TileUses& area_;
  const FramedDraft& draft_;
};

}  // namespace delvekit::detail
