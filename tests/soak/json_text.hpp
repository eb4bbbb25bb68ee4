// Writes the text of a plan. No text that the soak draws needs escaping.
#pragma once

#include <string>
#include <string_view>

#include <delvekit/data/json_value.hpp>
#include <delvekit/io/text.hpp>

#include "dice.hpp"

namespace soak {

/// The text of one value.
struct Json {
  std::string text;

  [[nodiscard]] bool has(std::string_view word) const {
    return text.find(word) != std::string::npos;
  }
};

inline Json json_of(Json value) { return value; }
inline Json json_of(bool flag) { return {flag ? "true" : "false"}; }
inline Json json_of(int whole) { return {std::to_string(whole)}; }
inline Json json_of(double fraction) { return {dk::JsonValue::of_fraction(fraction).text}; }
inline Json json_of(std::string_view word) { return {'"' + std::string(word) + '"'}; }
inline Json json_of(const char* word) { return json_of(std::string_view(word)); }

class List {
 public:
  List& add(const auto& item) {
    items_ += (items_.empty() ? "" : ", ") + json_of(item).text;
    return *this;
  }
  friend Json json_of(const List& list) { return {'[' + list.items_ + ']'}; }

 private:
  std::string items_;
};

class Object {
 public:
  Object() = default;
  /// A step.
  explicit Object(std::string_view type) { set("type", type); }

  Object& set(std::string_view name, const auto& value) {
    members_ += (members_.empty() ? "" : ", ") + json_of(name).text + ": " + json_of(value).text;
    return *this;
  }
  friend Json json_of(const Object& object) { return {'{' + object.members_ + '}'}; }

 private:
  std::string members_;
};

inline Json point_json(dk::Point p) { return json_of(List().add(p.x).add(p.y)); }
inline Json size_json(dk::Size size) {
  return json_of(std::to_string(size.width) + 'x' + std::to_string(size.height));
}

/// Each row ends in a line feed.
inline Json rows_json(std::string_view rows) {
  List list;
  for (; !rows.empty(); rows.remove_prefix(rows.find('\n') + 1))
    list.add(rows.substr(0, rows.find('\n')));
  return json_of(list);
}

}  // namespace soak
