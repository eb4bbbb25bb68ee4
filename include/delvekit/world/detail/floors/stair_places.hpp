// Where a level has no place for a stair, and the nearest place that it has.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

#include <delvekit/passes/tile_uses.hpp>

namespace delvekit::detail {

/// No planned stair goes in a prefab, in kept rock or water, on a kept door, outside the mask or on
/// a marker.
class StairPlaces {
 public:
  /// What to keep out of.
  enum class Avoid : std::uint8_t {
    lasting,  ///< only what is the same for every seed, so that like floors give like answers
    all,
  };

  StairPlaces(const Canvas& canvas, Avoid avoid)
      : canvas_(canvas), barred_(canvas.size(), canvas.arena()) {
    const Layout& level = canvas.layout();
    for (const Rect area : level.outside) barred_.add(area, Use::outside);
    for (const Rect area : level.kept) {
      for_each_point(area.intersection(bounds_of(canvas)), [&](Point p) {
        if (!firm_tiles.contains(canvas.get(p))) barred_.add(p, Use::kept);
      });
    }
    for (const PrefabSite& prefab : level.prefabs) {
      barred_.set(prefab.bounds, prefab.pinned || avoid == Avoid::all ? Use::kept : Use::none);
    }
    if (avoid == Avoid::lasting) return;
    for (const Marker& marker : level.markers) {
      if (marker.name != "goal") barred_.add(marker.at, Use::point);  // the goal may be the stairs
    }
    for_each_gate(level, [&](Point gate) { barred_.add(gate, Use::point); });
    for (const Key& key : level.keys) barred_.add(key.at, Use::point);
  }

  /// Whether this layout has anything to keep out of.
  static bool matter_in(const Layout& level) noexcept {
    return !level.outside.empty() || !level.kept.empty() || !level.prefabs.empty() ||
           !level.markers.empty() || has_gates(level) || !level.keys.empty();
  }

  [[nodiscard]] bool allows(Point p) const noexcept { return barred_.at(p) == Use::none; }

  /// The nearest tile to `planned` that is allowed and `suits`. A maze's cell comes first, and one
  /// that is not right at the edge of what is allowed may lie a little further.
  template <std::predicate<Point> Suits>
  [[nodiscard]] std::optional<Point> nearest(Point planned, Suits suits) const {
    std::optional<Point> best;
    std::int64_t least = 0;
    for_each_point(canvas_.interior(), [&](Point p) {
      std::int64_t cost = manhattan(p, planned) + ((p.x & p.y & 1) != 0 ? 0 : max_tiles);
      if ((best && cost >= least) || !allows(p) || !suits(p)) return;
      if (!all_tiles(Rect{p.x, p.y, 1, 1}.grown(2), [&](Point it) { return allows(it); }))
        cost += 6;
      if (best && cost >= least) return;
      best = p;
      least = cost;
    });
    return best;
  }

 private:
  const Canvas& canvas_;
  TileUses barred_;
};

}  // namespace delvekit::detail
