// Doors of several tiles: when survey keeps them, and what the checker says of them.
#include <delvekit/delvekit.hpp>
#include <delvekit/world/shaped.hpp>

#include "support/promises.hpp"
#include "support/testing.hpp"

namespace {
namespace wide_doors_test {

struct TwoRooms {
  TwoRooms() {
    level.rooms = {{{1, 1, 3, 4}}, {{5, 1, 3, 4}}};
    level.start = {1, 1};
  }

  dk::Grid grid = test::map_of("#########/#...#...#/#...+...#/#...+...#/#...#...#/#########");
  dk::Layout level;
};

TEST_CASE("survey keeps a wide door only if all of it was asked for") {
  auto [grid, level] = TwoRooms();
  bool stays = true;
  SECTION("listed") { level.doors = {{{4, 3}}, {{4, 2}}}; }
  SECTION("kept") { level.kept = {{4, 0, 1, 100}}; }
  SECTION("half listed") {
    level.doors = {{{4, 3}}};
    stays = false;
  }
  SECTION("not in a wall") {
    level.kept = {{4, 2, 1, 2}};
    grid.set({4, 4}, dk::Tile::corridor);
    stays = false;
  }
  dk::survey(grid, level);
  CHECK(test::broken_promise(grid, level).empty());
  CHECK(level.links.size() == 1);
  REQUIRE(level.doors.size() == (stays ? 2 : 0));
  if (!stays) return;
  CHECK(level.doors[1] == dk::Door{{4, 3}, dk::Orientation::vertical, {0, 1}, 0});
  const dk::Layout once = level;
  level.kept.clear();
  dk::survey(grid, level);
  CHECK(level.doors == once.doors);
}

TEST_CASE("survey leaves no doors that touch but in a wide one, whatever is listed") {
  int wide = 0;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    dk::Rng rng(seed);
    dk::Grid grid(7, 7);
    dk::Layout level;
    for (const dk::Point p : test::points_of({1, 1, 5, 5})) {
      if (rng.chance(0.25)) continue;
      grid.set(p, rng.chance(0.5) ? dk::Tile::door : dk::Tile::corridor);
      level.doors.push_back({p});
    }
    dk::survey(grid, level);
    REQUIRE(test::LayoutAudit(grid, level).broken().empty());
    for (const dk::Door& door : level.doors)
      wide += dk::is_door(grid.get(door.at + dk::Point{0, 1})) ? 1 : 0;
  }
  CHECK(wide > 100);
}

TEST_CASE("the checker notices a wide door that is partly locked") {
  auto [grid, level] = TwoRooms();
  level.kept = {{4, 2, 1, 2}};
  dk::survey(grid, level);
  level.locks = {{{4, 2}, 0, 1}, {{4, 3}, 0, 1}};
  CHECK(test::broken_promise(grid, level).empty());
  level.locks.pop_back();
  CHECK(test::mentions(test::broken_promise(grid, level), "only part"));
}

TEST_CASE("a kept wide door stays one in a new level, and through passes") {
  dk::Grid old(41, 31);
  old.fill({19, 14, 3, 3}, dk::Tile::floor);
  old.fill({19, 15, 3, 1}, dk::Tile::door);
  const dk::Shaped<dk::Bsp> shaped{.keep = dk::Keep(old, dk::Tile::door)};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    dk::Grid grid(41, 31);
    dk::Layout level = dk::generate(grid, dk::Rng(seed), shaped);
    level.kept.clear();
    dk::apply(grid, dk::Rng(seed), level, dk::Loops{});
    dk::apply(grid, dk::Rng(seed), level, dk::Widen{});
    dk::apply(grid, dk::Rng(seed), level, dk::Thicken{});
    REQUIRE(test::broken_promise(grid, level).empty());
    for (int x = 19; x < 22; ++x) REQUIRE(grid.get({x, 15}) == dk::Tile::door);
  }
}

}  // namespace wide_doors_test
}  // namespace
