// The parts of a prefab within which a body as wide as the passages can move. A flow's ways lead
// only into the largest.
#pragma once

#include <optional>

#include "arrangement.hpp"

namespace delvekit::detail {

class PrefabChambers {
 public:
  PrefabChambers(const Prefab& prefab, int body, Arena arena) : body_(body), chambers_(arena) {
    const Grid& tiles = prefab.tiles();
    const auto is_ground = [&](Point p) { return ground_tiles.contains(tiles.get(p)); };
    Grid stands(tiles.width(), tiles.height(), arena);
    for_each_point(bounds_of(tiles), [&](Point p) {
      if (all_tiles({p.x, p.y, body, body}, is_ground)) stands.set(p, Tile::floor);
    });
    chambers_.compute(stands);
    largest_ = chambers_.largest();
  }

  /// A tile of the drawing in the chamber that the doors lead into, if the body fits in any.
  [[nodiscard]] std::optional<Point> heart() const noexcept {
    return largest_ == no_region ? std::nullopt : std::optional(chambers_[largest_].first);
  }

  /// Whether the body can get from the doors to this tile of the drawing, however chance falls.
  [[nodiscard]] bool leads_to(Point tile) const noexcept {
    return body_covers(tile, body_, [&](Point corner) { return is_in_largest(corner); });
  }

  /// Whether a body that is put on this tile may be shut in a nook beside the way.
  [[nodiscard]] bool may_strand(Point tile) const noexcept {
    return body_covers(tile, body_, [&](Point corner) {
      return chambers_.at(corner) != no_region && !is_in_largest(corner);
    });
  }

  [[nodiscard]] bool is_in_largest(Point corner) const noexcept {
    return largest_ != no_region && chambers_.at(corner) == largest_;
  }

 private:
  int body_;
  /// Of the places for the body's corner.
  Regions chambers_;
  int largest_ = no_region;
};

}  // namespace delvekit::detail
