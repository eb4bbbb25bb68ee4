// Reading a document, with messages that say where a wrong value is.
#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <delvekit/data/json_value.hpp>

namespace delvekit::detail {

inline std::string_view trimmed(std::string_view text) noexcept {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

/// The whole number that all of the text spells.
template <std::integral Number>
std::optional<Number> number_in(std::string_view text) noexcept {
  text = trimmed(text);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// Users' text for a message: on one line, and cut between characters if it is long.
inline std::string excerpt(std::string_view text, std::size_t longest = 40) {
  std::size_t length = text.size() < longest ? text.size() : longest;
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  std::string start(text.substr(0, length));
  for (char& c : start) c = static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  return length < text.size() ? start + "..." : start;
}

/// A value and its place. One that is missing is null.
///
/// With no exceptions to leave by, the first error is kept and reading goes on. A call that finds
/// an error returns a harmless value, and a loop over `items` ends.
class Node {
 public:
  Node(const JsonValue& json, Problem& problem, std::string place = {})
      : json_(&json), problem_(&problem), place_(std::move(place)) {}

  explicit operator bool() const noexcept { return static_cast<bool>(*json_); }
  const JsonValue* operator->() const noexcept { return json_; }
  const JsonValue& operator*() const noexcept { return *json_; }
  /// Such as "rooms[2].x"; empty for the document.
  [[nodiscard]] const std::string& place() const noexcept { return place_; }
  /// Whether any node of the document has found an error.
  [[nodiscard]] bool failed() const noexcept { return problem_->has_value(); }

  /// Another value in this place, or as a member of this one.
  [[nodiscard]] Node holding(const JsonValue& value) const { return {value, *problem_, place_}; }
  [[nodiscard]] Node member(std::string_view name, const JsonValue& value) const {
    return {value, *problem_, place_ + (place_.empty() ? "" : ".") + excerpt(name)};
  }

  Node operator[](std::string_view name) const {
    require(json_->kind == JsonValue::Kind::object, "an object");
    return member(name, (*json_)[name]);
  }

  /// Of a list, or 0 if it is missing.
  [[nodiscard]] std::size_t size() const {
    return require(json_->kind == JsonValue::Kind::list || !*json_, "a list") ? json_->items.size()
                                                                              : 0;
  }
  /// Calls `visit(node)` for each item of a list.
  template <std::invocable<const Node&> Visit>
  void items(Visit visit) const {  // NOLINT(misc-no-recursion)
    for (std::size_t i = 0, count = size(); i < count && !failed(); ++i) {
      visit(Node(json_->items[i], *problem_, place_ + '[' + std::to_string(i) + ']'));
    }
  }

  [[nodiscard]] std::string_view text() const {
    require(json_->kind == JsonValue::Kind::text, "a string");
    return json_->text;
  }

  [[nodiscard]] bool flag() const {
    require(json_->kind == JsonValue::Kind::flag, "true or false");
    return json_->text == "true";
  }

  [[nodiscard]] int whole(int least, int most) const {
    const std::optional<int> number = number_in<int>(json_->text);
    if (json_->kind == JsonValue::Kind::number && number && *number >= least && *number <= most) {
      return *number;
    }
    refuse("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    return least;
  }

  /// Returns `holds`.
  bool require(bool holds, std::string_view wanted) const {
    if (!holds) refuse(wanted);
    return holds;
  }

  /// "PLACE is VALUE; it must be WANTED".
  void refuse(std::string_view wanted) const {
    if (failed()) return;
    *problem_ = Error(short_place(), " is ", *json_ ? excerpt(json_->dump()) : "missing",
                      "; it must be ", wanted);
  }

  /// An error that has its place.
  void report(const Error& error) const {
    if (!failed()) *problem_ = error;
  }

  /// "PLACE: WHY".
  void report(std::string_view why) const {
    if (!failed()) *problem_ = Error(short_place(), ": ", why);
  }

 private:
  /// An Error is short, and the cure comes last.
  [[nodiscard]] std::string short_place() const {
    if (place_.size() > 90) return "..." + place_.substr(place_.size() - 90);
    return place_.empty() ? "the document" : place_;
  }

  const JsonValue* json_;
  Problem* problem_;
  std::string place_;
};

}  // namespace delvekit::detail
