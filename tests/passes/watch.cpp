#include <climits>
#include <set>

#include <delvekit/catalog/generators.hpp>
#include <delvekit/delvekit.hpp>

#include "subjects.hpp"
#include "support/testing.hpp"

namespace {
namespace watch_test {

/// Plays to the end, and checks that the changes alone draw what the replay shows.
/// Returns the phases in order.
std::string play(dk::Replay& replay) {
  dk::Grid mirror = replay.grid();
  std::string phases;
  for (std::string_view last; !replay.done(); last = replay.phase()) {
    for (const dk::Change& change : replay.advance()) mirror.fill(change.area, change.tile);
    if (replay.phase() != last) phases += std::string(replay.phase()) + "/";
  }
  REQUIRE(mirror == replay.grid());
  return phases;
}

template <class A>
dk::Replay watch_and_compare(dk::Size size, const A& options, dk::Rng& rng) {
  dk::Rng twin = rng;
  dk::Grid grid(size.width, size.height);
  const dk::Layout level = dk::generate(grid, twin, options);
  dk::Replay replay = dk::watch(size, rng, options);
  replay.finish();
  REQUIRE((replay.grid() == grid && replay.layout() == level && rng == twin));
  replay.reset();
  return replay;
}

/// Writes the tiles behind the watcher's back.
struct Quiet {
  static void carve(dk::AnyCanvas auto& canvas) {
    for (int y = 1; y < 4; ++y) canvas.tile_memory().row(y)[1] = dk::Tile::floor;
    canvas.layout().start = {1, 1};
  }
};

struct Plain {
  static void carve(dk::Canvas& canvas) { dk::Backtracker{}.carve(canvas); }
};

struct PlainPass {
  static void apply(dk::Canvas& canvas) { dk::Braid{}.apply(canvas); }
};

TEST_CASE("every generator can be watched, and ends as generate does") {
  dk::Rng rng(1);
  dk::for_each_generator([&]<class A>(const A& defaults) {
    INFO(dk::About<A>::info.name);
    dk::Replay replay = watch_and_compare({61, 41}, defaults, rng);
    CHECK(replay.steps() >= 8);
    CHECK(test::count_tiles(replay.grid()) == 0);
    play(replay);
    for (int round = 0; round < 20; ++round) {
      const dk::Point size = rng.point_in({3, 3, 50, 36});
      const A options = test::random_options<A>({size.x, size.y}, rng);
      if (!dk::validate({size.x, size.y}, options))
        watch_and_compare({size.x, size.y}, options, rng);
    }
  });
}

TEST_CASE("every pass can be watched, and ends as apply does") {
  dk::Rng rng(2);
  for (const test::PassSubject& pass : test::pass_subjects()) {
    INFO(pass.name);
    int most_steps = 0;
    for (int round = 0; round < 24; ++round) {
      dk::Grid grid(81, 51);
      const dk::Scaled maze{dk::Backtracker{}, 1 + round / 2 % 2 * 2};
      dk::Layout level =
          round % 2 == 0 ? dk::generate<dk::Bsp>(grid, rng) : dk::generate(grid, rng, maze);
      for (std::size_t door = 0; door < level.doors.size() && round % 4 == 0; door += 2) {
        grid.set(level.doors[door].at, dk::Tile::wall);
      }
      if (round == 2) dk::apply<dk::Lakes>(grid, rng, level, {.shallows = 0});
      dk::Rng twin = rng;
      dk::Replay replay = pass.watch(grid, rng, level, round < 4 ? nullptr : &rng);
      REQUIRE(replay.grid() == grid);
      pass.apply(grid, twin, &level, round < 4 ? nullptr : &twin, {});
      play(replay);
      REQUIRE((replay.grid() == grid && replay.layout() == level && rng == twin));
      if (round < 4) most_steps = std::max(most_steps, replay.steps());
    }
    // These make a few large changes, or on such levels none.
    const bool is_brief = test::mentions("Lakes River Shallows Bridges", pass.name);
    if (!test::mentions("CloseDiagonals Roles", pass.name)) CHECK(most_steps >= (is_brief ? 1 : 5));
  }
}

TEST_CASE("a replay shows the phases in order, through recipes and wrappers") {
  dk::Rng rng(3);
  const auto phases = [&](const auto& algorithm) {
    dk::Replay replay = watch_and_compare({81, 51}, algorithm, rng);
    return play(replay);
  };
  const auto same = [](const dk::Grid& /*grid*/) { return 0; };
  CHECK(phases(dk::Bsp{}) == "splits/rooms/corridors/");
  CHECK(phases(dk::Recipe{dk::Bsp{}, dk::Holes{}}) == "splits/rooms/corridors/holes/");
  CHECK(phases(dk::BestOf{dk::Scaled{dk::Bsp{}}, 2, same}) == "splits/rooms/corridors/");
  CHECK(phases(dk::Recipe{Plain{}, dk::Prune{}}) == "carve/prune/");
  CHECK(phases(dk::Recipe{dk::Backtracker{}, dk::Prune{}, PlainPass{}}) == "carve/prune/apply/");
  CHECK(watch_and_compare({9, 9}, Quiet{}, rng).steps() == 3);
  CHECK(watch_and_compare({9, 9}, Plain{}, rng).steps() == 7);
}

TEST_CASE("a replay moves by any number of steps, both ways") {
  dk::Rng rng(4);
  dk::Replay replay = dk::watch<dk::Backtracker>({21, 11}, rng);
  REQUIRE(replay.steps() == 10 * 5 - 1);
  CHECK(replay.advance(0).empty());
  CHECK(replay.advance(10).size() == 10);
  const dk::Grid tenth = replay.grid();
  CHECK(test::count_tiles(tenth) == 21);
  CHECK(replay.advance(INT_MAX).size() == 39);
  CHECK((replay.done() && replay.advance().empty()));

  std::set<int> order;
  for (const dk::Point p : test::points_of({-1, -1, 23, 13})) order.insert(replay.changed_at(p));
  CHECK(order.size() == 50);
  CHECK(replay.changed_at(replay.layout().start) == 1);

  replay.seek(10);
  CHECK((replay.grid() == tenth && replay.position() == 10));
  replay.reset();
  CHECK(replay.changed_at(replay.layout().start) == 0);
  CHECK_THROWS_AS(replay.advance(-1), dk::Error);
  CHECK_THROWS_AS(replay.seek(50), dk::Error);
}

TEST_CASE("a replay shows outlines, and watch refuses what generate and apply would") {
  dk::Rng rng(5);
  dk::Replay replay = dk::watch<dk::Bsp>({60, 40}, rng);
  CHECK(replay.outlines().empty());
  CHECK(replay.advance().empty());
  CHECK(replay.outlines().size() == 2);

  const dk::Rng before = rng;
  CHECK_FALSE(dk::try_watch<dk::Bsp>({-1, 2}, rng));
  CHECK_FALSE(dk::try_watch<dk::Braid>(replay.grid(), rng, {.share = 2}));
  CHECK(rng == before);
  const dk::Replay nothing = dk::watch<dk::Braid>(dk::Grid(0, 0), rng);
  CHECK((nothing.done() && nothing.phase().empty()));
}

}  // namespace watch_test
}  // namespace
