// Patchwork runs one generator inside a patch of the map and another round it, and joins them.
//
//     ###################     A wall is left between the two, and a tunnel is dug through it to
//     #.#...#.##..#######     each piece. Nest patchworks for more generators, and put one in a
//     #.#.#.#.#.....#..##     Shaped to give it a mask or prefabs. Time is linear in the grid for
//     #...#............##     each generator.
//     ###################
#pragma once

#include <cstddef>
#include <cstring>
#include <utility>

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
    // Inside a Shaped or another Patchwork, its parts become parts of that level.
    if (detail::Context* const outer = canvas.context();
        outer != nullptr && outer->area != nullptr) {
      const TileUses& area = *std::exchange(outer->area, nullptr);
      outer->shared_out = true;
      if (Problem problem = share_out<C>(*outer->shaper, area)) return problem;
      outer->shaper->show_shared(canvas.unwatched());
      return std::nullopt;
    }
    const detail::FixedParts parts(canvas, Mask());
    detail::Shaper shaper(canvas, parts.area());
    if (Problem problem = share_out<C>(shaper, parts.area())) return problem;
    return shaper.finish(canvas, [] {});
  }

 private:
  template <AnyCanvas C>
  Problem share_out(detail::Shaper& shaper, const TileUses& area) const {
    TileUses within(area.size(), shaper.arena());
    within.set(bounds_of(patch.tiles()), Use::outside);
    TileUses rest = detail::copy_of(area, shaper.arena());
    detail::bits_of<walkable>(patch.tiles(), shaper.arena()).for_each_run([&](Rect run) {
      std::memcpy(within.row(run.y) + run.x, area.row(run.y) + run.x,
                  static_cast<std::size_t>(run.width));
      rest.set(run.grown(1), Use::outside);
    });
    if (Problem problem = shaper.fill<C>(inside, within)) return problem;
    return shaper.fill<C>(outside, rest);
  }
};

}  // namespace delvekit
