#include <delvekit/dungeons/bsp.hpp>
#include <delvekit/generate.hpp>
#include <delvekit/mazes/schmidt.hpp>
#include <delvekit/query/lock_check.hpp>
#include <delvekit/query/pacing.hpp>

#include "support/locked_map.hpp"
#include "support/slow_locks.hpp"

namespace {
namespace lock_check_test {

using test::LockedMap;

bool is_safe(const std::string& rows, const dk::LockCheckOptions& options = {}) {
  const LockedMap map(rows);
  return dk::check_locks(map.grid, map.level, options).safe;
}

/// A small lock on each door, and as many small keys in each room.
dk::Layout lock_every_door(dk::Grid& grid, std::uint64_t seed, int keys) {
  dk::Rng rng(seed);
  dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
  for (const dk::Door& door : level.doors) level.locks.push_back({door.at, dk::small_key});
  for (const dk::Room& room : level.rooms) {
    for (int n = 0; n < keys; ++n) level.keys.push_back({room.bounds.center(), dk::small_key});
  }
  return level;
}

TEST_CASE("check_locks finds a wasted key, and a key behind its own lock") {
  CHECK(is_safe("@aAbB>"));
  CHECK_FALSE(is_safe("@AaB>"));
  CHECK_FALSE(is_safe(".L@kL>"));
  CHECK(is_safe("kL@kL>"));
  CHECK_FALSE(is_safe("kL@kL>L.", {.everywhere = true}));
  CHECK(is_safe("kL@kL>L."));
  CHECK(is_safe("@aA.A.A>"));
  CHECK_FALSE(is_safe("@kL.L>"));
  CHECK_FALSE(is_safe("@.#>"));
  CHECK(is_safe("@.#."));
  CHECK(is_safe("@.A>", {.goal = dk::Point{1, 0}}));
  // Two doors to one room take both keys.
  CHECK_FALSE(is_safe("kL.##/@#.L>/kL.##"));
}

TEST_CASE("A shortcut opens only from its far side, and then stays open") {
  CHECK(is_safe("@.W.>"));
  CHECK_FALSE(is_safe("@.O.>"));
  CHECK(is_safe("@.O.>/.###./....."));
  CHECK_FALSE(is_safe("@.O.a/A###./....>"));

  // The long way to the key, and the short way back.
  LockedMap map(">A@O.a/##.##./##....");
  map.level.rooms = {{{0, 0, 1, 1}}, {{5, 0, 1, 1}}};
  const dk::Pacing pacing = dk::pacing(map.grid, map.level).value();
  CHECK(pacing.critical_path.size() == 1 + 7 + 5);
  CHECK(pacing.opened == dk::List<int>{0});
  CHECK(pacing.rooms == dk::List<dk::RoomDepth>{{2, 1, true}, {3, 0, true}});

  LockedMap behind("a@O.>/#A##./#....");
  behind.level.rooms = {{{3, 0, 1, 1}}};
  CHECK(dk::pacing(behind.grid, behind.level)->rooms[0].locks == 1);
}

TEST_CASE("check_locks refuses shortcuts that cannot be where they are") {
  const auto error_of = [](const std::string& rows, int group = 0) {
    LockedMap map(rows);
    for (dk::Shortcut& door : map.level.shortcuts) door.group = group;
    return test::error_of([&] { return dk::check_locks(map.grid, map.level); });
  };
  CHECK(test::mentions(error_of("@N."), "shortcut at (1, 0) must open from a walkable tile"));
  CHECK(test::mentions(error_of("@OA."), "that is not shut"));
  CHECK(test::mentions(error_of("@W./.O.", 1), "same side as the rest of its group"));
  CHECK(test::mentions(error_of("@W.", -1), "shortcut at (1, 0) is in group -1"));
  CHECK(error_of("@W./.W.", 1) == "no error");
}

TEST_CASE("check_locks settles a hall of 200 small locks without trying every set") {
  std::string keys = "#";
  std::string locks = "#";
  for (int room = 0; room < 200; ++room) {
    keys += "k#";
    locks += "L#";
  }
  const std::string hall = "/" + locks + "/@" + std::string(399, '.') + "k";
  CHECK(is_safe(keys + hall));
  keys[201] = '.';
  CHECK_FALSE(is_safe(keys + hall));
}

TEST_CASE("The tiles of a wide lock open together, and the player must still walk to each") {
  const auto as_one_lock = [](const std::string& rows) {
    LockedMap map(rows);
    for (dk::Lock& lock : map.level.locks) lock.group = lock.kind == dk::small_key ? 1 : 0;
    return map;
  };
  const LockedMap twice = as_one_lock("@kL.aA.L>");
  CHECK(dk::pacing(twice.grid, twice.level)->opened == dk::List<int>{0, 1});
  const LockedMap beyond = as_one_lock("@kL.A.L>");
  CHECK(dk::check_locks(beyond.grid, beyond.level).trap == dk::List<int>{0});
  const LockedMap line = as_one_lock("..L../@kL.>");
  const dk::Pacing pacing = dk::pacing(line.grid, line.level).value();
  CHECK(pacing.opened == dk::List<int>{0});
  CHECK(pacing.critical_path.size() == 5);
}

TEST_CASE("A tree of zones with each small key in front of its lock needs no search") {
  dk::Rng rng(2);
  for (int round = 0; round < 300; ++round) {
    // A maze at twice the size, so that a lock across a passage has two tiles.
    dk::Grid maze(15, 15);
    dk::generate<dk::Schmidt>(maze, rng);
    dk::Grid grid(30, 30);
    for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
      grid.set(p, maze.get({p.x / 2, p.y / 2}));
    }
    dk::Layout level;
    level.start = {2, 2};
    const test::Walk walk(maze, {1, 1});
    int group = 0;
    for (const dk::Point p : walk.order) {
      if ((p.x + p.y) % 2 == 0 || !rng.chance(0.5)) continue;
      // Some passages join the first lock, whose key is at the start.
      const bool is_far = group > 0 && rng.chance(0.2);
      const int number = is_far ? 1 : ++group;
      const dk::Point across = p.x % 2 == 0 ? dk::Point{0, 1} : dk::Point{1, 0};
      level.locks.push_back({p * 2, dk::small_key, number});
      level.locks.push_back({p * 2 + across, dk::small_key, number});
      for (const dk::Point side : test::sides) {
        if (is_far || walk.steps[p + side] != walk.steps[p] - 1) continue;
        level.keys.push_back({group == 1 ? level.start : (p + side) * 2, dk::small_key});
      }
    }
    REQUIRE(dk::check_locks(grid, level, {.max_work = 0}).safe);
  }
}

TEST_CASE("A small lock on every door of a dungeon takes little search") {
  dk::Grid grid(81, 51);
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    LockedMap map(".");
    map.level = lock_every_door(grid, seed, 3);
    map.grid = grid;
    CAPTURE(seed);
    const dk::LockCheck verdict = dk::check_locks(grid, map.level, {.max_work = 1'000'000});
    if (!verdict) REQUIRE(test::is_trap(map.grid, map.level, verdict.trap));
    if (seed == 4) CHECK_FALSE(verdict.safe);
  }
}

TEST_CASE("A search past max_work is refused") {
  const LockedMap map(".L@kL>");
  using test::mentions;
  const auto error_with = [&](std::int64_t most) {
    return test::error_of([&] { return dk::check_locks(map.grid, map.level, {.max_work = most}); });
  };
  CHECK(mentions(error_with(2), "no answer within max_work, which is 2 steps"));
  CHECK(mentions(error_with(-1), "at least 0"));
  CHECK(mentions(dk::pacing(map.grid, map.level, {.max_work = 2}).error().what(), "max_work"));
  CHECK_FALSE(dk::check_locks(map.grid, map.level, {.max_work = 100}).safe);
}

TEST_CASE("check_locks refuses locks and keys that cannot be where they are") {
  const auto error_after = [](auto spoil) {
    LockedMap map("@aA#");
    spoil(map.level);
    return test::error_of([&] { return dk::check_locks(map.grid, map.level); });
  };
  using test::mentions;
  CHECK(mentions(error_after([](dk::Layout& l) { l.locks[0].at = {9, 9}; }), "lock at (9, 9)"));
  CHECK(mentions(error_after([](dk::Layout& l) { l.locks.push_back({{2, 0}, 1}); }), "to itself"));
  CHECK(mentions(error_after([](dk::Layout& l) { l.start = {2, 0}; }), "not the start"));
  CHECK(mentions(error_after([](dk::Layout& l) { l.start = {-1, 0}; }), "start at (-1, 0)"));
  CHECK(mentions(error_after([](dk::Layout& l) { l.keys[0].at = {3, 0}; }), "key at (3, 0)"));
  CHECK(mentions(error_after([](dk::Layout& l) { l.keys[0].kind = -2; }), "kind -2"));
  CHECK(mentions(error_after([](dk::Layout& l) { l.exit = {3, 0}; }), "goal at (3, 0)"));
  CHECK(mentions(error_after([](dk::Layout& l) { l.locks[0].group = -1; }), "group -1"));
  const auto mix_kinds = [](dk::Layout& l) { l.locks = {{{1, 0}, 0, 7}, {{2, 0}, 1, 7}}; };
  CHECK(mentions(error_after(mix_kinds), "one kind"));
}

}  // namespace lock_check_test
}  // namespace
