// What the text formats share: joining parts, escaping users' text, and spelling rows of tiles.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include <delvekit/core/buffer.hpp>
#include <delvekit/grid/rows.hpp>

namespace delvekit {

/// A note stored with an exported map, such as its seed.
struct Property {
  std::string_view name;
  std::string_view value;
};

namespace detail {

/// A name given twice would lose one of its values in most readers.
template <class Properties>
void require_distinct(const char* who, const Properties& properties) {
  for (std::size_t i = 0; i < properties.size(); ++i) {
    const std::string_view name = properties[i].name;
    if (name.empty()) fail(who, ": property ", i, " has no name");
    for (std::size_t j = 0; j < i; ++j) {
      if (properties[j].name == name) fail(who, ": two properties are named '", name, "'");
    }
  }
}

/// Users' text, to be written as the content of an XML element or attribute.
struct XmlText {
  std::string_view text;
};

/// Users' text, to be written as a JSON string with its quotes.
struct JsonText {
  std::string_view text;
};

/// A number below 256, to be written as two hexadecimal digits.
struct HexByte {
  int value = 0;
};

/// The length of the well-formed UTF-8 character that opens a text, or 0 if none does.
constexpr std::size_t character_length(std::string_view text) noexcept {
  const auto byte = [&](std::size_t i) { return i < text.size() ? text[i] & 0xFF : 0; };
  const int lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  // The second byte rules out overlong forms, surrogates and what lies past U+10FFFF.
  if (byte(1) < (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80)) return 0;
  if (byte(1) > (lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF)) return 0;
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  for (std::size_t i = 2; i < length; ++i) {
    if ((byte(i) & 0xC0) != 0x80) return 0;
  }
  return length;
}

/// Builds a document: `out("<a x=\"", 5, "\">", XmlText{name})`.
class Writer {
 public:
  template <class... Parts>
  Writer& operator()(const Parts&... parts) {
    (add(parts), ...);
    return *this;
  }

  /// Writes `[`, then `write(item)` for each item on a line of its own, then `]`.
  template <class Items, class Write>
  void json_array(std::string_view indent, const Items& items, Write write) {
    const char* before = "\n";
    add("[");
    for (const auto& item : items) {
      (*this)(std::exchange(before, ",\n"), indent, "  ");
      write(item);
    }
    if (*before == ',') (*this)("\n", indent);
    add("]");
  }

  /// Writes each tile as the spelling of its kind, of 12 bytes at most, and `between` between rows.
  template <ReadableGrid G>
  void tiles(const G& grid, const std::array<std::string, tile_kinds.size()>& spellings,
             std::string_view between) {
    // Two tiles at a time, each pair one copy of a fixed size that the next pair overlaps.
    constexpr std::size_t kinds = tile_kinds.size();
    constexpr std::size_t room = 24;
    std::array<std::array<char, room>, kinds * kinds> pairs{};
    std::array<std::size_t, kinds * kinds> lengths{};
    std::size_t longest = 0;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      lengths[i] = (spellings[i / kinds] + spellings[i % kinds]).copy(pairs[i].data(), room);
      longest = larger(longest, lengths[i]);
    }

    const Size size = size_of(grid);
    Buffer<Tile> spare(size.width, Arena{});
    const std::size_t most = (spare.size() + 1) / 2 * longest + between.size();
    Buffer<char> line(most + room, Arena{});
    // With some to spare, so that what follows seldom moves the whole text.
    text_.reserve(text_.size() + (most + most / 8) * static_cast<std::size_t>(size.height) + 1024);
    for (int y = 0; y < size.height; ++y) {
      if (y > 0) add(between);
      const Tile* tile = delvekit::read_row(grid, {0, y}, spare);
      const Tile* const end = tile + size.width;
      char* out = line.data();
      const auto spell_pairs = [&](auto bytes) {
        for (; end - tile >= 2; tile += 2) {
          const auto i = static_cast<std::size_t>(tile[0]) * kinds + static_cast<unsigned>(tile[1]);
          std::memcpy(out, pairs[i].data(), bytes);
          out += lengths[i];
        }
      };
      if (longest <= 4) spell_pairs(std::integral_constant<std::size_t, 4>{});
      spell_pairs(std::integral_constant<std::size_t, room>{});
      text_.append(line.data(), static_cast<std::size_t>(out - line.data()));
      if (tile != end) add(spellings[static_cast<std::size_t>(*tile)]);
    }
  }

  /// Takes back the last bytes.
  void drop(std::size_t count) { text_.resize(text_.size() - count); }
  [[nodiscard]] std::string_view text() const noexcept { return text_; }
  [[nodiscard]] std::string take() noexcept { return std::move(text_); }

 private:
  static constexpr std::string_view replacement = "\xEF\xBF\xBD";

  void add(std::string_view part) { text_ += part; }
  template <std::integral Number>
  void add(Number number) {
    text_ += std::to_string(number);
  }

  void add(HexByte part) {
    for (const int digit : {part.value >> 4, part.value & 15}) text_ += "0123456789abcdef"[digit];
  }

  void add(XmlText part) {
    for_each_character(part.text, [&](std::string_view character) {
      const char first = character.front();
      if (std::string_view("&<>\"'\t\n\r").find(first) != std::string_view::npos) {
        (*this)("&#", int{first}, ";");
      } else {
        // XML has no way to write these, not even as references.
        const bool banned =
            (first & 0xE0) == 0 || character == "\xEF\xBF\xBE" || character == "\xEF\xBF\xBF";
        add(banned ? replacement : character);
      }
    });
  }

  void add(JsonText part) {
    add("\"");
    for_each_character(part.text, [&](std::string_view character) {
      const char first = character.front();
      if ((first & 0xE0) == 0) {
        (*this)("\\u00", HexByte{first});
      } else {
        (*this)(first == '"' || first == '\\' ? "\\" : "", character);
      }
    });
    add("\"");
  }

  /// A byte that is not UTF-8 is visited as U+FFFD, since it would spoil the whole document.
  template <class Visit>
  static void for_each_character(std::string_view text, Visit visit) {
    while (!text.empty()) {
      const std::size_t length = character_length(text);
      visit(length == 0 ? replacement : text.substr(0, length));
      text.remove_prefix(larger<std::size_t>(length, 1));
    }
  }

  std::string text_;
};

}  // namespace detail

}  // namespace delvekit
