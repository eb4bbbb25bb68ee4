#include <climits>

#include <delvekit/level_design.hpp>

#include "support/lair.hpp"
#include "support/promises.hpp"
#include "support/richness.hpp"
#include "support/testing.hpp"

namespace delve_test {

using dk::Tile;

std::ptrdiff_t count_role(const dk::Layout& level, const char* role) {
  return std::ranges::count(level.rooms, dk::Name(role), &dk::Room::role);
}

void require_finished(const dk::Grid& grid, const dk::Layout& level) {
  INFO(dk::to_text(grid));
  REQUIRE(test::broken_promise(grid, level).empty());
  REQUIRE(test::count_diagonals(grid) == 0);
  REQUIRE(level.marker("goal").value_or(level.start) != level.start);
}

/// The mean of a measure over many levels.
template <class Measure>
double mean_of(const dk::Delve& options, Measure measure) {
  constexpr int levels = 60;
  dk::Grid grid(79, 29);
  dk::Rng rng(1);
  double sum = 0;
  for (int i = 0; i < levels; ++i) sum += measure(grid, dk::generate(grid, rng, options));
  return sum / levels;
}

double tiles_of(const dk::Delve& options, dk::TileSet kinds) {
  return mean_of(options, [=](const dk::Grid& grid, const dk::Layout&) {
    return test::count_tiles(grid, kinds);
  });
}

TEST_CASE("Delve's levels are as rich as the manual says") {
  constexpr int levels = 300;
  dk::Grid grid(79, 29);
  double rooms = 0, boxy = 0, spread = 0, corridor = 0, rich = 0, loops = 0, doors = 0, secrets = 0;
  for (std::uint64_t seed = 0; seed < levels; ++seed) {
    const dk::Layout level = dk::generate<dk::Delve>(grid, dk::Rng(seed));
    const test::Richness it(grid);
    rooms += it.rooms;
    boxy += it.boxy;
    spread += it.spread;
    corridor += it.corridor;
    rich += it.is_rich ? 1 : 0;
    loops += test::count_loops(grid);
    doors += static_cast<double>(level.doors.size());
    secrets += test::count_tiles(grid, Tile::secret_door) > 0 ? 1 : 0;
  }
  CHECK(rooms / levels >= 14);
  CHECK(boxy / levels <= 0.25);
  CHECK(spread / levels >= 1);
  CHECK(corridor / levels <= 0.15);
  CHECK(rich / levels >= 0.85);
  CHECK(loops / levels >= 3);
  CHECK(doors <= rooms);
  CHECK(secrets / levels >= 0.8);
}

TEST_CASE("Delve has no diagonal gap, and a goal far from the start, at any size") {
  dk::Rng rng(2);
  for (int round = 0; round < 600; ++round) {
    const dk::Point size = rng.point_in({15, 15, round < 300 ? 6 : 90, round < 300 ? 6 : 50});
    dk::Grid grid(size.x, size.y);
    const dk::Layout level = dk::generate<dk::Delve>(grid, rng);
    require_finished(grid, level);
    const test::Walk walk(grid, level.start, dk::walkable - Tile::secret_door);
    REQUIRE(level.rooms.at(static_cast<std::size_t>(level.room_at(level.start))).role ==
            "entrance");
    if (grid.size().area() < 1500) continue;
    const dk::Point goal = *level.marker("goal");
    REQUIRE(3 * walk.steps[goal] > 2 * walk.steps[walk.order.back()]);
    REQUIRE(level.rooms.at(static_cast<std::size_t>(level.room_at(goal))).role == "boss");
    REQUIRE(count_role(level, "hall") == 1);
  }
  dk::Grid vast(1000, 1000);
  const dk::Layout level = dk::generate<dk::Delve>(vast, rng);
  CHECK(test::broken_region(vast, level).empty());
  CHECK(test::count_tiles(vast) > 300'000);
}

TEST_CASE("no secret door is needed to leave a room whose tunnel ends in a secret passage") {
  dk::Grid grid(61, 31);
  for (const int seed : {25334, 60870, 261110}) {
    const dk::Layout level = dk::generate<dk::Delve>(
        grid, dk::Rng(static_cast<std::uint64_t>(seed)), {.depth = 1 + seed % 12});
    require_finished(grid, level);
    const test::Walk walk(grid, level.start, dk::walkable - Tile::secret_door);
    for (const dk::Room& room : level.rooms)
      REQUIRE((walk.steps[room.bounds.center()] < 0) == (room.role == "secret"));
  }
}

TEST_CASE("depth leads from built and dry to natural and dangerous") {
  CHECK(tiles_of({.depth = 0}, dk::gap_tiles | Tile::shallows | Tile::plants) == 0);
  const auto doors = [](int depth) { return tiles_of({.depth = depth}, Tile::door); };
  CHECK(doors(0) > doors(6));
  CHECK(doors(6) > doors(12));
  CHECK(tiles_of({.depth = 12}, Tile::lava) > 4 * tiles_of({.depth = 1}, Tile::lava));
  CHECK(tiles_of({.depth = INT_MAX}, dk::gap_tiles) == tiles_of({.depth = 12}, dk::gap_tiles));
}

TEST_CASE("each theme has its own terrain") {
  using dk::Theme;
  const auto tiles = [](Theme theme, dk::TileSet kinds) {
    return tiles_of({.theme = theme}, kinds);
  };
  CHECK(tiles(Theme::forge, Tile::lava) > 150);
  CHECK(tiles(Theme::forge, Tile::water) == 0);
  CHECK(tiles(Theme::cistern, Tile::water) > 150);
  CHECK(tiles(Theme::keep, Tile::hole) > tiles(Theme::keep, Tile::water));
  CHECK(tiles(Theme::garden, Tile::plants) > 2 * tiles(Theme::keep, Tile::plants));
  CHECK(tiles(Theme::keep, Tile::door) > 2 * tiles(Theme::caverns, Tile::door));
}

TEST_CASE("Delve is finished in a mask, round prefabs, with locks and as a floor") {
  dk::Grid grid(79, 35);
  const dk::Mask ring(grid.size(), [](dk::Point p) { return dk::manhattan(p, {39, 17}) > 9; });
  const dk::Floors floors(3, grid.size());
  for (int seed = 0; seed < 60; ++seed) {
    dk::Rng rng(static_cast<std::uint64_t>(seed));
    const dk::Mask mask = seed % 2 == 0 ? ring : dk::Mask::ellipse(grid.size());
    require_finished(grid, dk::generate<dk::Shaped<dk::Delve>>(grid, rng, {.mask = mask}));
    for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
      if (!mask.contains(p) && grid.get(p) != Tile::wall)
        FAIL("the level leaves its mask at " << test::text_of(p));
    }
    require_finished(
        grid, dk::generate<dk::Shaped<dk::Delve>>(grid, rng, {.prefabs = {{test::lair(), 2}}}));
    require_finished(grid, dk::generate(grid, rng, dk::Recipe{dk::Delve{}, dk::Locks{}}));

    const dk::Floor floor = floors.generate<dk::Delve>(grid, seed, {.depth = seed});
    require_finished(grid, floor.layout);
    REQUIRE((floor.layout.start == floor.up && floor.layout.marker("goal") == floor.down));
    REQUIRE((floor.up == floors.stairs_up(seed) && floor.down == floors.stairs_down(seed)));
  }
}

TEST_CASE("Delve's goal and roles follow the prefabs and stairs that a wrapper adds") {
  dk::Grid grid(79, 35);
  const dk::Floors floors(4, grid.size());
  const dk::Shaped<dk::Delve> with_boss{
      .prefabs = {
          {.prefab = test::lair(), .role = "boss", .placing = dk::Placing::far_from_start}}};
  for (int seed = 0; seed < 40; ++seed) {
    const dk::Layout level =
        dk::generate(grid, dk::Rng(static_cast<std::uint64_t>(seed)), with_boss);
    require_finished(grid, level);
    REQUIRE(count_role(level, "boss") == 1);
    REQUIRE(level.room_at(*level.marker("goal")) == level.prefabs.at(0).room);

    const dk::Floor lair = floors.generate(grid, seed, dk::Recipe{with_boss, dk::Locks{}});
    require_finished(grid, lair.layout);
    REQUIRE(lair.layout.marker("goal") == lair.down);

    const dk::Shaped<dk::Delve> round{.mask = dk::Mask::ellipse(grid.size())};
    const dk::Floor floor = floors.generate(grid, seed, dk::Recipe{round, dk::Locks{}});
    require_finished(grid, floor.layout);
    REQUIRE(floor.layout.marker("goal") == floor.down);
  }
}

TEST_CASE("a room with the role secret is hidden, whatever wraps Delve") {
  dk::Grid grid(79, 29);
  const dk::Shaped<dk::Delve> from_prefab{.prefabs = {{test::lair("start")}}};
  int hidden = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const dk::Layout level = seed % 4 == 0
                                 ? dk::generate<dk::Scaled<dk::Delve>>(grid, dk::Rng(seed))
                                 : dk::generate(grid, dk::Rng(seed), from_prefab);
    const test::Walk walk(grid, level.start, dk::walkable - Tile::secret_door);
    REQUIRE(walk.steps[level.marker("goal").value()] > 12);
    for (const dk::Room& room : level.rooms) {
      if (room.role != "secret") continue;
      REQUIRE(walk.steps[room.bounds.center()] < 0);
      ++hidden;
    }
  }
  CHECK(hidden > 150);
}

TEST_CASE("a diagonal step seldom passes a lock in Delve") {
  dk::Grid grid(79, 29);
  int slips = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const dk::Layout level =
        dk::generate(grid, dk::Rng(seed), dk::Recipe{dk::Delve{}, dk::Locks{}});
    for (const dk::Lock& lock : level.locks) grid.set(lock.at, Tile::wall);
    slips += test::pieces_of(grid, dk::walkable).size() !=
                     test::pieces_of(grid, dk::walkable, true).size()
                 ? 1
                 : 0;
  }
  CHECK(slips < 6);
}

TEST_CASE("Delve fills a narrow band") {
  dk::Grid grid(79, 29);
  for (const int width : {4, 5, 6}) {
    const dk::Rect hole = dk::bounds_of(grid).grown(-1 - width);
    const dk::Shaped<dk::Delve> band{
        .mask = dk::Mask(grid.size(), [&](dk::Point p) { return !hole.contains(p); })};
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
      const dk::Layout level = dk::generate(grid, dk::Rng(seed), band);
      require_finished(grid, level);
      REQUIRE(level.rooms.size() >= 10);
    }
  }
}

TEST_CASE("a floor's number is Delve's depth") {
  const dk::Floors floors(5, {60, 30});
  dk::Grid grid(floors.size().width, floors.size().height);
  for (const auto& [floor, depth] : {std::pair{INT_MIN, 1}, {0, 1}, {4, 5}, {INT_MAX, 12}}) {
    const dk::Floor given = floors.generate<dk::Delve>(grid, floor, {depth});
    CHECK(floors.generate<dk::Delve>(grid, floor) == given);
  }
}

TEST_CASE("an endless Delve has no diagonal gap, and needs no secret door") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    dk::Grid window(192, 128);
    dk::Endless<dk::Delve>(seed, {}, {.chunk_size = 64}).fill(window, -64, -64);
    REQUIRE(test::count_diagonals(window) == 0);
    REQUIRE(test::count_tiles(window, dk::gap_tiles) > 1000);
    // All the gates on the window's edge lie in one region.
    int with_gates = 0;
    for (const test::Piece& piece : test::pieces_of(window, dk::walkable - Tile::secret_door)) {
      with_gates += dk::bounds_of(window).grown(-1).contains(test::box_of(piece)) ? 0 : 1;
    }
    REQUIRE(with_gates == 1);
  }
}

}  // namespace delve_test
