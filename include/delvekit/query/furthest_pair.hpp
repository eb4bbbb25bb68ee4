// The two tiles that are the longest walk apart: places for the way in and the way out.
//
//     #...#      Walking to the furthest tile twice finds them only where there are no loops.
//     a.#.b      From the top middle it gives 4 here, and the answer is 6.
//     #...#
//
// After Takes and Kosters: each flood shows that some tiles cannot be an end of a longer walk than
// the best so far, and floods go on until no tiles are left. A map with no loops takes two, a small
// dungeon under ten and a vast one dozens. The worst case is a bare ring, which takes up to a flood
// for each tile.
#pragma once

#include <cstdint>
#include <optional>

#include <delvekit/core/buffer.hpp>

#include "flood.hpp"
#include "open_tiles.hpp"
#include "regions.hpp"

namespace delvekit {

/// The two ends of the longest walk.
struct FurthestPair {
  Point from;
  Point to;
  /// The 4-way steps on the shortest walk between them.
  int distance = 0;

  friend bool operator==(const FurthestPair&, const FurthestPair&) = default;
};

namespace detail {

/// With no loops, each region has one pair of neighbours fewer than it has tiles.
inline bool has_loops(const OpenTiles& open, int regions) {
  std::int64_t spare_pairs = regions;
  open.for_each_eight([&](Point /*first*/, const OpenTiles::Eight& tiles) {
    spare_pairs += count_marked(tiles.here & tiles.east) + count_marked(tiles.here & tiles.south) -
                   count_marked(tiles.here);
  });
  return spare_pairs != 0;
}

template <ReadableGrid G>
class PairSearch {
 public:
  PairSearch(const G& grid, const TileRule& cross, int regions, Arena arena)
      : grid_(grid),
        cross_(cross),
        has_loops_(has_loops({grid, cross, arena}, regions)),
        flood_(arena),
        steps_(arena),
        ends_(arena),
        middles_(arena) {}

  /// Replaces `best` if the region has a longer walk.
  void improve(FurthestPair& best, const Region& region) {
    if (region.area - 1 <= best.distance) return;
    if (!has_loops_) {
      const FurthestPair found = sweep(region, sweep(region, region.first).to);
      if (found.distance > best.distance) best = found;
      return;
    }
    ends_.resize(region.area);
    middles_.resize(region.area);
    Point source = region.first;
    for (int round = 0;; ++round) {
      flood_.load(grid_, region.bounds, cross_);
      flood_.add_source(source);
      const FurthestPair found = walk_from(source, round == 0);
      if (found.distance > best.distance) best = found;
      const Index end = drop_ends(flood_.index_of(source), best.distance);
      if (ends_.size() < 2) return;
      // A flood from a likely end raises the best walk, and one from the middle rules most out.
      source = flood_.point_of(round % 2 == 0 ? end : next_middle(found.distance));
    }
  }

 private:
  using Index = Flood::Index;

  /// A tile, and a bound on the longest walk that starts there.
  struct Bound {
    Index tile;
    unsigned steps;
  };

  /// The longest walk from a tile.
  FurthestPair sweep(const Region& region, Point source) {
    flood_.load(grid_, region.bounds, cross_);
    flood_.add_source(source);
    Index last = 0;
    int longest = 0;
    flood_.spread([&](Flood::Wave wave, int steps) {
      last = wave.front();
      longest = steps;
      return true;
    });
    return {source, flood_.point_of(last), longest};
  }

  /// Fills `steps_`. The first walk of a region also lists its tiles.
  FurthestPair walk_from(Point source, bool is_first) {
    steps_.resize(flood_.limit());
    Index last = 0;
    std::size_t listed = 0;
    flood_.spread([&, known = steps_.data()](Flood::Wave wave, int steps) {
      for (const Index tile : wave) known[tile] = static_cast<unsigned>(steps);
      if (is_first) {
        for (const Index tile : wave) {
          ends_[listed] = {tile, ~0U};
          middles_[listed++] = {tile, 0};
        }
      }
      last = wave.front();
      return true;
    });
    return {source, flood_.point_of(last), static_cast<int>(steps_[last])};
  }

  /// No two possible ends are further apart than by way of the source. Drops those that cannot
  /// beat `best`, and returns the one that may beat it by most.
  Index drop_ends(Index source, int best) noexcept {
    unsigned furthest = 0;
    for (const Bound end : ends_) furthest = larger(furthest, steps_[end.tile]);
    Bound likeliest{source, 0};
    Bound* kept = ends_.data();
    for (Bound end : ends_) {
      end.steps = smaller(end.steps, steps_[end.tile] + furthest);
      if (end.steps > likeliest.steps) likeliest = end;
      *kept = end;
      kept += end.steps > static_cast<unsigned>(best) ? 1 : 0;
    }
    ends_.resize(kept - ends_.data());
    return likeliest.tile;
  }

  /// The tile, not taken before, that is least far from the ends flooded so far.
  Index next_middle(int longest) noexcept {
    Bound* best = middles_.data();
    unsigned least = ~0U;
    for (Bound& middle : middles_) {
      const unsigned steps = steps_[middle.tile];
      middle.steps = larger(middle.steps, larger(steps, static_cast<unsigned>(longest) - steps));
      if (middle.steps < least) {
        least = middle.steps;
        best = &middle;
      }
    }
    best->steps = ~0U;
    return best->tile;
  }

  const G& grid_;
  const TileRule& cross_;
  bool has_loops_;
  Flood flood_;
  Buffer<unsigned> steps_;
  /// The tiles that may yet be an end of a longer walk, with the most that it could be.
  Buffer<Bound> ends_;
  /// Every tile of the region, with the least that its longest walk is.
  Buffer<Bound> middles_;
};

}  // namespace detail

/// The longest of all shortest walks, in any region; empty if no tile is open. It is exact.
template <ReadableGrid G>
[[nodiscard]] std::optional<FurthestPair> furthest_pair(const G& grid,
                                                        const TileRule& cross = walkable,
                                                        Arena arena = {}) {
  const Regions all = delvekit::regions(grid, cross, arena);
  if (all.count() == 0) return std::nullopt;
  // The largest goes first, since its answer rules out most others by their area alone.
  const Region& largest = all[all.largest()];
  FurthestPair best{largest.first, largest.first, 0};
  detail::PairSearch<G> search(grid, cross, all.count(), arena);
  search.improve(best, largest);
  for (const Region& region : all) {
    if (&region != &largest) search.improve(best, region);
  }
  return best;
}

}  // namespace delvekit
