// The tileset that a Tiled map draws with: the game's own, or a small one made here.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <delvekit/core/held.hpp>
#include <delvekit/query/autotile.hpp>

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
/// terrain also draws with `terrain_tileset_pixels()`, saved as `terrain_file()`, and one with
/// `autotile` with `wall_tileset_pixels()`, saved as `wall_file()`.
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
  /// Whether each wall gets the tile that joins up with its neighbours. `wall_ids` implies it.
  bool autotile = false;
  /// Your tiles for that, in place of `ids.wall`: 16 in the order of `TileMask::index16`, or 47 in
  /// that of `index47`. The library's own tileset needs none.
  Held<std::span<const int>> wall_ids{};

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
  [[nodiscard]] std::string terrain_file() const { return beside("delvekit-terrain"); }

  /// Likewise the image "delvekit-walls", from which it draws autotiled walls. This is also empty
  /// without `autotile`, and with `wall_ids`.
  [[nodiscard]] std::string wall_file() const {
    return autotile && wall_ids.empty() ? beside("delvekit-walls") : "";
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
    const std::size_t walls = wall_ids.size();
    all.that(walls == 0 || walls == 16 || walls == blob_masks.size(), "wall_ids has ", walls,
             " ids; it must have 16 or 47")
        .that(!autotile || walls != 0 || is_ours(),
              "autotile needs wall_ids with a tileset of your own");
    for (const int id : wall_ids) all.within("one of wall_ids", id, no_tile_id, last);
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
  static constexpr std::string_view stem = "delvekit-tiles";

  [[nodiscard]] std::size_t name_place() const noexcept { return file.find_last_of("/\\") + 1; }

  [[nodiscard]] bool is_ours() const noexcept {
    return std::string_view(file).substr(name_place()).starts_with(stem) && !is_external() &&
           tile == Size{16, 16} && image == Size{80, 16} && margin == 0 && spacing == 0;
  }

  [[nodiscard]] std::string beside(std::string_view other) const {
    return is_ours() ? std::string(file).replace(name_place(), stem.size(), other) : "";
  }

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

/// Eight tiles by six, of which the last is blank.
inline constexpr Size wall_image{128, 96};

/// The one of 16 or 47 tiles for a wall with these neighbours.
constexpr int wall_id(Slice<const int> ids, TileMask mask) noexcept {
  return ids[static_cast<std::size_t>(ids.size() == 16 ? mask.index16() : mask.index47())];
}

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

/// The image for its `wall_file()`: the walls of `blob_masks`, eight to a row. Each has a lighter
/// rim where it faces no wall.
[[nodiscard]] inline Image wall_tileset_pixels(const Palette& palette = {}, Arena arena = {}) {
  constexpr int side = 16;
  constexpr int rim = 3;
  const auto toward = [](int i) { return i % side < rim ? -1 : i % side < side - rim ? 0 : 1; };
  const Color rim_color = mix(palette.wall, palette.floor, 96);
  Image image{detail::wall_image, List<Color>(arena)};
  image.pixels.reserve(static_cast<std::size_t>(image.size.area()));
  detail::for_each_point(Rect{0, 0, image.size.width, image.size.height}, [&](Point p) {
    const int tile = p.y / side * (image.size.width / side) + p.x / side;
    if (tile == int{blob_masks.size()}) return image.pixels.push_back({0, 0, 0, 0});
    bool on_rim = false;
    for (std::size_t bit = 0; bit < 8; ++bit) {
      if (detail::mask_neighbours[bit] == Point{toward(p.x), toward(p.y)})
        on_rim = (blob_masks[static_cast<std::size_t>(tile)] >> bit & 1) == 0;
    }
    image.pixels.push_back(on_rim ? rim_color : palette.wall);
  });
  return image;
}

}  // namespace delvekit
