// Tiled itself reads the maps. It exits with 0 whatever is wrong, so what it read is compared.
#include <map>

#include <delvekit/io/json.hpp>

#include "io/terrain_maps.hpp"
#include "shell.hpp"

namespace {
namespace tiled_test {

using nlohmann::json;

json through_tiled(const test::Shell& shell, const std::string& map) {
  shell("HOME=$PWD/.. QT_QPA_PLATFORM=offscreen tiled --embed-tilesets --export-map json '" + map +
        "' seen.tmj");
  return shell.json("seen.tmj");
}

json properties_of(const json& owner) {
  json all = json::object();
  for (const json& property : owner.value("properties", json::array()))
    all[property["name"]] = property["value"];
  return all;
}

void check_tiles(const json& seen, const json& stored, const std::vector<int>& ids) {
  json expected;
  for (const json& row : stored["tiles"]) {
    for (const char c : row.get<std::string>())
      expected.push_back(ids.at(std::string_view("#.,+:~;^=%!").find(c)) + 1);
  }
  CHECK(seen["layers"][0]["data"] == expected);
}

TEST_CASE("Tiled reads the tiles, objects and text of TMX and TMJ") {
  const test::Shell shell;
  shell.needs("tiled");
  shell(
      "delvekit generate bsp --size 60x40 --seed 5 --loop-chance 0 --pass holes --locks 2 "
      "--title '<a & \"é\">\\\n' -o map.json -o map.tmx -o map.tmj");
  const json stored = shell.json("map.json");
  const json& layout = stored["layout"];
  const json seen = through_tiled(shell, "map.tmx");
  CHECK(through_tiled(shell, "map.tmj") == seen);

  check_tiles(seen, stored, {0, 1, 2, 3, 4});
  CHECK(seen["tilesets"][0]["tilecount"] == 5);  // 0 if the image did not load
  CHECK(seen["properties"].back()["value"] == "<a & \"é\">\\\n");
  json found;
  for (const json& layer : seen["layers"]) {
    CHECK((layer["visible"] == true && layer["opacity"] == 1 && layer["id"] < seen["nextlayerid"]));
    for (const json& object : layer.value("objects", json::array())) {
      CHECK(object["id"] < seen["nextobjectid"]);
      CHECK(properties_of(object)["godot_node_type"] == "area");
      CHECK(properties_of(object)["unity:IsTrigger"] == true);
      // Tiled 1.9 alone calls it "class".
      found[object.value("type", object.value("class", ""))].push_back(
          {object["x"], object["y"], object["width"], object["height"]});
    }
  }
  const auto boxes = [](const json& items) {
    json all;
    for (const json& whole : items) {
      const json& item = whole.contains("extent") ? whole["extent"] : whole;
      const int scale = whole.contains("parts") ? 0 : 16;  // a polygon has no size
      all.push_back({16 * item.value("x", 0), 16 * item.value("y", 0),
                     scale * item.value("width", 1), scale * item.value("height", 1)});
    }
    return all;
  };
  for (const std::string type : {"room", "door", "lock", "key"}) {
    REQUIRE_FALSE(found[type].empty());
    CHECK(found[type] == boxes(layout[type + 's']));
  }
  CHECK(found["start"] == boxes(json::array({layout["start"]})));
}

TEST_CASE("Tiled reads terrain, and a room's shape and role") {
  const test::Shell shell;
  shell.needs("tiled");
  const dk::Grid grid = test::map_of("#######/#.,+:~#/#;#^=##/#%!.###");
  dk::Layout level = test::one_room(grid, "a & b");
  level.doors = {{.at = {2, 3}, .secret = true}};
  shell.write("map.json", dk::to_json(grid, level));
  shell("delvekit convert map.json -o map.tmx -o map.tmj");
  const json seen = through_tiled(shell, "map.tmx");
  CHECK(through_tiled(shell, "map.tmj") == seen);
  check_tiles(seen, shell.json("map.json"), {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
  CHECK(seen["tilesets"][1]["tilecount"] == 6);
  CHECK(properties_of(seen["layers"][2]["objects"][0])["secret"] == 1);

  const json& room = seen["layers"][1]["objects"][0];
  CHECK(room["name"] == "a & b");
  std::vector<dk::Point> corners;
  for (const json& corner : room["polygon"]) {
    corners.push_back(dk::Point{corner["x"], corner["y"]} + dk::Point{room["x"], room["y"]});
  }
  for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
    CHECK(test::winding(corners, 16 * p.x + 8.5, 16 * p.y + 8.5) ==
          (grid.get(p) == dk::Tile::wall ? 0 : 1));
  }
}

TEST_CASE("Tiled knows how autotiled walls join, and that they collide") {
  const test::Shell shell;
  shell.needs("tiled");
  shell("delvekit generate delve --seed 4 --autotile -o map.json -o map.tmx -o map.tmj");
  const json seen = through_tiled(shell, "map.tmx");
  CHECK(through_tiled(shell, "map.tmj") == seen);
  CHECK(json::parse(shell("delvekit convert seen.tmj --format json")) == shell.json("map.json"));

  const json& walls = seen["tilesets"][1];
  CHECK(walls["tilecount"] == 48);
  REQUIRE(walls["tiles"].size() == 47);
  for (const json& tile : walls["tiles"]) CHECK(tile["objectgroup"]["objects"][0]["width"] == 16);
  std::map<int, json> joins{{walls["firstgid"], std::vector(8, 0)}};
  for (const json& tile : walls["wangsets"][0]["wangtiles"])
    joins[tile["tileid"].get<int>() + walls["firstgid"].get<int>()] = tile["wangid"];

  const dk::Grid grid = dk::from_text(shell("delvekit convert map.json")).value();
  std::size_t next = 0;
  for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
    const int gid = seen["layers"][0]["data"][next++];
    if (grid.get(p) != dk::Tile::wall) continue;
    const int blob = dk::tile_mask(grid, p).blob();
    for (std::size_t bit = 0; bit < 8; ++bit) REQUIRE(joins.at(gid)[bit] == (blob >> bit & 1));
  }
}

TEST_CASE("the user's own walls are autotiled, and read back") {
  const test::Shell shell;
  shell("delvekit generate prim --seed 1 --size 16x16 -o art.png && echo '##.#' > map.txt");
  const std::string own = "delvekit convert map.txt --tileset art.png --tile-size 16 -o a.tmx ";
  shell(own + "--wall-ids '20-26, 40,41-47,none'");
  CHECK(test::mentions(shell.read("a.tmx"), "\n0,47,2,41\n"));
  shell(own + "--wall-ids 17-63");
  CHECK(shell("delvekit convert a.tmx") == "##.#\n");
  CHECK(shell("ls *.png") == "art.png\n");
  shell.refuses(own + "--autotile", "give --wall-ids");
  shell.refuses(own + "--wall-ids 0-16", "16 or 47 ids");
  shell.refuses(own + "--wall-ids 15-0", "wall-ids");
  shell.refuses(own + "--wall-ids 18-64", "is 64; it must be from -1 to 63");
  shell.refuses("delvekit convert map.txt -o a.tmx --wall-ids 0-15", "none is given");
}

TEST_CASE("only a map with terrain or autotiling gets more images, and none is ever replaced") {
  const test::Shell shell;
  shell("echo '#.' | delvekit convert -o a.tmx --palette moss");
  CHECK(shell("ls *.png") == "delvekit-tiles-moss.png\n");
  shell("echo '#~' | delvekit convert -o a.tmx --palette moss --autotile");
  shell("for f in tiles terrain walls; do cp delvekit-$f-moss.png delvekit-$f.png; done");
  const std::string err = shell.run("echo '#~' | delvekit convert -o a.tmx --autotile").err;
  for (const std::string name : {"delvekit-tiles", "delvekit-terrain", "delvekit-walls"}) {
    CHECK(test::mentions(err, "kept your changes to ./" + name + ".png"));
    CHECK(shell.read(name + ".png") == shell.read(name + "-moss.png"));
  }
  shell("mkdir own && cp delvekit-tiles.png own/art.png");
  shell(
      "echo '#~^%' | delvekit convert -o own/a.tmx --tileset own/art.png --tile-size 16 --tile-ids "
      "lava=3");
  CHECK(shell("ls own") == "a.tmx\nart.png\n");
  CHECK(test::mentions(shell.read("own/a.tmx"), "\n1,5,4,2\n"));
}

TEST_CASE("Tiled finds the user's tileset from the map's folder") {
  const test::Shell shell;
  shell.needs("tiled");
  shell("mkdir maps 'my & art' && delvekit generate prim --seed 1 --size 12x8 -o 'my & art/t.png'");
  shell.write(
      "my & art/t.tsx",
      R"(<tileset name="t" tilewidth="24" tileheight="16"><image source="t.png"/></tileset>)");
  for (const std::string map :
       {"png' -o maps/a.tmx", "tsx' -o maps/a.tmx", "png' -o maps/a.tmj", "tsx' -o maps/a.tmj"}) {
    shell(
        "delvekit generate bsp --seed 5 -o map.json --tile-size 24x16 "
        "--tile-ids wall=15,floor=10,corridor=none --tileset 'my & art/t." +
        map);
    const json seen = through_tiled(shell, map.substr(8));
    check_tiles(seen, shell.json("map.json"), {15, 10, -1, 3, 4});
    CHECK(seen["tilesets"][0]["tilecount"] == 16);
    CHECK(seen["tilewidth"] == 24);
  }
  CHECK(shell("ls maps") == "a.tmj\na.tmx\n");
}

TEST_CASE("an export never overwrites a tileset") {
  const test::Shell shell;
  const std::string make = "delvekit generate bsp --seed 1 ";
  shell(make + "-o a.tmx --palette moss && mv delvekit-tiles-moss.png delvekit-tiles.png");
  const std::string painted = shell.read("delvekit-tiles.png");
  CHECK(test::mentions(shell.run(make + "-o a.tmx").err, "kept your changes"));
  CHECK(shell.read("delvekit-tiles.png") == painted);

  const std::string own = make + "--tileset delvekit-tiles.png ";
  shell.refuses(own + "-o a.tmx", "give --tile-size");
  shell.refuses(own + "--tile-size 16 -o ./delvekit-tiles.png", "would overwrite the tileset");
  shell.refuses(own + "--tile-size 16 --tile-ids door=5 -o a.tmx", "from -1 to 4");
  shell(make + "-o delvekit-tiles.png");
  shell.refuses(make + "-o a.tmx", "is not the 80x16 image");
}

TEST_CASE("an SVG with any title is well-formed XML") {
  const test::Shell shell;
  shell.needs("xmllint");
  shell(
      "delvekit generate prim --seed 1 --solution -o a.svg --title \"$(printf "
      "']]></title>&\\001\\377')\"");
  CHECK(shell("xmllint --xpath 'string(/*/*[1])' a.svg").starts_with("]]></title>&��"));
}

}  // namespace tiled_test
}  // namespace
