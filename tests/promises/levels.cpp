// The promises, for every generator in the catalog.
#include <limits>
#include <thread>

#include "subjects.hpp"
#include "support/heap.hpp"
#include "support/testing.hpp"

namespace {

/// Generates over old tiles. Checks the level, or that a refusal touched nothing.
bool made_or_refused(const test::Subject& subject, dk::Size size, std::uint64_t seed,
                     dk::Rng* options) {
  dk::Grid grid(size.width, size.height);
  grid.fill(dk::bounds_of(grid), dk::Tile::hole);
  dk::Rng rng(seed);
  const dk::Result<dk::Layout> level = subject.generate(grid, rng, options, {});
  std::string fault;
  if (level) {
    fault = subject.broken(grid, *level);
  } else if (rng != dk::Rng(seed) || test::count_tiles(grid, dk::Tile::hole) != size.area()) {
    fault = "a refusal touched the grid or the engine";
  } else if (options == nullptr && !test::mentions(level.error().what(), "too small")) {
    fault = level.error().what();
  }
  if (!fault.empty())
    FAIL(subject.name << ", seed " << seed << ": " << fault << "\n" << dk::to_text(grid));
  return level.has_value();
}

}  // namespace

TEST_CASE("every generator keeps the promises over a thousand seeds") {
  for (const test::Subject& subject : test::subjects()) {
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
      const dk::Size size = seed % 10 == 0 ? dk::Size{80, 50} : dk::Size{41, 25};
      REQUIRE(made_or_refused(subject, size, seed, nullptr));
    }
  }
}

TEST_CASE("every size from 0x0 gives a level, or is too small") {
  for (const test::Subject& subject : test::subjects()) {
    const int always_from = subject.is_maze ? 3 : 15;
    for (const dk::Point p : test::points_of({0, 0, 24, 24})) {
      CAPTURE(subject.name, p);
      const bool made =
          made_or_refused(subject, {p.x, p.y}, static_cast<std::uint64_t>(p.x * 24 + p.y), nullptr);
      REQUIRE((made || std::min(p.x, p.y) < always_from));
    }
    for (const dk::Size size : {dk::Size{15, 1500}, {1500, 15}, {127, 129}, {258, 65}}) {
      REQUIRE(made_or_refused(subject, size, 1, nullptr));
    }
  }
}

TEST_CASE("random options give a level or a refusal") {
  for (const test::Subject& subject : test::subjects()) {
    dk::Rng options(7);
    int made = 0;
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
      const dk::Point size = options.point_in({3, 3, 70, 50});
      made += made_or_refused(subject, {size.x, size.y}, seed, &options) ? 1 : 0;
    }
    CAPTURE(subject.name);
    CHECK(made > 300);
  }
}

TEST_CASE("an option out of range is refused by name, and a huge one does no harm") {
  dk::for_each_generator([]<class A>(A options) {
    dk::About<A>::options(options, [&]<class T>(const dk::OptionInfo& info, T& member) {
      const auto outcome = [&](T value) -> std::string {
        const T usual = std::exchange(member, value);
        dk::Grid grid(41, 41);
        dk::Rng rng(1);
        const dk::Result<dk::Layout> level = dk::try_generate(grid, rng, options);
        member = usual;
        return level ? test::broken_promise(grid, *level) : level.error().what();
      };
      CAPTURE(dk::About<A>::info.name, info.name);
      if constexpr (std::is_same_v<T, double>) {
        using Limits = std::numeric_limits<double>;
        for (const double bad : {info.least - 0.01, Limits::quiet_NaN(), Limits::infinity()}) {
          CHECK(test::mentions(outcome(bad), info.name));
        }
      } else if constexpr (std::is_same_v<T, std::optional<dk::Point>>) {
        for (const int bad :
             {-1, 0, 41, std::numeric_limits<int>::max(), std::numeric_limits<int>::min()}) {
          CHECK(test::mentions(outcome(dk::Point{bad, bad}), info.name));
        }
      } else if constexpr (std::is_same_v<T, int> || std::is_same_v<T, std::optional<int>>) {
        CHECK(test::mentions(outcome(info.least - 1), info.name));
        CHECK(test::mentions(outcome(std::numeric_limits<int>::min()), info.name));
        const std::string huge = outcome(std::numeric_limits<int>::max());
        CHECK((huge.empty() || test::mentions(huge, info.name)));
      }
    });
  });
}

TEST_CASE("every grid type gets the same level") {
  dk::for_each_generator([]<class A>(const A&) {
    CAPTURE(dk::About<A>::info.name);
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      const auto make = [seed](auto&& grid) {
        dk::Rng rng(seed);
        dk::Layout level = dk::generate<A>(grid, rng);
        return std::pair(test::copy_of(grid), std::move(level));
      };
      auto expected = make(dk::Grid(43, 30));
      std::vector<test::GameCell> cells(50 * 30);
      std::vector<dk::Tile> tiles(50 * 30, dk::Tile{200});
      CHECK((make(dk::FixedGrid<43, 30>()) == expected));
      CHECK((make(test::GameMap(43, 30)) == expected));
      CHECK((make(test::CellView(cells.data(), {43, 30}, 50)) == expected));
      CHECK((make(dk::GridView(tiles.data(), {43, 30}, 50)) == expected));
      CHECK(std::count(tiles.begin(), tiles.end(), dk::Tile{200}) == 7 * 30);

      dk::Grid& open = expected.first;
      for (const dk::Point p : test::points_of(dk::bounds_of(open))) {
        open.set(p, dk::is_walkable(open.get(p)) ? dk::Tile::floor : dk::Tile::wall);
      }
      CHECK((make(dk::BitGrid(43, 30)) == expected));
    }
  });
}

TEST_CASE("generate takes four draws, so the next call gives another map") {
  for (const test::Subject& subject : test::subjects()) {
    dk::Grid first(61, 41);
    dk::Grid second(61, 41);
    dk::Rng rng(3);
    dk::Rng expected(3);
    expected.discard(8);
    REQUIRE(subject.generate(first, rng, nullptr, {}));
    REQUIRE(subject.generate(second, rng, nullptr, {}));
    CHECK(first != second);
    CHECK(rng == expected);
  }
}

TEST_CASE("with an arena, no generator touches the global heap") {
  for (const test::Subject& subject : test::subjects()) {
    test::CountingArena arena;
    dk::Rng rng(1);
    const std::size_t before = test::global_allocations();
    for (int round = 0; round < 20; ++round) {
      dk::Grid grid(120, 90, arena);
      if (const auto level = subject.generate(grid, rng, round == 0 ? nullptr : &rng, arena)) {
        static_cast<void>(dk::furthest(grid, level->start, {}, arena));
      }
    }
    const std::size_t allocations = test::global_allocations() - before;
    CAPTURE(subject.name);
    CHECK(allocations == 0);
    CHECK(arena.calls > 20);
    CHECK(arena.live == 0);
  }
}

TEST_CASE("threads generate side by side") {
  for (const test::Subject& subject : test::subjects()) {
    std::vector<dk::Grid> grids(3, dk::Grid(151, 151));
    const auto make = [&](std::size_t which) {
      dk::Rng rng(5);
      static_cast<void>(subject.generate(grids[which], rng, nullptr, {}));
    };
    make(0);
    std::thread other(make, 1);
    make(2);
    other.join();
    CHECK((grids[0] == grids[1] && grids[0] == grids[2]));
  }
}
