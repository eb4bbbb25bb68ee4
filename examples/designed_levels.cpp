// Three levels from a designer's own graph: a temple, a floor of equal rooms, and a boss run.
#include <algorithm>
#include <array>
#include <cstdio>
#include <initializer_list>
#include <string_view>
#include <vector>

#include <delvekit/query/pacing.hpp>
#include <delvekit/world/flow.hpp>

namespace dk = delvekit;

namespace {

/// As in Zelda: small keys open the wings, the item's room has a quick way back to the hub, and the
/// boss's door is seen long before its key.
dk::Flow temple() {
  constexpr int big_key = 0;
  dk::Flow flow;
  flow.shapes = {.blobs = 0, .caverns = 0};
  const int porch = flow.add_room("porch", {.max_room = 7});
  const int hub = flow.add_room("hub", {.min_room = 9});
  const int map = flow.add_room("map");
  const int puzzle = flow.add_room("puzzle");
  const int fight = flow.add_room("fight");
  const int miniboss = flow.add_room("miniboss");
  const int item = flow.add_room("item", {.max_room = 7});
  const int chest = flow.add_room("big key", {.max_room = 7});
  const int fairy = flow.add_room("fairy", {.max_room = 5});
  const int boss = flow.add_room("boss", {.min_room = 9});
  flow.open(porch, hub);
  flow.join(porch, map);
  flow.join(map, puzzle);
  flow.lock(hub, fight, puzzle, dk::small_key);
  flow.join(fight, miniboss);
  flow.join(miniboss, item);
  flow.shortcut(hub, item);
  flow.lock(item, chest, miniboss, dk::small_key);
  flow.secret(puzzle, fairy);
  flow.lock(hub, boss, chest, big_key);
  return flow;
}

/// As in The Binding of Isaac: equal rooms on a lattice, grown from the middle so that none touches
/// two others. The boss and the treasure are in the last two dead ends.
dk::Flow basement(dk::Rng& rng) {
  constexpr dk::Size lattice{6, 4};
  constexpr int side = 9;
  constexpr int pitch = side + 3;
  dk::Flow flow;
  flow.shapes = {.boxes = 0, .crosses = 0, .circles = 0, .halls = 0, .blobs = 0, .caverns = 0};
  std::vector<dk::Point> cells;
  const auto add = [&](dk::Point cell) {
    cells.push_back(cell);
    const dk::Point middle = cell * pitch + dk::Point{1 + side / 2, 1 + side / 2};
    return flow.add_room("fight", {.min_room = side, .max_room = side, .at = middle});
  };
  add({lattice.width / 2, lattice.height / 2});
  constexpr std::array<dk::Point, 4> steps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  for (int tries = 0; tries < 1000 && cells.size() < 12; ++tries) {
    const std::size_t from = rng.below(cells.size());
    const dk::Point cell = cells[from] + steps[rng.below(steps.size())];
    const auto touches = [&](dk::Point other) { return dk::manhattan(cell, other) <= 1; };
    if (lattice.contains(cell) && std::ranges::count_if(cells, touches) == 1)
      flow.join(static_cast<int>(from), add(cell));
  }
  flow.rooms.front().name = "start";
  int room = static_cast<int>(cells.size());
  for (const char* name : {"boss", "treasure"}) {
    do --room;
    while (room > 1 && std::ranges::count(flow.ways, room, &dk::Way::from) > 0);
    flow.rooms[static_cast<std::size_t>(room)].name = name;
  }
  return flow;
}

dk::RoomOptions one_of(std::initializer_list<std::string_view> drawings) {
  dk::RoomOptions options;
  for (const std::string_view text : drawings)
    options.pool.push_back({dk::Prefab::from_text(text, {{'B', "monster"}}).value()});
  return options;
}

/// Hand-made arenas one after another, and a way back to the camp for the second try at the last.
dk::Flow boss_run() {
  const dk::RoomOptions camp = one_of({R"(
###?###
#.....#
?..~..?
#.....#
###?###)"});
  const dk::RoomOptions arena = one_of({R"(
  ###?###
###.....###
#..#...#..#
?....B....?
#..#...#..#
###.....###
  ###?###)",
                                        R"(
#####?#####
#:.......:#
#...:::...#
?...B.....?
#...:::...#
#:.......:#
#####?#####)"});
  const dk::RoomOptions throne = one_of({R"(
   #######
 ###..B..###
##^.......^##
#^^.#...#.^^#
#^^.......^^#
##..#...#..##
 ##.......##
  ####?####)"});

  dk::Flow flow;
  int last = flow.add_room("camp", camp);
  for (int i = 0; i < 3; ++i) {
    const int next = flow.add_room("arena", arena);
    flow.join(last, next);
    last = next;
  }
  const int rest = flow.add_room("rest", camp);
  flow.join(last, rest);
  flow.shortcut(0, rest);
  flow.lock(rest, flow.add_room("boss", throne), last);
  return flow;
}

void show(const char* title, const dk::Flow& flow, dk::Size size, dk::Rng& rng) {
  dk::Grid grid(size.width, size.height);
  const dk::Layout level = dk::generate(grid, rng, flow);
  const dk::Pacing pacing = dk::pacing(grid, level).value();
  std::vector<dk::Mark> marks{{level.start, "@"}, {pacing.critical_path.back(), ">"}};
  for (const dk::Lock& lock : level.locks) marks.push_back({lock.at, "L"});
  for (const dk::Key& key : level.keys) marks.push_back({key.at, "k"});
  for (const dk::Shortcut& shortcut : level.shortcuts) marks.push_back({shortcut.at, "S"});
  std::printf("%s\n%sThe way to win:", title, dk::to_text(grid, {}, marks).c_str());
  int last = dk::no_room;
  for (const dk::Point p : pacing.critical_path) {
    const int room = level.room_at(p);
    if (room == dk::no_room || room == last) continue;
    std::printf("%s %s", last == dk::no_room ? "" : ",",
                level.rooms[static_cast<std::size_t>(room)].role.c_str());
    last = room;
  }
  std::puts(".\n");
}

}  // namespace

int main() {
  dk::Rng rng(1);
  std::puts("@ start   > goal   L lock   k key   S shortcut   ! secret door\n");
  show("A temple", temple(), {71, 35}, rng);
  show("A basement", basement(rng), {71, 47}, rng);
  show("A boss run", boss_run(), {61, 31}, rng);
}
