// How a picture of a level looks. Pixels and SVG take the same options and show the same thing.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include <delvekit/core/held.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/grid/rows.hpp>

#include "detail/spots.hpp"
#include "page.hpp"
#include "palette.hpp"
#include "shading.hpp"

namespace delvekit {

/// How a picture shows walls.
enum class WallStyle : std::uint8_t {
  block,  ///< every tile is a square
  thin,   ///< even rows and columns shrink to lines, and solid rock is blank, as in a puzzle book
};

/// What a picture shows, and in which colours.
struct Look {
  /// Pixels a tile, from 1 to 1024. With thin walls a cell and its wall take twice this.
  int scale = 8;
  WallStyle walls = WallStyle::block;
  Palette palette{};
  /// Colours that replace those of the tile kinds; it must have been made for a grid of this size.
  Shading shading{};
  /// A line to draw through the middles of these tiles, such as the solution.
  Held<std::span<const Point>> path{};
  /// The paper to fit it to. An SVG then has its size in millimetres, and pixels have its shape.
  Page page = Page::none;
  /// Whether a picture with a layout shows the room graph: a line for each link, and each role.
  bool graph = false;
  /// With `graph`, rooms are numbered as this walk first enters them. Give `pacing`'s critical
  /// path.
  Held<std::span<const Point>> play{};
};

namespace detail {

/// Where the tiles of one axis lie in a picture.
class Ruler {
 public:
  Ruler(int tiles, const Look& look) noexcept
      : tiles_(tiles),
        has_spare_(look.walls == WallStyle::thin && tiles % 2 == 0 && tiles > 0),
        pitch_(2 * look.scale),
        even_(look.walls == WallStyle::thin ? larger(1, look.scale / 4) : look.scale) {}

  /// Where tile `i` begins.
  [[nodiscard]] std::int64_t edge(int i) const noexcept {
    // The spare row of a maze of even size is part of the border, so the two share one line.
    if (has_spare_ && i >= tiles_ - 1)
      return (tiles_ / 2 - 1) * pitch_ + (i == tiles_ ? even_ : even_ / 2);
    return i / 2 * pitch_ + i % 2 * even_;
  }
  [[nodiscard]] std::int64_t length() const noexcept { return edge(tiles_); }

  /// Where something `side` long begins, if it is centred on tile `i` and kept in the picture.
  [[nodiscard]] std::int64_t centered(int i, int side) const noexcept {
    const std::int64_t wanted = (edge(i) + edge(i + 1) - side) / 2;
    return larger<std::int64_t>(0, smaller(wanted, length() - side));
  }

 private:
  int tiles_;
  bool has_spare_;
  std::int64_t pitch_;
  std::int64_t even_;
};

/// A rectangle of a picture, in pixels.
struct Plate {
  std::int64_t x = 0;
  std::int64_t y = 0;
  int width = 0;
  int height = 0;
};

/// A look, checked and laid over a grid. An *ink* is a number below `ink_count` for a colour.
class Scene {
 public:
  static constexpr std::size_t ink_count =
      tile_kinds.size() + Shading::group_shades + Shading::ramp_shades;

  /// `who` opens the error for a look or a layout that does not suit the grid.
  Scene(const char* who, Size size, const Layout* layout, const Look& look)
      : look_(checked(who, size, look)), columns_(size.width, look), rows_(size.height, look) {
    for (const Point p : look.path) require_inside(who, p, size);
    for (const Point p : look.play) require_inside(who, p, size);
    if (layout != nullptr) require_inside(who, *layout, size);
    Color* next = colors_.data();
    for (const Tile tile : tile_kinds) *next++ = look.palette[tile];
    if (!is_shaded()) return;
    for (const Color color : group_colors) *next++ = color;
    const std::array<Color, 4>& ramp = look.palette.ramp;
    constexpr std::uint8_t stretch = (Shading::ramp_shades - 1) / 3;
    for (std::size_t stop = 0; stop < 3; ++stop) {
      for (std::uint8_t i = 0; i < stretch; ++i)
        *next++ = mix(ramp[stop], ramp[stop + 1], i, stretch);
    }
    *next = ramp.back();
    assert(next == &colors_.back());
  }

  [[nodiscard]] const Ruler& columns() const noexcept { return columns_; }
  [[nodiscard]] const Ruler& rows() const noexcept { return rows_; }
  [[nodiscard]] Color color(std::size_t ink) const noexcept { return colors_[ink]; }
  [[nodiscard]] int path_width() const noexcept { return larger(1, look_.scale * 3 / 8); }

  /// The side of a dot of a label's letters, which are three dots by five.
  [[nodiscard]] int dot() const noexcept { return larger(1, (look_.scale + 2) / 5); }

  /// Where the plate of a label goes: under a tile, clear of the spot on it, and in the picture.
  [[nodiscard]] Plate plate(Point tile, std::size_t letters) const noexcept {
    const int width = (4 * static_cast<int>(letters) + 1) * dot();
    const std::int64_t top = rows_.centered(tile.y, look_.scale) + look_.scale + dot();
    return {columns_.centered(tile.x, width), smaller(top, rows_.length() - 7 * dot()), width,
            7 * dot()};
  }

  [[nodiscard]] bool is_shaded() const noexcept { return look_.shading.size() != Size{}; }
  /// The ink of a tile that has no shade.
  [[nodiscard]] static std::size_t ink(Tile tile) noexcept { return inks[tile]; }
  [[nodiscard]] std::size_t ink(Point p, Tile tile) const noexcept {
    const auto shade = static_cast<std::size_t>(look_.shading.at(p));
    return shade == 0 ? ink(tile) : tile_kinds.size() - 1 + shade;
  }

 private:
  static constexpr TileTable<std::uint8_t> inks{
      [](std::size_t kind) { return static_cast<std::uint8_t>(kind); }};

  static const Look& checked(const char* who, Size size, const Look& look) {
    detail::require_possible(size);
    const Size shaded = look.shading.size();
    Requirements(who)
        .within("scale", look.scale, 1, 1024)
        .that(look.walls <= WallStyle::thin, "walls must be block or thin")
        .that(look.page <= Page::letter, "page must be none, a4 or letter")
        .that(shaded == Size{} || shaded == size, "the shading is for a ", shaded,
              " grid, but this one is ", size)
        .enforce();
    return look;
  }

  const Look& look_;
  Ruler columns_;
  Ruler rows_;
  std::array<Color, ink_count> colors_{};
};

static_assert(group_colors.size() == Shading::group_shades);

}  // namespace detail

}  // namespace delvekit
