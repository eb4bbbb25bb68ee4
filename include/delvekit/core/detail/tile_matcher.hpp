// Whether tiles are in a set, for a word of them at a time.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/core/tile.hpp>

#include "wide_words.hpp"

namespace delvekit::detail {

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
