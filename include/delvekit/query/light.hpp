// Light that fades with distance and casts the same shadows as sight.
//
//     #########
//     #1479@97#     tenths of full brightness, at radius 4
//     #0368986#
//
// A lamp costs one field of view.
#pragma once

#include <cstdint>

#include <delvekit/core/requirements.hpp>

#include "field_of_view.hpp"

namespace delvekit {

namespace detail {

/// (1 - d² / (radius + 1)²)², which is smooth at both ends and needs no square root.
inline float falloff(Point step, int radius) noexcept {
  const float dark = static_cast<float>(radius) + 1;
  const float left = 1 - static_cast<float>(squared(step)) / (dark * dark);
  return left * left;
}

}  // namespace detail

/// How brightly a torch that the viewer holds lights a tile: 1 at the viewer, fading to just over 0
/// at the view's radius, and 0 wherever the view does not reach.
[[nodiscard]] inline float torchlight(const FieldOfView& view, Point p) noexcept {
  return view.contains(p) ? detail::falloff(p - view.origin(), view.radius()) : 0;
}

/// A source of light for a LightMap.
struct Lamp {
  Point at{};
  /// How far it shines, in a straight line.
  int radius = 8;
  /// The light on the lamp's own tile.
  float brightness = 1;
};

/// The light of many lamps, added up. It keeps 5 bytes a tile.
class LightMap {
 public:
  /// A dark map.
  explicit LightMap(Size size, Arena arena = {})
      : size_(size), light_(arena), opaque_(arena), view_(arena) {
    detail::require_possible(size);
    light_.resize(size.area());
    opaque_.resize(size.area());
    clear();
  }

  /// Puts out every lamp.
  void clear() noexcept {
    light_.fill_bytes(0);
    opaque_.fill_bytes(0);
  }

  /// Adds a lamp's light. The grid must have the map's size, and the lamp be where a viewer may.
  template <ReadableGrid G>
  void add(const G& grid, const Lamp& lamp, const SightOptions& options = {}) {
    detail::require_viewer("LightMap", grid, lamp.at, lamp.radius, options);
    Requirements("LightMap")
        .that(size_of(grid) == size_, "the grid is ", size_of(grid), "; it must be ", size_)
        .fraction("brightness", lamp.brightness, 0, 1'000'000)
        .enforce();
    view_.compute(grid, lamp.at, lamp.radius, options);
    for (const Point p : view_) {
      light_[index_of(p)] += lamp.brightness * detail::falloff(p - lamp.at, lamp.radius);
      opaque_[index_of(p)] = p != lamp.at && !options.see_through(p, grid.get(p));
    }
  }

  /// All the light that falls on a tile, from any side. Off the map it is 0.
  [[nodiscard]] float at(Point p) const noexcept {
    return size_.contains(p) ? light_[index_of(p)] : 0;
  }

  /// The light on the side of a tile that faces a viewer. An opaque tile is no brighter than the
  /// clear ones in front of it, so a lamp does not glow through a wall or a closed door.
  [[nodiscard]] float at(Point p, Point viewer) const noexcept {
    if (!size_.contains(p) || !opaque_[index_of(p)] || p == viewer) return at(p);
    const int dx = (viewer.x > p.x) - (viewer.x < p.x);
    const int dy = (viewer.y > p.y) - (viewer.y < p.y);
    float front = 0;
    for (const Point next : {p + Point{dx, 0}, p + Point{0, dy}, p + Point{dx, dy}}) {
      if (at(next) > front && !opaque_[index_of(next)]) front = at(next);
    }
    return detail::smaller(front, at(p));
  }

 private:
  [[nodiscard]] int index_of(Point p) const noexcept { return p.y * size_.width + p.x; }

  Size size_;
  detail::Buffer<float> light_;
  detail::Buffer<bool> opaque_;
  FieldOfView view_;
};

}  // namespace delvekit
