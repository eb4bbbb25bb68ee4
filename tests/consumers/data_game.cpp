// The same game from a plan, by way of a saved level. Bad input must give errors, and never abort.
#include <cstdio>

#include <delvekit/data/plan.hpp>
#include <delvekit/delvekit.hpp>
#include <delvekit/io/json.hpp>

namespace dk = delvekit;

int main() {
  for (const char* bad : {"{", R"({"generator": "bps"})", R"({"generator": "bsp min_room=0"})",
                          R"({"generator": "bsp", "pass": "locks", "endless": "0,0"})",
                          R"({"generator": "prim", "size": 3, "floors": 2})"}) {
    if (dk::Plan::from_json(bad) || dk::from_json(bad)) return 1;
  }
  const dk::Plan plan = dk::Plan::from_json(R"({"generator": "bsp", "size": "41x15"})").value();
  const dk::LevelData made = plan.make(42).value();
  const dk::LevelData level = dk::from_json(dk::to_json(made.grid, *made.layout)).value();
  const dk::Furthest treasure = dk::furthest(level.grid, level.layout->start);
  std::printf("%s%d steps to the treasure\n", dk::to_text(level.grid).c_str(), treasure.distance);
}
