#include <cstdint>
#include <string>
#include <vector>

#include <delvekit/world/endless.hpp>
#include <delvekit/world/floors.hpp>

#include "../support/generators.hpp"
#include "catalog.hpp"
#include "subjects.hpp"

namespace dk = delvekit;

int main() {
  std::vector<test::NamedGenerator> generators;
  const auto add = [&](const char* name, const auto& generator, auto... /*vary*/) {
    generators.push_back(test::named(name, generator));
  };
  seeds::for_each_generator(add);
  add("a braided maze", dk::Recipe<dk::Backtracker, dk::Braid>{});
  add("a pruned maze", dk::Recipe<dk::Schmidt, dk::Prune>{});
  add("caves with holes", dk::Recipe<dk::Caves, dk::Holes>{});
  add("a game's own", test::Hall{});
  add("a wide maze", dk::Scaled<dk::Wilson>{});
  add("a maze with holes", dk::Recipe<dk::Backtracker, dk::Holes>{});

  for (const test::NamedGenerator& generator : generators) {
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
