// Where a stair should be in a dungeon: in a room.
//
//     ##########      ##########
//     #..#######      #..###...#     One that falls deep in rock gets a small room of its own, a
//     #..####>##  ->  #..+,+.>.#     *landing*.
//     #..#######      #..###...#
//     ##########      ##########
#pragma once

#include <delvekit/passes/tile_uses.hpp>

namespace delvekit::detail {

constexpr bool is_room_floor(Tile tile) noexcept {
  return tile == Tile::floor || tile == Tile::plants;
}

inline bool has_space_for_landing(const Canvas& canvas, Rect room) {
  const auto only = [&](int within, TileSet kinds) {
    return all_tiles(room.grown(within), [&](Point p) { return kinds.contains(canvas.get(p)); });
  };
  const auto is_clear_of_rooms = [&] {
    for (const Room& other : canvas.layout().rooms) {
      if (other.parts != 0 && other.extent.overlaps(room.grown(1))) return false;
    }
    return true;
  };
  // A corridor may pass its wall, but two rooms need space for two doors that do not touch.
  return canvas.interior().contains(room) && only(1, Tile::wall) &&
         only(3, Tile::wall | Tile::corridor | door_tiles) &&
         only(2, Tile::wall | Tile::corridor) &&
         all_tiles(room, [&](Point p) { return !canvas.layout().is_fixed(p); }) &&
         is_clear_of_rooms();
}

/// Empty if there is no place for one. It keeps clear of the other stair's.
inline Rect landing_for(const Canvas& canvas, Point stair, Point other) {
  for (const int y : {1, 0, 2}) {
    for (const int x : {1, 0, 2}) {
      const Rect room{stair.x - x, stair.y - y, 3, 3};
      if (!room.grown(5).contains(other) && has_space_for_landing(canvas, room)) return room;
    }
  }
  return {};
}

/// Whether the stair is on floor, or can have a landing.
inline bool has_room(const Canvas& canvas, Point stair, Point other) {
  return is_room_floor(canvas.get(stair)) || !landing_for(canvas, stair, other).empty();
}

/// Whether a stair here would need an islet.
constexpr bool is_wet(Tile tile) noexcept {
  return TileSet{Tile::water, Tile::lava, Tile::shallows, Tile::bridge}.contains(tile);
}

/// Whether a stair here leaves the doors and the walls of rooms as they are.
inline bool spares_walls(const Canvas& canvas, Point stair) {
  if (is_room_floor(canvas.get(stair))) return true;
  if (is_wet(canvas.get(stair)) || is_door(canvas.get(stair)) || touches_door(canvas, stair))
    return false;
  for (const Room& room : canvas.layout().rooms) {
    const Rect box = room.parts == 0 ? room.bounds : room.extent;
    if (box.grown(1).contains(stair)) return false;
  }
  return true;
}

}  // namespace delvekit::detail
