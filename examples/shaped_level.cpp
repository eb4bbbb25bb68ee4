// A round keep with caves in the west, rooms in the east, and a locked throne room made by hand.
#include <cstdio>

#include <delvekit/level_design.hpp>

namespace dk = delvekit;

int main() {
  const dk::Prefab throne_room = dk::Prefab::from_text(R"(
    ###???###
    #.......#
    ?.:.K.:.?
    #.......#
    #########)",
                                                       {{'K', "king"}})
                                     .value();

  dk::Grid grid(79, 35);
  dk::Rng rng(1);
  const dk::Mask west(grid.size(), [](dk::Point p) { return p.x + p.y / 2 < 40; });
  dk::Layout level = dk::generate<dk::Shaped<dk::Patchwork<dk::Caves, dk::RoomPacker>>>(
      grid, rng,
      {.generator = {.patch = west},
       .mask = dk::Mask::ellipse(grid.size()),
       .prefabs = {{.prefab = throne_room}}});
  dk::apply<dk::Locks>(grid, rng, level, {.count = 1, .guard = "king"});

  const std::string map = dk::to_text(grid, {},
                                      {{level.start, "@"},
                                       {level.markers[0].at, "K"},
                                       {level.locks[0].at, "A"},
                                       {level.keys[0].at, "a"}});
  std::fputs(map.c_str(), stdout);
}
