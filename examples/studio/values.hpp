// Values as people type them. Each reader takes the whole text or throws a Refusal.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <delvekit/core/geometry.hpp>
#include <delvekit/data/detail/spelling.hpp>

namespace studio {

namespace dk = delvekit;

/// What is wrong with the user's input, in one line. The library throws dk::Error for the rest.
struct Refusal : std::runtime_error {
  template <class... Parts>
  explicit Refusal(const Parts&... parts) : std::runtime_error(join(parts...)) {}

 private:
  template <class... Parts>
  static std::string join(const Parts&... parts) {
    std::string all;
    ((all += parts), ...);
    return all;
  }
};

/// A value as it was typed, and the name of its setting for messages.
struct Typed {
  std::string_view name;
  std::string_view text;

  [[nodiscard]] bool flag() const;
  [[nodiscard]] int whole() const;
  [[nodiscard]] int whole(int least, int most) const;
  /// A number or a word.
  [[nodiscard]] std::uint64_t seed() const;
  [[nodiscard]] double fraction() const;
  /// "60x40", or "60" for a square.
  [[nodiscard]] dk::Size size() const;
  /// "3,4".
  [[nodiscard]] dk::Point point() const;
  /// The place of the text among these names.
  [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;

  /// Throws "NAME is 'TEXT'; it must be WANTED".
  [[noreturn]] void refuse(std::string_view wanted) const;
};

using dk::detail::dashed;
using dk::detail::same_name;
using dk::detail::words_of;

/// Splits "name=text". A bare name stands for "name=true".
Typed assignment(std::string_view word);

/// "a, b or c".
std::string either(std::span<const std::string_view> names);

std::string text_of(dk::Point p);
std::string text_of(dk::Size size);

}  // namespace studio
