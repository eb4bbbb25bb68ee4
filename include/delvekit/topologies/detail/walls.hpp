// The walls of a Maze as lines on its lattice, merged where they run on.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/sort.hpp>

#include "cell_map.hpp"

namespace delvekit::detail {

struct LatticeLine {
  Point from;
  Point to;
  int floor = 0;
};

/// On a polar lattice, moves `to` by whole turns so that the arc to it is the short one.
inline Point nearest_to(Point from, Point to, int turn) noexcept {
  if (2 * (to.x - from.x) > turn) to.x -= turn;
  if (2 * (from.x - to.x) > turn) to.x += turn;
  return to;
}

inline LatticeLine line_of(const Face& face, std::size_t side, const Tiling& tiling) noexcept {
  const Point from = face.sides[side].from;
  return {from, nearest_to(from, face.end_of(side), tiling.turn)};
}

/// The sides through which one enters and leaves; `count` where there is none. They differ if they
/// can, even when the two cells are one.
inline std::size_t entrance_side(const LinkedFace& face) noexcept {
  return face.side_to(CellMap::outside);
}
inline std::size_t exit_side(const LinkedFace& face) noexcept {
  for (std::size_t side = face.count; side-- != 0;) {
    if (face.next[side] == CellMap::outside) return side;
  }
  return face.count;
}

class WallTracer {
 public:
  WallTracer(const CellMap& map, const SideSets& passages, int entrance, int exit, Arena arena)
      : map_(map), lines_(arena) {
    for (int cell = 0; cell < map.count(); ++cell) {
      const LinkedFace face = map.face(cell);
      floor_ = map.address(cell).floor;
      for (std::size_t side = 0; side < face.count; ++side) {
        const int next = face.next[side];
        const bool open = next >= 0 ? map.neighbours().joins(passages, cell, next)
                                    : (cell == entrance && side == entrance_side(face)) ||
                                          (cell == exit && side == exit_side(face));
        if (map.tiling().woven) {
          trace_inset(face, side, open);
        } else if (!open) {
          add(line_of(face, side, map.tiling()));  // the merge drops the neighbour's copy
        }
      }
    }
    merge();
  }

  [[nodiscard]] Slice<const LatticeLine> lines() const noexcept { return lines_; }

 private:
  /// A weave's cell is a smaller square, with a short passage to each open side. A tunnel's passage
  /// runs on to the side of the bridge.
  void trace_inset(const LinkedFace& face, std::size_t side, bool open) {
    const Point out = offset(directions[side]);
    const Point along = offset(directions[(side + 1) % 4]);
    const Point from = face.sides[side].from + along - out;
    const Point to = face.end_of(side) - along - out;
    if (!open) return add({from, to});
    const Point beyond = face.sides[side].beyond;
    const bool tunnel =
        face.next[side] >= 0 && face.next[side] != map_.cell_at({beyond.x, beyond.y});
    for (const Point corner : {from, to}) add({corner, corner + out * (tunnel ? 2 : 1)});
  }

  /// Lines are kept running east, or else south.
  void add(LatticeLine line) {
    const Point step = line.to - line.from;
    if (step.x < 0 || (step.x == 0 && step.y < 0)) line = {line.to, line.from};
    if (line.from.x == map_.tiling().turn && line.from.x != 0) line.from.x = line.to.x = 0;
    lines_.push_back({line.from, line.to, floor_});
  }

  /// Equal for the lines that lie along one straight line. A tiling has one slope of each sign, and
  /// all its sloping sides are equally long.
  static std::int64_t track_of(const LatticeLine& line) noexcept {
    const Point step = line.to - line.from;
    if (step.y == 0) return std::int64_t{line.from.y} * 4;
    if (step.x == 0) return std::int64_t{line.from.x} * 4 + 1;
    const std::int64_t rise = larger(step.y, -step.y);
    const std::int64_t level = std::int64_t{line.from.y} * step.x;
    constexpr std::int64_t above_zero = std::int64_t{1} << 34;
    if (step.y < 0) return (line.from.x * rise + level) * 4 + 2;
    return (line.from.x * rise - level + above_zero) * 4 + 3;
  }

  /// How far along its track a point is.
  static int along(const LatticeLine& line, Point p) noexcept {
    return line.from.x == line.to.x ? p.y : p.x;
  }

  void merge() {
    sort_by(lines_, [](const LatticeLine& line) { return along(line, line.from); });
    sort_by(lines_, track_of);
    sort_by(lines_, [](const LatticeLine& line) { return line.floor; });
    std::size_t kept = 0;
    for (std::size_t next = 0; next < lines_.size();) {
      const std::size_t first = kept;
      const LatticeLine track = lines_[next];
      for (; next < lines_.size(); ++next) {
        const LatticeLine line = lines_[next];
        if (line.floor != track.floor || track_of(line) != track_of(track)) break;
        if (kept == first || along(line, line.from) > along(line, lines_[kept - 1].to)) {
          lines_[kept++] = line;
        } else if (along(line, line.to) > along(line, lines_[kept - 1].to)) {
          lines_[kept - 1].to = line.to;
        }
      }
      // An arc that ends at the top of the circle runs on into one that starts there.
      const int turn = map_.tiling().turn;
      if (turn != 0 && kept - first > 1 && lines_[first].from.x == 0 &&
          lines_[kept - 1].to.x == turn) {
        lines_[first].to.x += turn;
        lines_[first].from = lines_[--kept].from;
      }
    }
    lines_.resize(kept);
  }

  const CellMap& map_;
  Buffer<LatticeLine> lines_;
  int floor_ = 0;
};

}  // namespace delvekit::detail
