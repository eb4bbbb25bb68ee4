// A list of cells for each cell, and the breadth-first search over such lists.
#pragma once

#include <cstddef>
#include <cstring>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/slice.hpp>

namespace delvekit::detail {

/// The lists lie side by side in one array. Each may shrink, and grow back to the size it had.
class Adjacency {
 public:
  struct Span {
    int first;
    int end;
  };

  /// Plain pointers, for a hot loop to keep in registers.
  template <class S, class Item>
  struct BasicView {
    S* spans;
    Item* items;

    DELVEKIT_INLINE Slice<const int> operator[](std::ptrdiff_t cell) const noexcept {
      return {items + spans[cell].first, items + spans[cell].end};
    }
    DELVEKIT_INLINE void join(std::ptrdiff_t a, std::ptrdiff_t b) const noexcept {
      items[spans[a].end++] = static_cast<int>(b);
      items[spans[b].end++] = static_cast<int>(a);
    }
  };
  using View = BasicView<Span, int>;
  using ConstView = BasicView<const Span, const int>;

  explicit Adjacency(Arena arena = {}) noexcept : spans_(arena), items_(arena) {}

  [[nodiscard]] int count() const noexcept { return static_cast<int>(spans_.size()); }
  [[nodiscard]] View view() noexcept { return {spans_.data(), items_.data()}; }
  [[nodiscard]] ConstView view() const noexcept { return {spans_.data(), items_.data()}; }
  Slice<const int> operator[](int cell) const noexcept { return view()[cell]; }

  [[nodiscard]] bool has(int a, int b) const noexcept {
    const bool a_is_shorter = (*this)[a].size() <= (*this)[b].size();
    for (const int next : (*this)[a_is_shorter ? a : b]) {
      if (next == (a_is_shorter ? b : a)) return true;
    }
    return false;
  }

  /// Starts again with no cells, and room for about this many, and for all their lists.
  void restart(Count cells, Count items) {
    spans_.clear();
    items_.clear();
    spans_.reserve(cells);
    items_.reserve(items);
  }
  void add_cell() {
    const auto end = static_cast<int>(items_.size());
    spans_.push_back({end, end});
  }
  /// Adds to the list of the newest cell.
  void add(int next) {
    items_.push_back(next);
    ++spans_.back().end;
  }

  /// An empty list for each of the other's, with room for as many.
  void make_empty_like(const Adjacency& other) {
    items_.resize(other.items_.size());
    spans_.resize(other.spans_.size());
    Span* span = spans_.data();
    for (const Span full : other.spans_) *span++ = {full.first, full.first};
  }

 private:
  Buffer<Span> spans_;
  Buffer<int> items_;
};

/// In a list of distances, for a cell that no walk reaches.
inline constexpr int no_walk = -1;

/// Fills `steps` with each cell's distance from the source. Returns the cells that were reached,
/// nearest first, which are kept in `queue`.
inline Slice<const int> spread_from(int source, const Adjacency& graph, int* steps,
                                    Buffer<int>& queue) {
  const Adjacency::ConstView lists = graph.view();
  std::memset(steps, 0xFF, static_cast<std::size_t>(graph.count()) * sizeof(int));
  queue.resize(graph.count());
  int* end = queue.data();
  *end++ = source;
  steps[source] = 0;
  for (const int* cell = queue.data(); cell != end; ++cell) {
    for (const int next : lists[*cell]) {
      if (steps[next] != no_walk) continue;
      steps[next] = steps[*cell] + 1;
      *end++ = next;
    }
  }
  return {queue.data(), end};
}

}  // namespace delvekit::detail
