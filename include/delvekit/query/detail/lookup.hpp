// Two ways to list numbers under a key, each in one array that is filled once and then only read.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/sort.hpp>
#include <delvekit/core/slice.hpp>

namespace delvekit::detail {

/// A list for each number from 0, found in constant time. Values keep the order of `add`.
class NodeLists {
 public:
  explicit NodeLists(Arena arena) noexcept : added_(arena), values_(arena), starts_(arena) {}

  void reserve(Count values) { added_.reserve(values); }
  void add(int node, int value) { added_.push_back({node, value}); }

  /// Call it once, after the last `add`.
  void finish(int nodes) {
    assert(starts_.empty());
    starts_.resize(nodes + 1);
    starts_.fill_bytes(0);
    for (const Entry entry : added_) ++starts_[entry.node];
    for (int node = 0; node < nodes; ++node) starts_[node + 1] += starts_[node];
    values_.resize(added_.size());
    while (!added_.empty()) {
      const Entry entry = added_.pop_back();
      values_[--starts_[entry.node]] = entry.value;
    }
  }

  Slice<const int> operator[](int node) const noexcept {
    return {values_.data() + starts_[node], values_.data() + starts_[node + 1]};
  }

 private:
  struct Entry {
    int node;
    int value;
  };

  Buffer<Entry> added_;
  Buffer<int> values_;
  Buffer<int> starts_;
};

/// The same for keys that lie far apart, found by binary search. A key is never negative.
class SparseLists {
 public:
  struct Entry {
    std::uint32_t key;
    int value;
  };

  explicit SparseLists(Arena arena) noexcept : entries_(arena) {}

  void add(std::int64_t key, int value) {
    entries_.push_back({static_cast<std::uint32_t>(key), value});
  }

  /// Call it after the last `add`.
  void finish() {
    if (entries_.size() > 1) sort_by(entries_, [](Entry entry) { return entry.key; });
  }

  [[nodiscard]] bool empty() const noexcept { return entries_.empty(); }
  Slice<const Entry> operator[](std::int64_t key) const noexcept {
    return {first_from(key), first_from(key + 1)};
  }

 private:
  [[nodiscard]] const Entry* first_from(std::int64_t key) const noexcept {
    const Entry* first = entries_.data();
    for (std::size_t left = entries_.size(); left > 0;) {
      const std::size_t half = left / 2;
      const bool is_before = first[half].key < key;
      first += is_before ? half + 1 : 0;
      left = is_before ? left - half - 1 : half;
    }
    return first;
  }

  Buffer<Entry> entries_;
};

}  // namespace delvekit::detail
