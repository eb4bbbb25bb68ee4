#include <delvekit/level_design.hpp>

#include "catalog.hpp"

namespace dk = delvekit;

namespace {

template <class A>
void print(const std::string& name, const A& generator) {
  dk::Rng rng(1);
  dk::Grid grid(61, 21);
  dk::Layout level = dk::generate(grid, rng, generator);
  dk::apply<dk::Locks>(grid, rng, level, {.allow_fewer = true});
  std::vector<dk::Mark> marks{{level.start, "@"}, {level.markers.back().at, ">"}};
  for (std::size_t i = 0; i < level.locks.size(); ++i) {
    marks.push_back({level.locks[i].at, std::string_view("ABC").substr(i, 1)});
    marks.push_back({level.keys[i].at, std::string_view("abc").substr(i, 1)});
  }
  std::printf("\n%s", dk::to_text(grid, {}, marks).c_str());

  seeds::Hash hash;
  for (int round = 0; round < 60; ++round) {
    const dk::Point size = rng.point_in({21, 21, 70, 40});
    grid = dk::Grid(size.x, size.y);
    level = dk::generate(grid, rng, generator);
    dk::apply<dk::Locks>(grid, rng, level, {round / 3, static_cast<dk::Keys>(round % 3), true});
    hash.add_level(grid, level);
    const dk::Pacing pacing = dk::pacing(grid, level).value();
    for (const dk::Point p : pacing.critical_path) hash.add(p.x, p.y);
  }
  hash.print("Locks on " + name + ", 60 random sizes");
}

/// Levels with too few single gates.
template <class A>
void print_wide(const std::string& name, const A& generator) {
  dk::Rng rng(1);
  dk::Grid grid(61, 31);
  seeds::Hash hash;
  for (int round = 0; round < 30; ++round) {
    const dk::Locks locks{2 + round / 6, static_cast<dk::Keys>(round % 3)};
    hash.add_level(grid, dk::generate(grid, rng, dk::Recipe{generator, dk::Loops{}, locks}));
  }
  hash.print("Wide locks on " + name + ", 30 levels");
}

template <class A>
void print_wide_ways(const std::string& name, const A& generator) {
  dk::Rng rng(1);
  dk::Grid grid(61, 31);
  seeds::Hash hash;
  for (int round = 0; round < 10; ++round) {
    const dk::Recipe recipe{generator, dk::WideWays{2 + round % 2}, dk::Locks{}};
    hash.add_level(grid, dk::generate(grid, rng, recipe));
  }
  hash.print("WideWays and Locks on " + name + ", 10 levels");
}

}  // namespace

int main() {
  print("Bsp", dk::Bsp{});
  print("Schmidt with openings", dk::Schmidt{.openings = {.cut = true}});
  print("narrowed Caves", dk::Recipe{dk::Caves{}, dk::Narrow{}});
  print_wide("Bsp", dk::Bsp{});
  print_wide("Caves", dk::Caves{});
  print_wide_ways("Bsp", dk::Bsp{});
  print_wide_ways("RoomsAndMazes", dk::RoomsAndMazes{});
  print_wide_ways("Caves", dk::Caves{});
}
