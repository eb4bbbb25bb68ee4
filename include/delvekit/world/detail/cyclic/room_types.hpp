// The rooms of a cyclic level: the name, size and shapes that suit each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/random.hpp>
#include <delvekit/world/flow_graph.hpp>

namespace delvekit::detail {

/// Those up to `key` may have a side room.
enum class RoomType : std::uint8_t {
  chamber,
  hall,
  entrance,
  gate,
  key,
  hazard,
  guard,
  antechamber,
  boss,
  false_goal,
  treasure,
  shrine,
  store,
  secret,
};

struct RoomStyle {
  const char* name;
  /// Its shortest and longest side, in sixteenths of the side of a room's share of the map.
  int least;
  int most;
  /// The weights of rectangles, boxes, crosses, circles, halls, blobs and caverns.
  std::array<int, 7> shapes;
  double pool_chance;
  /// Whether every way into it has a door.
  bool doors;
};

inline const RoomStyle& style_of(RoomType type) noexcept {
  static constexpr std::array<RoomStyle, 14> styles{{
      {"chamber", 6, 15, {2, 4, 2, 1, 0, 2, 0}, 0.3, false},
      {"hall", 8, 20, {0, 1, 2, 1, 4, 0, 0}, 0.5, false},
      {"entrance", 6, 11, {1, 0, 2, 2, 0, 0, 0}, 0, false},
      {"gate", 8, 15, {0, 0, 2, 0, 3, 0, 0}, 0, false},
      {"key", 6, 11, {0, 0, 2, 3, 0, 0, 0}, 0, true},
      {"hazard", 8, 18, {0, 0, 1, 2, 0, 0, 0}, 1, false},
      {"guard", 7, 14, {1, 1, 0, 0, 2, 0, 0}, 0, true},
      {"antechamber", 5, 8, {1, 0, 1, 0, 0, 0, 0}, 0, true},
      {"boss", 11, 24, {0, 0, 1, 3, 2, 0, 0}, 0, true},
      {"false goal", 9, 18, {0, 0, 1, 3, 2, 0, 0}, 0, true},
      {"treasure", 5, 8, {1, 0, 2, 2, 0, 0, 0}, 0, true},
      {"shrine", 6, 11, {0, 0, 1, 3, 0, 0, 0}, 1, true},
      {"store", 4, 9, {2, 1, 0, 0, 0, 0, 0}, 0, true},
      {"secret", 4, 7, {1, 0, 0, 0, 0, 1, 0}, 0, true},
  }};
  return styles[static_cast<std::size_t>(type)];
}

inline bool has_doors(RoomType type) noexcept { return style_of(type).doors; }

inline FlowRoom room_of(RoomType type, int pitch, int width, Rng& rng) {
  const RoomStyle& style = style_of(type);
  const auto [rectangles, boxes, crosses, circles, halls, blobs, caverns] = style.shapes;
  RoomShapes shapes{rectangles, boxes, crosses, circles, halls, blobs, caverns, style.pool_chance};
  if (type == RoomType::hazard) shapes.pools = rng.chance(0.6) ? Liquid::lava : Liquid::chasm;
  // A high least side would make the layout harder, and gain nothing where there is space.
  const int least = larger(width + 2, style.least * smaller(pitch, 16) / 16);
  const int most = larger(least + 2 * width, style.most * pitch / 16);
  return {style.name, {least, smaller(most, RoomOptions::longest), shapes}};
}

}  // namespace delvekit::detail
