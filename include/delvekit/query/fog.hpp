// Fog of war: which tiles a player sees now, has seen before, or has never seen.
//
// It keeps a byte a tile. A turn costs as much as the tiles that are in view.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/core/requirements.hpp>

#include "field_of_view.hpp"

namespace delvekit {

/// What a player knows of a tile.
enum class Visibility : std::uint8_t { unseen, remembered, visible };

/// The Visibility of each tile of a map, from one turn to the next.
class FogOfWar {
 public:
  /// Every tile starts unseen.
  explicit FogOfWar(Size size, Arena arena = {}) : size_(size), tiles_(arena), visible_(arena) {
    detail::require_possible(size);
    tiles_.resize(size.area());
    forget();
  }

  /// A new turn: this view is visible, and whatever else was visible is remembered.
  /// A view that leaves the map raises Error.
  void update(const FieldOfView& view) {
    visible_.reserve(view.size());  // first, so that a lack of memory leaves no half turn
    for (const int tile : visible_) tiles_[tile] = Visibility::remembered;
    visible_.clear();
    add(view);
  }

  /// Makes a further view visible in the same turn, such as an ally's.
  void add(const FieldOfView& view) {
    visible_.reserve(visible_.size() + view.size());
    for (const Point p : view) {
      detail::require_inside("FogOfWar", p, size_);
      const int tile = index_of(p);
      if (tiles_[tile] != Visibility::visible) visible_.push_back(tile);
      tiles_[tile] = Visibility::visible;
    }
  }

  /// Makes an unseen tile remembered, as a magic map or a saved game does.
  void remember(Point p) {
    detail::require_inside("FogOfWar", p, size_);
    if (!is_known(p)) tiles_[index_of(p)] = Visibility::remembered;
  }

  /// Makes every tile unseen again.
  void forget() noexcept {
    tiles_.fill_bytes(0);
    visible_.clear();
  }

  /// Follows a window on a larger world whose corner has moved by this much: what was known of
  /// the tile `p + by` is now known of `p`. Tiles that enter the window are unseen.
  void shift(Point by) noexcept {
    if (by.x <= -size_.width || by.x >= size_.width) return forget();
    if (by.y <= -size_.height || by.y >= size_.height) return forget();
    // Each tile is read before it is overwritten.
    for (int row = 0; row < size_.height; ++row) {
      for (int column = 0; column < size_.width; ++column) {
        const Point p{by.x < 0 ? size_.width - 1 - column : column,
                      by.y < 0 ? size_.height - 1 - row : row};
        tiles_[index_of(p)] = stays_inside(p, by) ? tiles_[index_of(p + by)] : Visibility::unseen;
      }
    }
    std::size_t kept = 0;
    for (const int tile : visible_) {
      const Point p{tile % size_.width, tile / size_.width};
      if (stays_inside(p, by * -1)) visible_[kept++] = index_of(p - by);
    }
    visible_.resize(kept);
  }

  /// Off the map is unseen.
  [[nodiscard]] Visibility at(Point p) const noexcept {
    return size_.contains(p) ? tiles_[index_of(p)] : Visibility::unseen;
  }
  /// Whether a tile is visible or remembered.
  [[nodiscard]] bool is_known(Point p) const noexcept { return at(p) != Visibility::unseen; }

  /// The known tiles that have an unseen tile of the map on one of their four sides, in reading
  /// order. The walkable ones are where to go to explore. Time is linear in the map.
  [[nodiscard]] List<Point> frontier(Arena arena = {}) const {
    List<Point> found(arena);
    for (Point p; p.y < size_.height; ++p.y) {
      for (p.x = 0; p.x < size_.width; ++p.x) {
        if (is_known(p) && touches_unseen(p)) found.push_back(p);
      }
    }
    return found;
  }

 private:
  [[nodiscard]] bool touches_unseen(Point p) const noexcept {
    for (const Direction side : directions) {
      if (size_.contains(p + offset(side)) && !is_known(p + offset(side))) return true;
    }
    return false;
  }

  /// Whether `p + step` is on the map, without a sum that could overflow.
  [[nodiscard]] bool stays_inside(Point p, Point step) const noexcept {
    return step.x >= -p.x && step.x < size_.width - p.x && step.y >= -p.y &&
           step.y < size_.height - p.y;
  }

  [[nodiscard]] int index_of(Point p) const noexcept { return p.y * size_.width + p.x; }

  Size size_;
  detail::Buffer<Visibility> tiles_;
  detail::Buffer<int> visible_;
};

}  // namespace delvekit
