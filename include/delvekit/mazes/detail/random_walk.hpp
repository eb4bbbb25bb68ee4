// The directions of a random walk, for the two uniform mazes: Aldous-Broder and Wilson.
//
// A direction is drawn without looking at the cell, which is quicker, and one that would leave the
// grid is skipped. The directions that remain are still equally likely.
#pragma once

#include <cstdint>

#include <delvekit/core/geometry.hpp>
#include <delvekit/core/random.hpp>

namespace delvekit::detail {

/// Takes 31 directions from each draw.
class RandomWalk {
 public:
  /// The walk has an engine of its own, which the compiler can keep in registers.
  explicit RandomWalk(Rng& seeds) noexcept : rng_(seeds()) {}

  DELVEKIT_INLINE Direction next() noexcept {
    if (bits_ == 1) [[unlikely]]
      bits_ = rng_() >> 2 | std::uint64_t{1} << 62;
    const auto direction = static_cast<Direction>(bits_ & 3);
    bits_ >>= 2;
    return direction;
  }

  /// The next direction whose bit is set in `ways`.
  DELVEKIT_INLINE Direction next_of(unsigned ways) noexcept {
    for (;;) {
      const Direction direction = next();
      if ((ways & 1U << static_cast<unsigned>(direction)) != 0) return direction;
    }
  }

 private:
  Rng rng_;
  /// The random bits not yet used, below a sentinel 1. When only that is left, they are refilled.
  std::uint64_t bits_ = 1;
};

}  // namespace delvekit::detail
