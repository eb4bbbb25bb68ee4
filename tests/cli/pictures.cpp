// PNG files as maps and masks.
#include <map>

#include <png.h>
#include <zlib.h>

#include "shell.hpp"

namespace {
namespace pictures_test {

/// Rows of letters that stand for colours, each a square of `scale` pixels.
std::string picture(const std::vector<std::string>& rows, std::size_t scale = 1) {
  const std::map<char, std::array<unsigned char, 4>> colors{
      {'k', {0, 0, 0, 255}},       {'w', {255, 255, 255, 255}}, {'d', {30, 20, 40, 255}},
      {'l', {240, 230, 220, 255}}, {'r', {255, 0, 0, 255}},     {'g', {128, 128, 128, 255}},
      {' ', {9, 200, 9, 0}}};
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(rows[0].size() * scale);
  png.height = static_cast<png_uint_32>(rows.size() * scale);
  png.format = PNG_FORMAT_RGBA;
  std::vector<std::array<unsigned char, 4>> pixels;
  for (std::size_t y = 0; y < png.height; ++y) {
    for (std::size_t x = 0; x < png.width; ++x)
      pixels.push_back(colors.at(rows[y / scale][x / scale]));
  }
  std::string file(PNG_IMAGE_PNG_SIZE_MAX(png), '\0');
  png_alloc_size_t length = file.size();
  REQUIRE(png_image_write_to_memory(&png, file.data(), &length, 0, pixels.data(), 0, nullptr) != 0);
  return file.substr(0, length);
}

TEST_CASE("a picture's colours are tiles, and one that could be either is refused") {
  const test::Shell shell;
  CHECK(shell.rows(picture({"kwk", "dlk"})) == "#.#/#.#");
  CHECK(shell.rows(picture({"kwk", "kwk"}, 10)) == "#.#/#.#");
  CHECK(
      test::mentions(shell.run("delvekit stats map").err, "read as 3x2 tiles, at --map-scale 10"));
  CHECK(shell.rows(picture({"kwk"}, 2), "--map-scale 1") == "##..##/##..##");
  CHECK(shell.rows(picture({"kw "})) == "#.#");
  CHECK(shell.rows(picture({"kw"}), "--legend floor=black --legend wall=white") == ".#");
  CHECK(shell.rows(picture({"k k"}), "--legend floor=transparent") == "#.#");
  CHECK(shell.rows(picture({"krwg"}), "--legend 'start=#FF0000' --legend water=808080 --spots") ==
        "#@.~//@ = start");
  shell.refuses_map(picture({"kwr"}), "the colour #ff0000 at pixel 2,0 has no meaning");
  shell.refuses_map(picture({"kwg"}), "#808080");
  shell.refuses_map(picture({"kw"}), "#ffffff", "--legend floor=black");
  shell.refuses_map(picture({"k k"}), "--legend floor=transparent");
  shell.refuses_map(picture({"kwk"}, 3), "not a whole number of tiles", "--map-scale 2");
  shell.refuses_map(picture({"kwk"}, 9).substr(0, 70), "not a valid PNG");
  shell.refuses_map(std::string("\xFF\xD8\xFF\xE0\0\x10JFIF", 10), "save a picture as PNG");
}

TEST_CASE("our own pictures are read in every palette, at any scale") {
  const test::Shell shell;
  int seed = 0;
  for (const std::string palette : {"dusk", "paper", "blueprint", "moss"}) {
    for (const char* look :
         {"--scale 1 --spots=false", "--scale 3 --spots=false", "", "--solution --scale 16"}) {
      INFO(palette << ' ' << look);
      const std::string seeded = " --size 45x27 --seed " + std::to_string(++seed);
      shell(("delvekit generate delve -o a.png --palette " + palette + ' ')
                .append(look)
                .append(seeded));
      CHECK(shell("delvekit convert a.png") == shell("delvekit generate delve" + seeded));
    }
  }
  for (const char* look : {"", "--spots=false --palette paper", "--scale 3 --size 30x20"}) {
    shell("delvekit generate prim --seed 1 --walls thin -o thin.png " + std::string(look));
    shell.refuses("delvekit stats thin.png", "thin walls");
  }
}

TEST_CASE("a mask may be a picture of any shades, or a shape that is cut out") {
  const test::Shell shell;
  const auto level = [&](const std::string& mask) {
    shell.write("mask", mask);
    return shell("delvekit generate prim --seed 1 --size 30x18 --mask mask");
  };
  const std::string expected = level("#...#\n.....\n#...#\n");
  CHECK(level(picture({"kwwwr", "wlgww", "dwwwk"}, 12)) == expected);
  CHECK(level(picture({" kkk ", "krkkk", " kkw "})) == expected);
  shell("delvekit generate caves --seed 1 -o mask.png -o mask.txt");
  CHECK(shell("delvekit generate prim --seed 1 --mask mask.png") ==
        shell("delvekit generate prim --seed 1 --mask mask.txt"));
}

TEST_CASE("a plan's prefab gives one level, whatever kind of file it is in") {
  const test::Shell shell;
  const auto level = [&](const std::string& name, const std::string& content,
                         const char* legend = "") {
    shell.write(name, content);
    shell.write(
        "plan.json",
        R"({"generator": {"type": "shaped", "generator": "bsp", "prefabs": [{"prefab": {"tiles": ")" +
            name + R"(", "glyphs": [{"character": "B", "name": "boss"}]}}]}})");
    return shell("delvekit generate --config plan.json --seed 1 --spots " + std::string(legend));
  };
  const std::string expected = level("a.txt", " #?#\n##.#\n#B.#\n####\n");
  CHECK(test::mentions(expected, "marker boss"));
  CHECK(level("a.csv", ";#;?;#\n#;#;.;#\n#;B;floor;#\n#;#;#;#\n") == expected);
  CHECK(level("a.png", picture({" krk", "kkwk", "kgwk", "kkkk"}, 4),
              "--legend 'marker ?=ff0000' --legend 'marker B=808080'") == expected);
  CHECK(level("a.tmx",
              R"(<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
      <tileset firstgid="1"><tile id="0" type="wall"/><tile id="1" type="floor"/><tile id="2" type="?"/></tileset>
      <layer width="4" height="4"><data encoding="csv">0,1,3,1,1,1,2,1,1,2,2,1,1,1,1,1</data></layer>
      <objectgroup><object name="B" x="12" y="20"/></objectgroup></map>)") == expected);

  shell.refuses("delvekit generate --config plan.json -o a.tmx", "-o would overwrite it");
}

TEST_CASE("a small picture that claims to be vast is refused before it is unpacked") {
  const auto claiming = [](unsigned side) {
    std::string file = picture({"kw"});
    const auto put = [&](std::size_t at, unsigned long number) {
      for (std::size_t i = 0; i < 4; ++i) file[at + i] = static_cast<char>(number >> (24 - 8 * i));
    };
    put(16, side);
    put(20, side);
    put(29, crc32(0, reinterpret_cast<const Bytef*>(file.data()) + 12, 17));
    return file;
  };
  const test::Shell shell;
  shell.refuses_map(claiming(8193), "8193x8193 pixels are past the limit of 2^26");
  shell.refuses_map(claiming(8192), "cut short");
}

}  // namespace pictures_test
}  // namespace
