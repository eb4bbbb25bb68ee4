#include "audit.hpp"

#include <delvekit/data/level_data.hpp>
#include <delvekit/io/json.hpp>
#include <delvekit/query/lock_check.hpp>
#include <delvekit/query/pacing.hpp>
#include <delvekit/topologies.hpp>

#include "support/body.hpp"
#include "support/flow_graph.hpp"
#include "support/maze_promises.hpp"
#include "support/promises.hpp"

namespace soak {
namespace {

void require_none(const std::string& fault) { require(fault.empty(), fault.c_str()); }

bool is_in(const dk::List<dk::Rect>& areas, dk::Point p) {
  return std::ranges::any_of(areas, [=](dk::Rect area) { return area.contains(p); });
}

void audit_fixed_parts(const dk::Grid& grid, const dk::Layout& level, const Design& design) {
  for (const dk::Point p : design.open) require(dk::is_walkable(grid.get(p)), "open is shut");
  const bool has_mask = design.mask.is_set() && !level.entrance && !level.exit;
  if (!has_mask && design.kept.width() == 0) return;
  for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
    if (const dk::Tile kept = design.kept.get(p); kept != dk::Tile::wall) {
      const bool is_revealed = kept == dk::Tile::secret_door && grid.get(p) == dk::Tile::door;
      require(grid.get(p) == kept || is_revealed, "a kept tile changed");
    } else if (has_mask && !design.mask.contains(p)) {
      require(grid.get(p) == dk::Tile::wall, "the level leaves its mask");
    }
  }
}

}  // namespace

void audit_level(const dk::Grid& grid, const dk::Layout& level, const Design& design,
                 dk::Arena arena) {
  using test::Expect;
  const Expect usual = design.has_chosen_locks ? Expect::chosen_locks : Expect::any_level;
  require_none(test::broken_promise(grid, level, design.perfect ? Expect::perfect_maze : usual));
  for (const dk::Marker& marker : level.markers)
    require(dk::is_walkable(grid.get(marker.at)), "a marker is buried");
  if (!design.json.has(R"("name": "goal")"))
    require(std::ranges::count(level.markers, dk::Name("goal"), &dk::Marker::name) < 2,
            "it has two goals");
  require(!design.has_boss || level.marker("boss"), "a vault is missing");
  require(level.structure.exact == design.exact, "the structure is wrong about the graph");
  if (design.flow) require_none(test::broken_flow(grid, level, *design.flow));
  if (design.loopless && !design.perfect)
    require(test::count_islands(grid) == 0, "a maze has got a loop");
  audit_fixed_parts(grid, level, design);

  require(!design.keys || std::ssize(level.keys) == design.keys, "the locks are too few or many");
  if (!level.locks.empty()) {
    // What Locks places needs no search.
    const std::int64_t work = design.exact ? dk::default_lock_work : 0;
    require(dk::check_locks(grid, level, {.everywhere = true, .max_work = work}, arena).safe,
            "the locks can trap the player");
  }
  if (design.body == 1) return;
  if (!design.exact && !design.json.has("allow_sealed"))
    require_none(test::broken_reach(grid, level, design.body, true));
  if (!level.locks.empty())
    require_none(test::broken_body_play(grid, level, design.body, dk::Rng(level.keys.size())));
}

void audit_change(const dk::Grid& before, const dk::Layout& was, const dk::Grid& grid,
                  const dk::Layout& level) {
  require(level.start == was.start && level.entrance == was.entrance && level.exit == was.exit,
          "a pass moved the start or an opening");
  const auto is_touched = [&](const dk::Room& room) {
    return std::ranges::any_of(test::points_of(room.box()),
                               [&](dk::Point p) { return grid.get(p) != before.get(p); });
  };
  const auto gained = std::ssize(level.rooms) - std::ssize(was.rooms);
  require(gained >= 0 || -gained <= std::ranges::count_if(was.rooms, is_touched),
          "a pass lost a room that it left alone");
  require(gained <= 0 || level.rooms.back().role == "secret", "a pass made up a room");
}

void audit_stair(const dk::Grid& grid, const dk::Layout& level, std::string_view name,
                 dk::Point stair, std::optional<dk::Point> planned) {
  require(level.marker(name) == stair, "a stair is not its marker");
  require((dk::ground_tiles - dk::Tile::bridge).contains(grid.get(stair)), "stairs are blocked");
  if (!planned) return;
  require(!is_in(level.outside, stair), "a stair is outside the mask");
  // In a perfect maze, a wall with open tiles on two sides cannot be dug, nor one at its end.
  const auto is_open = [&](dk::Point step) { return dk::is_walkable(grid.get(*planned + step)); };
  const auto is_corner_open = [&](dk::Point step) {
    return is_open(step + dk::Point{-step.y, step.x});
  };
  const auto exits = std::ranges::count_if(test::sides, is_open);
  const bool parts_ways =
      exits > 1 || (exits == 0 && std::ranges::count_if(test::sides, is_corner_open) > 1);
  const bool would_loop = level.structure.kind == dk::LevelKind::maze && !level.structure.loops &&
                          !is_open({}) && parts_ways;
  require(stair == planned || is_in(level.outside, *planned) || would_loop,
          "a stair has moved for no reason");
  for (const dk::PrefabSite& prefab : level.prefabs)
    require(!prefab.bounds.contains(stair), "a stair is in a prefab");
}

void audit_window(const dk::Grid& grid, const Design& design) {
  // With floor all round the window, whatever is not joined to that is sealed off for good.
  dk::Grid framed(grid.width() + 2, grid.height() + 2);
  for (const dk::Point p : test::points_of(dk::bounds_of(framed))) {
    const dk::Point inner = p - dk::Point{1, 1};
    framed.set(p, grid.size().contains(inner) ? grid.get(inner) : dk::Tile::floor);
  }
  if (!design.json.has("allow_sealed")) require_none(test::broken_region(framed, dk::Layout()));
  require(!design.loopless || test::count_islands(grid) == 0, "an endless maze has got a loop");
}

void audit_saving(const dk::Grid& grid, const dk::Layout& level) {
  const dk::LevelData loaded = dk::from_json(dk::to_json(grid, level)).value();
  require(loaded.grid == grid && loaded.layout, "its tiles are not loaded as they were saved");
  require(loaded.layout->structure == level.structure, "its structure is not loaded as it was");
  require(loaded.layout == level, "its layout is not loaded as it was saved");
  require(dk::pacing(grid, level).has_value(), "the level has no pacing");
}

void audit_maze(const dk::Maze& maze, bool is_braided) {
  require_none(test::imperfection(maze, is_braided));
  const dk::List<int> way = maze.solution();
  require(!way.empty() && way.front() == maze.entrance() && way.back() == maze.exit(),
          "the solution misses an end");
  for (std::size_t step = 1; step < way.size(); ++step)
    require(maze.has_passage(way[step - 1], way[step]), "the solution goes through a wall");
}

void audit_exports(const dk::Maze& maze) {
  const dk::JsonValue json = dk::JsonValue::parse(dk::to_json(maze)).value();
  require(std::ssize(json["cells"].items) == maze.cells(), "the JSON lacks cells");
  const std::string svg = dk::to_svg(maze, {.solution = true});
  require(svg.find("nan") == std::string::npos && svg.find("</svg>") != std::string::npos,
          "the SVG is broken");
  require(dk::to_pixels(maze, {.scale = 4, .solution = true}).size.width > 0,
          "the picture is empty");
  if (!dk::fits_grids(maze)) return;
  int cells = 0;
  for (const dk::MazeFloor& floor : dk::to_floors(maze)) {
    for (const dk::Point p : test::points_of(dk::bounds_of(floor.grid)))
      cells += p.x % 2 == 1 && p.y % 2 == 1 && dk::is_walkable(floor.grid.get(p)) ? 1 : 0;
  }
  require(cells == maze.cells(), "the floors lack cells");
}

}  // namespace soak
