#include <climits>

#include <delvekit/passes/locks.hpp>

#include "shaping.hpp"

namespace {
namespace prefabs_test {

using namespace test::shapes;
using test::mentions;

TEST_CASE("A prefab is turned and mirrored with its markers") {
  const dk::Prefab prefab = prefab_of("#+###/#B..#/#..S#/#####");
  dk::Grid grid(21, 21);
  dk::Rng rng(1);
  const auto level_with = [&](const dk::PrefabPlan& plan) {
    return dk::generate(grid, rng, Maze{.prefabs = {plan}});
  };
  const dk::Point at{4, 4};
  CHECK(level_with({.prefab = prefab, .at = at}).marker("boss") == dk::Point{5, 5});
  CHECK(level_with({.prefab = prefab, .at = at, .mirrored = true}).start == dk::Point{5, 6});
  const dk::Layout turned = level_with({.prefab = prefab, .at = at, .turns = 1});
  CHECK(turned.marker("boss") == dk::Point{6, 5});
  CHECK(turned.rooms == dk::List<dk::Room>{{{5, 5, 2, 3}}});
  CHECK(turned.doors.at(0).at == dk::Point{7, 5});

  std::set<std::string> poses;
  std::set<std::string> places;
  for (int round = 0; round < 100; ++round) {
    const dk::Layout level = level_with({prefab});
    poses.insert(test::text_of(level.start - level.markers[0].at));
    places.insert(test::text_of(level.rooms[0].bounds.origin()));
  }
  CHECK(poses.size() == 8);
  CHECK(places.size() > 30);
}

TEST_CASE("Prefabs that only just fit do so for every seed") {
  Maze options{.prefabs = {{.prefab = prefab_of("##?##/#...#/#...#/#...#/#####"), .count = 9}}};
  for (std::uint64_t seed = 0; seed < 50; ++seed)
    REQUIRE(error_from(options, {21, 21}, seed).empty());
  options.prefabs[0].count = INT_MAX;
  CHECK(mentions(error_from(options), "a 5x5 prefab cannot fit"));
}

TEST_CASE("A prefab's room can be locked with every generator") {
  dk::Grid grid(61, 41);
  dk::Rng rng(1);
  for (const test::NamedGenerator& generator : test::catalog_generators()) {
    const dk::Shaped<test::NamedGenerator> options{.generator = generator,
                                                   .prefabs = {{prefab_of("#???#/?.B.?/#???#")}}};
    dk::Layout level = dk::generate(grid, rng, options);
    dk::apply<dk::Locks>(grid, rng, level, {.count = 1, .guard = "boss"});
    // A level that has a goal gets a further lock to bar that.
    CHECK(std::ranges::any_of(level.locks, [&](const dk::Lock& lock) {
      return grid.get(lock.at) == dk::Tile::door &&
             dk::manhattan(lock.at, level.markers[0].at) <= 2;
    }));
  }
}

TEST_CASE("A plan for a prefab that cannot be met says why") {
  const dk::Prefab cell = prefab_of("#?#/#.#/###");
  const auto error_for = [](const dk::PrefabPlan& plan) {
    return error_from(Maze{.prefabs = {plan}});
  };
  CHECK(mentions(error_for({}), "prefab is empty"));
  CHECK(mentions(error_for({.prefab = cell, .count = -1}), "count is -1"));
  CHECK(mentions(error_for({.prefab = cell, .doors = 0}), "doors is 0"));
  CHECK(mentions(error_for({.prefab = cell, .turns = 4}), "turns is 4"));
  CHECK(mentions(error_for({.prefab = cell, .at = dk::Point{INT_MAX, INT_MAX}}), "cannot fit at"));
  CHECK(mentions(error_for({.prefab = cell, .at = dk::Point{0, 0}}), "outside its doors"));
  CHECK(error_for({.prefab = cell, .at = dk::Point{0, 0}, .turns = 2}).empty());
}

TEST_CASE("A prefab that is badly drawn says how") {
  const auto error_in = [](const char* rows) {
    return test::error_of([&] { return prefab_of(rows); });
  };
  CHECK(mentions(error_in("###/#.#/###"), "no way in"));
  CHECK(mentions(error_in("?##/#.#/###"), "no way in to the floor at (1, 1)"));
  CHECK(mentions(error_in("#?###/#.#.#/#####"), "(3, 1) is sealed off"));
  CHECK(mentions(error_in("#?#/#x#/###"), "line 2, column 2"));
  CHECK(mentions(error_in("#?#/\t#.#/###"), "line 2, column 1: a tab"));
  CHECK(mentions(error_in("#?####/#..!S#/######"), "\"start\" at (4, 1) must be on dry floor"));
  CHECK(mentions(error_in(" / "), "no rows"));
  CHECK(
      mentions(test::error_of([] { return dk::Name("a name of thirty-two characters!"); }), "31"));
}

TEST_CASE("An endless world with prefabs is one region") {
  const dk::Prefab lair = dk::Prefab::from_text("#???#\n?.B.?\n#???#", {{'B', "boss"}}).value();
  dk::Grid grid(400, 400);
  dk::Endless<dk::Shaped<dk::Bsp>>(1, {.prefabs = {{lair, 9}}}).fill(grid, 0, 0);
  for (const dk::Region& region : dk::regions(grid)) {
    REQUIRE_FALSE(dk::bounds_of(grid).grown(-1).contains(region.bounds));
  }
}

}  // namespace prefabs_test
}  // namespace
