// What sets one Delve level apart from another: the options of its steps, drawn from its seed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/dungeons/accretion.hpp>
#include <delvekit/passes/lakes.hpp>
#include <delvekit/passes/plants.hpp>
#include <delvekit/passes/river.hpp>
#include <delvekit/passes/secrets.hpp>

namespace delvekit {

/// The kind of place that a Delve level is.
enum class Theme : std::uint8_t {
  any,      ///< one of the others, by the seed and the depth
  keep,     ///< halls and crosses round a chasm or a moat
  cistern,  ///< round rooms and pools round a lake
  garden,   ///< overgrown ruins, with water and a stream
  caverns,  ///< wild caves, with a chasm or a lake
  forge,    ///< halls and caves round lava
};

namespace detail {

/// At this depth and below, a level is as natural and dangerous as it gets.
inline constexpr int deepest = 12;

/// Shares are in hundredths, and pairs are the least and the most.
struct ThemeRow {
  /// How likely at depth 0, and at the deepest.
  std::array<int, 2> odds;
  Liquid liquid;
  /// That of its ponds, and how often the two change places.
  Liquid other;
  int other_chance;
  /// The weights of rectangles, boxes, crosses, circles and halls.
  std::array<int, 5> built;
  /// How much more of its rooms is natural than the depth alone would say.
  int wildness;
  std::array<int, 2> plants;
  int river_chance;
};

inline constexpr std::array<ThemeRow, 5> theme_rows{{
    {{6, 1}, Liquid::chasm, Liquid::water, 25, {1, 5, 4, 1, 3}, -25, {0, 12}, 0},   // keep
    {{4, 3}, Liquid::water, Liquid::chasm, 0, {1, 3, 2, 4, 1}, -5, {6, 18}, 10},    // cistern
    {{3, 3}, Liquid::water, Liquid::water, 0, {1, 4, 2, 3, 2}, 5, {22, 36}, 50},    // garden
    {{0, 5}, Liquid::chasm, Liquid::water, 40, {1, 3, 1, 2, 1}, 30, {10, 26}, 25},  // caverns
    {{0, 4}, Liquid::lava, Liquid::chasm, 0, {1, 4, 3, 2, 2}, -20, {0, 12}, 35},    // forge
}};

/// As it begins, it is dry.
struct Character {
  Lakes lakes{.count = 0};
  Lakes ponds{.count = 0};
  std::optional<River> river;
  Accretion rooms;
  Shallows shallows{0};
  Secrets secrets;
  Plants plants{0};
};

inline Theme draw_theme(int depth, Rng& rng) noexcept {
  const auto odds = [=](const ThemeRow& row) {
    return row.odds[0] * (deepest - depth) + row.odds[1] * depth;
  };
  int total = 0;
  for (const ThemeRow& row : theme_rows) total += odds(row);
  std::size_t row = 0;
  for (int roll = rng.below(total); roll >= odds(theme_rows[row]); ++row)
    roll -= odds(theme_rows[row]);
  return static_cast<Theme>(row + 1);
}

/// A share between two percentages, in sixty-fourths, which no rounding can change.
inline double draw_share(int least, int most, Rng& rng) noexcept {
  const int parts = (rng.between(least, most) * 64 + 50) / 100;
  return parts * 0x1p-6;
}

/// One for each so many tiles of the map, and one more by chance for the rest.
inline int draw_count(Size size, int tiles, Rng& rng) noexcept {
  return static_cast<int>((size.area() + rng.below(tiles)) / tiles);
}

inline void draw_terrain(Character& it, const ThemeRow& row, int depth, Size size, Rng& rng) {
  const Liquid liquid = rng.below(100) < row.other_chance ? row.other : row.liquid;
  const int ponds = larger(1, draw_count(size, 2200, rng));
  const int lakes = smaller(ponds, usual_lakes(size) + 1);
  it.lakes = {liquid, lakes, draw_share(8 + depth / 6, 10 + depth / 4, rng), 0};
  if (smaller(size.width, size.height) < 21) return;
  if (rng.chance(0.125)) {  // a gorge in place of the lake
    it.river =
        River{.liquid = liquid, .width = rng.between(3, 4), .lengthwise = true, .shallows = 0};
    it.lakes.count = lakes - 1;
  } else if (rng.below(100) < row.river_chance) {
    it.river = River{.liquid = liquid, .width = rng.between(2, 3), .shallows = 0};
    it.lakes.share *= 0.75;
  } else if (rng.chance(0.625)) {
    it.ponds = {liquid == row.liquid ? row.other : row.liquid, ponds, draw_share(3, 4, rng), 0};
  }
}

inline void draw_rooms(Accretion& rooms, const ThemeRow& row, int depth, Size size, Rng& rng) {
  const int wild = 30 + 4 * depth + row.wildness + rng.between(-35, 35);
  const int natural = depth == 0 ? 0 : larger(4, smaller(wild, 100));
  const auto weight = [&](int of_ten, int percent) {
    return of_ten * percent * (1 << rng.below(3)) / 4;
  };
  RoomShapes& shapes = rooms.shapes;
  shapes.rectangles = weight(row.built[0], 100 - natural);
  shapes.boxes = weight(row.built[1], 100 - natural);
  shapes.crosses = weight(row.built[2], 100 - natural);
  shapes.circles = weight(row.built[3], 100 - natural);
  shapes.halls = weight(row.built[4], 100 - natural);
  shapes.blobs = weight(8, natural);
  shapes.caverns = weight(5, natural);
  shapes.pool_chance = depth == 0 ? 0 : 0.375;
  rooms.min_room = 3;
  rooms.max_room =
      static_cast<int>(smaller<std::int64_t>(rng.between(17, 25), 5 + size.area() / 110));
  rooms.corridor_chance = rng.chance(0.5) ? draw_share(0, 25, rng) : draw_share(65, 100, rng);
  rooms.max_corridor = rng.between(6, 9);
  rooms.loop_share = draw_share(28, 34, rng);
  rooms.bridge_chance = draw_share(0, 50, rng);
  rooms.secret_chance = 0.25;
}

/// The depth is from 0 to `deepest`.
inline Character draw_character(Theme theme, int depth, Size size, Rng& rng) {
  if (theme == Theme::any) theme = draw_theme(depth, rng);
  const ThemeRow& row = theme_rows[static_cast<std::size_t>(theme) - 1];
  Character it;
  if (depth > 0) {
    draw_terrain(it, row, depth, size, rng);
    it.shallows.width = rng.between(2, 3);
    it.plants.share = draw_share(row.plants[0], row.plants[1], rng);
  }
  draw_rooms(it.rooms, row, depth, size, rng);
  it.rooms.shapes.pools = it.lakes.liquid;
  it.secrets = {.rooms = draw_count(size, 2000, rng), .shortcuts = 0};
  return it;
}

}  // namespace detail

}  // namespace delvekit
