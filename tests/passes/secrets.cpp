// Secrets, diagonal gaps and roles.
#include <delvekit/level_design.hpp>

#include "support/generators.hpp"
#include "support/promises.hpp"
#include "support/richness.hpp"
#include "support/testing.hpp"

namespace secrets_test {

using dk::Tile;

constexpr dk::TileSet in_sight = dk::walkable - Tile::secret_door;

TEST_CASE("hidden rooms are hidden, and all else is as it was") {
  dk::Grid grid(81, 51);
  dk::Rng rng(1);
  for (int round = 0; round < 60; ++round) {
    dk::Layout level =
        round % 2 == 0 ? dk::generate<dk::Bsp>(grid, rng) : dk::generate<dk::Caves>(grid, rng);
    const dk::Grid before = grid;
    const std::size_t rooms = level.rooms.size();
    dk::apply<dk::Secrets>(grid, rng, level, {.rooms = 3});
    REQUIRE(test::broken_promise(grid, level).empty());
    REQUIRE(level.rooms.size() == rooms + 3);
    const test::Walk walk(grid, level.start, in_sight);
    REQUIRE(std::ssize(walk.order) == test::count_tiles(before));
    for (std::size_t room = rooms; room < level.rooms.size(); ++room) {
      REQUIRE(level.rooms[room].role == "secret");
      REQUIRE(walk.steps[level.rooms[room].bounds.center()] < 0);
    }
  }
}

TEST_CASE("a secret shortcut saves the steps that were asked for") {
  dk::Grid grid(41, 31);
  dk::Rng rng(2);
  for (int round = 0; round < 30; ++round) {
    dk::Layout level = dk::generate<dk::Backtracker>(grid, rng);
    dk::apply<dk::Secrets>(grid, rng, level, {.rooms = 0, .shortcuts = 1, .min_saving = 60});
    REQUIRE((level.doors.size() == 1 && level.doors[0].secret));
    const dk::Point through =
        level.doors[0].orientation == dk::Orientation::vertical ? dk::Point{1, 0} : dk::Point{0, 1};
    REQUIRE(test::Walk(grid, level.doors[0].at - through, in_sight)
                .steps[level.doors[0].at + through] >= 62);
  }
}

TEST_CASE("Locks keeps its keys and goal out of hidden rooms, which stay hidden") {
  dk::Grid grid(81, 51);
  dk::Rng rng(3);
  for (int round = 0; round < 100; ++round) {
    dk::Layout level =
        dk::generate(grid, rng, dk::Recipe{dk::Bsp{}, dk::Secrets{.rooms = 5, .shortcuts = 0}});
    const dk::Grid before = grid;
    dk::apply<dk::Locks>(grid, rng, level);
    REQUIRE(test::broken_promise(grid, level).empty());
    REQUIRE(grid == before);
  }
}

TEST_CASE("a secret door that the goal would need becomes a plain one") {
  dk::Grid grid = test::map_of("#########/#.!.!.!.#/#########");
  dk::Layout level;
  level.start = {1, 1};
  level.markers.push_back({"goal", {5, 1}});
  level.markers.push_back({"idol", {7, 1}});
  dk::apply<dk::Roles>(grid, dk::Rng(), level);
  CHECK(grid == test::map_of("#########/#.+.+.!.#/#########"));
  CHECK(test::broken_promise(grid, level).empty());

  level.markers.front().at = {6, 1};
  dk::apply<dk::Roles>(grid, dk::Rng(), level);
  CHECK(grid.get({6, 1}) == Tile::door);
}

TEST_CASE("CloseDiagonals leaves no gap, and no way round a lock") {
  dk::Grid grid(61, 35);
  dk::Rng rng(4);
  int closed = 0;
  for (const test::NamedGenerator& generator : test::catalog_generators()) {
    for (int round = 0; round < 10; ++round) {
      dk::Layout level = dk::generate(
          grid, rng,
          dk::Recipe{dk::AnyGenerator(generator), dk::Holes{}, dk::Lakes{}, dk::Widen{}});
      if (round % 2 == 0) dk::apply<dk::Locks>(grid, rng, level, {.allow_fewer = true});
      closed += test::count_diagonals(grid);
      dk::apply<dk::CloseDiagonals>(grid, rng, level);
      INFO(generator.name << "\n" << dk::to_text(grid));
      REQUIRE(test::broken_promise(grid, level).empty());
      REQUIRE(test::count_diagonals(grid) == 0);
    }
  }
  CHECK(closed > 20);
}

TEST_CASE("a gap between two zones is closed by moving a bend") {
  dk::Grid grid = test::map_of("########/#...####/#.#.####/#.##...#/#.##.#.#/#....#.#/########");
  dk::Layout level;
  level.start = {1, 1};
  level.markers = {{"end", {3, 2}}, {"goal", {6, 5}}};
  level.locks = {{{2, 5}}};
  level.keys = {{{1, 3}}};
  REQUIRE(test::count_diagonals(grid) == 1);
  dk::apply<dk::CloseDiagonals>(grid, dk::Rng(), level);
  CHECK(test::count_diagonals(grid) == 0);
  CHECK(test::broken_promise(grid, level).empty());
}

TEST_CASE("roles go to the rooms that their rules name") {
  dk::Grid grid(81, 51);
  dk::Rng rng(5);
  int treasures = 0;
  for (int round = 0; round < 80; ++round) {
    dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
    if (round % 2 == 0) dk::apply<dk::Locks>(grid, rng, level);
    dk::apply<dk::Roles>(grid, rng, level,
                         {{{"largest", dk::Pick::largest},
                           {"furthest", dk::Pick::furthest},
                           {.role = "aside", .count = 3, .off_path = true},
                           {.role = "nook", .count = 2, .dead_end = true}}});
    const dk::Pacing pacing = dk::pacing(grid, level).value();
    const auto with = [&](const char* role) {
      return static_cast<std::size_t>(
          std::ranges::find(level.rooms, dk::Name(role), &dk::Room::role) - level.rooms.begin());
    };
    for (std::size_t room = 0; room < level.rooms.size(); ++room) {
      const dk::Room& it = level.rooms[room];
      const auto doors = std::ranges::count_if(level.doors, [&](const dk::Door& door) {
        return std::ranges::count(door.rooms, static_cast<int>(room)) != 0;
      });
      REQUIRE(it.bounds.area() <= level.rooms.at(with("largest")).bounds.area());
      REQUIRE((it.role == "largest" ||
               pacing.rooms[room].steps <= pacing.rooms.at(with("furthest")).steps));
      REQUIRE((it.role != "aside" || !pacing.rooms[room].critical));
      REQUIRE((it.role != "nook" || doors == 1));
      treasures += it.role == "aside" || it.role == "nook" ? 1 : 0;
    }
  }
  CHECK(treasures > 200);
}

TEST_CASE("a rule counts the rooms that have its role, and takes none that has another") {
  dk::Grid grid(81, 51);
  dk::Layout level = dk::generate<dk::Bsp>(grid, dk::Rng(6));
  level.rooms[0].role = "shop";
  level.rooms[1].role = "mine";
  dk::apply<dk::Roles>(grid, dk::Rng(), level,
                       {{{.role = "shop", .count = 2}, {.role = "rest", .count = 1000}}});
  CHECK(std::ranges::count(level.rooms, dk::Name("shop"), &dk::Room::role) == 2);
  CHECK(std::ranges::count(level.rooms, dk::Name("rest"), &dk::Room::role) ==
        std::ssize(level.rooms) - 3);
  CHECK(test::mentions(
      test::error_of([&] { dk::apply<dk::Roles>(grid, dk::Rng(), level, {{dk::RoleRule{}}}); }),
      "no role"));
}

}  // namespace secrets_test
