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
  keep,     ///< halls and crosses round a chasm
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
  /// The weights of boxes, crosses, circles and halls.
  std::array<int, 4> built;
  /// How much more of its rooms is natural than the depth alone would say.
  int wildness;
  std::array<int, 2> plants;
  int river_chance;
};

inline constexpr std::array<ThemeRow, 5> theme_rows{{
    {{6, 1}, Liquid::chasm, {4, 4, 1, 2}, -25, {0, 12}, 0},
    {{4, 3}, Liquid::water, {3, 2, 4, 1}, -5, {6, 18}, 10},
    {{3, 3}, Liquid::water, {4, 2, 3, 1}, 5, {22, 36}, 50},
    {{0, 5}, Liquid::chasm, {2, 1, 3, 1}, 30, {10, 26}, 25},
    {{0, 4}, Liquid::lava, {3, 3, 2, 2}, 0, {0, 0}, 35},
}};

struct Character {
  Lakes lakes;
  std::optional<River> river;
  Accretion rooms;
  Shallows shallows;
  Secrets secrets;
  Plants plants;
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

/// The depth is from 0 to `deepest`.
inline Character draw_character(Theme theme, int depth, Size size, Rng& rng) {
  if (theme == Theme::any) theme = draw_theme(depth, rng);
  const ThemeRow& row = theme_rows[static_cast<std::size_t>(theme) - 1];
  // Sixty-fourths, which no rounding can change.
  const auto share = [&](int least, int most) {
    return (rng.between(least, most) * 64 + 50) / 100 * 0x1p-6;
  };
  const auto one_in = [&](int tiles) {
    return static_cast<int>((size.area() + rng.below(tiles)) / tiles);
  };
  Character it;

  const bool is_dry = depth == 0;
  const Liquid liquid = theme == Theme::caverns && rng.chance(0.5) ? Liquid::water : row.liquid;
  it.lakes = {.liquid = liquid,
              .count = is_dry ? 0 : larger(1, one_in(2000)),
              .share = share(7 + depth / 6, 10 + depth / 4),
              .shallows = 0};
  if (!is_dry && rng.below(100) < row.river_chance && smaller(size.width, size.height) >= 21) {
    it.river = River{.liquid = liquid, .width = rng.between(2, 3), .shallows = 0};
  }
  it.shallows.width = rng.between(2, 3);

  const int natural =
      is_dry ? 0 : larger(5, smaller(25 + 4 * depth + row.wildness + rng.between(-25, 25), 95));
  const auto weight = [&](int of_ten, int percent) {
    return of_ten * percent * rng.between(1, 4) / 4;
  };
  RoomShapes& shapes = it.rooms.shapes;
  shapes.boxes = weight(row.built[0], 100 - natural);
  shapes.crosses = weight(row.built[1], 100 - natural);
  shapes.circles = weight(row.built[2], 100 - natural);
  shapes.halls = weight(row.built[3], 100 - natural);
  shapes.blobs = weight(6, natural);
  shapes.caverns = weight(4, natural);
  shapes.pool_chance = is_dry ? 0 : 0.625;
  shapes.pools = liquid;
  it.rooms.corridor_chance = share(10, 75);
  it.rooms.max_room = rng.between(15, 23);
  it.rooms.loop_share = share(30, 38);
  it.rooms.bridge_chance = share(10, 70);

  it.secrets = {.rooms = one_in(2000), .shortcuts = one_in(6000)};
  it.plants.share = is_dry ? 0 : share(row.plants[0], row.plants[1]);
  return it;
}

}  // namespace detail

}  // namespace delvekit
