#include "meaning.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <cmath>
#include <cstdlib>

#include <delvekit/io/detail/spots.hpp>
#include <studio/values.hpp>

namespace cli {
namespace {

constexpr std::array<std::string_view, 7> spot_names{"start", "entrance", "exit",  "lock",
                                                     "key",   "shortcut", "marker"};

constexpr std::array compass{dk::Direction::north, dk::Direction::east, dk::Direction::south,
                             dk::Direction::west};

std::optional<dk::Tile> tile_named(std::string_view word) {
  for (const dk::Tile tile : dk::tile_kinds) {
    if (studio::same_name(word, dk::detail::tile_names[dk::detail::kind_index(tile)])) return tile;
  }
  return studio::same_name(word, "outside") ? std::optional(outside) : std::nullopt;
}

class Words {
 public:
  explicit Words(std::string_view text) : all_(split(text, " \t,")) {}

  [[nodiscard]] bool done() const { return next_ == all_.size(); }
  std::string_view take() { return done() ? "" : all_[next_++]; }

  bool take(std::string_view word) {
    if (done() || lowered(all_[next_]) != word) return false;
    ++next_;
    return true;
  }

  std::optional<int> take_number() {
    const std::int64_t number = done() ? -1 : whole_number(all_[next_]).value_or(-1);
    if (number < 0 || number > INT_MAX) return std::nullopt;
    ++next_;
    return static_cast<int>(number);
  }

 private:
  std::vector<std::string_view> all_;
  std::size_t next_ = 0;
};

std::optional<Spot> take_spot(Words& words) {
  using enum Spot::Type;
  if (words.take("goal")) return Spot{.type = marker, .name = "goal"};
  const bool is_small = words.take("small");
  const auto named = std::find(spot_names.begin(), spot_names.end(), lowered(words.take()));
  if (named == spot_names.end()) return std::nullopt;
  Spot spot{static_cast<Spot::Type>(named - spot_names.begin())};
  if (spot.type == lock || spot.type == key) {
    spot.kind = is_small ? dk::small_key : words.take_number().value_or(0);
  } else if (is_small) {
    return std::nullopt;
  }
  if (spot.type == shortcut) {
    const auto is_named = [&](dk::Direction side) { return words.take(dk::detail::name_of(side)); };
    const auto side = std::find_if(compass.begin(), compass.end(), is_named);
    if (side == compass.end()) return std::nullopt;
    spot.opens_from = *side;
  }
  if (spot.is_gate() && words.take("group")) spot.group = words.take_number().value_or(-1);
  if (spot.type == marker) spot.name = words.take();
  if (spot.group < 0 || (spot.type == marker && !is_word(spot.name))) return std::nullopt;
  return spot;
}

std::string words_for(const Spot& spot) {
  using enum Spot::Type;
  const std::string type(spot_names[static_cast<std::size_t>(spot.type)]);
  if (spot.type == marker) return spot.name == "goal" ? spot.name : type + ' ' + spot.name;
  const std::string group = spot.group == 0 ? "" : " group " + std::to_string(spot.group);
  if (spot.type == shortcut)
    return type + ' ' + std::string(dk::detail::name_of(spot.opens_from)) + group;
  if (spot.type != lock && spot.type != key) return std::string(type);
  return (spot.kind == dk::small_key ? "small " + type : type + ' ' + std::to_string(spot.kind)) +
         group;
}

}  // namespace

std::optional<Meaning> meaning_of(std::string_view text) {
  if (text.size() > 1000) return std::nullopt;
  std::string joined(text);
  std::erase(joined, ' ');
  if (const std::optional<dk::Tile> tile = tile_named(joined)) return Meaning{tile};
  if (lowered(joined) == "decor" || lowered(joined) == "walk") return Meaning{};
  Meaning meaning;
  Words words(text);
  do {
    std::optional<Spot> spot = take_spot(words);
    if (!spot) return std::nullopt;
    meaning.spots.push_back(std::move(*spot));
    if (words.take("on")) {
      meaning.tile = tile_named(words.take());
      if (!meaning.tile || !words.done()) return std::nullopt;
    }
  } while (!words.done());
  return meaning;
}

std::string words_for(const Meaning& meaning) {
  std::string words;
  for (const Spot& spot : meaning.spots) words += (words.empty() ? "" : ", ") + words_for(spot);
  if (!meaning.tile) return words.empty() ? "decor" : words;
  return words + (words.empty() ? "" : " on ") +
         (meaning.tile == outside ? "outside"
                                  : dk::detail::tile_names[dk::detail::kind_index(*meaning.tile)]);
}

bool is_word(std::string_view name) {
  const auto divides = [](char c) { return (c & 0xE0) == 0 || c == ' ' || c == ','; };
  return !name.empty() && name.size() <= dk::Name::longest &&
         std::none_of(name.begin(), name.end(), divides);
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  return text.substr(0, text.find_last_not_of(spaces) + 1);
}

std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = dk::detail::lower_case(c);
  return result;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    if (!trimmed(part).empty()) parts.push_back(trimmed(part));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
  }
  return parts;
}

std::optional<std::int64_t> whole_number(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{}) return std::nullopt;
  if (end == text.data() + text.size()) return number;
  if (text.size() > 40 || text.find_first_not_of("0123456789.eE+-") != text.npos)
    return std::nullopt;
  const std::string digits(text);
  char* stop = nullptr;
  const double value = std::strtod(digits.c_str(), &stop);
  if (*stop != 0 || std::abs(value) > 1e15 || value != std::floor(value)) return std::nullopt;
  return static_cast<std::int64_t>(value);
}

std::string quote(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 40);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  std::string shown(text.substr(0, length));
  std::replace(shown.begin(), shown.end(), '\0', '?');
  return '\'' + shown + (length < text.size() ? "...'" : "'");
}

}  // namespace cli
