// Where tunnels should join separate caves: through the thinnest walls between them.
#pragma once

#include <cstdint>

#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/core/detail/sort.hpp>
#include <delvekit/query/regions.hpp>

#include "cellular.hpp"

namespace delvekit::detail {

/// A tunnel that could be dug, between tiles of two regions.
struct CaveGap {
  Point from;
  Point to;
  int from_cave;
  int to_cave;

  [[nodiscard]] int length() const noexcept { return manhattan(from, to); }
};

constexpr Point middle_of(const Regions::Run& run, int y) noexcept {
  return {run.x + (run.end - run.x) / 2, y};
}

/// The gaps between caves along each row, and up and down from the middle of each run. The largest
/// cave has most of the runs, and is not searched from: its gaps are found from their other ends.
inline Buffer<CaveGap> find_gaps(const BitRows& open, const Regions& caves, Arena arena) {
  const int largest = caves.largest();
  Buffer<CaveGap> gaps(arena);
  gaps.reserve(4 * std::int64_t{caves.count()});
  // Successive rows often find the same pair of caves. `latest` is each cave's last gap, which a
  // shorter one between the same pair replaces. The XOR compares pairs in either order.
  Buffer<int> latest(caves.count(), arena);
  latest.fill_bytes(0xFF);
  const auto offer = [&](CaveGap gap) {
    int& last = latest[gap.from_cave == largest ? gap.to_cave : gap.from_cave];
    if (last < 0 || (gaps[last].from_cave ^ gaps[last].to_cave) != (gap.from_cave ^ gap.to_cave)) {
      last = static_cast<int>(gaps.size());
      gaps.push_back(gap);
    } else if (gap.length() < gaps[last].length()) {
      gaps[last] = gap;
    }
  };
  for (int y = 0; y < open.size().height; ++y) {
    const Regions::Run* west = nullptr;
    for (const Regions::Run& run : caves.runs(y)) {
      const Point from = middle_of(run, y);
      if (!open.is_open(from)) continue;
      if (west != nullptr && west->region != run.region) {
        offer({{west->end - 1, y}, {run.x, y}, west->region, run.region});
      }
      west = &run;
      if (run.region == largest) continue;
      for (const int step : {-1, 1}) {
        Point to{from.x, y + step};
        if (open.is_open(to)) continue;
        while (open.size().contains(to) && !open.is_open(to)) to.y += step;
        const int cave = caves.at(to);
        if (cave != no_region && cave != run.region) {
          offer({from, to, run.region, cave});
        }
      }
    }
  }
  return gaps;
}

/// Calls `dig(from, to)` for a tree of tunnels between the caves, the shortest first (Kruskal's
/// method). A cave that has been cleared from `open` is left out.
template <class Dig>
void join_caves(const BitRows& open, const Regions& caves, Arena arena, Dig dig) {
  DisjointSets joined(caves.count(), arena);
  Buffer<CaveGap> gaps = find_gaps(open, caves, arena);
  sort_by(gaps, [](const CaveGap& gap) { return gap.length(); });
  for (const CaveGap& gap : gaps) {
    if (joined.join(gap.from_cave, gap.to_cave)) dig(gap.from, gap.to);
  }
  // The search can miss a cave that is only diagonal to the rest. Join any such in reading order.
  int before = no_region;
  for (int cave = 0; cave < caves.count(); ++cave) {
    if (!open.is_open(caves[cave].first)) continue;
    if (before != no_region && joined.join(before, cave))
      dig(caves[before].first, caves[cave].first);
    before = cave;
  }
}

}  // namespace delvekit::detail
