// Every maze: that it is perfect, that it is the algorithm it is named for, and that it can be
// watched.
#include <fstream>
#include <numeric>
#include <set>
#include <sstream>

#include <delvekit/catalog/mazes.hpp>
#include <delvekit/query/metrics.hpp>
#include <delvekit/watch.hpp>

#include "support/heap.hpp"
#include "support/odds.hpp"
#include "support/promises.hpp"
#include "support/random_options.hpp"
#include "support/testing.hpp"

namespace {
namespace textures_test {

using Pick = dk::GrowingTree::Pick;

constexpr int samples = 96'000;
constexpr dk::Size nine_cells{7, 7};

/// `make(grid, rng)` carves a maze in a grid of wall.
test::Tally tally_of(auto make, dk::Size size = nine_cells) {
  test::Tally tally;
  dk::Grid grid(size.width, size.height);
  dk::Rng rng(1);
  for (int i = 0; i < samples; ++i) {
    grid.fill(dk::bounds_of(grid), dk::Tile::wall);
    make(grid, rng);
    ++tally[test::maze_key(grid.tile_memory().data, size)];
  }
  return tally;
}

template <class A>
test::Tally odds_of(const A& maze = {}) {
  return tally_of([&](dk::Grid& grid, dk::Rng& rng) { dk::generate(grid, rng, maze); });
}

/// Chi-square against equal odds for this many mazes, in standard deviations.
double sigmas_from_uniform(const test::Tally& tally, std::size_t mazes) {
  REQUIRE(tally.size() == mazes);
  const double expected = samples / static_cast<double>(mazes);
  double chi_square = 0;
  for (const auto& [maze, count] : tally) chi_square += std::pow(count - expected, 2) / expected;
  const auto freedom = static_cast<double>(mazes - 1);
  return (chi_square - freedom) / std::sqrt(2 * freedom);
}

TEST_CASE("Wilson and AldousBroder give all 192 mazes of nine cells equal odds") {
  CHECK(sigmas_from_uniform(odds_of<dk::Wilson>(), 192) < 4);
  CHECK(sigmas_from_uniform(odds_of<dk::AldousBroder>(), 192) < 4);
  CHECK(sigmas_from_uniform(odds_of<dk::Kruskal>(), 192) > 10);
}

/// The walk for long strips, on a grid small enough to count its mazes.
struct AsStrip {
  static void carve(dk::Canvas& canvas) {
    dk::detail::Lattice lattice(canvas);
    dk::detail::StripWalk(canvas, lattice).carve_from(lattice.begin());
    lattice.finish({});
  }
};

TEST_CASE("the walk that skips ahead on strips keeps the odds equal") {
  const auto make = [](dk::Grid& grid, dk::Rng& rng) { dk::generate<AsStrip>(grid, rng); };
  CHECK(sigmas_from_uniform(tally_of(make, {11, 5}), 209) < 4);
  CHECK(sigmas_from_uniform(tally_of(make, {7, 9}), 2415) < 4);
}

TEST_CASE("BinaryTree tosses a fair coin for each inner cell") {
  CHECK(sigmas_from_uniform(odds_of<dk::BinaryTree>(), 16) < 4);
}

TEST_CASE("Kruskal's rounds open the walls that the textbook does, and a watcher sees that order") {
  struct Wall {
    std::uint64_t turn;
    dk::Point tile;
    dk::Point across;
  };
  dk::Rng rng(1);
  for (const dk::Point size : test::points_of({3, 3, 30, 20})) {
    dk::Grid grid(size.x, size.y);
    dk::Replay replay = dk::watch<dk::Kruskal>(grid.size(), dk::Rng(rng));
    dk::Rng outer = rng;
    dk::generate<dk::Kruskal>(grid, rng);

    // The same draws: the start, and then two turns for each cell.
    dk::Rng inner = dk::Rng::seeded_from(outer);
    const dk::Size cells{(size.x - 1) / 2, (size.y - 1) / 2};
    inner.below(cells.area());
    std::vector<Wall> walls;
    for (const dk::Point cell : test::points_of({0, 0, cells.width, cells.height})) {
      std::uint64_t bits = inner();
      for (const dk::Point across : {dk::Point{1, 0}, dk::Point{0, 1}}) {
        const dk::Point tile = cell * 2 + dk::Point{1, 1} + across;
        if (cells.contains(cell + across)) walls.push_back({bits & 0x7FFFFFFF, tile, across});
        bits >>= 32;
      }
    }
    std::stable_sort(walls.begin(), walls.end(), [](Wall a, Wall b) { return a.turn < b.turn; });

    std::vector<int> sets(static_cast<std::size_t>(grid.size().area()));
    std::iota(sets.begin(), sets.end(), 0);
    const auto set_of = [&](dk::Point p) {
      return sets[static_cast<std::size_t>(p.y * size.x + p.x)];
    };
    bool same = true;
    for (const Wall wall : walls) {
      const int a = set_of(wall.tile - wall.across);
      const int b = set_of(wall.tile + wall.across);
      if (a != b) replay.advance();
      same = same && dk::is_walkable(grid.get(wall.tile)) == (a != b) &&
             replay.grid().get(wall.tile) == grid.get(wall.tile);
      std::replace(sets.begin(), sets.end(), a, b);
    }
    REQUIRE(same);
  }
}

/// The steps from a cell to the neighbours that are carved, or that are not.
std::vector<dk::Point> steps_from(const dk::Grid& grid, dk::Point cell, dk::Tile to) {
  std::vector<dk::Point> steps;
  for (const dk::Point side : test::sides) {
    if (grid.size().contains(cell + side * 2) && grid.get(cell + side * 2) == to) {
      steps.push_back(side);
    }
  }
  return steps;
}

/// The odds of a plain loop. Each round lists the cells that are `from` and have a neighbour that
/// is not, oldest first; `pick` takes one, and it is joined to a random such neighbour.
test::Tally plain_odds(dk::Tile from, auto pick) {
  const dk::Tile to = from == dk::Tile::wall ? dk::Tile::floor : dk::Tile::wall;
  return tally_of([&](dk::Grid& grid, dk::Rng& rng) {
    std::vector<dk::Point> cells = test::points_of({0, 0, 3, 3});
    for (dk::Point& cell : cells) cell = cell * 2 + dk::Point{1, 1};
    const auto carve = [&](dk::Point cell) {
      grid.set(cell, dk::Tile::floor);
      std::erase(cells, cell);
      cells.push_back(cell);
    };
    carve(cells[rng.below(cells.size())]);
    for (int round = 0; round < 8; ++round) {
      std::vector<dk::Point> list = cells;
      std::erase_if(list, [&](dk::Point p) {
        return grid.get(p) != from || steps_from(grid, p, to).empty();
      });
      const dk::Point cell = list[pick(list.size(), rng)];
      const std::vector<dk::Point> steps = steps_from(grid, cell, to);
      const dk::Point step = steps[rng.below(steps.size())];
      grid.set(cell + step, dk::Tile::floor);
      carve(from == dk::Tile::wall ? cell : cell + step * 2);
    }
  });
}

TEST_CASE("Prim and GrowingTree give each maze the odds of a plain loop") {
  const auto any = [](std::size_t size, dk::Rng& rng) { return rng.below(size); };
  const auto mix = [&](std::size_t size, dk::Rng& rng) {
    return rng.chance(0.6) ? size - 1 : any(size, rng);
  };
  const auto first = [](std::size_t, dk::Rng&) { return std::size_t{0}; };
  const auto tree = [](dk::GrowingTree maze) { return odds_of(maze); };
  CHECK(test::sigmas_apart(odds_of<dk::Prim>(), plain_odds(dk::Tile::wall, any)) < 4);
  CHECK(test::sigmas_apart(tree({.newest_share = 0.6}), plain_odds(dk::Tile::floor, mix)) < 4);
  CHECK(test::sigmas_apart(tree({.pick = Pick::oldest}), plain_odds(dk::Tile::floor, first)) < 4);
  CHECK(test::sigmas_apart(tree({.pick = Pick::newest}), odds_of<dk::Backtracker>()) < 4);
}

TEST_CASE("growing from the oldest cell makes every route from the start a shortest one") {
  dk::Grid grid(201, 151);
  dk::Rng rng(1);
  const dk::Point start = dk::generate<dk::GrowingTree>(grid, rng, {.pick = Pick::oldest}).start;
  const test::Walk walk(grid, start);
  CHECK(std::ranges::all_of(walk.order,
                            [&](dk::Point p) { return walk.steps[p] == dk::manhattan(start, p); }));
}

TEST_CASE("GrowingTree refuses a pick that has no name") {
  const dk::Problem problem = dk::GrowingTree{.pick = static_cast<Pick>(4)}.validate({9, 9});
  CHECK((problem && test::mentions(problem->what(), "pick")));
}

TEST_CASE("a hunt finds the next cell of its set, and wraps round") {
  dk::Rng rng(1);
  for (const int count : {1, 63, 64, 65, 4095, 4096, 4097, 300'000}) {
    dk::detail::CellSet cells(count, {});
    std::set<int> expected{count - 1};
    cells.insert(count - 1);
    for (int round = 0; round < 300; ++round) {
      const int from = rng.below(count);
      const auto next = expected.lower_bound(from);
      const int found = cells.next(from);
      REQUIRE(found == (next == expected.end() ? *expected.begin() : *next));
      if (expected.size() > 1 && rng.chance(0.6)) {
        cells.erase(found);
        expected.erase(found);
      } else {
        cells.insert(from);
        expected.insert(from);
      }
    }
  }
}

/// The numbers in a row of the reference table.
std::vector<double> reference(const std::string& row) {
  std::ifstream table(DELVEKIT_DATA "/maze-textures.csv");
  std::vector<double> numbers;
  for (std::string line; std::getline(table, line);) {
    if (!line.starts_with(row + ",")) continue;
    std::istringstream fields(line.substr(line.find(',', row.size() + 1) + 1));
    for (std::string field; std::getline(fields, field, ',');) numbers.push_back(std::stod(field));
  }
  REQUIRE(numbers.size() == 8);
  return numbers;
}

/// The shares of five kinds of cell, in percent, are each within `slack` of the reference.
void check_texture(const std::string& row, const auto& maze, double slack) {
  constexpr int mazes = 20;
  std::array<double, 5> mean{};
  double path = 0;
  dk::Grid grid(201, 201);
  dk::Rng rng(1);
  for (int i = 0; i < mazes; ++i) {
    dk::generate(grid, rng, maze);
    const dk::Metrics m = dk::metrics(grid);
    const std::array counts{m.dead_ends, m.straights, m.turns, m.junctions, m.crossroads};
    for (std::size_t k = 0; k < mean.size(); ++k) mean[k] += m.share(counts[k]) * 100 / mazes;
    path += m.solution_share * 100 / mazes;
  }
  const std::vector<double> known = reference(row);
  CAPTURE(row, mean, path, known);
  for (std::size_t k = 0; k < mean.size(); ++k) {
    CHECK(std::abs(mean[k] - known[k == 0 ? 0 : k + 1]) < slack);
  }
  CHECK(std::abs(path - known[6]) < known[7] + 0.01);
}

TEST_CASE("each maze has the texture that Daedalus measures for it") {
  if (std::string_view(DELVEKIT_DATA).empty()) SKIP("DELVEKIT_DATA is not set");
  check_texture("recursive_backtracker", dk::Backtracker{}, 0.5);
  check_texture("prim_modified", dk::Prim{}, 0.6);
  check_texture("prim_simplified", dk::Schmidt{}, 0.6);
  check_texture("prim_true", dk::Kruskal{}, 0.5);
  check_texture("kruskal", dk::Kruskal{}, 0.5);
  check_texture("wilson", dk::Wilson{}, 0.5);
  check_texture("aldous_broder", dk::AldousBroder{}, 0.5);
  check_texture("growing_tree_newest", dk::GrowingTree{.pick = Pick::newest}, 0.5);
  check_texture("growing_tree_random", dk::GrowingTree{.pick = Pick::random}, 0.5);
  check_texture("sidewinder", dk::Sidewinder{}, 0.5);
  check_texture("binary_tree", dk::BinaryTree{}, 0.5);
  // These three leave choices to whoever implements them.
  check_texture("hunt_and_kill", dk::HuntAndKill{}, 1);
  check_texture("eller", dk::Eller{}, 1);
  check_texture("recursive_division", dk::Division{}, 1);
}

/// Repeats what it hears on a grid of its own.
struct Mirror final : dk::Watcher {
  explicit Mirror(dk::Size size) : grid(size.width, size.height) {}

  void phase(std::string_view /*name*/) override {}
  void paint(dk::Rect area, dk::Tile tile) override { grid.fill(area, tile); }
  void outline(dk::Rect /*area*/) override {}
  void step() override { ++steps; }

  dk::Grid grid;
  int steps = 0;
};

TEST_CASE("every maze is perfect at every shape, and a watcher sees all of it grow") {
  std::vector<dk::Point> sizes = test::points_of({3, 3, 18, 8});
  sizes.insert(sizes.end(), {{3, 401}, {401, 3}, {5, 300}, {129, 7}, {131, 9}, {261, 201}});
  dk::Mazes::for_each([&]<class A>(const A&) {
    dk::Rng rng(1);
    for (const auto [width, height] : sizes) {
      dk::Grid grid(width, height);
      const A maze = test::random_options<A>(grid.size(), rng);
      dk::Rng same = rng;
      const dk::Layout level = dk::generate(grid, rng, maze);
      CAPTURE(dk::About<A>::info.name, width, height);
      REQUIRE(test::broken_promise(grid, level, test::Expect::perfect_maze).empty());

      dk::Grid watched(width, height);
      dk::Rng inner = dk::Rng::seeded_from(same);
      dk::Layout layout;
      Mirror mirror(grid.size());
      dk::WatchedCanvas canvas(watched.tile_memory(), grid.size(), inner, layout, &mirror);
      maze.carve(canvas);
      REQUIRE((watched == grid && mirror.grid == grid && layout == level));
      const int passages = (width - 1) / 2 * ((height - 1) / 2) - 1;
      if constexpr (std::is_same_v<A, dk::Division>) {
        REQUIRE(mirror.steps > (std::min(width, height) > 100 ? passages / 5 : 0));
      } else {
        REQUIRE(mirror.steps == passages + (level.exit ? 2 : 0));
      }
    }
  });
}

TEST_CASE("every maze fills a very long strip") {
  dk::Mazes::for_each([]<class A>(const A& maze) {
    dk::Grid grid(150'001, 5);
    dk::Rng rng(1);
    const dk::Point start = dk::generate(grid, rng, maze).start;
    CAPTURE(dk::About<A>::info.name);
    CHECK(test::Walk(grid, start).order.size() == 299'999);
  });
}

TEST_CASE("only Kruskal needs a byte of scratch for each tile") {
  const auto scratch = [](const auto& maze) {
    dk::Grid grid(401, 401);
    dk::Rng rng(1);
    test::CountingArena arena;
    dk::generate(grid, rng, maze, arena);
    return static_cast<double>(arena.peak) / static_cast<double>(grid.size().area());
  };
  dk::Mazes::for_each([&]<class A>(const A& maze) {
    CAPTURE(dk::About<A>::info.name);
    CHECK(scratch(maze) < (std::is_same_v<A, dk::Kruskal> ? 13.5 : 1));
  });
  CHECK(scratch(dk::GrowingTree{.pick = Pick::newest}) < 1);
}

}  // namespace textures_test
}  // namespace
