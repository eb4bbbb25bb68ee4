#include <cmath>
#include <fstream>
#include <sstream>

#include <delvekit/dungeons/caves.hpp>
#include <delvekit/generate.hpp>
#include <delvekit/mazes/backtracker.hpp>
#include <delvekit/passes/braid.hpp>
#include <delvekit/passes/recipe.hpp>
#include <delvekit/query/chokepoints.hpp>
#include <delvekit/query/dead_ends.hpp>
#include <delvekit/query/furthest.hpp>
#include <delvekit/query/furthest_pair.hpp>
#include <delvekit/query/metrics.hpp>

#include "support/game_map.hpp"
#include "support/heap.hpp"
#include "support/testing.hpp"

namespace {
namespace structure_test {

dk::Grid random_map(dk::Rng& rng, int longest_side) {
  const dk::Point size = rng.point_in({1, 1, longest_side, longest_side});
  const double walls = rng.below(5) * 0.1;
  return test::noise({size.x, size.y}, walls, rng);
}

bool is_open(const dk::Grid& grid, dk::Point p) { return dk::is_walkable(grid.get(p)); }

std::vector<dk::Point> open_tiles(const dk::Grid& grid) {
  std::vector<dk::Point> open = test::points_of(dk::bounds_of(grid));
  std::erase_if(open, [&](dk::Point p) { return !is_open(grid, p); });
  return open;
}

int exits(const dk::Grid& grid, dk::Point p) {
  int count = 0;
  for (const dk::Point side : test::sides) count += is_open(grid, p + side) ? 1 : 0;
  return count;
}

int count_regions(dk::Grid grid) {
  int count = 0;
  for (const dk::Point p : open_tiles(grid)) {
    if (!is_open(grid, p)) continue;
    ++count;
    for (const dk::Point reached : test::Walk(grid, p).order) grid.set(reached, dk::Tile::wall);
  }
  return count;
}

dk::Grid blocked_at(dk::Grid grid, dk::Point p) {
  grid.set(p, dk::Tile::wall);
  return grid;
}

TEST_CASE("dead ends are the tiles with one open side") {
  dk::Rng rng(1);
  for (int round = 0; round < 300; ++round) {
    const dk::Grid grid = random_map(rng, 26);
    std::vector<dk::Point> expected = open_tiles(grid);
    std::erase_if(expected, [&](dk::Point p) { return exits(grid, p) != 1; });
    const dk::List<dk::Point> found = dk::dead_ends(grid);
    REQUIRE(std::vector(found.begin(), found.end()) == expected);
  }
  CHECK(dk::dead_ends(test::map_of("..:.."), dk::transparent).size() == 2);
}

TEST_CASE("chokepoints are the tiles whose loss makes more regions") {
  dk::Rng rng(2);
  for (int round = 0; round < 200; ++round) {
    const dk::Grid grid = random_map(rng, 11);
    CAPTURE(grid);
    const dk::Chokepoints found = dk::chokepoints(grid);
    const dk::detail::OpenTiles open(grid, dk::walkable, {});
    dk::detail::Obstacles obstacles(open, {});
    const int regions = count_regions(grid);
    std::size_t listed = 0;
    for (const dk::Point p : open_tiles(grid)) {
      const bool cuts = count_regions(blocked_at(grid, p)) > regions;
      REQUIRE(found.contains(p) == cuts);
      REQUIRE(obstacles.would_cut(open.index_of(p)) == cuts);
      if (cuts) REQUIRE(found[listed++] == dk::Chokepoint{p, found.behind(p)});
    }
    REQUIRE(found.size() == listed);
  }
}

TEST_CASE("a chokepoint knows what lies behind it") {
  dk::Rng rng(3);
  for (int round = 0; round < 200; ++round) {
    dk::Grid grid = random_map(rng, 11);
    const dk::Point start = rng.point_in(dk::bounds_of(grid));
    grid.set(start, dk::Tile::floor);
    CAPTURE(grid, start);
    const dk::Chokepoints found = dk::chokepoints(grid, {.from = start});
    const test::Walk before(grid, start);
    for (const dk::Point p : open_tiles(grid)) {
      if (p == start) continue;
      const test::Walk after(blocked_at(grid, p), start);
      int lost = 0;
      bool agrees = true;
      for (const dk::Point tile : test::points_of(dk::bounds_of(grid).grown(1))) {
        const bool behind = tile != p && before.steps[tile] >= 0 && after.steps[tile] < 0;
        agrees = agrees && found.is_behind(tile, p) == behind;
        lost += behind ? 1 : 0;
      }
      REQUIRE(agrees);
      REQUIRE(found.behind(p) == lost);
    }
  }
  CHECK(dk::chokepoints(test::map_of("....."), {.from = dk::Point{2, 0}}).behind({2, 0}) == 4);
  CHECK_FALSE(dk::chokepoints(test::map_of("...")).contains({-1, 0}));
}

TEST_CASE("furthest_pair equals a search from every tile") {
  dk::Rng rng(7);
  for (int round = 0; round < 400; ++round) {
    dk::Grid grid = random_map(rng, 16);
    if (round % 4 == 0) {
      grid = dk::Grid(19, 15);
      dk::generate<dk::Backtracker>(grid, rng);
      for (int gaps = round % 7; gaps > 0; --gaps)
        grid.set(rng.point_in({1, 1, 17, 13}), dk::Tile::floor);
    }
    CAPTURE(grid);
    int longest = -1;
    for (const dk::Point p : open_tiles(grid)) {
      const test::Walk walk(grid, p);
      longest = std::max(longest, walk.steps[walk.order.back()]);
    }
    const auto found = dk::furthest_pair(grid);
    REQUIRE((found ? found->distance : -1) == longest);
    if (found) REQUIRE(test::Walk(grid, found->from).steps[found->to] == longest);
  }
}

TEST_CASE("furthest_pair equals a search from every tile of a large level") {
  dk::Rng rng(8);
  for (int round = 0; round < 12; ++round) {
    dk::Grid grid(70, 45);
    if (round % 3 == 0) dk::generate<dk::Caves>(grid, rng);
    if (round % 3 == 1) dk::generate(grid, rng, dk::Recipe{dk::Backtracker{}, dk::Braid{}});
    if (round % 3 == 2) grid = test::noise(grid.size(), 0.3, rng);
    int longest = 0;
    for (const dk::Point p : open_tiles(grid))
      longest = std::max(longest, dk::furthest(grid, p).distance);
    REQUIRE(dk::furthest_pair(grid)->distance == longest);
  }
}

TEST_CASE("furthest_pair needs few floods on a ring, where every tile is an end") {
  dk::Grid ring(300, 200);
  ring.fill(dk::bounds_of(ring), dk::Tile::floor);
  ring.fill(dk::bounds_of(ring).grown(-1), dk::Tile::wall);
  int floods = 0;
  const auto cross = [&](dk::Point at, dk::Tile tile) {
    floods += at == dk::Point{} ? 1 : 0;
    return dk::is_walkable(tile);
  };
  CHECK(dk::furthest_pair(ring, cross)->distance == 299 + 199);
  CHECK(floods < 30);
}

TEST_CASE("furthest_pair finds the walk that two sweeps miss") {
  const dk::FurthestPair found = dk::furthest_pair(test::map_of("#...#/..#../#...#")).value();
  CHECK((found == dk::FurthestPair{{0, 1}, {4, 1}, 6} ||
         found == dk::FurthestPair{{4, 1}, {0, 1}, 6}));
  CHECK(dk::furthest_pair(test::map_of("..:.."), dk::transparent)->distance == 4);
}

TEST_CASE("metrics of a small maze with known counts") {
  const dk::Grid grid = test::map_of("#######/#.....#/###.#.#/#.#.#.#/#.#.###/#.....#/#######");
  const dk::Metrics found = dk::metrics(grid);
  CHECK(found == dk::Metrics{.open_tiles = 17,
                             .cells = 9,
                             .dead_ends = 4,
                             .straights = 1,
                             .turns = 2,
                             .junctions = 2,
                             .solution_length = 8,
                             .solution_share = 5.0 / 9,
                             .open_share = 17.0 / 49,
                             .straightness = 1.0 / 3,
                             .river = 1.5});
  CHECK(dk::metrics(grid, {.from = dk::Point{1, 3}, .to = dk::Point{5, 3}}).solution_length == 12);
  CHECK_FALSE(dk::metrics(test::map_of("..#..")).solution_length);
}

TEST_CASE("metrics agree with plain counts on any map") {
  dk::Rng rng(4);
  for (int round = 0; round < 300; ++round) {
    dk::Grid grid = random_map(rng, 26);
    grid.set({0, 0}, dk::Tile::floor);
    CAPTURE(grid);
    const auto block_at = [&](dk::Point p) {
      return is_open(grid, p) && is_open(grid, p + dk::Point{1, 0}) &&
             is_open(grid, p + dk::Point{0, 1}) && is_open(grid, p + dk::Point{1, 1});
    };
    const std::vector<dk::Point> open = open_tiles(grid);
    std::array<int, 5> narrow{};
    int roomy = 0;
    int twice_euler = 0;  // tiles - sides between them + 2x2 blocks = regions - loops
    for (const dk::Point p : open) {
      twice_euler += 2 - exits(grid, p) + (block_at(p) ? 2 : 0);
      const bool in_block =
          std::ranges::any_of(test::points_of({p.x - 1, p.y - 1, 2, 2}), block_at);
      ++(in_block ? roomy : narrow.at(static_cast<std::size_t>(exits(grid, p))));
    }
    const dk::Metrics found = dk::metrics(grid);
    REQUIRE(found.cells == std::ssize(open));
    REQUIRE(found.roomy == roomy);
    REQUIRE(std::array{narrow[0], found.dead_ends, found.straights + found.turns, found.junctions,
                       found.crossroads} == narrow);
    REQUIRE(found.loops == count_regions(grid) - twice_euler / 2);
    REQUIRE(found.solution_length.value_or(-1) == test::Walk(grid, {0, 0}).steps[open.back()]);
  }
}

TEST_CASE("metrics are on the scale of the published maze textures") {
  std::ifstream file(DELVEKIT_DATA "/maze-textures.csv");
  if (!file) SKIP("set DELVEKIT_DATA to the folder with maze-textures.csv");
  std::string line;
  while (std::getline(file, line) && !line.starts_with("recursive_backtracker,")) continue;
  std::replace(line.begin(), line.end(), ',', ' ');
  std::istringstream row(line);
  std::string name;
  std::array<double, 6> percent{};
  row >> name >> name;
  for (double& number : percent) row >> number;

  dk::Grid grid(401, 401);
  dk::Rng rng(5);
  dk::generate<dk::Backtracker>(grid, rng);
  const dk::Metrics found = dk::metrics(grid);
  CHECK(found.cells == 200 * 200);
  CHECK(found.loops == 0);
  CHECK(std::abs(100 * found.share(found.dead_ends) - percent[0]) < 0.5);
  CHECK(std::abs(100 * found.share(found.straights) - percent[2]) < 1);
  CHECK(std::abs(100 * found.share(found.turns) - percent[3]) < 1);
  CHECK(std::abs(100 * found.share(found.junctions) - percent[4]) < 0.5);
  CHECK(std::abs(100 * found.share(found.crossroads) - percent[5]) < 0.1);
}

TEST_CASE("structure queries take empty grids and refuse a bad start") {
  for (const dk::Grid& grid : {dk::Grid(0, 0), dk::Grid(0, 3), dk::Grid(3, 0), dk::Grid(3, 3)}) {
    CHECK(dk::dead_ends(grid).empty());
    CHECK(dk::chokepoints(grid).empty());
    CHECK_FALSE(dk::furthest_pair(grid));
    CHECK(dk::metrics(grid) == dk::Metrics{});
  }
  const dk::Grid grid = test::map_of("#..../...../...../...../.....");
  for (const dk::Point p : {dk::Point{5, 0}, {0, 5}, {-1, 0}, {0, 0}}) {
    const char* const why = p == dk::Point{} ? "wall" : "outside";
    CHECK(test::mentions(test::error_of([&] { return dk::chokepoints(grid, {.from = p}); }), why));
    CHECK(test::mentions(test::error_of([&] { return dk::metrics(grid, {.from = p}); }), why));
  }
}

TEST_CASE("structure queries run on a game's own grid, in its arena") {
  test::GameMap map(41, 31);
  dk::Rng rng(6);
  dk::generate<dk::Backtracker>(map, rng);
  const dk::Metrics expected = dk::metrics(test::copy_of(map));
  test::CountingArena arena;
  const std::size_t before = test::global_allocations();
  const dk::Metrics found = dk::metrics(map, {}, arena);
  const auto ends = std::ssize(dk::dead_ends(map, dk::walkable, arena));
  const auto pair = dk::furthest_pair(map, dk::walkable, arena);
  const auto chokepoints = std::ssize(dk::chokepoints(map, {}, arena));
  CHECK(test::global_allocations() == before);
  CHECK(found == expected);
  CHECK(pair->distance >= found.solution_length);
  CHECK(ends == found.dead_ends);
  CHECK(chokepoints == found.open_tiles - ends);
}

}  // namespace structure_test
}  // namespace
