// Validation of options, in the same words for every algorithm.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>

#include "error.hpp"
#include "geometry.hpp"

namespace delvekit {

/// The most tiles that one grid may have.
inline constexpr std::int64_t max_tiles = std::int64_t{1} << 31;

/// Why no grid can have this size, if none can.
inline Problem validate_size(Size size) noexcept {
  if (size.width < 0 || size.height < 0) {
    return Error("a grid cannot be ", size, "; width and height must be 0 or more");
  }
  if (size.area() > max_tiles) {
    return Error("a ", size, " grid is past the limit of 2^31 tiles; use Endless for such a world");
  }
  return std::nullopt;
}

namespace detail {

/// Raises the error of `validate_size`, if there is one.
inline void require_possible(Size size) {
  if (const Problem problem = validate_size(size)) fail(*problem);
}

}  // namespace detail

/// A chain of conditions that remembers the first one broken:
///
///     return Requirements("Bsp").at_least("min_room", min_room, 3).fits(size, 5).problem();
class Requirements {
 public:
  /// `owner` opens each message.
  explicit Requirements(const char* owner) noexcept : owner_(owner) {}

  /// Any condition, with the parts of its message.
  template <class... Parts>
  Requirements& that(bool holds, Parts... message) noexcept {
    if (!holds) refuse(message...);
    return *this;
  }

  /// An option that is not set passes. `why` ends the message, as in " (min_room)".
  Requirements& at_least(const char* name, std::optional<int> value, std::int64_t least,
                         const char* why = "") noexcept {
    return that(!value || *value >= least, name, " is ", value.value_or(0),
                "; it must be at least ", least, why);
  }

  /// From `least` to `most`, both included.
  Requirements& within(const char* name, std::optional<int> value, int least, int most) noexcept {
    return that(!value || (*value >= least && *value <= most), name, " is ", value.value_or(0),
                "; it must be from ", least, " to ", most);
  }

  /// A fraction between two whole numbers.
  Requirements& fraction(const char* name, double value, int least, int most) noexcept {
    // -ffast-math lets a NaN pass any comparison, so its bits are tested.
    constexpr std::uint64_t exponent = std::uint64_t{0x7FF} << 52;
    const bool finite = (std::bit_cast<std::uint64_t>(value) & exponent) != exponent;
    return that(finite && value >= least && value <= most, name, " must be a number from ", least,
                " to ", most);
  }

  /// A fraction from 0 to 1.
  Requirements& chance(const char* name, double value) noexcept {
    return fraction(name, value, 0, 1);
  }

  /// The grid is at least `side` tiles each way. `why` ends the message, as in " for min_room".
  Requirements& fits(Size size, std::int64_t side, const char* why = "") noexcept {
    return that(size.width >= side && size.height >= side, "a ", size,
                " grid is too small; it must be at least ", side, "x", side, why);
  }

  /// The first condition that was broken, if any was.
  [[nodiscard]] Problem problem() const noexcept { return problem_; }

  /// Raises the problem, if there is one.
  void enforce() const {
    if (problem_) fail(*problem_);
  }

 private:
  template <class... Parts>
  DELVEKIT_COLD void refuse(Parts... message) noexcept {
    if (!problem_) problem_ = Error(owner_, ": ", message...);
  }

  const char* owner_;
  Problem problem_;
};

}  // namespace delvekit
