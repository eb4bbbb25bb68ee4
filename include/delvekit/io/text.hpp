// Maps as text: a character a tile, a line a row.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/result.hpp>
#include <delvekit/grid/basic_grid.hpp>

#include "legend.hpp"

namespace delvekit {

/// A character to show in place of a tile, such as "@" for the start.
struct Mark {
  Point at;
  Text character;
};

/// Each row ends with "\n". A later mark covers an earlier one; a mark off the grid raises Error.
/// The marks are a braced list, as in `{{level.start, "@"}}`, or a vector, array or span.
template <ReadableGrid G, class Marks = std::initializer_list<Mark>>
  requires std::convertible_to<const Marks&, std::span<const Mark>>
[[nodiscard]] std::string to_text(const G& grid, const Legend& legend = {},
                                  const Marks& shown = {}) {
  const Slice<const Mark> marks(std::data(shown), std::size(shown));
  if (const Problem problem = legend.validate()) fail(*problem);
  const Size size = size_of(grid);
  detail::require_possible(size);
  for (const Mark& mark : marks) detail::require_inside("to_text", mark.at, size);

  std::array<std::string_view, tile_kinds.size()> characters{};
  bool one_byte_each = true;
  for (std::size_t kind = 0; kind < tile_kinds.size(); ++kind) {
    characters[kind] = detail::first_character(legend[tile_kinds[kind]]);
    one_byte_each = one_byte_each && characters[kind].size() == 1;
  }
  const detail::TileTable<char> bytes([&](std::size_t kind) { return characters[kind].front(); });

  // The marks of each row are chained in order, so that a long path costs no more than its length.
  const std::size_t no_mark = marks.size();
  detail::Buffer<std::size_t> first_mark(marks.empty() ? 0 : size.height, Arena{});
  for (std::size_t& first : first_mark) first = no_mark;
  detail::Buffer<std::size_t> next_mark(marks.size(), Arena{});
  for (std::size_t i = marks.size(); i-- > 0;) {
    next_mark[i] = std::exchange(first_mark[marks[i].at.y], i);
  }

  std::string text;
  text.reserve(static_cast<std::size_t>(size.area() + size.height));
  detail::Buffer<Tile> spare(size.width, Arena{});
  const std::size_t width = spare.size();
  detail::Buffer<std::string_view> row;
  for (int y = 0; y < size.height; ++y) {
    const Tile* const tiles = delvekit::read_row(grid, {0, y}, spare);
    std::size_t mark = marks.empty() ? no_mark : first_mark[y];
    if (one_byte_each && mark == no_mark) {
      text.resize(text.size() + width);
      char* const out = text.data() + text.size() - width;
      for (std::size_t x = 0; x < width; ++x) out[x] = bytes[tiles[x]];
    } else {
      row.resize(width);
      for (std::size_t x = 0; x < width; ++x) row[x] = characters[detail::kind_index(tiles[x])];
      for (; mark != no_mark; mark = next_mark[mark]) {
        row[marks[mark].at.x] = marks[mark].character;
      }
      for (const std::string_view character : row) text += character;
    }
    text += '\n';
  }
  return text;
}

namespace detail {

/// The rows of a text map as people save them: with or without a byte order mark, any line ending,
/// and blank lines. Spaces round a row are dropped unless they stand for tiles.
class TextRows {
 public:
  struct Row {
    std::string_view text;
    std::size_t line = 0;
    /// The spaces or tabs that were dropped before it.
    std::size_t indent = 0;
  };

  TextRows(std::string_view text, std::string_view padding) noexcept
      : rest_(text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text), padding_(padding) {}

  /// After the last row, one with no text.
  Row next() noexcept {
    while (!rest_.empty()) {
      std::size_t length = 0;
      while (length < rest_.size() && rest_[length] != '\n' && rest_[length] != '\r') ++length;
      const std::string_view line = rest_.substr(0, length);
      rest_.remove_prefix(length);
      rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : smaller<std::size_t>(1, rest_.size()));
      ++line_;
      const std::size_t first = line.find_first_not_of(padding_);
      if (first == std::string_view::npos) continue;
      return Row{line.substr(first, line.find_last_not_of(padding_) + 1 - first), line_, first};
    }
    return {};
  }

 private:
  std::string_view rest_;
  std::string_view padding_;
  std::size_t line_ = 0;
};

/// Stands for a character that is not in a legend.
inline constexpr Tile no_tile{0xFF};

/// Looks characters up in a legend, whose text must outlive it.
class LegendReader {
 public:
  explicit LegendReader(const Legend& legend) noexcept {
    bytes_.fill(no_tile);
    for (const Tile tile : tile_kinds) {
      entries_[kind_index(tile)] = legend[tile];
      for (const char byte : legend[tile]) {
        if ((byte & 0x80) != 0) continue;
        // The default characters all differ. So in a clash, the kind that the user chose it for
        // wins.
        Tile& read = ascii(byte);
        if (read == no_tile || (is_terrain(tile) && !is_chosen(legend, read))) read = tile;
      }
    }
    for (char lower = 'a', upper = 'A'; lower <= 'z'; ++lower, ++upper) {
      if (ascii(lower) == no_tile) ascii(lower) = ascii(upper);
      if (ascii(upper) == no_tile) ascii(upper) = ascii(lower);
    }
  }

  [[nodiscard]] DELVEKIT_INLINE Tile operator()(std::string_view character) const noexcept {
    return character.size() == 1 ? bytes_[static_cast<unsigned char>(character.front())]
                                 : look_for(character);
  }

  /// The white space that stands for no tile.
  [[nodiscard]] std::string_view padding() const noexcept {
    const std::size_t space = (*this)(" ") == no_tile ? 1 : 0;
    const std::size_t tab = (*this)("\t") == no_tile ? 1 : 0;
    return std::string_view(" \t").substr(1 - space, space + tab);
  }

 private:
  Tile& ascii(char byte) noexcept { return bytes_[static_cast<unsigned char>(byte)]; }

  [[nodiscard]] Tile look_for(std::string_view character) const noexcept {
    if (!is_whole_character(character)) return no_tile;
    for (const Tile tile : tile_kinds) {
      if (entries_[kind_index(tile)].find(character) != std::string_view::npos) return tile;
    }
    return no_tile;
  }

  std::array<std::string_view, tile_kinds.size()> entries_{};
  std::array<Tile, 256> bytes_{};
};

inline Error unknown_character(std::size_t line, std::size_t column, std::string_view character,
                               const Legend& legend) noexcept {
  const auto lead = static_cast<unsigned char>(character.front());
  const bool printable = is_whole_character(character) && lead >= ' ' && lead != 0x7F;
  const Error found = printable ? Error("'", character, "'") : Error("byte ", lead);
  Error entries("");
  for (const Tile tile : tile_kinds) {
    // With every kind, a caller's advice after this would not fit in an Error.
    if (is_terrain(tile) && !is_chosen(legend, tile)) continue;
    entries = Error(entries.what(), tile == tile_kinds.front() ? "" : ", ", legend[tile], " ",
                    tile_names[kind_index(tile)]);
  }
  return Error("line ", line, ", column ", column, ": ", found.what(), " is not in the legend (",
               entries.what(), ")");
}

inline Problem validate_text(std::string_view text) noexcept {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    return Error("line 1, column 1: the text is UTF-16; save it as UTF-8");
  }
  if (static_cast<std::uint64_t>(text.size()) >= static_cast<std::uint64_t>(max_tiles)) {
    return Error("line 1, column 1: the text is past the limit of 2 GiB");
  }
  return std::nullopt;
}

/// Reads the rows of a text map, and calls `cell(point, character)` for each character, which
/// returns whether it knows it. Gives the map's size.
template <std::predicate<Point, std::string_view> Cell>
Result<Size> scan_text(std::string_view text, const Legend& legend, Cell cell) {
  if (const Problem problem = validate_text(text)) return *problem;
  TextRows rows(text, LegendReader(legend).padding());
  const TextRows::Row first = rows.next();
  if (first.text.empty()) return Error("line 1, column 1: the text has no rows");
  Size size;
  for (TextRows::Row row = first; !row.text.empty(); row = rows.next(), ++size.height) {
    const auto column = [&](int x) { return row.indent + static_cast<std::size_t>(x) + 1; };
    if (row.indent != first.indent) {
      return Error("line ", row.line, ", column ", column(0), ": this row is indented by ",
                   row.indent, ", but line ", first.line, " by ", first.indent);
    }
    int x = 0;
    for (std::string_view rest = row.text; !rest.empty(); ++x) {
      const std::string_view character = first_character(rest);
      if (!cell(Point{x, size.height}, character)) {
        return unknown_character(row.line, column(x), character, legend);
      }
      rest.remove_prefix(character.size());
    }
    if (size.height == 0) size.width = x;
    if (x != size.width) {
      return Error("line ", row.line, ", column ", column(smaller(x, size.width)),
                   ": this row has ", x, " tiles, but line ", first.line, " has ", size.width);
    }
  }
  return size;
}

}  // namespace detail

/// Reads UTF-8 text. A byte order mark, any line ending, blank lines, trailing spaces and an even
/// indent make no difference. An error in the text names its line and column.
/// For another kind of grid, name it: `from_text<dk::BitGrid>(text)`.
template <WritableGrid G = Grid>
  requires std::constructible_from<G, int, int, Arena>
Result<G> from_text(std::string_view text, const Legend& legend = {}, Arena arena = {}) {
  if (const Problem problem = legend.validate()) return *problem;
  const detail::LegendReader reader(legend);
  // A tile takes at least a byte. Longer text is refused before any is read.
  detail::Buffer<Tile> tiles(std::cmp_less(text.size(), max_tiles) ? text.size() : 0, arena);
  const auto read = [&reader, next = tiles.data()](Point, std::string_view character) mutable {
    return (*next++ = reader(character)) != detail::no_tile;
  };
  const Result<Size> size = detail::scan_text(text, legend, read);
  if (!size) return size.error();
  G grid(size->width, size->height, arena);
  const TileMemory<Tile> rows{tiles.data(), size->width};
  for (int y = 0; y < size->height; ++y) delvekit::write_row(grid, y, rows.row(y));
  return grid;
}

}  // namespace delvekit
