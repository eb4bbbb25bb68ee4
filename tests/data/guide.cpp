// What docs/first-game.md and docs/choosing.md say of their plans, which are read from the pages.
#include <delvekit/io/json.hpp>
#include <delvekit/query/placement.hpp>
#include <delvekit/world/floors.hpp>

#include "plans.hpp"
#include "support/promises.hpp"

namespace guide_test {

dk::Plan guide_plan() {
  const std::string page = test::source_file("docs/first-game.md");
  const std::size_t from = page.find("// floors.json");
  return dk::Plan::from_json(page.substr(from, page.find("```", from) - from)).value();
}

void check_contents(const dk::Layout& level, int depth) {
  const auto chests =
      std::ranges::count_if(level.markers, [](auto& it) { return it.name == "chest"; });
  CHECK(chests == (depth == 9 ? 0 : 2));
  CHECK(level.keys.size() == (depth == 0 ? 0U : 1U));
  CHECK(level.shortcuts.size() == (depth == 9 ? 2U : 0U));
  if (depth == 9) {
    const auto role_at = [&](dk::Point p) {
      return level.rooms.at(static_cast<std::size_t>(level.room_at(p))).role;
    };
    CHECK(role_at(level.keys[0].at) == "armoury");
    CHECK(role_at(level.marker("boss").value()) == "boss");
  }
  if (depth > 0) CHECK(level.marker("goal") == level.marker("down"));
}

/// With the barrels as walls, a large body walks from the stairs to each ogre, key and marker.
void check_stock(dk::Grid grid, dk::Layout level, dk::Rng rng) {
  const auto barrels = dk::random_tiles(grid, rng, 10, {.solid = true, .layout = &level});
  const auto ogres = dk::random_tiles(
      grid, rng, 5,
      {.from = level.start, .min_steps = 15, .props = barrels, .layout = &level, .body = 2});
  CHECK(barrels.size() == 10);
  CHECK(ogres.size() == 5);
  for (const dk::Point ogre : ogres) level.markers.push_back({"ogre", ogre});
  CHECK(dk::from_json(dk::to_json(grid, level)).value().layout == level);

  for (const dk::Point barrel : barrels) grid.set(barrel, dk::Tile::wall);
  const dk::Movement large{.body = 2};
  const dk::DistanceMap walk =
      dk::distance_map(grid, dk::place_body(grid, level.start, large).value(), large);
  const auto is_reached = [&](dk::Point p) {
    return std::ranges::any_of(test::points_of({p.x, p.y, 2, 2}),
                               [&](dk::Point at) { return walk.contains(at); });
  };
  for (const dk::Point ogre : ogres) CHECK(walk.at(ogre).value_or(0) >= 15);
  for (const dk::Marker& marker : level.markers) CHECK(is_reached(marker.at));
  for (const dk::Key& key : level.keys) CHECK(is_reached(key.at));
}

TEST_CASE("the guide's ten floors are as it says") {
  const dk::Plan plan = guide_plan();
  REQUIRE(plan.floors() == 10);
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    std::optional<dk::Point> above;
    for (int depth = 0; depth < 10; ++depth) {
      const dk::LevelData made = plan.make(seed, depth).value();
      const dk::Layout& level = made.layout.value();
      CAPTURE(seed, depth);
      CHECK(test::broken_promise(made.grid, level).empty());
      if (above) CHECK(level.marker("up") == above);
      above = level.marker("down");
      check_contents(level, depth);
      check_stock(made.grid, level, dk::Rng(dk::mix_seed(seed, static_cast<std::uint64_t>(depth))));
    }
  }
}

TEST_CASE("the boss floor's stairs up line up even where its arena cannot hold the stairs down") {
  const dk::Plan plan = guide_plan();
  for (const std::uint64_t seed : {38U, 114U}) {
    const dk::Layout level = plan.make(seed, 9).value().layout.value();
    CHECK(level.marker("down") != plan.stack(seed).stairs_down(9));
    CHECK(level.marker("up") == plan.stack(seed).stairs_up(9));
  }
}

TEST_CASE("each plan for a kind of game keeps the promises") {
  const std::string page = test::source_file("docs/choosing.md");
  int plans = 0;
  for (std::size_t from = 0; (from = page.find("`{", from)) != std::string::npos; ++plans) {
    ++from;
    const std::string text = page.substr(from, page.find('`', from) - from);
    const dk::Plan plan = dk::Plan::from_json(text).value();
    dk::Grid grid(79, 41);
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      CAPTURE(text, seed);
      const dk::Layout level = dk::generate(grid, dk::Rng(seed), plan);
      CHECK(test::broken_promise(grid, level).empty());
    }
  }
  CHECK(plans == 10);
}

TEST_CASE("a designed floor takes no prefabs or locks from its plan, and 0 takes locks away") {
  const dk::Plan plan = test::plan_of(R"({
    'generator': 'bsp', 'size': '61x41', 'locks': 2, 'prefab': [['#?#', '?.?', '#?#']],
    'floors': [{}, {'locks': 0}, {'generator': 'cyclic'}, {'mask': 'circle', 'generator': 'flow',
               'rooms': ['a', 'b'], 'ways': [['a', 'b']]},
               {'generator': {'type': 'flow', 'rooms': ['a', 'b'], 'ways': [['a', 'b']]}, 'locks': 0}]})");
  for (int floor = 0; floor < 5; ++floor) {
    CAPTURE(floor);
    const dk::Layout level = plan.make(1, floor).value().layout.value();
    CHECK(level.prefabs.size() == (floor < 2 ? 1U : 0U));
    CHECK(level.keys.size() == (floor == 0 || floor == 2 ? 2U : 0U));
  }
}

}  // namespace guide_test
