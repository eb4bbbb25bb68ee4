// Rows of any grid, each by the fastest path that the grid offers.
#pragma once

#include <cstddef>
#include <cstring>

#include <delvekit/core/detail/inline.hpp>
#include <delvekit/core/error.hpp>
#include <delvekit/core/slice.hpp>

#include "concepts.hpp"

namespace delvekit {

/// The `spare.size()` tiles east from `from`, which must all be in the grid. They are copied into
/// `spare` only if the grid has no tile memory to point at.
template <ReadableGrid G>
const Tile* read_row(const G& grid, Point from, Slice<Tile> spare) {
  if constexpr (HasTileMemory<const G>) {
    return grid.tile_memory().row(from.y) + from.x;
  } else if constexpr (HasReadRow<G>) {
    grid.read_row(from, {spare.data(), spare.size()});
    return spare.data();
  } else {
    for (Tile& tile : spare) {
      tile = grid.get(from);
      ++from.x;
    }
    return spare.data();
  }
}

/// Sets row `y` from as many tiles as the grid is wide.
template <WritableGrid G>
void write_row(G& grid, int y, const Tile* tiles) {
  const int width = size_of(grid).width;
  const auto count = static_cast<std::size_t>(width);
  if constexpr (HasTileMemory<G>) {
    std::memcpy(grid.tile_memory().row(y), tiles, count);
  } else if constexpr (HasWriteRow<G>) {
    grid.write_row(y, {tiles, count});
  } else {
    for (int x = 0; x < width; ++x) grid.set(Point{x, y}, tiles[x]);
  }
}

namespace detail {

/// Copies every tile of the grid.
template <ReadableGrid G>
void copy_rows(const G& grid, TileMemory<Tile> to) {
  const Size size = size_of(grid);
  const auto width = static_cast<std::size_t>(size.width);
  if constexpr (HasTileMemory<const G>) {
    const auto from = grid.tile_memory();
    if (from.stride == size.width && to.stride == size.width && size.area() != 0 &&
        from.data != to.data) {
      std::memcpy(to.data, from.data, static_cast<std::size_t>(size.area()));
      return;
    }
  }
  for (int y = 0; y < size.height && width != 0; ++y) {
    const Tile* row = delvekit::read_row(grid, {0, y}, {to.row(y), width});
    if (row != to.row(y)) std::memcpy(to.row(y), row, width);
  }
}

/// Raises the error for a point that should have been on the grid.
DELVEKIT_INLINE inline void require_inside(const char* who, Point p, Size size) {
  if (!size.contains(p)) fail(who, ": ", p, " is outside the ", size, " grid");
}

}  // namespace detail

/// Sets every tile of `to` from `from`, as when a saved level is loaded into the game's own map.
/// Grids of different sizes raise Error.
template <ReadableGrid From, WritableGrid To>
void copy_tiles(const From& from, To&& to) {
  const Size size = size_of(from);
  if (size_of(to) != size) {
    fail("copy_tiles: the grid is ", size_of(to), "; it must be ", size, ", as the source is");
  }
  detail::for_each_point(bounds_of(from), [&](Point p) { to.set(p, from.get(p)); });
}

}  // namespace delvekit
