// Eight tiles at a time in one 64-bit word, since compilers vectorise little at -O2.
// The byte at the lowest address is always the word's lowest.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "inline.hpp"

namespace delvekit::detail {

using Word = std::uint64_t;

/// A 1 in each byte.
inline constexpr Word ones = 0x0101010101010101;

constexpr Word little_endian(Word word) noexcept {
  if constexpr (std::endian::native == std::endian::little) return word;
  Word swapped = 0;
  for (int i = 0; i < 64; i += 8) swapped = swapped << 8 | (word >> i & 0xFF);
  return swapped;
}

inline Word load_word(const void* from) noexcept {
  Word word = 0;
  std::memcpy(&word, from, sizeof word);
  return little_endian(word);
}

inline void store_word(void* to, Word word) noexcept {
  word = little_endian(word);
  std::memcpy(to, &word, sizeof word);
}

/// For a number below 16. `std::popcount` is a library call unless the compiler is told the CPU.
constexpr unsigned count_bits(unsigned nibble) noexcept {
  return static_cast<unsigned>(0x4332322132212110 >> (4 * nibble) & 15);
}

/// Likewise for a whole word.
constexpr int count_ones(Word bits) noexcept {
  bits -= bits >> 1 & 0x55 * ones;
  bits = (bits & 0x33 * ones) + (bits >> 2 & 0x33 * ones);
  return static_cast<int>(((bits + (bits >> 4)) & 0x0F * ones) * ones >> 56);
}

/// The sum of eight bytes, such as marks of 0 or 1. It must be less than 256.
constexpr int count_marked(Word marks) noexcept { return static_cast<int>(marks * ones >> 56); }

/// Eight bytes of 0 or 1 become eight bits.
constexpr std::uint8_t pack_bits(Word bytes) noexcept {
  return static_cast<std::uint8_t>(bytes * 0x0102040810204080 >> 56);
}

/// Eight bits become eight bytes of 0 or 1.
constexpr Word unpack_bits(std::uint8_t bits) noexcept {
  return (((bits * ones & 0x8040201008040201) + 0x7F * ones) >> 7) & ones;
}

}  // namespace delvekit::detail
