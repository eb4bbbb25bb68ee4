// Sets of a level's tiles as rows of bits, for the passes that work on 64 tiles at a time.
#pragma once

#include <utility>

#include <delvekit/grid/canvas.hpp>
#include <delvekit/passes/tile_uses.hpp>
#include <delvekit/query/detail/bit_rows.hpp>
#include <delvekit/query/regions.hpp>

namespace delvekit::detail {

/// A set of kinds that can be a template's argument.
template <Tile... Kinds>
inline constexpr TileSet kinds{Kinds...};

template <const TileSet& Kinds>
BitRows bits_of(const Canvas& canvas) {
  return bits_of<Kinds>(canvas, canvas.arena());
}

/// The tiles that have one of these uses.
DELVEKIT_NOINLINE inline BitRows tiles_with(const TileUses& all, Use any_of, Arena arena) {
  BitRows bits(all.size(), arena);
  const auto [width, height] = all.size();
  for (int y = 0; y < height; ++y)
    pack_marks(all.row(y), width, bits.row(y),
               [=](WideWord uses) { return have_any(uses, any_of); });
  return bits;
}

/// Those that have none of them.
inline BitRows tiles_without(const TileUses& all, Use any_of, Arena arena) {
  BitRows bits = tiles_with(all, any_of, arena);
  bits.invert();
  return bits;
}

/// Closes the tiles along the edge of an area that is inside, and not empty.
inline void close_ring(BitRows& bits, Rect ring) noexcept {
  for (const int y : {ring.y, ring.bottom() - 1}) bits.close({ring.x, y, ring.width, 1});
  for (const int x : {ring.x, ring.right() - 1}) bits.close({x, ring.y, 1, ring.height});
}

/// The tiles of a set that are inside the border, and neither kept nor outside the mask.
inline BitRows unfixed(BitRows bits, const Canvas& canvas) {
  close_ring(bits, bounds_of(canvas));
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
DELVEKIT_INLINE inline Word open_at_step(const BitRows& bits, Point first, Point step) noexcept {
  const int y = first.y + step.y;
  const bool is_in_margin = step.y >= -1 && step.y <= 1;  // known when it is compiled, as a rule
  if (!is_in_margin && (y < 0 || y >= bits.size().height)) return 0;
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

/// Those that are open, and have just one such neighbour.
inline Word dead_ends_of(const BitRows& bits, Point first) noexcept {
  const Word north = open_at_step(bits, first, {0, -1});
  const Word east = open_at_step(bits, first, {1, 0});
  const Word south = open_at_step(bits, first, {0, 1});
  const Word west = open_at_step(bits, first, {-1, 0});
  return bits.word(first) & (north ^ south ^ east ^ west) & ~(north & south) & ~(east & west);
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
