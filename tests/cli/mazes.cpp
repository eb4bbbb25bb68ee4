// Mazes on a topology and puzzles, from the command.
#include "shell.hpp"

namespace {
namespace cli_mazes_test {

using test::mentions;

TEST_CASE("the command writes a maze on each topology in each format") {
  const test::Shell shell;
  for (const std::string name :
       {"squares", "hexagons", "triangles", "rings", "cubes", "weave", "cylinder", "torus"}) {
    CAPTURE(name);
    const std::string line = "delvekit generate wilson --seed 1 --topology " + name;
    shell(line + " --scale 4 -o a.svg -o a.png -o a.json -o a.txt --title 'a<b'");
    const nlohmann::json maze = shell.json("a.json");
    std::size_t ends = 0;
    for (const nlohmann::json& cell : maze["cells"]) ends += cell["passages"].size();
    CHECK(maze["topology"] == name);
    CHECK(ends == 2 * (maze["cells"].size() - 1));
    CHECK(mentions(shell.read("a.svg"), "<title>a&#60;b</title>"));
    CHECK(shell.read("a.png").substr(1, 3) == "PNG");
    CHECK(mentions(shell.read("a.txt"), "##"));
    CHECK(mentions(shell.read("a.svg"), "A") == (name == "rings"));
  }
}

TEST_CASE("the command draws a maze's solution and stairs, and fits a page") {
  const test::Shell shell;
  const std::string cubes =
      "delvekit generate prim --seed 1 --topology 'cubes columns=3 rows=2 "
      "floors=2 stair-share=0'";
  const std::string text = shell(cubes);
  REQUIRE(text.size() == 2 * 8 * 5 + 1);
  CHECK(text.find('<') == text.find('>') + 8 * 5 + 1);
  CHECK_FALSE(mentions(text, "*"));
  CHECK(mentions(shell(cubes + " --solution"), "*"));
  CHECK(mentions(shell(cubes + " --solution --format svg"), "id=\"solution\""));
  CHECK(mentions(shell(cubes + " --page Letter --format svg"), "215.9mm"));
  CHECK(mentions(shell("delvekit generate prim --seed 1 --page a4 --format svg"), "297mm"));
  shell.refuses(cubes + " --page a3", "a4");
  shell.refuses(cubes + " -o a.tmx", "has no tiles");
  shell.refuses(cubes + " --walls thin", "--walls");
  shell.refuses("delvekit generate eller --topology rings", "needs a grid");
}

TEST_CASE("the option --puzzle sets the length of the solution, after the passes") {
  const test::Shell shell;
  const std::string line = "delvekit generate backtracker --seed 1 --pass 'braid share=0.1' ";
  shell(line + "--straightness 0.3 --topology hexagons --mask circle --puzzle 40 -o a.json");
  CHECK(shell.json("a.json")["solution"].size() == 41);
  CHECK(mentions(shell.read("a.json"), "straightness"));
  shell(line + "--size 81x51 --puzzle 300 -o b.json");
  CHECK(mentions(shell("delvekit solve b.json -o b.txt"), "300 steps"));
  shell.refuses(line + "--puzzle 0", "puzzle");
}

}  // namespace cli_mazes_test
}  // namespace
