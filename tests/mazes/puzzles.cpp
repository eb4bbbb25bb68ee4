#include <cstdlib>

#include "any_topology.hpp"
#include "support/promises.hpp"

namespace {
namespace puzzles_test {

int walk_between_openings(const dk::Grid& grid, const dk::Layout& level) {
  return test::Walk(grid, level.entrance.value()).steps[level.exit.value()];
}

TEST_CASE("a Puzzle on a grid has about its steps from the entrance to the exit") {
  dk::Rng rng(1);
  const dk::Point given{0, 5};
  for (const dk::Openings openings :
       {dk::Openings{}, {.cut = true}, {.entrance = given}, {.exit = given}}) {
    for (const int steps : {61, 300, 600}) {
      for (const dk::Size size : {dk::Size{81, 51}, dk::Size{60, 60}}) {
        dk::Grid grid(size.width, size.height);
        const dk::Layout level =
            dk::generate(grid, rng, dk::Puzzle{dk::Backtracker{.openings = openings}, steps});
        REQUIRE(test::broken_promise(grid, level, test::Expect::perfect_maze).empty());
        CHECK(std::abs(walk_between_openings(grid, level) - steps) <= 6);
        CHECK((!openings.entrance || level.entrance == given));
        CHECK((!openings.exit || level.exit == given));
      }
    }
  }
}

TEST_CASE("a Puzzle measures a grid after its passes, and works at any size") {
  dk::Rng rng(2);
  const dk::Recipe braided{dk::Backtracker{}, dk::Braid{.share = 0.2}};
  for (const dk::Point size : test::points_of({3, 3, 6, 6})) {
    dk::Grid grid(size.x, size.y);
    for (const int steps : {1, 8, INT32_MAX}) {
      const dk::Layout level = dk::generate(grid, rng, dk::Puzzle{braided, steps, 3});
      REQUIRE(test::broken_promise(grid, level).empty());
      REQUIRE(level.entrance != level.exit);
    }
  }
  dk::Grid grid(81, 51);
  const dk::Layout level = dk::generate(grid, rng, dk::Puzzle{braided, 200});
  CHECK(std::abs(walk_between_openings(grid, level) - 200) <= 2);
  CHECK(test::mentions(dk::try_generate(grid, rng, dk::Puzzle{braided, 0}).error().what(),
                       "steps is 0"));
}

TEST_CASE("a Puzzle on a Maze has about its steps, or else the longest walk that it found") {
  dk::Rng rng(3);
  for (dk::Maze& maze : test::all_mazes(24, 20)) {
    CAPTURE(std::string(maze.topology()));
    const auto length = [&] {
      return test::slow_distances(maze, maze.entrance())[static_cast<std::size_t>(maze.exit())];
    };
    for (const int steps : {20, 60}) {
      dk::generate(maze, rng, dk::Puzzle{dk::Backtracker{}, steps});
      CHECK(test::imperfection(maze).empty());
      CHECK(std::abs(length() - steps) <= 1);
    }
    dk::generate(maze, dk::Rng(1), dk::Puzzle{dk::Backtracker{}, 100'000, 1});
    const int of_one = length();
    dk::generate(maze, dk::Rng(1), dk::Puzzle{dk::Backtracker{}, 100'000, 30});
    CHECK(length() >= of_one);
    CHECK(length() > 60);
  }
}

}  // namespace puzzles_test
}  // namespace
