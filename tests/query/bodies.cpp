// Paths and distance maps for bodies larger than a tile, against a search that tries every step.
#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include <delvekit/query/distances.hpp>
#include <delvekit/query/paths.hpp>

#include "support/testing.hpp"

namespace {
namespace bodies_test {

constexpr double far = 1e18;

/// What it costs to be at `p`, or 0 if the body does not fit.
int price(const dk::Grid& grid, dk::Point p, const dk::Movement& movement) {
  const int side = movement.body;
  int most = 0;
  for (const dk::Point it : test::points_of({p.x - side / 2, p.y - side / 2, side, side})) {
    if (!dk::is_walkable(grid.get(it))) return 0;
    most = std::max(most, movement.cost(it, grid.get(it)));
  }
  return most;
}

/// Bellman and Ford's method.
struct SlowCosts {
  SlowCosts(const dk::Grid& grid, dk::Point from, const dk::Movement& movement, double diagonal)
      : width(grid.width()), all(static_cast<std::size_t>(grid.size().area()), far) {
    const auto tiles = test::points_of(dk::bounds_of(grid));
    const auto steps = test::points_of({-1, -1, 3, 3});
    test::Numbers prices(grid.size());
    for (const dk::Point p : tiles) prices.set(p, price(grid, p, movement));
    at(from) = 0;
    for (bool changed = true; std::exchange(changed, false);) {
      for (const dk::Point p : tiles) {
        for (const dk::Point step : steps) {
          const dk::Point to = p + step;
          const bool slants = step.x != 0 && step.y != 0;
          if (prices[to] <= 0 || prices[{p.x, to.y}] <= 0 || prices[{to.x, p.y}] <= 0) continue;
          const double cost = at(p) + prices[to] * (slants ? diagonal : 1);
          if ((slants && movement.moves == dk::Moves::four) || cost >= at(to) - 1e-9) continue;
          at(to) = cost;
          changed = true;
        }
      }
    }
  }
  double& at(dk::Point p) { return all[static_cast<std::size_t>(p.y * width + p.x)]; }

  int width;
  std::vector<double> all;
};

TEST_CASE("paths and distances of a large body are the cheapest there are") {
  int paths = 0;
  for (std::uint64_t seed = 0; seed < 72; ++seed) {
    CAPTURE(seed);
    dk::Rng rng(seed);
    dk::Movement movement{.moves = seed % 2 == 0 ? dk::Moves::four : dk::Moves::eight,
                          .body = 2 + static_cast<int>(seed / 6 % 3)};
    if (seed % 3 == 1) movement.cost = [](dk::Tile tile) { return tile == dk::Tile::door ? 5 : 2; };
    if (seed % 3 == 2) movement.cost = [](dk::Point p) { return 1 + p.x * p.y % 7 / 6 * 3; };
    if (seed % 5 == 0) movement.range = 14;
    dk::Grid grid(22, 16);
    for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
      if (!rng.chance(0.25 / movement.body / movement.body))
        grid.set(p, rng.chance(0.05) ? dk::Tile::door : dk::Tile::floor);
    }
    const dk::Point from{8, 8};
    grid.fill(dk::body_at(from, movement.body), dk::Tile::floor);
    const double range = movement.range.value_or(1000000);
    SlowCosts turns(grid, from, movement, 1);
    SlowCosts lengths(grid, from, movement, std::sqrt(2.0));
    const dk::DistanceMap map = dk::distance_map(grid, from, movement);
    dk::Pathfinder finder(grid, movement);
    for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
      REQUIRE(map.at(p).value_or(-1) == (turns.at(p) <= range ? turns.at(p) : -1));
      if (!rng.chance(0.1)) continue;
      const std::optional<dk::Path> path = finder.find(from, p);
      REQUIRE(path.has_value() == (lengths.at(p) <= range));
      if (!path) continue;
      ++paths;
      REQUIRE(std::abs(path->cost - lengths.at(p)) < 1e-6);
      for (const dk::Point it : path->points) REQUIRE(price(grid, it, movement) > 0);
    }
  }
  CHECK(paths > 500);
}

TEST_CASE("a finder for a large body may be moved, and sees the grid change") {
  dk::Grid grid = test::map_of("########/#..#...#/#......#/#......#/########");
  for (const dk::Moves moves : {dk::Moves::four, dk::Moves::eight}) {
    grid.set({3, 3}, dk::Tile::floor);
    std::optional<dk::Pathfinder<dk::Grid>> first(std::in_place, grid,
                                                  dk::Movement{.moves = moves, .body = 2});
    CHECK(first->find({2, 2}, {6, 2}));
    dk::Pathfinder<dk::Grid> second = std::move(*first);
    first.reset();
    CHECK(second.find({2, 2}, {6, 2}));
    grid.set({3, 3}, dk::Tile::water);
    CHECK_FALSE(second.find({2, 2}, {6, 2}));
  }
}

TEST_CASE("place_body finds where a body covers a tile, and a start elsewhere is an error") {
  const dk::Grid grid = test::map_of("######/#...##/#....#/#...##/######");
  CHECK(dk::body_at({2, 2}, 2) == dk::Rect{1, 1, 2, 2});
  CHECK(dk::body_at({2, 2}, 3).center() == dk::Point{2, 2});
  CHECK(dk::place_body(grid, {1, 1}, {}) == dk::Point{1, 1});
  CHECK(dk::place_body(grid, {1, 1}, {.body = 2}) == dk::Point{2, 2});
  CHECK(dk::place_body(grid, {3, 3}, {.body = 2}) == dk::Point{3, 3});
  CHECK(dk::place_body(grid, {3, 3}, {.body = 3}) == dk::Point{2, 2});
  CHECK_FALSE(dk::place_body(grid, {4, 2}, {.body = 2}));
  CHECK_FALSE(dk::place_body(grid, {-1, 2}, {.body = 2}));
  const auto error_for = [&](dk::Point from, int body) {
    const dk::Movement movement{.body = body};
    return test::error_of([&] { return dk::distance_map(grid, from, movement); }) + " " +
           test::error_of([&] {
             return dk::find_path(grid, from, {2, 2}, movement);
           });
  };
  CHECK(test::mentions(error_for({1, 1}, 2), "distance_map: a 2x2 body at the start"));
  CHECK(test::mentions(error_for({0, 0}, 3), "find_path: a 3x3 body at the start"));
  CHECK(test::mentions(error_for({2, 2}, 0), "body is 0"));
  CHECK(test::mentions(error_for({2, 2}, 65), "body is 65"));
}

}  // namespace bodies_test
}  // namespace
