#include "symbols.hpp"

#include <algorithm>

#include <delvekit/io/legend.hpp>
#include <studio/values.hpp>

namespace cli {
namespace {

bool matches(std::string_view listed, std::string_view word) {
  if (lowered(listed) == lowered(word)) return true;
  const std::size_t after_name = word.rfind(':') + 1;
  if (lowered(listed.substr(0, after_name)) != lowered(word.substr(0, after_name))) return false;
  const std::string_view range = listed.substr(after_name);
  const std::size_t dash = range.find('-', 1);
  const auto number = whole_number(word.substr(after_name));
  const auto least = whole_number(range.substr(0, dash));
  const auto most = dash == range.npos ? least : whole_number(range.substr(dash + 1));
  return number && least && most && *number >= *least && *number <= *most;
}

}  // namespace

void Symbols::add(std::string_view setting) {
  const std::size_t equals = setting.find('=');
  const std::string_view symbols = setting.substr(equals + 1);
  if (equals == setting.npos || symbols.empty() || !dk::detail::is_plain_utf8(symbols) ||
      symbols.find_first_of("\r\n") != symbols.npos) {
    studio::Typed{"legend", setting}.refuse("a kind and its characters, as in wall=@T");
  }
  const studio::Typed kind{"the kind in legend", setting.substr(0, equals)};
  const std::optional<Meaning> meaning = meaning_of(kind.text);
  if (!meaning) kind.refuse(meaning_words);
  entries_.push_back({*meaning, std::string(symbols)});
}

template <class Lists>
const Meaning* Symbols::find(std::string_view symbol, Lists lists) const {
  const Meaning* found = nullptr;
  for (const Entry& entry : entries_) {
    if (!lists(entry.symbols)) continue;
    if (found != nullptr && words_for(*found) != words_for(entry.meaning)) {
      throw studio::Refusal("--legend gives ", quote(symbol), " to both ", words_for(*found),
                            " and ", words_for(entry.meaning));
    }
    found = &entry.meaning;
  }
  return found;
}

const Meaning* Symbols::of_word(std::string_view word) const {
  // As in text, k and K may differ.
  const auto lists = [&](bool exactly) {
    return find(word, [=](std::string_view symbols) {
      const std::vector<std::string_view> list = split(symbols, ",");
      return std::any_of(list.begin(), list.end(), [=](std::string_view listed) {
        return exactly ? listed == word : matches(listed, word);
      });
    });
  };
  const Meaning* const exact = lists(true);
  return exact != nullptr ? exact : lists(false);
}

const Meaning* Symbols::of_character(std::string_view character) const {
  if (!dk::detail::is_whole_character(character)) return nullptr;
  return find(character,
              [=](std::string_view symbols) { return symbols.find(character) != symbols.npos; });
}

}  // namespace cli
