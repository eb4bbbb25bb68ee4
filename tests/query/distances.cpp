#include <climits>

#include <delvekit/query/distances.hpp>

#include "support/game_map.hpp"
#include "support/heap.hpp"
#include "support/slow_walks.hpp"
#include "support/testing.hpp"

namespace {
namespace distances_test {

using test::error_of;
using test::mentions;

/// One digit a tile, "-" where nothing reached, and "/" between rows.
std::string digits(const dk::DistanceMap& map, const dk::Grid& grid) {
  std::string text;
  for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
    if (p.x == 0 && p.y > 0) text += '/';
    text += map.contains(p) ? std::to_string(*map.at(p)) : "-";
  }
  return text;
}

/// Open ground of any size, which counts how often it is read.
struct Plain {
  [[nodiscard]] int width() const { return size.width; }
  [[nodiscard]] int height() const { return size.height; }
  [[nodiscard]] dk::Tile get(dk::Point /*p*/) const {
    ++reads;
    return dk::Tile::floor;
  }
  dk::Size size;
  mutable int reads = 0;
};

TEST_CASE("a distance map's source is zero") {
  const dk::Grid grid = test::map_of(".....");
  CHECK(digits(dk::distance_map(grid, {2, 0}), grid) == "21012");
  CHECK(digits(dk::distance_map(grid, {{0, 0}, {4, 0}}), grid) == "01210");
  CHECK(digits(dk::distance_map(grid, {2, 0}, {.range = 0}), grid) == "--0--");
  CHECK(digits(dk::distance_map(grid, std::vector<dk::Point>()), grid) == "-----");
  CHECK(digits(dk::DistanceMap(), grid) == "-----");
  for (const dk::Point p : {dk::Point{5, 0}, {-1, 0}, {INT_MAX, INT_MIN}}) {
    CHECK(!dk::distance_map(grid, {2, 0}).at(p));
    CHECK(!dk::distance_map(grid, {2, 0}).downhill(p));
  }
}

TEST_CASE("distance maps follow the caller's rules") {
  const dk::Grid grid = test::map_of(".:../.+#.");
  CHECK(digits(dk::distance_map(grid, {0, 0}), grid) == "0---/12--");
  dk::Movement flier{.moves = dk::Moves::eight, .cross = dk::walkable | dk::Tile::hole};
  CHECK(digits(dk::distance_map(grid, {0, 0}, flier), grid) == "0123/11-4");
  flier.cost = [](dk::Tile tile) { return tile == dk::Tile::wall ? 0 : 2; };
  flier.range = 7;
  CHECK(digits(dk::distance_map(grid, {0, 0}, flier), grid) == "0246/22--");
}

TEST_CASE("distance maps agree with a plain Dijkstra search, and lead downhill") {
  dk::Rng rng(1);
  dk::DistanceMap map;
  for (int round = 0; round < 700; ++round) {
    const dk::Point size = rng.point_in({1, 1, round % 50 == 0 ? 600 : 30, 20});
    const int dearest = std::array{1, 1, 3, 200, 65535}[static_cast<std::size_t>(round % 5)];
    test::Terrain land({size.x, size.y}, round % 4 * 0.12, dearest, rng);
    std::vector<dk::Point> sources(static_cast<std::size_t>(1 + round % 3));
    for (dk::Point& source : sources) source = land.start(rng);
    dk::Movement movement{.moves = land.eight ? dk::Moves::eight : dk::Moves::four};
    if (dearest > 1) movement.cost = [&](dk::Point p) { return land.costs[p]; };
    if (rng.chance(0.5)) movement.range = rng.between(0, 6 * dearest);
    CAPTURE(round, land.grid, sources);

    map.compute(land.grid, sources, movement);
    const std::vector<double> least = land.least_costs(sources, 1);
    int wrong = 0;
    int unvisited = 0;
    for (const dk::Point p : test::points_of(dk::bounds_of(land.grid))) {
      int expected = static_cast<int>(least[land.index(p)]);
      if (expected > movement.range.value_or(INT_MAX)) expected = -1;
      unvisited += expected >= 0 ? 1 : 0;
      const std::optional<dk::Point> next = map.downhill(p);
      if (map.at(p).value_or(-1) != expected || next.has_value() != (expected > 0)) ++wrong;
      if (next && !(land.allows(*next, p) && map.at(*next) == expected - land.costs[p])) ++wrong;
    }
    map.for_each([&](dk::Point p, int distance) { unvisited -= map.at(p) == distance ? 1 : 0; });
    REQUIRE(wrong == 0);
    REQUIRE(unvisited == 0);

    test::GameMap own(size.x, size.y);
    for (int y = 0; y < size.y; ++y) dk::write_row(own, y, land.grid.tile_memory().row(y));
    REQUIRE(digits(dk::distance_map(own, sources, movement), land.grid) == digits(map, land.grid));
  }
}

TEST_CASE("a distance map with a range reads and keeps only what is near") {
  // With costs, each tile that is reached is read again to price it.
  for (const auto& [cost, priced] :
       {std::pair(dk::TileCost(), 0), std::pair(dk::TileCost([](dk::Point) { return 1; }), 80)}) {
    for (const dk::Point from : {dk::Point{500, 500}, {INT_MAX - 1, INT_MAX - 1}}) {
      const Plain world{{INT_MAX, INT_MAX}};
      test::CountingArena arena;
      const auto map = dk::distance_map(world, from, {.cost = cost, .range = 5}, arena);
      CHECK(map.at(from - dk::Point{2, 3}) == 5);
      CHECK(!map.contains(from - dk::Point{3, 3}));
      CHECK(world.reads <= 11 * 11 + 1 + priced);
      CHECK(arena.peak < 16'000);
    }
  }
}

TEST_CASE("a distance map that is computed again allocates nothing") {
  dk::Rng rng(2);
  test::Terrain land({60, 40}, 0.1, 9, rng);
  const dk::Point from = land.start(rng);
  test::CountingArena arena;
  const std::size_t before = test::global_allocations();
  dk::DistanceMap map(arena);
  const auto frame = [&] {
    map.compute(land.grid, from);
    map.compute(land.grid, {from, from}, {.moves = dk::Moves::eight, .range = 9});
    map.compute(land.grid, from, {.cost = [&](dk::Point p) { return land.costs[p]; }});
    return arena.calls;
  };
  const std::size_t first = frame();
  const std::size_t second = frame();
  CHECK(test::global_allocations() == before);
  CHECK(second == first);
}

TEST_CASE("distances past the largest int are refused, not wrapped") {
  const Plain road{{40'000, 1}};
  dk::Movement slow{.cost = [](dk::Tile) { return dk::max_tile_cost; }};
  CHECK(mentions(error_of([&] { return dk::distance_map(road, {0, 0}, slow); }), "range"));
  slow.range = INT_MAX;
  const dk::DistanceMap map = dk::distance_map(road, {0, 0}, slow);
  CHECK(map.at({32768, 0}) == 32768 * 65535);
  CHECK(!map.at({32769, 0}));
}

TEST_CASE("distance_map refuses bad sources and options") {
  const dk::Grid grid = test::map_of("#..../...../...../...../.....");
  const auto error = [&](dk::Point from, const dk::Movement& movement) {
    return error_of([&] { return dk::distance_map(grid, {{1, 1}, from}, movement); });
  };
  for (const dk::Point p : {dk::Point{5, 0}, {0, 5}, {-1, 0}})
    CHECK(mentions(error(p, {}), "outside"));
  CHECK(mentions(error({0, 0}, {}), "wall"));
  CHECK(mentions(error({1, 1}, {.range = INT_MIN}), "range"));
  CHECK(mentions(error({1, 1}, {.moves = static_cast<dk::Moves>(8)}), "moves"));
  for (const std::int64_t cost : {0LL, -1LL, 65536LL, (1LL << 32) + 1}) {
    CHECK(mentions(error({1, 1}, {.cost = [=](dk::Tile) { return cost; }}), "cost is"));
    CHECK(mentions(error({1, 1}, {.cost = [=](dk::Point) { return cost; }}), "cost is"));
  }
  const Plain huge{{70'000, 70'000}};
  CHECK(mentions(error_of([&] { return dk::distance_map(huge, {0, 0}); }), "Endless"));
}

}  // namespace distances_test
}  // namespace
