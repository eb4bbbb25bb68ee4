#include <delvekit/data/json_value.hpp>
#include <delvekit/data/level_data.hpp>
#include <delvekit/io/json.hpp>

#include "support/stored.hpp"
#include "support/testing.hpp"

namespace {
namespace saved_test {

using test::version_1;

std::string edited(const std::string& from, const std::string& to) {
  std::string text = version_1;
  return text.replace(text.find(from), from.size(), to);
}

std::string error_of(const std::string& text, const dk::LoadOptions& options = {}) {
  const dk::Result<dk::LevelData> level = dk::from_json(text, options);
  return level ? "it loads" : level.error().what();
}

TEST_CASE("from_json opens what the first release stored") {
  const dk::LevelData level = dk::from_json("\xEF\xBB\xBF// a note\r\n" + version_1).value();
  CHECK(level.grid == test::map_of("#######/...+,../#:#####"));
  CHECK(level.property("seed") == "5");
  CHECK(!level.property("title"));
  CHECK(level.layout->exit == dk::Point{6, 1});
  CHECK(level.layout->doors.at(0).rooms == std::array{0, dk::no_room});
  CHECK(level.layout->partitions.at(2).room == 1);
  CHECK(level.layout->keys.at(0) == dk::Key{{2, 1}, dk::small_key});
  CHECK(level.layout->marker("<\"é\">") == dk::Point{5, 1});
  CHECK(!dk::from_json(dk::to_json(level.grid)).value().layout);
  CHECK(dk::from_json(dk::to_json(dk::Grid())).value().grid == dk::Grid());
}

TEST_CASE("from_json names the place of a wrong value") {
  for (const auto& [from, to, why] : std::initializer_list<std::array<std::string, 3>>{
           {"\"links\"", "\"traps\"", "it loads"},
           {"\"width\": 7,", "\"width\": 7.0,", "it loads"},
           {"...+,..", "....,..", "it loads"},
           {"\"version\": 1", "\"version\": 3", "needs a newer delvekit"},
           {"\"delvekit\"", "\"tiled\"", "format is \"tiled\""},
           {"\"height\": 3", "\"height\": 2000000000", "the number of rows in tiles, 3"},
           {"...+,..", "..x+,..", "tiles[1] is"},
           {"#:#", "#~#", "with version 2 also"},
           {"...+,..", "#..+,..", "layout.start is"},
           {"...+,..", ".#.+,..", "layout.rooms[0] is"},
           {"...+,..", "...#,..", "layout.doors[0] is"},
           {"\"x\": 2, \"y\": 1", "\"x\": 2, \"y\": 0", "layout.keys[0] is"},
           {"\"x\": 5", "\"x\": 2", "clear of the other rooms"},
           {"\"width\": 1", "\"width\": 3", "layout.rooms[1].width is 3; it must be a whole"},
           {"\"to\": 1", "\"to\": 2", "layout.links[0].to is 2"},
           {"\"first_child\": null", "\"first_child\": 1", "partitions[1].first_child is 1"},
           {"\"keys\"", R"("shortcuts": [{"x": 3, "y": 1, "opens_from": "east"}], "keys")",
            "it loads"},
           {"\"keys\"", R"("shortcuts": [{"x": 3, "y": 1, "opens_from": "north"}], "keys")",
            "toward a walkable tile"},
           {"[0, null]", "[0, 1, 1]", "a list of two"},
           {"<", std::string(32, 'a'), "at most 31 bytes"},
           {"\"links\"", "\"doors\"", "\"doors\" is given twice"},
           {"]}}", "]}", "line 11"}}) {
    const std::string error = error_of(edited(from, to));
    CAPTURE(error, why);
    CHECK(test::mentions(error, why));
  }
  CHECK(error_of(edited("...+,..", ".###,.."), {.allow_edits = true}) == "it loads");
  CHECK(error_of("") != "it loads");
  CHECK(error_of("[]") == "the document is []; it must be an object");
  CHECK(error_of(std::string(100000, '[')) == "it is nested more than 64 deep");
  CHECK(error_of(version_1, {.max_values = 20}) == "it has more than 20 values");
  CHECK(error_of(version_1, {.max_bytes = 20}).ends_with("max_bytes is 20"));
}

TEST_CASE("a JsonValue reads back what it writes") {
  const std::string text = R"({"a\"": [1, -2, 0.1, 18446744073709551615], "b": [null, true, {}]})";
  const dk::JsonValue json = dk::JsonValue::parse(text).value();
  CHECK(json.dump() == text);
  dk::JsonValue longer = dk::JsonValue::of_list({json, json, json});
  CHECK(dk::JsonValue::parse(longer.pretty()).value() == longer);
  CHECK(longer.pretty().starts_with("[\n  {\"a"));
}

}  // namespace saved_test
}  // namespace
