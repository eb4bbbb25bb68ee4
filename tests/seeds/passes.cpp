#include <delvekit/delvekit.hpp>

#include "catalog.hpp"
#include "subjects.hpp"

namespace dk = delvekit;

namespace {

/// Something for every pass to do: rooms, a tight maze or a wide one, with a slice cut out.
dk::Layout draw_level(dk::Grid& grid, dk::Rng& rng, int kind) {
  const dk::Scaled maze{dk::Backtracker{}, kind == 1 ? 1 : 3};
  dk::Layout level = kind == 0 ? dk::generate<dk::Bsp>(grid, rng) : dk::generate(grid, rng, maze);
  for (int y = 0; y < grid.height(); ++y) {
    const dk::Point p{grid.width() / 4 * 2, y};
    if (p != level.start && level.room_at(p) == dk::no_room) grid.set(p, dk::Tile::wall);
  }
  return level;
}

}  // namespace

int main() {
  seeds::for_each_pass([]<class P>(const std::string& name, const P&, auto vary) {
    dk::Rng rng(1);
    seeds::Hash hash;
    for (int round = 0; round < 60; ++round) {
      const dk::Point size = rng.point_in({15, 15, round < 3 ? 400 : 80, round < 3 ? 300 : 50});
      dk::Grid grid(size.x, size.y);
      dk::Layout level = draw_level(grid, rng, round % 3);
      P options;
      if (round >= 6) vary(options, seeds::Draw(grid.size(), rng));
      dk::apply(grid, rng, level, options);
      hash.add_level(grid, level);
    }
    hash.print(name + ", 60 random levels and options");
  });

  dk::Grid grid(61, 21);
  const auto show = [&](const char* title, const auto& algorithm) {
    dk::Rng rng(1);
    seeds::print_level(title, grid, dk::generate(grid, rng, algorithm));
  };
  show("Bsp, Loops, Widen, Holes, Pillars",
       dk::Recipe{dk::Bsp{}, dk::Loops{}, dk::Widen{}, dk::Holes{}, dk::Pillars{}});
  show("Backtracker, Prune, Braid", dk::Recipe{dk::Backtracker{}, dk::Prune{}, dk::Braid{}});
  const auto length = [](const dk::Grid& maze) { return *dk::metrics(maze).solution_length; };
  show("BestOf Scaled Backtracker", dk::BestOf{dk::Scaled{dk::Backtracker{}}, 10, length});
}
