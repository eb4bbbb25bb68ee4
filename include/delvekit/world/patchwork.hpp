// Patchwork runs one generator inside a patch of the map and another round it, and joins them.
//
//     ###################     A wall is left between the two, and a tunnel is dug through it to
//     #.#...#.##..#######     each piece. Nest patchworks for more generators, and put one in a
//     #.#.#.#.#.....#..##     Shaped to give it a mask or prefabs. Time is linear in the grid for
//     #...#............##     each generator.
//     ###################
#pragma once

#include "shaped.hpp"

namespace delvekit {

/// A generator made of two others, each in its own part of the map.
template <Algorithm Inside, Algorithm Outside>
struct Patchwork {
  /// It may be in several pieces, and so may the rest. In a nested patchwork the outer patch wins.
  Mask patch{};
  /// The level starts in this one.
  Inside inside{};
  /// The generator of the rest.
  Outside outside{};

  [[nodiscard]] Problem validate(Size size) const {
    if (Problem problem = delvekit::validate(size, inside)) return problem;
    if (Problem problem = delvekit::validate(size, outside)) return problem;
    Requirements all("Patchwork");
    all.fits(size, 3).that(patch.is_set(), "patch is not set; give it a Mask");
    return detail::require_size(all, "patch", patch, size).problem();
  }

  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    detail::FixedParts ground(canvas, Mask());
    detail::Shaper shaper(canvas, ground.roles());
    if (Problem problem = share_out(shaper, ground.roles())) return problem;
    return shaper.finish();
  }

  /// How a Shaped, or another Patchwork, runs this one in an area.
  template <AnyCanvas C>
  Problem share_out(detail::Shaper<C>& shaper, const Grid& area) const {
    Grid within(area.width(), area.height(), shaper.arena());
    Grid rest(area.width(), area.height(), shaper.arena());
    detail::copy_rows(area, rest.tile_memory());
    const Regions pieces = regions(patch.tiles(), walkable, shaper.arena());
    for (int y = 0; y < area.height(); ++y) {
      for (const Regions::Run& run : pieces.runs(y)) {
        const Rect row{run.x, y, run.end - run.x, 1};
        detail::for_each_point(row, [&](Point p) { within.set(p, area.get(p)); });
        rest.fill(row.grown(1), detail::role::outside);
      }
    }
    if (Problem problem = shaper.fill(inside, within)) return problem;
    return shaper.fill(outside, rest);
  }
};

}  // namespace delvekit
