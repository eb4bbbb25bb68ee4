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
      : gates_(gates),
        walks_(gates.walks()),
        across_rooms_(across_rooms),
        uses_(canvas),
        min_cut_(walks_, canvas.arena()),
        sides_(walks_.count(), canvas.arena()),
        steps_(walks_.count(), canvas.arena()),
        order_(canvas.arena()),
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
      for (const Rank close : order_) {
        if (steps_[close] <= 8) sides_[close] |= tried;
      }
    }
  }

  /// From one gate to the next: the gate, and the tiles that are kept clear on its two sides.
  static constexpr int least_spacing = 3;

 private:
  static constexpr std::uint8_t behind = 1;
  static constexpr std::uint8_t with_start = 2;
  static constexpr std::uint8_t tried = 4;
  /// The steps that are left round the start, for the first key.
  static constexpr int start_margin = 2;
  // These bound the length of a cut, and the tiles that are searched for it, on a large map.
  static constexpr int most_inset = 24;
  static constexpr int most_depth = 96;

  /// Visits the tiles that can be reached from those in `order_`, and appends them. `enter(from,
  /// to)` says whether to go on to a tile, and must refuse it the second time.
  template <class Enter>
  void spread(Enter enter) {
    for (std::size_t next = 0; next < order_.size(); ++next) {
      const Rank from = order_[next];
      for (const Rank to : walks_.around(from)) {
        if (to != WalkTree::unreached && enter(from, to)) order_.push_back(to);
      }
    }
  }

  /// The steps to each tile from the target and the gates that are round it already, or from the
  /// target and all gates.
  void measure_from(Rank target, bool with_all_gates) {
    steps_.fill_bytes(0xFF);
    order_.clear();
    order_.push_back(target);
    steps_[target] = 0;
    const auto set_steps = [&](Rank tile, int steps) {
      return steps_[tile] < 0 && (steps_[tile] = steps) >= 0;
    };
    for (Rank tile = 0; with_all_gates && tile < walks_.count(); ++tile) {
      if (is_behind_gate(tile) && set_steps(tile, 0)) order_.push_back(tile);
    }
    if (is_behind_gate(target))
      spread([&](Rank, Rank to) { return is_behind_gate(to) && set_steps(to, 0); });
    spread([&](Rank from, Rank to) { return set_steps(to, steps_[from] + 1); });
  }

  /// A zone should have a room, and not be only the corridor between two doors. 1 if none is near.
  [[nodiscard]] int steps_to_room() const noexcept {
    for (const Rank tile : order_) {
      if (steps_[tile] > most_inset) break;
      if (steps_[tile] > 0 && uses_.has(walks_.point_of(tile), Use::room)) return steps_[tile];
    }
    return 1;
  }

  /// Marks the tiles that can be reached from the start over those that `may_cross`, and counts
  /// them.
  template <class MayCross>
  std::size_t flood_from_start(MayCross may_cross) {
    for (std::uint8_t& marks : sides_) marks &= behind | tried;
    Buffer<Rank> kept(order_.arena());
    kept.swap(order_);
    order_.push_back(0);
    sides_[0] |= with_start;
    spread([&](Rank, Rank to) {
      if ((sides_[to] & with_start) != 0 || !may_cross(to)) return false;
      sides_[to] |= with_start;
      return true;
    });
    kept.swap(order_);
    return kept.size();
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
    flood_from_start([&](Rank tile) { return steps_[tile] > furthest; });
    Buffer<int> prices(walks_.count(), order_.arena());
    Buffer<Rank> rim(order_.arena());
    for (const Rank tile : order_) {
      const int steps = steps_[tile];
      if (steps == nearest) rim.push_back(tile);
      if (steps <= furthest) {
        prices[tile] = steps <= nearest ? MinCut::source : price_of(tile);
      } else {
        prices[tile] = (sides_[tile] & with_start) != 0 ? MinCut::sink : MinCut::priceless;
      }
    }
    if (!min_cut_.find(rim, prices, cut_)) return false;
    for (const Rank tile : cut_) prices[tile] = 0;
    seal_corners(prices);

    // Between this gate and an earlier one there must be no tiles that only those two lead to, or
    // the zones would not be a tree.
    std::size_t free = 1;
    const std::size_t reached =
        flood_from_start([&](Rank tile) { return prices[tile] != 0 && !is_behind_gate(tile); });
    flood_from_start([&](Rank tile) {
      free += prices[tile] != 0 && !is_behind_gate(tile) ? 1U : 0U;
      return prices[tile] != 0;
    });
    if (reached != free) return false;

    gates_.add_wide(cut_, is_asked_for);
    for (std::uint8_t& marks : sides_)
      marks |= (marks & with_start) != 0 ? std::uint8_t{0} : behind;
    return true;
  }

  /// Where a diagonal step would pass the cut, the tile that it leads to joins the cut. The tiles
  /// of the cut have a price of 0.
  void seal_corners(Buffer<int>& prices) {
    flood_from_start([&](Rank tile) { return prices[tile] != 0; });
    const auto is_before = [&](Rank tile) {
      return tile != WalkTree::unreached && (sides_[tile] & with_start) != 0;
    };
    for (std::size_t i = 0, found = cut_.size(); i < found; ++i) {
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
  }

  Gates& gates_;
  const WalkTree& walks_;
  bool across_rooms_;
  TileUses uses_;
  MinCut min_cut_;
  Buffer<std::uint8_t> sides_;
  Buffer<int> steps_;
  /// Every tile, nearest to the target first.
  Buffer<Rank> order_;
  Buffer<Rank> cut_;
};

}  // namespace delvekit::detail
