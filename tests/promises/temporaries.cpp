// What is made from a temporary outlives it, or does not compile.
#include <delvekit/delvekit.hpp>
#include <delvekit/io/export.hpp>

#include "support/heap.hpp"
#include "support/testing.hpp"

namespace temporaries {

/// Overwrites what it takes back, so that a dangling view shows without a sanitizer.
struct WipingArena : test::CountingArena {
  void deallocate(void* block, std::size_t bytes, std::size_t alignment) {
    std::fill_n(static_cast<volatile char*>(block), bytes, '\x7F');
    CountingArena::deallocate(block, bytes, alignment);
  }
};

template <class Range>
concept Loopable = requires(Range range) { range.begin(); };

using Made = dk::Result<dk::Layout>;
static_assert(Loopable<decltype((std::declval<Made&>()->rooms))>);
static_assert(!Loopable<decltype((std::declval<Made>()->rooms))>);
static_assert(!Loopable<decltype((std::declval<Made>()->doors))>);
static_assert(Loopable<decltype((std::declval<dk::Found<dk::Path>&>()->points))>);
static_assert(!Loopable<decltype((std::declval<dk::Found<dk::Path>>()->points))>);
static_assert(!std::is_reference_v<decltype(std::declval<Made>().error())>);
static_assert(!std::is_reference_v<decltype(std::declval<dk::Regions>()[0])>);

constexpr dk::Legend fixed_legend{.wall = "X"};
static_assert(fixed_legend[dk::Tile::wall] == "X" && fixed_legend.floor == ".");

TEST_CASE("options keep a temporary string") {
  for (const std::size_t length : {1U, 24U, 25U, 200U}) {
    const std::string text(length, 'X');
    dk::Legend legend{.wall = std::string(text)};
    legend.floor = std::string(length, '_');
    const dk::Mark mark{{1, 0}, std::string(length, '@')};
    const dk::TiledOptions options{.tileset = {.file = text + ".png"},
                                   .properties = {{text + "n", text + "v"}}};
    dk::Legend copy = legend;
    legend = {};
    const dk::Legend moved = std::move(copy);
    copy = {.wall = std::string(length, '?')};
    CHECK(dk::to_text(test::map_of("#.."), moved, {mark}) ==
          "X" + std::string(length, '@') + "_\n");
    const std::string map = dk::to_tmx(test::map_of("#"), options);
    for (const char* end : {".png", "n", "v"}) CHECK(test::mentions(map, text + end));
  }
}

TEST_CASE("a look and sources keep a temporary list") {
  const dk::Grid grid = test::map_of("........");
  const dk::Path path = *dk::find_path(grid, {0, 0}, {7, 0});
  WipingArena arena;
  const std::size_t before = test::global_allocations();
  const dk::Look look{.path = dk::find_path(grid, {0, 0}, {7, 0}, {}, arena)->points};
  const dk::Sources found = dk::find_path(grid, {0, 0}, {5, 0}, {}, arena)->points;
  const std::optional<int> steps = dk::distance_map(grid, found, {}, arena).at({7, 0});
  static_cast<void>(dk::distance_map(grid, {{0, 0}, {1, 0}, {2, 0}, {3, 0}}, {}, arena));
  static_cast<void>(dk::distance_map(grid, path.points, {}, arena));
  CHECK(test::global_allocations() == before);
  CHECK(steps == 2);
  CHECK(std::ranges::equal(look.path, path.points));

  const dk::Look from_vector{.path =
                                 std::vector<dk::Point>(path.points.begin(), path.points.end())};
  const dk::Look from_array{.path = std::array{dk::Point{3, 0}}};
  const dk::Look from_braces{.path = {{{0, 0}, {1, 0}, {2, 0}, {5, 0}}}};
  const dk::Sources braced = {{0, 0}, {1, 0}, {2, 0}, {4, 0}};
  CHECK(dk::to_svg(grid, from_vector) == dk::to_svg(grid, look));
  CHECK(from_braces.path[3] == dk::Point{5, 0});
  CHECK(from_array.path[0] == dk::Point{3, 0});
  CHECK(dk::distance_map(grid, braced).at({7, 0}) == 3);
}

TEST_CASE("a loop over part of a temporary is safe") {
  WipingArena arena;
  int tiles = 0;
  for (const auto& run : dk::regions(test::map_of(".#..#.#..."), dk::walkable, arena).runs(0)) {
    tiles += run.end - run.x;
  }
  CHECK(tiles == 7);

  dk::Grid grid(41, 31);
  const dk::Layout level = dk::generate<dk::Bsp>(grid, dk::Rng(1));
  const auto record = [&] { return dk::watch<dk::Bsp>(grid.size(), dk::Rng(1), {}, arena); };
  dk::Grid played(41, 31);
  for (const dk::Change& change : record().finish()) played.fill(change.area, change.tile);
  CHECK(played == grid);
  const dk::Grid& first = record().grid();
  CHECK(first == dk::Grid(41, 31));

  const auto make = [&] { return dk::try_generate<dk::Bsp>(grid, dk::Rng(1), {}, arena); };
  dk::List<dk::Room> rooms;
  for (const dk::Room& room : record().layout().rooms) rooms.push_back(room);
  CHECK(rooms == level.rooms);
  rooms.clear();
  for (const dk::Room& room : make().value().rooms) rooms.push_back(room);
  CHECK(rooms == level.rooms);

  // Within one expression, `->` is as good as on a named result.
  CHECK(make()->rooms.size() == level.rooms.size());
  CHECK((make()->rooms == level.rooms));
  CHECK(make()->room_at(level.start) == level.room_at(level.start));
  auto doors = make()->doors;
  CHECK(std::equal(doors.begin(), doors.end(), level.doors.begin()));
}

}  // namespace temporaries
