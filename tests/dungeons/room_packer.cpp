#include <delvekit/dungeons/room_packer.hpp>

#include "support/promises.hpp"
#include "support/testing.hpp"

TEST_CASE("RoomPacker fills any map out to its edges") {
  dk::Rng rng(1);
  for (const dk::Size size : {dk::Size{80, 25}, {80, 50}, {200, 200}, {15, 3000}, {3000, 5}}) {
    dk::Grid grid(size.width, size.height);
    for (int round = 0; round < 30; ++round) {
      const dk::Layout level = dk::generate<dk::RoomPacker>(grid, rng);
      REQUIRE(test::broken_walls(grid, level).empty());
      REQUIRE(test::count_tiles(grid) > size.area() * (size.height == 5 ? 4 : 5) / 10);
      dk::Rect reach = level.rooms.front().bounds;
      for (const dk::Rect room : test::bounds_of_rooms(level)) {
        reach = dk::Rect::spanning({std::min(reach.x, room.x), std::min(reach.y, room.y)},
                                   {std::max(reach.right(), room.right()) - 1,
                                    std::max(reach.bottom(), room.bottom()) - 1});
      }
      REQUIRE(reach.contains(dk::bounds_of(grid).grown(-4)));
    }
  }
}

TEST_CASE("RoomPacker stops at its limits with every room joined") {
  dk::Rng rng(1);
  dk::Grid tight(15, 15);
  dk::Grid wide(80, 50);
  for (int round = 0; round < 200; ++round) {
    const dk::Layout level =
        dk::generate<dk::RoomPacker>(tight, rng, {.max_rooms = 500, .max_fails = 1});
    REQUIRE(level.rooms.size() < 500);
    REQUIRE(test::broken_promise(tight, level).empty());
    REQUIRE(dk::generate<dk::RoomPacker>(wide, rng, {.max_rooms = 7}).rooms.size() == 7);
    REQUIRE(dk::generate<dk::RoomPacker>(wide, rng, {.max_fails = 1}).rooms.size() < 30);
  }
}

TEST_CASE("RoomPacker's extra doors follow their chance and never touch") {
  dk::Grid grid(41, 41);
  dk::Rng rng(1);
  std::array<double, 3> extra{};
  for (std::size_t round = 0; round < 1500; ++round) {
    const dk::Layout level = dk::generate<dk::RoomPacker>(
        grid, rng, {.extra_door_chance = static_cast<double>(round % 3) / 2});
    REQUIRE(test::broken_promise(grid, level).empty());
    extra[round % 3] += static_cast<double>(level.doors.size() + 1 - level.rooms.size());
  }
  CHECK(extra[0] == 0);
  CHECK(std::abs(extra[1] / extra[2] - 0.5) < 0.03);
}

TEST_CASE("RoomPacker obeys its sides and area") {
  dk::Grid grid(80, 50);
  dk::Rng rng(1);
  const dk::Layout squares =
      dk::generate<dk::RoomPacker>(grid, rng, {.min_room = 4, .max_room = 4});
  CHECK(squares.rooms.size() > 50);
  for (const dk::Rect room : test::bounds_of_rooms(squares)) CHECK(room.size() == dk::Size{4, 4});
  for (int round = 0; round < 50; ++round) {
    for (const dk::Rect room : test::bounds_of_rooms(
             dk::generate<dk::RoomPacker>(grid, rng, {.max_room = 9, .min_area = 30}))) {
      REQUIRE((room.area() >= 30 && std::max(room.width, room.height) <= 9));
    }
  }
  dk::Grid tiny(9, 9);
  CHECK_FALSE(dk::try_generate<dk::RoomPacker>(tiny, rng, {.min_room = 12}));
  CHECK_FALSE(dk::try_generate<dk::RoomPacker>(grid, rng, {.max_room = 5, .min_area = 26}));
}
