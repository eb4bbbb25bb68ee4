// A locked level in one line of text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <delvekit/core/layout.hpp>

#include "testing.hpp"

namespace test {

/// "/" starts a row, @ is the start and > the exit. A to F are locks and a to f their keys; L takes
/// a small key, k. N, O, S and W are shortcuts that open from the north, east, south and west.
struct LockedMap {
  explicit LockedMap(std::string rows) {
    dk::Point p;
    for (char& c : rows) {
      if (c == '@') level.start = p;
      if (c == '>') level.exit = p;
      if (c >= 'A' && c <= 'L') level.locks.push_back({p, c == 'L' ? dk::small_key : c - 'A'});
      if (c >= 'a' && c <= 'k') level.keys.push_back({p, c == 'k' ? dk::small_key : c - 'a'});
      if (const std::size_t side = std::string_view("NOSW").find(c); side < 4)
        level.shortcuts.push_back({p, static_cast<dk::Direction>(side)});
      p = c == '/' ? dk::Point{0, p.y + 1} : dk::Point{p.x + 1, p.y};
      if (!mentions("/#+", {&c, 1})) c = '.';
    }
    grid = map_of(rows);
  }

  dk::Grid grid;
  dk::Layout level;
};

}  // namespace test
