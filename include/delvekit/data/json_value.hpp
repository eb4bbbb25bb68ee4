// A JSON document as plain data, for tools that build or look into a plan.
//
//     dk::JsonValue plan = dk::JsonValue::parse(R"({"generator": "bsp"})").value();
//     plan.set("size", dk::JsonValue::of_text("80x50"));
//
// nlohmann/json does the parsing, behind this type, so that no file of a game has to include it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <delvekit/core/result.hpp>

namespace delvekit {

// NOLINTNEXTLINE(misc-no-recursion): a document is at most `deepest` deep
struct JsonValue {
  enum class Kind : std::uint8_t { null, flag, number, text, list, object };

  /// How many lists and objects may lie one inside another.
  static constexpr std::size_t deepest = 64;

  Kind kind = Kind::null;
  /// A string's content, or a number or flag as it is spelled. 5.0 is "5", since some languages
  /// write every number so.
  std::string text{};
  /// Of a list, or the members of an object in their order.
  std::vector<JsonValue> items{};
  /// Its name, if it is a member of an object.
  std::string name{};

  /// UTF-8 text, which may have comments and a byte order mark. Two members with one name are an
  /// error, and so are more than `max_values` values in all.
  static Result<JsonValue> parse(std::string_view json, std::size_t max_values = SIZE_MAX);

  static JsonValue of_text(std::string_view text) { return {Kind::text, std::string(text)}; }
  static JsonValue of_flag(bool flag) { return {Kind::flag, flag ? "true" : "false"}; }
  static JsonValue of_whole(std::int64_t whole) { return {Kind::number, std::to_string(whole)}; }
  static JsonValue of_fraction(double fraction);
  static JsonValue of_list(std::vector<JsonValue> items = {}) {
    return {Kind::list, {}, std::move(items)};
  }
  static JsonValue of_object() { return {Kind::object}; }

  /// False for null.
  explicit operator bool() const noexcept { return kind != Kind::null; }
  /// Whether it is a flag, a number or a string.
  [[nodiscard]] bool is_scalar() const noexcept { return *this && kind < Kind::list; }
  /// The finite number that `text` spells, whatever the locale.
  [[nodiscard]] std::optional<double> fraction() const;

  /// Null if there is no such member.
  const JsonValue& operator[](std::string_view member) const noexcept;
  /// Adds or replaces a member of an object.
  JsonValue& set(std::string_view member, JsonValue value);

  /// On one line.
  [[nodiscard]] std::string dump() const;
  /// Indented, with a line for each part that fits one.
  [[nodiscard]] std::string pretty() const;

  /// Its own name does not count.
  bool operator==(const JsonValue& other) const noexcept;
};

}  // namespace delvekit
