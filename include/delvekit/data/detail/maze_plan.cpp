#include "maze_plan.hpp"

#include <algorithm>

#include <delvekit/catalog/mazes.hpp>
#include <delvekit/catalog/passes.hpp>
#include <delvekit/catalog/topologies.hpp>
#include <delvekit/topologies/generate.hpp>

#include "designs.hpp"
#include "plan_checker.hpp"

// NOLINTBEGIN(misc-no-recursion): a plan is at most `PlanLimits::max_depth` deep
namespace delvekit {

namespace detail {

struct GraphDesign {
  int nodes = 1;
  std::vector<Point> edges{};
  OptionList<Position> centers{};
};

template <>
struct OnMaze<MazeCarver> {
  static Problem problem(const Maze& maze, const MazeCarver& it) { return it.problem(maze); }
  static void carve(Maze& maze, Rng& rng, const MazeCarver& it) { it.run(maze, rng); }
};

}  // namespace detail

template <>
struct About<Position> {
  static void options(Position& at, auto&& visit) {
    visit(OptionInfo{"x", "To the east", 0, 1000}, at.x);
    visit(OptionInfo{"y", "To the south", 0, 1000}, at.y);
    visit(OptionInfo{"z", "Its floor", 0, 0}, at.z);
  }
};

template <>
struct About<detail::GraphDesign> {
  static constexpr AlgorithmInfo info{"Graph", Family::topology, "Any connected graph."};

  static void options(detail::GraphDesign& graph, auto&& visit) {
    visit(OptionInfo{"nodes", "They are numbered from 0", 1, 1000}, graph.nodes);
    visit(OptionInfo{"edges", "The pairs of nodes that a passage may join"}, graph.edges);
    visit(OptionInfo{"centers", "One for each node; by default on a circle"}, graph.centers);
  }
};

namespace detail {

template <Topology T>
AnyTopology space_of(const T& topology, const Node& node) {
  if (const Problem problem = topology.validate()) {
    node.report(problem->what());
    return nullptr;
  }
  const Tiling tiling = topology.tiling();
  const auto make = [topology](const Mask& mask) { return Maze::try_make(topology, mask); };
  return std::make_shared<MazeSpace>(MazeSpace{tiling.size.area() * tiling.floors, make});
}

std::vector<StepSpec> library_topologies() {
  std::vector<StepSpec> all;
  Topologies::for_each([&]<class T>(T defaults) {
    all.push_back(step_spec(defaults, [](T&& topology, const Node& node, Builder&) {
      return space_of(topology, node);
    }));
  });
  all.push_back(step_spec(GraphDesign{}, [](GraphDesign&& design, const Node& node, Builder&) {
    Graph graph{design.nodes, {}, design.centers};
    for (const Point edge : design.edges) graph.edges.push_back({edge.x, edge.y});
    return space_of(graph, node);
  }));
  return all;
}

template <RunsOnMaze A>
MazeCarver carver_of(const A& algorithm) {
  return {[=](const Maze& maze) { return OnMaze<A>::problem(maze, algorithm); },
          [=](Maze& maze, Rng& rng) { OnMaze<A>::carve(maze, rng, algorithm); }};
}

/// Whether a checked step is the library's `A`, and not a game's of the same name.
template <Described A>
bool is_step(const JsonValue& step, const Builder& builder) {
  const AlgorithmInfo& info = builder.registry.find(step["type"].text)->info;
  return info.name == About<A>::info.name && info.summary == About<A>::info.summary;
}

inline MazeCarver recipe_carver(const Node& node, Builder& builder);

inline MazeCarver step_carver(const Node& node, Builder& builder) {
  const JsonValue json = as_object(*node);
  const Node step = node.holding(json);
  if (is_step<RecipeDesign>(json, builder)) return recipe_carver(step, builder);
  if (is_step<Puzzle<AnyGenerator>>(json, builder)) {
    Puzzle<MazeCarver> puzzle{step_carver(step["generator"], builder)};
    if (step["steps"]) puzzle.steps = step["steps"].whole(1, INT_MAX);
    if (step["tries"]) puzzle.tries = step["tries"].whole(1, INT_MAX);
    MazeCarver carver = carver_of(puzzle);
    carver.wanders = puzzle.generator.wanders;
    return carver;
  }
  MazeCarver carver;
  Mazes::for_each([&]<class A>([[maybe_unused]] A maze) {
    if constexpr (RunsOnMaze<A>) {
      if (!is_step<A>(json, builder)) return;
      assign_members(maze, step, builder);
      carver = carver_of(maze);
      carver.wanders = std::same_as<A, Wilson> || std::same_as<A, AldousBroder>;
    }
  });
  if (!carver.run) {
    node.report(json["type"].text + " needs a grid; a topology takes backtracker, schmidt, prim, " +
                "kruskal, wilson, aldous_broder, hunt_and_kill or growing_tree");
  }
  return carver;
}

/// Of a recipe, or of the plan itself.
inline MazeCarver recipe_carver(const Node& node, Builder& builder) {
  const MazeCarver first = step_carver(node["generator"], builder);
  std::vector<double> shares;
  node["pass"].items([&](const Node& item) {
    const JsonValue json = as_object(*item);
    if (!item.require(is_step<Braid>(json, builder), "braid, the one pass for a topology")) return;
    Braid pass;
    assign_members(pass, item.holding(json), builder);
    shares.push_back(pass.share);
  });
  const auto run = [=](Maze& maze, Rng& rng) {
    first.run(maze, rng);
    for (const double share : shares) braid(maze, rng, share);
  };
  return {first.problem, run, first.wanders};
}

int steps_across(const Maze& maze) {
  if (maze.cells() == 0) return 0;
  std::vector<int> steps(static_cast<std::size_t>(maze.cells()));
  const Adjacency& graph = MazeAccess::map(maze).neighbours();
  spread_from(0, graph, graph.sides(), steps.data());
  return *std::max_element(steps.begin(), steps.end());
}

Result<MazeCarver> maze_carver_of(const JsonValue& plan, Builder& builder) {
  Problem problem;
  const Node node(plan, problem);
  for (const char* member : {"prefab", "locks", "endless", "floors", "stairs_area"}) {
    node[member].require(!node[member], "left out for a maze on a topology");
  }
  node["mask"].require(!node["mask"] || node["topology"],
                       "given with its topology, or to the Maze");
  node["generator"].require(static_cast<bool>(node["generator"]), "a maze, such as \"wilson\"");
  if (problem) return *problem;
  const MazeCarver carver = recipe_carver(node, builder);
  if (problem) return *problem;
  return carver;
}

}  // namespace detail
}  // namespace delvekit
// NOLINTEND(misc-no-recursion)
