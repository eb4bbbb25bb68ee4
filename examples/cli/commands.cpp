// The commands that make, read or list one thing.
#include "input.hpp"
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

std::string description(const Step& step) {
  const bool pass = step.info().family == delvekit::Family::pass;
  Table rows{{"", "option", "default", "range", ""}};
  for (const studio::Option& option : step.options()) {
    const std::string name = studio::dashed(option.info.name);
    rows.push_back({"", pass ? name + '=' : "--" + name, option.text(), option.range(),
                    std::string(option.info.help)});
  }
  return studio::dashed(step.info().name) + ": " + std::string(step.info().summary) + '\n' +
         (rows.size() > 1 ? '\n' + to_table(rows, 5) : "");
}

}  // namespace

void generate(const Arguments& arguments) {
  const Output output(arguments);
  const studio::Style style = style_of(arguments);
  const studio::Plan plan = plan_of(arguments);
  if (arguments.get("cpp", "false").flag()) return print(studio::cpp_of(plan));
  const Level level = [&] {
    const Progress progress("generating " + studio::text_of(plan.size) + " tiles");
    return studio::make(plan, style.coloring == studio::Coloring::order);
  }();
  output.write(level, with_solution(style, arguments, level));
}

void convert(const Arguments& arguments) {
  const Output output(arguments);
  const studio::Style style = style_of(arguments);
  const std::vector<Step> passes = passes_of(arguments);
  Level level = map_to_convert(arguments, output);
  if (!passes.empty()) {
    const std::uint64_t seed = seed_of(arguments);
    const Progress progress("applying the passes");
    studio::change(level, passes, seed);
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
  const auto name = arguments.get("name");
  if (!name) {
    return print("Mazes\n" + summaries(studio::mazes()) + "\nDungeons\n" +
                 summaries(studio::dungeons()) + "\nPasses, for --pass\n" +
                 summaries(studio::passes()) +
                 "\n'delvekit list NAME' shows the options of one.\n");
  }
  for (const std::vector<Step>& steps : {studio::generators(), studio::passes()}) {
    for (const Step& step : steps) {
      if (studio::same_name(step.info().name, name->text)) return print(description(step));
    }
  }
  name->refuse("one that 'delvekit list' shows");
}

}  // namespace cli
