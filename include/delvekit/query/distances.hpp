// Distance maps: how far each tile is from the nearest source, and the way back down.
//
//     2 1 0 1 #        A flood, in which a tile that costs more than 1 waits before it spreads.
//     3 # 1 2 #        Time and memory are linear in the grid, or with a range in the rectangle
//     4 # 2 3 4        that lies within that range of the sources.
#pragma once

#include <cassert>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include <delvekit/core/arena.hpp>
#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/held.hpp>
#include <delvekit/grid/concepts.hpp>

#include "body.hpp"
#include "detail/flood.hpp"
#include "detail/rank_queue.hpp"
#include "movement.hpp"

namespace delvekit {

/// Where a distance map starts: a point, a braced list of points, or a vector, array or span of
/// them. It copies a braced list, and otherwise what a `Held` does.
class Sources {
 public:
  Sources(int x, int y) : Sources(Point{x, y}) {}
  Sources(Point one) : points_({&one, 1}, Arena{}) {}
  Sources(std::initializer_list<Point> many) : points_({many.begin(), many.size()}, Arena{}) {}
  template <class Points>
    requires std::convertible_to<const Points&, std::span<const Point>>
  Sources(Points&& many)  // NOLINT(bugprone-forwarding-reference-overload)
      : points_(hold(std::forward<Points>(many))) {}

  [[nodiscard]] Slice<const Point> points() const noexcept { return points_; }

 private:
  template <class Points>
  static Held<Slice<const Point>> hold(Points&& many) {
    if constexpr (std::is_array_v<std::remove_reference_t<Points>>) {
      return {std::data(many), std::size(many)};
    } else {
      return std::forward<Points>(many);
    }
  }

  Held<Slice<const Point>> points_;
};

namespace detail {

/// The parameter that takes a Sources or whatever makes one. An argument outlives the call, so this
/// copies no list and never allocates.
class SourcesArgument {
 public:
  SourcesArgument(int x, int y) noexcept : one_(Point{x, y}) {}
  SourcesArgument(Point one) noexcept : one_(one) {}
  SourcesArgument(std::initializer_list<Point> many) noexcept : many_(many.begin(), many.size()) {}
  template <class Points>
    requires std::convertible_to<const Points&, std::span<const Point>>
  SourcesArgument(const Points& many) noexcept : many_(std::data(many), std::size(many)) {}
  SourcesArgument(const Sources& sources) noexcept : many_(sources.points()) {}

  [[nodiscard]] Slice<const Point> points() const noexcept {
    return one_ ? Slice<const Point>(&*one_, 1) : many_;
  }

 private:
  std::optional<Point> one_;
  Slice<const Point> many_;
};

}  // namespace detail

/// The cost of the cheapest walk from any source to each tile. A diagonal step costs the same as a
/// straight one, as it does in a game played in turns. The map is a record of the grid as it was.
class DistanceMap {
 public:
  /// A map that reaches nothing until `compute` is called.
  explicit DistanceMap(Arena arena = {}) noexcept
      : distances_(arena), flood_(arena), due_(arena), waiting_(arena) {}

  /// Replaces the map and keeps its memory, so that a call every frame allocates nothing. `from` is
  /// a `Sources`, or anything that makes one.
  ///
  /// A source that is off the grid or inside a wall raises Error. So does a distance too great for
  /// an `int`, which cannot happen with a range.
  template <ReadableGrid G>
  void compute(const G& grid, const detail::SourcesArgument& from, const Movement& movement = {}) {
    const TileCost::Limits costs = detail::require_valid("distance_map", movement);
    const Slice<const Point> sources = from.points();
    if (movement.body == 1) {
      for (const Point p : sources) detail::require_start("distance_map", grid, p, movement.cross);
      flood(grid, sources, movement, costs);
    } else {
      for (const Point p : sources) detail::require_body_start("distance_map", grid, p, movement);
      flood(grid, sources, detail::as_one_tile(grid, movement), costs);
    }
  }

  /// Empty for a tile that was not reached: barred, cut off, out of range or off the grid.
  [[nodiscard]] std::optional<int> at(Point p) const noexcept {
    const int distance = stored(p);
    return distance >= 0 ? std::optional(distance) : std::nullopt;
  }

  /// Whether the tile was reached.
  [[nodiscard]] bool contains(Point p) const noexcept { return stored(p) >= 0; }

  /// The next tile on a cheapest way to a source; empty at a source and where nothing reached.
  /// Ties go to north, east, south, west, then north-east and on clockwise.
  [[nodiscard]] std::optional<Point> downhill(Point p) const noexcept {
    int least = stored(p);
    if (least <= 0) return std::nullopt;
    Point best = p;
    unsigned sides = 0;
    for (unsigned way = 0; way < (moves_ == Moves::four ? 4U : 8U); ++way) {
      const Point next = p + detail::compass[way];
      const int distance = stored(next);
      if (way < 4 && distance != barred) sides |= 1U << way;
      if (distance >= 0 && distance < least && (detail::steps_between(sides) >> way & 1) != 0) {
        least = distance;
        best = next;
      }
    }
    return best;
  }

  /// Calls `visit(point, distance)` for each tile that was reached, row by row.
  template <std::invocable<Point, int> Visit>
  void for_each(Visit visit) const {
    const Rect area = bounds();
    for (Point p = area.origin(); p.y < area.bottom(); ++p.y) {
      for (p.x = area.x; p.x < area.right(); ++p.x) {
        if (const int distance = distances_[flood_.index_of(p)]; distance >= 0) visit(p, distance);
      }
    }
  }

  /// A rectangle of the grid that holds every tile reached.
  [[nodiscard]] Rect bounds() const noexcept { return distances_.empty() ? Rect{} : window_; }

 private:
  using Index = detail::Flood::Index;
  using Wave = detail::Flood::Wave;

  static constexpr int longest = 0x7FFFFFFF;
  /// In place of a distance. A diagonal may pass beside a tile that is merely `out_of_range`.
  static constexpr int barred = -1;
  static constexpr int out_of_range = -2;

  [[nodiscard]] int stored(Point p) const noexcept {
    // The window lies on the grid, so one unsigned comparison tests both ends of an axis.
    const auto within = [](int at, int first, int length) {
      return static_cast<unsigned>(at) - static_cast<unsigned>(first) <
             static_cast<unsigned>(length);
    };
    const Rect area = bounds();
    const bool inside = within(p.x, area.x, area.width) && within(p.y, area.y, area.height);
    return inside ? distances_[flood_.index_of(p)] : barred;
  }

  template <ReadableGrid G>
  void flood(const G& grid, Slice<const Point> sources, const Movement& movement,
             TileCost::Limits costs) {
    Rect window;
    for (const Point p : sources) {
      if (window.empty()) window = {p.x, p.y, 1, 1};
      window = Rect::spanning(
          {detail::smaller(p.x, window.x), detail::smaller(p.y, window.y)},
          {detail::larger(p.x, window.right() - 1), detail::larger(p.y, window.bottom() - 1)});
    }
    distances_.clear();
    window_ = {};
    if (sources.empty()) return;

    const int steps = movement.range ? *movement.range / costs.least : longest;
    window = detail::surroundings(window, steps, bounds_of(grid));
    assert(bounds_of(grid).contains(window));
    moves_ = movement.moves;
    flood_.load(grid, window, movement.cross);
    for (const Point p : sources) flood_.add_source(p);
    distances_.resize(flood_.index_of({window.right(), window.bottom() - 1}));
    distances_.fill_bytes(barred);
    if (costs.most == 1) {
      count_steps(movement.range.value_or(longest));
    } else if (moves_ == Moves::four) {
      add_costs<Moves::four>(grid, sources, movement);
    } else {
      add_costs<Moves::eight>(grid, sources, movement);
    }
    window_ = window;
  }

  void count_steps(int range) {
    const auto record = [distances = distances_.data(), range](Wave wave, int steps) {
      for (const Index tile : wave) distances[tile] = steps;
      return steps < range;
    };
    if (moves_ == Moves::four) return flood_.spread(record);
    flood_.spread<Moves::eight>(record);
  }

  /// A tile costs the same from every side, so the first way to reach it is the cheapest. It then
  /// waits for its turn to pass the flood on, unless that is the next.
  template <Moves Steps, ReadableGrid G>
  void add_costs(const G& grid, Slice<const Point> sources, const Movement& movement) {
    const std::int64_t range = movement.range.value_or(longest);
    int* const distances = distances_.data();
    waiting_.restart(0);
    due_.clear();
    for (const Point p : sources) due_.push_back(flood_.index_of(p));
    for (const Index tile : due_) distances[tile] = 0;
    for (std::int64_t spent = 0; !due_.empty();
         spent = static_cast<std::int64_t>(waiting_.rank())) {
      const Wave reached = flood_.pass_on<Steps>(due_);
      due_.clear();
      for (const Index tile : reached) {
        const Point p = flood_.point_of(tile);
        const std::int64_t distance = spent + movement.cost(p, grid.get(p));
        if (distance > range && !movement.range) refuse_distance_to(p);
        distances[tile] = distance > range ? out_of_range : static_cast<int>(distance);
      }
      // A separate loop, so that pushing does not stall on each call of the cost function.
      for (const Index tile : reached) {
        const int distance = distances[tile];
        if (distance == spent + 1) {
          due_.push_back(tile);
        } else if (distance != out_of_range) {
          waiting_.push(static_cast<std::uint64_t>(distance), tile);
        }
      }
      // Queue one of the due tiles, so that the queue's rank advances by exactly 1.
      if (!due_.empty()) waiting_.push(static_cast<std::uint64_t>(spent) + 1, due_.pop_back());
      waiting_.pop_all(due_);
    }
  }

  [[noreturn]] static void refuse_distance_to(Point p) {
    fail("distance_map: the distance to ", p, " is past ", longest,
         "; give a range or lower costs");
  }

  Rect window_;
  Moves moves_ = Moves::four;
  /// In the flood's own layout, so that its waves are written without being translated.
  detail::Buffer<int> distances_;
  detail::Flood flood_;
  /// With costs: the tiles that are to pass the flood on now, and those that will later.
  detail::Buffer<Index> due_;
  detail::RankQueue waiting_;
};

/// The distances from one tile, or from the nearest of several. See `DistanceMap::compute`.
template <ReadableGrid G>
[[nodiscard]] DistanceMap distance_map(const G& grid, const detail::SourcesArgument& from,
                                       const Movement& movement = {}, Arena arena = {}) {
  DistanceMap map(arena);
  map.compute(grid, from, movement);
  return map;
}

}  // namespace delvekit
