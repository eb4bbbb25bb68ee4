// Each pass does what it says.
#include <delvekit/delvekit.hpp>

#include "support/promises.hpp"
#include "support/testing.hpp"

namespace {
namespace effects_test {

template <class P>
dk::Grid after(const char* map, const P& pass) {
  dk::Grid grid = test::map_of(map);
  dk::Rng rng(1);
  dk::apply(grid, rng, pass);
  return grid;
}

/// The most steps that taking away one wall of a maze would save.
int best_saving(const dk::Grid& maze) {
  int best = 0;
  for (const dk::Point p : test::points_of(dk::bounds_of(maze))) {
    if (p.x % 2 == 0 || p.y % 2 == 0) continue;
    const test::Walk walk(maze, p);
    best =
        std::max({best, walk.steps[p + dk::Point{2, 0}] - 2, walk.steps[p + dk::Point{0, 2}] - 2});
  }
  return best;
}

TEST_CASE("Braid removes the share of dead ends that was asked for, evenly") {
  dk::Grid grid(201, 201);
  dk::Rng rng(1);
  for (const double share : {0.0, 0.25, 0.5, 1.0}) {
    dk::Layout level = dk::generate<dk::Schmidt>(grid, rng);
    const auto before = static_cast<double>(dk::dead_ends(grid).size());
    dk::apply<dk::Braid>(grid, rng, level, {.share = share});
    const auto left = dk::dead_ends(grid);
    const auto upper = std::ranges::count_if(left, [](dk::Point p) { return p.y < 100; });
    CHECK(std::abs(static_cast<double>(left.size()) / before - (1 - share)) < 0.02);
    CHECK(std::abs(static_cast<double>(upper) / before - (1 - share) / 2) < 0.03);
    CHECK((share < 1 || left.empty()));
    CHECK(test::broken_maze(grid) == (share == 0 ? "" : "the maze has a loop"));
  }
}

TEST_CASE("Prune leaves the solution of a maze, and whole cells on the way there") {
  dk::Grid grid(41, 30);
  dk::Rng rng(2);
  dk::Layout level = dk::generate<dk::Backtracker>(grid, rng, {.openings = {.cut = true}});
  const int solution = test::Walk(grid, level.start).steps[*level.exit] + 1;
  const int blind = test::count_tiles(grid) - solution;
  dk::apply<dk::Prune>(grid, rng, level, {.share = 0.5});
  CHECK(std::abs(test::count_tiles(grid) - solution - blind / 2) <= 1);
  for (const dk::Point p : dk::dead_ends(grid)) {
    CHECK((p == level.entrance || p == level.exit || p.x % 2 + p.y % 2 == 2));
  }
  dk::apply<dk::Prune>(grid, rng, level, {.share = 1});
  CHECK(test::count_tiles(grid) == solution);
  CHECK(after("#######/#..+,,#/#..####/#######", dk::Prune{.share = 1}) ==
        test::map_of("#######/#..####/#..####/#######"));
}

TEST_CASE("each loop of Loops saves as much as any could") {
  dk::Rng rng(3);
  for (int round = 0; round < 10; ++round) {
    dk::Grid first(25, 17);
    dk::generate<dk::Backtracker>(first, rng);
    dk::Grid before = first;
    for (int count = 1; count <= 4; ++count) {
      dk::Grid grid = first;
      dk::apply<dk::Loops>(grid, rng, {.count = count, .min_saving = 1});
      REQUIRE(test::count_tiles(grid) == test::count_tiles(before) + 1);
      for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
        if (grid.get(p) == before.get(p)) continue;
        const dk::Point through{1 - p.x % 2, 1 - p.y % 2};
        REQUIRE(test::Walk(before, p - through).steps[p + through] - 2 == best_saving(before));
      }
      before = grid;
    }
    dk::apply<dk::Loops>(first, rng, {.count = 1000, .min_saving = 12});
    CHECK(best_saving(first) < 12);
  }
}

TEST_CASE("Loops leaves no long way round a thick wall") {
  dk::Rng rng(7);
  for (int round = 0; round < 10; ++round) {
    dk::Grid grid(60, 40);
    dk::generate<dk::Bsp>(grid, rng);
    dk::apply<dk::Loops>(grid, rng, {.count = 1000});
    const dk::Grid done = grid;
    dk::apply<dk::Loops>(grid, rng, {.count = 1000, .min_saving = 100});
    CHECK(grid == done);
  }
  CHECK(after("#######/#.....#/#####.#/#####.#/#.....#/#######", dk::Loops{.min_saving = 8}) ==
        test::map_of("#######/#.....#/#.###.#/#.###.#/#.....#/#######"));
}

TEST_CASE("each loop saves min_saving, however far round the walk is") {
  // A hairpin: a cut saves twice its distance from the nearest way across.
  dk::Grid grid(5001, 5);
  grid.fill({1, 1, 4999, 3}, dk::Tile::floor);
  grid.fill({2, 2, 4998, 1}, dk::Tile::wall);
  dk::Rng rng(8);
  dk::apply<dk::Loops>(grid, rng, {.count = 1000, .min_saving = 2000});
  int last = 1;
  for (int x = 2; x < grid.width(); ++x) {
    if (grid.get({x, 2}) == dk::Tile::wall) continue;
    REQUIRE(2 * (x - last) >= 2000);
    REQUIRE(x - last <= 2002);
    last = x;
  }
  CHECK(last == 4999);
}

TEST_CASE("passes that dig keep to may_dig, and give rooms doors") {
  const auto west = [](dk::Point p) { return p.x < 30; };
  const dk::Recipe dig{dk::Braid{.may_dig = west}, dk::Loops{.count = 99, .may_dig = west},
                       dk::Widen{.may_dig = west}};
  dk::Rng rng(4);
  for (int round = 0; round < 20; ++round) {
    dk::Grid grid(61, 41);
    dk::Layout level = round % 2 == 0 ? dk::generate<dk::Bsp>(grid, rng, {.door_chance = 1})
                                      : dk::generate<dk::Backtracker>(grid, rng);
    const dk::Grid before = grid;
    dk::apply(grid, rng, level, dig);
    CHECK(grid != before);
    CHECK(test::broken_walls(grid, level).empty());
    CHECK(std::ranges::all_of(test::points_of({30, 0, 31, 41}),
                              [&](dk::Point p) { return grid.get(p) == before.get(p); }));
  }
}

TEST_CASE("holes and pillars shrink rooms, and leave the room graph as it was") {
  dk::Rng rng(5);
  for (int round = 0; round < 40; ++round) {
    dk::Grid grid(80, 50);
    dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
    const dk::Layout made = level;
    const int open = test::count_tiles(grid);
    if (round % 2 == 0) dk::apply<dk::Holes>(grid, rng, level);
    if (round % 2 == 1) dk::apply<dk::Pillars>(grid, rng, level);
    REQUIRE(test::count_tiles(grid) < open);
    REQUIRE((test::count_tiles(grid, dk::Tile::hole) > 0) == (round % 2 == 0));
    REQUIRE(level.doors.size() == made.doors.size());
    REQUIRE(level.room_at(level.start) == made.room_at(made.start));
    for (std::size_t i = 0; i < made.rooms.size(); ++i) {
      REQUIRE(made.rooms[i].bounds.contains(level.rooms[i].bounds));
      REQUIRE(level.neighbours(static_cast<int>(i)) == made.neighbours(static_cast<int>(i)));
    }
  }
}

TEST_CASE("Widen and Thicken take what can be spared") {
  CHECK(after("#######/#.....#/#.#####/#.#####/#######", dk::Widen{}) ==
        test::map_of("#######/#.....#/#.....#/#..####/#######"));
  const char* const tight = "#######/#.....#/#.###.#/#.#...#/#######";
  CHECK(dk::metrics(after(tight, dk::Widen{})).loops == 0);
  CHECK(after(tight, dk::Thicken{}) == test::map_of(tight));
  CHECK(after("#######/#.....#/#.##..#/#.....#/#.....#/#######", dk::Thicken{}) ==
        test::map_of("#######/#.....#/#.###.#/#.###.#/#.....#/#######"));

  dk::Grid grid(81, 51);
  dk::Rng rng(6);
  dk::Layout level =
      dk::generate<dk::Scaled<dk::Backtracker>>(grid, rng, {.passage = 1, .wall = 3});
  const int open = test::count_tiles(grid);
  dk::apply<dk::Widen>(grid, rng, level, {.width = 3});
  CHECK(test::count_tiles(grid) > 2.9 * open);
  CHECK(dk::metrics(grid).loops == 0);
  dk::apply<dk::Thicken>(grid, rng, level, {.thickness = 2});
  CHECK(test::count_tiles(grid) < 2.3 * open);  // the outermost passages lose nothing
  CHECK(dk::metrics(grid).loops == 0);
}

}  // namespace effects_test
}  // namespace
