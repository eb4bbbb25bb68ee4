#include "generators.hpp"

#include <delvekit/catalog/generators.hpp>

std::vector<explorer::Generator> explorer::generators() {
  std::vector<Generator> all;
  dk::for_each_generator([&]<class A>(const A& defaults) {
    all.push_back({dk::About<A>::info.name, defaults});
  });
  return all;
}
