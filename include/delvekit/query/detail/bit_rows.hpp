// A map as rows of 64-bit words.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/tile_matcher.hpp>
#include <delvekit/core/geometry.hpp>
#include <delvekit/grid/rows.hpp>

namespace delvekit::detail {

/// A bit for each tile, set where it is open. Tile x of a row is bit `x % 64` of word `x / 64`.
/// A margin of zeros lies all round, so everything outside is wall.
class BitRows {
 public:
  /// All wall. The size is not empty.
  BitRows(Size size, Arena arena) : bits_(arena) { reset(size); }

  /// All wall again, at any size. It keeps its memory.
  DELVEKIT_NOINLINE void reset(Size size) {
    size_ = size;
    words_ = (size.width - 1) / 64 + 1;
    bits_.clear();
    bits_.resize((words() + 1) * (size.height + std::int64_t{2}) + 2);
    bits_.fill_bytes(0);
  }

  [[nodiscard]] Size size() const noexcept { return size_; }
  /// How many words a row has.
  [[nodiscard]] std::ptrdiff_t words() const noexcept { return words_; }
  /// Rows -1 and `height`, and the words before and after any row, may be read.
  [[nodiscard]] Word* row(int y) noexcept { return bits_.data() + 1 + (words() + 1) * (y + 1); }
  [[nodiscard]] const Word* row(int y) const noexcept {
    return bits_.data() + 1 + (words() + 1) * (y + 1);
  }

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
    TileMatcher(kinds).pack_row(tiles, size_.width, row(y));
  }

  DELVEKIT_NOINLINE void invert() noexcept {
    assign([this](Point first) { return ~word(first); });
  }

  /// The word that begins at this tile, as those of `assign` do.
  [[nodiscard]] DELVEKIT_INLINE Word word(Point first) const noexcept {
    return row(first.y)[first.x >> 6];
  }

  /// The 64 tiles east from one that is inside, or in the margin to the north, east or south.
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
    for (Point first; first.y < size_.height; ++first.y) {
      for (int word = 0; word < words_; ++word) {
        for (Word left = row(first.y)[word]; left != 0; left &= left - 1)
          visit(Point{64 * word + std::countr_zero(left), first.y});
      }
    }
  }

  /// Calls `visit(run)` for each stretch of open tiles in a row, in reading order.
  template <std::invocable<Rect> Visit>
  void for_each_run(Visit visit) const {
    for (int y = 0; y < size_.height; ++y) {
      const Word* const words = row(y);
      int start = 0;
      for (int word = 0; word <= size_.width / 64; ++word) {
        const Word bits = words[word];
        for (Word edges = bits ^ (bits << 1 | words[word - 1] >> 63); edges != 0;
             edges &= edges - 1) {
          const int x = 64 * word + std::countr_zero(edges);
          if ((bits & edges & (0 - edges)) == 0) visit(Rect{start, y, x - start, 1});
          start = x;
        }
      }
    }
  }

  /// Whether every tile of an area that is inside is open.
  [[nodiscard]] bool all_open(Rect area) const noexcept {
    Word closed = 0;
    for (int x = area.x; x < area.right(); x += smaller(64, area.right() - x)) {
      const Word within = ~Word{0} >> (64 - smaller(64, area.right() - x));
      for (int y = area.y; y < area.bottom(); ++y) closed |= ~word_from({x, y}) & within;
    }
    return closed == 0;
  }

  [[nodiscard]] bool any_open() const noexcept {
    Word any = 0;
    for (const Word word : bits_) any |= word;
    return any != 0;
  }

  /// Trades tiles with another of the same size.
  void swap(BitRows& other) noexcept { bits_.swap(other.bits_); }

  /// Clears the bits past the end of a row.
  void trim(int y) noexcept { row(y)[words_ - 1] &= ~Word{0} >> (-size_.width & 63); }

  /// Makes floor of each tile of a row that is open here. It must be wall or floor.
  void add_floor(int y, Tile* tiles) const noexcept {
    const Word* const words = row(y);
    int x = 0;
    for (; x <= size_.width - 8; x += 8) {
      const auto eight = static_cast<std::uint8_t>(words[x >> 6] >> (x & 63));
      store_word(tiles + x, load_word(tiles + x) | unpack_bits(eight));
    }
    for (; x < size_.width; ++x) tiles[x] = is_open({x, y}) ? Tile::floor : tiles[x];
  }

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
  int words_ = 0;  // not a long, which a store of a Word could change
  Buffer<Word> bits_;
};

template <const TileSet& Kinds>
DELVEKIT_NOINLINE DELVEKIT_FLATTEN void pack_rows(const Tile* tiles, std::ptrdiff_t stride,
                                                  Size size, Word* words,
                                                  std::ptrdiff_t pitch) noexcept {
  for (int y = 0; y < size.height; ++y)
    TileMatcher(Kinds).pack_row(tiles + y * stride, size.width, words + y * pitch);
}

/// Sets the first `count` rows of `bits` from those of a grid that begin at `top`.
template <const TileSet& Kinds, ReadableGrid G>
void pack_band(const G& grid, int top, int count, BitRows& bits, Arena arena) {
  const int width = bits.size().width;
  if constexpr (HasTileMemory<const G>) {
    const auto tiles = grid.tile_memory();
    pack_rows<Kinds>(tiles.row(top), tiles.stride, {width, count}, bits.row(0), bits.words() + 1);
  } else {
    Buffer<Tile> spare(width, arena);
    for (int y = 0; y < count; ++y)
      pack_rows<Kinds>(delvekit::read_row(grid, {0, top + y}, spare), 0, {width, 1}, bits.row(y),
                       0);
  }
}

/// The tiles of these kinds, which as constants make a quick test. The grid is not empty.
template <const TileSet& Kinds, ReadableGrid G>
BitRows bits_of(const G& grid, Arena arena) {
  BitRows bits(size_of(grid), arena);
  pack_band<Kinds>(grid, 0, bits.size().height, bits, arena);
  return bits;
}

}  // namespace delvekit::detail
