#include "generators.hpp"

#include <delvekit/catalog/generators.hpp>

std::vector<explorer::Generator> explorer::generators() {
  std::vector<Generator> all;
  dk::for_each_generator([&]<class A>(const A& /*defaults*/) {
    const auto at_depth = []([[maybe_unused]] int depth) -> dk::AnyGenerator {
      A algorithm{};
      if constexpr (requires { algorithm.depth; }) algorithm.depth = depth;
      return algorithm;
    };
    all.push_back({dk::About<A>::info.name, at_depth});
  });
  return all;
}
