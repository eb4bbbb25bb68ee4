// The rooms of a Tiled map, from its objects of the class "room".
#pragma once

#include "outline.hpp"
#include "sketch.hpp"

namespace cli {

struct RoomObject {
  Element object;
  Outline outline;
};

/// Once all the tiles are drawn. An object's name is its room's role.
void add_rooms(Sketch& sketch, const std::vector<RoomObject>& rooms);

}  // namespace cli
