// A maze is treated as a maze, whatever has been done to it and whatever wraps it.
#include <delvekit/level_design.hpp>

#include "support/generators.hpp"
#include "support/lair.hpp"
#include "support/promises.hpp"
#include "support/testing.hpp"

namespace mazes_combined {

using dk::AnyGenerator;
using Shaped = dk::Shaped<AnyGenerator>;

int open_posts(const dk::Grid& grid) {
  return static_cast<int>(std::ranges::count_if(
      test::points_of(dk::bounds_of(grid)),
      [&](dk::Point p) { return p.x % 2 == 0 && p.y % 2 == 0 && dk::is_walkable(grid.get(p)); }));
}

TEST_CASE("a sparse or masked maze stays a perfect maze in a mask") {
  dk::Grid grid(61, 41);
  const dk::Mask ellipse = dk::Mask::ellipse(grid.size());
  const dk::Mask west(grid.size(), [](dk::Point p) { return p.x < 36; });
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    dk::generate(grid, dk::Rng(seed), Shaped{dk::Backtracker{}, ellipse});
    const int full = test::count_tiles(grid);
    for (const AnyGenerator& inner : std::vector<AnyGenerator>{
             dk::Recipe{dk::Backtracker{}, dk::Prune{0.05}},
             dk::Recipe{dk::Wilson{}, dk::Prune{0.7}}, dk::Recipe{dk::Prim{}, dk::Holes{}},
             Shaped{dk::Backtracker{}, west}}) {
      const dk::Layout level = dk::generate(grid, dk::Rng(seed), Shaped{inner, ellipse});
      REQUIRE(test::broken_promise(grid, level).empty());
      REQUIRE(level.structure.kind == dk::LevelKind::maze);
      REQUIRE(test::count_islands(grid) == 0);
      REQUIRE(open_posts(grid) == 0);
      REQUIRE(test::count_tiles(grid) <= full);
    }
    for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
      if (p.x % 2 == 1 && p.y % 2 == 1)
        REQUIRE(dk::is_walkable(grid.get(p)) == (ellipse.contains(p) && west.contains(p)));
    }
    dk::generate(grid, dk::Rng(seed), Shaped{dk::Recipe{dk::Wilson{}, dk::Prune{0.7}}, ellipse});
    REQUIRE(test::count_tiles(grid) < full * 2 / 3);
  }
}

TEST_CASE("a wide maze keeps its width and stays perfect in a mask") {
  dk::Grid grid(61, 41);
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const AnyGenerator wide =
        dk::Scaled<AnyGenerator>{dk::Backtracker{}, 2, 1 + static_cast<int>(seed % 2)};
    const dk::Layout level =
        dk::generate(grid, dk::Rng(seed), Shaped{wide, dk::Mask::ellipse(grid.size())});
    REQUIRE(test::broken_promise(grid, level).empty());
    REQUIRE(test::count_islands(grid) == 0);
    const auto is_open = [&](dk::Point p) { return dk::is_walkable(grid.get(p)); };
    const auto is_narrow = [&](dk::Point p) {
      return is_open(p) &&
             std::ranges::none_of(test::points_of({p.x - 1, p.y - 1, 2, 2}), [&](dk::Point corner) {
               return std::ranges::all_of(test::points_of({corner.x, corner.y, 2, 2}), is_open);
             });
    };
    REQUIRE(std::ranges::none_of(test::points_of(dk::bounds_of(grid)), is_narrow));
  }
}

TEST_CASE("passes keep to the cells of a maze that holds a prefab") {
  dk::Grid grid(61, 41);
  const Shaped shaped{.generator = dk::Backtracker{}, .prefabs = {{test::lair(), 2}}};
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    dk::Rng rng(seed);
    dk::Layout level = dk::generate(grid, rng, shaped);
    const int before = open_posts(grid);
    dk::apply(grid, rng, level, dk::Recipe{dk::Loops{.count = 12}, dk::Braid{}});
    REQUIRE(test::broken_promise(grid, level).empty());
    REQUIRE(open_posts(grid) == before);
    REQUIRE(level.structure.loops);
    REQUIRE(test::count_tiles(grid, dk::Tile::corridor) == 0);
  }
}

TEST_CASE("a masked maze opens at the ends of the longest walk between its outer cells") {
  dk::Grid grid(41, 41);
  const dk::Mask circle = dk::Mask::ellipse(grid.size());
  const auto is_outer = [&](dk::Point p) {
    return p.x % 2 == 1 && p.y % 2 == 1 && circle.contains(p) &&
           std::ranges::any_of(test::sides,
                               [&](dk::Point side) { return !circle.contains(p + side * 2); });
  };
  std::vector<dk::Point> outer = test::points_of(dk::bounds_of(grid));
  std::erase_if(outer, [&](dk::Point p) { return !is_outer(p); });
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const dk::Layout level =
        dk::generate(grid, dk::Rng(seed), Shaped{dk::Wilson{.openings = {.cut = true}}, circle});
    REQUIRE(test::broken_promise(grid, level).empty());
    REQUIRE(test::count_islands(grid) == 0);
    int longest = 0;
    for (const dk::Point from : outer) {
      const test::Walk walk(grid, from);
      for (const dk::Point to : outer) longest = std::max(longest, walk.steps[to]);
    }
    // The walk between the first cells that one comes to from the entrance and from the exit.
    const auto first_cell = [&](dk::Point opening) {
      const test::Walk walk(grid, opening);
      return *std::ranges::find_if(walk.order, is_outer);
    };
    REQUIRE(test::Walk(grid, first_cell(*level.entrance)).steps[first_cell(*level.exit)] ==
            longest);
  }
}

TEST_CASE("rooms and mazes with no sparseness open every free cell") {
  dk::Grid grid(21, 11);
  dk::Grid old(21, 11);
  old.fill({3, 1, 3, 3}, dk::Tile::floor);
  old.fill({1, 5, 3, 3}, dk::Tile::floor);
  const Shaped shaped{.generator = dk::RoomsAndMazes{.sparseness = 0},
                      .keep = dk::Keep(old, dk::Tile::floor)};
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const dk::Layout level = dk::generate(grid, dk::Rng(seed), shaped);
    REQUIRE(test::broken_promise(grid, level).empty());
    for (const dk::Point cell : test::points_of({0, 0, 10, 5}))
      REQUIRE(dk::is_walkable(grid.get(cell * 2 + dk::Point{1, 1})));
  }
}

/// Adds a marker to whatever it wraps.
struct Marking {
  AnyGenerator inner;

  [[nodiscard]] dk::Problem validate(dk::Size size) const { return inner.validate(size); }
  dk::Problem carve(dk::Canvas& canvas) const {
    dk::Problem problem = inner.carve(canvas);
    canvas.layout().markers.push_back({"last room", canvas.layout().rooms.back().bounds.center()});
    return problem;
  }
};

TEST_CASE("a patchwork shares out a mask alike typed, erased, or behind a game's own wrapper") {
  dk::Grid expected(61, 41);
  dk::Grid grid(61, 41);
  const dk::Mask ellipse = dk::Mask::ellipse(grid.size());
  const dk::Patchwork<AnyGenerator, AnyGenerator> patchwork{
      dk::Mask(grid.size(), [](dk::Point p) { return p.x < 25; }), dk::Caves{}, dk::Bsp{}};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const dk::Layout level =
        dk::generate(expected, dk::Rng(seed), dk::Shaped<decltype(patchwork)>{patchwork, ellipse});
    for (const AnyGenerator& same :
         {AnyGenerator(patchwork), AnyGenerator(test::Forwarded{patchwork})}) {
      REQUIRE(dk::generate(grid, dk::Rng(seed), Shaped{same, ellipse}) == level);
      REQUIRE(grid == expected);
      dk::Replay replay = dk::watch(grid.size(), dk::Rng(seed), Shaped{same, ellipse});
      replay.finish();
      REQUIRE(replay.grid() == expected);
    }
    REQUIRE(dk::generate(grid, dk::Rng(seed), Shaped{Marking{patchwork}, ellipse})
                .marker("last room") == level.rooms.back().bounds.center());
  }
}

/// Whether nothing in the window is cut off from its edge.
bool has_no_pocket(const dk::Grid& window) {
  dk::Grid framed(window.width() + 2, window.height() + 2);
  framed.fill(dk::bounds_of(framed), dk::Tile::floor);
  for (const dk::Point p : test::points_of(dk::bounds_of(window)))
    framed.set(p + dk::Point{1, 1}, window.get(p));
  return test::broken_region(framed, {}).empty();
}

TEST_CASE("an endless wide maze has no loop, no pocket and no passage of another width") {
  dk::Grid grid(200, 150);
  for (const int wall : {1, 2}) {
    for (const int passage : {2, 3}) {
      const AnyGenerator wide = dk::Scaled<AnyGenerator>{dk::Backtracker{}, passage, wall};
      dk::Endless(1, wide, {.chunk_size = 32}).fill(grid, -90, -70);
      REQUIRE(test::count_islands(grid) == 0);
      REQUIRE(has_no_pocket(grid));
      const auto is_open = [&](dk::Point p) { return dk::is_walkable(grid.get(p)); };
      for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
        REQUIRE(
            !std::ranges::all_of(test::points_of({p.x, p.y, passage + 1, passage + 1}), is_open));
      }
    }
  }
}

/// A maze by the engine that a world is planned with, and for most others a dungeon or a failure.
struct Fickle {
  static dk::Problem carve(dk::Canvas& canvas) {
    if (canvas.rng() == dk::Rng() || canvas.rng().chance(0.02)) {
      dk::Backtracker{}.carve(canvas);
    } else if (canvas.rng().chance(0.02)) {
      dk::Bsp{}.carve(canvas);
    } else {
      return dk::Error("not this time");
    }
    return std::nullopt;
  }
};

TEST_CASE("what an endless world's constructor accepts, fill makes") {
  dk::Grid grid(120, 90);
  const AnyGenerator holes = dk::Recipe{dk::Backtracker{}, dk::Holes{}};
  for (const AnyGenerator& generator : {holes, AnyGenerator(Fickle{})}) {
    const dk::Endless world(1, generator, {.chunk_size = 32});
    CHECK(world.seams() == dk::Seams::stitched);
    for (std::int64_t at = -1000; at < 1000; at += 100) {
      world.fill(grid, at, 3 * at);
      REQUIRE(has_no_pocket(grid));
    }
  }
  dk::Endless(1, holes, {.chunk_size = 32}).fill(grid, 0, 0);
  CHECK(test::count_islands(grid) == 0);
  CHECK(test::count_tiles(grid, dk::Tile::hole) > 0);
}

TEST_CASE("wrappers that cannot keep locks refuse them at once, for every seed") {
  // On most caves this places no lock at all.
  const AnyGenerator locked = dk::Recipe{dk::Caves{}, dk::Locks{.allow_fewer = true}};
  dk::Grid grid(61, 41);
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    CHECK(test::mentions(
        test::error_of([&] { return dk::Endless(seed, locked, {.chunk_size = 32}); }),
        "its locks would bar nothing"));
    CHECK(test::mentions(
        test::error_of([&] { return dk::generate(grid, dk::Rng(seed), Shaped{locked}); }),
        "put Locks after it"));
    CHECK(test::mentions(
        test::error_of([&] { return dk::generate(grid, dk::Rng(seed), dk::Scaled{locked}); }),
        "after scaling"));
  }
}

TEST_CASE("lists among options take a std::vector, and a name a std::string") {
  const std::vector<dk::PrefabPlan> plans{{test::lair(), 2}};
  const std::array<dk::Point, 1> corner{{{1, 1}}};
  const std::string name = "boss";
  dk::Grid grid(61, 41);
  dk::Rng rng(1);
  dk::Layout level =
      dk::generate(grid, rng, Shaped{.generator = dk::Bsp{}, .open = corner, .prefabs = plans});
  dk::apply<dk::Locks>(grid, rng, level, {.at = std::vector<dk::Point>{}, .guard = name});
  CHECK(level.prefabs.size() == 2);
  CHECK(dk::is_walkable(grid.get({1, 1})));
  CHECK(!test::Player(grid, level, level.start).has_reached(*level.marker(name)));
}

}  // namespace mazes_combined
