// How a picture of a Maze looks. Pixels and SVG take the same options and show the same thing.
#pragma once

#include <optional>

#include <delvekit/io/page.hpp>
#include <delvekit/io/palette.hpp>

namespace delvekit {

/// The entrance and the exit are dots, and stairs are arrowheads. Floors lie in reading order.
struct MazeLook {
  /// Pixels a cell, from 1 to 1024. By default 24, or for pixels on a page, 300 to the inch.
  std::optional<int> scale{};
  Palette palette = palettes::paper;
  /// Whether to draw the way from the entrance to the exit.
  bool solution = false;
  Page page = Page::none;
};

}  // namespace delvekit
