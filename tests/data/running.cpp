// What a plan makes, beyond the seed catalog.
#include <filesystem>
#include <iostream>
#include <sstream>
#include <thread>

#include <delvekit/io/json.hpp>
#include <delvekit/level_design.hpp>
#include <delvekit/topologies.hpp>
#include <delvekit/watch.hpp>

#include "plans.hpp"
#include "support/promises.hpp"

namespace campaign {
#define main play
#include "../../examples/campaign/main.cpp"
#undef main
}  // namespace campaign

namespace running_test {

/// A game's own pass, with an option of each sort.
struct Spawn {
  struct Monster {
    dk::Name name{};
    dk::Point at{};
  };

  std::vector<Monster> monsters{};
  std::optional<int> limit = 1;
  int* calls = nullptr;

  void apply(dk::Canvas& canvas) const {
    ++*calls;
    for (const Monster& it : monsters) {
      if (std::ssize(canvas.layout().markers) == limit) break;
      canvas.layout().markers.push_back({it.name, it.at});
    }
  }
};

}  // namespace running_test

template <>
struct dk::About<running_test::Spawn::Monster> {
  static void options(auto& monster, auto&& visit) {
    visit(OptionInfo{"name", ""}, monster.name);
    visit(OptionInfo{"at", ""}, monster.at);
  }
};

template <>
struct dk::About<running_test::Spawn> {
  static constexpr AlgorithmInfo info{"Spawn", Family::pass, "Marks monsters."};

  static void options(auto& spawn, auto&& visit) {
    visit(OptionInfo{"monsters", ""}, spawn.monsters);
    visit(OptionInfo{"limit", ""}, spawn.limit);
  }
};

namespace running_test {

using std::string;
using test::plan_of;

void check_saved(const dk::LevelData& level) {
  const dk::LevelData again = dk::from_json(dk::to_json(level.grid, *level.layout)).value();
  CHECK(again.grid == level.grid);
  CHECK(again.layout == level.layout);
}

template <class A>
void check_same(const string& json, const A& typed) {
  const dk::Plan plan = plan_of(json);
  dk::Grid ours(61, 31);
  dk::Grid theirs(61, 31);
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    CHECK(dk::generate(ours, dk::Rng(seed), plan) == dk::generate(theirs, dk::Rng(seed), typed));
    CHECK(ours == theirs);
  }
}

TEST_CASE("a game's generators, passes and scores go in plans") {
  int calls = 0;
  dk::Registry registry;
  registry.add<test::Hall>().add(Spawn{.calls = &calls});
  registry.add_score("westward", [](const dk::Grid&, const dk::Layout& it) { return -it.start.x; });
  const string spawn =
      "{'size': 21, 'generator': 'hall side=5', 'pass': {'type': 'spawn', 'monsters': "
      "[{'name': 'rat', 'at': [9, 9]}, {'name': 'orc', 'at': '11,9'}]";
  const dk::LevelData level = plan_of(spawn + "}}", {&registry}).make(1).value();
  CHECK(std::ranges::count(dk::to_text(level.grid), '.') == 25);
  CHECK(level.layout->markers == dk::List<dk::Marker>{{"rat", {9, 9}}});
  CHECK(plan_of(spawn + ", 'limit': 'auto'}}", {&registry}).make(1)->layout->marker("orc"));
  CHECK(calls == 2);

  const auto start_of = [&](const string& more) {
    const string best = "{'type': 'best_of', 'generator': 'prim', 'tries': 60, 'score': 'westward'";
    return plan_of(best + more + "}", {&registry}).make(1).value().layout->start.x;
  };
  CHECK(start_of("") < 8);
  CHECK(start_of(", 'lowest': true") > 52);
  CHECK(std::abs(start_of(", 'target': -31") - 31) <= 4);

  CHECK(dk::JsonValue::parse(registry.schema()).value().dump().find("Marks monsters.") !=
        string::npos);
  CHECK(!dk::Plan::from_json("\"hall\""));
  CHECK(test::mentions(test::error_of([&] { return plan_of("'hall sdie=1'", {&registry}); }),
                       "did you mean side?"));
}

TEST_CASE("lists, names and rules of tiles reach their options") {
  const dk::Plan bsp = plan_of("'bsp'");
  check_same(
      "{'generator': 'bsp', 'pass': {'type': 'roles', 'rules': [{'role': 'den', 'pick': "
      "'smallest', 'count': 2}, 'shop']}}",
      dk::Recipe{bsp, dk::Roles{{{"den", dk::Pick::smallest, 2}, {"shop"}}}});

  const dk::Grid walled = plan_of("'prim'").make(1).value().grid;
  CHECK(plan_of("{'generator': 'prim', 'pass': 'braid may_dig=hole'}").make(1)->grid == walled);
  CHECK(plan_of("{'generator': 'prim', 'pass': 'braid may_dig=wall'}").make(1)->grid != walled);

  const dk::Grid kept = plan_of(
                            "{'size': 9, 'generator': {'type': 'shaped', 'generator': 'prim', "
                            "'keep': {'kinds': 'lava', 'tiles': ['#########', '#^:######', "
                            "'#########', '#########', '#########', '#########', '#########', "
                            "'#########', '#########']}}}")
                            .make(1)
                            ->grid;
  CHECK(kept.get({1, 1}) == dk::Tile::lava);
  CHECK(kept.get({2, 1}) != dk::Tile::hole);
}

TEST_CASE("a plan gives the level of the same Flow, which is saved whole") {
  dk::Flow flow;
  flow.add_room("gate");
  flow.add_room("hall", {.shapes = dk::RoomShapes{.circles = 50}});
  flow.add_room("armoury", {.min_room = 7, .max_room = 9});
  flow.add_room("hall");
  flow.add_room("shrine", {.pool = {{dk::Prefab::from_text("##?##\n?...?\n##?##").value()}}});
  flow.join(0, 1);
  flow.join(1, 2);
  flow.shortcut(0, 2);
  flow.lock(1, 3, 2, dk::small_key);
  flow.open(3, 4);
  flow.goal = 4;
  flow.shapes.caverns = 0;
  const string json =
      "{'type': 'flow', 'goal': 'shrine', 'shapes': {'caverns': 0}, 'rooms': ['gate', "
      "{'name': 'hall', 'shapes': {'circles': 50}}, {'name': 'armoury', 'min_room': 7, 'max_room': "
      "9}, "
      "'hall', {'name': 'shrine', 'pool': [['##?##', '?...?', '##?##']]}], 'ways': [['gate', 1, "
      "'armoury'], {'from': 'gate', 'to': 'armoury', 'kind': 'shortcut'}, {'from': 1, 'to': 3, "
      "'key_room': 'armoury', 'key': -1}, {'through': [3, 4], 'kind': 'open'}]}";
  check_same(json, flow);
  const dk::LevelData level = dk::Plan::from_json(plan_of(json).to_json()).value().make(1).value();
  CHECK(level.layout->shortcuts.size() == 1);
  check_saved(level);
}

TEST_CASE("a plan's locks are those of a generator that makes its own") {
  const dk::Plan stack = plan_of(
      "{'locks': 1, 'size': '81x51', 'floors': ['bsp', {'generator': 'cyclic', 'locks': 3}]}");
  CHECK(stack.make(1, 0).value().layout->keys.size() == 1);
  const dk::LevelData cyclic = stack.make(1, 1).value();
  CHECK(cyclic.layout->keys.size() == 3);
  check_saved(cyclic);

  // A floor takes the plan's count, unless it or its generator has one.
  const dk::Plan mixed = plan_of(
      "{'generator': 'cyclic', 'locks': 3, 'size': '81x51', 'Floors': [{}, 'bsp', 'cyclic', "
      "{'generator': 'cyclic rooms=18'}, 'cyclic locks=1', {'locks': 1}]}");
  const dk::Plan again = dk::Plan::from_json(mixed.to_json()).value();
  CHECK(again.to_json() == mixed.to_json());
  for (int floor = 0; floor < again.floors(); ++floor) {
    CHECK(again.make(1, floor).value().layout->keys.size() == (floor < 4 ? 3U : 1U));
  }
}

TEST_CASE("a plan can be watched, and shared by threads at different sizes") {
  const dk::Plan plan =
      plan_of("{'generator': 'bsp', 'mask': 'circle', 'pass': 'loops', 'locks': 1}");
  const auto level_at = [&](int width) {
    dk::Grid grid(width, 31);
    dk::generate(grid, dk::Rng(4), plan);
    return grid;
  };
  dk::Replay replay = dk::watch({61, 31}, dk::Rng(4), plan);
  CHECK(replay.steps() > 10);
  replay.finish();
  CHECK(replay.grid() == level_at(61));

  std::array<bool, 2> same{true, true};
  const auto again = [&](bool& all_same, int width, const dk::Grid& first) {
    for (int round = 0; round < 50; ++round) all_same = all_same && level_at(width) == first;
  };
  std::thread other([&, first = level_at(45)] { again(same[0], 45, first); });
  again(same[1], 61, replay.grid());
  other.join();
  CHECK(same == std::array{true, true});
}

TEST_CASE("a plan carves the Maze that the same C++ does") {
  const auto check_maze = [](const string& json, dk::Maze maze, const auto& typed) {
    const dk::Plan plan = plan_of(json);
    dk::Maze given = maze;
    dk::generate(maze, dk::Rng(3), typed);
    dk::generate(given, dk::Rng(3), plan);
    for (const dk::Maze& ours : {given, plan.make_maze(3).value()}) {
      CHECK(ours.solution() == maze.solution());
      CHECK(ours.walls() == maze.walls());
    }
    CHECK(!plan.make(3));
  };
  check_maze("{'topology': 'hexagons columns=9 rows=7', 'generator': 'wilson'}",
             dk::Maze(dk::Hexagons{9, 7}), dk::Wilson{});
  check_maze("{'topology': 'triangles', 'mask': 'circle', 'generator': 'wilson'}",
             dk::Maze(dk::Triangles{}, dk::Mask::ellipse({257, 257})), dk::Wilson{});
  check_maze(
      "{'topology': {'type': 'graph', 'nodes': 4, 'edges': [[0,1], [1,2], [2,3], [3,0]]}, "
      "'generator': 'wilson'}",
      dk::Maze(dk::Graph{4, {{0, 1}, {1, 2}, {2, 3}, {3, 0}}}), dk::Wilson{});
  check_maze(
      "{'topology': 'cubes floors=2 stair_share=0.1', 'generator': {'type': 'puzzle', 'steps': "
      "30, 'generator': {'type': 'recipe', 'generator': 'wilson', 'pass': 'braid share=.2'}}}",
      dk::Maze(dk::Cubes{.floors = 2, .stair_share = 0.1}),
      dk::Puzzle{dk::Recipe{dk::Wilson{}, dk::Braid{.share = 0.2}}, 30});
  dk::Maze rings(dk::Rings{});
  CHECK(dk::try_generate(rings, dk::Rng(1), plan_of("'bsp'")));
  CHECK(!plan_of("'wilson'").make_maze(1));
}

TEST_CASE("every generator's level is saved and loaded whole, after any pass") {
  std::vector<string> passes;
  std::vector<string> generators{"{'type': 'scaled', 'generator': 'prim'}"};
  for (const dk::StepSpec& step : dk::Registry::standard().steps()) {
    if (step.info.family == dk::Family::pass) passes.push_back(step.type());
    if (step.info.family <= dk::Family::dungeon) generators.push_back("'" + step.type() + "'");
  }
  std::uint64_t seed = 0;
  for (const string& generator : generators) {
    for (const string& pass : passes) {
      const string more = std::array{"", ", 'mask': 'circle'",
                                     ", 'prefab': [[' #?#', '##.#', '?..#', '####']]"}[++seed % 3];
      const string json =
          ("{'size': '41x27', 'generator': " + generator).append(", 'pass': '").append(pass) + "'";
      INFO(json << more << seed);
      if (const auto level = plan_of(json + more + '}').make(seed)) check_saved(*level);
    }
  }
}

const string game = DELVEKIT_SOURCE "/examples/campaign/game.json";

TEST_CASE("each floor of the campaign keeps the promises, with locks before its stairs") {
  const dk::Plan plan = dk::Plan::from_json(campaign::read(game.c_str())).value();
  REQUIRE(plan.floors() == 10);
  CHECK(dk::Plan::from_json(plan.to_json()).value().to_value() == plan.to_value());
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    for (int floor = 0; floor < 10; ++floor) {
      CAPTURE(seed, floor);
      const dk::LevelData level = plan.make(seed, floor).value();
      CHECK(test::broken_promise(level.grid, *level.layout).empty());
      CHECK(level.layout->keys.size() >= (floor == 0 ? 1 : 2));
      CHECK(level.layout->marker("goal") == level.layout->marker("down"));
      check_saved(level);
      dk::Grid grid = level.grid;
      CHECK(plan.stack(seed).generate(grid, floor, plan).layout == level.layout);
    }
  }
}

TEST_CASE("the campaign can be won, with a save and a load on each floor") {
  CHECK(std::ranges::count(test::source_file("examples/campaign/main.cpp"), '\n') < 60);
  const dk::Plan plan = dk::Plan::from_json(campaign::read(game.c_str())).value();
  std::array<string, 3> words{"campaign", game, "campaign-test-save.json"};
  std::filesystem::remove(words[2]);
  const auto play = [&](const string& typed) {
    std::array line{words[0].data(), words[1].data(), words[2].data()};
    std::istringstream in(typed);
    std::ostringstream out;
    std::streambuf* const keyboard = std::cin.rdbuf(in.rdbuf());
    std::streambuf* const screen = std::cout.rdbuf(out.rdbuf());
    const int status = campaign::play(3, line.data());
    std::cin.rdbuf(keyboard);
    std::cout.rdbuf(screen);
    CHECK(status == 0);
    return out.str();
  };
  for (int floor = 0; floor < 10; ++floor) {
    const dk::LevelData level = plan.make(*plan.seed(), floor).value();
    string walk;
    dk::Point at = level.layout->start;
    for (const dk::Point p : dk::pacing(level.grid, *level.layout).value().critical_path) {
      if (p != at) walk += p.x != at.x ? (p.x > at.x ? 'd' : 'a') : (p.y > at.y ? 's' : 'w');
      at = p;
    }
    CHECK(play(walk.substr(0, walk.size() / 2)).ends_with(" " + std::to_string(floor + 1) + '\n'));
    CHECK(play(walk.substr(walk.size() / 2))
              .ends_with(floor == 9 ? "bottom.\n" : " " + std::to_string(floor + 2) + '\n'));
  }
  std::filesystem::remove(words[2]);
}

}  // namespace running_test
