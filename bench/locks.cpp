// Locks, their checker and pacing, each beside one textbook search of the same levels.
#include <algorithm>

#include <delvekit/level_design.hpp>

#include "baselines/textbook.hpp"
#include "race.hpp"

namespace bench {
namespace {

struct Locked {
  dk::Grid grid;
  dk::Layout level;
};

constexpr int lock_count = 5;

template <class A, class Call>
std::string time_on_levels(const std::string& name, dk::Size size, Call call) {
  return add(name_of(name, size), [=] {
    std::vector<Locked> levels;
    dk::Rng rng(1);
    for (auto left = std::clamp<std::int64_t>(1'000'000 / size.area(), 1, 128); left > 0; --left) {
      dk::Grid grid(size.width, size.height);
      dk::Layout level = dk::generate<A>(grid, rng);
      dk::apply<dk::Locks>(grid, rng, level, {lock_count, dk::Keys::mixed, true});
      levels.push_back({std::move(grid), std::move(level)});
    }
    return [call, rng, levels = std::move(levels), next = std::size_t{0}]() mutable {
      return call(levels[next++ % levels.size()], rng);
    };
  });
}

template <class A>
void race_locks(const std::string& map) {
  for (const dk::Size size : {dk::Size{81, 51}, dk::Size{513, 513}}) {
    const std::string search =
        time_on_levels<A>("BFS beside Locks, " + map, size, [](const Locked& one, dk::Rng&) {
          return textbook_furthest(one.grid.tile_memory().data, one.grid.size(), one.level.start);
        });
    const std::string on_map = ", " + map;
    const auto race = [&](const std::string& name, auto call) {
      ratios().push_back({"Locks and keys", time_on_levels<A>(name + on_map, size, call), search, 0,
                          1, "one textbook BFS"});
    };
    race("Locks", [](Locked& one, dk::Rng& rng) {
      one.level.markers.clear();
      dk::apply<dk::Locks>(one.grid, rng, one.level, {.count = lock_count, .allow_fewer = true});
      return one.level.locks.size();
    });
    race("check_locks",
         [](const Locked& one, dk::Rng&) { return dk::check_locks(one.grid, one.level).safe; });
    race("pacing", [](const Locked& one, dk::Rng&) {
      return dk::pacing(one.grid, one.level)->critical_path.size();
    });
  }
}

/// At 1 and 100 times the usual area, with a lock for each 400 tiles.
void time_many_locks(const std::string& name, dk::Keys keys) {
  std::vector<std::string> timed;
  for (const dk::Size size : {dk::Size{81, 51}, dk::Size{810, 510}}) {
    timed.push_back(add(name_of(name, size), [=] {
      dk::Rng rng(1);
      dk::Grid grid(size.width, size.height);
      dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
      dk::apply<dk::Locks>(grid, rng, level, {static_cast<int>(size.area() / 400), keys, true});
      return [=] { return dk::pacing(grid, level)->critical_path.size(); };
    }));
  }
  ratios().push_back({"Growth: speed per tile", timed[1], timed[0], 0, 100});
}

void time_lock_on_each_door() {
  add(name_of("check_locks, a small lock on each door", {81, 51}), [] {
    dk::Rng rng(4);
    dk::Grid grid(81, 51);
    dk::Layout level = dk::generate<dk::Bsp>(grid, rng);
    for (const dk::Door& door : level.doors) level.locks.push_back({door.at, dk::small_key});
    for (const dk::Room& room : level.rooms) {
      level.keys.insert(level.keys.end(), 3, {room.bounds.center(), dk::small_key});
    }
    return [=] { return dk::check_locks(grid, level).safe; };
  });
}

const Suite suite([] {
  time_many_locks("pacing, many numbered locks", dk::Keys::numbered);
  time_many_locks("pacing, many small locks", dk::Keys::interchangeable);
  time_lock_on_each_door();
  race_locks<dk::Bsp>("rooms");
  race_locks<dk::Backtracker>("maze");
});

}  // namespace
}  // namespace bench
