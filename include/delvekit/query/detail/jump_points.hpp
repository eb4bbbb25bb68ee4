// Jump point search (Harabor and Grastien), with their later block scans and pruning of the stops
// on diagonals. Where every tile costs the same, some shortest path always takes its diagonal steps
// first and turns only where a wall ends, so A* needs to queue only those tiles:
//
//     # # # # # . .
//     . / - - - J .        From S the search runs diagonally, looking along each row and column.
//     S . . . . . .        It finds J, from which it may turn north.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/core/detail/inline.hpp>
#include <delvekit/core/slice.hpp>
#include <delvekit/query/movement.hpp>

#include "best_first.hpp"
#include "lanes.hpp"

namespace delvekit::detail {

/// One search to a goal that is open in `lanes`, on a `search` that has been started.
class JumpSearch {
 public:
  JumpSearch(BestFirst& search, const Lanes& lanes, StepCosts costs, Point goal) noexcept
      : search_(search), lanes_(lanes), costs_(costs), goal_(goal) {
    for (std::size_t way = 0; way < 4; ++way) goal_places_[way] = lanes.plane(way).place_of(goal);
  }

  void run(Point from) {
    search_.add_source(from, [](Point /*p*/) { return 1; });
    while (search_.next(here_)) {
      const BestFirst::Node& node = search_[here_];
      const Point p = search_.point_of(here_);
      const Cost spent = node.spent;
      if (spent + costs_.between(p, goal_) > search_.most()) continue;
      if (p == from) {
        for (std::size_t way = 0; way < 4; ++way) fan_out(p, way, (way + 1) % 4, spent);
      } else if (node.heading >= 4) {
        fan_out(p, node.heading - 4U, (node.heading - 3U) % 4, spent);
      } else {
        go_on(p, node.heading, spent);
      }
      land();
    }
  }

 private:
  /// The end of a straight run from `from`, which it cost `spent` to reach.
  struct Jump {
    Point from;
    Cost spent;
    int length;
    unsigned way;
  };

  /// A tile's place in the plane of one direction, with all that a run from it needs. The compiler
  /// can keep this in registers.
  struct Lane {
    Lanes::Place place;
    Lanes::Place goal;
    std::ptrdiff_t pitch;
    unsigned way;
  };

  /// After this many steps a diagonal waits its turn in the queue. Otherwise a short search of open
  /// ground would sweep all of it.
  static constexpr std::size_t longest_diagonal = 16;

  /// Straight ahead, and round the end of the wall on either side.
  void go_on(Point p, std::size_t ahead, Cost spent) {
    const Lanes::Plane& plane = lanes_.plane(ahead);
    const Lane lane = lane_of(p, ahead);
    found_ = look(p, lane, spent, found_);
    const auto opens = [&](std::size_t side) {
      const Lanes::Place beside = lane.place + plane.moved(compass[side]);
      return lanes_.open(beside) & ~lanes_.open(beside - 1);
    };
    const std::size_t right = (ahead + 1) % 4;
    const unsigned on_right = opens(right);
    // A wall has ended on one side at least, so only the rarer case of both needs a branch.
    fan_out(p, right ^ (2 - 2 * on_right), ahead, spent);
    if ((on_right & opens(right ^ 2)) != 0) fan_out(p, right ^ 2, ahead, spent);
  }

  /// Looks to the `side`, then follows the diagonal between that and `ahead`, looking both ways.
  void fan_out(Point p, std::size_t side, std::size_t ahead, Cost spent) {
    const Point step = compass[side] + compass[ahead];
    const Lanes::Place side_step = lanes_.plane(side).moved(step);
    const Lanes::Place ahead_step = lanes_.plane(ahead).moved(step);
    Lane to_side = lane_of(p, side);
    Lane to_ahead = lane_of(p, ahead);
    std::size_t found = look(p, to_side, spent, found_);
    for (std::size_t steps = 0; (lanes_.open(to_side.place + 1) & lanes_.open(to_ahead.place + 1) &
                                 lanes_.open(to_side.place + side_step)) != 0;
         ++steps) {
      if (steps == longest_diagonal) {
        jumps_[found++] = {p, spent, 0, 4 + ((side + 1) % 4 == ahead ? to_side.way : to_ahead.way)};
        break;
      }
      p = p + step;
      to_side.place += side_step;
      to_ahead.place += ahead_step;
      spent += costs_.diagonal;
      found = look(p, to_side, spent, found);
      found = look(p, to_ahead, spent, found);
    }
    found_ = found;
  }

  [[nodiscard]] Lane lane_of(Point p, std::size_t way) const noexcept {
    const Lanes::Plane& plane = lanes_.plane(way);
    return {plane.place_of(p), goal_places_[way], plane.pitch, static_cast<unsigned>(way)};
  }

  /// Runs along a lane, and returns the new number of jumps found. Every run is noted and only the
  /// useful ones kept, since a branch could not be predicted.
  DELVEKIT_INLINE std::size_t look(Point p, const Lane& lane, Cost spent,
                                   std::size_t found) noexcept {
    Lanes::Run run = lanes_.run(lane.place, lane.pitch);
    const auto to_goal = static_cast<std::uint64_t>(lane.goal - lane.place);
    if (to_goal <= static_cast<std::uint64_t>(run.length)) [[unlikely]] {
      run = {static_cast<int>(to_goal), 1};
    }
    Jump& jump = jumps_[found];  // field by field: a copy of the whole would stall
    jump.from = p;
    jump.spent = spent;
    jump.length = run.length;
    jump.way = lane.way;
    return found + run.opening;
  }

  /// Offers the search the end of each jump that has been found.
  void land() {
    for (const Jump& jump : Slice(jumps_.data(), std::exchange(found_, 0))) {
      const Point p = jump.from + compass[jump.way] * jump.length;
      const Cost spent = jump.spent + static_cast<Cost>(jump.length) * costs_.straight;
      const BestFirst::Index index = search_.index_of(p);
      BestFirst::Node& node = search_.meet(index);
      if (spent >= node.spent) continue;
      node.heading = static_cast<std::uint8_t>(jump.way);
      search_.reach(index, here_, spent, spent + costs_.between(p, goal_));
    }
  }

  BestFirst& search_;
  const Lanes& lanes_;
  StepCosts costs_;
  Point goal_;
  std::array<Lanes::Place, 4> goal_places_{};
  /// The tile that the search is going on from.
  BestFirst::Index here_ = 0;
  std::array<Jump, 4 * (2 * longest_diagonal + 2)> jumps_{};
  std::size_t found_ = 0;
};

}  // namespace delvekit::detail
