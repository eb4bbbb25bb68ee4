// The tiles of a grid as a picture shows them. With thin walls only the walls that face something
// are lines. The rock behind them, as outside a mask, is left as blank as the floor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

#include <delvekit/io/look.hpp>
#include <delvekit/query/autotile.hpp>

namespace delvekit::detail {

template <ReadableGrid G>
class DrawnRows {
 public:
  DrawnRows(const G& grid, WallStyle walls, Arena arena)
      : grid_(grid), size_(size_of(grid)), spare_(size_.width, arena) {
    if (walls == WallStyle::thin) masks_.emplace(grid, AutotileOptions{Tile::wall}, arena);
  }

  /// The row lasts until the next call.
  const Tile* read(int y) {
    const Tile* const tiles = delvekit::read_row(grid_, {0, y}, spare_);
    if (!masks_) return tiles;
    // A maze of even size has a spare last row or column, which is drawn as part of the one before
    // it.
    const auto line_of = [](int i, int length) { return i == length - 1 ? i - i % 2 : i; };
    const std::uint8_t* const here = masks_->row(y).data();
    const std::uint8_t* const line = masks_->row(line_of(y, size_.height)).data();
    if (std::memchr(line, buried, spare_.size()) == nullptr) return tiles;
    for (int x = 0; x < size_.width; ++x) {
      const bool is_rock =
          known(tiles[x]) == Tile::wall && (here[x] & line[line_of(x, size_.width)]) == buried;
      spare_[x] = is_rock ? Tile::floor : tiles[x];
    }
    return spare_.data();
  }

 private:
  /// The mask of a tile with wall all round it.
  static constexpr std::uint8_t buried = 0xFF;

  const G& grid_;
  Size size_;
  Buffer<Tile> spare_;
  std::optional<TileMasks> masks_;
};

}  // namespace delvekit::detail
