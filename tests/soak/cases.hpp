// One case of the soak: a random plan, its levels for several seeds, and every check that applies.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "dice.hpp"

namespace soak {

enum class Kind : std::uint8_t { plain, applied, nested, floors, endless, flow, cyclic, topology };

struct KindInfo {
  std::string_view name;
  /// Its share of the cases. The costly kinds have less.
  int per_thousand;
};
inline constexpr std::array<KindInfo, 8> case_kinds{{{"A generator alone", 250},
                                                     {"With passes by `apply`", 60},
                                                     {"Nested", 300},
                                                     {"Floors", 50},
                                                     {"Windows of endless worlds", 20},
                                                     {"Flows", 45},
                                                     {"Cyclic", 25},
                                                     {"Mazes on topologies", 250}}};

struct Outcome {
  Kind kind = Kind::plain;
  std::string plan;
  /// None if the plan was refused, as it may rightly be.
  int levels = 0;
  /// Those that were also saved and loaded, or exported.
  int saved = 0;
  /// The first thing that was wrong, or "".
  std::string fault;
};

Outcome run_case(Dice& dice);

}  // namespace soak
