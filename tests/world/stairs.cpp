// Stairs between floors of different sizes, in prefabs, and among terrain and shaped rooms.
#include <delvekit/level_design.hpp>

#include "support/generators.hpp"
#include "support/lair.hpp"
#include "support/promises.hpp"
#include "support/testing.hpp"

namespace {
namespace stairs_test {

using dk::Tile;
using Shaped = dk::Shaped<dk::AnyGenerator>;

TEST_CASE("A stair lies on both of its floors, whatever their sizes, and apart from the other") {
  dk::Rng rng(1);
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    const auto any_size = [&] { return dk::Size{rng.between(5, 60), rng.between(3, 60)}; };
    const dk::Size usual = any_size();
    const dk::Floors floors(seed, usual, {.sizes = {any_size(), any_size(), any_size()}});
    REQUIRE(floors.size(-1) == usual);
    for (int number = -2; number < 5; ++number) {
      const dk::Rect inside{1, 1, floors.size(number).width - 2, floors.size(number).height - 2};
      REQUIRE(inside.contains(floors.stairs_up(number)));
      REQUIRE(inside.contains(floors.stairs_down(number)));
      REQUIRE(floors.stairs_up(number) != floors.stairs_down(number));
    }
  }
  const auto too_wide = [] {
    return dk::Floors(1, {41, 41}, {.stairs_area = dk::Rect{1, 1, 30, 9}, .sizes = {{21, 21}}});
  };
  CHECK(test::mentions(test::error_of(too_wide), "21x21 grid that all floors share"));
}

TEST_CASE("Floors of different sizes line up") {
  const dk::Floors floors(1, {45, 31}, {.sizes = {{21, 21}, {70, 25}, {25, 50}}});
  for (const test::NamedGenerator& generator : test::all_generators()) {
    dk::Point last_down = floors.stairs_up(0);
    for (int number = 0; number < 4; ++number) {
      dk::Grid grid(floors.size(number).width, floors.size(number).height);
      const dk::Floor floor = floors.generate(grid, number, generator);
      REQUIRE(test::broken_promise(grid, floor.layout).empty());
      REQUIRE(std::exchange(last_down, floor.down) == floor.up);
    }
  }
  dk::Grid grid(45, 31);
  CHECK(test::mentions(floors.try_generate<dk::Bsp>(grid, 1).error().what(), "70x25 on floor 1"));
}

TEST_CASE("A prefab's marker is the stair, and the prefab goes where that is planned") {
  dk::Grid grid(61, 41);
  std::uint64_t seed = 0;
  for (const test::NamedGenerator& generator : test::all_generators()) {
    for (const int drawn : {1, 2, 3}) {
      Shaped shaped{.generator = generator, .prefabs = {{test::lair(), 2}}};
      if (drawn != 2) shaped.prefabs.push_back({test::lair("up")});
      if (drawn != 1) shaped.prefabs.push_back({.pool = {{test::lair("down")}}});
      const dk::Floors floors(++seed, grid.size(), {.stairs_area = dk::Rect{5, 5, 51, 31}});
      const dk::Locks locks{.count = 1, .goal = floors.stairs_down(0)};
      const dk::Floor floor = floors.generate(grid, 0, dk::Recipe{shaped, locks});
      CAPTURE(generator.name, drawn, grid);
      REQUIRE(test::broken_promise(grid, floor.layout).empty());
      REQUIRE(floor.up == floors.stairs_up(0));
      REQUIRE(floor.down == floors.stairs_down(0));
      REQUIRE(floor.layout.start == floor.up);
      REQUIRE(floor.layout.marker("goal") == floor.down);
      REQUIRE(std::ranges::count(floor.layout.markers, "down", &dk::Marker::name) == 1);
      REQUIRE(floor.layout.is_fixed(floor.up) == (drawn != 2));
      REQUIRE(floor.layout.is_fixed(floor.down) == (drawn != 1));
    }
  }
}

TEST_CASE("The stair of a prefab with an at is where that puts it") {
  dk::Grid grid(41, 31);
  const Shaped shaped{.generator = dk::Bsp{},
                      .prefabs = {{.prefab = test::lair("up"), .at = dk::Point{16, 12}}}};
  const dk::Floor floor = dk::Floors(1, grid.size()).generate(grid, 0, shaped);
  CHECK(floor.up == dk::Point{19, 14});
  CHECK(floor.layout.start == floor.up);
}

/// One shaped room, which is nearly all one pillar or pool.
struct Ring {
  Tile middle;

  void carve(dk::Canvas& canvas) const {
    const dk::Rect all = canvas.interior();
    canvas.fill(all, Tile::floor);
    canvas.fill(all.grown(-1), middle);
    dk::Layout& level = canvas.layout();
    level.room_parts = {all};
    level.rooms = {{{1, 1, all.width, 1}, {}, all, 0, 1}};
    level.start = {1, 1};
  }
};

TEST_CASE("A stair is on dry floor, and no landing is in a room") {
  const auto made_first = [](auto generator) {
    return dk::Shaped<dk::AnyGenerator>{generator};  // so that its passes do not see the stairs
  };
  const dk::Recipe flooded{dk::Caves{}, dk::Lakes{}, dk::River{}, dk::Shallows{}};
  const std::vector<dk::AnyGenerator> generators{flooded, made_first(flooded), dk::Delve{},
                                                 made_first(dk::Delve{}), dk::Accretion{}};
  dk::Grid grid(45, 31);
  const auto audit = [&](const dk::Floor& floor) {
    CAPTURE(grid, floor.up, floor.down);
    REQUIRE(test::broken_promise(grid, floor.layout).empty());
    for (const dk::Point stair : {floor.up, floor.down})
      REQUIRE(dk::TileSet{Tile::floor, Tile::corridor, Tile::plants}.contains(grid.get(stair)));
  };
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const dk::Floors floors(seed, grid.size());
    const dk::Floor floor = floors.generate(grid, 0, generators[seed % generators.size()]);
    audit(floor);
    REQUIRE(floor.down == floors.stairs_down(0));
  }
  for (const Tile middle : {Tile::wall, Tile::lava, Tile::shallows, Tile::bridge}) {
    const dk::Floor floor = dk::Floors(1, grid.size()).generate(grid, 0, Ring{middle});
    audit(floor);
    CHECK(floor.layout.rooms.size() == 1);
  }
}

}  // namespace stairs_test
}  // namespace
