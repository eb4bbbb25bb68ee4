// What kind of level a map is: what its layout declares or, if that is silent, what its tiles show.
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/grid/concepts.hpp>
#include <delvekit/grid/rows.hpp>

#include "detail/bit_rows.hpp"

namespace delvekit {

namespace detail {

/// Whether a row has no other kind of tile, as that of a maze has not until a pass changes it.
inline bool is_wall_and_floor(const Tile* row, int width) noexcept {
  static_assert(static_cast<int>(Tile::wall) == 0 && static_cast<int>(Tile::floor) == 1);
  Word all = 0;
  int x = 0;
  for (; x <= width - 8; x += 8) all |= load_word(row + x);
  for (; x < width; ++x) all |= static_cast<Word>(row[x]);
  return (all & ~ones) == 0;
}

/// The counts by which a level is told to be a maze.
struct Census {
  /// The walkable tiles whose x and y are both odd, inside the border; and both even.
  std::int64_t cells = 0;
  std::int64_t posts = 0;
  /// Regions, less the solid pieces that one can walk all round. It is the convex north-west
  /// corners of the open ground less the concave ones.
  std::int64_t euler = 0;
};

/// What one word of a row, under one of the row before, adds to `Census::euler`.
DELVEKIT_INLINE inline int euler_number(const Word* here, const Word* north) noexcept {
  const auto to_west = [](const Word* word) { return word[0] << 1 | word[-1] >> 63; };
  const Word convex = *here & ~(to_west(here) | *north);
  const Word concave = *here & to_west(here) & *north & ~to_west(north);
  // Neither has two bits side by side, so they can share a word and one count.
  constexpr Word even = 0x5555555555555555;
  return count_ones(((convex | convex >> 1) & even) | (~(concave | concave << 1) & ~even)) - 32;
}

/// Adds a band that begins at an even row, `height` rows from the grid's south edge.
template <bool PostsOnly>
Census add_band(Census census, const BitRows& open, int height) noexcept {
  constexpr Word even_columns = 0x5555555555555555;
  const int width = open.size().width;
  for (int y = 0, rows = smaller(height, open.size().height); y < rows; y += 2) {
    // The cells of the next row, unless that is the border.
    const Word odd_columns = y + 2 < height ? ~even_columns : 0;
    for (std::ptrdiff_t word = 0; word < open.words(); ++word) {
      const Word* const even = open.row(y) + word;
      const Word* const odd = open.row(y + 1) + word;
      if ((*even & even_columns) != 0) census.posts += count_ones(*even & even_columns);
      if (PostsOnly) continue;
      census.cells += count_ones(*odd & odd_columns);
      census.euler += euler_number(even, open.row(y - 1) + word) + euler_number(odd, even);
    }
    // An opening in the east border of an even width is no cell.
    if (odd_columns != 0 && width % 2 == 0)
      census.cells -= open.is_open({width - 1, y + 1}) ? 1 : 0;
  }
  return census;
}

/// With `PostsOnly` it counts nothing else. It goes by bands, so that a tall grid takes no more
/// memory than a short one.
template <bool PostsOnly = false, ReadableGrid G>
Census take_census(const G& grid, Arena arena) {
  constexpr int band = 256;
  const Size size = size_of(grid);
  Census census;
  if (size.area() == 0) return census;
  BitRows open({size.width, smaller(size.height, band)}, arena);
  for (int left = size.height; left > 0; left -= band) {
    if (left != size.height) {
      // The last band's final row goes in the margin, and past the grid's end must be wall.
      for (std::ptrdiff_t word = 0; word < open.words(); ++word)
        open.row(-1)[word] = open.row(band - 1)[word];
      if (left < band) open.close({0, left, size.width, 1});
    }
    pack_band<walkable>(grid, size.height - left, smaller(left, band), open, arena);
    census = add_band<PostsOnly>(census, open, left);
  }
  return census;
}

/// Whether it declares a Scaled maze that fits the grid.
constexpr bool is_stretched(const Structure& maze, Size size) noexcept {
  return maze.kind == LevelKind::maze && maze.passage >= 1 && maze.wall >= 1 &&
         (maze.passage > 1 || maze.wall > 1) &&
         maze.passage + 2 * std::int64_t{maze.wall} <= smaller(size.width, size.height);
}

/// Whether each cell of a Scaled maze has a walkable tile.
template <ReadableGrid G>
bool has_every_wide_cell(const G& grid, const Structure& maze) {
  const Size size = size_of(grid);
  const Rect cells{0, 0, (size.width - maze.wall) / maze.pitch(),
                   (size.height - maze.wall) / maze.pitch()};
  return all_tiles(cells, [&](Point cell) {
    const Point first = cell * maze.pitch() + Point{maze.wall, maze.wall};
    return !all_tiles({first.x, first.y, maze.passage, maze.passage},
                      [&](Point p) { return !is_walkable(grid.get(p)); });
  });
}

/// How many open posts a level may have and be a maze one tile wide; negative if it is none anyway.
inline int most_open_posts(const Layout& level, const Structure& declared) noexcept {
  if (declared.kind == LevelKind::cave) return -1;
  if (declared.kind != LevelKind::maze) return has_rooms(level) ? -1 : 0;
  return level.rooms.empty() || !level.prefabs.empty() ? declared.open_posts : -1;
}

/// `structure_of`, with another declaration in place of the layout's.
template <ReadableGrid G>
Structure structure_given(const G& grid, const Layout& level, Structure declared) {
  if (declared.exact) return {.kind = LevelKind::rooms, .body = declared.body, .exact = true};
  const Size size = size_of(grid);
  if (is_stretched(declared, size)) {
    declared.loops = take_census(grid, level.arena()).euler < regions_meant(level);
    declared.every_cell = has_every_wide_cell(grid, declared);
    return declared;
  }
  const int most_posts = most_open_posts(level, declared);
  const bool is_built = declared.kind != LevelKind::cave && has_rooms(level);
  const bool is_filled = is_built && declared.kind == LevelKind::rooms && declared.every_cell;
  const Census census = most_posts >= 0 || is_filled ? take_census(grid, level.arena()) : Census{};
  const bool every_cell = census.cells == Size{(size.width - 1) / 2, (size.height - 1) / 2}.area();
  if (census.posts > most_posts) {
    return {.kind = is_built ? LevelKind::rooms : LevelKind::cave,
            .every_cell = is_filled && every_cell,
            .body = declared.body};
  }
  return {.kind = LevelKind::maze,
          .loops = census.euler < regions_meant(level),
          .every_cell = every_cell,
          .open_posts = static_cast<int>(census.posts),
          .body = declared.body};
}

/// Whether this is a maze with its cells at odd x and y, so that a pass should leave its posts.
template <ReadableGrid G>
bool keeps_to_cells(const G& grid, const Layout& level) {
  const Structure& declared = level.structure;
  if (is_stretched(declared, size_of(grid))) return declared.passage == 1 && declared.wall % 2 == 1;
  const int most_posts = most_open_posts(level, declared);
  return most_posts >= 0 && take_census<true>(grid, level.arena()).posts <= most_posts;
}

/// Makes the structure true after the library itself has dug, which may have had to open posts.
template <ReadableGrid G>
void recount_structure(const G& grid, Layout& level) {
  Structure declared = level.structure;
  if (declared.kind == LevelKind::maze && declared.passage == 1 && declared.wall == 1)
    declared.open_posts = INT_MAX;
  level.structure = structure_given(grid, level, declared);
}

}  // namespace detail

/// The structure that the layout declares, brought up to date with the tiles: whoever has edited a
/// maze since may have made loops in it, or made it a maze no more.
///
/// A layout that declares nothing is `rooms` if it lists any, a `maze` if no tile with even x and y
/// is open, and otherwise a `cave`. Scratch memory comes from the layout's arena.
template <ReadableGrid G>
[[nodiscard]] Structure structure_of(const G& grid, const Layout& level = {}) {
  detail::require_possible(size_of(grid));
  return detail::structure_given(grid, level, level.structure);
}

}  // namespace delvekit
