// Finds gates of several tiles, for a level whose loops or open ground leave too few single ones.
//
//     ###########     They lie one round another about a target, such as the goal, and share out
//     #...2,,1..#     the walk to it. Each is the cheapest cut in its stretch of that walk, where
//     #@..####.>#     a door is cheaper than a passage, and a passage than open ground. So it
//     #...2,,1..#     takes a room's doors or a cave's neck. Each costs a few searches.
//     ###########
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <delvekit/passes/tile_uses.hpp>

#include "gates.hpp"
#include "min_cut.hpp"

namespace delvekit::detail {

/// It adds what it finds to the gates.
class WideGateFinder {
 public:
  /// The most that a level gets, since each costs as much as all the single ones.
  static constexpr int limit = 64;

  /// Without `across_rooms` a gate has no tile in a room, unless that seals a corner.
  WideGateFinder(const Canvas& canvas, Gates& gates, bool across_rooms)
      : canvas_(canvas),
        gates_(gates),
        walks_(gates.walks()),
        across_rooms_(across_rooms),
        uses_(canvas),
        min_cut_(walks_, canvas.arena()),
        flood_(canvas.arena()),
        sides_(walks_.count(), canvas.arena()),
        reached_(walks_.count(), canvas.arena()),
        steps_(walks_.count(), canvas.arena()),
        order_(walks_.count() + std::int64_t{4}, canvas.arena()),
        queue_(order_.size(), canvas.arena()),
        behind_(canvas.arena()),
        cut_(canvas.arena()) {
    sides_.fill_bytes(0);
    // A prefab's shaped room may have an open edge, so a gate crosses it as it would a cave.
    const Layout& level = canvas.layout();
    for (const Room& room : level.rooms) {
      if (room.parts == 0 || !uses_.has(room.bounds.origin(), Use::kept)) continue;
      for (const Rect part : level.parts_of(room)) uses_.set(part, Use::kept);
    }
  }

  /// Whether a tile is in or behind one of its gates.
  [[nodiscard]] bool is_behind_gate(Rank tile) const noexcept {
    return (sides_[tile] & behind) != 0;
  }

  /// One gate as close round the tile as can be. False if there is no room for it.
  bool guard(Rank tile) {
    return cut_round(tile, [&] {
      const int furthest = steps_[0] - start_margin;
      return cut_between(0, smaller(furthest, most_inset / 2), true) ||
             cut_between(0, furthest, true);
    });
  }

  /// Up to `count` gates on the way to a tile, and no more than one for each `spacing` steps of it.
  /// Returns how many.
  int bar(Rank tile, int count, int spacing) {
    int made = 0;
    for (int left = count; made < count && left > (made == 0 ? 0 : 1); ++made) {
      const auto cut = [&] {
        left = larger(1, smaller(count - made, (steps_[0] - start_margin) / spacing));
        return cut_share(left, made == 0);
      };
      if (!cut_round(tile, cut)) break;
    }
    return made;
  }

  /// Up to `count` gates round the furthest tiles that are behind none yet.
  void bar_far_tiles(int count) {
    Rank tile = walks_.count();
    for (int misses = 0; count > 0 && misses < 16;) {
      do --tile;
      while (tile != 0 && ((sides_[tile] & (behind | tried)) != 0 || gates_.is_nook(tile)));
      if (tile == 0) return;
      const int made = bar(tile, count, least_spacing);
      count -= made;
      if (made > 0) continue;
      ++misses;
      for (const Index close : within(8)) sides_[walks_.rank_at(close)] |= tried;
    }
  }

  /// From one gate to the next: the gate, and the tiles that are kept clear on its two sides.
  static constexpr int least_spacing = 3;

 private:
  using Index = Flood::Index;

  static constexpr std::uint8_t behind = 1;
  static constexpr std::uint8_t tried = 2;
  /// The steps that are left round the start, for the first key.
  static constexpr int start_margin = 2;
  // These bound the length of a cut, and the tiles that are searched for it, on a large map.
  static constexpr int most_inset = 24;
  static constexpr int most_depth = 96;

  DELVEKIT_NOINLINE void open_all() { flood_.load(canvas_, bounds_of(canvas_), walkable); }

  /// The steps to each tile from the target and the gates that are round it already, or from the
  /// target and all gates.
  void measure_from(Rank target, bool with_all_gates) {
    is_round_all_gates_ = with_all_gates;
    Index* const order = order_.data();
    order[0] = walks_.index_of(target);
    Index count = 1;
    if (with_all_gates) {
      for (const Index tile : behind_) {
        if (tile != order[0]) order[count++] = tile;
      }
    } else if (is_behind_gate(target)) {
      flood_.close({walks_.indices(), walks_.count()});
      flood_.reopen(behind_);
      flood_.close(order[0]);
      count = spread(order, 1);
    }
    open_all();
    flood_.close({order, count});
    Index* const steps = queue_.data();  // by place in the order
    std::memset(steps, 0, count * sizeof(Index));
    flood_.list(order, count, [&, by_rank = steps_.data()](Index tile, Index place, Index end) {
      by_rank[walks_.rank_at(tile)] = static_cast<int>(steps[place]);
      set_four(steps + end, steps[place] + 1);
      return true;
    });
  }

  /// The tiles that were measured to be at most this far, nearest first.
  [[nodiscard]] Slice<const Index> within(int steps) const noexcept {
    std::size_t count = 0;
    for (std::size_t most = walks_.count(); count != most;) {
      const std::size_t middle = count + (most - count) / 2;
      if (steps_[walks_.rank_at(order_[middle])] <= steps) {
        count = middle + 1;
      } else {
        most = middle;
      }
    }
    return {order_.data(), count};
  }
  /// Those that are further than `nearest`, and at most `furthest`.
  [[nodiscard]] Slice<const Index> between(int nearest, int furthest) const noexcept {
    return {within(nearest).end(), within(furthest).end()};
  }

  /// A zone should have a room, and not be only the corridor between two doors. 1 if none is near.
  [[nodiscard]] int steps_to_room() const noexcept {
    for (const Index tile : between(0, most_inset)) {
      if (uses_.has(flood_.point_of(tile), Use::room)) return steps_[walks_.rank_at(tile)];
    }
    return 1;
  }

  /// Floods on from the first `count` tiles of a queue. Returns how many it has marked as reached.
  DELVEKIT_NOINLINE Index spread(Index* queue, Index count) {
    return flood_.list(queue, count, [&, marks = reached_.data()](Index tile, Index, Index) {
      return marks[walks_.rank_at(tile)] = true;
    });
  }

  /// Marks the tiles that this one can reach over those that are open in the flood.
  void flood_from(Rank tile) {
    reached_.fill_bytes(0);
    flood_.close(queue_[0] = walks_.index_of(tile));
    spread(queue_.data(), 1);
  }

  void close_cut() {
    for (const Rank tile : cut_) flood_.close(walks_.index_of(tile));
  }

  /// The same from the start, over all but the cut. Returns whether it reaches each of them that is
  /// behind no gate without crossing one.
  bool flood_up_to_cut() {
    open_all();
    close_cut();
    flood_.close(behind_);
    flood_from(0);
    flood_.reopen(behind_);
    close_cut();
    // Then on through the gates, which must lead to nothing new but what is behind them.
    Index count = 0;
    for (const Index tile : behind_) {
      if (borders_flood(walks_.rank_at(tile)) && flood_.is_open(tile))
        flood_.close(queue_[count++] = tile);
    }
    const Index further = spread(queue_.data(), count);
    for (Index place = count; place < further; ++place) {
      if (!is_behind_gate(walks_.rank_at(queue_[place]))) return false;
    }
    return true;
  }

  [[nodiscard]] bool is_before(Rank tile) const noexcept {
    return tile != WalkTree::unreached && reached_[tile];
  }

  [[nodiscard]] bool borders_flood(Rank tile) const noexcept {
    bool borders = false;
    for (const Rank side : walks_.around(tile)) borders |= is_before(side);
    return borders;
  }

  /// A cut round all gates may also close off places that do not join the target's. Another lock
  /// could then bar one of them alone, and the keys in it, so those parts of the cut are dropped.
  void keep_cut_round(Rank target) {
    open_all();
    close_cut();
    flood_from(target);
    std::size_t kept = 0;
    for (const Rank tile : cut_) {
      if (borders_flood(tile)) cut_[kept++] = tile;
    }
    cut_.resize(kept);
  }

  [[nodiscard]] bool may_cut(Rank tile) const noexcept {
    return !gates_.is_taken(tile) && !is_behind_gate(tile) && gates_.may_lock(tile);
  }

  [[nodiscard]] int price_of(Rank tile) const noexcept {
    if (!may_cut(tile)) return MinCut::priceless;
    if (gates_.is_door(tile)) return 2;
    if (uses_.has(walks_.point_of(tile), Use::room)) return across_rooms_ ? 8 : MinCut::priceless;
    return gates_.is_narrow(tile) ? 3 : 5;
  }

  /// Measures from the target and calls `cut`. A loop through an earlier gate can stand in the way
  /// of any cut but one round both, so that is tried next.
  template <std::predicate Cut>
  bool cut_round(Rank target, Cut cut) {
    measure_from(target, false);
    if (cut()) return true;
    measure_from(target, true);
    return cut();
  }

  /// Makes the first of `left` gates that share out the walk which was measured.
  bool cut_share(int left, bool is_innermost) {
    const int walk = steps_[0];
    const int share = walk / (left + 1);
    // The gates that are still to come need their least.
    const int furthest = walk - start_margin - (left - 1) * least_spacing;
    const int nearest =
        larger(steps_to_room(), smaller(share / (is_innermost ? 3 : 2), most_inset));
    return cut_between(nearest, smaller(furthest, nearest + share + 2), false) ||
           cut_between(nearest, furthest, false) || cut_between(1, furthest, false);
  }

  /// Makes a gate of tiles that are more than `nearest` steps from the target, and up to
  /// `furthest`.
  bool cut_between(int nearest, int furthest, bool is_asked_for) {
    furthest = smaller(furthest, nearest + most_depth);
    if (furthest <= nearest) return false;
    open_all();
    flood_.close(within(furthest));
    flood_from(0);
    Buffer<int> prices(walks_.count(), cut_.arena());
    for (Rank tile = 0; tile < walks_.count(); ++tile)
      prices[tile] = MinCut::priceless + (MinCut::sink - MinCut::priceless) * int{reached_[tile]};
    for (const Index tile : within(nearest)) prices[walks_.rank_at(tile)] = MinCut::source;
    for (const Index tile : between(nearest, furthest))
      prices[walks_.rank_at(tile)] = price_of(walks_.rank_at(tile));
    Buffer<Rank> rim(cut_.arena());
    for (const Index tile : between(nearest - 1, nearest)) rim.push_back(walks_.rank_at(tile));
    if (!min_cut_.find(rim, prices, cut_)) return false;
    if (is_round_all_gates_) keep_cut_round(walks_.rank_at(order_[0]));

    // Between this gate and an earlier one there must be no tiles that only those two lead to, or
    // the zones would not be a tree.
    bool keeps_tree = flood_up_to_cut();
    if (seal_corners(prices)) keeps_tree = flood_up_to_cut();
    if (!keeps_tree) return false;

    gates_.add_wide(cut_, is_asked_for);
    put_the_rest_behind();
    return true;
  }

  /// The tiles that the start did not reach are behind a gate from now on.
  void put_the_rest_behind() {
    behind_.resize(walks_.count() + std::int64_t{1});
    Index* next = behind_.data();
    std::uint8_t* const sides = sides_.data();
    const bool* const reached = reached_.data();
    for (Rank tile = 0, count = walks_.count(); tile < count; ++tile) {
      sides[tile] |= reached[tile] ? std::uint8_t{0} : behind;
      *next = walks_.index_of(tile);
      next += sides[tile] & behind;
    }
    behind_.resize(next - behind_.data());
  }

  /// Where a diagonal step would pass the cut, the tile that it leads to joins the cut. Returns
  /// whether any did.
  bool seal_corners(Buffer<int>& prices) {
    for (const Rank tile : cut_) prices[tile] = 0;
    const std::size_t found = cut_.size();
    for (std::size_t i = 0; i < found; ++i) {
      const std::array<Rank, 4> around = walks_.around(cut_[i]);
      for (std::size_t side = 0; side < 4; ++side) {
        const Rank next = around[side];
        if (next == WalkTree::unreached || is_before(next) || prices[next] <= 0 || !may_cut(next))
          continue;
        if (!is_before(around[(side + 1) % 4]) && !is_before(around[(side + 3) % 4])) continue;
        prices[next] = 0;
        cut_.push_back(next);
      }
    }
    sort_by(cut_, [](Rank tile) { return tile; });
    return cut_.size() != found;
  }

  Canvas canvas_;
  Gates& gates_;
  const WalkTree& walks_;
  bool across_rooms_;
  bool is_round_all_gates_ = false;
  TileUses uses_;
  MinCut min_cut_;
  Flood flood_;
  // These three are by rank.
  Buffer<std::uint8_t> sides_;
  Buffer<bool> reached_;
  Buffer<int> steps_;
  /// Every tile, nearest to the target first.
  Buffer<Index> order_;
  Buffer<Index> queue_;
  /// The tiles in or behind its gates.
  Buffer<Index> behind_;
  Buffer<Rank> cut_;
};

}  // namespace delvekit::detail
