// The library's wrappers are compiled here, once, round an algorithm that is chosen at run time.
#include "plan.hpp"

#include <algorithm>

#include <delvekit/io/text.hpp>
#include <delvekit/passes/recipe.hpp>
#include <delvekit/watch.hpp>
#include <delvekit/world/endless.hpp>
#include <delvekit/world/shaped.hpp>

namespace studio {
namespace {

dk::AnyPass pass_of(const std::vector<Step>& steps) {
  dk::AnyPass all;
  for (const Step& step : steps) all.then(step.as_pass());
  return all;
}

bool has(const std::vector<Step>& steps, std::string_view name) {
  return std::any_of(steps.begin(), steps.end(),
                     [=](const Step& step) { return step.info().name == name; });
}

/// Whatever else the catalog has is in level_design.hpp.
bool is_in_main_header(const Step& step) {
  constexpr std::array names{"Bsp",   "RoomPacker", "RoomsAndMazes", "Scatter", "Rogue",
                             "Caves", "Drunkard",   "Connect",       "Braid",   "Prune",
                             "Loops", "Holes",      "Pillars",       "Widen",   "Thicken"};
  return step.info().family == dk::Family::maze ||
         std::find(names.begin(), names.end(), step.info().name) != names.end();
}

dk::Mask mask_of(const Plan& plan) {
  if (!plan.shape) return {};
  if (!plan.shape->drawing) return dk::Mask::ellipse(plan.size);
  return dk::Mask(*plan.shape->drawing).stretched(plan.size);
}

std::string cpp_of(const Shape& shape) {
  if (!shape.drawing) return "dk::Mask::ellipse(grid.size())";
  return "dk::Mask(dk::from_text(R\"(\n" + dk::to_text(*shape.drawing) +
         ")\").value()).stretched(grid.size())";
}

dk::AnyGenerator generator_of(const Plan& plan) {
  dk::AnyGenerator whole = plan.generator.as_generator();
  if (plan.shape) whole = dk::Shaped<dk::AnyGenerator>{.generator = whole, .mask = mask_of(plan)};
  if (!plan.passes.empty()) whole = dk::Recipe{whole, pass_of(plan.passes)};
  return whole;
}

std::string text_of(const std::vector<Step>& steps) {
  std::string text;
  for (const Step& step : steps) text += (text.empty() ? "" : "; ") + step.text();
  return text;
}

std::string text_of(std::array<std::int64_t, 2> corner) {
  return std::to_string(corner[0]) + ',' + std::to_string(corner[1]);
}

std::vector<Note> notes_of(const Plan& plan) {
  std::vector<Note> notes{{"generator", plan.generator.text()},
                          {"seed", std::to_string(plan.seed)}};
  if (!plan.passes.empty()) notes.push_back({"passes", text_of(plan.passes)});
  if (plan.shape) notes.push_back({"mask", plan.shape->drawing ? "drawn" : "circle"});
  if (plan.window) notes.push_back({"endless", text_of(*plan.window)});
  return notes;
}

}  // namespace

struct World::State {
  dk::Endless<dk::AnyGenerator> endless;
};

World::World(const Plan& plan) : state_(new State{dk::Endless(plan.seed, generator_of(plan))}) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Level World::window(std::int64_t x, std::int64_t y, dk::Size size) const {
  Level level{dk::Grid(size.width, size.height)};
  state_->endless.fill(level.grid, x, y);
  return level;
}

void validate(const Plan& plan) {
  if (plan.window) {
    if (plan.shape) throw Refusal("an endless world cannot have a mask");
    if (has(plan.passes, "Locks")) throw Refusal("an endless world cannot have locks");
    if (const dk::Problem problem = dk::validate_size(plan.size)) dk::fail(*problem);
    dk::Requirements("Endless").fits(plan.size, 1).enforce();
  } else if (const dk::Problem problem = dk::validate(plan.size, generator_of(plan))) {
    dk::fail(*problem);
  }
}

Level make(const Plan& plan, bool with_order) {
  validate(plan);
  Level level;
  if (plan.window) {
    level = World(plan).window((*plan.window)[0], (*plan.window)[1], plan.size);
  } else if (with_order) {
    dk::Replay replay = watch(plan);
    replay.finish();
    level = level_of(replay);
  } else {
    dk::Rng rng(plan.seed);
    level.grid = dk::Grid(plan.size.width, plan.size.height);
    level.layout = dk::generate(level.grid, rng, generator_of(plan));
  }
  level.notes = notes_of(plan);
  return level;
}

dk::Replay watch(const Plan& plan) {
  if (plan.window) throw Refusal("an endless world cannot be watched");
  dk::Rng rng(plan.seed);
  return dk::watch(plan.size, rng, generator_of(plan));
}

Level level_of(const dk::Replay& replay) {
  Level level{replay.grid()};
  if (replay.done()) level.layout = replay.layout();
  level.order.reserve(static_cast<std::size_t>(level.grid.size().area()));
  for (int y = 0; y < level.grid.height(); ++y) {
    for (int x = 0; x < level.grid.width(); ++x) level.order.push_back(replay.changed_at({x, y}));
  }
  return level;
}

void change(Level& level, const std::vector<Step>& passes, std::uint64_t seed) {
  const dk::AnyPass recipe = pass_of(passes);
  // A text map has no start.
  if (!level.layout && (has(passes, "Narrow") || has(passes, "Locks"))) {
    if (const std::optional<Ends> ends = ends_of(level)) level.layout.emplace().start = ends->from;
  }
  dk::Rng rng(seed);
  if (level.layout) {
    dk::apply(level.grid, rng, *level.layout, recipe);
  } else {
    dk::apply(level.grid, rng, recipe);
  }
  std::erase_if(level.notes, [](const Note& note) { return note.name == "changed by"; });
  level.notes.push_back({"changed by", text_of(passes) + " (seed " + std::to_string(seed) + ')'});
}

std::string cpp_of(const Plan& plan) {
  std::string algorithm = plan.generator.cpp();
  if (plan.shape) {
    algorithm = "dk::Shaped<dk::" + std::string(plan.generator.info().name) +
                ">{.generator = " + algorithm + ", .mask = " + cpp_of(*plan.shape) + '}';
  }
  for (const Step& pass : plan.passes) algorithm += ", " + pass.cpp();
  if (!plan.passes.empty()) algorithm = "dk::Recipe{" + algorithm + '}';
  const std::string seed = std::to_string(plan.seed) + (plan.seed > INT64_MAX ? "U" : "");
  const bool designed = plan.shape || !is_in_main_header(plan.generator) ||
                        !std::all_of(plan.passes.begin(), plan.passes.end(), is_in_main_header);
  const std::string grid =
      std::string("#include <delvekit/") + (designed ? "level_design" : "delvekit") +
      ".hpp>\nnamespace dk = delvekit;\n\ndk::Grid grid(" + std::to_string(plan.size.width) + ", " +
      std::to_string(plan.size.height) + ");\n";
  if (!plan.window) {
    return grid + "dk::Rng rng(" + seed + ");\ndk::Layout level = dk::generate(grid, rng, " +
           algorithm + ");\n";
  }
  const auto [x, y] = *plan.window;
  // The least number has no literal: its digits alone are too large.
  const auto literal = [](std::int64_t n) {
    return n == INT64_MIN ? "INT64_MIN" : std::to_string(n);
  };
  return grid + "dk::Endless world(" + seed + ", " + algorithm + ");\nworld.fill(grid, " +
         literal(x) + ", " + literal(y) + ");\n";
}

}  // namespace studio
