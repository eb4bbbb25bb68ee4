// Letters of 3x5 dots, for the labels in a picture of pixels.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <delvekit/core/geometry.hpp>

namespace delvekit::detail {

inline constexpr Size letter_size{3, 5};

/// Whether a character has this dot. Letters are capitals, and what the font lacks is a '?'.
constexpr bool has_dot(char character, Point dot) noexcept {
  constexpr std::string_view known = "? -_.'0123456789abcdefghijklmnopqrstuvwxyz";
  // An octal digit for each row, from the top.
  constexpr std::array<std::uint16_t, known.size()> rows{
      061202, 000000, 000700, 000007, 000002, 022000, 075557, 026227, 061247, 061216, 055711,
      074616, 034757, 071222, 075757, 075716, 025755, 065656, 034443, 065556, 074647, 074644,
      034553, 055755, 072227, 011152, 055655, 044447, 057755, 065555, 025552, 065644, 025563,
      065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};
  if (character >= 'A' && character <= 'Z') character = static_cast<char>(character - 'A' + 'a');
  const std::size_t index = known.find(character);
  return (rows[index < known.size() ? index : 0] >> (14 - 3 * dot.y - dot.x) & 1) != 0;
}

}  // namespace delvekit::detail
