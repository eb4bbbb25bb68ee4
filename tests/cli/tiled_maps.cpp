// Reading Tiled's files. Those in samples/ were saved by Tiled 1.8.
#include <zlib.h>

#include "shell.hpp"

namespace {
namespace tiled_maps_test {

constexpr const char* cave =
    "#######\n#@aA.>#\n#######\n\n@ = start\n> = goal\nA = lock 0 on door\na = key 0\n";
constexpr const char* classes =
    R"(<tileset firstgid="1" name="t"><tile id="0" class="wall"/><tile id="1" type="floor"/></tileset>)";

std::string map_with(const std::string& inside,
                     const std::string& size = R"(width="3" height="1")") {
  return R"(<map orientation="orthogonal" tilewidth="10" tileheight="10" )" + size + '>' + inside +
         "</map>";
}

std::string layer(const std::string& name, const std::string& gids, const std::string& more = "") {
  return R"(<layer width="3" height="1" name=")" + name + "\" " + more +
         R"(><data encoding="csv">)" + gids + "</data></layer>";
}

std::string replaced(std::string text, const std::string& old, const std::string& with) {
  REQUIRE(test::mentions(text, old));
  return text.replace(text.find(old), old.size(), with);
}

TEST_CASE("a map from the editor is read, with its flipped tiles, groups, objects and tileset") {
  const test::Shell shell;
  for (const std::string file : {"cave.tmx", "cave.tmj"}) {
    CHECK(shell("delvekit convert --spots " SAMPLES "/" + file) == cave);
    CHECK(shell("cd " SAMPLES " && delvekit convert --spots < " + file) == cave);
  }
  shell("cp " SAMPLES "/cave.tmj alone.json");
  shell.refuses("delvekit stats alone.json", "the tileset 'cave.tsx': cannot read cave.tsx");
  CHECK(shell("delvekit convert alone.json --legend wall=2 --legend floor=0,3") ==
        "#######\n#.....#\n#######\n");
}

TEST_CASE("whatever form Tiled saves a map in gives the same level") {
  const test::Shell shell;
  shell.needs("tiled");
  shell("delvekit generate delve --seed 4 --locks 2 -o made.tmx -o made.json");
  // Tiled saves every layer in the form of the last that it read.
  for (const std::string form :
       {"", R"(encoding="csv")", R"(encoding="base64")", R"(encoding="base64" compression="zlib")",
        R"(encoding="base64" compression="gzip")"}) {
    INFO(form);
    shell.write("in.tmx",
                replaced(shell.read("made.tmx"), "</map>",
                         R"(<layer width="61" height="31"><data )" + form + "/></layer></map>"));
    shell(
        "export HOME=$PWD/.. QT_QPA_PLATFORM=offscreen; tiled --export-map tmx in.tmx out.tmx && "
        "tiled --export-map json in.tmx out.tmj");
    CHECK(test::mentions(shell.read("out.tmx"),
                         "<data" + std::string(form.empty() ? "" : " ") + form + '>'));
    for (const std::string file : {"out.tmx", "out.tmj"}) {
      CHECK(nlohmann::json::parse(shell("delvekit convert --format json " + file)) ==
            shell.json("made.json"));
    }
  }
}

TEST_CASE("our own Tiled maps come back with their rooms, doors and spots") {
  const test::Shell shell;
  int seed = 0;
  for (const char* level :
       {"delve --locks 3", "delve --depth 8", "accretion --pass secrets",
        "bsp --pass pillars --pass holes", "rogue --pass 'wide-ways width=2' --locks 2",
        "prim --openings-cut", "caves --endless 5,5"}) {
    INFO(level);
    shell("delvekit generate --title '<é>' -o a.tmx -o a.tmj --seed " + std::to_string(++seed) +
          ' ' + level);
    shell("delvekit convert a.tmx -o b.tmj && delvekit convert a.tmj -o b.tmx");
    CHECK((shell.read("b.tmj") == shell.read("a.tmj")));
    CHECK((shell.read("b.tmx") == shell.read("a.tmx")));
    shell("delvekit convert a.tmx --autotile -o c.tmx -o c.tmj");
    CHECK((shell("delvekit convert c.tmx --format tmj") == shell.read("a.tmj")));
    CHECK((shell("delvekit convert c.tmj --format tmx") == shell.read("a.tmx")));
  }
}

TEST_CASE("a tile means what the legend, its tileset or its layer says, or is refused") {
  const test::Shell shell;
  const std::string bare = R"(<tileset firstgid="1" name="t"/><tileset firstgid="11" name="u"/>)";
  const std::string one = map_with(bare + layer("Tile Layer 1", "3,5,13"));
  shell.refuses_map(one, "these tiles have no meaning: 2, 4, u:2");
  shell.refuses_map(replaced(one, "Tile Layer 1", "Ground"), "have no meaning");
  CHECK(shell.rows(one, "--legend wall=0-3 --legend water=u:2 --legend floor=other") == "#.~");
  CHECK(shell.rows(map_with(bare + layer("Ground", "1,2,0") + layer("Walls", "7,0,0"))) == "#.#");
  CHECK(shell.rows(map_with(bare + layer("Collision", "9,0,0", R"(visible="0")") +
                            layer("art", "1,2,3"))) == "#..");
  CHECK(shell.rows(map_with(classes + layer("a", "1,2,2") +
                            layer("b", "0,1,0", R"(visible="0")"))) == "#..");
  CHECK(test::mentions(shell.run("delvekit stats map").err, "the hidden layer 'b' is passed over"));
  CHECK(shell.rows(map_with(classes + layer("a", "1,2,2") + layer("my moss", "5,5,0")),
                   "--legend 'decor=my moss'") == "#..");
  const std::string solid =
      R"(<tileset firstgid="1"><tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>)";
  CHECK(shell.rows(map_with(solid + layer("a", "1,2,3") + layer("b", "4,4,0"))) == "#..");
  CHECK(shell.rows(map_with(replaced(solid, "collides", "Walkable") + layer("a", "1,2,3"))) ==
        ".##");
  shell.refuses_map(map_with(classes + layer("a", "1,0,1")), "--legend floor=empty");
  CHECK(shell("delvekit convert map --legend floor=empty") == "#.#\n");
}

TEST_CASE("an object is a spot or an area, also from a template or on an infinite map") {
  const test::Shell shell;
  const auto with = [](const std::string& objects, const std::string& name = "o") {
    return map_with(classes + layer("a", "2,2,2") + "<objectgroup name=\"" + name + "\">" +
                    objects + "</objectgroup>");
  };
  CHECK(shell.rows(with(R"(<object x="11" y="1" width="19" height="9"/>)", "collisions")) == ".##");
  CHECK(shell.rows(
            with(R"(<object type="water" x="10" y="0" width="10" height="10" rotation="90"/>)")) ==
        "~..");
  CHECK(shell.rows(with(R"(<object name="boss" x="25" y="5"/>)"), "--spots") ==
        "@.1//@ = start/1 = marker boss");
  shell.write(
      "key.tx",
      R"(<template><object type="key"><properties><property name="kind" value="2"/></properties></object></template>)");
  CHECK(shell.rows(with(R"(<object template="key.tx" x="15" y="5"/>)"), "--spots") ==
        "@c.//@ = start/c = key 2");
  const std::string shown =
      with(R"(<object type="start" gid="2" x="20" y="10" width="10" height="10"/>)");
  CHECK(shell.rows(shown, "--spots").starts_with("..@"));
  CHECK(shell.rows(replaced(shown, "name=\"t\"", "objectalignment=\"bottomright\""), "--spots")
            .starts_with(".@."));
  CHECK(shell.rows(replaced(shown, "orthogonal", "isometric"), "--spots").starts_with(".@."));
  shell.refuses_map(with(R"(<object type="start" x="35" y="5"/>)"),
                    "the start at 3,0 is off the map");
  CHECK(
      shell.rows(
          map_with(
              classes +
                  std::string(
                      R"(<layer><data encoding="csv"><chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>
      <chunk x="0" y="-2" width="2" height="2">0,0,2,2</chunk></data></layer>
      <objectgroup><object type="start" x="15" y="-5"/></objectgroup>)"),
              R"(infinite="1" width="30" height="30")"),
          "--spots") == "#.@//@ = start");
}

TEST_CASE("a Tiled map that is damaged, or is no square grid, is refused with the cause") {
  const test::Shell shell;
  const std::string good = map_with(classes + layer("a", "1,2,1"));
  const auto refuses = [&](const char* old, const char* with, const char* cause) {
    shell.refuses_map(replaced(good, old, with), cause);
  };
  refuses("orthogonal", "hexagonal", "its orientation is 'hexagonal'");
  refuses("1,2,1", "1,2", "layer 'a': its data has fewer than the 3 tiles");
  refuses("1,2,1", "1,2,1,1", "more than the 3 tiles");
  refuses("1,2,1", "1,-2,1", "'-2' is no tile's number");
  refuses("\"csv\"", "\"base64\"", "not base64");
  refuses("\"csv\">1,2,1", R"("base64" compression="zstd">AAAA)", "set Tile Layer Format");
  refuses("\"csv\">1,2,1", R"("base64" compression="zlib">eJxjYKA+)", "damaged or cut short");
  refuses("name=\"a\"", R"(name="a" offsetx="10")", "offset by half a tile");
  refuses("</map>", "", "not valid XML: line 1");
  refuses("name=\"t\"", R"(source="/dev/null")", "it is not a plain file");
  refuses("<map", R"(<?xml version="1.0"?><!DOCTYPE map [<!ENTITY a "aaaa">]><map)", "DOCTYPE");
  shell.refuses("delvekit generate prim --seed 1 --format svg | delvekit stats",
                "'svg', and not a Tiled map");
  shell.refuses("delvekit stats " SAMPLES "/cave.tsx", "'tileset', and not a Tiled map");
  shell.refuses_map(std::string(100000, '['), "nested", "", "deep.tmj");
}

TEST_CASE("a small Tiled map cannot unpack to a vast one") {
  const test::Shell shell;
  const std::vector<Bytef> zeros(1 << 22);
  std::string packed(1 << 14, '\0');
  uLongf length = packed.size();
  REQUIRE(compress(reinterpret_cast<Bytef*>(packed.data()), &length, zeros.data(), zeros.size()) ==
          Z_OK);
  shell.write("packed", packed.substr(0, length));
  const std::string data = R"(><data encoding="base64" compression="zlib">)" +
                           shell("base64 < packed") + "</data></layer>";
  const auto square = [](int side) {
    return "width=\"" + std::to_string(side) + "\" height=\"" + std::to_string(side) + '"';
  };
  shell.refuses_map(map_with("<layer " + square(3) + data, square(3)), "more than the 9 tiles");
  shell.refuses_map(map_with("<layer " + square(9000) + data, square(9000)),
                    "past the limit of 2^26");
  std::string layers;
  for (int i = 0; i < 65; ++i) layers += "<layer " + square(1024) + data;
  shell.refuses_map(map_with(layers, square(1024)), "together are past the limit of 2^26 tiles");
}

}  // namespace tiled_maps_test
}  // namespace
