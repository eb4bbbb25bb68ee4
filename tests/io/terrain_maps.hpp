// Maps with terrain, and rooms of any shape, for the tests of the formats.
#pragma once

#include <delvekit/passes/detail/room_shape.hpp>

#include "support/testing.hpp"

namespace test {

/// Each tile is of any kind.
inline dk::Grid terrain_noise(dk::Size size, dk::Rng& rng) {
  dk::Grid grid(size.width, size.height);
  for (const dk::Point p : points_of(dk::bounds_of(grid))) {
    grid.set(p, static_cast<dk::Tile>(rng.between(0, 10)));
  }
  return grid;
}

/// A layout whose one room is every tile but the walls. One of them must be ground.
inline dk::Layout one_room(const dk::Grid& grid, dk::Name role) {
  dk::Layout level;
  dk::Room room{.bounds = {}, .role = role};
  dk::detail::set_shape(grid, level, room, dk::bounds_of(grid),
                        [&](dk::Point p) { return grid.get(p) != dk::Tile::wall; });
  level.rooms.push_back(room);
  level.start = room.bounds.origin();
  return level;
}

/// How often a polygon winds clockwise round a point that is level with none of its corners.
inline int winding(const std::vector<dk::Point>& corners, double x, double y) {
  int turns = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    dk::Point a = corners[i];
    dk::Point b = corners[(i + 1) % corners.size()];
    const int way = a.y < b.y ? 1 : -1;
    if (way < 0) std::swap(a, b);
    if (a.y < y && y < b.y && x < a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)) turns += way;
  }
  return turns;
}

}  // namespace test
