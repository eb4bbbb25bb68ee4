// What all passes promise.
#include <climits>
#include <limits>

#include "promises/subjects.hpp"
#include "subjects.hpp"
#include "support/heap.hpp"
#include "support/testing.hpp"

namespace {
namespace every_pass_test {

TEST_CASE("every pass keeps the promises of every generator, also after other passes") {
  const auto passes = test::pass_subjects();
  dk::Rng rng(1);
  for (const test::Subject& generator : test::subjects()) {
    for (std::size_t round = 0; round < 4 * passes.size(); ++round) {
      const dk::Point size = rng.point_in({3, 3, 50, 36});
      dk::Grid grid(size.x, size.y);
      auto level = generator.generate(grid, rng, round % 3 == 0 ? nullptr : &rng, {});
      if (!level) continue;
      const dk::Layout made = *level;
      for (std::size_t turn = 0; turn < 3; ++turn) {
        const auto& pass = passes[turn == 0 ? round % passes.size() : rng.below(passes.size())];
        const dk::Grid before = grid;
        const std::size_t rooms = level->rooms.size();
        pass.apply(grid, rng, &*level, &rng, {});
        if (const std::string fault = test::broken_promise(grid, *level); !fault.empty()) {
          FAIL(pass.name << " on " << generator.name << ": " << fault << "\n"
                         << dk::to_text(before) << dk::to_text(grid));
        }
        REQUIRE((level->rooms.size() <= rooms || pass.name == "Secrets"));
        REQUIRE((level->rooms.size() >= rooms ||
                 test::mentions("Lakes River CloseDiagonals", pass.name)));
        REQUIRE((level->start == made.start && level->exit == made.exit));
      }
    }
  }
}

TEST_CASE("no pass splits or merges the regions of a hand-drawn map, save Connect") {
  dk::Rng rng(2);
  for (const test::PassSubject& pass : test::pass_subjects()) {
    for (int round = 0; round < 300; ++round) {
      const dk::Point size = rng.point_in({0, 0, 20, 14});
      dk::Grid grid = test::noise({size.x, size.y}, rng.between(0, 8) / 10.0, rng);
      for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
        if (grid.get(p) != dk::Tile::wall && rng.chance(0.9)) grid.set(p, dk::Tile::floor);
      }
      const dk::Grid before = grid;
      pass.apply(grid, rng, nullptr, &rng, {});
      INFO(pass.name << "\n" << dk::to_text(before) << dk::to_text(grid));
      const int regions = dk::regions(before).count();
      if (pass.name == "Connect") {
        REQUIRE(dk::regions(grid).count() == std::min(regions, 1));
        continue;
      }
      // A dead end may be knocked through to another region.
      REQUIRE(dk::regions(grid).count() <= regions);
      REQUIRE((pass.name == "Braid" || dk::regions(grid).count() == regions));
      const dk::Rect inside = dk::bounds_of(grid).grown(-1);
      REQUIRE(std::ranges::all_of(test::points_of(dk::bounds_of(grid)), [&](dk::Point p) {
        return inside.contains(p) || grid.get(p) == before.get(p);
      }));
    }
  }
}

TEST_CASE("no pass buries a key or a marker, or leads round a lock") {
  dk::Rng rng(3);
  for (const test::PassSubject& pass : test::pass_subjects()) {
    for (int round = 0; round < 40; ++round) {
      dk::Grid grid(41, 31);
      dk::Layout level = round % 2 == 0 ? dk::generate<dk::Backtracker>(grid, rng)
                                        : dk::generate<dk::Bsp>(grid, rng, {.loop_chance = 0});
      const auto cuts = dk::chokepoints(grid, {.from = level.start});
      const dk::Point lock = cuts[rng.below(cuts.size())].at;
      const std::vector<dk::Point> open = test::Walk(grid, level.start).order;
      const dk::Point key = open[rng.below(open.size())];
      level.locks.push_back({lock});
      level.keys.push_back({key});
      level.markers.push_back({"far", open.back()});
      const auto sides = [&] {
        const auto zones = dk::regions(
            grid, [&](dk::Point p, dk::Tile tile) { return p != lock && dk::is_walkable(tile); });
        return std::pair(zones.connected(level.start, key),
                         zones.connected(level.start, open.back()));
      };
      const auto before = sides();
      pass.apply(grid, rng, &level, &rng, {});
      INFO(pass.name);
      REQUIRE(sides() == before);
      for (const dk::Point p : {lock, key, open.back()}) REQUIRE(dk::is_walkable(grid.get(p)));
    }
  }
}

TEST_CASE("given an arena, no pass touches the global heap") {
  for (const test::PassSubject& pass : test::pass_subjects()) {
    test::CountingArena arena;
    dk::Grid grid(60, 40);
    dk::Rng rng(4);
    {
      dk::Layout level = dk::generate<dk::Bsp>(grid, rng, {}, arena);
      grid.set(level.doors[0].at, dk::Tile::wall);
      const std::size_t before = test::global_allocations();
      pass.apply(grid, rng, &level, nullptr, {});
      pass.apply(grid, rng, nullptr, nullptr, arena);
      const std::size_t after = test::global_allocations();
      CHECK(after == before);
      CHECK(level.arena() == dk::Arena(arena));
    }
    CHECK(arena.live == 0);
  }
}

TEST_CASE("a bad option of any pass is named, and the largest good one works") {
  dk::for_each_pass([]<class P>(P pass) {
    dk::About<P>::options(pass, [&]<class T>(const dk::OptionInfo& info, T& member) {
      const auto problem_with = [&](T value) {
        dk::Grid grid(31, 21);
        dk::Rng rng(5);
        dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
        const auto before = std::pair(grid, rng);
        std::swap(member, value);
        const dk::Problem problem = dk::try_apply(grid, rng, level, pass);
        member = value;
        const bool sound =
            problem ? test::mentions(problem->what(), info.name) && before == std::pair(grid, rng)
                    : test::broken_promise(grid, level).empty();
        CHECK(sound);
        return problem.has_value();
      };
      if constexpr (std::is_same_v<T, double>) {
        for (const double bad : {-0.1, 1.1, std::numeric_limits<double>::quiet_NaN()}) {
          CHECK(problem_with(bad));
        }
      } else if constexpr (std::is_enum_v<T>) {
        CHECK(problem_with(static_cast<T>(info.choices.size())));
      } else if constexpr (!std::is_same_v<T, bool>) {
        CHECK((problem_with(info.least - 1) && problem_with(INT_MIN)));
        problem_with(INT_MAX);
      }
    });
  });
}

TEST_CASE("a pass does the same on every grid type, and sets only what changes") {
  struct CountingMap : test::GameMap {
    using GameMap::GameMap;
    void set(dk::Point p, dk::Tile tile) {
      ++sets;
      GameMap::set(p, tile);
    }
    int sets = 0;
  };
  const auto make = [](auto& grid) {
    dk::Rng rng(6);
    dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
    const dk::Grid before = test::copy_of(grid);
    dk::apply(grid, rng, level, dk::Recipe{dk::Loops{}, dk::Widen{}});
    return std::pair(level, test::count_tiles(test::copy_of(grid)) - test::count_tiles(before));
  };
  dk::Grid bytes(70, 40);
  dk::BitGrid bits(70, 40);
  CountingMap map(70, 40);
  const auto expected = make(bytes);
  CHECK(make(bits) == expected);
  CHECK(make(map) == expected);
  CHECK(test::copy_of(map) == bytes);
  CHECK(map.sets == 70 * 40 + expected.second);
}

TEST_CASE("apply refuses the layout of another level, and takes four draws") {
  dk::Grid grid = test::map_of("#####/#...#/#####");
  dk::Rng rng(7);
  dk::Layout level;
  CHECK(test::mentions(test::error_of([&] { dk::apply<dk::Prune>(grid, rng, level); }), "start"));
  level.start = {1, 1};
  level.rooms.push_back({{1, 1, INT_MAX, 1}});
  CHECK(test::mentions(test::error_of([&] { dk::apply<dk::Prune>(grid, rng, level); }), "room"));
  dk::apply<dk::Prune>(grid, rng);
  dk::Rng expected(7);
  expected.discard(4);
  CHECK(rng == expected);
}

}  // namespace every_pass_test
}  // namespace
