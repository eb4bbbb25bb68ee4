#include <cstdint>
#include <string>

#include <delvekit/world/endless.hpp>
#include <delvekit/world/floors.hpp>

#include "../support/any_generator.hpp"
#include "catalog.hpp"

namespace dk = delvekit;

int main() {
  for (const test::AnyGenerator& generator : test::any_generators()) {
    const std::string name(generator.name);
    const dk::Endless world(1, generator);
    dk::Grid picture(61, 15);
    world.fill(picture, -32, -9);
    if (name == "Backtracker" || name == "Caves") std::printf("\n%s", dk::to_text(picture).c_str());
    seeds::print_hash("Endless " + name + ", at the origin", picture, world.chunk_at(0, 0).layout);

    const dk::Endless fine(2, generator, {.chunk_size = 32});
    dk::Grid grid(200, 150);
    seeds::Hash hash;
    for (const std::int64_t at : {INT64_MIN, std::int64_t{1} << 55, INT64_MAX - 199}) {
      fine.fill(grid, at, at / -3);
      hash.add_level(grid, fine.chunk_at(at, at).layout);
    }
    hash.print("Endless " + name + ", small chunks far away");

    hash = {};
    for (const int number : {-4, 0, 1}) {
      const dk::Floor floor = dk::Floors(3, picture.size()).generate(picture, number, generator);
      hash.add_level(picture, floor.layout);
      hash.add(floor.down.x, floor.down.y);
    }
    hash.print("Floors " + name + ", three floors");
  }
}
