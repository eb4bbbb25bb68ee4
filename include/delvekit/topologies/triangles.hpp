// Equilateral triangles in rows, pointing up and down by turns.
//
//        /\----/\        Cell (x, y) points up if x + y is even. It is
//       /0 \1 /2 \       number y * columns + x, unless the maze is masked.
//      /____\/____\      A row of n cells is as long as (n + 1) / 2 sides.
//      \ 3  /\ 5  /
//       \  /4 \  /
//        \/____\/
#pragma once

#include <numbers>

#include "detail/tiling.hpp"

namespace delvekit {

namespace detail {

/// A triangle is 4 lattice steps wide and 6 high.
inline Face triangle_face(const Tiling& /*tiling*/, Point cell) noexcept {
  const Point corner{2 * cell.x, 6 * cell.y};
  const bool points_up = (cell.x + cell.y) % 2 == 0;
  Face face{corner + Point{2, points_up ? 4 : 2}};
  if (points_up) {
    face.add({corner + Point{2, 0}, cell + Point{1, 0}, 0});
    face.add({corner + Point{4, 6}, cell + Point{0, 1}, 1});
    face.add({corner + Point{0, 6}, cell + Point{-1, 0}, 2});
  } else {
    face.add({corner, cell + Point{0, -1}, 1});
    face.add({corner + Point{4, 0}, cell + Point{1, 0}, 2});
    face.add({corner + Point{2, 6}, cell + Point{-1, 0}, 0});
  }
  return face;
}

}  // namespace detail

/// Each cell has up to three neighbours, whose centres are 1 from its own.
struct Triangles {
  int columns = 35;
  int rows = 20;

  [[nodiscard]] Problem validate() const noexcept {
    return detail::tiling_requirements("Triangles", columns, rows)
        .that(columns > 1 || rows <= 2, "the cells of one column meet only at corners; ", rows,
              " rows need at least 2 columns")
        .problem();
  }
  [[nodiscard]] detail::Tiling tiling() const noexcept {
    return {.name = "triangles",
            .size = {columns, rows},
            .face = detail::triangle_face,
            .frame = {2 * columns + 2, 6 * rows},
            .unit = {std::numbers::sqrt3 / 4, 0.25},
            .has_straights = false};
  }
};

}  // namespace delvekit
