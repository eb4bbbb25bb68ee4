#include <set>

#include <delvekit/mazes/kruskal.hpp>
#include <delvekit/query/autotile.hpp>
#include <delvekit/query/thin_walls.hpp>

#include "support/game_map.hpp"
#include "support/heap.hpp"
#include "support/testing.hpp"

namespace {
namespace thin_walls_test {

using Segments = std::vector<dk::WallSegment>;

Segments segments_of(const auto& grid, const dk::ThinWallOptions& options = {}) {
  const dk::List<dk::WallSegment> list = dk::wall_segments(grid, options);
  return {list.begin(), list.end()};
}

/// From each corner where a wall ends, walks back along it, asking `cell_walls` at every step.
Segments traced(const dk::Grid& grid, const dk::ThinWallOptions& options) {
  const dk::Size cells = dk::size_in_cells(grid);
  const auto faces = [&](dk::Point cell, dk::Direction side) {
    if (!cells.contains(cell)) return false;
    const dk::CellWalls walls = dk::cell_walls(grid, cell, options);
    return walls.has(side) && !walls.solid;
  };
  Segments segments;
  for (const dk::Point to : test::points_of({0, 0, cells.width + 1, cells.height + 1})) {
    for (const dk::Direction side : {dk::Direction::north, dk::Direction::west}) {
      const dk::Point along = side == dk::Direction::north ? dk::Point{1, 0} : dk::Point{0, 1};
      const auto leaves = [&](dk::Point corner) {
        return faces(corner, side) || faces(corner + dk::offset(side), dk::opposite(side));
      };
      dk::Point from = to;
      while (leaves(from - along)) from = from - along;
      if (from != to && !leaves(to)) segments.push_back({from, to});
    }
  }
  return segments;
}

test::GameMap game_copy(const dk::Grid& grid) {
  test::GameMap map(grid.width(), grid.height());
  for (const dk::Point p : test::points_of(dk::bounds_of(grid))) map.set(p, grid.get(p));
  return map;
}

TEST_CASE("a small maze reads as cells and as segments") {
  const dk::Grid grid = test::map_of("#######/#...#.#/###.#.#/#...+../#######");
  CHECK(dk::size_in_cells(grid) == dk::Size{3, 2});
  CHECK(dk::cell_walls(grid, {0, 0}) == dk::CellWalls{.top = true, .bottom = true, .left = true});
  CHECK(dk::cell_walls(grid, {1, 0}) == dk::CellWalls{.top = true, .right = true});
  CHECK(dk::cell_walls(grid, {2, 1}) == dk::CellWalls{.bottom = true});
  CHECK(dk::cell_walls(grid, {2, 1}, {.solid = dk::Tile::wall | dk::Tile::door}).left);

  const Segments segments = segments_of(grid);
  REQUIRE(segments == Segments{{{0, 0}, {3, 0}},
                               {{0, 1}, {1, 1}},
                               {{2, 0}, {2, 1}},
                               {{3, 0}, {3, 1}},
                               {{0, 0}, {0, 2}},
                               {{0, 2}, {3, 2}}});
  CHECK((segments[0].length() == 3 && segments[0].orientation() == dk::Orientation::horizontal));
  CHECK((segments[4].length() == 2 && segments[4].orientation() == dk::Orientation::vertical));
}

TEST_CASE("a filled cell has walls only where it faces an open one") {
  const dk::Grid grid = test::map_of("#######/#.#####/#######");
  CHECK(dk::cell_walls(grid, {1, 0}).solid);
  CHECK(segments_of(grid) ==
        Segments{{{0, 0}, {1, 0}}, {{0, 0}, {0, 1}}, {{0, 1}, {1, 1}}, {{1, 0}, {1, 1}}});
}

TEST_CASE("a perfect maze of any size has all its walls but the two openings") {
  dk::Rng rng(1);
  for (const dk::Point size : test::points_of({3, 3, 12, 12})) {
    dk::Grid grid(size.x, size.y);
    const dk::Layout level = dk::generate<dk::Kruskal>(grid, rng, {.openings = {.cut = true}});
    const dk::Size cells = dk::size_in_cells(grid);
    int length = 0;
    for (const dk::WallSegment wall : dk::wall_segments(grid)) length += wall.length();
    REQUIRE(length == (cells.width + 1) * (cells.height + 1) - 2);
    for (const dk::Point opening : {*level.entrance, *level.exit}) {
      const dk::Point behind = dk::tile_of_cell(dk::cell_of_tile(grid, opening));
      REQUIRE(behind == dk::detail::cell_behind(opening, grid.size()));
    }
  }
}

TEST_CASE("wall segments and autotile masks agree with asking tile by tile") {
  dk::Rng rng(2);
  const auto striped = [](dk::Point at, dk::Tile tile) {
    return at.x % 5 == 0 || tile == dk::Tile::door;
  };
  const std::array<dk::TileRule, 3> rules{dk::Tile::wall, dk::walkable, striped};
  for (const dk::Point size : test::points_of({0, 0, 27, 10})) {
    const dk::Grid grid = test::noise({size.x, size.y}, 0.55, rng);
    CAPTURE(grid);
    for (const dk::TileRule& rule : rules) {
      REQUIRE(segments_of(grid, {rule}) == traced(grid, {rule}));
      REQUIRE(segments_of(game_copy(grid), {rule}) == traced(grid, {rule}));

      const dk::AutotileOptions options{rule, rng.chance(0.5)};
      const dk::TileMasks masks = dk::autotile(grid, options);
      const dk::TileMasks from_game = dk::autotile(game_copy(grid), options);
      REQUIRE(masks.size() == grid.size());
      REQUIRE(std::ranges::all_of(test::points_of(dk::bounds_of(grid)), [&](dk::Point p) {
        return masks.at(p) == dk::tile_mask(grid, p, options) && masks.at(p) == from_game.at(p);
      }));
    }
  }
}

TEST_CASE("autotile bits go clockwise from the north") {
  const dk::Grid grid = test::map_of(".##/.##/#..");
  const dk::TileMask middle = dk::tile_mask(grid, {1, 1});
  CHECK(middle.bits == 1 + 2 + 4 + 32);
  CHECK(middle.blob() == 1 + 2 + 4);
  CHECK(middle.index16() == 1 + 2);
  CHECK(middle.index47() == 4);
  CHECK(dk::tile_mask(grid, {2, 0}).index47() == 46);
  CHECK(dk::tile_mask(grid, {2, 0}, {.past_edge = false}).bits == 16 + 32 + 64);
  CHECK(dk::tile_mask(grid, {2, 0}, {.past_edge = false}).index16() == 4 + 8);
}

TEST_CASE("the 256 masks need 47 pictures") {
  std::set<int> shown;
  for (unsigned bits = 0; bits < 256; ++bits) {
    unsigned expected = bits;
    for (unsigned corner = 1; corner < 8; corner += 2) {
      if ((bits >> (corner - 1) & bits >> (corner + 1) % 8 & 1) == 0) expected &= ~(1U << corner);
    }
    const dk::TileMask mask{static_cast<std::uint8_t>(bits)};
    REQUIRE(mask.blob() == static_cast<int>(expected));
    REQUIRE(dk::blob_masks.at(static_cast<std::size_t>(mask.index47())) == expected);
    shown.insert(mask.blob());
  }
  CHECK(std::ranges::equal(shown, dk::blob_masks));
}

TEST_CASE("thin walls and autotile refuse points off the grid") {
  const dk::Grid grid(8, 5);
  CHECK(test::error_of([&] {
          return dk::cell_walls(grid, {3, 0});
        }) == "cell_walls: (3, 0) is outside the maze's 3x2 cells");
  for (const dk::Point p : {dk::Point{8, 0}, {0, 5}, {-1, 0}}) {
    CHECK_THROWS_AS(dk::cell_walls(grid, p), dk::Error);
    CHECK_THROWS_AS(dk::cell_of_tile(grid, p), dk::Error);
    CHECK_THROWS_AS(dk::tile_mask(grid, p), dk::Error);
    CHECK_THROWS_AS(dk::autotile(grid).at(p), dk::Error);
    CHECK_THROWS_AS(dk::autotile(grid).row(-1), dk::Error);
  }
  CHECK_THROWS_AS(dk::cell_of_tile(dk::Grid(2, 9), {1, 1}), dk::Error);
}

TEST_CASE("with an arena, thin walls and autotile leave the global heap alone") {
  dk::Rng rng(1);
  const dk::Grid grid = test::noise({61, 41}, 0.5, rng);
  test::CountingArena arena;
  const std::size_t before = test::global_allocations();
  static_cast<void>(dk::wall_segments(grid, {}, arena));
  static_cast<void>(dk::autotile(grid, {}, arena));
  const std::size_t allocations = test::global_allocations() - before;
  CHECK(allocations == 0);
  CHECK((arena.calls > 0 && arena.live == 0));
}

}  // namespace thin_walls_test
}  // namespace
