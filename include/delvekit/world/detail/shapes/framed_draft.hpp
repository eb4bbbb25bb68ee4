// A generator's own level, made on the rectangle round an area and not yet cut to it.
#pragma once

#include <string_view>

#include <delvekit/generate.hpp>

#include "area.hpp"

namespace delvekit::detail {

/// Passes on what a generator does in the free tiles of an area, and hides the rest.
class AreaWatcher final : public Watcher {
 public:
  AreaWatcher(Watcher* outer, const TileUses& area, Point origin) noexcept
      : outer_(outer), area_(&area), origin_(origin) {}

  void phase(std::string_view name) override { outer_->phase(name); }
  void outline(Rect part) override { outer_->outline(moved_by(part, origin_)); }
  void step() override { outer_->step(); }
  void paint(Rect part, Tile tile) override {
    part = moved_by(part, origin_);
    for (int y = part.y; y < part.bottom(); ++y) {
      for (int x = part.x; x < part.right(); ++x) {
        const int first = x;
        while (x < part.right() && is_free(*area_, {x, y})) ++x;
        if (x > first) outer_->paint({first, y, x - first, 1}, tile);
      }
    }
  }

 private:
  Watcher* outer_;
  const TileUses* area_;
  Point origin_;
};

/// The bounds of the area, and a border. It starts at even x and y, so that the cells of a maze
/// are where they always are. It is empty if the area is.
inline Rect frame_round(const BitRows& area) noexcept {
  Point first{area.size().width, area.size().height};
  Point last{-1, -1};
  for (int word = 0; word < area.words(); ++word) {
    Word columns = 0;
    for (int y = 0; y < area.size().height; ++y) {
      const Word bits = area.row(y)[word];
      columns |= bits;
      first.y = smaller(first.y, bits != 0 ? y : first.y);
      last.y = larger(last.y, bits != 0 ? y + 1 : last.y);
    }
    if (columns == 0) continue;
    first.x = smaller(first.x, 64 * word + std::countr_zero(columns));
    last.x = 64 * word + (64 - std::countl_zero(columns));
  }
  return last.x < 0 ? Rect{} : Rect::spanning({(first.x - 1) & ~1, (first.y - 1) & ~1}, last);
}

/// Its tiles and its layout count from the corner of its frame.
struct FramedDraft : Draft {
  FramedDraft(Rect where, Arena arena) : Draft(where.size(), arena), frame(where) {}

  /// By the coordinates of the level.
  [[nodiscard]] Tile get(Point p) const noexcept { return tiles.get(p - frame.origin()); }

  /// Its place in the level.
  Rect frame;
};

/// Copies the draft's tiles to the free tiles of the area.
inline void copy_free_tiles(const FramedDraft& draft, const TileUses& area,
                            const Canvas& canvas) noexcept {
  const Rect frame = draft.frame;
  for (int y = frame.y; y < frame.bottom(); ++y) {
    const Use* const uses = area.row(y) + frame.x;
    const Tile* const from = draft.tiles.tile_memory().row(y - frame.y);
    Tile* const to = canvas.tile_memory().row(y) + frame.x;
    int x = 0;
    for (; x + wide_bytes <= frame.width; x += wide_bytes) {
      const WideWord used = have_any(load_wide(uses + x), Use::fixed | Use::point) * 0xFF;
      store_wide(to + x, (load_wide(from + x) & ~used) | (load_wide(to + x) & used));
    }
    for (; x < frame.width; ++x) to[x] = uses[x] == Use::none ? from[x] : to[x];
  }
}

}  // namespace delvekit::detail
