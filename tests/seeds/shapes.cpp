#include <delvekit/level_design.hpp>

#include "catalog.hpp"

namespace dk = delvekit;

namespace {

template <class A>
void print(const std::string& name, const A& generator) {
  const dk::Prefab shrine = dk::Prefab::from_text("#?###\n#.:.?\n?...#\n#####").value();
  dk::Rng rng(1);
  dk::Grid grid(61, 21);
  dk::Shaped<A> options{.generator = generator, .mask = dk::Mask::ellipse(grid.size())};
  seeds::print_level(name + " in an ellipse", grid, dk::generate(grid, rng, options));

  seeds::Hash hash;
  for (int round = 0; round < 50; ++round) {
    dk::generate<dk::Caves>(grid, rng);
    options.mask = round % 2 == 0 ? dk::Mask(grid) : dk::Mask();
    options.open = {rng.point_in({1, 1, 59, 19})};
    options.prefabs = {{.prefab = shrine, .count = round % 5, .doors = 1 + round % 3}};
    if (const auto level = dk::try_generate(grid, rng, options)) hash.add_level(grid, *level);
  }
  hash.print(name + ", 50 islands, points and prefabs");
}

/// Kept floor lies on cells, passages and posts, and the mask ends in odd and even rows.
void print_kept_floor() {
  seeds::Hash hash;
  dk::Rng rng(1);
  for (int round = 0; round < 60; ++round) {
    dk::Grid grid(20 + round % 7, 12 + round % 5);
    for (int patch = 0; patch < 4; ++patch) {
      const dk::Point corner = rng.point_in({0, 0, grid.width(), grid.height()});
      grid.fill({corner.x, corner.y, 3, 2}, dk::Tile::floor);
    }
    const dk::Shaped<dk::Backtracker> options{.keep = dk::Keep(grid, dk::Tile::floor)};
    if (const auto level = dk::try_generate(grid, rng, options)) hash.add_level(grid, *level);
  }
  hash.print("Backtracker, 60 with kept floor");
}

/// Pools, chance, placing, and stairs in prefabs on floors of several sizes.
template <class A>
void print_vaults(const std::string& name) {
  const auto vault = [](const char* text) {
    return dk::Prefab::parse(text, {.glyphs = {{'>', "down"}, {'o', "rubble", dk::Tile::wall, 0.5}},
                                    .allow_sealed = true})
        .value();
  };
  const dk::Shaped<A> options{
      .prefabs = {
          {.count = 2,
           .pool = {{vault(" ##?## \n##o.o##\n+.....!\n+..o..#\n#######"), 2},
                    {vault(".....\n.~~~.\n.~.~.\n.~~~."), 1, 1}}},
          {.prefab = vault("#???#\n?.>.?\n#???#"), .placing = dk::Placing::far_from_start}}};
  const dk::Floors floors(1, {61, 31}, {.sizes = {{41, 25}, {50, 40}}});
  seeds::Hash hash;
  dk::Rng rng(1);
  for (int number = -1; number < 9; ++number) {
    dk::Grid grid(floors.size(number).width, floors.size(number).height);
    hash.add_level(grid, dk::generate(grid, rng, options));
    hash.add_level(grid, floors.generate(grid, number, options).layout);
  }
  hash.print(name + ", vaults and floors");
}

}  // namespace

int main() {
  print("Backtracker", dk::Backtracker{});
  print("Backtracker with openings", dk::Backtracker{.openings = {.cut = true}});
  print("Caves", dk::Caves{});
  print("RoomPacker", dk::RoomPacker{});
  const dk::Mask west({61, 21}, [](dk::Point p) { return p.x < 25; });
  print("Patchwork of Caves and Bsp", dk::Patchwork<dk::Caves, dk::Bsp>{west});
  print("a pruned maze", dk::Recipe<dk::Wilson, dk::Prune>{});
  print("a wide maze", dk::Scaled<dk::Wilson>{});
  print_vaults<dk::Caves>("Caves");
  print_vaults<dk::RoomPacker>("RoomPacker");
  print_kept_floor();
}
