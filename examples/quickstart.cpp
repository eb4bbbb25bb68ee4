// Prints a level from each core generator and from Delve, with its start (@) and furthest tile ($).
#include <cstdio>

#include <delvekit/level_design.hpp>

namespace dk = delvekit;

template <dk::Algorithm A>
void show(const char* name, dk::Rng& rng) {
  dk::Grid grid(79, 25);
  const dk::Layout level = dk::generate<A>(grid, rng);
  const dk::Furthest treasure = dk::furthest(grid, level.start);

  std::printf("%s: %zu rooms, %zu doors, %d steps from @ to $\n", name, level.rooms.size(),
              level.doors.size(), treasure.distance);
  std::puts(dk::to_text(grid, {}, {{level.start, "@"}, {treasure.at, "$"}}).c_str());
}

int main() {
  dk::Rng rng(42);
  show<dk::Schmidt>("Schmidt", rng);
  show<dk::Backtracker>("Backtracker", rng);
  show<dk::Bsp>("Bsp", rng);
  show<dk::RoomPacker>("RoomPacker", rng);
  show<dk::Delve>("Delve", rng);
}
