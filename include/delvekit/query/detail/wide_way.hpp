// Whether a solid prop leaves the way open for a body of several tiles.
//
//     r r r r      A prop takes away the square of places x from which the body would cover it. If
//     r x x r      the places r round those that hold the body are one unbroken arc, any walk
//     r x x r      through the square can go round by that arc.
//     r r r r
#pragma once

#include <concepts>

#include <delvekit/query/body.hpp>

namespace delvekit::detail {

/// It asks `is_open` about the tiles up to `side` from the prop, which may be off the grid.
template <std::predicate<Point> IsOpen>
bool body_can_go_round(Point prop, int side, IsOpen is_open) {
  const auto fits = [&](Point corner) {
    return all_tiles({corner.x, corner.y, side, side}, is_open);
  };
  Point corner = prop - Point{side, side};
  bool fitted = fits(corner);
  int arcs = 0;
  for (const Point step : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
    for (int i = 0; i <= side; ++i) {
      corner = corner + step;
      const bool fits_here = fits(corner);
      arcs += fits_here && !fitted ? 1 : 0;
      fitted = fits_here;
    }
  }
  return arcs == 1 || (arcs == 0 && fitted);
}

}  // namespace delvekit::detail
