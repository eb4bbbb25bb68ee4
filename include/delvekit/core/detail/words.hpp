// Eight tiles at a time in one 64-bit word, since compilers vectorise little at -O2.
// The byte at the lowest address is always the word's lowest.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <delvekit/core/tile.hpp>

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

/// Whether all are wall, floor, corridor or door, which have two bits. OR words to test many.
constexpr bool are_basic(Word tiles) noexcept { return (tiles & ~(3 * ones)) == 0; }

/// Tests eight tiles against a set. It follows `tile_kinds`, up to 16 of them.
///
/// Membership is a Boolean function of a tile's bits, and is evaluated in algebraic normal form: an
/// XOR of ANDs of those bits, with a term for each kind.
class TileMatcher {
 public:
  DELVEKIT_INLINE explicit constexpr TileMatcher(TileSet set) noexcept : terms_(terms_of(set)) {}

  /// A byte of 1 for each tile in the set.
  DELVEKIT_INLINE constexpr Word operator()(Word tiles) const noexcept {
    if (are_basic(tiles)) [[likely]]
      return match_basic(tiles);
    return match_rare(tiles, *this);
  }

  /// The same with no branch, for a loop over terrain. It is short if the set is a constant.
  [[nodiscard]] DELVEKIT_INLINE constexpr Word match_any(Word tiles) const noexcept {
    // The sum carries into the top bit of each byte that is past the last kind.
    const Word unknown = (((tiles & 0x7F * ones) + (0x80 - kinds) * ones) | tiles) >> 7;
    const Word wall = sum_of_terms<0, 0>(tiles);
    return wall ^ ((wall ^ sum_of_terms<0, 4>(tiles)) & ~unknown);
  }

  /// Writes 1 or 0 for each tile up to the last whole 16, and returns how many tiles that is.
  DELVEKIT_INLINE std::size_t match_row(const Tile* tiles, std::size_t count,
                                        std::uint8_t* passed) const noexcept {
    count -= count % 16;
    std::array<Word, 2> seen{};
    // Both words are read before either is stored, so that the compiler can vectorise the pair.
    for (std::size_t x = 0; x != count; x += 16) {
      const std::array pair{load_word(tiles + x), load_word(tiles + x + 8)};
      seen = {seen[0] | pair[0], seen[1] | pair[1]};
      store_word(passed + x, match_basic(pair[0]));
      store_word(passed + x + 8, match_basic(pair[1]));
    }
    if (!are_basic(seen[0] | seen[1])) match_rare_row(tiles, count, passed, *this);
    return count;
  }

 private:
  static constexpr Word kinds = tile_kinds.size();
  static_assert(kinds <= 16);

  explicit constexpr TileMatcher(unsigned terms) noexcept : terms_(terms) {}

  /// The Moebius transform, from a truth table to its terms.
  DELVEKIT_INLINE static constexpr unsigned terms_of(TileSet set) noexcept {
    unsigned terms = set.bits_;
    terms ^= (terms & 0x5555) << 1;
    terms ^= (terms & 0x3333) << 2;
    terms ^= (terms & 0x0F0F) << 4;
    return terms ^ (terms & 0x00FF) << 8;
  }

  /// For tiles that `are_basic`. Its cost does not grow with the number of kinds.
  [[nodiscard]] DELVEKIT_INLINE constexpr Word match_basic(Word tiles) const noexcept {
    return sum_of_terms<0, 2>(tiles);
  }

  // These are calls, so that the many loops which seldom need them stay small.

  [[nodiscard]] DELVEKIT_NOINLINE static constexpr Word match_rare(Word tiles,
                                                                   TileMatcher set) noexcept {
    return set.match_any(tiles);
  }

  DELVEKIT_NOINLINE static void match_rare_row(const Tile* tiles, std::size_t count,
                                               std::uint8_t* passed, TileMatcher set) noexcept {
    constexpr unsigned usual = terms_of(walkable);
    if (set.terms_ == usual) return TileMatcher(usual).match_any_row(tiles, count, passed);
    set.match_any_row(tiles, count, passed);
  }

  DELVEKIT_INLINE void match_any_row(const Tile* tiles, std::size_t count,
                                     std::uint8_t* passed) const noexcept {
    for (std::size_t x = 0; x != count; x += 16) {
      const std::array pair{load_word(tiles + x), load_word(tiles + x + 8)};
      if (are_basic(pair[0] | pair[1])) continue;
      store_word(passed + x, match_any(pair[0]));
      store_word(passed + x + 8, match_any(pair[1]));
    }
  }

  /// The 2^Bits terms from `First` on, by Horner's rule.
  template <unsigned First, unsigned Bits>
  [[nodiscard]] DELVEKIT_INLINE constexpr Word sum_of_terms(Word tiles) const noexcept {
    if constexpr (First >= kinds) {
      return 0;
    } else if constexpr (Bits == 0) {
      return (terms_ >> First & 1) * ones;
    } else {
      constexpr unsigned top = Bits - 1;
      return sum_of_terms<First, top>(tiles) ^
             (tiles >> top & sum_of_terms<First + (1U << top), top>(tiles));
    }
  }

  unsigned terms_;
};

}  // namespace delvekit::detail
