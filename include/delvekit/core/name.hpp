// The names of markers and roles.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <string_view>

#include "error.hpp"

namespace delvekit {

/// A short name that holds its own text, so that it outlives what it was made from.
class Name {
 public:
  /// The most characters in a name. More is an error.
  static constexpr std::size_t longest = 31;

  Name() = default;
  /// From a literal, a `std::string` or a `std::string_view`.
  template <std::convertible_to<std::string_view> Text>
  Name(const Text& from) {
    const std::string_view text = from;
    if (text.size() > longest) fail("a name may have ", longest, " characters, not ", text.size());
    text.copy(text_.data(), longest);
  }

  [[nodiscard]] const char* c_str() const noexcept { return text_.data(); }
  [[nodiscard]] std::string_view view() const noexcept { return c_str(); }
  [[nodiscard]] bool empty() const noexcept { return text_.front() == 0; }
  friend bool operator==(const Name&, const Name&) = default;

 private:
  std::array<char, longest + 1> text_{};
};

}  // namespace delvekit
