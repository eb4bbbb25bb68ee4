// The commands that take a plan.
#include <algorithm>
#include <climits>
#include <map>
#include <optional>

#include <delvekit/topologies/export.hpp>
#include <studio/making.hpp>

#include "commands.hpp"

namespace js {
namespace {

const dk::Plan& plan_of(const Json& request) { return plan_in(typed(request, "slot").whole()); }
std::uint64_t seed_in(const Json& request) { return typed(request, "seed").seed(); }

/// What `make` gave for the last plan and seed, since the next request is likely to be for those.
template <class T>
T& remembered(const Json& request, T (*make)(const dk::Plan&, std::uint64_t)) {
  static std::optional<T> made;
  static std::pair<Json, std::uint64_t> made_for;
  std::pair wanted(plan_of(request).to_value(), seed_in(request));
  if (!made || wanted != made_for) {
    made = make(plan_of(request), wanted.second);
    made_for = std::move(wanted);
  }
  return *made;
}

struct Growth {
  dk::Replay replay;
  /// Each area of a partition, and the step that makes it.
  std::vector<std::pair<int, dk::Rect>> splits{};
};

Growth growth_of(const dk::Plan& plan, std::uint64_t seed) {
  Growth growth{studio::watch(plan, seed)};
  for (dk::Replay& replay = growth.replay; !replay.done();) {
    replay.advance();
    if (replay.phase() != "splits") continue;
    for (const dk::Rect area : replay.outlines())
      growth.splits.emplace_back(replay.position(), area);
  }
  return growth;
}

dk::Maze maze_of(const dk::Plan& plan, std::uint64_t seed) { return plan.make_maze(seed).value(); }

Json rect(dk::Rect area) {
  return object({{"x", Json::of_whole(area.x)},
                 {"y", Json::of_whole(area.y)},
                 {"width", Json::of_whole(area.width)},
                 {"height", Json::of_whole(area.height)}});
}

/// As text, since a number in JavaScript would round it.
Json digits(auto number) { return Json::of_text(std::to_string(number)); }

}  // namespace

dk::Plan& plan_in(int slot) {
  static std::map<int, dk::Plan> plans;
  return plans[slot];
}

std::string read_plan(const Json& request, Wire& /*wire*/) {
  dk::Plan plan = dk::Plan::from_json(request["text"].text).value();
  if (request["size"]) {
    Json sized = plan.to_value();
    sized.set("size", request["size"]);
    plan = dk::Plan::from_value(sized).value();
  }
  plan_in(typed(request, "slot").whole()) = plan;

  Json sizes = Json::of_list();
  for (int floor = 0; floor < std::max(plan.floors(), 1); ++floor) {
    sizes.items.push_back(
        list(std::array{plan.size(floor).width, plan.size(floor).height}, Json::of_whole));
  }
  const auto corner = plan.corner();
  const auto own_seed = plan.seed();
  return object({{"json", Json::of_text(plan.to_json())},
                 {"sizes", sizes},
                 {"floors", Json::of_whole(plan.floors())},
                 {"seed", own_seed ? digits(*own_seed) : Json()},
                 {"corner", corner ? list(*corner, digits<std::int64_t>) : Json()},
                 {"hasTopology", Json::of_flag(plan.has_topology())}})
      .dump();
}

std::string window(const Json& request, Wire& wire) {
  const auto coordinate = [&](std::string_view name) {
    const studio::Typed given = typed(request, name);
    if (const auto number = dk::detail::number_in<std::int64_t>(given.text)) return *number;
    given.refuse("a whole number of 64 bits");
  };
  const std::int64_t x = coordinate("x");
  const std::int64_t y = coordinate("y");
  const dk::Size size = typed(request, "size").size();
  wire.put(studio::Level{plan_of(request).window(seed_in(request), x, y, size).value()});
  return {};
}

std::string watch(const Json& request, Wire& wire) {
  const int step = typed(request, "step").whole(0, INT_MAX);
  auto& [replay, splits] = remembered(request, growth_of);
  replay.seek(std::min(step, replay.steps()));
  wire.put(studio::level_of(replay));
  Json partition = Json::of_list();
  for (const auto& [made_at, area] : splits) {
    if (made_at <= replay.position()) partition.items.push_back(rect(area));
  }
  return object({{"step", Json::of_whole(replay.position())},
                 {"steps", Json::of_whole(replay.steps())},
                 {"phase", Json::of_text(replay.phase())},
                 {"outlines", list(replay.outlines(), rect)},
                 {"partition", partition}})
      .dump();
}

std::string notes(const Json& request, Wire& /*wire*/) {
  const int floor = typed(request, "floor").whole();
  Json all = Json::of_object();
  for (const studio::Note& note : studio::notes_of(plan_of(request), seed_in(request), floor)) {
    all.set(note.name, Json::of_text(note.value));
  }
  return all.dump();
}

std::string cpp(const Json& request, Wire& /*wire*/) {
  return studio::cpp_of(plan_of(request), seed_in(request), typed(request, "floor").whole());
}

std::string maze(const Json& request, Wire& wire) {
  const dk::Maze& made = remembered(request, maze_of);
  for (const char* name : {"walls", "colorBy", "spots", "graph"}) {
    if (request["look"][name]) throw studio::Refusal(name, " is for a level of tiles, not a maze");
  }
  const studio::Style style = style_of(request);
  const dk::MazeLook look{
      .scale = style.scale,
      .palette = request["look"]["palette"] ? style.palette.palette : dk::palettes::paper,
      .solution = wants_solution(request),
      .page = style.page};
  const std::string& format = request["format"].text;
  if (format == "svg") return dk::to_svg(made, look, style.title);
  if (format == "pixels") return wire.put(dk::to_pixels(made, look)).dump();
  if (format == "json") {
    return dk::to_json(made, {{"plan", plan_of(request).to_value().dump()},
                              {"seed", std::to_string(seed_in(request))}});
  }
  return object({{"topology", Json::of_text(made.topology())},
                 {"count", Json::of_whole(made.cells())},
                 {"entrance", Json::of_whole(made.entrance())},
                 {"exit", Json::of_whole(made.exit())},
                 {"solution", list(made.solution(), Json::of_whole)}})
      .dump();
}

}  // namespace js
