// A generator's own level, made on the rectangle round an area and not yet cut to it.
#pragma once

#include <string_view>

#include <delvekit/generate.hpp>

#include "fixed_parts.hpp"

namespace delvekit::detail {

/// Passes on what a generator does in the blank tiles of an area, and hides the rest.
class AreaWatcher final : public Watcher {
 public:
  AreaWatcher(Watcher* outer, const Grid& area, Point origin) noexcept
      : outer_(outer), area_(&area), origin_(origin) {}

  void phase(std::string_view name) override { outer_->phase(name); }
  void outline(Rect part) override { outer_->outline(moved(part)); }
  void step() override { outer_->step(); }
  void paint(Rect part, Tile tile) override {
    part = moved(part);
    for (int y = part.y; y < part.bottom(); ++y) {
      for (int x = part.x; x < part.right(); ++x) {
        const int first = x;
        while (x < part.right() && area_->get({x, y}) == role::blank) ++x;
        if (x > first) outer_->paint({first, y, x - first, 1}, tile);
      }
    }
  }

 private:
  [[nodiscard]] Rect moved(Rect part) const noexcept {
    return {part.x + origin_.x, part.y + origin_.y, part.width, part.height};
  }

  Watcher* outer_;
  const Grid* area_;
  Point origin_;
};

/// The walkable tiles' bounds and a border. It starts at even x and y, so that the cells of a maze
/// are where they always are. It is empty if there are no such tiles.
template <ReadableGrid G>
Rect frame_round(const G& area, Arena arena) {
  Point first{area.width(), area.height()};
  Point last{-1, -1};
  for (const Region& piece : regions(area, walkable, arena)) {
    first = {smaller(first.x, piece.bounds.x), smaller(first.y, piece.bounds.y)};
    last = {larger(last.x, piece.bounds.right()), larger(last.y, piece.bounds.bottom())};
  }
  return last.x < 0 ? Rect{} : Rect::spanning({(first.x - 1) & ~1, (first.y - 1) & ~1}, last);
}

struct Draft {
  Draft(Rect where, Arena arena)
      : frame(where), tiles(where.width, where.height, arena), layout(arena) {}

  /// Runs the generator. A watcher of the canvas sees what falls in the area.
  template <Algorithm A, AnyCanvas C>
  Problem carve(const A& generator, C& canvas, const Grid& area) {
    AreaWatcher watcher(canvas.watcher(), area, frame.origin());
    C own(tiles.tile_memory(), frame.size(), canvas.rng(), layout, &watcher);
    return detail::carve(generator, own);
  }

  /// By the coordinates of the level.
  [[nodiscard]] Tile get(Point p) const noexcept { return tiles.get(p - frame.origin()); }

  /// Its place in the level. The tiles and the layout count from its corner.
  Rect frame;
  Grid tiles;
  Layout layout;
};

}  // namespace delvekit::detail
