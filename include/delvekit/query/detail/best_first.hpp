// The library's one search for a cheapest route: A*, by Hart, Nilsson and Raphael.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/query/movement.hpp>

#include "rank_queue.hpp"

namespace delvekit::detail {

/// A cost in whole units, so that no rounding decides between two routes.
using Cost = std::uint64_t;

/// The units in a step onto a tile that costs 1.
struct StepCosts {
  Cost straight = 1;
  Cost diagonal = 1;

  /// The closest fraction to the root of 2 that leaves room for walks of `most` straight steps.
  /// These fractions (3/2, 7/5, 17/12...) put two walks in their true order unless the costs of
  /// their diagonal steps differ by `straight` or more.
  static constexpr StepCosts euclidean(Cost most) noexcept {
    const Cost room = smaller(Cost{1} << 31, (Cost{1} << 62) / larger(most, Cost{1}));
    StepCosts costs;
    while (2 * costs.straight + costs.diagonal <= room) {
      costs = {costs.straight + costs.diagonal, 2 * costs.straight + costs.diagonal};
    }
    return costs;
  }

  /// The cost of the shortest walk across open ground.
  [[nodiscard]] constexpr Cost between(Point a, Point b) const noexcept {
    const auto across = static_cast<Cost>(larger(a.x - b.x, b.x - a.x));
    const auto down = static_cast<Cost>(larger(a.y - b.y, b.y - a.y));
    return straight * larger(across, down) + (diagonal - straight) * smaller(across, down);
  }
};

/// The cheapest known way to each tile of a grid, and the queue of tiles to go on from. Its
/// memory is kept from one search to the next, and a search touches only the tiles that it meets.
class BestFirst {
 public:
  /// A tile's place in the grid, which is given a margin of one tile.
  using Index = std::uint32_t;

  struct Node {
    Cost spent;
    /// A source is its own parent.
    Index parent;
    /// What entering the tile costs, or 0 if it may not be crossed.
    std::uint16_t price;
    /// The direction of the last jump, for a search that jumps.
    std::uint8_t heading;
    /// Whether the search has gone on from here since `spent` last fell.
    bool closed;
  };

  /// The `spent` of a tile that no route has reached.
  static constexpr Cost unreached = ~Cost{0};

  struct Plan {
    Size size;
    /// No route costs less than this, and those that cost more than `most` are dropped.
    Cost least = 0;
    Cost most = unreached - 1;
    /// The queue ignores this many low bits of a cost. A tile that it lets out too soon is opened
    /// again when the cheaper route arrives, so the answer is the same.
    int blur = 0;
  };

  explicit BestFirst(Arena arena = {}) noexcept : nodes_(arena), stamps_(arena), queue_(arena) {}

  void start(const Plan& plan) {
    const Size size = plan.size;
    if (size.area() > max_tiles) require_possible(size);
    const std::int64_t stride = (size.width + std::int64_t{9}) / 8 * 8;
    const std::int64_t padded = stride * (size.height + std::int64_t{2});
    if (padded >= no_goal) fail("a ", size, " grid is too large to search");
    const auto batches = static_cast<std::size_t>(padded / 8);
    nodes_.clear();
    nodes_.resize(padded);
    stamp_ += one_search;
    if (stamp_ > 0xFFFF || batches > stamps_.size()) {
      stamps_.resize(batches);
      stamps_.fill_bytes(0);
      stamp_ = one_search;
    }
    plan_ = plan;
    stride_ = static_cast<Index>(stride);
    goal_ = no_goal;
    queue_.restart(plan.least >> plan.blur);
  }

  /// Once this tile, which is no source, is reached, only cheaper routes to it are looked for.
  void set_goal(Point p) noexcept { goal_ = index_of(p); }

  /// Gives a tile and its batch their nodes. `price_of(point)` is what entering a tile of the
  /// grid costs, or 0 if it is barred; a search asks it once at most for each.
  template <class Price>
  Node& meet(Index index, const Price& price_of) {
    if (!met_batch(index)) meet_batch(index / 8, price_of);
    return nodes_[index];
  }

  /// Gives one tile its node, for a search that comes only to open tiles and to few of them.
  Node& meet(Index index) noexcept {
    const unsigned tiles = tiles_met(index);
    stamps_[index / 8] = static_cast<std::uint16_t>(stamp_ | tiles | 1U << index % 8);
    if ((tiles >> index % 8 & 1) == 0) nodes_[index].spent = unreached;
    return nodes_[index];
  }

  /// Adds a tile of the grid at no cost, whether or not it may be crossed.
  template <class Price>
  void add_source(Point p, const Price& price_of) {
    const Index index = index_of(p);
    meet(index, price_of);
    reach(index, index, 0, plan_.least);
  }

  /// Records a cheaper route to a tile. `total` adds the estimate of what remains.
  void reach(Index index, Index parent, Cost spent, Cost total) {
    if (total > plan_.most) return;
    Node& node = nodes_[index];
    node.spent = spent;
    node.parent = parent;
    node.closed = false;
    if (index == goal_) {
      plan_.most = spent - 1;
    } else {
      queue_.push(total >> plan_.blur, index);
    }
  }

  /// Takes the next tile to go on from, or returns false when the search is over.
  bool next(Index& index) noexcept {
    while (queue_.pop(index) && queue_.rank() <= plan_.most >> plan_.blur) {
      if (!std::exchange(nodes_[index].closed, true)) return true;
    }
    return false;
  }

  /// Runs the search a step at a time. `estimate(point)` is the least that can remain, and
  /// `visit(point, spent)` hears of each tile that the search goes on from. If that returns false,
  /// so does the search, unfinished.
  template <Moves Steps, class Price, class Estimate, class Visit>
  bool walk(const Price& price_of, StepCosts costs, Estimate estimate, Visit visit) {
    constexpr std::make_index_sequence<Steps == Moves::four ? 4 : 8> every_way;
    std::array<Index, 8> offsets{};
    for (std::size_t way = 0; way < 8; ++way) {
      offsets[way] =
          static_cast<Index>(compass[way].y) * stride_ + static_cast<Index>(compass[way].x);
    }
    for (Index here = 0; next(here);) {
      const Point p = point_of(here);
      const Cost spent = nodes_[here].spent;
      if (spent + estimate(p) > plan_.most) continue;
      if (!visit(p, spent)) return false;

      const auto beside = [&](std::size_t way) -> Node& { return nodes_[here + offsets[way]]; };
      const auto spent_by = [&](std::size_t way) {
        return spent + beside(way).price * (way < 4 ? costs.straight : costs.diagonal);
      };
      const auto is_new = [&](std::size_t way) { return !met_batch(here + offsets[way]); };
      const auto gains = [&](std::size_t way) { return spent_by(way) < beside(way).spent; };
      // Sets of bits stand in for a branch at each neighbour, which could not be predicted.
      for (unsigned ways = ways_that(every_way, is_new); ways != 0; ways &= ways - 1) {
        meet(here + offsets[static_cast<std::size_t>(std::countr_zero(ways))], price_of);
      }
      unsigned ways = ways_that(every_way, gains);
      if constexpr (Steps == Moves::eight) {
        ways &= steps_between(ways_that(std::make_index_sequence<4>{},
                                        [&](std::size_t way) { return beside(way).price != 0; }));
      }
      for (; ways != 0; ways &= ways - 1) {
        const auto way = static_cast<std::size_t>(std::countr_zero(ways));
        const Cost cost = spent_by(way);
        reach(here + offsets[way], here, cost, cost + estimate(p + compass[way]));
      }
    }
    return true;
  }

  /// Whether this search has given the tile a node.
  [[nodiscard]] bool met(Index index) const noexcept {
    return (tiles_met(index) >> index % 8 & 1) != 0;
  }

  [[nodiscard]] Node& operator[](Index index) noexcept { return nodes_[index]; }
  [[nodiscard]] Cost most() const noexcept { return plan_.most; }

  [[nodiscard]] Index index_of(Point p) const noexcept {
    return static_cast<Index>(p.y + 1) * stride_ + static_cast<Index>(p.x + 1);
  }

  [[nodiscard]] Point point_of(Index index) const noexcept {
    return point_at(index % stride_ - 1, index / stride_ - 1);
  }

 private:
  static constexpr Index no_goal = 0xFFFFFFFF;
  static constexpr unsigned one_search = 0x100;

  template <std::size_t... Way, class Test>
  static unsigned ways_that(std::index_sequence<Way...> /*ways*/, Test test) {
    return ((static_cast<unsigned>(test(Way)) << Way) | ...);
  }

  /// A bit for each tile of the batch that has a node.
  [[nodiscard]] unsigned tiles_met(Index index) const noexcept {
    const unsigned tiles = stamps_[index / 8] ^ stamp_;
    return tiles & (0U - static_cast<unsigned>(tiles <= 0xFF));
  }
  [[nodiscard]] bool met_batch(Index index) const noexcept {
    return stamps_[index / 8] == (stamp_ | 0xFF);
  }

  static Point point_at(Index x, Index y) noexcept {
    return {static_cast<int>(x), static_cast<int>(y)};
  }

  template <class Price>
  void meet_batch(Index number, const Price& price_of) {
    stamps_[number] = static_cast<std::uint16_t>(stamp_ | 0xFF);
    const Index first = 8 * number;
    const Node* const end = &nodes_[first] + 8;
    // Unsigned, so that one test finds the margin on both sides.
    const auto width = static_cast<Index>(plan_.size.width);
    const Index y = first / stride_ - 1;
    const Index inside = y < static_cast<Index>(plan_.size.height) ? width : 0;
    Index x = first % stride_ - 1;
    for (Node* node = &nodes_[first]; node != end; ++node, ++x) {
      const int price = x < inside ? price_of(point_at(x, y)) : 0;
      // A barred tile has spent nothing, so that no route improves on it.
      node->spent = price == 0 ? 0 : unreached;
      node->price = static_cast<std::uint16_t>(price);
    }
  }

  Plan plan_;
  Index stride_ = 1;
  Index goal_ = no_goal;
  Buffer<Node> nodes_;
  /// For each batch of eight tiles in a row: the search that last came there in the high byte, so
  /// that nothing needs clearing, and in the low byte a bit for each tile that it gave a node.
  Buffer<std::uint16_t> stamps_;
  unsigned stamp_ = 0;
  RankQueue queue_;
};

}  // namespace delvekit::detail
