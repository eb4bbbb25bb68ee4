// A copy of a grid's open tiles as bits, for running along a row or column 56 tiles at a time.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/tile_matcher.hpp>
#include <delvekit/grid/concepts.hpp>
#include <delvekit/grid/rows.hpp>
#include <delvekit/query/movement.hpp>

namespace delvekit::detail {

/// Four planes of a bit a tile, one for each side of the compass. Each is turned so that a step in
/// its direction is a step to the next bit, so one piece of code runs every way. A margin of wall
/// stands in for range checks.
class Lanes {
 public:
  /// The number of a bit in the planes.
  using Place = std::int64_t;

  /// A straight run from a tile.
  struct Run {
    /// Steps to the first tile that is barred, or beside which a wall has just ended.
    int length;
    /// 1 if it stopped for the end of a wall, and 0 at a barred tile.
    unsigned opening;
  };

  /// One plane. The lanes to either side of a tile's own are `pitch` bytes away.
  struct Plane {
    Place origin;
    Place per_x;
    Place per_y;
    std::ptrdiff_t pitch;

    [[nodiscard]] Place place_of(Point p) const noexcept { return origin + moved(p); }
    [[nodiscard]] Place moved(Point step) const noexcept { return step.x * per_x + step.y * per_y; }
  };

  explicit Lanes(Arena arena = {}) noexcept
      : tiles_(arena), row_(arena), passed_(arena), bits_(arena) {}

  [[nodiscard]] Size size() const noexcept { return bits_.empty() ? Size{} : size_; }

  /// Starts afresh as solid wall.
  void reset(Size size) {
    bits_.clear();
    size_ = size;
    // Whole blocks of 8x8, and a block of margin all round.
    const Place width = (Place{size.width} + 23) / 8 * 8;
    const Place height = (Place{size.height} + 23) / 8 * 8;
    const Place area = width * height;
    const auto row = static_cast<std::ptrdiff_t>(width / 8);
    const auto column = static_cast<std::ptrdiff_t>(height / 8);
    planes_ = {{{area - 1 - 8 * height - 8, -height, -1, column},
                {area + 8 * width + 8, 1, width, row},
                {2 * area + 8 * height + 8, height, 1, column},
                {4 * area - 1 - 8 * width - 8, -1, -width, row}}};
    stride_ = static_cast<std::ptrdiff_t>(width - 16);
    tiles_.resize((width - 16) * (height - 16));
    tiles_.fill_bytes(0);
    row_.resize(size.width);
    passed_.resize(size.width);
    bits_.resize(area / 2 + 8);
    bits_.fill_bytes(0);
    blank_ = true;
  }

  /// Brings `area` up to date with the grid, and returns whether anything in it had changed. The
  /// rule is the same one every time. After `reset`, everything is read.
  template <ReadableGrid G>
  bool refresh(const G& grid, Rect area, const TileRule& cross) {
    if (blank_) area = bounds_of(grid);
    const auto count = static_cast<std::size_t>(area.width);
    // Kinds are compared as they are. A function's answers are kept as wall for no, floor for yes.
    const TileSet* const kinds = cross.kinds();
    const TileMatcher open(kinds != nullptr ? *kinds : Tile::floor);
    bool changed = false;
    for (Point from = area.origin(); from.y < area.bottom(); ++from.y) {
      const Tile* const tiles = delvekit::read_row(grid, from, {row_.data(), count});
      if (kinds == nullptr) cross.test_row(from, tiles, area.width, passed_.data());
      const void* const fresh = kinds != nullptr ? static_cast<const void*>(tiles) : passed_.data();
      Tile* const kept = &tiles_[from.y * stride_ + from.x];
      if (!blank_ && std::memcmp(kept, fresh, count) == 0) continue;
      std::memcpy(kept, fresh, count);
      changed = true;
      if (!blank_) pack(from.y / 8, area, open);
    }
    for (int band = 0; blank_ && band <= (size_.height - 1) / 8; ++band) pack(band, area, open);
    blank_ = false;
    return changed;
  }

  [[nodiscard]] const Plane& plane(std::size_t way) const noexcept { return planes_[way]; }

  /// 1 if the tile is open.
  [[nodiscard]] unsigned open(Place place) const noexcept {
    return static_cast<unsigned>(bits_[place >> 3] >> (place & 7) & 1);
  }

  [[nodiscard]] Run run(Place from, std::ptrdiff_t pitch) const noexcept {
    const std::uint8_t* lane = &bits_[from >> 3];
    const auto skip = static_cast<int>(from & 7) + 1;
    for (int passed = 1;; passed += 56, lane += 7) {
      const Word own = load_word(lane);
      const Word left = load_word(lane - pitch);
      const Word right = load_word(lane + pitch);
      const Word stops = (~own | (left & ~(left << 1)) | (right & ~(right << 1))) >> skip;
      if (stops != 0) {
        const int clear = std::countr_zero(stops);
        return {passed + clear, static_cast<unsigned>(own >> (skip + clear) & 1)};
      }
    }
  }

 private:
  /// Writes the blocks of a band of eight rows that `area` has columns in.
  void pack(int band, Rect area, const TileMatcher& open) noexcept {
    const auto byte_of = [this](std::size_t way, Point p) {
      return &bits_[planes_[way].place_of(p) >> 3];
    };
    const std::ptrdiff_t row = planes_[1].pitch;
    const std::ptrdiff_t column = planes_[2].pitch;
    const int rows = smaller(8, size_.height - 8 * band);
    for (int block = area.x / 8; block <= (area.right() - 1) / 8; ++block) {
      const Point corner{8 * block, 8 * band};
      const Word inside = ones >> (8 * larger(0, 8 - (size_.width - corner.x)));
      const Tile* const tiles = &tiles_[corner.y * stride_ + corner.x];
      const std::array to{byte_of(0, corner), byte_of(1, corner), byte_of(2, corner),
                          byte_of(3, corner)};
      Word southward = 0;
      Word northward = 0;
      for (int y = 0; y < rows; ++y) {
        const Word eight = open(load_word(tiles + y * stride_)) & inside;
        to[1][y * row] = pack_bits(eight);
        to[3][-y * row] = static_cast<std::uint8_t>(eight * 0x8040201008040201 >> 56);  // mirrored
        southward |= eight << y;
        northward |= eight << (7 - y);
      }
      for (int x = 0; x < 8; ++x) {
        to[2][x * column] = static_cast<std::uint8_t>(southward >> (8 * x));
        to[0][-x * column] = static_cast<std::uint8_t>(northward >> (8 * x));
      }
    }
  }

  Size size_;
  bool blank_ = true;
  std::array<Plane, 4> planes_{};
  /// The grid as it was last read, in rows `stride_` apart.
  Buffer<Tile> tiles_;
  std::ptrdiff_t stride_ = 0;
  Buffer<Tile> row_;
  Buffer<std::uint8_t> passed_;
  Buffer<std::uint8_t> bits_;
};

}  // namespace delvekit::detail
