// How far each tile of a level lies off the shortest ways to some targets: where to hide things.
//
//     #########
//     #@000000>     The tiles marked 3 and 2 end a detour: no neighbour is further off.
//     #1####1##
//     #23###2##
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/slice.hpp>
#include <delvekit/grid/canvas.hpp>

#include "walk_tree.hpp"

namespace delvekit::detail {

class SideWalks {
 public:
  SideWalks(const Canvas& canvas, const WalkTree& walks, Slice<const Rank> targets)
      : walks_(walks),
        flood_(canvas.arena()),
        marks_(canvas.arena()),
        tiles_(walks.count() + std::int64_t{4}, canvas.arena()),
        ends_(tiles_.size(), canvas.arena()) {
    flood_.load(canvas, bounds_of(canvas), walkable);
    marks_.resize(flood_.limit());
    marks_.fill_bytes(0);
    for (const Rank target : targets) marks_[walks.index_of(target)] = target_mark;
    routes_ = list_routes();
    flood_.list(tiles_.data(), routes_,
                [ends = ends_.data()](Index /*tile*/, Index place, Index end) {
                  ends[place] = end;
                  return true;
                });
  }

  /// Calls `visit(tile, steps)` for the end of each detour, longest first, until it returns false.
  template <std::predicate<Rank, int> Visit>
  void for_each_end(Visit visit) {
    // Each wave ends where the tiles begin that its first passed the flood to.
    Buffer<Index> waves(tiles_.arena());
    waves.reserve(256);
    for (Index first = routes_; first != walks_.count(); first = ends_[first])
      waves.push_back(first);
    const auto stride = static_cast<std::ptrdiff_t>(flood_.stride());
    for (Index last = walks_.count(); !waves.empty(); last = waves.pop_back()) {
      // Neighbours are at most one wave apart, so three marks are enough.
      const auto steps = static_cast<int>(waves.size());
      const auto mark = static_cast<std::uint8_t>(first_wave_mark << steps % 3);
      const auto further = static_cast<std::uint8_t>(first_wave_mark << (steps + 1) % 3);
      for (Index place = waves.back(); place != last; ++place) {
        std::uint8_t* const here = &marks_[tiles_[place]];
        *here = mark;
        if (((here[-stride] | here[1] | here[stride] | here[-1]) & further) != 0) continue;
        if (!visit(walks_.rank_at(tiles_[place]), steps)) return;
      }
    }
  }

  /// Every tile, by its place from the nearest to the furthest off.
  [[nodiscard]] Rank operator[](Rank place) const noexcept { return walks_.rank_at(tiles_[place]); }

 private:
  using Index = Flood::Index;
  // The lowest bit of a mark says that the tile is on a route.
  static constexpr std::uint8_t target_mark = 2;
  static constexpr std::uint8_t first_wave_mark = 4;

  /// Makes sources of the tiles on any shortest way to a target, and counts them. Going back from
  /// the furthest, those are the targets and whatever is next to one that was found already.
  Index list_routes() noexcept {
    const auto stride = static_cast<std::ptrdiff_t>(flood_.stride());
    std::uint8_t* const marks = marks_.data();
    const Index* const ranked = walks_.indices();
    Index* const routes = tiles_.data();
    std::size_t count = 0;
    for (Rank rank = walks_.count(); rank-- > 0;) {
      const Index tile = ranked[rank];
      std::uint8_t* const here = marks + tile;
      const unsigned on_route =
          (here[-stride] | here[1] | here[stride] | here[-1] | *here >> 1) & 1U;
      *here = static_cast<std::uint8_t>(on_route);
      routes[count] = tile;
      count += on_route;
    }
    flood_.close({routes, count});
    return static_cast<Index>(count);
  }

  const WalkTree& walks_;
  Flood flood_;
  Buffer<std::uint8_t> marks_;
  Buffer<Index> tiles_;
  /// For each place in `tiles_`, where the tiles begin that it passed the flood to.
  Buffer<Index> ends_;
  Index routes_ = 0;
};

}  // namespace delvekit::detail
