// WideWays, judged by a body that walks the level: on each dungeon, and with each wrapper.
#include <string>
#include <utility>
#include <vector>

#include <delvekit/any.hpp>
#include <delvekit/level_design.hpp>

#include "support/body.hpp"
#include "support/lair.hpp"
#include "support/promises.hpp"
#include "support/testing.hpp"

namespace {
namespace wide_ways_test {

struct Level {
  Level(const dk::AnyGenerator& generator, std::uint64_t seed, dk::Size size = {61, 31})
      : grid(size.width, size.height), layout(dk::generate(grid, dk::Rng(seed), generator)) {}
  Level(const char* rows, dk::Point start, const std::vector<dk::Rect>& rooms)
      : grid(test::map_of(rows)) {
    layout.start = start;
    for (const dk::Rect room : rooms) layout.rooms.push_back({room});
    dk::survey(grid, layout);
  }

  [[nodiscard]] Level after(const dk::AnyPass& pass, std::uint64_t seed = 0) const {
    Level next = *this;
    dk::apply(next.grid, dk::Rng(seed), next.layout, pass);
    return next;
  }

  dk::Grid grid;
  dk::Layout layout;
};

void require_none(const std::string& fault) {
  INFO(fault);
  REQUIRE(fault.empty());
}

/// Checks all that holds for every level.
Level widened(const Level& old, int width) {
  Level wide = old.after(dk::WideWays{width});
  CAPTURE(width, old.grid, wide.grid);
  require_none(test::broken_promise(wide.grid, wide.layout));
  REQUIRE(wide.layout.rooms.size() == old.layout.rooms.size());
  require_none(test::broken_reach(wide.grid, wide.layout, width));
  require_none(test::broken_secrets(old.grid, old.layout, wide.grid, wide.layout, width));
  require_none(test::broken_diagonals(old.grid, wide.grid));
  REQUIRE(wide.layout.structure.body == width);
  return wide;
}

void require_playable(const dk::Grid& grid, const dk::Layout& level, int width) {
  CAPTURE(width, grid);
  require_none(test::broken_promise(grid, level));
  for (std::uint64_t dice = 0; dice < 2; ++dice)
    require_none(test::broken_body_play(grid, level, width, dk::Rng(dice)));
}

/// Returns the share of the loops that are left.
double check_dungeon(const dk::AnyGenerator& generator) {
  int loops = 0;
  int loops_left = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    const int width = seed % 2 == 0 ? 2 : 3;
    const Level old(generator, seed);
    const Level wide = widened(old, width);
    if (old.layout.prefabs.empty())
      CHECK(test::count_narrow_doors(wide.grid, wide.layout, width) == 0);
    CHECK(wide.layout.outside == old.layout.outside);
    const Level locked = wide.after(dk::Locks{.keys = static_cast<dk::Keys>(seed % 3)}, seed);
    CHECK(locked.layout.keys.size() >= 3);
    require_playable(locked.grid, locked.layout, width);
    loops += test::count_islands(old.grid);
    loops_left += test::count_islands(wide.grid);
  }
  return (loops_left + 1.0) / (loops + 1.0);
}

TEST_CASE("a large body reaches every room and key of a dungeon, which keeps its loops") {
  SECTION("Bsp") { CHECK(check_dungeon(dk::Bsp{}) > 0.9); }
  SECTION("wide Bsp") { CHECK(check_dungeon(dk::Bsp{.corridor_width = 3}) > 0.9); }
  SECTION("RoomPacker") { CHECK(check_dungeon(dk::RoomPacker{}) > 0.8); }
  SECTION("Scatter") { CHECK(check_dungeon(dk::Scatter{}) > 0.8); }
  SECTION("Rogue") { CHECK(check_dungeon(dk::Rogue{}) > 0.9); }
  SECTION("RoomsAndMazes") { CHECK(check_dungeon(dk::RoomsAndMazes{}) > 0.6); }
}

TEST_CASE("a large body gets through caves, terrain and rooms of any shape") {
  SECTION("Caves") { CHECK(check_dungeon(dk::Caves{}) > 0.9); }
  SECTION("Drunkard") { CHECK(check_dungeon(dk::Drunkard{}) > 0.7); }
  SECTION("Delve") { CHECK(check_dungeon(dk::Delve{}) > 0.7); }
  SECTION("passes") {
    CHECK(check_dungeon(dk::Recipe{dk::Bsp{}, dk::Loops{}, dk::Pillars{}, dk::Holes{}}) > 0.9);
  }
}

TEST_CASE("a large body gets through masks, prefabs and openings") {
  SECTION("a mask") { check_dungeon(dk::Shaped<dk::Bsp>{.mask = dk::Mask::ellipse({61, 31})}); }
  SECTION("prefabs") {
    check_dungeon(dk::Shaped<dk::Scatter>{.prefabs = {{.prefab = test::lair(), .count = 2}}});
  }
  SECTION("a wide maze") {
    const Level maze(dk::Scaled{dk::Backtracker{.openings = {.cut = true}}, 3, 1}, 1);
    CHECK(widened(maze, 3).grid == maze.grid);
  }
}

TEST_CASE("doors stay doors, bridges bridges and secrets secret") {
  const Level old(
      "###############/#...#:::::#...#/#...#:::::#...#/#...+=====!...#/#...#:::::#...#/"
      "#...#:::::#...#/###############",
      {1, 1}, {{1, 1, 3, 5}, {11, 1, 3, 5}});
  CHECK(widened(old, 3).grid ==
        test::map_of("###############/#...#:::::#...#/#...+=====!...#/#...+=====!...#/"
                     "#...+=====!...#/#...#:::::#...#/###############"));
}

TEST_CASE("a room that is too small grows, and a marker in a corridor gets space") {
  Level old(
      "##############/#...##########/#...##########/#...+,,,,,+.##/#...##########/"
      "##############",
      {1, 1}, {{1, 1, 3, 4}, {11, 3, 1, 1}});
  old.layout.markers.push_back({"trap", {7, 3}});
  const Level wide = widened(old, 2);
  CHECK(wide.layout.rooms[1].bounds.size() == dk::Size{2, 2});
  CHECK(wide.layout.rooms[1].parts == 0);
}

TEST_CASE("the body gets into a room that has no space to grow") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Level wide = Level(dk::RoomPacker{}, seed, {41, 25}).after(dk::WideWays{5});
    require_none(test::broken_promise(wide.grid, wide.layout));
    require_none(test::broken_reach(wide.grid, wide.layout, 5, true));
  }
}

TEST_CASE("a prefab gives up only the wall beside its door, and none if that is wide") {
  const dk::Shaped<dk::Bsp> shaped{.prefabs = {{.prefab = test::lair(), .at = dk::Point{20, 12}}}};
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Level old(shaped, seed);
    const Level wide = widened(old, 2);
    std::vector<dk::Point> changed;
    for (const dk::Point p : test::points_of(old.layout.prefabs[0].bounds)) {
      const bool stays = wide.grid.get(p) == old.grid.get(p);
      REQUIRE(wide.layout.is_fixed(p) == stays);
      if (!stays) changed.push_back(p);
    }
    REQUIRE(changed.size() == 1);
    CHECK(wide.grid.get(changed[0]) == dk::Tile::door);

    Level drawn_wide = wide;
    drawn_wide.layout.kept.push_back(old.layout.prefabs[0].bounds);
    CHECK(widened(drawn_wide, 2).layout.kept == drawn_wide.layout.kept);
  }
}

TEST_CASE("a mask gives way only where it is narrower than the body") {
  Level old("###########/#...###...#/#.........#/#...###...#/###########", {1, 1}, {});
  old.layout.outside = {{4, 1, 3, 1}, {4, 3, 3, 1}};
  const Level wide = widened(old, 2);
  CHECK(test::count_tiles(wide.grid) == test::count_tiles(old.grid) + 3);
  CHECK(wide.layout.outside.size() == 1);
}

TEST_CASE("the stairs of each floor are in reach, and its locks hold") {
  const dk::Floors tower(5, {61, 31});
  const auto score = [](const dk::Grid& grid) { return test::count_tiles(grid); };
  const std::vector<dk::AnyGenerator> generators{
      dk::Recipe{dk::Bsp{}, dk::WideWays{3}, dk::Locks{}},
      dk::Recipe{dk::Caves{}, dk::WideWays{3}, dk::Locks{}},
      dk::Recipe{dk::Delve{}, dk::WideWays{3}, dk::Locks{}},
      dk::BestOf{dk::Recipe{dk::Rogue{}, dk::WideWays{3}}, 2, score}};
  for (int floor = 0; floor < 8; ++floor) {
    dk::Grid grid(61, 31);
    const dk::Floor made =
        tower.generate(grid, floor, generators[static_cast<std::size_t>(floor) % 4]);
    CAPTURE(floor, grid);
    REQUIRE(made.layout.marker("down") == made.down);
    require_none(test::broken_reach(grid, made.layout, 3));
    if (!made.layout.locks.empty()) require_playable(grid, made.layout, 3);
  }
}

TEST_CASE("a room that a wide gate of an endless world has opened is no longer secret") {
  const dk::AnyGenerator generator = dk::Recipe{dk::Bsp{}, dk::Secrets{}};
  int secrets = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const dk::Endless world(seed, dk::Recipe{generator, dk::WideWays{3}}, {.chunk_size = 64});
    dk::Grid grid(64, 64);
    world.fill(grid, 0, 0);
    const dk::Layout chunk = world.chunk_at(0, 0).layout;
    const dk::Regions in_sight = dk::regions(grid, dk::walkable - dk::Tile::secret_door);
    for (const dk::Room& room : chunk.rooms) {
      if (room.role != "secret") continue;
      CAPTURE(seed, grid);
      REQUIRE_FALSE(in_sight.connected(chunk.start, room.bounds.center()));
      ++secrets;
    }
  }
  REQUIRE(secrets > 10);
}

TEST_CASE("a large body walks from chunk to chunk of an endless world") {
  const std::vector<dk::AnyGenerator> generators{dk::Bsp{}, dk::Caves{}, dk::Delve{}};
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const int width = seed == 1 ? 2 : 3;
    const dk::Endless world(seed, dk::Recipe{generators[seed], dk::WideWays{width}},
                            {.chunk_size = 64});
    dk::Grid grid(128, 128);
    world.fill(grid, 0, 0);
    CAPTURE(seed, grid);
    const dk::Point start = world.chunk_at(0, 0).layout.start;
    const auto walk =
        test::BodyWalk::from(grid, start, width, dk::walkable - dk::Tile::secret_door);
    for (const dk::Point corner : {dk::Point{0, 0}, {64, 0}, {0, 64}, {64, 64}}) {
      const dk::Layout chunk = world.chunk_at(corner.x, corner.y).layout;
      REQUIRE(walk.covers(corner + chunk.start));
      dk::Grid own(64, 64);
      world.fill(own, corner.x, corner.y);
      require_none(test::LayoutAudit(own, chunk).broken());
      require_none(test::broken_reach(own, chunk, width));
    }
  }
}

TEST_CASE("Locks takes a wide door as one gate") {
  Level old(
      "#################/#...#...#...#...#/#...+...+...+...#/#...#...#...#...#/#...#...#...#...#/"
      "#################",
      {1, 1}, {{1, 1, 3, 4}, {5, 1, 3, 4}, {9, 1, 3, 4}, {13, 1, 3, 4}});
  const Level wide = widened(old, 2);
  const Level all = wide.after(dk::Locks{.count = 9, .allow_fewer = true});
  CHECK(all.layout.keys.size() == 3);
  CHECK(all.layout.locks.size() == 6);
  require_playable(all.grid, all.layout, 2);

  const dk::Point door = wide.layout.doors.back().at;
  const Level one = wide.after(dk::Locks{.count = 1, .at = {door}});
  REQUIRE(one.layout.locks.size() == 2);
  CHECK(one.layout.locks[1] == dk::Lock{door, 0, 1});
  const dk::Locks beside{.at = {door + dk::Point{1, 0}}};
  CHECK(test::mentions(test::error_of([&] { return wide.after(beside); }), "beside a wide door"));
}

TEST_CASE("Locks guards a prefab by its wide doors, and keeps keys out of hidden rooms") {
  const dk::Shaped<dk::Bsp> shaped{.prefabs = {{.prefab = test::lair(), .doors = 2}}};
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Level guarded = widened(Level(shaped, seed), 2).after(dk::Locks{.guard = "boss"}, seed);
    require_playable(guarded.grid, guarded.layout, 2);
    CHECK_FALSE(test::Player(guarded.grid, guarded.layout, guarded.layout.start)
                    .has_reached(guarded.layout.marker("boss").value()));

    const Level hiding(dk::Recipe{dk::Bsp{}, dk::Secrets{.rooms = 4, .shortcuts = 0}}, seed);
    const Level locked = hiding.after(dk::Locks{}, seed);
    require_playable(locked.grid, locked.layout, 1);
    CHECK(locked.grid == hiding.grid);
  }
}

TEST_CASE("a prefab's double door gets one lock, and lets a 2x2 body in as it is drawn") {
  const dk::Prefab hall =
      dk::Prefab::from_text("##++##\n#....#\n#..B.#\n######", {{'B', "boss"}}).value();
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Level old(dk::Shaped<dk::Bsp>{.prefabs = {{hall}}}, seed);
    const Level locked = old.after(dk::Locks{.count = 0, .guard = "boss"}, seed);
    require_playable(locked.grid, locked.layout, 1);
    const Level wide = widened(old, 2);
    for (const dk::Point p : test::points_of(old.layout.prefabs[0].bounds))
      REQUIRE(wide.grid.get(p) == old.grid.get(p));
  }
}

TEST_CASE("WideWays gives one level watched or not, and wide doors last on a BitGrid") {
  const dk::Recipe recipe{dk::Bsp{}, dk::WideWays{3}};
  const Level plain(recipe, 3);
  dk::Replay replay = dk::watch({61, 31}, dk::Rng(3), recipe);
  CHECK(replay.layout() == plain.layout);
  dk::BitGrid bits(61, 31);
  dk::Layout level = dk::generate(bits, dk::Rng(3), recipe);
  dk::apply(bits, dk::Rng(0), level, dk::Locks{});
  CHECK(level == plain.after(dk::Locks{}).layout);
}

TEST_CASE("WideWays refuses at once what it cannot keep") {
  const auto error_of = [](const dk::AnyGenerator& generator, dk::Size size = {61, 31}) {
    return test::error_of([&] { return Level(generator, 1, size); });
  };
  using test::mentions;
  CHECK(mentions(error_of(dk::Recipe{dk::Bsp{}, dk::WideWays{9}}), "width"));
  CHECK(mentions(error_of(dk::Recipe{dk::Caves{}, dk::WideWays{8}}, {30, 9}), "for the body"));
  CHECK(mentions(error_of(dk::Recipe{dk::Bsp{}, dk::Locks{}, dk::WideWays{}}), "put Locks after"));
  CHECK(mentions(error_of(dk::Recipe{dk::Wilson{}, dk::WideWays{}}), "Scaled"));
  CHECK(mentions(error_of(dk::Shaped<dk::Recipe<dk::Bsp, dk::WideWays>>{}), "put WideWays after"));
  dk::Grid bare = test::map_of("#####/#...#/#...#/#####");
  CHECK(mentions(test::error_of([&] { dk::apply(bare, dk::Rng(1), dk::WideWays{}); }), "a start"));
}

TEST_CASE("WideWays goes by the steps before it, and not by what a seed left of them") {
  // On so small a map only some seeds get a lake, which ends the maze, or a lock.
  const dk::Recipe flooded{dk::Backtracker{}, dk::Lakes{}};
  const dk::Recipe locked{dk::Caves{}, dk::Locks{.allow_fewer = true}};
  const auto score = [](const dk::Grid& /*grid*/) { return 0; };
  const std::vector<std::pair<dk::AnyGenerator, std::string>> cases{
      {flooded, "Scaled"},
      {dk::Shaped<dk::AnyGenerator>{flooded}, "Scaled"},
      {dk::Scaled<dk::AnyGenerator>{flooded}, "Scaled"},
      {dk::BestOf{flooded, 2, score}, "Scaled"},
      {locked, "put Locks after"},
      {dk::BestOf{locked, 2, score}, "put Locks after"}};
  for (const auto& it : cases) {
    const dk::Recipe recipe{it.first, dk::WideWays{3}};
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
      const dk::Size size = seed < 60 ? dk::Size{9, 9} : dk::Size{15, 13};
      const std::string error = test::error_of([&] { return Level(recipe, seed, size); });
      CAPTURE(seed, error);
      REQUIRE(test::mentions(error, it.second));
    }
  }
}

}  // namespace wide_ways_test
}  // namespace
