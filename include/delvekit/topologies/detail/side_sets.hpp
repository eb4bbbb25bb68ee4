// A set of sides for each cell of a Maze, a bit a side: its passages, or its ways on.
//
// A tiling has at most six sides, so a set is one byte and is read by tables. A graph's sets are as
// wide as its busiest node needs.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/words.hpp>

namespace delvekit::detail {

inline constexpr int narrow_sides = 6;

/// `side_by_draw[draw][set]` picks a side by a random number below 60. Sixty divides by 1 to 6, so
/// the pick is fair however many sides there are.
inline constexpr auto side_by_draw = [] {
  std::array<std::array<std::uint8_t, 1 << narrow_sides>, 60> table{};
  for (unsigned set = 1; set < table[0].size(); ++set) {
    unsigned rest = 0;
    for (auto& row : table) {
      if (rest == 0) rest = set;
      row[set] = static_cast<std::uint8_t>(std::countr_zero(rest));
      rest &= rest - 1;
    }
  }
  return table;
}();

/// One cell's set. `Byte` is const for one that is only read.
template <class Byte>
struct SideSet {
  Byte* bytes = nullptr;
  int width = 0;

  [[nodiscard]] DELVEKIT_INLINE bool has(int side) const noexcept {
    return (byte_of(side) & bit(side)) != 0;
  }
  DELVEKIT_INLINE void add(int side) const noexcept { byte_of(side) |= bit(side); }
  DELVEKIT_INLINE void remove(int side) const noexcept {
    byte_of(side) &= static_cast<std::uint8_t>(~bit(side));
  }
  DELVEKIT_INLINE void clear() const noexcept {
    bytes[0] = 0;
    if (width > 1) std::memset(bytes, 0, static_cast<std::size_t>(width));
  }

  [[nodiscard]] DELVEKIT_INLINE bool empty() const noexcept {
    return width == 1 ? bytes[0] == 0 : first_from(0) == end();
  }
  [[nodiscard]] DELVEKIT_INLINE int size() const noexcept {
    int count = 0;
    for (int i = 0; i < width; ++i) {
      count += static_cast<int>(count_bits(bytes[i] & 15U) + count_bits(bytes[i] >> 4U));
    }
    return count;
  }

  /// The set must not be empty.
  [[nodiscard]] DELVEKIT_INLINE int first() const noexcept {
    return width == 1 ? std::countr_zero(bytes[0] | 64U) : first_from(0);
  }
  /// The first side from this one on, or else `end()`.
  [[nodiscard]] int first_from(int side) const noexcept {
    for (; side < end(); side = (side | 7) + 1) {
      const unsigned rest = unsigned{bytes[side >> 3]} >> (side & 7);
      if (rest != 0) return side + std::countr_zero(rest);
    }
    return end();
  }
  [[nodiscard]] int end() const noexcept { return 8 * width; }
  [[nodiscard]] int nth(std::size_t index) const noexcept {
    int side = first_from(0);
    for (; index != 0; --index) side = first_from(side + 1);
    return side;
  }

  /// A side with equal odds, by a random fraction of 2^32. The set must not be empty.
  [[nodiscard]] DELVEKIT_INLINE int pick(std::uint64_t roll) const noexcept {
    if (width == 1) [[likely]]
      return side_by_draw[static_cast<std::size_t>(roll * side_by_draw.size() >> 32)][bytes[0]];
    return nth(static_cast<std::size_t>(roll * static_cast<unsigned>(size()) >> 32));
  }

 private:
  [[nodiscard]] DELVEKIT_INLINE Byte& byte_of(int side) const noexcept {
    return bytes[width == 1 ? 0 : side >> 3];
  }
  [[nodiscard]] DELVEKIT_INLINE std::uint8_t bit(int side) const noexcept {
    return static_cast<std::uint8_t>(1U << (width == 1 ? side : side & 7));
  }
};

class SideSets {
 public:
  /// Plain values, for a hot loop to keep in registers.
  template <class Byte>
  struct View {
    Byte* bytes;
    int width;

    DELVEKIT_INLINE SideSet<Byte> operator[](std::ptrdiff_t cell) const noexcept {
      return {bytes + cell * width, width};
    }
  };

  explicit SideSets(Arena arena = {}) noexcept : bytes_(arena) {}
  SideSets(const SideSets& other, Arena arena) : bytes_(arena) { assign(other); }

  /// Copies the sets, and stays in its own arena.
  void assign(const SideSets& other) {
    width_ = other.width_;
    bytes_.resize(other.bytes_.size());
    std::memcpy(bytes_.data(), other.bytes_.data(), bytes_.size());
  }

  /// The bytes that a set of so many sides takes.
  static int width_for(int sides) noexcept {
    return sides <= narrow_sides ? 1 : larger(2, (sides + 7) / 8);
  }

  /// An empty set for each cell.
  void reset(int cells, int most_sides) {
    width_ = width_for(most_sides);
    bytes_.resize(std::int64_t{cells} * width_);
    clear();
  }
  void clear() noexcept { bytes_.fill_bytes(0); }

  [[nodiscard]] View<std::uint8_t> view() noexcept { return {bytes_.data(), width_}; }
  [[nodiscard]] View<const std::uint8_t> view() const noexcept { return {bytes_.data(), width_}; }
  SideSet<std::uint8_t> operator[](int cell) noexcept { return view()[cell]; }
  SideSet<const std::uint8_t> operator[](int cell) const noexcept { return view()[cell]; }

 private:
  Buffer<std::uint8_t> bytes_;
  int width_ = 1;
};

}  // namespace delvekit::detail
