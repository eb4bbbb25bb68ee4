// Chooses how to join a generator's chunks by looking at one of its levels. So a recipe, a game's
// own algorithm or one chosen at run time need declare nothing.
#pragma once

#include <cstdint>

#include <delvekit/core/detail/words.hpp>
#include <delvekit/generate.hpp>
#include <delvekit/passes/detail/digger.hpp>
#include <delvekit/query/detail/open_tiles.hpp>
#include <delvekit/world/chunk_plan.hpp>
#include <delvekit/world/detail/retry.hpp>

namespace delvekit::detail {

/// The counts by which a level is told to be a maze, a cave or a dungeon.
struct Census {
  template <AnyCanvas C>
  explicit Census(const C& level) {
    const TileMatcher is_open(walkable);
    const TileMatcher is_floor(Tile::floor);
    const TileMatcher is_door(Tile::door);
    for (int y = 0; y < level.height(); ++y) {
      const Tile* const row = level.tile_memory().row(y);
      const Word odd_columns = y % 2 == 0 ? 0 : 0x0100010001000100;
      const auto add = [&](Word tiles) {
        open += count_marked(is_open(tiles));
        floors += count_marked(is_floor(tiles));
        cells += count_marked(is_floor(tiles) & odd_columns);
        doors += count_marked(is_door(tiles));
      };
      int x = 0;
      for (; x + 8 <= level.width(); x += 8) add(load_word(row + x));
      for (; x < level.width(); ++x) add(Word{static_cast<std::uint8_t>(row[x])} << 8 * (x % 8));
    }
  }

  int open = 0;
  int floors = 0;
  /// Floors with odd x and y.
  int cells = 0;
  int doors = 0;
};

/// Shares are counted in this many parts.
inline constexpr std::int64_t whole_share = 1024;

/// The solid share of the square of tiles at this depth from a level's edge.
template <AnyCanvas C>
std::int64_t solid_share(const C& level, int depth) {
  const int size = level.width();
  std::int64_t solid = 0;
  for (const Direction side : directions) {
    for (int along = depth; along < size - depth; ++along) {
      solid += is_walkable(level.get(on_side(side, size, along, depth))) ? 0 : whole_share;
    }
  }
  return solid / (4 * (size - 2 * depth));
}

/// The least depth at which nearly as many passages cross a line of this maze as further in, where
/// a quarter of the line is open. Long halls follow the border for several cells.
template <AnyCanvas C>
int crop_for(const C& level) {
  int depth = 2;
  while (depth < level.width() / 16 && solid_share(level, depth) > whole_share * 4 / 5) depth += 2;
  return depth;
}

/// The fewest lines that two edges of this cave must share to be about as open, halfway, as the
/// whole of it is.
template <AnyCanvas C>
int overlap_for(const C& level, int open) {
  const std::int64_t enough = open * whole_share / level.size().area() * 15 / 16;
  const auto open_halfway = [&](int lines) {
    return whole_share -
           solid_share(level, lines / 2) * solid_share(level, (lines - 1) / 2) / whole_share;
  };
  int lines = 2;
  while (lines < level.width() / 4 && open_halfway(lines) < enough) ++lines;
  return lines;
}

/// Raises Error if the generator refuses the size of a chunk, or cannot make a level.
template <Algorithm A, AnyCanvas C = Canvas>
ChunkPlan plan_chunks(std::uint64_t seed, int size, bool gated, const A& generator, Arena arena) {
  const auto enforce = [=](const Problem& problem) {
    if (problem) fail(Error("Endless, with chunk_size ", size, ": ", problem->what()));
  };
  ChunkPlan plan{seed, size, Seams::stitched, 2};
  const Size square = plan.level().size();
  enforce(delvekit::validate(square, generator));

  Buffer<Tile> tiles(square.area(), arena);
  tiles.fill_bytes(0);
  Rng rng;  // the same for every seed, so that the plan is too
  Layout layout(arena);
  C level({tiles.data(), square.width}, square, rng, layout);
  enforce(carve_until_made(generator, level));

  const Census census(level);
  const bool maze = is_maze(level);
  const bool full = census.cells == (square.width / 2) * (square.height / 2);
  plan.loops = !maze || census.open >= 2 * census.cells + (layout.entrance ? 2 : 0);
  if (gated || census.doors > 0 || !layout.rooms.empty() ||
      (maze && !(full && census.floors == census.open))) {
    plan.seams = Seams::gated;
    plan.margin = maze && census.doors == 0 && !layout.entrance ? 0 : 2;
  } else if (maze) {
    plan.margin = crop_for(level);
  } else {
    plan.seams = Seams::overlapped;
    plan.margin = overlap_for(level, census.open);
  }
  enforce(delvekit::validate(plan.level().size(), generator));
  return plan;
}

}  // namespace delvekit::detail
