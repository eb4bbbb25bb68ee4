// The part of a level that a generator is to fill, as the uses of its tiles.
//
//     no use         the generator's to fill: *free*
//     Use::point     stays floor, and the level runs through it
//     Use::kept      stays as it is
//     Use::outside   solid, except on the way to an entrance
#pragma once

#include <cstddef>
#include <cstring>

#include <delvekit/passes/detail/tile_bits.hpp>
#include <delvekit/passes/tile_uses.hpp>

namespace delvekit::detail {

inline bool is_free(const TileUses& area, Point p) noexcept { return area.at(p) == Use::none; }

/// Whether the level may run here.
inline bool is_within(const TileUses& area, Point p) noexcept { return !area.is_fixed(p); }

/// Calls `visit(point)` for the free tiles with odd x and y inside a frame that starts at even
/// ones.
template <class Visit>
void for_each_free_cell(const TileUses& area, Rect frame, Visit visit) {
  for (int y = frame.y + 1; y < frame.bottom() - 1; y += 2) {
    const Use* const uses = area.row(y);
    for (int x = frame.x + 1; x < frame.right() - 1; x += 2) {
      if (uses[x] == Use::none) visit(Point{x, y});
    }
  }
}

inline BitRows tiles_within(const TileUses& area, Arena arena) {
  return tiles_without(area, Use::fixed, arena);
}
inline BitRows free_tiles(const TileUses& area, Arena arena) {
  return tiles_without(area, Use::any, arena);
}

/// A copy in an arena.
inline TileUses copy_of(const TileUses& area, Arena arena) {
  TileUses copy(area.size(), arena);
  std::memcpy(copy.row(0), area.row(0), static_cast<std::size_t>(area.size().area()));
  return copy;
}

}  // namespace delvekit::detail
