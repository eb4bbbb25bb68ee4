#include <delvekit/level_design.hpp>

#include "support/promises.hpp"
#include "support/richness.hpp"
#include "support/testing.hpp"

namespace accretion_test {

using dk::Tile;

const dk::RoomShapes no_shapes{0, 0, 0, 0, 0, 0, 0};

int floor_of(const dk::Grid& grid, const dk::Layout& level, const dk::Room& room) {
  int tiles = 0;
  for (const dk::Rect part : level.parts_of(room)) {
    for (const dk::Point p : test::points_of(part)) tiles += dk::is_walkable(grid.get(p)) ? 1 : 0;
  }
  return tiles;
}

TEST_CASE("room_at and RoomMap are exact for shaped rooms") {
  dk::Grid grid(70, 40);
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const dk::Layout level =
        dk::generate<dk::Accretion>(grid, dk::Rng(seed), {.shapes = {.blobs = 0, .caverns = 0}});
    const dk::RoomMap map(level);
    // Built rooms are floor, and the ways between them are not.
    const std::vector<test::Piece> floors = test::pieces_of(grid, Tile::floor);
    REQUIRE(floors.size() == level.rooms.size());
    for (const test::Piece& floor : floors) {
      const int room = level.room_at(floor.front());
      REQUIRE(floor_of(grid, level, level.rooms.at(static_cast<std::size_t>(room))) ==
              std::ssize(floor));
      REQUIRE(std::ranges::all_of(
          floor, [&](dk::Point p) { return level.room_at(p) == room && map.room_at(p) == room; }));
    }
  }
}

TEST_CASE("Accretion makes only the shapes that have a weight") {
  dk::Grid grid(80, 50);
  dk::Rng rng(1);
  dk::Accretion plain{.shapes = no_shapes};
  plain.shapes.rectangles = 1;
  dk::Accretion round{.shapes = no_shapes, .min_room = 5};
  round.shapes.circles = 1;
  dk::Accretion own{.shapes = no_shapes};
  own.shapes.drawn = {{test::map_of("..###/..###/..###/...../.....")}};
  for (int i = 0; i < 20; ++i) {
    for (const dk::Room& room : dk::generate(grid, rng, plain).rooms) REQUIRE(room.extent.empty());

    dk::Layout level = dk::generate(grid, rng, round);
    for (const dk::Room& room : level.rooms)
      REQUIRE(level.room_at(room.extent.origin()) != &room - level.rooms.data());

    level = dk::generate(grid, rng, own);
    REQUIRE(test::broken_promise(grid, level).empty());
    REQUIRE(level.rooms.size() > 20);
    for (const dk::Room& room : level.rooms) REQUIRE(floor_of(grid, level, room) == 16);
  }
}

TEST_CASE("Accretion's loops, doors and secrets follow its options") {
  dk::Grid grid(80, 50);
  dk::Rng rng(2);
  for (int i = 0; i < 40; ++i) {
    dk::Layout level = dk::generate<dk::Accretion>(
        grid, rng, {.shapes = {.blobs = 0, .caverns = 0}, .door_chance = 0, .loop_share = 0});
    REQUIRE(level.links.size() == level.rooms.size() - 1);
    REQUIRE(level.doors.empty());

    level = dk::generate<dk::Accretion>(grid, rng, {.secret_chance = 1});
    REQUIRE(test::broken_promise(grid, level).empty());
    REQUIRE(test::count_tiles(grid, Tile::secret_door) > 0);
    const test::Walk walk(grid, level.start, dk::walkable - Tile::secret_door);
    for (const dk::Room& room : level.rooms) REQUIRE(walk.steps[room.bounds.center()] >= 0);
  }
}

TEST_CASE("Accretion fills each part of a mask, past a neck that no room fits in") {
  dk::Grid grid(91, 31);
  const dk::Mask bells(grid.size(), [](dk::Point p) { return p.x < 30 || p.x > 60 || p.y == 15; });
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const dk::Layout level =
        dk::generate<dk::Shaped<dk::Accretion>>(grid, dk::Rng(seed), {.mask = bells});
    REQUIRE(test::broken_promise(grid, level).empty());
    const auto west =
        std::ranges::count_if(level.rooms, [](const dk::Room& it) { return it.bounds.x < 45; });
    REQUIRE(std::min(west, std::ssize(level.rooms) - west) >= 2);
  }
}

TEST_CASE("bad shapes are refused with the reason") {
  const auto refusal = [](const dk::RoomShapes& shapes) {
    return test::error_of(
        [&] { return dk::generate<dk::Accretion>(dk::Grid(40, 40), dk::Rng(), {shapes}); });
  };
  CHECK(test::mentions(refusal(no_shapes), "no weight above 0"));
  CHECK(test::mentions(refusal({.drawn = {{test::map_of("..#..")}}}), "in 2 pieces"));
  CHECK(test::mentions(refusal({.drawn = {{dk::Grid(61, 3)}}}), "at most 60"));
  // One that is too large for the map is no error.
  dk::RoomShapes vast = no_shapes;
  vast.drawn = {{test::map_of(std::string(50, '.'))}};
  CHECK(refusal(vast) == "no error");
}

TEST_CASE("Reshape shapes most rooms, and keeps the room graph") {
  dk::Grid grid(81, 51);
  dk::Rng rng(3);
  double shaped = 0;
  double rooms = 0;
  for (int i = 0; i < 60; ++i) {
    dk::Layout level = i % 2 == 0 ? dk::generate<dk::Bsp>(grid, rng, {.min_room = 6})
                                  : dk::generate<dk::RoomPacker>(grid, rng, {.min_room = 6});
    const dk::Layout before = level;
    dk::apply<dk::Reshape>(grid, rng, level);
    REQUIRE(test::broken_promise(grid, level).empty());
    REQUIRE(level.doors.size() == before.doors.size());
    for (int room = 0; room < std::ssize(level.rooms); ++room) {
      REQUIRE(level.neighbours(room) == before.neighbours(room));
      shaped += level.rooms[static_cast<std::size_t>(room)].parts > 0 ? 1 : 0;
      ++rooms;
    }
  }
  CHECK(shaped / rooms > 0.75);
}

TEST_CASE("a room with pillars or a pit stays whole") {
  dk::Grid grid(81, 51);
  dk::Rng rng(4);
  for (int i = 0; i < 40; ++i) {
    dk::Layout level =
        i % 2 == 0 ? dk::generate<dk::Bsp>(grid, rng) : dk::generate<dk::Accretion>(grid, rng);
    const dk::Layout before = level;
    const int floor = test::count_tiles(grid);
    dk::apply(grid, rng, level, dk::Recipe{dk::Holes{}, dk::Pillars{}});
    REQUIRE(test::count_tiles(grid) < floor);
    const dk::RoomMap was(before);
    const dk::RoomMap is(level);
    REQUIRE(std::ranges::all_of(test::points_of(dk::bounds_of(grid)),
                                [&](dk::Point p) { return is.room_at(p) == was.room_at(p); }));
  }
}

}  // namespace accretion_test
