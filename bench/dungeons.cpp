// Delve against Brogue, and the dungeons that have no peer: their cost for each tile, or room,
// should not grow with the map.
#include <string>

#include <delvekit/catalog/dungeons.hpp>
#include <delvekit/grid/basic_grid.hpp>

#include "race.hpp"

namespace bench {
namespace {

template <class A>
std::string time_dungeon(dk::Size size) {
  return add(name_of(std::string(dk::About<A>::info.name), size), [size] {
    return [grid = dk::Grid(size.width, size.height), rng = dk::Rng(1)]() mutable {
      return dk::generate<A>(grid, rng).start;
    };
  });
}

template <class A>
void race_growth(const A& /*defaults*/) {
  constexpr dk::Size base{257, 257};
  const std::string baseline = time_dungeon<A>(base);
  const auto race = [&](dk::Size size, double target) {
    ratios().push_back({"Growth: speed per tile", time_dungeon<A>(size), baseline, target,
                        static_cast<double>(size.area()) / static_cast<double>(base.area())});
  };
  race({2049, 2049}, 0.5);
  race({15, 15000}, 0);  // a narrow map has smaller rooms, and so more of them
}

/// The mean number of rooms that Scatter keeps.
double scatter_rooms(dk::Size size, int maps) {
  dk::Grid grid(size.width, size.height);
  dk::Rng rng(1);
  double rooms = 0;
  for (int map = 0; map < maps; ++map) {
    rooms += static_cast<double>(dk::generate<dk::Scatter>(grid, rng).rooms.size());
  }
  return rooms / maps;
}

void race_scatter_rooms() {
  constexpr dk::Size few{143, 143};     // about 100 rooms
  constexpr dk::Size many{1405, 1405};  // about 10,000
  const double from = scatter_rooms(few, 16);
  const double to = scatter_rooms(many, 1);
  const auto text = [](double rooms) { return std::to_string(static_cast<int>(rooms)); };
  ratios().push_back({"Growth: speed per room", time_dungeon<dk::Scatter>(many),
                      time_dungeon<dk::Scatter>(few), 0.5, to / from,
                      text(from) + " rooms, where ours has " + text(to)});
}

const Suite suite([] {
  dk::AlgorithmList<dk::Scatter, dk::Rogue, dk::Drunkard, dk::Accretion, dk::Delve>::for_each(
      [](const auto& defaults) { race_growth(defaults); });
  race_scatter_rooms();
  // Brogue's time is in Y at 81x51, though its own level is 79x29.
  ratios().push_back({"Generators, against their fastest peers", time_dungeon<dk::Delve>({79, 29}),
                      textbook({81, 51}), 50, 220, "Brogue CE"});
});

}  // namespace
}  // namespace bench
