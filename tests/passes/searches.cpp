// The shortcuts that passes take, each against the plain search that it stands for.
#include <delvekit/level_design.hpp>

#include "support/heap.hpp"
#include "support/oracle.hpp"
#include "support/testing.hpp"

namespace searches {

/// Widths on both sides of a word and of a wide word.
dk::Grid noise_of(std::uint64_t seed, dk::Rng& rng) {
  constexpr std::array widths{1, 5, 15, 16, 17, 40, 63, 64, 65, 128, 131};
  const int height = rng.between(1, 14);
  return test::noise({widths[seed % widths.size()], height}, 0.1 * rng.between(1, 5), rng);
}

TEST_CASE("the walls beside a tile tell whether there is a way round it") {
  int passages = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    dk::Rng rng(seed);
    dk::Grid grid = noise_of(seed, rng);
    dk::Layout level;
    const dk::Regions regions = dk::regions(grid);
    if (regions.count() == 0) continue;
    const dk::Canvas canvas(grid.tile_memory(), grid.size(), rng, level);
    const dk::detail::WallPieces walls(canvas, regions[0].area);
    const dk::Chokepoints chokepoints(grid);
    dk::detail::for_each_point(dk::bounds_of(grid), [&](dk::Point p) {
      if (!dk::is_walkable(grid.get(p))) return;
      CAPTURE(p);
      std::vector<std::size_t> sides;
      for (const dk::Direction side : dk::directions) {
        if (dk::is_walkable(grid.get(p + dk::offset(side))))
          sides.push_back(static_cast<std::size_t>(side));
      }
      if (sides.size() == 2) {
        passages += walls.is_passage(p) ? 1 : 0;
        REQUIRE((walls.is_passage(p) && walls.is_only_way(p)) == chokepoints.contains(p));
      }
      bool parts = false;
      for (std::size_t i = 1; i < sides.size(); ++i) parts |= walls.parts(p, sides[0], sides[i]);
      REQUIRE(parts == chokepoints.contains(p));
    });
  }
  CHECK(passages > 5000);
}

TEST_CASE("a walk forest never gives too few steps, and is exact in a perfect maze") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    dk::Rng rng(seed);
    const bool is_maze = seed % 2 == 0;
    dk::Grid grid = is_maze ? dk::Grid(41, 21) : noise_of(seed, rng);
    dk::Layout level = is_maze ? dk::generate<dk::Backtracker>(grid, rng) : dk::Layout();
    const dk::Point from = rng.point_in(dk::bounds_of(grid));
    if (!dk::is_walkable(grid.get(from))) continue;
    const dk::detail::WalkForest forest(dk::Canvas(grid.tile_memory(), grid.size(), rng, level));
    const dk::DistanceMap steps = dk::distance_map(grid, from);
    dk::detail::for_each_point(dk::bounds_of(grid), [&](dk::Point to) {
      if (!dk::is_walkable(grid.get(to))) return;
      const int bound = forest.steps_between(from, to);
      REQUIRE(
          (is_maze || !steps.at(to) ? bound == steps.at(to).value_or(0) : bound >= *steps.at(to)));
    });
  }
}

TEST_CASE("no rectangle of a shape is larger than its largest") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    dk::Rng rng(seed);
    const dk::Grid grid = test::noise({9, 7}, 0.05 * rng.between(0, 8), rng);
    const dk::Size least{1 + static_cast<int>(seed % 3), 1 + static_cast<int>(seed / 3 % 3)};
    const auto is_open = [&](dk::Point p) { return dk::is_walkable(grid.get(p)); };
    const auto will_do = [&](dk::Rect area) {
      return area.width >= least.width && area.height >= least.height &&
             dk::detail::all_tiles(area, is_open);
    };
    std::int64_t most = 0;
    dk::detail::for_each_point(dk::bounds_of(grid), [&](dk::Point first) {
      dk::detail::for_each_point({first.x, first.y, 9, 7}, [&](dk::Point last) {
        const dk::Rect area = dk::Rect::spanning(first, last);
        if (will_do(area)) most = std::max(most, area.area());
      });
    });
    const dk::Rect found = dk::detail::largest_rect(dk::bounds_of(grid), least, is_open, {});
    REQUIRE(found.area() == most);
    REQUIRE((most == 0 || will_do(found)));
  }
}

TEST_CASE("rows of bits hold any set of kinds at any width") {
  for (int width = 1; width <= 200; ++width) {
    CAPTURE(width);
    dk::Rng rng(static_cast<std::uint64_t>(width));
    dk::Grid grid(width, 4);
    // Rows with only the first four kinds, with all, and with values that are no kind.
    dk::detail::for_each_point(dk::bounds_of(grid), [&](dk::Point p) {
      grid.tile_memory().row(p.y)[p.x] = static_cast<dk::Tile>(rng.below(4 << 2 * p.y));
    });
    const dk::detail::BitRows bits = dk::detail::bits_of<dk::transparent>(grid, {});
    dk::Grid runs(width, 4);
    bits.for_each_run([&](dk::Rect run) { runs.fill(run, dk::Tile::floor); });
    dk::detail::for_each_point(dk::bounds_of(grid), [&](dk::Point p) {
      REQUIRE(bits.is_open(p) == dk::is_transparent(grid.get(p)));
      REQUIRE(bits.is_open(p) == (runs.get(p) == dk::Tile::floor));
    });
    for (int y = 0; y < 4; ++y) REQUIRE(bits.word_from({width, y}) == 0);
  }
}

TEST_CASE("a census by bands agrees with one by tiles, and its memory ignores the height") {
  dk::Rng rng(1);
  for (const int height : {1, 255, 256, 257, 258, 511, 512, 513, 5001}) {
    for (const int width : {1, 6, 65}) {
      CAPTURE(width, height);
      const dk::Grid grid = test::noise({width, height}, 0.3, rng);
      const auto open = [&](int x, int y) { return dk::is_walkable(dk::tile_at(grid, {x, y})); };
      dk::detail::Census wanted;
      dk::detail::for_each_point(dk::bounds_of(grid), [&](dk::Point p) {
        if (!open(p.x, p.y)) return;
        wanted.posts += p.x % 2 == 0 && p.y % 2 == 0 ? 1 : 0;
        wanted.cells += p.x % 2 == 1 && p.y % 2 == 1 && p.x < width - 1 && p.y < height - 1 ? 1 : 0;
        // Tiles, less the steps between them, plus the open squares of four.
        const bool east = open(p.x + 1, p.y);
        const bool south = open(p.x, p.y + 1);
        wanted.euler += 1 - int{east} - int{south} + int{east && south && open(p.x + 1, p.y + 1)};
      });
      test::CountingArena arena;
      const dk::detail::Census found = dk::detail::take_census(grid, arena);
      CHECK(found.posts == wanted.posts);
      CHECK(found.cells == wanted.cells);
      CHECK(found.euler == wanted.euler);
      CHECK(arena.peak < 8000);
    }
  }
}

TEST_CASE("Loops keeps to its scratch memory however many walls it opens") {
  // Long halls, joined at alternate ends.
  dk::Grid grid(101, 101);
  grid.fill({1, 1, 99, 99}, dk::Tile::floor);
  for (int y = 10; y < 100; y += 10) grid.fill({y % 20 == 0 ? 2 : 1, y, 98, 1}, dk::Tile::wall);
  const int before = test::count_tiles(grid);
  test::CountingArena arena;
  dk::apply<dk::Loops>(grid, dk::Rng(1), {.count = 1000, .min_saving = 1}, arena);
  CHECK(test::count_tiles(grid) > before + 300);
  CHECK(arena.peak < 30U * 101 * 101);
}

}  // namespace searches
