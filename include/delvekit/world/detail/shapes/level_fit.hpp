// Fits a dungeon or a cave to an area: cut rooms shrink or go, and so do tiny pieces.
//
//     #....+,,,/        #...####/
//     #......./    ->   #...###/        /  the edge of the area
//     #....../          #...##/
#pragma once

#include <cstddef>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/passes/detail/room_shape.hpp>
#include <delvekit/query/detail/runs.hpp>

#include "framed_draft.hpp"

namespace delvekit::detail {

/// It works on a plain canvas even when the level is watched.
class LevelFit {
 public:
  /// `within` is the tiles of the area where the level may run.
  LevelFit(Canvas& canvas, const TileUses& area, const BitRows& within,
           const FramedDraft& draft) noexcept
      : canvas_(canvas), area_(area), within_(within), draft_(draft) {}

  /// Lists in `stumps` the dead ends that the draft did not have. Returns the canvas's regions.
  Runs run(Buffer<Point>& stumps) {
    const Buffer<Point> fixed_doors = find_doors(canvas_, canvas_.arena());
    copy_free_tiles(draft_, area_, canvas_);
    for (const Point door : fixed_doors) {
      for_each_point(Rect{door.x, door.y, 1, 1}.grown(1), [&](Point p) {
        if (is_free(area_, p) && is_door(canvas_.get(p))) canvas_.set(p, Tile::corridor);
      });
    }
    const std::size_t first_room = canvas_.layout().rooms.size();
    Layout& level = canvas_.layout();
    level.rooms.reserve(first_room + draft_.layout.rooms.size());
    for (const Room& drafted : draft_.layout.rooms) {
      Room& room = add_room(level, draft_.layout, drafted, draft_.frame.origin());
      room.parts == 0 ? fit_box(room) : fit_shape(room);
    }
    tidy_rooms(level);
    BitRows open = bits_of<walkable>(canvas_);
    Runs pieces(open, canvas_.arena());
    remove_tiny_pieces(open, pieces, first_room);
    BitRows ends(open.size(), canvas_.arena());
    ends.assign([&](Point first) { return dead_ends_of(open, first); });
    ends.for_each_open([&](Point p) {
      int exits = 0;
      for (const Direction side : directions)
        exits += is_walkable(draft_.get(p + offset(side))) ? 1 : 0;
      if (exits > 1 && is_free(area_, p)) stumps.push_back(p);
    });
    return pieces;
  }

 private:
  /// A piece with less floor than this and no room is not worth a tunnel.
  static constexpr int least_floor = 9;

  /// Walls up the free tiles of a rectangle on the canvas.
  void erase(Rect part) noexcept {
    for (int y = part.y; y < part.bottom(); ++y) {
      const Use* const uses = area_.row(y);
      Tile* const tiles = canvas_.tile_memory().row(y);
      for (int x = part.x; x < part.right(); ++x)
        tiles[x] = static_cast<Tile>(static_cast<int>(tiles[x]) & -int{uses[x] != Use::none});
    }
  }

  void fit_box(Room& room) {
    const auto is_inside = [&](Rect part) {
      return lies_within(part, within_.size()) && within_.all_open(part);
    };
    if (!room.extent.empty() && !is_inside(room.extent)) room.extent = {};
    const Rect whole = room.bounds = room.bounds.intersection(draft_.frame);
    if (whole.empty() || is_inside(whole)) return;
    const Size least{smaller(whole.width, 3), smaller(whole.height, 3)};
    // It is `is_within`, without the test of range.
    const auto may_hold_room = [&](Point p) {
      return (static_cast<int>(area_.row(p.y)[p.x]) & static_cast<int>(Use::fixed)) == 0;
    };
    room.bounds = largest_rect(whole, least, may_hold_room, canvas_.arena());
    if (room.bounds.empty()) return erase(whole);
    for (const Rect strip : strips_round(room.bounds, whole)) erase(strip);
  }

  void fit_shape(Room& room) {
    const auto is_inside = [&](Point p) { return is_within(area_, p); };
    if (all_tiles(room.extent, [&](Point p) { return is_free(area_, p); })) return;
    trim_room(canvas_, canvas_.layout(), room, is_inside);
  }

  void remove_tiny_pieces(BitRows& open, Runs& pieces, std::size_t first_room) {
    Buffer<int> worth(pieces.count(), canvas_.arena());
    worth.fill_bytes(0);
    const List<Room>& rooms = canvas_.layout().rooms;
    for (std::size_t room = first_room; room < rooms.size(); ++room) {
      const int piece = pieces.at(rooms[room].bounds.origin());
      if (piece != no_region) worth[piece] = least_floor;
    }
    const TileSet counted = rooms.size() == first_room ? walkable : ground_tiles - Tile::corridor;
    struct Part {
      Rect tiles;
      int piece;
    };
    Buffer<Part> doubtful(canvas_.arena());
    doubtful.reserve(32);
    pieces.for_each([&](const Run& run, int y) {
      int& sum = worth[run.region];
      if (sum >= least_floor) return;
      for (Point p{run.x, y}; p.x < run.end && sum < least_floor; ++p.x) {
        if (!is_free(area_, p)) sum = least_floor;
        sum += counted.contains(canvas_.get(p)) ? 1 : 0;
      }
      doubtful.push_back({{run.x, y, run.end - run.x, 1}, run.region});
    });
    for (const auto& [tiles, piece] : doubtful) {
      if (worth[piece] >= least_floor) continue;
      erase(tiles);
      open.close(tiles);
    }
    pieces.keep_only([&](int piece) { return worth[piece] >= least_floor; });
  }

  Canvas& canvas_;
  const TileUses& area_;
  const BitRows& within_;
  const FramedDraft& draft_;
};

}  // namespace delvekit::detail
