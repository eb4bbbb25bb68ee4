// Flow with passes and wrappers: each keeps the designer's graph, or is refused.
#include <delvekit/any.hpp>
#include <delvekit/level_design.hpp>
#include <delvekit/watch.hpp>

#include "support/body.hpp"
#include "support/flow_graph.hpp"
#include "support/lair.hpp"
#include "support/promises.hpp"
#include "support/testing.hpp"

namespace {
namespace flow_combined {

using dk::AnyGenerator;
using dk::AnyPass;
using test::mentions;

constexpr dk::Size size{81, 51};

/// It has a way of each kind, and a room that is a secret in name only.
dk::Flow keep(int width = 1) {
  dk::Flow flow;
  flow.width = width;
  const int gate = flow.add_room("gate");
  const int fight = flow.add_room("fight");
  const int hall = flow.add_room("");
  const int armoury = flow.add_room("armoury");
  const int cellar = flow.add_room("secret");
  const int hoard = flow.add_room("hoard");
  const int boss = flow.add_room(
      "boss", width == 1 ? dk::RoomOptions{.pool = {{test::lair()}}} : dk::RoomOptions{});
  flow.join(gate, fight);
  flow.open(fight, hall);
  flow.join(hall, armoury);
  flow.shortcut(gate, armoury);
  flow.open(hall, cellar);
  flow.secret(fight, hoard);
  flow.lock(gate, boss, armoury);
  return flow;
}

std::string broken(const dk::Grid& grid, const dk::Layout& level, const dk::Flow& flow) {
  if (!level.structure.exact || level.structure.body != flow.width) return "the structure is lost";
  std::string fault = test::broken_promise(grid, level);
  if (fault.empty()) fault = test::broken_flow(grid, level, flow);
  if (fault.empty()) fault = test::broken_body_play(grid, level, flow.width, dk::Rng(1));
  const auto body = test::BodyWalk::from(grid, level.start, flow.width, dk::walkable);
  for (int room = 0; fault.empty() && room < std::ssize(level.rooms); ++room) {
    if (!body.stands_in(level, room)) fault = "the body cannot stand in a room";
  }
  return fault;
}

AnyPass harsh_pass(dk::Rng& rng) {
  static const std::vector<AnyPass> all{dk::Lakes{.share = 0.33},
                                        dk::Lakes{.liquid = dk::Liquid::chasm, .count = 9},
                                        dk::River{.liquid = dk::Liquid::lava, .width = 9},
                                        dk::Shallows{},
                                        dk::Plants{},
                                        dk::Holes{.spacing = 2, .room_chance = 1},
                                        dk::Pillars{.spacing = 2, .chance = 1},
                                        dk::Reshape{},
                                        dk::Widen{.width = 4},
                                        dk::Thicken{.thickness = 4},
                                        dk::Prune{.share = 1},
                                        dk::Connect{},
                                        dk::CloseDiagonals{}};
  return all[rng.below(all.size())];
}

std::string refusal_of(const AnyGenerator& generator) {
  dk::Grid grid(size.width, size.height);
  std::string first;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const std::string error =
        test::error_of([&] { return dk::generate(grid, dk::Rng(seed), generator); });
    if (seed == 0) first = error;
    if (error != first) return "it depends on the seed";
  }
  return first;
}

TEST_CASE("passes keep the graph of a Flow, and the width of its ways") {
  dk::Grid grid(size.width, size.height);
  for (int seed = 0; seed < 90; ++seed) {
    dk::Rng rng(static_cast<std::uint64_t>(seed));
    const dk::Flow flow = keep(1 + seed % 3);
    dk::Layout level = dk::generate(grid, rng, flow);
    const dk::Grid plain = grid;
    const dk::Layout made = level;
    for (int pass = 0; pass < 5; ++pass) dk::apply(grid, rng, level, harsh_pass(rng));
    CAPTURE(seed, plain, grid);
    REQUIRE(broken(grid, level, flow).empty());
    REQUIRE(level.locks == made.locks);
    REQUIRE(level.keys == made.keys);
    REQUIRE(level.shortcuts == made.shortcuts);
    REQUIRE(level.markers == made.markers);
    REQUIRE(dk::pacing(grid, level)->opened == dk::List<int>{0});
  }
}

TEST_CASE("a pass that is there to change the graph is refused, unless the game opts out") {
  const std::vector<std::pair<std::string, AnyPass>> passes{
      {"Loops", dk::Loops{}},     {"Braid", dk::Braid{}},   {"Bridges", dk::Bridges{}},
      {"Secrets", dk::Secrets{}}, {"Narrow", dk::Narrow{}}, {"Locks", dk::Locks{}}};
  dk::Grid grid(size.width, size.height);
  dk::Rng rng(1);
  for (const auto& [name, pass] : passes) {
    CAPTURE(name);
    const std::string error = refusal_of(dk::Recipe{AnyGenerator(keep()), pass});
    CHECK(error.starts_with(name + ": the level has its designer's graph"));
    dk::Layout level = dk::generate(grid, rng, AnyGenerator(keep()));
    level.structure.exact = false;
    const dk::Problem problem = dk::try_apply(grid, rng, level, pass);
    CHECK((name == "Locks" ? mentions(problem.value().what(), "shortcuts") : !problem));
  }
  const auto widened = [](int width) {
    return refusal_of(dk::Recipe{AnyGenerator(keep(width)), AnyPass(dk::WideWays{2})});
  };
  CHECK(mentions(widened(1), "set the Flow's width to 2"));
  CHECK(widened(2) == "no error");
}

TEST_CASE("no new way leads round a shortcut, and no prop stands in one") {
  dk::Grid grid(size.width, size.height);
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    dk::Rng rng(seed);
    dk::Flow flow;
    for (int room = 0; room < 8; ++room) flow.add_room("cell");
    for (int room = 1; room < 8; ++room)
      room == 4 ? flow.shortcut(4, 3) : flow.join(room - 1, room);
    dk::Layout level = dk::generate(grid, rng, AnyGenerator(flow));
    level.structure.exact = false;
    AnyPass passes = dk::Loops{.count = 30, .min_saving = 2, .max_length = 30};
    dk::apply(grid, rng, level, passes.then(dk::Secrets{}).then(dk::CloseDiagonals{}));
    CAPTURE(seed, grid);
    REQUIRE(test::broken_promise(grid, level).empty());
    const dk::Shortcut door = level.shortcuts.at(0);
    for (const dk::Point p : dk::random_tiles(grid, rng, 2000, {.solid = true, .layout = &level}))
      REQUIRE(dk::manhattan(p, door.at) > 1);
    grid.set(door.at, dk::Tile::wall);
    REQUIRE(test::Walk(grid, level.start).steps[level.marker("goal").value()] < 0);
  }
}

TEST_CASE("a game's own pass may not change the graph either") {
  struct OpenDoor {
    static void apply(dk::Canvas& canvas) {
      canvas.set(canvas.layout().doors[0].at, dk::Tile::corridor);
    }
  };
  dk::Grid grid(size.width, size.height);
  dk::Rng rng(1);
  dk::Layout level = dk::generate(grid, rng, AnyGenerator(keep()));
  const dk::Grid before = grid;
  const dk::Problem problem = dk::try_apply(grid, rng, level, AnyPass(OpenDoor{}));
  CHECK(mentions(problem.value().what(), "a pass changed its rooms, ways or doors"));
  CHECK(grid == before);
}

TEST_CASE("Roles names only the rooms that the designer has not") {
  dk::Grid grid(size.width, size.height);
  dk::Rng rng(1);
  const dk::Flow flow = keep();
  const AnyPass roles = dk::Roles{{{.role = "hall", .count = 9}}};
  const dk::Layout level =
      dk::generate(grid, rng, AnyGenerator(dk::Recipe{AnyGenerator(flow), roles}));
  for (std::size_t room = 0; room < flow.rooms.size(); ++room)
    CHECK(level.rooms[room].role == (room == 2 ? dk::Name("hall") : flow.rooms[room].name));
}

TEST_CASE("a Flow keeps to a mask and to solid kept tiles, and so do its passes") {
  const dk::Mask mask(size,
                      [](dk::Point p) { return p.x > 8 && p.y > 4 && (p.x < 55 || p.y > 20); });
  dk::Grid pond(size.width, size.height);
  pond.fill({30, 24, 6, 5}, dk::Tile::water);
  dk::Grid grid(size.width, size.height);
  for (int seed = 0; seed < 60; ++seed) {
    dk::Rng rng(static_cast<std::uint64_t>(seed));
    const dk::Flow flow = keep(1 + seed % 2);
    AnyPass passes = harsh_pass(rng);
    passes.then(dk::Widen{.width = 4});
    const dk::Shaped<AnyGenerator> shaped{.generator = dk::Recipe{AnyGenerator(flow), passes},
                                          .mask = seed % 3 == 0 ? dk::Mask::ellipse(size) : mask,
                                          .keep = dk::Keep(pond, dk::Tile::water)};
    dk::Layout level = dk::generate(grid, rng, AnyGenerator(shaped));
    dk::apply(grid, rng, level, harsh_pass(rng));
    CAPTURE(seed, grid);
    REQUIRE(broken(grid, level, flow).empty());
    REQUIRE(dk::detail::all_tiles(dk::bounds_of(grid), [&](dk::Point p) {
      if (pond.get(p) == dk::Tile::water) return grid.get(p) == dk::Tile::water;
      return shaped.mask.contains(p) || grid.get(p) == dk::Tile::wall;
    }));
  }
}

TEST_CASE("a wrapper that would have to dig to a Flow, or stretch it, is refused") {
  using Shaped = dk::Shaped<AnyGenerator>;
  const AnyGenerator flow = keep();
  dk::Grid path(size.width, size.height);
  path.set({1, 1}, dk::Tile::floor);
  for (const Shaped& shaped : {Shaped{.generator = flow, .keep = dk::Keep(path, dk::Tile::floor)},
                               Shaped{.generator = flow, .open = {{1, 1}}},
                               Shaped{.generator = flow, .prefabs = {{test::lair()}}}}) {
    CHECK(mentions(refusal_of(shaped), "make them rooms of the Flow"));
  }
  CHECK(mentions(refusal_of(Shaped{AnyGenerator(Shaped{flow})}), "a Flow keeps to one mask"));
  const dk::Mask west(size, [](dk::Point p) { return p.x < 60; });
  CHECK(mentions(refusal_of(dk::Patchwork<AnyGenerator, AnyGenerator>{west, flow, dk::Caves{}}),
                 "Patchwork: joining the parts would add ways"));
  CHECK(mentions(refusal_of(dk::Scaled{flow}), "a Flow cannot be stretched"));
  CHECK(mentions(test::error_of([&] { return dk::Endless(1, flow).seams(); }), "would add ways"));
}

TEST_CASE("a Flow is a floor, with the stairs in its first room and its goal") {
  dk::Grid grid(size.width, size.height);
  const auto score = [](const dk::Grid& level) { return test::count_tiles(level); };
  const dk::Mask middle(size, [](dk::Point p) { return p.x > 12 && p.x < 68; });
  int moved_alike = 0;
  for (int seed = 0; seed < 48; ++seed) {
    const dk::Flow flow = keep(1 + seed % 3);
    const dk::Floors floors(static_cast<std::uint64_t>(seed), size);
    dk::Rng rng(static_cast<std::uint64_t>(seed));
    AnyGenerator generator = flow;
    if (rng.chance(0.5)) generator = dk::Recipe{generator, harsh_pass(rng)};
    if (rng.chance(0.3)) generator = dk::BestOf{generator, 2, score};
    const bool is_masked = seed % 2 == 0;
    if (is_masked) generator = dk::Shaped<AnyGenerator>{generator, middle};
    if (rng.chance(0.5)) generator = dk::Recipe{generator, harsh_pass(rng)};
    const dk::Floor floor = floors.generate(grid, 3, generator);
    CAPTURE(seed, grid, floors.stairs_up(3), floors.stairs_down(3));
    REQUIRE(broken(grid, floor.layout, flow).empty());
    REQUIRE(floor.layout.start == floor.up);
    REQUIRE(floor.layout.room_at(floor.up) == 0);
    REQUIRE(floor.layout.marker("goal") == floor.down);
    const dk::Shaped<AnyGenerator> cave{dk::Caves{}, is_masked ? middle : dk::Mask()};
    const dk::Floor other = floors.generate(dk::Grid(grid), 3, AnyGenerator(cave));
    // A prefab's marker takes the middle of its room, and a mask may leave no space for one.
    if (flow.width == 1) continue;
    const bool lines_up = floor.up == other.up && floor.down == other.down;
    REQUIRE((lines_up || is_masked));
    moved_alike += lines_up && floor.up != floors.stairs_up(3) ? 1 : 0;
  }
  CHECK(moved_alike > 0);
}

TEST_CASE("a Flow is the same watched, and on a grid of bits") {
  const dk::Flow flow = keep(2);
  const AnyGenerator whole = dk::Shaped<AnyGenerator>{
      dk::Recipe{AnyGenerator(flow), AnyPass(dk::Pillars{})}, dk::Mask::ellipse(size)};
  dk::Grid grid(size.width, size.height);
  dk::BitGrid bits(size.width, size.height);
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    dk::Layout level = dk::generate(grid, dk::Rng(seed), whole);
    dk::Layout on_bits = dk::generate(bits, dk::Rng(seed), whole);
    dk::Replay replay = dk::watch(size, dk::Rng(seed), whole);
    replay.finish();
    REQUIRE((replay.grid() == grid && replay.layout() == level));
    dk::apply(grid, dk::Rng(seed), level, AnyPass(dk::Reshape{}));
    dk::apply(bits, dk::Rng(seed), on_bits, AnyPass(dk::Reshape{}));
    REQUIRE(on_bits == level);
    REQUIRE(dk::check_locks(bits, on_bits).safe);
  }
}

}  // namespace flow_combined
}  // namespace
