// Spells rows of tiles as text, two tiles at a time.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/core/geometry.hpp>

#include "terrain.hpp"

namespace delvekit::detail {

/// Each pair of kinds is spelled in advance; those with terrain only once a row has some, since
/// they are four fifths of the pairs.
class TileSpeller {
 public:
  /// For each kind, 12 bytes at most.
  using Spellings = std::array<std::string_view, tile_kinds.size()>;
  /// How many bytes past its end `spell` may write. A copy of fixed size is quicker than an exact
  /// one, and the next pair overwrites the excess.
  static constexpr std::size_t excess = 24;

  explicit TileSpeller(const Spellings& spellings) noexcept : spellings_(spellings) {
    spell_pairs(plain_kinds);
  }

  /// Gives the row to `spell`: this one, or a copy in `spare` with wall for what is no kind.
  const Tile* prepare(const Tile* row, Buffer<Tile>& spare) noexcept {
    if (are_ready(row, spare.size())) return row;
    for (std::size_t x = 0; x < spare.size(); ++x) {
      spare[x] = known(row[x]);
      if (kind_index(spare[x]) >= ready_) spell_pairs(kinds);
    }
    return spare.data();
  }

  [[nodiscard]] bool has_met_terrain() const noexcept { return ready_ > plain_kinds; }
  /// Of a row that has been prepared.
  [[nodiscard]] std::size_t most_bytes(std::size_t tiles) const noexcept {
    return (tiles + 1) / 2 * longest_;
  }

  /// Returns the end of what it wrote.
  char* spell(const Tile* row, std::size_t count, char* out) const noexcept {
    std::size_t x = 0;
    if (longest_ <= 4 && shortest_ == longest_) {
      for (const std::size_t length = longest_; x + 8 <= count; x += 8, out += 4 * length)
        copy_eight(row + x, length, out);
    }
    for (; x + 2 <= count; x += 2) {
      const std::size_t pair =
          static_cast<std::size_t>(row[x]) * kinds + static_cast<std::size_t>(row[x + 1]);
      const std::size_t length = lengths_[pair];
      std::memcpy(out, pairs_[pair].data(), excess);
      out += length;
    }
    return count % 2 == 0 ? out : out + spellings_[kind_index(row[count - 1])].copy(out, excess);
  }

 private:
  static constexpr std::size_t kinds = tile_kinds.size();

  void spell_pairs(std::size_t first_kinds) noexcept {
    ready_ = first_kinds;
    for (std::size_t first = 0; first < ready_; ++first) {
      for (std::size_t second = 0; second < ready_; ++second) {
        const std::size_t i = first * kinds + second;
        assert(spellings_[first].size() + spellings_[second].size() <= excess);
        pairs_[i] = {};
        std::size_t length = spellings_[first].copy(pairs_[i].data(), excess);
        length += spellings_[second].copy(pairs_[i].data() + length, excess);
        lengths_[i] = static_cast<std::uint8_t>(length);
        shortest_ = smaller(shortest_, length);
        longest_ = larger(longest_, length);
      }
    }
  }

  /// Whether each value is below `ready_`. Compilers turn the array into one vector.
  [[nodiscard]] bool are_ready(const Tile* row, std::size_t count) const noexcept {
    std::array<Tile, 16> greatest{};
    const auto take = [&](const Tile* tiles, std::size_t many) {
      for (std::size_t i = 0; i < many; ++i) greatest[i] = larger(greatest[i], tiles[i]);
    };
    if (count < greatest.size()) {
      take(row, count);
    } else {
      const Tile* const last = row + count - greatest.size();
      for (; row < last; row += greatest.size()) take(row, greatest.size());
      take(last, greatest.size());
    }
    Tile most{};
    for (const Tile lane : greatest) most = larger(most, lane);
    return static_cast<std::size_t>(most) < ready_;
  }

  /// For pairs that are all of one short length, as in JSON and with the library's tileset.
  DELVEKIT_INLINE void copy_eight(const Tile* tiles, std::size_t length, char* out) const noexcept {
    // Each odd byte becomes the number of the pair that it ends.
    const Word pairs = load_word(tiles) * (kinds << 8 | 1);
    const auto pair_at = [&](Word bytes) {
      return pairs_[static_cast<std::uint8_t>(bytes)].data();
    };
    std::memcpy(out, pair_at(pairs >> 8), 4);
    std::memcpy(out + length, pair_at(pairs >> 24), 4);
    std::memcpy(out + 2 * length, pair_at(pairs >> 40), 4);
    std::memcpy(out + 3 * length, pair_at(pairs >> 56), 4);
  }

  Spellings spellings_;
  /// The pairs of the kinds below this are spelled.
  std::size_t ready_ = 0;
  std::size_t shortest_ = excess;
  std::size_t longest_ = 0;
  std::array<std::array<char, excess>, kinds * kinds> pairs_;
  std::array<std::uint8_t, kinds * kinds> lengths_{};
};

}  // namespace delvekit::detail
