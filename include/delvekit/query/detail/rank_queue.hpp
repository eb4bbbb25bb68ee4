// The priority queue of the searches that weigh their steps.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/inline.hpp>

namespace delvekit::detail {

/// A queue of items by rank, where no rank pushed is below the last one popped. It is a
/// hierarchical timing wheel (Varghese and Lauck), which compares no two items: a rank is read as
/// digits of base 64, and an item waits under the highest digit in which it differs from the last
/// rank popped. Of items pushed at that very rank, the newest comes out first.
class RankQueue {
 public:
  explicit RankQueue(Arena arena = {}) noexcept : entries_(arena), heads_(arena) {}

  /// Empties the queue and keeps its memory.
  void restart(std::uint64_t least_rank) {
    if (heads_.empty()) {
      heads_.resize(64 * used_.size());
      heads_.fill_bytes(0);
    }
    entries_.clear();
    used_ = {};
    rank_ = least_rank;
    spare_ = nothing;
  }

  DELVEKIT_INLINE void push(std::uint64_t rank, std::uint32_t item) {
    if (spare_ == nothing) add_spares();
    const std::uint32_t place = spare_;
    Entry& entry = entries_[place];
    spare_ = entry.next;
    entry.rank = rank;
    entry.item = item;
    file(place, rank);
  }

  /// Takes an item of the least rank, or returns false if there is none.
  bool pop(std::uint32_t& item) noexcept {
    while (used_[0] == 0) {
      if (!turn_wheel()) return false;
    }
    const auto digit = static_cast<unsigned>(std::countr_zero(used_[0]));
    const std::uint32_t place = heads_[digit];
    Entry& entry = entries_[place];
    heads_[digit] = entry.next;
    used_[0] ^= std::uint64_t{entry.next == nothing} << digit;
    entry.next = spare_;
    spare_ = place;
    rank_ = entry.rank;
    item = entry.item;
    return true;
  }

  /// Takes every item of the least rank, if there is any, and adds them to a list.
  void pop_all(Buffer<std::uint32_t>& items) {
    std::uint32_t item = 0;
    if (!pop(item)) return;
    items.push_back(item);
    const std::uint64_t slot = used_[0] & std::uint64_t{1} << (rank_ & 63);
    if (slot == 0) return;
    used_[0] ^= slot;
    const std::uint32_t first = heads_[rank_ & 63];
    Entry* entry = &entries_[first];
    for (; entry->next != nothing; entry = &entries_[entry->next]) items.push_back(entry->item);
    items.push_back(entry->item);
    entry->next = spare_;
    spare_ = first;
  }

  /// The rank of the last item popped.
  [[nodiscard]] std::uint64_t rank() const noexcept { return rank_; }

 private:
  static constexpr std::uint32_t nothing = 0xFFFFFFFF;

  struct Entry {
    std::uint64_t rank;
    std::uint32_t item;
    std::uint32_t next;
  };

  void file(std::uint32_t place, std::uint64_t rank) noexcept {
    if ((rank ^ rank_) < 64) return file(place, rank, 0);  // most items, with no sums
    file(place, rank, static_cast<unsigned>(63 - std::countl_zero(rank ^ rank_)) / 6);
  }

  DELVEKIT_INLINE void file(std::uint32_t place, std::uint64_t rank, unsigned level) noexcept {
    const auto digit = static_cast<unsigned>(rank >> (6 * level) & 63);
    std::uint32_t& head = heads_[64 * level + digit];
    // An unused slot's head is left over from before: this makes it `nothing` without a branch.
    entries_[place].next = head | (static_cast<std::uint32_t>(used_[level] >> digit & 1) - 1);
    head = place;
    used_[level] |= std::uint64_t{1} << digit;
  }

  /// Moves on to the next slot in use, and files its items under their lower digits.
  bool turn_wheel() noexcept {
    unsigned level = 1;
    while (used_[level] == 0) {
      if (++level == used_.size()) return false;
    }
    const auto digit = static_cast<unsigned>(std::countr_zero(used_[level]));
    used_[level] &= used_[level] - 1;
    std::uint32_t place = heads_[64 * level + digit];
    rank_ = entries_[place].rank >> (6 * level) << (6 * level);
    while (place != nothing) {
      const Entry entry = entries_[place];
      file(place, entry.rank);
      place = entry.next;
    }
    return true;
  }

  void add_spares() {
    const std::size_t first = entries_.size();
    entries_.resize(first + 64);
    for (std::size_t place = first + 64; place-- > first;) {
      entries_[place].next = spare_;
      spare_ = static_cast<std::uint32_t>(place);
    }
  }

  Buffer<Entry> entries_;
  /// The first entry under each digit of each level, and a bit for each that has any.
  Buffer<std::uint32_t> heads_;
  std::array<std::uint64_t, 11> used_{};
  std::uint64_t rank_ = 0;
  std::uint32_t spare_ = nothing;
};

}  // namespace delvekit::detail
