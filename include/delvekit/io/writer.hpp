// What the text formats share: joining parts, escaping users' text, and writing rows of tiles.
#pragma once

#include <array>
#include <cassert>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/held.hpp>
#include <delvekit/grid/rows.hpp>

#include "detail/tile_speller.hpp"
#include "property.hpp"

namespace delvekit {

namespace detail {

/// A name given twice would lose one of its values in most readers.
template <class Properties>
void require_distinct(const char* who, const Properties& properties) {
  for (std::size_t i = 0; i < properties.size(); ++i) {
    const std::string_view name = properties[i].name;
    if (name.empty()) fail(who, ": property ", i, " has no name");
    for (std::size_t j = 0; j < i; ++j) {
      if (std::string_view(properties[j].name) == name)
        fail(who, ": two properties are named '", name, "'");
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

/// A number to be written with at most so many decimal places, and no zeros at its end.
struct Decimal {
  double value = 0;
  int places = 0;
};

/// A number below 10^15 that is spelled once, to be written many times.
class Numeral {
 public:
  explicit Numeral(std::int64_t number) noexcept {
    char* const first = digits_.data();
    length_ =
        static_cast<std::uint8_t>(std::to_chars(first, first + digits_.size(), number).ptr - first);
  }

 private:
  friend class Writer;

  std::array<char, 15> digits_{};
  std::uint8_t length_ = 0;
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

/// A part that needs no escapes, so that room for several can be made at once.
template <class T>
concept PlainPart =
    std::integral<T> || std::same_as<T, Numeral> || std::convertible_to<const T&, std::string_view>;

/// Builds a document: `out("<a x=\"", 5, "\">", XmlText{name})`.
class Writer {
 public:
  template <class... Parts>
  DELVEKIT_INLINE Writer& operator()(const Parts&... parts) {
    if constexpr ((PlainPart<Parts> && ...)) {
      char* const first = make_room((most_bytes(parts) + ...));
      char* next = first;
      ((next = copy(parts, next)), ...);
      length_ += static_cast<std::size_t>(next - first);
    } else {
      (add(parts), ...);
    }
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

  /// Writes each tile as the spelling of its kind, and `between` between rows. Returns whether any
  /// of them is terrain.
  template <ReadableGrid G>
  bool tiles(const G& grid, const TileSpeller::Spellings& spellings, std::string_view between) {
    TileSpeller speller(spellings);
    const Size size = size_of(grid);
    Buffer<Tile> spare(size.width, Arena{});
    // An eighth more, so that the rest of the document seldom forces a reallocation.
    const std::size_t most = speller.most_bytes(spare.size()) + between.size();
    reserve((most + most / 8) * static_cast<std::size_t>(size.height));
    for (int y = 0; y < size.height; ++y) {
      if (y > 0) add(between);
      const Tile* const row = speller.prepare(delvekit::read_row(grid, {0, y}, spare), spare);
      char* const first = make_room(speller.most_bytes(spare.size()) + TileSpeller::excess);
      length_ += static_cast<std::size_t>(speller.spell(row, spare.size(), first) - first);
    }
    return speller.has_met_terrain();
  }

  /// Puts `part` in place of the `count` bytes that were written at `place`.
  void replace(std::size_t place, std::size_t count, std::string_view part) {
    assert(place + count <= length_);
    text_.replace(place, count, part);
    length_ += part.size() - count;
  }

  /// Prepares for about this many more bytes.
  void reserve(std::size_t count) { text_.reserve(length_ + count + 1024); }

  /// Takes back the last bytes.
  void drop(std::size_t count) noexcept {
    assert(count <= length_);
    length_ -= count;
  }

  [[nodiscard]] std::string_view text() const noexcept { return {text_.data(), length_}; }
  [[nodiscard]] std::string take() {
    text_.resize(std::exchange(length_, 0));
    return std::move(text_);
  }

 private:
  static constexpr std::string_view replacement = "\xEF\xBF\xBD";
  static constexpr std::size_t longest_number = 20;

  /// Where the next `count` bytes go. It is quicker than a `std::string::append` for each part.
  DELVEKIT_INLINE char* make_room(std::size_t count) {
    if (text_.size() - length_ < count) text_.resize(length_ + count + 512);
    return text_.data() + length_;
  }

  DELVEKIT_INLINE static std::size_t most_bytes(std::string_view part) noexcept {
    return part.size();
  }
  DELVEKIT_INLINE static std::size_t most_bytes(const Numeral& part) noexcept {
    return sizeof part;
  }
  static std::size_t most_bytes(std::integral auto /*part*/) noexcept { return longest_number; }

  /// Each returns the end of what it wrote.
  DELVEKIT_INLINE static char* copy(std::string_view part, char* out) noexcept {
    return out + part.copy(out, part.size());
  }
  DELVEKIT_INLINE static char* copy(const Numeral& part, char* out) noexcept {
    const std::size_t length = part.length_;
    std::memcpy(out, &part, sizeof part);
    return out + length;
  }
  static char* copy(std::integral auto part, char* out) noexcept {
    return std::to_chars(out, out + longest_number, part).ptr;
  }

  DELVEKIT_INLINE void add(const PlainPart auto& part) { (*this)(part); }

  void add(Decimal part) {
    std::int64_t unit = 1;
    for (int place = 0; place < part.places; ++place) unit *= 10;
    const double size = part.value < 0 ? -part.value : part.value;
    const std::int64_t units =
        (static_cast<std::int64_t>(2 * size * static_cast<double>(unit)) + 1) / 2;
    if (part.value < 0 && units != 0) add("-");
    add(units / unit);
    if (units % unit == 0) return;
    // A leading 1 keeps the fraction's zeros, and then becomes the point.
    const std::size_t point = length_;
    add(unit + units % unit);
    text_[point] = '.';
    while (text_[length_ - 1] == '0') --length_;
  }

  void add(HexByte part) {
    for (const int digit : {part.value >> 4, part.value & 15})
      add(std::string_view(&"0123456789abcdef"[digit], 1));
  }

  void add(XmlText part) {
    for_each_special(part.text, [&](std::string_view character) {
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
    for_each_special(part.text, [&](std::string_view character) {
      const char first = character.front();
      if ((first & 0xE0) == 0) {
        (*this)("\\u00", HexByte{first});
      } else {
        (*this)(first == '"' || first == '\\' ? "\\" : "", character);
      }
    });
    add("\"");
  }

  /// Writes letters and digits as they are, and visits each other character. A byte that is not
  /// UTF-8 is visited as U+FFFD, since it would spoil the whole document.
  template <class Visit>
  void for_each_special(std::string_view text, Visit visit) {
    const auto is_plain = [](char c) {
      return (c > '>' && c <= 'z' && c != '\\') || (c > '\'' && c < '<');
    };
    for (;;) {
      std::size_t plain = 0;
      while (plain < text.size() && is_plain(text[plain])) ++plain;
      add(text.substr(0, plain));
      text.remove_prefix(plain);
      if (text.empty()) return;
      const std::size_t length = character_length(text);
      visit(length == 0 ? replacement : text.substr(0, length));
      text.remove_prefix(larger<std::size_t>(length, 1));
    }
  }

  /// The first `length_` bytes are written, and the rest is room.
  std::string text_;
  std::size_t length_ = 0;
};

/// As a JSON object.
template <class Properties>
void write_properties(Writer& out, const Properties& properties) {
  const char* before = "";
  out("{");
  for (const Property& property : properties) {
    out(std::exchange(before, ", "), JsonText{property.name}, ": ", JsonText{property.value});
  }
  out("}");
}

}  // namespace detail

}  // namespace delvekit
