// The graphs that Cyclic makes up, before any layout.
#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include <delvekit/world/cyclic.hpp>

#include "support/heap.hpp"
#include "support/testing.hpp"

namespace {
namespace cycles_test {

using dk::Pattern;
using dk::WayKind;

constexpr dk::Size roomy{400, 300};

/// What a walker of the graph may not do.
struct Limits {
  int avoid = dk::no_room;
  std::string_view avoid_name{};
  bool secrets = false;
  /// Every key is in hand, or else those that it walks to.
  bool all_keys = false;
  int lost_key = dk::no_room;
};

std::string_view name_of(const dk::Flow& flow, int room) {
  return flow.rooms.at(static_cast<std::size_t>(room)).name.view();
}

/// The fewest ways to each room that a walker gets to.
std::map<int, int> walk(const dk::Flow& flow, int start, const Limits& limits = {}) {
  std::map<int, int> steps{{start, 0}};
  for (bool changed = true; std::exchange(changed, false);) {
    const auto go = [&](int from, int to) {
      if (!steps.contains(from) || to == limits.avoid || name_of(flow, to) == limits.avoid_name)
        return;
      if (steps.contains(to) && steps[to] <= steps[from] + 1) return;
      steps[to] = steps[from] + 1;
      changed = true;
    };
    for (const dk::Way& way : flow.ways) {
      if (way.kind == WayKind::secret && !limits.secrets) continue;
      const bool has_key = limits.all_keys || steps.contains(way.key_room);
      if (way.kind == WayKind::locked && (!has_key || way.key_room == limits.lost_key)) continue;
      if (way.kind != WayKind::shortcut) go(way.from, way.to);
      go(way.to, way.from);
    }
  }
  return steps;
}

std::vector<dk::Way> locks_of(const dk::Flow& flow, int from = dk::no_room) {
  std::vector<dk::Way> found;
  for (const dk::Way& way : flow.ways) {
    if (way.kind == WayKind::locked && (from == dk::no_room || way.from == from))
      found.push_back(way);
  }
  return found;
}

bool has(const auto& rooms, int room) { return std::ranges::count(rooms, room) == 1; }

bool is_shortcut(const dk::Flow& flow, int from, int to) {
  return std::ranges::count(flow.ways, dk::Way{from, to, WayKind::shortcut}) == 1;
}

/// The same flow with every shortcut opened.
dk::Flow opened(dk::Flow flow) {
  for (dk::Way& way : flow.ways) {
    if (way.kind == WayKind::shortcut) way.kind = WayKind::door;
  }
  return flow;
}

void check_purpose(const dk::CyclicFlow& flow, const dk::Cycle& cycle) {
  const auto comes_only_by = [&](int room, int by) {
    return !walk(flow, 0, {.avoid = by, .secrets = true}).contains(room);
  };
  const auto length = [&](const dk::Flow& in, const Limits& limits) {
    return walk(in, cycle.from, limits).at(cycle.to);
  };
  const int brief = static_cast<int>(cycle.short_arc.size()) + 1;
  const Limits keyed{.all_keys = true};
  switch (cycle.pattern) {
    case Pattern::lock_first: {
      const int key = cycle.long_arc.front();
      REQUIRE(std::ranges::count(locks_of(flow, cycle.to), key, &dk::Way::key_room) == 1);
      REQUIRE(comes_only_by(key, cycle.to));
      REQUIRE(is_shortcut(flow, cycle.from, key));
      break;
    }
    case Pattern::two_keys: {
      const dk::Way outer = locks_of(flow, cycle.to).at(0);
      const dk::Way inner = locks_of(flow, outer.to).at(0);
      REQUIRE(has(cycle.short_arc, outer.key_room));
      REQUIRE(has(cycle.long_arc, inner.key_room));
      REQUIRE(!comes_only_by(outer.key_room, inner.key_room));
      REQUIRE(!comes_only_by(inner.key_room, outer.key_room));
      break;
    }
    case Pattern::way_back:
      for (const int room : cycle.long_arc) REQUIRE(comes_only_by(cycle.to, room));
      for (const int room : cycle.short_arc) REQUIRE(comes_only_by(room, cycle.to));
      REQUIRE(length(flow, keyed) > brief);
      REQUIRE(walk(flow, cycle.to).at(cycle.from) == brief);
      break;
    case Pattern::false_goal: {
      const int decoy = cycle.short_arc.back();
      REQUIRE(name_of(flow, decoy) == "false goal");
      REQUIRE(walk(flow, cycle.from).at(decoy) < length(flow, keyed));
      REQUIRE(length(flow, keyed) == length(flow, {.avoid = decoy, .all_keys = true}));
      REQUIRE(length(opened(flow), keyed) == brief);
      break;
    }
    case Pattern::hidden_shortcut:
      REQUIRE(length(flow, {.secrets = true}) == brief);
      REQUIRE(length(flow, {}) > brief);
      break;
    case Pattern::danger:
      for (const int room : cycle.short_arc) REQUIRE(name_of(flow, room) == "hazard");
      REQUIRE(length(flow, {}) == brief);
      REQUIRE(length(flow, {.avoid_name = "hazard"}) > brief);
      break;
    case Pattern::gambit: {
      const int treasure = cycle.long_arc.back();
      const int guard = cycle.long_arc.end()[-2];
      REQUIRE(name_of(flow, treasure) == "treasure");
      REQUIRE(name_of(flow, guard) == "guard");
      REQUIRE(comes_only_by(treasure, guard));
      REQUIRE(!comes_only_by(1, guard));
      REQUIRE(is_shortcut(flow, cycle.to, treasure));
      break;
    }
    case Pattern::two_ways:
      REQUIRE(cycle.long_arc.size() - cycle.short_arc.size() <= 1);
      REQUIRE(!comes_only_by(1, cycle.short_arc.front()));
      REQUIRE(!comes_only_by(1, cycle.long_arc.front()));
      break;
  }
}

dk::Patterns only(Pattern pattern) {
  const auto is = [&](int index) { return static_cast<int>(pattern) == index ? 1 : 0; };
  return {is(0), is(1), is(2), is(3), is(4), is(5), is(6), is(7)};
}

TEST_CASE("each pattern of Cyclic has its purpose, however it is nested") {
  std::map<Pattern, int> nested;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    const dk::Cyclic cyclic{.rooms = 7 + static_cast<int>(seed % 40)};
    const dk::CyclicFlow flow = cyclic.flow(roomy, dk::Rng(seed));
    int index = 0;
    for (const dk::Cycle& cycle : flow.cycles) {
      CAPTURE(dk::name_of(cycle.pattern).data());
      check_purpose(flow, cycle);
      REQUIRE(cycle.parent < index);
      REQUIRE((cycle.parent >= 0) == (index++ > 0));
      nested[cycle.pattern] += cycle.parent >= 0 ? 1 : 0;
    }
  }
  for (std::uint8_t i = 0; i < 8; ++i) CHECK(nested[Pattern{i}] >= 10);
}

TEST_CASE("Cyclic uses only the patterns that have a weight") {
  for (std::uint8_t i = 0; i < 8; ++i) {
    for (const int rooms : {7, 8, 13, 30}) {
      const dk::Cyclic cyclic{.rooms = rooms, .patterns = only(Pattern{i})};
      const dk::CyclicFlow flow = cyclic.flow(roomy, dk::Rng(i));
      REQUIRE(std::ssize(flow.rooms) == rooms);
      REQUIRE(std::ssize(flow.cycles) >= rooms / 10);
      for (const dk::Cycle& cycle : flow.cycles) {
        REQUIRE(cycle.pattern == Pattern{i});
        check_purpose(flow, cycle);
      }
    }
  }
}

TEST_CASE("a cyclic flow has exactly its rooms and locks, and the goal takes every key") {
  dk::Rng dice(7);
  int made = 0;
  for (int round = 0; round < 600; ++round) {
    CAPTURE(round);
    const auto weight = [&] { return dice.below(3); };
    const int rooms = dice.between(7, round % 20 == 0 ? 100 : 30);
    const int locks = dice.below(rooms * 2 / 5 + 1);
    const dk::Cyclic cyclic{
        rooms,
        locks,
        {weight(), weight(), weight(), weight(), weight(), weight(), weight(), weight()}};
    if (cyclic.validate(roomy)) continue;
    ++made;
    const dk::CyclicFlow flow = cyclic.flow(roomy, dice);
    REQUIRE(std::ssize(flow.rooms) == rooms);
    REQUIRE(std::ssize(locks_of(flow)) == locks);
    REQUIRE(flow.ways.size() == flow.rooms.size() - 1 + flow.cycles.size());
    REQUIRE((name_of(flow, 0) == "entrance" && name_of(flow, 1) == "boss" && flow.goal == 1));
    REQUIRE(walk(flow, 0, {.secrets = true}).size() == flow.rooms.size());
    REQUIRE(walk(flow, 0, {.avoid_name = "hazard"}).contains(1));

    std::map<int, std::set<int>> beside;
    for (const dk::Way& way : flow.ways) {
      REQUIRE((beside[way.from].insert(way.to).second && beside[way.to].insert(way.from).second));
    }
    REQUIRE(std::ranges::all_of(beside, [](const auto& it) { return it.second.size() <= 4; }));
    for (const dk::Way& lock : locks_of(flow)) {
      REQUIRE(name_of(flow, lock.key_room) == "key");
      REQUIRE(!walk(flow, 0, {.secrets = true, .lost_key = lock.key_room}).contains(1));
      REQUIRE(!walk(flow, 0, {.secrets = true, .all_keys = true, .lost_key = lock.key_room})
                   .contains(lock.to));
    }
    if (locks > 0) REQUIRE(std::ranges::count(locks_of(flow), 1, &dk::Way::to) == 1);
  }
  CHECK(made > 300);
}

TEST_CASE("Cyclic refuses counts that its patterns cannot make") {
  const auto refusal = [](const dk::Cyclic& cyclic) {
    return test::error_of([&] { return cyclic.flow(roomy, dk::Rng(1)); });
  };
  CHECK(test::mentions(refusal({.rooms = 6}), "rooms is 6"));
  CHECK(test::mentions(refusal({.rooms = 10, .locks = 3}), "3 locks take at least 11 rooms"));
  CHECK(test::mentions(refusal({.locks = 3, .patterns = {.lock_first = 0}}), "must be even"));
  CHECK(test::mentions(refusal({.locks = 1, .patterns = only(Pattern::danger)}), "needs a weight"));
  CHECK(test::mentions(refusal({.locks = 0, .patterns = only(Pattern::two_keys)}), "locks is 0"));
  CHECK(test::mentions(refusal({.patterns = only(Pattern{8})}), "no weight above 0"));
  CHECK(test::mentions(refusal({.patterns = {.gambit = -1}}), "patterns.gambit is -1"));
}

TEST_CASE("a cyclic flow needs only the caller's arena") {
  test::CountingArena arena;
  const std::size_t before = test::global_allocations();
  static_cast<void>(dk::Cyclic{}.flow({81, 51}, dk::Rng(1), arena));
  CHECK(test::global_allocations() == before);
  CHECK(arena.live == 0);
}

}  // namespace cycles_test
}  // namespace
