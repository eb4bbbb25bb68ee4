// The options of Cyclic. It is not among `Dungeons`, which suit any small map and any endless
// world, since it needs space for its cycles and has locks of its own.
#pragma once

#include <delvekit/world/cyclic.hpp>

#include "about.hpp"

namespace delvekit {

template <>
struct About<Cyclic> {
  static constexpr AlgorithmInfo info{
      "Cyclic", Family::dungeon,
      "Nested cycles with locks, shortcuts and secrets. A level that seems designed."};

  static void options(Cyclic& cyclic, auto&& visit) {
    visit(OptionInfo{.name = "rooms",
                     .help = "How many rooms; by the map's area if not set",
                     .least = Cyclic::fewest_rooms,
                     .most = 40,
                     .cost = 1},
          cyclic.rooms);
    visit(OptionInfo{"locks", "How many locks; one for nine rooms if not set", 0, 8}, cyclic.locks);
    const auto weigh = [&](std::string_view name, std::string_view help, int& weight) {
      visit(OptionInfo{name, help, 0, 10}, weight);
    };
    Patterns& it = cyclic.patterns;
    weigh("patterns.lock_first", "The weight of a lock that is seen before its key", it.lock_first);
    weigh("patterns.two_keys", "Of a key on each arc", it.two_keys);
    weigh("patterns.way_back", "Of a short arc that opens from its far end", it.way_back);
    weigh("patterns.false_goal", "Of a grand room that leads nowhere", it.false_goal);
    weigh("patterns.hidden_shortcut", "Of a secret short arc", it.hidden_shortcut);
    weigh("patterns.danger", "Of a short arc of hazards", it.danger);
    weigh("patterns.gambit", "Of guarded treasure off the way", it.gambit);
    weigh("patterns.two_ways", "Of two arcs alike", it.two_ways);
    visit(OptionInfo{"width", "How wide the passages and doors are", 1, 3}, cyclic.width);
  }
};

}  // namespace delvekit
