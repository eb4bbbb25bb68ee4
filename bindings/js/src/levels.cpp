// The commands that take a level.
#include <delvekit/io/look.hpp>
#include <delvekit/query/distances.hpp>
#include <delvekit/query/field_of_view.hpp>

#include "commands.hpp"

namespace js {
namespace {

studio::Style style_for(const studio::Level& level, const Json& request) {
  studio::Style style = style_of(request);
  if (wants_solution(request)) style.path = studio::solution_of(level);
  return style;
}

/// Where each tile of one axis begins in a picture, and where the last ends.
Json edges(int tiles, const dk::Look& look) {
  const dk::detail::Ruler ruler(tiles, look);
  Json all = Json::of_list();
  for (int i = 0; i <= tiles; ++i) all.items.push_back(Json::of_whole(ruler.edge(i)));
  return all;
}

}  // namespace

std::string load(const Json& /*request*/, Wire& wire) {
  dk::LevelData saved = dk::from_json(wire.bytes, {.allow_edits = true}).value();
  wire.put(studio::Level{std::move(saved.grid), std::move(saved.layout)});
  Json properties = Json::of_object();
  for (const dk::Property& it : saved.properties) {
    properties.set(std::string_view(it.name), Json::of_text(std::string_view(it.value)));
  }
  return properties.dump();
}

std::string write(const Json& request, Wire& wire) {
  studio::Level level = wire.level();
  for (const Json& note : request["properties"].items)
    level.notes.push_back({note.name, note.text});
  const auto format = typed(request, "format").choice(studio::format_names);
  return studio::write(level, style_for(level, request), static_cast<studio::Format>(format));
}

std::string draw(const Json& request, Wire& wire) {
  const studio::Level level = wire.level();
  const studio::Style style = style_for(level, request);
  Json picture = wire.put(studio::draw(level, style));
  if (style.page == dk::Page::none) {
    const dk::Look look{.scale = style.scale_for(level.grid.size()), .walls = style.walls};
    picture.set("columns", edges(level.grid.width(), look));
    picture.set("rows", edges(level.grid.height(), look));
  }
  return picture.dump();
}

std::string marks(const Json& request, Wire& wire) {
  const studio::Level level = wire.level();
  const dk::Palette palette = style_of(request).palette.palette;
  Json all = Json::of_list();
  if (!level.layout) return all.dump();
  dk::detail::for_each_spot(*level.layout, [&](const dk::detail::Spot& spot) {
    all.items.push_back(object({{"type", Json::of_text(spot.type_name())},
                                {"name", Json::of_text(spot.name())},
                                {"x", Json::of_whole(spot.at.x)},
                                {"y", Json::of_whole(spot.at.y)},
                                {"kind", spot.kind ? Json::of_whole(*spot.kind) : Json()},
                                {"color", css(spot.color(palette))}}));
  });
  return all.dump();
}

std::string figures(const Json& /*request*/, Wire& wire) {
  Json all = Json::of_object();
  for (const studio::Figure& figure : studio::figures_of(wire.level())) {
    all.set(figure.name, Json::of_fraction(figure.value));
  }
  return all.dump();
}

std::string solution(const Json& /*request*/, Wire& wire) {
  wire.put(studio::solution_of(wire.level()));
  return {};
}

std::string path(const Json& request, Wire& wire) {
  const dk::Point from = typed(request, "from").point();
  wire.put(studio::solve(wire.level(), {from, typed(request, "to").point()}));
  return {};
}

std::string distances(const Json& request, Wire& wire) {
  const dk::Grid grid = wire.level().grid;
  const dk::DistanceMap map = dk::distance_map(grid, typed(request, "from").point());
  std::vector<int> steps;
  steps.reserve(static_cast<std::size_t>(grid.size().area()));
  dk::detail::for_each_point(dk::bounds_of(grid),
                             [&](dk::Point p) { steps.push_back(map.at(p).value_or(-1)); });
  wire.put(steps);
  return {};
}

std::string sight(const Json& request, Wire& wire) {
  const dk::Grid grid = wire.level().grid;
  const dk::Point from = typed(request, "from").point();
  const int radius = typed(request, "radius").whole();
  std::vector<dk::Point> seen;
  for (const dk::Point p : dk::field_of_view(grid, from, radius)) seen.push_back(p);
  wire.put(seen);
  return {};
}

}  // namespace js
