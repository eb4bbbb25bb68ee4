#include "maze.hpp"

#include <algorithm>

#include <delvekit/io/text.hpp>
#include <delvekit/topologies/export.hpp>
#include <delvekit/topologies/floors.hpp>

#include "input.hpp"
#include "output.hpp"
#include "png.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

namespace dk = delvekit;

dk::MazeLook maze_look_of(const studio::Style& style, const Arguments& arguments) {
  for (const char* name :
       {"walls", "color-by", "spots", "graph", "floor", "tileset", "tile-ids", "autotile"}) {
    if (arguments.get(name)) {
      throw studio::Refusal("--", name, " is for a map of tiles; leave it out with --topology");
    }
  }
  return {.scale = style.scale,
          .palette = arguments.get("palette") ? style.palette.palette : dk::palettes::paper,
          .solution = arguments.get("solution", "false").flag(),
          .page = style.page};
}

/// Each floor as a text map, with `<` and `>` for its stairs, `X` for both, and `*` on the
/// solution.
std::string floors_as_text(const dk::Maze& maze, bool solution) {
  const dk::List<dk::MazeFloor> floors = dk::to_floors(maze);
  const auto line = static_cast<std::size_t>(floors.front().grid.width()) + 1;
  std::string text;
  std::vector<std::size_t> starts;
  for (const dk::MazeFloor& floor : floors) {
    text += text.empty() ? "" : "\n";
    starts.push_back(text.size());
    text += dk::to_text(floor.grid);
  }
  const auto at = [&](int floor, dk::Point p) -> char& {
    return text[starts[static_cast<std::size_t>(floor)] + static_cast<std::size_t>(p.y) * line +
                static_cast<std::size_t>(p.x)];
  };
  const dk::List<int> path = solution ? maze.solution() : dk::List<int>();
  for (std::size_t i = 0; i < path.size(); ++i) {
    const dk::Address here = maze.address(path[i]);
    const dk::Address last = maze.address(path[i == 0 ? 0 : i - 1]);
    at(here.floor, {2 * here.column + 1, 2 * here.row + 1}) = '*';
    if (dk::manhattan({here.column, here.row}, {last.column, last.row}) != 1) continue;
    at(here.floor, {here.column + last.column + 1, here.row + last.row + 1}) = '*';
  }
  for (std::size_t floor = 0; floor < floors.size(); ++floor) {
    for (const dk::Marker& stair : floors[floor].layout.markers) {
      char& symbol = at(static_cast<int>(floor), stair.at);
      symbol = stair.name.view() == "up" ? '<' : symbol == '<' ? 'X' : '>';
    }
  }
  return text;
}

/// A rough picture, with two characters for each pixel.
std::string pixels_as_text(const dk::Maze& maze, dk::MazeLook look) {
  // With fewer pixels, walls would run together.
  look = {.scale = maze.topology() == "weave" ? 12 : 5, .solution = look.solution};
  const dk::Image image = dk::to_pixels(maze, look);
  std::string text;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const dk::Color color = image.at({x, y});
      const bool is_grey = color.red == color.green;
      text.append(2, color.red + color.green > 430 ? ' ' : is_grey ? '#' : '*');
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace

dk::Plan with_puzzle(dk::Plan plan, const Arguments& arguments) {
  const auto steps = arguments.get("puzzle");
  if (!steps) return plan;
  dk::JsonValue json = plan.to_value();
  if (!json["generator"] || plan.corner()) {
    throw studio::Refusal("--puzzle needs one generator, and no endless world");
  }
  dk::JsonValue recipe = dk::JsonValue::of_object();
  recipe.set("type", dk::JsonValue::of_text("recipe"));
  recipe.set("generator", json["generator"]);
  if (json["pass"]) recipe.set("pass", json["pass"]);
  dk::JsonValue puzzle = dk::JsonValue::of_object();
  puzzle.set("type", dk::JsonValue::of_text("puzzle"));
  puzzle.set("generator", json["pass"] ? recipe : json["generator"]);
  puzzle.set("steps", dk::JsonValue::of_whole(steps->whole(1, INT32_MAX)));
  json.set("generator", puzzle);
  std::erase_if(json.items, [](const dk::JsonValue& member) { return member.name == "pass"; });
  return dk::Plan::from_value(json, {.limits = studio::no_limits}).value();
}

void generate_maze(const dk::Plan& plan, const Arguments& arguments) {
  const studio::Style style = style_of(arguments);
  const dk::MazeLook look = maze_look_of(style, arguments);
  const std::vector<Output::Target> targets = Output::targets_of(arguments);
  for (const Output::Target& target : targets) {
    if (target.is_tiled()) {
      throw studio::Refusal("a maze on a topology has no tiles; write it as svg, png, json or txt");
    }
    reserve_output(target.path);
  }
  const std::uint64_t seed = seed_of(arguments);
  if (arguments.get("cpp", "false").flag()) return print(studio::cpp_of(plan, seed, 0));

  std::vector<Written> files;
  {
    const Progress progress("carving and drawing the maze");
    const dk::Maze maze = plan.make_maze(seed).value();
    const auto content_of = [&](const Output::Target& target) {
      if (target.kind == Output::Kind::png) return to_png(dk::to_pixels(maze, look));
      if (target.format == studio::Format::svg) return dk::to_svg(maze, look, style.title);
      if (target.kind == Output::Kind::terminal && output_takes_color() && !dk::fits_grids(maze)) {
        const auto fitting = static_cast<int>(terminal_size().width / (maze.extent().x + 2));
        return to_ansi(dk::to_pixels(
            maze, {look.scale.value_or(std::clamp(fitting, 3, 8)), look.palette, look.solution}));
      }
      if (target.format == studio::Format::txt) {
        return dk::fits_grids(maze) ? floors_as_text(maze, look.solution)
                                    : pixels_as_text(maze, look);
      }
      std::vector<dk::Property> properties{{"plan", plan.to_value().dump()},
                                           {"seed", std::to_string(seed)}};
      if (!style.title.empty()) properties.push_back({"title", style.title});
      return dk::to_json(maze, properties);
    };
    for (const Output::Target& target : targets) files.push_back({target.path, content_of(target)});
  }
  write_files(files);
}

}  // namespace cli
