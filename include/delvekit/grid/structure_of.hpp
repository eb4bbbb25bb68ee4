// What kind of level a map is: what its layout declares or, if that is silent, what its tiles show.
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/core/requirements.hpp>

#include "concepts.hpp"
#include "rows.hpp"

namespace delvekit {

namespace detail {

/// Calls `visit(x, open)` along a row, with a byte of 1 for each walkable tile of the eight from x.
template <class Visit>
void for_each_open_word(const Tile* row, int width, Visit visit) {
  constexpr TileMatcher is_open(walkable);
  int x = 0;
  for (; x <= width - 8; x += 8) visit(x, is_open(load_word(row + x)));
  Word rest = 0;
  for (int last = width - 1; last >= x; --last) rest = rest << 8 | static_cast<Word>(row[last]);
  if (x < width) visit(x, is_open(rest));
}

/// Whether a row has no other kind of tile, as that of a maze has not until a pass changes it.
inline bool is_wall_and_floor(const Tile* row, int width) noexcept {
  static_assert(static_cast<int>(Tile::wall) == 0 && static_cast<int>(Tile::floor) == 1);
  Word all = 0;
  int x = 0;
  for (; x <= width - 8; x += 8) all |= load_word(row + x);
  for (; x < width; ++x) all |= static_cast<Word>(row[x]);
  return (all & ~ones) == 0;
}

/// The walkable tiles whose x and y are both odd (cells, inside the border) or both even (posts).
template <ReadableGrid G>
std::int64_t count_on_lattice(const G& grid, bool cells, Arena arena) {
  const int inset = cells ? 1 : 0;
  const Rect area = bounds_of(grid).grown(-inset);
  Buffer<Tile> spare(HasTileMemory<const G> ? 0 : larger(area.width, 0), arena);
  std::int64_t count = 0;
  for (std::int64_t y = inset; y < area.bottom() && area.width > 0; y += 2) {
    const Tile* const row = delvekit::read_row(grid, {inset, static_cast<int>(y)}, spare);
    for_each_open_word(row, area.width, [&](int /*x*/, Word open) {
      count += count_marked(open & 0x00FF00FF00FF00FF);
    });
  }
  return count;
}

template <ReadableGrid G>
std::int64_t open_cells(const G& grid, Arena arena) {
  return count_on_lattice(grid, true, arena);
}

template <ReadableGrid G>
std::int64_t open_posts(const G& grid, Arena arena) {
  return count_on_lattice(grid, false, arena);
}

/// Whether a level in one region has something solid that one can walk all round.
///
/// Regions less such islands is Euler's number: the convex north-west corners of the open ground,
/// less the concave ones.
template <ReadableGrid G>
bool has_loops(const G& grid, Arena arena) {
  const Size size = size_of(grid);
  Buffer<Tile> spare(HasTileMemory<const G> ? 0 : size.width, arena);
  Buffer<Word> row_above(size.width / 8 + 1, arena);
  row_above.fill_bytes(0);
  std::int64_t euler = 0;
  for (int y = 0; y < size.height && size.width > 0; ++y) {
    Word last = 0;
    Word last_north = 0;
    Word* above = row_above.data();
    for_each_open_word(delvekit::read_row(grid, {0, y}, spare), size.width, [&](int, Word here) {
      const Word north = *above;
      const Word west = here << 8 | last >> 56;
      const Word north_west = north << 8 | last_north >> 56;
      euler +=
          count_marked(here & ~west & ~north) - count_marked(here & west & north & ~north_west);
      *above++ = last = here;
      last_north = north;
    });
  }
  return euler < 1;
}

/// Whether these are the widths of a Scaled maze that fits the grid.
constexpr bool is_stretched(const Structure& maze, Size size) noexcept {
  return maze.passage >= 1 && maze.wall >= 1 && (maze.passage > 1 || maze.wall > 1) &&
         maze.passage + 2 * std::int64_t{maze.wall} <= smaller(size.width, size.height);
}

/// Whether each cell of this lattice has a walkable tile.
template <ReadableGrid G>
bool has_every_cell(const G& grid, const Structure& lattice, Arena arena) {
  const Size size = size_of(grid);
  const int pitch = lattice.pitch();
  const Rect cells{0, 0, (size.width - lattice.wall) / pitch, (size.height - lattice.wall) / pitch};
  if (pitch == 2) return open_cells(grid, arena) == cells.area();
  return all_tiles(cells, [&](Point cell) {
    const Point first = cell * pitch + Point{lattice.wall, lattice.wall};
    return !all_tiles({first.x, first.y, lattice.passage, lattice.passage},
                      [&](Point p) { return !is_walkable(grid.get(p)); });
  });
}

/// The first half of `structure_of`: the kind, the pitch and the open posts.
template <ReadableGrid G>
Structure kind_of(const G& grid, const Layout& level, Structure declared) {
  const bool has_rooms = !level.rooms.empty();
  if (declared.kind == LevelKind::cave) return {.kind = LevelKind::cave};
  const bool says_maze = declared.kind == LevelKind::maze;
  if (says_maze && is_stretched(declared, size_of(grid))) return declared;
  if (declared.kind == LevelKind::rooms && has_rooms) {
    return {.kind = LevelKind::rooms, .every_cell = declared.every_cell};
  }
  if (!has_rooms || (says_maze && !level.prefabs.empty())) {
    const std::int64_t posts = open_posts(grid, level.arena());
    if (posts <= (says_maze ? declared.open_posts : 0)) {
      return {.kind = LevelKind::maze, .open_posts = static_cast<int>(posts)};
    }
  }
  return {.kind = has_rooms ? LevelKind::rooms : LevelKind::cave};
}

/// `structure_of`, with another declaration in place of the layout's.
template <ReadableGrid G>
Structure structure_given(const G& grid, const Layout& level, Structure declared) {
  Structure found = kind_of(grid, level, declared);
  const bool is_maze = found.kind == LevelKind::maze;
  if (is_maze) found.loops = has_loops(grid, level.arena());
  if (is_maze || found.every_cell) found.every_cell = has_every_cell(grid, found, level.arena());
  return found;
}

/// Whether this is a maze with its cells at odd x and y, so that a pass should leave its posts.
template <ReadableGrid G>
bool keeps_to_cells(const G& grid, const Layout& level) {
  const Structure found = kind_of(grid, level, level.structure);
  return found.kind == LevelKind::maze && found.passage == 1 && found.wall % 2 == 1;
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
