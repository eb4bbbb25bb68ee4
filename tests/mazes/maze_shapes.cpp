// A Maze in space: its cells, its walls and its pictures, checked against each other.
#include <cmath>
#include <numbers>

#include "any_topology.hpp"

namespace {
namespace maze_shapes_test {

using test::mentions;

double apart(dk::Position a, dk::Position b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

/// The angle from the top of a round maze, clockwise.
double bearing(const dk::Maze& maze, dk::Position p) {
  return std::atan2(p.x - maze.extent().x / 2, maze.extent().y / 2 - p.y);
}
double radius_of(const dk::Maze& maze, dk::Position p) {
  return apart(p, {maze.extent().x / 2, maze.extent().y / 2});
}

bool lies_on(const dk::Maze& maze, dk::Position p, const dk::MazeWall& wall) {
  if (wall.radius == 0) {
    return apart(wall.from, p) + apart(p, wall.to) < apart(wall.from, wall.to) + 1e-6;
  }
  const double turned = bearing(maze, p) - bearing(maze, wall.from) + 4 * std::numbers::pi;
  return std::abs(radius_of(maze, p) - wall.radius) < 1e-6 &&
         std::fmod(turned, 2 * std::numbers::pi) < wall.sweep;
}

/// The middle of each side of a cell.
std::vector<dk::Position> side_middles(const dk::Maze& maze, int cell) {
  const dk::List<dk::Position> corners = maze.corners(cell);
  std::vector<dk::Position> middles;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const dk::Position a = corners[i];
    const dk::Position b = corners[(i + 1) % corners.size()];
    dk::Position p{(a.x + b.x) / 2, (a.y + b.y) / 2, a.z};
    if (maze.topology() == "rings" && std::abs(radius_of(maze, a) - radius_of(maze, b)) < 1e-6) {
      const double middle = maze.extent().x / 2;
      const double out = radius_of(maze, a) / radius_of(maze, p);
      p = {middle + (p.x - middle) * out, middle + (p.y - middle) * out};
    }
    middles.push_back(p);
  }
  return middles;
}

std::vector<dk::Maze> carved_tilings(const dk::Mask& mask) {
  std::vector<dk::Maze> all;
  all.emplace_back(dk::Hexagons{9, 8}, mask);
  all.emplace_back(dk::Triangles{17, 9}, mask);
  all.emplace_back(dk::Rings{6}, mask);
  all.emplace_back(dk::Cubes{8, 7, 2}, mask);
  for (dk::Maze& maze : all) dk::generate<dk::Wilson>(maze, dk::Rng(1));
  return all;
}

TEST_CASE("neighbours share a side, and a wall stands on each side that has no passage") {
  for (const dk::Mask& mask : {dk::Mask(), test::doughnut()}) {
    for (const dk::Maze& maze : carved_tilings(mask)) {
      CAPTURE(std::string(maze.topology()), mask.is_set());
      const dk::List<dk::MazeWall> walls = maze.walls();
      std::vector<std::pair<dk::Position, int>> sides;
      for (int cell = 0; cell < maze.cells(); ++cell) {
        REQUIRE(maze.cell_at(maze.address(cell)) == cell);
        for (const dk::Position p : side_middles(maze, cell)) sides.emplace_back(p, cell);
      }
      int gaps = 0;
      std::size_t shared = 0;
      for (const auto& side : sides) {
        const dk::Position p = side.first;
        const int cell = side.second;
        const auto other = std::ranges::find_if(sides, [&](const auto& it) {
          return it.second != cell && std::abs(it.first.x - p.x) < 1e-6 &&
                 apart(it.first, p) < 1e-6;
        });
        const auto standing = std::ranges::count_if(
            walls, [&](const dk::MazeWall& wall) { return lies_on(maze, p, wall); });
        if (other != sides.end()) {
          ++shared;
          REQUIRE(std::ranges::count(maze.neighbours(cell), other->second) == 1);
          REQUIRE(standing == (maze.has_passage(cell, other->second) ? 0 : 1));
        } else if (standing != 1) {
          REQUIRE((standing == 0 && (cell == maze.entrance() || cell == maze.exit())));
          ++gaps;
        }
      }
      CHECK(gaps == 2);
      for (int cell = 0; cell < maze.cells(); ++cell) {
        for (const int next : maze.neighbours(cell)) {
          shared -= maze.center(next).z == maze.center(cell).z ? 1U : 0U;
          if (maze.topology() == "rings") continue;
          REQUIRE(std::abs(apart(maze.center(cell), maze.center(next)) - 1) < 1e-9);
        }
      }
      CHECK(shared == 0);
    }
  }
}

TEST_CASE("no two walls of a Maze could be one") {
  for (const dk::Maze& maze : carved_tilings({})) {
    const dk::List<dk::MazeWall> walls = maze.walls();
    int mergeable = 0;
    for (const dk::MazeWall& a : walls) {
      for (const dk::MazeWall& b : walls) {
        if (&a == &b || a.radius != b.radius || apart(a.to, b.from) > 1e-6) continue;
        mergeable += a.radius != 0 || lies_on(maze, a.to, {a.from, b.to}) ? 1 : 0;
      }
    }
    CHECK(mergeable == 0);
  }
}

TEST_CASE("cylinders and tori wrap, and a weave's tunnels go straight under one bridge") {
  const auto neighbours = [](const dk::Maze& maze) { return test::list_of(maze.neighbours(0)); };
  CHECK(neighbours(dk::Maze(dk::Cylinder{4, 3})) == std::vector{1, 4, 3});
  CHECK(neighbours(dk::Maze(dk::Torus{4, 3})) == std::vector{8, 1, 4, 3});
  CHECK(neighbours(dk::Maze(dk::Torus{2, 2})) == std::vector{1, 2});

  int most = 0;
  for (const double share : {0.0, 0.5, 1.0}) {
    dk::Maze maze(dk::Weave{30, 30, share});
    dk::generate<dk::Backtracker>(maze, dk::Rng(1));
    int bridges = 0;
    int crossings = 0;
    for (int cell = 0; cell < maze.cells(); ++cell) {
      for (const int next : maze.neighbours(cell)) {
        if (next < cell || next == cell + 1 || next == cell + 30) continue;
        REQUIRE((next == cell + 2 || next == cell + 60));
        const int bridge = (cell + next) / 2;
        const int across = next == cell + 2 ? 30 : 1;
        REQUIRE(maze.neighbours(bridge).size() == 2);
        for (const int end : maze.neighbours(bridge)) REQUIRE(std::abs(end - bridge) == across);
        ++bridges;
        crossings += maze.has_passage(cell, next) ? 1 : 0;
      }
    }
    CHECK(std::abs(bridges - share * 0.19 * 28 * 28) < 20 * share + 1);
    CHECK((share == 0 || crossings > most));
    most = crossings;
  }
}

TEST_CASE("a Maze's pixels show its walls, its ends, and its solution if asked") {
  constexpr int scale = 30;
  const dk::Palette paper = dk::palettes::paper;
  std::vector<dk::Maze> mazes = carved_tilings({});
  mazes.back() = dk::Maze(dk::Weave{8, 8});
  dk::generate<dk::Backtracker>(mazes.back(), dk::Rng(1));
  for (const dk::Maze& maze : mazes) {
    CAPTURE(std::string(maze.topology()));
    const dk::Image puzzle = dk::to_pixels(maze, {.scale = scale});
    const dk::Image answer = dk::to_pixels(maze, {.scale = scale, .solution = true});
    const auto pixel = [](dk::Position p) {
      return dk::Point{static_cast<int>((p.x + 0.5) * scale),
                       static_cast<int>((p.y + 0.5) * scale)};
    };
    for (const dk::MazeWall& wall : maze.walls()) {
      REQUIRE(puzzle.at(pixel(wall.from)).red < 64);
      REQUIRE(puzzle.at(pixel(wall.to)).red < 64);
    }
    const dk::List<int> path = maze.solution();
    for (int cell = 0; cell < maze.cells(); ++cell) {
      const dk::Point center = pixel(maze.center(cell));
      const dk::Color plain = cell == maze.entrance() ? paper.start
                              : cell == maze.exit()   ? paper.exit
                                                      : paper.floor;
      REQUIRE(puzzle.at(center) == plain);
      if (std::ranges::count(path, cell) == 0) {
        REQUIRE(answer.at(center) == plain);
      } else if (cell != maze.entrance() && maze.corners(cell).size() != 5) {
        REQUIRE(answer.at(center) == paper.path);  // it cuts the corner of a ring's forked cell
      }
    }
  }
}

TEST_CASE("a Maze's SVG has true arcs, and pictures fit their page") {
  dk::Maze rings(dk::Rings{1});
  dk::generate<dk::Prim>(rings, dk::Rng(1));
  const std::string svg = dk::to_svg(rings, {.scale = 100}, "a < b");
  CHECK(mentions(svg, R"(width="300" height="300")"));
  CHECK(mentions(svg, "<title>a &#60; b</title>"));
  // Four sixths of the circle stand, from 60 to 300 degrees.
  CHECK(mentions(svg, "M236.6 100A100 100 0 0 1 "));
  CHECK(mentions(svg, "A100 100 0 0 1 63.4 100\""));
  CHECK_FALSE(mentions(svg, "solution"));
  CHECK(mentions(dk::to_svg(rings, {.solution = true}), "id=\"solution\""));

  // 180 of the 210 mm hold the picture.
  CHECK(mentions(dk::to_svg(rings, {.scale = 60, .page = dk::Page::a4}),
                 R"(width="210mm" height="297mm" viewBox="-15 -59 211 298")"));
  const dk::Maze wide(dk::Hexagons{9, 2});
  CHECK(mentions(dk::to_svg(wide, {.page = dk::Page::letter}), R"("279.4mm" height="215.9mm")"));
  const dk::Size page = dk::to_pixels(wide, {.page = dk::Page::letter}).size;
  CHECK((std::abs(page.width - 3300) <= 3 && std::abs(page.height - 2550) <= 3));
  CHECK(mentions(test::error_of([&] { return dk::to_svg(wide, {.scale = 0}); }), "scale is 0"));

  const dk::Grid grid(18, 20);
  const dk::Look look{.scale = 10, .page = dk::Page::a4};
  CHECK(mentions(dk::to_svg(grid, look),
                 R"(width="210mm" height="297mm" viewBox="-15 -49 211 298")"));
  const dk::Image image = dk::to_pixels(grid, look);
  CHECK(image.size == dk::Size{211, 298});
  CHECK((image.at({14, 49}) == dk::rgb(0xFFFFFF) && image.at({15, 49}) == look.palette.wall));
}

TEST_CASE("a Graph is drawn alike in any units, and masked by its centres") {
  const auto corner = [](double side, double from, const dk::Mask& mask = {}) {
    dk::Maze maze(
        dk::Graph{
            3, {{0, 1}, {1, 2}}, {{from, from}, {from + side, from}, {from + side, from + side}}},
        mask);
    dk::generate<dk::Prim>(maze, dk::Rng(1));
    return maze;
  };
  CHECK(dk::to_svg(corner(1, 0)) == dk::to_svg(corner(512, -256)));
  const dk::Image image = dk::to_pixels(corner(1, 0), {.scale = 20});
  CHECK(image.at({10, 10}) == dk::palettes::paper.start);
  CHECK(image.at({40, 10}) == dk::palettes::paper.wall);
  CHECK(image.at({40, 40}) == dk::palettes::paper.floor);
  CHECK(corner(1, 0, dk::Mask(test::map_of("#./#."))).address(0).column == 1);
}

TEST_CASE("a Maze's JSON lists its cells, passages and walls") {
  dk::Maze maze(dk::Squares{2, 1});
  dk::generate<dk::Prim>(maze, dk::Rng(1));
  CHECK(dk::to_json(maze, {{"note", "\"a\""}}) == R"({
  "format": "delvekit-maze",
  "version": 1,
  "topology": "squares",
  "properties": {"note": "\"a\""},
  "extent": [2, 1, 1],
  "entrance": 0,
  "exit": 1,
  "solution": [0, 1],
  "cells": [
    {"address": [0, 0, 0], "center": [0.5, 0.5, 0], "corners": [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]], "neighbours": [1], "passages": [1]},
    {"address": [1, 0, 0], "center": [1.5, 0.5, 0], "corners": [[1, 0, 0], [2, 0, 0], [2, 1, 0], [1, 1, 0]], "neighbours": [0], "passages": [0]}
  ],
  "walls": [
    {"from": [1, 0, 0], "to": [2, 0, 0]},
    {"from": [0, 0, 0], "to": [0, 1, 0]},
    {"from": [0, 1, 0], "to": [1, 1, 0]},
    {"from": [2, 0, 0], "to": [2, 1, 0]}
  ]
}
)");
}

}  // namespace maze_shapes_test
}  // namespace
