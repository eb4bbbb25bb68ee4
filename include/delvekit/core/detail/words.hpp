// Eight tiles at a time in one 64-bit word, since compilers vectorise little at -O2.
// The byte at the lowest address is always the word's lowest.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <delvekit/core/geometry.hpp>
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

/// As many words as the processor works on at once. A Word that is joined with one by an operator
/// stands for each of them.
#if defined(__GNUC__) && defined(__SSE2__)
using WideWord [[gnu::vector_size(16)]] = Word;

DELVEKIT_INLINE inline WideWord load_wide(const void* from) noexcept {
  WideWord words;
  std::memcpy(&words, from, sizeof words);
  return words;
}
DELVEKIT_INLINE inline void store_wide(void* to, WideWord words) noexcept {
  std::memcpy(to, &words, sizeof words);
}
/// Of as many of these as it holds.
DELVEKIT_INLINE inline WideWord last_words(Word first, Word last) noexcept {
  return WideWord{first, last};
}
/// The words ORed together.
DELVEKIT_INLINE inline Word fold(WideWord words) noexcept { return words[0] | words[1]; }
/// The lowest bit of each byte.
DELVEKIT_INLINE inline Word pack_wide(WideWord bytes) noexcept {
  using Chars [[gnu::vector_size(16)]] = char;
  return static_cast<unsigned>(__builtin_ia32_pmovmskb128(reinterpret_cast<Chars>(bytes << 7)));
}
#else
using WideWord = Word;

inline WideWord load_wide(const void* from) noexcept { return load_word(from); }
inline void store_wide(void* to, WideWord words) noexcept { store_word(to, words); }
inline WideWord last_words(Word /*first*/, Word last) noexcept { return last; }
inline Word fold(WideWord words) noexcept { return words; }
inline Word pack_wide(WideWord bytes) noexcept { return pack_bits(bytes & ones); }
#endif

/// The bytes of a WideWord.
inline constexpr int wide_bytes = sizeof(WideWord);

/// A row too short for a WideWord, as the last bytes of one.
DELVEKIT_NOINLINE inline WideWord load_short(const std::uint8_t* bytes, int count) noexcept {
  const auto ending_at = [=](int end) {
    if (end >= 8) return load_word(bytes + end - 8);
    if (end <= 0) return Word{0};
    if (count >= 8) return load_word(bytes) << 8 * (8 - end);
    Word word = 0;
    for (int i = 0; i < end; ++i) word = word >> 8 | Word{bytes[i]} << 56;
    return word;
  };
  return last_words(ending_at(count - 8), ending_at(count));
}

template <class W>
concept AnyWord = std::same_as<W, Word> || std::same_as<W, WideWord>;

/// Sets each byte of `to` from that of `from`, by `change(word)`. A row has at least eight.
template <class Change>
  requires std::invocable<Change, Word> && std::invocable<Change, WideWord>
DELVEKIT_INLINE inline void map_bytes(const void* from, std::size_t count, std::uint8_t* to,
                                      Change change) noexcept {
  const auto* const bytes = static_cast<const std::uint8_t*>(from);
  std::size_t at = 0;
  for (; at + wide_bytes <= count; at += wide_bytes)
    store_wide(to + at, change(load_wide(bytes + at)));
  for (; at < count; at += 8) {
    at = smaller(at, count - 8);  // the last word may overlap the one before it
    store_word(to + at, change(load_word(bytes + at)));
  }
}

/// Turns a row of bytes into `width / 64 + 1` words of bits. `mark(bytes)` sets the lowest bit of
/// each byte that is to count.
template <std::invocable<WideWord> Mark>
DELVEKIT_INLINE inline void pack_marks(const void* row, int width, Word* words,
                                       Mark mark) noexcept {
  const auto* const bytes = static_cast<const std::uint8_t*>(row);
  // From the east, so that each lot is shifted in. The first may overlap the next.
  const int rest = width & (wide_bytes - 1);
  const WideWord last =
      width >= wide_bytes ? load_wide(bytes + width - wide_bytes) : load_short(bytes, width);
  Word bits = pack_wide(mark(last)) >> (wide_bytes - rest);
  for (std::ptrdiff_t x = width - rest;; x -= wide_bytes) {
    words[x >> 6] = bits;
    if (x == 0) return;
    bits = bits << wide_bytes | pack_wide(mark(load_wide(bytes + x - wide_bytes)));
  }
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
  template <AnyWord W>
  [[nodiscard]] DELVEKIT_INLINE constexpr W match_any(W tiles) const noexcept {
    // The sum carries into the top bit of each byte that is past the last kind.
    const W unknown = (((tiles & 0x7F * ones) + (0x80 - kinds) * ones) | tiles) >> 7;
    const W wall = sum_of_terms<0, 0>(tiles);
    return wall ^ ((wall ^ sum_of_terms<0, 4>(tiles)) & ~unknown);
  }

  /// Writes 1 or 0 for each tile. There are at least eight.
  DELVEKIT_INLINE void match_row(const Tile* tiles, std::size_t count,
                                 std::uint8_t* passed) const noexcept {
    WideWord seen{};
    map_bytes(tiles, count, passed, [&seen, set = *this](AnyWord auto some) {
      seen |= some;
      return set.match_basic(some);
    });
    if (!are_basic(fold(seen))) match_rare_row(tiles, count, passed, *this);
  }

  /// Writes a bit for each tile, as `pack_marks` does.
  DELVEKIT_INLINE void pack_row(const Tile* tiles, int width, Word* words) const noexcept {
    WideWord seen{};
    pack_marks(tiles, width, words, [&](WideWord some) {
      seen |= some;
      return match_basic(some);
    });
    if (!are_basic(fold(seen)))
      pack_marks(tiles, width, words, [&](WideWord some) { return match_any(some); });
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
  template <AnyWord W>
  [[nodiscard]] DELVEKIT_INLINE constexpr W match_basic(W tiles) const noexcept {
    return sum_of_terms<0, 2>(tiles);
  }

  // These are calls, so that the many loops which seldom need them stay small.

  [[nodiscard]] DELVEKIT_NOINLINE static constexpr Word match_rare(Word tiles,
                                                                   TileMatcher set) noexcept {
    return set.match_any(tiles);
  }

  DELVEKIT_NOINLINE DELVEKIT_FLATTEN static void match_rare_row(const Tile* tiles,
                                                                std::size_t count,
                                                                std::uint8_t* passed,
                                                                TileMatcher set) noexcept {
    constexpr unsigned usual = terms_of(walkable);
    if (set.terms_ == usual) return TileMatcher(usual).match_any_row(tiles, count, passed);
    set.match_any_row(tiles, count, passed);
  }

  DELVEKIT_INLINE void match_any_row(const Tile* tiles, std::size_t count,
                                     std::uint8_t* passed) const noexcept {
    map_bytes(tiles, count, passed,
              [set = *this](AnyWord auto some) { return set.match_any(some); });
  }

  /// The 2^Bits terms from `First` on, by Horner's rule.
  template <unsigned First, unsigned Bits, AnyWord W>
  [[nodiscard]] DELVEKIT_INLINE constexpr W sum_of_terms(W tiles) const noexcept {
    if constexpr (First >= kinds) {
      return W{};
    } else if constexpr (Bits == 0) {
      return W{} + (terms_ >> First & 1) * ones;
    } else {
      constexpr unsigned top = Bits - 1;
      return sum_of_terms<First, top>(tiles) ^
             (tiles >> top & sum_of_terms<First + (1U << top), top>(tiles));
    }
  }

  unsigned terms_;
};

}  // namespace delvekit::detail
