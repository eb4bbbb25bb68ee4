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

/// The two cells that may be ends with the longest walk between them, in a perfect maze. It
/// uses up `tree`, a copy of the passages.
///
/// Dead ends are cut off one by one, and each hands its neighbour the longest walk to an end that
/// lies behind it. Unlike the steps of two floods along a winding passage, the cuts do not wait for
/// each other, and their branches can be predicted.
template <bool Narrow>
Ends longest_walk(const CellMap& map, SideSets& tree) {
  // A cell's reach packs two numbers: in the high half the steps to the furthest possible end
  // behind it, and in the low half that end. Possible ends start with a large count, so that a walk
  // from any other cell is never the longest.
  constexpr std::int64_t one_step = std::int64_t{1} << 32;
  constexpr std::int64_t head_start = 2 * std::int64_t{max_cells};
  const int count = map.count();
  Buffer<std::int64_t> reach_memory(count, map.arena());
  std::int64_t* const reaches = reach_memory.data();
  reach_memory.fill_bytes(0);
  for (const int cell : map.possible_ends()) reaches[cell] = head_start * one_step + cell;

  const SideSets::View<std::uint8_t> passages{tree.view().bytes, Narrow ? 1 : tree.view().width};
  const auto is_dead_end = [passages](int cell) {
    const unsigned set = *passages[cell].bytes;
    return Narrow ? (set & (set - 1)) == 0 : passages[cell].size() <= 1;
  };
  Buffer<int> queue(count + 1, map.arena());
  int* last = queue.data();
  for (int cell = 0; cell < count; ++cell) {
    *last = cell;
    last += is_dead_end(cell) ? 1 : 0;
  }

  const Adjacency::View doorways = map.neighbours().view();
  Ends ends{map.possible_ends().front(), map.possible_ends().front()};
  std::int64_t longest = 2 * head_start;
  for (const int cell : Slice(queue.data(), static_cast<std::size_t>(count - 1))) {
    const Doorway& through = doorways[cell][passages[cell].first()];
    const int next = cell + through.step;
    if constexpr (Narrow) {
      passages.bytes[next] &= through.all_but_back;
    } else {
      passages[next].remove(through.back);
    }
    *last = next;
    last += is_dead_end(next) ? 1 : 0;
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
  Exit best{entrance, INT64_MAX - 1};
  spread_from(entrance, map.neighbours(), passages, steps.data());
  for (const int cell : map.possible_ends()) {
    const std::int64_t miss = miss_of(steps[cell], wanted);
    if (cell != entrance && miss < best.miss) best = {cell, miss};
  }
  return best;
}

}  // namespace delvekit::detail
