// The two tiles that are the longest walk apart: places for the way in and the way out.
//
//     #...#      Walking to the furthest tile twice finds them only where there are no loops.
//     a.#.b      From the top middle it gives 4 here, and the answer is 6.
//     #...#
//
// A flood from the middle shows that most tiles cannot be an end of a longer walk than the best so
// far, as in the method of Takes and Kosters. Further floods then rule out the pairs of those that
// are left. A map with no loops takes two floods, and others about ten to twenty.
#pragma once

#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>

#include "detail/flood.hpp"
#include "detail/open_tiles.hpp"
#include "detail/walk_bounds.hpp"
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
  PairSearch(const G& grid, const TileRule& cross, int regions, FurthestPair& best, Arena arena)
      : grid_(grid),
        cross_(cross),
        best_(best),
        has_loops_(has_loops({grid, cross, arena}, regions)),
        flood_(arena),
        steps_(arena),
        reaches_(arena),
        ends_(arena) {}

  /// Replaces the best pair if the region has a longer walk.
  void search(const Region& region) {
    if (region.area - 1 <= best_.distance) return;
    bounds_ = region.bounds;
    const Point end = sweep(region.first, [](Flood::Wave, int) {}).to;
    if (has_loops_) {
      list_ends(end);
      if (ends_.size() > 1) settle_pairs();
    } else {
      sweep(end, [](Flood::Wave, int) {});
    }
  }

 private:
  using Index = Flood::Index;
  /// In `steps_` and `reaches_`, for a tile that is not in the region.
  static constexpr unsigned elsewhere = ~0U;

  [[nodiscard]] unsigned record() const noexcept { return static_cast<unsigned>(best_.distance); }

  /// The longest walk from a tile, which may become the best.
  template <class Visit>
  FurthestPair sweep(Point source, Visit visit) {
    flood_.load(grid_, bounds_, cross_);
    flood_.add_source(source);
    Index last = 0;
    int longest = 0;
    flood_.spread([&](Flood::Wave wave, int steps) {
      visit(wave, steps);
      last = wave.front();
      longest = steps;
      return true;
    });
    const FurthestPair found{source, flood_.point_of(last), longest};
    if (longest > best_.distance) best_ = found;
    return found;
  }

  /// The same, and it fills `steps_`.
  FurthestPair measure_from(Point source) {
    return sweep(source, [known = steps_.data()](Flood::Wave wave, int steps) {
      for (const Index tile : wave) known[tile] = static_cast<unsigned>(steps);
    });
  }

  /// Lists the tiles that are too far from the middle to be ruled out. Each flood from an end shows
  /// better where the middle is.
  void list_ends(Point end) {
    for (Buffer<unsigned>* each_tile : {&steps_, &reaches_}) {
      each_tile->clear();
      each_tile->resize(flood_.limit());
    }
    steps_.fill_bytes(0xFF);
    reaches_.fill_bytes(0);
    for (int tries = 1;; ++tries) {
      const auto longest = static_cast<unsigned>(measure_from(end).distance);
      const FurthestPair radius = measure_from(flood_.point_of(next_middle(longest)));
      const unsigned safe = record() - static_cast<unsigned>(radius.distance);
      // Adding 1 turns `elsewhere`, the largest value, into 0, so tiles of other regions fail this.
      const auto may_end = [safe](unsigned steps) { return steps + 1 > safe + 1; };
      std::size_t count = 0;
      for (const unsigned steps : steps_) count += may_end(steps) ? 1U : 0U;
      end = radius.to;
      if (count > steps_.size() / 8 && tries < 4) continue;
      ends_.clear();
      for (Index tile = 0; ends_.size() < count; ++tile) {
        if (may_end(steps_[tile])) ends_.push_back(tile);
      }
      return;
    }
  }

  /// The tile that is least far from the ends flooded so far.
  Index next_middle(unsigned longest) noexcept {
    const unsigned* steps = steps_.data();
    unsigned* best = reaches_.data();
    unsigned least = elsewhere;
    for (unsigned& reach : reaches_) {
      reach = larger(reach, larger(*steps, longest - *steps));
      ++steps;
      if (reach < least) least = *(best = &reach);
    }
    return static_cast<Index>(best - reaches_.data());
  }

  /// Long walks between two neighbourhoods run together, so a flood from halfway along one of them
  /// clears most of the others.
  void settle_pairs() {
    WalkBounds walks(ends_, flood_);
    walks.add(steps_);
    for (Index a = 0, b = 0; walks.next_in_doubt(record(), a, b);) {
      measure_from(flood_.point_of(a));
      walks.add(steps_);
      if (steps_[b] < record() / 2) continue;  // they are neighbours, and `a` has cleared those
      measure_from(flood_.point_of(halfway_from(b)));
      walks.add(steps_);
    }
  }

  /// On a shortest walk to the last flood's source.
  [[nodiscard]] Index halfway_from(Index tile) const noexcept {
    const Index stride = flood_.stride();
    for (const unsigned half = steps_[tile] / 2; steps_[tile] > half;) {
      const Index from = tile;
      for (const Index next : {from - 1, from + 1, from - stride, from + stride}) {
        if (steps_[next] < steps_[from]) tile = next;
      }
    }
    return tile;
  }

  const G& grid_;
  const TileRule& cross_;
  FurthestPair& best_;
  bool has_loops_;
  Rect bounds_;
  Flood flood_;
  /// For each tile, the steps from the last source, and the least that its longest walk is.
  Buffer<unsigned> steps_;
  Buffer<unsigned> reaches_;
  Buffer<Index> ends_;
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
  detail::PairSearch<G> pairs(grid, cross, all.count(), best, arena);
  pairs.search(largest);
  for (const Region& region : all) {
    if (&region != &largest) pairs.search(region);
  }
  return best;
}

}  // namespace delvekit
