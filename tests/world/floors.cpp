#include <cstdint>

#include <delvekit/level_design.hpp>

#include "support/game_map.hpp"
#include "support/generators.hpp"
#include "support/heap.hpp"
#include "support/promises.hpp"
#include "support/testing.hpp"

namespace {
namespace floors_test {

TEST_CASE("Every floor keeps the promises, and its stairs line up with the last one's") {
  const std::vector<test::NamedGenerator> generators = test::all_generators();
  dk::Rng rng(1);
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const dk::Point corner = rng.point_in({15, 15, 50, 35});
    dk::Grid grid(corner.x, corner.y);
    const dk::Floors floors(seed, grid.size());
    int number = -3;
    dk::Point last_down = floors.stairs_up(number);
    for (const test::NamedGenerator& generator : generators) {
      const dk::Floor floor = floors.generate(grid, number++, generator);
      CAPTURE(generator.name, seed, grid);
      const auto expect = generator.perfect ? test::Expect::perfect_maze : test::Expect::any_level;
      REQUIRE(test::broken_promise(grid, floor.layout, expect).empty());
      REQUIRE(floor.up == last_down);
      REQUIRE(floor.layout.start == floor.up);
      REQUIRE(dk::manhattan(floor.up, floor.down) >= std::max(corner.x, corner.y) / 4);
      for (const dk::Point stairs : {floor.up, floor.down}) {
        REQUIRE(
            (dk::Tile::floor | dk::Tile::corridor | dk::Tile::plants).contains(grid.get(stairs)));
      }
      last_down = floor.down;
    }
  }
}

TEST_CASE("Stairs leave the walls of rooms whole") {
  dk::Grid grid(61, 41);
  const dk::Floors floors(1, grid.size());
  for (int number = 0; number < 300; ++number) {
    const dk::Floor floor = number % 2 == 0 ? floors.generate<dk::Bsp>(grid, number)
                                            : floors.generate<dk::RoomPacker>(grid, number);
    CAPTURE(number, grid);
    REQUIRE(test::broken_walls(grid, floor.layout).empty());
  }
}

TEST_CASE("A dungeon's stairs are nearly always in rooms") {
  dk::Grid grid(61, 41);
  int outside = 0;
  for (const test::NamedGenerator& generator : test::catalog_generators()) {
    for (int number = 0; number < 40 && !generator.perfect; ++number) {
      const dk::Floor floor = dk::Floors(5, grid.size()).generate(grid, number, generator);
      if (floor.layout.rooms.empty()) continue;
      for (const dk::Point p : {floor.up, floor.down})
        outside += floor.layout.room_at(p) == dk::no_room ? 1 : 0;
    }
  }
  CHECK(outside < 25);  // of 400
}

TEST_CASE("A stair in rock gets a landing, and no other level is tried") {
  struct Cellar {
    int* made;
    void carve(dk::Canvas& canvas) const {
      ++*made;
      canvas.layout().rooms.push_back({{1, 1, 40, 3}});
      canvas.fill({1, 1, 40, 3}, dk::Tile::floor);
      canvas.layout().start = {1, 1};
    }
  };
  dk::Grid grid(42, 20);
  int made = 0;
  const dk::Floor floor = dk::Floors(1, grid.size(), {.stairs_area = dk::Rect{3, 9, 36, 8}})
                              .generate(grid, 0, Cellar{&made});
  CHECK(made == 1);
  CHECK(test::broken_promise(grid, floor.layout).empty());
  CHECK(floor.layout.room_at(floor.up) == 1);
  CHECK(floor.layout.room_at(floor.down) == 2);
  CHECK(floor.layout.doors.size() == 4);
}

/// The same level whatever the seed, with a door at (3, 1).
struct Stubborn {
  static void carve(dk::Canvas& canvas) {
    canvas.fill(canvas.interior(), dk::Tile::floor);
    canvas.set({3, 1}, dk::Tile::door);
    canvas.layout().start = {1, 1};
    dk::survey(canvas, canvas.layout());
  }
};

TEST_CASE("Stairs take the place of a door that cannot be avoided") {
  dk::Grid grid(7, 3);
  const dk::Floors floors(1, grid.size(), {.stairs_area = dk::Rect{1, 1, 3, 1}});
  CHECK(floors.generate<Stubborn>(grid, 0).layout.doors.empty());
  CHECK(grid == test::map_of("#######/#..,..#/#######"));
}

TEST_CASE("A floor is the same alone, after others and on any grid") {
  for (const int number : {INT32_MIN, -1, 0, 1000, INT32_MAX}) {
    dk::Grid grid(50, 30);
    const dk::Floors floors(3, grid.size());
    floors.generate<dk::Caves>(grid, 7);
    const dk::Floor floor = floors.generate<dk::Bsp>(grid, number);
    test::GameMap alone(50, 30);
    CHECK(dk::Floors(3, {50, 30}).generate<dk::Bsp>(alone, number) == floor);
    CHECK(test::copy_of(alone) == grid);
    CHECK(floor.down == floors.stairs_down(number));
    CHECK(floor != floors.generate<dk::Bsp>(grid, number ^ 2));
    CHECK(floor != dk::Floors(4, {50, 30}).generate<dk::Bsp>(grid, number));
  }
}

TEST_CASE("Stairs keep to their area") {
  const dk::Rect area{10, 5, 7, 20};
  const dk::Floors floors(1, {60, 40}, {.stairs_area = area});
  for (int number = 0; number < 200; ++number) {
    REQUIRE(area.contains(floors.stairs_down(number)));
    REQUIRE(floors.stairs_down(number) != floors.stairs_up(number));
  }
}

TEST_CASE("A floor with an entrance starts there") {
  dk::Grid grid(21, 11);
  const dk::Floor floor =
      dk::Floors(1, grid.size()).generate<dk::Backtracker>(grid, 0, {.openings = {.cut = true}});
  CHECK(floor.layout.start == floor.layout.entrance);
  CHECK(test::broken_promise(grid, floor.layout, test::Expect::perfect_maze).empty());
}

TEST_CASE("Floors refuses bad sizes and options before it touches the grid") {
  const auto error = [](dk::Size size, dk::FloorsOptions options = {}) {
    return test::error_of([&] { return dk::Floors(1, size, options); });
  };
  CHECK(error({5, 3}) == "no error");
  CHECK(test::mentions(error({4, 4}), "5x3"));
  CHECK(test::mentions(error({0, 9}), "too small"));
  CHECK(test::mentions(error({INT32_MIN, 9}), "0 or more"));
  CHECK(test::mentions(error({INT32_MAX, INT32_MAX}), "Endless"));
  for (const dk::Rect area : {dk::Rect{0, 1, 5, 5}, {1, 1, 0, 5}, {1, 1, INT32_MAX, 5}}) {
    CHECK(test::mentions(error({20, 20}, {.stairs_area = area}), "stairs_area"));
  }

  dk::Grid grid(20, 20);
  const auto other_size = dk::Floors(1, {21, 20}).try_generate<dk::Bsp>(grid, 0);
  CHECK(test::mentions(other_size.error().what(), "must be 21x20"));
  const auto bad = [&] { dk::Floors(1, grid.size()).generate<dk::Bsp>(grid, 0, {.min_room = 0}); };
  CHECK(test::mentions(test::error_of(bad), "min_room"));
  CHECK(grid == dk::Grid(20, 20));
}

TEST_CASE("Passes on a finished floor keep its stairs open") {
  dk::Grid grid(41, 31);
  dk::Rng rng(2);
  for (int number = 0; number < 40; ++number) {
    dk::Floor floor = dk::Floors(1, grid.size()).generate<dk::Backtracker>(grid, number);
    CHECK(floor.layout.marker("up") == floor.up);
    dk::apply<dk::Prune>(grid, rng, floor.layout);
    CHECK(dk::distance_map(grid, floor.up).contains(floor.down));
  }
}

TEST_CASE("A recipe's locks start from the stairs, and its prefabs stay whole and clear of them") {
  dk::Grid grid(61, 41);
  const dk::Prefab lair =
      dk::Prefab::from_text("#????????#\n#........#\n#...B....#\n#........#\n##########",
                            {{'B', "boss"}})
          .value();
  const dk::Recipe recipe{
      dk::Shaped<dk::Bsp>{.mask = dk::Mask::ellipse(grid.size()), .prefabs = {{lair, 3}}},
      dk::Loops{}, dk::Locks{.guard = "boss"}};
  for (int number = 0; number < 100; ++number) {
    const dk::Floor floor = dk::Floors(1, grid.size()).generate(grid, number, recipe);
    CAPTURE(number, grid);
    REQUIRE(test::broken_promise(grid, floor.layout).empty());
    REQUIRE(floor.layout.start == floor.up);
    REQUIRE(dk::check_locks(grid, floor.layout, {.everywhere = true}).safe);
    for (const dk::Rect kept : floor.layout.kept) {
      REQUIRE_FALSE((kept.contains(floor.up) || kept.contains(floor.down)));
    }
    for (const dk::Lock& lock : floor.layout.locks) REQUIRE(lock.at != floor.down);
  }
}

struct BuryStairs {
  static void apply(dk::Canvas& canvas) {
    canvas.set(*canvas.layout().marker("down"), dk::Tile::wall);
  }
};

TEST_CASE("Stairs are dug out again after a pass that buries them") {
  dk::Grid grid(31, 21);
  const dk::Floor floor =
      dk::Floors(1, grid.size()).generate(grid, 0, dk::Recipe{dk::Bsp{}, BuryStairs{}});
  CHECK(dk::is_walkable(grid.get(floor.down)));
}

TEST_CASE("Stairs do not dig through kept tiles") {
  dk::Grid grid(21, 21);
  const dk::Rect lake{5, 5, 7, 7};
  grid.fill(lake, dk::Tile::hole);
  const auto floor =
      dk::Floors(1, grid.size(), {.stairs_area = lake})
          .try_generate<dk::Shaped<dk::Bsp>>(grid, 0, {.keep = {grid, dk::Tile::hole}});
  CHECK(test::count_tiles(grid, dk::Tile::hole) == lake.area());
  for (const dk::Point stair : {floor->up, floor->down}) CHECK(dk::is_walkable(grid.get(stair)));
}

TEST_CASE("Floors leaves the global heap alone when it has an arena") {
  test::CountingArena arena;
  dk::Grid grid(61, 41);
  const std::size_t before = test::global_allocations();
  const dk::Floors floors(1, grid.size());
  for (int number = 0; number < 10; ++number) floors.generate<dk::Bsp>(grid, number, {}, arena);
  CHECK(test::global_allocations() == before);
  CHECK(arena.live == 0);
}

}  // namespace floors_test
}  // namespace
