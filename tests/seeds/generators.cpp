#include <random>

#include "catalog.hpp"
#include "subjects.hpp"

namespace dk = delvekit;

int main() {
  seeds::for_each_generator([]<class A>(const std::string& name, const A&, auto vary) {
    dk::Rng rng(1);
    dk::Grid picture(61, 21);
    seeds::print_level(name + ", Rng(1)", picture, dk::generate<A>(picture, rng));

    std::mt19937 twister(1);
    dk::Grid large(800, 240);
    seeds::print_hash(name + ", mt19937(1)", large, dk::generate<A>(large, twister));

    dk::Grid strip(15, 1000);
    seeds::print_hash(name + ", a strip", strip, dk::generate<A>(strip, twister));

    seeds::Hash hash;
    for (int round = 0; round < 100; ++round) {
      const dk::Point size = rng.point_in({3, 3, 90, 60});
      dk::Grid grid(size.x, size.y);
      A options;
      vary(options, seeds::Draw(grid.size(), rng));
      if (const auto level = dk::try_generate(grid, rng, options)) hash.add_level(grid, *level);
    }
    hash.print(name + ", 100 random sizes and options");
  });
}
