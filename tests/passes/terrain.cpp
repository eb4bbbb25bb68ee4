#include <delvekit/level_design.hpp>

#include "support/generators.hpp"
#include "support/promises.hpp"
#include "support/richness.hpp"
#include "support/testing.hpp"

namespace terrain_test {

using dk::Tile;

TEST_CASE("lakes and rivers keep a level whole, with its loops and its locks") {
  dk::Grid grid(71, 41);
  dk::Rng rng(1);
  for (const test::NamedGenerator& generator : test::catalog_generators()) {
    for (int round = 0; round < 12; ++round) {
      dk::Layout level = dk::generate(
          grid, rng, dk::Recipe{dk::AnyGenerator(generator), dk::Loops{}, dk::Locks{}});
      const dk::Grid before = grid;
      const auto liquid = static_cast<dk::Liquid>(round % 3);
      round % 2 == 0 ? dk::apply<dk::Lakes>(grid, rng, level, {liquid})
                     : dk::apply<dk::River>(grid, rng, level, {liquid});
      INFO(generator.name << "\n" << dk::to_text(before) << dk::to_text(grid));
      REQUIRE(test::broken_promise(grid, level).empty());
      REQUIRE(test::count_loops(grid, 7) >= test::count_loops(before, 7));
      REQUIRE(std::ranges::none_of(test::points_of(dk::bounds_of(grid)), [&](dk::Point p) {
        return dk::is_walkable(grid.get(p)) && !dk::is_walkable(before.get(p));
      }));
    }
  }
}

TEST_CASE("a flooded level can be cut to a mask, and no room has its centre on a bridge") {
  dk::Grid grid(79, 29);
  const dk::Recipe flooded{dk::RoomPacker{}, dk::Lakes{}};
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const dk::Layout level = dk::generate(
        grid, dk::Rng(seed), dk::Shaped<dk::AnyGenerator>{flooded, dk::Mask::ellipse(grid.size())});
    REQUIRE(test::broken_promise(grid, level).empty());
    for (const dk::Room& room : level.rooms)
      REQUIRE(grid.get(room.bounds.center()) != Tile::bridge);
  }
}

TEST_CASE("pits and pillars do not move a room's centre onto a bridge") {
  dk::Grid grid(41, 25);
  const dk::Recipe recipe{dk::Delve{}, dk::WideWays{}, dk::Holes{}, dk::Pillars{}};
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const dk::Layout level = dk::generate(grid, dk::Rng(seed), recipe);
    for (const dk::Room& room : level.rooms)
      REQUIRE(grid.get(room.bounds.center()) != Tile::bridge);
  }
}

TEST_CASE("a lake is at the scale of the level, over rooms and rock") {
  dk::Grid grid(79, 29);
  dk::Rng rng(2);
  double covered = 0;
  double drowned = 0;
  constexpr int levels = 100;
  for (int round = 0; round < levels; ++round) {
    dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
    const int floor = test::count_tiles(grid);
    dk::apply<dk::Lakes>(grid, rng, level);
    covered += test::count_tiles(grid, Tile::water | Tile::bridge) / (77.0 * 27);
    drowned += floor - test::count_tiles(grid);
    REQUIRE(test::largest_lake(grid) >= 50);
  }
  CHECK(std::abs(covered / levels - dk::Lakes{}.share) < 0.03);
  CHECK(drowned / levels > 40);
}

TEST_CASE("a river runs from edge to edge, under bridges") {
  dk::Rng rng(3);
  for (int round = 0; round < 200; ++round) {
    const dk::Point size = rng.point_in({41, 25, 50, 15});
    dk::Grid grid(size.x, size.y);
    dk::Layout level = dk::generate<dk::RoomPacker>(grid, rng);
    const bool lengthwise = round % 2 == 0;
    dk::apply<dk::River>(grid, rng, level, {.width = 2 + round % 4, .lengthwise = lengthwise});
    int longest = 0;
    for (const test::Piece& piece :
         test::pieces_of(grid, Tile::water | Tile::bridge | Tile::shallows, true)) {
      longest =
          std::max(longest, lengthwise ? test::box_of(piece).width : test::box_of(piece).height);
    }
    INFO(dk::to_text(grid));
    REQUIRE(longest == (lengthwise ? size.x : size.y) - 2);
  }
}

TEST_CASE("two liquids never touch") {
  dk::Grid grid(61, 31);
  dk::Rng rng(4);
  for (int round = 0; round < 40; ++round) {
    dk::generate(grid, rng,
                 dk::Recipe{dk::Bsp{}, dk::Lakes{.share = 0.3}, dk::River{dk::Liquid::lava}});
    REQUIRE(test::pieces_of(grid, Tile::water | Tile::lava, true).size() ==
            test::pieces_of(grid, Tile::water, true).size() +
                test::pieces_of(grid, Tile::lava, true).size());
  }
}

TEST_CASE("a bridge is straight, and saves the steps that were asked for") {
  dk::Grid grid = test::map_of(
      "#########/#.......#/#.~~~~~.#/#.~~~~~.#/#.~~~~~.#/#.~~~~~.#/#.^^^^^.#/#########");
  const dk::Grid before = grid;
  dk::apply<dk::Bridges>(grid, dk::Rng(), {.min_saving = 11});
  CHECK(grid == before);
  dk::apply<dk::Bridges>(grid, dk::Rng(), {.min_saving = 10, .max_length = 4});
  CHECK(grid == before);
  dk::apply<dk::Bridges>(grid, dk::Rng(), {.min_saving = 10});
  CHECK(grid ==
        test::map_of(
            "#########/#.......#/#.~~~~~.#/#.~~~~~.#/#.~~~~~.#/#.~~~~~.#/#.=====.#/#########"));
}

TEST_CASE("shallows lie by water, and plants cover their share and keep from lava") {
  dk::Grid grid(79, 39);
  dk::Rng rng(5);
  const auto has_within = [&](dk::Point p, int reach, Tile kind) {
    return std::ranges::any_of(test::points_of(dk::Rect{p.x, p.y, 1, 1}.grown(reach)),
                               [&](dk::Point it) { return grid.get(it) == kind; });
  };
  for (int round = 0; round < 30; ++round) {
    const bool is_wet = round % 2 == 0;
    dk::Layout level = dk::generate(
        grid, rng,
        dk::Recipe{dk::Caves{}, dk::Lakes{.liquid = is_wet ? dk::Liquid::water : dk::Liquid::lava,
                                          .shallows = 3}});
    REQUIRE((test::count_tiles(grid, Tile::shallows) > 0) == is_wet);
    const int open = test::count_tiles(grid);
    const int floor = test::count_tiles(grid, Tile::floor);
    dk::apply<dk::Plants>(grid, rng, level, {.share = 0.25});
    REQUIRE(test::count_tiles(grid) == open);
    REQUIRE(std::abs(test::count_tiles(grid, Tile::plants) - floor / 4) <
            (is_wet ? 2 : floor / 12));
    REQUIRE(std::ranges::none_of(test::points_of(dk::bounds_of(grid)), [&](dk::Point p) {
      return (grid.get(p) == Tile::shallows && !has_within(p, 3, Tile::water)) ||
             (grid.get(p) == Tile::plants && has_within(p, 2, Tile::lava));
    }));
  }
}

TEST_CASE("a tunnel across water is a bridge") {
  dk::Grid grid = test::map_of("#######/#.~~^.#/#######");
  dk::connect(grid, dk::Rng());
  CHECK(grid == test::map_of("#######/#.===.#/#######"));
}

}  // namespace terrain_test
