#include <climits>

#include <delvekit/level_design.hpp>

#include "shaping.hpp"
#include "support/heap.hpp"

namespace {
namespace shapes_test {

using namespace test::shapes;
using test::mentions;
using test::points_of;

dk::Mask island(dk::Size size, dk::Rng& rng) {
  dk::Grid grid(size.width, size.height);
  dk::generate<dk::Caves>(grid, rng);
  return dk::Mask(grid);
}

/// The steps between open tiles that a tree of them would not have.
int loops_in(const dk::Grid& grid) {
  int loops = 1 - test::count_tiles(grid);
  for (const dk::Point p : points_of(dk::bounds_of(grid))) {
    for (const dk::Point side : {dk::Point{1, 0}, dk::Point{0, 1}}) {
      loops += dk::is_walkable(grid.get(p)) && dk::is_walkable(grid.get(p + side)) ? 1 : 0;
    }
  }
  return loops;
}

std::string broken_mask(const dk::Grid& grid, const dk::Mask& mask, bool is_maze) {
  for (const dk::Point p : points_of(dk::bounds_of(grid).grown(-1))) {
    const bool solid = grid.get(p) == dk::Tile::wall;
    if (!mask.contains(p) && !solid) return "open outside the mask at " + test::text_of(p);
    if (is_maze && mask.contains(p) && (p.x & p.y & 1) != 0 && solid) return "a cell is solid";
  }
  return is_maze && loops_in(grid) != 0 ? "the maze has a loop" : "";
}

TEST_CASE("Every generator keeps to a mask, and a masked maze is perfect") {
  const dk::Mask letter(test::map_of(".##./..../.##."));
  dk::Rng rng(1);
  for (int round = 0; round < 90; ++round) {
    const dk::Point side = rng.point_in({21, 21, 40, 25});
    dk::Grid grid(side.x, side.y);
    dk::Mask mask = dk::Mask::ellipse(grid.size());
    if (round % 3 == 1) mask = letter.stretched(grid.size());
    if (round % 3 == 2) mask = island(grid.size(), rng);
    for (const test::NamedGenerator& generator : test::catalog_generators()) {
      const dk::Layout level =
          dk::generate(grid, rng, dk::Shaped<test::NamedGenerator>{generator, mask});
      CAPTURE(generator.name, round, grid);
      REQUIRE(test::broken_promise(grid, level).empty());
      REQUIRE(broken_mask(grid, mask, generator.perfect).empty());
    }
  }
}

TEST_CASE("A circle is filled as densely as a square") {
  dk::Grid grid(61, 61);
  const dk::Mask circle = dk::Mask::ellipse(grid.size());
  for (const test::NamedGenerator& generator : test::catalog_generators()) {
    dk::Rng rng(1);
    double plain = 0;
    double shaped = 0;
    for (int round = 0; round < 10; ++round) {
      dk::generate(grid, rng, generator);
      plain += test::count_tiles(grid) / (59.0 * 59);
      dk::generate(grid, rng, dk::Shaped<test::NamedGenerator>{generator, circle});
      shaped += test::count_tiles(grid) / static_cast<double>(test::count_tiles(circle.tiles()));
    }
    CAPTURE(generator.name);
    CHECK(shaped > 0.85 * plain);
  }
}

TEST_CASE("A maze is perfect in a mask of noise whose necks miss its cells, and nearly fills it") {
  dk::Rng rng(1);
  dk::Grid grid(23, 19);
  const auto noise = [&](dk::Point p) {
    return dk::Rect{1, 1, 21, 17}.contains(p) && rng.chance(0.75);
  };
  int cells = 0;
  int solid = 0;
  for (int round = 0; round < 1000; ++round) {
    const Maze options{.mask = dk::Mask(grid.size(), noise).largest_piece()};
    REQUIRE(test::broken_promise(grid, dk::generate(grid, rng, options)).empty());
    REQUIRE(loops_in(grid) == 0);
    for (const dk::Point p : points_of(dk::bounds_of(grid))) {
      if ((p.x & p.y & 1) == 0 || !options.mask.contains(p)) continue;
      ++cells;
      solid += grid.get(p) == dk::Tile::wall ? 1 : 0;
    }
  }
  CHECK(solid < cells / 100);
}

TEST_CASE("A maze stays perfect on islands, and round points, prefabs and openings") {
  dk::Rng rng(1);
  dk::Grid grid(33, 24);
  const dk::Prefab hall = prefab_of("#####/?...?/#####");
  for (int round = 0; round < 3000; ++round) {
    Maze options{.generator = {.openings = {.cut = true}}};
    if (round % 3 == 0) options.mask = island(grid.size(), rng);
    if (round % 3 == 1) options.open = {rng.point_in({1, 1, 31, 22})};
    if (round % 3 == 2) options.prefabs = {{.prefab = hall, .count = 3, .doors = 2}};
    const dk::Layout level = dk::generate(grid, rng, options);
    CAPTURE(round, grid);
    REQUIRE(test::broken_promise(grid, level).empty());
    REQUIRE(level.start == level.entrance);
    REQUIRE(loops_in(grid) == 0);
  }
}

TEST_CASE("A braided maze keeps its loops in a mask") {
  dk::Grid grid(41, 41);
  dk::Rng rng(1);
  dk::generate<dk::Shaped<dk::Recipe<dk::Backtracker, dk::Braid>>>(
      grid, rng, {.mask = dk::Mask::ellipse(grid.size())});
  CHECK(loops_in(grid) > 5);
}

TEST_CASE("Every part of a Shaped at once is true, and fails for all seeds or for none") {
  const dk::Prefab hall = prefab_of("#???#/?.B.?/#...#/#####");
  const dk::Prefab crypt = prefab_of("##+###/#....#/#..:.?/##+###/#...##/######");
  dk::Rng rng(1);
  int made = 0;
  for (int round = 0; round < 150; ++round) {
    const dk::Point side = rng.point_in({15, 15, 30, 20});
    dk::Grid grid = test::noise({side.x, side.y}, 0.3, rng);
    const dk::Rect inside = dk::bounds_of(grid).grown(-1);
    const dk::Point corner = rng.point_in(inside);
    const dk::Rect old = inside.intersection({corner.x, corner.y, 4, 2});
    dk::Shaped<test::NamedGenerator> options;
    if (round % 2 == 0) options.mask = dk::Mask::ellipse(grid.size());
    options.keep = dk::Keep(grid, [&](dk::Point p, dk::Tile tile) {
      return old.contains(p) && (tile != dk::Tile::door || round % 4 == 1);
    });
    options.open = {rng.point_in(inside.grown(-3)), rng.point_in(inside.grown(-3))};
    options.prefabs = {{.prefab = hall, .count = rng.below(4), .doors = rng.between(1, 5)},
                       {.prefab = crypt, .doors = rng.below(2)}};
    if (round % 3 == 0) options.prefabs[1].at = rng.point_in(inside.grown(-4));

    std::set<std::string> outcomes;
    for (const test::NamedGenerator& generator :
         test::catalog_generators(grid.size(), round % 2 == 1 ? &rng : nullptr)) {
      options.generator = generator;
      const dk::Result<dk::Layout> level = dk::try_generate(grid, rng, options);
      outcomes.insert(level ? "" : level.error().what());
      if (!level) continue;
      ++made;
      CAPTURE(generator.name, round, grid);
      REQUIRE(test::broken_promise(grid, *level).empty());
      REQUIRE(std::ranges::count(level->markers, "boss", &dk::Marker::name) ==
              options.prefabs[0].count);
      for (const dk::Point p : options.open) REQUIRE(dk::is_walkable(grid.get(p)));
      for (const dk::Point p : points_of(old)) {
        if (options.keep.where().contains(p)) REQUIRE(grid.get(p) == options.keep.tiles().get(p));
      }
    }
    CAPTURE(round, outcomes);
    REQUIRE(outcomes.size() == 1);
  }
  CHECK(made > 500);
}

TEST_CASE("No pass after a Shaped leaves its mask or changes what it keeps") {
  dk::Rng rng(1);
  dk::Grid grid(51, 35);
  const dk::Rect lake{22, 15, 6, 4};
  const dk::Rect hall{12, 10, 9, 9};
  grid.fill(lake, dk::Tile::hole);
  dk::Shaped<test::NamedGenerator> shaped{
      .mask = dk::Mask(test::map_of("..#../...../..#..")).stretched(grid.size()),
      .keep = {grid, dk::Tile::hole},
      .open = {{49, 33}}};
  shaped.prefabs = {{.prefab = prefab_of("#########/#.......#/#.......#/#.......#/+.......#/"
                                         "#.......#/#.......#/#.......#/#########"),
                     .doors = 0,
                     .at = hall.origin()}};
  const dk::Recipe passes{dk::Loops{.count = 20, .min_saving = 2, .max_length = 20},
                          dk::Braid{},
                          dk::Widen{.width = 3},
                          dk::Narrow{.count = 9},
                          dk::Thicken{},
                          dk::Holes{.spacing = 4, .room_chance = 1},
                          dk::Pillars{.chance = 1, .room_chance = 1},
                          dk::Prune{.share = 1}};
  for (const test::NamedGenerator& generator : test::catalog_generators()) {
    shaped.generator = generator;
    dk::Layout level = dk::generate(grid, rng, shaped);
    const dk::Grid before = grid;
    dk::apply(grid, rng, level, passes);
    CAPTURE(generator.name, grid);
    REQUIRE(grid != before);
    REQUIRE(dk::is_walkable(grid.get({49, 33})));
    for (const dk::Point p : points_of(dk::bounds_of(grid).grown(-1))) {
      if (shaped.mask.contains(p) && !lake.contains(p) && !hall.contains(p)) continue;
      REQUIRE((level.is_fixed(p) && grid.get(p) == before.get(p)));
    }
    REQUIRE(
        test::broken_promise(grid, dk::generate(grid, rng, dk::Recipe{shaped, passes})).empty());
    REQUIRE(broken_mask(grid, shaped.mask, false).empty());
  }
}

struct Flatten {
  static void apply(dk::Canvas& canvas) { canvas.fill(canvas.interior(), dk::Tile::floor); }
};

TEST_CASE("A user's pass that changes a fixed tile is refused, until the game frees it") {
  dk::Rng rng(1);
  dk::Grid grid(21, 21);
  dk::Layout level = dk::generate<Maze>(grid, rng, {.mask = dk::Mask::ellipse(grid.size())});
  const dk::Grid before = grid;
  CHECK(mentions(test::error_of([&] { dk::apply<Flatten>(grid, rng, level); }), "is_fixed"));
  CHECK(grid == before);
  level.outside.clear();
  CHECK_FALSE(dk::try_apply<Flatten>(grid, rng, level));
}

TEST_CASE("A kept door stays a door") {
  dk::Grid grid(31, 21);
  dk::Rng rng(1);
  for (const test::NamedGenerator& generator : test::catalog_generators()) {
    const dk::Layout old = dk::generate<dk::Bsp>(grid, rng);
    const dk::Shaped<test::NamedGenerator> options{.generator = generator,
                                                   .keep = {grid, dk::Tile::door}};
    REQUIRE(test::broken_promise(grid, dk::generate(grid, rng, options)).empty());
    for (const dk::Door& door : old.doors) REQUIRE(grid.get(door.at) == dk::Tile::door);
  }
}

TEST_CASE("A patchwork joins any generators, and takes a mask") {
  using Three = dk::Patchwork<test::NamedGenerator,
                              dk::Patchwork<test::NamedGenerator, test::NamedGenerator>>;
  const std::vector<test::NamedGenerator> all = test::catalog_generators();
  dk::Rng rng(1);
  dk::Grid grid(61, 40);
  const dk::Mask west(grid.size(), [](dk::Point p) { return p.x < 20; });
  const dk::Mask circle = dk::Mask::ellipse(grid.size());
  for (const test::NamedGenerator& first : all) {
    for (const test::NamedGenerator& second : all) {
      const test::NamedGenerator& third = all[rng.below(all.size())];
      const Three three{west, first, {island(grid.size(), rng), second, third}};
      const bool masked = rng.chance(0.5);
      const dk::Layout level = masked ? dk::generate(grid, rng, dk::Shaped<Three>{three, circle})
                                      : dk::generate(grid, rng, three);
      CAPTURE(first.name, second.name, third.name, grid);
      REQUIRE(test::broken_promise(grid, level).empty());
      if (masked) REQUIRE(broken_mask(grid, circle, false).empty());
    }
  }
}

TEST_CASE("Any mask in one piece gives a level, however small") {
  dk::Rng rng(1);
  for (const test::NamedGenerator& generator : test::catalog_generators()) {
    for (int round = 0; round < 40; ++round) {
      const dk::Point corner = rng.point_in({1, 1, 19, 19});
      const dk::Rect speck{corner.x, corner.y, 1 + round % 5, 1 + round % 3};
      const dk::Mask mask({21, 21}, [&](dk::Point p) { return speck.contains(p); });
      CAPTURE(generator.name, round);
      REQUIRE(error_from(dk::Shaped<test::NamedGenerator>{generator, mask}).empty());
    }
  }
}

TEST_CASE("A mask in one piece stays in one when it is shrunk") {
  dk::Rng rng(1);
  for (int round = 0; round < 100; ++round) {
    dk::Grid drawn(61, 41);
    dk::generate<dk::Bsp>(drawn, rng);
    const int width = rng.between(7, 60);
    dk::Grid grid(width, rng.between(7, 70));
    const dk::Mask mask = dk::Mask(drawn).stretched(grid.size());
    dk::generate<dk::Shaped<dk::Backtracker>>(grid, rng, {.mask = mask});
    CHECK(dk::regions(grid).count() == 1);
  }
  const dk::Mask two(test::map_of("...#.../...#..."));
  CHECK(dk::regions(two.stretched({5, 9}).tiles()).count() == 2);
}

TEST_CASE("Shaped says what it cannot do") {
  const dk::Mask halves({21, 21}, [](dk::Point p) { return p.x != 10; });
  const dk::Mask circle = dk::Mask::ellipse({21, 21});
  CHECK(mentions(error_from(Maze{.mask = halves}), "in 2 pieces"));
  CHECK(mentions(error_from(Maze{.mask = dk::Mask(dk::Grid(21, 21))}), "no tile free"));
  CHECK(mentions(error_from(Maze{.mask = halves}, {31, 21}), "mask is 21x21"));
  CHECK(mentions(error_from(Maze{.keep = {dk::Grid(), dk::any_tile}}), "keep is 0x0"));
  CHECK(mentions(error_from(Maze{.keep = {halves.tiles(), dk::Tile::wall}}), "in 2 pieces"));
  CHECK(mentions(error_from(Maze{.open = {{0, INT_MIN}}}), "inside the border"));
  CHECK(mentions(error_from(Maze{.mask = circle, .open = {{1, 1}}}), "outside the mask"));
  CHECK(mentions(error_from(Maze{.generator = {.straightness = 2}}), "straightness"));
  CHECK(mentions(error_from(dk::Shaped<Maze>{{.open = {{1, 1}}}}), "outermost Shaped"));
  CHECK(mentions(error_from(dk::Patchwork<dk::Backtracker, dk::Bsp>{}), "patch is not set"));
}

TEST_CASE("Shapes can be watched, and stay in their arena") {
  const dk::Size size{61, 41};
  dk::Shaped<dk::Patchwork<dk::Backtracker, dk::Bsp>> options;
  options.generator.patch = dk::Mask(size, [](dk::Point p) { return p.x + p.y > 55; });
  options.mask = dk::Mask::ellipse(size);
  options.prefabs = {{.prefab = prefab_of("#???#/?.B.?/#???#"), .count = 3}};
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    dk::Grid grid(size.width, size.height);
    dk::Rng rng(seed);
    test::CountingArena arena;
    const std::size_t before = test::global_allocations();
    const dk::Layout level = dk::generate(grid, rng, options, arena);
    const std::size_t after = test::global_allocations();
    REQUIRE(after == before);

    rng.seed(seed);
    dk::Replay replay = dk::watch(size, rng, options);
    replay.finish();
    REQUIRE(replay.grid() == grid);
    REQUIRE(replay.layout() == level);
  }
}

TEST_CASE("A shaped level has a start even if the mask leaves none of its rooms") {
  dk::Rng rng(1);
  for (int round = 0; round < 3000; ++round) {
    dk::Grid grid(24, 12);
    const dk::Mask ragged = dk::Mask(test::noise(grid.size(), 0.3, rng)).largest_piece();
    const auto level = dk::try_generate<dk::Shaped<dk::Bsp>>(grid, rng, {.mask = ragged});
    if (level && !test::broken_promise(grid, *level).empty()) FAIL(dk::to_text(grid));
  }
}

TEST_CASE("A prefab opens no door in a kept wall or outside the mask") {
  dk::Grid grid(21, 15);
  constexpr dk::Point post{6, 7};
  dk::Shaped<dk::Bsp> masked{.mask = {grid.size(), [=](dk::Point p) { return p != post; }}};
  dk::Shaped<dk::Bsp> kept{.keep = {grid, [=](dk::Point p) { return p == post; }}};
  for (dk::Shaped<dk::Bsp>* options : {&masked, &kept}) {
    options->prefabs = {{.prefab = prefab_of("###/?.?/###"), .doors = 2, .at = dk::Point{6, 6}}};
    dk::Rng rng(1);
    dk::generate(grid, rng, *options);
    CHECK((grid.get(post) == dk::Tile::wall && grid.get({8, 7}) == dk::Tile::door));
  }
}

}  // namespace shapes_test
}  // namespace
