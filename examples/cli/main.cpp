// The delvekit command: its subcommands and their settings. docs/command-line.md is its manual.
#include <algorithm>
#include <csignal>
#include <new>

#include <CLI/CLI.hpp>
#include <studio/step.hpp>

#include "arguments.hpp"
#include "config.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

enum class Takes { nothing, one, many, word, words };  // the last two are given by position

struct Parameter {
  std::string name;
  Takes takes = Takes::one;
  std::string value{};
  std::string help{};
};

using Parameters = std::vector<Parameter>;

struct Group {
  std::string title;
  Parameters parameters;
};

struct Command {
  std::string name;
  void (*run)(const Arguments&);
  std::string help;
  std::vector<Group> groups;
};

std::vector<Command> commands() {
  using enum Takes;
  const Parameter config{"config", one, "FILE",
                         "A plan or other settings; the command line overrides them"};
  const Parameter size{"size", one, "WxH", "In tiles (61x31)"};
  const Parameter seed{"seed", one, "N|WORD", "As in dk::Rng(N); picked and reported if not given"};
  const Parameter pass{"pass", many, "'NAME OPTION=VALUE...'", "Change the level; repeat for more"};
  const Parameter locks{"locks", one, "N", "Add locks and their keys, after the passes"};
  const Parameter legend{"legend", many, "KIND=SYMBOLS", "How a file writes a kind, as in wall=@T"};
  const Parameter map_scale{"map-scale", one, "N", "Pixels a tile in a PNG that is read"};
  const Group level{
      "Level",
      {{"generator", word, "", "One that 'delvekit list' shows"},
       size,
       seed,
       pass,
       locks,
       {"mask", one, "circle|MAP", "Stay inside a circle, or the walkable tiles of a map"},
       {"prefab", many, "FILE", "Place a hand-made room; repeat for more"},
       legend,
       map_scale,
       {"endless", one, "X,Y", "Show the endless world from this top left tile"},
       {"topology", one, "'NAME OPTION=VALUE...'", "Carve a maze on hexagons, rings or the like"},
       {"puzzle", one, "N", "Place a maze's exit about this many steps from its entrance"},
       {"floors", one, "N", "Make a stack of floors, whose stairs line up"},
       {"floor", one, "N", "Only this one of them, counted from 0"},
       {"stairs-area", one, "X,Y,W,H", "Where their stairs may be"},
       config}};
  const Group map{
      "Map",
      {{"map", word, "", "Text, CSV, PNG, Moving AI, Tiled or JSON; standard input if not given"},
       legend,
       map_scale,
       config}};
  const Group look{
      "Look",
      {{"palette", one, "NAME", "dusk, paper, blueprint or moss"},
       {"color-by", one, "WHAT", "tile, room, role, region, distance or order"},
       {"walls", one, "STYLE", "block, or thin for a maze"},
       {"scale", one, "N", "Pixels a tile (8, or less for a large map)"},
       {"solution", nothing, "", "Draw the walk from the start to the exit"},
       {"graph", nothing, "", "Draw the room graph, roles and order of play, in PNG and SVG"},
       {"spots", nothing, "", "Show the start, goal, locks and keys in text; =false hides them"}}};
  const Group files{
      "Files",
      {{"output", many, "FILE", "A txt, png, svg, tmx, tmj or json file; repeat for more"},
       {"format", one, "NAME", "The format for standard output or another extension"},
       {"title", one, "TEXT", "Stored in SVG, JSON and Tiled maps"},
       {"page", one, "a4|letter", "Fit an SVG or a PNG to a sheet of paper"},
       {"tileset", one, "FILE", "Your tileset for Tiled: a tsx, tsj or png file"},
       {"tile-size", one, "WxH", "The pixels in one of its tiles"},
       {"tile-ids", many, "KIND=ID,...", "Its tiles, as in wall=17,floor=4,hole=none"},
       {"autotile", nothing, "", "Give each wall the tile that joins up with its neighbours"},
       {"wall-ids", one, "ID,FIRST-LAST,...", "The 16 or 47 tiles for that, in your tileset"},
       {"tile-margin", one, "N", "The pixels round the tiles of a png"},
       {"tile-spacing", one, "N", "The pixels between them"}}};
  const Group ends{"Walk",
                   {{"from", one, "X,Y", "Where to begin (the start)"},
                    {"to", one, "X,Y", "Where to end (the exit, or the furthest tile)"}}};
  const Group pages{"Sheet",
                    {{"output", one, "FILE", "The png file; the terminal if not given"},
                     {"count", one, "N", "How many seeds, counting up (12)"},
                     {"across", one, "N", "How many in a row"}}};
  return {
      {"generate",
       generate,
       "Make a level, and draw it or write it to files",
       {level,
        files,
        look,
        {"Code",
         {{"cpp", nothing, "", "Print the C++ that makes this level, and stop"},
          {"plan", nothing, "", "Print its plan, for --config and dk::Plan, and stop"}}}}},
      {"list",
       list,
       "Show the generators and passes, or the options of one",
       {{"List", {{"name", word, "", "A generator or a pass"}}}}},
      {"schema", schema, "Print the JSON Schema of plans, for an editor", {}},
      {"sheet", sheet, "Draw many seeds side by side", {level, pages, look}},
      {"animate",
       animate,
       "Watch a level grow in the terminal",
       {level,
        {"Animation", {{"seconds", one, "N", "How long it lasts (5)"}, look.parameters.front()}}}},
      {"compare",
       compare,
       "Time generators, and show their metrics side by side",
       {{"Race",
         {{"generators", words, "", "All of them if none is named"},
          {"size", one, "WxH", "In tiles (201x201)"},
          {"seed", one, "N", "The first seed (1)"},
          {"count", one, "N", "How many seeds each (20)"},
          config}}}},
      {"solve", solve, "Find the shortest walk through a map", {map, ends, files, look}},
      {"stats", stats, "Measure a map", {map, {"Output", {{"json", nothing, "", "Print JSON"}}}}},
      {"convert",
       convert,
       "Draw a map or write it in another format, after any passes",
       {map, {"Changes", {pass, locks, seed}}, files, look}},
      {"gallery",
       gallery,
       "Write the manual's page of generators, and its pictures",
       {{"Gallery",
         {{"folder", word, "", "Where generators.md goes"},
          {"check", nothing, "", "Write nothing, and fail if they are out of date"}}}}}};
}

const Parameter* find(const Parameters& parameters, std::string_view name) {
  const auto found = std::find_if(parameters.begin(), parameters.end(), [&](const Parameter& p) {
    return studio::same_name(p.name, name);
  });
  return found == parameters.end() ? nullptr : &*found;
}

Parameters parameters_of(const Command& command) {
  Parameters all;
  for (const Group& group : command.groups) {
    all.insert(all.end(), group.parameters.begin(), group.parameters.end());
  }
  return all;
}

/// The options of every generator, since which one is meant is known only after parsing.
Parameters generator_options() {
  Parameters all;
  for (const studio::Step& step : studio::generators()) {
    for (const studio::Option& option : step.options()) {
      if (!option.is_plain() || find(all, option.info.name) != nullptr) continue;
      const bool flag = option.kind == delvekit::OptionKind::flag;
      all.push_back({studio::dashed(option.info.name), flag ? Takes::nothing : Takes::one});
    }
  }
  return all;
}

bool by_position(const Parameter& parameter) { return parameter.takes >= Takes::word; }

void declare(CLI::App& app, const Parameter& parameter, const std::string& group) {
  std::string names = by_position(parameter) ? parameter.name : "--" + parameter.name;
  if (parameter.name == "output") names = "-o," + names;
  CLI::Option* const option =
      parameter.takes == Takes::nothing ? app.add_flag(names) : app.add_option(names);
  option->description(parameter.help)->group(group);
  if (!parameter.value.empty()) option->option_text(parameter.value);
  if (parameter.takes == Takes::words) option->expected(0, -1)->allow_extra_args();
  option->take_all();
}

void declare(CLI::App& app, const Command& command, const Parameters& options) {
  for (const Group& group : command.groups) {
    for (const Parameter& parameter : group.parameters) declare(app, parameter, group.title);
  }
  for (const Parameter& option : options) declare(app, option, "");  // hidden
  if (options.empty()) return;
  app.footer(
      "Each generator has options of its own, as in --min-room 4: see 'delvekit list NAME'.");
}

/// The words, last first as CLI11 takes them, with --min_room and --Size as they are declared.
std::vector<std::string> respelled(std::vector<std::string> words, const std::vector<Command>& all,
                                   Parameters known) {
  for (const Command& command : all) {
    for (const Parameter& parameter : parameters_of(command)) known.push_back(parameter);
  }
  for (std::string& word : words) {
    if (word == "--") break;
    if (!word.starts_with("--")) continue;
    const std::size_t length = std::min(word.find('='), word.size()) - 2;
    if (const Parameter* const meant = find(known, word.substr(2, length))) {
      word.replace(2, length, meant->name);
    }
  }
  std::reverse(words.begin(), words.end());
  return words;
}

/// Adds the parameter's values, if it has any: from the command line, or else from the config.
void collect(const CLI::App& app, const Config& config, const Parameter& parameter,
             Arguments& arguments) {
  const std::string name = by_position(parameter) ? parameter.name : "--" + parameter.name;
  const bool repeats = parameter.takes == Takes::many || parameter.takes == Takes::words;
  config.collect({parameter.name, app.get_option(name)->results()}, repeats, arguments);
}

Config load_config(const CLI::App& app, const std::vector<Command>& all) {
  const CLI::Option* const option = app.get_option_no_throw("--config");
  if (option == nullptr || option->results().empty()) return {};
  std::vector<std::string> settings;
  for (const Command& command : all) {
    for (const Parameter& parameter : parameters_of(command)) {
      if (parameter.name != "config") settings.push_back(parameter.name);
    }
  }
  return {option->results().front(), settings};
}

void run(int count, char** words) {
  CLI::App app("Generates dungeons and mazes. Try: delvekit generate bsp", "delvekit");
  app.set_version_flag("--version", DELVEKIT_VERSION);
  app.require_subcommand(0, 1);
  const std::vector<Command> all = commands();
  const Parameters options = generator_options();
  const auto options_of = [&](const Command& command) {
    const Parameters own = parameters_of(command);
    Parameters taken = find(own, "generator") != nullptr ? options : Parameters{};
    std::erase_if(taken, [&](const Parameter& p) { return find(own, p.name) != nullptr; });
    return taken;
  };
  for (const Command& command : all) {
    CLI::App& sub = *app.add_subcommand(command.name, command.help);
    // Declaring every command's parameters would take longer than making most levels.
    sub.preparse_callback(
        [&](std::size_t /*words*/) { declare(sub, command, options_of(command)); });
  }

  try {
    app.parse(respelled({words + 1, words + count}, all, options));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return;
  } catch (const CLI::ExtrasError&) {
    throw studio::Refusal("'", app.remaining(true).at(0), "' is not expected here; see --help");
  }
  if (app.get_subcommands().empty()) return print(app.help());

  const CLI::App& sub = *app.get_subcommands().front();
  const Command& command = *std::find_if(
      all.begin(), all.end(), [&](const Command& c) { return c.name == sub.get_name(); });
  const Config config = load_config(sub, all);
  Arguments arguments;
  const Parameters own = parameters_of(command);
  for (const Parameter& parameter : own) collect(sub, config, parameter, arguments);
  if (find(own, "generator") != nullptr) config.add_options(arguments);
  for (const Parameter& option : options_of(command)) {
    set_option({option.name, sub.get_option("--" + option.name)->results()}, arguments);
  }
  command.run(arguments);
}

}  // namespace
}  // namespace cli

int main(int count, char** words) {
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // so that a file past the size limit is a failed write
#endif
  try {
    cli::run(count, words);
    return 0;
  } catch (const std::bad_alloc&) {
    cli::tell("there is not enough memory; try a smaller size or scale");
  } catch (const std::exception& error) {
    cli::tell(error.what());
  }
  return 1;
}
