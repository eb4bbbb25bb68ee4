#include <delvekit/any.hpp>
#include <delvekit/level_design.hpp>

#include "catalog.hpp"

namespace dk = delvekit;

namespace {

/// With the shapes and roles of the rooms.
void add_level(seeds::Hash& hash, const dk::Grid& grid, const dk::Layout& level) {
  hash.add_level(grid, level);
  for (const dk::Room& room : level.rooms) {
    for (const dk::Rect part : level.parts_of(room)) hash.add(part);
    for (const char letter : room.role.view()) hash.add(letter);
  }
}

void print(const std::string& name, const dk::AnyGenerator& generator) {
  dk::Rng rng(1);
  seeds::Hash hash;
  for (int round = 0; round < 20; ++round) {
    const dk::Point size = rng.point_in({15, 15, round == 0 ? 300 : 90, round == 0 ? 200 : 50});
    dk::Grid grid(size.x, size.y);
    add_level(hash, grid, dk::generate(grid, rng, generator));
  }
  hash.print(name + ", 20 random sizes");
}

void print_pass(const std::string& name, const dk::AnyPass& pass) {
  for (const dk::AnyGenerator& first :
       {dk::AnyGenerator(dk::Bsp{}), dk::AnyGenerator(dk::Caves{})}) {
    print(name, dk::Recipe{first, pass});
  }
}

}  // namespace

int main() {
  dk::Grid grid(79, 29);
  seeds::print_level("Delve, Rng(1)", grid, dk::generate<dk::Delve>(grid, dk::Rng(1)));
  print("Delve", dk::Delve{});
  for (int theme = 1; theme <= 5; ++theme) {
    print("Delve, theme " + std::to_string(theme),
          dk::Delve{3 * theme - 3, static_cast<dk::Theme>(theme)});
  }
  print("Accretion", dk::Accretion{});
  print("Accretion, drawn",
        dk::Accretion{.shapes = {.drawn = {{dk::from_text("...##\n.~...\n.....").value(), 9}}},
                      .secret_chance = 0.5});

  seeds::Hash hash;
  for (int floor = 0; floor < 6; ++floor) {
    add_level(hash, grid, dk::Floors(1, grid.size()).generate<dk::Delve>(grid, floor).layout);
    const dk::Rng rng(static_cast<std::uint64_t>(floor));
    add_level(hash, grid,
              dk::generate<dk::Shaped<dk::Delve>>(grid, dk::Rng(rng),
                                                  {.mask = dk::Mask::ellipse(grid.size())}));
  }
  hash.print("Delve as a floor and in a mask");

  print_pass("Reshape, Holes, Pillars, Roles",
             dk::Recipe{dk::Reshape{}, dk::Holes{}, dk::Pillars{}, dk::Roles{}});
  print_pass("Lakes, Bridges, Plants", dk::Recipe{dk::Lakes{}, dk::Bridges{}, dk::Plants{}});
  print_pass("River, Secrets, CloseDiagonals",
             dk::Recipe{dk::River{dk::Liquid::lava}, dk::Secrets{}, dk::CloseDiagonals{}});
}
