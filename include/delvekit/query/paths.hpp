// The cheapest path between two tiles.
//
//     S * . # . G        A*, with jump points where moves are 8-way and tiles cost the same.
//     . . * # . *        Time grows with the tiles that the search meets. All of its arithmetic is
//     . . * * * .        in integers, so equally cheap paths are chosen alike on every platform.
//
// Where tiles cost the same, an 8-way search first tries the beeline, and a 4-way one changes to a
// flood when its estimate proves to be of little use.
#pragma once

#include <bit>
#include <cassert>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <delvekit/core/arena.hpp>
#include <delvekit/core/result.hpp>
#include <delvekit/grid/concepts.hpp>

#include "body.hpp"
#include "detail/best_first.hpp"
#include "detail/flood_path.hpp"
#include "detail/jump_points.hpp"
#include "detail/lanes.hpp"
#include "movement.hpp"

namespace delvekit {

/// A walk from one tile to another.
struct Path {
  /// Every tile on the way, with both ends.
  List<Point> points;
  /// The sum of the costs of the tiles entered, each times the root of 2 if entered diagonally.
  double cost = 0;

  friend bool operator==(const Path&, const Path&) = default;
};

namespace detail {

template <std::same_as<Path> T>
struct Expiring<T> : T {
  const ExpiringList<List<Point>> points{T::points};
};

}  // namespace detail

/// Finds many paths on one grid, and keeps its memory between them.
///
/// It refers to the grid, which must outlive it. Every answer is for the grid, and for whatever
/// the `cross` and `cost` functions look at, as they are when `find` is called: change or resize
/// them freely, with nothing to tell the finder. Give each thread a finder of its own.
template <ReadableGrid G>
class Pathfinder {
 public:
  /// Bad options raise Error.
  explicit Pathfinder(const G& grid, const Movement& movement = {}, Arena arena = {})
      : grid_(&grid),
        movement_(movement),
        prices_(detail::require_valid("find_path", movement)),
        arena_(arena),
        search_(arena),
        lanes_(arena),
        flood_(arena) {
    if (movement.body > 1) large_ = movement;
  }
  /// A temporary grid would be gone before the first search.
  explicit Pathfinder(const G&&, const Movement& = {}, Arena = {}) = delete;  // name the grid first

  /// The cheapest path, or nothing if `to` is barred, cut off or out of range.
  /// A point off the grid, or a start inside a wall, raises Error.
  [[nodiscard]] Found<Path> find(Point from, Point to) {
    Found<Path> path = Path{List<Point>(arena_)};
    if (!find(from, to, *path)) path.reset();
    return path;
  }

  /// The same into a path whose memory is reused, so that a call every frame allocates nothing.
  /// If there is none, it empties `path` and returns false.
  bool find(Point from, Point to, Path& path) {
    if (large_) {
      detail::require_body_start("find_path", *grid_, from, *large_);
      movement_ = detail::as_one_tile(*grid_, *large_);  // each time, as the finder may have moved
    } else {
      detail::require_start("find_path", *grid_, from, movement_.cross);
    }
    detail::require_inside("find_path", to, size_of(*grid_));
    path.points.clear();
    path.cost = 0;
    if (from == to) {
      path.points.push_back(from);
      return true;
    }
    if (!movement_.cross(to, grid_->get(to))) return false;
    if (size_of(*grid_) != size_) measure();

    const Cost cost = search(from, to, path.points);
    if (cost == unreached) return false;
    assert(path.points.front() == from && path.points.back() == to);
    const Cost whole = cost / steps_.straight;
    path.cost = static_cast<double>(whole) +
                static_cast<double>(cost % steps_.straight) / static_cast<double>(steps_.straight);
    return true;
  }

 private:
  using Cost = detail::Cost;
  using Index = detail::BestFirst::Index;
  static constexpr Cost unreached = detail::BestFirst::unreached;

  /// Chooses units in which no walk on a grid of this size overflows.
  void measure() {
    const Size size = size_of(*grid_);
    detail::require_possible(size);
    size_ = size;
    steps_ = movement_.moves == Moves::four
                 ? detail::StepCosts{1, 2}
                 : detail::StepCosts::euclidean(static_cast<Cost>(size.area() * prices_.most));
    const auto least = static_cast<Cost>(prices_.least);
    cheapest_ = {least * steps_.straight, least * steps_.diagonal};
  }

  [[nodiscard]] bool jumps() const noexcept {
    return movement_.moves == Moves::eight && prices_.least == prices_.most;
  }

  void start(Point from, Point to) {
    detail::BestFirst::Plan plan{size_of(*grid_), cheapest_.between(from, to)};
    if (movement_.range) plan.most = static_cast<Cost>(*movement_.range) * steps_.straight;
    // The queue resolves about a quarter of a step, or two steps for jumps, which are sparse.
    const int step_bits = 63 - std::countl_zero(steps_.straight);
    plan.blur = detail::larger(step_bits + (jumps() ? 1 : -2), 0);
    search_.start(plan);
    search_.set_goal(to);
  }

  Cost cost_to(Point to) {
    const Index goal = search_.index_of(to);
    return search_.met(goal) && search_[goal].spent != 0 ? search_[goal].spent : unreached;
  }

  /// Fills `points` and returns the cost, by whichever search suits.
  Cost search(Point from, Point to, List<Point>& points) {
    Cost cost = unreached;
    if (jumps()) {
      cost = beeline(from, to, points);
      if (cost != unreached) return cost;
      cost = jump(from, to);
    } else if (walk(from, to)) {
      cost = cost_to(to);
    } else {
      const int most = movement_.range ? *movement_.range / prices_.least : 0x7FFFFFFF;
      const bool found = flood_.find(*grid_, from, to, movement_.cross, most, points);
      return found ? (points.size() - 1) * cheapest_.straight : unreached;
    }
    if (cost != unreached) trace(from, to, points);
    return cost;
  }

  /// A* a step at a time, on the grid itself. It gives up and returns false where a breadth-first
  /// search is quicker: costs are uniform, many tiles are expanded, and the path is far from
  /// direct.
  bool walk(Point from, Point to) {
    start(from, to);
    const auto prices = detail::prices_on(*grid_, movement_);
    search_.add_source(from, prices);
    const auto estimate = [costs = cheapest_, to](Point p) { return costs.between(p, to); };
    if (movement_.moves == Moves::eight) {
      return search_.walk<Moves::eight>(prices, steps_, estimate, [](Point, Cost) { return true; });
    }
    const Cost direct = estimate(from);
    const Cost promising = prices_.least == prices_.most ? direct + direct / 8 : unreached;
    std::int64_t expansions_left = size_.area() / 64 + 32;
    return search_.walk<Moves::four>(prices, steps_, estimate, [&](Point p, Cost spent) {
      return --expansions_left > 0 || spent + estimate(p) <= promising;
    });
  }

  /// The next tile of the way that leads diagonally and then straight.
  static Point step_towards(Point p, Point to) noexcept {
    const auto sign = [](int n) { return (n > 0 ? 1 : 0) - (n < 0 ? 1 : 0); };
    return p + Point{sign(to.x - p.x), sign(to.y - p.y)};
  }

  /// That way is the cheapest if it is clear, as it mostly is for a near goal. A search would first
  /// run along rows and columns to the far walls.
  Cost beeline(Point from, Point to, List<Point>& points) const {
    const Cost cost = cheapest_.between(from, to);
    if (movement_.range && cost > static_cast<Cost>(*movement_.range) * steps_.straight) {
      return unreached;
    }
    const auto is_open = [this](Point p) { return movement_.cross(p, grid_->get(p)); };
    for (Point p = from; p != to;) {
      const Point next = step_towards(p, to);
      const bool diagonal = next.x != p.x && next.y != p.y;
      if (!is_open(next) || (diagonal && !(is_open({next.x, p.y}) && is_open({p.x, next.y})))) {
        return unreached;
      }
      p = next;
    }
    points.resize(static_cast<std::size_t>(detail::StepCosts{}.between(from, to)) + 1);
    for (Point& p : points) p = std::exchange(from, step_towards(from, to));
    return cost;
  }

  /// Jump points need the grid as bits, and that copy may be old. An answer stands once the copy
  /// is seen to match the grid wherever a path as cheap could go; if not, the search runs again.
  Cost jump(Point from, Point to) {
    const Rect bounds = bounds_of(*grid_);
    Rect current;  // the part of the copy that this call has compared with the grid
    if (lanes_.size() != size_) {
      lanes_.reset(size_);
      lanes_.refresh(*grid_, bounds, movement_.cross);
      current = bounds;
    }
    // The goal is known to be open, and the search relies on it.
    if (lanes_.open(lanes_.plane(0).place_of(to)) == 0) {
      lanes_.refresh(*grid_, {to.x, to.y, 1, 1}, movement_.cross);
    }
    for (;;) {
      start(from, to);
      detail::JumpSearch(search_, lanes_, cheapest_, to).run(from);
      const Cost cost = cost_to(to);
      Rect needed =
          region_within(cost != unreached ? cost : search_.most(), Rect::spanning(from, to));
      if (current.contains(needed)) return cost;
      if (!current.empty()) needed = bounds;
      if (!lanes_.refresh(*grid_, needed, movement_.cross)) return cost;
      current = needed;
    }
  }

  /// Holds every path of this cost or less between two corners of `ends`, and the tiles beside it.
  [[nodiscard]] Rect region_within(Cost cost, Rect ends) const {
    // To stray n tiles from the rectangle takes 2n steps more than to run along its side.
    const auto side = static_cast<std::int64_t>(detail::smaller(ends.width, ends.height) - 1);
    const std::int64_t spare = static_cast<std::int64_t>(cost / cheapest_.straight) - side;
    return detail::surroundings(ends, detail::larger<std::int64_t>(spare, 0) / 2 + 1,
                                bounds_of(*grid_));
  }

  /// Follows the parents back from the goal. From each, the way leads diagonally and then straight.
  void trace(Point from, Point to, List<Point>& points) {
    const auto parent_of = [this](Point p) {
      return search_.point_of(search_[search_.index_of(p)].parent);
    };
    std::size_t count = 1;
    for (Point p = to; p != from;) {
      const Point parent = parent_of(p);
      count += static_cast<std::size_t>(detail::StepCosts{}.between(parent, p));
      p = parent;
    }
    points.resize(count);
    Point* end = &points.back();
    *end = to;
    for (Point p = to; p != from;) {
      const Point parent = parent_of(p);
      end -= detail::StepCosts{}.between(parent, p);
      Point* out = end;
      for (Point q = parent; q != p; q = step_towards(q, p)) *out++ = q;
      p = parent;
    }
  }

  const G* grid_;
  /// That of one tile, and for a larger body the one that was given.
  Movement movement_;
  std::optional<Movement> large_;
  TileCost::Limits prices_;
  Arena arena_;
  Size size_;
  /// A step onto a tile that costs 1, and onto the cheapest tile that there can be.
  detail::StepCosts steps_;
  detail::StepCosts cheapest_;
  detail::BestFirst search_;
  detail::Lanes lanes_;
  detail::FloodPath<G> flood_;
};

/// One path, as `Pathfinder::find` gives it. Setting up takes time that is linear in the grid, so
/// keep a `Pathfinder` for many searches of a large one.
template <ReadableGrid G>
[[nodiscard]] Found<Path> find_path(const G& grid, Point from, Point to,
                                    const Movement& movement = {}, Arena arena = {}) {
  return Pathfinder<G>(grid, movement, arena).find(from, to);
}

}  // namespace delvekit
