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
inline Ends longest_walk(const CellMap& map, const Adjacency& tree) {
  struct Stem {
    int passages;
    /// The XOR of the cells that they lead to. With one passage left, that is its cell.
    int onward;
    /// In the high half, the steps to the furthest end behind it, and in the low half, that end.
    /// It is negative if there is none.
    std::int64_t reach;
  };
  constexpr std::int64_t one_step = std::int64_t{1} << 32;
  constexpr std::int64_t no_end = -one_step * 2 * max_cells;
  const int count = map.count();
  Buffer<Stem> stem_memory(count, map.arena());
  Buffer<int> queue(count + 1, map.arena());
  Stem* const stems = stem_memory.data();
  int* last = queue.data();
  Ends ends;
  for (int cell = 0; cell < count; ++cell) {
    const Slice<const int> passages = tree[cell];
    stems[cell] = {static_cast<int>(passages.size()), 0, map.may_end(cell) ? cell : no_end};
    for (const int next : passages) stems[cell].onward ^= next;
    *last = cell;
    last += passages.size() == 1 ? 1 : 0;
    if (map.may_end(cell)) ends = {cell, cell};
  }
  std::int64_t longest = 0;
  for (const int cell : Slice(queue.data(), static_cast<std::size_t>(count - 1))) {
    const Stem tip = stems[cell];
    Stem& next = stems[tip.onward];
    const std::int64_t reach = tip.reach + one_step;
    if (const std::int64_t length = (reach >> 32) + (next.reach >> 32); length > longest) {
      longest = length;
      ends = {static_cast<int>(reach % one_step), static_cast<int>(next.reach % one_step)};
    }
    next = {next.passages - 1, next.onward ^ cell, larger(next.reach, reach)};
    *last = tip.onward;
    last += next.passages == 1 ? 1 : 0;
  }
  return {smaller(ends.entrance, ends.exit), larger(ends.entrance, ends.exit)};
}

struct Exit {
  int cell = 0;
  std::int64_t miss = INT64_MAX;
};

/// Of the other cells that may be ends, the one that is nearest to `wanted` steps from the
/// entrance.
inline Exit exit_at(int wanted, int entrance, const CellMap& map, const Adjacency& passages) {
  Buffer<int> steps(map.count(), map.arena());
  Buffer<int> queue(map.arena());
  Exit best{entrance, INT64_MAX - 1};
  for (const int cell : spread_from(entrance, passages, steps.data(), queue)) {
    const std::int64_t miss = miss_of(steps[cell], wanted);
    if (cell != entrance && map.may_end(cell) && miss < best.miss) best = {cell, miss};
  }
  return best;
}

}  // namespace delvekit::detail
