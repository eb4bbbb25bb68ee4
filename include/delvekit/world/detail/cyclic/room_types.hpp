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
      {"chamber", 7, 14, {1, 4, 2, 1, 0, 3, 0}, 0.3, false},
      {"hall", 9, 16, {0, 2, 2, 1, 3, 0, 1}, 0.5, false},
      {"entrance", 7, 11, {1, 0, 2, 2, 0, 0, 0}, 0, false},
      {"gate", 9, 14, {0, 1, 3, 1, 1, 0, 0}, 0, false},
      {"key", 7, 11, {0, 0, 2, 3, 0, 0, 0}, 0, true},
      {"hazard", 11, 16, {0, 0, 1, 2, 0, 0, 0}, 1, false},
      {"guard", 8, 13, {1, 1, 0, 0, 2, 0, 0}, 0, true},
      {"antechamber", 6, 9, {1, 0, 1, 0, 0, 0, 0}, 0, true},
      {"boss", 14, 21, {0, 0, 1, 3, 2, 0, 0}, 0, true},
      {"false goal", 11, 17, {0, 0, 1, 3, 2, 0, 0}, 0, true},
      {"treasure", 6, 9, {1, 0, 2, 2, 0, 0, 0}, 0, true},
      {"shrine", 8, 11, {0, 0, 1, 3, 0, 0, 0}, 1, true},
      {"store", 5, 9, {2, 1, 0, 0, 0, 0, 0}, 0, true},
      {"secret", 4, 8, {1, 0, 0, 0, 0, 1, 0}, 0, true},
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
  const int least = larger(width + 2, style.least * smaller(pitch, 20) / 16);
  const int most = larger(least + 2 * width, style.most * pitch / 16);
  return {style.name, {least, smaller(most, RoomOptions::longest), shapes}};
}

}  // namespace delvekit::detail
