// Measures of a level that go by its tiles alone, with none of the library's searches.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "oracle.hpp"

namespace test {

using Piece = std::vector<dk::Point>;

/// The connected pieces of the tiles that pass, by sides or by corners too.
template <class Test>
std::vector<Piece> pieces_of(dk::Size size, Test passes, bool by_corners = false) {
  std::vector<Piece> all;
  Numbers seen(size);
  const auto claim = [&](dk::Point p) {
    if (!size.contains(p) || seen[p] >= 0 || !passes(p)) return false;
    seen.set(p, 0);
    return true;
  };
  for (const dk::Point first : points_of({0, 0, size.width, size.height})) {
    if (!claim(first)) continue;
    Piece piece{first};
    for (std::size_t next = 0; next < piece.size(); ++next) {
      for (int i = 0; i < 9; ++i) {
        const dk::Point p = piece[next] + dk::Point{i % 3 - 1, i / 3 - 1};
        if ((by_corners || i % 2 == 1) && claim(p)) piece.push_back(p);
      }
    }
    all.push_back(piece);
  }
  return all;
}

inline std::vector<Piece> pieces_of(const dk::Grid& grid, dk::TileSet kinds,
                                    bool by_corners = false) {
  return pieces_of(
      grid.size(), [&](dk::Point p) { return kinds.contains(grid.get(p)); }, by_corners);
}

inline dk::Rect box_of(const Piece& piece) {
  const auto [left, right] = std::ranges::minmax(piece, {}, &dk::Point::x);
  const auto [top, bottom] = std::ranges::minmax(piece, {}, &dk::Point::y);
  return dk::Rect::spanning({left.x, top.y}, {right.x, bottom.y});
}

/// The solid islands whose width and height come to at least this. Each is a loop.
inline int count_loops(const dk::Grid& grid, int least = 12) {
  int loops = 0;
  for (const Piece& piece : pieces_of(grid, dk::any_tile - dk::walkable, true)) {
    const dk::Rect box = box_of(piece);
    loops += box.origin() != dk::Point{} && box.width + box.height >= least ? 1 : 0;
  }
  return loops;
}

/// Pairs of walkable tiles that meet only at a corner.
inline int count_diagonals(const dk::Grid& grid) {
  int gaps = 0;
  for (const dk::Point p : points_of({0, 0, grid.width() - 1, grid.height() - 1})) {
    const auto open = [&](int x, int y) { return dk::is_walkable(grid.get(p + dk::Point{x, y})); };
    gaps +=
        open(0, 0) == open(1, 1) && open(1, 0) == open(0, 1) && open(0, 0) != open(1, 0) ? 1 : 0;
  }
  return gaps;
}

inline int largest_lake(const dk::Grid& grid) {
  std::size_t most = 0;
  for (const Piece& lake : pieces_of(grid, dk::gap_tiles)) most = std::max(most, lake.size());
  return static_cast<int>(most);
}

/// Whether some tile is in plain view across a gap, and takes 20 steps more to walk to.
inline bool has_vista(const dk::Grid& grid) {
  for (const dk::Point from : points_of(dk::bounds_of(grid))) {
    for (const dk::Point step : {dk::Point{1, 0}, dk::Point{0, 1}}) {
      int n = 1;
      while (dk::is_walkable(grid.get(from)) && dk::gap_tiles.contains(grid.get(from + step * n)))
        ++n;
      const dk::Point to = from + step * n;
      if (n > 1 && dk::is_walkable(grid.get(to)) && Walk(grid, from).steps[to] >= n + 20)
        return true;
    }
  }
  return false;
}

/// A room is a piece of 9 tiles or more of the ground that blocks of 2x2 cover.
struct Richness {
  explicit Richness(const dk::Grid& grid) {
    Numbers covered(grid.size());
    for (const dk::Point p : points_of(dk::bounds_of(grid))) {
      const Piece block = points_of({p.x, p.y, 2, 2});
      if (!std::ranges::all_of(
              block, [&](dk::Point it) { return dk::ground_tiles.contains(grid.get(it)); }))
        continue;
      for (const dk::Point it : block) covered.set(it, 0);
    }
    const auto is_rock = [&](dk::Point p) {
      const auto is_wall = [&](dk::Point side) { return grid.get(p + side) == dk::Tile::wall; };
      return is_wall({}) && std::ranges::any_of(sides, is_wall);
    };
    double in_blocks = 0;
    double sum = 0;
    double squares = 0;
    for (const Piece& piece :
         pieces_of(grid.size(), [&](dk::Point p) { return covered[p] == 0; })) {
      const auto area = static_cast<double>(piece.size());
      in_blocks += area;
      if (area < 9) continue;
      ++rooms;
      boxy += std::ranges::none_of(points_of(box_of(piece)), is_rock) ? 1 : 0;
      sum += std::log2(area);
      squares += std::log2(area) * std::log2(area);
    }
    boxy /= rooms;
    spread = std::sqrt(squares / rooms - (sum / rooms) * (sum / rooms));
    corridor = 1 - in_blocks / count_tiles(grid);
    is_rich = rooms >= 10 && boxy <= 0.4 && corridor <= 0.2 && largest_lake(grid) >= 80 &&
              has_vista(grid);
  }

  double rooms = 0;
  /// The share of them whose bounding box holds no rock but lone pillars.
  double boxy = 0;
  /// The standard deviation of log2 of their areas.
  double spread = 0;
  /// The share of the walkable tiles that no block covers.
  double corridor = 0;
  bool is_rich = false;
};

}  // namespace test
