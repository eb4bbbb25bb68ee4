// Each allocation fails in turn, in an arena that throws and in one that returns null.
#include <functional>

#include <delvekit/io/pixels.hpp>
#include <delvekit/level_design.hpp>

#include "passes/subjects.hpp"
#include "subjects.hpp"
#include "support/failing_arena.hpp"
#include "support/testing.hpp"

namespace {
namespace no_memory_test {

using test::each_turn;
using test::fail_each;
using test::FailingArena;

struct Level {
  template <class A>
  explicit Level(const A& generator, dk::Size size = {41, 27}) : grid(size.width, size.height) {
    dk::Rng rng(1);
    layout = dk::generate(grid, rng, generator);
  }

  dk::Grid grid;
  dk::Layout layout;
};

TEST_CASE("no generator leaks or returns a level when memory runs out") {
  for (const test::Subject& subject : test::subjects()) {
    for (const bool random : {false, true}) {
      fail_each(subject.name, [&](dk::Arena arena) {
        dk::Grid grid(41, 27, arena);
        dk::Rng rng(1);
        static_cast<void>(subject.generate(grid, rng, random ? &rng : nullptr, arena));
      });
    }
  }
}

TEST_CASE("no compound generator leaks or returns a level when memory runs out") {
  const auto check = [](std::string_view name, const auto& generator) {
    fail_each(name, [&](dk::Arena arena) {
      dk::BitGrid grid(41, 27, arena);
      dk::Rng rng(1);
      dk::generate(grid, rng, generator, arena);
    });
  };
  const dk::Mask ellipse = dk::Mask::ellipse({41, 27});
  const char* const drawing = "##?##\n#.B.#\n#####";
  const dk::PrefabPlan plan{dk::Prefab::from_text(drawing, {{'B', "boss"}}).value()};
  check("Recipe", dk::Recipe{dk::Caves{}, dk::Narrow{}, dk::Locks{.allow_fewer = true}});
  check("Scaled", dk::Scaled{dk::Backtracker{}});
  check("BestOf", dk::BestOf{dk::Bsp{}, 2, [](const dk::Grid& /*level*/) { return 0; }});
  check("Shaped", dk::Shaped<dk::Bsp>{.mask = ellipse, .prefabs = {plan}});
  check("Patchwork", dk::Patchwork<dk::Backtracker, dk::Caves>{ellipse});
  fail_each("Floors", [](dk::Arena arena) {
    dk::Grid grid(41, 27);
    dk::Floors(1, grid.size()).generate<dk::Bsp>(grid, 0, {}, arena);
  });
  fail_each("Prefab", [&](dk::Arena arena) {
    static_cast<void>(dk::Prefab::from_text(drawing, {{'B', "boss"}}, {}, arena));
  });
}

TEST_CASE("a pass that runs out of memory leaves the level as it was") {
  for (Level level : {Level(dk::Bsp{}), Level(dk::Backtracker{}), Level(dk::Caves{})}) {
    if (!level.layout.doors.empty()) level.grid.set(level.layout.doors[0].at, dk::Tile::wall);
    for (const test::PassSubject& pass : test::pass_subjects()) {
      for (const bool scratch_elsewhere : {false, true}) {
        each_turn(pass.name, [&](FailingArena& arena) {
          test::CountingArena other;
          dk::Grid grid = level.grid;
          dk::Layout layout(arena);
          layout = level.layout;
          dk::Rng rng(1);
          const dk::Arena scratch = scratch_elsewhere ? dk::Arena(other) : dk::Arena(arena);
          if (arena.fails([&] { pass.apply(grid, rng, &layout, nullptr, scratch); })) {
            REQUIRE((grid == level.grid && layout == level.layout));
          }
          REQUIRE((other.live == 0 && layout.arena() == dk::Arena(arena)));
        });
      }
    }
  }
}

TEST_CASE("no query leaks or returns an answer when memory runs out") {
  const Level level(dk::Recipe{dk::Bsp{}, dk::Locks{.keys = dk::Keys::mixed, .allow_fewer = true}});
  const dk::Grid& grid = level.grid;
  const dk::Point start = level.layout.start;
  const dk::Point end = dk::furthest(grid, start).at;
  const auto check = [](std::string_view name, const auto& query) {
    fail_each(name, [&](dk::Arena arena) { static_cast<void>(query(arena)); });
  };
  using dk::Arena;
  check("autotile", [&](Arena in) { return dk::autotile(grid, {}, in); });
  check("check_locks", [&](Arena in) { return dk::check_locks(grid, level.layout, {}, in); });
  check("chokepoints", [&](Arena in) { return dk::chokepoints(grid, {}, in); });
  check("dead_ends", [&](Arena in) { return dk::dead_ends(grid, dk::walkable, in); });
  check("distance_map", [&](Arena in) { return dk::distance_map(grid, start, {}, in); });
  check("field_of_view", [&](Arena in) { return dk::field_of_view(grid, start, 9, {}, in); });
  check("find_path", [&](Arena in) { return dk::find_path(grid, start, end, {}, in); });
  check("from_text", [&](Arena in) { return dk::from_text(dk::to_text(grid), {}, in); });
  check("furthest", [&](Arena in) { return dk::furthest(grid, start, {}, in); });
  check("furthest_pair", [&](Arena in) { return dk::furthest_pair(grid, dk::walkable, in); });
  check("metrics", [&](Arena in) { return dk::metrics(grid, {}, in); });
  check("pacing", [&](Arena in) { return dk::pacing(grid, level.layout, {}, in); });
  check("regions", [&](Arena in) { return dk::regions(grid, dk::walkable, in); });
  check("to_pixels", [&](Arena in) { return dk::to_pixels(grid, level.layout, {}, in); });
  check("wall_segments", [&](Arena in) { return dk::wall_segments(grid, {}, in); });
  check("random_tiles", [&](Arena in) {
    dk::Rng rng(1);
    return dk::random_tiles(grid, rng, 500, {.from = start, .apart = 2, .solid = true}, in);
  });
}

TEST_CASE("a replay is whole or not made, and playing it takes no memory") {
  each_turn("watch", [](FailingArena& arena) {
    dk::Rng rng(1);
    std::optional<dk::Replay> replay;
    if (arena.fails([&] { replay = dk::watch<dk::Bsp>({41, 27}, rng, {}, arena); })) return;
    arena.until_failure = 0;
    replay->finish();
    replay->seek(3);
    replay->finish();
    REQUIRE(replay->grid() == Level(dk::Bsp{}).grid);
  });
}

/// All that an object says about the tiles of the larger map.
using Answers = std::vector<std::int64_t>;

Answers for_each_tile(const std::function<std::int64_t(dk::Point)>& ask) {
  Answers all;
  for (const dk::Point p : test::points_of({0, 0, 90, 70})) all.push_back(ask(p));
  return all;
}

enum class Left : bool { empty, as_it_was };

/// `use(object, level)` fails on a large level, both when the object is new and after a small one.
/// It must then be in the state named, and go on to give the answers that it would have given.
template <class Make, class Use, class Read>
void check_reuse(std::string_view name, Left left, Make make, Use use, Read read) {
  static const Level little(dk::Bsp{}, {15, 15});
  static const Level large(dk::Recipe{dk::Caves{.wall_chance = 0.2}, dk::Pillars{}}, {90, 70});
  for (const bool is_new : {true, false}) {
    auto sound = make(dk::Arena());
    const Answers empty = read(sound);
    if (!is_new) use(sound, little);
    const Answers before = read(sound);
    use(sound, large);
    const Answers after = read(sound);
    each_turn(name, [&](FailingArena& arena) {
      auto object = make(arena);
      if (!is_new) use(object, little);
      if (arena.fails([&] { use(object, large); })) {
        REQUIRE((read(object) == (left == Left::empty ? empty : before)));
        use(object, large);
      }
      REQUIRE((read(object) == after));
    });
  }
}

const std::array<dk::Movement, 4> movements{
    {{},
     {.moves = dk::Moves::eight},
     {.cost = [](dk::Point p) { return 1 + p.x % 3; }},
     {.moves = dk::Moves::eight, .cost = [](dk::Point p) { return 1 + p.x % 3; }}}};

TEST_CASE("a distance map is empty and usable after memory has run out") {
  for (const dk::Movement& movement : movements) {
    check_reuse(
        "DistanceMap", Left::empty, [](dk::Arena arena) { return dk::DistanceMap(arena); },
        [&](auto& map, const Level& level) {
          map.compute(level.grid, level.layout.start, movement);
        },
        [](const auto& map) {
          return for_each_tile([&](auto p) { return map.at(p).value_or(-1); });
        });
  }
}

TEST_CASE("a field of view is empty and usable after memory has run out") {
  check_reuse(
      "FieldOfView", Left::empty, [](dk::Arena arena) { return dk::FieldOfView(arena); },
      [](auto& view, const Level& level) {
        dk::Grid hall(level.grid.width(), level.grid.height() * 3);
        hall.fill(dk::bounds_of(hall), dk::Tile::floor);
        view.compute(hall, level.layout.start);
      },
      [](const auto& view) {
        Answers all = for_each_tile([&](dk::Point p) { return view.contains(p); });
        all.push_back(static_cast<std::int64_t>(view.size()));
        return all;
      });
}

TEST_CASE("regions are empty and usable after memory has run out") {
  check_reuse(
      "Regions", Left::empty, [](dk::Arena arena) { return dk::Regions(arena); },
      [](auto& regions, const Level& level) { regions.compute(level.grid, dk::Tile::wall); },
      [](const auto& regions) {
        Answers all = for_each_tile([&](dk::Point p) { return regions.at(p); });
        all.push_back(regions.count());
        return all;
      });
}

TEST_CASE("fog and light are unchanged and usable after memory has run out") {
  check_reuse(
      "FogOfWar", Left::as_it_was,
      [](dk::Arena arena) {
        return dk::FogOfWar({90, 70}, arena);
      },
      [](auto& fog, const Level& it) { fog.update(dk::field_of_view(it.grid, it.layout.start)); },
      [](const auto& fog) {
        return for_each_tile([&](auto p) { return static_cast<int>(fog.at(p)); });
      });
  dk::Grid hall(90, 70);
  hall.fill(dk::bounds_of(hall), dk::Tile::floor);
  check_reuse(
      "LightMap", Left::as_it_was,
      [](dk::Arena arena) {
        return dk::LightMap({90, 70}, arena);
      },
      [&](auto& light, const Level& level) {
        light.add(hall, {{45, 35}, level.grid.width()});
      },
      [](const auto& light) {
        return for_each_tile([&](dk::Point p) { return static_cast<int>(1000 * light.at(p)); });
      });
}

TEST_CASE("a pathfinder gives no path, and then the right one, when memory runs out") {
  const Level little(dk::Bsp{}, {15, 15});
  const Level large(dk::Caves{}, {90, 70});
  const dk::Point from = large.layout.start;
  const dk::Point to = dk::furthest(large.grid, from).at;
  for (const dk::Movement& movement : movements) {
    const std::optional<dk::Path> expected = dk::find_path(large.grid, from, to, movement);
    each_turn("Pathfinder", [&](FailingArena& arena) {
      dk::Grid grid = little.grid;
      dk::Pathfinder finder(grid, movement, arena);
      dk::Path path{dk::List<dk::Point>(dk::Arena(arena))};
      REQUIRE(finder.find(little.layout.start, dk::furthest(grid, little.layout.start).at, path));
      grid = large.grid;
      if (arena.fails([&] { finder.find(from, to, path); })) {
        REQUIRE(path == dk::Path{});
        finder.find(from, to, path);
      }
      REQUIRE(path == expected);
    });
  }
}

TEST_CASE("an endless world keeps no half-made chunk when memory runs out") {
  const auto check = []<class A>(const A& generator) {
    dk::Grid expected(20, 8);
    dk::Endless(1, generator, {.chunk_size = 32}).fill(expected, 20, 10);
    each_turn(dk::About<A>::info.name, [&](FailingArena& arena) {
      std::optional<dk::Endless<A>> world;
      dk::Grid grid(20, 8);
      arena.fails([&] {
        world.emplace(1, generator, dk::EndlessOptions{.chunk_size = 32}, arena);
        static_cast<void>(world->chunk_at(20, 10));
        world->fill(grid, 20, 10);
      });
      if (!world) return;
      world->fill(grid, 20, 10);
      REQUIRE(grid == expected);
    });
  };
  check(dk::Backtracker{});
  check(dk::Caves{});
  check(dk::Bsp{});
}

}  // namespace no_memory_test
}  // namespace
