// What passes between JavaScript and C++; lib/wasm.js is the other side. A level crosses whole, in
// either direction, so JavaScript holds no pointer and has nothing to free.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <delvekit/data/json_value.hpp>
#include <studio/style.hpp>

namespace js {

namespace dk = delvekit;
using Json = dk::JsonValue;

/// The parts of a request, which those of the reply then replace.
struct Wire {
  /// A request is JSON. A reply is JSON or the text of a file, or what was wrong.
  std::string text;
  /// Tiles, pixels or 32-bit numbers.
  std::string bytes;
  /// The size of a level, its layout and its order. Only the size is JavaScript's to read.
  std::string rest;

  void put(const studio::Level& level);
  [[nodiscard]] studio::Level level() const;

  /// Puts the pixels, and returns the size as an object.
  Json put(const dk::Image& image);

  template <class T>
  void put(const std::vector<T>& numbers) {
    bytes.assign(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T));
  }
};

/// A member of a request.
studio::Typed typed(const Json& request, std::string_view name);
/// `request.look`, but for its "solution".
studio::Style style_of(const Json& request);
bool wants_solution(const Json& request);

Json object(std::initializer_list<std::pair<std::string_view, Json>> members);
/// "#rrggbb".
Json css(dk::Color color);

Json list(const auto& items, auto describe) {
  Json json = Json::of_list();
  for (const auto& item : items) json.items.push_back(describe(item));
  return json;
}

}  // namespace js
