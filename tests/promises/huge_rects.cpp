// A rectangle whose far edge does not fit an int is clipped, wherever a game can give one.
#include <climits>

#include <delvekit/io/export.hpp>
#include <delvekit/level_design.hpp>

#include "support/testing.hpp"

namespace huge_rects {

struct Painter {
  dk::Rect area;
  void carve(dk::AnyCanvas auto& canvas) const { canvas.fill(area, dk::Tile::floor); }
};

TEST_CASE("fill clips any rectangle") {
  const std::array<std::array<dk::Rect, 2>, 6> cases{{
      {{{5, 5, INT_MAX, 1}, {5, 5, 16, 1}}},
      {{{5, 5, 1, INT_MAX}, {5, 5, 1, 16}}},
      {{{INT_MAX, INT_MAX, INT_MAX, INT_MAX}, {}}},
      {{{INT_MIN, 5, -1, 1}, {}}},
      {{{5, INT_MIN, 1, INT_MIN}, {}}},
      {{{INT_MIN, INT_MIN, INT_MAX, INT_MAX}, {}}},
  }};
  for (const auto& [area, clipped] : cases) {
    dk::Grid expected(21, 21);
    expected.fill(clipped, dk::Tile::floor);
    dk::Grid grid(21, 21);
    grid.fill(area, dk::Tile::floor);
    CHECK(grid == expected);
    dk::BitGrid bits(21, 21);
    bits.fill(area, dk::Tile::floor);
    CHECK(dk::to_text(bits) == dk::to_text(expected));
    dk::generate(grid, dk::Rng(1), Painter{area});
    CHECK(grid == expected);
    CHECK(dk::watch(grid.size(), dk::Rng(1), Painter{area}).finish().size() ==
          (clipped.empty() ? 0U : 1U));
  }
}

TEST_CASE("a kept rectangle may reach past the last int") {
  const auto braided = [](dk::Rect kept) {
    dk::Grid grid(21, 21);
    dk::Layout level = dk::generate<dk::Backtracker>(grid, dk::Rng(1));
    level.kept.push_back(kept);
    CHECK(level.is_fixed({20, 20}));
    dk::apply<dk::Braid>(grid, dk::Rng(2), level);
    return dk::to_json(grid, level);
  };
  CHECK(braided({5, 5, INT_MAX, INT_MAX}) == braided({5, 5, 16, 16}));
}

}  // namespace huge_rects
