// A maze whose solution is about as long as you ask, from its real entrance to its real exit.
//
//     dk::generate(grid, rng, dk::Puzzle{dk::Backtracker{}, 300});
//
// The entrance is at one end of the longest walk, and the exit at the outer cell that is nearest to
// that many steps from it. The best of several such mazes is kept, so it costs that many.
#pragma once

#include <cstdint>
#include <optional>

#include <delvekit/passes/best_of.hpp>

#include "openings.hpp"

namespace delvekit {

namespace detail {

/// By how many steps a solution misses.
constexpr std::int64_t miss_of(std::int64_t length, int wanted) noexcept {
  return larger(length - wanted, wanted - length);
}

/// One try at a puzzle on a grid.
template <Algorithm A>
struct PuzzleTry {
  const A& generator;
  int steps;

  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    if (Problem problem = detail::carve(generator, canvas)) return problem;
    Layout& level = canvas.layout();
    const bool movable = level.structure.kind == LevelKind::maze && level.structure.pitch() == 2 &&
                         level.structure.body == 1 && level.outside.empty() && level.kept.empty() &&
                         level.locks.empty();
    if (level.entrance && level.exit) {
      if (movable && canvas.context()->chose_exit) {
        cut_openings(canvas, {.entrance = level.entrance,
                              .exit = other_end(canvas, *level.entrance, level.exit)});
      } else if (movable && canvas.context()->chose_entrance) {
        cut_openings(canvas, {.entrance = other_end(canvas, *level.exit, level.entrance),
                              .exit = level.exit});
      }
      return std::nullopt;
    }
    const std::optional<Point> outer = movable ? first_outer_cell(canvas) : std::nullopt;
    if (!outer) {
      return Error(
          "Puzzle: it cuts openings only in a maze with no mask, prefabs, scaling or locks; "
          "for one with those, set the maze's own openings");
    }
    const Point entrance = opening_furthest_from(canvas, *outer);
    cut_openings(canvas, {.entrance = entrance, .exit = other_end(canvas, entrance, std::nullopt)});
    return std::nullopt;
  }

 private:
  /// The opening that is nearest to `steps` from this one. It shuts the one that it replaces.
  template <AnyCanvas C>
  Point other_end(C& canvas, Point end, std::optional<Point> replaced) const {
    const Size size = canvas.size();
    if (replaced) {
      const Point cell = cell_behind(*replaced, size);
      const Tile tile = canvas.get(cell);
      canvas.fill(Rect::spanning(*replaced, cell), Tile::wall);
      canvas.set(cell, tile);
    }
    // The steps through the border at both ends count too.
    return opening_furthest_from(canvas, end, steps - manhattan(end, cell_behind(end, size)) - 1);
  }

  /// Prune may have filled some in.
  template <AnyCanvas C>
  static std::optional<Point> first_outer_cell(const C& canvas) {
    const Rect span = cell_span(canvas.size());
    for (Point p{1, 1}; p.y < span.bottom(); p.y += 2) {
      for (p.x = 1; p.x < span.right(); p.x += 2) {
        if (!span.grown(-1).contains(p) && is_walkable(canvas.get(p))) return p;
      }
    }
    return std::nullopt;
  }
};

}  // namespace detail

/// On a grid a step is a tile, and on a Maze a cell. If no maze that it tries has so long a walk,
/// it gives the longest.
///
/// On a grid, an opening that the generator was given stays where it is. So do both in a maze with
/// a mask, prefabs, scaling or locks; then only the tries bring the length nearer.
template <Algorithm A>
struct Puzzle {
  /// A maze or a recipe, with its options.
  A generator{};
  /// The length of the solution, at least 1.
  int steps = 100;
  /// How many mazes to make, at least 1.
  int tries = 20;

  [[nodiscard]] Problem validate(Size size) const {
    const Problem problem =
        Requirements("Puzzle").at_least("steps", steps, 1).at_least("tries", tries, 1).problem();
    return problem ? problem : delvekit::validate(size, generator);
  }

  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    if (canvas.context() != nullptr && canvas.context()->cut_to != nullptr) {
      return Error(
          "Puzzle: a mask would change its solution; put the Shaped inside the Puzzle, or mask "
          "a topology of squares");
    }
    const auto score = [&](const Grid& maze, const Layout& level) {
      detail::Flood flood(canvas.arena());
      flood.load(maze, bounds_of(maze), walkable);
      flood.add_source(*level.entrance);
      return -detail::miss_of(flood.steps_to(*level.exit).value_or(INT32_MIN), steps);
    };
    return BestOf{detail::PuzzleTry<A>{generator, steps}, tries, score}.carve(canvas);
  }
};

template <class A>
Puzzle(A, int) -> Puzzle<A>;
template <class A>
Puzzle(A, int, int) -> Puzzle<A>;

}  // namespace delvekit
