#include <cstdint>
#include <limits>
#include <vector>

#include <delvekit/delvekit.hpp>

#include "support/game_map.hpp"
#include "support/generators.hpp"
#include "support/heap.hpp"
#include "support/jobs.hpp"
#include "support/promises.hpp"
#include "support/testing.hpp"

namespace {
namespace endless_test {

using World = dk::Endless<test::NamedGenerator>;

constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();
constexpr std::int64_t highest = std::numeric_limits<std::int64_t>::max();

const test::NamedGenerator backtracker = test::named<dk::Backtracker>("Backtracker", {}, true);
const test::NamedGenerator schmidt = test::named<dk::Schmidt>("Schmidt", {}, true);
const test::NamedGenerator caves = test::named<dk::Caves>("Caves");
const test::NamedGenerator bsp = test::named<dk::Bsp>("Bsp");

template <class A>
dk::Grid window(const dk::Endless<A>& world, std::int64_t x, std::int64_t y, dk::Size size) {
  dk::Grid grid(size.width, size.height);
  grid.fill(dk::bounds_of(grid), dk::Tile::door);  // so that a tile left unwritten shows
  world.fill(grid, x, y);
  return grid;
}

dk::Grid part_of(const dk::Grid& grid, dk::Rect area) {
  return test::copy_of(dk::GridView(grid.tile_memory().data, grid.size()).part(area));
}

/// Euler's count of the loops among the open tiles.
int count_loops(const dk::Grid& grid) {
  int joints = 0;
  for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
    for (const dk::Point side : {dk::Point{1, 0}, dk::Point{0, 1}}) {
      joints += dk::is_walkable(grid.get(p)) && dk::is_walkable(grid.get(p + side)) ? 1 : 0;
    }
  }
  return joints - test::count_tiles(grid) + dk::regions(grid).count();
}

/// Whether all that is open in the area is joined within the grid.
bool is_joined(const dk::Grid& grid, dk::Rect area) {
  std::vector<dk::Point> open = test::points_of(area);
  std::erase_if(open, [&](dk::Point p) { return !dk::is_walkable(grid.get(p)); });
  const test::Walk walk(grid, open.at(0));
  return std::all_of(open.begin(), open.end(), [&](dk::Point p) { return walk.steps[p] >= 0; });
}

/// The least open row or column, against the median one of its parity.
double least_openness(const dk::Grid& grid) {
  double least = 1;
  for (const bool columns : {false, true}) {
    for (const int parity : {0, 1}) {
      std::vector<int> counts;
      for (int line = parity; line < grid.width(); line += 2) {
        int& count = counts.emplace_back();
        for (int i = 0; i < grid.width(); ++i) {
          count += dk::is_walkable(grid.get(columns ? dk::Point{line, i} : dk::Point{i, line}));
        }
      }
      std::sort(counts.begin(), counts.end());
      least = std::min(least, 1.0 * counts.front() / counts[counts.size() / 2]);
    }
  }
  return least;
}

struct Counted {
  int* levels;

  void carve(dk::Canvas& canvas) const {
    ++*levels;
    dk::Backtracker{}.carve(canvas);
  }
};

TEST_CASE("An endless tile is the same in any window and any order, to the ends of the range") {
  constexpr int side = 150;
  dk::Rng rng(1);
  for (const test::NamedGenerator& generator : test::all_generators()) {
    const World world(7, generator, {.chunk_size = 64});
    const World forgetful(7, generator, {.chunk_size = 64, .cache = false});
    for (const auto& [x, y] : {std::array<std::int64_t, 2>{-70, -81},
                               {lowest, highest - side + 1},
                               {highest - side + 1, lowest}}) {
      CAPTURE(generator.name, x, y);
      const dk::Grid whole = window(world, x, y, {side, side});
      for (int i = 0; i < 12; ++i) {
        const dk::Point corner = rng.point_in({0, 0, side, side});
        const dk::Rect area = dk::Rect::spanning(corner, rng.point_in({0, 0, side, side}));
        REQUIRE(window(i % 3 == 0 ? forgetful : world, x + area.x, y + area.y, area.size()) ==
                part_of(whole, area));
      }
    }
  }
}

TEST_CASE("Endless windows one tile thick agree at every offset from a seam") {
  for (const test::NamedGenerator& generator : {backtracker, caves, bsp}) {
    const World world(2, generator, {.chunk_size = 32, .cache = false});
    const dk::Grid whole = window(world, -20, -20, {70, 70});
    for (int i = 0; i < 70; ++i) {
      REQUIRE(window(world, i - 20, -20, {1, 70}) == part_of(whole, {i, 0, 1, 70}));
      REQUIRE(window(world, -20, i - 20, {70, 1}) == part_of(whole, {0, i, 70, 1}));
    }
  }
}

TEST_CASE("Endless worlds differ by seed and by place") {
  for (const test::NamedGenerator& generator : {backtracker, caves, bsp}) {
    const World world(1, generator);
    const dk::Grid home = window(world, 0, 0, {60, 60});
    CHECK(home != window(World(2, generator), 0, 0, {60, 60}));
    for (const int bit : {8, 32, 40, 55, 62}) {
      CHECK(home != window(world, std::int64_t{1} << bit, 0, {60, 60}));
      CHECK(home != window(world, 0, -(std::int64_t{1} << bit), {60, 60}));
    }
  }
}

TEST_CASE("An endless maze is one region with every cell and no loop") {
  std::uint64_t seed = 0;
  for (const test::NamedGenerator& generator : test::all_generators()) {
    if (!generator.perfect) continue;
    for (const std::int64_t at : {std::int64_t{0}, -(std::int64_t{1} << 55)}) {
      CAPTURE(generator.name, at);
      const World world(++seed, generator, {.chunk_size = 32});
      REQUIRE(world.seams() == dk::Seams::stitched);
      // Chunks -5 to 2 are one block, and scraps at its edge hang on the chunks round it.
      const dk::Grid grid = window(world, at - 6 * 32, at - 6 * 32, {10 * 32, 10 * 32});
      CHECK(count_loops(grid) == 0);
      CHECK(is_joined(grid, {2 * 32, 2 * 32, 6 * 32, 6 * 32}));
      const std::vector<dk::Point> points = test::points_of(dk::bounds_of(grid));
      CHECK(std::all_of(points.begin(), points.end(), [&](dk::Point p) {
        return p.x % 2 != p.y % 2 || dk::is_walkable(grid.get(p)) == (p.x % 2 == 1);
      }));
    }
  }
}

TEST_CASE("An endless maze is perfect with any chunk size, and whatever options") {
  const dk::Backtracker halls{.straightness = 0.9, .start = dk::Point{1, 1}, .openings = {true}};
  for (const int size : {32, 64, 128, 256, 512, 1024}) {
    const dk::Endless world(3, halls, {.chunk_size = size});
    const dk::Grid grid = window(world, -256, -256, {768, 768});
    CHECK(count_loops(grid) == 0);
    if (size == 128) CHECK(is_joined(grid, {256, 256, 254, 254}));  // within chunks -1 to 2
  }
}

TEST_CASE("A maze that is planned without a sample gets the plan that a sample gives") {
  const auto compare = [](const auto& generator) {
    REQUIRE(dk::detail::is_even_maze(generator));
    for (int size = 32; size <= 1024; size *= 2) {
      const auto known = dk::detail::plan_chunks(1, size, false, generator, {}).value();
      const auto sampled =
          dk::detail::plan_chunks(1, size, false, test::NamedGenerator{generator, ""}, {}).value();
      REQUIRE(known.seams == sampled.seams);
      REQUIRE(known.margin == sampled.margin);
      REQUIRE(known.loops == sampled.loops);
    }
  };
  compare(dk::AldousBroder{});
  compare(dk::Backtracker{});
  compare(dk::Kruskal{});
  compare(dk::Prim{});
  compare(dk::Schmidt{});
  compare(dk::Wilson{});

  struct Derived : dk::Backtracker {};
  REQUIRE_FALSE(dk::detail::is_even_maze(Derived{}));
  REQUIRE_FALSE(dk::detail::is_even_maze(dk::Backtracker{.straightness = 0.9}));
  REQUIRE_FALSE(dk::detail::is_even_maze(dk::Prim{.start = dk::Point{1, 1}}));
  REQUIRE_FALSE(dk::detail::is_even_maze(dk::Kruskal{.openings = {.cut = true}}));
  REQUIRE(dk::Endless<dk::Backtracker>(1, {}, {.gated = true}).seams() == dk::Seams::gated);
}

TEST_CASE("An endless maze has loops only if its generator does") {
  const World braided(1, test::named<test::BraidedMaze>(""), {.chunk_size = 32});
  CHECK(braided.seams() == dk::Seams::stitched);
  CHECK(count_loops(window(braided, -80, -80, {160, 160})) > 100);

  const World pruned(1, test::named<test::PrunedMaze>(""), {.chunk_size = 32});
  const World gated(1, schmidt, {.chunk_size = 32, .gated = true});
  for (const World& world : {pruned, gated}) {
    const dk::Grid grid = window(world, -6 * 32, -6 * 32, {10 * 32, 10 * 32});
    CHECK(count_loops(grid) == 0);
    CHECK(is_joined(grid, {32, 32, 8 * 32 - 2, 8 * 32 - 2}));
  }
}

TEST_CASE("Each chunk of an endless dungeon or cave opens to its four neighbours") {
  constexpr int size = 32;
  for (const test::NamedGenerator& generator : test::all_generators()) {
    if (generator.perfect || test::mentions(generator.name, "maze")) continue;
    const World world(4, generator, {.chunk_size = size});
    const int margin = world.seams() == dk::Seams::gated ? 0 : size / 3;
    for (int i = -20; i < 20; ++i) {
      CAPTURE(generator.name, i);
      const dk::Point step = i % 2 == 0 ? dk::Point{size, 0} : dk::Point{0, size};
      const dk::Rect pair{margin, margin, size + step.x, size + step.y};
      const std::int64_t at = std::int64_t{size} * i;
      const dk::Grid grid = window(world, at - margin, at - margin, pair.grown(margin).size());
      const dk::Point here = pair.origin() + world.chunk_at(at, at).layout.start;
      const dk::Point there = pair.origin() + world.chunk_at(at + step.x, at + step.y).layout.start;
      REQUIRE(dk::is_walkable(grid.get(here)));
      REQUIRE(test::Walk(grid, here).steps[there + step] > 0);
    }
    CHECK(is_joined(window(world, -96, -96, {192, 192}), {size, size, 4 * size, 4 * size}));
  }
}

TEST_CASE("The layout of an endless dungeon's chunk is true") {
  for (const test::NamedGenerator& generator : test::all_generators()) {
    const World world(5, generator, {.chunk_size = 64});
    if (world.seams() != dk::Seams::gated) continue;
    for (const std::int64_t at : {lowest, std::int64_t{-65}, std::int64_t{-1}, highest}) {
      CAPTURE(generator.name, at);
      const dk::Chunk chunk = world.chunk_at(at, ~at);
      CHECK((chunk.x % 64 == 0 && chunk.x <= at && at - chunk.x < 64));
      CHECK(chunk == world.chunk_at(chunk.x + 63, chunk.y));
      const dk::Grid grid = window(world, chunk.x, chunk.y, {64, 64});
      CHECK(test::broken_region(grid, chunk.layout).empty());
      CHECK(test::LayoutAudit(grid, chunk.layout).broken() == "");  // NOLINT(*-size-empty)
    }
  }
}

TEST_CASE("Corridors between the chunks of an endless dungeon enter rooms by doors") {
  for (const auto& generator : {bsp, test::named<dk::RoomPacker>("RoomPacker")}) {
    const World world(6, generator, {.chunk_size = 64});
    for (int x = 0; x < 64 * 100; x += 64) {
      CAPTURE(generator.name, x);
      const dk::Layout level = world.chunk_at(x, 0).layout;
      REQUIRE(!level.rooms.empty());
      REQUIRE(test::broken_walls(window(world, x, 0, {64, 64}), level).empty());
    }
  }
}

TEST_CASE("No row or column of an endless maze or cave is 40 percent less open") {
  for (const test::NamedGenerator& generator : {backtracker, schmidt, caves}) {
    for (const std::int64_t at : {std::int64_t{-700}, std::int64_t{1} << 55}) {
      CAPTURE(generator.name, at);
      CHECK(least_openness(window(World(8, generator), at, at, {1400, 1400})) > 0.6);
    }
  }
  const dk::Endless<dk::Backtracker> halls(8, {.straightness = 0.8});
  CHECK(least_openness(window(halls, 0, 0, {1400, 1400})) > 0.6);
}

TEST_CASE("An endless window is the same on any grid and any job system") {
  const auto backwards = [](int count, const auto& job) {
    while (count > 0) job(--count);
  };
  for (const test::NamedGenerator& generator : {backtracker, caves, bsp}) {
    const auto fresh = [&] { return World(9, generator, {.chunk_size = 32}); };
    const dk::Grid expected = window(fresh(), -99, -2, {301, 101});
    for (const int threads : {1, 2, 5}) {
      dk::Grid grid(301, 101);
      fresh().fill(grid, -99, -2, test::Threads{threads});
      CHECK(grid == expected);
    }
    test::GameMap map(301, 101);
    fresh().fill(map, -99, -2, backwards);
    CHECK(test::copy_of(map) == expected);

    dk::Grid larger(310, 110);
    const dk::Rect area{4, 5, 301, 101};
    fresh().fill(dk::GridView(larger.tile_memory().data, larger.size()).part(area), -99, -2);
    CHECK(part_of(larger, area) == expected);
    CHECK(test::count_tiles(larger) == test::count_tiles(expected));
  }
}

TEST_CASE("A scrolling window makes each chunk once") {
  for (const dk::Size size : {dk::Size{80, 50}, dk::Size{500, 300}}) {
    int levels = 0;
    const dk::Endless world(1, Counted{&levels}, {.chunk_size = 32});
    dk::Grid grid(size.width, size.height);
    world.fill(grid, 0, 0);
    levels = 0;
    for (int x = 1; x <= 64; ++x) world.fill(grid, x, 0);
    CHECK(levels == 2 * ((size.height + 2) / 32 + 1));

    levels = 0;
    for (int x = 64; x >= 0; --x) world.fill(grid, x, 0);
    static_cast<void>(world.chunk_at(40, 40));
    CHECK(levels == 0);
  }
}

TEST_CASE("An endless world stays in its arena, and within bounds however far one walks") {
  for (test::NamedGenerator generator : {backtracker, caves, bsp}) {
    test::CountingArena arena;
    dk::Grid grid(80, 50);
    const std::size_t before = test::global_allocations();
    std::size_t early = 0;
    {
      const World world(1, std::move(generator), {.chunk_size = 32}, arena);
      for (int step = 0; step < 600; ++step) {
        world.fill(grid, 41 * step, -13 * step);
        static_cast<void>(world.chunk_at(41 * step, -13 * step));
        if (step == 100) early = arena.peak;
      }
    }
    CHECK(test::global_allocations() == before);
    CHECK(arena.peak < early * 5 / 4);
    CHECK(arena.live == 0);
  }
}

TEST_CASE("A copied or assigned endless world gives the original's tiles") {
  const World first(1, backtracker);
  const dk::Grid expected = window(first, 0, 0, {50, 50});
  World other(2, caves);
  static_cast<void>(window(other, 0, 0, {50, 50}));
  other = first;
  CHECK(window(other, 0, 0, {50, 50}) == expected);
  CHECK(window(World(first), 0, 0, {50, 50}) == expected);
}

TEST_CASE("Endless refuses bad options and windows, and names them") {
  for (const int size : {0, -256, 16, 100, 2048, INT32_MIN, INT32_MAX}) {
    const auto make = [&] { return World(1, bsp, {.chunk_size = size}); };
    CHECK(test::mentions(test::error_of(make), "power of two from 32 to 1024"));
  }
  // 29 fits the sample, and not a dungeon that stands back from its seams.
  for (const int room : {2, 29, 500}) {
    const auto make = [&] {
      return dk::Endless<dk::Bsp>(1, {.min_room = room}, {.chunk_size = 32});
    };
    CHECK(test::mentions(test::error_of(make), "min_room"));
  }

  const World world(1, backtracker);
  dk::Grid grid(10, 10);
  CHECK(test::mentions(test::error_of([&] { world.fill(grid, highest - 8, 0); }), "2^63"));
  CHECK(test::mentions(test::error_of([&] { world.fill(grid, 0, highest); }), "2^63"));
  CHECK(grid == dk::Grid(10, 10));
  CHECK_NOTHROW(world.fill(dk::Grid(0, 5), highest, highest));
}

/// Makes a maze for the sample, and after that whatever it is told.
struct Fickle {
  const int* fault;

  dk::Problem carve(dk::Canvas& canvas) const {
    if (*fault == 1 && canvas.rng().chance(0.3)) return dk::Error("unlucky");
    if (*fault == 2) return dk::Error("never");
    dk::Backtracker{}.carve(canvas);
    if (*fault == 3) canvas.fill(canvas.interior(), dk::Tile::hole);
    return std::nullopt;
  }
};

TEST_CASE("Endless tries a failing generator again, and joins whatever it makes") {
  int fault = 0;
  const dk::Endless world(1, Fickle{&fault}, {.chunk_size = 32, .cache = false});
  dk::Grid grid(200, 200);
  fault = 1;
  CHECK_NOTHROW(world.fill(grid, 0, 0));
  fault = 2;
  CHECK(test::error_of([&] { world.fill(grid, 0, 0); }) == "never");
  CHECK(test::error_of([&] { world.fill(grid, 0, 0, test::Threads{}); }) == "never");
  fault = 3;
  world.fill(grid, 0, 0);
  CHECK(dk::is_walkable(grid.get(world.chunk_at(0, 0).layout.start)));
}

/// Has memory until it is told not to.
struct Tap {
  void* allocate(std::size_t bytes, std::size_t /*alignment*/) const {
    return is_on ? std::malloc(std::max<std::size_t>(bytes, 1)) : throw std::bad_alloc();
  }
  static void deallocate(void* block, std::size_t /*bytes*/, std::size_t /*alignment*/) {
    std::free(block);
  }

  bool is_on = true;
};

TEST_CASE("A job that runs out of memory is reported on the thread that called fill") {
  Tap tap;
  const dk::Endless<dk::Backtracker> world(1, {}, {.chunk_size = 32}, tap);
  dk::Grid grid(300, 300);
  const auto dry_jobs = [&](int count, const auto& job) {
    tap.is_on = false;
    std::thread([&] { test::Threads{}(count, job); }).join();
    tap.is_on = true;
  };
  CHECK_THROWS_AS(world.fill(grid, 0, 0, dry_jobs), std::bad_alloc);

  dk::Grid expected(300, 300);
  dk::Endless<dk::Backtracker>(1, {}, {.chunk_size = 32}).fill(expected, 0, 0);
  world.fill(grid, 0, 0);
  CHECK(grid == expected);
}

}  // namespace endless_test
}  // namespace
