#include <cmath>
#include <set>
#include <string>

#include <delvekit/any.hpp>
#include <delvekit/world/shaped.hpp>

#include "support/body.hpp"
#include "support/flow_graph.hpp"
#include "support/heap.hpp"
#include "support/planar_graphs.hpp"
#include "support/promises.hpp"
#include "support/testing.hpp"

namespace flows {

using test::flow_of;
using test::mentions;

dk::Size square_for(int rooms, int tiles_each = 320) {
  const auto side = static_cast<int>(std::ceil(std::sqrt(rooms * tiles_each)));
  return {side, side};
}

struct Level {
  dk::Grid grid;
  dk::Layout layout;
};

/// Makes the level, and checks that it is the flow and keeps every promise.
Level lay_out(const dk::Flow& flow, dk::Size size, int seed) {
  Level made{dk::Grid(size.width, size.height), {}};
  CAPTURE(flow.rooms.size(), flow.ways.size(), flow.width, seed);
  made.layout = dk::generate(made.grid, dk::Rng(static_cast<std::uint64_t>(seed)), flow);
  const std::string fault =
      test::broken_flow(made.grid, made.layout, flow) +
      test::broken_promise(made.grid, made.layout, test::Expect::chosen_locks);
  if (!fault.empty()) FAIL(fault << "\n" << dk::to_text(made.grid));
  return made;
}

std::string refusal(const dk::Flow& flow, dk::Size size = {80, 50}) {
  dk::Grid grid(size.width, size.height);
  return test::error_of([&] { return dk::generate(grid, dk::Rng(1), flow); });
}

/// The ways that a tree could spare become every other kind.
dk::Flow with_all_kinds(int rooms, const test::Edges& edges, dk::Rng& rng) {
  dk::Flow flow = flow_of(rooms, edges);
  for (std::size_t i = 0; i < flow.ways.size(); ++i) {
    dk::Way& way = flow.ways[i];
    way.kind = static_cast<dk::WayKind>(rng.below(i + 1 < flow.rooms.size() ? 2 : 5));
    if (way.kind == dk::WayKind::locked) way.key_room = rng.below(rooms);
  }
  return flow;
}

/// As `lay_out`, but a lock on a cycle may guard nothing.
void require_exact(const dk::Flow& flow, dk::Size size, int seed) {
  dk::Grid grid(size.width, size.height);
  CAPTURE(flow.rooms.size(), flow.ways.size(), flow.width, seed);
  dk::Layout level = dk::generate(grid, dk::Rng(static_cast<std::uint64_t>(seed)), flow);
  std::string fault = test::broken_flow(grid, level, flow) + test::broken_wide_doors(grid, level) +
                      test::broken_spots(grid, level) + test::broken_reach(grid, level, flow.width);
  test::Player player(grid, level, level.start);
  player.play(dk::Rng(1));
  if (player.tiles_reached() != test::count_tiles(grid)) fault += "the player is stuck";
  level.locks.clear();
  fault += test::broken_promise(grid, level);
  if (!fault.empty()) FAIL(fault);
  SUCCEED();
}

TEST_CASE("the tiles of a flow hold exactly its graph") {
  dk::Rng rng(1);
  for (int seed = 0; seed < 2000; ++seed) {
    const int rooms = rng.between(3, 11);
    const test::Edges edges = test::planar_graph(rooms, rng.below(4), rng);
    require_exact(with_all_kinds(rooms, edges, rng), square_for(rooms), seed);
  }
}

TEST_CASE("a flow may be any planar graph, at 320 tiles a room") {
  dk::Rng rng(2);
  for (int seed = 0; seed < 24; ++seed) {
    const int rooms = seed == 0 ? 100 : rng.between(4, 24);
    const test::Edges edges =
        test::planar_graph(rooms, seed % 2 == 0 ? 300 : rng.below(2 * rooms), rng);
    require_exact(with_all_kinds(rooms, edges, rng), square_for(rooms), seed);
  }
}

TEST_CASE(
    "a flow may be one room, a large tree, a long strip, or have two ways between two rooms") {
  dk::Rng rng(3);
  require_exact(flow_of(300, test::planar_graph(300, 0, rng)), square_for(300), 1);
  for (int seed = 0; seed < 20; ++seed) {
    require_exact(flow_of(1, {}), {7 + seed, 7}, seed);
    require_exact(flow_of(2, {{0, 1}, {1, 0}, {0, 1}}), square_for(2), seed);
    require_exact(flow_of(8, test::planar_graph(8, seed % 2, rng)), {15, 171}, seed);
  }
}

TEST_CASE("a flow that is too large for the Placer is laid out all the same") {
  dk::Rng rng(3);
  require_exact(test::flow_of(150, test::planar_graph(150, 5, rng)), square_for(150), 1);
}

TEST_CASE("a wide flow lets a body through, and its locks open as one") {
  dk::Rng rng(4);
  for (int seed = 0; seed < 120; ++seed) {
    const int rooms = rng.between(3, 10);
    const test::Edges edges = test::planar_graph(rooms, rng.below(4), rng);
    dk::Flow flow = with_all_kinds(rooms, edges, rng);
    flow.width = 2 + seed % 4;
    require_exact(flow, square_for(rooms, 80 * (flow.width + 1) * (flow.width + 1)), seed);
  }
}

TEST_CASE("Edgar's graphs get short passages, fill their grids, and differ by seed") {
  if (test::edgar_graphs().empty()) SKIP("DELVEKIT_DATA is not set");
  for (const test::EdgarGraph& graph : test::edgar_graphs()) {
    CAPTURE(graph.name);
    constexpr int seeds = 30;
    double tiles = 0;
    std::set<int> places;
    for (int seed = 0; seed < seeds; ++seed) {
      const auto [grid, level] = lay_out(graph.flow, graph.size, seed);
      for (const test::Passage& passage : test::passages_of(grid, level))
        tiles += static_cast<double>(passage.tiles.size());
      std::set<int> quarters;
      const auto part_of = [&](dk::Point p, int parts) {
        return p.x * parts / graph.size.width + p.y * parts / graph.size.height * parts;
      };
      for (const dk::Room& room : level.rooms) {
        for (const dk::Point p : test::points_of(room.bounds)) quarters.insert(part_of(p, 2));
      }
      CHECK(quarters.size() == 4);
      places.insert(part_of(level.rooms.back().bounds.center(), 3));
    }
    CHECK(tiles / seeds / static_cast<double>(graph.flow.ways.size()) <= 10);
    CHECK(places.size() >= 4);
  }
}

TEST_CASE("a flow's rooms have the sizes, shapes and places that were asked for") {
  const dk::RoomShapes circles{0, 0, 0, 1, 0, 0, 0};
  dk::RoomShapes hooks{0, 0, 0, 0, 0, 0, 0};
  hooks.drawn.push_back({test::map_of("......../......../......../...#####/...#####/...#####")});
  int round = 0;
  int hooked = 0;
  dk::Rng rng(5);
  for (int seed = 0; seed < 200; ++seed) {
    dk::Flow flow = flow_of(6, {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {3, 4}, {1, 5}});
    const int least = rng.between(3, 10);
    const int most = least + rng.below(4);
    const dk::Point at = rng.point_in({10, 10, 40, 25});
    flow.rooms[0].options = {.min_room = least, .max_room = most};
    flow.rooms[1].options = {.min_room = 9, .shapes = circles};
    flow.rooms[2].options.at = at;
    flow.rooms[4].options.shapes = hooks;
    const dk::Layout level = lay_out(flow, {60, 45}, seed).layout;
    for (const int side : {level.rooms[0].box().width, level.rooms[0].box().height})
      CHECK((side >= least && side <= most));
    CHECK(level.room_at(at) == 2);
    round += level.rooms[1].parts > 2 ? 1 : 0;
    hooked += level.rooms[4].parts == 2 && level.rooms[4].box().area() == 48 ? 1 : 0;
  }
  CHECK(round >= 198);
  CHECK(hooked >= 198);
}

TEST_CASE("a small flow on a large grid keeps near a room that has a place") {
  dk::Flow flow = flow_of(3, {{0, 1}, {1, 2}}, {.max_room = 7});
  int seed = 0;
  for (const dk::Point at : {dk::Point{3, 3}, dk::Point{100, 60}, dk::Point{196, 20}}) {
    flow.rooms[0].options.at = at;
    const dk::Layout level = lay_out(flow, {201, 121}, ++seed).layout;
    CHECK(level.room_at(at) == 0);
    for (const dk::Room& room : level.rooms) CHECK(dk::manhattan(room.bounds.center(), at) < 60);
  }
}

TEST_CASE("a small flow in a large mask keeps together") {
  const dk::Size size{201, 121};
  const dk::Flow flow = flow_of(4, {{0, 1}, {1, 2}, {1, 3}}, {.max_room = 7});
  const dk::Mask ring(size, [](dk::Point p) { return dk::manhattan(p, {100, 60}) > 40; });
  dk::Grid grid(size.width, size.height);
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const dk::Mask mask = seed % 2 == 0 ? dk::Mask::ellipse(size) : ring;
    const dk::Layout level = dk::generate(
        grid, dk::Rng(seed), dk::Shaped<dk::AnyGenerator>{.generator = flow, .mask = mask});
    for (const dk::Room& room : level.rooms)
      CHECK(dk::manhattan(room.bounds.center(), level.rooms[1].bounds.center()) < 45);
  }
}

TEST_CASE("a flow's prefabs are as drawn, and are entered only by their own doors") {
  const std::vector<const char*> drawings{"###?###\n#.....#\n?..B..?\n#.....#\n###?###",
                                          "##?#####\n#......+\n?..B...#\n#......#\n#####!##",
                                          "  ##?##\n###...###\n?...B...?\n###...###\n  ##?##",
                                          "## #####\n##+#...#\n?.B..#.?\n#....+.#\n##?#####",
                                          "????????\n?..B...?\n?..~~..?\n?......?\n????????",
                                          "###?#####\n#....#..#\n?.B..+..#\n#....#..#\n###?#####"};
  dk::RoomOptions pooled;
  for (const char* text : drawings)
    pooled.pool.push_back({dk::Prefab::from_text(text, {{'B', "boss"}}).value()});
  std::set<int> entries;
  dk::Rng rng(6);
  for (int seed = 0; seed < 300; ++seed) {
    const int rooms = rng.between(3, 7);
    dk::Flow flow = with_all_kinds(rooms, test::planar_graph(rooms, rng.below(2), rng), rng);
    for (dk::FlowRoom& room : flow.rooms) {
      if (rng.chance(0.7)) room.options = pooled;
    }
    flow.width = seed % 5 == 0 ? 2 : 1;
    const dk::Size size = square_for(rooms, 400 * flow.width);
    dk::Grid grid(size.width, size.height);
    dk::Layout level = dk::generate(grid, dk::Rng(rng()), flow);
    CAPTURE(seed);
    REQUIRE(test::broken_flow(grid, level, flow).empty());
    for (const dk::PrefabSite& site : level.prefabs) {
      const dk::Prefab& prefab = pooled.pool[static_cast<std::size_t>(site.entry)].prefab;
      const dk::detail::PlacedPrefab placed{
          nullptr, &prefab, prefab.size(), site.bounds.origin(), site.turns, site.mirrored};
      bool is_as_drawn = true;
      placed.for_each_tile([&](dk::Point drawn, dk::Point there) {
        const bool may_open =
            std::ranges::count(prefab.doors(), drawn) + std::ranges::count(prefab.spots(), drawn) >
            0;
        is_as_drawn &= may_open || grid.get(there) == prefab.tiles().get(drawn) ||
                       (flow.width > 1 && prefab.outward(drawn) != dk::Point{});
      });
      REQUIRE(is_as_drawn);
      CHECK(level.room_at(placed.on_map(prefab.markers().front().at)) == site.plan);
      entries.insert(site.entry);
    }
    level.locks.clear();
    REQUIRE(test::broken_promise(grid, level).empty());
  }
  CHECK(entries.size() == drawings.size());
}

TEST_CASE("a prefab's ways, keys and ends are all in one chamber, which a body can cross") {
  // Twin chambers, one that is the larger only by chance, and a nook that is too tight to enter.
  const std::vector<std::pair<int, const char*>> drawings{
      {1, "##?###?##\n#...#...#\n?...!...?\n#...#...#\n##?###?##"},
      {1, "##?####?##\n#...#oooo#\n?...!....#\n#...#oooo#\n##?#######"},
      {2, "#??#########\n#....#####.#\n?....#..##.#\n?..........#\n#....#..##.#\n#??#########"}};
  dk::Grid grid(61, 51);
  for (const auto& [width, text] : drawings) {
    const dk::Glyph pillar{.character = 'o', .tile = dk::Tile::wall, .chance = 0.2};
    dk::Flow flow =
        flow_of(3, {{0, 1}}, {.pool = {{dk::Prefab::from_text(text, {pillar}).value()}}});
    flow.lock(0, 2, 1);
    flow.width = width;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      const dk::Layout level = dk::generate(grid, dk::Rng(seed), flow);
      CAPTURE(text, seed);
      REQUIRE(test::broken_flow(grid, level, flow).empty());
      REQUIRE(test::broken_body_play(grid, level, width, dk::Rng(1)).empty());
    }
  }
}

TEST_CASE("keys share a tile in a room that is full, and never lie in its pillar") {
  const dk::Prefab ring = dk::Prefab::from_text("##?##\n#...#\n#.#.#\n#...#\n#####").value();
  dk::Flow flow = flow_of(12, {{0, 1}});
  flow.rooms[0].options.pool = {{ring}};
  for (int room = 2; room < 12; ++room) flow.lock(room - 1, room, 0);
  dk::Grid grid(70, 60);
  const dk::Layout level = dk::generate(grid, dk::Rng(1), flow);
  std::set<std::pair<int, int>> tiles{{level.start.x, level.start.y}};
  for (const dk::Key& key : level.keys) {
    CHECK(grid.get(key.at) == dk::Tile::floor);
    tiles.emplace(key.at.x, key.at.y);
  }
  CHECK(tiles.size() == 8);
  CHECK(dk::check_locks(grid, level).safe);
}

TEST_CASE("whether a flow fits does not depend on the seed") {
  dk::Rng rng(7);
  int refused = 0;
  int made = 0;
  for (int round = 0; round < 2; ++round) {
    const dk::Flow flow = flow_of(5, test::planar_graph(5, 1 + 2 * round, rng));
    for (int side = 13; side <= 25; side += 2) {
      dk::Grid grid(side, side);
      const bool fits = dk::try_generate(grid, dk::Rng(0), flow).has_value();
      ++(fits ? made : refused);
      for (int seed = 1; seed < (fits ? 4 : 2); ++seed)
        CHECK(dk::try_generate(grid, dk::Rng(rng()), flow).has_value() == fits);
    }
  }
  CHECK((made > 0 && refused > 0));
}

TEST_CASE("a flow that cannot be laid out or won is refused, with its rooms' names") {
  CHECK(mentions(refusal(flow_of(4, {{0, 1}, {2, 3}})), R"(from "r0" (0) to "r2" (2), "r3" (3))"));
  test::Edges utilities{{0, 6}};
  for (int i = 0; i < 9; ++i) utilities.emplace_back(1 + i / 3, 4 + i % 3);
  CHECK(mentions(refusal(flow_of(7, utilities)), R"(between "r1" (1), "r2" (2), "r3" (3), "r4")"));
  CHECK(mentions(refusal(flow_of(3, {{0, 1}, {1, 2}}), {12, 12}), R"(the largest is "r0")"));
  CHECK(mentions(refusal(flow_of(2, {{0, 1}}, {.min_room = 60})), R"("r0" (0) is too large)"));
  CHECK(mentions(refusal(flow_of(2, test::Edges(5, {0, 1}), {.max_room = 3})),
                 "wall for only 4 doors"));
  CHECK(mentions(refusal(flow_of(2, {{0, 1}}, {.at = dk::Point{9, 9}})), "places given to"));
  CHECK(mentions(refusal(flow_of(2, {{0, 2}})), "rooms are from 0 to 1"));
  CHECK(mentions(refusal(flow_of(1, {{0, 0}})), "to itself"));
  CHECK(mentions(refusal({}), "from 1 to 2000"));

  const auto with = [](auto add) {
    dk::Flow flow = flow_of(3, {});
    add(flow);
    return refusal(flow);
  };
  const std::string trapped = R"(trap the player, who may find no key or open side to get to "r)";
  CHECK(mentions(with([](dk::Flow& it) { it.join(0, 1), it.lock(1, 2, 2); }), trapped + "2"));
  CHECK(mentions(with([](dk::Flow& it) { it.join(0, 1), it.shortcut(1, 2); }), trapped + "2"));
  CHECK(with([](dk::Flow& it) { it.join(0, 1), it.shortcut(2, 1); }) == "no error");
  // The one key can be spent on the room that has no other.
  const auto waste = [](dk::Flow& it) {
    it.lock(0, 1, 0, dk::small_key);
    it.lock(0, 2, 1, dk::small_key);
  };
  CHECK(mentions(with(waste), trapped + "1"));
  CHECK(mentions(with([](dk::Flow& it) { it.secret(0, 1), it.lock(0, 2, 1); }),
                 R"("r1" (1) has a key)"));
}

/// Whether the edges, once every room with two of them is passed over, are K5 or K3,3.
bool is_kuratowski(const test::Edges& edges) {
  std::map<int, std::multiset<int>> next;
  for (const auto& [a, b] : edges) {
    next[a].insert(b);
    next[b].insert(a);
  }
  std::erase_if(next, [&](const auto& room) {
    if (room.second.size() != 2) return false;
    const std::array sides{*room.second.begin(), *room.second.rbegin()};
    for (std::size_t i = 0; i < 2; ++i) {
      next[sides[i]].extract(room.first);
      next[sides[i]].insert(sides[1 - i]);
    }
    return true;
  });
  return std::ranges::all_of(next, [&](const auto& room) {
    const std::set<int> others(room.second.begin(), room.second.end());
    if (others.contains(room.first)) return false;
    if (next.size() == 5) return others.size() == 4;
    return next.size() == 6 && others.size() == 3 &&
           std::ranges::all_of(others, [&](int it) { return next[it] == next[*others.begin()]; });
  });
}

TEST_CASE("each verdict on planarity comes with a proof") {
  dk::Rng rng(8);
  std::array<int, 2> verdicts{};
  for (int round = 0; round < 3000; ++round) {
    const int rooms = rng.between(5, 16);
    test::Edges edges = test::planar_graph(rooms, rng.below(2 * rooms), rng);
    for (int extra = rng.below(3); extra > 0; --extra) {
      const int from = rng.below(rooms);
      edges.emplace_back(from, (from + rng.between(1, rooms - 1)) % rooms);
    }
    const dk::detail::WayEnds graph(flow_of(rooms, edges), {});
    test::Edges crossing;
    for (const int way : dk::detail::crossing_ways(graph))
      crossing.push_back(edges[static_cast<std::size_t>(way)]);
    ++verdicts[crossing.empty() ? 0 : 1];
    if (!crossing.empty()) {
      REQUIRE(is_kuratowski(crossing));
      continue;
    }
    // Euler's formula.
    const dk::detail::Embedding drawing(graph, rng);
    std::set<int> seen;
    int faces = 0;
    for (int first = 0; first < 2 * graph.ways(); ++first) {
      faces += seen.contains(first) ? 0 : 1;
      for (int end = first; seen.insert(end).second;) end = drawing.next(end ^ 1);
    }
    REQUIRE(rooms - graph.ways() + faces == 2);
  }
  CHECK(std::ranges::min(verdicts) > 500);
}

TEST_CASE("a flow takes its memory from the arena") {
  dk::Rng rng(9);
  dk::Grid grid(70, 60);
  for (const int cycles : {2, 30}) {
    const dk::Flow flow = with_all_kinds(12, test::planar_graph(12, cycles, rng), rng);
    test::CountingArena arena;
    const std::size_t before = test::global_allocations();
    static_cast<void>(dk::generate(grid, rng, flow, arena));
    CHECK(test::global_allocations() == before);
    CHECK((arena.calls > 0 && arena.live == 0));
  }
}

}  // namespace flows
