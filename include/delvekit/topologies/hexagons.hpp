// Hexagons with a corner at the top, in rows. Odd rows lie half a cell to the east.
//
//      / \ / \ / \       Its corners are 0.577 from its centre.
//     | 0 | 1 | 2 |        Cell (x, y) is number y * columns + x,
//      \ / \ / \ / \     unless the maze is masked.
//       | 3 | 4 | 5 |
//        \ / \ / \ /
#pragma once

#include <numbers>

#include "detail/tiling.hpp"

namespace delvekit {

namespace detail {

/// A hexagon is 4 lattice steps wide and 8 high.
inline Face hexagon_face(const Tiling& /*tiling*/, Point cell) noexcept {
  const int shift = cell.y % 2;
  const Point center{4 * cell.x + 2 * shift + 2, 6 * cell.y + 4};
  Face face{center};
  face.add({center + Point{0, -4}, cell + Point{shift, -1}, 0});
  face.add({center + Point{2, -2}, cell + Point{1, 0}, 1});
  face.add({center + Point{2, 2}, cell + Point{shift, 1}, 2});
  face.add({center + Point{0, 4}, cell + Point{shift - 1, 1}, 0});
  face.add({center + Point{-2, 2}, cell + Point{-1, 0}, 1});
  face.add({center + Point{-2, -2}, cell + Point{shift - 1, -1}, 2});
  return face;
}

}  // namespace detail

/// Each cell has up to six neighbours, whose centres are 1 from its own.
struct Hexagons {
  int columns = 20;
  int rows = 20;

  [[nodiscard]] Problem validate() const noexcept {
    return detail::tiling_requirements("Hexagons", columns, rows).problem();
  }
  [[nodiscard]] detail::Tiling tiling() const noexcept {
    return {.name = "hexagons",
            .size = {columns, rows},
            .face = detail::hexagon_face,
            .frame = {4 * columns + (rows > 1 ? 2 : 0), 6 * rows + 2},
            .unit = {0.25, std::numbers::inv_sqrt3 / 4}};
  }
};

}  // namespace delvekit
