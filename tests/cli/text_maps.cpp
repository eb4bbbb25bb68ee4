// Text, CSV and Moving AI maps, as people type them and programs save them.
#include "shell.hpp"
#include "support/moving_ai.hpp"

namespace {
namespace text_maps_test {

using nlohmann::json;

constexpr const char* digits = "--legend wall=1 --legend floor=0";
constexpr const char* spaces = "--legend 'floor= '";

TEST_CASE("a table is read by its cells, however it is saved or named") {
  const test::Shell shell;
  for (const char* table :
       {"1,1,1\n1,0,1\n1,1,1", "\357\273\2771;1;1\r\n1;0;1\r\n\r\n1;1;1\r\n",
        "1\t1\t1\n1\t0\t1\n1\t1\t1\n", "1, 1, 1,\n1, 0, 1,\n1, 1, 1\n", "1 1  1\n1 0  1\n1 1  1\n",
        "sep=|\n1|1|1\n1|0|1\n1|1|1\n", "1.0,1.0,1.0\n1.0,0.000e+00,1.0\n1.0,1.0,1.000e+00\n"}) {
    INFO(table);
    for (const char* name : {"map.CSV", "map.txt"})
      CHECK(shell.rows(table, digits, name) == "###/#.#/###");
  }
  const auto csv = [&](const char* table, const char* settings = "") {
    return shell.rows(table, settings, "a.csv");
  };
  CHECK(csv(",,,\n,\"1\",\"0\",\n,,,\n", digits) == "#.");
  CHECK(csv("#,\",\",Secret Door,WATER,x", "--legend hole=X") == "#,!~:");
  CHECK(csv("#;,;,;#") == "#,,#");
  CHECK(csv("-1,7,12,10", "--legend wall=-1,5-10 --legend floor=other") == "##.#");
  CHECK(csv("2,-2147483646,3", "--legend wall=2 --legend floor=other") == "##.");
  CHECK(csv("X,,X\n,,\n", "--legend wall=X --legend floor=empty") == "#.#/...");
  CHECK(shell.rows("#,#,#\n#,.,#\n") == "###/#.#");
  CHECK(shell.rows("#,#,#\n#,.,#\n", "--legend corridor=,") == "#,#,#/#,.,#");
  CHECK(shell.rows("#,#\n#,#\n") == "#,#/#,#");

  shell.refuses_map("1,1\n1,0\n", "line 1, cell 1: '1' has no meaning");
  shell.refuses_map("1,1,1\n1,0\n", "line 2: this row has 2 cells", digits, "a.csv");
  shell.refuses_map("1,\"1\n", "a quote is not closed", digits, "a.csv");
  shell.refuses_map("a,b\n1,1\n1,0\n", "If 'a,b' is a title", digits, "a.csv");
  shell.refuses_map("#,,#\n#,#,#\n", "--legend floor=empty", "", "a.csv");
  shell.refuses_map("1,0", "gives '1' to both", "--legend wall=1 --legend floor=0,1");
}

TEST_CASE("where spaces are floor, those round the walls are not") {
  const test::Shell shell;
  const std::string inside = "######/###..#/#....#/#...##/######";
  CHECK(shell.rows("  ####\n###  #\n#  @ #\n#   ##\n#####\n", spaces) == inside);
  CHECK(shell.rows("    ####  \n  ###  #\n  #    #\n  #   ##\n  ##### \n   \n", spaces) == inside);
  CHECK(shell("delvekit solve " SAMPLES "/ragged.txt " + std::string(spaces))
            .ends_with("3 steps from 3,2 to 1,3\n"));
  // A way in is no margin, even if an editor has trimmed it.
  CHECK(shell.rows("#####\n  # #\n#\n#####\n", spaces) == "#####/..#.#/#..../#####");
  CHECK(shell.rows("# ###\n#\xC2\xA0  #\n### #\n", spaces) == "#.###/#...#/###.#");
  CHECK(shell.rows("  ###\n###.#\n#####", "--legend 'outside= '") == "#####/###.#/#####");
  CHECK(shell.rows("    \n .. \n .\n    \n", "--legend 'wall= '") == "####/#..#/#.##/####");
  shell.refuses_map("###\n# #\n###\n", "give --legend 'floor= '");
}

TEST_CASE("thin walls are read as the maze that they draw") {
  const test::Shell shell;
  CHECK(shell.rows("+---+---+\n|       |\n+---+---+\n") == "#####/#...#/#####");
  CHECK(shell.rows("+---+---+\n|       |\n+---+---+\n", "--legend 'wall=+-|' --legend 'floor= '") ==
        "#####/#...#/#####");
  CHECK(shell.rows("  +  +--+\r\n  |  |\r\n  |  |\r\n  +--+--+\r\n") == "#.###/#.#../#####");
  CHECK(shell.rows("+-+-+\n|@ >|\n+-+-+\n", "--spots") == "#####/#@.>#/#####//@ = start/> = goal");
  const json stats = json::parse(shell("delvekit stats --json " SAMPLES "/thin.txt"));
  CHECK(stats["cells"] == 6);
  CHECK(stats["dead_ends"] == 3);
  CHECK(shell.rows("+---+\n|...|\n+---+\n", "--legend 'wall=+-|'") == "#####/#...#/#####");
  shell.refuses_map("+---+---+\n|  |    |\n+---+---+\n",
                    "line 2, column 4: this breaks the pattern");
}

TEST_CASE("a title is named, and what may be walls is not taken for marks") {
  const test::Shell shell;
  shell.refuses_map("Level 1\n\n###\n#.#\n###\n",
                    "If 'Level 1' is a title, remove it: the map reads from line 3");
  shell.refuses_map("Crypt\n#####\n#   #\n#####\n", "If 'Crypt' is a title", spaces);
  shell.refuses_map("*****\n*...*\n*****\n", "--legend 'wall=*'");
  shell.refuses_map("***\n*..\n*..\n***\n", "no shortest walk");
  shell.refuses_map("@@@\n@.@\n@@@\n", "more than one start");
  shell.refuses_map("XXX\nX.X\nXXX\n", "'X' is not in the legend");
  shell.refuses_map("#A#\nA = lok 1\n", "line 2: 'lok 1' must be");
  shell.refuses_map("#A#\nA = key 1 on lava\n", "is not on a walkable tile");
  CHECK(shell.rows("#.", "--legend floor=# --legend wall=.") == ".#");
  shell.write("ends", "E..S.\n");
  CHECK(shell("delvekit solve ends --legend start=S --legend goal=E") ==
        "****.\n3 steps from 3,0 to 0,0\n");
}

TEST_CASE("a solution fetches the keys") {
  const test::Shell shell;
  constexpr std::size_t row = 42;
  for (const char* seed : {"1", "2", "3", "4"}) {
    const std::string make =
        std::string("delvekit generate prim --size 41x21 --locks 1 --seed ") + seed;
    shell(make + " -o a.json");
    const auto key = shell.json("a.json")["layout"]["keys"][0];
    const std::string text = shell(make + " --solution");
    CHECK(text.at(key["y"].get<std::size_t>() * row + key["x"].get<std::size_t>()) == '*');
  }
}

TEST_CASE("a solution in text is read as the maze under it") {
  const test::Shell shell;
  for (int seed = 0; seed < 8; ++seed) {
    const std::string make =
        "delvekit generate prim --pass braid --openings-cut --seed " + std::to_string(seed);
    CHECK(shell(make + " --solution | delvekit convert") == shell(make));
    CHECK(shell(make + " | delvekit solve | delvekit convert") == shell(make));
  }
}

TEST_CASE("text shows the start, goal, locks and keys, and gives them back with every tile") {
  const test::Shell shell;
  int seed = 0;
  for (const char* level : {"delve --locks 3", "delve --depth 9 --locks 2", "rogue --locks 3",
                            "caves --locks 2", "rogue --pass 'locks count=3 keys=interchangeable'",
                            "wilson --openings-cut", "backtracker --size 151 --locks 30"}) {
    INFO(level);
    shell("delvekit generate --spots -o a.txt -o a.json --seed " + std::to_string(++seed) + ' ' +
          level);
    shell("delvekit convert a.txt -o b.json");
    json made = shell.json("a.json");
    json read = shell.json("b.json");
    CHECK(read["tiles"] == made["tiles"]);
    for (const char* member : {"start", "entrance", "exit", "locks", "keys", "markers", "doors"}) {
      for (json* list : {&made["layout"][member], &read["layout"][member]}) {
        if (!list->is_array()) continue;
        for (json& item : *list) {
          for (const char* of_rooms : {"rooms", "passage"}) item.erase(of_rooms);
        }
        std::sort(list->begin(), list->end());
      }
      CHECK(read["layout"][member] == made["layout"][member]);
    }
    CHECK(shell("delvekit convert a.txt --spots") == shell.read("a.txt"));
    CHECK(shell("delvekit solve a.txt --spots | delvekit solve -o /dev/null --format txt") ==
          shell("delvekit solve a.json -o /dev/null --format txt"));
  }
}

TEST_CASE("a shortcut keeps its side through text, JSON and Tiled") {
  const test::Shell shell;
  const std::string text =
      "#####\n#@/.#\n#./.#\n#####\n\n@ = start\n/ = shortcut east group 1 on door\n";
  shell.write("a.txt", text);
  shell("delvekit convert a.txt -o a.json -o a.tmx");
  CHECK(shell.json("a.json")["layout"]["shortcuts"][1]["opens_from"] == "east");
  for (const std::string file : {"a.json", "a.tmx"})
    CHECK(shell("delvekit convert --spots " + file) == text);
  shell.refuses_map("#/.\n/ = shortcut west\n", "opens from a tile that is not walkable");
}

TEST_CASE("a Moving AI map is read by its own letters, and must be as large as it says") {
  const test::Shell shell;
  CHECK(shell("delvekit convert " SAMPLES "/swamp.map") == "#######\n#..;.~#\n#######\n");
  CHECK(shell.rows("Type Octile\r\nWidth 2\r\nHeight 1\r\nMap\r\nT.\r\n", "--legend plants=T") ==
        "%.");
  shell.refuses_map("type octile\nheight 2\nwidth 2\nmap\n@.\n",
                    "its header says 2x2, but it has 2x1");
  shell.refuses_map("Arena\ntype octile\nheight 1\nwidth 1\nmap\n.\n", "line 1: 'Arena'");
  shell.refuses_map("type octile\nheight 99999\nwidth 99999\nmap\n.\n", "past the limit of 2^26");
}

TEST_CASE("the Moving AI Lab's maps are read") {
  if (std::string_view(DELVEKIT_DATA).empty()) SKIP("DELVEKIT_DATA is not set");
  for (const std::string name : {"8room_000.map", "maze-32-32-2.map", "room-64-64-8.map"}) {
    CHECK((test::Shell()("delvekit convert '" DELVEKIT_DATA "/movingai/" + name + "'") ==
           dk::to_text(moving_ai::read_map(name))));
  }
}

TEST_CASE("a mask may be drawn with X, or in any legend, and shrinks in one piece") {
  const test::Shell shell;
  const std::string make = "delvekit generate prim --seed 1 --size 31x21 --mask mask";
  shell.write("mask", "#...#\n.....\n#...#\n");
  const std::string level = shell(make);
  shell.write("mask", "X...X\n.....\nx...X\n");
  CHECK(shell(make) == level);
  shell.write("mask", "0,1,1,1,0\n1,1,1,1,1\n0,1,1,1,0\n");
  CHECK(shell(make + " --legend floor=1 --legend wall=0") == level);
  shell.write("mask", " ooo\nooooo\n ooo\n");
  CHECK(shell(make + " --legend floor=o --legend 'outside= '") == level);
  for (int seed = 0; seed < 6; ++seed) {
    shell("delvekit generate bsp --size 150x90 -o mask --format txt --seed " +
          std::to_string(seed));
    CHECK(json::parse(shell(make + " | delvekit stats --json"))["regions"] == 1);
  }
}

}  // namespace text_maps_test
}  // namespace
