// A value that is no kind of tile counts as wall.
#include <delvekit/delvekit.hpp>
#include <delvekit/io/export.hpp>

#include "support/testing.hpp"

namespace unknown_tiles {

TEST_CASE("a set gives one answer for a tile, alone or eight at a time") {
  int wrong = 0;
  for (unsigned members = 0; members < 1U << dk::tile_kinds.size(); members += 13) {
    dk::TileSet set;
    for (const dk::Tile kind : dk::tile_kinds) {
      if ((members >> static_cast<unsigned>(kind) & 1) != 0) set = set | kind;
    }
    for (unsigned value = 0; value < 256; ++value) {
      // Among each other kind, since a word is tested whole.
      for (const dk::Tile other : dk::tile_kinds) {
        std::array<dk::Tile, 27> row{};
        row.fill(other);
        const auto tile = static_cast<dk::Tile>(value);
        row[value % row.size()] = tile;
        std::array<std::uint8_t, 27> passed{};
        dk::TileRule(set).test_row({}, row.data(), 27, passed.data());
        for (std::size_t x = 0; x < row.size(); ++x)
          wrong += passed[x] != int{set.contains(row[x])};
        wrong += set.contains(tile) !=
                 ((members >> (value < dk::tile_kinds.size() ? value : 0) & 1) != 0);
      }
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("queries, text and exports take an unknown tile for wall") {
  dk::Grid walled(41, 31);
  const dk::Layout level = dk::generate<dk::Bsp>(walled, dk::Rng(3));
  const dk::Point start = level.start;
  const dk::Point goal = dk::furthest(walled, start).at;
  dk::Grid damaged = walled;
  unsigned count = 0;
  dk::detail::for_each_point(dk::bounds_of(walled), [&](dk::Point p) {
    constexpr std::size_t kinds = dk::tile_kinds.size();
    if (walled.get(p) == dk::Tile::wall)
      damaged.set(p, static_cast<dk::Tile>(kinds + count++ % (256 - kinds)));
  });
  REQUIRE(count > 256);
  const auto same = [&](auto ask) { return ask(damaged) == ask(walled); };
  using Map = const dk::Grid&;

  CHECK(same([](Map g) { return dk::to_text(g); }));
  CHECK(same([&](Map g) { return dk::to_text(g, {.wall = "█"}, {{start, "@"}}); }));
  CHECK(same([](Map g) { return dk::to_json(g) + dk::to_svg(g) + dk::to_tmx(g) + dk::to_tmj(g); }));
  CHECK(same([](Map g) { return dk::to_pixels(g, {.scale = 1}); }));
  CHECK(same([&](Map g) { return dk::furthest(g, start); }));
  CHECK(same([](Map g) { return dk::regions(g)[0]; }));
  CHECK(same([](Map g) {
    return dk::regions(g, [](dk::Point, dk::Tile t) { return t == dk::Tile::wall; })[0];
  }));
  CHECK(same([](Map g) { return dk::wall_segments(g); }));
  CHECK(same([](Map g) { return dk::autotile(g).at({1, 1}); }));
  CHECK(same([&](Map g) { return dk::field_of_view(g, start).size(); }));
  CHECK(same([](Map g) { return test::error_of([&] { return dk::furthest(g, {0, 0}); }); }));
  CHECK(same([&](Map g) { return dk::find_path(g, start, goal, {.moves = dk::Moves::eight}); }));
  const dk::Movement digger{.cross = dk::any_tile,
                            .cost = [](dk::Tile t) { return t == dk::Tile::wall ? 3 : 1; }};
  CHECK(same([&](Map g) { return dk::find_path(g, start, goal, digger); }));
  CHECK(same([](Map g) {
    dk::BitGrid bits(g.width(), g.height());
    for (int y = 0; y < g.height(); ++y) dk::write_row(bits, y, g.tile_memory().row(y));
    return bits;
  }));
  CHECK(dk::Legend{}[dk::Tile{200}] == "#");
  CHECK(dk::Palette{}[dk::Tile{200}] == dk::Palette{}.wall);
  CHECK(dk::TileIds{}[dk::Tile{200}] == 0);
}

}  // namespace unknown_tiles
