#include <delvekit/io/export.hpp>
#include <delvekit/level_design.hpp>
#include <studio/step.hpp>

#include "io/terrain_maps.hpp"
#include "shell.hpp"
#include "support/lair.hpp"
#include "support/stored.hpp"

namespace {
namespace read_test {

using test::version_1;

TEST_CASE("a stored map opens, and loses nothing") {
  const test::Shell shell;
  shell.write("old.json", version_1);
  CHECK(shell("delvekit solve old.json") == "#######\n*******\n#:#####\n6 steps from 0,1 to 6,1\n");
  shell("delvekit convert -o new.json < old.json");
  const nlohmann::json again = shell.json("new.json").flatten();
  const nlohmann::json old = shell.json("old.json").flatten();
  for (const auto& member : old.items()) CHECK(again.at(member.key()) == member.value());

  const auto stats = nlohmann::json::parse(shell("delvekit stats --json old.json"));
  CHECK(stats["open_tiles"] == 7);
  CHECK(stats["rooms"] == 2);
  CHECK(stats["solution_length"] == 6);
}

TEST_CASE("wide locks, prefabs and a declared structure come back from JSON") {
  const test::Shell shell;
  dk::Grid grid(61, 31);
  const dk::Prefab cell =
      dk::Prefab::parse("....\n.###\n.#.#\n.###", {.name = "\"cell\"", .allow_sealed = true})
          .value();
  const dk::Shaped<dk::Caves> caves{
      .prefabs = {{test::lair()}, {.turns = 3, .mirrored = true, .pool = {{cell, 0}, {cell}}}}};
  const dk::Locks locks{.keys = dk::Keys::interchangeable};
  const std::string json =
      dk::to_json(grid, dk::generate(grid, dk::Rng(1), dk::Recipe{caves, locks}));
  for (const char* part :
       {"\"version\": 2", "\"group\"", "\"pinned\"", "\"cave\"",
        R"("name": "\"cell\"", "plan": 1, "entry": 1, "turns": 3, "mirrored": true, "room")",
        "\"islands\": 1"})
    CHECK(test::mentions(json, part));
  shell.write("wide.json", json);
  CHECK(shell("delvekit convert wide.json --format json") == json);
}

TEST_CASE("terrain, secret doors and rooms of any shape come back from JSON") {
  const test::Shell shell;
  dk::Rng rng(1);
  for (int round = 0; round < 8; ++round) {
    dk::Grid grid = test::terrain_noise({3 + 5 * round, 9}, rng);
    grid.set({0, 0}, dk::Tile::floor);
    dk::Layout level = test::one_room(grid, round % 2 == 0 ? "<\"é\">" : "");
    level.rooms.push_back({{0, 0, 1, 1}, "hall", {0, 0, 2, 3}});
    level.doors = {{.at = {1, 1}, .secret = true}, {.at = {2, 2}}};
    const std::string json = dk::to_json(grid, level);
    shell.write("map.json", json);
    CHECK(shell("delvekit convert map.json --format json") == json);
    CHECK(shell("delvekit convert map.json --format svg") == dk::to_svg(grid, level));
  }
}

TEST_CASE("a stored Delve level comes back whole") {
  const test::Shell shell;
  for (int seed = 0; seed < 6; ++seed) {
    shell("delvekit generate delve -o a.json -o a.tmj --seed " + std::to_string(seed));
    shell("delvekit convert a.json -o b.json -o b.tmj");
    CHECK(test::mentions(shell.read("a.json"), "\"parts\""));
    CHECK(shell.read("b.json") == shell.read("a.json"));
    CHECK(shell.read("b.tmj") == shell.read("a.tmj"));
  }
}

TEST_CASE("a stored room's shape must be sound") {
  const test::Shell shell;
  const dk::Grid grid = test::map_of("..##/..~#");
  const auto refuses = [&](const std::string& place, const nlohmann::json& value, const char* why) {
    auto map = nlohmann::json::parse(dk::to_json(grid, test::one_room(grid, "hall")));
    map[nlohmann::json::json_pointer(place)] = value;
    shell.write("map.json", map.dump());
    shell.refuses("delvekit stats map.json", why);
  };
  const std::string room = "/layout/rooms/0/";
  refuses("/version", 1, "with version 2 also ~");
  refuses(room + "role", std::string(32, 'a'), "at most 31 bytes");
  refuses(room + "width", 4, "rooms[0].width is 4; it must be a whole number from 1 to 3");
  refuses(room + "extent/width", 5, "extent.width is 5");
  refuses(room + "extent", nullptr, "extent is missing");
  refuses(room + "parts/1/x", 1, "parts[1].width is 3");
  refuses(room + "parts/0/height", 2, "clear of the other parts");
  refuses(room + "parts/0/width", 1, "covers the room's rectangle");
}

TEST_CASE("a legend names any kind, and beats the defaults") {
  const test::Shell shell;
  CHECK(shell("echo '#~:S;' | delvekit convert --legend 'plants=~' --legend water=: "
              "--legend secret-door=s") == "#%~!;\n");
  CHECK(shell("echo '#~^=' | delvekit convert --legend 'wall=#~^='") == "####\n");
  shell.refuses("echo '.~.' | delvekit solve --to 2,0", "there is no way");
}

TEST_CASE("the size of the body comes back from JSON") {
  const test::Shell shell;
  const std::string json =
      shell("delvekit generate bsp --seed 1 --pass 'wide-ways width=3' --format json");
  CHECK(test::mentions(json, "\"body\": 3"));
  shell.write("body.json", json);
  CHECK(test::mentions(shell("delvekit convert body.json --format json"), "\"body\": 3"));
}

TEST_CASE("a stored map may have members that are new, but none that is wrong") {
  const test::Shell shell;
  const auto with = [&](const std::string& place, const nlohmann::json& value) {
    auto map = nlohmann::json::parse(version_1);
    map[nlohmann::json::json_pointer(place)] = value;
    shell.write("map.json", map.dump());
    return "delvekit stats map.json";
  };
  shell(with("/layout/traps", {1, 2}));
  shell(with("/layout/keys", nullptr));
  shell(with("/width", 7.0));
  shell.refuses(with("/version", 3), "needs a newer delvekit");
  shell.refuses(with("/format", "tiled"), "format is \"tiled\"");
  shell.refuses(with("/height", 2000000000), "the number of rows in tiles, 3");
  shell.refuses(with("/tiles/1", "..x+,.."), "tiles[1] is");
  shell.refuses(with("/layout/start/y", 0), "on a walkable tile");
  shell.refuses(with("/layout/rooms/1/width", 3), "layout.rooms[1].width is 3");
  shell.refuses(with("/layout/links/0/to", 2), "from 0 to 1");
  shell.refuses(with("/layout/locks/0/x", "3"), "layout.locks[0].x");
  shell.refuses("head -c 99 map.json | delvekit stats", "not valid JSON");
  shell.write("deep.json", std::string(100000, '['));
  shell.refuses("delvekit stats deep.json", "nested");
}

TEST_CASE("a stored map remembers what no pass may change") {
  const test::Shell shell;
  shell("delvekit generate bsp --mask circle --seed 1 -o round.json");
  nlohmann::json map = shell.json("round.json");
  CHECK_FALSE(map["layout"]["outside"].empty());
  map["layout"]["kept"] = {{{"x", 0}, {"y", 0}, {"width", 61}, {"height", 31}}};
  shell.write("kept.json", map.dump());
  shell("delvekit convert kept.json --pass widen --seed 1 -o after.json");
  const nlohmann::json after = shell.json("after.json");
  CHECK(after["tiles"] == map["tiles"]);
  CHECK(after["layout"] == map["layout"]);
}

TEST_CASE("solve finds the ends of a text map, or takes them") {
  const test::Shell shell;
  shell.write("maze.txt", "\xEF\xBB\xBF#.###\r\n#...#\r\n#.#.#\r\n###.#\r\n");
  CHECK(shell("delvekit solve maze.txt") ==
        "#*###\n#***#\n#.#*#\n###*#\n5 steps from 1,0 to 3,3\n");
  CHECK(shell("delvekit solve --from 1,2 --to 2,1 -o way.svg < maze.txt") ==
        "2 steps from 1,2 to 2,1\n");
  CHECK(shell("echo '...X.' | delvekit solve --legend wall=x") ==
        "***#.\n2 steps from 0,0 to 2,0\n");
  shell.refuses("echo '...#.' | delvekit solve --to 4,0", "there is no way from 0,0 to 4,0");
  shell.refuses("delvekit solve maze.txt --from 0,0", "from is '0,0'; it must be a walkable tile");
  shell.refuses("echo '##' | delvekit solve", "no walkable tile");
  shell.refuses("printf '##\\n#x' | delvekit stats", "standard input: line 2, column 2");
  shell.refuses("delvekit stats absent.txt", "cannot read absent.txt");
  shell.refuses("delvekit stats .", "cannot read .");
}

TEST_CASE("convert applies passes to a map that was drawn by hand") {
  const test::Shell shell;
  shell.write("two.txt", "#######\n#..#..#\n#######\n");
  CHECK(nlohmann::json::parse(shell("delvekit stats --json two.txt"))["regions"] == 2);
  CHECK(nlohmann::json::parse(shell(
            "delvekit convert two.txt --pass connect | delvekit stats --json"))["regions"] == 1);
}

TEST_CASE("every pass of the catalog takes a text map") {
  const test::Shell shell;
  shell("delvekit generate bsp --seed 3 --loop-chance 0 -o map.txt");
  for (const studio::Step& pass : studio::steps_of(dk::Family::pass)) {
    CHECK(shell("delvekit convert map.txt --seed 1 --pass " + pass.text()).size() ==
          shell.read("map.txt").size());
  }
}

}  // namespace read_test
}  // namespace
