#include <random>

#include <delvekit/dungeons/bsp.hpp>
#include <delvekit/generate.hpp>
#include <delvekit/query/furthest_pair.hpp>
#include <delvekit/query/placement.hpp>

#include "catalog.hpp"

namespace dk = delvekit;

int main() {
  dk::Rng rng(1);
  dk::Grid grid(61, 21);
  const dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
  const dk::FieldOfView view = dk::field_of_view(grid, level.start);
  const dk::List<dk::Point> props = dk::random_tiles(grid, rng, 30, {.solid = true});
  const dk::List<dk::Point> monsters = dk::random_tiles(
      grid, rng, 10, {.from = level.start, .min_steps = 12, .apart = 3, .props = props});

  std::vector<dk::Mark> marks{{level.start, "@"}};
  for (const dk::Point p : props) marks.push_back({p, "O"});
  for (const dk::Point p : monsters) marks.push_back({p, "m"});
  std::printf("30 props and 10 monsters, Rng(1)\n%s", dk::to_text(grid, {}, marks).c_str());

  const auto print_hash = [&](const std::string& title, const dk::Placement& wanted) {
    std::mt19937 twister(1);
    seeds::Hash hash;
    for (const int count : {1, 10, 10'000}) {
      for (const dk::Point p : dk::random_tiles(grid, twister, count, wanted)) hash.add(p.x, p.y);
    }
    hash.print(title + ", mt19937(1)");
  };
  print_hash("anywhere", {});
  print_hash("in a room", {.in = level.rooms[0].bounds});
  print_hash("5 to 9 steps away", {.from = level.start, .min_steps = 5, .max_steps = 9});
  print_hash("apart", {.apart = 4, .taken = monsters});
  print_hash("out of sight", {.hidden_from = &view});
  print_hash("solid", {.solid = true, .props = props});

  // Games put their stairs here, so which of equally distant pairs wins is part of a seed too.
  seeds::Hash ends;
  for (int round = 0; round < 50; ++round) {
    dk::generate<dk::Bsp>(grid, rng);
    const dk::FurthestPair pair = dk::furthest_pair(grid).value();
    ends.add(pair.from.x, pair.from.y, pair.to.x, pair.to.y);
  }
  ends.print("furthest pairs of 50 levels");

  dk::Layout wide = dk::generate<dk::Bsp>(grid, rng, {.corridor_width = 2, .door_chance = 0});
  wide.structure.body = 2;
  print_hash("2x2 bodies", {.from = wide.start, .apart = 2, .layout = &wide, .body = 2});
  print_hash("solid, among wide ways", {.solid = true, .layout = &wide});
}
