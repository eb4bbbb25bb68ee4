// Steps of a plan with random options. The registry describes them, so a new option is soaked too.
#pragma once

#include <string_view>

#include <delvekit/catalog/about.hpp>
#include <delvekit/data/plan.hpp>

#include "json_text.hpp"

namespace soak {

/// With no limit on work, and with "forwarded": a game's wrapper that only hands its canvas on.
dk::Result<dk::Plan> read_plan(std::string_view text);

/// The type of any maze, any dungeon but Cyclic, or any pass that needs no more than a level.
std::string_view draw_type(Dice& dice, dk::Family family);

/// Its options mostly suit this size. A sixth of the time, several are extreme together.
Json draw_step(Dice& dice, std::string_view type, dk::Size size);

/// The shapes of rooms, as an object.
Json draw_shapes(Dice& dice);

}  // namespace soak
