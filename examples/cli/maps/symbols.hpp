// What --legend says. Text takes its symbols as characters, and other files as a list of words:
//
//     wall=@T          wall=1,16-31,rock          wall=#402000,dark
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "meaning.hpp"

namespace cli {

class Symbols {
 public:
  struct Entry {
    Meaning meaning;
    std::string symbols;
  };

  /// From "MEANING=SYMBOLS".
  void add(std::string_view setting);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  /// Null if no entry lists this word. A number may be in a range, and both may follow a name and a
  /// colon, as in cave:16-31. A word that has two meanings is refused.
  [[nodiscard]] const Meaning* of_word(std::string_view word) const;

  /// The same for a character.
  [[nodiscard]] const Meaning* of_character(std::string_view character) const;

 private:
  template <class Lists>
  const Meaning* find(std::string_view symbol, Lists lists) const;

  std::vector<Entry> entries_;
};

}  // namespace cli
