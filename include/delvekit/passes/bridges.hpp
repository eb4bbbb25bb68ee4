// Bridges spans water, lava and chasms where that saves a long walk.
//
//     #..~~~~~..#      #..~~~~~..#
//     #..~~~~~..#  ->  #..=====..#
//     #..~~~~~..#      #..~~~~~..#
//
// It is Loops, through liquid in place of wall. Time is linear in the map.
#pragma once

#include <optional>

#include <delvekit/core/requirements.hpp>

#include "detail/loop_finder.hpp"

namespace delvekit {

/// Each bridge is straight, and leads round no lock.
struct Bridges {
  /// The most to add. By default one for each 1600 tiles of the map.
  std::optional<int> count{};
  /// The fewest steps that a bridge must save.
  int min_saving = 16;
  /// The longest bridge.
  int max_length = 16;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("Bridges")
        .at_least("count", count, 0)
        .at_least("min_saving", min_saving, 1)
        .at_least("max_length", max_length, 1)
        .problem();
  }

  template <AnyCanvas C>
  Problem apply(C& canvas) const {
    if (Problem problem =
            detail::refuse_if_exact(canvas.layout(), "Bridges", "this would add ways"))
      return problem;
    canvas.phase("bridges");
    const int wanted = count.value_or(detail::one_for_each(1600, canvas.size()));
    if (wanted == 0) return std::nullopt;
    detail::LoopFinder<C>(canvas, {.through = gap_tiles, .max_length = max_length}, min_saving)
        .add(wanted);
    return std::nullopt;
  }
};

}  // namespace delvekit
