// The tile layer of a Tiled map, and the tilesets that it draws from. A game's own tileset is the
// only one. The library's may be followed by its walls, and then by its terrain.
#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "tile_sheet.hpp"

namespace delvekit::detail {

template <ReadableGrid G>
class TileLayer {
 public:
  /// The tileset must be valid.
  TileLayer(const G& grid, const Tileset& tileset)
      : grid_(grid), tileset_(tileset), terrain_file_(tileset.terrain_file()) {
    const TileIds& ids = tileset.ids;
    // A secret door that is drawn as a wall must not stand out from those beside it.
    if (ids.secret_door == ids.wall) joined_ = joined_ | Tile::secret_door;
    TileSheet& main = sheets_.emplace_back(tileset, "delvekit", 1);
    if (!tileset.wall_ids.empty()) main.add_walls(tileset.wall_ids);
    for (const int id : tileset.wall_ids) wall_gids_.push_back(id + 1);
    if (tileset.is_external()) return;  // its file describes its tiles
    for (const Tile kind : tile_kinds) {
      if ((wall_gids_.empty() || !joined_.contains(kind)) && is_meant(kind))
        main.add(ids[kind], kind);
    }
    if (const std::string file = tileset.wall_file(); !file.empty()) add_our_walls(file);
  }

  /// Those that every map with this tileset has.
  [[nodiscard]] const std::vector<TileSheet>& sheets() const noexcept { return sheets_; }

  [[nodiscard]] TileSheet terrain() const {
    Tileset image{.file = terrain_file_};
    image.image.width = image.tile.width * int{tile_kinds.size() - plain_kinds};
    TileSheet sheet(image, "delvekit terrain", terrain_gid_);
    for (std::size_t kind = plain_kinds; kind < tile_kinds.size(); ++kind)
      sheet.add(static_cast<int>(kind - plain_kinds), tile_kinds[kind]);
    return sheet;
  }

  /// Writes the gids with commas between, and returns whether the map needs `terrain()`.
  bool write(Writer& out) const {
    const bool has_terrain = wall_gids_.empty() ? write_plain(out) : write_joined(out);
    out.drop(1);  // the last comma
    return has_terrain && !terrain_file_.empty();
  }

 private:
  /// Whether the first tileset has a picture of this kind. In a game's image, an id that was left
  /// at its default may be of anything, and must not be made to collide unless the map uses it.
  [[nodiscard]] bool is_meant(Tile kind) const {
    if (!terrain_file_.empty()) return tileset_.ids.own(kind).has_value();
    if (tileset_.ids[kind] != TileIds{}[kind]) return true;
    const Size size = size_of(grid_);
    Buffer<Tile> spare(size.width, Arena{});
    for (int y = 0; y < size.height; ++y) {
      const Tile* const row = delvekit::read_row(grid_, {0, y}, spare);
      if (std::memchr(row, static_cast<int>(kind), spare.size()) != nullptr) return true;
    }
    return false;
  }

  void add_our_walls(const std::string& file) {
    const Tileset image{.file = std::string(file), .image = wall_image};
    TileSheet& sheet = sheets_.emplace_back(image, "delvekit walls", terrain_gid_);
    for (std::size_t id = 0; id < blob_masks.size(); ++id)
      wall_gids_.push_back(static_cast<int>(id));
    sheet.add_walls(wall_gids_);
    for (int& id : wall_gids_) id += terrain_gid_;
    terrain_gid_ += static_cast<int>(image.tiles().area());
  }

  [[nodiscard]] int gid_of(Tile kind) const noexcept {
    if (terrain_file_.empty() || tileset_.ids.own(kind)) return tileset_.ids[kind] + 1;
    return terrain_gid_ + static_cast<int>(kind_index(kind) - plain_kinds);
  }

  bool write_plain(Writer& out) const {
    std::array<std::array<char, 12>, tile_kinds.size()> numbers;
    TileSpeller::Spellings spellings;
    for (std::size_t kind = 0; kind < spellings.size(); ++kind) {
      char* const first = numbers[kind].data();
      char* const comma = std::to_chars(first, first + 11, gid_of(tile_kinds[kind])).ptr;
      *comma = ',';
      spellings[kind] = {first, comma + 1};
    }
    return out.tiles(grid_, spellings, "\n");
  }

  bool write_joined(Writer& out) const {
    std::vector<Numeral> walls;
    std::vector<Numeral> kinds;
    walls.reserve(256);
    kinds.reserve(tile_kinds.size());
    for (int bits = 0; bits < 256; ++bits)
      walls.emplace_back(wall_id(wall_gids_, {static_cast<std::uint8_t>(bits)}));
    for (const Tile kind : tile_kinds) kinds.emplace_back(gid_of(kind));

    const TileMasks masks = autotile(grid_);
    Buffer<Tile> spare(masks.size().width, Arena{});
    bool has_terrain = false;
    for (int y = 0; y < masks.size().height; ++y) {
      if (y > 0) out("\n");
      const Tile* tile = delvekit::read_row(grid_, {0, y}, spare);
      for (const std::uint8_t bits : masks.row(y)) {
        out(joined_.contains(*tile) ? walls[bits] : kinds[kind_index(*tile)], ",");
        has_terrain |= is_terrain(*tile++);
      }
    }
    return has_terrain;
  }

  const G& grid_;
  const Tileset& tileset_;
  std::string terrain_file_;
  int terrain_gid_ = int{plain_kinds} + 1;
  std::vector<TileSheet> sheets_;
  /// 16 or 47 of them, or none if the walls do not join up.
  std::vector<int> wall_gids_;
  /// The kinds that are drawn from those.
  TileSet joined_ = Tile::wall;
};

}  // namespace delvekit::detail
