// Chooses how to join a generator's chunks, from the structure and the edges of one of its levels.
#pragma once

#include <bit>
#include <cstdint>

#include <delvekit/core/detail/tile_matcher.hpp>
#include <delvekit/generate.hpp>
#include <delvekit/query/structure_of.hpp>
#include <delvekit/world/chunk_plan.hpp>
#include <delvekit/world/detail/retry.hpp>

#include "even_mazes.hpp"

namespace delvekit::detail {

/// How many tiles are of these kinds.
DELVEKIT_INLINE inline std::int64_t tiles_of_kinds(const Grid& grid, TileSet kinds) noexcept {
  const TileMatcher matches(kinds);
  const Tile* tile = grid.tile_memory().data;
  const Tile* const end = tile + grid.size().area();
  std::int64_t count = 0;
  for (; end - tile >= 8; tile += 8) count += count_marked(matches(load_word(tile)));
  for (; tile != end; ++tile) count += kinds.contains(*tile) ? 1 : 0;
  return count;
}

/// Shares are counted in this many parts.
inline constexpr std::int64_t whole_share = 1024;

/// The solid share of the square of tiles at this depth from a level's edge.
inline std::int64_t solid_share(const Grid& level, int depth) {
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
inline int crop_for(const Grid& level) {
  int depth = 2;
  while (depth < level.width() / 16 && solid_share(level, depth) > whole_share * 4 / 5) depth += 2;
  return depth;
}

/// The fewest lines that two edges of this cave must share to be about as open, halfway, as the
/// whole of it is.
inline int overlap_for(const Grid& level, std::int64_t open) {
  const std::int64_t enough = open * whole_share / level.size().area() * 15 / 16;
  const auto open_halfway = [&](int lines) {
    return whole_share -
           solid_share(level, lines / 2) * solid_share(level, (lines - 1) / 2) / whole_share;
  };
  int lines = 2;
  while (lines < level.width() / 4 && open_halfway(lines) < enough) ++lines;
  return lines;
}

/// How to join levels like this one.
inline void choose_seams(ChunkPlan& plan, const Draft& sample, bool gated) {
  const Grid& tiles = sample.tiles;
  const Structure made = structure_of(tiles, sample.layout);
  const bool maze = made.kind == LevelKind::maze;
  const bool plain =
      is_wall_and_floor(tiles.tile_memory().data, static_cast<int>(tiles.size().area()));
  const bool built = !sample.layout.rooms.empty() || !sample.layout.prefabs.empty() ||
                     (!plain && tiles_of_kinds(tiles, door_tiles) > 0);
  plan.loops = !maze || made.loops;
  plan.seams = Seams::gated;
  if (made.body > 1) {
    plan.margin = made.body + 1;  // the lane, and a wall
  } else if (maze && !keeps_to_cells(tiles, sample.layout)) {
    plan.margin = 0;
  } else if (gated || built ||
             (maze && !(plain && made.pitch() == 2 && made.every_cell && made.open_posts == 0))) {
    plan.margin = maze && !built && !sample.layout.entrance ? 0 : 2;
  } else if (maze) {
    plan.seams = Seams::stitched;
    plan.margin = crop_for(tiles);
  } else {
    plan.seams = Seams::overlapped;
    plan.margin = overlap_for(tiles, tiles_of_kinds(tiles, walkable));
  }
}

/// An error if the generator refuses the size of a chunk, cannot make a level or places locks.
template <Algorithm A>
Result<ChunkPlan> plan_chunks(std::uint64_t seed, int size, bool gated, const A& generator,
                              Arena arena) {
  if (size < 32 || size > 1024 || !std::has_single_bit(static_cast<unsigned>(size))) {
    return Error("Endless: chunk_size is ", size, "; it must be a power of two from 32 to 1024");
  }
  ChunkPlan plan{seed, size, Seams::stitched, 2};
  if (!gated && is_even_maze(generator)) {
    plan.loops = false;
    return plan;
  }
  const auto with_sample = [&](auto use) -> Problem {
    Draft sample(plan.level().size(), arena);
    sample.context.no_locks = no_endless_locks;
    Rng rng = sample_rng;
    Canvas canvas = sample.canvas(rng);
    if (Problem problem = carve_until_made(generator, canvas)) return problem;
    if (sample.layout.structure.exact) {
      return Error(
          "the gates between chunks would add ways to a Flow's graph; clear structure.exact "
          "in a pass");
    }
    if (has_gates(sample.layout)) return Error(no_endless_locks);
    use(sample);
    return std::nullopt;
  };
  const Size first_size = plan.level().size();
  Problem problem = delvekit::validate(first_size, generator);
  if (!problem) problem = with_sample([&](const Draft& it) { choose_seams(plan, it, gated); });
  if (!problem) problem = delvekit::validate(plan.level().size(), generator);
  // This proves the level that stands in for any chunk whose own tries all fail.
  if (!problem && may_fail(generator) && plan.level().size() != first_size) {
    problem = with_sample([](const Draft& /*sample*/) {});
  }
  if (problem) return Error("Endless, with chunk_size ", size, ": ", problem->what());
  return plan;
}

}  // namespace delvekit::detail
