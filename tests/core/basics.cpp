#include <delvekit/core/detail/tile_matcher.hpp>
#include <delvekit/core/layout.hpp>

#include "support/testing.hpp"

TEST_CASE("doors are walkable and opaque, holes the reverse") {
  CHECK((dk::is_walkable(dk::Tile::door) && !dk::is_transparent(dk::Tile::door)));
  CHECK((!dk::is_walkable(dk::Tile::hole) && dk::is_transparent(dk::Tile::hole)));
  CHECK((!dk::is_walkable(dk::Tile::wall) && !dk::is_transparent(dk::Tile::wall)));
  CHECK((dk::Tile::floor | dk::Tile::door) - dk::Tile::door == dk::Tile::floor);
}

TEST_CASE("what each kind lets through") {
  for (const dk::Tile tile : dk::tile_kinds) {
    const std::string_view character = dk::Legend{}[tile];
    CHECK(dk::is_walkable(tile) == test::mentions(".,+;=%!", character));
    CHECK(dk::is_transparent(tile) == test::mentions(".,:~;^=%", character));
    CHECK(dk::is_door(tile) == test::mentions("+!", character));
  }
}

TEST_CASE("eight tiles at a time match one at a time, for every set") {
  for (unsigned bits = 0; bits < 1U << dk::tile_kinds.size(); ++bits) {
    dk::TileSet set;
    for (const dk::Tile tile : dk::tile_kinds) {
      if ((bits >> static_cast<unsigned>(tile) & 1) != 0) set = set | tile;
    }
    dk::Rng rng(bits);
    for (int round = 0; round < 8; ++round) {
      std::array<dk::Tile, 8> tiles{};
      unsigned expected = 0;
      for (unsigned i = 0; i < 8; ++i) {
        tiles[i] = static_cast<dk::Tile>(rng.between(0, 10));
        expected |= (set.contains(tiles[i]) ? 1U : 0U) << i;
      }
      const auto matched = dk::detail::TileMatcher(set)(dk::detail::load_word(tiles.data()));
      REQUIRE(dk::detail::pack_bits(matched) == expected);
      REQUIRE(dk::detail::unpack_bits(dk::detail::pack_bits(matched)) == matched);
    }
  }
}

TEST_CASE("rectangles and directions") {
  constexpr dk::Rect room{2, 3, 4, 5};
  CHECK((room.contains(dk::Point{5, 7}) && !room.contains(dk::Point{6, 7})));
  CHECK((room.overlaps({5, 7, 9, 9}) && !room.overlaps({6, 3, 1, 1})));
  CHECK(dk::Rect::spanning({5, 3}, {2, 7}) == room);
  CHECK(dk::offset(dk::Direction::north) == dk::Point{0, -1});
  CHECK(dk::offset(dk::Direction::east) == dk::Point{1, 0});
  for (const dk::Direction way : dk::directions) {
    CHECK(dk::offset(way) + dk::offset(dk::opposite(way)) == dk::Point{});
  }
}

TEST_CASE("rooms on one passage are all neighbours") {
  dk::Layout level;
  level.links = {{3, 1, 0}, {1, 0, 0}, {3, 2, 1}, {2, 3, 2}};
  CHECK(level.neighbours(3) == dk::List<int>{0, 1, 2});
  CHECK(level.neighbours(0) == dk::List<int>{1, 3});
  CHECK(level.neighbours(4).empty());
}

TEST_CASE("errors join their parts, and a failed result raises its own") {
  const dk::Result<int> failed =
      dk::Error("at ", dk::Point{1, -2}, " of ", dk::Size{3, 4}, ": ", 5U);
  CHECK(test::error_of([&] { return *failed; }) == "at (1, -2) of 3x4: 5");
  CHECK(std::string(dk::Error(std::string(1000, 'x'), 1).what()).size() == 239);
}
