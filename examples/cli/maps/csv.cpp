// Maps with a cell a tile, as spreadsheets, scripts and Tiled's export write them.
#include <algorithm>
#include <cstdlib>
#include <map>

#include "document.hpp"
#include "lines.hpp"

namespace cli {
namespace {

using studio::Refusal;

/// Calls `visit(column, cell)` for each cell, less its quotes and the spaces round it.
template <class Visit>
void for_each_cell(const Line& line, char separator, Visit visit) {
  const std::string_view row = separator == ' ' ? trimmed(line.text) : line.text;
  bool quoted = false;
  std::size_t first = 0;
  int column = 0;
  for (std::size_t i = 0; i <= row.size(); ++i) {
    if (i < row.size() && row[i] == '"') quoted = !quoted;
    if (i < row.size() && (quoted || row[i] != separator)) continue;
    if (quoted) throw Refusal(place_of(line), ": a quote is not closed");
    std::string_view cell = trimmed(row.substr(first, i - first));
    first = i + 1;
    if (cell.empty() && separator == ' ') continue;
    if (cell.starts_with('"') && cell.ends_with('"'))
      cell = trimmed(cell.substr(1, cell.size() - 2));
    visit(column++, cell);
  }
}

bool is_character(std::string_view cell) {
  return !cell.empty() && dk::detail::first_character(cell) == cell;
}

/// Which parts a line's cells. A comma or a semicolon may also be a tile, so that is the one that
/// leaves the most cells filled.
char separator_of(const Line& line) {
  char best = ',';
  std::pair<int, int> most{0, 0};
  for (const char separator : {',', ';', '\t', '|', ' '}) {
    std::pair<int, int> cells{0, 0};
    if (separator == ' ' && most.second > 1) break;
    for_each_cell(line, separator, [&](int /*column*/, std::string_view cell) {
      cells = {cells.first + (cell.empty() ? 0 : 1), cells.second + 1};
    });
    if (cells.second < 2 || cells <= most) continue;
    most = cells;
    best = separator;
  }
  return best;
}

std::optional<Meaning> meaning_of_cell(std::string_view cell, const Reading& reading) {
  if (const Meaning* const given = reading.legend.of_word(cell.empty() ? "empty" : cell))
    return *given;
  if (cell.empty()) return Meaning{outside};
  const std::optional<std::int64_t> number = whole_number(cell);
  // Tiled's export leaves the flags of a flipped tile in its number.
  if (number && std::abs(*number) > gid_bits) {
    if (const Meaning* const given = reading.legend.of_word(std::to_string(*number & gid_bits)))
      return *given;
  }
  if (is_character(cell)) {
    if (reading.use == Use::prefab) return Meaning{.glyph = std::string(cell)};
    const dk::Tile tile = dk::detail::LegendReader({})(cell);
    if (tile != dk::detail::no_tile) return Meaning{tile};
    if (std::optional<Meaning> usual = usual_meaning(cell, reading.use)) return usual;
  }
  if (std::optional<Meaning> named = meaning_of(cell)) return named;
  const Meaning* const other = reading.legend.of_word("other");
  // A word is more likely a heading than a tile.
  return other != nullptr && (number || is_character(cell)) ? std::optional(*other) : std::nullopt;
}

/// The cells from the first that is filled to the last.
struct Span {
  int first = INT32_MAX;
  int end = 0;
  int cells = 0;
};

Span span_of(const Line& line, char separator, bool empty_is_tile) {
  Span span;
  for_each_cell(line, separator, [&](int column, std::string_view cell) {
    span.cells = column + 1;
    if (cell.empty() && !empty_is_tile) return;
    span.first = std::min(span.first, column);
    span.end = column + 1;
  });
  return span;
}

}  // namespace

bool looks_like_csv(std::string_view text, const Symbols& legend) {
  dk::detail::TextRows rows(text, " \t");
  const Line first = rows.next();
  if (first.text.starts_with("sep=")) return true;
  if (first.text.find_first_of(",;\t ") == text.npos || text.find('"') != text.npos) return false;
  const char separator = separator_of(first);
  if (separator == '|' || legend.of_character({&separator, 1}) != nullptr) return false;
  const int width = span_of(first, separator, false).end;
  int height = 0;
  bool all_numbers = true;
  for (Line line = first; !line.text.empty(); line = rows.next(), ++height) {
    int filled = 0;
    bool fits = true;
    for_each_cell(line, separator, [&](int column, std::string_view cell) {
      if (cell.empty()) return;
      const bool is_number = whole_number(cell).has_value();
      all_numbers = all_numbers && is_number;
      fits = fits && column == filled++ && (is_number || is_character(cell));
    });
    if (!fits || filled != width) return false;
  }
  // "#,#" is a corridor, and "# # #" may be a maze with spaces for floor.
  return width >= 2 && (all_numbers || (width >= 3 && height >= 2 && separator != ' '));
}

Sketch read_csv(Lines lines, const Reading& reading) {
  std::erase_if(
      lines, [](const Line& line) { return line.text.find_first_not_of(' ') == line.text.npos; });
  if (lines.empty()) throw Refusal("line 1: it has no cells");
  char separator = separator_of(lines.front());
  // Excel's way to name it.
  if (const std::string_view hint = lines.front().text;
      hint.starts_with("sep=") && hint.size() > 4) {
    separator = hint[4];
    lines.erase(lines.begin());
  }

  // Empty rows, and empty columns beside the map, are the sheet's, unless empty cells are tiles.
  const bool empty_is_tile = reading.legend.of_word("empty") != nullptr;
  Span all;
  const std::size_t empty_rows = std::erase_if(lines, [&](const Line& line) {
    const Span span = span_of(line, separator, empty_is_tile);
    all = {std::min(all.first, span.first), std::max(all.end, span.end),
           std::max(all.cells, span.cells)};
    return span.end == 0;
  });
  if (lines.empty()) throw Refusal("line 1: it has no cells");
  Sketch sketch(limited_size(all.end - all.first, std::ssize(lines)));

  if (empty_rows != 0 || all.cells != all.end - all.first) {
    sketch.remarks.emplace_back("empty rows, and empty columns at the sides, are left out");
  }

  std::map<std::string_view, Meaning> seen;
  int y = 0;
  for (const Line& line : lines) {
    int cells = 0;
    for_each_cell(line, separator, [&](int column, std::string_view cell) {
      cells = column + 1;
      if (column < all.first || column >= all.end) return;
      auto known = seen.find(cell);
      if (known == seen.end()) {
        const std::optional<Meaning> meaning = meaning_of_cell(cell, reading);
        if (!meaning) {
          throw Refusal(place_of(line), ", cell ", std::to_string(cells), ": ", quote(cell),
                        " has no meaning; give it one, as in --legend wall=1,5-9 --legend floor=0");
        }
        if (seen.size() == 1 << 16) throw Refusal("it is past the limit of 2^16 different cells");
        known = seen.emplace(cell, *meaning).first;
      }
      sketch.put({column - all.first, y}, known->second);
    });
    if (cells < all.end) {
      throw Refusal(place_of(line), ": this row has ", std::to_string(cells),
                    " cells, but another has ", std::to_string(all.end));
    }
    ++y;
  }
  if (!empty_is_tile && reading.use != Use::prefab && seen.contains("")) {
    sketch.account_for_outside("empty");
  }
  return sketch;
}

}  // namespace cli
