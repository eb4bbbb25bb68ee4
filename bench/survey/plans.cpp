// Whole designs, topologies and saved levels. They go through plans, which are compiled already.
#include <algorithm>
#include <fstream>
#include <iterator>

#include <delvekit/data/plan.hpp>
#include <delvekit/io/json.hpp>
#include <delvekit/topologies/export.hpp>

#include "support/planar_graphs.hpp"
#include "survey.hpp"

namespace survey {
namespace {

using Json = dk::JsonValue;

dk::Plan trusted(const Json& json) {
  return dk::Plan::from_value(json, {.limits = {.max_work = INT64_MAX}}).value();
}

/// `call_for(size, seed)` prepares the call, and is not timed.
template <class CallFor>
void add(std::vector<Case>& cases, const std::string& name, CallFor call_for) {
  cases.push_back(
      {name, Map::blank, "Plan", [=](const Level& level, Turn& turn, const Stopwatch& time) {
         const auto call = call_for(level.tiles.size(), turn.rng());
         time([&] {
           const auto result = call();
           keep(&result);
         });
       }});
}

auto making(Json json, dk::Size size, std::uint64_t seed) {
  json.set("size", Json::of_list({Json::of_whole(size.width), Json::of_whole(size.height)}));
  return [plan = trusted(json), seed] { return plan.make(seed).value(); };
}

/// A room for each 320 tiles, and so many loops for each hundred rooms.
Json flow_for(dk::Size size, int loops, std::uint64_t seed) {
  const auto count = static_cast<int>(std::max<std::int64_t>(3, size.area() / 320));
  if (count > dk::Flow::most_rooms) dk::fail("too many rooms");
  dk::Rng rng(seed);
  Json flow = Json::of_object();
  flow.set("type", Json::of_text("flow"));
  flow.set("rooms",
           Json::of_list(std::vector(static_cast<std::size_t>(count), Json::of_text("room"))));
  Json& ways = flow.set("ways", Json::of_list());
  for (const auto& [a, b] : test::planar_graph(count, count * loops / 100, rng))
    ways.items.push_back(Json::of_list({Json::of_whole(a), Json::of_whole(b)}));
  Json plan = Json::of_object();
  plan.set("generator", flow);
  return plan;
}

/// A cell for each four tiles, as in a square maze.
dk::Plan maze_for(const std::string& topology, dk::Size size) {
  const auto sides = [&](int columns) {
    return " columns=" + std::to_string(columns) + " rows=" + std::to_string(size.height / 2);
  };
  std::string step = topology + sides(size.width / 2);
  if (topology == "cubes") step = "cubes floors=3" + sides(size.width / 6);
  if (topology == "rings")
    step = "rings count=" + std::to_string(dk::detail::square_root(size.area() / 12));
  Json plan = Json::of_object();
  plan.set("generator", Json::of_text("backtracker"));
  plan.set("topology", Json::of_text(step));
  return trusted(plan);
}

void add_mazes(std::vector<Case>& cases) {
  for (const std::string topology : {"hexagons", "triangles", "rings", "cubes", "weave", "torus"}) {
    add(cases, "Backtracker on " + topology, [=](dk::Size size, std::uint64_t seed) {
      return [plan = maze_for(topology, size), seed] { return plan.make_maze(seed).value(); };
    });
  }
  const auto add_export = [&](const std::string& name, auto write) {
    for (const std::string topology : {"hexagons", "rings"}) {
      add(cases, (name + " of ").append(topology), [=](dk::Size size, std::uint64_t seed) {
        if (size.area() > 1 << 21) dk::fail("its JSON would take a gigabyte");
        return [maze = maze_for(topology, size).make_maze(seed).value(), write] {
          return write(maze);
        };
      });
    }
  };
  add_export("to_svg", [](const dk::Maze& maze) { return dk::to_svg(maze); });
  add_export("to_json", [](const dk::Maze& maze) { return dk::to_json(maze); });
  add_export("to_pixels scale=4",
             [](const dk::Maze& maze) { return dk::to_pixels(maze, {.scale = 4}); });
}

}  // namespace

dk::JsonValue named_plans() {
  std::ifstream file(DELVEKIT_SURVEY_PLANS);
  return Json::parse(std::string(std::istreambuf_iterator<char>(file), {})).value();
}

void add_plans(std::vector<Case>& cases) {
  const Json plans = named_plans();
  for (const Json& plan : plans.items)
    add(cases, plan.name,
        [=](dk::Size size, std::uint64_t seed) { return making(plan, size, seed); });
  for (const int loops : {0, 25}) {
    add(cases, "Flow, " + std::to_string(loops) + "% loops",
        [=](dk::Size size, std::uint64_t seed) {
          return making(flow_for(size, loops, seed), size, seed);
        });
  }
  add_mazes(cases);
  for (const Map map : {Map::maze, Map::rooms, Map::delve}) {
    cases.push_back(
        {"from_json", map, "Grid", [](const Level& level, Turn&, const Stopwatch& time) {
           const std::string text = dk::to_json(level.tiles, level.layout);
           time([&] {
             const dk::LevelData saved = dk::from_json(text).value();
             keep(&saved);
           });
         }});
  }
}

}  // namespace survey
