// The cheapest set of tiles that separates two parts of a level.
//
// It is a maximum flow by augmenting paths (Ford and Fulkerson), which try the way to the start
// first. A tile's price is its capacity, so each tile is split into a node to enter by and a node
// to leave by. Time is the tiles between the two parts times the paths, which are at most the price
// of the cut.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/sort.hpp>

#include "walk_tree.hpp"

namespace delvekit::detail {

/// It keeps its memory from one cut to the next.
class MinCut {
 public:
  // The prices of tiles that are not to be cut.
  static constexpr int source = -1;
  static constexpr int sink = -2;
  static constexpr int priceless = 1 << 20;

  MinCut(const WalkTree& walks, Arena arena)
      : walks_(walks),
        flows_(walks.count(), arena),
        came_by_(2 * std::int64_t{walks.count()}, arena),
        met_(arena),
        stack_(arena) {}

  /// Lists the cut in rising order; of equally cheap ones, the nearest to the source. There is a
  /// price for each tile, and `rim` has the source's tiles that touch others. False if only a
  /// priceless tile would do.
  bool find(Slice<const Rank> rim, const Buffer<int>& price, Buffer<Rank>& cut) {
    flows_.fill_bytes(0);
    came_by_.fill_bytes(0);
    met_.clear();
    while (search(rim, price)) {
      if (!augment(price)) return false;
    }
    cut.clear();
    for (const Node node : met_) {
      if (!is_exit(node) && came_by_[node + 1] == unseen) cut.push_back(tile_of(node));
    }
    sort_by(cut, [](Rank tile) { return tile; });
    return !cut.empty();
  }

 private:
  /// Twice a tile's rank to enter it, and one more to leave it.
  using Node = std::uint32_t;

  // How the search came to a node: from the tile on one of the four sides, or one of these.
  static constexpr std::uint8_t unseen = 0;
  static constexpr std::uint8_t first_side = 1;
  static constexpr std::uint8_t same_tile = 5;
  static constexpr std::uint8_t origin = 6;

  struct Flow {
    int through;
    /// From the tile on each side.
    std::array<int, 4> in;
  };

  static constexpr bool is_exit(Node node) noexcept { return node % 2 == 1; }
  static constexpr Rank tile_of(Node node) noexcept { return node / 2; }

  /// Looks for a path with spare capacity. If there is one, it ends at the last node that was met.
  bool search(Slice<const Rank> rim, const Buffer<int>& price) {
    for (const Node node : met_) came_by_[node] = unseen;
    met_.resize(came_by_.size() + 1);
    stack_.resize(met_.size());
    // Locals, because a byte store could change any member as far as the compiler knows.
    std::uint8_t* const came_by = came_by_.data();
    const int* const prices = price.data();
    Node* met = met_.data();
    Node* const bottom = stack_.data();
    Node* top = bottom;
    const auto visit = [&](Node node, std::size_t by) {
      if (came_by[node] != unseen) return;
      came_by[node] = static_cast<std::uint8_t>(by);
      *met++ = *top++ = node;
    };
    for (const Rank tile : rim) visit(2 * Node{tile} + 1, origin);
    bool arrived = false;
    while (top != bottom && !arrived) {
      const Node node = *--top;
      const Rank tile = tile_of(node);
      const Flow& flow = flows_[tile];
      const std::array<Rank, 4> around = walks_.around(tile);
      const auto may_enter = [&](Rank other) {
        return other != WalkTree::unreached && prices[other] != source;
      };
      if (!is_exit(node)) {
        for (std::size_t side = 0; side < 4 && flow.through > 0; ++side) {
          if (flow.in[side] > 0 && may_enter(around[side]))
            visit(2 * Node{around[side]} + 1, first_side + (side ^ 2));
        }
        if (flow.through < prices[tile]) visit(node + 1, same_tile);
        continue;
      }
      if (flow.through > 0) visit(node - 1, same_tile);
      Node* const first = top;
      for (std::size_t side = 0; side < 4 && !arrived; ++side) {
        if (!may_enter(around[side])) continue;
        visit(2 * Node{around[side]}, first_side + (side ^ 2));
        arrived = prices[around[side]] == sink;
        // Lower ranks are nearer to the start, and are to come off the stack first.
        if (top - first > 1 && top[-1] > top[-2]) std::swap(top[-1], top[-2]);
      }
    }
    met_.resize(met - met_.data());
    return arrived;
  }

  /// Sends all that the path can take. False if that has no limit.
  bool augment(const Buffer<int>& price) {
    int most = priceless;
    for_each_step([&](int& flow, int sign, Rank through) {
      if (sign < 0) most = smaller(most, flow);
      if (sign > 0 && through != WalkTree::unreached) most = smaller(most, price[through] - flow);
    });
    for_each_step([&](int& flow, int sign, Rank /*through*/) { flow += sign * most; });
    return most < priceless / 2;
  }

  /// Calls `visit(flow, sign, through)` along the path, where `sign` says whether the path adds to
  /// that flow or undoes it, and `through` is the tile if the step stays within one.
  template <class Visit>
  void for_each_step(Visit visit) {
    for (Node node = met_.back(); came_by_[node] != origin;) {
      const Rank tile = tile_of(node);
      if (came_by_[node] == same_tile) {
        visit(flows_[tile].through, is_exit(node) ? 1 : -1, tile);
        node ^= 1;
        continue;
      }
      const auto side = static_cast<std::size_t>(came_by_[node] - first_side);
      const Rank other = walks_.around(tile)[side];
      if (is_exit(node)) {
        visit(flows_[other].in[side ^ 2], -1, WalkTree::unreached);
      } else {
        visit(flows_[tile].in[side], 1, WalkTree::unreached);
      }
      node = 2 * Node{other} + (is_exit(node) ? 0 : 1);
    }
  }

  const WalkTree& walks_;
  Buffer<Flow> flows_;
  Buffer<std::uint8_t> came_by_;
  Buffer<Node> met_;
  Buffer<Node> stack_;
};

}  // namespace delvekit::detail
