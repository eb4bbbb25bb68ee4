// distance_map against libtcod's Dijkstra, over a rotation of maps and sources.
#include <memory>

#include <delvekit/dungeons/room_packer.hpp>
#include <delvekit/generate.hpp>
#include <delvekit/mazes/backtracker.hpp>
#include <delvekit/query/distances.hpp>

#include "race.hpp"
#include "searches.hpp"

#ifdef DELVEKIT_HAS_LIBTCOD
#include <libtcod/fov.h>
#include <libtcod/path.h>
#endif

namespace bench {
namespace {

constexpr std::int64_t tiles = 500'000;

#ifdef DELVEKIT_HAS_LIBTCOD
/// What each tile costs, or 0 if it is barred.
struct Prices {
  static float of_step(int /*from_x*/, int /*from_y*/, int x, int y, void* self) {
    const Prices& prices = *static_cast<const Prices*>(self);
    return prices.tiles[static_cast<std::size_t>(y * prices.width + x)];
  }

  int width;
  std::vector<float> tiles{};
};

/// libtcod gets its maps and its memory before the clock starts. Its diagonals may cut corners.
template <class A>
std::string time_libtcod(const std::string& name, dk::Size size, const dk::Movement& movement) {
  struct Level {
    std::shared_ptr<TCOD_Map> map;
    std::shared_ptr<Prices> prices;
    std::shared_ptr<TCOD_Dijkstra> search;
    dk::Point start;
  };
  return add(name_of(name, size), [=] {
    std::vector<Level> levels;
    for (const auto& [grid, start] : searches_of<A>(size, tiles)) {
      TCOD_Map* const map = TCOD_map_new(size.width, size.height);
      const auto prices = std::make_shared<Prices>(Prices{size.width});
      const auto price_of = dk::detail::prices_on(grid, movement);
      for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
          TCOD_map_set_properties(map, x, y, true, price_of({x, y}) != 0);
          prices->tiles.push_back(static_cast<float>(price_of({x, y})));
        }
      }
      const float diagonal = movement.moves == dk::Moves::four ? 0.0F : 1.0F;
      TCOD_Dijkstra* const search =
          movement.cost.limits(movement.cross).most == 1
              ? TCOD_dijkstra_new(map, diagonal)
              : TCOD_dijkstra_new_using_function(size.width, size.height, Prices::of_step,
                                                 prices.get(), diagonal);
      levels.push_back({{map, TCOD_map_delete}, prices, {search, TCOD_dijkstra_delete}, start});
    }
    return [levels = std::move(levels), next = std::size_t{0}]() mutable {
      const Level& level = levels[next++ % levels.size()];
      TCOD_dijkstra_compute(level.search.get(), level.start.x, level.start.y);
      return TCOD_dijkstra_get_distance(level.search.get(), 1, 1);
    };
  });
}
#endif

template <class A>
void race(const std::string& what, dk::Size size, const dk::Movement& movement = {}) {
  const auto call = [movement](const Search& search) {
    return dk::distance_map(search.grid, search.start, movement).at({1, 1});
  };
  [[maybe_unused]] const std::string ours =
      time_searches<A>("distance_map, " + what, size, tiles, call);
#ifdef DELVEKIT_HAS_LIBTCOD
  const std::string peer = time_libtcod<A>("libtcod Dijkstra, " + what, size, movement);
  ratios().push_back({"distance_map", ours, peer, 4, 1, "libtcod Dijkstra"});
#endif
}

const Suite suite([] {
  const dk::Movement eight{.moves = dk::Moves::eight};
  const auto slow_doors = [](dk::Tile tile) { return tile == dk::Tile::door ? 3 : 1; };
  const auto uneven = [](dk::Point at) { return 1 + ((at.x * 7 + at.y * 13) & 7); };
  for (const dk::Size size : {dk::Size{81, 51}, dk::Size{513, 513}}) {
    race<dk::Backtracker>("maze", size);
    race<dk::RoomPacker>("rooms", size);
    race<dk::RoomPacker>("rooms, 8-way", size, eight);
    race<Field>("open field", size);
    race<dk::RoomPacker>("rooms, with costs", size, {.cost = slow_doors});
    race<Field>("open field, with uneven costs", size, {.cost = uneven});
  }

  const auto time_range = [](dk::Size size) {
    return time_searches<Field>("distance_map, range 8", size, tiles,
                                [map = dk::DistanceMap()](const Search& search) mutable {
                                  map.compute(search.grid, search.start, {.range = 8});
                                  return map.at(search.start);
                                });
  };
  ratios().push_back({"distance_map", time_range({2049, 2049}), time_range({81, 51}), 0.5});
});

}  // namespace
}  // namespace bench
