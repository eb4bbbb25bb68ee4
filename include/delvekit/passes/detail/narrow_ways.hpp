// Lists the ways of a level that may be too narrow for a body.
//
//     aaa#####bbb     Each walkable tile belongs to the nearest place where a body fits. Where the
//     aaaaa|bbbbb     tiles of two places meet, there is a way from one to the other. So a loop has
//     aaa#####bbb     a way for each of its parts, and a dead end has none.
#pragma once

#include <cstddef>

#include <delvekit/core/detail/sort.hpp>

#include "wide_map.hpp"

namespace delvekit::detail {

class NarrowWays {
 public:
  /// Two tiles side by side.
  struct Way {
    Point first;
    Point second;
  };

  explicit NarrowWays(const WideMap& map)
      : map_(map),
        claims_(map.canvas.size().area(), map.canvas.arena()),
        ways_(map.canvas.arena()) {
    claims_.fill_bytes(0xFF);
    for_each_point(map.places, [&](Point place) {
      if (!map.fits(place) || !map.is_reached(place)) return;
      for_each_point(map.body(place), [&](Point p) { claim_of(p) = {place, 0}; });
    });
    claim_narrow_tiles();
    for_each_point(map.canvas.interior(), [&](Point p) {
      for (const Point next : {p + Point{1, 0}, p + Point{0, 1}}) {
        if (steps_to(p) < 0 || steps_to(next) < 0) continue;
        const Rect between = Rect::spanning(place_of(p), place_of(next));
        if (!all_tiles(between, [&](Point place) { return map.fits(place); }))
          ways_.push_back({p, next});
      }
    });
    sort_by(ways_, [&](Way way) { return steps_to(way.first) + steps_to(way.second); });
  }

  /// The shortest come first, so that longer ones can share what was dug for them.
  [[nodiscard]] const Buffer<Way>& all() const noexcept { return ways_; }
  [[nodiscard]] Point place_of(Point p) const noexcept { return claims_[map_.index_of(p)].place; }
  /// Whether a body could be on this tile.
  [[nodiscard]] bool is_roomy(Point p) const noexcept { return steps_to(p) == 0; }

  /// Lists the tiles from one place to the other, and returns whether any was a secret door.
  bool trace(Way way, Buffer<Point>& tiles) const {
    tiles.clear();
    bool is_secret = false;
    for (Point p : {way.first, way.second}) {
      for (;; p = step_back(p)) {
        tiles.push_back(p);
        is_secret = is_secret || map_.before.get(p) == Tile::secret_door;
        if (is_roomy(p)) break;
      }
    }
    return is_secret;
  }

 private:
  struct Claim {
    Point place;
    /// From a tile of the body there, or -1.
    int steps;
  };

  Claim& claim_of(Point p) noexcept { return claims_[map_.index_of(p)]; }
  [[nodiscard]] int steps_to(Point p) const noexcept { return claims_[map_.index_of(p)].steps; }

  [[nodiscard]] Point step_back(Point p) const noexcept {
    Point best = p;
    for (const Direction side : directions) {
      const Point next = p + offset(side);
      if (steps_to(next) != steps_to(p) - 1 || place_of(next) != place_of(p)) continue;
      if (best == p || map_.before.get(best) == Tile::secret_door) best = next;
    }
    return best;
  }

  /// Secret doors wait until all else is claimed, or a hidden room would claim the corridor that
  /// passes it.
  void claim_narrow_tiles() {
    const Rect inside = map_.canvas.interior();
    Buffer<Point> queue(ways_.arena());
    for_each_point(inside, [&](Point p) {
      if (is_roomy(p)) queue.push_back(p);
    });
    for (const TileSet kinds : {unhidden_tiles, walkable}) {
      for (std::size_t next = 0; next < queue.size(); ++next) {
        const Point from = queue[next];
        for (const Direction side : directions) {
          const Point p = from + offset(side);
          if (steps_to(p) >= 0 || !kinds.contains(map_.canvas.get(p)) || !inside.contains(p))
            continue;
          claim_of(p) = {place_of(from), steps_to(from) + 1};
          queue.push_back(p);
        }
      }
    }
  }

  const WideMap& map_;
  Buffer<Claim> claims_;
  Buffer<Way> ways_;
};

}  // namespace delvekit::detail
