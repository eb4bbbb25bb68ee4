// Chooses the patterns of a level, and shares its rooms out among them.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/sort.hpp>
#include <delvekit/core/random.hpp>
#include <delvekit/world/cycles.hpp>

namespace delvekit::detail {

constexpr int locks_of(Pattern pattern) noexcept {
  return pattern == Pattern::lock_first ? 1 : pattern == Pattern::two_keys ? 2 : 0;
}

/// Whether it works only where the player has no way round it, and so cannot come from behind.
constexpr bool has_direction(Pattern pattern) noexcept { return pattern <= Pattern::false_goal; }

/// Enough to build it even where it can share no room with the cycle round it.
constexpr int least_rooms(Pattern pattern) noexcept {
  using enum Pattern;
  return pattern == two_keys || pattern == false_goal || pattern == danger ? 5 : 4;
}

constexpr std::int64_t least_rooms(const Patterns& patterns, int locks) noexcept {
  const int pairs = patterns.two_keys > 0 ? locks / 2 : 0;
  return std::int64_t{pairs} * least_rooms(Pattern::two_keys) +
         std::int64_t{locks - 2 * pairs} * least_rooms(Pattern::lock_first);
}

class CyclePlan {
 public:
  /// The entrance and the boss's room, which no cycle adds.
  static constexpr int end_rooms = 2;
  /// With fewer, some patterns could not be built.
  static constexpr int fewest_rooms = end_rooms + 5;

  struct Entry {
    Pattern pattern;
    /// How many it adds.
    int rooms;
  };

  CyclePlan(const Patterns& patterns, int rooms, int locks, Rng& rng, Arena arena)
      : weights_(patterns.weights()), rng_(rng), cycles_(arena), left_(rooms - end_rooms) {
    while (locks > 0) {
      [[maybe_unused]] const bool added = add([&](Pattern it) {
        const int rest = locks - locks_of(it);
        return rest >= 0 && rest < locks && least_rooms(it) + least_rooms(patterns, rest) <= left_;
      });
      assert(added);
      locks -= locks_of(cycles_.back().pattern);
    }
    const auto fits = [&](Pattern it) { return locks_of(it) == 0 && least_rooms(it) <= left_; };
    if (cycles_.empty()) add(fits);
    side_rooms_ = smaller(left_, (rooms + rng.below(8)) / 8);
    left_ -= side_rooms_;
    while (add(fits)) continue;
    for (; left_ > 0; --left_) ++cycles_[rng.below(cycles_.size())].rooms;
    put_in_order();
  }

  /// In the order of building. A cycle can nest only in one that is before it.
  [[nodiscard]] const Buffer<Entry>& cycles() const noexcept { return cycles_; }
  /// Dead ends, which are in no cycle.
  [[nodiscard]] int side_rooms() const noexcept { return side_rooms_; }

 private:
  /// Draws one of the patterns that are allowed, if any has a weight.
  bool add(auto is_allowed) {
    std::array<int, 8> odds{};
    int total = 0;
    for (std::size_t i = 0; i < odds.size(); ++i) {
      if (weights_[i] == 0 || !is_allowed(static_cast<Pattern>(i))) continue;
      odds[i] = larger(1, weights_[i] * 1024 / (1 + 3 * uses_[i]));
      total += odds[i];
    }
    if (total == 0) return false;
    std::size_t chosen = 0;
    for (int roll = rng_.below(total); roll >= odds[chosen]; ++chosen) roll -= odds[chosen];
    ++uses_[chosen];
    const auto pattern = static_cast<Pattern>(chosen);
    cycles_.push_back({pattern, least_rooms(pattern)});
    left_ -= least_rooms(pattern);
    return true;
  }

  /// The first stays first, so that the boss is behind its lock. Those that have a direction come
  /// next, as the others leave no way that the player must take.
  void put_in_order() {
    Slice<Entry> rest(cycles_.data() + 1, cycles_.size() - 1);
    rng_.shuffle(rest);
    sort_by(cycles_, [](const Entry& it) { return has_direction(it.pattern) ? 0 : 1; });
  }

  std::array<int, 8> weights_;
  std::array<int, 8> uses_{};
  Rng& rng_;
  Buffer<Entry> cycles_;
  int left_;
  int side_rooms_ = 0;
};

}  // namespace delvekit::detail
