// The topologies of square cells: flat, wrapped round, stacked and woven.
//
//     +--+--+--+      +--+--+--+      +--+--+  +--+--+        | |
//     |     |  |         |     |      | >|  |  | <   |      --| |--
//     +--+  +  +      +--+  +--+      +  +  +  +--+  +      --| |--
//     |        |      |               |     |  |     |        | |
//     +--+--+--+      +--+--+--+      +--+--+  +--+--+
//      Squares         Cylinder            Cubes             Weave
//
// Cell (x, y) of floor z is number (z * rows + y) * columns + x, unless the maze is masked.
#pragma once

#include "detail/tiling.hpp"

namespace delvekit {

namespace detail {

/// Its sides are in the order of `Direction`.
inline Face square_face(const Tiling& tiling, Point cell) noexcept {
  const auto beyond = [&](Direction direction) {
    Point next = cell + offset(direction);
    if (tiling.wraps_x) next.x = (next.x + tiling.size.width) % tiling.size.width;
    if (tiling.wraps_y) next.y = (next.y + tiling.size.height) % tiling.size.height;
    return next;
  };
  Face face{cell * square_side + Point{square_side / 2, square_side / 2}};
  face.add({cell * square_side, beyond(Direction::north), 0});
  face.add({(cell + Point{1, 0}) * square_side, beyond(Direction::east), 1});
  face.add({(cell + Point{1, 1}) * square_side, beyond(Direction::south), 0});
  face.add({(cell + Point{0, 1}) * square_side, beyond(Direction::west), 1});
  return face;
}

inline Tiling square_tiling(const char* name, int columns, int rows) noexcept {
  return {.name = name,
          .size = {columns, rows},
          .face = square_face,
          .frame = {columns * square_side, rows * square_side},
          .unit = {1.0 / square_side, 1.0 / square_side},
          .fits_grids = true};
}

}  // namespace detail

/// Plain squares. A grid makes the same kind of maze faster; this has the drawing of a Maze.
struct Squares {
  int columns = 20;
  int rows = 20;

  [[nodiscard]] Problem validate() const noexcept {
    return detail::tiling_requirements("Squares", columns, rows).problem();
  }
  [[nodiscard]] detail::Tiling tiling() const noexcept {
    return detail::square_tiling("squares", columns, rows);
  }
};

/// Squares whose last column is next to the first. Two columns are so already, and do not wrap.
struct Cylinder {
  int columns = 20;
  int rows = 20;

  [[nodiscard]] Problem validate() const noexcept {
    return detail::tiling_requirements("Cylinder", columns, rows).problem();
  }
  [[nodiscard]] detail::Tiling tiling() const noexcept {
    detail::Tiling tiling = detail::square_tiling("cylinder", columns, rows);
    tiling.wraps_x = columns > 2;
    return tiling;
  }
};

/// A cylinder whose last row is next to the first too. It has no outside.
struct Torus {
  int columns = 20;
  int rows = 20;

  [[nodiscard]] Problem validate() const noexcept {
    return detail::tiling_requirements("Torus", columns, rows).problem();
  }
  [[nodiscard]] detail::Tiling tiling() const noexcept {
    detail::Tiling tiling = detail::square_tiling("torus", columns, rows);
    tiling.wraps_x = columns > 2;
    tiling.wraps_y = rows > 2;
    return tiling;
  }
};

/// Floors of squares, numbered downward. A *stair* is a passage from one floor to the next.
struct Cubes {
  int columns = 10;
  int rows = 10;
  int floors = 3;
  /// The share of the cells under which a stair may be carved. Each maze draws them afresh. At 0
  /// there are only as many as it takes to join the floors.
  double stair_share = 1;

  [[nodiscard]] Problem validate() const noexcept {
    return detail::tiling_requirements("Cubes", columns, rows, floors)
        .chance("stair_share", stair_share)
        .problem();
  }
  [[nodiscard]] detail::Tiling tiling() const noexcept {
    detail::Tiling tiling = detail::square_tiling("cubes", columns, rows);
    tiling.floors = floors;
    tiling.stair_share = stair_share;
    return tiling;
  }
};

/// Squares whose passages cross over and under. A *bridge* is a cell with neighbours along one axis
/// only. The cells on its other two sides are neighbours of each other, by a tunnel under it.
struct Weave {
  int columns = 20;
  int rows = 20;
  /// How many bridges there are, as a share of all that fit. No two touch, so about a fifth of the
  /// cells do.
  double crossing_share = 1;

  [[nodiscard]] Problem validate() const noexcept {
    return detail::tiling_requirements("Weave", columns, rows)
        .chance("crossing_share", crossing_share)
        .problem();
  }
  [[nodiscard]] detail::Tiling tiling() const noexcept {
    detail::Tiling tiling = detail::square_tiling("weave", columns, rows);
    tiling.fits_grids = false;
    tiling.woven = true;
    tiling.crossing_share = crossing_share;
    return tiling;
  }
};

}  // namespace delvekit
