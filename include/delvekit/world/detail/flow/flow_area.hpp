// The cells that a flow may use, and those that its rooms must hold.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/passes/detail/largest_rect.hpp>
#include <delvekit/passes/tile_uses.hpp>
#include <delvekit/query/detail/bit_rows.hpp>

#include "footprints.hpp"

namespace delvekit::detail {

inline bool marks_start(const Marker& it) { return it.name == "start" || it.name == "up"; }
/// Whether it is for the start or the goal.
inline bool marks_end(const Marker& it) {
  return marks_start(it) || it.name == "goal" || it.name == "down";
}

/// A tile that a room must hold.
struct Pin {
  Point tile;
  /// The cell that has it, or the wall after it.
  Point cell;
  /// A stair needs floor with nothing else on it.
  bool is_stair = false;
};

class FlowArea {
 public:
  /// The grid has at least one cell.
  FlowArea(const Canvas& canvas, CellScale scale, int rooms)
      : scale_(scale), open_(cells_used(scale.cells_in(canvas.size())), canvas.arena()) {
    const Rect all{0, 0, open_.size().width, open_.size().height};
    open_.open(all);
    count_ = all.area();
    const Context* const context = canvas.context();
    if (context != nullptr && context->cut_to != nullptr) {
      const auto is_free = [&](Point p) {
        return context->cut_to->at(p + context->cut_origin) == Use::none;
      };
      // A door needs wall beside it, which a kept tile may not be.
      const auto can_be_wall = [&](Point p) {
        return !context->cut_to->has(p + context->cut_origin, Use::kept);
      };
      for_each_point(all, [&](Point cell) {
        // With the walls to its east and south, which a passage may go through.
        Rect tiles = scale.tiles_of({cell.x, cell.y, 1, 1});
        tiles = {tiles.x, tiles.y, tiles.width + 1, tiles.height + 1};
        if (all_tiles(tiles.intersection(scale.tiles_of(all)), is_free) &&
            all_tiles(scale.tiles_of({cell.x, cell.y, 1, 1}).grown(1), can_be_wall))
          return;
        open_.flip(cell);
        --count_;
      });
      std::optional<Point> nearest;
      open_.for_each_open([&](Point cell) {
        if (!nearest || squared(cell - all.center()) < squared(*nearest - all.center()))
          nearest = cell;
      });
      middle_ = nearest.value_or(Point{});
    }
    share_ = square_root(count_ * squared(scale.pitch()) / rooms);
  }

  [[nodiscard]] const BitRows& open() const noexcept { return open_; }
  [[nodiscard]] Rect bounds() const noexcept {
    return {0, 0, open_.size().width, open_.size().height};
  }
  [[nodiscard]] std::int64_t count() const noexcept { return count_; }
  [[nodiscard]] bool is_masked() const noexcept { return count_ != bounds().area(); }
  /// The side of a square of each room's part, in tiles.
  [[nodiscard]] int share() const noexcept { return share_; }

  [[nodiscard]] Pin pin_at(Point tile, bool is_stair) const noexcept {
    const Point cell{(tile.x - 1) / scale_.pitch(), (tile.y - 1) / scale_.pitch()};
    return {tile, clamp_to(bounds(), cell), is_stair};
  }

  /// Whether a room with its corner in this cell would hold the pin.
  [[nodiscard]] bool holds(const Footprint& room, Point corner, Pin pin) const noexcept {
    const Point p = pin.tile - scale_.tiles_of({corner.x, corner.y, 1, 1}).origin();
    const Prefab* const prefab = room.prefab.prefab;
    if (prefab == nullptr) return room.floor.contains(p);
    const Point drawn = room.prefab.in_drawing(p);
    if (!pin.is_stair) return prefab->contains(drawn) && prefab->outward(drawn) == Point{};
    for (const Marker& marker : prefab->markers()) {
      if (marker.at == drawn) return marks_end(marker);
    }
    return firm_tiles.contains(prefab->tiles().get(drawn));
  }

  /// A rectangle about the middle with this many cells, or all if that is not much more.
  /// A small flow that was spread over a large map would be mostly passage.
  [[nodiscard]] Rect window(std::int64_t cells) const noexcept {
    const Rect all = bounds();
    if (cells >= count_) return all;
    if (is_masked()) return grown_to(cells, {middle_.x, middle_.y, 1, 1});
    const int side = square_root(cells);
    const int height = smaller(all.height, larger(static_cast<int>(cells / all.width) + 1, side));
    const int width = smaller(all.width, static_cast<int>(cells / height) + 1);
    return {(all.width - width) / 2, (all.height - height) / 2, width, height};
  }

  /// The same, but moved over these cells, and grown until it holds them.
  [[nodiscard]] Rect window(std::int64_t cells, Rect held) const noexcept {
    const Rect all = bounds();
    if (is_masked()) return cells >= count_ ? all : grown_to(cells, held);
    const Rect plain = window(cells);
    const Point corner =
        clamp_to({0, 0, all.width - plain.width + 1, all.height - plain.height + 1},
                 held.center() - Point{plain.width / 2, plain.height / 2});
    return bounding(held, {corner.x, corner.y, plain.width, plain.height});
  }

  [[nodiscard]] Rect largest_box(Arena arena) const {
    return largest_rect(
        bounds(), {1, 1}, [&](Point p) { return open_.is_open(p); }, arena);
  }

 private:
  /// It keeps sums of places within an int.
  static Size cells_used(Size all) noexcept {
    return {smaller(all.width, 1 << 15), smaller(all.height, 1 << 15)};
  }

  /// Grows a box until it has this many open cells, which are fewer than all.
  [[nodiscard]] Rect grown_to(std::int64_t cells, Rect box) const noexcept {
    for (;; box = box.grown(1 + larger(box.width, box.height) / 32).intersection(bounds())) {
      std::int64_t inside = 0;
      open_.for_each_open(box, [&](Point) { ++inside; });
      if (inside >= cells) return box;
    }
  }

  CellScale scale_;
  BitRows open_;
  /// In a mask, the open cell that is nearest to the middle.
  Point middle_;
  std::int64_t count_ = 0;
  int share_ = 0;
};

}  // namespace delvekit::detail
