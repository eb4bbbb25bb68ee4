#include "parts.hpp"

#include <algorithm>

#include "steps.hpp"
#include "support/oracle.hpp"

namespace soak {
namespace {

/// Each has a B. The first few are walled rooms, which a flow can use too.
constexpr int walled_drawings = 4;
constexpr std::array drawings{"#???#\n?.B.?\n#???#\n",
                              "##?##\n#...#\n?.B.?\n#...#\n##?##\n",
                              "##??###\n#..o..#\n?.~B~.?\n?..$..?\n##??###\n",
                              "#?#####\n#..#..#\n?..+B.?\n?..#..?\n#?#####\n",
                              "#?#\n?B?\n#?#\n",
                              "##+##\n#.B.#\n#...?\n#####\n",
                              "###:#\n+..B+\n#####\n",
                              "  #?#\n###.###\n?.^B%.?\n###.###\n  #+#\n",
                              "#++##\n#..B#\n#.;;#\n##!##\n",
                              ".....\n.~=~.\n.~B~.\n.~~~.\n.....\n",
                              "##?####\n#.B.!.#\n#######\n",
                              "#?###\n#B#.#\n#####\n"};

/// Changes up to three tiles to anything at all, but leaves the B.
void scribble(Dice& dice, std::string& drawing) {
  constexpr std::string_view characters = "##..?+!~;^=%:, o$";
  for (int left = dice.between(1, 3); left > 0; --left) {
    char& tile = drawing[static_cast<std::size_t>(dice.between(0, int(drawing.size()) - 1))];
    if (tile != '\n' && tile != 'B') tile = dice.pick(characters);
  }
}

Json draw_prefab(Dice& dice, const char* marker, bool tame, bool walled = false) {
  const int choices = tame || walled ? walled_drawings : static_cast<int>(drawings.size());
  std::string drawing = drawings.at(static_cast<std::size_t>(dice.between(0, choices - 1)));
  if (!tame && dice.one_in(walled ? 8 : 3)) scribble(dice, drawing);
  List glyphs;
  glyphs.add(Object().set("character", "B").set("name", marker));
  if (drawing.find_first_of("o$") != std::string::npos) {
    glyphs.add(Object().set("character", "$").set("name", "gold").set("chance", 0.5));
    glyphs.add(Object().set("character", "o").set("tile", "wall").set("chance", 0.5));
  }
  Object prefab;
  prefab.set("tiles", rows_json(drawing)).set("glyphs", glyphs);
  if (!tame && dice.one_in(4)) prefab.set("allow_sealed", true);
  return json_of(prefab);
}

/// Its first entry suits every depth, unless `may_be_empty`.
List draw_pool(Dice& dice, const char* marker, bool tame, bool walled, bool may_be_empty) {
  List pool;
  for (int entry = 0, entries = dice.between(1, 3); entry < entries; ++entry) {
    Object one;
    one.set("prefab", draw_prefab(dice, marker, tame, walled)).set("weight", dice.between(1, 4));
    if (entry > 0 || may_be_empty)
      one.set(dice.one_in(2) ? "min_depth" : "max_depth", dice.between(0, 3));
    pool.add(one);
  }
  return pool;
}

Object draw_flow_room(Dice& dice, dk::Size size, bool tame, bool& has_prefabs) {
  Object room;
  if (tame) return room;
  if (dice.one_in(8)) {
    room.set("pool", draw_pool(dice, "idol", false, true, false)).set("may_turn", !dice.one_in(4));
    has_prefabs = true;
  } else if (dice.one_in(4)) {
    const int least = dice.between(3, 7);
    if (!dice.one_in(3)) room.set("min_room", least);
    if (!dice.one_in(3)) room.set("max_room", least + dice.between(0, 5));
    if (dice.one_in(3)) room.set("shapes", draw_shapes(dice));
  }
  if (dice.one_in(24)) room.set("at", point_json(dice.point_in(size)));
  return room;
}

/// A tree with each key before its lock. One more way leaves that planar and safe, and further
/// ones may not.
void draw_ways(Dice& dice, dk::FlowGraph& flow, bool tame) {
  const auto rooms = static_cast<int>(flow.rooms.size());
  const auto lock = [&](int from, int to, int last_key_room) {
    const int key_room = dice.between(0, last_key_room);
    const bool has_number = !tame && dice.one_in(3);
    flow.lock(from, to, key_room, has_number ? std::optional(dice.between(-1, 1)) : std::nullopt);
  };
  for (int room = 1; room < rooms; ++room) {
    const int from = dice.between(std::max(0, room - (tame ? 2 : 4)), room - 1);
    if (dice.one_in(4)) {
      lock(from, room, room - 1);
    } else {
      dice.one_in(2) ? flow.open(from, room) : flow.join(from, room);
    }
  }
  if (rooms > 3) dice.one_in(3) ? flow.secret(0, rooms - 1) : flow.shortcut(0, rooms - 1);
  for (int left = tame ? 0 : dice.between(0, rooms / 2); left > 0; --left) {
    const int from = dice.between(0, rooms - 1);
    const int to = (from + dice.between(1, rooms - 1)) % rooms;
    const auto kind = static_cast<dk::WayKind>(dice.between(0, 4));
    kind == dk::WayKind::locked ? lock(from, to, rooms - 1) : flow.ways.push_back({from, to, kind});
  }
}

}  // namespace

Part<dk::Mask> draw_mask(Dice& dice, dk::Size size, bool tame) {
  if (tame || dice.one_in(2)) return {json_of("circle"), dk::Mask::ellipse(size)};
  const dk::Size coarse = dice.one_in(4) ? size : dk::Size{dice.between(2, 9), 5};
  dk::Rng rng(dice.bits());
  dk::Mask mask(test::noise(coarse, dice.between(0, 3) / 10.0, rng), dk::walkable);
  if (!dice.one_in(8)) mask = mask.largest_piece();
  return {rows_json(dk::to_text(mask.tiles())), mask.stretched(size)};
}

Part<bool> draw_vault(Dice& dice, dk::Size size, bool tame, bool on_floor) {
  const bool is_boss = tame || !dice.one_in(3);
  const char* marker = is_boss ? "boss" : dice.pick(std::array{"idol", "start", "goal"});
  if (!is_boss && on_floor && dice.one_in(2)) marker = dice.one_in(2) ? "up" : "down";
  const bool may_be_empty = dice.one_in(8);
  Object vault;
  if (may_be_empty || dice.one_in(3)) {
    vault.set("pool", draw_pool(dice, marker, tame, false, may_be_empty));
    vault.set("unique", dice.one_in(3));
  } else {
    vault.set("prefab", draw_prefab(dice, marker, tame));
  }
  const int count = dice.one_in(4) ? dice.between(tame ? 1 : 0, tame ? 2 : 3) : 1;
  vault.set("count", count);
  if (dice.one_in(2)) vault.set("doors", dice.between(1, 4));
  if (dice.one_in(4)) vault.set("turns", dice.between(0, 3));
  if (dice.one_in(4)) vault.set("role", dice.one_in(2) ? "boss" : "treasure");
  if (!tame && dice.one_in(5)) {
    const bool awkward = dice.one_in(20);
    vault.set("at", point_json(awkward ? dk::Point{dice.awkward_int(size), dice.awkward_int(size)}
                                       : dice.point_in({size.width - 5, size.height - 5})));
  } else if (!tame && dice.one_in(4)) {
    vault.set("placing", dice.one_in(2) ? "near_start" : "far_from_start");
  }
  return {json_of(vault), is_boss && count > 0 && !may_be_empty};
}

Part<dk::FlowGraph> draw_flow(Dice& dice, dk::Size size, bool tame) {
  dk::FlowGraph flow;
  flow.width = dice.one_in(4) ? dice.between(2, tame ? 2 : 3) : 1;
  const int most = tame ? 6 : std::clamp(size.width * size.height / (130 * flow.width), 2, 14);
  bool has_prefabs = false;
  List rooms;
  for (int room = 0, count = dice.between(tame ? 2 : 1, most); room < count; ++room) {
    const std::string name = 'r' + std::to_string(room);
    flow.add_room(dk::Name(name));
    rooms.add(draw_flow_room(dice, size, tame, has_prefabs).set("name", std::string_view(name)));
  }
  draw_ways(dice, flow, tame);
  List ways;
  for (const dk::Way& way : flow.ways) {
    constexpr std::array kinds{"open", "door", "secret", "locked", "shortcut"};
    Object one;
    one.set("from", way.from).set("to", way.to);
    one.set("kind", kinds.at(static_cast<std::size_t>(way.kind)));
    if (way.kind == dk::WayKind::locked) one.set("key_room", way.key_room);
    if (way.key) one.set("key", *way.key);
    ways.add(one);
  }
  Object json("flow");
  json.set("rooms", rooms).set("ways", ways).set("width", flow.width);
  if (!tame && dice.one_in(4)) json.set("shapes", draw_shapes(dice));
  if (has_prefabs) flow.width = 1;
  return {json_of(json), flow};
}

Json draw_topology(Dice& dice) {
  const std::string_view type = draw_type(dice, dk::Family::topology);
  const int most = dice.one_in(50) ? 30 : 9;
  Object topology(type);
  if (type == "rings") return json_of(topology.set("count", dice.between(1, most * 2 / 3)));
  if (type == "graph") {
    const int nodes = dice.between(1, 3 * most);
    List edges;
    for (int node = 1; node < nodes; ++node) {
      for (int left = dice.between(1, 3); left > 0; --left)
        edges.add(point_json({node, dice.between(0, node - 1)}));
    }
    return json_of(topology.set("nodes", nodes).set("edges", edges));
  }
  topology.set("columns", dice.between(1, most)).set("rows", dice.between(1, most));
  if (type == "cubes") topology.set("floors", dice.between(1, 3));
  if (type == "cubes" || type == "weave")
    topology.set(type == "cubes" ? "stair_share" : "crossing_share", dice.between(0, 4) / 4.0);
  return json_of(topology);
}

}  // namespace soak
