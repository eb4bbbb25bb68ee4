// Placing things larger than a tile, and props among wide ways, against a walk of the test's own.
#include <delvekit/query/placement.hpp>

#include "support/testing.hpp"

namespace {
namespace placement_bodies_test {

dk::Grid noise(dk::Rng& rng, int side) {
  dk::Grid grid(rng.between(1, 18), rng.between(1, 14));
  for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
    if (!rng.chance(0.25 / (side * side))) grid.set(p, dk::Tile::floor);
  }
  return grid;
}

/// Floor where the body's middle can be.
dk::Grid places_in(const dk::Grid& grid, int side) {
  dk::Grid places(grid.width(), grid.height());
  for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
    const auto is_open = [&](dk::Point it) { return dk::is_walkable(grid.get(it)); };
    if (std::ranges::all_of(test::points_of(dk::body_at(p, side)), is_open))
      places.set(p, dk::Tile::floor);
  }
  return places;
}

TEST_CASE("large things fit, do not overlap, can walk to `from`, and fill all the space") {
  dk::Rng rng(1);
  std::size_t placed = 0;
  for (int round = 0; round < 600; ++round) {
    const int side = rng.between(2, 4);
    dk::Grid grid = noise(rng, side);
    const dk::Point from = rng.point_in(dk::bounds_of(grid));
    grid.set(from, dk::Tile::floor);
    const std::vector props{rng.point_in(dk::bounds_of(grid))};
    const int most = rng.between(2, 20);
    const dk::Rect in = rng.chance(0.5) ? dk::bounds_of(grid) : dk::Rect{2, 1, 9, 9};
    const auto things = dk::random_tiles(
        grid, rng, 999,
        {.in = in, .from = from, .min_steps = 2, .max_steps = most, .props = props, .body = side});
    placed += things.size();
    CAPTURE(round, side, from, grid);

    grid.set(props[0], dk::Tile::wall);
    const std::optional<dk::Point> source = dk::place_body(grid, from, {.body = side});
    if (!source) {
      CHECK(things.empty());
      continue;
    }
    const test::Walk walk(places_in(grid, side), *source);
    grid.set(from, dk::Tile::wall);
    dk::Grid free = places_in(grid, side);
    const auto fits = [&](dk::Point p) {
      return free.get(p) == dk::Tile::floor && in.contains(dk::body_at(p, side)) &&
             walk.steps[p] >= 2 && walk.steps[p] <= most;
    };
    for (const dk::Point p : things) {
      REQUIRE(fits(p));
      free.fill(dk::Rect{p.x, p.y, 1, 1}.grown(side - 1), dk::Tile::wall);
    }
    CHECK(std::ranges::none_of(test::points_of(dk::bounds_of(grid)), fits));
  }
  CHECK(placed > 500);
}

TEST_CASE("solid things cut no way of the level's large body") {
  dk::Rng rng(2);
  std::size_t placed = 0;
  for (int round = 0; round < 400; ++round) {
    const int side = rng.between(2, 3);
    dk::Grid grid = noise(rng, side);
    const dk::Grid before = places_in(grid, side);
    dk::Layout level;
    level.structure.body = side;
    level.start = rng.point_in(dk::bounds_of(grid));
    const std::optional<dk::Point> source = dk::place_body(grid, level.start, {.body = side});
    if (!source) continue;
    const dk::Rect in = rng.chance(0.5) ? dk::bounds_of(grid) : dk::Rect{1, 1, 2, 2};
    for (const dk::Point p : dk::random_tiles(grid, rng, rng.between(1, 30),
                                              {.in = in, .solid = true, .layout = &level})) {
      grid.set(p, dk::Tile::wall);
      ++placed;
    }
    CAPTURE(round, side, level.start, grid);
    const dk::Grid after = places_in(grid, side);
    REQUIRE(after.get(*source) == dk::Tile::floor);
    const test::Walk was(before, *source);
    const test::Walk is(after, *source);
    CHECK(std::ranges::none_of(test::points_of(dk::bounds_of(grid)), [&](dk::Point p) {
      return after.get(p) == dk::Tile::floor && was.steps[p] >= 0 && is.steps[p] < 0;
    }));
  }
  CHECK(placed > 1000);
}

TEST_CASE("placement refuses a body that it cannot place") {
  const dk::Grid grid = test::map_of("..../....");
  const auto refusal = [&](const dk::Placement& wanted) {
    return test::error_of([&] { return dk::random_tile(grid, dk::Rng(1), wanted); });
  };
  CHECK(test::mentions(refusal({.body = 0}), "body is 0"));
  CHECK(test::mentions(refusal({.solid = true, .body = 2}), "solid"));
}

}  // namespace placement_bodies_test
}  // namespace
