// The library's own grids: range checks over a storage policy.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstring>
#include <span>

#include "concepts.hpp"
#include "rows.hpp"
#include "storage.hpp"

namespace delvekit {

/// A grid that starts as solid wall. The policy decides how its tiles are stored.
template <WritableGrid Policy>
class BasicGrid {
 public:
  constexpr BasicGrid() = default;
  /// A negative side, or more than `max_tiles`, raises Error.
  BasicGrid(int width, int height, Arena arena = {})
    requires std::constructible_from<Policy, Size, Arena>
      : storage_(Size{width, height}, arena) {}

  [[nodiscard]] constexpr int width() const noexcept { return storage_.width(); }
  [[nodiscard]] constexpr int height() const noexcept { return storage_.height(); }
  [[nodiscard]] constexpr Size size() const noexcept { return {width(), height()}; }

  /// Outside the grid is wall.
  [[nodiscard]] constexpr Tile get(Point p) const noexcept { return tile_at(storage_, p); }

  /// Outside the grid is an error.
  void set(Point p, Tile tile) {
    detail::require_inside("set", p, size());
    storage_.set(p, tile);
  }

  /// Sets the part of `area` that is in the grid.
  void fill(Rect area, Tile tile) {
    area = area.intersection(bounds_of(storage_));
    if (area.empty()) return;
    if constexpr (HasTileMemory<Policy>) {
      const TileMemory<Tile> tiles = tile_memory();
      for (int y = area.y; y < area.bottom(); ++y) {
        std::memset(tiles.row(y) + area.x, static_cast<int>(tile),
                    static_cast<std::size_t>(area.width));
      }
    } else {
      detail::for_each_point(area, [&](Point p) { storage_.set(p, tile); });
    }
  }

  // The policy's fast paths, as grid/concepts.hpp describes them. They test no ranges.

  [[nodiscard]] constexpr TileMemory<Tile> tile_memory() noexcept
    requires HasTileMemory<Policy>
  {
    return storage_.tile_memory();
  }
  [[nodiscard]] constexpr TileMemory<const Tile> tile_memory() const noexcept
    requires HasTileMemory<const Policy>
  {
    return storage_.tile_memory();
  }
  void read_row(Point from, std::span<Tile> tiles) const
    requires HasReadRow<Policy>
  {
    storage_.read_row(from, tiles);
  }
  void write_row(int y, std::span<const Tile> tiles)
    requires HasWriteRow<Policy>
  {
    storage_.write_row(y, tiles);
  }

  friend constexpr bool operator==(const BasicGrid& a, const BasicGrid& b) noexcept {
    if (a.size() != b.size()) return false;
    for (int y = 0; y < a.height(); ++y) {
      for (int x = 0; x < a.width(); ++x) {
        if (a.storage_.get({x, y}) != b.storage_.get({x, y})) return false;
      }
    }
    return true;
  }

 private:
  Policy storage_;
};

/// A byte a tile.
using Grid = BasicGrid<ByteStorage>;
/// A bit a tile: open or wall.
using BitGrid = BasicGrid<BitStorage>;
/// A size fixed at compile time, and no heap.
template <int Width, int Height>
using FixedGrid = BasicGrid<FixedStorage<Width, Height>>;

}  // namespace delvekit
