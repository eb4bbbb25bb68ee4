#include "tiled_rooms.hpp"

#include <delvekit/passes/detail/room_shape.hpp>

namespace cli {
namespace {

/// It keeps the bounds that it was saved with, unless they have been painted over. They are empty
/// if it has no floor.
dk::Room room_of(const RoomObject& drawn, const dk::Grid& tiles, dk::Layout& layout) {
  const Element& object = drawn.object;
  const auto is_in = [&](dk::Point p) {
    return drawn.outline.covers(p) && !dk::is_door(tiles.get(p));
  };
  dk::Room room{.bounds = {}, .role = object.text("name")};
  const dk::Rect box = drawn.outline.box(tiles.size());
  if (!box.empty()) dk::detail::set_shape(tiles, layout, room, box, is_in);

  const dk::Rect saved{
      object.whole_property("bounds_x", 0, 0), object.whole_property("bounds_y", 0, 0),
      object.whole_property("bounds_width", 0, 0), object.whole_property("bounds_height", 0, 0)};
  const auto is_floor = [&](dk::Point p) { return is_in(p) && dk::is_walkable(tiles.get(p)); };
  if (!saved.empty() && room.extent.contains(saved) && dk::detail::all_tiles(saved, is_floor))
    room.bounds = saved;
  if (room.parts == 1) {
    layout.room_parts.pop_back();
    room.first_part = room.parts = 0;
  }
  return room;
}

}  // namespace

void add_rooms(Sketch& sketch, const std::vector<RoomObject>& rooms) {
  if (rooms.empty()) return;
  dk::Layout& layout = sketch.layout;
  dk::BitGrid taken(sketch.tiles().width(), sketch.tiles().height());
  for (const RoomObject& drawn : rooms) {
    const std::string who = "the room at " + studio::text_of(drawn.outline.middle());
    if (drawn.object.text("name").size() > dk::Name::longest)
      throw studio::Refusal(who, " has a name over 31 bytes");
    const dk::Room room = room_of(drawn, sketch.tiles(), layout);
    if (room.bounds.empty()) continue;
    dk::detail::for_each_tile(layout, layout.rooms.emplace_back(room), [&](dk::Point p) {
      if (taken.get(p) != dk::Tile::wall) throw studio::Refusal(who, " overlaps another");
      taken.set(p, dk::Tile::floor);
    });
  }
  if (layout.rooms.size() < rooms.size())
    sketch.remarks.emplace_back("rooms that have no floor are passed over");
}

}  // namespace cli
