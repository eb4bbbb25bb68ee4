// The levels of Cyclic, as tiles. cycles.cpp tests their graphs.
#include <algorithm>
#include <string>

#include <delvekit/any.hpp>
#include <delvekit/catalog/cyclic.hpp>
#include <delvekit/level_design.hpp>
#include <delvekit/watch.hpp>

#include "support/body.hpp"
#include "support/flow_graph.hpp"
#include "support/heap.hpp"
#include "support/promises.hpp"
#include "support/random_options.hpp"
#include "support/slow_locks.hpp"
#include "support/testing.hpp"

namespace {
namespace cyclic_test {

void check_level(const dk::Grid& grid, const dk::Layout& level, int width = 1) {
  INFO(dk::to_text(grid));
  REQUIRE(test::broken_promise(grid, level).empty());
  if (width > 1) REQUIRE(test::broken_body_play(grid, level, width, dk::Rng(1)).empty());
  const dk::Point goal = level.marker("goal").value();
  REQUIRE(level.rooms.at(static_cast<std::size_t>(level.room_at(level.start))).role == "entrance");
  REQUIRE(level.rooms.at(static_cast<std::size_t>(level.room_at(goal))).role == "boss");
  for (std::size_t lock = 0; lock < level.keys.size(); ++lock) {
    test::Player burglar(grid, level, level.start);
    burglar.break_all_but(lock);
    REQUIRE(burglar.tiles_reached() + width < test::count_tiles(grid));

    dk::Layout robbed = level;
    robbed.keys.erase(robbed.keys.begin() + static_cast<std::ptrdiff_t>(lock));
    test::Player player(grid, robbed, level.start);
    player.play(dk::Rng(lock));
    REQUIRE(!player.has_reached(goal));
  }
}

TEST_CASE("no order of play loses a Cyclic level, and its goal takes every key") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    dk::Grid grid(61, 41);
    const int locks = static_cast<int>(seed % 5);
    const dk::Layout level = dk::generate<dk::Cyclic>(grid, dk::Rng(seed), {14, locks});
    REQUIRE(level.rooms.size() == 14);
    REQUIRE(std::ssize(level.locks) == locks);
    REQUIRE(std::ssize(level.keys) == locks);
    check_level(grid, level);
    REQUIRE(!test::can_be_trapped(grid, level));
    REQUIRE(std::ssize(dk::pacing(grid, level).value().opened) == locks);
  }
}

TEST_CASE("Cyclic makes a level of any options and size that it does not refuse") {
  dk::Rng dice(3);
  int made = 0;
  for (int round = 0; round < 150; ++round) {
    CAPTURE(round);
    const dk::Point size = dice.point_in({15, 15, 80, 60});
    dk::Grid grid(size.x, size.y);
    const auto cyclic = test::random_options<dk::Cyclic>(grid.size(), dice);
    if (cyclic.validate(grid.size())) continue;
    ++made;
    const dk::Layout level = dk::generate(grid, dice, cyclic);
    REQUIRE(std::ssize(level.rooms) == cyclic.rooms.value_or(std::ssize(level.rooms)));
    REQUIRE(std::ssize(level.keys) == cyclic.locks.value_or(std::ssize(level.keys)));
    check_level(grid, level, cyclic.width);
  }
  CHECK(made > 40);
}

TEST_CASE("the least space that Cyclic accepts is enough with a fifth to spare") {
  for (const dk::Cyclic& cyclic : {dk::Cyclic{7}, {20, 6}, {30}, {.rooms = 12, .width = 3}}) {
    for (const int stretch : {1, 4}) {
      dk::Size size{stretch, 1};
      while (cyclic.validate(size) && size.height < 200)
        size = {size.width + stretch, size.height + 1};
      for (std::uint64_t seed = 0; seed < 3; ++seed) {
        CAPTURE(size.width, size.height, seed);
        dk::Grid grid(size.width * 9 / 10, size.height * 9 / 10);
        CHECK(dk::try_generate(grid, dk::Rng(seed), cyclic.flow(size, dk::Rng(seed))));
      }
    }
  }
  CHECK(test::mentions(dk::Cyclic{20}.validate({44, 44})->what(), "they need 3000 tiles"));
  CHECK(test::mentions(dk::Cyclic{}.validate({20, 900})->what(), "too small"));
}

TEST_CASE("the passages of Cyclic are short, and seldom go far round") {
  int detours = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    dk::Grid grid(81, 51);
    const dk::Layout level = dk::generate<dk::Cyclic>(grid, dk::Rng(seed));
    const dk::Regions passages =
        dk::regions(grid, dk::TileSet{dk::Tile::corridor} | dk::Tile::door | dk::Tile::secret_door);
    detours += passages[passages.largest()].area > 25 ? 1 : 0;
    REQUIRE(test::count_tiles(grid, dk::Tile::corridor) < 8 * std::ssize(level.links));
  }
  CHECK(detours <= 5);
}

TEST_CASE("the flow of Cyclic can be changed and laid out") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    dk::Grid grid(81, 51);
    dk::Rng rng(seed);
    dk::CyclicFlow flow = dk::Cyclic{}.flow(grid.size(), rng);
    REQUIRE(flow.rooms.size() == 20);
    flow.join(1, flow.add_room("hoard"));
    REQUIRE(test::broken_flow(grid, dk::generate(grid, rng, flow), flow).empty());
  }
}

TEST_CASE("Cyclic keeps to a mask, and takes its rooms from the mask's area") {
  const dk::AnyGenerator cyclic = dk::Cyclic{};
  dk::Grid grid(81, 51);
  const dk::Mask round = dk::Mask::ellipse(grid.size());
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const dk::Layout level =
        dk::generate(grid, dk::Rng(seed), dk::Shaped<dk::AnyGenerator>{cyclic, round});
    CHECK(level.rooms.size() == 16);
    check_level(grid, level);
    for (const dk::Point p : test::points_of(dk::bounds_of(grid)))
      REQUIRE((round.contains(p) || grid.get(p) == dk::Tile::wall));
  }
  const dk::Shaped<dk::AnyGenerator> crowded{dk::Cyclic{25}, round};
  CHECK(test::mentions(dk::try_generate(grid, dk::Rng(1), crowded).error().what(),
                       "in this mask is too small for 25 rooms"));
}

TEST_CASE("in an awkward mask, Cyclic gives every seed as many rooms, or refuses") {
  dk::Grid grid(60, 40);
  const auto rooms = [&](const char* rows, std::uint64_t seed) {
    const dk::Mask mask = dk::Mask(test::map_of(rows)).stretched(grid.size());
    const auto level =
        dk::try_generate(grid, dk::Rng(seed), dk::Shaped<dk::AnyGenerator>{dk::Cyclic{}, mask});
    if (level) check_level(grid, *level);
    return level ? level->rooms.size() : 0;
  };
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    CHECK(rooms("..##../..##../......", seed) == 9);
  }
  CHECK(rooms("....../.####./.####./......", 1) == 0);
}

TEST_CASE("Cyclic can be a floor, be watched, take passes and use an arena") {
  const dk::AnyGenerator cyclic = dk::Cyclic{};
  dk::Grid grid(61, 41);
  for (int depth = 0; depth < 12; ++depth) {
    const auto floor = dk::Floors(5, grid.size()).generate(grid, depth, cyclic);
    check_level(grid, floor.layout);
    CHECK(floor.layout.start == floor.up);
    CHECK(floor.layout.marker("goal") == floor.down);
  }

  dk::Layout level = dk::generate(grid, dk::Rng(1), cyclic);
  dk::Replay replay = dk::watch(grid.size(), dk::Rng(1), cyclic);
  replay.finish();
  CHECK((replay.grid() == grid && replay.layout() == level && replay.steps() > 12));

  dk::apply<dk::Lakes>(grid, dk::Rng(1), level);
  dk::apply<dk::Plants>(grid, dk::Rng(1), level);
  check_level(grid, level);

  test::CountingArena arena;
  dk::Rng rng(1);
  const std::size_t before = test::global_allocations();
  for (int round = 0; round < 10; ++round) dk::generate<dk::Cyclic>(grid, rng, {}, arena);
  CHECK(test::global_allocations() == before);
  CHECK(arena.live == 0);
}

}  // namespace cyclic_test
}  // namespace
