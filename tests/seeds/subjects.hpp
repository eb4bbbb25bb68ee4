// The algorithms and options that the seed catalog draws from. They are listed here, and not taken
// from `About<>`, so that a new option or a wider slider changes no line of the catalog.
// Add to this file only for new lines: an edit to a list draws other options.
#pragma once

#include <optional>
#include <type_traits>

#include <delvekit/delvekit.hpp>

namespace seeds {

namespace dk = delvekit;

/// Gives each option a random value, or half the time leaves its default.
class Draw {
 public:
  Draw(dk::Size size, dk::Rng& rng) : size_(size), rng_(rng) {}

  template <class T>
  Draw& operator()(T& option, int least = 0, int most = 1) {
    if (rng_.chance(0.5)) return *this;
    if constexpr (std::is_same_v<T, bool>) {
      option = !option;
    } else if constexpr (std::is_same_v<T, double>) {
      option = least + (most - least) * rng_.between(0, 8) / 8.0;
    } else if constexpr (std::is_enum_v<T>) {
      option = static_cast<T>(rng_.between(least, most));
    } else {
      option = rng_.between(least, most);
    }
    return *this;
  }

  /// The start, if the maze has one, and the openings.
  template <dk::Algorithm A>
  void ends_of(A& maze) {
    if constexpr (requires { maze.start; }) point(maze.start, maze);
    (*this)(maze.openings.cut);
    point(maze.openings.entrance, maze);
    point(maze.openings.exit, maze);
  }

 private:
  /// Few points suit such an option, so it looks for one that does.
  template <dk::Algorithm A>
  void point(std::optional<dk::Point>& option, const A& maze) {
    if (rng_.chance(0.5)) return;
    for (int tries = 0; tries < 50; ++tries) {
      option = rng_.point_in({0, 0, size_.width + 1, size_.height + 1});
      if (!maze.validate(size_)) return;
    }
    option.reset();
  }

  dk::Size size_;
  dk::Rng& rng_;
};

/// Calls `visit(name, defaults, vary)` for each generator; `vary(options, draw)` draws its options.
void for_each_generator(auto visit) {
  const auto ends = [](auto& it, Draw draw) { draw.ends_of(it); };
  visit("Schmidt", dk::Schmidt{}, ends);
  visit("Backtracker", dk::Backtracker{},
        [](auto& it, Draw draw) { draw(it.straightness).ends_of(it); });
  visit("Prim", dk::Prim{}, ends);
  visit("Kruskal", dk::Kruskal{}, ends);
  visit("Wilson", dk::Wilson{}, ends);
  visit("AldousBroder", dk::AldousBroder{}, ends);
  visit("HuntAndKill", dk::HuntAndKill{}, ends);
  visit("GrowingTree", dk::GrowingTree{},
        [](auto& it, Draw draw) { draw(it.pick, 0, 3)(it.newest_share).ends_of(it); });
  visit("Eller", dk::Eller{}, ends);
  visit("Sidewinder", dk::Sidewinder{}, ends);
  visit("BinaryTree", dk::BinaryTree{}, ends);
  visit("Division", dk::Division{}, ends);
  visit("Bsp", dk::Bsp{}, [](auto& it, Draw draw) {
    draw(it.min_room, 3, 12)(it.max_room, 3, 30)(it.min_leaf, 3, 24)(it.max_leaf, 3, 60);
    draw(it.max_depth, 1, 12)(it.max_aspect, 1, 6)(it.corridor_width, 1, 4);
    draw(it.door_chance)(it.loop_chance);
  });
  visit("RoomPacker", dk::RoomPacker{}, [](auto& it, Draw draw) {
    draw(it.min_room, 3, 12)(it.max_room, 3, 30)(it.min_area, 1, 80)(it.max_rooms, 1, 200);
    draw(it.max_fails, 1, 1000)(it.extra_door_chance);
  });
  visit("RoomsAndMazes", dk::RoomsAndMazes{}, [](auto& it, Draw draw) {
    draw(it.min_room, 3, 11)(it.max_room, 3, 25)(it.room_tries, 1, 200)(it.straightness);
    draw(it.extra_door_chance)(it.loop_chance)(it.sparseness);
  });
  visit("Scatter", dk::Scatter{}, [](auto& it, Draw draw) {
    draw(it.rooms, 1, 300)(it.min_room, 3, 10)(it.mean_room, 3, 20)(it.deviation);
    draw(it.spread, 0, 2)(it.main_share)(it.loop_chance);
  });
  visit("Rogue", dk::Rogue{}, [](auto& it, Draw draw) {
    draw(it.columns, 1, 8)(it.rows, 1, 6)(it.min_room, 3, 10)(it.max_room, 3, 30);
    draw(it.junction_chance)(it.loop_chance);
  });
  visit("Caves", dk::Caves{}, [](auto& it, Draw draw) {
    draw(it.wall_chance)(it.rounds, 0, 12)(it.birth, 1, 9)(it.survival, 1, 9);
    draw(it.min_cave, 1, 100)(it.min_open_share)(it.tunnel_width, 1, 4);
  });
  visit("Drunkard", dk::Drunkard{}, [](auto& it, Draw draw) {
    draw(it.open_share)(it.spacing, 4, 40)(it.straightness)(it.loop_chance);
  });
}

/// The same for each pass.
void for_each_pass(auto visit) {
  visit("Connect", dk::Connect{}, [](auto& it, Draw draw) { draw(it.roughness)(it.doors); });
  visit("Braid", dk::Braid{},
        [](auto& it, Draw draw) { draw(it.share)(it.max_length, 1, 20)(it.doors); });
  visit("Prune", dk::Prune{}, [](auto& it, Draw draw) { draw(it.share); });
  visit("Loops", dk::Loops{}, [](auto& it, Draw draw) {
    draw(it.count, 0, 40)(it.min_saving, 1, 100)(it.max_length, 1, 20)(it.doors);
  });
  visit("Holes", dk::Holes{},
        [](auto& it, Draw draw) { draw(it.max_area, 1, 60)(it.spacing, 2, 40)(it.room_chance); });
  visit("Pillars", dk::Pillars{},
        [](auto& it, Draw draw) { draw(it.spacing, 2, 8)(it.chance)(it.room_chance); });
  visit("Widen", dk::Widen{}, [](auto& it, Draw draw) { draw(it.width, 1, 5); });
  visit("Thicken", dk::Thicken{}, [](auto& it, Draw draw) { draw(it.thickness, 1, 5); });
}

}  // namespace seeds
