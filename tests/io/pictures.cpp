#include <climits>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <delvekit/io/pixels.hpp>
#include <delvekit/io/svg.hpp>

#include "support/game_map.hpp"
#include "support/heap.hpp"
#include "support/testing.hpp"
#include "terrain_maps.hpp"

namespace {
namespace pictures_test {

constexpr dk::Palette dusk = dk::palettes::dusk;

/// Paints the rectangles of an SVG's tiles, none of which may overlap another.
dk::Image rasterised(const std::string& svg) {
  dk::Image image;
  REQUIRE(std::sscanf(svg.c_str() + svg.find(" width="), " width=\"%d\" height=\"%d\"",
                      &image.size.width, &image.size.height) == 2);
  const dk::Color blank{0, 0, 0, 0};
  image.pixels.assign(static_cast<std::size_t>(image.size.area()), blank);
  int overlaps = 0;
  for (auto at = svg.find("<path fill"); at != svg.npos; at = svg.find("<path fill", at + 1)) {
    const auto hex = static_cast<std::uint32_t>(std::stoul(svg.substr(at + 13, 6), nullptr, 16));
    for (at = svg.find('M', at); svg[at] == 'M'; at = svg.find('z', at) + 1) {
      dk::Point from;
      dk::Point to;
      std::sscanf(svg.substr(at, 40).c_str(), "M%d %dH%dV%d", &from.x, &from.y, &to.x, &to.y);
      for (const dk::Point p : test::points_of({from.x, from.y, to.x - from.x, to.y - from.y})) {
        overlaps += image.at(p) == blank ? 0 : 1;
        image.pixels[static_cast<std::size_t>(p.y * image.size.width + p.x)] = dk::rgb(hex);
      }
    }
  }
  CHECK(overlaps == 0);
  return image;
}

TEST_CASE("pixels show each tile in the colour of its kind, from any grid") {
  dk::Rng rng(1);
  const dk::Grid grid = test::terrain_noise({13, 6}, rng);
  test::GameMap map(13, 6);
  for (const dk::Point p : test::points_of(dk::bounds_of(grid))) map.set(p, grid.get(p));
  for (const int scale : {1, 3}) {
    const dk::Image image = dk::to_pixels(grid, {.scale = scale});
    REQUIRE(image.size == dk::Size{13 * scale, 6 * scale});
    for (const dk::Point p : test::points_of({0, 0, 13 * scale, 6 * scale})) {
      REQUIRE(image.at(p) == dusk[grid.get({p.x / scale, p.y / scale})]);
    }
    CHECK(dk::to_pixels(map, {.scale = scale}) == image);
  }
  STATIC_CHECK(sizeof(dk::Color) == 4);
  CHECK(dk::to_pixels(dk::Grid(0, 5)).pixels.empty());
}

TEST_CASE("thin walls shrink the even rows and columns") {
  const dk::Look thin{.scale = 4, .walls = dk::WallStyle::thin};
  const dk::Image image = dk::to_pixels(test::map_of("#####/#.#.#/#####"), thin);
  REQUIRE(image.size == dk::Size{17, 9});
  for (const dk::Point p : test::points_of({0, 0, 17, 9})) {
    REQUIRE(image.at(p) == (p.x % 8 == 0 || p.y % 8 == 0 ? dusk.wall : dusk.floor));
  }
}

TEST_CASE("with thin walls, a maze of even size looks like the one of odd size in it") {
  const dk::Grid odd = test::map_of("#######/..#####/#.#####/#...###/###.###/###..../###.###");
  const dk::Grid even =
      test::map_of("########/..######/#.######/#...####/###.####/###...../###.####/###.####");
  for (int scale = 1; scale < 20; ++scale) {
    const dk::Look thin{.scale = scale, .walls = dk::WallStyle::thin};
    CHECK(dk::to_pixels(even, thin) == dk::to_pixels(odd, thin));
  }
}

TEST_CASE("with thin walls, only the walls that face something are drawn") {
  dk::Rng rng(4);
  for (int round = 0; round < 40; ++round) {
    const dk::Grid grid = test::noise({1 + round % 9 * 2, 1 + round % 7 * 2}, 0.85, rng);
    const dk::Image image = dk::to_pixels(grid, {.scale = 1, .walls = dk::WallStyle::thin});
    for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
      bool faces = false;
      for (const dk::Point beside : test::points_of({p.x - 1, p.y - 1, 3, 3}))
        faces = faces || (grid.size().contains(beside) && grid.get(beside) != dk::Tile::wall);
      REQUIRE(image.at(p) == (faces ? dusk[grid.get(p)] : dusk.floor));
    }
  }
}

TEST_CASE("an SVG shows what the pixels show") {
  dk::Rng rng(2);
  for (int round = 0; round < 60; ++round) {
    const int width = 1 + round % 11;
    const dk::Size size{width, 1 + round % 7};
    const dk::Grid grid =
        round < 40 ? test::noise(size, round % 5 / 4.0, rng) : test::terrain_noise(size, rng);
    dk::Look look{.scale = 1 + round % 5, .walls = static_cast<dk::WallStyle>(round % 2)};
    if (round % 3 == 0) look.shading = dk::Shading::ramp(grid, [](dk::Point p) { return p.x - 2; });
    REQUIRE(rasterised(dk::to_svg(grid, look)) == dk::to_pixels(grid, look));
  }
  const dk::Grid large = test::noise({201, 201}, 0.5, rng);
  CHECK(rasterised(dk::to_svg(large, {.scale = 1})) == dk::to_pixels(large, {.scale = 1}));
}

TEST_CASE("shading colours by the caller's numbers, and leaves tiles that have none") {
  const dk::Grid grid = test::map_of("#...");
  const auto drawn = [&](dk::Shading shading) {
    return dk::to_pixels(grid, {.scale = 1, .shading = std::move(shading)}).pixels;
  };
  const auto number = [](dk::Point p) {
    return std::array<std::optional<int>, 4>{std::nullopt, 0, -1, INT_MAX}.at(std::size_t(p.x));
  };
  CHECK(drawn(dk::Shading::ramp(grid, number)) ==
        dk::List<dk::Color>{dusk.wall, dusk.ramp[0], dusk.floor, dusk.ramp[3]});
  CHECK(drawn(dk::Shading::groups(grid, number)) ==
        dk::List<dk::Color>{dusk.wall, dk::group_colors[0], dusk.floor, dk::group_colors[7]});
  dk::Layout layout;
  layout.rooms = {{{0, 0, 2, 1}}, {{3, 0, 5, 5}}};
  CHECK(drawn(dk::Shading::rooms(grid, layout)) ==
        dk::List<dk::Color>{dusk.wall, dk::group_colors[0], dusk.floor, dk::group_colors[1]});
}

TEST_CASE("a shaped room is shaded whole, by its number or its role") {
  const dk::Grid grid = test::map_of("%.#.#.#./#.~#####");
  dk::Layout level = test::one_room(test::map_of("%.#/#.~"), "boss");
  for (const int x : {3, 5, 7}) level.rooms.push_back({{x, 0, 1, 1}, x == 5 ? "" : "shop"});
  const auto drawn = [&](dk::Shading shading, dk::Point p) {
    return dk::to_pixels(grid, {.scale = 1, .shading = std::move(shading)}).at(p);
  };
  for (const dk::Point p : {dk::Point{0, 0}, {1, 0}, {1, 1}}) {
    CHECK(drawn(dk::Shading::rooms(grid, level), p) == dk::group_colors[0]);
    CHECK(drawn(dk::Shading::roles(grid, level), p) == dk::group_colors[2]);
  }
  CHECK(drawn(dk::Shading::rooms(grid, level), {2, 1}) == dusk.water);
  CHECK(drawn(dk::Shading::roles(grid, level), {3, 0}) == dk::group_colors[5]);
  CHECK(drawn(dk::Shading::roles(grid, level), {5, 0}) == dusk.floor);
  CHECK(drawn(dk::Shading::roles(grid, level), {7, 0}) == dk::group_colors[5]);
}

TEST_CASE("every palette tells each kind of terrain from every other kind") {
  for (const auto& [name, palette] : dk::named_palettes) {
    for (const dk::Tile terrain : std::span(dk::tile_kinds).subspan(5)) {
      for (const dk::Tile other : dk::tile_kinds) {
        const dk::Color a = palette[terrain];
        const dk::Color b = palette[other];
        const int apart =
            std::abs(a.red - b.red) + std::abs(a.green - b.green) + std::abs(a.blue - b.blue);
        INFO(name << ' ' << dk::Legend{}[terrain] << dk::Legend{}[other]);
        // A chasm and a lake have the same shapes, so only their colours tell them apart.
        const bool both_gaps = dk::gap_tiles.contains(terrain) && dk::gap_tiles.contains(other);
        CHECK((terrain == other || apart >= (both_gaps ? 140 : 60)));
      }
    }
  }
}

TEST_CASE("pictures show the path and the points of the layout") {
  const dk::Grid grid = test::map_of("...../.....");
  dk::Layout layout;
  layout.exit = {4, 0};
  layout.keys = {{{0, 1}, 2}};
  layout.locks = {{{1, 1}, 2}};
  layout.markers = {{"<boss>", {2, 1}}, {"down", {3, 0}}};
  const std::vector<dk::Point> path{{0, 0}, {1, 0}, {2, 0}, {3, 1}};
  for (const int scale : {1, 2, 9}) {
    const dk::Image image = dk::to_pixels(grid, layout, {.scale = scale, .path = path});
    const auto middle = [&](dk::Point p) {
      return image.at(p * scale + dk::Point{1, 1} * ((scale - 1) / 2));
    };
    CHECK(middle({0, 0}) == dusk.start);
    CHECK(middle({1, 0}) == dusk.path);
    CHECK(middle({4, 0}) == dusk.exit);
    CHECK(middle({0, 1}) == dk::group_colors[2]);
    CHECK(middle({1, 1}) == dk::group_colors[2]);
    CHECK(middle({2, 1}) == dusk.marker);
    CHECK(middle({3, 0}) == dusk.exit);
    CHECK(middle({4, 1}) == dusk.floor);
  }
  const std::string svg = dk::to_svg(grid, layout, {.path = path}, "A & B");
  CHECK(test::mentions(svg, "d=\"M4 4 L20 4 L28 12 h0\""));
  CHECK(test::mentions(svg, "<title>A &#38; B</title>"));
  CHECK(test::mentions(svg, "<title>&#60;boss&#62;</title>"));
  CHECK(test::mentions(dk::to_svg(grid, {.palette = {.floor = dk::rgb(0x0A0B0C, 51)}}),
                       "fill=\"#0a0b0c\" fill-opacity=\"200e-3\""));
}

TEST_CASE("a shortcut is an arrowhead with its base on the far side") {
  const dk::Grid grid = test::map_of(".../.../...");
  for (const dk::Direction side : dk::directions) {
    dk::Layout layout;
    layout.shortcuts = {{{1, 1}, side}};
    const dk::Image image = dk::to_pixels(grid, layout, {.scale = 7});
    const dk::Point step = dk::offset(side);
    const dk::Point corner = (step + dk::Point{step.y, step.x}) * 3;
    CHECK(image.at(dk::Point{10, 10} + corner) != dusk.floor);
    CHECK(image.at(dk::Point{10, 10} - corner) == dusk.floor);
  }
}

TEST_CASE("a look that does not suit the grid is refused") {
  const dk::Grid grid(40, 30);
  const auto refusal = [&](const dk::Look& look) {
    return test::error_of([&] { return dk::to_pixels(grid, look); });
  };
  for (const int scale : {0, INT_MIN, INT_MAX}) {
    CHECK(test::mentions(refusal({.scale = scale}), "must be from 1 to 1024"));
  }
  CHECK(test::mentions(refusal({.scale = 1024}), "40960x30720 is past the limit"));
  CHECK(test::mentions(refusal({.shading = dk::Shading::rooms(dk::Grid(3, 3), {})}), "a 3x3 grid"));
  CHECK(test::mentions(refusal({.path = std::array{dk::Point{40, 0}}}), "(40, 0) is outside"));
  dk::Layout layout;
  layout.exit = {0, -1};
  CHECK_THROWS_AS(dk::to_svg(grid, layout), dk::Error);
}

TEST_CASE("pixels need only the caller's arena") {
  const dk::Grid grid(9, 9);
  const dk::Layout layout;
  test::CountingArena arena;
  const std::size_t before = test::global_allocations();
  static_cast<void>(
      dk::to_pixels(grid, layout, {.shading = dk::Shading::rooms(grid, layout, arena)}, arena));
  static_cast<void>(dk::Shading::roles(grid, layout, arena));
  CHECK(test::global_allocations() == before);
  CHECK(arena.live == 0);
}

}  // namespace pictures_test
}  // namespace
