// One case of the soak: random sizes and options, a level or a few, and every check that applies.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "dice.hpp"

namespace soak {

enum class Kind : std::uint8_t { plain, passes, recipe, locks, shaped, floors, endless, nested };
inline constexpr std::array<std::string_view, 8> kind_names{
    "plain", "passes", "recipe", "locks", "shaped", "floors", "endless", "nested"};

struct Outcome {
  Kind kind = Kind::plain;
  /// False if the size or options were refused, as they may rightly be.
  bool made = false;
  std::int64_t tiles = 0;
  /// The first thing that was wrong, or "".
  std::string fault;
};

Outcome run_case(Dice& dice);

}  // namespace soak
