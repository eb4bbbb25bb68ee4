#include "making.hpp"

#include <algorithm>

#include <delvekit/watch.hpp>

namespace studio {
namespace {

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

/// Whether a few words say all of it: a generator, passes, a mask and a window.
bool is_plain(const dk::Plan& plan) {
  const dk::JsonValue& json = plan.to_value();
  const std::vector<Step> passes = passes_of(plan);
  const dk::JsonValue& endless = json["endless"];
  return json["generator"] && Step(json["generator"]).is_plain() && !json["prefab"] &&
         !json["floors"] && !json["topology"] && !endless["chunk_size"] && !endless["gated"] &&
         std::all_of(passes.begin(), passes.end(), [](const Step& it) { return it.is_plain(); });
}

std::string text_of(const std::vector<Step>& steps) {
  std::string text;
  for (const Step& step : steps) text += (text.empty() ? "" : "; ") + step.text();
  return text;
}

/// With a delimiter that the text does not hold.
std::string raw_string(const std::string& text) {
  std::string mark;
  for (int i = 0; text.find(')' + mark + '"') != std::string::npos; ++i) {
    mark = "json" + std::to_string(i);
  }
  return "R\"" + mark + "(\n" + text + ')' + mark + '"';
}

std::string cpp_of_mask(const dk::JsonValue& mask) {
  if (mask.is_scalar()) return "dk::Mask::ellipse(grid.size())";
  std::string rows;
  for (const dk::JsonValue& row : mask.items) rows += row.text + '\n';
  return "dk::Mask(dk::from_text(" + raw_string(rows) + ").value()).stretched(grid.size())";
}

}  // namespace

dk::Plan plan_of(const Step& generator, dk::Size size) {
  dk::JsonValue plan = dk::JsonValue::of_object();
  plan.set("generator", generator.json());
  plan.set("size", dk::JsonValue::of_text(studio::text_of(size)));
  return dk::Plan::from_value(plan, {.limits = no_limits}).value();
}

std::vector<Step> passes_of(const dk::Plan& plan) {
  std::vector<Step> passes;
  for (const dk::JsonValue& pass : plan.to_value()["pass"].items) passes.emplace_back(pass);
  if (const dk::JsonValue& count = plan.to_value()["locks"]) {
    passes.push_back(Step::pass("locks count=" + count.text));
  }
  return passes;
}

std::vector<Note> notes_of(const dk::Plan& plan, std::uint64_t seed, int floor) {
  const dk::JsonValue& json = plan.to_value();
  std::vector<Note> notes{is_plain(plan) ? Note{"generator", Step(json["generator"]).text()}
                                         : Note{"plan", json.dump()},
                          {"seed", std::to_string(seed)}};
  if (plan.floors() > 0) notes.push_back({"floor", std::to_string(floor)});
  if (!is_plain(plan)) return notes;
  if (const auto passes = passes_of(plan); !passes.empty()) {
    notes.push_back({"passes", text_of(passes)});
  }
  if (json["mask"]) notes.push_back({"mask", json["mask"].is_scalar() ? "circle" : "drawn"});
  if (const auto at = plan.corner()) {
    notes.push_back({"endless", std::to_string((*at)[0]) + ',' + std::to_string((*at)[1])});
  }
  return notes;
}

Level make(const dk::Plan& plan, std::uint64_t seed, bool with_order, int floor) {
  Level level;
  if (with_order && !plan.corner()) {
    dk::Replay replay = watch(plan, seed);
    replay.finish();
    level = level_of(replay);
  } else {
    dk::LevelData made = plan.make(seed, floor).value();
    level = {std::move(made.grid), std::move(made.layout)};
  }
  level.notes = notes_of(plan, seed, floor);
  return level;
}

dk::Replay watch(const dk::Plan& plan, std::uint64_t seed) {
  if (plan.corner()) throw Refusal("an endless world cannot be watched");
  if (plan.floors() > 0)
    throw Refusal("a stack of floors cannot be watched, nor coloured by order");
  if (plan.has_topology()) throw Refusal("a maze on a topology cannot be watched");
  return dk::watch(plan.size(), dk::Rng(seed), plan);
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

void change(Level& level, const dk::Plan& plan, std::uint64_t seed) {
  const std::vector<Step> passes = passes_of(plan);
  // A text map has no start.
  if (!level.layout && (has(passes, "Narrow") || has(passes, "WideWays") || has(passes, "Locks"))) {
    if (const std::optional<Ends> ends = ends_of(level)) level.layout.emplace().start = ends->from;
  }
  if (level.layout) {
    dk::apply(level.grid, dk::Rng(seed), *level.layout, plan.passes());
  } else {
    dk::apply(level.grid, dk::Rng(seed), plan.passes());
  }
  std::erase_if(level.notes, [](const Note& note) { return note.name == "changed by"; });
  level.notes.push_back({"changed by", text_of(passes) + " (seed " + std::to_string(seed) + ')'});
}

std::string cpp_of(const dk::Plan& plan, std::uint64_t seed, int floor) {
  const std::string number = std::to_string(seed) + (seed > INT64_MAX ? "U" : "");
  const auto opening = [](const std::string& header) {
    return "#include <delvekit/" + header + ".hpp>\nnamespace dk = delvekit;\n\n";
  };
  const dk::JsonValue& json = plan.to_value();
  if (!is_plain(plan)) {
    const std::string read = opening("data/plan") + "dk::Plan plan = dk::Plan::from_json(" +
                             raw_string(plan.to_json()) + ").value();\n";
    if (plan.has_topology()) {
      return "#include <delvekit/topologies.hpp>\n" + read + "dk::Maze maze = plan.make_maze(" +
             number + ").value();\n";
    }
    return read + "dk::LevelData level = plan.make(" + number +
           (plan.floors() > 0 ? ", " + std::to_string(floor) : "") + ").value();\n";
  }

  const Step generator(json["generator"]);
  const std::vector<Step> passes = passes_of(plan);
  std::string algorithm = generator.cpp();
  if (json["mask"]) {
    algorithm = "dk::Shaped<dk::" + std::string(generator.info().name) +
                ">{.generator = " + algorithm + ", .mask = " + cpp_of_mask(json["mask"]) + '}';
  }
  for (const Step& pass : passes) algorithm += ", " + pass.cpp();
  if (!passes.empty()) algorithm = "dk::Recipe{" + algorithm + '}';
  const bool designed = json["mask"] || !is_in_main_header(generator) ||
                        !std::all_of(passes.begin(), passes.end(), is_in_main_header);
  const std::string grid = opening(designed ? "level_design" : "delvekit") + "dk::Grid grid(" +
                           std::to_string(plan.size().width) + ", " +
                           std::to_string(plan.size().height) + ");\n";
  if (!plan.corner()) {
    return grid + "dk::Rng rng(" + number + ");\ndk::Layout level = dk::generate(grid, rng, " +
           algorithm + ");\n";
  }
  const auto [x, y] = *plan.corner();
  // The least number has no literal: its digits alone are too large.
  const auto literal = [](std::int64_t n) {
    return n == INT64_MIN ? "INT64_MIN" : std::to_string(n);
  };
  return grid + "dk::Endless world(" + number + ", " + algorithm + ");\nworld.fill(grid, " +
         literal(x) + ", " + literal(y) + ");\n";
}

}  // namespace studio
