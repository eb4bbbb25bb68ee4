// Roles says what each room is for, by rules such as "the furthest dead end".
//
//     ###################
//     #eee#hhhhhh#ttt####     e  entrance     t  treasure
//     #e@e+hhhhhh+ttt#bb#     h  hall         b  boss
//     #####hhhhhh,,,,+b>#
//
// It changes no tile. Time is linear in the map, times the rules.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/sort.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/query/distances.hpp>
#include <delvekit/query/furthest.hpp>

#include "detail/tile_bits.hpp"

namespace delvekit {

/// Which of the rooms that suit a rule come first.
enum class Pick : std::uint8_t {
  any,      ///< at random
  nearest,  ///< by the walk from the start. The start's own room is the nearest
  furthest,
  nearest_goal,  ///< the marker "goal", or else "down", the exit or the furthest tile
  largest,
  smallest,
};

/// Gives a role to rooms that have none.
struct RoleRule {
  Name role{};
  Pick pick = Pick::any;
  /// How many rooms should have the role, with those that have it already. There are fewer if too
  /// few suit the rule.
  int count = 1;
  /// Only rooms with one way out.
  bool dead_end = false;
  /// Only rooms that the critical path does not enter.
  bool off_path = false;
  /// Only rooms of at least this many tiles.
  int min_area = 0;
};

struct Roles {
  /// They are applied in order. By default there is an entrance, a boss by the goal, a hall, and
  /// treasure in two far dead ends.
  OptionList<RoleRule> rules{};

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    Requirements all("Roles");
    for (const RoleRule& rule : rules) {
      all.that(!rule.role.empty(), "a rule has no role; give it a name")
          .that(rule.pick <= Pick::smallest, "the pick for \"", rule.role.c_str(), "\" is no Pick")
          .at_least("count", rule.count, 0);
    }
    return all.problem();
  }

  template <AnyCanvas C>
  void apply(C& canvas) const;
};

namespace detail {

inline std::array<RoleRule, 4> usual_roles() {
  return {{{"entrance", Pick::nearest},
           {"boss", Pick::nearest_goal},
           {"hall", Pick::largest},
           {.role = "treasure",
            .pick = Pick::furthest,
            .count = 2,
            .dead_end = true,
            .off_path = true}}};
}

class RoleGiver {
 public:
  explicit RoleGiver(const Canvas& canvas)
      : canvas_(canvas),
        level_(canvas.layout()),
        from_start_(distance_map(canvas, level_.start, {}, canvas.arena())),
        goal_(find_goal()),
        order_(canvas.arena()) {
    order_.reserve(level_.rooms.size());
  }

  void give(const RoleRule& rule) {
    int wanted = rule.count;
    for (const Room& room : level_.rooms) wanted -= room.role == rule.role ? 1 : 0;
    const auto offer = [&](Room& room) {
      if (wanted <= 0 || !room.role.empty() || !suits(room, rule)) return;
      room.role = rule.role;
      --wanted;
    };
    const int at_goal = rule.pick == Pick::nearest_goal ? level_.room_at(goal_) : no_room;
    if (at_goal != no_room) offer(level_.rooms[static_cast<std::size_t>(at_goal)]);
    if (wanted <= 0) return;
    order_.clear();
    for (Room& room : level_.rooms) {
      if (from_start_.contains(room.bounds.center()))
        order_.push_back({&room, rank(room, rule.pick)});
    }
    sort_by(order_, [](const Ranked& it) { return it.rank; });
    for (const Ranked& it : order_) offer(*it.room);
  }

 private:
  struct Ranked {
    Room* room;
    std::int64_t rank;
  };

  [[nodiscard]] Point find_goal() const {
    for (const std::optional<Point> goal :
         {level_.marker("goal"), level_.marker("down"), level_.exit}) {
      if (goal && from_start_.contains(*goal)) return *goal;
    }
    return furthest(canvas_, level_.start, {}, canvas_.arena()).at;
  }

  const DistanceMap& from_goal() {
    return from_goal_ ? *from_goal_
                      : from_goal_.emplace(distance_map(canvas_, goal_, {}, canvas_.arena()));
  }

  [[nodiscard]] bool holds(const Room& room, Point p) const noexcept {
    return room.box().contains(p) && covers(level_.parts_of(room), p);
  }

  /// The least comes first.
  std::int64_t rank(const Room& room, Pick pick) {
    const auto steps = [&](const DistanceMap& map, Point source) {
      return holds(room, source) ? 0 : *map.at(room.bounds.center());
    };
    switch (pick) {
      case Pick::nearest:
        return steps(from_start_, level_.start);
      case Pick::furthest:
        return canvas_.size().area() - steps(from_start_, level_.start);
      case Pick::nearest_goal:
        return steps(from_goal(), goal_);
      case Pick::largest:
        return canvas_.size().area() - area_of(room);
      case Pick::smallest:
        return area_of(room);
      default:
        return canvas_.rng().below(1 << 24);
    }
  }

  [[nodiscard]] std::int64_t area_of(const Room& room) const {
    std::int64_t area = 0;
    for (const Rect part : level_.parts_of(room)) area += part.area();
    return area;
  }

  bool suits(const Room& room, const RoleRule& rule) {
    return (rule.min_area <= 0 || area_of(room) >= rule.min_area) &&
           (!rule.dead_end || is_dead_end(room)) && (!rule.off_path || is_off_path(room));
  }

  /// Its ways out lie side by side.
  bool is_dead_end(const Room& room) {
    if (!passages_) {
      passages_ = bits_of<walkable>(canvas_);
      for (const Room& it : level_.rooms) {
        for (const Rect part : level_.parts_of(it)) passages_->close(part);
      }
    }
    Rect opening;
    int tiles = 0;
    passages_->for_each_open(room.box().grown(1).intersection(bounds_of(canvas_)), [&](Point p) {
      for (const Direction side : directions) {
        if (!is_walkable(canvas_.get(p + offset(side))) || !holds(room, p + offset(side))) continue;
        opening = tiles++ == 0 ? Rect{p.x, p.y, 1, 1} : bounding(opening, {p.x, p.y, 1, 1});
        break;
      }
    });
    return opening.area() == tiles;
  }

  /// A dead end is off the path unless it holds an errand. Another room is if no shortest walk to
  /// the goal enters it, and no key leads the player off those walks.
  bool is_off_path(const Room& room) {
    bool is_off = !holds(room, level_.start) && !holds(room, goal_);
    for (const Key& key : level_.keys) is_off = is_off && !holds(room, key.at);
    for_each_gate(level_, [&](Point gate) { is_off = is_off && !holds(room, gate); });
    if (!is_off || is_dead_end(room)) return is_off;
    if (has_gates(level_)) return false;
    const DistanceMap& back = from_goal();
    for_each_tile(level_, room, [&](Point p) {
      if (back.contains(p) && *from_start_.at(p) + *back.at(p) == *back.at(level_.start))
        is_off = false;
    });
    return is_off;
  }

  Canvas canvas_;
  Layout& level_;
  DistanceMap from_start_;
  Point goal_;
  // Most rules do without these.
  /// What is walkable and in no room.
  std::optional<BitRows> passages_;
  std::optional<DistanceMap> from_goal_;
  Buffer<Ranked> order_;
};

}  // namespace detail

template <AnyCanvas C>
void Roles::apply(C& canvas) const {
  if (canvas.layout().rooms.empty()) return;
  canvas.phase("roles");
  detail::RoleGiver giver(canvas.unwatched());
  const auto usual = detail::usual_roles();
  for (const RoleRule& rule :
       rules.empty() ? Slice<const RoleRule>(usual) : Slice<const RoleRule>(rules))
    giver.give(rule);
}

}  // namespace delvekit
