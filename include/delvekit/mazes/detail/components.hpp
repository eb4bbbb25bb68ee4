// The connected components of Kruskal's maze as they merge, and the walls between them.
// Comparisons of random weights cannot be predicted, so they select by arithmetic and do not
// branch.
#pragma once

#include <cassert>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>

namespace delvekit::detail {

class Components {
 public:
  using Number = std::uint32_t;

  struct Wall {
    /// Ties go to the wall that is listed first.
    Number weight;
    /// Which wall it is, in the topology's own numbering.
    Number place;
    /// The components on its two sides.
    Number a, b;
  };

  /// Each cell is a component, until the first merge.
  Components(int cells, Arena arena)
      : parents_(cells, arena), lightest_(cells, arena), walls_(arena) {}

  /// The walls between different components. The topology lists them at first.
  [[nodiscard]] Buffer<Wall>& walls() noexcept { return walls_; }
  /// For each component, the one that it is to join; after `merge`, its new number.
  [[nodiscard]] Number* parents() noexcept { return parents_.data(); }
  [[nodiscard]] std::size_t count() const noexcept { return lightest_.size(); }

  /// Calls `open(place)` for each component's lightest wall. Two may choose the same one.
  template <std::invocable<Number> Open>
  void open_lightest_walls(Open open) {
    lightest_.fill_bytes(0xFF);
    std::uint64_t* const lightest = lightest_.data();
    std::uint64_t index = 0;
    for (const Wall wall : walls_) {
      const std::uint64_t key = std::uint64_t{wall.weight} << 32 | index++;
      lightest[wall.a] = smaller(lightest[wall.a], key);
      lightest[wall.b] = smaller(lightest[wall.b], key);
    }
    const Wall* const walls = walls_.data();
    Number component = 0;
    parents_.resize(lightest_.size());
    for (Number& parent : parents_) {
      const Wall wall = walls[static_cast<Number>(lightest[component])];
      open(wall.place);
      parent = wall.a ^ wall.b ^ component++;  // whichever side is not this one
    }
  }

  /// Numbers the merged components from 0, and replaces each old one's parent with its new number.
  void merge() {
    Number* const parents = parents_.data();
    std::uint64_t* const numbers = lightest_.data();  // reused until the next round
    Number merged = 0;
    // Each chain of parents ends in a pair that chose the same wall. Its first becomes the root.
    for (Number component = 0, count = static_cast<Number>(parents_.size()); component < count;
         ++component) {
      const Number parent = parents[component];
      const Number is_root = parents[parent] == component ? 1 : 0;
      parents[component] = parent + is_root * (component - parent);
      numbers[component] = merged;
      merged += is_root;
    }
    for (Number& parent : parents_) {
      parent = parents[parents[parent]];  // nearly always reaches the root
      while (parents[parent] != parent) parent = parents[parent];
    }
    for (Number& parent : parents_) parent = static_cast<Number>(numbers[parent]);
    assert(merged >= 1 && merged <= parents_.size() / 2);  // each joined at least one other
    lightest_.resize(merged);
  }

  /// Renumbers the sides of each wall after a merge, and drops those now inside one component.
  void drop_inner_walls() {
    const Number* const components = parents_.data();
    Wall* kept = walls_.data();
    for (const Wall& wall : walls_) {
      const Number a = components[wall.a];
      const Number b = components[wall.b];
      *kept = wall;
      kept->a = a;
      kept->b = b;
      kept += a != b ? 1 : 0;
    }
    walls_.resize(kept - walls_.data());
  }

 private:
  Buffer<Number> parents_;
  /// For each component, its lightest wall: the weight in the high half, the index in the low.
  Buffer<std::uint64_t> lightest_;
  Buffer<Wall> walls_;
};

}  // namespace delvekit::detail
