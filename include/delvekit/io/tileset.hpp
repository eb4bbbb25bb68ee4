// The tileset that a Tiled map draws with: the game's own, or a small one made here.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <delvekit/core/held.hpp>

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

  [[nodiscard]] constexpr int operator[](Tile tile) const noexcept {
    return detail::entry_for(tile, wall, floor, corridor, door, hole, hole, floor, hole, corridor,
                             floor, door);
  }
};

/// The defaults describe `tileset_pixels()`, saved beside the map as delvekit-tiles.png.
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

/// The image for a default Tileset: a 16x16 tile of each kind, in a row.
[[nodiscard]] inline Image tileset_pixels(const Palette& palette = {}, Arena arena = {}) {
  const Tileset ours;
  Image image{ours.image, List<Color>(static_cast<std::size_t>(ours.image.area()), arena)};
  int index = 0;
  for (Color& pixel : image.pixels) {
    pixel = palette[static_cast<Tile>(index++ % ours.image.width / ours.tile.width)];
  }
  return image;
}

}  // namespace delvekit
