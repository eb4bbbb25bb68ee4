#include <climits>
#include <random>
#include <span>

#include <delvekit/dungeons/bsp.hpp>
#include <delvekit/generate.hpp>
#include <delvekit/passes/locks.hpp>
#include <delvekit/query/line_of_sight.hpp>
#include <delvekit/query/placement.hpp>

#include "support/game_map.hpp"
#include "support/heap.hpp"
#include "support/testing.hpp"

namespace {
namespace placement_test {

using Points = std::vector<dk::Point>;

dk::Grid with_walls(dk::Grid grid, const Points& props) {
  for (const dk::Point p : props) grid.set(p, dk::Tile::wall);
  return grid;
}

Points open_sides(const dk::Grid& grid, dk::Point p) {
  Points open;
  for (const dk::Point side : test::sides) {
    if (dk::is_walkable(grid.get(p + side))) open.push_back(p + side);
  }
  return open;
}

/// Whether a solid prop may join the others, found by trying it.
bool has_room(const dk::Grid& grid, Points props, dk::Point p) {
  const dk::Grid before = with_walls(grid, props);
  props.push_back(p);
  const dk::Grid after = with_walls(grid, props);
  const Points sides = open_sides(after, p);
  if (sides.empty()) return false;
  const test::Walk walk(after, sides.front());
  return std::ranges::all_of(sides, [&](dk::Point side) { return walk.steps[side] >= 0; }) &&
         std::ranges::all_of(props, [&](dk::Point prop) {
           return open_sides(before, prop).empty() || !open_sides(after, prop).empty();
         });
}

TEST_CASE("placement meets every condition, and stops only when no tile fits") {
  dk::Rng rng(1);
  for (int round = 0; round < 600; ++round) {
    const dk::Point size = rng.point_in({1, 1, 12, 12});
    dk::Grid grid = test::noise({size.x, size.y}, round % 3 * 0.1, rng);
    const dk::Rect all = dk::bounds_of(grid);
    const dk::Point player = rng.point_in(all);
    grid.set(player, dk::Tile::floor);
    const dk::FieldOfView view = dk::field_of_view(grid, player, 3);
    const Points taken{rng.point_in(all)};
    const Points first_props{rng.point_in(all)};

    dk::Placement wanted{.apart = rng.chance(0.5) ? 1 : 2 + round % 3, .solid = round % 2 == 0};
    if (rng.chance(0.3)) wanted.in = dk::Rect::spanning(player, rng.point_in(all.grown(4)));
    if (rng.chance(0.3)) wanted.hidden_from = &view;
    if (rng.chance(0.3)) wanted.taken = taken;
    if (rng.chance(0.3)) wanted.props = first_props;
    if (rng.chance(0.4)) {
      wanted.from = player;
      wanted.min_steps = rng.below(4);
      if (rng.chance(0.5)) wanted.max_steps = rng.between(3, 9);
    }

    Points props(wanted.props.begin(), wanted.props.end());
    Points things = props;
    things.insert(things.end(), wanted.taken.begin(), wanted.taken.end());
    const test::Walk walk(with_walls(grid, props), player);
    const auto fits = [&](dk::Point p) {
      const auto is_close = [&](dk::Point q) {
        return (p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y) < wanted.apart * wanted.apart;
      };
      const int steps = walk.steps[p];
      return (grid.get(p) == dk::Tile::floor || grid.get(p) == dk::Tile::corridor) &&
             wanted.in.value_or(all).contains(p) && std::ranges::none_of(things, is_close) &&
             (!wanted.from ||
              (steps >= wanted.min_steps && steps <= wanted.max_steps.value_or(steps))) &&
             (wanted.hidden_from == nullptr || !dk::line_of_sight(grid, player, p, 3)) &&
             (!wanted.solid || has_room(grid, props, p));
    };
    CAPTURE(round, grid);
    for (const dk::Point p : dk::random_tiles(grid, rng, INT_MAX, wanted)) {
      REQUIRE(fits(p));
      things.push_back(p);
      if (wanted.solid) props.push_back(p);
    }
    REQUIRE(std::ranges::none_of(test::points_of(all), fits));
  }
}

TEST_CASE("fifty solid props leave a dungeon one region") {
  dk::Rng rng(2);
  for (int round = 0; round < 30; ++round) {
    dk::Grid grid(80, 50);
    dk::generate<dk::Bsp>(grid, rng);
    const dk::List<dk::Point> at_once = dk::random_tiles(grid, rng, 50, {.solid = true});
    REQUIRE(at_once.size() == 50);
    Points listed;
    dk::Grid written = grid;
    for (int prop = 0; prop < 50; ++prop) {
      listed.push_back(dk::random_tile(grid, rng, {.solid = true, .props = listed}).value());
      written.set(dk::random_tile(written, rng, {.solid = true}).value(), dk::Tile::wall);
    }
    for (const dk::Grid& stocked :
         {with_walls(grid, {at_once.begin(), at_once.end()}), with_walls(grid, listed), written}) {
      const test::Walk walk(stocked, dk::random_tile(stocked, rng).value());
      REQUIRE(std::ssize(walk.order) == test::count_tiles(grid) - 50);
    }
  }
}

TEST_CASE("solid props in a small rectangle allow for loops and props far outside it") {
  dk::Rng rng(7);
  for (int round = 0; round < 12; ++round) {
    dk::Grid grid = test::noise({70, 50}, 0.36, rng);
    if (round % 2 == 0) dk::generate<dk::Bsp>(grid, rng);
    Points props;
    for (int call = 0; call < 60; ++call) {
      const dk::Point corner = rng.point_in(dk::bounds_of(grid).grown(1));
      const dk::Rect in = dk::Rect{corner.x, corner.y, 3, 3}.intersection(dk::bounds_of(grid));
      CAPTURE(round, call);
      for (const dk::Point p : dk::random_tiles(
               grid, rng, 9, {.on = dk::walkable, .in = in, .solid = true, .props = props})) {
        REQUIRE(has_room(grid, props, p));
        props.push_back(p);
      }
      for (const dk::Point p : test::points_of(in)) {
        if (!dk::is_walkable(grid.get(p)) || std::ranges::count(props, p) > 0) continue;
        REQUIRE_FALSE(has_room(grid, props, p));
      }
    }
  }
}

TEST_CASE("solid props in one room read little of a large level") {
  dk::Rng rng(8);
  dk::Grid grid(405, 255);
  const dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
  std::int64_t reads = 0;
  const auto counted = [&](dk::Point /*at*/, dk::Tile tile) {
    ++reads;
    return dk::is_walkable(tile);
  };
  for (const dk::Room& room : level.rooms) {
    CHECK(dk::random_tile(grid, rng, {.in = room.bounds, .solid = true, .cross = counted}));
  }
  CHECK(reads < 20 * grid.size().area());
}

TEST_CASE("placement keeps off a layout's points, and leaves its locks and keys as they were") {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    dk::Rng rng(seed);
    dk::Grid grid(61, 41);
    dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
    dk::apply<dk::Locks>(grid, rng, level, {.allow_fewer = true});
    level.entrance = dk::random_tile(grid, rng, {.layout = &level});
    level.exit = dk::random_tile(grid, rng, {.layout = &level});
    // Locks anywhere, so that some stand in loops or in the open.
    for (const dk::Point p : dk::random_tiles(grid, rng, 6, {.layout = &level})) {
      level.locks.push_back({p, 0});
    }
    Points locks;
    Points marks{level.start, *level.entrance, *level.exit};
    for (const dk::Key& key : level.keys) marks.push_back(key.at);
    for (const dk::Marker& marker : level.markers) marks.push_back(marker.at);
    for (const dk::Lock& lock : level.locks) locks.push_back(lock.at);
    CAPTURE(seed);

    const dk::List<dk::Point> loose =
        dk::random_tiles(grid, rng, INT_MAX, {.on = dk::walkable, .layout = &level});
    const auto is_reserved = [&](dk::Point p) {
      return std::ranges::count(marks, p) + std::ranges::count(locks, p) > 0;
    };
    REQUIRE(std::ranges::none_of(loose, is_reserved));
    REQUIRE(std::ssize(loose) +
                std::ranges::count_if(test::Walk(grid, level.start).order, is_reserved) ==
            test::count_tiles(grid));

    Points props;
    for (const dk::Room& room : level.rooms) {
      const dk::Rect in = seed % 2 == 0 ? room.bounds : dk::bounds_of(grid);
      for (const dk::Point p : dk::random_tiles(
               grid, rng, 60, {.in = in, .solid = true, .props = props, .layout = &level})) {
        props.push_back(p);
      }
    }
    REQUIRE(std::ranges::none_of(props, is_reserved));
    const dk::Grid shut = with_walls(grid, locks);
    const dk::Grid stocked = with_walls(shut, props);
    for (const dk::Point lock : locks) {
      for (const dk::Point side : open_sides(shut, lock)) marks.push_back(side);
    }
    for (const dk::Point from : marks) {
      const test::Walk before(shut, from);
      const test::Walk after(stocked, from);
      REQUIRE(std::ranges::all_of(
          marks, [&](dk::Point to) { return (before.steps[to] >= 0) == (after.steps[to] >= 0); }));
    }
  }
}

TEST_CASE("a marker in a wall keeps an open side, and one off the grid is refused") {
  const dk::Grid grid = test::map_of("...#");
  dk::Layout level;
  level.markers.push_back({"lever", {3, 0}});
  dk::Rng rng(9);
  CHECK_FALSE(dk::random_tile(grid, rng, {.solid = true, .layout = &level}));
  level.markers[0].at = {4, 0};
  const auto place = [&] { return dk::random_tile(grid, rng, {.layout = &level}); };
  CHECK(test::mentions(test::error_of(place), "outside"));
}

TEST_CASE("a Placement keeps a temporary list, and refers to a named one") {
  const dk::Grid hall = test::map_of("....");
  dk::Rng rng(10);
  test::CountingArena arena;
  const std::size_t before = test::global_allocations();
  const dk::Placement kept{.taken = std::array{dk::Point{0, 0}},
                           .props = dk::random_tiles(hall, rng, 2, {.taken = {{{0, 0}}}}, arena)};
  const std::size_t left = dk::random_tiles(hall, rng, 9, kept, arena).size();
  CHECK(test::global_allocations() == before);
  CHECK(kept.props.size() == 2);
  CHECK(left == 1);

  const Points two{{1, 0}, {2, 0}};
  const auto listed = [](const decltype(dk::Placement::taken)& list) {
    return Points(list.begin(), list.end());
  };
  dk::Placement wanted{.taken = Points(two), .props = {{two[0], two[1]}}};
  const dk::Placement copy = wanted;
  wanted = {.taken = two, .props = std::span(two)};
  CHECK(listed(copy.taken) == two);
  CHECK(listed(copy.props) == two);
  CHECK(wanted.taken.data() == two.data());
  CHECK(wanted.props.data() == two.data());
  CHECK(listed({two.data(), 2}) == two);
  CHECK(listed({two.begin(), two.end()}) == two);
  CHECK(std::span<const dk::Point>(copy.taken).size() == 2);
}

TEST_CASE("every tile that fits has the same odds, however few there are") {
  dk::Rng rng(3);
  for (const int width : {4, 600}) {
    dk::Grid grid(width, 1);
    grid.fill({0, 0, 4, 1}, dk::Tile::floor);
    std::array<int, 4> counts{};
    for (int round = 0; round < 4000; ++round) {
      ++counts.at(static_cast<std::size_t>(dk::random_tile(grid, rng).value().x));
    }
    for (const int count : counts) CHECK(std::abs(count - 1000) < 110);
  }
}

TEST_CASE("placement says when no tile fits") {
  dk::Rng rng(4);
  const dk::Grid hall = test::map_of(".....");
  const dk::FieldOfView view = dk::field_of_view(hall, {0, 0});
  CHECK_FALSE(dk::random_tile(dk::Grid(), rng));
  CHECK_FALSE(dk::random_tile(dk::Grid(9, 9), rng));
  CHECK_FALSE(dk::random_tile(hall, rng, {.hidden_from = &view}));
  CHECK_FALSE(dk::random_tile(hall, rng, {.from = dk::Point{}, .min_steps = INT_MAX}));
  CHECK_FALSE(dk::random_tile(hall, rng, {.in = dk::Rect{1, 0, 3, 1}, .solid = true}));
  CHECK_FALSE(dk::random_tile(hall, rng, {.in = dk::Rect{INT_MIN, INT_MAX, INT_MIN, INT_MAX}}));
  CHECK(dk::random_tiles(hall, rng, 9, {.in = dk::Rect{2, -1, INT_MAX, INT_MAX}}).size() == 3);
  CHECK(dk::random_tiles(hall, rng, 9, {.apart = INT_MAX}).size() == 1);
  CHECK(dk::random_tiles(hall, rng, 0).empty());
}

TEST_CASE("placement refuses bad options before it draws") {
  const dk::Grid grid = test::map_of("#....");
  dk::Rng rng(5);
  const auto refuses = [&](const dk::Placement& wanted, const char* why) {
    return test::mentions(test::error_of([&] { return dk::random_tile(grid, rng, wanted); }), why);
  };
  const Points outside{{5, 0}};
  CHECK(refuses({.apart = 0}, "apart"));
  CHECK(refuses({.min_steps = 5}, "from"));
  CHECK(refuses({.from = dk::Point{1, 0}, .min_steps = INT_MIN}, "min_steps"));
  CHECK(refuses({.from = dk::Point{1, 0}, .min_steps = 3, .max_steps = 2}, "max_steps"));
  CHECK(refuses({.from = dk::Point{0, 0}}, "wall"));
  CHECK(refuses({.from = outside[0]}, "outside"));
  CHECK(refuses({.taken = outside}, "outside"));
  CHECK(refuses({.props = outside}, "outside"));
  CHECK(test::mentions(test::error_of([&] { return dk::random_tiles(grid, rng, -1); }), "count"));
  CHECK(rng == dk::Rng(5));
}

TEST_CASE("placement takes four draws, and is the same on any grid and in an arena") {
  test::GameMap map(60, 40);
  dk::Rng rng(6);
  const dk::Placement wanted{
      .from = dk::generate<dk::Bsp>(map, rng).start, .apart = 3, .solid = true};
  std::mt19937 first(1);
  std::mt19937 second(1);
  const dk::List<dk::Point> expected = dk::random_tiles(test::copy_of(map), first, 999, wanted);
  test::CountingArena arena;
  const std::size_t before = test::global_allocations();
  const dk::List<dk::Point> found = dk::random_tiles(map, second, 999, wanted, arena);
  CHECK(test::global_allocations() == before);
  CHECK(found == expected);
  second.seed(1);
  second.discard(4);
  CHECK(first == second);
}

}  // namespace placement_test
}  // namespace
