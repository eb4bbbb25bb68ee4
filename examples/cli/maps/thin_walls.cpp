#include <algorithm>

#include "lines.hpp"

namespace cli {
namespace {

using studio::Refusal;

/// The characters from one post to the next, if this is a row of posts and dashes.
std::optional<std::size_t> pitch_of(std::string_view row) {
  const std::size_t pitch = row.find('+', 1);
  if (!row.starts_with('+') || row.find('-') == row.npos || pitch == row.npos || pitch < 2 ||
      row.find_first_not_of("+- *@>") != row.npos || row.size() % pitch != 1) {
    return std::nullopt;
  }
  return pitch;
}

/// Where part `i` of an axis begins: posts are one character, and the spans between them the rest.
std::size_t edge(std::size_t i, std::size_t pitch) { return i / 2 * pitch + i % 2; }

}  // namespace

std::optional<std::string> thicken_walls(const Lines& all, char wall) {
  const auto is_blank = [](const Line& line) { return trimmed(line.text).empty(); };
  const auto first = std::find_if_not(all.begin(), all.end(), is_blank);
  if (first == all.end()) return std::nullopt;
  const std::optional<std::size_t> across = pitch_of(trimmed(first->text));
  if (!across) return std::nullopt;
  const Lines lines(first, std::find_if_not(all.rbegin(), all.rend(), is_blank).base());
  const std::size_t indent = first->text.find('+');
  const std::size_t width = trimmed(first->text).size();
  const auto at = [&](std::size_t x, std::size_t y) {
    return indent + x < lines[y].text.size() ? lines[y].text[indent + x] : ' ';
  };
  std::size_t down = 1;
  while (down < lines.size() && lines[down].text.find('+') == std::string_view::npos) ++down;
  // One box is a room, drawn with a character a tile.
  if (down == lines.size() || (width == *across + 1 && lines.size() == down + 1))
    return std::nullopt;

  const auto refuse = [&](std::size_t x, std::size_t y) {
    return Refusal(place_of(lines[y]), ", column ", std::to_string(indent + x + 1),
                   ": this breaks the pattern of thin walls, which has a post every ",
                   std::to_string(*across), " columns and ", std::to_string(down), " lines");
  };
  if (width == *across + 1 && lines.size() % down != 1) return std::nullopt;
  if (down < 2 || lines.size() % down != 1) throw refuse(0, down < 2 ? 1 : lines.size() - 1);
  limited_size(static_cast<std::int64_t>(width), std::ssize(lines));
  for (std::size_t y = 0; y < lines.size(); ++y) {
    if (lines[y].text.find_first_not_of(" \t") < indent) throw refuse(0, y);
    if (lines[y].text.find_last_not_of(" \t") + 1 > indent + width) throw refuse(width, y);
  }

  // A post or a wall is all line, or else it is like a cell: spaces, and at most one character.
  const auto character_of = [&](std::size_t column, std::size_t row) {
    const auto is_line = [](char c) { return c == '+' || c == '-' || c == '|'; };
    const bool is_wall = is_line(at(edge(column, *across), edge(row, down)));
    char found = is_wall ? wall : ' ';
    for (std::size_t y = edge(row, down); y < edge(row + 1, down); ++y) {
      for (std::size_t x = edge(column, *across); x < edge(column + 1, *across); ++x) {
        const char c = at(x, y);
        if (is_line(c) != is_wall || (is_wall && column % 2 == 1 && row % 2 == 1))
          throw refuse(x, y);
        if (is_wall || c == ' ') continue;
        if (found != ' ' && found != c) throw refuse(x, y);
        found = c;
      }
    }
    return found;
  };
  std::string text;
  std::size_t number = 1;
  for (std::size_t row = 0; edge(row, down) < lines.size(); ++row) {
    const std::size_t line = lines[edge(row, down)].line;
    text.append(line - std::exchange(number, line), '\n');
    for (std::size_t column = 0; edge(column, *across) < width; ++column) {
      text += character_of(column, row);
    }
  }
  return text;
}

}  // namespace cli
