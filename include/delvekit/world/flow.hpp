// Flow lays out the designer's own graph: each way is its own passage, and nothing else joins two
// rooms.
//
//     #######################
//     #.....#######...#######     gate --- armoury (key)
//     #..@..+,,,,,+.a.#######       |
//     #.....#######...#######      lock --- boss
//     ###A############.....##
//     ###,,,,,,,,,,,,+..>..##     A flow of 15 rooms takes a fraction of a millisecond, and a dense
//     #######################     one of 100 up to two seconds.
#pragma once

#include <array>
#include <optional>

#include <delvekit/generate.hpp>

#include "detail/flow/arranger.hpp"
#include "detail/flow/flow_check.hpp"
#include "detail/flow/furnisher.hpp"
#include "detail/flow/painter.hpp"
#include "flow_graph.hpp"

namespace delvekit {

/// Room i of the flow is `Layout::rooms[i]`, with its name as its role. The further rooms of
/// prefabs that have inner doors come after those. To fit a mask, wrap it in Shaped.
///
/// Whether it succeeds never depends on the seed: it first finds one layout without the seed, and
/// falls back on that if the seed's own attempts all fail.
struct Flow : FlowGraph {
  /// Refuses a flow that is in pieces, is not planar, can trap the player, hides a key or the goal
  /// behind a secret door, or has rooms that are too small for their doors or too large for the
  /// grid.
  [[nodiscard]] Problem validate(Size size) const { return detail::validate_flow(*this, size); }

  /// Fails if the rooms fit but their passages do not.
  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    return arrange_and_paint(canvas, true);
  }

  /// For a generator that makes up flows, and has another to try if this one fails. It skips the
  /// layout without the seed, so it is quicker, but whether it succeeds depends on the seed. It
  /// also fails if a passage would be longer than about `longest` tiles. The flow is valid.
  template <AnyCanvas C>
  Problem lay_out(C& canvas, std::optional<int> longest = {}) const {
    return arrange_and_paint(canvas, false, longest);
  }

  /// Why `carve` would fail on this canvas, if it would. The flow is valid.
  [[nodiscard]] Problem prove(const Canvas& canvas) const {
    const detail::WayEnds graph(*this, canvas.arena());
    detail::Arranger arranger(*this, graph, canvas);
    if (Problem problem = arranger.check_space()) return problem;
    Rng fixed;
    return arranger.find(Aim::any_plan, fixed);
  }

 private:
  using Aim = detail::Arranger::Aim;

  template <AnyCanvas C>
  Problem arrange_and_paint(C& canvas, bool proves_first, std::optional<int> longest = {}) const {
    const detail::WayEnds graph(*this, canvas.arena());
    detail::Arranger arranger(*this, graph, canvas.unwatched());
    if (Problem problem = arranger.check_space()) return problem;
    Rng fixed;
    if (Problem problem = proves_first ? arranger.find(Aim::any_plan, fixed) : Problem())
      return problem;
    const int last = detail::goal_room(*this, graph);
    std::optional<std::array<Point, 2>> stairs;
    if (const detail::Context* const outer = canvas.context();
        outer != nullptr && outer->planned_up.x >= 0)
      stairs = {outer->planned_up, outer->planned_down};
    // Where one room cannot lie over its stair, the other still should.
    const auto holds_stairs = [&](Point up, Point down) {
      return arranger.find_with({0, last}, {up, down}, canvas.rng()) ||
             arranger.find_with({0, 0}, {up, up}, canvas.rng()) ||
             arranger.find_with({last, last}, {down, down}, canvas.rng());
    };
    if (!stairs || !holds_stairs((*stairs)[0], (*stairs)[1])) {
      Problem problem = arranger.find(Aim::good_plan, canvas.rng());
      if (problem && !proves_first) return problem;
    }
    for (int way = 0; longest && way < graph.ways(); ++way) {
      const auto steps = static_cast<int>(arranger.plan().passages[way].size()) - 2;
      if (steps * detail::CellScale{width}.pitch() > *longest)
        return Error("Flow: way ", way, " is too long");
    }
    detail::FlowPainter<C> painter(canvas, *this, graph, arranger.plan());
    painter.run(last, stairs);
    detail::FlowFurnisher(canvas.unwatched(), *this, arranger.plan())
        .run(painter.doors(), last, stairs);
    survey(canvas, canvas.layout());
    return std::nullopt;
  }
};

}  // namespace delvekit
