// What the library asks of a grid. It never calls `get` or `set` out of range.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

#include <delvekit/core/geometry.hpp>
#include <delvekit/core/tile.hpp>

namespace delvekit {

// One concept a member, so that the compiler's message names the one that is missing. It also
// quotes the line that failed, so the comment there says what to write.

template <class G>
concept HasConstWidth = requires(const G& grid) {
  { grid.width() } -> std::convertible_to<int>;  // needs: int width() const
};

template <class G>
concept HasConstHeight = requires(const G& grid) {
  { grid.height() } -> std::convertible_to<int>;  // needs: int height() const
};

template <class G>
concept HasConstGetReturningTile = requires(const G& grid, Point point) {
  { grid.get(point) } -> std::convertible_to<Tile>;  // needs: dk::Tile get(dk::Point) const
};

template <class G>
concept HasSetTakingPointAndTile = requires(G& grid, Point point, Tile tile) {
  grid.set(point, tile);  // needs: void set(dk::Point, dk::Tile), and a grid that is not const
};

/// Enough for queries: `int width() const`, `int height() const` and `Tile get(Point) const`.
template <class G>
concept ReadableGrid =
    HasConstWidth<std::remove_cvref_t<G>> && HasConstHeight<std::remove_cvref_t<G>> &&
    HasConstGetReturningTile<std::remove_cvref_t<G>>;

/// Enough for generators: also `void set(Point, Tile)`.
template <class G>
concept WritableGrid = ReadableGrid<G> && HasSetTakingPointAndTile<G>;

/// Tiles that lie in memory as `Tile` values, row by row. `T` is `Tile` or `const Tile`.
template <class T>
struct TileMemory {
  T* data = nullptr;
  /// Tiles from the start of one row to the start of the next.
  std::ptrdiff_t stride = 0;

  /// The first tile of a row.
  [[nodiscard]] constexpr T* row(int y) const noexcept { return data + y * stride; }
};

/// The fastest optional path: `tile_memory()` lets the library work in the grid's own memory.
template <class G>
concept HasTileMemory = requires(G& grid) {
  { grid.tile_memory().row(0) } -> std::convertible_to<const Tile*>;
};

/// Optional: `read_row(from, tiles)` does what a `get` of each tile east of `from` would.
template <class G>
concept HasReadRow =
    requires(const G& grid, Point from, std::span<Tile> tiles) { grid.read_row(from, tiles); };

/// Optional: `write_row(y, tiles)` does what a `set` of each tile of the row would.
template <class G>
concept HasWriteRow =
    requires(G& grid, int y, std::span<const Tile> tiles) { grid.write_row(y, tiles); };

/// The width and height of any grid.
template <ReadableGrid G>
constexpr Size size_of(const G& grid) {
  return {static_cast<int>(grid.width()), static_cast<int>(grid.height())};
}

/// The rectangle of all its tiles.
template <ReadableGrid G>
constexpr Rect bounds_of(const G& grid) {
  const Size size = size_of(grid);
  return {0, 0, size.width, size.height};
}

/// A tile of any grid, where everything outside is wall.
template <ReadableGrid G>
constexpr Tile tile_at(const G& grid, Point p) {
  return size_of(grid).contains(p) ? Tile{grid.get(p)} : Tile::wall;
}

}  // namespace delvekit
