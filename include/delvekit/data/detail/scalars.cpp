// The values of a plan that stand alone. Each may also be text, as on a command line.
#include "plan_checker.hpp"

namespace delvekit {
namespace detail {

/// "3,5" for that text, for [3, 5] and for {"x": 3, "y": 5}.
inline std::string numbers_as_text(const JsonValue& json, std::span<const char* const> members) {
  if (json.is_scalar()) return json.text;
  if (json.items.size() != members.size()) return {};
  std::string text;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const JsonValue& number = json.kind == JsonValue::Kind::list ? json.items[i] : json[members[i]];
    text += (i == 0 ? "" : ",") + number.text;
  }
  return text;
}

std::size_t choose(const Node& node, const std::vector<std::string>& names) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (same_name(node->text, names[i])) return i;
  }
  if (const auto guess = guess_at(node->text, names); guess && node->is_scalar()) {
    node.report("there is no " + excerpt(node->dump()) + "; " + *guess);
  }
  node.refuse(either(names, 110));
  return 0;
}

JsonValue checked_scalar(const OptionSpec& option, const Node& node) {
  constexpr std::array parts{"x", "y", "width", "height"};
  const std::span<const char* const> place = std::span(parts).first(2);
  const std::string& text = node->text;
  const auto wrong = [&](std::string_view wanted) {
    node.refuse(wanted);
    return JsonValue();
  };
  switch (option.kind) {
    case OptionKind::flag:
      if (const auto flag = flag_in(text)) return JsonValue::of_flag(*flag);
      return wrong("true or false");
    case OptionKind::whole:
      if (const auto whole = number_in<int>(text)) return JsonValue::of_whole(*whole);
      return wrong("a whole number below 2^31");
    case OptionKind::fraction:
      if (const auto fraction = node->fraction()) return JsonValue::of_fraction(*fraction);
      return wrong("a number such as 0.25");
    case OptionKind::choice: {
      const std::span<const std::string_view> choices = option.info.choices;
      return JsonValue::of_text(choices[choose(node, {choices.begin(), choices.end()})]);
    }
    case OptionKind::point:
      if (const auto p = numbers_in<int, 2>(numbers_as_text(*node, place), ",")) return json_of(*p);
      return wrong("a point such as 3,5");
    case OptionKind::size:
      if (const auto size = size_in(numbers_as_text(*node, std::span(parts).last(2)))) {
        return json_of(*size);
      }
      return wrong("a width and a height such as 60x40");
    case OptionKind::rect:
      if (const auto r = numbers_in<int, 4>(numbers_as_text(*node, parts), ",")) return json_of(*r);
      return wrong("[x, y, width, height]");
    case OptionKind::far_point:
      if (const auto p = numbers_in<std::int64_t, 2>(numbers_as_text(*node, place), ",")) {
        return JsonValue::of_text(std::to_string((*p)[0]) + ',' + std::to_string((*p)[1]));
      }
      return wrong("a 64-bit point such as -300,500");
    case OptionKind::seed: {
      if (!seed_of(text) || node->kind == JsonValue::Kind::flag) {
        return wrong("a whole number from 0 to 2^64 - 1, or a word");
      }
      // JavaScript would round a larger number.
      const auto whole = number_in<std::int64_t>(text);
      return whole && *whole >> 53 == 0 ? JsonValue::of_whole(*whole) : JsonValue::of_text(text);
    }
    case OptionKind::name:
      if (node->is_scalar() && text.size() <= Name::longest && text.find('\0') == std::string::npos)
        return JsonValue::of_text(text);
      return wrong("a name of at most 31 bytes");
    case OptionKind::character:
      return text.size() == 1 ? JsonValue::of_text(text) : wrong("one ASCII character");
    default:
      return node->is_scalar() ? JsonValue::of_text(text) : wrong("text");
  }
}

}  // namespace detail

std::optional<std::uint64_t> seed_of(std::string_view text) noexcept {
  text = detail::trimmed(text);
  if (text.empty() || std::string_view("0123456789+-.").find(text[0]) != std::string_view::npos) {
    return detail::number_in<std::uint64_t>(text);
  }
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char c : text) {
    hash = (hash ^ static_cast<unsigned char>(detail::lower_case(c))) * 0x100000001B3;
  }
  return hash;
}

std::string OptionSpec::range() const {
  // In the order of OptionKind.
  constexpr std::array<std::string_view, 20> words{"true or false",
                                                   "any number",
                                                   "any number",
                                                   "",
                                                   "x,y",
                                                   "WxH",
                                                   "x,y,w,h",
                                                   "x,y",
                                                   "a number or a word",
                                                   "a name",
                                                   "a character",
                                                   "text",
                                                   "a map",
                                                   "circle, or a map",
                                                   "a drawing",
                                                   "a score",
                                                   "a generator",
                                                   "a pass",
                                                   "a topology",
                                                   "an object"};
  std::string one(words[static_cast<std::size_t>(kind)]);
  if (kind == OptionKind::choice) {
    one = info.choices.size() == tile_kinds.size() && info.enum_name.empty()
              ? "a kind of tile"
              : detail::either(info.choices);
  }
  if ((kind == OptionKind::whole || kind == OptionKind::fraction) && info.least != info.most) {
    one = std::to_string(info.least) + " to " + std::to_string(info.most);
  }
  return is_list ? "a list, each " + one : one;
}

}  // namespace delvekit
