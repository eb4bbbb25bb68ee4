// Concentric rings round one cell.
//
//        .--+--.         Cell 0 is the middle, and each ring is numbered clockwise from the top.
//       / 6 | 1 \        The rings have 6, 12, 24, 24, 24, 48... cells: the number doubles
//      |-5-(0)-2-|       wherever a cell would be more than half as wide again as it is deep.
//       \ 4 | 3 /
//        `--+--'
#pragma once

#include <bit>

#include "detail/tiling.hpp"

namespace delvekit {

namespace detail {

inline int cells_in_ring(int ring) noexcept {
  return ring == 0 ? 1 : 6 * static_cast<int>(std::bit_floor(static_cast<unsigned>(4 * ring / 3)));
}

/// A ring is 2 lattice steps deep.
inline Face ring_face(const Tiling& tiling, Point cell) noexcept {
  const int ring = cell.y;
  const int count = cells_in_ring(ring);
  const int span = tiling.turn / count;
  const int first = cell.x * span;
  Face face{ring == 0 ? Point{} : Point{first + span / 2, 2 * ring + 1}};
  const bool is_last = ring != 0 && ring == tiling.size.height - 1;
  const int outward = is_last ? 1 : cells_in_ring(ring + 1) / count;
  for (int i = 0; i < outward; ++i) {
    face.add({{first + i * span / outward, 2 * ring + 2},
              {cell.x * outward + i, ring + 1},
              ring == 0 ? i % 3 : 0});
  }
  if (ring == 0) return face;
  face.add({{first + span, 2 * ring + 2}, {(cell.x + 1) % count, ring}, 1});
  face.add({{first + span, 2 * ring}, {cell.x / (count / cells_in_ring(ring - 1)), ring - 1}, 0});
  face.add({{first, 2 * ring}, {(cell.x + count - 1) % count, ring}, 1});
  return face;
}

}  // namespace detail

/// A round maze, of radius `count`.
struct Rings {
  /// The middle cell counts as one.
  int count = 12;

  [[nodiscard]] Problem validate() const noexcept {
    return Requirements("Rings").within("count", count, 1, 5000).problem();
  }
  [[nodiscard]] detail::Tiling tiling() const noexcept {
    return {.name = "rings",
            .size = {detail::cells_in_ring(count - 1), count},
            .face = detail::ring_face,
            .frame = {4 * count, 4 * count},
            .unit = {0.5, 0.5},
            .row_length = detail::cells_in_ring,
            .turn = 2 * detail::cells_in_ring(detail::larger(count - 1, 1))};
  }
};

}  // namespace delvekit
