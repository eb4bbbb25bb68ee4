// The directions of a random walk, for the two uniform mazes: Aldous-Broder and Wilson.
//
// A direction is drawn without looking at the cell, which is quicker, and the caller skips one that
// would leave the grid. The directions that remain are still equally likely.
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
  /// The random bits not yet used, below a sentinel 1. When only that is left, they are refilled.
  std::uint64_t bits_ = 1;
};

}  // namespace delvekit::detail
