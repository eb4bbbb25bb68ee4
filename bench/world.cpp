// Endless worlds and floors against the plain generators.
#include <cstdint>

#include <delvekit/level_design.hpp>

#include "race.hpp"
#include "support/jobs.hpp"

namespace bench {
namespace {

template <class A>
std::string time_plain(const std::string& name, dk::Size size) {
  return add(name_of(name + ", plain", size), [=] {
    return [grid = dk::Grid(size.width, size.height), rng = dk::Rng(1)]() mutable {
      return dk::generate<A>(grid, rng).start.x;
    };
  });
}

/// Each window is new ground, so nothing that the world remembers helps.
template <class A>
auto windows(dk::Size size, std::int64_t from, auto... jobs) {
  return
      [=, grid = dk::Grid(size.width, size.height), world = dk::Endless<A>(1), x = from]() mutable {
        world.fill(grid, x += 8192, from, jobs...);
        return grid.tile_memory().data;
      };
}

template <class A>
void race_endless(const std::string& name, double target) {
  for (const dk::Size size : {dk::Size{2049, 2049}, dk::Size{4097, 4097}}) {
    if (target == 0 && size.width > 2049) continue;
    const std::string plain = time_plain<A>(name, size);
    for (const std::int64_t from : {std::int64_t{0}, std::int64_t{1} << 55}) {
      const std::string ours =
          name_of("Endless " + name + (from == 0 ? " at 0" : " at 2^55"), size);
      add(ours, [=] { return windows<A>(size, from); });
      ratios().push_back({"Endless: speed per tile", ours, plain, target, 1, "plain " + name});
    }
  }

  const auto on_threads = [&](int count) {
    return add(
        "Endless " + name + ", threads: " + std::to_string(count),
        [=] {
          return windows<A>({4097, 4097}, 0, test::Threads{count});
        },
        Clock::wall);
  };
  if (target > 0) {
    ratios().push_back(
        {"Endless: in parallel", on_threads(2), on_threads(1), 1.8, 1, "one thread"});
  }

  const std::string scroll = add("Endless " + name + ", scrolling/81x51", [] {
    return [grid = dk::Grid(81, 51), world = dk::Endless<A>(1), x = std::int64_t{0}]() mutable {
      ++x;
      world.fill(grid, x, x / 2);
      return grid.tile_memory().data;
    };
  });
  const std::string plain = time_plain<A>(name, {81, 51});
  ratios().push_back({"Endless: a step of a scrolling window", scroll, plain, 0, 1, "a new level"});

  const std::string floor = add("Floors " + name + "/81x51", [] {
    return [grid = dk::Grid(81, 51), floors = dk::Floors(1, {81, 51}), number = 0]() mutable {
      return floors.generate<A>(grid, number++).up.x;
    };
  });
  ratios().push_back({"Floors", floor, plain, 0, 1, "plain " + name});
}

const Suite suite([] {
  race_endless<dk::Backtracker>("Backtracker", 0.5);
  race_endless<dk::Schmidt>("Schmidt", 0.5);
  race_endless<dk::Caves>("Caves", 0.5);
  race_endless<dk::Bsp>("Bsp", 0);
});

}  // namespace
}  // namespace bench
