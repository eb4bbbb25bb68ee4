#include "values.hpp"

#include <delvekit/data/plan.hpp>

namespace studio {

using dk::detail::number_in;

void Typed::refuse(std::string_view wanted) const {
  throw Refusal(name, " is '", text, "'; it must be ", wanted);
}

bool Typed::flag() const {
  if (const auto flag = dk::detail::flag_in(text)) return *flag;
  refuse("true or false");
}

int Typed::whole() const {
  if (const auto number = number_in<int>(text)) return *number;
  refuse("a whole number below 2^31");
}

int Typed::whole(int least, int most) const {
  const auto number = number_in<int>(text);
  if (number && *number >= least && *number <= most) return *number;
  refuse("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
}

std::uint64_t Typed::seed() const {
  if (const auto number = dk::seed_of(text)) return *number;
  refuse("a whole number from 0 to 2^64 - 1, or a word");
}

double Typed::fraction() const {
  if (const auto number = dk::JsonValue::of_text(text).fraction()) return *number;
  refuse("a number such as 0.25");
}

dk::Size Typed::size() const {
  if (const auto size = dk::detail::size_in(text)) return *size;
  refuse("a width and a height such as 60x40");
}

dk::Point Typed::point() const {
  if (const auto p = dk::detail::numbers_in<int, 2>(text, ",")) return {(*p)[0], (*p)[1]};
  refuse("a point such as 3,5");
}

std::size_t Typed::choice(std::span<const std::string_view> names) const {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (same_name(text, names[i])) return i;
  }
  refuse(either(names));
}

Typed assignment(std::string_view word) {
  const std::size_t equals = word.find('=');
  if (equals == std::string_view::npos) return {word, "true"};
  return {word.substr(0, equals), word.substr(equals + 1)};
}

std::string either(std::span<const std::string_view> names) {
  std::vector<std::string> typed;
  typed.reserve(names.size());
  for (const std::string_view name : names) typed.push_back(dashed(name));
  return dk::detail::either(typed);
}

std::string text_of(dk::Point p) { return std::to_string(p.x) + ',' + std::to_string(p.y); }

std::string text_of(dk::Size size) {
  return std::to_string(size.width) + 'x' + std::to_string(size.height);
}

}  // namespace studio
