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
#include <vector>

#include <delvekit/passes/close_diagonals.hpp>
#include <delvekit/passes/recipe.hpp>
#include <delvekit/passes/roles.hpp>

#include "detail/character.hpp"

namespace delvekit {

/// The start is in the room "entrance", and the marker "goal" far from it in the room "boss". On a
/// floor the two are the stairs, and a stair that is in no room gives its role to the nearest.
struct Delve {
  /// From 0, built and dry, to 12, natural and dangerous. More counts as 12. If not set, it is one
  /// more than `Shaped::depth` or the number of the floor, or else the seed picks one from 1 to 12.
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
    Canvas plain = canvas.unwatched();
    const detail::Character steps =
        detail::draw_character(theme, depth_of(plain), canvas.size(), canvas.rng());

    if (Problem problem = detail::carve_first_step(Ground{steps}, canvas)) return problem;
    CloseDiagonals{}.apply(canvas);
    place_start(plain);
    place_goal(plain);
    steps.secrets.apply(canvas);
    steps.shallows.apply(canvas);
    steps.plants.apply(canvas);
    Roles{}.apply(canvas);

    survey(canvas, canvas.layout());
    // The way to a stair may have been dug to a secret one.
    if (canvas.layout().marker("down")) detail::reveal_needed_secrets(canvas);
    if (canvas.context() != nullptr)
      canvas.context()->mend.include({detail::Mend::Scope::tiles_and_roles, mend});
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

  [[nodiscard]] int depth_of(const Canvas& canvas) const noexcept {
    if (depth) return detail::smaller(*depth, detail::deepest);
    const detail::Context* const context = canvas.context();
    if (context == nullptr || !context->depth) return canvas.rng().between(1, detail::deepest);
    return detail::larger(0, detail::smaller(*context->depth, detail::deepest - 1)) + 1;
  }

  /// The centre of the room with the greatest distance, or else the start.
  static Point furthest_room(const Layout& level, auto distance) {
    Point best = level.start;
    for (const Room& room : level.rooms) {
      if (distance(room.bounds.center()) > distance(best)) best = room.bounds.center();
    }
    return best;
  }

  /// Far from the great room, unless a wrapper has a place for it.
  static void place_start(const Canvas& canvas) {
    Layout& level = canvas.layout();
    if (level.marker("up")) return;
    level.start = furthest_room(level, [&](Point p) { return manhattan(p, level.start); });
    if (detail::Context* const outer = canvas.context(); outer != nullptr && outer->start_near) {
      level.start = detail::nearest_room(level, *outer->start_near).value_or(level.start);
      outer->start_near.reset();
    }
  }

  /// On the stairs down, or in a prefab for the boss, or at the end of the longest walk.
  static void place_goal(const Canvas& canvas) {
    Layout& level = canvas.layout();
    if (level.marker("goal")) return;
    std::optional<Point> goal = level.marker("down");
    const bool awaits_stairs = canvas.context() != nullptr && canvas.context()->planned_down.x >= 0;
    for (const Room& room : level.rooms) {
      if (!goal && !awaits_stairs && room.role == "boss") goal = room.bounds.center();
    }
    if (!goal) {
      const DistanceMap steps =
          distance_map(canvas, level.start, {.cross = detail::unhidden_tiles}, canvas.arena());
      goal = furthest_room(level, [&](Point p) {
        return detail::covers(level.kept, p) ? 0 : steps.at(p).value_or(0);
      });
      if (goal == level.start)
        goal = furthest(canvas, *goal, {.cross = detail::unhidden_tiles}, canvas.arena()).at;
    }
    level.markers.push_back({"goal", *goal});
  }

  /// After a wrapper has dug, and perhaps added prefabs, stairs or a shortcut, the goal and the
  /// roles are chosen again. Those of the prefabs stay.
  static void mend(Canvas& canvas) {
    CloseDiagonals{}.apply(canvas);
    Layout& level = canvas.layout();
    const int apart = manhattan(level.start, level.marker("goal").value_or(level.start));
    // Each Delve of a Patchwork has brought a goal.
    int goals = 0;
    for (const Marker& marker : level.markers) goals += marker.name == "goal" ? 1 : 0;
    const bool is_far = goals == 1 && apart > canvas.width() / 4 + canvas.height() / 4;
    if (detail::has_gates(level) || (is_far && level.prefabs.empty() && !level.marker("down")))
      return;
    const auto is_drawn = [&](Point p) { return detail::covers(level.kept, p); };
    std::erase_if(level.markers,
                  [&](const Marker& it) { return it.name == "goal" && !is_drawn(it.at); });
    for (Room& room : level.rooms) {
      for (const RoleRule& rule : detail::usual_roles()) {
        if (room.role == rule.role && !is_drawn(room.bounds.center())) room.role = {};
      }
    }
    place_goal(canvas);
    Roles{}.apply(canvas);
  }
};

}  // namespace delvekit
