// A set of cells that can be searched in order, for the hunt of HuntAndKill.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/words.hpp>

namespace delvekit::detail {

/// A hierarchical bit set, which finds its next member without scanning the cells between. Layer 0
/// has a bit for each cell. Each layer above has a bit for each word below, set unless it is 0.
class CellSet {
 public:
  CellSet(int count, Arena arena) : words_(arena) {
    // Each layer has a spare bit, since `next` may look one place past the last.
    for (int bits = count; bits > 1 || layers_ == 0; ++layers_) {
      assert(layers_ < first_word_.size());
      bits = bits / 64 + 1;
      first_word_[layers_] = static_cast<int>(words_.size());
      words_.resize(first_word_[layers_] + bits);
    }
    words_.fill_bytes(0);
  }

  void insert(int cell) noexcept {
    for (std::size_t layer = 0; layer < layers_; ++layer, cell /= 64) {
      if (std::exchange(word(layer, cell), word(layer, cell) | bit(cell)) != 0) return;
    }
  }

  void erase(int cell) noexcept {
    for (std::size_t layer = 0; layer < layers_; ++layer, cell /= 64) {
      word(layer, cell) &= ~bit(cell);
      if (word(layer, cell) != 0) return;
    }
  }

  /// The first member from `cell` on, or else the first of all. The set must not be empty.
  int next(int cell) noexcept {
    std::size_t layer = 0;
    for (; layer < layers_; ++layer, cell = cell / 64 + 1) {
      if (const Word rest = word(layer, cell) >> (cell & 63); rest != 0) {
        cell += std::countr_zero(rest);
        break;
      }
    }
    if (layer == layers_) cell = 0;
    while (layer-- != 0) cell = cell * 64 + std::countr_zero(word(layer, cell * 64));
    return cell;
  }

 private:
  static Word bit(int index) noexcept { return Word{1} << (index & 63); }
  Word& word(std::size_t layer, int index) noexcept {
    return words_[first_word_[layer] + (index >> 6)];
  }

  Buffer<Word> words_;
  std::array<int, 5> first_word_{};
  std::size_t layers_ = 0;
};

}  // namespace delvekit::detail
