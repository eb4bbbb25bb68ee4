// A Plan beside the same level in typed C++.
#include <delvekit/data/plan.hpp>
#include <delvekit/level_design.hpp>

#include "race.hpp"

namespace bench {
namespace {

template <class A>
std::string time_level(const std::string& name, dk::Size size, const A& options) {
  return add(name_of(name, size), [=] {
    return [options, grid = dk::Grid(size.width, size.height), rng = dk::Rng(1)]() mutable {
      return dk::generate(grid, rng, options).start.x;
    };
  });
}

const Suite suite([] {
  for (const dk::Size size : {dk::Size{81, 51}, dk::Size{513, 513}}) {
    const auto race = [&](const std::string& name, const auto& typed, const char* json) {
      ratios().push_back({"Plans", time_level("Plan: " + name, size, *dk::Plan::from_json(json)),
                          time_level("Plan: typed " + name, size, typed), 1 / 1.15, 1,
                          "the same in C++"});
    };
    race("Bsp", dk::Bsp{}, R"({"generator": "bsp"})");
    race("Backtracker", dk::Backtracker{}, R"({"generator": "backtracker"})");
    race("Delve", dk::Delve{}, R"({"generator": "delve"})");
    race("Bsp in an ellipse", dk::Shaped<dk::Bsp>{.mask = dk::Mask::ellipse(size)},
         R"({"generator": "bsp", "mask": "circle"})");
    race("Bsp and four passes",
         dk::Recipe{dk::Bsp{}, dk::Loops{}, dk::Holes{}, dk::Pillars{}, dk::Locks{}},
         R"({"generator": "bsp", "pass": ["loops", "holes", "pillars", "locks"]})");
  }
});

}  // namespace
}  // namespace bench
