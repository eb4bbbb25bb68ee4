#include <delvekit/grid/view.hpp>

#include "support/game_map.hpp"
#include "support/testing.hpp"

static_assert(dk::WritableGrid<test::GameMap> && !dk::WritableGrid<const dk::Grid>);
static_assert(dk::ReadableGrid<dk::GridView<const dk::Tile>> &&
              !dk::WritableGrid<dk::GridView<const dk::Tile>>);
static_assert(sizeof(dk::FixedGrid<10, 10>) == 100);

TEST_CASE("outside a grid reads as wall and cannot be set") {
  const auto probe = [](auto grid) {
    grid.fill({-5, -5, 50, 50}, dk::Tile::floor);
    CHECK(test::count_tiles(test::copy_of(grid)) == 12);
    for (const dk::Point p : {dk::Point{-1, 0}, {0, -1}, {4, 0}, {0, 3}}) {
      CHECK(grid.get(p) == dk::Tile::wall);
      CHECK_THROWS_AS(grid.set(p, dk::Tile::floor), dk::Error);
    }
  };
  probe(dk::Grid(4, 3));
  probe(dk::BitGrid(4, 3));
  probe(dk::FixedGrid<4, 3>());
}

TEST_CASE("a copy is its own grid, and one that was moved from is empty") {
  dk::Grid grid = test::map_of("..#");
  dk::Grid copy = grid;
  copy.set({0, 0}, dk::Tile::door);
  CHECK(grid == test::map_of("..#"));
  grid = std::move(copy);
  CHECK(grid == test::map_of("+.#"));
  CHECK(copy.size() == dk::Size{});  // NOLINT(bugprone-use-after-move)
}

TEST_CASE("whole rows equal single tiles at every width and offset") {
  dk::Rng rng(1);
  for (int width = 1; width < 40; ++width) {
    const dk::Grid source = test::noise({width, 2}, 0.4, rng);
    dk::BitGrid by_row(width, 2);
    dk::BitGrid by_tile(width, 2);
    for (int y = 0; y < 2; ++y) dk::write_row(by_row, y, source.tile_memory().row(y));
    for (const dk::Point p : test::points_of(dk::bounds_of(source))) by_tile.set(p, source.get(p));
    REQUIRE(by_row == by_tile);
    for (int from = 0; from < width; ++from) {
      std::vector<dk::Tile> spare(static_cast<std::size_t>(width - from));
      const dk::Tile* row = dk::read_row(by_row, {from, 1}, spare);
      for (int x = from; x < width; ++x) REQUIRE(row[x - from] == by_tile.get({x, 1}));
    }
  }
}

TEST_CASE("a view writes only its own field of its own cells") {
  std::vector<test::GameCell> cells(6 * 4);
  const dk::GridView whole(cells.data(), {5, 4}, 6, dk::TileField<&test::GameCell::tile>{});
  auto part = whole.part({1, 1, 2, 2});
  const std::array row{dk::Tile::floor, dk::Tile::door};
  dk::write_row(part, 0, row.data());
  part.set({1, 1}, dk::Tile::wall);
  CHECK(test::copy_of(whole) == test::map_of(":::::/:.+::/::#::/:::::"));
  CHECK(std::all_of(cells.begin(), cells.end(),
                    [](auto cell) { return cell.light == 7 && cell.monster == 9; }));
  CHECK_THROWS_AS(whole.part({4, 0, 2, 2}), dk::Error);
  CHECK_THROWS_AS(whole.part({2, 2, -1, 1}), dk::Error);
}

TEST_CASE("copy_tiles fills another kind of grid, of the same size only") {
  const dk::Grid from = test::map_of("#.+/~:=");
  std::vector<dk::Tile> tiles(6);
  dk::copy_tiles(from, dk::GridView(tiles.data(), {3, 2}));
  CHECK(test::copy_of(dk::GridView(tiles.data(), {3, 2})) == from);
  CHECK(test::mentions(test::error_of([&] { dk::copy_tiles(from, dk::Grid(2, 3)); }), "3x2"));
}

TEST_CASE("a view translates the game's own tile type") {
  std::string cells = "XXXX";
  const dk::Codec codec{[](char c) { return c == 'X' ? dk::Tile::wall : dk::Tile::floor; },
                        [](char& c, dk::Tile tile) { c = dk::is_walkable(tile) ? '_' : 'X'; }};
  const dk::GridView view(cells.data(), {2, 2}, codec);
  view.set({0, 1}, dk::Tile::door);
  CHECK(cells == "XX_X");
  CHECK(view.get({0, 1}) == dk::Tile::floor);
  CHECK(test::mentions(test::error_of([&] {
                         return dk::GridView(cells.data(), {2, 2}, 1, codec);
                       }),
                       "stride"));
}
