// Which characters stand for which tiles in a text map.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <delvekit/core/held.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/core/tile.hpp>

#include "detail/terrain.hpp"

namespace delvekit {

namespace detail {

/// The first UTF-8 character of a text that is not empty.
constexpr std::string_view first_character(std::string_view text) noexcept {
  std::size_t length = 1;
  while (length < text.size() && length < 4 && (text[length] & 0xC0) == 0x80) ++length;
  return {text.data(), length};
}

/// Whether what `first_character` gave has as many bytes as its first one announces.
constexpr bool is_whole_character(std::string_view character) noexcept {
  const auto lead = static_cast<unsigned char>(character.front());
  if (lead < 0xC2 || lead > 0xF4) return lead < 0x80 && character.size() == 1;
  return character.size() == (lead < 0xE0 ? 2U : (lead < 0xF0 ? 3U : 4U));
}

/// Stray bytes would run into their neighbours in a row, and a byte order mark would be skipped.
constexpr bool is_plain_utf8(std::string_view text) noexcept {
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    if (!is_whole_character(character) || character == "\xEF\xBB\xBF") return false;
    text.remove_prefix(character.size());
  }
  return true;
}

}  // namespace detail

/// Each entry is one or more UTF-8 characters. The first is written, and any of them is read, so
/// `{.wall = "@T"}` reads both as wall. A letter is read in either case unless both cases are used.
///
/// Kinds may share a character. It is read as the first of them, but an entry that is still the
/// default gives way to a kind of terrain that was given its character, as in `{.water = ":"}`.
struct Legend {
  Text wall = "#";
  Text floor = ".";
  Text corridor = ",";
  Text door = "+";
  Text hole = ":";
  Text water = "~";
  Text shallows = ";";
  Text lava = "^";
  Text bridge = "=";
  Text plants = "%";
  Text secret_door = "!";

  [[nodiscard]] constexpr std::string_view operator[](Tile tile) const noexcept {
    return *detail::entry_for(tile, &wall, &floor, &corridor, &door, &hole, &water, &shallows,
                              &lava, &bridge, &plants, &secret_door);
  }

  /// Why this legend cannot be used, if it cannot.
  [[nodiscard]] Problem validate() const noexcept {
    Requirements all("Legend");
    for (const Tile tile : tile_kinds) {
      const std::string_view entry = (*this)[tile];
      const char* const name = detail::tile_names[detail::kind_index(tile)];
      all.that(!entry.empty() && entry.find_first_of("\r\n") == std::string_view::npos, name,
               " must have a character, and no line break")
          .that(detail::is_plain_utf8(entry), name, " must be UTF-8, with no byte order mark");
    }
    return all.problem();
  }
};

namespace detail {

/// Whether the legend has anything but the default for this kind.
constexpr bool is_chosen(const Legend& legend, Tile tile) noexcept {
  return legend[tile] != std::string_view(&"#.,+:~;^=%!"[kind_index(tile)], 1);
}

}  // namespace detail

}  // namespace delvekit
