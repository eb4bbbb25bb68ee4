// Writes docs/generators.md with its pictures, and the JSON Schema of plans, from the catalog.
#include <delvekit/data/registry.hpp>
#include <studio/making.hpp>
#include <studio/style.hpp>

#include "arguments.hpp"
#include "png.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

namespace dk = delvekit;
using std::string;
using studio::Step;

constexpr const char* introduction = R"(# Generators

<!-- Written from include/delvekit/catalog/ by `delvekit gallery docs`. Do not edit. -->

Each is a struct of options: `dk::generate<dk::Bsp>(grid, rng, {.min_room = 5})` in C++, and
`delvekit generate bsp --min-room 5` on the [command line](command-line.md). The pictures are seed 1
at 61x41 with the defaults. Mazes are drawn with thin walls and shaded by the distance from their
start, which shows their grain.

In the tables, `auto` is an option left unset, for the generator to choose. A range runs from the
least value that can be valid to the greatest that is usually useful.
)";

constexpr const char* reference_introduction = R"(# Reference for plans

<!-- Written from the descriptions of the options by `delvekit gallery docs`. Do not edit. -->

[Plans](plans.md) explains the form. [Generators](generators.md) has the options of the mazes,
dungeons and passes. In a plan, a name such as BestOf is written `best_of`. A range runs from the least
value that can be valid to the greatest that is usually useful, and larger ones may be allowed.

## The plan
)";

constexpr const char* texture_terms = R"(
Textures are means over seeds 1 to 20 at 101x101, as `delvekit compare --size 101` prints them.

| column | meaning |
|---|---|
| open % | Walkable tiles, of all tiles |
| dead ends %, forks % | Cells with one way out, and with three or four outside rooms, of all cells |
| straight % | Of the cells with two ways out, those that do not turn |
| river | The mean length of a blind alley, in cells |
| walk | The steps from the start to the furthest tile |
| loops | Obstacles that one can walk all the way round |
)";

string row_of(const std::vector<string>& cells) {
  string row = "|";
  for (const string& cell : cells) row += ' ' + cell + " |";
  return row + '\n';
}

string title_of(const Step& step) { return string(step.info().name); }

string picture_file(const Step& step) {
  return "images/generators/" + studio::dashed(step.info().name) + ".png";
}

string link_to(const Step& step, const string& text) {
  string anchor = studio::dashed(step.info().name);
  std::erase(anchor, '-');
  return '[' + text + "](#" + anchor + ')';
}

dk::Image picture_of(const Step& generator) {
  const bool maze = generator.info().family == dk::Family::maze;
  return studio::draw(studio::make(studio::plan_of(generator, {61, 41}), 1),
                      {.scale = 6,
                       .walls = maze ? dk::WallStyle::thin : dk::WallStyle::block,
                       .coloring = maze ? studio::Coloring::distance : studio::Coloring::tile});
}

string overview(const std::vector<Step>& generators) {
  constexpr std::size_t across = 4;
  string table = "\n| | | | |\n|:-:|:-:|:-:|:-:|\n";
  for (std::size_t first = 0; first < generators.size(); first += across) {
    std::vector<string> cells(across);
    for (std::size_t i = 0; i < across && first + i < generators.size(); ++i) {
      const Step& step = generators[first + i];
      cells[i] = link_to(step, "![](" + picture_file(step) + ")<br>" + title_of(step));
    }
    table += row_of(cells);
  }
  return table;
}

string textures(const std::vector<Step>& generators) {
  std::vector<string> names;
  string rows;
  for (const Step& generator : generators) {
    const dk::Plan plan = studio::plan_of(generator, {101, 101});
    studio::Texture texture;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
      texture.add(studio::make(plan, seed));
    }
    names = {"generator"};
    std::vector<string> cells{link_to(generator, title_of(generator))};
    for (const studio::Figure& figure : texture.means()) {
      names.emplace_back(figure.name);
      cells.push_back(figure.text());
    }
    rows += row_of(cells);
  }
  std::vector<string> rule(names.size(), "--:");
  rule.front() = "---";
  return "\n## Textures\n\n" + row_of(names) + row_of(rule) + rows + texture_terms;
}

string table_of(const std::vector<dk::OptionSpec>& options) {
  string table =
      options.empty() ? "" : "\n| option | default | range | meaning |\n|---|---|---|---|\n";
  for (const dk::OptionSpec& spec : options) {
    const studio::Option option{spec};
    const string name(spec.info.name);
    table += row_of({'`' + name + '`', option.text(), spec.range(), string(spec.info.help)});
  }
  return table;
}

string section(const string& title, dk::Family family) {
  string text = "\n## " + title + '\n';
  for (const Step& step : studio::steps_of(family)) {
    text += "\n### " + title_of(step) + "\n\n";
    if (family == dk::Family::maze || family == dk::Family::dungeon)
      text += "![" + title_of(step) + "](" + picture_file(step) + ")\n\n";
    text += string(step.info().summary) + '\n' +
            table_of({step.options().begin(), step.options().end()});
  }
  return text;
}

/// The objects that options take, each once under the names of all that take it.
string objects() {
  std::vector<dk::OptionSpec> options = dk::Registry::plan_options();
  for (const dk::StepSpec& step : dk::Registry::standard().steps()) {
    options.insert(options.end(), step.options.begin(), step.options.end());
  }
  std::vector<std::pair<string, string>> tables;
  for (std::size_t i = 0; i < options.size(); ++i) {
    const dk::OptionSpec option = options[i];
    if (option.members.empty()) continue;
    const string name = '`' + string(option.info.name) + (option.is_list ? "[]`" : "`");
    const string table = table_of(option.members);
    const auto known = std::find_if(tables.begin(), tables.end(),
                                    [&](const auto& it) { return it.second == table; });
    if (known == tables.end()) {
      tables.emplace_back(name, table);
      options.insert(options.end(), option.members.begin(), option.members.end());
    } else if (known->first.find(name) == string::npos) {
      known->first += ", " + name;
    }
  }
  string text =
      "\n## Objects\n\nTo set only an object's first option, you may write that value "
      "in place of the object.\n";
  for (const auto& [names, table] : tables)
    text.append("\n### ").append(names).append("\n").append(table);
  return text;
}

string plan_reference() {
  return reference_introduction + table_of(dk::Registry::plan_options()) +
         section("Designs", dk::Family::design) + section("Topologies", dk::Family::topology) +
         objects();
}

}  // namespace

void gallery(const Arguments& arguments) {
  if (!arguments.get("folder"))
    throw studio::Refusal("name the folder for generators.md, such as docs");
  const fs::path folder(arguments.get("folder")->text);
  const bool only_check = arguments.get("check", "false").flag();
  const auto refresh = [&](const fs::path& path, auto is_current, const string& content) {
    if (fs::exists(path) && is_current()) return;
    if (only_check) {
      throw studio::Refusal(path.string(), " is out of date; run 'delvekit gallery ",
                            folder.string(), "'");
    }
    fs::create_directories(path.parent_path());
    write_file(path, content);
  };

  const Progress progress("making the gallery");
  const std::vector<Step> generators = studio::generators();
  const string page =
      introduction + overview(generators) + textures(generators) +
      section("Mazes", dk::Family::maze) + section("Dungeons", dk::Family::dungeon) +
      section("Passes", dk::Family::pass) +
      "\nFlow and the wrappers are in [the reference for plans](plan-reference.md).\n";
  const auto refresh_text = [&](const char* name, const string& text) {
    refresh(
        folder / name, [&] { return read_file(folder / name) == text; }, text);
  };
  refresh_text("generators.md", page);
  refresh_text("plan-reference.md", plan_reference());
  refresh_text("plan.schema.json", dk::Registry::standard().schema());
  for (const Step& generator : generators) {
    // Pixels are compared, since another zlib may pack the same ones differently.
    const dk::Image picture = picture_of(generator);
    const fs::path file = folder / picture_file(generator);
    refresh(
        file, [&] { return read_png(file) == picture; }, to_png(picture));
  }
}

}  // namespace cli
