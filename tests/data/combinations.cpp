// Features that once went wrong together. Plans say each in a line, and cost nothing to compile.
#include <algorithm>
#include <functional>

#include <delvekit/io/json.hpp>
#include <delvekit/query/lock_check.hpp>
#include <delvekit/world/floors.hpp>

#include "plans.hpp"
#include "support/body.hpp"
#include "support/promises.hpp"

namespace {
namespace combinations_test {

using Check = std::function<std::string(const dk::Grid&, const dk::Layout&)>;

/// Each seed of the range gives a level that keeps the promises, and in which `check` finds no
/// fault.
void require_sound(const std::string& text, std::uint64_t first, std::uint64_t count,
                   const Check& check = {}) {
  const dk::Plan plan = test::plan_of(text);
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    const dk::Result<dk::LevelData> made = plan.make(seed);
    std::string fault =
        made ? test::broken_promise(made->grid, *made->layout) : made.error().what();
    if (fault.empty() && check) fault = check(made->grid, *made->layout);
    if (!fault.empty()) FAIL(text << "\nseed " << seed << ": " << fault);
  }
  SUCCEED();
}

std::string vault(const std::string& rows) {
  return "{'tiles': " + rows + ", 'glyphs': {'character': 'B', 'name': 'boss'}}";
}
const std::string lair = vault("['##?##', '#...#', '?.B.?', '#...#', '##?##']");

Check body_wins(int side) {
  return [=](const dk::Grid& grid, const dk::Layout& level) {
    const std::string fault = test::broken_reach(grid, level, side, true);
    return fault.empty() ? test::broken_body_play(grid, level, side, dk::Rng(1)) : fault;
  };
}

TEST_CASE("a level loads as it was saved, whatever has cut its rooms or mixed its mazes") {
  const Check loads = [](const dk::Grid& grid, const dk::Layout& level) {
    return dk::from_json(dk::to_json(grid, level)).value().layout == level ? "" : "it differs";
  };
  require_sound(
      "{'size': '24x15', 'generator': {'type': 'patchwork', 'patch': 'circle', 'inside': 'prim', "
      "'outside': {'type': 'scaled', 'generator': 'prim', 'passage': 1, 'wall': 2}}}",
      0, 20, loads);
  require_sound("{'generator': 'delve', 'size': '21x21', 'prefab': {'prefab': " +
                    vault("['...', '.B.', '...']") + "}}",
                0, 40, loads);
}

TEST_CASE("a recipe guards its vaults for every seed") {
  const std::string text = "{'generator': 'caves', 'size': '41x27', 'prefab': {'prefab': " + lair +
                           ", 'count': 2, 'doors': 4}, 'pass': 'locks count=3 guard=boss'}";
  require_sound(text, 80, 20);  // the first level of seed 86 has its start at a vault's door
}

TEST_CASE("check_locks needs no search for wide locks with small keys") {
  require_sound(
      "{'generator': 'drunkard', 'pass': 'locks count=12 keys=interchangeable'}", 0, 20,
      [](const dk::Grid& grid, const dk::Layout& level) {
        return dk::check_locks(grid, level, {.everywhere = true, .max_work = 0}) ? "" : "unsafe";
      });
}

TEST_CASE("Connect inside a wrapper leaves it the pieces of its area to join") {
  require_sound(
      "{'size': '51x17', 'generator': {'type': 'patchwork', 'patch': ['#.#'], 'inside': 'prim', "
      "'outside': {'type': 'recipe', 'generator': 'accretion', 'pass': 'connect'}}}",
      0, 20);
}

TEST_CASE("a large body can play a level with an entrance, or with little room at its ends") {
  require_sound(
      "{'generator': {'type': 'scaled', 'generator': 'prim openings.cut=true', 'wall': 2}, 'size': "
      "'17x15', 'pass': ['secrets', 'wide_ways', 'locks allow_fewer=true']}",
      0, 100, body_wins(2));
  require_sound(
      "{'generator': 'rogue rows=2 max_room=19', 'size': '17x20', 'prefab': {'doors': 4, 'turns': "
      "0, 'prefab': " +
          vault("['##??###', '#.....#', '?.~B~.?', '?.....?', '##??###']") +
          "}, 'pass': ['wide_ways width=3', 'locks allow_fewer=true']}",
      0, 300, body_wins(3));
  require_sound(
      "{'generator': 'accretion', 'size': '29x16', 'mask': 'circle', 'prefab': {'prefab': " +
          vault("['##?####', '#.B.!.#', '#######']") +
          "}, 'pass': ['wide_ways', 'locks count=1 guard=boss']}",
      0, 100, body_wins(2));
}

TEST_CASE("WideWays does not take what a mask leaves of a dungeon for a maze") {
  require_sound("{'generator': 'rogue', 'size': '18x13', 'mask': 'circle', 'pass': 'wide_ways'}", 0,
                300);
}

TEST_CASE("what is dug through a room's pit, pool or pillar leaves the rooms whole and apart") {
  require_sound(
      "{'generator': 'rooms_and_mazes', 'size': '25x18', 'pass': ['holes', 'wide_ways width=5']}",
      1300164539, 100);
  require_sound(
      "{'size': '16x30', 'generator': {'type': 'patchwork', 'patch': ['#.#....#.', '....##...', "
      "'#........', '......#..', '....#....'], 'inside': {'type': 'shaped', 'generator': 'delve "
      "depth=1'}, 'outside': {'type': 'recipe', 'generator': 'delve', 'pass': 'thicken'}}}",
      1721209393, 1);
  require_sound(
      "{'mask': ['.#.#.#', '......', '#.#.#.', '......'], 'size': '30x20', 'generator': {'type': "
      "'shaped', 'generator': 'accretion shapes.halls=100'}, 'pass': 'secrets rooms=9'}",
      0, 300);
}

TEST_CASE("a flood leaves a prefab its room, even one that is only a bridge") {
  require_sound(
      "{'generator': 'caves', 'size': '21x15', 'prefab': {'prefab': ['#=#', '###']}, 'pass': "
      "'river'}",
      0, 20, [](const dk::Grid& /*grid*/, const dk::Layout& level) {
        return level.prefabs[0].room == dk::no_room ? "it has none" : "";
      });
}

TEST_CASE("a patchwork of Delves has one goal") {
  require_sound("{'type': 'patchwork', 'patch': ['.#'], 'inside': 'delve', 'outside': 'delve'}", 0,
                20, [](const dk::Grid& /*grid*/, const dk::Layout& level) {
                  return std::ranges::count(level.markers, dk::Name("goal"), &dk::Marker::name) == 1
                             ? ""
                             : "it has several";
                });
}

TEST_CASE("the depth of a Shaped is that of a Delve inside, as a floor's number would be") {
  const auto make = [](const std::string& options, std::uint64_t seed) {
    return test::plan_of("{'type': 'shaped', 'mask': 'circle', " + options + "}")
        .make(seed)
        .value();
  };
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    CHECK(make("'generator': 'delve', 'depth': 8", seed).grid ==
          make("'generator': 'delve depth=9'", seed).grid);
  }
}

TEST_CASE("stairs line up off the corner of a Scaled maze") {
  const dk::Plan plan = test::plan_of(
      "{'generator': {'type': 'scaled', 'generator': 'prim'}, 'size': '18x18', 'floors': 2, "
      "'stairs_area': [13, 15, 3, 1]}");
  const dk::Floors stack = plan.stack(1);
  dk::Grid grid(18, 18);
  const dk::Floor floor = stack.generate(grid, 0, plan);
  CHECK((floor.up == stack.stairs_up(0) && floor.down == stack.stairs_down(0)));
  CHECK(test::broken_promise(grid, floor.layout).empty());
  CHECK(test::count_islands(grid) == 0);
}

TEST_CASE("Delves have one goal beside a patch that needs less mending") {
  require_sound(
      "{'size': '54x46', 'generator': {'type': 'patchwork', 'patch': 'circle', 'inside': {'type': "
      "'patchwork', 'patch': ['#.'], 'inside': 'delve', 'outside': 'delve'}, "
      "'outside': {'type': 'recipe', 'generator': 'prim', 'pass': 'close_diagonals'}}}",
      1, 8, [](const dk::Grid& /*grid*/, const dk::Layout& level) {
        const auto goals = std::ranges::count(level.markers, dk::Name("goal"), &dk::Marker::name);
        return goals == 1 ? "" : "it has not one goal";
      });
}

TEST_CASE("a floor declares the loop that closing a diagonal at its stairs has made") {
  const dk::Plan plan = test::plan_of(
      "{'size': '20x18', 'floors': [{'generator': 'prim', 'size': '25x18'}, {}], "
      "'stairs_area': [5, 4, 10, 9], 'generator': {'type': 'shaped', 'mask': 'circle', "
      "'generator': {'type': 'recipe', 'generator': {'type': 'scaled', 'passage': 1, 'wall': 2, "
      "'generator': {'type': 'hunt_and_kill', 'openings.entrance': [3, 0]}}, "
      "'pass': ['close_diagonals', 'pillars', 'shallows width=3', 'plants max_area=114']}, "
      "'prefabs': {'doors': 3, 'pool': {'prefab': " +
      vault("['##?####', '#.B.!.#', '#######']") + "}}}}");
  dk::Grid grid(20, 18);
  const dk::Floor floor = plan.stack(841065499).generate(grid, 1000, plan);
  CHECK(test::count_islands(grid) == 1);
  CHECK(test::broken_promise(grid, floor.layout).empty());
}

TEST_CASE("a stretched Delve has one goal in a patchwork, and on a floor it is the stairs down") {
  const std::string scaled = "{'type': 'scaled', 'generator': 'delve'}";
  require_sound(
      "{'size': '79x41', 'generator': {'type': 'patchwork', 'patch': 'circle', 'inside': " +
          scaled + ", 'outside': " + scaled + "}}",
      0, 20, [](const dk::Grid& /*grid*/, const dk::Layout& level) {
        const auto goals = std::ranges::count(level.markers, dk::Name("goal"), &dk::Marker::name);
        return goals == 1 ? "" : "it has not one goal";
      });
  const dk::Plan plan = test::plan_of("{'size': '79x41', 'generator': " + scaled + "}");
  dk::Grid grid(79, 41);
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const dk::Floor floor = plan.stack(seed).generate(grid, 2, plan);
    REQUIRE(floor.layout.marker("goal") == floor.down);
  }
}

TEST_CASE("a bridge that a prefab has cut off stays if it is part of a room") {
  require_sound(
      "{'size': '17x17', 'generator': {'type': 'shaped', 'generator': {'type': 'recipe', "
      "'generator': {'type': 'patchwork', 'patch': 'circle', 'inside': 'delve', 'outside': "
      "'eller'}, "
      "'pass': ['bridges', 'river liquid=lava width=5 lengthwise=false']}, 'depth': 7, "
      "'prefabs': {'count': 3, 'doors': 4, 'placing': 'near_start', 'prefab': " +
          vault("['#?#####', '#..#..#', '?...B.?', '?..#..?', '#?#####']") + "}}}",
      2168691052, 1);
}

TEST_CASE("a goal that must lie behind a secret door is where the player's body fits") {
  require_sound(
      "{'size': '21x26', 'generator': {'type': 'recipe', 'generator': {'type': 'shaped', "
      "'generator': {'type': 'shaped', 'mask': 'circle', 'depth': 10, 'generator': "
      "'bsp min_room=3 min_leaf=13 max_leaf=35 door_chance=0.35 loop_chance=0.2'}, "
      "'mask': 'circle', 'open': [[12, 20]], 'prefabs': {'count': 3, 'prefab': " +
          vault("['#~?## #', '#.B.!.#', '#####!#']") +
          "}}, 'pass': ['wide_ways width=4', "
          "'locks count=2 keys=interchangeable allow_fewer=true guard=boss']}}",
      3948703791, 1, [](const dk::Grid& grid, const dk::Layout& level) {
        return test::broken_body_play(grid, level, 4, dk::Rng(1));
      });
}

TEST_CASE("a flow with no ways can be squeezed") {
  const dk::Plan plan = test::plan_of(
      "{'size': '18x25', 'mask': ['####', '####', '####', '##.#', '...#'], 'generator': {'type': "
      "'flow', 'width': 2, 'rooms': {'name': 'a', 'pool': {'prefab': ['#?#####', '#..#..#', "
      "'?..+..?', '?..#..?', '#?#####']}}}}");
  CHECK(plan.make(1).has_value() == plan.make(2).has_value());
}

TEST_CASE("Cyclic keeps the promises at the least size of each breadth, and refuses one less") {
  const dk::Plan plan = test::plan_of("'cyclic'");
  for (int breadth = 21; breadth < 34; ++breadth) {
    const int length = (1050 + breadth - 1) / breadth;
    require_sound("{'generator': 'cyclic', 'size': [" + std::to_string(length) + ", " +
                      std::to_string(breadth) + "]}",
                  0, 5);
    CHECK(plan.validate({length - 1, breadth}));
  }
}

}  // namespace combinations_test
}  // namespace
