// Numbers that describe a level's texture and difficulty, to compare generators or to pick a level.
//
//     #######
//     #d.j.t#     d  dead end    s  straight
//     ###.#.#     t  turn        j  junction
//     ###s#d#
//     ###.###
//
// The terms are Walter Pullen's. Time is linear in the grid.
#pragma once

#include <cstdint>
#include <optional>

#include "dead_ends.hpp"
#include "detail/flood.hpp"
#include "detail/obstacles.hpp"
#include "movement.hpp"

namespace delvekit {

/// The options of `metrics`.
struct MetricsOptions {
  /// The ends of the solution. They default to the first and the last open tile in reading order,
  /// which in a maze without openings are opposite corners.
  std::optional<Point> from{};
  std::optional<Point> to{};
  /// The tiles that may be walked over.
  TileRule cross = walkable;
};

/// In a two-step maze, where no tile with even x and even y is open, a *cell* is an open tile with
/// odd x and odd y. In any other level every open tile is a cell.
struct Metrics {
  int open_tiles = 0;
  int cells = 0;
  /// Cells with one way out.
  int dead_ends = 0;
  /// Cells in a block of 2x2 open tiles, as in a room. The next four leave these out.
  int roomy = 0;
  /// Cells with two ways out, opposite each other.
  int straights = 0;
  /// Cells with two ways out, at a right angle.
  int turns = 0;
  /// Cells with three ways out.
  int junctions = 0;
  /// Cells with four ways out.
  int crossroads = 0;
  /// The obstacles that one can walk all the way round. A perfect maze has none.
  int loops = 0;
  /// The steps on the shortest walk between the solution's ends, if there is a walk.
  std::optional<int> solution_length{};

  /// The cells on that walk, as a share of all cells.
  double solution_share = 0;
  /// The open tiles, as a share of the grid.
  double open_share = 0;
  /// The straights, as a share of the straights and turns.
  double straightness = 0;
  /// The mean length of a blind alley in cells, from its dead end back to a fork. It is high where
  /// dead ends are few and long.
  double river = 0;

  /// A count as a share of the cells, as in `share(dead_ends)`.
  [[nodiscard]] double share(int count) const noexcept {
    return cells == 0 ? 0 : static_cast<double>(count) / cells;
  }
  friend bool operator==(const Metrics&, const Metrics&) = default;
};

namespace detail {

constexpr double ratio_or_zero(std::int64_t part, std::int64_t whole) noexcept {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

/// The steps from a dead end to the first tile that has other than two ways out.
inline int alley_length(const OpenTiles& open, int dead_end) noexcept {
  const int stride = open.stride();
  int length = 0;
  for (int at = dead_end, came = 0;; ++length) {
    const int north = open[at - stride];
    const int east = open[at + 1];
    const int south = open[at + stride];
    const int west = open[at - 1];
    if (length > 0 && north + east + south + west != 2) return length;
    // One of the two open sides leads back. Adding the last step cancels it, and leaves the other.
    came += (south - north) * stride + east - west;
    at += came;
  }
}

/// Counts the cells of each shape, and returns the steps from one cell to the next.
inline int count_cells(const OpenTiles& open, Metrics& found) {
  constexpr Word even_columns = 0x0001000100010001;
  bool two_step = true;
  open.for_each_eight([&](Point first, const OpenTiles::Eight& tiles) {
    found.open_tiles += count_marked(tiles.here);
    if (first.y % 2 == 0 && (tiles.here & even_columns) != 0) two_step = false;
  });

  std::int64_t alleys = 0;
  open.for_each_eight([&](Point first, OpenTiles::Eight tiles) {
    if (two_step) tiles.here &= first.y % 2 == 0 ? 0 : ~even_columns;
    if (tiles.here == 0) return;
    const int above = open.index_of(first) - open.stride();
    const int below = open.index_of(first) + open.stride();
    const auto fills_corner = [&](int row) {
      return (tiles.west & open.word_at(row - 1)) | (tiles.east & open.word_at(row + 1));
    };
    const Word roomy = (tiles.north & fills_corner(above)) | (tiles.south & fills_corner(below));
    found.cells += count_marked(tiles.here);
    found.roomy += count_marked(tiles.here & roomy);
    tiles.here &= ~roomy;
    const Word bent = tiles.north ^ tiles.south;
    found.straights += count_marked(with_exits(tiles, 2) & ~bent);
    found.turns += count_marked(with_exits(tiles, 2) & bent);
    found.junctions += count_marked(with_exits(tiles, 3));
    found.crossroads += count_marked(with_exits(tiles, 4));
    for_each_marked(with_exits(tiles, 1), first, [&](Point p) {
      ++found.dead_ends;
      alleys += alley_length(open, open.index_of(p));
    });
  });

  const int spacing = two_step ? 2 : 1;
  found.river = ratio_or_zero(alleys, std::int64_t{found.dead_ends} * spacing);
  found.straightness = ratio_or_zero(found.straights, found.straights + found.turns);
  found.open_share = ratio_or_zero(found.open_tiles, open.size().area());
  return spacing;
}

}  // namespace detail

/// Measures a level. `from` or `to` off the grid, or `from` inside a wall, raises Error.
template <ReadableGrid G>
[[nodiscard]] Metrics metrics(const G& grid, const MetricsOptions& options = {}, Arena arena = {}) {
  if (options.from) detail::require_start("metrics", grid, *options.from, options.cross);
  if (options.to) detail::require_inside("metrics", *options.to, size_of(grid));
  const detail::OpenTiles open(grid, options.cross, arena);
  Metrics found;
  const int spacing = detail::count_cells(open, found);
  if (found.open_tiles == 0) return found;
  found.loops = detail::Obstacles(open, arena).islands();

  const auto first_open = [&](int at, int step) {
    while (open[at] == 0) at += step;
    return open.point_of(at);
  };
  detail::Flood flood(arena);
  flood.load(grid, bounds_of(grid), options.cross);
  flood.add_source(options.from.value_or(first_open(0, 1)));
  found.solution_length = flood.steps_to(options.to.value_or(first_open(open.limit() - 1, -1)));
  if (found.solution_length)
    found.solution_share = found.share(*found.solution_length / spacing + 1);
  return found;
}

}  // namespace delvekit
