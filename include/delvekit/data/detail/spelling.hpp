// Names and values as people type them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "node.hpp"

namespace delvekit::detail {

constexpr bool is_capital(char c) noexcept { return c >= 'A' && c <= 'Z'; }
constexpr char lower_case(char c) noexcept { return is_capital(c) ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) noexcept { return lower_case(c) >= 'a' && lower_case(c) <= 'z'; }

/// Without its case and its inner punctuation.
inline std::string plain_name(std::string_view name) {
  std::string kept;
  for (const char c : trimmed(name)) {
    if (kept.empty() || (c != '-' && c != '_' && c != '.')) kept += lower_case(c);
  }
  return kept;
}

/// RoomPacker, room-packer and room_packer are one name.
inline bool same_name(std::string_view a, std::string_view b) {
  return a == b || plain_name(a) == plain_name(b);
}

/// "room_packer" for RoomPacker.
inline std::string snake_case(std::string_view name) {
  std::string spelled;
  for (const char c : name) {
    if (is_capital(c) && !spelled.empty()) spelled += '_';
    spelled += lower_case(c);
  }
  return spelled;
}

/// As the command spells it: "room-packer" for RoomPacker, "openings-cut" for openings.cut.
inline std::string dashed(std::string_view name) {
  std::string spelled = snake_case(name);
  for (char& c : spelled) c = c == '_' || c == '.' ? '-' : c;
  return spelled;
}

inline std::optional<bool> flag_in(std::string_view text) {
  for (const char* yes : {"true", "yes", "on", "1"}) {
    if (same_name(text, yes)) return true;
  }
  for (const char* no : {"false", "no", "off", "0"}) {
    if (same_name(text, no)) return false;
  }
  return std::nullopt;
}

/// Exactly `Count` whole numbers, with any of `dividers` between them.
template <class Number, std::size_t Count>
std::optional<std::array<Number, Count>> numbers_in(std::string_view text,
                                                    std::string_view dividers) {
  std::array<Number, Count> all{};
  for (Number& next : all) {
    const std::size_t end = &next == &all.back() ? text.size() : text.find_first_of(dividers);
    if (end == std::string_view::npos) return std::nullopt;
    const std::optional<Number> number = number_in<Number>(text.substr(0, end));
    if (!number) return std::nullopt;
    next = *number;
    text.remove_prefix(end < text.size() ? end + 1 : end);
  }
  return all;
}

/// "60x40", or "60" for a square.
inline std::optional<Size> size_in(std::string_view text) {
  if (const auto side = number_in<int>(text)) return Size{*side, *side};
  if (const auto sides = numbers_in<int, 2>(text, "xX,")) return Size{(*sides)[0], (*sides)[1]};
  return std::nullopt;
}

/// The words of "name a=1 b = 2,3". Spaces, colons and commas before a letter divide them.
inline std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  bool divided = true;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const char next = i + 1 < text.size() ? text[i + 1] : '\0';
    if (c == ' ' || c == '\t' || c == ':' || (c == ',' && (is_letter(next) || next == ' '))) {
      divided = true;
      continue;
    }
    if (words.empty() || (divided && c != '=' && !words.back().ends_with('=')))
      words.emplace_back();
    words.back() += c;
    divided = false;
  }
  return words;
}

/// "a, b or c", or as many of them as fit.
template <class Names>
std::string either(const Names& names, std::size_t longest = SIZE_MAX) {
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (list.size() + std::string_view(names[i]).size() > longest) return list + " and so on";
    list.append(i == 0 ? "" : (i + 1 == names.size() ? " or " : ", ")).append(names[i]);
  }
  return list;
}

/// The fewest letters to add, drop, change or swap with a neighbour to make one word of the other.
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  const std::size_t stride = b.size() + 1;
  std::vector<std::size_t> table((a.size() + 1) * stride);
  const auto at = [&](std::size_t i, std::size_t j) -> auto& { return table[i * stride + j]; };
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& least = at(i, j) = i + j;
      if (i == 0 || j == 0) continue;
      least = smaller(smaller(at(i - 1, j), at(i, j - 1)) + 1,
                      at(i - 1, j - 1) + (a[i - 1] == b[j - 1] ? 0U : 1U));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        least = smaller(least, at(i - 2, j - 2) + 1);
      }
    }
  }
  return table.back();
}

/// "did you mean NAME?", if one of the names is near to what was typed.
inline std::optional<std::string> guess_at(std::string_view typed,
                                           const std::vector<std::string>& names) {
  const std::string word = plain_name(typed.substr(0, 40));
  std::optional<std::string> guess;
  std::size_t least = 2 + word.size() / 4;
  for (const std::string& name : names) {
    const std::size_t distance = edit_distance(word, plain_name(name));
    if (distance >= least) continue;
    least = distance;
    guess = "did you mean " + name + '?';
  }
  return guess;
}

}  // namespace delvekit::detail
