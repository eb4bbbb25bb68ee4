// Sets of a level's tiles as rows of bits, for the passes that work on 64 tiles at a time.
#pragma once

#include <utility>

#include <delvekit/grid/canvas.hpp>
#include <delvekit/query/detail/bit_rows.hpp>
#include <delvekit/query/regions.hpp>

namespace delvekit::detail {

/// A set of kinds that can be a template's argument.
template <Tile... Kinds>
inline constexpr TileSet kinds{Kinds...};

/// The tiles of these kinds. As constants they make a quick test.
template <const TileSet& Kinds>
BitRows bits_of(const Canvas& canvas) {
  BitRows bits(canvas.size(), canvas.arena());
  for (int y = 0; y < canvas.height(); ++y) bits.pack(y, canvas.tile_memory().row(y), Kinds);
  return bits;
}

/// The tiles of a set that are inside the border, and neither kept nor outside the mask.
inline BitRows unfixed(BitRows bits, const Canvas& canvas) {
  const auto [width, height] = canvas.size();
  for (const Rect edge : {Rect{0, 0, width, 1},
                          {0, height - 1, width, 1},
                          {0, 0, 1, height},
                          {width - 1, 0, 1, height}}) {
    bits.close(edge);
  }
  for_each_fixed(canvas.layout(), canvas.size(), [&](Rect area) { bits.close(area); });
  return bits;
}

/// Those of them that a pass may cover: the start, markers, locks and keys stay in plain sight.
inline BitRows coverable(BitRows bits, const Canvas& canvas) {
  for_each_layout_point(canvas.layout(), [&](Point p) {
    if (canvas.size().contains(p)) bits.close({p.x, p.y, 1, 1});
  });
  return unfixed(std::move(bits), canvas);
}

/// For each tile of one word, whether the tile this step away is open. The step is under 64 tiles.
inline Word open_at_step(const BitRows& bits, Point first, Point step) noexcept {
  const int y = first.y + step.y;
  if (y < 0 || y >= bits.size().height) return 0;
  const Word* const word = bits.row(y) + (first.x >> 6);
  if (step.x < 0) return word[0] << -step.x | word[-1] >> (64 + step.x);
  return word[0] >> step.x | word[1] << 1 << (63 - step.x);
}

/// The tiles of one word that have an open tile to the north, east, south or west.
inline Word beside_open(const BitRows& bits, Point first) noexcept {
  const int word = first.x >> 6;
  const Word* const row = bits.row(first.y) + word;
  return bits.row(first.y - 1)[word] | bits.row(first.y + 1)[word] | row[0] << 1 | row[-1] >> 63 |
         row[0] >> 1 | row[1] << 63;
}

/// Those that are open, or have an open tile among the eight round them.
inline Word within_one(const BitRows& bits, Point first) noexcept {
  const auto column = [&](int word) {
    return bits.row(first.y - 1)[word] | bits.row(first.y)[word] | bits.row(first.y + 1)[word];
  };
  const int word = first.x >> 6;
  const Word here = column(word);
  return here | here << 1 | here >> 1 | (word > 0 ? column(word - 1) >> 63 : 0) |
         column(word + 1) << 63;
}

inline void find_regions(const BitRows& bits, Regions& found) {
  found.compute_from_bits(
      bits.size(), [&](int y) { return [row = bits.row(y)](int word) { return row[word]; }; });
}

/// Closes every tile but those of one of the regions that `found` has for these bits.
inline void keep_region(BitRows& bits, const Regions& found, int region) noexcept {
  for (int y = 0; found.count() > 1 && y < bits.size().height; ++y) {
    for (const Regions::Run& run : found.runs(y)) {
      if (run.region != region) bits.close({run.x, y, run.end - run.x, 1});
    }
  }
}

}  // namespace delvekit::detail
