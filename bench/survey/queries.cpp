// Queries. Those that look only nearby are asked to cover the whole map.
#include <delvekit/level_design.hpp>

#include "survey.hpp"

namespace survey {
namespace {

const std::initializer_list<Map> all_maps{Map::maze, Map::rooms, Map::caves, Map::field,
                                          Map::noise};

/// Times `query(grid, turn, options)`: with the defaults on every kind of grid, and then with each
/// set of unusual options.
template <class Options, class Query>
void add(std::vector<Case>& cases, const std::string& name, Query query, const Options& defaults,
         std::initializer_list<std::pair<const char*, Options>> others = {}) {
  const auto with = [query](const Options& options) {
    return [query, options](const auto& grid, Turn& turn) { return query(grid, turn, options); };
  };
  add_on_all_grids(cases, name, all_maps, with(defaults));
  for (const auto& [label, options] : others) {
    add_on_grid(cases, name + " " + label, all_maps, with(options));
  }
}

/// A rule that has to be asked about each tile.
dk::TileRule by_place() {
  return [](dk::Point at, dk::Tile tile) { return at.x >= 0 && dk::is_walkable(tile); };
}

void add_searches(std::vector<Case>& cases) {
  add(cases, "furthest",
      [](auto& grid, Turn& turn, auto& how) { return dk::furthest(grid, turn.layout.start, how); },
      dk::FurthestOptions{},
      {{"manhattan", {.metric = dk::Metric::manhattan}}, {"by place", {.cross = by_place()}}});

  const dk::TileCost uneven = [](dk::Point at) { return 1 + ((at.x * 7 + at.y * 13) & 7); };
  const auto add_movements = [&](const char* name, auto query) {
    add(cases, name, query, dk::Movement{},
        {{"8-way", {.moves = dk::Moves::eight}},
         {"with costs", {.cost = uneven}},
         {"8-way with costs", {.moves = dk::Moves::eight, .cost = uneven}}});
  };
  add_movements("distance_map", [](auto& grid, Turn& turn, auto& how) {
    return dk::distance_map(grid, turn.layout.start, how);
  });
  add_movements("find_path", [](auto& grid, Turn& turn, auto& how) {
    return dk::find_path(grid, turn.layout.start, turn.goal, how);
  });
  add_on_all_grids(cases, "furthest_pair", all_maps,
                   [](auto& grid, Turn&) { return dk::furthest_pair(grid); });
}

void add_structure(std::vector<Case>& cases) {
  add(cases, "regions", [](auto& grid, Turn&, auto& cross) { return dk::regions(grid, cross); },
      dk::TileRule(dk::walkable), {{"by place", by_place()}});
  add_on_all_grids(cases, "dead_ends", all_maps,
                   [](auto& grid, Turn&) { return dk::dead_ends(grid); });
  add_on_all_grids(cases, "chokepoints", all_maps,
                   [](auto& grid, Turn&) { return dk::chokepoints(grid); });
  add_on_all_grids(cases, "metrics", all_maps, [](auto& grid, Turn&) { return dk::metrics(grid); });
  add_on_all_grids(cases, "pacing", levels,
                   [](auto& grid, Turn& turn) { return dk::pacing(grid, turn.layout); });
  add_on_all_grids(cases, "check_locks", levels,
                   [](auto& grid, Turn& turn) { return dk::check_locks(grid, turn.layout); });
  add_on_all_grids(cases, "autotile", all_maps,
                   [](auto& grid, Turn&) { return dk::autotile(grid); });
  add_on_all_grids(cases, "wall_segments", {Map::maze},
                   [](auto& grid, Turn&) { return dk::wall_segments(grid); });
}

void add_placement(std::vector<Case>& cases) {
  add_on_all_grids(cases, "random_tile", all_maps,
                   [](auto& grid, Turn& turn) { return dk::random_tile(grid, turn.rng); });
  const auto one_in_eighty = [](auto& grid, Turn& turn, auto& how) {
    return dk::random_tiles(grid, turn.rng, grid.width() * grid.height() / 80, how);
  };
  add(cases, "random_tiles", one_in_eighty, dk::Placement{},
      {{"solid", {.solid = true}}, {"apart=8", {.apart = 8}}, {"apart=200", {.apart = 200}}});
}

void add_sight(std::vector<Case>& cases) {
  const std::initializer_list<Map> maps{Map::field, Map::caves};
  add_on_all_grids(cases, "field_of_view", maps, [](auto& grid, Turn& turn) {
    return dk::field_of_view(grid, turn.layout.start);
  });
  add_on_all_grids(cases, "line_of_sight", maps, [](auto& grid, Turn& turn) {
    return dk::line_of_sight(grid, turn.layout.start, turn.goal);
  });
  add_on_grid(cases, "FogOfWar", maps, [](const dk::Grid& grid, Turn& turn) {
    dk::FogOfWar fog(grid.size());
    fog.update(dk::field_of_view(grid, turn.layout.start));
    return fog;
  });
  add_on_grid(cases, "LightMap", maps, [](const dk::Grid& grid, Turn& turn) {
    dk::LightMap light(grid.size());
    light.add(grid, {.at = turn.layout.start, .radius = grid.width() + grid.height()});
    return light;
  });
}

}  // namespace

void add_queries(std::vector<Case>& cases) {
  add_searches(cases);
  add_structure(cases);
  add_placement(cases);
  add_sight(cases);
}

}  // namespace survey
