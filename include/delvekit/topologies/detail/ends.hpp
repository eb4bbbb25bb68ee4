// Choosing a Maze's entrance and exit.
#pragma once

#include <cstdint>

#include <delvekit/mazes/puzzle.hpp>

#include "adjacency.hpp"
#include "cell_map.hpp"

namespace delvekit::detail {

struct Ends {
  int entrance = 0;
  int exit = 0;
};

/// The two cells that may be ends with the longest walk between them, in a perfect maze.
///
/// Dead ends are cut off one by one, and each hands its neighbour the longest walk to an end that
/// lies behind it. Unlike the steps of two floods along a winding passage, the cuts do not wait for
/// each other, and their branches can be predicted.
template <bool Narrow>
Ends longest_walk(const CellMap& map, const SideSets& tree) {
  // A cell's reach has the steps to the furthest end behind it in the high half, and that end in
  // the low half. It is negative if there is none.
  constexpr std::int64_t one_step = std::int64_t{1} << 32;
  constexpr std::int64_t no_end = -one_step * 2 * max_cells;
  const int count = map.count();
  SideSets copy(tree, map.arena());
  Buffer<std::int64_t> reach_memory(count, map.arena());
  Buffer<int> queue(count + 1, map.arena());
  const SideSets::View<std::uint8_t> passages{copy.view().bytes, Narrow ? 1 : copy.view().width};
  const Adjacency::View doorways = map.neighbours().view();
  std::int64_t* const reaches = reach_memory.data();
  int* last = queue.data();
  const std::uint8_t* const may_end = map.may_end().data();
  for (int cell = 0; cell < count; ++cell) {
    reaches[cell] = cell + (may_end[cell] - 1) * -no_end;
    *last = cell;
    last += passages[cell].is_single() ? 1 : 0;
  }
  Ends ends;
  while (may_end[ends.exit] == 0) ends.entrance = ++ends.exit;
  std::int64_t longest = 0;
  for (const int cell : Slice(queue.data(), static_cast<std::size_t>(count - 1))) {
    const Doorway& through = doorways[cell][passages[cell].first()];
    const int next = cell + through.step;
    passages[next].remove(through.back);
    *last = next;
    last += passages[next].is_single() ? 1 : 0;
    const std::int64_t reach = reaches[cell] + one_step;
    if (const std::int64_t length = (reach >> 32) + (reaches[next] >> 32); length > longest) {
      longest = length;
      ends = {static_cast<int>(reach), static_cast<int>(reaches[next])};
    }
    reaches[next] = larger(reaches[next], reach);
  }
  return {smaller(ends.entrance, ends.exit), larger(ends.entrance, ends.exit)};
}

struct Exit {
  int cell = 0;
  std::int64_t miss = INT64_MAX;
};

/// Of the other cells that may be ends, the one that is nearest to `wanted` steps from the
/// entrance.
inline Exit exit_at(int wanted, int entrance, const CellMap& map, const SideSets& passages) {
  Buffer<int> steps(map.count(), map.arena());
  Buffer<int> queue(map.arena());
  Exit best{entrance, INT64_MAX - 1};
  for (const int cell : spread_from(entrance, map.neighbours(), passages, steps.data(), queue)) {
    const std::int64_t miss = miss_of(steps[cell], wanted);
    if (cell != entrance && map.may_end()[static_cast<std::size_t>(cell)] != 0 && miss < best.miss)
      best = {cell, miss};
  }
  return best;
}

}  // namespace delvekit::detail
