// Finds the cheapest way for a body, through whatever must be dug, and digs it.
//
//     ..#####      ..#####     Dijkstra's search, over a place and a heading. A step pays for the
//     ..,,,##  ->  ..,,,,#     row of tiles that the body enters, for each wall that it wears
//     ..##,##      ..,,,,#     through in passing, and for a turn in the rock. So ways are straight
//     ####,##      ####,,#     and meet walls head on, where a door can hang.
//
// A way between the two sides of a level passes one secret door. That is a move of its own, so the
// door has its frame and there is no way round it.
#pragma once

#include <array>
#include <climits>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/query/detail/rank_queue.hpp>

#include "wide_map.hpp"

namespace delvekit::detail {

/// It keeps its memory from one search to the next.
class WideSearch {
 public:
  explicit WideSearch(WideMap& map)
      : map_(map),
        slots_(map.canvas.size().area(), map.canvas.arena()),
        nodes_(map.canvas.arena()),
        stack_(map.canvas.arena()),
        queue_(map.canvas.arena()) {
    slots_.fill_bytes(0xFF);
  }

  /// Joins two places by a way that keeps close to the tiles of an old one, unless there is such a
  /// way already, or it would do harm.
  void follow(Point from, Point to, Slice<const Point> old_way, bool is_secret) {
    for (const Point p : old_way) {
      for_each_point(map_.places_on(Rect{p.x, p.y, 1, 1}.grown(map_.width)),
                     [&](Point place) { add_node(place); });
    }
    if (!map_.are_joined(from, to) || !can_walk(from, to)) {
      plan_ = {false, is_secret, {map_.is_hidden(from), map_.is_hidden(to)}};
      search(from,
             [&](Point place, bool past_door) { return place == to && past_door == is_secret; });
    }
    forget();
  }

  /// Joins a place to some other from which it is cut off, whatever harm that does.
  void break_out(Point from) {
    const bool hidden = map_.is_hidden(from);
    plan_ = {true, hidden, {hidden, false}};
    add_node(from);
    search(from, [&](Point place, bool /*past_door*/) {
      return map_.fits(place) && !map_.are_joined(place, from);
    });
    forget();
  }

 private:
  struct Plan {
    /// Whether it may go anywhere and do harm, or only to the places that have nodes.
    bool must_succeed = false;
    bool may_hang_door = false;
    /// The side before the secret door, and after it.
    std::array<bool, 2> is_hidden{};
  };

  static constexpr int step_work = 2;
  static constexpr int turn_work = 8;

  /// A heading, plus 4 past the secret door.
  using State = std::uint8_t;
  static constexpr State states = 8;
  static constexpr State no_state = 0xFF;

  struct Node {
    Point place;
    std::array<int, states> spent;
    /// The least that was spent before leaving by each heading, turn included. No dearer try can
    /// gain anything, which spares pricing most steps.
    std::array<int, states> left_at;
    std::array<State, states> came_from;
    bool walked;
  };

  static constexpr Point heading(State state) noexcept {
    return offset(static_cast<Direction>(state % 4));
  }

  int add_node(Point place) {
    int& slot = slots_[map_.index_of(place)];
    if (slot >= 0) return slot;
    nodes_.push_back(
        {.place = place, .spent = {}, .left_at = {}, .came_from = {}, .walked = false});
    nodes_.back().spent.fill(INT_MAX);
    nodes_.back().left_at.fill(INT_MAX);
    return slot = static_cast<int>(nodes_.size()) - 1;
  }
  Node& node_at(Point place) noexcept { return nodes_[slots_[map_.index_of(place)]]; }

  void forget() noexcept {
    while (!nodes_.empty()) slots_[map_.index_of(nodes_.pop_back().place)] = -1;
  }

  /// Among the places that have nodes, and without digging.
  bool can_walk(Point from, Point to) {
    stack_.clear();
    for (stack_.push_back(from); !stack_.empty();) {
      const Point here = stack_.pop_back();
      if (here == to) return true;
      for (const Direction side : directions) {
        const Point next = here + offset(side);
        if (!map_.fits(next) || slots_[map_.index_of(next)] < 0 || node_at(next).walked) continue;
        node_at(next).walked = true;
        stack_.push_back(next);
      }
    }
    return false;
  }

  /// The tiles that a body enters by a step.
  [[nodiscard]] Rect row_ahead(Point place, Point step) const noexcept {
    const Point first = place + step * (step.x + step.y > 0 ? map_.width : 1);
    return step.x != 0 ? Rect{first.x, first.y, 1, map_.width}
                       : Rect{first.x, first.y, map_.width, 1};
  }
  /// The tiles just beyond the two ends of that row.
  [[nodiscard]] std::array<Point, 2> flanks(Rect row, Point step) const noexcept {
    const Point along = step.x != 0 ? Point{0, 1} : Point{1, 0};
    return {row.origin() - along, row.origin() + along * map_.width};
  }

  [[nodiscard]] Price price_of_step(Point place, Point step, bool is_hidden) const noexcept {
    const Rect row = row_ahead(place, step);
    Price price{step_work};
    for_each_point(row, [&](Point p) { price += map_.price_of(p, is_hidden); });
    if (price.work == step_work) return price;  // nothing is dug
    // A new way looks best with the old one down its middle, and away from the corners of rooms.
    if (!is_walkable(map_.before.get(row.center()))) ++price.work;
    for (const Point flank : flanks(row, step)) {
      price += map_.price_of_grazing(clamp_to(row, flank), flank);
      if (map_.uses.has(flank, Use::side_wall) && map_.uses.has(flank, Use::end_wall))
        price.work += 2;
    }
    return price;
  }

  /// What was ahead of the body is now beside its way.
  [[nodiscard]] Price price_of_turn(Point place, Point step) const noexcept {
    if (map_.fits(place)) return {};
    const Rect row = row_ahead(place, step);
    const auto [first, last] = flanks(row, step);
    Price price{turn_work};
    for_each_point(Rect::spanning(first, last), [&](Point p) {
      price += map_.price_of_grazing(clamp_to(map_.body(place), p), p);
    });
    return price;
  }

  /// Of a secret door just ahead, and the steps that take the body clear of it.
  [[nodiscard]] std::optional<Price> price_of_door(Point place, Point step) const noexcept {
    if (!map_.places.contains(place + step * (map_.width + 1))) return std::nullopt;
    const Rect row = row_ahead(place, step);
    const auto [first, last] = flanks(row, step);
    const auto is_wall = [&](Point p) { return known(map_.canvas.get(p)) == Tile::wall; };
    const auto is_secret = [&](Point p) { return map_.canvas.get(p) == Tile::secret_door; };
    const bool stands = all_tiles(row, is_secret);
    const bool can_hang = is_wall(first) && is_wall(last) &&
                          all_tiles(Rect::spanning(first, last),
                                    [&](Point p) {
                                      return !is_door(map_.canvas.get(p - step)) &&
                                             !is_door(map_.canvas.get(p + step));
                                    }) &&
                          all_tiles(row, [&](Point p) {
                            return (is_wall(p) || is_secret(p)) && map_.room_at(p) == no_room;
                          });
    if (!stands && !can_hang) return std::nullopt;
    const bool has_moved =
        all_tiles(row, [&](Point p) { return map_.before.get(p) != Tile::secret_door; });
    Price price{has_moved ? 12 : 0};
    for_each_point(row, [&](Point p) { price += map_.price_of(p); });
    for (int steps = 1; steps <= map_.width; ++steps)
      price += price_of_step(place + step * steps, step, plan_.is_hidden[1]);
    return price;
  }

  template <std::predicate<Point, bool> IsGoal>
  void search(Point from, IsGoal is_goal) {
    queue_.restart(0);
    offer(from, 0, no_state, 0, {});
    for (std::uint32_t item = 0; queue_.pop(item);) {
      const auto state = static_cast<State>(item % states);
      const Point place = nodes_[item / states].place;
      const int spent = nodes_[item / states].spent[state];
      if (static_cast<std::uint64_t>(spent) != queue_.rank()) continue;
      if (is_goal(place, state >= 4)) return dig_back_from(place, state);
      leave(item / states, state, spent);
    }
  }

  /// Offers each move from a node.
  void leave(std::size_t slot, State state, int spent) {
    const Point place = nodes_[slot].place;
    const bool past_door = state >= 4;
    const int least_turn = map_.fits(place) ? 0 : turn_work;
    std::optional<Price> turn;
    for (State side = 0; side < 4; ++side) {
      const Point step = heading(side);
      const auto ahead = static_cast<State>(past_door ? side + 4 : side);
      int& left_at = nodes_[slot].left_at[ahead];
      const bool turns = ahead != state;
      if (left_at - (turns ? least_turn : 0) <= spent || !may_enter(place + step)) continue;
      if (turns && !turn) turn = price_of_turn(place, heading(state));
      const std::optional<int> leaving = after(spent, turns ? *turn : Price{});
      if (!leaving || *leaving >= left_at) continue;
      left_at = *leaving;
      offer(place + step, ahead, state, *leaving,
            price_of_step(place, step, plan_.is_hidden[past_door ? 1 : 0]));
      if (!plan_.may_hang_door || past_door) continue;
      if (const std::optional<Price> door = price_of_door(place, step))
        offer(place + step * (map_.width + 1), static_cast<State>(side + 4), state, *leaving,
              *door);
    }
  }

  /// What is spent once a price is paid, unless it does harm that the plan forbids.
  [[nodiscard]] std::optional<int> after(int spent, Price price) const noexcept {
    if (price.harm > 0 && !plan_.must_succeed) return std::nullopt;
    return spent + smaller(price.total(), INT_MAX - 1 - spent);
  }

  [[nodiscard]] bool may_enter(Point place) const noexcept {
    return map_.places.contains(place) && (plan_.must_succeed || slots_[map_.index_of(place)] >= 0);
  }

  void offer(Point place, State state, State came_from, int spent_before, Price price) {
    const std::optional<int> paid = after(spent_before, price);
    if (!paid || !may_enter(place)) return;
    const int spent = *paid;
    const int slot = add_node(place);
    Node& node = nodes_[slot];
    if (spent >= node.spent[state]) return;
    node.spent[state] = spent;
    node.came_from[state] = came_from;
    queue_.push(static_cast<std::uint64_t>(spent),
                static_cast<std::uint32_t>(slot) * states + state);
  }

  void dig_back_from(Point place, State state) {
    for (State last = 0; (last = node_at(place).came_from[state]) != no_state; state = last) {
      map_.dig(map_.body(place), plan_.is_hidden[state / 4U]);
      const bool is_door_move = state / 4 != last / 4;
      const Point before = place - heading(state) * (is_door_move ? map_.width + 1 : 1);
      if (is_door_move) map_.hang(row_ahead(before, heading(state)), Tile::secret_door);
      map_.join(place, before);
      place = before;
    }
    map_.step();
  }

  WideMap& map_;
  Plan plan_;
  /// For each place, its node or -1.
  Buffer<int> slots_;
  Buffer<Node> nodes_;
  Buffer<Point> stack_;
  RankQueue queue_;
};

}  // namespace delvekit::detail
