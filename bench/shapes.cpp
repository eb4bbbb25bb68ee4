// Shaped levels beside the plain generator, on the same grid.
#include <delvekit/level_design.hpp>

#include "race.hpp"

namespace bench {
namespace {

template <class A>
std::string time_shape(const std::string& name, dk::Size size, const A& options) {
  return add(name_of(name, size), [=] {
    return [options, grid = dk::Grid(size.width, size.height), rng = dk::Rng(1)]() mutable {
      return dk::generate(grid, rng, options).start.x;
    };
  });
}

template <class A>
void race_shapes(const std::string& name) {
  const dk::Prefab shrine = dk::Prefab::from_text("##?##\n#...#\n?.:.?\n#...#\n##?##").value();
  const std::string title = "Shaped: " + name;
  for (const dk::Size size : {dk::Size{81, 51}, dk::Size{513, 513}}) {
    const std::string plain = time_shape("Shaped: plain " + name, size, A{});
    const auto race = [&](const std::string& what, const auto& options) {
      const std::string ours = time_shape(title + what, size, options);
      ratios().push_back({"Shapes", ours, plain, 0, 1, "the plain generator"});
    };
    race(" in an ellipse", dk::Shaped<A>{.mask = dk::Mask::ellipse(size)});
    race(" with 8 prefabs", dk::Shaped<A>{.prefabs = {{.prefab = shrine, .count = 8}}});
  }
}

const Suite suite([] {
  race_shapes<dk::Backtracker>("Backtracker");
  race_shapes<dk::Bsp>("Bsp");
  race_shapes<dk::Caves>("Caves");
});

}  // namespace
}  // namespace bench
