// Tiled's two forms hold the same named values. Each is listed once, and given to a function that
// writes it as an XML attribute or as a JSON member.
#pragma once

#include <concepts>
#include <string_view>
#include <utility>

#include <delvekit/io/writer.hpp>

namespace delvekit::detail {

/// Text is escaped as an `Escaped`, and a number is left as it is.
template <class Escaped, class Value>
auto escaped(const Value& value) {
  if constexpr (std::integral<Value>) {
    return value;
  } else {
    return Escaped{value};
  }
}

inline auto xml_attributes(Writer& out) {
  return [&out](std::string_view name, const auto& value) {
    out(" ", name, "=\"", escaped<XmlText>(value), "\"");
  };
}

/// `before` goes before the first of them.
inline auto json_members(Writer& out, const char* before = ", ") {
  return [&out, before](std::string_view name, const auto& value) mutable {
    out(std::exchange(before, ", "), "\"", name, "\": ", escaped<JsonText>(value));
  };
}

/// What a layer must say in JSON, or Tiled hides it.
inline constexpr std::string_view shown_layer =
    R"(, "x": 0, "y": 0, "opacity": 1, "visible": true)";

}  // namespace delvekit::detail
