// Delve makes a finished level: shaped rooms round a lake, with loops, secrets, roles and a goal.
//
//     ##########################
//     ##...####~~~~~####.#.#.#.#     It is a recipe of public steps, each with options that the
//     #..@..+.;;~~~~~~#........#     seed draws. Time is linear in the map.
//     ##...##%%.;======..#.#.>.#
//     ###!####%%;;~~~~#........#
//     ##...#####################
#pragma once

#include <optional>

#include <delvekit/passes/close_diagonals.hpp>
#include <delvekit/passes/recipe.hpp>
#include <delvekit/passes/roles.hpp>

#include "detail/character.hpp"

namespace delvekit {

/// The start is in the room "entrance", and the marker "goal" far from it in the room "boss". On a
/// floor those are the stairs.
struct Delve {
  /// From 0, built and dry, to 12, natural and dangerous. More counts as 12. If not set, the seed
  /// picks one from 1 to 12.
  std::optional<int> depth{};
  Theme theme = Theme::any;

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return Requirements("Delve")
        .at_least("depth", depth, 0)
        .that(theme <= Theme::forge, "theme must be any, keep, cistern, garden, caverns or forge")
        .fits(size, 15)
        .problem();
  }

  /// It fails only as a floor that has no place for its stairs.
  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    Rng& rng = canvas.rng();
    const int deep =
        depth ? detail::smaller(*depth, detail::deepest) : rng.between(1, detail::deepest);
    const detail::Character steps = detail::draw_character(theme, deep, canvas.size(), rng);

    if (Problem problem = detail::carve_first_step(Ground{steps}, canvas)) return problem;
    CloseDiagonals{}.apply(canvas);
    place_start_and_goal(canvas.unwatched());
    steps.secrets.apply(canvas);
    steps.shallows.apply(canvas);
    steps.plants.apply(canvas);
    Roles{}.apply(canvas);
    survey(canvas, canvas.layout());
    detail::reveal_needed_secrets(canvas);  // the way to a stair may have been dug to one
    return std::nullopt;
  }

  [[nodiscard]] static bool may_fail() noexcept { return false; }

 private:
  /// The terrain comes first, so that the rooms grow round it and down to its shores.
  struct Ground {
    const detail::Character& steps;

    template <AnyCanvas C>
    void carve(C& canvas) const {
      detail::keep_to_cut(canvas.unwatched());
      steps.lakes.apply(canvas);
      steps.ponds.apply(canvas);
      if (steps.river) steps.river->apply(canvas);
      detail::accrete(canvas, steps.rooms);
    }
  };

  /// The start is in the room furthest from the first, and the goal in the longest walk from there.
  static void place_start_and_goal(const Canvas& canvas) {
    Layout& level = canvas.layout();
    if (const std::optional<Point> down = level.marker("down"))
      return level.markers.push_back({"goal", *down});
    const auto furthest_room = [&](auto distance) {
      Point best = level.start;
      for (const Room& room : level.rooms) {
        if (distance(room.bounds.center()) > distance(best)) best = room.bounds.center();
      }
      return best;
    };
    level.start = furthest_room([&](Point p) { return manhattan(p, level.start); });
    if (detail::Context* const outer = canvas.context(); outer != nullptr && outer->start_near) {
      level.start = detail::nearest_room(level, *outer->start_near).value_or(level.start);
      outer->start_near.reset();
    }
    const DistanceMap steps = distance_map(canvas, level.start, {}, canvas.arena());
    Point goal = furthest_room([&](Point p) { return steps.at(p); });
    if (goal == level.start) goal = furthest(canvas, goal, {}, canvas.arena()).at;
    level.markers.push_back({"goal", goal});
  }
};

}  // namespace delvekit
