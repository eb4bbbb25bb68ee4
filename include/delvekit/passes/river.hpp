// River runs water, lava or a chasm across a level, from one edge to the other.
//
//     ###~~~#######
//     #...~~~...#.#     Each way that it cuts gets a bridge or a ford, so the level keeps its loops
//     #....===..+.#     and its locks. The border stays wall. Time is linear in the map.
//     #####~~~#####
#pragma once

#include <cstdint>

#include <delvekit/core/requirements.hpp>

#include "detail/flooder.hpp"
#include "liquid.hpp"
#include "shallows.hpp"

namespace delvekit {

/// It treats rooms and the points of the layout as Lakes does. Where it cannot go round those, or
/// round kept tiles, it runs under them.
struct River {
  Liquid liquid = Liquid::water;
  /// Its least width, from 1 to 64. In places it is half as wide again.
  int width = 3;
  /// Whether it runs the long way of the map, and not the short.
  bool lengthwise = false;
  /// How far water's shallows reach over the floor; see Shallows.
  int shallows = 1;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("River")
        .that(liquid <= Liquid::chasm, "liquid must be water, lava or chasm")
        .within("width", width, 1, 64)
        .within("shallows", shallows, 0, 16)
        .problem();
  }

  template <AnyCanvas C>
  void apply(C& canvas) const {
    canvas.phase("river");
    const Rect inside = canvas.interior();
    if (inside.empty()) return;
    detail::Flooder<C> flooder(canvas, tile_of(liquid));
    detail::BitRows best(inside.size(), canvas.arena());
    detail::BitRows course(inside.size(), canvas.arena());
    std::int64_t least = INT64_MAX;
    for (int tries = 0; tries < 8 && least > 0; ++tries) {
      course.reset(inside.size());
      meander(course, canvas.rng());
      const std::int64_t harm = flooder.harm(course, inside.origin());
      if (harm < least) best.swap(course);
      least = detail::smaller(least, harm);
    }
    flooder.flood(best, inside.origin());
    flooder.finish();
    if (liquid == Liquid::water) Shallows{shallows}.apply(canvas);
  }

 private:
  /// It steers for one point after another, and turns slowly. Places are in sixteenths of a tile.
  void meander(detail::BitRows& course, Rng& rng) const {
    const Size size = course.size();
    const bool runs_east = (size.width >= size.height) == lengthwise;
    const int length = runs_east ? size.width : size.height;
    const std::int64_t breadth = runs_east ? size.height : size.width;
    const auto any_place = [&] { return breadth * rng.between(3, 13); };
    std::int64_t place = any_place();
    std::int64_t aim = place;
    int drift = 0;
    int swell = 0;
    for (int along = 0, turn = 0; along < length; ++along) {
      if (along == turn) {
        turn += rng.between(4, 8) + width;
        aim = aim > place ? place - 16 * rng.between(4, 12) : place + 16 * rng.between(4, 12);
        if (along == 0 || aim < 2 * breadth || aim > 14 * breadth) aim = any_place();
      }
      if (along % 3 == 0)
        swell = detail::larger(0, detail::smaller(swell + rng.between(-1, 1), (width + 1) / 2));
      drift = detail::larger(-18, detail::smaller(drift + (aim > place + 4 * drift ? 4 : -4), 18));
      // It covers where it was and where it goes, so that it holds together round a bend.
      const std::int64_t first = detail::smaller(place, place + drift) / 16 - (width + swell) / 2;
      const std::int64_t end = detail::larger(place, place + drift) / 16 + (width + swell + 1) / 2;
      const auto from =
          static_cast<int>(detail::larger<std::int64_t>(0, detail::smaller(first, breadth - 1)));
      const int count =
          static_cast<int>(detail::larger<std::int64_t>(1, detail::smaller(end, breadth) - from));
      course.open(runs_east ? Rect{along, from, 1, count} : Rect{from, along, count, 1});
      place += drift;
    }
  }
};

}  // namespace delvekit
