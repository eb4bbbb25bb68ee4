// Sizes past the limit are refused before any memory or time is spent on them.
#include <climits>
#include <functional>

#include <delvekit/io/export.hpp>
#include <delvekit/level_design.hpp>

#include "passes/subjects.hpp"
#include "subjects.hpp"
#include "support/heap.hpp"
#include "support/testing.hpp"

namespace {
namespace too_large_test {

/// Open ground that lets only a few tiles be read, and none be set.
struct Vast {
  [[nodiscard]] int width() const { return size.width; }
  [[nodiscard]] int height() const { return size.height; }
  [[nodiscard]] dk::Tile get(dk::Point /*at*/) const {
    if (++reads > 2000) dk::fail("the grid was read");
    return dk::Tile::floor;
  }
  static void set(dk::Point /*at*/, dk::Tile /*tile*/) { dk::fail("the grid was written"); }

  dk::Size size;
  mutable int reads = 0;
};

constexpr std::array<dk::Size, 5> sizes{
    {{50'000, 50'000}, {INT_MAX, INT_MAX}, {3, 715'827'883}, {INT_MAX, 2}, {65'536, 65'536}}};

/// The call raises the error that points to Endless, with no block of over 64 KiB to be had.
void require_refusal(std::string_view name, const std::function<void(Vast&)>& call) {
  for (const dk::Size size : sizes) {
    Vast grid{size};
    std::string message = "no error";
    const std::size_t usual = std::exchange(test::largest_global_block, 64 * 1024);
    try {
      call(grid);
    } catch (const std::exception& error) {
      message = error.what();
    }
    test::largest_global_block = usual;
    CAPTURE(name, size.width, size.height, message);
    CHECK(test::mentions(message, "Endless"));
  }
}

void check(std::string_view name, const auto& call) {
  require_refusal(name, [&](Vast& grid) { static_cast<void>(call(grid)); });
}

TEST_CASE("a picture of a grid with no tiles takes no memory for its one long side") {
  const std::size_t usual = std::exchange(test::largest_global_block, 64 * 1024);
  for (const dk::Size size : {dk::Size{100'000'000, 0}, dk::Size{0, 100'000'000}}) {
    CHECK_NOTHROW(dk::to_svg(Vast{size}, {.scale = 1}));
    CHECK_NOTHROW(dk::to_pixels(Vast{size}, {.scale = 1}));
  }
  test::largest_global_block = usual;
}

TEST_CASE("whatever makes or changes a level refuses a size past the limit at once") {
  dk::Rng rng(1);
  dk::Layout level;
  dk::for_each_generator([&]<class A>(const A&) {
    check(dk::About<A>::info.name, [&](Vast& it) { return dk::generate<A>(it, rng); });
  });
  dk::for_each_pass([&]<class P>(const P&) {
    check(dk::About<P>::info.name, [&](Vast& it) { dk::apply<P>(it, rng, level); });
  });
  check("Locks", [&](Vast& it) { dk::apply<dk::Locks>(it, rng, level); });
  check("Scaled", [&](Vast& it) { return dk::generate<dk::Scaled<dk::Backtracker>>(it, rng); });
  check("Shaped", [&](Vast& it) { return dk::generate<dk::Shaped<dk::Bsp>>(it, rng); });
  check("watch", [&](Vast& it) { return dk::watch<dk::Bsp>(it.size, rng); });
  check("survey", [&](Vast& it) { dk::survey(it, level); });
  check("Floors", [](Vast& it) { return dk::Floors(1, it.size); });
  const dk::Endless<dk::Bsp> world(1, {}, {.chunk_size = 32});
  check("Endless", [&](Vast& it) { world.fill(it, 0, 0); });
  CHECK(rng == dk::Rng(1));
}

TEST_CASE("whatever holds a map refuses a size past the limit at once") {
  dk::Tile tile{};
  check("Grid", [](Vast& it) { return dk::Grid(it.width(), it.height()); });
  check("BitGrid", [](Vast& it) { return dk::BitGrid(it.width(), it.height()); });
  check("GridView", [&](Vast& it) { return dk::GridView(&tile, it.size); });
  check("Mask", [](Vast& it) { return dk::Mask(it); });
  check("ellipse", [](Vast& it) { return dk::Mask::ellipse(it.size); });
  check("Keep", [](Vast& it) { return dk::Keep(it, dk::walkable); });
  check("FogOfWar", [](Vast& it) { return dk::FogOfWar(it.size); });
  check("LightMap", [](Vast& it) { return dk::LightMap(it.size); });
  CHECK(test::mentions(test::error_of([] { return dk::BitGrid(-1, 5); }), "0 or more"));
}

TEST_CASE("whatever reads a whole map refuses a size past the limit at once") {
  static constexpr dk::Point from{1, 1};
  dk::Rng rng(1);
  const dk::Layout level;
  check("autotile", [](Vast& it) { return dk::autotile(it); });
  check("check_locks", [&](Vast& it) { return dk::check_locks(it, level); });
  check("chokepoints", [](Vast& it) { return dk::chokepoints(it); });
  check("dead_ends", [](Vast& it) { return dk::dead_ends(it); });
  check("distance_map", [](Vast& it) { return dk::distance_map(it, from); });
  check("find_path", [](Vast& it) { return dk::find_path(it, from, {0, 0}); });
  check("furthest", [](Vast& it) { return dk::furthest(it, from); });
  check("furthest_pair", [](Vast& it) { return dk::furthest_pair(it); });
  check("metrics", [](Vast& it) { return dk::metrics(it); });
  check("pacing", [&](Vast& it) { return dk::pacing(it, level); });
  check("random_tile", [&](Vast& it) { return dk::random_tile(it, rng); });
  check("regions", [](Vast& it) { return dk::regions(it); });
  check("wall_segments", [](Vast& it) { return dk::wall_segments(it); });
  check("to_json", [](Vast& it) { return dk::to_json(it); });
  check("to_pixels", [](Vast& it) { return dk::to_pixels(it); });
  check("to_svg", [](Vast& it) { return dk::to_svg(it); });
  check("to_text", [](Vast& it) { return dk::to_text(it); });
  check("to_tmj", [](Vast& it) { return dk::to_tmj(it); });
  check("to_tmx", [](Vast& it) { return dk::to_tmx(it); });
}

TEST_CASE("queries with a range work in the far corner of a grid of any size") {
  const Vast grid{{INT_MAX, INT_MAX}};
  const dk::Point corner{INT_MAX - 1, INT_MAX - 1};
  const dk::Point beside = corner - dk::Point{2, 1};
  CHECK(dk::distance_map(grid, corner, {.range = 5}).at(beside) == 3);
  CHECK(dk::field_of_view(grid, corner, 5).contains(beside));
  CHECK(dk::line_of_sight(grid, corner, beside));
}

}  // namespace too_large_test
}  // namespace
