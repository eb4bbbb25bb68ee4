// The library's wrappers are compiled here, once, round an algorithm that is chosen at run time.
#include "plan.hpp"

#include <algorithm>

#include <delvekit/io/text.hpp>
#include <delvekit/watch.hpp>
#include <delvekit/world/endless.hpp>
#include <delvekit/world/shaped.hpp>

namespace studio {
namespace {

/// What a `dk::Recipe` of passes does.
struct Passes {
  std::vector<Step> steps;

  [[nodiscard]] dk::Problem validate(dk::Size size) const {
    for (const Step& step : steps) {
      if (dk::Problem problem = step.validate(size)) return problem;
    }
    return std::nullopt;
  }

  dk::Problem apply(dk::AnyCanvas auto& canvas) const {
    for (const Step& step : steps) {
      if (dk::Problem problem = step.run(canvas)) return problem;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool has(std::string_view name) const {
    return std::any_of(steps.begin(), steps.end(),
                       [=](const Step& step) { return step.info().name == name; });
  }
};

struct Generator {
  Step step;

  [[nodiscard]] dk::Problem validate(dk::Size size) const { return step.validate(size); }
  dk::Problem carve(dk::AnyCanvas auto& canvas) const { return step.run(canvas); }
};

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

/// What a `dk::Recipe` of a generator, shaped or not, and passes does.
class Program {
 public:
  explicit Program(const Plan& plan)
      : shaped_{.generator = {plan.generator}, .mask = mask_of(plan)}, passes_{plan.passes} {}

  [[nodiscard]] dk::Problem validate(dk::Size size) const {
    const dk::Problem problem =
        shaped_.mask.is_set() ? shaped_.validate(size) : shaped_.generator.validate(size);
    return problem ? problem : passes_.validate(size);
  }

  dk::Problem carve(dk::AnyCanvas auto& canvas) const {
    const dk::Problem problem =
        shaped_.mask.is_set() ? shaped_.carve(canvas) : shaped_.generator.carve(canvas);
    return problem ? problem : passes_.apply(canvas);
  }

 private:
  dk::Shaped<Generator> shaped_;
  Passes passes_;
};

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
  dk::Endless<Program> endless;
};

World::World(const Plan& plan) : state_(new State{dk::Endless(plan.seed, Program(plan))}) {}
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
    if (Passes{plan.passes}.has("Locks")) throw Refusal("an endless world cannot have locks");
    if (const dk::Problem problem = dk::validate_size(plan.size)) dk::fail(*problem);
    dk::Requirements("Endless").fits(plan.size, 1).enforce();
  } else if (const dk::Problem problem = dk::validate(plan.size, Program(plan))) {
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
    // A Program may fail, so it carves in a draft, which a lone generator can do without.
    const bool alone = plan.passes.empty() && !plan.shape;
    level.layout = alone ? plan.generator.generate(level.grid, rng)
                         : dk::generate(level.grid, rng, Program(plan));
  }
  level.notes = notes_of(plan);
  return level;
}

dk::Replay watch(const Plan& plan) {
  if (plan.window) throw Refusal("an endless world cannot be watched");
  dk::Rng rng(plan.seed);
  return dk::watch(plan.size, rng, Program(plan));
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
  const Passes recipe{passes};
  // A text map has no start.
  if (!level.layout && (recipe.has("Narrow") || recipe.has("Locks"))) {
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
  const Passes passes{plan.passes};
  const bool designed = plan.shape || passes.has("Narrow") || passes.has("Locks");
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
