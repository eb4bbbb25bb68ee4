// Locks where loops or open ground leave too few single gates.
#include <delvekit/level_design.hpp>

#include "support/generators.hpp"
#include "support/lair.hpp"
#include "support/promises.hpp"
#include "support/slow_locks.hpp"
#include "support/testing.hpp"

namespace wide_locks {

TEST_CASE("the default locks suit every generator and seed from 61x31, after Loops too") {
  std::vector<test::NamedGenerator> generators = test::catalog_generators();
  generators.push_back(test::named("large rooms", dk::Bsp{.min_room = 7}));
  generators.push_back(test::named<test::BraidedMaze>("a braided maze"));
  int wide = 0;
  int in_rooms = 0;
  for (const test::NamedGenerator& generator : generators) {
    for (std::uint64_t seed = 0; seed < (generator.perfect ? 6 : 48); ++seed) {
      CAPTURE(generator.name, seed);
      dk::Grid grid = seed % 3 == 0 ? dk::Grid(80, 50) : dk::Grid(61, 31);
      dk::Rng rng(seed);
      dk::Layout level = dk::generate(grid, rng, generator);
      if (seed % 2 == 0) dk::apply<dk::Loops>(grid, rng, level);
      const dk::Grid before = grid;
      dk::apply<dk::Locks>(grid, rng, level, {.keys = static_cast<dk::Keys>(seed / 2 % 3)});
      REQUIRE(grid == before);
      REQUIRE(level.keys.size() == 3);
      REQUIRE(test::broken_promise(grid, level).empty());
      REQUIRE(dk::check_locks(grid, level, {.everywhere = true}).safe);
      if (seed < 6) REQUIRE(!test::can_be_trapped(grid, level));
      for (std::size_t i = 0; i < level.locks.size(); ++i) {
        const dk::Lock& lock = level.locks[i];
        // Shaped rooms may lie open to each other, with no door or passage to lock.
        in_rooms +=
            level.room_parts.empty() && level.room_at(lock.at) != dk::no_room && i < 3 ? 1 : 0;
        // A further tile names the first of its lock.
        const std::size_t first = i < 3 ? i : static_cast<std::size_t>(lock.group - 1);
        REQUIRE(lock.kind == level.keys.at(first).kind);
        REQUIRE(lock.group == level.locks[first].group);
      }
      wide += level.locks.size() > 3 ? 1 : 0;
    }
  }
  CHECK(wide > 100);
  CHECK(in_rooms < 5);  // only where the rooms are few and large
}

TEST_CASE("wide locks that crowd a level shut no key away") {
  const auto require_safe = [](const dk::AnyGenerator& first, dk::Size size, int count,
                               std::uint64_t seed) {
    CAPTURE(seed);
    dk::Grid grid(size.width, size.height);
    dk::Rng rng(seed);
    dk::Layout level = dk::generate(grid, rng, first);
    dk::apply<dk::Locks>(grid, rng, level,
                         {.count = count, .keys = static_cast<dk::Keys>(seed / 10 % 3)});
    REQUIRE(dk::check_locks(grid, level, {.everywhere = true}).safe);
    REQUIRE(test::broken_promise(grid, level).empty());
  };
  // In these, the cheapest cut round the earlier gates also closes off some other place.
  require_safe(dk::Rogue{}, {21, 19}, 7, 3974);
  require_safe(dk::Rogue{}, {31, 25}, 12, 3449);
  require_safe(dk::Rogue{}, {61, 31}, 11, 3714);
  require_safe(dk::Recipe{dk::Bsp{}, dk::Loops{}}, {61, 31}, 11, 984);
}

TEST_CASE("the default locks fit where the walk to the goal has room for only one") {
  dk::Grid grid(61, 31);
  for (const int seed : {45770, 57558, 74590}) {
    dk::Rng rng(static_cast<std::uint64_t>(seed));
    dk::Layout level = dk::generate<dk::Delve>(grid, rng, {.depth = 1 + seed % 12});
    dk::apply<dk::Locks>(grid, rng, level);
    REQUIRE(level.keys.size() == 3);
    REQUIRE(test::broken_promise(grid, level).empty());
  }
}

TEST_CASE("passes after wide locks leave them barring the way") {
  dk::Grid grid(61, 31);
  const dk::Recipe later{dk::Loops{.count = 9, .min_saving = 4},
                         dk::Widen{.width = 4},
                         dk::Holes{},
                         dk::Pillars{},
                         dk::Thicken{},
                         dk::Narrow{},
                         dk::Prune{1}};
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const dk::AnyGenerator first = seed % 2 == 0 ? dk::AnyGenerator(dk::Caves{}) : dk::Rogue{};
    const dk::Layout level =
        dk::generate(grid, dk::Rng(seed), dk::Recipe{first, dk::Locks{}, later});
    REQUIRE(test::broken_promise(grid, level).empty());
  }
}

TEST_CASE("pruning leaves something behind every lock") {
  dk::Grid grid(41, 31);
  const dk::Recipe recipe{dk::Backtracker{},
                          dk::Locks{.count = 5, .keys = dk::Keys::interchangeable}, dk::Prune{1}};
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const dk::Layout level = dk::generate(grid, dk::Rng(seed), recipe);
    REQUIRE(level.locks.size() == 5);
    REQUIRE(test::broken_promise(grid, level).empty());
  }
  // This lock has three tiles before it, and one behind.
  dk::Grid hall = test::map_of("#######/###.###/###.###/#.....#/#.....#/#######");
  dk::Layout level;
  level.start = {1, 4};
  level.locks = {{{3, 3}}};
  level.keys = {{{5, 4}}};
  dk::apply<dk::Prune>(hall, dk::Rng(1), level, {1});
  CHECK(hall == test::map_of("#######/#######/###.###/#.....#/#.....#/#######"));
}

/// A start on a prefab's doorstep, with no other way out, leaves no tile for the first key.
bool is_shut_in(const dk::Grid& grid, const dk::Layout& level) {
  const dk::Regions parts = dk::regions(grid, [&](dk::Point p, dk::Tile tile) {
    return dk::is_walkable(tile) &&
           std::ranges::none_of(level.prefabs,
                                [=](const dk::PrefabSite& it) { return it.bounds.contains(p); });
  });
  return parts[parts.at(level.start)].area < 4;
}

TEST_CASE("a guarded prefab is locked on all its doors, and the goal is barred besides") {
  dk::Grid grid(61, 41);
  const dk::Shaped<dk::AnyGenerator> shaped{.generator = dk::RoomPacker{},
                                            .prefabs = {{.prefab = test::lair(), .doors = 3}}};
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    dk::Rng rng(seed);
    dk::Layout level = dk::generate(grid, rng, shaped);
    const dk::Point boss = *level.marker("boss");
    const dk::Point goal = dk::furthest(grid, level.start).at;
    if (is_shut_in(grid, level)) continue;
    dk::apply<dk::Locks>(grid, rng, level, {.count = 1, .goal = goal, .guard = "boss"});
    REQUIRE(test::broken_promise(grid, level).empty());
    REQUIRE(!test::Player(grid, level, level.start).has_reached(boss));
    REQUIRE(level.keys.size() <= 2);
  }
}

TEST_CASE("several guarded prefabs may lie on one loop, or right beside the start") {
  dk::Grid grid(61, 31);
  const auto lairs = [](const dk::AnyGenerator& generator, int count, int doors) {
    return dk::Shaped<dk::AnyGenerator>{.generator = generator,
                                        .prefabs = {{test::lair(), count, doors}}};
  };
  const dk::Locks guard{.guard = "boss"};
  for (std::uint64_t seed = 0; seed < 110; ++seed) {
    CAPTURE(seed);
    dk::Rng rng(seed);
    dk::Layout level =
        dk::generate(grid, rng, seed % 2 == 0 ? lairs(dk::Rogue{}, 2, 1) : lairs(dk::Bsp{}, 3, 3));
    if (seed % 2 != 0) dk::apply<dk::Loops>(grid, rng, level);
    if (is_shut_in(grid, level)) continue;
    dk::apply(grid, rng, level, guard);
    REQUIRE(test::broken_promise(grid, level).empty());
    const test::Player keyless(grid, level, level.start);
    for (const dk::Marker& marker : level.markers) REQUIRE(!keyless.has_reached(marker.at));
  }
}

TEST_CASE("the goal is not put on the lock round a marker in a passage") {
  dk::Grid grid = test::map_of(
      "###############/#.............#/#.###########.#/#.............#/###############");
  dk::Layout level;
  level.start = {1, 1};
  level.markers = {{"boss", {9, 3}}};
  dk::apply<dk::Locks>(grid, dk::Rng(), level, {.count = 1, .guard = "boss"});
  CHECK(test::broken_promise(grid, level).empty());
  CHECK(std::ranges::count(level.locks, level.marker("goal"), &dk::Lock::at) == 0);
}

TEST_CASE("only a level with no room for its locks is an error, whatever the seed") {
  dk::Grid hall(40, 9);
  hall.fill({1, 1, 38, 7}, dk::Tile::floor);
  dk::Layout bare;
  bare.start = {1, 4};
  bare.rooms.push_back({{1, 1, 38, 7}});
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    dk::Layout level = bare;
    dk::apply<dk::Locks>(hall, dk::Rng(seed), level, {.count = 8});
    REQUIRE(level.keys.size() == 8);
    REQUIRE(test::broken_promise(hall, level).empty());

    const auto refusal = [&](const dk::Locks& locks) {
      level = bare;
      return std::string(dk::try_apply(hall, dk::Rng(seed), level, locks).value().what());
    };
    CHECK(test::mentions(refusal({.count = 60}), "room was found for only"));
    CHECK(test::mentions(refusal({.count = INT_MAX}), "at most 64 wide locks"));
    CHECK(test::mentions(refusal({.count = 1, .goal = dk::Point{2, 4}}), "put them further apart"));
    dk::apply<dk::Locks>(hall, dk::Rng(seed), level,
                         {.allow_fewer = true, .goal = dk::Point{2, 4}});
    CHECK(level.locks.empty());
  }
}

TEST_CASE("a minimum cut is as cheap as the cheapest of all sets of tiles") {
  using dk::detail::MinCut;
  dk::Rng rng(1);
  for (int round = 0; round < 60; ++round) {
    dk::Grid grid = test::noise({5, 3}, 0.1, rng);
    const dk::Point from{0, 1};
    const dk::Point to{4, 1};
    grid.set(from, dk::Tile::floor);
    const std::vector<dk::Point> tiles = test::Walk(grid, from).order;
    if (std::ranges::count(tiles, to) == 0) continue;
    const dk::detail::WalkTree walks(grid, [&](auto add) { add(from); }, {});
    dk::detail::Buffer<int> prices(walks.count(), {});
    for (int& price : prices) price = rng.between(1, 9);
    prices[0] = MinCut::source;
    prices[walks.rank_of(to)] = MinCut::sink;

    const auto price_of = [&](auto is_cut) {
      dk::Grid shut = grid;
      int sum = 0;
      for (dk::detail::Rank tile = 1; tile < walks.count(); ++tile) {
        if (prices[tile] < 0 || !is_cut(tile)) continue;
        shut.set(walks.point_of(tile), dk::Tile::wall);
        sum += prices[tile];
      }
      return test::Walk(shut, from).steps[to] < 0 ? sum : INT_MAX;
    };
    int least = INT_MAX;
    for (unsigned set = 0; set < 1U << walks.count(); set += 2)
      least = std::min(least, price_of([=](unsigned tile) { return (set >> tile & 1) != 0; }));
    const std::array<dk::detail::Rank, 1> rim{0};
    dk::detail::Buffer<dk::detail::Rank> cut;
    REQUIRE(MinCut(walks, {}).find(rim, prices, cut));
    REQUIRE(price_of([&](unsigned tile) {
              return std::count(cut.begin(), cut.end(), tile) != 0;
            }) == least);
  }
}

}  // namespace wide_locks
