// The library's one union-find.
#pragma once

#include <cstddef>
#include <cstdint>

#include "buffer.hpp"

namespace delvekit::detail {

/// Sets of the numbers from 0, joined by size and flattened as they are walked.
class DisjointSets {
 public:
  explicit DisjointSets(int count, Arena arena) : parent_(arena) { reset(count); }

  /// Each of `count` numbers in a set of its own.
  void reset(int count) {
    parent_.clear();
    parent_.resize(count);
    parent_.fill_bytes(0xFF);
  }

  void clear() noexcept { parent_.clear(); }
  void reserve(Count count) { parent_.reserve(count); }

  /// One more number, in a set of its own.
  int add() {
    parent_.push_back(-1);
    return static_cast<int>(parent_.size() - 1);
  }

  /// The member that stands for this one's set.
  int find(int member) noexcept {
    std::int32_t* const parent = parent_.data();
    // Most are within two steps of their root, and how many cannot be predicted.
    const auto step = [=](int from) {
      return parent[from] ^ ((parent[from] ^ from) & parent[from] >> 31);
    };
    if (const int root = step(step(member)); parent[root] < 0) return root;
    while (parent[member] >= 0) {
      const int above = parent[member];
      if (parent[above] < 0) return above;
      member = parent[member] = parent[above];
    }
    return member;
  }

  /// False if the two were in one set already.
  bool join(int a, int b) noexcept {
    a = find(a);
    b = find(b);
    if (a == b) return false;
    const int big = parent_[a] <= parent_[b] ? a : b;
    const int little = a ^ b ^ big;
    parent_[big] += parent_[little];
    parent_[little] = big;
    return true;
  }

  /// How many numbers there are.
  [[nodiscard]] int count() const noexcept { return static_cast<int>(parent_.size()); }
  [[nodiscard]] int size_of(int member) noexcept { return -parent_[find(member)]; }

 private:
  /// A root holds minus the size of its set.
  Buffer<std::int32_t> parent_;
};

}  // namespace delvekit::detail
