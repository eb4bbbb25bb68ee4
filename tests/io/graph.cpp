#include <set>
#include <string>
#include <vector>

#include <delvekit/io/pixels.hpp>
#include <delvekit/io/svg.hpp>

#include "support/heap.hpp"
#include "support/testing.hpp"

namespace {
namespace graph_test {

constexpr dk::Palette dusk = dk::palettes::dusk;

/// Six rooms in a row, joined by an open way, a door, a secret door, a shortcut and a lock.
struct Row {
  dk::Grid grid{61, 7};
  dk::Layout level;

  Row() {
    for (int i = 0; i < 6; ++i) {
      level.rooms.push_back({{1 + 10 * i, 1, 9, 5}});
      for (const dk::Point p : test::points_of(level.rooms.back().bounds))
        grid.set(p, dk::Tile::floor);
      if (i > 0) level.links.push_back({i - 1, i, 9 - i});
      if (i > 1)
        level.doors.push_back({{10 * i, 3}, dk::Orientation::vertical, {i - 1, i}, 9 - i, i == 3});
    }
    level.start = {1, 1};
    level.shortcuts = {{{40, 3}, dk::Direction::east}};
    level.locks = {{{50, 3}, 2}};
  }
};

int count(const dk::Image& image, dk::Rect area, dk::Color color) {
  int found = 0;
  for (const dk::Point p : test::points_of(area)) found += image.at(p) == color ? 1 : 0;
  return found;
}

TEST_CASE("the graph over a picture tells the kinds of way apart") {
  const Row row;
  const dk::Image image = dk::to_pixels(row.grid, row.level, {.graph = true});
  const auto inked = [&](int way, dk::Color color) {
    return count(image, {48 + 80 * way, 8, 24, 40}, color);
  };
  CHECK(inked(0, dusk.marker) == 24);
  CHECK(inked(1, dusk.marker) == 2 * 24);
  CHECK(inked(2, dusk.secret_door) == 2 * 24);  // three wide, less the gaps
  CHECK(inked(3, dusk.start) == 2 * 24);
  CHECK(inked(4, dk::group_colors[2]) == 3 * 24);

  const std::string svg = dk::to_svg(row.grid, row.level, {.graph = true});
  std::size_t at = 0;
  for (const std::string kind : {"open", "door", "secret", "shortcut", "locked"}) {
    at = svg.find("class=\"way " + kind + '"', at);
    REQUIRE(at != svg.npos);
  }
  CHECK(!test::mentions(dk::to_svg(row.grid, row.level), "class=\"way"));
  CHECK(dk::to_pixels(row.grid, {.graph = true}) == dk::to_pixels(row.grid));
}

TEST_CASE("a lock on one door of a shared passage marks only the links of its room") {
  Row row;
  row.level.links = {{3, 4, 4}, {4, 5, 4}};
  row.level.doors = {{{50, 3}, dk::Orientation::vertical, {dk::no_room, 5}, 4}};
  const std::string svg = dk::to_svg(row.grid, row.level, {.graph = true});
  CHECK(svg.find("way open") < svg.find("way locked"));
  CHECK(test::mentions(svg, "way locked"));
}

TEST_CASE("a lock that is on no door marks its way too") {
  Row row;
  row.grid.set({10, 3}, dk::Tile::bridge);
  row.level.locks = {{{10, 3}, 2}};
  const std::string svg = dk::to_svg(row.grid, row.level, {.graph = true});
  CHECK(!test::mentions(svg, "way open"));
  CHECK(svg.find("way locked") == svg.rfind("way locked"));
  CHECK(svg.find("way locked") < svg.find("way door"));
}

TEST_CASE("labels give the order of play and the role, which stays text") {
  Row row;
  row.level.rooms[0].role = "gate";
  row.level.rooms[2].role = "</text><script>&";
  row.level.rooms[5].role = std::string(dk::Name::longest, 'w');
  const std::vector<dk::Point> play{{25, 3}, {20, 3}, {15, 3}, {25, 3}, {5, 3}};
  const dk::Look look{.graph = true, .play = play};
  const std::string svg = dk::to_svg(row.grid, row.level, look);
  CHECK(test::mentions(svg, ">1 &#60;/text&#62;&#60;script&#62;&#38;</text>"));
  CHECK(test::mentions(svg, ">2</text>"));
  CHECK(test::mentions(svg, ">3 gate</text>"));
  CHECK(test::mentions(svg, ">www"));

  const dk::Image image =
      dk::to_pixels(row.grid, row.level, {.scale = 5, .graph = true, .play = play});
  std::string two;
  for (const dk::Point p : test::points_of({76, 22, 3, 5}))
    two += image.at(p) == dusk.floor ? '#' : '.';
  CHECK(two == "##...#.#.#..###");
}

TEST_CASE("every letter and digit of a label has a look of its own") {
  Row row;
  std::set<std::vector<bool>> looks;
  const std::string letters = "abcdefghijklmnopqrstuvwxyz0123456789-_.'?";
  const auto look_of = [&](const std::string& role) {
    row.level.rooms[1].role = role;
    const dk::Image image = dk::to_pixels(row.grid, row.level, {.scale = 5, .graph = true});
    std::vector<bool> dots;
    for (const dk::Point p : test::points_of({60, 20, 30, 10}))
      dots.push_back(image.at(p) == dusk.floor);
    return dots;
  };
  for (const char letter : letters) looks.insert(look_of({letter}));
  CHECK(looks.size() == letters.size());
  CHECK(look_of("Boss") == look_of("boss"));
  CHECK(look_of("\xE5\xAE\x9D") == look_of("?"));
}

TEST_CASE("the graph fits any picture, takes only the arena, and refuses a broken layout") {
  Row row;
  row.level.rooms[0].role = std::string(dk::Name::longest, 'w');
  test::CountingArena arena;
  const std::size_t before = test::global_allocations();
  for (const dk::WallStyle walls : {dk::WallStyle::block, dk::WallStyle::thin})
    static_cast<void>(
        dk::to_pixels(row.grid, row.level, {.scale = 1, .walls = walls, .graph = true}, arena));
  CHECK(test::global_allocations() == before);

  const std::vector<dk::Point> astray{{61, 0}};
  CHECK_THROWS_AS(dk::to_svg(row.grid, row.level, {.graph = true, .play = astray}), dk::Error);
  row.level.links.push_back({0, 6});
  CHECK(test::mentions(
      test::error_of([&] { return dk::to_pixels(row.grid, row.level, {.graph = true}); }),
      "a link leads to room 6"));
}

}  // namespace graph_test
}  // namespace
