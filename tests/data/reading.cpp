// Spellings, messages, limits and files.
#include <map>

#include "plans.hpp"

namespace {
namespace reading_test {

using std::string;
using test::plan_of;

string error_of(const string& json, const dk::PlanOptions& options = {}) {
  const dk::Result<dk::Plan> plan = dk::Plan::from_json(test::json_of(json), options);
  return plan ? "it loads" : plan.error().what();
}

void check_refused(const string& json, const string& why, const dk::PlanOptions& options = {}) {
  const string error = error_of(json, options);
  CAPTURE(json.substr(0, 200), error, why);
  CHECK(test::mentions(error, test::json_of(why)));
}

string repeated(const string& text, int times) {
  string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST_CASE("a plan has one spelling, however it was typed") {
  const string written = test::json_of(
      "{'generator': {'type': 'growing_tree', 'pick': 'oldest', 'start': [3, 5], 'openings.cut': "
      "true}, 'size': '40x40', 'mask': 'circle', 'pass': [{'type': 'braid', 'share': 0.5}]}");
  for (const string& json :
       {written,
        string("{'Generator': 'GrowingTree:pick=Oldest,start=3,5 openings-cut', 'SIZE': 40, "
               "'mask': 'Circle', 'pass': 'braid share = .5'}"),
        string("\xEF\xBB\xBF{ // a config file\r\n'pass': ['braid:share=0.5'], 'generator': "
               "'growing-tree pick=mix', 'pick': 'oldest', 'start': '3,5', 'openings_cut': 'yes', "
               "'size': '40X40', 'mask': 'circle', 'output': ['a.png'], 'color-by': 'room', "
               "'locks': null, '$schema': '', 'game': {'music': []}}"),
        string(
            "{'generator': {'start': {'x': 3, 'y': 5.0}, 'openings': {'cut': 1, 'exit': 'auto'}, "
            "'type': 'growing_tree', 'pick': 'oldest'}, 'size': [40, 40], 'mask': 'circle', "
            "'pass': {'type': 'Braid', 'share': 5e-1, 'doors': true}}")}) {
    CHECK(plan_of(json).to_value().dump() == written);
  }
  CHECK(plan_of("{'generator': {'type': 'scaled', 'generator': 'bsp'}, 'min-room': 3}")
            .to_value()["generator"]["generator"]["min_room"]
            .text == "3");
}

TEST_CASE("a seed is a number or a word") {
  CHECK(dk::seed_of("18446744073709551615") == UINT64_MAX);
  // The test vectors of FNV-1a.
  CHECK(dk::seed_of("a") == 0xAF63DC4C8601EC8C);
  CHECK(dk::seed_of(" FooBar ") == 0x85944171F73967E8);
  for (const char* wrong : {"", "-1", "1.5", "18446744073709551616", "12a"}) {
    CHECK(!dk::seed_of(wrong));
  }
  const dk::Plan plan = plan_of("{'generator': 'bsp', 'seed': 18446744073709551615}");
  CHECK(plan.seed() == UINT64_MAX);
  CHECK(plan.to_value()["seed"].kind == dk::JsonValue::Kind::text);
  CHECK(!plan_of("'bsp'").seed());
}

TEST_CASE("a wrong plan gets its place and a cure") {
  const string bsp = "{'generator': 'bsp', ";
  const string flow = "{'type': 'flow', 'rooms': ['gate', 'boss', 'cell', 'cell'], 'ways': [";
  for (const auto& [json, why] : std::initializer_list<std::array<string, 2>>{
           {bsp + "'pass': ['holes', {'type': 'loops', 'cuont': 2}]}",
            "pass[1].cuont: loops has no such option; did you mean count?"},
           {bsp + "'pass': ['braid x=1']}", "pass[0].x: braid has no such option; it takes share"},
           {bsp + "'passes': []}", "passes: bsp has no such option; did you mean pass?"},
           {bsp + "'min_rom': 5}", "did you mean min_room?"},
           {"{'genrator': 'bsp'}", "did you mean generator?"},
           {"{'generator': 'bps'}", "generator: there is no 'bps'; did you mean bsp?"},
           {"{'generator': 'loops'}", "loops is a pass, but this must be a generator"},
           {"{'generator': {'min_room': 5}}", "generator.type is missing"},
           {"{'generator': 7}", "generator is 7; it must be a name, or an object with a type"},
           {"{}", "generator is missing"},
           {"[]", "the document is []"},
           {"{'generator': 'bsp',\n}", "line 2"},
           {"'shaped'", "generator.generator is missing"},
           {"'delve theme=forg'", "generator.theme: there is no 'forg'; did you mean forge?"},
           {"'bsp min_room=4.5'", "generator.min_room is '4.5'; it must be a whole number"},
           {"{'type': 'bsp', 'min_room': 5, 'min-room': 6}", "min_room is given twice"},
           {"{'type': 'prim', 'openings': {'cutt': true}}", "did you mean openings.cut?"},
           {"{'type': 'scaled', 'generator': 'bsp min_room=0'}",
            "generator.generator: Bsp: min_room is 0; it must be at least 3"},
           {bsp + "'pass': ['holes', 'braid share=2']}", "pass[1]: Braid: share"},
           {bsp + "'pass': [null]}", "pass[0] is missing"},
           {bsp + "'size': 4}", "too small"},
           {bsp + "'size': '-4x4'}", "size: a grid cannot be"},
           {bsp + "'mask': ['..', '.x']}", "mask: line 2, column 2"},
           {bsp + "'mask': 'island.txt'}", "no loader"},
           {bsp + "'prefab': {'prefab': ['###', '#.#', '###']}}", "prefab[0].prefab: Prefab"},
           {bsp + "'pass': 'locks guard=" + repeated("a", 32) + "'}", "at most 31 bytes"},
           {"{'type': 'best_of', 'generator': 'bsp', 'score': 'wlak'}", "did you mean walk?"},
           {bsp + "'endless': '0,0', 'pass': 'locks'}", "its locks would bar nothing"},
           {bsp + "'endless': {'chunk_size': 33}}", "a power of two"},
           {bsp + "'endless': '9223372036854775807,0'}", "the largest coordinate"},
           {bsp + "'endless': '0,0', 'floors': 2}", "left out of a plan with floors"},
           {bsp + "'floors': 0}", "floors is 0; it must be a whole number from 1"},
           {bsp + "'floors': [{}, {'size': 5}]}", "floors[1]: generator: Bsp: a 5x5 grid"},
           {bsp + "'floors': [{}, 'caves rounds=-1']}", "floors[1].generator: Caves: rounds"},
           {"{'floors': ['bsp', {'locks': 1}]}", "floors[1].generator is missing"},
           {bsp + "'floors': 2, 'stairs_area': [0, 0, 9, 9]}", "must lie inside the border"},
           {flow + "['gate', 'bos']]}",
            "ways[0].through[1]: there is no room 'bos'; did you mean boss?"},
           {flow + "['gate', 'cell']]}", "several rooms have this name"},
           {flow + "['gate', 7]]}", "from 0 to 3"},
           {flow + "{'from': 0, 'to': 1, 'kind': 'locked'}]}", "ways[0].key_room is missing"},
           {flow + "[0, 1]]}", "generator: Flow: "},
           {bsp + "'topology': 'rings'}", "generator: bsp needs a grid"},
           {"{'generator': 'prim', 'topology': 'rings', 'pass': 'loops'}", "it must be braid"},
           {"{'generator': 'prim', 'topology': 'rings count=0'}", "topology: Rings: count is 0"},
           {"{'generator': 'prim start=1,1', 'topology': 'rings'}", "start is a tile of a grid"}}) {
    check_refused(json, why);
  }
  // Without a size, only what is wrong at any size is refused before a grid is given.
  dk::Grid grid(61, 31);
  CHECK(!dk::try_generate(grid, dk::Rng(1), plan_of("'prim start=101,101'")));
  CHECK(!dk::try_generate(grid, dk::Rng(1), dk::Plan()));
  CHECK(!plan_of("{'pass': 'loops'}").make(1));
  CHECK(!plan_of(bsp + "'floors': 2}").make(1, 2));
}

TEST_CASE("a plan past a limit is refused") {
  const string bsp = "{'generator': 'bsp', ";
  const auto nested = [](const string& wrapper, int depth) {
    return repeated("{'type': " + wrapper + ", 'generator': ", depth) + "'bsp'" +
           repeated("}", depth);
  };
  CHECK(error_of(nested("'recipe'", 15)) == "it loads");
  check_refused(nested("'recipe'", 16), "max_depth");
  check_refused(nested("'recipe'", 5000), "nested more than 64 deep");
  check_refused(nested("'best_of', 'score': 'rooms', 'tries': 1", 12), "max_work");
  check_refused(nested("'best_of', 'score': 'rooms', 'tries': 2000000000", 1), "max_work");
  check_refused(bsp + "'pass': [" + repeated("'roles', ", 5000) + "'roles']}", "max_steps");
  check_refused(bsp + "'size': 5000}", "max_tiles");
  check_refused(bsp + "'floors': [{'repeat': 600}, {'repeat': 600}]}", "max_floors");
  check_refused("{'generator': 'prim', 'topology': 'rings count=5000'}", "max_tiles");
  check_refused(bsp + "'mask': ['" + string(5000, '.') + "'" + repeated(", ''", 5000) + "]}",
                "max_bytes");
  check_refused(string(200, ' ') + "'bsp'", "max_bytes", {.limits = {.max_bytes = 200}});
  CHECK(error_of(bsp + "'size': 5000}", {.limits = {.max_tiles = 1 << 25}}) == "it loads");
  const dk::Plan world = dk::Plan::from_json(R"({"generator": "prim", "endless": "0,0"})",
                                             {.limits = {.max_tiles = 2000}})
                             .value();
  CHECK(world.window(1, 0, 0, {50, 40}));
  CHECK(std::string_view(world.window(1, 0, 0, {50, 41}).error().what()).ends_with("(max_tiles)"));

  // Few bytes, and much work.
  check_refused(bsp + "'size': 3000, 'floors': [" + repeated("{}, ", 999) + "{}]}", "max_tiles");
  CHECK(error_of(bsp + "'size': 3000, 'floors': [{'repeat': 1000}]}") == "it loads");
  check_refused(bsp + "'size': 2000, 'prefab': {'count': 100000, 'prefab': ['#?#', '?.?', '###']}}",
                "max_work");
  check_refused("{'generator': {'type': 'flow', 'rooms': ['a', 'b'], 'ways': [[" +
                    repeated("0, 1, ", 500) + "0]]}, 'size': 1000}",
                "max_work");
  check_refused(
      "{'size': 180, 'generator': {'type': 'best_of', 'score': 'rooms', 'tries': 1000, "
      "'generator': 'cyclic rooms=100'}}",
      "max_work");
  const string strip = "{'topology': 'squares columns=20000 rows=1', 'generator': ";
  check_refused(strip + "'aldous_broder'}", "max_work");
  check_refused(strip + "{'type': 'puzzle', 'generator': 'wilson'}}", "max_work");
  CHECK(error_of(strip + "'kruskal'}") == "it loads");
  CHECK(error_of("{'topology': 'squares columns=200 rows=200', 'generator': 'wilson'}") ==
        "it loads");

  // The game's own grid counts too.
  const dk::Plan plan = plan_of(nested("'best_of', 'score': 'rooms', 'tries': 1000", 1));
  CHECK(!dk::validate({81, 51}, plan));
  CHECK(test::mentions(dk::validate({1000, 1000}, plan)->what(), "max_work"));
}

TEST_CASE("a plan gets its files from the loader, and is written out with them") {
  std::map<string, dk::FileUse> asked;
  const auto load = [&](std::string_view name, dk::FileUse use) -> dk::Result<string> {
    asked.emplace(name, use);
    if (name == "island") return string("\xEF\xBB\xBF#..#\r\n....\r\n");
    if (name == "lair") return string("#?#\r?.?\r###");
    return dk::Error("there is no such asset");
  };
  const dk::Plan plan = plan_of(
      "{'generator': 'bsp', 'size': '60x40', 'mask': 'island', 'prefab': 'lair'}", {.load = load});
  CHECK(asked == decltype(asked){{"island", dk::FileUse::mask}, {"lair", dk::FileUse::prefab}});
  const dk::LevelData level = plan.make(1).value();
  CHECK(level.layout->prefabs.size() == 1);
  CHECK(level.grid.get({5, 5}) == dk::Tile::wall);
  CHECK(dk::Plan::from_json(plan.to_json()).value().make(1).value().grid == level.grid);
  CHECK(plan_of("{'generator': 'prim', 'mask': 'island'}", {.load = load}).size() ==
        dk::Size{4, 2});
  check_refused("{'generator': 'bsp', 'mask': 'moon'}", "mask: there is no such asset",
                {.load = load});
}

}  // namespace reading_test
}  // namespace
