// What a symbol in a map file stands for, and the words that say so:
//
//     wall          lock 2 group 1 on door          start, marker up on corridor
//
// The same words serve in --legend, under a text map, in a CSV cell, and as a class in Tiled.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <delvekit/core/layout.hpp>
#include <delvekit/core/tile.hpp>

namespace cli {

namespace dk = delvekit;

/// A cell that is no part of the map: wall in a level or a mask, and a space in a prefab.
inline constexpr dk::Tile outside{0xFE};

struct Spot {
  enum class Type : std::uint8_t { start, entrance, exit, lock, key, shortcut, marker };

  Type type = Type::start;
  /// Of a lock or a key.
  int kind = 0;
  /// Of a lock or a shortcut.
  int group = 0;
  /// Of a marker.
  std::string name{};
  /// Of a shortcut.
  dk::Direction opens_from{};

  /// Whether it may be wide.
  [[nodiscard]] bool is_gate() const { return type == Type::lock || type == Type::shortcut; }
};

struct Meaning {
  /// Without one, the cell keeps the tile that it has, or else is floor.
  std::optional<dk::Tile> tile{};
  std::vector<Spot> spots{};
  /// In a prefab, a character that is left for the plan to explain.
  std::string glyph{};
};

/// What `meaning_of` takes, for messages.
inline constexpr std::string_view meaning_words =
    "a kind of tile such as wall or floor, or else outside, decor, start, entrance, exit, goal, "
    "'lock N', 'key N', 'shortcut SIDE' or 'marker NAME'";

/// Nothing if these words are no meaning. Their case makes no difference.
std::optional<Meaning> meaning_of(std::string_view words);

/// The words that `meaning_of` reads back.
std::string words_for(const Meaning& meaning);

/// Whether a marker with this name can be put into words.
bool is_word(std::string_view name);

std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);
/// The parts between separators, trimmed, less those that are empty.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// The whole text as a whole number, also as scripts write one: "2.0", "2.000e+00".
std::optional<std::int64_t> whole_number(std::string_view text);
/// In quotes, and cut short if it is long.
std::string quote(std::string_view text);

}  // namespace cli
