#include <climits>

#include <delvekit/catalog/generators.hpp>
#include <delvekit/passes/locks.hpp>
#include <delvekit/passes/narrow.hpp>
#include <delvekit/query/pacing.hpp>

#include "promises/subjects.hpp"
#include "support/heap.hpp"
#include "support/locked_map.hpp"
#include "support/slow_locks.hpp"

namespace {
namespace locks_test {

using test::LockedMap;
using test::mentions;

std::string error_from(LockedMap& map, const dk::Locks& options) {
  dk::Rng rng(1);
  const dk::Problem problem = dk::try_apply(map.grid, rng, map.level, options);
  return problem ? problem->what() : "";
}

TEST_CASE("Locks gate every generator's levels, and never trap the player") {
  for (const test::Subject& subject : test::subjects()) {
    for (int seed = 0; seed < 45; ++seed) {
      CAPTURE(subject.name, seed);
      dk::Rng rng(static_cast<std::uint64_t>(seed));
      dk::Grid grid(31 + seed % 2, 21);
      dk::Result<dk::Layout> level = subject.generate(grid, rng, seed < 15 ? nullptr : &rng, {});
      if (!level) continue;
      const dk::Grid before = grid;
      dk::Locks options{.count = 4, .keys = static_cast<dk::Keys>(seed % 3)};
      if (const dk::Problem problem = dk::try_apply(grid, rng, *level, options)) {
        REQUIRE(mentions(problem->what(), "room "));
        continue;
      }
      REQUIRE(grid == before);
      REQUIRE(level->keys.size() == 4);
      REQUIRE(test::broken_promise(grid, *level).empty());
      REQUIRE_FALSE(test::can_be_trapped(grid, *level));

      options.count = INT_MAX;
      options.allow_fewer = true;
      dk::apply(grid, rng, *level, options);
      REQUIRE(dk::check_locks(grid, *level, {.everywhere = true}));
      if (seed < 3) REQUIRE(test::broken_promise(grid, *level).empty());
    }
  }
}

TEST_CASE("With numbered keys the critical path opens every lock") {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    dk::Rng rng(seed);
    dk::Grid grid(81, 51);
    dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
    dk::apply<dk::Locks>(grid, rng, level, {.count = 4});
    REQUIRE(dk::pacing(grid, level)->opened == dk::List<int>{0, 1, 2, 3});
    for (const dk::Lock& lock : level.locks) REQUIRE(grid.get(lock.at) == dk::Tile::door);
  }
}

TEST_CASE("A level with no room for its locks says how many fit, and can have that many") {
  LockedMap map("@.#..#../..+..+../..#..#..");
  const dk::Layout before = map.level;
  CHECK(mentions(error_from(map, {.count = 3}), "count is 3, but room was found for only 2"));
  CHECK(map.level == before);
  CHECK(error_from(map, {.count = 2}).empty());
  CHECK(map.level.locks == dk::List<dk::Lock>{{{2, 1}, 0}, {{5, 1}, 1}});

  LockedMap ring("@../.#./...");
  CHECK(mentions(error_from(ring, {}), "found for only"));
  CHECK(error_from(ring, {.allow_fewer = true}).empty());
  CHECK(ring.level.locks.empty());

  LockedMap open_exit("@.#../..+../>.#..");
  CHECK(mentions(error_from(open_exit, {.count = 1}), "between the start, (0, 0), and the goal"));
}

TEST_CASE("A lock can be asked for on a tile, or before a marker") {
  LockedMap map("@.#..#..#../..+..+..+../..#..#..#..");
  CHECK(error_from(map, {.count = 1, .at = {{5, 1}}}).empty());
  CHECK(map.level.locks == dk::List<dk::Lock>{{{5, 1}, 0}});

  map.level.markers = {{"boss", {10, 2}}};
  CHECK(error_from(map, {.count = 3, .keys = dk::Keys::mixed, .guard = "boss"}).empty());
  CHECK(map.level.locks[0].kind == dk::small_key);
  CHECK(map.level.locks[2] == dk::Lock{{8, 1}, 0});

  CHECK(mentions(error_from(map, {.at = {{3, 0}}}), "a way round it"));
  CHECK(mentions(error_from(map, {.at = {{2, 0}}}), "one can walk to"));
  CHECK(mentions(error_from(map, {.guard = "dragon"}), "no marker has that name"));
  map.level.markers = {{"boss", {1, 0}}};
  CHECK(mentions(error_from(map, {.guard = "boss"}), "no lock can stand on the way"));
}

TEST_CASE("Whatever tiles are asked for, the level is safe or refused") {
  dk::Rng rng(1);
  int placed = 0;
  for (int round = 0; round < 20'000; ++round) {
    dk::Grid grid = test::noise({7, 5}, 0.2, rng);
    dk::Layout level;
    grid.set(level.start, dk::Tile::floor);
    dk::Locks options{.keys = static_cast<dk::Keys>(round % 3), .allow_fewer = true};
    for (int n = rng.between(1, 2); n > 0; --n) options.at.push_back(rng.point_in({0, 0, 5, 4}));
    if (dk::try_apply(grid, rng, level, options)) continue;
    ++placed;
    REQUIRE_FALSE(test::can_be_trapped(grid, level));
  }
  CHECK(placed > 500);
}

TEST_CASE("Narrow gives caves their gates, and keeps every level true") {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    dk::Rng rng(seed);
    dk::Grid grid(81, 51);
    dk::Layout level = dk::generate<dk::Caves>(grid, rng);
    dk::apply<dk::Narrow>(grid, rng, level);
    REQUIRE(test::broken_promise(grid, level).empty());
    dk::apply<dk::Locks>(grid, rng, level);
    REQUIRE(test::broken_promise(grid, level).empty());
  }
  dk::Rng rng(1);
  for (const test::Subject& subject : test::subjects()) {
    for (int round = 0; round < 20; ++round) {
      CAPTURE(subject.name, round);
      dk::Grid grid(41, 30);
      dk::Result<dk::Layout> level = subject.generate(grid, rng, &rng, {});
      if (!level) continue;
      dk::apply<dk::Narrow>(grid, rng, *level, {.count = round * round, .max_width = INT_MAX});
      REQUIRE(test::broken_promise(grid, *level).empty());
    }
  }
}

TEST_CASE("Locks refuses bad options") {
  LockedMap map("@....");
  CHECK(mentions(error_from(map, {.count = INT_MIN}), "count is -2147483648"));
  CHECK(mentions(error_from(map, {.keys = static_cast<dk::Keys>(3)}), "keys must be"));
  CHECK(mentions(error_from(map, {.goal = dk::Point{5, 0}}), "goal is (5, 0)"));
  CHECK(mentions(error_from(map, {.at = {{INT_MAX, 0}}}), "off the 5x1 grid"));
  dk::Rng rng;
  CHECK(mentions(test::error_of([&] { dk::apply<dk::Locks>(map.grid, rng); }), "a layout"));
  CHECK(mentions(test::error_of([&] { dk::apply<dk::Narrow>(map.grid, rng); }), "a layout"));
  CHECK(mentions(dk::try_apply<dk::Narrow>(map.grid, rng, {.max_width = 0})->what(),
                 "max_width is 0"));
}

TEST_CASE("Locks are the same on a BitGrid, and stay in their arena") {
  dk::Grid grid(81, 51);
  dk::BitGrid bits(81, 51);
  test::CountingArena arena;
  const auto locked = [&](auto& map) {
    dk::Rng rng(7);
    dk::Layout level = dk::generate<dk::Bsp>(map, rng, {}, arena);
    dk::apply<dk::Locks>(map, rng, level, {.keys = dk::Keys::mixed});
    return level;
  };
  const std::size_t before = test::global_allocations();
  const dk::Layout level = locked(grid);
  const dk::Layout on_bits = locked(bits);
  const bool safe = dk::check_locks(grid, level, {}, arena) && dk::pacing(grid, level, {}, arena);
  CHECK(test::global_allocations() == before);
  CHECK(safe);
  CHECK(level.locks == on_bits.locks);
  CHECK(level.keys == on_bits.keys);
}

}  // namespace locks_test
}  // namespace
