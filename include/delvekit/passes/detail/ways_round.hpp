// Which tiles of a level have no way round, as seen from its start.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>

#include "walk_tree.hpp"
#include "wall_pieces.hpp"

namespace delvekit::detail {

/// Unlike Chokepoints it answers only when asked, since few tiles are places for a lock.
class WaysRound {
 public:
  /// The walks are those from the start of the canvas.
  WaysRound(const Canvas& canvas, const WalkTree& walks)
      : walks_(walks), walls_(canvas, walks.count()) {}

  /// Calls `visit(tile)`, once or twice, for each tile by which the walks enter a passage.
  template <std::invocable<Rank> Visit>
  void for_each_head(Visit visit) const {
    walls_.for_each_mouth([&](Point p) {
      const Rank tile = walks_.rank_of(p);
      if (tile != unreached && tile != 0 && !is_passage(walks_.before(tile))) visit(tile);
    });
    for (const Rank next : walks_.around(0)) {
      if (next != unreached && is_passage(next)) visit(next);
    }
  }

  /// Whether this is a tile of a passage that has no way round.
  [[nodiscard]] bool is_chokepoint(Rank tile) const noexcept {
    const Point p = walks_.point_of(tile);
    return walls_.is_passage(p) && walls_.is_only_way(p);
  }

  /// The next tile of such a passage, if it goes on.
  [[nodiscard]] std::optional<Rank> after(Rank tile) const noexcept {
    const auto [north, east, south, west] = walks_.around(tile);
    // Adding 1 turns `unreached` into 0.
    const Rank next = larger(larger(north + 1, east + 1), larger(south + 1, west + 1)) - 1;
    return is_passage(next) ? std::optional(next) : std::nullopt;
  }

  /// Whether the walks go on from this tile, which may be any, and only to tiles that lie behind
  /// it.
  [[nodiscard]] bool parts_level(Rank tile) const noexcept {
    const std::array<Rank, 4> around = walks_.around(tile);
    std::size_t back = 0;
    for (std::size_t side = 1; side < 4; ++side) back = around[side] < around[back] ? side : back;
    bool goes_on = false;
    for (std::size_t side = 0; side < 4; ++side) {
      const Rank next = around[side];
      if (side == back || next == unreached || walks_.before(next) != tile) continue;
      if (!walls_.parts(walks_.point_of(tile), back, side)) return false;
      goes_on = true;
    }
    return goes_on;
  }

 private:
  static constexpr Rank unreached = WalkTree::unreached;

  [[nodiscard]] bool is_passage(Rank tile) const noexcept {
    return walls_.is_passage(walks_.point_of(tile));
  }

  const WalkTree& walks_;
  WallPieces walls_;
};

}  // namespace delvekit::detail
