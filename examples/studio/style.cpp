#include "style.hpp"

#include <algorithm>

#include <delvekit/io/export.hpp>
#include <delvekit/query/distances.hpp>
#include <delvekit/query/pacing.hpp>
#include <delvekit/query/regions.hpp>

namespace studio {
namespace {

std::size_t index_of(dk::Point p, int stride) {
  return static_cast<std::size_t>(std::int64_t{p.y} * stride + p.x);
}

dk::Shading shading_of(const Level& level, Coloring coloring) {
  const dk::Grid& grid = level.grid;
  if (coloring == Coloring::room || coloring == Coloring::role) {
    const bool by_room = coloring == Coloring::room;
    if (!level.layout) {
      throw Refusal("only a level with a layout can be coloured by ", by_room ? "room" : "role");
    }
    return by_room ? dk::Shading::rooms(grid, *level.layout)
                   : dk::Shading::roles(grid, *level.layout);
  }
  // A door keeps its own colour, or it would be lost among the floor round it.
  const auto but_doors = [&](auto number) {
    return [&grid, number](dk::Point p) -> std::optional<int> {
      const dk::Tile tile = grid.get(p);
      if (tile == dk::Tile::door || tile == dk::Tile::secret_door) return std::nullopt;
      return number(p);
    };
  };
  if (coloring == Coloring::region) {
    const dk::Regions regions = dk::regions(grid);
    return dk::Shading::groups(grid, but_doors([&](dk::Point p) { return regions.at(p); }));
  }
  if (coloring == Coloring::distance) {
    const std::optional<Ends> ends = ends_of(level);
    if (!ends) return {};
    const dk::DistanceMap distances = dk::distance_map(grid, ends->from);
    return dk::Shading::ramp(grid, but_doors([&](dk::Point p) { return distances.at(p); }));
  }
  if (coloring == Coloring::order) {
    if (level.order.empty()) {
      throw Refusal("a stored map or an endless window has no carving order to be coloured by");
    }
    return dk::Shading::ramp(
        grid, but_doors([&](dk::Point p) {
          return dk::is_walkable(grid.get(p)) ? level.order[index_of(p, grid.width())] : -1;
        }));
  }
  return {};
}

/// The walk by which the rooms are numbered. A level that can trap the player has none.
dk::List<dk::Point> play_of(const Level& level, const Style& style) {
  if (!style.graph) return {};
  if (!level.layout || level.layout->rooms.empty())
    throw Refusal("only a level with rooms has a graph to show");
  if (!style.spots) throw Refusal("the graph is drawn with the spots; leave out --spots=false");
  dk::Result<dk::Pacing> pacing = dk::pacing(level.grid, *level.layout);
  if (!pacing) return {};
  return std::move(pacing->critical_path);
}

dk::Look look_of(const Level& level, const Style& style) {
  return {.scale = style.scale_for(level.grid.size()),
          .walls = style.walls,
          .palette = style.palette.palette,
          .shading = shading_of(level, style.coloring),
          .path = style.path,
          .page = style.page,
          .graph = style.graph,
          .play = play_of(level, style)};
}

std::vector<dk::Property> properties_of(const Level& level, const Style& style) {
  std::vector<dk::Property> properties;
  if (!style.title.empty()) properties.push_back({"title", style.title});
  for (const Note& note : level.notes) {
    if (note.name != "title" || style.title.empty()) properties.push_back({note.name, note.value});
  }
  return properties;
}

}  // namespace

int Style::scale_for(dk::Size size) const {
  return scale.value_or(std::clamp(4096 / std::max({size.width, size.height, 1}), 1, 8));
}

void Style::set(Typed setting) {
  constexpr std::array<std::string_view, 2> wall_names{"block", "thin"};
  if (setting.name == "scale") {
    scale = setting.whole(1, 1024);
  } else if (setting.name == "walls") {
    walls = static_cast<dk::WallStyle>(setting.choice(wall_names));
  } else if (setting.name == "palette") {
    std::array<std::string_view, dk::named_palettes.size()> names;
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = dk::named_palettes[i].name;
    palette = dk::named_palettes[setting.choice(names)];
  } else if (setting.name == "color-by") {
    coloring = static_cast<Coloring>(setting.choice(coloring_names));
  } else if (setting.name == "spots") {
    spots = setting.flag();
  } else if (setting.name == "graph") {
    graph = setting.flag();
  } else if (setting.name == "title") {
    title = setting.text;
  } else if (setting.name == "page") {
    constexpr std::array<std::string_view, 3> page_names{"none", "a4", "letter"};
    page = static_cast<dk::Page>(setting.choice(page_names));
  } else {
    throw Refusal("a style has no setting '", setting.name, "'");
  }
}

dk::Image draw(const Level& level, const Style& style) {
  const dk::Look look = look_of(level, style);
  if (level.layout && style.spots) return dk::to_pixels(level.grid, *level.layout, look);
  return dk::to_pixels(level.grid, look);
}

std::string write(const Level& level, const Style& style, Format format,
                  const dk::Tileset& tileset) {
  const dk::Grid& grid = level.grid;
  if (format == Format::txt) {
    std::string text = dk::to_text(grid);
    for (const dk::Point p : style.path) text.at(index_of(p, grid.width() + 1)) = '*';
    return text;
  }
  if (format == Format::svg) {
    const dk::Look look = look_of(level, style);
    if (level.layout && style.spots) return dk::to_svg(grid, *level.layout, look, style.title);
    return dk::to_svg(grid, look, style.title);
  }
  const dk::TiledOptions options{tileset, properties_of(level, style)};
  const auto with = [&](const auto&... layout) {
    if (format == Format::tmx) return dk::to_tmx(grid, layout..., options);
    if (format == Format::tmj) return dk::to_tmj(grid, layout..., options);
    return dk::to_json(grid, layout..., options.properties);
  };
  return level.layout ? with(*level.layout) : with();
}

}  // namespace studio
