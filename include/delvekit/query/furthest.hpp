// The reachable tile that is furthest from a start: a place for the exit or the treasure.
#pragma once

#include <cstdint>

#include <delvekit/core/arena.hpp>
#include <delvekit/core/error.hpp>
#include <delvekit/grid/concepts.hpp>

#include "detail/flood.hpp"
#include "movement.hpp"
#include "rule.hpp"

namespace delvekit {

/// What "far" means.
enum class Metric : std::uint8_t {
  steps,      ///< 4-way steps on the shortest walk
  manhattan,  ///< |dx| + |dy|, through walls, among the tiles that can be reached
};

/// The options of `furthest`.
struct FurthestOptions {
  /// How distance is measured.
  Metric metric = Metric::steps;
  /// The tiles that may be walked over. The start need not be one.
  TileRule cross = walkable;
  /// Which of the tiles reached may be the answer.
  TileRule choose = any_tile;
};

/// The answer of `furthest`.
struct Furthest {
  Point at;
  /// In the metric that was asked for.
  int distance = 0;
  /// False if `choose` refused every tile reached. `at` is then the start.
  bool found = true;

  friend bool operator==(const Furthest&, const Furthest&) = default;
};

/// Of equally far tiles the first one reached wins, where each tile passes the search on to the
/// west, south, east and north in that order. Time is linear in the grid, memory a byte a tile.
///
/// A start that is off the grid or inside a wall raises Error.
template <ReadableGrid G>
[[nodiscard]] Furthest furthest(const G& grid, Point start, const FurthestOptions& options = {},
                                Arena arena = {}) {
  using detail::Flood;
  detail::require_start("furthest", grid, start, options.cross);
  Flood flood(arena);
  flood.load(grid, bounds_of(grid), options.cross);
  flood.add_source(start);

  Flood::Index best = flood.index_of(start);
  int most = -1;
  const TileSet* kinds = options.choose.kinds();
  if (options.metric == Metric::steps && kinds != nullptr && *kinds == any_tile) {
    flood.spread([&](Flood::Wave wave, int steps) {
      best = wave.front();
      most = steps;
      return true;
    });
  } else {
    flood.spread([&](Flood::Wave wave, int steps) {
      for (const Flood::Index tile : wave) {
        if (steps <= most) break;  // Manhattan distance never exceeds the steps
        const Point p = flood.point_of(tile);
        const int distance = options.metric == Metric::steps ? steps : manhattan(start, p);
        if (distance > most && options.choose(p, grid.get(p))) {
          best = tile;
          most = distance;
        }
      }
      return true;
    });
  }
  return {flood.point_of(best), detail::larger(most, 0), most >= 0};
}

}  // namespace delvekit
