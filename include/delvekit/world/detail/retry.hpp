// Runs a generator again when it fails.
#pragma once

#include <delvekit/generate.hpp>

namespace delvekit::detail {

/// How many levels a wrapper asks of a generator that can fail.
inline constexpr int most_tries = 24;

/// Returns the problem of the last try, if all fail. The canvas begins as solid wall.
template <Algorithm A>
Problem carve_until_made(const A& generator, Canvas& canvas) {
  for (int tries = 1;; ++tries) {
    Problem problem = detail::carve(generator, canvas);
    if (!problem || tries == most_tries) return problem;
    clear(canvas);
  }
}

}  // namespace delvekit::detail
