#include <climits>

#include <delvekit/dungeons/bsp.hpp>
#include <delvekit/dungeons/rooms_and_mazes.hpp>
#include <delvekit/generate.hpp>
#include <delvekit/query/room_map.hpp>

#include "support/heap.hpp"
#include "support/testing.hpp"

namespace {
namespace room_map_test {

void require_same_answers(const dk::Layout& level, dk::Rect area) {
  const dk::RoomMap map(level);
  REQUIRE(std::ranges::all_of(test::points_of(area.grown(2)),
                              [&](dk::Point p) { return map.room_at(p) == level.room_at(p); }));
  for (int room = -1; room <= std::ssize(level.rooms); ++room) {
    REQUIRE(map.neighbours(room) == level.neighbours(room));
  }
}

TEST_CASE("RoomMap gives the answers of the layout") {
  dk::Rng rng(1);
  dk::Grid grid(61, 41);
  require_same_answers({}, dk::bounds_of(grid));
  for (int round = 0; round < 100; ++round) {
    require_same_answers(dk::generate<dk::Bsp>(grid, rng), dk::bounds_of(grid));
    require_same_answers(dk::generate<dk::RoomsAndMazes>(grid, rng), dk::bounds_of(grid));
    // By hand, rooms may overlap and passages may have any numbers.
    dk::Layout level;
    for (int i = 0; i < 8; ++i) {
      level.rooms.push_back(
          {dk::Rect::spanning(rng.point_in({3, 2, 9, 9}), rng.point_in({3, 2, 9, 9}))});
      level.links.push_back({rng.below(8), rng.below(8), rng.between(-2, 2) * 1'000'000'000});
    }
    require_same_answers(level, {0, 0, 12, 12});
  }
}

TEST_CASE("RoomMap refuses a layout that no level has, and keeps to its arena") {
  dk::Layout level;
  level.rooms = {{{1, 1, 2, 2}}, {{5, 1, 2, 2}}};
  level.links = {{0, 1, 0}};
  test::CountingArena arena;
  const std::size_t before = test::global_allocations();
  const std::size_t count = dk::RoomMap(level, arena).neighbours(0).size();
  CHECK(test::global_allocations() == before);
  CHECK(count == 1);

  const auto build = [&] { return dk::RoomMap(level); };
  level.links[0].to = 2;
  CHECK(test::mentions(test::error_of(build), "room 2"));
  level.rooms[1].bounds.width = INT_MAX;
  CHECK(test::mentions(test::error_of(build), "cannot be on a grid"));
}

}  // namespace room_map_test
}  // namespace
