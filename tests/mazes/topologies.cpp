// Carving on every topology: the promises, the odds, and what is refused.
#include <cmath>
#include <map>

#include "any_topology.hpp"
#include "support/heap.hpp"
#include "support/odds.hpp"

namespace {
namespace topologies_test {

using test::error_of;
using test::mentions;

/// Kirchhoff's theorem: the determinant of the Laplacian, less one row and column.
double spanning_trees(const dk::Maze& maze) {
  const auto size = static_cast<std::size_t>(maze.cells() - 1);
  std::vector matrix(size, std::vector<double>(size + 1));
  for (std::size_t cell = 0; cell < size; ++cell) {
    for (const int next : maze.neighbours(static_cast<int>(cell))) {
      ++matrix[cell][cell];
      --matrix[cell][static_cast<std::size_t>(next)];
    }
  }
  double determinant = 1;
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    determinant *= matrix[pivot][pivot];
    for (std::size_t row = pivot + 1; row < size; ++row) {
      const double factor = matrix[row][pivot] / matrix[pivot][pivot];
      for (std::size_t i = pivot; i < size; ++i) matrix[row][i] -= factor * matrix[pivot][i];
    }
  }
  return std::round(determinant);
}

test::Tally tally_of(dk::Maze maze, const test::Carve& carve, int count) {
  test::Tally tally;
  dk::Rng rng(5);
  for (; count > 0; --count) {
    carve(maze, rng);
    std::uint64_t key = 0;
    for (int cell = 0; cell < maze.cells(); ++cell) {
      for (const int next : maze.neighbours(cell)) {
        if (next > cell) key = 2 * key + (maze.has_passage(cell, next) ? 1 : 0);
      }
    }
    ++tally[key];
  }
  return tally;
}

int count_stairs(const dk::Maze& maze) {
  int stairs = 0;
  for (int cell = 0; cell < maze.cells(); ++cell) {
    for (const int next : maze.passages(cell)) {
      stairs += maze.address(next).floor > maze.address(cell).floor ? 1 : 0;
    }
  }
  return stairs;
}

TEST_CASE("every carver makes a perfect maze on every topology, at any size and in a mask") {
  dk::Rng rng(1);
  const auto check_all = [&](std::vector<dk::Maze> mazes) {
    for (dk::Maze& maze : mazes) {
      for (const test::Carve& carve : test::all_carvers()) {
        carve(maze, rng);
        CAPTURE(std::string(maze.topology()), maze.cells());
        REQUIRE(test::imperfection(maze).empty());
      }
    }
  };
  for (const dk::Point size : test::points_of({1, 1, 5, 5})) {
    check_all(test::all_mazes(size.x, size.y));
  }
  check_all(test::all_mazes(14, 12, test::doughnut()));
}

TEST_CASE("Wilson and AldousBroder give each of Kirchhoff's trees equal odds") {
  for (const dk::Maze& maze :
       {dk::Maze(dk::Hexagons{3, 2}), dk::Maze(dk::Triangles{5, 2}), dk::Maze(dk::Rings{2}),
        dk::Maze(dk::Cubes{2, 2, 2}), dk::Maze(dk::Weave{3, 3}), dk::Maze(dk::Cylinder{3, 2}),
        dk::Maze(test::wheel(7))}) {
    const double trees = spanning_trees(maze);
    for (const test::Carve& carve :
         {test::carve_with(dk::Wilson{}), test::carve_with(dk::AldousBroder{})}) {
      constexpr int each = 16;
      const test::Tally tally = tally_of(maze, carve, each * static_cast<int>(trees));
      CAPTURE(std::string(maze.topology()), trees);
      CHECK(static_cast<double>(tally.size()) == trees);
      double chi_square = 0;
      for (const auto& [key, count] : tally) chi_square += (count - each) * (count - each) / each;
      CHECK((chi_square - (trees - 1)) / std::sqrt(2 * (trees - 1)) < 4);
    }
  }
}

TEST_CASE("a carver has the same odds on Squares as on a grid") {
  const auto check_odds = [](auto options) {
    constexpr int count = 6000;
    test::Tally on_grid;
    test::Tally on_maze;
    dk::Grid grid(7, 7);
    dk::Maze maze(dk::Squares{3, 3});
    dk::Rng rng(2);
    for (int i = 0; i < count; ++i) {
      dk::generate(grid, rng, options);
      ++on_grid[test::maze_key(grid.tile_memory().data, grid.size())];
      dk::generate(maze, rng, options);
      maze.set_ends(4, 4);  // the middle, which opens no border
      dk::Grid drawn = dk::to_floors(maze).front().grid;
      ++on_maze[test::maze_key(drawn.tile_memory().data, drawn.size())];
    }
    return test::sigmas_apart(on_grid, on_maze);
  };
  CHECK(check_odds(dk::Backtracker{}) < 4);
  CHECK(check_odds(dk::Backtracker{.straightness = 0.7}) < 4);
  CHECK(check_odds(dk::Schmidt{}) < 4);
  CHECK(check_odds(dk::Prim{}) < 4);
  CHECK(check_odds(dk::Kruskal{}) < 4);
  CHECK(check_odds(dk::HuntAndKill{}) < 4);
  CHECK(check_odds(dk::GrowingTree{}) < 4);
}

TEST_CASE("a Maze's ends are the outer cells with the longest walk between them") {
  dk::Rng rng(3);
  for (dk::Maze& maze : test::all_mazes(5, 4)) {
    const bool has_outside = maze.topology() != "torus" && maze.topology() != "graph";
    const auto is_outer = [&](int cell) {
      const auto [column, row, floor] = maze.address(cell);
      if (maze.topology() == "rings") return row == 2;
      if (maze.topology() == "cylinder") return row == 0 || row == 3;
      if (maze.topology() == "triangles") return maze.neighbours(cell).size() < 3;
      return !has_outside || column == 0 || column == 4 || row == 0 || row == 3;
    };
    for (const test::Carve& carve : test::all_carvers()) {
      carve(maze, rng);
      int longest = 0;
      for (int from = 0; from < maze.cells(); ++from) {
        if (!is_outer(from)) continue;
        const dk::List<int> steps = maze.distances(from);
        for (int to = 0; to < maze.cells(); ++to) {
          if (is_outer(to)) longest = std::max(longest, steps[static_cast<std::size_t>(to)]);
        }
      }
      CAPTURE(std::string(maze.topology()));
      REQUIRE((is_outer(maze.entrance()) && is_outer(maze.exit())));
      REQUIRE(static_cast<int>(maze.solution().size()) == longest + 1);
    }
  }
}

TEST_CASE("the ends of a masked Maze do not face a hole") {
  dk::Maze maze(dk::Squares{9, 9},
                [](dk::Position p) { return std::hypot(p.x - 4.5, p.y - 4.5) > 2; });
  dk::Rng rng(1);
  for (int i = 0; i < 100; ++i) {
    dk::generate<dk::Prim>(maze, rng);
    for (const dk::Address end : {maze.address(maze.entrance()), maze.address(maze.exit())}) {
      REQUIRE_FALSE(dk::Rect{1, 1, 7, 7}.contains(dk::Point{end.column, end.row}));
    }
  }
}

TEST_CASE("braiding a Maze removes its share of dead ends, and walks stay shortest") {
  dk::Rng rng(4);
  for (dk::Maze& maze : test::all_mazes(12, 10)) {
    CAPTURE(std::string(maze.topology()));
    dk::generate<dk::Kruskal>(maze, rng);
    const dk::Metrics before = dk::metrics(maze);
    const int stairs = count_stairs(maze);
    CHECK(before.loops == 0);
    dk::apply<dk::Braid>(maze, rng, {.share = 0.5});
    const dk::Metrics half = dk::metrics(maze);
    CHECK(std::abs(half.dead_ends - before.dead_ends / 2) <= before.dead_ends / 8 + 1);
    dk::apply<dk::Braid>(maze, rng);
    int ends = 0;
    for (int cell = 0; cell < maze.cells(); ++cell) {
      REQUIRE((maze.passages(cell).size() > 1 || maze.neighbours(cell).size() == 1));
      ends += static_cast<int>(maze.passages(cell).size());
    }
    CHECK(dk::metrics(maze).loops == ends / 2 - maze.cells() + 1);
    if (maze.extent().z == 3) CHECK(count_stairs(maze) == stairs);

    const std::vector<int> steps = test::slow_distances(maze, maze.entrance());
    CHECK(std::ranges::equal(maze.distances(maze.entrance()), steps));
    const dk::List<int> path = maze.solution();
    REQUIRE((path.front() == maze.entrance() && path.back() == maze.exit()));
    for (std::size_t i = 1; i < path.size(); ++i) {
      REQUIRE(maze.has_passage(path[i - 1], path[i]));
      REQUIRE(steps[static_cast<std::size_t>(path[i])] == static_cast<int>(i));
    }
  }
}

TEST_CASE("a Maze of squares has the metrics of its grid") {
  dk::Maze maze(dk::Squares{15, 11});
  dk::Rng rng(5);
  for (const double share : {0.0, 0.3, 0.6}) {
    dk::generate(maze, rng, dk::Recipe{dk::Backtracker{}, dk::Braid{.share = share}});
    maze.set_ends(16, 140);  // inner cells, which open no border
    const dk::MazeFloor floor = dk::to_floors(maze).front();
    dk::Metrics tiles = dk::metrics(floor.grid, {floor.layout.entrance, floor.layout.exit});
    tiles.solution_length = tiles.solution_length.value() / 2;
    tiles.open_tiles = tiles.cells;
    tiles.open_share = 1;
    CHECK(dk::metrics(maze) == tiles);
  }
}

TEST_CASE("straightness lengthens the halls of every topology that has straight lines") {
  dk::Rng rng(6);
  for (dk::Maze& maze : test::all_mazes(24, 20)) {
    CAPTURE(std::string(maze.topology()));
    const dk::Problem problem = dk::try_generate<dk::Backtracker>(maze, rng, {.straightness = 0.9});
    if (maze.topology() == "triangles" || maze.topology() == "graph") {
      CHECK(mentions(problem.value().what(), "straightness must be 0"));
      continue;
    }
    CHECK(test::imperfection(maze).empty());
    const double straight = dk::metrics(maze).straightness;
    dk::generate<dk::Backtracker>(maze, rng);
    CHECK(straight > dk::metrics(maze).straightness + 0.2);
  }
}

TEST_CASE("Cubes keep to their share of stairs, which move from maze to maze") {
  dk::Rng rng(7);
  for (const test::Carve& carve : test::all_carvers()) {
    int fewer = 0;
    for (const double share : {0.0, 0.1, 1.0}) {
      dk::Maze maze(dk::Cubes{10, 10, 4, share});
      carve(maze, rng);
      const int stairs = count_stairs(maze);
      CHECK((stairs > fewer && stairs <= std::max(3.0, 300 * share)));
      fewer = stairs;
    }
  }
  dk::Maze maze(dk::Cubes{10, 10, 2, 0});
  std::map<int, int> places;
  for (int i = 0; i < 20; ++i) {
    dk::generate<dk::Prim>(maze, rng);
    const dk::Point at = dk::to_floors(maze).front().layout.marker("down").value();
    ++places[at.y * 21 + at.x];
  }
  CHECK(places.size() > 10);
}

TEST_CASE("the floors of Cubes have their passages, and their stairs line up") {
  dk::Maze maze(dk::Cubes{6, 5, 3, 0.3});
  dk::Rng rng(8);
  dk::generate<dk::Wilson>(maze, rng);
  const dk::List<dk::MazeFloor> floors = dk::to_floors(maze);
  REQUIRE(floors.size() == 3);
  for (int cell = 0; cell < maze.cells(); ++cell) {
    const dk::Address at = maze.address(cell);
    const dk::MazeFloor& floor = floors[static_cast<std::size_t>(at.floor)];
    const dk::Point tile{2 * at.column + 1, 2 * at.row + 1};
    for (const int next : maze.neighbours(cell)) {
      const dk::Address to = maze.address(next);
      const dk::Marker stair{to.floor > at.floor ? "down" : "up", tile};
      const dk::Point between{at.column + to.column + 1, at.row + to.row + 1};
      const bool open = to.floor != at.floor ? std::ranges::count(floor.layout.markers, stair) == 1
                                             : floor.grid.get(between) == dk::Tile::floor;
      REQUIRE(open == maze.has_passage(cell, next));
    }
  }
  const dk::MazeFloor& first =
      floors[static_cast<std::size_t>(maze.address(maze.entrance()).floor)];
  CHECK_FALSE(dk::Rect{1, 1, 11, 9}.contains(first.layout.entrance.value()));
  CHECK(first.grid.get(first.layout.start) == dk::Tile::floor);
  CHECK(mentions(error_of([] { return dk::to_floors(dk::Maze(dk::Rings{2})); }), "not rings"));
}

TEST_CASE("a Maze takes four draws, and memory only from its arena") {
  test::CountingArena arena;
  const dk::Mask mask = test::doughnut();
  const dk::Graph graph = test::wheel(20);
  const std::vector<test::Carve> carvers = test::all_carvers();
  const std::size_t before = test::global_allocations();
  for (int kind = 0; kind < 3; ++kind) {
    dk::Maze maze = kind == 0   ? dk::Maze(dk::Weave{14, 14}, mask, arena)
                    : kind == 1 ? dk::Maze(dk::Cubes{5, 5, 3, 0.2}, arena)
                                : dk::Maze(graph, arena);
    dk::Rng rng(1);
    for (const test::Carve& carve : carvers) carve(maze, rng);
    dk::generate(maze, rng, dk::Puzzle{dk::Recipe{dk::Backtracker{}, dk::Braid{}}, 9});
    static_cast<void>(maze.walls().size() + maze.corners(0).size() + maze.solution().size());
    static_cast<void>(dk::metrics(maze));
    static_cast<void>(dk::to_pixels(maze, {.scale = 2, .solution = true}, arena));
    if (kind == 1) static_cast<void>(dk::to_floors(maze, arena));
  }
  const std::size_t after = test::global_allocations();
  CHECK(after == before);
  CHECK((arena.calls > 0 && arena.live == 0));

  dk::Maze maze(dk::Hexagons{100, 100}, arena);
  CHECK(arena.live <= 24 * 100 * 100);
  dk::Rng rng(1);
  dk::Rng four_on(1);
  four_on.discard(4);
  dk::generate<dk::Wilson>(maze, rng);
  CHECK(rng == four_on);
  const dk::Maze copy = maze;
  dk::generate<dk::Wilson>(maze, dk::Rng(2));
  CHECK(test::passages_of(copy) != test::passages_of(maze));
  dk::generate<dk::Wilson>(maze, dk::Rng(1));
  CHECK(test::passages_of(copy) == test::passages_of(maze));
}

TEST_CASE("a Graph's maze does not depend on how its edges are listed") {
  dk::Graph graph = test::wheel(30);
  dk::Maze tidy(graph);
  for (const dk::Graph::Edge edge : test::wheel(30).edges) graph.edges.push_back({edge.b, edge.a});
  dk::Rng(1).shuffle(graph.edges);
  dk::Maze untidy(graph);
  dk::generate<dk::Backtracker>(tidy, dk::Rng(1));
  dk::generate<dk::Backtracker>(untidy, dk::Rng(1));
  CHECK(test::passages_of(tidy) == test::passages_of(untidy));
  CHECK(untidy.neighbours(30).size() == 30);
  CHECK(untidy.neighbours(30)[17] == 17);
}

TEST_CASE("a Maze refuses what it cannot be, and says why") {
  const auto why = [](const auto& topology, const dk::Mask& mask = {}) {
    return std::string(dk::Maze::try_make(topology, mask).error().what());
  };
  CHECK(mentions(why(dk::Hexagons{0, 5}), "Hexagons: columns is 0"));
  CHECK(mentions(why(dk::Hexagons{INT32_MAX, INT32_MAX}), "limit of 2^27"));
  CHECK(mentions(why(dk::Cubes{1024, 1024, 129}), "limit of 2^27"));
  CHECK(mentions(why(dk::Cubes{2, 2, 2, 1.5}), "stair_share"));
  CHECK(mentions(why(dk::Rings{0}), "from 1 to 5000"));
  CHECK(mentions(why(dk::Triangles{1, 3}), "at least 2 columns"));
  CHECK(mentions(why(dk::Graph{3, {{0, 3}}}), "the edge (0, 3)"));
  CHECK(mentions(why(dk::Graph{3, {{0, 1}}}), "from node 0 to node 2"));
  CHECK(mentions(why(dk::Graph{2, {{0, 1}}, {{0, 0}}}), "1 centers for 2 nodes"));
  CHECK(mentions(why(test::wheel(50'000)), "past the limit"));
  CHECK(mentions(why(dk::Squares{9, 3}, dk::Mask(test::map_of("###"))), "keeps no cell"));
  CHECK(mentions(why(dk::Squares{9, 3}, dk::Mask(test::map_of(".#."))),
                 "piece of 9 cells at (6, 0)"));
  CHECK(dk::Maze(dk::Squares{6, 1}, dk::Mask(test::map_of(".#...."))).cells() == 4);

  dk::Maze maze(dk::Hexagons{3, 3});
  dk::Rng rng(1);
  CHECK(maze.solution().size() == 1);
  CHECK(maze.path(0, 1).empty());
  maze.carve(0, 1);
  CHECK(maze.path(0, 1).size() == 2);
  CHECK(mentions(error_of([&] { maze.carve(0, 2); }), "not neighbours"));
  CHECK(mentions(error_of([&] { return maze.passages(9); }), "no cell 9"));
  CHECK(mentions(error_of([&] {
                   dk::generate<dk::Prim>(maze, rng, {.start = dk::Point{1, 1}});
                 }),
                 "start is a tile"));
  CHECK(mentions(error_of([&] { dk::generate<dk::GrowingTree>(maze, rng, {.newest_share = 2}); }),
                 "newest_share"));
  CHECK((rng == dk::Rng(1) && maze.has_passage(0, 1)));
  dk::Maze none;
  CHECK(mentions(dk::try_generate<dk::Prim>(none, rng).value().what(), "no cells"));
  static_assert(!dk::MazeAlgorithm<dk::Eller> && !dk::MazeAlgorithm<dk::Puzzle<dk::Division>>);
}

}  // namespace topologies_test
}  // namespace
