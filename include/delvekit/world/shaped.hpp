// Shaped runs any generator inside a mask, and round whatever was made by hand.
//
//     ###############
//     ####.......####     The fixed parts are drawn first. The generator then runs as it always
//     ##...#####...##     does, on the rectangle round the mask, and its level is cut to the tiles
//     #..#.#.B.+.#..#     that are left, mended and joined up. The generator knows nothing of this,
//     ##...#####...##     so one of your own works as well. Time is linear in the grid.
//     ####.......####
//     ###############
#pragma once

#include <optional>

#include <delvekit/generate.hpp>

#include "detail/shapes/fixed_parts.hpp"
#include "detail/shapes/shaper.hpp"
#include "mask.hpp"
#include "prefab.hpp"

namespace delvekit {

namespace detail {

/// Adds the condition that a mask, if it is set, has the grid's size.
inline Requirements& require_size(Requirements& all, const char* name, const Mask& mask,
                                  Size size) noexcept {
  return all.that(!mask.is_set() || mask.size() == size, name, " is ", mask.size(),
                  "; it must be the size of the grid, ", size);
}

}  // namespace detail

/// The level is one region with a true layout, and a perfect maze stays perfect, with every cell of
/// the mask open (but for any that necks one tile wide would join only by a loop).
/// Whether the options can be met never depends on the seed.
///
/// Later passes keep to the mask and leave the fixed parts alone, since the layout lists them.
/// The generator's markers come through, but not Bsp's tree, and locks of its own are an error.
template <Algorithm A>
struct Shaped {
  /// Points among its options count from the corner of the rectangle round the mask.
  A generator{};
  /// Where the level may be. It must be in one piece. By default everywhere inside the border.
  Mask mask{};
  /// Tiles that stay as they are, inside the mask or not. Those that are walkable get joined up.
  Keep keep{};
  /// Points that must be walkable and joined to the rest.
  OptionList<Point> open{};
  /// Their markers are added to the layout, and one named "start" becomes the start.
  OptionList<PrefabPlan> prefabs{};
  /// What the pools of prefabs go by, and a Delve inside. By default the number of the floor, or
  /// else 0.
  std::optional<int> depth{};

  [[nodiscard]] Problem validate(Size size) const {
    if (Problem problem = delvekit::validate(size, generator)) return problem;
    for (const PrefabPlan& plan : prefabs) {
      if (Problem problem = plan.validate()) return problem;
    }
    Requirements all("Shaped");
    detail::require_size(all.fits(size, 3), "mask", mask, size);
    detail::require_size(all, "keep", keep.where(), size);
    for (const Point p : open) {
      all.that(Rect{1, 1, size.width - 2, size.height - 2}.contains(p), "open has ", p,
               "; it must be inside the border of the ", size, " grid");
    }
    return all.problem();
  }

  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    canvas.phase("groundwork");
    detail::FixedParts parts(canvas, mask);
    if (Problem problem = parts.keep(keep)) return problem;
    if (Problem problem = parts.pin(prefabs)) return problem;
    if (Problem problem = parts.open(open)) return problem;
    if (Problem problem = parts.require_one_piece()) return problem;
    const detail::PlacingHints hints = detail::placing_hints(canvas, prefabs, depth);
    if (Problem problem = parts.scatter(prefabs, hints)) return problem;
    detail::Shaper shaper(canvas, parts.area());
    if (depth) shaper.set_depth(*depth);
    const bool chooses_start = hints.start && !hints.up;
    if (chooses_start) shaper.start_near(*hints.start);
    if (Problem problem = shaper.fill<C>(generator, parts.area())) return problem;
    if (chooses_start && canvas.layout().entrance) {
      return Error("Shaped: a prefab's placing goes by the start, but that is the entrance, ",
                   "which is cut after the prefabs are placed; give the prefab an at");
    }
    return shaper.finish(canvas, [&] { parts.finish_prefabs(); });
  }
};

}  // namespace delvekit
