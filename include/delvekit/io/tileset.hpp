// The tileset that a Tiled map draws with: the game's own, or a small one made here.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <delvekit/core/held.hpp>

#include "detail/terrain.hpp"
#include "pixels.hpp"

namespace delvekit {

/// The id that leaves a tile of the map empty.
inline constexpr int no_tile_id = -1;

/// Which tile of the tileset stands for each kind, counted from 0 as Tiled's inspector shows them.
struct TileIds {
  int wall = 0;
  int floor = 1;
  int corridor = 2;
  int door = 3;
  int hole = 4;
  /// Terrain with no id takes that of the nearest kind above, which is as walkable and as clear.
  std::optional<int> water{};
  std::optional<int> shallows{};
  std::optional<int> lava{};
  std::optional<int> bridge{};
  std::optional<int> plants{};
  std::optional<int> secret_door{};

  /// The id that this kind has for itself, if any.
  [[nodiscard]] constexpr std::optional<int> own(Tile tile) const noexcept {
    using Id = std::optional<int>;
    return detail::entry_for(tile, Id(wall), Id(floor), Id(corridor), Id(door), Id(hole), water,
                             shallows, lava, bridge, plants, secret_door);
  }

  [[nodiscard]] constexpr int operator[](Tile tile) const noexcept {
    if (const std::optional<int> id = own(tile)) return *id;
    if (tile == Tile::bridge) return corridor;
    return is_door(tile) ? door : is_walkable(tile) ? floor : hole;
  }
};

/// The defaults describe `tileset_pixels()`, saved beside the map as delvekit-tiles.png. A map with
/// terrain also draws with `terrain_tileset_pixels()`, saved as `terrain_file()`.
struct Tileset {
  /// A path from the map's folder: to an image, or to one of Tiled's tileset files (.tsx, .tsj or
  /// .json), which knows its own image, margin and spacing.
  Text file = "delvekit-tiles.png";
  /// The pixels in a tile.
  Size tile{16, 16};
  /// The pixels in the image.
  Size image{80, 16};
  /// The pixels round the image's tiles, and between them.
  int margin = 0;
  int spacing = 0;
  TileIds ids{};

  /// Whether `file` is one of Tiled's tileset files.
  [[nodiscard]] constexpr bool is_external() const noexcept {
    return has_extension(".tsx") || has_extension(".tsj") || has_extension(".json");
  }

  /// How many tiles the image has across and down. The tileset must be valid.
  [[nodiscard]] constexpr Size tiles() const noexcept {
    return {(image.width - margin + spacing) / (tile.width + spacing),
            (image.height - margin + spacing) / (tile.height + spacing)};
  }

  /// The second image, from which the library's own tileset draws terrain that has no id. It is
  /// `file` with "delvekit-terrain" for the "delvekit-tiles" that opens its name. Any other name or
  /// size is a game's own tileset, for which this is empty.
  [[nodiscard]] std::string terrain_file() const {
    constexpr std::string_view stem = "delvekit-tiles";
    const std::size_t name = file.find_last_of("/\\") + 1;
    const bool is_ours = file.substr(name).starts_with(stem) && !is_external() &&
                         tile == Size{16, 16} && image == Size{80, 16} && margin == 0 &&
                         spacing == 0;
    return is_ours ? std::string(file).replace(name, stem.size(), "delvekit-terrain") : "";
  }

  /// Why Tiled could not draw a map with this tileset, if it could not.
  [[nodiscard]] Problem validate() const noexcept {
    constexpr int longest = 1 << 15;
    Requirements all("Tileset");
    all.that(!file.empty(), "file must name an image or a tileset file")
        .within("tile.width", tile.width, 1, longest)
        .within("tile.height", tile.height, 1, longest);
    if (!is_external()) {
      all.within("margin", margin, 0, longest).within("spacing", spacing, 0, longest);
      if (all.problem()) return all.problem();
      all.within("image.width", image.width, margin + tile.width, longest)
          .within("image.height", image.height, margin + tile.height, longest);
    }
    if (all.problem()) return all.problem();
    // The top four bits of an id in a map are Tiled's flags.
    const std::int64_t count = is_external() ? (1 << 28) - 1 : tiles().area();
    const int last = static_cast<int>(detail::smaller<std::int64_t>(count, (1 << 28) - 1)) - 1;
    return all.within("ids.wall", ids.wall, no_tile_id, last)
        .within("ids.floor", ids.floor, no_tile_id, last)
        .within("ids.corridor", ids.corridor, no_tile_id, last)
        .within("ids.door", ids.door, no_tile_id, last)
        .within("ids.hole", ids.hole, no_tile_id, last)
        .within("ids.water", ids.water, no_tile_id, last)
        .within("ids.shallows", ids.shallows, no_tile_id, last)
        .within("ids.lava", ids.lava, no_tile_id, last)
        .within("ids.bridge", ids.bridge, no_tile_id, last)
        .within("ids.plants", ids.plants, no_tile_id, last)
        .within("ids.secret_door", ids.secret_door, no_tile_id, last)
        .problem();
  }

 private:
  /// In either case.
  [[nodiscard]] constexpr bool has_extension(std::string_view extension) const noexcept {
    if (file.size() < extension.size()) return false;
    std::size_t next = file.size() - extension.size();
    for (const char wanted : extension) {
      if ((file[next++] | 0x20) != wanted) return false;
    }
    return true;
  }
};

namespace detail {

/// A 16x16 tile of each of these kinds, in a row.
inline Image swatches(Slice<const Tile> kinds, const Palette& palette, Arena arena) {
  constexpr int side = 16;
  Image image{{side * static_cast<int>(kinds.size()), side}, List<Color>(arena)};
  image.pixels.reserve(static_cast<std::size_t>(image.size.area()));
  for (int y = 0; y < side; ++y) {
    for (const Tile kind : kinds) image.pixels.insert(image.pixels.end(), side, palette[kind]);
  }
  return image;
}

}  // namespace detail

/// The image for a default Tileset: a 16x16 tile of each kind from `wall` to `hole`, in a row.
[[nodiscard]] inline Image tileset_pixels(const Palette& palette = {}, Arena arena = {}) {
  return detail::swatches({tile_kinds.data(), detail::plain_kinds}, palette, arena);
}

/// The image for its `terrain_file()`: the same for the kinds from `water` on.
[[nodiscard]] inline Image terrain_tileset_pixels(const Palette& palette = {}, Arena arena = {}) {
  return detail::swatches(
      {tile_kinds.data() + detail::plain_kinds, tile_kinds.size() - detail::plain_kinds}, palette,
      arena);
}

}  // namespace delvekit
