// Plants grows patches of green on the floor, most of them by water and none by lava.
//
//     #.......;~#      #....%%%;~#
//     #......;;~#  ->  #...%%%;;~#
//     #........;#      #.....%%%;#
//
// It changes no route. Time is linear in the map.
#pragma once

#include <cstddef>
#include <utility>

#include <delvekit/core/requirements.hpp>

#include "detail/level_editor.hpp"
#include "detail/tile_bits.hpp"

namespace delvekit {

struct Plants {
  /// About how much of the floor they cover.
  double share = 0.15;
  /// The most tiles in a patch. The least is half of this, if its room has as many.
  int max_area = 36;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("Plants")
        .chance("share", share)
        .at_least("max_area", max_area, 1)
        .problem();
  }

  template <AnyCanvas C>
  void apply(C& canvas) const {
    canvas.phase("plants");
    Rng& rng = canvas.rng();
    if (share <= 0) return;
    const Canvas plain = canvas.unwatched();
    detail::BitRows soil = coverable(detail::bits_of<detail::kinds<Tile::floor>>(plain), plain);
    if (detail::may_have(canvas, Tile::lava)) {
      detail::bits_of<detail::kinds<Tile::lava>>(plain).for_each_open([&](Point p) {
        soil.close(Rect{p.x, p.y, 1, 1}.grown(2).intersection(bounds_of(canvas)));
      });
    }
    detail::Buffer<Point> seeds(canvas.arena());
    seeds.reserve(canvas.size().area() / 2);
    soil.for_each_open([&](Point p) { seeds.push_back(p); });
    detail::Buffer<Point> rim(canvas.arena());
    rim.reserve(64);
    const bool has_water =
        detail::may_have(canvas, Tile::water) || detail::may_have(canvas, Tile::shallows);
    for (std::size_t left = detail::share_of(seeds.size(), share); left > 0 && !seeds.empty();) {
      const auto area = static_cast<std::size_t>(rng.between(max_area - max_area / 2, max_area));
      rim.clear();
      rim.push_back(take_seed(canvas, seeds, has_water));
      left -= grow(canvas, soil, rim, detail::smaller(area, left));
    }
  }

 private:
  /// The first of a few that is beside water, or else the last.
  template <AnyCanvas C>
  static Point take_seed(C& canvas, detail::Buffer<Point>& seeds, bool has_water) {
    const auto is_by_water = [&](Point p) {
      TileSet around;
      for (const Direction side : directions) around = around | canvas.get(p + offset(side));
      return around.contains(Tile::shallows) || around.contains(Tile::water);
    };
    for (int tries = 1;; ++tries) {
      Point& place = seeds[canvas.rng().below(seeds.size())];
      if (tries == 8 || (has_water && is_by_water(place)))
        return std::exchange(place, seeds.pop_back());
    }
  }

  /// Eden's growth, as of a pit. Returns how many tiles it took.
  template <AnyCanvas C>
  static std::size_t grow(C& canvas, detail::BitRows& soil, detail::Buffer<Point>& rim,
                          std::size_t area) {
    std::size_t grown = 0;
    while (grown < area && !rim.empty()) {
      const Point p = detail::take_from_rim(rim, canvas.rng());
      if (!soil.is_open(p)) continue;
      soil.flip(p);
      canvas.set(p, Tile::plants);
      ++grown;
      for (const Direction side : directions) {
        if (soil.is_open(p + offset(side))) rim.push_back(p + offset(side));
      }
    }
    canvas.step();
    return grown;
  }
};

}  // namespace delvekit
