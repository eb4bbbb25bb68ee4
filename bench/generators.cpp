// The user's whole call, for every generator by size and grid type. The engine runs on, so that no
// map is made twice and the branch predictor cannot learn one.
#include <array>
#include <map>
#include <memory>
#include <type_traits>

#include <delvekit/catalog/generators.hpp>
#include <delvekit/delvekit.hpp>

#include "baselines/textbook.hpp"
#include "peers.hpp"
#include "race.hpp"

namespace bench {
namespace {

constexpr dk::Size level{81, 51};
constexpr dk::Size large{513, 513};
constexpr dk::Size huge{4097, 4097};

template <class A, class MakeGrid>
std::string time_on(const std::string& name, MakeGrid make_grid) {
  return add(name, [make_grid] {
    return [grid = make_grid(), rng = dk::Rng(1)]() mutable {
      return dk::generate<A>(*grid, rng).start;
    };
  });
}

template <class A>
std::string time_whole_call(dk::Size size) {
  static std::map<std::string, bool> added;
  std::string name = name_of(std::string(dk::About<A>::info.name), size);
  if (std::exchange(added[name], true)) return name;
  return time_on<A>(name, [size] { return std::make_unique<dk::Grid>(size.width, size.height); });
}

template <class A, dk::Size Size>
void race_grid_types() {
  const std::string plain = time_whole_call<A>(Size);
  const auto race = [&](const char* type, auto make_grid) {
    ratios().push_back(
        {"Grid types, against Grid", time_on<A>(plain + "/" + type, make_grid), plain, 0.5});
  };
  race("BitGrid", [] { return std::make_unique<dk::BitGrid>(Size.width, Size.height); });
  race("FixedGrid", [] { return std::make_unique<dk::FixedGrid<Size.width, Size.height>>(); });
}

/// The mean share of tiles that are walkable.
template <class A>
double open_share(dk::Size size) {
  constexpr int maps = 16;
  dk::Grid grid(size.width, size.height);
  dk::Rng rng(1);
  double open = 0;
  for (int map = 0; map < maps; ++map) {
    dk::generate<A>(grid, rng);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) open += dk::is_walkable(grid.get({x, y})) ? 1 : 0;
    }
  }
  return open / maps / static_cast<double>(size.area());
}

template <class A>
void race_generator(const A& /*defaults*/) {
  for (const Peer& peer : peers) {
    if (peer.generator != dk::About<A>::info.name) continue;
    const double per_open = peer.open_share > 0 ? open_share<A>(peer.size) / peer.open_share : 1;
    ratios().push_back({"Generators, against their fastest peers", time_whole_call<A>(peer.size),
                        textbook(peer.size), peer.target, peer.time_in_y * per_open, peer.name});
  }
  // A cell of these costs more in a larger maze by their nature, so they have no growth target.
  constexpr bool linear = !std::is_same_v<A, dk::Kruskal> && !std::is_same_v<A, dk::Wilson> &&
                          !std::is_same_v<A, dk::AldousBroder>;
  ratios().push_back({"Growth: speed per tile", time_whole_call<A>(huge), time_whole_call<A>(large),
                      linear ? 0.5 : 0,
                      static_cast<double>(huge.area()) / static_cast<double>(large.area())});
  constexpr std::string_view name = dk::About<A>::info.name;
  constexpr bool is_core =
      name == "Schmidt" || name == "Backtracker" || name == "Bsp" || name == "RoomPacker";
  race_grid_types<A, level>();
  race_grid_types<A, large>();
  if constexpr (is_core) race_grid_types<A, huge>();
}

void race_schmidts_post(dk::Size size) {
  const std::string posted = add(name_of("Schmidt as posted", size), [size] {
    return [size, tiles = Bytes(), engine = std::mt19937(1)]() mutable {
      schmidt_as_posted(tiles, size, engine);
      return tiles.data();
    };
  });
  ratios().push_back(
      {"Generators, against their fastest peers", time_whole_call<dk::Schmidt>(size), posted});
}

const Suite suite([] {
  dk::for_each_generator([](const auto& defaults) { race_generator(defaults); });
  race_schmidts_post(level);
  race_schmidts_post(large);
});

}  // namespace
}  // namespace bench
