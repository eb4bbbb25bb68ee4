// WideWays lets a body of 2x2 tiles or more reach every room, through doors as wide as itself.
//
//     ###########      ###########
//     #...#######      #...#######     It takes out the narrow corridors and bridges, and digs wide
//     #...+,,####  ->  #...+,,,###     ones where they ran. One that has no space beside it goes
//     #...##,####      #...+,,,###     another way, or is left out if the level can do without it.
//     ######+####      ######++###
//     ####......#      ####......#
//
// It draws nothing at random. Time is linear in the map, times the square of the width.
#pragma once

#include <delvekit/core/requirements.hpp>
#include <delvekit/generate.hpp>

#include "apply.hpp"
#include "detail/way_widener.hpp"

namespace delvekit {

namespace detail {

/// What `Context::widen` points to.
inline void widen_to_squares(const Canvas& canvas, Slice<const Rect> squares) {
  WayWidener(canvas, nullptr, canvas.layout().structure.body).run(squares);
}

}  // namespace detail

/// Afterwards the body can stand in each room, and get from the start to each room, marker and
/// opening. Run it after the passes that change tiles and before Locks, which goes by the width
/// that it records in `Structure::body`.
///
/// A prefab's doors are widened like any other. Its other tiles, and what is kept or outside the
/// mask, give way only where the body has no other way, and then leave `kept` or `outside`.
struct WideWays {
  /// The side of the body, from 1 to 8 tiles. 1 changes nothing.
  int width = 2;

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return Requirements("WideWays")
        .within("width", width, 1, 8)
        .fits(size, width + std::int64_t{2}, " for the body and a border")
        .problem();
  }

  template <AnyCanvas C>
  Problem apply(C& canvas) const {
    if (canvas.layout().start == detail::no_start)
      return Error("WideWays: give apply a layout with a start");
    if (width == 1) return std::nullopt;
    const Structure& made = canvas.layout().structure;
    if (made.exact) {
      if (made.body >= width) return std::nullopt;
      return Error("WideWays: the level has its designer's graph, which wider ways could change; ",
                   "set the Flow's width to ", width);
    }
    const detail::Past past = canvas.context() != nullptr ? canvas.context()->past : detail::Past{};
    if (past.has_locks || detail::has_gates(canvas.layout()))
      return Error("WideWays: a wider way could lead round a lock; put Locks after it");
    if (past.passage_of(made) < width) {
      return Error("WideWays: a maze has no rock to widen into; make it Scaled, with a passage of ",
                   width);
    }
    canvas.phase("widen");
    Canvas plain = canvas.unwatched();
    if (detail::Context* const context = canvas.context()) {
      context->widen = detail::widen_to_squares;
      if (context->first_step != nullptr) {
        if (Problem problem = context->first_step->finish(plain)) return problem;
      }
    }
    detail::WayWidener(plain, canvas.watcher(), width).run();
    return std::nullopt;
  }
};

}  // namespace delvekit
