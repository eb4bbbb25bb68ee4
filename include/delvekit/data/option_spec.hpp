// What a generator or a pass takes, as data. It is made from `About<>`, and gives the reader of
// plans, their JSON Schema, the command's help and the manual's tables.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <delvekit/catalog/about.hpp>

#include "json_value.hpp"

namespace delvekit {

/// How an option is written in a plan.
enum class OptionKind : std::uint8_t {
  flag,
  whole,
  fraction,
  choice,     ///< one of `OptionInfo::choices`
  point,      ///< [3, 5]
  size,       ///< "60x40"
  rect,       ///< [x, y, width, height]
  far_point,  ///< "-300,500", of 64 bits each
  seed,       ///< a number or a word
  name,       ///< text of at most 31 bytes
  character,
  text,
  map,        ///< rows of text, or the name of a file
  mask,       ///< "circle", or a map
  drawing,    ///< a map with the characters of a prefab
  score,      ///< the name of one in the registry
  generator,  ///< a name, or an object with a "type" and options
  pass,
  topology,
  record,  ///< an object with `members`. Any other value stands for its first member
};

// NOLINTNEXTLINE(misc-no-recursion): no type holds itself
struct OptionSpec {
  OptionInfo info{};
  OptionKind kind = OptionKind::flag;
  /// Whether it is a list of that kind.
  bool is_list = false;
  /// Whether it may be "auto", for the algorithm to choose.
  bool is_optional = false;
  /// Its default, or null if that is "auto", empty or too much to spell.
  JsonValue usual{};
  /// Of a record.
  std::vector<OptionSpec> members{};

  /// What it takes, in words: "3 to 12", "water, lava or chasm", "a list of points". The top of a
  /// range is only what is usually useful.
  [[nodiscard]] std::string range() const;
};

}  // namespace delvekit
