// Bodies larger than a tile, for paths and distance maps.
//
//     b b . c c c      A point means the middle tile of a body, as `Rect::center` finds it: of two,
//     b B . c C c      the east or south one. So a body fits at the centre of a room's bounds
//     . . . c c c      whenever they are as large as it is.
#pragma once

#include <optional>

#include "movement.hpp"

namespace delvekit {

/// The tiles that a body of this side covers when it is at `p`.
[[nodiscard]] constexpr Rect body_at(Point p, int side) noexcept {
  return {p.x - side / 2, p.y - side / 2, side, side};
}

namespace detail {

template <ReadableGrid G>
bool body_fits(const G& grid, Point at, const Movement& movement) {
  const Rect body = body_at(at, movement.body);
  return lies_within(body, size_of(grid)) &&
         all_tiles(body, [&](Point p) { return movement.cross(p, grid.get(p)); });
}

/// The same movement for a walker of one tile, who stands for the body's middle. It refers to both
/// arguments.
template <ReadableGrid G>
Movement as_one_tile(const G& grid, const Movement& movement) {
  const auto dearest = [&grid, &movement](Point at) {
    int most = 1;
    for_each_point(body_at(at, movement.body),
                   [&](Point p) { most = larger(most, movement.cost(p, grid.get(p))); });
    return most;
  };
  return {movement.moves, [&grid, &movement](Point at) { return body_fits(grid, at, movement); },
          dearest, movement.range};
}

/// Raises the error for a body that starts partly off the grid, or in a wall that it may not cross.
template <ReadableGrid G>
void require_body_start(const char* who, const G& grid, Point start, const Movement& movement) {
  require_inside(who, start, size_of(grid));
  const Rect body = body_at(start, movement.body);
  const auto is_clear = [&](Point p) {
    return known(grid.get(p)) != Tile::wall || movement.cross(p, Tile::wall);
  };
  if (lies_within(body, size_of(grid)) && all_tiles(body, is_clear)) return;
  fail(who, ": a ", body.size(), " body at the start, ", start,
       ", is partly in a wall or off the grid; place_body finds where it fits");
}

}  // namespace detail

/// Where `movement.body` fits with one of its tiles on `p`: at `p` itself, or else as near as can
/// be. Use it to start or end a path at `level.start`, a key or a marker, which may be by a wall.
///
/// It is empty if there is no such place. Bad options raise Error.
template <ReadableGrid G>
[[nodiscard]] std::optional<Point> place_body(const G& grid, Point p, const Movement& movement) {
  detail::require_valid("place_body", movement);
  if (!size_of(grid).contains(p)) return std::nullopt;
  const int before = (movement.body - 1) / 2;
  std::optional<Point> best;
  detail::for_each_point({p.x - before, p.y - before, movement.body, movement.body}, [&](Point at) {
    if (best && manhattan(at, p) >= manhattan(*best, p)) return;
    if (detail::body_fits(grid, at, movement)) best = at;
  });
  return best;
}

}  // namespace delvekit
