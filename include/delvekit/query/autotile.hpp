// Which picture a tile needs to join up with its neighbours, from a set of 16 or of 47.
//
//     four sides        eight neighbours
//          1              128   1   2       A bit is set where the neighbour is of the
//      8   .   2           64   .   4       terrain being drawn: wall, unless you say
//          4               32  16   8       otherwise.
//
// A corner shows only when both sides next to it are set, which leaves 47 of the 256 masks: the
// "blob" set. Time is linear in the grid, and the result is a byte a tile.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include <delvekit/core/arena.hpp>
#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/core/slice.hpp>
#include <delvekit/grid/concepts.hpp>
#include <delvekit/grid/rows.hpp>

#include "rule.hpp"

namespace delvekit {

namespace detail {

/// The neighbour that each bit of a mask stands for, clockwise from the north.
inline constexpr std::array<Point, 8> mask_neighbours{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

constexpr std::uint8_t without_hidden_corners(unsigned mask) noexcept {
  const unsigned sides = mask & 0x55;
  return static_cast<std::uint8_t>(sides | (mask & sides << 1 & (sides >> 1 | sides << 7)));
}

/// For each mask with no hidden corner, how many smaller ones there are.
inline constexpr auto blob_numbers = [] {
  std::array<std::uint8_t, 256> numbers{};
  std::uint8_t next = 0;
  for (unsigned mask = 0; mask < 256; ++mask) {
    const unsigned shown = without_hidden_corners(mask);
    numbers[mask] = shown == mask ? next++ : numbers[shown];
  }
  return numbers;
}();

}  // namespace detail

/// The neighbours of one tile that are of the terrain.
struct TileMask {
  /// All eight, clockwise from the north: 1, 2, 4 ... 128.
  std::uint8_t bits = 0;

  /// The picture in a set of 16: north 1, east 2, south 4, west 8.
  [[nodiscard]] constexpr int index16() const noexcept {
    return (bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4) | (bits >> 3 & 8);
  }
  /// `bits` without the corners that cannot show. Many tile sets are keyed by this number.
  [[nodiscard]] constexpr int blob() const noexcept { return detail::without_hidden_corners(bits); }
  /// The picture in a set of 47: the place of `blob()` in `blob_masks`.
  [[nodiscard]] constexpr int index47() const noexcept { return detail::blob_numbers[bits]; }

  friend constexpr bool operator==(TileMask, TileMask) = default;
};

/// The 47 values of `TileMask::blob()`, in rising order.
inline constexpr std::array<std::uint8_t, 47> blob_masks = [] {
  std::array<std::uint8_t, 47> masks{};
  for (unsigned mask = 0; mask < 256; ++mask) {
    masks[detail::blob_numbers[mask]] = detail::without_hidden_corners(mask);
  }
  return masks;
}();

/// The options of `autotile` and `tile_mask`.
struct AutotileOptions {
  /// The tiles that join up. A secret door looks like wall.
  TileRule terrain = Tile::wall | Tile::secret_door;
  /// Whether the terrain goes on past the edge of the grid. If not, the edge gets an outline.
  bool past_edge = true;
};

/// One tile's mask, as after digging beside it. A point off the grid raises Error.
template <ReadableGrid G>
[[nodiscard]] TileMask tile_mask(const G& grid, Point at, const AutotileOptions& options = {}) {
  const Size size = size_of(grid);
  detail::require_inside("tile_mask", at, size);
  unsigned bits = 0;
  for (std::size_t bit = 0; bit < 8; ++bit) {
    const Point p = at + detail::mask_neighbours[bit];
    const bool joins = size.contains(p) ? options.terrain(p, grid.get(p)) : options.past_edge;
    bits |= unsigned{joins} << bit;
  }
  return {static_cast<std::uint8_t>(bits)};
}

/// The mask of every tile of a grid, of the terrain or not.
class TileMasks {
 public:
  /// The same as `autotile`.
  template <ReadableGrid G>
  TileMasks(const G& grid, const AutotileOptions& options, Arena arena)
      : size_(size_of(grid)), masks_(arena) {
    detail::require_possible(size_);
    if (size_.area() == 0) return;
    masks_.resize(size_.area() + 7);  // a row is written in whole words

    // Three rows of flags, each with a margin.
    const std::int64_t stride = std::int64_t{size_.width} + 9;
    detail::Buffer<std::uint8_t> flags(3 * stride, arena);
    flags.fill_bytes(int{options.past_edge});
    detail::Buffer<Tile> spare(size_.width, arena);
    const auto read = [&](int y, std::uint8_t* row) {
      if (y == size_.height) {
        std::memset(row, int{options.past_edge}, spare.size());
      } else {
        const Tile* tiles = delvekit::read_row(grid, {0, y}, spare);
        options.terrain.test_row({0, y}, tiles, size_.width, row);
      }
    };

    std::uint8_t* above = &flags[1];
    std::uint8_t* here = &flags[stride + 1];
    std::uint8_t* below = &flags[2 * stride + 1];
    read(0, here);
    for (int y = 0; y < size_.height; ++y) {
      read(y + 1, below);
      mask_row(above, here, below, size_.width, &masks_[y * size_.width]);
      std::swap(above, here);
      std::swap(here, below);
    }
  }

  [[nodiscard]] Size size() const noexcept { return size_; }

  /// A point off the grid raises Error.
  [[nodiscard]] TileMask at(Point p) const {
    detail::require_inside("TileMasks::at", p, size_);
    return {masks_[p.y * size_.width + p.x]};
  }

  /// The `bits` of each tile of a row. A row off the grid raises Error.
  [[nodiscard]] Slice<const std::uint8_t> row(int y) const {
    detail::require_inside("TileMasks::row", {0, y}, size_);
    return {&masks_[y * size_.width], static_cast<std::size_t>(size_.width)};
  }

 private:
  static void mask_row(const std::uint8_t* above, const std::uint8_t* here,
                       const std::uint8_t* below, std::int64_t width,
                       std::uint8_t* masks) noexcept {
    for (std::int64_t x = 0; x < width; x += 8) {
      const auto eight = [x](const std::uint8_t* row) { return detail::load_word(row + x); };
      detail::store_word(masks + x, eight(above) | eight(above + 1) << 1 | eight(here + 1) << 2 |
                                        eight(below + 1) << 3 | eight(below) << 4 |
                                        eight(below - 1) << 5 | eight(here - 1) << 6 |
                                        eight(above - 1) << 7);
    }
  }

  Size size_;
  detail::Buffer<std::uint8_t> masks_;
};

/// What `tile_mask` gives for each tile, worked out eight tiles at a time.
template <ReadableGrid G>
[[nodiscard]] TileMasks autotile(const G& grid, const AutotileOptions& options = {},
                                 Arena arena = {}) {
  return TileMasks(grid, options, arena);
}

}  // namespace delvekit
