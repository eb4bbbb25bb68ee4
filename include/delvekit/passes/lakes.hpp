// Lakes floods parts of a level with water, lava or chasm, over rooms and rock alike.
//
//     #....#####....#      #..;;~~~~#....#
//     #....+,,,+....#  ->  #..;;=====....#
//     #....#####....#      #...;~~~~~~;..#
//
// Each way that a lake covers is left as a bridge or a ford, so the level keeps its loops and its
// locks. What led nowhere is drowned. Time is linear in the map.
#pragma once

#include <cstdint>
#include <optional>

#include <delvekit/core/requirements.hpp>
#include <delvekit/dungeons/detail/blob.hpp>

#include "detail/flooder.hpp"
#include "liquid.hpp"
#include "shallows.hpp"

namespace delvekit {

namespace detail {

constexpr int usual_lakes(Size size) noexcept {
  int lakes = 1;
  while (lakes < 5 && squared(lakes + 1) * 2000 <= size.area()) ++lakes;
  return larger(lakes, static_cast<int>(size.area() / 12'000));
}

}  // namespace detail

/// Rooms that a lake reaches lose those tiles, and one that is drowned leaves the layout. The
/// start, the markers, locks, keys and secret doors stay dry.
struct Lakes {
  Liquid liquid = Liquid::water;
  /// How many. By default a larger map has more and larger ones: 1 at 80x50, 3 at 200x120, and
  /// from 250x250 about one for each 12,000 tiles.
  std::optional<int> count{};
  /// About how much of the map, or of its mask, they cover together. They leave space to walk past,
  /// so about a third is the most.
  double share = 0.12;
  /// How far water's shallows reach over the floor; see Shallows.
  int shallows = 2;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("Lakes")
        .that(liquid <= Liquid::chasm, "liquid must be water, lava or chasm")
        .at_least("count", count, 0)
        .chance("share", share)
        .within("shallows", shallows, 0, 16)
        .problem();
  }

  template <AnyCanvas C>
  void apply(C& canvas) const {
    canvas.phase("lakes");
    const Rect inside = canvas.interior();
    if (inside.empty()) return;
    std::int64_t within = inside.area();
    for (const Rect part : canvas.layout().outside) {
      if (part.overlaps(inside))
        within = detail::larger<std::int64_t>(0, within - part.intersection(inside).area());
    }
    const auto covered =
        static_cast<std::int64_t>(detail::share_of(static_cast<std::size_t>(within), share));
    const std::int64_t lakes = detail::smaller<std::int64_t>(
        count.value_or(detail::usual_lakes(inside.size())), covered / least_area);
    if (lakes == 0) return;

    Rng& rng = canvas.rng();
    detail::Flooder<C> flooder(canvas, tile_of(liquid));
    detail::BlobMaker blobs(canvas.arena());
    detail::BitRows lake({1, 1}, canvas.arena());
    for (std::int64_t number = 0; number < lakes; ++number) {
      const Rect plot = plot_of(inside, number, lakes);
      const Size size = draw_size(covered / lakes, plot.size(), rng);
      blobs.draw(lake, size, rng.below(2), rng);
      const Rect corners{plot.x, plot.y, plot.width - size.width + 1,
                         plot.height - size.height + 1};
      flooder.flood(lake, best_place(flooder, lake, corners, rng));
    }
    flooder.finish();
    if (liquid == Liquid::water) Shallows{shallows}.apply(canvas);
  }

 private:
  static constexpr int least_area = 6;

  /// One of `count` parts of about equal area, by halving.
  static Rect plot_of(Rect area, std::int64_t number, std::int64_t count) noexcept {
    while (count > 1 && area.area() > 1) {
      const bool wide = area.width >= area.height;
      int& side = wide ? area.width : area.height;
      const std::int64_t first = count / 2;
      const int cut = detail::larger(1, static_cast<int>(side * first / count));
      if (number < first) {
        side = cut;
        count = first;
      } else {
        (wide ? area.x : area.y) += cut;
        side -= cut;
        number -= first;
        count -= first;
      }
    }
    return area;
  }

  /// A blob fills about half of its box. It leaves space to walk past it.
  static Size draw_size(std::int64_t area, Size plot, Rng& rng) noexcept {
    const int length = detail::larger(plot.width, plot.height);
    const int breadth = detail::smaller(plot.width, plot.height);
    const std::int64_t box = area * rng.between(19, 25) / 10;
    const int tenths = rng.between(10, 30);  // how much longer it is than broad
    int across = 1;
    while (detail::squared(across) * tenths < box * 10 && across < breadth * 2 / 3) ++across;
    const auto along = static_cast<int>(detail::smaller<std::int64_t>(length, box / across));
    const bool is_lengthwise = along > breadth * 3 / 4 || rng.below(4) != 0;
    return is_lengthwise == (plot.width >= plot.height) ? Size{along, across} : Size{across, along};
  }

  /// Of a few, the one that needs the fewest bridges. Most leave space for a shore on both sides.
  template <AnyCanvas C>
  static Point best_place(const detail::Flooder<C>& flooder, const detail::BitRows& lake,
                          Rect corners, Rng& rng) {
    Point best;
    std::int64_t least = INT64_MAX;
    for (int tries = 0; tries < 6 && least > 0; ++tries) {
      Point place = rng.point_in(corners);
      const Point other = rng.point_in(corners);
      int& across = corners.width < corners.height ? place.x : place.y;
      across += ((corners.width < corners.height ? other.x : other.y) - across) / 2;
      const std::int64_t harm = flooder.harm(lake, place);
      if (harm < least) best = place;
      least = detail::smaller(least, harm);
    }
    return best;
  }
};

}  // namespace delvekit
