// Text and exports.
#include <delvekit/io/export.hpp>
#include <delvekit/io/text.hpp>

#include "survey.hpp"

namespace survey {

void add_exports(std::vector<Case>& cases) {
  const std::initializer_list<Map> maps{Map::maze, Map::rooms, Map::delve};
  add_on_all_grids(cases, "to_text", maps, [](auto& grid, Turn&) { return dk::to_text(grid); });
  add_on_grid(cases, "to_text and from_text", maps,
              [](auto& grid, Turn&) { return dk::from_text(dk::to_text(grid)); });
  add_on_all_grids(cases, "to_json", maps,
                   [](auto& grid, Turn& turn) { return dk::to_json(grid, turn.layout); });
  add_on_all_grids(cases, "to_tmx", maps,
                   [](auto& grid, Turn& turn) { return dk::to_tmx(grid, turn.layout); });
  add_on_grid(cases, "to_tmx autotiled", maps, [](auto& grid, Turn& turn) {
    return dk::to_tmx(grid, turn.layout, {.tileset = {.autotile = true}});
  });
  add_on_all_grids(cases, "to_tmj", maps,
                   [](auto& grid, Turn& turn) { return dk::to_tmj(grid, turn.layout); });
  add_on_all_grids(cases, "to_svg", maps,
                   [](auto& grid, Turn& turn) { return dk::to_svg(grid, turn.layout); });
  add_on_grid(cases, "to_svg thin walls", {Map::maze}, [](auto& grid, Turn& turn) {
    return dk::to_svg(grid, turn.layout, {.walls = dk::WallStyle::thin});
  });
  add_on_grid(cases, "to_svg with the graph", {Map::rooms, Map::delve}, [](auto& grid, Turn& turn) {
    return dk::to_svg(grid, turn.layout, {.graph = true});
  });
  add_on_all_grids(cases, "to_pixels scale=1", maps, [](auto& grid, Turn& turn) {
    return dk::to_pixels(grid, turn.layout, {.scale = 1});
  });
}

}  // namespace survey
