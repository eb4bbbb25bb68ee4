#include "describe.hpp"

#include <array>
#include <initializer_list>
#include <utility>

#include <delvekit/io/look.hpp>

namespace playground {
namespace {

using Json = std::string;

/// For the program's own text, in which a line break is the only control character.
Json text(std::string_view plain) {
  Json json = "\"";
  for (const char c : plain) {
    if (c == '"' || c == '\\' || c == '\n') json += '\\';
    json += c == '\n' ? 'n' : c;
  }
  return json + '"';
}

Json whole(std::int64_t number) { return std::to_string(number); }
Json flag(bool on) { return on ? "true" : "false"; }
Json name(std::string_view in_cpp) { return text(studio::dashed(in_cpp)); }
Json point(dk::Point p) { return '[' + studio::text_of(p) + ']'; }

Json list(const auto& items, auto describe) {
  Json json = "[";
  for (const auto& item : items) json += (json.size() > 1 ? "," : "") + describe(item);
  return json + ']';
}

Json object(std::initializer_list<std::pair<std::string_view, Json>> members) {
  Json json = "{";
  for (const auto& [key, value] : members) {
    json += (json.size() > 1 ? "," : "") + text(key) + ':' + value;
  }
  return json + '}';
}

Json option(const studio::Option& option) {
  // The plain ones, in the order of dk::OptionKind.
  constexpr std::array kinds{"flag", "whole", "fraction", "choice", "point"};
  return object({{"name", name(option.info.name)},
                 {"help", text(option.info.help)},
                 {"kind", text(kinds[static_cast<std::size_t>(option.kind)])},
                 {"least", whole(option.info.least)},
                 {"most", whole(option.info.most)},
                 {"choices", list(option.info.choices, name)},
                 {"value", text(option.text())}});
}

Json step(const studio::Step& step) {
  std::vector<studio::Option> options = step.options();
  std::erase_if(options, [](const studio::Option& it) { return !it.is_plain(); });
  return object({{"name", name(step.info().name)},
                 {"title", text(step.info().name)},
                 {"summary", text(step.info().summary)},
                 {"text", text(step.text())},
                 {"options", list(options, option)}});
}

Json figure(const studio::Figure& figure) {
  return '[' + text(figure.name) + ',' + figure.text() + ']';
}

Json outline(dk::Rect area) {
  return list(std::array{area.x, area.y, area.width, area.height}, whole);
}

Json edges(int tiles, const dk::Look& look) {
  const dk::detail::Ruler ruler(tiles, look);
  std::vector<std::int64_t> all;
  for (int i = 0; i <= tiles; ++i) all.push_back(ruler.edge(i));
  return list(all, whole);
}

}  // namespace

Json describe_catalog() {
  const auto palette = [](const dk::NamedPalette& named) { return text(named.name); };
  return object({{"mazes", list(studio::steps_of(dk::Family::maze), step)},
                 {"dungeons", list(studio::steps_of(dk::Family::dungeon), step)},
                 {"passes", list(studio::steps_of(dk::Family::pass), step)},
                 {"colorings", list(studio::coloring_names, text)},
                 {"palettes", list(dk::named_palettes, palette)},
                 {"formats", list(studio::format_names, text)},
                 {"longestSide", whole(longest_side)},
                 {"longestWatchedSide", whole(longest_watched_side)},
                 {"mostPasses", whole(most_passes)}});
}

Json describe_level(const Session& session) {
  const Settings& settings = session.settings();
  const dk::Plan& plan = settings.plan;
  const studio::Style& style = settings.style;
  // 64-bit numbers go as text, since a number in JavaScript would round them.
  const auto coordinate = [](std::int64_t number) { return text(whole(number)); };
  return object(
      {{"generator", step(studio::Step(plan.to_value()["generator"]))},
       {"passes", list(studio::passes_of(plan), step)},
       {"width", whole(plan.size().width)},
       {"height", whole(plan.size().height)},
       {"seed", text(std::to_string(settings.seed))},
       {"masked", flag(static_cast<bool>(plan.to_value()["mask"]))},
       {"corner", plan.corner() ? list(*plan.corner(), coordinate) : "null"},
       {"coloring", text(studio::coloring_names[static_cast<std::size_t>(style.coloring)])},
       {"palette", text(style.palette.name)},
       {"thin", flag(style.walls == dk::WallStyle::thin)},
       {"solution", flag(settings.solution)},
       {"watchable", flag(settings.can_be_watched())},
       {"terrain", flag(studio::has_terrain(session.level()))},
       {"figures", list(studio::figures_of(session.level()), figure)},
       {"cpp", text(studio::cpp_of(plan, settings.seed))}});
}

Json describe_growth(const Session& session) {
  const dk::Replay& replay = *session.replay();
  return object({{"step", whole(replay.position())},
                 {"steps", whole(replay.steps())},
                 {"phase", text(replay.phase())},
                 {"outlines", replay.done() ? "[]" : list(replay.outlines(), outline)}});
}

Json describe_edges(const Session& session, int scale) {
  const dk::Look look{.scale = scale, .walls = session.settings().style.walls};
  const dk::Size size = session.settings().plan.size();
  return object({{"columns", edges(size.width, look)}, {"rows", edges(size.height, look)}});
}

Json describe_probe(const Probe& probe) {
  return object({{"tile", text(studio::tile_names[static_cast<std::size_t>(probe.tile)])},
                 {"role", text(probe.role.view())},
                 {"path", list(probe.path, point)},
                 {"sight", list(probe.sight, point)}});
}

}  // namespace playground
