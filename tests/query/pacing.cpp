#include <bit>

#include <delvekit/generate.hpp>
#include <delvekit/mazes/schmidt.hpp>
#include <delvekit/query/lock_check.hpp>
#include <delvekit/query/pacing.hpp>

#include "support/locked_map.hpp"
#include "support/slow_locks.hpp"

namespace {
namespace pacing_test {

using test::LockedMap;

/// A maze with a few walls knocked out, or noise; then locks and keys anywhere at all.
LockedMap random_level(dk::Rng& rng) {
  LockedMap map(".");
  map.grid = dk::Grid(9, 7);
  if (rng.chance(0.7)) {
    dk::generate<dk::Schmidt>(map.grid, rng);
    for (int n = rng.below(4); n > 0; --n) map.grid.set(rng.point_in({1, 1, 7, 5}), dk::Tile::door);
  } else {
    map.grid = test::noise({7, 5}, 0.25, rng);
    map.grid.fill({0, 0, 7, 1}, dk::Tile::floor);
  }
  std::vector<dk::Point> open = test::points_of(dk::bounds_of(map.grid));
  std::erase_if(open, [&](dk::Point p) { return !dk::is_walkable(map.grid.get(p)); });
  rng.shuffle(open);
  const auto anywhere = [&] { return open[rng.below(open.size())]; };
  const double numbered = rng.below(3) * 0.3;
  map.level.start = open.back();
  if (rng.chance(0.5)) map.level.exit = anywhere();
  for (std::size_t lock = rng.below(6U); lock > 0; --lock) {
    const int kind = rng.chance(numbered) ? rng.below(3) * 1'000'000'000 : dk::small_key;
    map.level.locks.push_back({open[lock], kind});
    if (rng.chance(0.9))
      map.level.keys.push_back({rng.chance(0.3) ? open.back() : anywhere(), kind});
  }
  return map;
}

/// Gives some locks further tiles: beside one that they have, or anywhere.
void widen_locks(LockedMap& map, dk::Rng& rng) {
  dk::List<dk::Lock>& locks = map.level.locks;
  const std::size_t count = locks.size();
  for (int tries = count == 0 ? 0 : 12; tries > 0; --tries) {
    const std::size_t lock = rng.below(count);
    const dk::Point p = rng.chance(0.5) ? locks[lock].at + test::sides.at(rng.below(4U))
                                        : rng.point_in(dk::bounds_of(map.grid));
    const auto is_here = [&](const dk::Lock& other) { return other.at == p; };
    if (!dk::is_walkable(map.grid.get(p)) || p == map.level.start) continue;
    if (std::ranges::any_of(locks, is_here)) continue;
    locks[lock].group = 2'000'000'000 - static_cast<int>(lock) * 1000;
    locks.push_back({p, locks[lock].kind, locks[lock].group});
  }
  rng.shuffle(locks);
}

/// Shortcuts anywhere that they may be, some of two tiles.
void add_shortcuts(LockedMap& map, dk::Rng& rng) {
  dk::Grid free = map.grid;
  for (const dk::Lock& lock : map.level.locks) free.set(lock.at, dk::Tile::wall);
  std::vector<dk::Point> needed{map.level.start};
  const auto add = [&](const dk::Shortcut& door) {
    if (!dk::is_walkable(free.get(door.at)) || !dk::is_walkable(free.get(door.far_side())) ||
        std::ranges::count(needed, door.at) != 0) {
      return false;
    }
    free.set(door.at, dk::Tile::wall);
    needed.push_back(door.far_side());
    map.level.shortcuts.push_back(door);
    return true;
  };
  for (int tries = 0; tries < 6; ++tries) {
    // The same numbers as the locks' groups, which must not matter.
    dk::Shortcut door{rng.point_in(dk::bounds_of(free)), dk::directions.at(rng.below(4U)),
                      2'000'000'000 - tries * 1000};
    const dk::Point step = dk::offset(door.opens_from);
    if (!add(door)) continue;
    door.at = door.at + dk::Point{step.y, step.x};
    if (!rng.chance(0.5) || !add(door)) map.level.shortcuts.back().group = 0;
  }
}

/// The shortcuts that a walk has opened.
class Unbarred {
 public:
  explicit Unbarred(const dk::Layout& level) : level_(level) {}

  void stand_on(dk::Point p) {
    for (const dk::Point door : test::shortcuts_from(level_, p)) open_.push_back(door);
  }
  [[nodiscard]] bool allows(dk::Point from, dk::Point to) const {
    return std::ranges::count(open_, to) != 0 ||
           std::ranges::none_of(level_.shortcuts, [=](const dk::Shortcut& door) {
             return door.at == to && door.far_side() != from;
           });
  }

 private:
  const dk::Layout& level_;
  std::vector<dk::Point> open_;
};

/// Whether a player could walk the critical path, and would open just the locks that it lists.
bool can_follow(const LockedMap& map, const dk::Pacing& pacing) {
  test::Play play(map.grid, map.level);
  dk::List<int> opened;
  Unbarred shortcuts(map.level);
  dk::Point last = map.level.start + dk::Point{1, 0};
  for (const dk::Point p : pacing.critical_path) {
    if (dk::manhattan(p, last) != 1 || !dk::is_walkable(map.grid.get(p))) return false;
    if (!shortcuts.allows(last, p)) return false;
    shortcuts.stand_on(p);
    last = p;
    std::size_t move = 0;
    for (const dk::Lock& lock : map.level.locks) {
      if (lock.at == p && !play.done()[move]) {
        if (!play.holds(lock.kind)) return false;
        play.make(move);
        opened.push_back(static_cast<int>(play.first_of(move)));
      }
      ++move;
    }
    for (const dk::Key& key : map.level.keys) {
      if (key.at == p) play.make(move);
      ++move;
    }
  }
  return pacing.critical_path.front() == map.level.start && last == map.level.exit &&
         opened == pacing.opened;
}

/// Whether these locks, but for one, can be opened in order and lead to the exit.
bool wins_without(const LockedMap& map, const dk::List<int>& order, int skipped) {
  test::Play play(map.grid, map.level);
  for (const int lock : order) {
    if (lock == skipped) continue;
    const test::Walk reach = play.walk();
    for (const std::size_t move : play.moves(reach)) {
      if (move >= map.level.locks.size()) play.make(move);
    }
    const std::vector<std::size_t> moves = play.moves(reach);
    if (std::ranges::count(moves, static_cast<std::size_t>(lock)) == 0) return false;
    play.make(static_cast<std::size_t>(lock));
  }
  return play.has_won(play.walk(), map.level.exit);
}

/// The fewest locks between the start and each room, found by opening every set of them.
std::vector<int> fewest_locks(const LockedMap& map) {
  std::vector<std::size_t> locks;
  for (std::size_t lock = 0; lock < map.level.locks.size(); ++lock) {
    if (test::Play(map.grid, map.level).first_of(lock) == lock) locks.push_back(lock);
  }
  std::vector<int> fewest(map.level.rooms.size(), -1);
  for (unsigned set = 0; set < 1U << locks.size(); ++set) {
    test::Play play(map.grid, map.level);
    for (std::size_t i = 0; i < locks.size(); ++i) {
      if ((set >> i & 1) != 0) play.make(locks[i]);
    }
    const test::Walk reach = play.walk();
    for (std::size_t room = 0; room < fewest.size(); ++room) {
      if (reach.steps[map.level.rooms[room].bounds.center()] < 0) continue;
      if (fewest[room] < 0 || std::popcount(set) < fewest[room]) fewest[room] = std::popcount(set);
    }
  }
  return fewest;
}

/// Whether each leg of the path, up to a key or a lock that is opened, is as short as can be. The
/// legs are taken from a whole search each, as the manual describes them.
bool has_shortest_legs(const LockedMap& map, const dk::Pacing& pacing) {
  test::Play play(map.grid, map.level);
  dk::Grid shut = map.grid;
  for (const dk::Lock& lock : map.level.locks) shut.set(lock.at, dk::Tile::wall);
  const std::size_t locks = map.level.locks.size();
  std::size_t at = 0;
  Unbarred shortcuts(map.level);
  const auto walk_to_nearest = [&](const std::vector<dk::Point>& targets) {
    const test::Walk walk(shut, pacing.critical_path.at(at), dk::walkable,
                          [&](dk::Point from, dk::Point to) { return shortcuts.allows(from, to); });
    const auto nearest = std::ranges::find_first_of(walk.order, targets);
    const std::size_t end = at + static_cast<std::size_t>(walk.steps[*nearest]);
    for (std::size_t i = at; i <= end; ++i) {
      shortcuts.stand_on(pacing.critical_path.at(i));
      for (std::size_t key = 0; key < map.level.keys.size(); ++key) {
        if (map.level.keys[key].at == pacing.critical_path.at(i)) play.make(locks + key);
      }
    }
    at = end;
    return std::ranges::count(targets, pacing.critical_path.at(at)) > 0;
  };
  for (const int index : pacing.opened) {
    const auto lock = static_cast<std::size_t>(index);
    const int kind = map.level.locks[lock].kind;
    std::vector<dk::Point> keys;
    for (std::size_t key = 0; key < map.level.keys.size(); ++key) {
      const dk::Key& it = map.level.keys[key];
      if (it.kind == kind && !play.done()[locks + key]) keys.push_back(it.at);
    }
    if (!play.holds(kind) && !walk_to_nearest(keys)) return false;
    play.make(lock);
    std::vector<dk::Point> tiles;
    for (std::size_t tile = 0; tile < locks; ++tile) {
      if (play.first_of(tile) == lock) tiles.push_back(map.level.locks[tile].at);
    }
    for (const dk::Point p : tiles) shut.set(p, dk::Tile::floor);
    if (!walk_to_nearest(tiles)) return false;
  }
  return walk_to_nearest({*map.level.exit}) && at + 1 == pacing.critical_path.size();
}

TEST_CASE("check_locks and pacing agree with a brute-force search on 20,000 levels") {
  dk::Rng rng(1);
  int safe = 0;
  for (int round = 0; round < 20'000; ++round) {
    const bool wide = round % 2 == 1;
    LockedMap map = random_level(rng);
    if (wide) widen_locks(map, rng);
    if (round % 3 == 0) add_shortcuts(map, rng);
    for (const dk::Point p : test::points_of(dk::bounds_of(map.grid))) {
      if (dk::is_walkable(map.grid.get(p))) map.level.rooms.push_back({{p.x, p.y, 1, 1}});
    }
    CAPTURE(wide, round);
    const dk::LockCheck verdict = dk::check_locks(map.grid, map.level);
    REQUIRE(verdict.safe != test::can_be_trapped(map.grid, map.level, map.level.exit));
    REQUIRE(
        (verdict.safe ? verdict.trap.empty() : test::is_trap(map.grid, map.level, verdict.trap)));
    safe += verdict.safe ? 1 : 0;
    if (!map.level.exit) continue;
    const dk::Result<dk::Pacing> paced = dk::pacing(map.grid, map.level);
    REQUIRE(paced.has_value() == verdict.safe);
    if (!paced) continue;
    REQUIRE(can_follow(map, *paced));
    REQUIRE(has_shortest_legs(map, *paced));
    for (const int lock : paced->opened) REQUIRE_FALSE(wins_without(map, paced->opened, lock));
    std::vector<int> depths;
    for (const dk::RoomDepth& room : paced->rooms) depths.push_back(room.locks);
    REQUIRE(depths == fewest_locks(map));
  }
  CHECK(safe > 6'000);
  CHECK(safe < 16'000);
}

TEST_CASE("pacing skips needless locks and gives each room its depth") {
  LockedMap map("..C.c@aA.bB.>/#####.#######/..###.#######");
  map.level.rooms = {{{0, 0, 2, 1}}, {{4, 0, 3, 1}}, {{11, 0, 2, 1}}, {{0, 2, 2, 1}}};
  const dk::Pacing pacing = dk::pacing(map.grid, map.level).value();
  CHECK(pacing.critical_path.size() == 8);
  CHECK(pacing.opened == dk::List<int>{1, 2});
  CHECK(pacing.rooms == dk::List<dk::RoomDepth>{{4, 1, false}, {0, 0, true}, {7, 2, true}, {}});

  const LockedMap detour("a.@A>");
  CHECK(dk::pacing(detour.grid, detour.level)->critical_path.size() == 7);
  const LockedMap plain("..@...");
  CHECK(dk::pacing(plain.grid, plain.level)->critical_path.back() == dk::Point{5, 0});
}

}  // namespace pacing_test
}  // namespace
