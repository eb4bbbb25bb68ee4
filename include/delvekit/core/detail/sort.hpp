// Sorting by a whole number, in linear time and with the same result on every platform.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "buffer.hpp"

namespace delvekit::detail {

/// A radix sort by `key(item)`, which is never negative. Items with equal keys keep their order.
template <class T, class Key>
void sort_by(Buffer<T>& items, Key key) {
  std::uint64_t digits = 0;
  for (const T& item : items) digits |= static_cast<std::uint64_t>(key(item));
  Buffer<T> sorted(items.size(), items.arena());
  for (int shift = 0; digits != 0; shift += 6, digits >>= 6) {
    const auto digit = [&](const T& item) {
      return static_cast<std::size_t>(static_cast<std::uint64_t>(key(item)) >> shift & 63);
    };
    std::array<std::size_t, 65> place{};
    for (const T& item : items) ++place[digit(item) + 1];
    for (std::size_t i = 1; i < place.size(); ++i) place[i] += place[i - 1];
    for (const T& item : items) sorted[place[digit(item)]++] = item;
    items.swap(sorted);
  }
}

}  // namespace delvekit::detail
