// The commands that make, read or list one thing.
#include <delvekit/data/registry.hpp>

#include "input.hpp"
#include "maze.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

using studio::Level;
using studio::Step;
using Table = std::vector<std::vector<std::string>>;

std::string summaries(const std::vector<Step>& steps) {
  Table rows;
  for (const Step& step : steps) {
    rows.push_back({"", studio::dashed(step.info().name), std::string(step.info().summary)});
  }
  return to_table(rows, 3);
}

/// The members of a record follow it, indented.
// NOLINTNEXTLINE(misc-no-recursion): no option holds itself
void describe(const studio::Option& option, const std::string& name, Table& rows) {
  rows.push_back({"", name, option.text(), option.typed_range(), std::string(option.info.help)});
  if (option.info.name == "legend") return;
  const std::string indent(name.find_first_not_of(' ') + 2, ' ');
  for (const delvekit::OptionSpec& member : option.members) {
    describe({member}, indent + std::string(member.info.name), rows);
  }
}

std::string description(const Step& step) {
  const delvekit::Family family = step.info().family;
  const bool has_flags = family == delvekit::Family::maze || family == delvekit::Family::dungeon;
  Table rows{{"", "option", "default", "range", ""}};
  for (const studio::Option& option : step.options()) {
    const std::string name = studio::dashed(option.info.name);
    describe(option, has_flags && option.is_plain() ? "--" + name : name + '=', rows);
  }
  return studio::dashed(step.info().name) + ": " + std::string(step.info().summary) + '\n' +
         (rows.size() > 1 ? '\n' + to_table(rows, 5) : "");
}

/// The arguments with a floor's number in the name of each file: crypt-3.tmx for crypt.tmx.
Arguments for_floor(Arguments arguments, int floor) {
  bool prints = !arguments.get("output");
  for (Setting& setting : arguments.settings) {
    if (setting.name != "output") continue;
    for (std::string& name : setting.values) {
      const std::size_t stem = name.size() - fs::path(name).extension().string().size();
      is_stream(name) ? void(prints = true) : void(name.insert(stem, '-' + std::to_string(floor)));
    }
  }
  if (prints && !studio::same_name(arguments.get("format", "txt").text, "txt")) {
    throw studio::Refusal(
        "each floor is a file of its own; give -o FILE, or pick one with --floor");
  }
  return arguments;
}

}  // namespace

void generate(const Arguments& arguments) {
  const studio::Style style = style_of(arguments);
  const delvekit::Plan plan = plan_of(arguments);
  if (arguments.get("plan", "false").flag()) return print(plan.to_json());
  if (plan.has_topology()) return generate_maze(plan, arguments);
  const std::vector<int> floors = floors_of(arguments, plan);
  const bool is_stack = plan.floors() > 0 && !arguments.get("floor");
  std::vector<Output> outputs;
  outputs.reserve(floors.size());
  for (const int floor : floors) {
    outputs.emplace_back(is_stack ? for_floor(arguments, floor) : arguments);
  }
  const std::uint64_t seed = seed_of(arguments);
  if (arguments.get("cpp", "false").flag()) return print(studio::cpp_of(plan, seed, floors[0]));

  // All are made first, so that a floor that fails leaves no part of a stack behind.
  std::vector<Level> levels;
  for (const int floor : floors) {
    const Progress progress("generating " + studio::text_of(plan.size(floor)) + " tiles");
    levels.push_back(studio::make(plan, seed, style.coloring == studio::Coloring::order, floor));
  }
  std::vector<Written> files;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    // Without a heading, the floors would read back as one map.
    if (levels.size() > 1 && outputs[i].prints())
      files.push_back({"-", (i > 0 ? "\nfloor " : "floor ") + std::to_string(i) + '\n'});
    outputs[i].add_files(levels[i], with_solution(style, arguments, levels[i]), files);
  }
  write_files(files);
}

void convert(const Arguments& arguments) {
  const Output output(arguments);
  const studio::Style style = style_of(arguments);
  const std::optional<delvekit::Plan> changes = changes_of(arguments);
  Level level = map_to_convert(arguments, output);
  if (changes) {
    const std::uint64_t seed = seed_of(arguments);
    const Progress progress("applying the passes");
    studio::change(level, *changes, seed);
  }
  output.write(level, with_solution(style, arguments, level));
}

void solve(const Arguments& arguments) {
  const Output output(arguments);
  studio::Style style = style_of(arguments);
  const auto point = [&](std::string_view name) -> std::optional<delvekit::Point> {
    if (const auto setting = arguments.get(name)) return setting->point();
    return std::nullopt;
  };
  const Level level = map_of(arguments);
  const auto ends = studio::ends_of(level, point("from"), point("to"));
  if (!ends) throw studio::Refusal("the map has no walkable tile");
  {
    const Progress progress("solving");
    style.path = studio::solve(level, *ends);
  }
  const std::string way =
      "from " + studio::text_of(ends->from) + " to " + studio::text_of(ends->to);
  if (style.path.empty()) throw studio::Refusal("there is no way ", way);
  output.write(level, style);

  const std::size_t steps = style.path.size() - 1;
  const std::string result = std::to_string(steps) + (steps == 1 ? " step " : " steps ") + way;
  // A document on standard output must be all that is there.
  output.prints() && arguments.get("format") ? tell(result) : print(result + '\n');
}

void stats(const Arguments& arguments) {
  const bool json = arguments.get("json", "false").flag();
  const Level level = map_of(arguments);
  const std::vector<studio::Figure> figures = [&] {
    const Progress progress("measuring");
    return studio::figures_of(level);
  }();
  Table rows;
  std::string members;
  for (const studio::Figure& figure : figures) {
    const std::string name(figure.name);
    rows.push_back({name, figure.text()});
    members += (members.empty() ? "\"" : ", \"") + name + "\": " + figure.text();
  }
  print(json ? '{' + members + "}\n" : to_table(rows, 1));
}

void list(const Arguments& arguments) {
  using enum delvekit::Family;
  const auto name = arguments.get("name");
  std::string all;
  for (const auto& [family, title] : {std::pair{maze, "Mazes"},
                                      {dungeon, "Dungeons"},
                                      {design, "Designs, for a plan"},
                                      {pass, "Passes, for --pass"},
                                      {topology, "Topologies, for --topology"}}) {
    const std::vector<Step> steps = studio::steps_of(family);
    for (const Step& step : steps) {
      if (name && studio::same_name(step.info().name, name->text)) return print(description(step));
    }
    all.append(title).append("\n").append(summaries(steps)).append("\n");
  }
  if (name) name->refuse("one that 'delvekit list' shows");
  print(all + "'delvekit list NAME' shows the options of one.\n");
}

void schema(const Arguments& /*arguments*/) { print(delvekit::Registry::standard().schema()); }

}  // namespace cli
