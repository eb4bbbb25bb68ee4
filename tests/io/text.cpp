#include "support/testing.hpp"
#include "terrain_maps.hpp"

TEST_CASE("text can be read into a BitGrid") {
  CHECK(dk::to_text(dk::from_text<dk::BitGrid>("#+#\n:,.\n").value()) == "#.#\n#..\n");
}

TEST_CASE("text round-trips in any legend") {
  dk::Rng rng(1);
  const dk::Grid grid = test::terrain_noise({23, 9}, rng);
  for (const dk::Legend& legend :
       {dk::Legend{}, dk::Legend{.wall = "█", .floor = " ", .door = "▒"},
        dk::Legend{.wall = " ", .floor = "a", .corridor = "A"},
        dk::Legend{.hole = "_", .water = ":", .lava = "≈", .plants = "~"}}) {
    CHECK(dk::from_text(dk::to_text(grid, legend), legend).value() == grid);
  }
  CHECK(dk::to_text(test::map_of("#.,/+:#")) == "#.,\n+:#\n");
}

TEST_CASE("a character that the legend was given beats a default") {
  using dk::Tile;
  const auto read = [](const char* text, const dk::Legend& legend) {
    return dk::from_text(text, legend).value().get({0, 0});
  };
  for (const dk::Tile tile : dk::tile_kinds) {
    const std::string character(1, "#.,+:~;^=%!"[static_cast<int>(tile)]);
    CHECK(dk::Legend{}[tile] == character);
    CHECK_FALSE(dk::detail::is_chosen({}, tile));
    CHECK(read(character.c_str(), {}) == tile);
    CHECK(read(character.c_str(), {.wall = character}) == Tile::wall);
    if (tile != Tile::plants) CHECK(read(character.c_str(), {.plants = character}) == Tile::plants);
  }
  CHECK(read(":", {.water = ":"}) == Tile::water);
  CHECK(read("!", {.hole = "!", .lava = "!"}) == Tile::hole);
  CHECK(read(":", {.water = ":", .lava = ":"}) == Tile::water);
  CHECK(read("~", {.water = "~≈", .plants = "~"}) == Tile::water);
  CHECK(read("W", {.water = "w"}) == Tile::water);
  // Among the kinds before terrain, the first wins even by default.
  CHECK(read("#", {.hole = "#"}) == Tile::wall);
  CHECK(read(".", {.corridor = "."}) == Tile::floor);
}

TEST_CASE("an unknown character's error lists only the terrain that the legend was given") {
  const std::string plain =
      "line 1, column 1: 'x' is not in the legend (# wall, . floor, , corridor, + door, : hole";
  CHECK(dk::from_text("x").error().what() == plain + ")");
  CHECK(dk::from_text("x", {.lava = "L"}).error().what() == plain + ", L lava)");
}

TEST_CASE("marks cover tiles") {
  const dk::Grid grid = test::map_of("#../#..");
  CHECK(dk::to_text(grid, {}, {{{1, 0}, "@"}, {{2, 1}, "☼"}}) == "#@.\n#.☼\n");
  CHECK(dk::to_text(grid, {}, {{{1, 1}, "a"}, {{2, 1}, "b"}, {{1, 1}, "c"}}) == "#..\n#cb\n");
  CHECK_THROWS_AS(dk::to_text(grid, {}, {{{3, 0}, "@"}}), dk::Error);
}

TEST_CASE("a map reads the same however it was saved") {
  for (const char* text : {"#.#\n#+#", "#.#\r\n#+#\r\n", "#.#\r#+#\r", "\xEF\xBB\xBF#.#\n#+#\n",
                           "\n\n#.#\n \n#+#\n\n", "#.#  \n#+#\t\n", "\n    #.#\n    #+#\n  "}) {
    CHECK(dk::from_text(text).value() == test::map_of("#.#/#+#"));
  }
  CHECK(dk::from_text("@.tT", {.wall = "@T"}).value() == test::map_of("#.##"));
}

TEST_CASE("a parse error names line, column and cause") {
  const auto message = [](std::string_view text) {
    return std::string(dk::from_text(text).error().what());
  };
  CHECK(message("###\r\n\r\n#x#").starts_with("line 3, column 2: 'x' is not in the legend"));
  CHECK(message("  #é#").starts_with("line 1, column 4: 'é'"));
  CHECK(message("#\x1b").starts_with("line 1, column 2: byte 27"));
  CHECK(message("###\n##") == "line 2, column 3: this row has 2 tiles, but line 1 has 3");
  CHECK(message("##\n ##") == "line 2, column 2: this row is indented by 1, but line 1 by 0");
  CHECK(test::mentions(message("\xFF\xFE#"), "UTF-16"));
  CHECK(test::mentions(message(" \n"), "no rows"));
  CHECK(test::mentions(dk::from_text("#", {.door = ""}).error().what(), "door"));
}

TEST_CASE("a legend whose maps could not be read back is refused, and so is half a character") {
  for (const char* wall : {"\xB0", "\xDB", "#\x80", "\xE2\x96", "\xFF\xFE", "\xEF\xBB\xBF"}) {
    CHECK(test::mentions(dk::from_text("..", {.wall = wall}).error().what(), "wall must be UTF-8"));
  }
  const dk::Legend blocks{.wall = "\xE2\x96\x88"};
  CHECK(test::mentions(dk::from_text(".\xE2\x96.", blocks).error().what(), "column 2: byte 226"));
}
