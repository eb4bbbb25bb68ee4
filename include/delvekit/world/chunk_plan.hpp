// What all the chunks of an endless world agree on without meeting: how they are joined, and where.
#pragma once

#include <bit>
#include <cstdint>

#include <delvekit/core/geometry.hpp>
#include <delvekit/core/random.hpp>

namespace delvekit {

/// How the chunks of an endless world are joined. It follows from what the generator makes.
enum class Seams : std::uint8_t {
  stitched,    ///< mazes: as many passages cross a seam as any other line
  overlapped,  ///< caves: each chunk's ragged edge lies over its neighbours'
  gated,       ///< dungeons: whole levels side by side, with corridors between them
};

namespace detail {

/// A chunk's column and row. They are at most 2^58 from zero, so a neighbour's cannot overflow.
struct ChunkIndex {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend bool operator==(ChunkIndex, ChunkIndex) = default;
  friend ChunkIndex operator+(ChunkIndex chunk, Point step) noexcept {
    return {chunk.x + step.x, chunk.y + step.y};
  }
};

/// The engine of the level by which a world is planned. It is the same for every seed, so that the
/// plan is too.
inline constexpr Rng sample_rng;

inline constexpr const char* no_endless_locks =
    "a chunk can be entered from every side, so its locks would bar nothing; leave them out";

/// Stands for no chunk at all.
inline constexpr ChunkIndex no_chunk{INT64_MIN, INT64_MIN};

/// The line between two chunks, named after the one to its east or south.
struct Seam {
  Seam(ChunkIndex of, Direction side) noexcept
      : chunk(side == Direction::east || side == Direction::south ? of + offset(side) : of),
        vertical(offset(side).x != 0) {}

  ChunkIndex chunk;
  bool vertical;
};

struct ChunkPlan {
  std::uint64_t seed = 0;
  /// A chunk's side, in tiles.
  int size = 0;
  Seams seams = Seams::gated;
  /// In tiles. Stitched: what is cut off each side of a level. Overlapped: what two levels share.
  /// Gated: the lane round a level for the corridors to its gates; with none, levels share a wall.
  int margin = 0;
  /// False for a perfect maze, whose chunks must be joined as a tree.
  bool loops = true;

  /// Where the generator's level lies on its chunk.
  [[nodiscard]] Rect level() const noexcept {
    if (seams == Seams::overlapped) return {0, 0, size + margin, size + margin};
    if (seams == Seams::gated && margin > 0) return Rect{0, 0, size - 1, size - 1}.grown(-margin);
    return Rect{0, 0, size + 1, size + 1}.grown(margin);
  }

  /// How many of a chunk's first columns and rows depend on its neighbours. They lie just before
  /// each multiple of `size`, so that a window which starts there needs no chunks behind it.
  [[nodiscard]] int seam_width() const noexcept {
    return seams == Seams::overlapped ? margin : (seams == Seams::stitched ? 2 : 0);
  }

  [[nodiscard]] Rng rng_of(ChunkIndex chunk) const noexcept { return Rng(hash(0, chunk)); }
  [[nodiscard]] Rng rng_of(Seam seam) const noexcept {
    return Rng(hash(seam.vertical ? 1 : 2, seam.chunk));
  }

  /// Whether the seam joins the two chunks themselves, and not just scraps of one to the other.
  ///
  /// Without loops, chunks are joined in blocks of 2x2 over three of their four inner borders,
  /// those blocks likewise, and so on. So the way between two chunks stays in the least block that
  /// holds both, where a tree that leant one way would lead off without bound.
  [[nodiscard]] bool joins(Seam seam) const noexcept {
    if (loops) return true;
    // This puts the origin, and every round number, a third of the way into each of its blocks.
    constexpr std::uint64_t third = 0x5555555555555555;
    const std::uint64_t x = static_cast<std::uint64_t>(seam.chunk.x) + third;
    const std::uint64_t y = static_cast<std::uint64_t>(seam.chunk.y) + third;
    const std::uint64_t along = seam.vertical ? y : x;
    const int level = std::countr_zero(seam.vertical ? x : y);
    const std::uint64_t block = hash(3 + level, {static_cast<std::int64_t>(x >> level >> 1),
                                                 static_cast<std::int64_t>(y >> level >> 1)});
    const std::uint64_t border = (along >> level & 1) + (seam.vertical ? 2 : 0);
    const std::uint64_t within_border = (std::uint64_t{1} << level) - 1;
    return border != block % 4 && ((along ^ mix_seed(block, border)) & within_border) == 0;
  }

 private:
  [[nodiscard]] std::uint64_t hash(int purpose, ChunkIndex at) const noexcept {
    const std::uint64_t salted = mix_seed(seed, static_cast<std::uint64_t>(purpose));
    return mix_seed(mix_seed(salted, static_cast<std::uint64_t>(at.x)),
                    static_cast<std::uint64_t>(at.y));
  }
};

/// The point `along` a side of a square, from its west or north end, and `depth` in from it.
constexpr Point on_side(Direction side, int size, int along, int depth = 0) noexcept {
  const bool first = side == Direction::north || side == Direction::west;
  const int across = first ? depth : size - 1 - depth;
  return offset(side).x != 0 ? Point{across, along} : Point{along, across};
}

}  // namespace detail

}  // namespace delvekit
