// Each allocation fails in turn. Plans stand for the typed code, which they run and have compiled.
#include <delvekit/io/json.hpp>
#include <delvekit/topologies.hpp>
#include <delvekit/world/floors.hpp>
#include <delvekit/world/prefab.hpp>

#include "plans.hpp"
#include "support/failing_arena.hpp"

namespace {
namespace no_memory_test {

const std::string vault =
    "{'tiles': ['#?####?#', '#.o#...#', '?..+.B.?', '#?####?#'], 'glyphs': [{'character': 'B', "
    "'name': 'boss'}, {'character': 'o', 'tile': 'wall', 'chance': 0.5}]}";
const std::string island = "{'tiles': ['.....', '.~~~.', '.~.~.', '.~~~.'], 'allow_sealed': true}";
const std::string vaults =
    "{'generator': 'delve', 'mask': 'circle', 'prefab': {'pool': [{'prefab': " + vault +
    "}, {'prefab': " + island + "}], 'count': 2, 'unique': true}";
const std::string quest =
    "{'type': 'flow', 'rooms': ['a', 'b', {'name': 'c', 'pool': [{'prefab': " + vault +
    "}]}, 'd'], 'ways': [['a', 'b', 'c'], {'from': 'a', 'to': 'c', 'kind': 'shortcut'}, "
    "{'from': 'b', 'to': 'd', 'key_room': 'c'}]}";
const std::string hive =
    "{'topology': 'hexagons columns=5 rows=4', 'generator': 'wilson', 'pass': 'braid'}";

void fail_in_level(const std::string& text, dk::Size size) {
  const dk::Plan plan = test::plan_of(text);
  test::fail_each(text, [&](dk::Arena arena) {
    dk::Grid grid(size.width, size.height, arena);
    if (plan.floors() > 0) {
      plan.stack(1).generate(grid, 0, plan, arena);
    } else {
      dk::generate(grid, dk::Rng(1), plan, arena);
    }
  });
}

TEST_CASE("Delve and terrain neither leak nor return a level when memory runs out") {
  for (const std::string theme : {"keep", "cistern", "garden", "caverns", "forge"})
    fail_in_level("{'generator': 'delve depth=9 theme=" + theme + "'}", {29, 21});
  fail_in_level(
      "{'generator': 'accretion', 'pass': ['lakes share=0.3', 'river liquid=lava', "
      "'bridges min_saving=2', 'close_diagonals', 'secrets', 'plants', 'roles']}",
      {33, 21});
}

TEST_CASE("vaults and wide ways neither leak nor return a level when memory runs out") {
  fail_in_level(vaults + ", 'pass': ['wide_ways', 'locks allow_fewer=true']}", {31, 21});
  fail_in_level("{'generator': 'delve', 'pass': 'wide_ways', 'floors': 1, 'size': '21x17'}",
                {21, 17});
  test::fail_each("parse", [](dk::Arena arena) {
    const char* const drawing = " #?#####\n#.o+.#.#\n#.#.!B.?\n########";
    static const dk::PrefabOptions options{
        .glyphs = {{'B', "boss"}, {.character = 'o', .tile = dk::Tile::wall, .chance = 0.5}},
        .allow_sealed = true};
    static_cast<void>(dk::Prefab::parse(drawing, options, arena));
  });
}

TEST_CASE("a Flow neither leaks nor returns a level when memory runs out") {
  fail_in_level("{'generator': " + quest + ", 'mask': 'circle', 'pass': 'lakes'}", {33, 25});
  // So many ways in so little space have to be squeezed.
  fail_in_level(
      "{'type': 'flow', 'rooms': ['a', 'b', 'c', 'd', 'e'], 'ways': [['a', 'b', 'c', 'd', 'a', "
      "'c', 'e', 'b', 'd'], ['e', 'a']]}",
      {25, 25});
}

TEST_CASE("Cyclic neither leaks nor returns a level when memory runs out") {
  fail_in_level("{'generator': 'cyclic'}", {41, 33});
}

TEST_CASE("a Maze and its exports neither leak nor return an answer when memory runs out") {
  const auto check = [](const std::string& carver, const auto& topology) {
    const dk::Plan plan = test::plan_of("{'generator': " + carver + ", 'pass': 'braid share=0.3'}");
    const dk::Mask mask = dk::Mask::ellipse({9, 9});
    test::fail_each(carver, [&](dk::Arena arena) {
      dk::Maze maze(topology, mask, arena);
      dk::generate(maze, dk::Rng(1), plan);
      static_cast<void>(dk::metrics(maze));
      static_cast<void>(dk::to_json(maze));
      static_cast<void>(dk::to_svg(maze, {.solution = true}));
      static_cast<void>(dk::to_pixels(maze, {.scale = 4, .solution = true}, arena));
      if (dk::fits_grids(maze)) static_cast<void>(dk::to_floors(maze, arena));
    });
  };
  for (const std::string carver : {"'backtracker'", "'schmidt'", "'prim'", "'growing_tree'"})
    check(carver, dk::Cubes{4, 4, 2, 0.5});
  check("'kruskal'", dk::Weave{6, 6});
  check("'wilson'", dk::Rings{3});
  check("'aldous_broder'", dk::Hexagons{4, 4});
  check("{'type': 'puzzle', 'generator': 'hunt_and_kill', 'tries': 2}", dk::Triangles{8, 4});
  check("'kruskal'", dk::Graph{3, {{0, 1}, {1, 2}, {2, 0}}, {{4, 4}, {5, 4}, {4, 5}}});
}

/// Fails each call of the global `operator new` in turn. `work` must throw, and hold nothing after.
void fail_on_heap(const std::string& name, const std::function<void()>& work) {
  work();  // for what is made once and kept
  const std::size_t before = test::global_allocations();
  work();
  const std::size_t calls = test::global_allocations() - before;
  REQUIRE(calls > 0);
  for (std::size_t turn = 1; turn <= calls; ++turn) {
    const std::ptrdiff_t blocks = test::global_blocks();
    test::failing_global_allocation = test::global_allocations() + turn;
    bool raised = false;
    try {
      work();
    } catch (const std::bad_alloc&) {
      raised = true;
    } catch (const dk::Error& error) {
      raised = test::mentions(error.what(), "could not supply");
    }
    test::failing_global_allocation = 0;
    const std::ptrdiff_t leaked = test::global_blocks() - blocks;
    CAPTURE(name, turn, raised, leaked);
    REQUIRE((raised && leaked == 0));
  }
}

TEST_CASE("reading a plan or a level neither leaks nor returns one when the heap runs out") {
  for (const std::string& text :
       {vaults + ", 'locks': 1, 'size': '31x21', 'floors': [{'repeat': 2}, {'theme': 'forge'}]}",
        quest, hive,
        std::string("{'generator': 'bsp', 'pass': [{'type': 'loops', 'cuont': 1}]}")}) {
    const std::string json = test::json_of(text);
    fail_on_heap(json, [&] {
      if (const auto plan = dk::Plan::from_json(json)) static_cast<void>(plan->to_json());
    });
  }
  const dk::LevelData level = test::plan_of(quest).make(1).value();
  const std::string saved = dk::to_json(level.grid, *level.layout, {{"turn", "812"}});
  fail_on_heap("from_json", [&] { static_cast<void>(dk::from_json(saved)); });
}

TEST_CASE("a plan is as good as new after the heap has run out in it") {
  // Two of these keep something from one call to the next: a mask, and a world.
  for (const std::string text :
       {"{'generator': 'prim', 'mask': 'circle', 'size': '15x15'}",
        "{'generator': 'prim', 'size': '9x9', 'endless': {'chunk_size': 32}}"}) {
    const std::string json = test::json_of(text);
    const dk::Grid expected = test::plan_of(text).make(1).value().grid;
    fail_on_heap(text, [&] {
      const dk::Plan plan = dk::Plan::from_json(json).value();
      try {
        static_cast<void>(plan.make(1));
      } catch (...) {
        if (plan.make(1).value().grid == expected) throw;
      }
    });
  }
  const dk::Plan plan = test::plan_of(hive);
  fail_on_heap("make_maze", [&] { static_cast<void>(plan.make_maze(1)); });
}

}  // namespace no_memory_test
}  // namespace
