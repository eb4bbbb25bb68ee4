#include <numeric>

#include <delvekit/core/detail/disjoint_sets.hpp>

#include "support/testing.hpp"

TEST_CASE("disjoint sets agree with plain relabelling") {
  dk::Rng rng(1);
  dk::detail::DisjointSets sets(99, {});
  REQUIRE(sets.add() == 99);
  std::vector<int> label(100);
  std::iota(label.begin(), label.end(), 0);
  for (int round = 0; round < 300; ++round) {
    const dk::Point pair = rng.point_in({0, 0, 100, 100});
    const int from = label[static_cast<std::size_t>(pair.x)];
    const int to = label[static_cast<std::size_t>(pair.y)];
    REQUIRE(sets.join(pair.x, pair.y) == (from != to));
    std::replace(label.begin(), label.end(), from, to);
    REQUIRE(sets.size_of(pair.x) == std::count(label.begin(), label.end(), to));
  }
}
