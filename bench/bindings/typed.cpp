// The C++ side of race.py, as a game would write it.
#include <cstdint>

#include <delvekit/delvekit.hpp>

namespace dk = delvekit;

constexpr dk::Size size{81, 51};

/// Returns a sum of tiles, so that no work can be left out.
extern "C" int one_by_one(std::uint64_t first, std::uint64_t count) {
  int sum = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    dk::Grid grid(size.width, size.height);
    dk::generate<dk::Backtracker>(grid, dk::Rng(seed));
    sum += static_cast<int>(grid.get({2, 1}));
  }
  return sum;
}

extern "C" void batch(std::uint64_t first, std::uint64_t count, dk::Tile* tiles) {
  for (std::uint64_t seed = first; seed < first + count; ++seed, tiles += size.area()) {
    dk::generate<dk::Backtracker>(dk::GridView(tiles, size), dk::Rng(seed));
  }
}
