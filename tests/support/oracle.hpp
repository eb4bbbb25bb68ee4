// Plain answers to test against. Nothing here uses the library's searches.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include <delvekit/core/random.hpp>
#include <delvekit/grid/basic_grid.hpp>

namespace test {

namespace dk = delvekit;

inline constexpr std::array<dk::Point, 4> sides{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

/// A number for each tile; outside reads as -1.
class Numbers {
 public:
  explicit Numbers(dk::Size size) : size_(size), all_(static_cast<std::size_t>(size.area()), -1) {}

  int operator[](dk::Point p) const { return size_.contains(p) ? all_[index(p)] : -1; }
  void set(dk::Point p, int number) { all_.at(index(p)) = number; }

 private:
  [[nodiscard]] std::size_t index(dk::Point p) const {
    return static_cast<std::size_t>(p.y * size_.width + p.x);
  }

  dk::Size size_;
  std::vector<int> all_;
};

/// Every point of a rectangle, row by row.
inline std::vector<dk::Point> points_of(dk::Rect area) {
  std::vector<dk::Point> points(area.empty() ? 0 : static_cast<std::size_t>(area.area()));
  dk::Point* next = points.data();
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) *next++ = {x, y};
  }
  return points;
}

inline std::string text_of(dk::Point p) {
  return "(" + std::to_string(p.x) + ", " + std::to_string(p.y) + ")";
}

/// A textbook breadth-first search.
struct Walk {
  Walk(const dk::Grid& grid, dk::Point start, dk::TileSet cross = dk::walkable)
      : Walk(grid, start, cross, [](dk::Point /*from*/, dk::Point /*to*/) { return true; }) {}
  Walk(const dk::Grid& grid, dk::Point start, dk::TileSet cross, auto may_step)
      : steps(grid.size()), order{start} {
    steps.set(start, 0);
    for (std::size_t next = 0; next < order.size(); ++next) {
      const dk::Point here = order[next];
      for (const dk::Point side : sides) {
        const dk::Point p = here + side;
        if (!grid.size().contains(p) || steps[p] >= 0 || !cross.contains(grid.get(p))) continue;
        if (!may_step(here, p)) continue;
        steps.set(p, steps[here] + 1);
        order.push_back(p);
      }
    }
  }

  /// -1 where it did not reach.
  Numbers steps;
  std::vector<dk::Point> order;
};

inline int count_tiles(const dk::Grid& grid, dk::TileSet kinds = dk::walkable) {
  int count = 0;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) count += kinds.contains(grid.get({x, y})) ? 1 : 0;
  }
  return count;
}

/// Tiles of every kind at random, open at the edges too.
inline dk::Grid noise(dk::Size size, double wall_chance, dk::Rng& rng) {
  dk::Grid grid(size.width, size.height);
  for (const dk::Point p : points_of(dk::bounds_of(grid))) {
    if (!rng.chance(wall_chance)) grid.set(p, static_cast<dk::Tile>(1 + rng.below(7) % 4));
  }
  return grid;
}

/// A copy of any grid, made with `get` alone.
template <dk::ReadableGrid G>
dk::Grid copy_of(const G& grid) {
  dk::Grid copy(grid.width(), grid.height());
  for (const dk::Point p : points_of(dk::bounds_of(grid))) copy.set(p, grid.get(p));
  return copy;
}

}  // namespace test
