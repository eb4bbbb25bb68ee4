// A maze whose solution is about as long as you ask, from its real entrance to its real exit.
//
//     dk::generate(grid, rng, dk::Puzzle{dk::Backtracker{}, 300});
//
// The entrance is at one end of the longest walk, and the exit at the outer cell that is nearest to
// that many steps from it. The best of several such mazes is kept, so it costs that many.
#pragma once

#include <cstdint>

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
    if (canvas.layout().entrance && canvas.layout().exit) return std::nullopt;
    const Size size = canvas.size();
    const Rect span = cell_span(size);
    const auto is_inner_or_open = [&](Point p) {
      return span.grown(-1).contains(p) || !is_cell(p, size) || walkable.contains(canvas.get(p));
    };
    if (size.width < 3 || size.height < 3 || !all_tiles(span, is_inner_or_open) ||
        !canvas.layout().rooms.empty()) {
      return Error(
          "Puzzle: it can cut openings only in a maze that fills the grid; set the "
          "generator's own openings");
    }
    const Point entrance = opening_furthest_from(canvas, Point{1, 0});
    // The steps through the border at both ends count too.
    const int inside = steps - manhattan(entrance, cell_behind(entrance, size)) - 1;
    cut_openings(canvas,
                 {.entrance = entrance, .exit = opening_furthest_from(canvas, entrance, inside)});
    return std::nullopt;
  }
};

}  // namespace detail

/// On a grid a step is a tile, and on a Maze a cell. If no maze that it tries has so long a walk,
/// it gives the longest.
///
/// On a grid, openings that the generator has cut stay where they are, and only the tries count.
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
      return Error("Puzzle: a mask would change its solution; put the Shaped inside the Puzzle");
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
