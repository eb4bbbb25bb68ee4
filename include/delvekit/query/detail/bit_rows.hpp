// A map as rows of 64-bit words.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/core/geometry.hpp>

namespace delvekit::detail {

  DELVEKIT_INLINE inline Word pack_eight(const Tile* tiles, TileMatcher matches) noexcept {
    const Word eight = load_word(tiles);
    return pack_bits(are_basic(eight) ? matches(eight) : matches.match_any(eight));
  }

/// Writes `width / 64 + 1` words, with a bit set for each tile that is in the set.
DELVEKIT_INLINE inline void pack_row(const Tile* tiles, int width, TileSet kinds, Word* words) noexcept {
    const TileMatcher matches(kinds);
    if (width < 8) {
      *words = 0;
      for (int x = 0; x < width; ++x) *words |= Word{kinds.contains(tiles[x])} << x;
      return;
    }
    // From the east, so that each eight is shifted in. The first may overlap the next.
    Word bits = pack_eight(tiles + width - 8, matches) >> (8 - width % 8);
    int x = width / 8 * 8;
    if (x % 64 == 0) words[x / 64] = bits;  // which may be the margin, and is then 0
    while (x > 0) {
      const int first = (x - 1) / 64 * 64;
      for (; x != first; x -= 8) bits = bits << 8 | pack_eight(tiles + x - 8, matches);
      words[first / 64] = bits;
    }
  }

/// A bit for each tile, set where it is open. Tile x of a row is bit `x % 64` of word `x / 64`.
/// A margin of zeros lies all round, so everything outside is wall.
class BitRows {
 public:
  /// All wall. The size is not empty.
  BitRows(Size size, Arena arena) : bits_(arena) { reset(size); }

  /// All wall again, at any size. It keeps its memory.
  void reset(Size size) {
    size_ = size;
    words_ = (size.width - 1) / 64 + 1;
    bits_.clear();
    bits_.resize((words_ + 1) * (size.height + std::int64_t{2}) + 2);
    bits_.fill_bytes(0);
  }

  [[nodiscard]] Size size() const noexcept { return size_; }
  /// How many words a row has.
  [[nodiscard]] std::ptrdiff_t words() const noexcept { return words_; }
  /// Rows -1 and `height`, and the words before and after any row, may be read.
  [[nodiscard]] Word* row(int y) noexcept { return bits_.data() + 1 + (words_ + 1) * (y + 1); }
  [[nodiscard]] const Word* row(int y) const noexcept {
    return bits_.data() + 1 + (words_ + 1) * (y + 1); }

  /// `p` may be one tile outside, but not at a corner.
  [[nodiscard]] DELVEKIT_INLINE bool is_open(Point p) const noexcept {
    return (row(p.y)[p.x >> 6] >> (p.x & 63) & 1) != 0;
  }

  void flip(Point p) noexcept { row(p.y)[p.x >> 6] ^= Word{1} << (p.x & 63); }

  /// Sets each word to `word_at(first)`, where `first` is the tile of its lowest bit.
  template <class WordAt>
  void assign(WordAt word_at) {
    for (int y = 0; y < size_.height; ++y) {
      for (int word = 0; word < words_; ++word) row(y)[word] = word_at(Point{64 * word, y});
      trim(y);
    }
  }

  /// Opens the tiles of a row that are in the set, and closes the others.
  DELVEKIT_INLINE void pack(int y, const Tile* tiles, TileSet kinds) noexcept {
    pack_row(tiles, size_.width, kinds, row(y));
  }

  /// The 64 tiles east from one that is inside.
  [[nodiscard]] DELVEKIT_INLINE Word word_from(Point p) const noexcept {
    const Word* const word = row(p.y) + (p.x >> 6);
    return word[0] >> (p.x & 63) | word[1] << 1 << (63 - (p.x & 63));
  }

  /// These two take an area that is inside and not empty.
  DELVEKIT_INLINE void open(Rect area) noexcept {
    change(area, [](Word& word, Word tiles) { word |= tiles; });
  }
  void close(Rect area) noexcept {
    change(area, [](Word& word, Word tiles) { word &= ~tiles; });
  }

  /// Calls `visit(point)` for each open tile of an area that is inside, in reading order.
  template <std::invocable<Point> Visit>
  void for_each_open(Rect area, Visit visit) const {
    for (int y = area.y; y < area.bottom(); ++y) {
      for (int x = area.x; x < area.right(); x += 64) {
        Word left = word_from({x, y}) & ~Word{0} >> larger(0, x + 64 - area.right());
        for (; left != 0; left &= left - 1) visit(Point{x + std::countr_zero(left), y});
      }
    }
  }
  template <std::invocable<Point> Visit>
  void for_each_open(Visit visit) const {
    for_each_open({0, 0, size_.width, size_.height}, visit);
  }

  /// Trades tiles with another of the same size.
  void swap(BitRows& other) noexcept { bits_.swap(other.bits_); }

  /// Clears the bits past the end of a row.
  void trim(int y) noexcept { row(y)[words_ - 1] &= ~Word{0} >> (-size_.width & 63); }

  /// Writes a row as `width` tiles of wall and floor.
  void unpack(int y, Tile* tiles) const noexcept {
    const Word* next = row(y);
    Word bits = 0;
    for (int left = size_.width; left > 0; left -= 64) {
      bits = *next++;
      for (int bytes = smaller(left, 64) / 8; bytes > 0; --bytes, bits >>= 8, tiles += 8) {
        store_word(tiles, unpack_bits(static_cast<std::uint8_t>(bits)));
      }
    }
    for (int x = 0; x < size_.width % 8; ++x) tiles[x] = static_cast<Tile>(bits >> x & 1);
  }

 private:
  template <class Change>
  DELVEKIT_INLINE void change(Rect area, Change change_word) noexcept {
    const int last = area.right() - 1;
    if (last < 64) {
      const Word inside = (Word{2} << last) - (Word{1} << area.x);
      for (int y = area.y; y < area.bottom(); ++y) change_word(*row(y), inside);
      return;
    }
    for (int word = area.x >> 6; word <= last >> 6; ++word) {
      const Word inside = (~Word{0} << larger(area.x - 64 * word, 0)) &
                          (~Word{0} >> larger(64 * word + 63 - last, 0));
      for (int y = area.y; y < area.bottom(); ++y) change_word(row(y)[word], inside);
    }
  }

  Size size_;
  std::ptrdiff_t words_ = 0;
  Buffer<Word> bits_;
};

}  // namespace delvekit::detail
