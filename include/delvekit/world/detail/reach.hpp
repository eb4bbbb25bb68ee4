// Makes given tiles of a finished level open and reachable.
#pragma once

#include <optional>

#include <delvekit/core/slice.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/passes/detail/digger.hpp>
#include <delvekit/passes/survey.hpp>

namespace delvekit::detail {

/// Digs from each solid point to the nearest walkable tile, and keeps the layout true. Returns the
/// first point from which there is no way, if there is one.
template <AnyCanvas C>
std::optional<Point> reach_within(C& canvas, Slice<const Point> points, const Digging& how) {
  while (!points.empty() && is_walkable(canvas.get(points.front())))
    points = {points.begin() + 1, points.end()};
  if (points.empty()) return std::nullopt;  // without the digger's read of the whole map
  Digger<C> digger(canvas, how);
  std::optional<Point> barred;
  for (const Point p : points) {
    const bool is_kept = !is_walkable(canvas.get(p)) && covers(canvas.layout().kept, p);
    if (!barred && (is_kept || !digger.dig_to_open(p))) barred = p;
  }
  survey(canvas, canvas.layout());
  return barred;
}

/// The same, but a tunnel leaves the level's mask if it must. Kept tiles still bar the way.
template <AnyCanvas C>
std::optional<Point> reach(C& canvas, Slice<const Point> points, const Digging& how = {}) {
  if (!reach_within(canvas, points, how)) return std::nullopt;
  List<Rect> outside(canvas.arena());
  outside.swap(canvas.layout().outside);
  const std::optional<Point> barred = reach_within(canvas, points, how);
  outside.swap(canvas.layout().outside);
  return barred;
}

}  // namespace delvekit::detail
