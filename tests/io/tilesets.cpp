// What a Tiled map says of its tiles. tests/exports loads the same in game engines.
#include <numeric>
#include <sstream>

#include <delvekit/io/tiled.hpp>

#include "terrain_maps.hpp"

namespace {
namespace tilesets_test {

std::vector<int> gids_in(const std::string& tmx) {
  std::istringstream text(tmx.substr(tmx.find("\"csv\">") + 6));
  std::vector<int> gids;
  for (int gid = 0; text >> gid; text.ignore()) gids.push_back(gid);
  return gids;
}

/// Such as "0 wall! 1 floor", with a mark on those that collide.
std::string tiles_in(const std::string& tmx) {
  std::string tiles;
  for (auto at = tmx.find("<tile "); at != tmx.npos; at = tmx.find("<tile ", at + 1)) {
    std::istringstream text(tmx.substr(at, 60));
    std::array<std::string, 4> parts;
    for (std::string& part : parts) std::getline(text, part, '"');
    tiles += (tiles.empty() ? "" : " ") + parts[1] + ' ' + parts[3];
    if (text.peek() == '>') tiles += '!';
  }
  return tiles;
}

std::vector<int> counted(std::size_t count, int first) {
  std::vector<int> ids(count);
  std::iota(ids.begin(), ids.end(), first);
  return ids;
}

TEST_CASE("each tile has the first kind that it stands for, and collides unless that is walkable") {
  const auto tiles = [](const char* map, const dk::Tileset& tileset) {
    return tiles_in(dk::to_tmx(test::map_of(map), {.tileset = tileset}));
  };
  const std::string plain = "0 wall! 1 floor 2 corridor 3 door 4 hole!";
  CHECK(tiles("#", {}) == plain);
  CHECK(tiles("~", {}) == plain + " 0 water! 1 shallows 2 lava! 3 bridge 4 plants 5 secret_door");
  CHECK(tiles("#.", {.file = "a.png"}) == "0 wall! 1 floor");
  CHECK(tiles("#.~", {.file = "a.png"}) == "0 wall! 1 floor 4 water!");
  CHECK(
      tiles("#.!", {.file = "a.png", .ids = {3, 0, 0, 1, dk::no_tile_id, 2, {}, {}, {}, {}, 3}}) ==
      "0 floor 1 door 2 water! 3 wall!");
  CHECK(tiles("#.", {.file = "a.tsx"}).empty());
}

TEST_CASE("each autotiled wall has the tile for its mask") {
  dk::Rng rng(5);
  for (int round = 0; round < 40; ++round) {
    dk::Grid grid = test::terrain_noise({1 + round % 13, 1 + round % 7}, rng);
    for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
      if (rng.between(0, 2) != 0) grid.set(p, dk::Tile::wall);
    }
    const auto gids = [&](const dk::Tileset& it) {
      return gids_in(dk::to_tmx(grid, {.tileset = it}));
    };
    std::vector<int> ours;
    std::vector<int> sixteen;
    std::vector<int> hidden;
    for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
      const dk::Tile tile = grid.get(p);
      const dk::TileMask mask = dk::tile_mask(grid, p);
      const int kind = static_cast<int>(tile);
      const int plain = dk::TileIds{}[tile] + 1;
      ours.push_back(kind == 0 ? 6 + mask.index47() : kind < 5 ? plain : 49 + kind);
      sixteen.push_back(kind == 0 ? 101 + mask.index16() : plain);
      hidden.push_back(kind == 0 || tile == dk::Tile::secret_door ? 101 + mask.index47() : plain);
    }
    REQUIRE(gids({.autotile = true}) == ours);
    REQUIRE(gids({.file = "a.tsx", .wall_ids = counted(16, 100)}) == sixteen);
    REQUIRE(gids({.file = "a.tsx", .ids = {.secret_door = 0}, .wall_ids = counted(47, 100)}) ==
            hidden);
  }
}

TEST_CASE("autotiling needs a whole set of walls") {
  const auto refusal = [](const dk::Tileset& tileset) {
    return test::error_of([&] { return dk::to_tmx(dk::Grid(1, 1), {.tileset = tileset}); });
  };
  CHECK(test::mentions(refusal({.file = "a.png", .autotile = true}), "needs wall_ids"));
  CHECK(test::mentions(refusal({.file = "a.tsx", .wall_ids = counted(15, 0)}), "has 15 ids"));
  CHECK(test::mentions(refusal({.file = "a.tsx", .wall_ids = counted(16, -2)}), "is -2"));
  CHECK(test::mentions(refusal({.wall_ids = counted(16, 0)}), "is 5; it must be from -1 to 4"));
  CHECK(dk::Tileset{}.wall_file().empty());
  CHECK(dk::Tileset{.file = "art/delvekit-tiles-moss.png", .autotile = true}.wall_file() ==
        "art/delvekit-walls-moss.png");
}

TEST_CASE("the made walls have a rim wherever they face no wall") {
  const dk::Image image = dk::wall_tileset_pixels(dk::palettes::moss);
  REQUIRE(image.size == dk::Size{128, 96});
  constexpr std::array<dk::Point, 8> rim{
      {{8, 0}, {15, 0}, {15, 8}, {15, 15}, {8, 15}, {0, 15}, {0, 8}, {0, 0}}};
  int id = 0;
  for (const int mask : dk::blob_masks) {
    const dk::Point corner{id % 8 * 16, id / 8 * 16};
    for (std::size_t bit = 0; bit < rim.size(); ++bit)
      CHECK((image.at(corner + rim[bit]) == dk::palettes::moss.wall) == ((mask >> bit & 1) != 0));
    ++id;
  }
}

}  // namespace tilesets_test
}  // namespace
