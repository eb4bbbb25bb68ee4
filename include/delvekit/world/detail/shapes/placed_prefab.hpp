// A prefab as it lies on the map.
#pragma once

#include <optional>
#include <string_view>

#include <delvekit/world/prefab.hpp>

namespace delvekit::detail {

struct PlacedPrefab {
  const PrefabPlan* plan = nullptr;
  /// Null while it only holds a place for any entry of the plan's pool.
  const Prefab* prefab = nullptr;
  /// Before it is turned.
  Size size;
  Point origin{};
  int turns = 0;
  bool mirrored = false;
  /// Its index in the pool.
  int entry = 0;
  /// A tile of the drawing in the chamber that is to be its room. By default that is the largest.
  std::optional<Point> heart{};

  [[nodiscard]] const Drawing& drawing() const noexcept { return prefab->drawing(); }

  [[nodiscard]] Rect bounds() const noexcept {
    if (turns % 2 == 0) return {origin.x, origin.y, size.width, size.height};
    return {origin.x, origin.y, size.height, size.width};
  }

  /// Where a point of the drawing, or next to it, ends up.
  [[nodiscard]] Point on_map(Point p) const noexcept {
    if (mirrored) p.x = size.width - 1 - p.x;
    const Point opposite{size.width - 1 - p.x, size.height - 1 - p.y};
    if (turns % 2 == 0) return origin + (turns == 0 ? p : opposite);
    return origin + (turns == 1 ? Point{opposite.y, p.x} : Point{p.y, opposite.x});
  }

  /// The other way.
  [[nodiscard]] Point in_drawing(Point p) const noexcept {
    const Point corner = on_map({});
    const Point east = on_map({1, 0}) - corner;
    const Point south = on_map({0, 1}) - corner;
    p = p - corner;
    return {p.x * east.x + p.y * east.y, p.x * south.x + p.y * south.y};
  }

  /// The tile outside a door on the drawing's edge.
  [[nodiscard]] Point doorstep(Point door) const noexcept {
    return on_map(door + prefab->outward(door));
  }

  /// Calls `visit(drawn, there)` with each tile that is part of it, in the drawing and on the map.
  template <std::invocable<Point, Point> Visit>
  void for_each_tile(Visit visit) const {
    for_each_point(bounds_of(prefab->tiles()), [&](Point p) {
      if (prefab->contains(p)) visit(p, on_map(p));
    });
  }
};

/// Where the first marker with this name is in the drawing.
inline std::optional<Point> marker_in(const Prefab& prefab, std::string_view name) noexcept {
  for (const Marker& marker : prefab.markers()) {
    if (marker.name.view() == name) return marker.at;
  }
  return std::nullopt;
}

}  // namespace delvekit::detail
