// Albert Ford's symmetric shadowcasting.
//
//     depth 3   . . . ? ? . .     Each quarter of the view is swept outwards in rows. A beam is
//     depth 2     . . # . .       the light between two slopes, and an opaque tile splits it.
//     depth 1       . . .         An opaque tile is seen if any light falls on it, and a clear one
//                     @           only if its centre is lit, which is what makes sight symmetric.
//
// Slopes are exact fractions, stepped as in Bresenham's line so that nothing is divided.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/grid/concepts.hpp>

#include "movement.hpp"
#include "rule.hpp"

namespace delvekit {

/// The radius that reaches every tile of any grid.
inline constexpr int any_radius = 0x7FFFFFFF;

/// The options of field of view, line of sight and light.
struct SightOptions {
  /// The tiles that sight passes through. The viewer's own tile need not be one.
  TileRule see_through = transparent;
};

namespace detail {

template <ReadableGrid G>
void require_viewer(const char* who, const G& grid, Point from, int radius,
                    const SightOptions& options) {
  require_start(who, grid, from, options.see_through);
  if (radius < 0) fail(who, ": radius is ", radius, "; it must be at least 0");
}

/// The left edge of a beam. A right edge is the left edge of the mirror image.
struct SightEdge {
  /// From the viewer's centre, `rise / 2` columns over in `rows` rows.
  static constexpr SightEdge from_viewer(std::int64_t rise, std::int64_t rows) noexcept {
    return {rise, 2 * rows, rows, 0};
  }
  /// Along the left side of a tile.
  static constexpr SightEdge beside(std::int64_t column, std::int64_t depth) noexcept {
    return {2 * column - 1, 2 * depth, 0, column};
  }

  constexpr void advance() noexcept {
    inside += rise;
    const std::int64_t carry = std::int64_t{inside >= run} - std::int64_t{inside < 0};
    column += carry;
    inside -= carry * run;
  }
  [[nodiscard]] constexpr int misses_centre_of(int tile) const noexcept {
    return int{tile == column} & int{2 * inside > run};
  }

  /// The slope is rise / run, from -1 to 1.
  std::int64_t rise, run;
  /// The edge is `inside / run` of the way across the tile in `column`.
  std::int64_t inside, column;
};

/// The light between two edges, as it leaves the row at `depth`.
struct Beam {
  SightEdge left, right;
  int depth = 0;
};

/// The columns from `first` to `last`; none if `first > last`.
struct Columns {
  int first, last;
};

/// The quarter of a grid that lies one way from a viewer. Columns count to the east or the south.
struct Quarter {
  constexpr Quarter(Size size, Point from, Direction facing) noexcept
      : viewer(from), forward(offset(facing)), sideways{forward.y & 1, forward.x & 1} {
    const Point rest = Point{size.width - 1, size.height - 1} - from;
    deepest = forward.x + forward.y < 0 ? -dot(from, forward) : dot(rest, forward);
    columns = {-dot(from, sideways), dot(rest, sideways)};
  }

  static constexpr int dot(Point p, Point axis) noexcept { return p.x * axis.x + p.y * axis.y; }

  /// The quarter that holds a tile at this offset. The diagonals go with north and south.
  static constexpr Direction facing(Point to) noexcept {
    if (larger(to.x, -to.x) > larger(to.y, -to.y)) {
      return to.x < 0 ? Direction::west : Direction::east;
    }
    return to.y > 0 ? Direction::south : Direction::north;
  }

  Point viewer, forward, sideways;
  /// How much of the quarter is on the grid.
  int deepest = 0;
  Columns columns{};
};

/// Calls `use(row_at)`, where `row_at(depth)(column)` tells whether a tile of the quarter is clear.
template <ReadableGrid G, class Use>
void with_rows(const G& grid, const TileRule& rule, const Quarter& quarter, Use use) {
  if constexpr (HasTileMemory<const G>) {
    if (const TileSet* kinds = rule.kinds()) {
      const auto tiles = grid.tile_memory();
      const Tile* const viewer = tiles.row(quarter.viewer.y) + quarter.viewer.x;
      const std::ptrdiff_t forward = quarter.forward.y * tiles.stride + quarter.forward.x;
      const std::ptrdiff_t sideways = quarter.sideways.y * tiles.stride + quarter.sideways.x;
      return use([=, clear = *kinds](int depth) {
        return [=, row = viewer + depth * forward](int column) {
          return clear.contains(row[column * sideways]);
        };
      });
    }
  }
  use([&](int depth) {
    return [&, middle = quarter.viewer + quarter.forward * depth](int column) {
      const Point p = middle + quarter.sideways * column;
      return rule(p, grid.get(p));
    };
  });
}

/// Follows a beam outwards until it is dark or has reached the row `deepest`. In each row it reads
/// only `limits_at(depth)`, and reports `see(depth, columns)`. Where the beam splits it keeps to
/// one part and calls `defer(beam)` with each other.
template <class RowAt, class LimitsAt, class See, class Defer>
void follow_beam(const Beam& beam, int deepest, RowAt row_at, LimitsAt limits_at, See see,
                 Defer defer) {
  SightEdge left = beam.left;
  SightEdge right = beam.right;
  bool lit = true;
  for (int depth = beam.depth; lit && depth < deepest;) {
    ++depth;
    left.advance();
    right.advance();
    const auto is_clear = row_at(depth);
    const Columns limits = limits_at(depth);
    const int first = larger(static_cast<int>(left.column), limits.first);
    const int last = smaller(static_cast<int>(-right.column), limits.last);
    Columns seen{first, last};

    int column = first;
    while (column <= last && !is_clear(column)) ++column;
    lit = column <= last;
    if (column > first) {
      left = SightEdge::beside(column, depth);
    } else {
      seen.first += left.misses_centre_of(first);
    }
    while (column <= last) {
      while (column < last && is_clear(column + 1)) ++column;
      if (column == last) {
        seen.last -= right.misses_centre_of(-last);
        break;
      }
      const SightEdge shadow = SightEdge::beside(-column, depth);
      for (column += 2; column <= last && !is_clear(column);) ++column;
      if (column > last) {
        right = shadow;
      } else {
        defer(Beam{left, shadow, depth});
        left = SightEdge::beside(column, depth);
      }
    }
    see(depth, seen);
  }
}

}  // namespace detail

}  // namespace delvekit
