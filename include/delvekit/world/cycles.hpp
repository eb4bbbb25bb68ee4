// The cycles that Cyclic is made of: two arcs between two rooms, and a reason for having both.
//
//           short arc
//     from ----------- to      The idea is Joris Dormans's, from the game Unexplored.
//       \             /
//        o --- o --- o   long arc
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <delvekit/core/layout.hpp>

namespace delvekit {

/// What a cycle does to a player who comes to its room `from`.
enum class Pattern : std::uint8_t {
  lock_first,       ///< they pass a lock, go round for its key, and come back by a shortcut
  two_keys,         ///< each arc holds a key, and the way on takes both
  way_back,         ///< they go by the long arc. The short one opens from its far end
  false_goal,       ///< the short arc ends in a grand room, whose other door opens from behind
  hidden_shortcut,  ///< the short arc is secret
  danger,           ///< the short arc is all hazards, and the long one is safe
  gambit,           ///< the long arc leads past a guard to treasure, and may be left alone
  two_ways,         ///< the arcs are alike, and either will do
};

/// The enumerator's own name.
constexpr std::string_view name_of(Pattern pattern) noexcept {
  constexpr std::array names{"lock_first",      "two_keys", "way_back", "false_goal",
                             "hidden_shortcut", "danger",   "gambit",   "two_ways"};
  return names[static_cast<std::size_t>(pattern) % names.size()];
}

/// How often each pattern is chosen, from 0 to 1000. The first two share out the locks, and the
/// others the rooms that are left. One that a level has already is less likely to come again.
struct Patterns {
  int lock_first = 3;
  int two_keys = 2;
  int way_back = 2;
  int false_goal = 2;
  int hidden_shortcut = 2;
  int danger = 3;
  int gambit = 2;
  int two_ways = 1;

  /// In the order of `Pattern`.
  [[nodiscard]] constexpr std::array<int, 8> weights() const noexcept {
    return {lock_first, two_keys, way_back, false_goal, hidden_shortcut, danger, gambit, two_ways};
  }
};

/// One cycle of a flow. Rooms are known by their index.
struct Cycle {
  Pattern pattern = Pattern::two_ways;
  /// Where the arcs part and meet. In the two patterns with locks, `to` has the locked door.
  int from = no_room;
  int to = no_room;
  /// The rooms between the two, from `from` on, less those of the cycles that are nested in it.
  List<int> short_arc{};
  List<int> long_arc{};
  /// The index of the cycle on one of whose ways it was put, or -1 for the first.
  int parent = -1;
};

}  // namespace delvekit
