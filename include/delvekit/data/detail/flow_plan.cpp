// A Flow as a plan gives it, with rooms known by their names.
#include <delvekit/catalog/shapes.hpp>
#include <delvekit/world/flow.hpp>

#include "designs.hpp"
#include "plan_checker.hpp"

namespace delvekit {

namespace detail {

struct WayDesign {
  std::vector<std::string> through{};
  std::string from{};
  std::string to{};
  std::optional<WayKind> kind{};
  std::string key_room{};
  std::optional<int> key{};
};

struct FlowDesign {
  /// All but its ways and its goal.
  Flow flow{};
  std::vector<WayDesign> ways{};
  std::string goal{};
};

}  // namespace detail

template <>
struct About<RoomShapes> {
  static void options(RoomShapes& shapes, auto&& visit) {
    detail::describe_shapes(shapes, [&](OptionInfo info, auto& member) {
      info.name.remove_prefix(info.name.find('.') + 1);
      visit(info, member);
    });
    visit(OptionInfo{"drawn", "Shapes of your own"}, shapes.drawn);
  }
};

template <>
struct About<FlowRoom> {
  static void options(FlowRoom& room, auto&& visit) {
    visit(OptionInfo{"name", "Its role, by which ways name it"}, room.name);
    visit(OptionInfo{"min_room", "Its shortest side", 3, 12}, room.options.min_room);
    visit(OptionInfo{"max_room", "Its longest side", 3, 30}, room.options.max_room);
    visit(OptionInfo{"shapes", "Its own shapes, in place of the flow's"}, room.options.shapes);
    visit(OptionInfo{"pool", "Hand-made rooms to choose it from"}, room.options.pool);
    visit(OptionInfo{"may_turn", "Its prefab may be turned and mirrored"}, room.options.may_turn);
    visit(OptionInfo{"at", "A tile that it must hold"}, room.options.at);
  }
};

template <>
struct About<detail::WayDesign> {
  static constexpr std::array<std::string_view, 5> kinds{"open", "door", "secret", "locked",
                                                         "shortcut"};

  static void options(detail::WayDesign& way, auto&& visit) {
    visit(OptionInfo{.name = "through",
                     .help = "Rooms by name or index, each joined to the next",
                     .cost = 0.5},
          way.through);
    visit(OptionInfo{"from", "In place of through: the room at one end"}, way.from);
    visit(OptionInfo{"to", "The room at the other end, from which a shortcut opens"}, way.to);
    visit(OptionInfo{.name = "kind",
                     .help = "By default locked if it has a key_room, or else door",
                     .enum_name = "WayKind",
                     .choices = kinds},
          way.kind);
    visit(OptionInfo{"key_room", "Where the key of its lock lies"}, way.key_room);
    visit(OptionInfo{"key", "A number that locks share, or -1 for a small key", -1, 12}, way.key);
  }
};

template <>
struct About<detail::FlowDesign> {
  static constexpr AlgorithmInfo info{"Flow", Family::design,
                                      "Lays out your own graph of rooms and ways."};

  static void options(detail::FlowDesign& it, auto&& visit) {
    visit(OptionInfo{.name = "rooms", .help = "The first holds the start", .cost = 0.25},
          it.flow.rooms);
    visit(OptionInfo{.name = "ways", .help = "Each is a passage of its own", .cost = 1}, it.ways);
    visit(OptionInfo{"goal", "The room with the marker goal"}, it.goal);
    visit(OptionInfo{"shapes", "For the rooms that have none of their own"}, it.flow.shapes);
    visit(OptionInfo{"width", "How wide the passages and doors are", 1, 8}, it.flow.width);
  }
};

namespace detail {

/// The one room with the node's name, or else the room with its index.
inline int room_named(const Flow& flow, const Node& node) {
  int found = no_room;
  for (int room = 0; const FlowRoom& it : flow.rooms) {
    if (it.name.view() == node->text && node) {
      node.require(found == no_room, "an index, since several rooms have this name");
      found = room;
    }
    ++room;
  }
  if (found != no_room) return found;
  const int last = static_cast<int>(flow.rooms.size()) - 1;
  if (const auto index = number_in<int>(node->text)) {
    return node.holding(JsonValue::of_whole(*index)).whole(0, last);
  }
  std::vector<std::string> names;
  for (const FlowRoom& it : flow.rooms) names.emplace_back(it.name.view());
  if (const auto guess = guess_at(node->text, names); guess && node) {
    node.report("there is no room " + excerpt(node->dump()) + "; " + *guess);
  }
  node.refuse("the name or the index of one of rooms");
  return no_room;
}

inline void add_ways(Flow& flow, const WayDesign& design, const Node& node) {
  std::vector<int> chain;
  node["through"].items([&](const Node& room) { chain.push_back(room_named(flow, room)); });
  if (node["through"]) {
    node["through"].require(chain.size() >= 2 && !node["from"] && !node["to"],
                            "two rooms or more, with no from or to beside it");
  } else {
    chain = {room_named(flow, node["from"]), room_named(flow, node["to"])};
  }
  const WayKind kind = design.kind.value_or(node["key_room"] ? WayKind::locked : WayKind::door);
  const bool is_locked = kind == WayKind::locked;
  node.require(is_locked || (!node["key_room"] && !node["key"]), "locked, to have a key");
  const int key_room = is_locked ? room_named(flow, node["key_room"]) : no_room;
  for (std::size_t i = 1; i < chain.size(); ++i) {
    flow.ways.push_back({chain[i - 1], chain[i], kind, key_room, design.key});
  }
}

StepSpec library_flow() {
  return step_spec(FlowDesign{}, [](FlowDesign&& design, const Node& node, Builder&) {
    Flow& flow = design.flow;
    std::size_t names = 0;
    for (const WayDesign& way : design.ways) names += 1 + way.through.size();
    // Each name is looked for among all the rooms.
    if (flow.rooms.size() > Flow::most_rooms || names > 3 * Flow::most_ways) {
      node.report(
          Error("a flow may have ", Flow::most_rooms, " rooms and ", Flow::most_ways, " ways")
              .what());
    }
    std::size_t index = 0;
    node["ways"].items([&](const Node& way) { add_ways(flow, design.ways[index++], way); });
    if (node["goal"]) flow.goal = room_named(flow, node["goal"]);
    return AnyGenerator(std::move(flow));
  });
}

}  // namespace detail
}  // namespace delvekit
