// The options of Cyclic. It is not among `Dungeons`, which suit any size, pass and wrapper, since
// it needs space and its room graph may not change.
#pragma once

#include <delvekit/world/cyclic.hpp>

#include "about.hpp"

namespace delvekit {

template <>
struct About<Cyclic> {
  static constexpr AlgorithmInfo info{
      "Cyclic", Family::dungeon,
      "Nested loops with a purpose: keys, shortcuts, hazards and a boss. A level with a plot."};

  static void options(Cyclic& cyclic, auto&& visit) {
    visit(OptionInfo{.name = "rooms",
                     .help = "How many rooms",
                     .least = Cyclic::fewest_rooms,
                     .most = 40,
                     .cost = 1},
          cyclic.rooms);
    visit(OptionInfo{.name = "locks",
                     .help = "How many locks, each with its key",
                     .least = 0,
                     .most = 6,
                     .cost = 2},
          cyclic.locks);
    const auto weigh = [&](std::string_view name, std::string_view help, int& weight) {
      visit(OptionInfo{name, help, 0, 10}, weight);
    };
    Patterns& it = cyclic.patterns;
    weigh("patterns.lock_first", "The weight of a lock that is seen before its key", it.lock_first);
    weigh("patterns.two_keys", "The weight of two arcs with a key on each", it.two_keys);
    weigh("patterns.way_back", "The weight of a short way that opens from its far end",
          it.way_back);
    weigh("patterns.false_goal", "The weight of a grand room that leads nowhere", it.false_goal);
    weigh("patterns.hidden_shortcut", "The weight of a short way that is secret",
          it.hidden_shortcut);
    weigh("patterns.danger", "The weight of a short way of hazards beside a long safe one",
          it.danger);
    weigh("patterns.gambit", "The weight of a detour past a guard to treasure", it.gambit);
    weigh("patterns.two_ways", "The weight of two arcs that are alike", it.two_ways);
    visit(OptionInfo{"width", "How wide passages and doors are", 1, 4}, cyclic.width);
  }
};

}  // namespace delvekit
