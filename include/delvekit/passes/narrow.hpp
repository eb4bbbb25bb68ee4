// Narrow builds a wall with a door across some necks of a cave, so that its locks can be doors.
//
//     ....######      ....######
//     .......##.      .....#.##.     It tries a door in every neck on a copy of the level, lets
//     #.........  ->  #....+....     the method of Locks choose among those with no way round, and
//     ####...#..      ####.#.#..     builds only these. Time is linear in the grid.
//     ##########      ##########
#pragma once

#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/grid/detail/draft.hpp>

#include "apply.hpp"
#include "detail/gates.hpp"
#include "detail/lock_placer.hpp"
#include "detail/necks.hpp"

namespace delvekit {

namespace detail {

/// Where a wall keeps off rooms and fixed tiles, and a tile away from doors and points.
inline BitRows room_for_walls(const Canvas& canvas) {
  BitRows free = tiles_without(TileUses(canvas), Use::room | Use::fixed, canvas.arena());
  const auto keep_away = [&](Point p) {
    if (canvas.size().contains(p))
      free.close(Rect{p.x, p.y, 1, 1}.grown(1).intersection(bounds_of(canvas)));
  };
  for_each_layout_point(canvas.layout(), keep_away);
  for_each_door(canvas, canvas.arena(), keep_away);
  return free;
}

}  // namespace detail

/// The level stays one region, and its rooms and points stay open.
struct Narrow {
  /// How many doors with no way round the level should have, spread evenly. Those that it has
  /// already count. It gets fewer if it has too few necks.
  int count = 3;
  /// The widest neck that may be walled, in tiles.
  int max_width = 10;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("Narrow")
        .at_least("count", count, 0)
        .at_least("max_width", max_width, 1)
        .problem();
  }

  template <AnyCanvas C>
  Problem apply(C& canvas) const {
    if (canvas.layout().start == detail::no_start) {
      return Error("Narrow: give apply a layout with a start");
    }
    if (Problem problem =
            detail::refuse_if_exact(canvas.layout(), "Narrow", "this would add doors"))
      return problem;
    canvas.phase("narrow");
    detail::Draft copy(canvas.size(), canvas.arena());
    detail::copy_rows(canvas, copy.tiles.tile_memory());
    copy.layout = canvas.layout();
    Canvas trial = copy.canvas(canvas.rng());

    const detail::Buffer<detail::Neck> tried =
        detail::NeckFinder(canvas.unwatched(), detail::room_for_walls(trial)).find(max_width);
    for (const detail::Neck& neck : tried) neck.build(trial);

    detail::Gates gates(trial);
    gates.find();
    int doors = 0;
    for (int gate = 1; gate <= gates.count(); ++gate) doors += gates[gate].is_door ? 1 : 0;
    detail::LockPlacer placer(trial, gates);
    placer.choose(detail::smaller(count, doors), std::nullopt);
    for (const detail::Neck& neck : tried) {
      const auto door = gates.reach(neck.door);
      if (!door || !placer.has_lock(*door)) continue;
      neck.build(canvas);
      canvas.step();
    }
    return std::nullopt;
  }
};

}  // namespace delvekit
