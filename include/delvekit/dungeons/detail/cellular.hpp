// A cellular automaton on rows of bits, 64 tiles to an operation. It runs on any noise.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/words.hpp>
#include <delvekit/core/random.hpp>
#include <delvekit/query/detail/bit_rows.hpp>

namespace delvekit::detail {

/// 64 tiles of noise from eight draws. Each is wall with a chance of `walls` in 256.
inline Word noise_word(Rng& rng, int walls) noexcept {
  // Each tile takes one bit from each draw, to make a random byte, and is open if that is at least
  // `walls`. The comparison runs from the lowest bit up, for all 64 tiles at once.
  Word open = ~Word{0};
  for (int bit = 0; bit < 8; ++bit) {
    const Word drawn = rng();
    open = (walls >> bit & 1) != 0 ? open & drawn : open | drawn;
  }
  return walls < 256 ? open : 0;
}

/// Both count the walls among a tile's eight neighbours, from 1 to 9.
struct CellularRule {
  /// An open tile turns to wall beside this many or more.
  int birth = 5;
  /// A wall stays beside this many or more.
  int survival = 4;
};

/// A full adder: the sum of three bits, for each of 64 tiles.
struct BitSum {
  BitSum() = default;
  BitSum(Word a, Word b, Word c) noexcept : low(a ^ b ^ c), high((a & b) | (c & (a ^ b))) {}

  Word low = 0;
  Word high = 0;
};

/// Sets each word of `to` to `decide(tiles, units, twos)`, where `tiles` is that word of `from`.
/// The number of open tiles in the 3x3 block round each tile is `units + 2 * twos`.
template <class Decide>
void for_each_block(const BitRows& from, BitRows& to, Decide decide) noexcept {
  constexpr int band = 128;  // rows, which stay in the cache from one column of words to the next
  const auto [width, height] = from.size();
  const std::ptrdiff_t stride = from.row(1) - from.row(0);
  const auto sum_along = [](const Word* at) {
    return BitSum(at[0] << 1 | at[-1] >> 63, at[0], at[0] >> 1 | at[1] << 63);
  };
  for (int top = 0, rows = 0; top < height; top += rows) {
    rows = smaller(band, height - top);
    for (std::ptrdiff_t x = 0; x < from.words(); ++x) {
      const Word inside = ~Word{0} >> (x + 1 == from.words() ? -width & 63 : 0);
      const Word* tiles = from.row(top) + x;
      Word* next = to.row(top) + x;
      BitSum above = top > 0 ? sum_along(tiles - stride) : BitSum();
      BitSum here = sum_along(tiles);
      for (int y = 0; y < rows; ++y, tiles += stride, next += stride) {
        const BitSum below = sum_along(tiles + stride);
        *next = inside & decide(*tiles, BitSum(above.low, here.low, below.low),
                                BitSum(above.high, here.high, below.high));
        above = here;
        here = below;
      }
    }
  }
}

/// Applies the rule to every tile of `from` at once. `to` is another BitRows of the same size.
/// A tile depends only on those next to it, so after n rounds the border affects only n tiles in.
inline void cellular_round(const BitRows& from, BitRows& to, CellularRule rule) noexcept {
  assert(&from != &to && from.size() == to.size());
  assert(rule.birth >= 1 && rule.birth <= 9 && rule.survival >= 1 && rule.survival <= 9);
  if (rule.birth == 5 && rule.survival == 4) {  // the usual rule is a plain majority of nine
    return for_each_block(from, to, [](Word /*tiles*/, BitSum units, BitSum twos) {
      return (twos.high & (units.low | units.high | twos.low)) |
             (units.low & units.high & twos.low);
    });
  }
  // Any other rule is a threshold on the open tiles of the block: 9 - survival for a wall, and
  // 10 - birth for an open tile. A bias brings both to 15, so that with a carry in of 1 the answer
  // is the carry out of a four-bit adder. Numbers are bit-sliced: one word for each binary digit.
  const auto digits = [](int number) {
    const auto digit = [&](int place) { return Word{0} - static_cast<Word>(number >> place & 1); };
    return std::array{digit(0), digit(1), digit(2), digit(3)};
  };
  const std::array<Word, 4> wall_bias = digits(rule.survival + 6);
  const std::array<Word, 4> bias_difference = digits((rule.survival + 6) ^ (rule.birth + 5));
  for_each_block(from, to, [wall_bias, bias_difference](Word tiles, BitSum units, BitSum twos) {
    const auto bias = [&](std::size_t place) {
      return wall_bias[place] ^ (bias_difference[place] & tiles);
    };
    const Word four = units.high & twos.low;
    Word carry = units.low | bias(0);
    carry = BitSum(units.high ^ twos.low, bias(1), carry).high;
    carry = BitSum(twos.high ^ four, bias(2), carry).high;
    return BitSum(twos.high & four, bias(3), carry).high;
  });
}

}  // namespace delvekit::detail
