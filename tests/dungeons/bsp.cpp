#include <delvekit/dungeons/bsp.hpp>

#include "support/promises.hpp"
#include "support/testing.hpp"

namespace {

/// A corridor tile that is doubled, forks, or has a room's wall beside it where there is no door.
std::string untidy_corridor(const dk::Grid& grid) {
  for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
    if (grid.get(p) != dk::Tile::corridor) continue;
    int open = 0;
    for (const dk::Point side : test::sides) {
      open += dk::is_walkable(grid.get(p + side)) ? 1 : 0;
      if (grid.get(p + side) == dk::Tile::wall && grid.get(p + side * 2) != dk::Tile::wall) {
        return "only one wall from an open tile at " + test::text_of(p);
      }
    }
    if (open != 2) return "not a single line at " + test::text_of(p);
  }
  return "";
}

}  // namespace

TEST_CASE("Bsp's corridors keep clear of corners, walls and each other") {
  dk::Grid grid(80, 50);
  dk::Rng rng(1);
  for (int round = 0; round < 2000; ++round) {
    const dk::Layout level = dk::generate<dk::Bsp>(grid, rng, {.loop_chance = round % 3 * 0.5});
    const std::string fault = test::broken_walls(grid, level) + untidy_corridor(grid);
    if (!fault.empty()) FAIL(fault << "\n" << dk::to_text(grid));
    if (round % 3 == 0) REQUIRE(level.links.size() == level.rooms.size() - 1);
  }
}

TEST_CASE("every opening in a Bsp room's wall is a listed door") {
  dk::Grid grid(50, 50);
  dk::Rng rng(2);
  int mismatches = 0;
  for (int round = 0; round < 100'000; ++round) {
    const dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
    const dk::TileMemory<dk::Tile> tiles = grid.tile_memory();
    std::size_t openings = 0;
    for (const dk::Rect room : test::bounds_of_rooms(level)) {
      for (int x = room.x - 1; x <= room.right(); ++x) {
        for (const int y : {room.y - 1, room.bottom()})
          openings += tiles.row(y)[x] != dk::Tile::wall ? 1U : 0U;
      }
      for (int y = room.y; y < room.bottom(); ++y) {
        for (const int x : {room.x - 1, room.right()})
          openings += tiles.row(y)[x] != dk::Tile::wall ? 1U : 0U;
      }
    }
    mismatches += openings != level.doors.size() ? 1 : 0;
  }
  CHECK(mismatches == 0);
}

TEST_CASE("Bsp fills the map with rooms of many sizes") {
  dk::Grid grid(81, 51);
  dk::Rng rng(1);
  std::size_t rooms = 0;
  std::set<std::int64_t> areas;
  for (int round = 0; round < 100; ++round) {
    const dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
    rooms += level.rooms.size();
    for (const dk::Room& room : level.rooms) areas.insert(room.bounds.area());
    REQUIRE(test::count_tiles(grid) > 81 * 51 * 3 / 10);
  }
  CHECK(rooms >= 15 * 100);
  CHECK(areas.size() > 40);
}

TEST_CASE("Bsp obeys its sizes, depth, aspect and doors") {
  dk::Grid grid(90, 60);
  dk::Rng rng(1);
  for (const dk::Rect room :
       test::bounds_of_rooms(dk::generate<dk::Bsp>(grid, rng, {.min_room = 4, .max_room = 4}))) {
    CHECK(room.size() == dk::Size{4, 4});
  }
  for (const dk::Rect room :
       test::bounds_of_rooms(dk::generate<dk::Bsp>(grid, rng, {.max_aspect = 1}))) {
    CHECK(room.width == room.height);
  }
  CHECK(dk::generate<dk::Bsp>(grid, rng, {.max_depth = 2}).rooms.size() == 4);
  CHECK(dk::generate<dk::Bsp>(grid, rng, {.min_leaf = 30}).rooms.size() == 2);
  CHECK(dk::generate<dk::Bsp>(grid, rng, {.max_leaf = 5}).rooms.size() >
        dk::generate<dk::Bsp>(grid, rng, {.max_leaf = 60}).rooms.size());
  CHECK_FALSE(dk::try_generate<dk::Bsp>(grid, rng, {.min_room = 6, .max_room = 5}));

  // A 3x3 unit fits through wide corridors: shrinking all open space by a tile keeps one region.
  CHECK(dk::generate<dk::Bsp>(grid, rng, {.corridor_width = 3, .door_chance = 0}).doors.empty());
  dk::Grid centres(90, 60);
  dk::Layout any;
  for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
    const std::vector<dk::Point> unit = test::points_of({p.x - 1, p.y - 1, 3, 3});
    if (std::all_of(unit.begin(), unit.end(),
                    [&](dk::Point q) { return dk::is_walkable(grid.get(q)); })) {
      centres.set(any.start = p, dk::Tile::floor);
    }
  }
  CHECK(test::broken_region(centres, any).empty());
}

TEST_CASE("Bsp's partitions tile the map, with a room in each leaf") {
  dk::Grid grid(120, 70);
  dk::Rng rng(1);
  const dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
  CHECK(level.partitions.front().bounds == dk::bounds_of(grid));
  CHECK(level.partitions.size() == 2 * level.rooms.size() - 1);
  for (const dk::Partition& part : level.partitions) {
    if (part.is_leaf()) {
      CHECK(part.bounds.contains(
          level.rooms.at(static_cast<std::size_t>(part.room)).bounds.grown(1)));
      continue;
    }
    const dk::Rect a = level.partitions.at(static_cast<std::size_t>(part.first_child)).bounds;
    const dk::Rect b = level.partitions.at(static_cast<std::size_t>(part.first_child) + 1).bounds;
    CHECK((part.bounds.contains(a) && part.bounds.contains(b) && !a.overlaps(b)));
    CHECK(a.area() + b.area() == part.bounds.area());
  }
}

TEST_CASE("Bsp refuses a room that cannot fit") {
  dk::Grid grid(9, 9);
  dk::Rng rng(1);
  CHECK(test::error_of([&] { return dk::generate<dk::Bsp>(grid, rng, {.min_room = 12}); }) ==
        "Bsp: a 9x9 grid is too small; it must be at least 14x14 for this min_room");
}
