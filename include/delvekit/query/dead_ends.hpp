// The tiles with only one way out: places for secrets and treasure.
//
//     #######
//     #x...x#     x  a dead end
//     ###.###
//     ###x###
#pragma once

#include <delvekit/core/arena.hpp>

#include "detail/open_tiles.hpp"

namespace delvekit {

namespace detail {

/// A byte of 1 for each open tile that has this many open sides.
constexpr Word with_exits(const OpenTiles::Eight& tiles, unsigned exits) noexcept {
  const Word other = (tiles.north + tiles.east + tiles.south + tiles.west) ^ (exits * ones);
  return tiles.here & ~(other | other >> 1 | other >> 2);
}

}  // namespace detail

/// The open tiles with exactly one open side, in reading order. Outside the grid is wall, so an
/// entrance is one of them. Time is linear in the grid, at eight tiles a step.
template <ReadableGrid G>
[[nodiscard]] List<Point> dead_ends(const G& grid, const TileRule& cross = walkable,
                                    Arena arena = {}) {
  const detail::OpenTiles open(grid, cross, arena);
  List<Point> found(arena);
  open.for_each_eight([&](Point first, const detail::OpenTiles::Eight& tiles) {
    detail::for_each_marked(detail::with_exits(tiles, 1), first,
                            [&](Point p) { detail::append(found, p); });
  });
  return found;
}

}  // namespace delvekit
