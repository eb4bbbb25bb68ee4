// Sets of tiles: the shape of a level, and the parts of an old map that it must keep.
#pragma once

#include <concepts>
#include <cstdint>

#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/query/regions.hpp>
#include <delvekit/query/rule.hpp>

namespace delvekit {

/// Some of the tiles of a grid. It holds its own copy, at a byte a tile.
class Mask {
 public:
  /// No mask: an option that is left like this is not used.
  Mask() = default;

  /// The tiles of a grid that pass the rule. The grid may be a text map, or a cave for an island.
  template <ReadableGrid G>
  explicit Mask(const G& grid, const TileRule& rule = walkable, Arena arena = {})
      : tiles_(size_of(grid).width, size_of(grid).height, arena), is_set_(true) {
    fill([&](Point p) { return rule(p, grid.get(p)); });
  }

  /// The tiles for which `inside(point)` is true.
  template <std::predicate<Point> Inside>
  Mask(Size size, Inside inside, Arena arena = {})
      : tiles_(size.width, size.height, arena), is_set_(true) {
    fill(inside);
  }

  /// The largest ellipse within the border wall: a circle if the grid is square.
  static Mask ellipse(Size size, Arena arena = {}) {
    // In half tiles from the centre, so that it is exact.
    const auto inside = [w = size.width - std::int64_t{2},
                         h = size.height - std::int64_t{2}](Point p) {
      const std::int64_t x = (2 * std::int64_t{p.x} - w - 1) * h;
      const std::int64_t y = (2 * std::int64_t{p.y} - h - 1) * w;
      const std::int64_t radius = w * h;
      return w > 0 && h > 0 && x * x <= radius * radius - y * y;
    };
    return {size, inside, arena};
  }

  /// The same shape at another size, so that a few rows of text can fill a map. A shape in one
  /// piece stays so: if shrinking would break its necks, it is thickened to keep them.
  [[nodiscard]] Mask stretched(Size to, Arena arena = {}) const {
    const auto scale = [](int at, int from, int onto) {
      return static_cast<int>((2 * std::int64_t{at} + 1) * from / (2 * std::int64_t{onto}));
    };
    const auto inside = [&](Point p) {
      return contains({scale(p.x, size().width, to.width), scale(p.y, size().height, to.height)});
    };
    Mask result(to, inside, arena);
    const Rect inner = bounds_of(result.tiles_).grown(-1);
    if (inner.empty() || (to.width >= size().width && to.height >= size().height)) return result;
    // The border stays wall, so nothing is joined through it.
    const auto is_free = [&](Point p) { return inner.contains(p) && result.contains(p); };
    if (regions(result.tiles_, is_free, arena).count() != 1 &&
        regions(tiles_, walkable, arena).count() == 1) {
      result.cover(inner, *this);
    }
    return result;
  }

  /// Without the specks round the main shape, which a mask made of noise tends to have.
  [[nodiscard]] Mask largest_piece(Arena arena = {}) const {
    const Regions pieces = regions(tiles_, walkable, arena);
    const int largest = pieces.largest();
    return {size(), [&](Point p) { return contains(p) && pieces.at(p) == largest; }, arena};
  }

  /// False for a default Mask.
  [[nodiscard]] bool is_set() const noexcept { return is_set_; }
  [[nodiscard]] Size size() const noexcept { return tiles_.size(); }
  /// False off the grid.
  [[nodiscard]] bool contains(Point p) const noexcept { return tiles_.get(p) == Tile::floor; }
  /// Floor inside the mask, and wall outside it.
  [[nodiscard]] const Grid& tiles() const noexcept { return tiles_; }

 private:
  /// Becomes every tile of `area` that the shape touches when it is laid over that.
  void cover(Rect area, const Mask& shape) {
    tiles_.fill(bounds_of(tiles_), Tile::wall);
    const auto first = [](std::int64_t at, int from, int onto) {
      return static_cast<int>(at * onto / from);
    };
    const auto length = [&](std::int64_t at, int from, int onto) {
      return static_cast<int>(((at + 1) * onto - 1) / from) + 1 - first(at, from, onto);
    };
    const Size from = shape.size();
    detail::for_each_point(bounds_of(shape.tiles_), [&](Point p) {
      if (!shape.contains(p)) return;
      tiles_.fill({area.x + first(p.x, from.width, area.width),
                   area.y + first(p.y, from.height, area.height),
                   length(p.x, from.width, area.width), length(p.y, from.height, area.height)},
                  Tile::floor);
    });
  }

  template <class Inside>
  void fill(Inside inside) {
    const TileMemory<Tile> rows = tiles_.tile_memory();
    detail::for_each_point(bounds_of(tiles_), [&](Point p) {
      rows.row(p.y)[p.x] = inside(p) ? Tile::floor : Tile::wall;
    });
  }

  Grid tiles_;
  bool is_set_ = false;
};

/// Tiles that a new level must leave as they are. `generate` starts from solid wall, so this takes
/// a copy of them when it is made, from any grid: `dk::Keep(grid, dk::Tile::hole)`.
class Keep {
 public:
  /// Nothing is kept.
  Keep() = default;

  /// The tiles of the grid that pass the rule.
  template <ReadableGrid G>
  Keep(const G& grid, const TileRule& rule, Arena arena = {})
      : where_(grid, rule, arena), tiles_(where_.size().width, where_.size().height, arena) {
    if (where_.size().area() > 0) detail::copy_rows(grid, tiles_.tile_memory());
  }

  /// Which tiles are kept.
  [[nodiscard]] const Mask& where() const noexcept { return where_; }
  /// The whole grid as it was.
  [[nodiscard]] const Grid& tiles() const noexcept { return tiles_; }

 private:
  Mask where_;
  Grid tiles_;
};

}  // namespace delvekit
