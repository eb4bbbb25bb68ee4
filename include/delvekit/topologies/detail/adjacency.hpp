// Which cells of a Maze are neighbours, and the breadth-first search over its passages.
//
// A neighbour is kept as the difference of two cell numbers. Most cells of a tiling then have the
// same list as many others, and share it. So a cell takes five bytes, and a large maze stays in the
// cache.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/random.hpp>
#include <delvekit/core/slice.hpp>
#include <delvekit/topologies/cell_range.hpp>

#include "side_sets.hpp"

namespace delvekit::detail {

/// Plain lists of neighbours, to make an Adjacency from. One of more than six must be sorted.
class NeighbourLists {
 public:
  NeighbourLists(int cells, Count items, Arena arena) : ends_(arena), items_(arena) {
    ends_.reserve(cells + 1);
    ends_.push_back(0);
    items_.reserve(items);
  }

  void add(int next) { items_.push_back(next); }
  /// Ends one cell's list, and starts the next.
  void end_list() {
    most_ = larger(most_, static_cast<int>(items_.size()) - ends_.back());
    ends_.push_back(static_cast<int>(items_.size()));
  }

  [[nodiscard]] int count() const noexcept { return static_cast<int>(ends_.size()) - 1; }
  /// The length of the longest list.
  [[nodiscard]] int most() const noexcept { return most_; }
  Slice<const int> operator[](int cell) const noexcept {
    return {items_.data() + ends_[cell], items_.data() + ends_[cell + 1]};
  }

  /// Where a neighbour is in a cell's list.
  [[nodiscard]] int side_to(int cell, int next) const noexcept {
    const int* const list = items_.data() + ends_[cell];
    int side = 0;
    for (int end = ends_[cell + 1] - ends_[cell]; end - side > narrow_sides;) {
      const int middle = (side + end) / 2;
      (list[middle] <= next ? side : end) = middle;
    }
    while (list[side] != next) ++side;
    return side;
  }

 private:
  Buffer<int> ends_;
  Buffer<int> items_;
  int most_ = 0;
};

/// A cell's *sides* are the places in its list of neighbours.
class Adjacency {
 public:
  /// Plain pointers, for a hot loop to keep in registers.
  struct View {
    const int* firsts;
    const Doorway* doorways;

    /// By side. In a narrow maze every cell has six, the spare ones leading nowhere.
    DELVEKIT_INLINE const Doorway* operator[](std::ptrdiff_t cell) const noexcept {
      return doorways + firsts[cell];
    }

    /// Adds a side to a cell's set and the way back to its neighbour's, and returns the neighbour.
    DELVEKIT_INLINE std::ptrdiff_t join(  // NOLINT(modernize-use-nodiscard)
        SideSets::View<std::uint8_t> sets, std::ptrdiff_t cell, int side) const noexcept {
      const std::ptrdiff_t next = cell + (*this)[cell][side].step;
      const Doorway through = (*this)[cell][side];
      sets[cell].add(side);
      if (sets.width == 1) {
        sets.bytes[next] |= static_cast<std::uint8_t>(~through.all_but_back);
      } else {
        sets[next].add(through.back);
      }
      return next;
    }
  };

  explicit Adjacency(Arena arena = {}) noexcept : firsts_(arena), doorways_(arena), sides_(arena) {}

  void assign(const NeighbourLists& lists) {
    most_ = lists.most();
    firsts_.resize(lists.count());
    sides_.reset(lists.count(), most_);
    doorways_.clear();
    // A small hash table of where recent lists begin, to find one that a cell can share.
    std::array<int, 256> recent{};
    for (int cell = 0; cell < lists.count(); ++cell) {
      const auto first = static_cast<int>(doorways_.size());
      std::uint64_t hash = 0;
      int side = 0;
      for (const int next : lists[cell]) {
        const int back = lists.side_to(next, cell);
        doorways_.push_back({next - cell, static_cast<std::uint16_t>(back),
                             static_cast<std::uint8_t>(~(1U << (back & 7)))});
        hash = (hash + static_cast<unsigned>(next - cell) * 8 + static_cast<unsigned>(back)) *
               golden_gamma;
        sides_[cell].add(side++);
      }
      for (; side < narrow_sides && most_ <= narrow_sides; ++side) doorways_.push_back({});
      int& known = recent[static_cast<std::size_t>(hash >> 56)];
      int same = 0;
      while (same < side && doorways_[known + same] == doorways_[first + same]) ++same;
      if (same == side && known + side <= first) {
        doorways_.resize(first);
      } else {
        known = first;
      }
      firsts_[cell] = known;
    }
  }

  [[nodiscard]] int count() const noexcept { return static_cast<int>(firsts_.size()); }
  [[nodiscard]] Arena arena() const noexcept { return firsts_.arena(); }
  [[nodiscard]] int most_sides() const noexcept { return most_; }
  /// All the sides that each cell has.
  [[nodiscard]] const SideSets& sides() const noexcept { return sides_; }
  [[nodiscard]] View view() const noexcept { return {firsts_.data(), doorways_.data()}; }

  CellRange operator[](int cell) const noexcept { return through(sides_, cell); }
  /// The neighbours on the sides that are in a cell's set.
  [[nodiscard]] CellRange through(const SideSets& sets, int cell) const noexcept {
    return {cell, view()[cell], sets[cell]};
  }

  /// Negative if they are not neighbours.
  [[nodiscard]] int side_to(int cell, int other) const noexcept {
    int side = 0;
    for (const int next : (*this)[cell]) {
      if (next == other) return side;
      ++side;
    }
    return -1;
  }
  /// Whether the sets join two cells.
  [[nodiscard]] bool joins(const SideSets& sets, int a, int b) const noexcept {
    const int side = side_to(a, b);
    return side >= 0 && sets[a].has(side);
  }
  /// They must be neighbours.
  void join(SideSets& sets, int a, int b) const noexcept {
    view().join(sets.view(), a, side_to(a, b));
  }

 private:
  /// Where each cell's doorways begin.
  Buffer<int> firsts_;
  Buffer<Doorway> doorways_;
  SideSets sides_;
  int most_ = 0;
};

/// In a list of distances, for a cell that no walk reaches.
inline constexpr int no_walk = -1;

/// Fills `steps` with each cell's distance from the source.
inline void spread_from(int source, const Adjacency& graph, const SideSets& passages, int* steps) {
  std::memset(steps, 0xFF, static_cast<std::size_t>(graph.count()) * sizeof(int));
  Buffer<int> queue(graph.count(), graph.arena());
  int* end = queue.data();
  *end++ = source;
  steps[source] = 0;
  for (const int* cell = queue.data(); cell != end; ++cell) {
    for (const int next : graph.through(passages, *cell)) {
      if (steps[next] != no_walk) continue;
      steps[next] = steps[*cell] + 1;
      *end++ = next;
    }
  }
}

}  // namespace delvekit::detail
