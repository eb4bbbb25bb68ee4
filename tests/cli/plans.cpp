#include <sstream>

#include <delvekit/data/plan.hpp>
#include <delvekit/io/json.hpp>

#include "shell.hpp"

namespace {
namespace plans_test {

TEST_CASE("the plan of a command line gives its level, from the command and in a game") {
  const test::Shell shell;
  shell.write("island.txt", "#..#\n....\n");
  shell.write("lair.txt", "#?#\n?.?\n###\n");
  for (const std::string words :
       {"bsp --min-room 5 --pass 'loops count=2' --locks 2", "prim --mask island.txt --size 40x20",
        "caves --prefab lair.txt --mask circle", "caves --endless -5000000000,7",
        R"('{"type": "scaled", "generator": "prim"}' --openings-cut)"}) {
    INFO(words);
    const std::string line = "delvekit generate --seed crypt " + words;
    const std::string plan = shell(line + " --plan");
    shell.write("plan.json", plan);
    CHECK(shell("delvekit generate --config plan.json --format json") ==
          shell(line + " --format json"));
    CHECK(dk::to_text(dk::Plan::from_json(plan).value().make(*dk::seed_of("crypt")).value().grid) ==
          shell(line));
  }
}

TEST_CASE("what is typed overrides a plan, down to the generator that it wraps") {
  const test::Shell shell;
  shell.write("plan.json", R"({"$schema": "", "size": [41, 21], "seed": [3], "pass": "holes",
    "generator": {"type": "shaped", "mask": ["#..", "..."], "generator": "bsp max_room=9"}})");
  const auto plan = nlohmann::json::parse(
      shell("delvekit generate --config plan.json --min-room 3 --pass pillars --plan"));
  CHECK(plan["generator"]["generator"] ==
        nlohmann::json{{"type", "bsp"}, {"min_room", 3}, {"max_room", 9}});
  CHECK(plan["pass"] == nlohmann::json{"pillars"});
  CHECK(plan["size"] == "41x21");
  CHECK(plan["seed"] == 3);
  CHECK(test::mentions(shell("delvekit generate --config plan.json --cpp"), "plan.make(3)"));
  shell.refuses(R"(echo '{"sise": 5}' | delvekit generate bsp --config -)", "did you mean size?");
}

TEST_CASE("a step alone is a config file, as it is a plan") {
  const test::Shell shell;
  for (const char* step : {R"({"type": "bsp", "min_room": 5})", R"("bsp min_room=5")"}) {
    shell.write("plan.json", step);
    CHECK(shell("delvekit generate --config plan.json --seed 1") ==
          shell("delvekit generate bsp --min-room 5 --seed 1"));
  }
}

TEST_CASE("options are taken as people type them") {
  const test::Shell shell;
  CHECK(test::mentions(shell("delvekit generate bsp --seed auto 2>&1"), "seed "));
  CHECK(shell("delvekit generate bsp --mask Circle --min_room 3 --SEED Crypt "
              "--pass 'braid share = 0.5'") ==
        shell("delvekit generate bsp --mask circle --min-room 3 --pass braid:share=0.5 --seed " +
              std::to_string(*dk::seed_of("crypt"))));
  const std::string tiled =
      "touch a.tsx; delvekit generate bsp --seed 1 --format tmx --tileset a.tsx --tile-size 8 ";
  CHECK(shell(tiled + "--tile-ids hole=None") == shell(tiled + "--tile-ids hole=none"));
}

TEST_CASE("the command makes a stack of floors whose stairs line up") {
  const test::Shell shell;
  const std::string stack = "delvekit generate bsp --size 41x21 --seed 2 --locks 1 --floors 3";
  shell(stack + " -o a.json -o a.txt");
  std::optional<dk::Point> down;
  std::string all;
  for (const std::string number : {"0", "1", "2"}) {
    const dk::LevelData floor = dk::from_json(shell.read("a-" + number + ".json")).value();
    CHECK(floor.property("floor") == number);
    CHECK((!down || floor.layout->marker("up") == down));
    down = floor.layout->marker("down");
    CHECK(floor.layout->marker("goal") == down);
    all +=
        (all.empty() ? "floor " : "\nfloor ") + number + "\n" + shell.read("a-" + number + ".txt");
  }
  CHECK(shell(stack) == all);
  shell.refuses(stack + " | delvekit stats", "several floors");
  CHECK(shell(stack + " --floor 1") == shell.read("a-1.txt"));
  shell.refuses(stack + " --floor 3", "from 0 to 2");
  shell.refuses(stack + " --format json", "pick one with --floor");
  shell.refuses("delvekit generate bsp --floor 0", "give --floors too");
}

TEST_CASE("a game reads any config file as a plan") {
  const test::Shell shell;
  const std::string help = shell(
      "for c in generate sheet animate compare solve stats convert gallery; do delvekit $c --help; "
      "done | sed -n 's/^ *\\(-o,\\)*--\\([a-z-]*\\) .*/\\2/p' | sort -u");
  REQUIRE(test::mentions(help, "tile-ids\n"));
  std::istringstream names(help);
  for (std::string name; names >> name;) {
    if (name == "config") continue;
    const auto plan = dk::Plan::from_json(R"({"generator": "bsp", ")" + name + "\": 1}");
    INFO(name);
    CHECK((plan || !test::mentions(plan.error().what(), "no such option")));
  }
}

}  // namespace plans_test
}  // namespace
