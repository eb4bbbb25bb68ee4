// An entrance and an exit through a maze's border.
#pragma once

#include <cstdint>
#include <optional>

#include <delvekit/core/requirements.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/query/detail/flood.hpp>

namespace delvekit {

/// Every maze has this option. `{.cut = true}` opens the border at the two outer cells with the
/// longest walk between them. Give one point, and the other is the furthest from it.
struct Openings {
  /// Whether to open the border at all.
  bool cut = false;
  /// Border tiles in line with a cell, such as (0, 1). Setting either implies `cut`.
  std::optional<Point> entrance{};
  std::optional<Point> exit{};
};

namespace detail {

/// The cells of a maze of this size span this; an even size leaves a spare row or column.
constexpr Rect cell_span(Size size) noexcept {
  return {1, 1, ((size.width - 1) & ~1) - 1, ((size.height - 1) & ~1) - 1};
}

constexpr bool is_cell(Point p, Size size) noexcept {
  return cell_span(size).contains(p) && (p.x & p.y & 1) != 0;
}

/// The nearest point of the cell span.
constexpr Point cell_behind(Point border, Size size) noexcept {
  return clamp_to(cell_span(size), border);
}

constexpr bool can_open(Point p, Size size) noexcept {
  const Point cell = cell_behind(p, size);
  const bool on_border =
      size.contains(p) && !Rect{1, 1, size.width - 2, size.height - 2}.contains(p);
  return on_border && is_cell(cell, size) && (cell.x == p.x || cell.y == p.y);
}

/// What every maze requires. Chain the maze's own conditions on to it.
inline Requirements maze_requirements(const char* maze, Size size, const Openings& openings,
                                      std::optional<Point> start = {}) noexcept {
  constexpr const char* rule = "; it must be a border tile in line with a cell, such as (0, 1)";
  const auto& [cut, entrance, exit] = openings;
  Requirements all(maze);
  all.fits(size, 3);
  if (start) {
    all.that(is_cell(*start, size), "start is ", *start,
             "; it must be a cell, with odd x and y inside the border, such as (1, 1)");
  }
  if (entrance) all.that(can_open(*entrance, size), "openings.entrance is ", *entrance, rule);
  if (exit) all.that(can_open(*exit, size), "openings.exit is ", *exit, rule);
  all.that(!entrance || entrance != exit, "openings.entrance and openings.exit must differ");
  return all;
}

/// The opening for the outer cell furthest from the one behind `other`, or else for the one that is
/// nearest to `wanted` steps from it.
template <AnyCanvas C>
Point opening_furthest_from(const C& canvas, Point other, int wanted = INT32_MAX) {
  const Size size = canvas.size();
  const Rect span = cell_span(size);
  Point cell = cell_behind(other, size);
  Flood flood(canvas.arena());
  flood.load(canvas, span, walkable);
  flood.add_source(cell);
  // `furthest` would ask a rule about each tile, which costs more than the flood.
  int found = 0;
  flood.spread([&, inner = span.grown(-1)](Flood::Wave wave, int steps) {
    if (found != 0 && steps - wanted >= wanted - found) return false;  // no nearer than the last
    if (steps % 2 != 0) return true;                                   // these are passages
    for (const Flood::Index tile : wave) {
      if (inner.contains(flood.point_of(tile))) continue;
      cell = flood.point_of(tile);
      found = steps;
      break;
    }
    return true;
  });
  for (const Point p : {Point{0, cell.y}, Point{size.width - 1, cell.y}, Point{cell.x, 0}}) {
    if (p != other && cell_behind(p, size) == cell) return p;
  }
  return {cell.x, size.height - 1};
}

/// Cuts the openings of a finished perfect maze. In a tree, two sweeps find the longest walk.
template <AnyCanvas C>
void cut_openings(C& canvas, const Openings& openings) {
  if (!openings.cut && !openings.entrance && !openings.exit) return;
  const Point entrance = openings.entrance
                             ? *openings.entrance
                             : opening_furthest_from(canvas, openings.exit.value_or(Point{1, 0}));
  const Point exit = openings.exit ? *openings.exit : opening_furthest_from(canvas, entrance);
  canvas.phase("openings");
  for (const Point p : {entrance, exit}) {
    canvas.fill(Rect::spanning(p, cell_behind(p, canvas.size())), Tile::floor);
    canvas.step();
  }
  canvas.layout().start = entrance;
  canvas.layout().entrance = entrance;
  canvas.layout().exit = exit;
  if (Context* const context = canvas.context()) {
    context->chose_entrance = !openings.entrance;
    context->chose_exit = !openings.exit;
  }
}

}  // namespace detail

}  // namespace delvekit
