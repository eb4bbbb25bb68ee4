// The last resort against a loop in a masked maze: it gives up a branch.
//
//     ##.###      ##.###
//     ##....      ##.#xx     Where a mask forces four passages through one 2x2 block, no tile of
//     ....##  ->  ....##     the block can close without cutting something off. So the lighter of
//     ###.##      ###.##     two branches is filled in. Time is linear in the grid.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <delvekit/query/detail/flood.hpp>

#include "area.hpp"

namespace delvekit::detail {

/// Each region stays one. Only free tiles are filled, so a loop that the others need stays.
class LoopBreaker {
 public:
  LoopBreaker(Canvas& canvas, const TileUses& area)
      : canvas_(canvas),
        area_(area),
        flood_(canvas.arena()),
        order_(canvas.arena()),
        branches_(canvas.arena()) {}

  void run() {
    const Regions pieces = regions(canvas_, walkable, canvas_.arena());
    if (!has_loop(pieces)) return;
    grow_trees(pieces);
    for (std::size_t i = order_.size(); i-- > 0;) {
      const Branch branch = branches_[order_[i]];
      if (branch.parent == none) continue;
      std::uint32_t& sum = branches_[branch.parent].weight;
      sum += smaller(branch.weight, needed - sum);
    }
    // Any step that is not in a tree closes a loop.
    for (const Index tile : order_) {
      for (const Index next : sides_of(tile)) {
        if (!stands(tile) || !stands(next)) continue;
        if (branches_[tile].parent == next || branches_[next].parent == tile) continue;
        Branch& lighter = branches_[branches_[tile].weight < branches_[next].weight ? tile : next];
        if (lighter.weight != needed) lighter.weight = 0;
      }
    }
    for (const Index tile : order_) {
      if (!stands(tile)) canvas_.set(flood_.point_of(tile), Tile::wall);
    }
  }

 private:
  using Index = Flood::Index;
  static constexpr Index none = 0;
  static constexpr std::uint32_t needed = ~std::uint32_t{0};

  struct Branch {
    Index parent;
    /// The tiles that hang on this one, itself too. It is 0 for a wall, and once it is filled in.
    std::uint32_t weight;
  };

  [[nodiscard]] std::array<Index, 4> sides_of(Index tile) const noexcept {
    return {tile - flood_.stride(), tile + 1, tile + flood_.stride(), tile - 1};
  }

  /// A tree of n runs has n - 1 steps between rows.
  [[nodiscard]] bool has_loop(const Regions& pieces) const noexcept {
    std::int64_t loops = pieces.count();
    for (int y = 1; y < canvas_.height(); ++y) {
      const Tile* const above = canvas_.tile_memory().row(y - 1);
      for (const Regions::Run& run : pieces.runs(y)) {
        --loops;
        for (int x = run.x; x < run.end; ++x) loops += is_walkable(above[x]) ? 1 : 0;
      }
    }
    return loops > 0;
  }

  /// A breadth-first tree for each region.
  void grow_trees(const Regions& pieces) {
    flood_.load(canvas_, bounds_of(canvas_), walkable);
    branches_.resize(flood_.index_of({0, canvas_.height()}) + std::size_t{flood_.stride()});
    branches_.fill_bytes(0);
    for (const Region& region : pieces) {
      flood_.add_source(region.first);
      flood_.spread([&](Flood::Wave wave, int /*steps*/) {
        for (const Index tile : wave) add(tile);
        return true;
      });
    }
  }

  void add(Index tile) {
    Branch& branch = branches_[tile];
    for (const Index next : sides_of(tile)) {
      if (branches_[next].weight != 0) branch.parent = next;
    }
    branch.weight = is_free(area_, flood_.point_of(tile)) ? 1 : needed;
    order_.push_back(tile);
  }

  /// A branch is filled in with its parent.
  bool stands(Index tile) noexcept {
    Branch& branch = branches_[tile];
    if (branch.parent != none && branches_[branch.parent].weight == 0) branch.weight = 0;
    return branch.weight != 0;
  }

  Canvas& canvas_;
  const TileUses& area_;
  Flood flood_;
  /// The open tiles, each after its parent.
  Buffer<Index> order_;
  Buffer<Branch> branches_;
};

}  // namespace delvekit::detail
