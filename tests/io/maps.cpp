// JSON and Tiled maps. The command's tests also open them in Tiled and in a JSON parser.
#include <algorithm>
#include <climits>
#include <sstream>

#include <delvekit/io/export.hpp>

#include "support/game_map.hpp"
#include "support/testing.hpp"
#include "terrain_maps.hpp"

namespace {
namespace maps_test {

dk::Layout everything() {
  dk::Layout layout;
  layout.rooms = {{{1, 0, 1, 2}}, {{3, 0, 2, 1}}};
  layout.doors = {{{2, 0}, dk::Orientation::vertical, {0, dk::no_room}, 7}};
  layout.links = {{0, 1, 7}};
  layout.partitions = {{{0, 0, 5, 2}, 0, 1}};
  layout.locks = {{{2, 0}, dk::small_key}};
  layout.keys = {{{1, 1}, 3}};
  layout.markers = {{"boss", {4, 0}}};
  layout.kept = {{2, -1, 9, 2}, {7, 7, 1, 1}};
  layout.outside = {{3, 1, 2, 1}};
  layout.start = {1, 0};
  layout.exit = {3, 0};
  return layout;
}

// Stored maps rely on every name and meaning here. Members may be added; none may change.
TEST_CASE("version 1 of the JSON format") {
  CHECK(dk::to_json(test::map_of("#.+../#,:##"), everything(), {{"seed", "5"}, {"by", "me"}}) ==
        R"({
  "format": "delvekit",
  "version": 1,
  "properties": {"seed": "5", "by": "me"},
  "width": 5,
  "height": 2,
  "tiles": [
    "#.+..",
    "#,:##"
  ],
  "layout": {
    "start": {"x": 1, "y": 0},
    "entrance": null,
    "exit": {"x": 3, "y": 0},
    "rooms": [
      {"x": 1, "y": 0, "width": 1, "height": 2},
      {"x": 3, "y": 0, "width": 2, "height": 1}
    ],
    "doors": [
      {"x": 2, "y": 0, "orientation": "vertical", "rooms": [0, null], "passage": 7}
    ],
    "links": [
      {"from": 0, "to": 1, "passage": 7}
    ],
    "partitions": [
      {"x": 0, "y": 0, "width": 5, "height": 2, "first_child": null, "room": 1}
    ],
    "locks": [
      {"x": 2, "y": 0, "kind": -1}
    ],
    "keys": [
      {"x": 1, "y": 1, "kind": 3}
    ],
    "markers": [
      {"x": 4, "y": 0, "name": "boss"}
    ],
    "kept": [
      {"x": 2, "y": 0, "width": 3, "height": 1}
    ],
    "outside": [
      {"x": 3, "y": 1, "width": 2, "height": 1}
    ]
  }
}
)");
  CHECK(dk::to_json(dk::Grid()).ends_with("\"tiles\": [],\n  \"layout\": null\n}\n"));
}

TEST_CASE("Tiled maps count ids from 1, with a comma after every tile but the last") {
  dk::Rng rng(1);
  const dk::Tileset sparse{.file = "My.TSX", .ids = {dk::no_tile_id, 9, 99, (1 << 28) - 2, 0}};
  for (const dk::Tileset& tileset : {dk::Tileset{}, sparse}) {
    for (int width = 1; width < 12; ++width) {
      const dk::Grid grid = test::noise({width, 3}, 0.2, rng);
      std::string data;
      for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
        data += p == dk::Point{} ? "" : p.x == 0 ? ",\n" : ",";
        data += std::to_string(tileset.ids[grid.get(p)] + 1);
      }
      CHECK(test::mentions(dk::to_tmx(grid, {.tileset = tileset}), "\">\n" + data + "\n</data>"));
      CHECK(test::mentions(dk::to_tmj(grid, {.tileset = tileset}), "[\n" + data + "\n]"));
    }
  }
  CHECK(test::mentions(dk::to_tmx(dk::Grid(1, 1), {.tileset = sparse}),
                       "<tileset firstgid=\"1\" source=\"My.TSX\">\n </tileset>"));
}

TEST_CASE("Tiled objects cover their tiles, and leave room for more") {
  const std::string tmx = dk::to_tmx(test::map_of("#.+../#,:##"), everything(),
                                     {.tileset = {.tile = {10, 20}, .image = {50, 20}}});
  for (const char* part :
       {R"(nextlayerid="5" nextobjectid="9")", R"(type="room" x="30" y="0" width="20" height="20")",
        R"(name="boss" type="marker" x="40")", R"(type="key" x="10" y="20" width="10")",
        R"(<property name="kind" type="int" value="3"/>)", R"(id="8" name="start" type="start")"}) {
    CHECK(test::mentions(tmx, part));
  }
}

TEST_CASE("users' text stays text, and bytes that are not text cannot spoil a document") {
  const dk::Grid grid(1, 1);
  const std::vector<dk::Property> notes{{"a", "<\"\\&\n\x01é🗝"}, {"b", "\xE9 \xED\xA0\x80 \xC3"}};
  const std::string tmx = dk::to_tmx(grid, {.properties = notes});
  const std::string json = dk::to_json(grid, notes);
  CHECK(test::mentions(tmx, R"("&#60;&#34;\&#38;&#10;�é🗝")"));
  CHECK(test::mentions(json, R"("<\"\\&\)"
                             R"(u000a\)"
                             R"(u0001é🗝")"));
  CHECK(test::mentions(tmx, "\"� ��� �\""));
  CHECK(test::mentions(json, "\"� ��� �\""));
}

TEST_CASE("what Tiled would drop in silence is refused") {
  const auto refusal = [](const dk::TiledOptions& options) {
    return test::error_of([&] { return dk::to_tmj(dk::Grid(1, 1), options); });
  };
  CHECK(refusal({.tileset = {.ids = {.door = 5}}}) ==
        "Tileset: ids.door is 5; it must be from -1 to 4");
  CHECK(test::mentions(refusal({.tileset = {.spacing = 1}}), "ids.hole is 4"));
  CHECK(test::mentions(refusal({.tileset = {.file = ""}}), "file"));
  for (const int bad : {INT_MIN, INT_MAX}) {
    CHECK(test::mentions(refusal({.tileset = {.tile = {bad, 16}}}), "tile.width"));
    CHECK(test::mentions(refusal({.tileset = {.image = {80, bad}}}), "image.height"));
    CHECK(test::mentions(refusal({.tileset = {.margin = bad}}), "margin"));
    CHECK(test::mentions(refusal({.tileset = {.file = "a.tsx", .ids = {.wall = bad}}}), "wall"));
  }
  CHECK(test::mentions(refusal({.properties = {{"a", "1"}, {"a", "2"}}}), "named 'a'"));
  CHECK_THROWS_AS(dk::to_tmx(dk::Grid()), dk::Error);
}

TEST_CASE("every export refuses a layout that reaches off the grid") {
  const dk::Grid grid = test::map_of("#.+../#,:##");
  const auto refused = [&](const dk::Layout& layout, const char* why) {
    CHECK(test::mentions(test::error_of([&] { return dk::to_json(grid, layout); }), why));
    CHECK(test::mentions(test::error_of([&] { return dk::to_tmx(grid, layout); }), why));
    CHECK(test::mentions(test::error_of([&] { return dk::to_tmj(grid, layout); }), why));
    CHECK(test::mentions(test::error_of([&] { return dk::to_svg(grid, layout); }), why));
    CHECK(test::mentions(test::error_of([&] { return dk::to_pixels(grid, layout); }), why));
  };
  dk::Layout layout = everything();
  layout.keys[0].at = {1, 2};
  refused(layout, "(1, 2) is outside the 5x2 grid");
  layout.doors[0].at = {5, 0};
  refused(layout, "(5, 0) is outside the 5x2 grid");
  layout.rooms[1].bounds.width = 3;
  refused(layout, "the 3x1 room at (3, 0) is not on the 5x2 grid");
}

TEST_CASE("the two made tilesets have each kind in its order") {
  const dk::Image plain = dk::tileset_pixels(dk::palettes::moss);
  const dk::Image terrain = dk::terrain_tileset_pixels(dk::palettes::moss);
  REQUIRE(plain.size == dk::Tileset{}.image);
  REQUIRE(terrain.size == dk::Size{96, 16});
  for (const dk::Point p : test::points_of({0, 0, 176, 16})) {
    REQUIRE((p.x < 80 ? plain.at(p) : terrain.at({p.x - 80, p.y})) ==
            dk::palettes::moss[static_cast<dk::Tile>(p.x / 16)]);
  }
}

TEST_CASE("one tile of terrain, anywhere, takes version 2 and the second tileset") {
  const dk::Grid plain = test::map_of("#.,+:#.,+:#.,+:#.,+/...................");
  for (const dk::Point p : test::points_of(dk::bounds_of(plain))) {
    for (const int value : {4, 5, 10, 11, 127, 128, 255}) {
      dk::Grid grid = plain;
      grid.set(p, static_cast<dk::Tile>(value));
      const bool terrain = value == 5 || value == 10;
      const std::string json = dk::to_json(grid);
      const std::string row = dk::to_text(grid).substr(static_cast<std::size_t>(20 * p.y), 19);
      REQUIRE(test::mentions(json, '"' + row + '"'));
      REQUIRE(test::mentions(json, terrain ? "\"version\": 2,\n" : "\"version\": 1,\n"));
      REQUIRE(test::mentions(dk::to_tmx(grid), "delvekit-terrain.png") == terrain);
      REQUIRE(test::mentions(dk::to_tmj(grid), "delvekit-terrain.png") == terrain);
    }
  }
  test::GameMap map(2, 1);
  map.set({1, 0}, dk::Tile::lava);
  CHECK(dk::to_json(map) == dk::to_json(test::map_of(":^")));
}

TEST_CASE("shapes and roles are members of a room, and need no new version") {
  const dk::Grid grid = test::map_of("..#/..:");
  const std::string json = dk::to_json(grid, test::one_room(grid, "\"lair\""));
  CHECK(test::mentions(json, "\"version\": 1"));
  CHECK(test::mentions(json, R"("rooms": [
      {"x": 0, "y": 0, "width": 2, "height": 2, "role": "\"lair\"", "extent": {"x": 0, "y": 0, "width": 3, "height": 2}, "parts": [
        {"x": 0, "y": 0, "width": 2, "height": 1},
        {"x": 0, "y": 1, "width": 3, "height": 1}
      ]}
    ],
    "doors": [],)"));
}

TEST_CASE("a shortcut takes version 2, and an exact graph does not") {
  const dk::Grid grid = test::map_of("..+..");
  dk::Layout layout;
  layout.structure = {.kind = dk::LevelKind::rooms, .exact = true};
  CHECK(test::mentions(dk::to_json(grid, layout), "\"exact\": true}"));
  CHECK(test::mentions(dk::to_json(grid, layout), "\"version\": 1"));
  layout.shortcuts = {{{2, 0}, dk::Direction::east, 3}};
  CHECK(test::mentions(dk::to_json(grid, layout), "\"version\": 2"));
  CHECK(test::mentions(dk::to_json(grid, layout),
                       R"({"x": 2, "y": 0, "opens_from": "east", "group": 3})"));
  CHECK(test::mentions(dk::to_tmx(grid, layout), R"(name="east" type="shortcut")"));
  layout.shortcuts[0].at.x = 5;
  CHECK(test::mentions(test::error_of([&] { return dk::to_json(grid, layout); }), "(5, 0)"));
}

TEST_CASE("terrain takes its own id, or our second tileset, or the id of the nearest kind") {
  const auto drawn = [](const dk::Tileset& tileset, const char* ids, const std::string& second) {
    const std::string tmx = dk::to_tmx(test::map_of("#.,+:~;^=%!"), {.tileset = tileset});
    CHECK(test::mentions(tmx, '\n' + std::string(ids) + '\n'));
    CHECK(tileset.terrain_file() == second);
    CHECK(test::mentions(tmx, "firstgid=\"6\"") == !second.empty());
    CHECK(test::mentions(tmx, "source=\"" + second + '"') == !second.empty());
  };
  drawn({}, "1,2,3,4,5,6,7,8,9,10,11", "delvekit-terrain.png");
  drawn({.file = "art/delvekit-tiles-moss.png", .ids = {.lava = dk::no_tile_id, .secret_door = 0}},
        "1,2,3,4,5,6,7,0,9,10,1", "art/delvekit-terrain-moss.png");
  drawn({.file = "cave.png"}, "1,2,3,4,5,5,2,5,3,2,4", "");
  drawn({.file = "delvekit-tiles/cave.png"}, "1,2,3,4,5,5,2,5,3,2,4", "");
  drawn({.tile = {32, 32}, .image = {160, 32}}, "1,2,3,4,5,5,2,5,3,2,4", "");
  drawn({.file = "delvekit-tiles.tsx", .ids = {.hole = 20, .water = 30}},
        "1,2,3,4,21,31,2,21,3,2,4", "");
  CHECK(test::mentions(dk::Tileset{.ids = {.bridge = 5}}.validate()->what(), "ids.bridge is 5"));
}

/// The corners in the first `points` attribute, in eighths of a pixel.
std::vector<dk::Point> corners_in(const std::string& xml) {
  const std::size_t first = xml.find("points=\"") + 8;
  std::istringstream text(xml.substr(first, xml.find('"', first) - first));
  std::vector<dk::Point> corners;
  char comma = 0;
  for (double x = 0, y = 0; text >> x >> comma >> y;)
    corners.push_back({static_cast<int>(8 * x), static_cast<int>(8 * y)});
  return corners;
}

/// Whether any two sides meet that do not follow each other.
bool touches_itself(const std::vector<dk::Point>& corners) {
  const std::size_t count = corners.size();
  const auto reaches = [&](std::size_t side, std::size_t line) {
    const dk::Point way = corners[(line + 1) % count] - corners[line];
    const dk::Point a = corners[side] - corners[line];
    const dk::Point b = corners[(side + 1) % count] - corners[line];
    const std::int64_t left_a = way.x * a.y - way.y * a.x;
    const std::int64_t left_b = way.x * b.y - way.y * b.x;
    if (left_a != 0 || left_b != 0) return left_a * left_b <= 0;
    const auto along = [&](dk::Point p) { return way.x * p.x + way.y * p.y; };
    return std::max(along(a), along(b)) >= 0 && std::min(along(a), along(b)) <= along(way);
  };
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i + 2; j < count - (i == 0 ? 1 : 0); ++j) {
      if (reaches(i, j) && reaches(j, i)) return true;
    }
  }
  return false;
}

TEST_CASE("a room's polygon holds just its tiles, and touches itself only to join pieces") {
  dk::Rng rng(3);
  for (int round = 0; round < 200; ++round) {
    dk::Grid grid = test::noise({2 + round % 11, 2 + round % 9}, 0.1 * (round % 7), rng);
    grid.set({0, 0}, dk::Tile::floor);
    grid.set({1, 0}, dk::Tile::wall);
    for (const int x : {0, 1}) grid.set({x, 1}, dk::Tile::floor);
    const dk::Layout level = test::one_room(grid, "<hall>");
    const std::string tmx = dk::to_tmx(grid, level);
    const std::string svg = dk::to_svg(grid, level, {.scale = 16});
    const std::vector<dk::Point> corners = corners_in(tmx);
    const std::vector<dk::Point> drawn = corners_in(svg);
    for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
      const int inside = grid.get(p) == dk::Tile::wall ? 0 : 1;
      REQUIRE(test::winding(corners, 128 * p.x + 64.5, 128 * p.y + 64.5) == inside);
      REQUIRE(test::winding(drawn, 128 * p.x + 64.5, 128 * p.y + 64.5) == inside);
    }
    const bool is_one_piece = dk::regions(grid, dk::any_tile - dk::Tile::wall).count() == 1;
    REQUIRE_FALSE((is_one_piece && touches_itself(corners)));
    REQUIRE(test::mentions(tmx, "name=\"&#60;hall&#62;\" type=\"room\" x=\"0\" y=\"0\""));
    REQUIRE(test::mentions(svg, "<title>&#60;hall&#62;</title></polygon>"));
  }
  const dk::Grid bent = test::map_of("###/#.#/#..");
  CHECK(test::mentions(dk::to_tmx(bent, test::one_room(bent, "")),
                       "points=\"0,0 16,0 16,16 32,16 32,32 0,32\""));
}

}  // namespace maps_test
}  // namespace
