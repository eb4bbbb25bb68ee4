#include <algorithm>

#include <delvekit/data/plan.hpp>
#include <delvekit/topologies/generate.hpp>
#include <delvekit/world/endless.hpp>
#include <delvekit/world/floors.hpp>

#include "designs.hpp"
#include "latest.hpp"
#include "maze_plan.hpp"
#include "plan_checker.hpp"

namespace delvekit {
namespace detail {

/// A plan's level, or one of its floors.
struct PlannedLevel {
  /// With its mask, its prefabs and its passes.
  AnyGenerator whole{};
  AnyPass passes{};
  bool has_generator = false;
  /// Whether the plan gave the size.
  bool has_size = false;
  Size size = Plan::usual_size;
  double runs = 1;
  PlanLimits limits{};

  /// A run costs something even on the smallest grid.
  [[nodiscard]] Problem validate_work(std::int64_t tiles) const {
    if (runs * static_cast<double>(larger<std::int64_t>(tiles, 1024)) <=
        static_cast<double>(limits.max_work)) {
      return std::nullopt;
    }
    return Error("the plan may run over ", tiles, " tiles ",
                 static_cast<std::int64_t>(smaller(runs, 1e18)), " times, which is past max_work, ",
                 limits.max_work, "; lower its size, tries or counts");
  }

  [[nodiscard]] Problem validate(Size grid) const {
    if (!has_generator) return Error("the plan has no generator; give it one, such as \"bsp\"");
    if (Problem problem = validate_work(grid.area())) return problem;
    return whole.validate(grid);
  }

  /// What is wrong with it on any grid. If the plan states no size, a game may give it any. An
  /// error then counts only if a very different size gives the same one.
  [[nodiscard]] Problem validate_options() const {
    const auto at = [&](Size grid) {
      return has_generator ? delvekit::validate(grid, *this) : passes.validate(grid);
    };
    Problem problem = at(size);
    if (!problem || has_size || validate_work(size.area())) return problem;
    // Only the last part of the message is compared, since wrappers put sizes before it. An error
    // about a point never counts: the point may fit a larger grid.
    const std::string_view why = problem->what();
    const std::string_view cause = why.substr(why.rfind(": ") + 1);
    const std::size_t first = cause.find('(') + 1;
    const bool has_point =
        numbers_in<int, 2>(cause.substr(first, cause.find(')', first) - first), ",").has_value();
    const Problem again = has_point ? std::nullopt : at({257, 255});
    return again && std::string_view(again->what()).ends_with(cause) ? problem : std::nullopt;
  }

  [[nodiscard]] bool may_fail() const noexcept { return whole.may_fail(); }

  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    return whole.carve(canvas);
  }
};

/// Only its passes, within the same limit on work.
struct PlannedPasses {
  PlannedLevel level;

  [[nodiscard]] Problem validate(Size size) const {
    if (Problem problem = level.validate_work(size.area())) return problem;
    return level.passes.validate(size);
  }

  template <AnyCanvas C>
  Problem apply(C& canvas) const {
    return level.passes.apply(canvas);
  }
};

/// `json` has all the members that the design was read from.
inline PlannedLevel planned(LevelDesign design, const Node& json, const Builder& builder,
                            const PlanLimits& limits) {
  PlannedLevel level{.whole = design.generator,
                     .has_generator = static_cast<bool>(json["generator"]),
                     .has_size = design.size.has_value(),
                     .limits = limits};
  if (design.mask.drawing) level.size = design.mask.drawing->size();
  level.size = design.size.value_or(level.size);
  if (const Problem problem = validate_size(level.size)) json["size"].report(problem->what());
  json["size"].require(level.size.area() <= limits.max_tiles,
                       "at most " + std::to_string(limits.max_tiles) + " tiles (max_tiles)");
  const Options options = Registry::plan_options();
  level.runs = runs_of(*json, options.first(options.size() - 1), builder.registry);

  if (json["mask"] || !design.prefab.empty()) {
    level.whole = generator_of(ShapedDesign{.generator = level.whole,
                                            .mask = design.mask,
                                            .prefabs = design.prefab,
                                            .holds_mask = has_mask(*json["generator"])});
  }
  if (has_own_locks(*json["generator"], builder.registry)) design.locks.reset();
  if (builder.has_floors && design.locks == 0) design.locks.reset();
  const std::vector<AnyPass> passes = passes_of(design, builder);
  for (const AnyPass& pass : passes) level.passes.then(pass);
  if (!passes.empty()) level.whole = generator_of(RecipeDesign{level.whole, passes});
  return level;
}

}  // namespace detail

struct Plan::State {
  using World = Endless<detail::PlannedLevel>;

  JsonValue json = JsonValue::of_object();
  detail::PlannedLevel level{};
  std::vector<detail::PlannedLevel> floors{};
  FloorsOptions stairs{};
  std::optional<std::uint64_t> seed{};
  std::optional<detail::EndlessDesign> endless{};
  detail::Latest<std::uint64_t, World> world{};
  Result<detail::MazeCarver> carver = Error("the plan is empty");
  /// On its topology, with every wall standing.
  std::optional<Maze> maze{};

  [[nodiscard]] const detail::PlannedLevel& on(int floor) const noexcept {
    if (floors.empty()) return level;
    return floors[detail::smaller(static_cast<std::size_t>(detail::larger(floor, 0)),
                                  floors.size() - 1)];
  }

  Problem build(const Registry& registry, const PlanLimits& limits) {
    Problem problem;
    const detail::Node node(json, problem);
    detail::Builder builder{registry, static_cast<bool>(json["floors"])};
    detail::PlanDesign design;
    detail::assign_members(design, node, builder);
    if (problem) return problem;
    level = planned(design, node, builder, limits);
    if (design.seed) seed = design.seed->value;
    endless = design.endless;
    stairs.stairs_area = design.stairs_area;
    carver = maze_carver_of(json, builder);
    if (design.topology) return problem ? problem : build_maze(design, node, limits);
    if (builder.has_floors) {
      node["endless"].require(!endless, "left out of a plan with floors");
      build_floors(design, node, builder, limits);
      return problem ? problem : Floors::validate(floors.back().size, stairs);
    }
    node["stairs_area"].require(!design.stairs_area, "left out of a plan with no floors");
    node["generator"].require(level.has_generator || json["pass"] || json["locks"],
                              "a generator, such as \"bsp\"");
    if (problem) return problem;
    return endless ? validate_world() : level.validate_options();
  }

  Problem build_maze(const detail::PlanDesign& design, const detail::Node& node,
                     const PlanLimits& limits) {
    if (!carver) return carver.error();
    if (node["size"]) return Error("size: a topology has its own; give it columns and rows");
    const std::int64_t tiles = 16 * design.topology->cells;
    if (tiles > limits.max_tiles) {
      return Error("topology: it has more than ", limits.max_tiles / 16, " cells (max_tiles)");
    }
    if (Problem problem = level.validate_work(tiles)) return problem;
    const Mask mask = design.mask.drawing      ? Mask(*design.mask.drawing)
                      : design.mask.is_ellipse ? Mask::ellipse({257, 257})
                                               : Mask();
    Result<Maze> made = design.topology->make(mask);
    if (!made) return Error("topology: ", made.error().what());
    maze = std::move(*made);
    if (const Problem problem = carver->problem(*maze))
      return Error("generator: ", problem->what());
    // A random walk takes about the square of the steps that it is to get away.
    const double across = carver->wanders ? detail::steps_across(*maze) : 0;
    if (level.runs * across * across > static_cast<double>(limits.max_work)) {
      return Error("generator: a random walk over a maze ", static_cast<int>(across),
                   " cells long is past max_work, ", limits.max_work,
                   "; take another, such as kruskal");
    }
    return level.validate({3, 3});
  }

  void build_floors(const detail::LevelDesign& above, const detail::Node& node,
                    detail::Builder& builder, const PlanLimits& limits) {
    std::int64_t tiles_left = limits.max_tiles;
    const auto add = [&](const detail::Node& place, detail::PlannedLevel floor, int repeat) {
      if (!floor.has_generator)
        place.member("generator", {}).refuse("a generator, such as \"bsp\"");
      floor.has_size = true;
      if (place.failed()) return;
      // Each is checked at its size, and keeps its masks.
      tiles_left -= floor.size.area();
      if (tiles_left < 0) {
        return place.report("the entries of floors have more than " +
                            std::to_string(limits.max_tiles) +
                            " tiles together (max_tiles); one with a repeat counts once");
      }
      if (const Problem problem = floor.validate_options()) {
        // A step of the floor's own has said where it is.
        const std::string_view why = problem->what();
        place.place().empty() || why.starts_with(place.place()) ? place.report(*problem)
                                                                : place.report(why);
      }
      floors.insert(floors.end(), static_cast<std::size_t>(repeat), floor);
      stairs.sizes.insert(stairs.sizes.end(), static_cast<std::size_t>(repeat), floor.size);
    };
    if (json["floors"].is_scalar()) return add(node, level, node["floors"].whole(1, INT_MAX));
    node["floors"].items([&](const detail::Node& item) {
      detail::FloorDesign floor{above};
      detail::assign_members(floor, item, builder);
      JsonValue whole = JsonValue::of_object();
      for (const JsonValue& member : json.items) {
        if (member.name != "floors") whole.items.push_back(member);
      }
      for (const JsonValue& member : item->items) whole.set(member.name, member);
      // A designed floor has its own rooms and locks, and would refuse those of the plan.
      if (detail::is_designed(whole["generator"])) {
        if (!item["prefab"]) floor.prefab.clear();
        if (!item["locks"]) floor.locks.reset();
      }
      if (!item.failed())
        add(item, planned(floor, item.holding(whole), builder, limits), floor.repeat);
    });
  }

  [[nodiscard]] Problem validate_world() const {
    if (json["mask"]) return Error("an endless world cannot have a mask");
    if (json["locks"]) return Error("an endless world cannot have locks");
    if (Problem problem = validate_window(endless->corner, level.size)) return problem;
    const EndlessOptions& options = endless->options;
    const auto chunks = detail::plan_chunks(0, options.chunk_size, options.gated, level, {});
    return chunks ? std::nullopt : Problem(chunks.error());
  }

  [[nodiscard]] Problem validate_window(detail::FarPoint corner, Size size) const {
    if (Problem problem = validate_size(size)) return problem;
    if (Problem problem = Requirements("Endless").fits(size, 1).problem()) return problem;
    if (size.area() > level.limits.max_tiles) {
      return Error("a ", size, " window has more than ", level.limits.max_tiles,
                   " tiles (max_tiles)");
    }
    if (corner[0] > INT64_MAX - (size.width - 1) || corner[1] > INT64_MAX - (size.height - 1)) {
      return Error("Endless: the window reaches past the largest coordinate, 2^63 - 1");
    }
    const std::int64_t margin = 2 * std::clamp(endless->options.chunk_size, 0, 1024);
    return level.validate_work((size.width + margin) * (size.height + margin));
  }

  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    if (floors.empty()) return level.carve(canvas);
    const detail::PlannedLevel& floor =
        on(canvas.context() != nullptr ? canvas.context()->depth.value_or(0) : 0);
    if (Problem problem = floor.validate(canvas.size())) return problem;
    return floor.carve(canvas);
  }
};

Result<Plan> Plan::from_json(std::string_view text, const PlanOptions& options) {
  const std::size_t most = options.limits.max_bytes;
  if (text.size() > most) return Error("the plan has more than ", most, " bytes (max_bytes)");
  const Result<JsonValue> json = JsonValue::parse(text, most / 16);
  if (!json) return json.error();
  return from_value(*json, options);
}

Result<Plan> Plan::from_value(const JsonValue& json, const PlanOptions& options) {
  const Registry& registry = options.registry != nullptr ? *options.registry : Registry::standard();
  Result<JsonValue> checked = detail::checked_plan(json, registry, options);
  if (!checked) return checked.error();
  const auto state = std::make_shared<State>();
  state->json = std::move(*checked);
  if (const Problem problem = state->build(registry, options.limits)) return *problem;
  Plan plan;
  plan.state_ = state;
  return plan;
}

const Plan::State& Plan::state() const noexcept {
  if (state_) return *state_;
  static const State empty;
  return empty;
}

std::string Plan::to_json() const { return state().json.pretty(); }
const JsonValue& Plan::to_value() const noexcept { return state().json; }
Size Plan::size(int floor) const noexcept {
  // As in Floors, whose own size is that of the last.
  return state().on(floor < 0 ? INT_MAX : floor).size;
}
std::optional<std::uint64_t> Plan::seed() const noexcept { return state().seed; }
bool Plan::has_topology() const noexcept { return state().maze.has_value(); }
int Plan::floors() const noexcept { return static_cast<int>(state().floors.size()); }
Floors Plan::stack(std::uint64_t seed) const { return {seed, size(INT_MAX), state().stairs}; }

std::optional<std::array<std::int64_t, 2>> Plan::corner() const noexcept {
  if (!state().endless) return std::nullopt;
  return state().endless->corner;
}

Result<LevelData> Plan::make(std::uint64_t seed, int floor) const {
  if (has_topology()) return Error("the plan has a topology, and so no tiles; use make_maze");
  if (floor < 0 || floor >= detail::larger(floors(), 1)) {
    return Error("there is no floor ", floor, "; the plan has ", floors(), ", counted from 0");
  }
  const detail::PlannedLevel& level = state().on(floor);
  if (const auto at = corner()) {
    Result<Grid> tiles = window(seed, (*at)[0], (*at)[1], level.size);
    if (!tiles) return tiles.error();
    return LevelData{std::move(*tiles)};
  }
  if (const Problem problem = delvekit::validate(level.size, level)) return *problem;
  LevelData made{Grid(level.size.width, level.size.height)};
  if (floors() > 0) {
    Result<Floor> result = stack(seed).try_generate(made.grid, floor, level);
    if (!result) return Error("floor ", floor, ": ", result.error().what());
    made.layout = std::move(result->layout);
  } else {
    Result<Layout> result = try_generate(made.grid, Rng(seed), level);
    if (!result) return result.error();
    made.layout = std::move(*result);
  }
  return made;
}

Result<Maze> Plan::make_maze(std::uint64_t seed) const {
  if (!has_topology()) return Error("the plan has no topology; give it one, such as \"hexagons\"");
  Maze maze = *state().maze;
  if (const Problem problem = try_generate(maze, Rng(seed), *this)) return *problem;
  return maze;
}

Problem detail::OnMaze<Plan>::problem(const Maze& maze, const Plan& plan) {
  const Plan::State& state = plan.state();
  if (!state.carver) return state.carver.error();
  if (Problem problem = state.level.validate_work(16 * std::int64_t{maze.cells()})) return problem;
  return state.carver->problem(maze);
}

void detail::OnMaze<Plan>::carve(Maze& maze, Rng& rng, const Plan& plan) {
  plan.state().carver->run(maze, rng);
}

Result<Grid> Plan::window(std::uint64_t seed, std::int64_t x, std::int64_t y, Size size) const {
  const State& it = state();
  if (!it.endless) return Error("the plan is no endless world; give it \"endless\": \"0,0\"");
  if (const Problem problem = it.validate_window({x, y}, size)) return *problem;
  const auto open = [&] {
    return std::make_shared<State::World>(seed, it.level, it.endless->options);
  };
  Grid grid(size.width, size.height);
  it.world.get(seed, open)->fill(grid, x, y);
  return grid;
}

AnyPass Plan::passes() const { return detail::PlannedPasses{state().level}; }

Problem Plan::validate(Size size) const {
  // Which floor is meant is known only to `carve`.
  for (const detail::PlannedLevel& floor : state().floors) {
    if (!floor.validate(size)) return std::nullopt;
  }
  return state().on(0).validate(size);
}

bool Plan::may_fail() const noexcept { return floors() > 0 || state().level.may_fail(); }
Problem Plan::carve(Canvas& canvas) const { return state().carve(canvas); }
Problem Plan::carve(WatchedCanvas& canvas) const { return state().carve(canvas); }

}  // namespace delvekit
