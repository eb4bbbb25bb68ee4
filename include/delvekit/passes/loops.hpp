// Loops opens the walls whose two sides are the longest walk apart, so there is less going back.
//
//     ###########      ###########
//     #.........#      #.........#
//     #########.#  ->  #.#######.#
//     #.........#      #.........#
//     ###########      ###########
//
// Time is linear in the map; scratch is up to 30 bytes a tile, or 40 with a tiny `min_saving`.
#pragma once

#include <optional>

#include <delvekit/core/requirements.hpp>

#include "detail/loop_finder.hpp"

namespace delvekit {

/// Each loop is the straight cut that saves the most steps between its two ends, given the loops
/// before it. Where proving that would take too long, it is the best that was found.
struct Loops {
  /// The most loops to add. By default one for each 800 tiles of the map.
  std::optional<int> count{};
  /// The fewest steps that a loop must save.
  int min_saving = 20;
  /// The thickest wall to cut through.
  int max_length = 7;
  /// Whether a new way into a room gets a door.
  bool doors = true;
  /// The walls that may be dug.
  TileRule may_dig = any_tile;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("Loops")
        .at_least("count", count, 0)
        .at_least("min_saving", min_saving, 1)
        .at_least("max_length", max_length, 1)
        .problem();
  }

  template <AnyCanvas C>
  Problem apply(C& canvas) const;
};

template <AnyCanvas C>
Problem Loops::apply(C& canvas) const {
  if (Problem problem = detail::refuse_if_exact(canvas.layout(), "Loops", "this would add ways"))
    return problem;
  canvas.phase("loops");
  const int wanted = count.value_or(detail::one_for_each(800, canvas.size()));
  const detail::Breaching how = detail::through_walls(may_dig, max_length, doors);
  if (wanted > 0) detail::LoopFinder<C>(canvas, how, min_saving).add(wanted);
  return std::nullopt;
}

}  // namespace delvekit
