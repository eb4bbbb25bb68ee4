// Grids, generators, passes, queries and endless worlds. level_design.hpp adds masks, prefabs,
// locks and floors, and io/export.hpp the exporters. Each header can also be included alone.
#pragma once

// g++ would warn that our locals shadow a game's globals, such as a `grid` that it declares later.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#endif

#include "dungeons/bsp.hpp"
#include "dungeons/caves.hpp"
#include "dungeons/drunkard.hpp"
#include "dungeons/rogue.hpp"
#include "dungeons/room_packer.hpp"
#include "dungeons/rooms_and_mazes.hpp"
#include "dungeons/scatter.hpp"
#include "generate.hpp"
#include "grid/basic_grid.hpp"
#include "grid/view.hpp"
#include "io/text.hpp"
#include "mazes/aldous_broder.hpp"
#include "mazes/backtracker.hpp"
#include "mazes/binary_tree.hpp"
#include "mazes/division.hpp"
#include "mazes/eller.hpp"
#include "mazes/growing_tree.hpp"
#include "mazes/hunt_and_kill.hpp"
#include "mazes/kruskal.hpp"
#include "mazes/prim.hpp"
#include "mazes/schmidt.hpp"
#include "mazes/sidewinder.hpp"
#include "mazes/wilson.hpp"
#include "passes/best_of.hpp"
#include "passes/braid.hpp"
#include "passes/connect.hpp"
#include "passes/holes.hpp"
#include "passes/loops.hpp"
#include "passes/pillars.hpp"
#include "passes/prune.hpp"
#include "passes/recipe.hpp"
#include "passes/scaled.hpp"
#include "passes/widen.hpp"
#include "query/autotile.hpp"
#include "query/chokepoints.hpp"
#include "query/dead_ends.hpp"
#include "query/distances.hpp"
#include "query/field_of_view.hpp"
#include "query/fog.hpp"
#include "query/furthest.hpp"
#include "query/furthest_pair.hpp"
#include "query/light.hpp"
#include "query/line_of_sight.hpp"
#include "query/metrics.hpp"
#include "query/paths.hpp"
#include "query/placement.hpp"
#include "query/regions.hpp"
#include "query/room_map.hpp"
#include "query/structure_of.hpp"
#include "query/thin_walls.hpp"
#include "watch.hpp"
#include "world/endless.hpp"

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
