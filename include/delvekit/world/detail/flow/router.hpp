// Finds each way its own cells between its two rooms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/query/detail/bit_rows.hpp>
#include <delvekit/query/detail/rank_queue.hpp>

#include "arrangement.hpp"

namespace delvekit::detail {

/// A* over cells, from any door of one room to any of the other. It favours passages that are
/// short and straight, and that meet a wall near its middle.
class Router {
 public:
  Router(const WayEnds& graph, Arrangement& plan)
      : graph_(graph),
        plan_(plan),
        cells_(graph.arena()),
        visited_(graph.arena()),
        queue_(graph.arena()),
        old_(graph.ways(), graph.arena()) {}

  /// Begins again, with the rooms and no passages in these cells. Unless `may_abut`, each passage
  /// will have a cell of its own even between rooms that lie wall to wall.
  void reset(const BitRows& open, bool may_abut) {
    may_abut_ = may_abut;
    stride_ = open.size().width + 1;
    cells_.resize(std::int64_t{stride_} * (open.size().height + 2) + 1);
    cells_.fill_bytes(0);
    for (int y = 0; y < open.size().height; ++y) {
      Cell* const row = &at({0, y});
      for (int x = 0; x < open.size().width; ++x)
        row[x].owner = open.is_open({x, y}) ? rock : taken;
    }
    for (int room = 0; room < plan_.rooms(); ++room)
      for_each_point(plan_.box(room), [&](Point p) { at(p).owner = owner_for(room); });
  }

  /// False if there is no passage of at most this many steps.
  bool route(int way, int longest) {
    const int from = graph_.room_of(2 * way);
    const int to = graph_.room_of(2 * way + 1);
    // The search runs backwards, so that its trail can be read in order.
    const bool found = search(to, from, longest * step_cost);
    if (found) take_trail(way, to);
    for (const std::uint32_t index : visited_) cells_[index].cost = 0;
    visited_.clear();
    return found;
  }

  /// After `reset`, removes each of the plan's passages in turn and lays it again.
  void tighten(Slice<const int> order) {
    old_.swap(plan_.passages);
    plan_.passages.clear();
    for (const Point p : old_.all_cells()) at(p).owner = taken;
    for (const int way : order) {
      lift(way, old_[way]);
      route(way, INT32_MAX / step_cost);
    }
  }

 private:
  static constexpr int step_cost = 4;
  static constexpr int bend_cost = 5;
  static constexpr int corner_cost = 3;
  static constexpr std::uint16_t taken = 0;
  static constexpr std::uint16_t rock = 1;

  struct Cell {
    /// One more than that of the best way here so far, or 0.
    std::int32_t cost;
    /// `taken`, `rock`, or a room that has no door in this cell yet.
    std::uint16_t owner;
    /// Of the step that came here.
    Direction heading;
    /// Whether the search has gone on from here at that cost.
    bool is_done;
  };

  static std::uint16_t owner_for(int room) noexcept { return static_cast<std::uint16_t>(room + 2); }

  [[nodiscard]] std::uint32_t index_of(Point p) const noexcept {
    return static_cast<std::uint32_t>(p.y + 1) * static_cast<std::uint32_t>(stride_) +
           static_cast<std::uint32_t>(p.x + 1);
  }
  [[nodiscard]] Point point_of(std::uint32_t index) const noexcept {
    const auto stride = static_cast<std::uint32_t>(stride_);
    return {static_cast<int>(index % stride) - 1, static_cast<int>(index / stride) - 1};
  }
  Cell& at(Point p) noexcept { return cells_[index_of(p)]; }

  /// Removes a passage, so that others may use its cells.
  void lift(int way, Slice<const Point> cells) noexcept {
    for (const Point p : cells) at(p).owner = rock;
    at(cells.front()).owner = owner_for(graph_.room_of(2 * way));
    at(cells.back()).owner = owner_for(graph_.room_of(2 * way + 1));
  }

  static int door_cost(int lane, int length) noexcept {
    const int off_middle = larger(2 * lane - length + 1, length - 1 - 2 * lane);
    return off_middle / 2 + (length > 2 && off_middle == length - 1 ? corner_cost : 0);
  }

  [[nodiscard]] int least_left(Point p) const noexcept {
    return step_cost * manhattan(p, clamp_to(goal_box_, p));
  }

  /// Offers the search a step to this cell.
  DELVEKIT_INLINE void reach(Point p, Direction heading, int cost) {
    Cell& cell = at(p);
    if (cell.owner == owner_for(goal_)) {
      const Footprint& footprint = plan_.footprints[goal_];
      const int lane = is_north_or_south(heading) ? p.x - goal_box_.x : p.y - goal_box_.y;
      if (!footprint.allows(opposite(heading), lane)) return;
      cost += door_cost(lane, footprint.length_of(heading));
    } else if (cell.owner != rock) {
      return;
    }
    if (cell.cost != 0 && cell.cost <= cost) return;
    if (cell.cost == 0) visited_.push_back(index_of(p));
    cell.cost = cost;
    cell.heading = heading;
    cell.is_done = false;
    queue_.push(static_cast<std::uint64_t>(cost) + static_cast<std::uint64_t>(least_left(p)),
                index_of(p));
  }

  DELVEKIT_INLINE void step(Point from, Cell cell, Direction side) {
    reach(from + offset(side), side,
          cell.cost + step_cost + (side == cell.heading ? 0 : bend_cost));
  }

  bool search(int start, int goal, int most_cost) {
    goal_ = goal;
    goal_box_ = plan_.box(goal);
    queue_.restart(0);
    const Footprint& footprint = plan_.footprints[start];
    for (const Direction side : directions) {
      for (int lane = 0; lane < footprint.length_of(side); ++lane) {
        const Point door = plan_.corners[start] + footprint.cell_at(side, lane);
        if (!footprint.allows(side, lane) || at(door).owner == taken) continue;
        if (may_abut_ || !goal_box_.contains(door + offset(side)))
          reach(door + offset(side), side, 1 + door_cost(lane, footprint.length_of(side)));
      }
    }
    for (std::uint32_t index = 0; queue_.pop(index);) {
      if (queue_.rank() > static_cast<std::uint64_t>(most_cost)) break;
      const Cell cell = cells_[index];
      const Point p = trail_end_ = point_of(index);
      if (cell.owner != rock) return true;
      if (std::exchange(cells_[index].is_done, true)) continue;
      // Written out, so that each side's offset is a constant.
      step(p, cell, Direction::north);
      step(p, cell, Direction::east);
      step(p, cell, Direction::south);
      step(p, cell, Direction::west);
    }
    return false;
  }

  void take_trail(int way, int start) {
    plan_.passages.begin(way, trail_end_);
    for (Point p = trail_end_;;) {
      Cell& cell = at(p);
      const bool is_last = cell.owner == owner_for(start);
      cell.owner = taken;
      if (is_last) return;
      p = p - offset(cell.heading);
      plan_.passages.add(p);
    }
  }

  const WayEnds& graph_;
  Arrangement& plan_;
  /// With a margin that is taken.
  Buffer<Cell> cells_;
  int stride_ = 0;
  bool may_abut_ = true;
  Buffer<std::uint32_t> visited_;
  RankQueue queue_;
  Passages old_;
  int goal_ = 0;
  Rect goal_box_;
  Point trail_end_;
};

}  // namespace delvekit::detail
