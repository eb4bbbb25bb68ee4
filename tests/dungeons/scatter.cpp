#include <delvekit/dungeons/scatter.hpp>

#include "support/dungeon_looks.hpp"
#include "support/testing.hpp"

namespace {
namespace scatter_test {

using Edges = std::set<std::pair<std::size_t, std::size_t>>;

/// By brute force, the edges that have a circle through their ends with no other point inside it.
/// If `strictly`, none may be on it either. The circle's centre slides along the edge's bisector.
Edges empty_circle_edges(const std::vector<dk::Point>& points, bool strictly) {
  Edges edges;
  for (std::size_t j = 0; j < points.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      double least = -1e9;
      double most = 1e9;
      for (const dk::Point p : points) {
        const dk::Point a = points[i] - p;
        const dk::Point b = points[j] - p;
        const int cross = a.x * b.y - a.y * b.x;
        const double dot = a.x * b.x + a.y * b.y;
        if (cross > 0) most = std::min(most, dot / cross);
        if (cross < 0) least = std::max(least, dot / cross);
        if (cross == 0 && dot < 0) least = 2e9;
      }
      if (most - least > (strictly ? 1e-7 : -1e-7)) edges.insert({i, j});
    }
  }
  return edges;
}

TEST_CASE("the triangulation is Delaunay, with points in lines and on circles too") {
  dk::Rng rng(1);
  for (int round = 0; round < 1500; ++round) {
    const dk::Point size = rng.point_in({1, 1, round % 2 == 0 ? 6 : 60, round % 3 == 0 ? 4 : 60});
    std::set<std::pair<int, int>> sorted;
    for (int i = round % 30; i >= 0; --i) {
      const dk::Point p = rng.point_in({0, 0, size.x, size.y});
      sorted.insert({p.x, p.y});
    }
    std::vector<dk::Point> points;
    points.reserve(sorted.size());
    for (const auto& [x, y] : sorted) points.push_back({x, y});

    const dk::detail::Delaunay mesh(points, {});
    Edges edges;
    dk::detail::DisjointSets joined(static_cast<int>(points.size()), {});
    for (int i = 0; i < mesh.edges(); ++i) {
      REQUIRE(edges.emplace(std::min(mesh.from(i), mesh.to(i)), std::max(mesh.from(i), mesh.to(i)))
                  .second);
      joined.join(mesh.from(i), mesh.to(i));
    }
    const Edges must = empty_circle_edges(points, true);
    const Edges may = empty_circle_edges(points, false);
    REQUIRE(std::includes(edges.begin(), edges.end(), must.begin(), must.end()));
    REQUIRE(std::includes(may.begin(), may.end(), edges.begin(), edges.end()));
    REQUIRE(joined.size_of(0) == static_cast<int>(points.size()));
  }
}

TEST_CASE("the circle test is exact on the longest grid") {
  constexpr int x = 400'000'000;  // the corners of a rectangle are on one circle
  STATIC_CHECK(!dk::detail::in_circle({0, 0}, {x, 0}, {x, 4}, {0, 4}));
  STATIC_CHECK(dk::detail::in_circle({0, 0}, {x, 0}, {x, 4}, {0, 3}));
  STATIC_CHECK(dk::detail::in_circle({0, 0}, {x, 0}, {x, 4}, {1, 4}));
  STATIC_CHECK(!dk::detail::in_circle({0, 0}, {x, 0}, {x, 3}, {0, 4}));
}

TEST_CASE("the floor finder agrees with a scan of the tiles, for areas of any size") {
  using dk::detail::FloorFinder;
  dk::Rng rng(1);
  for (int map = 0; map < 60; ++map) {
    const dk::Size size{rng.between(5, 150), rng.between(5, 150)};
    dk::Grid grid(size.width, size.height);
    FloorFinder finder(size, {});
    const auto draw_room = [&](int most) {
      const dk::Point at = rng.point_in({1, 1, size.width - 4, size.height - 4});
      return dk::Rect{at.x, at.y, rng.between(3, most), rng.between(3, most)}.intersection(
          dk::bounds_of(grid).grown(-1));
    };
    for (int rooms = map % 6; rooms > 0; --rooms) {
      const dk::Rect room = draw_room(map % 4 == 0 ? 90 : 4);
      grid.fill(room, dk::Tile::floor);
      finder.add(room);
    }
    for (int query = 0; query < 20; ++query) {
      const dk::Rect area = draw_room(query % 2 == 0 ? 100 : 8).grown(rng.between(3, 12));
      dk::Point first{size.width, FloorFinder::none};
      dk::detail::for_each_point(area.intersection(dk::bounds_of(grid)), [&](dk::Point p) {
        if (grid.get(p) == dk::Tile::wall) return;
        if (first.y == FloorFinder::none) first.y = p.y;
        if (p.y <= first.y + 3) first.x = std::min(first.x, p.x);
      });
      CAPTURE(map, query);
      REQUIRE(finder.first_row(area) == first.y);
      if (first.y == FloorFinder::none) continue;
      const int last = std::min(first.y + 3, area.bottom() - 1);
      REQUIRE(finder.first_column(area.x, first.y, last) == first.x);
    }
  }
}

TEST_CASE("Scatter keeps its corners and doors, and seldom hugs a wall") {
  dk::Rng rng(1);
  dk::Grid grid(80, 50);
  int hugging = 0;
  int corridor = 0;
  for (int round = 0; round < 2000; ++round) {
    const dk::Layout level = dk::generate<dk::Scatter>(grid, rng);
    REQUIRE(test::broken_walls(grid, level).empty());
    if (round % 10 != 0) continue;
    REQUIRE(test::count_dead_ends(grid) + test::count_side_by_side(grid, 1) == 0);
    hugging += test::count_side_by_side(grid, 2);
    corridor += test::count_tiles(grid, dk::Tile::corridor);
  }
  CHECK(hugging * 100 < corridor);
}

TEST_CASE("Scatter's sides are normal round their mean") {
  dk::Grid grid(900, 900);
  dk::Rng rng(1);
  const dk::Layout level = dk::generate<dk::Scatter>(
      grid, rng, {.rooms = 600, .mean_room = 12, .deviation = 0.2, .main_share = 1});
  const auto rooms = static_cast<double>(level.rooms.size());
  REQUIRE(rooms > 580);
  double sum = 0;
  double squares = 0;
  for (const dk::Room& room : level.rooms) {
    sum += room.bounds.width;
    squares += (room.bounds.width - 12) * (room.bounds.width - 12);
  }
  CHECK(std::abs(sum / rooms - 12) < 0.3);
  CHECK(std::abs(squares / rooms - 2.4 * 2.4) < 1);
}

TEST_CASE("Scatter keeps to its ellipse, and keeps only the small rooms on the way") {
  dk::Grid grid(300, 300);
  dk::Rng rng(1);
  const dk::Layout level =
      dk::generate<dk::Scatter>(grid, rng, {.rooms = 150, .spread = 0.5, .main_share = 0.2});
  CHECK((level.rooms.size() > 35 && level.rooms.size() < 100));
  for (const dk::Room& room : level.rooms) {
    CHECK(dk::detail::squared(room.bounds.center() - dk::Point{150, 150}) < 100 * 100);
  }
  CHECK(test::count_loops(dk::generate<dk::Scatter>(grid, rng, {.loop_chance = 1})) >
        10 * test::count_loops(dk::generate<dk::Scatter>(grid, rng, {.loop_chance = 0})));
}

/// The walkable share of the quarter of the map that has least.
double emptiest_quarter(const dk::Grid& grid) {
  std::array<std::array<int, 2>, 2> open{};
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      open[2 * x < grid.width() ? 0 : 1][2 * y < grid.height() ? 0 : 1] +=
          dk::is_walkable(grid.get({x, y})) ? 1 : 0;
    }
  }
  return 4.0 * std::min({open[0][0], open[0][1], open[1][0], open[1][1]}) /
         (grid.width() * grid.height());
}

TEST_CASE("Scatter seldom leaves a quarter of the map bare, and has closets among its halls") {
  dk::Rng rng(1);
  dk::Grid grid(61, 31);
  int lopsided = 0;
  int closets = 0;
  for (int round = 0; round < 1000; ++round) {
    const dk::Layout level = dk::generate<dk::Scatter>(grid, rng);
    for (const dk::Room& room : level.rooms) closets += room.bounds.area() <= 20 ? 1 : 0;
    lopsided += emptiest_quarter(grid) < 0.15 ? 1 : 0;
  }
  CHECK(lopsided < 20);
  CHECK(closets > 700);
}

TEST_CASE("Scatter has several rooms on the smallest and the longest maps") {
  dk::Rng rng(1);
  dk::Grid tiny(15, 15);
  for (int round = 0; round < 1000; ++round) {
    REQUIRE(dk::generate<dk::Scatter>(tiny, rng).rooms.size() >= 2);
  }
  dk::Grid shaft(15, 1500);
  dk::generate<dk::Scatter>(shaft, rng);
  CHECK(test::uses_whole_length(shaft, 30));
}

}  // namespace scatter_test
}  // namespace
