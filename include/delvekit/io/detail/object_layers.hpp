// A layout as the object layers of a Tiled map: "rooms", "doors" and "spots".
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include <delvekit/core/layout.hpp>

#include "outline.hpp"
#include "spots.hpp"

namespace delvekit::detail {

/// An object lies over its tiles. Ids count from 1, and layer 1 is left for the tiles.
struct ObjectLayers {
  struct Number {
    std::string_view name;
    int value = 0;
  };
  struct Object {
    int id = 0;
    std::string_view type;
    std::string_view name;
    Rect area;
    std::vector<Number> numbers;
    /// The corners of one that is no rectangle. Its area then has a place, but no size.
    std::vector<Point> outline{};
    std::vector<Point> nudges{};
  };
  struct Layer {
    std::size_t id = 0;
    std::string_view name;
    std::vector<Object> objects{};
  };

  ObjectLayers() = default;
  explicit ObjectLayers(const Layout& layout) {
    const auto begin = [&](std::string_view name) { layers.push_back({layers.size() + 2, name}); };
    const auto add = [&](std::string_view type, std::string_view name, Rect area,
                         std::vector<Number> numbers) -> Object& {
      layers.back().objects.push_back({++objects, type, name, area, std::move(numbers)});
      return layers.back().objects.back();
    };
    begin("rooms");
    int index = 0;
    for (const Room& room : layout.rooms) {
      Object& object = add("room", room.role.view(), room.box(), {{"index", index++}});
      if (room.parts != 0 || room.box() != room.bounds) {
        const auto [x, y, width, height] = room.bounds;
        object.numbers.insert(
            object.numbers.end(),
            {{"bounds_x", x}, {"bounds_y", y}, {"bounds_width", width}, {"bounds_height", height}});
      }
      if (room.parts == 0) continue;
      object.outline = outline_of(layout, room);
      object.nudges = nudges_of(object.outline, room.box());
      object.area.width = object.area.height = 0;
    }
    begin("doors");
    for (const Door& door : layout.doors) {
      Object& object =
          add("door", name_of(door.orientation), {door.at.x, door.at.y, 1, 1},
              {{"passage", door.passage}, {"room_a", door.rooms[0]}, {"room_b", door.rooms[1]}});
      if (door.secret) object.numbers.push_back({"secret", 1});
    }
    begin("spots");
    for_each_spot(layout, [&](const Spot& spot) {
      Object& object = add(spot.type_name(), spot.name(), {spot.at.x, spot.at.y, 1, 1}, {});
      if (spot.kind) object.numbers.push_back({"kind", *spot.kind});
      if (spot.group != 0) object.numbers.push_back({"group", spot.group});
    });
  }

  std::vector<Layer> layers;
  /// How many there are in all layers.
  int objects = 0;
};

}  // namespace delvekit::detail
