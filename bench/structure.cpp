// Structure, metrics and placement have no peer, so they are timed for growth.
#include <algorithm>

#include <delvekit/delvekit.hpp>

#include "race.hpp"

namespace bench {
namespace {

template <class A, class Query>
void time_growth(const std::string& name, Query query) {
  std::vector<std::string> timed;
  for (const dk::Size size : {dk::Size{81, 51}, dk::Size{257, 257}, dk::Size{1025, 1025}}) {
    timed.push_back(add(name_of(name, size), [=] {
      dk::Rng rng(1);
      const auto count = std::clamp<std::int64_t>(1'000'000 / size.area(), 1, 128);
      std::vector maps(static_cast<std::size_t>(count), dk::Grid(size.width, size.height));
      for (dk::Grid& grid : maps) dk::generate<A>(grid, rng);
      return [query, rng, maps = std::move(maps), next = std::size_t{0}]() mutable {
        return query(maps[next++ % maps.size()], rng);
      };
    }));
  }
  ratios().push_back(
      {"Growth: speed per tile", timed[2], timed[1], 0.5, 1025.0 * 1025 / (257 * 257)});
}

/// For calls that are made once for each room, at 1 and 100 times the usual area.
template <class Query>
void time_each_room(const std::string& name, Query query) {
  std::vector<std::string> timed;
  for (const dk::Size size : {dk::Size{81, 51}, dk::Size{810, 510}}) {
    timed.push_back(add(name_of(name + " for each room", size), [=] {
      dk::Rng rng(1);
      dk::Grid grid(size.width, size.height);
      const dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
      return [=]() mutable { return query(grid, level, rng); };
    }));
  }
  ratios().push_back({"Growth: speed per tile", timed[1], timed[0], 0, 100});
}

template <class A>
void time_on(const std::string& map) {
  using Grid = const dk::Grid&;
  time_growth<A>("dead_ends, " + map, [](Grid g, dk::Rng&) { return dk::dead_ends(g).size(); });
  time_growth<A>("chokepoints, " + map, [](Grid g, dk::Rng&) { return dk::chokepoints(g).size(); });
  time_growth<A>("furthest_pair, " + map,
                 [](Grid g, dk::Rng&) { return dk::furthest_pair(g)->distance; });
  time_growth<A>("metrics, " + map, [](Grid g, dk::Rng&) { return dk::metrics(g); });
}

const Suite suite([] {
  time_on<dk::Backtracker>("maze");
  time_on<dk::RoomPacker>("rooms");
  time_growth<dk::Bsp>("a solid prop for each 80 tiles", [](const dk::Grid& grid, dk::Rng& rng) {
    return dk::random_tiles(grid, rng, grid.width() * grid.height() / 80, {.solid = true}).size();
  });
  time_each_room("RoomMap", [](const dk::Grid&, const dk::Layout& level, dk::Rng&) {
    const dk::RoomMap map(level);
    std::size_t count = 0;
    for (const dk::Room& room : level.rooms) {
      count += map.neighbours(map.room_at(room.bounds.center())).size();
    }
    return count;
  });
  time_each_room("3 solid props", [](const dk::Grid& grid, const dk::Layout& level, dk::Rng& rng) {
    std::size_t count = 0;
    for (const dk::Room& room : level.rooms) {
      count += dk::random_tiles(grid, rng, 3, {.in = room.bounds, .solid = true}).size();
    }
    return count;
  });
});

}  // namespace
}  // namespace bench
