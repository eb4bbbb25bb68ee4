// Which tiles of a grid pass a rule, laid out for looking at neighbours.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/grid/concepts.hpp>
#include <delvekit/grid/rows.hpp>
#include <delvekit/query/rule.hpp>

namespace delvekit::detail {

/// A byte a tile, 1 where it is open, with a margin of zeros in place of range checks. Each row is
/// a whole number of words. A tile's place is an `Index`, which has 32 bits.
template <class Index>
class BasicOpenTiles {
 public:
  /// Eight tiles of a row, and for each of them the tile to every side.
  struct Eight {
    Word here, north, east, south, west;
  };

  explicit BasicOpenTiles(Arena arena) noexcept : bytes_(arena), row_(arena) {}

  template <ReadableGrid G>
  BasicOpenTiles(const G& grid, const TileRule& rule, Arena arena) : BasicOpenTiles(arena) {
    load(grid, bounds_of(grid), rule);
  }

  /// Starts afresh on a window, which is inside the grid, and keeps its memory. Rows are at least
  /// `gap` bytes apart.
  template <ReadableGrid G>
  void load(const G& grid, Rect window, const TileRule& rule, int gap = 1) {
    require_possible(window.size());
    const std::int64_t stride = (window.width + std::int64_t{gap} + 7) / 8 * 8;
    const std::int64_t padded = stride * (window.height + std::int64_t{2}) + slack;
    if (padded >= (std::is_signed_v<Index> ? 1 : 2) * max_tiles) {
      fail("a ", window.size(), " grid is too large to search");
    }
    window_ = window;
    stride_ = static_cast<Index>(stride);
    bytes_.resize(padded);
    row_.resize(window.width);

    const auto pitch = static_cast<std::size_t>(stride);
    std::uint8_t* open = bytes_.data() + pitch + 1;
    std::memset(bytes_.data(), 0, pitch + 1);
    for (Point from = window.origin(); from.y < window.bottom(); ++from.y, open += pitch) {
      for (std::size_t end = pitch; end > row_.size(); end -= 8) store_word(open + end - 8, 0);
      if (row_.empty()) continue;
      rule.test_row(from, delvekit::read_row(grid, from, row_), window.width, open);
    }
    std::memset(open, 0, pitch + slack - 1);
  }

  [[nodiscard]] Size size() const noexcept { return window_.size(); }
  /// The difference between the indices of a tile and the one south of it.
  [[nodiscard]] Index stride() const noexcept { return stride_; }
  /// One past the last index, margin included.
  [[nodiscard]] Index limit() const noexcept { return static_cast<Index>(bytes_.size()); }
  /// What to add to an index for a step in each Direction.
  [[nodiscard]] std::array<Index, 4> steps() const noexcept { return {-stride_, 1, stride_, -1}; }

  [[nodiscard]] Index index_of(Point p) const noexcept {
    return static_cast<Index>(p.y - window_.y + 1) * stride_ +
           static_cast<Index>(p.x - window_.x + 1);
  }
  [[nodiscard]] Point point_of(Index index) const noexcept {
    return {window_.x + static_cast<int>(index % stride_ - 1),
            window_.y + static_cast<int>(index / stride_ - 1)};
  }
  [[nodiscard]] const std::uint8_t* data() const noexcept { return bytes_.data(); }
  std::uint8_t& operator[](Index index) noexcept { return bytes_[index]; }
  std::uint8_t operator[](Index index) const noexcept { return bytes_[index]; }
  [[nodiscard]] Word word_at(Index index) const noexcept { return load_word(&bytes_[index]); }

  [[nodiscard]] std::size_t count() const noexcept {
    std::size_t count = 0;
    for (std::size_t at = 0; at < bytes_.size(); at += 8)
      count += static_cast<std::size_t>(count_marked(load_word(&bytes_[at])));
    return count;
  }

  /// Calls `visit(first, eight)` over the whole window, in reading order.
  template <class Visit>
  void for_each_eight(Visit visit) const {
    const Rect window = window_;
    for (int y = window.y; y < window.bottom(); ++y) {
      Index at = index_of({window.x, y});
      for (int x = 0; x < window.width; x += 8, at += 8) {
        visit(Point{window.x + x, y}, Eight{word_at(at), word_at(at - stride_), word_at(at + 1),
                                            word_at(at + stride_), word_at(at - 1)});
      }
    }
  }

 private:
  /// Bytes past the last margin, for a word that is read there.
  static constexpr int slack = 16;

  Rect window_;
  Index stride_ = 1;
  Buffer<std::uint8_t> bytes_;
  Buffer<Tile> row_;
};

/// Signed indices suit code that steps both ways. Flood takes unsigned ones, which reach every
/// grid.
using OpenTiles = BasicOpenTiles<int>;

/// Calls `visit(point)` for each byte of 1 in a word whose first tile is at `first`.
template <class Visit>
void for_each_marked(Word marks, Point first, Visit visit) {
  for (; marks != 0; marks &= marks - 1) visit(first + Point{std::countr_zero(marks) / 8, 0});
}

}  // namespace delvekit::detail
