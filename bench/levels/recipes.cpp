// It uses only what 1.0 had.
#include "recipes.hpp"

#include <delvekit/level_design.hpp>

namespace dk = delvekit;

namespace {

/// A level that is refused counts too, since 1.0 refused locks on some seeds.
template <class OptionsFor>
bench::WholeLevel sized(const char* name, OptionsFor options_for) {
  return {name, [=](int width, int height) {
            return [options = options_for(dk::Size{width, height}), grid = dk::Grid(width, height),
                    rng = dk::Rng(1)]() mutable {
              const auto level = dk::try_generate(grid, rng, options);
              return level ? level->start.x : 0;
            };
          }};
}

template <class A>
bench::WholeLevel plain(const char* name, const A& options = {}) {
  return sized(name, [=](dk::Size /*size*/) { return options; });
}

template <class A>
bench::WholeLevel in_ellipse(const char* name) {
  return sized(name, [](dk::Size size) { return dk::Shaped<A>{.mask = dk::Mask::ellipse(size)}; });
}

bench::WholeLevel first_window() {
  return {"The first window of an endless Backtracker", [](int width, int height) {
            return [grid = dk::Grid(width, height), seed = 0U]() mutable {
              dk::Endless<dk::Backtracker> world(++seed);
              world.fill(grid, 0, 0);
              return static_cast<int>(grid.get({1, 1}));
            };
          }};
}

}  // namespace

#ifdef DELVEKIT_AS_BASELINE
std::vector<bench::WholeLevel> bench::baseline_levels() {
#else
std::vector<bench::WholeLevel> bench::current_levels() {
#endif
  using Whole = dk::Recipe<dk::Bsp, dk::Loops, dk::Holes, dk::Pillars, dk::Locks>;
  const dk::Prefab shrine = dk::Prefab::from_text("##?##\n#...#\n?.:.?\n#...#\n##?##").value();
  return {plain<Whole>("Bsp, Loops, Holes, Pillars, Locks"),
          plain("The same with allow_fewer", Whole({}, {}, {}, {}, {.allow_fewer = true})),
          plain<dk::Recipe<dk::Bsp, dk::Locks>>("Bsp, Locks"),
          plain<dk::Recipe<dk::Backtracker, dk::Locks>>("Backtracker, Locks"),
          plain<dk::Recipe<dk::Caves, dk::Narrow, dk::Locks>>("Caves, Narrow, Locks"),
          plain<dk::Recipe<dk::Backtracker, dk::Loops>>("Backtracker, Loops"),
          in_ellipse<dk::Bsp>("Bsp in an ellipse"),
          in_ellipse<dk::Backtracker>("Backtracker in an ellipse"),
          plain("Bsp with three prefabs",
                dk::Shaped<dk::Bsp>{.prefabs = {{.prefab = shrine, .count = 3}}}),
          plain<dk::Scatter>("Scatter"),
          first_window()};
}
