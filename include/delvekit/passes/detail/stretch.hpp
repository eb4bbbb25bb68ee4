// How a level with passages and walls one tile wide maps on to a wider one.
#pragma once

#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/grid/canvas.hpp>

namespace delvekit::detail {

/// Where the tiles of a small level lie in a large one.
class Stretch {
 public:
  Stretch(Size large, int passage, int wall) noexcept
      : large_(large),
        pitch_(passage + wall),
        wall_(wall),
        inner_{lines_in(large.width), lines_in(large.height)} {}

  [[nodiscard]] Size inner() const noexcept { return inner_; }

  /// The last row and column take up the slack.
  [[nodiscard]] int x_of(int x) const noexcept {
    return x == inner_.width ? large_.width : edge(x);
  }
  [[nodiscard]] int y_of(int y) const noexcept {
    return y == inner_.height ? large_.height : edge(y);
  }
  Rect operator()(Rect area) const noexcept {
    area = area.intersection({0, 0, inner_.width, inner_.height});
    if (area.empty()) return {};
    const Point first{x_of(area.x), y_of(area.y)};
    return {first.x, first.y, x_of(area.right()) - first.x, y_of(area.bottom()) - first.y};
  }
  /// The middle of the tile's block; but a border tile stays on the border.
  Point operator()(Point p) const noexcept {
    const Point middle = block_of(p).center();
    const auto place = [](int at, int lines, int tiles, int usual) {
      return at == 0 ? 0 : (at == lines - 1 ? tiles - 1 : usual);
    };
    return {place(p.x, inner_.width, large_.width, middle.x),
            place(p.y, inner_.height, large_.height, middle.y)};
  }

  /// The tile, or the tiles, of the small level that these lie in.
  [[nodiscard]] Point shrunk(Point p) const noexcept {
    const auto line_of = [&](int at, int lines) {
      return smaller(at / pitch_ * 2 + (at % pitch_ >= wall_ ? 1 : 0), lines - 1);
    };
    return {line_of(p.x, inner_.width), line_of(p.y, inner_.height)};
  }
  [[nodiscard]] Rect shrunk(Rect area) const noexcept {
    return Rect::spanning(shrunk(area.origin()),
                          shrunk(Point{area.right() - 1, area.bottom() - 1}));
  }

  /// The tiles of the large level that one of the small becomes.
  [[nodiscard]] Rect block_of(Point p) const noexcept { return (*this)(Rect{p.x, p.y, 1, 1}); }

  /// Gets the small maze back from a large one: floor for each block that has a walkable tile.
  void shrink(const Canvas& large, Grid& into) const {
    for_each_point(bounds_of(into), [&](Point p) {
      const bool solid =
          all_tiles(block_of(p), [&](Point it) { return !is_walkable(large.get(it)); });
      into.set(p, solid ? Tile::wall : Tile::floor);
    });
  }

 private:
  [[nodiscard]] int lines_in(int tiles) const noexcept {
    return larger(tiles - wall_, 0) / pitch_ * 2 + 1;
  }
  [[nodiscard]] int edge(int line) const noexcept { return line / 2 * pitch_ + line % 2 * wall_; }

  Size large_;
  int pitch_;
  int wall_;
  Size inner_;
};

}  // namespace delvekit::detail
