// Each query treats terrain as it does the plain tile that is walked and seen through alike.
#include <delvekit/delvekit.hpp>
#include <delvekit/query/lock_check.hpp>
#include <delvekit/query/pacing.hpp>

#include "support/testing.hpp"

namespace {
namespace terrain_test {

struct Twins {
  explicit Twins(std::uint64_t seed, dk::Tile for_secret_door) {
    dk::Rng rng(seed);
    for (const dk::Point p : test::points_of(dk::bounds_of(rich))) {
      const dk::Tile tile = rng.chance(0.3) || p == start
                                ? dk::Tile::plants
                                : dk::tile_kinds[rng.below(dk::tile_kinds.size())];
      rich.set(p, tile);
      plain.set(p, tile == dk::Tile::secret_door ? for_secret_door : like(tile));
    }
  }

  static dk::Tile like(dk::Tile tile) {
    if (tile == dk::Tile::water || tile == dk::Tile::lava) return dk::Tile::hole;
    return tile > dk::Tile::hole ? dk::Tile::floor : tile;
  }

  dk::Point start{10, 7};
  dk::Grid rich{21, 15};
  dk::Grid plain{21, 15};
};

TEST_CASE("to sight, light and fog only a secret door is new and opaque") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto [start, rich, plain] = Twins(seed, dk::Tile::door);
    const dk::FieldOfView view = dk::field_of_view(rich, start);
    const dk::FieldOfView expected = dk::field_of_view(plain, start);
    dk::FogOfWar fog(rich.size());
    fog.update(view);
    dk::LightMap light(rich.size());
    dk::LightMap expected_light(rich.size());
    light.add(rich, {start, 9});
    expected_light.add(plain, {start, 9});
    for (const dk::Point p : test::points_of(dk::bounds_of(rich))) {
      REQUIRE(view.contains(p) == expected.contains(p));
      REQUIRE(fog.is_known(p) == expected.contains(p));
      REQUIRE(dk::line_of_sight(rich, start, p) == expected.contains(p));
      REQUIRE(light.at(p) == expected_light.at(p));
    }
  }
}

TEST_CASE("a secret door looks like wall to autotile and thin walls") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto [start, rich, plain] = Twins(seed, dk::Tile::wall);
    const dk::TileMasks masks = dk::autotile(rich);
    for (const dk::Point p : test::points_of(dk::bounds_of(rich))) {
      REQUIRE(masks.at(p) == dk::tile_mask(plain, p));
      REQUIRE(dk::tile_mask(rich, p) == masks.at(p));
    }
    REQUIRE(dk::wall_segments(rich) == dk::wall_segments(plain));
    for (const dk::Point cell : test::points_of({0, 0, 10, 7}))
      REQUIRE(dk::cell_walls(rich, cell) == dk::cell_walls(plain, cell));
  }
}

TEST_CASE("walks cross shallows, plants, bridges and secret doors, but no water or lava") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto [start, rich, plain] = Twins(seed, dk::Tile::door);
    const auto chokepoints_of = [from = start](const dk::Grid& grid) {
      std::vector<dk::Point> found;
      for (const dk::Chokepoint& it : dk::chokepoints(grid, {.from = from})) found.push_back(it.at);
      return found;
    };
    REQUIRE(dk::metrics(rich) == dk::metrics(plain));
    REQUIRE(dk::dead_ends(rich) == dk::dead_ends(plain));
    REQUIRE(dk::regions(rich).count() == dk::regions(plain).count());
    REQUIRE(chokepoints_of(rich) == chokepoints_of(plain));
    const dk::Point goal = dk::furthest(rich, start).at;
    REQUIRE(goal == dk::furthest(plain, start).at);
    REQUIRE(dk::find_path(rich, start, goal) == dk::find_path(plain, start, goal));
  }
}

TEST_CASE("things are placed on ground, but not on a bridge or in a secret door") {
  const dk::Grid grid = test::map_of("#.,+:~;^=%!");
  dk::TileSet chosen;
  for (const dk::Point p : dk::random_tiles(grid, dk::Rng(1), 11)) chosen = chosen | grid.get(p);
  CHECK(chosen ==
        dk::TileSet{dk::Tile::floor, dk::Tile::corridor, dk::Tile::shallows, dk::Tile::plants});
}

TEST_CASE("the lock check knows terrain") {
  dk::Layout level;
  level.start = {2, 0};
  level.locks = {{{3, 0}, 0}};
  level.keys = {{{0, 0}, 0}};
  for (const char between : std::string("~;^=%!")) {
    const dk::Grid grid = test::map_of(std::string(".") + between + ".+.");
    CHECK(dk::check_locks(grid, level, {.goal = dk::Point{4, 0}}).safe ==
          (between != '~' && between != '^'));
  }
}

TEST_CASE("the critical path needs no secret door, and enters a room by any of its tiles") {
  dk::Grid grid = test::map_of(".!.!./,###,/,,.,,/##.##/#...#");
  dk::Layout level;
  level.room_parts = {{2, 2, 1, 2}, {1, 4, 3, 1}};
  level.rooms = {{{2, 0, 1, 1}}, {.bounds = {1, 4, 3, 1}, .extent = {1, 2, 3, 3}, .parts = 2}};
  level.markers = {{"goal", {4, 0}}};
  const dk::Pacing round = dk::pacing(grid, level).value();
  CHECK(round.critical_path.size() == 9);
  CHECK(round.rooms[0] == dk::RoomDepth{2, 0, false});
  CHECK(round.rooms[1] == dk::RoomDepth{6, 0, true});

  grid.set({4, 1}, dk::Tile::lava);
  CHECK(dk::pacing(grid, level).value().critical_path.size() == 5);
}

}  // namespace terrain_test
}  // namespace
