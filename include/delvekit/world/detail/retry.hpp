// Runs a generator again when its level will not do.
#pragma once

#include <delvekit/generate.hpp>

namespace delvekit::detail {

/// Stops at the first level for which `suits()`, or after a fixed number of tries. Returns the
/// problem of the last try. The canvas begins as solid wall.
template <Algorithm A, AnyCanvas C>
Problem carve_until(const A& generator, C& canvas, auto suits) {
  constexpr int most_tries = 24;
  for (int tries = 1;; ++tries) {
    Problem problem = detail::carve(generator, canvas);
    if (tries == most_tries || (!problem && suits())) return problem;
    fill_with_wall(canvas.tile_memory(), canvas.size());
    canvas.layout() = Layout(canvas.arena());
  }
}

/// Gives a generator that can fail several tries.
template <Algorithm A, AnyCanvas C>
Problem carve_until_made(const A& generator, C& canvas) {
  return carve_until(generator, canvas, [] { return true; });
}

}  // namespace delvekit::detail
