// Finds the floor of rooms in an area, in a few loads and hardly a branch.
//
// The floors are kept as bits twice, in columns and in rows. The columns give the first row that
// has floor in the area, and that row gives the place along it.
#pragma once

#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/core/geometry.hpp>

namespace delvekit::detail {

/// For rooms whose sides are at least 3 tiles, so that not every line need be read.
class FloorFinder {
 public:
  /// The least width of an area, from the west side of the map on.
  static constexpr int narrowest = 7;

  static constexpr int none = -1;

  FloorFinder(Size map, Arena arena)
      : map_(map), rows_(map, arena), columns_({map.height, map.width}, arena) {}

  void add(Rect room) noexcept {
    assert(room.width >= 3 && room.height >= 3);
    rows_.set(room);
    const int west = larger(0, room.x - (narrowest - 1));
    columns_.set({room.y, west, room.height, room.right() - west});
  }

  /// The first row that has floor in the area, or `none`. The area may reach off the map.
  [[nodiscard]] DELVEKIT_INLINE int first_row(Rect area) const noexcept {
    constexpr int pitch = narrowest + 2;  // no room fits between two columns' reach
    const std::ptrdiff_t first = larger(area.x, 0);
    const std::ptrdiff_t last = smaller(area.right(), map_.width + narrowest - 1) - narrowest;
    const int bottom = smaller(area.bottom(), map_.height);
    for (int y = larger(area.y, 0); y < bottom; y += Lines::read) {
      const auto column = [&](std::ptrdiff_t x) { return columns_.word_at(y, x); };
      Word floor = column(first) | column((first + last) >> 1) | column(last);
      if (last - first > 2 * pitch) {
        for (std::ptrdiff_t x = first + pitch; x < last; x += pitch) floor |= column(x);
      }
      floor = floor >> (y & 7) & Lines::all_read;
      if (floor == 0) continue;
      const int row = y + std::countr_zero(floor);
      return row < bottom ? row : none;
    }
    return none;
  }

  /// The first column from `x` on with floor in up to four rows, from `top` to `last`. One has.
  [[nodiscard]] DELVEKIT_INLINE int first_column(int x, int top, int last) const noexcept {
    assert(last - top < 4);
    last = smaller(last, map_.height - 1);
    for (x = larger(x, 0);; x += Lines::read) {
      const Word floor =
          (rows_.word_at(x, top) | rows_.word_at(x, last)) >> (x & 7) & Lines::all_read;
      if (floor != 0) [[likely]]
        return x + std::countr_zero(floor);
    }
  }

 private:
  /// Lines of bits, which can be read from any place by one load.
  class Lines {
   public:
    /// The bits that a load is sure to get.
    static constexpr int read = 56;
    static constexpr Word all_read = (Word{1} << read) - 1;

    Lines(Size size, Arena arena)
        : stride_(larger(8, size.width / 8 + 1)),
          bytes_(stride_ * std::int64_t{size.height} + 8, arena) {
      bytes_.fill_bytes(0);
    }

    /// The word from the byte that holds this place. Past the end of the line it has the next.
    [[nodiscard]] DELVEKIT_INLINE Word word_at(int place, std::ptrdiff_t line) const noexcept {
      return load_word(bytes_.data() + (place >> 3) + line * stride_);
    }

    void set(Rect area) noexcept {
      const std::ptrdiff_t stride = stride_;
      for (int x = area.x; x < area.right(); x += read) {
        const Word bits = ((Word{1} << smaller(read, area.right() - x)) - 1) << (x & 7);
        std::uint8_t* at = bytes_.data() + (x >> 3) + area.y * stride;
        for (int y = 0; y < area.height; ++y, at += stride) store_word(at, load_word(at) | bits);
      }
    }

   private:
    std::ptrdiff_t stride_;
    Buffer<std::uint8_t> bytes_;
  };

  Size map_;
  Lines rows_;
  /// A column has the floor of `narrowest` columns, from itself eastward.
  Lines columns_;
};

}  // namespace delvekit::detail
