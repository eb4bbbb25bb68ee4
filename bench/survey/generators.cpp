// Generators, and what is built on them.
#include <delvekit/catalog/generators.hpp>
#include <delvekit/passes/scaled.hpp>
#include <delvekit/world/endless.hpp>
#include <delvekit/world/floors.hpp>
#include <delvekit/world/patchwork.hpp>
#include <delvekit/world/shaped.hpp>

#include "survey.hpp"

namespace survey {
namespace {

template <class A>
auto generating(const A& options) {
  return [options](auto& grid, Turn& turn) { return dk::generate(grid, turn.rng, options); };
}

template <class A>
void add_world(std::vector<Case>& cases) {
  const std::string name(dk::About<A>::info.name);
  add_on_grid(cases, "Endless " + name, {Map::blank}, [](dk::Grid& grid, Turn& turn) {
    dk::Endless<A>(turn.rng()).fill(grid, 0, 0);
    return true;
  });
  add_on_grid(cases, "Floors " + name, {Map::blank}, [](dk::Grid& grid, Turn& turn) {
    return dk::Floors(turn.rng(), grid.size()).generate<A>(grid, 1);
  });
}

/// The time includes making the mask.
template <class A>
void add_shapes(std::vector<Case>& cases) {
  const auto add = [&](const char* what, auto options_for) {
    add_on_grid(cases, std::string(dk::About<A>::info.name) + what, {Map::blank},
                [options_for](dk::Grid& grid, Turn& turn) {
                  return dk::generate(grid, turn.rng, options_for(grid.size()));
                });
  };
  add(" in an ellipse",
      [](dk::Size size) { return dk::Shaped<A>{.mask = dk::Mask::ellipse(size)}; });
  add(" in a comb", [](dk::Size size) {
    return dk::Shaped<A>{.mask = {size, [](dk::Point p) { return p.y < 8 || p.x % 16 < 12; }}};
  });
  add(" with many prefabs", [](dk::Size size) {
    const dk::Prefab shrine = dk::Prefab::from_text("##?##\n#...#\n?.:.?\n#...#\n##?##").value();
    const int count = static_cast<int>(size.area() / 1000) + 1;
    return dk::Shaped<A>{.prefabs = {{.prefab = shrine, .count = count}}};
  });
  add(" in a patchwork",
      [](dk::Size size) { return dk::Patchwork<A, dk::Caves>{.patch = dk::Mask::ellipse(size)}; });
}

}  // namespace

void add_generators(std::vector<Case>& cases) {
  dk::for_each_generator([&]<class A>(const A& defaults) {
    add_on_all_grids(cases, std::string(dk::About<A>::info.name), {Map::blank},
                     generating(defaults));
    for (const auto& [name, options] : unusual(defaults)) {
      add_on_grid(cases, name, {Map::blank}, generating(options));
    }
  });
  add_on_grid(cases, "Scaled Backtracker", {Map::blank}, generating(dk::Scaled<dk::Backtracker>{}));
  add_shapes<dk::Backtracker>(cases);
  add_shapes<dk::Bsp>(cases);
  add_shapes<dk::Caves>(cases);
  add_world<dk::Backtracker>(cases);
  add_world<dk::Bsp>(cases);
  add_world<dk::Caves>(cases);
}

}  // namespace survey
