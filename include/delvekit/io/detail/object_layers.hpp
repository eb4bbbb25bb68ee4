// A layout as the object layers of a Tiled map: "rooms", "doors" and "spots".
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include <delvekit/core/layout.hpp>

#include "spots.hpp"

namespace delvekit::detail {

/// Objects are rectangles over their tiles. Ids count from 1, and layer 1 is left for the tiles.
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
                         std::vector<Number> numbers) {
      layers.back().objects.push_back({++objects, type, name, area, std::move(numbers)});
    };
    begin("rooms");
    int index = 0;
    for (const Room& room : layout.rooms) add("room", "", room.bounds, {{"index", index++}});
    begin("doors");
    for (const Door& door : layout.doors) {
      add("door", name_of(door.orientation), {door.at.x, door.at.y, 1, 1},
          {{"passage", door.passage}, {"room_a", door.rooms[0]}, {"room_b", door.rooms[1]}});
    }
    begin("spots");
    for_each_spot(layout, [&](const Spot& spot) {
      add(spot.type_name(), spot.name(), {spot.at.x, spot.at.y, 1, 1}, {});
      if (spot.kind) layers.back().objects.back().numbers.push_back({"kind", *spot.kind});
      if (spot.group != 0) layers.back().objects.back().numbers.push_back({"group", spot.group});
    });
  }

  std::vector<Layer> layers;
  /// How many there are in all layers.
  int objects = 0;
};

}  // namespace delvekit::detail
