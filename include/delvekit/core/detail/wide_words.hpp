// Rows of bytes, sixteen at a time where the compiler offers that and else eight. Code that is
// written for a WideWord serves both.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <delvekit/core/geometry.hpp>

#include "words.hpp"

namespace delvekit::detail {

// Emscripten can define __SSE2__, but lacks the builtin.
#if defined(__GNUC__) && defined(__SSE2__) && (defined(__x86_64__) || defined(__i386__))
/// As many words as the processor works on at once. A Word that is joined with one by an operator
/// stands for each of them.
using WideWord [[gnu::vector_size(16)]] = Word;

// Some files of a 32-bit program may have SSE2 and others not. The linker goes by names and
// arguments, so what differs only in its result needs a name of its own.
inline namespace sse2 {

DELVEKIT_INLINE inline WideWord load_wide(const void* from) noexcept {
  WideWord words;
  std::memcpy(&words, from, sizeof words);
  return words;
}
DELVEKIT_INLINE inline void store_wide(void* to, WideWord words) noexcept {
  std::memcpy(to, &words, sizeof words);
}
/// These two words, or the last if it holds only one.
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

}  // namespace sse2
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
/// The most that it has anywhere, for memory that files with and without SSE2 may share.
inline constexpr int most_wide_bytes = 16;

/// A row too short for a WideWord, as the last bytes of one. It is a template for the linker's
/// sake.
template <class W = WideWord>
DELVEKIT_NOINLINE W load_short(const std::uint8_t* bytes, int count) noexcept {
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

}  // namespace delvekit::detail
