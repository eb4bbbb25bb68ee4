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
#include <delvekit/core/detail/sort.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/grid/detail/draft.hpp>

#include "apply.hpp"
#include "detail/gates.hpp"
#include "detail/lock_placer.hpp"

namespace delvekit {

namespace detail {

/// A straight line of open tiles from wall to wall, and the one of them that can be its door.
struct Neck {
  Rect line;
  Point door;

  template <class G>
  void build(G& grid) const {
    grid.fill(line, Tile::wall);
    grid.set(door, Tile::door);
  }
};

/// Where a door in this line keeps the level whole: each side of it must be one open stretch.
template <ReadableGrid G>
std::optional<Point> door_for_neck(const G& grid, Point first, Point along, int length) {
  const Point across{along.y, along.x};
  int from = 0;
  int to = length - 1;
  for (const Point side : {first - across, first + across}) {
    const auto is_open = [&](int i) {
      return i < length && is_walkable(grid.get(side + along * i));
    };
    int i = 0;
    while (i < length && !is_open(i)) ++i;
    from = larger(from, i);
    while (is_open(i)) ++i;
    to = smaller(to, i - 1);
    for (; i < length; ++i) {
      if (is_open(i)) return std::nullopt;
    }
  }
  if (from > to) return std::nullopt;
  return first + along * ((from + to) / 2);
}

/// The necks up to this wide, narrowest first.
template <AnyCanvas C>
Buffer<Neck> find_necks(const C& canvas, int max_width) {
  Buffer<Neck> necks(canvas.arena());
  const Rect inside = canvas.interior();
  for (Point p = inside.origin(); p.y < inside.bottom(); ++p.y) {
    for (p.x = inside.x; p.x < inside.right(); ++p.x) {
      if (!is_walkable(canvas.get(p))) continue;
      for (const Point along : {Point{1, 0}, Point{0, 1}}) {
        if (known(canvas.get(p - along)) != Tile::wall) continue;
        int length = 1;
        while (length < max_width && is_walkable(canvas.get(p + along * length))) ++length;
        if (known(canvas.get(p + along * length)) != Tile::wall) continue;
        if (const std::optional<Point> door = door_for_neck(canvas, p, along, length)) {
          necks.push_back({Rect::spanning(p, p + along * (length - 1)), *door});
        }
      }
    }
  }
  sort_by(necks, [](const Neck& neck) { return neck.line.area(); });
  return necks;
}

/// Whether a wall here would keep off rooms and fixed tiles, and a tile away from doors and points.
template <AnyCanvas C>
bool has_room_for(const Neck& neck, const C& canvas, const TileUses& uses) {
  const auto is_free = [&](Point p) { return !uses.has(p, Use::room | Use::fixed); };
  const auto is_bare = [&](Point p) { return !uses.has(p, Use::point) && !is_door(canvas.get(p)); };
  return all_tiles(neck.line, is_free) && all_tiles(neck.line.grown(1), is_bare);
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

    // Walls that do not touch leave each other's sides as they were.
    TileUses uses(canvas);
    detail::Buffer<detail::Neck> tried(canvas.arena());
    for (const detail::Neck& neck : detail::find_necks(canvas, max_width)) {
      if (!detail::has_room_for(neck, canvas, uses)) continue;
      uses.add(neck.line.grown(2), Use::kept);
      neck.build(trial);
      tried.push_back(neck);
    }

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
