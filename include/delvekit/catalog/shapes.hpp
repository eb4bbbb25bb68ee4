// The options that several algorithms share: liquids, and the shapes of rooms.
#pragma once

#include <array>
#include <string_view>

#include <delvekit/dungeons/room_shapes.hpp>

#include "about.hpp"

namespace delvekit {

template <>
struct About<DrawnShape> {
  static void options(DrawnShape& shape, auto&& visit) {
    visit(OptionInfo{"tiles", "Its floor, in one piece, and any pool"}, shape.tiles);
    visit(OptionInfo{"weight", "How often it is tried, against the other shapes", 0, 10},
          shape.weight);
  }
};

namespace detail {

inline constexpr std::array<std::string_view, 3> liquid_names{"water", "lava", "chasm"};

constexpr OptionInfo liquid_option(std::string_view name, std::string_view help) noexcept {
  return {.name = name, .help = help, .enum_name = "Liquid", .choices = liquid_names};
}

void describe_shapes(RoomShapes& shapes, auto&& visit) {
  visit(OptionInfo{"shapes.rectangles", "The weight of plain rectangles", 0, 10},
        shapes.rectangles);
  visit(OptionInfo{"shapes.boxes", "The weight of boxes that overlap", 0, 10}, shapes.boxes);
  visit(OptionInfo{"shapes.crosses", "The weight of crosses", 0, 10}, shapes.crosses);
  visit(OptionInfo{"shapes.circles", "The weight of circles and octagons", 0, 10}, shapes.circles);
  visit(OptionInfo{"shapes.halls", "The weight of pillared halls", 0, 10}, shapes.halls);
  visit(OptionInfo{"shapes.blobs", "The weight of small natural chambers", 0, 10}, shapes.blobs);
  visit(OptionInfo{"shapes.caverns", "The weight of caverns", 0, 10}, shapes.caverns);
  visit(OptionInfo{"shapes.pool_chance", "The chance of a pool in a circle or cross"},
        shapes.pool_chance);
  visit(liquid_option("shapes.pools", "What pools hold"), shapes.pools);
}

/// For an algorithm that has `shapes`.
struct DrawnShapes {
  static void more_options(auto& algorithm, auto&& visit) {
    visit(OptionInfo{"shapes.drawn", "Shapes of your own"}, algorithm.shapes.drawn);
  }
};

}  // namespace detail

}  // namespace delvekit
