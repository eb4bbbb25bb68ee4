#include "steps.hpp"

#include <vector>

#include <delvekit/catalog/generators.hpp>
#include <delvekit/catalog/passes.hpp>

namespace soak {

Generator draw_generator(Dice& dice, dk::Size size) {
  static const auto all = [] {
    std::vector<Generator (*)(Dice&, dk::Size)> draws;
    dk::for_each_generator([&]<class A>(const A&) {
      constexpr bool is_maze = dk::About<A>::info.family == dk::Family::maze;
      // Dungeons have far more options, and so more ways to go wrong.
      draws.insert(draws.end(), is_maze ? 1 : 3, [](Dice& with, dk::Size on) {
        return Generator{draw_options<A>(with, on), is_maze};
      });
    });
    return draws;
  }();
  return dice.pick(all)(dice, size);
}

Pass draw_pass(Dice& dice, dk::Size size) {
  static const auto all = [] {
    std::vector<Pass (*)(Dice&, dk::Size)> draws;
    dk::for_each_pass([&]<class P>(const P&) {
      draws.push_back([](Dice& with, dk::Size on) { return Pass(draw_options<P>(with, on)); });
    });
    return draws;
  }();
  return dice.pick(all)(dice, size);
}

}  // namespace soak
