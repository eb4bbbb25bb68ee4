// Colours, and the colour schemes of pictures.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <delvekit/core/tile.hpp>

namespace delvekit {

/// Four bytes in this order, as textures take them. Alpha is not premultiplied.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  friend constexpr bool operator==(Color, Color) = default;
};

/// A colour as CSS writes it: `dk::rgb(0xE07A3F)`.
constexpr Color rgb(std::uint32_t hex, std::uint8_t alpha = 255) noexcept {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex), alpha};
}

/// The colour that lies `part / whole` of the way from one to the other.
constexpr Color mix(Color from, Color to, std::uint8_t part, std::uint8_t whole = 255) noexcept {
  if (part >= whole) return to;
  const auto channel = [&](int a, int b) {
    return static_cast<std::uint8_t>((a * (whole - part) + b * part + whole / 2) / whole);
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue),
          channel(from.alpha, to.alpha)};
}

/// A colour scheme. Change what you like: `dk::Palette{.wall = dk::rgb(0x000000)}`.
struct Palette {
  Color wall = rgb(0x1F2030);
  Color floor = rgb(0xE8DCC0);
  Color corridor = rgb(0x9AA5B8);
  Color door = rgb(0xD9772E);
  Color hole = rgb(0x4B3B5C);
  Color start = rgb(0x1E9E5A);
  Color exit = rgb(0xD42F4B);
  Color path = rgb(0xD42F4B);
  Color marker = rgb(0x7A4FC9);
  /// What a ramp of numbers runs through, from the least to the greatest.
  std::array<Color, 4> ramp{rgb(0xFCEEB0), rgb(0xF59E5B), rgb(0xC9508A), rgb(0x5A55B5)};
  Color water = rgb(0x1795C4);
  Color shallows = rgb(0x8AD4E0);
  Color lava = rgb(0xDB4020);
  Color bridge = rgb(0x96683A);
  Color plants = rgb(0x86B562);
  Color secret_door = rgb(0xC84FD0);

  [[nodiscard]] constexpr Color operator[](Tile tile) const noexcept {
    return detail::entry_for(tile, wall, floor, corridor, door, hole, water, shallows, lava, bridge,
                             plants, secret_door);
  }
  friend constexpr bool operator==(const Palette&, const Palette&) = default;
};

namespace palettes {

/// Parchment on night blue; the default.
inline constexpr Palette dusk{};

/// Black on white, for printing.
inline constexpr Palette paper{.wall = rgb(0x000000),
                               .floor = rgb(0xFFFFFF),
                               .corridor = rgb(0xE4E4E4),
                               .door = rgb(0x8C8C8C),
                               .hole = rgb(0x505050),
                               .ramp = {rgb(0xFFFFFF), rgb(0xC6DBEF), rgb(0x6BAED6), rgb(0x2171B5)},
                               .water = rgb(0x6FA8DC),
                               .shallows = rgb(0xB5DDF7),
                               .lava = rgb(0xE8734A),
                               .bridge = rgb(0x9C7238),
                               .plants = rgb(0xB5DBA0),
                               .secret_door = rgb(0x9A3FA8)};

/// White lines on blue.
inline constexpr Palette blueprint{
    .wall = rgb(0xE6F0FF),
    .floor = rgb(0x174A8C),
    .corridor = rgb(0x3A70B5),
    .door = rgb(0xFFC94D),
    .hole = rgb(0x081C38),
    .start = rgb(0x5BE59A),
    .exit = rgb(0xFF7B7B),
    .path = rgb(0xFFC94D),
    .marker = rgb(0xD3A6FF),
    .ramp = {rgb(0x0B2550), rgb(0x1B5FAE), rgb(0x1E9BB5), rgb(0x55C99A)},
    .water = rgb(0x4FD0EE),
    .shallows = rgb(0x2596B8),
    .lava = rgb(0xF0603C),
    .bridge = rgb(0x94703F),
    .plants = rgb(0x2F8F62),
    .secret_door = rgb(0xE070D8)};

/// Greens and earth, for caves and hedges.
inline constexpr Palette moss{.wall = rgb(0x1B2E22),
                              .floor = rgb(0xBFD19B),
                              .corridor = rgb(0x8C9468),
                              .door = rgb(0xA65B2B),
                              .hole = rgb(0x4A4038),
                              .start = rgb(0x1769C2),
                              .ramp = {rgb(0xF4F1BB), rgb(0xA5CF7A), rgb(0x45A081), rgb(0x2B628A)},
                              .water = rgb(0x3FA3D6),
                              .shallows = rgb(0x93D5D0),
                              .lava = rgb(0xE8452A),
                              .bridge = rgb(0xD9A85C),
                              .plants = rgb(0x5E9E45),
                              .secret_door = rgb(0xB45AC0)};

}  // namespace palettes

/// A palette that tools can offer by name.
struct NamedPalette {
  std::string_view name;
  Palette palette;
};

/// Every scheme above, for a menu.
inline constexpr std::array<NamedPalette, 4> named_palettes{{{"dusk", palettes::dusk},
                                                             {"paper", palettes::paper},
                                                             {"blueprint", palettes::blueprint},
                                                             {"moss", palettes::moss}}};

/// The colours that tell rooms, regions and locks apart. Number n has colour n modulo twelve.
inline constexpr std::array<Color, 12> group_colors{
    rgb(0xF2C14E), rgb(0x5DA9E9), rgb(0xE86A6A), rgb(0x6CC38A), rgb(0xB48BE0), rgb(0xF29E6D),
    rgb(0x5CCFC9), rgb(0xEE9BC8), rgb(0xB5CC5A), rgb(0x8791E8), rgb(0xC49A6C), rgb(0xA9DDF0)};

}  // namespace delvekit
