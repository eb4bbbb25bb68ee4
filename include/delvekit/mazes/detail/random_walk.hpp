// The directions of a random walk, for the two uniform mazes.
//
// Both skip a step that would leave the grid. The walk still leaves a cell by each of its ways with
// equal odds, and the next position is one addition from the last: it never waits for a load.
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

  Direction next() noexcept {
    if (bits_ == 1) bits_ = rng_() >> 2 | std::uint64_t{1} << 62;
    const auto direction = static_cast<Direction>(bits_ & 3);
    bits_ >>= 2;
    return direction;
  }

 private:
  Rng rng_;
  /// The unused bits, under a 1 that marks their end.
  std::uint64_t bits_ = 1;
};

}  // namespace delvekit::detail
