// Fills one window of an endless world, in two rounds of jobs: each chunk is made and painted, and
// then the seams are opened. No two jobs of a round touch the same tile.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <delvekit/generate.hpp>

#include "chunk_cache.hpp"
#include "chunk_maker.hpp"
#include "overlap.hpp"
#include "stitch.hpp"

namespace delvekit::detail {

/// Chunks are counted here from the one that holds the window's top left tile.
template <Algorithm A, WritableGrid G>
class Window {
 public:
  using Cache = ChunkCache<RawChunk>;

  /// A job's scratch memory. Jobs that run one after another may share it.
  struct Worker {
    explicit Worker(const Window& window)
        : maker(window.plan_, window.generator_, window.cache_.arena()),
          stitcher(window.cache_.arena()),
          draft(window.cache_.arena()),
          band(window.cache_.arena()) {}

    ChunkMaker<A> maker;
    Stitcher stitcher;
    /// Lent to each chunk in turn, when they are not kept.
    Buffer<Tile> draft;
    /// A row of chunks, for a grid that has no tile memory.
    Buffer<Tile> band;
  };

  /// `keep` says whether the cache outlives the window.
  Window(const ChunkPlan& plan, const A& generator, Cache& cache, bool keep, G& grid,
         std::int64_t x, std::int64_t y)
      : plan_(plan),
        generator_(generator),
        cache_(cache),
        keep_(keep),
        grid_(grid),
        size_(size_of(grid)),
        shift_(std::countr_zero(static_cast<unsigned>(plan.size))) {
    const int seam = plan.seam_width();
    // Past the corner of a chunk, without a sum that could overflow.
    const Point past{static_cast<int>(x & (plan.size - 1)) + seam,
                     static_cast<int>(y & (plan.size - 1)) + seam};
    first_ = ChunkIndex{x >> shift_, y >> shift_} + Point{past.x >> shift_, past.y >> shift_};
    skip_ = {past.x & (plan.size - 1), past.y & (plan.size - 1)};
    const auto last = [&](int skip, int length) {
      return static_cast<int>((std::int64_t{skip} + length - 1) >> shift_);
    };
    needed_ = Rect::spanning({skip_.x < seam ? -1 : 0, skip_.y < seam ? -1 : 0},
                             {last(skip_.x, size_.width), last(skip_.y, size_.height)});
    cache.cover(first_ + needed_.origin(), needed_.size(), keep ? spare_chunks : 0);
  }

  [[nodiscard]] int job_count() const noexcept { return jobs_per_row() * needed_.height; }

  /// The first round. A chunk that only its neighbour's seam needs is made, and paints nothing.
  void paint(int job, Worker& worker) const {
    const Rect chunks = chunks_of(job);
    const Rect rows = part_of({0, chunks.y});
    TileMemory<Tile> to;  // from the first of these rows
    if constexpr (HasTileMemory<G>) {
      if (!rows.empty()) to = {grid_.tile_memory().row(rows.y), grid_.tile_memory().stride};
    } else {
      worker.band.resize(std::int64_t{size_.width} * smaller(size_.height, plan_.size));
      to = {worker.band.data(), size_.width};
    }
    for (Point chunk = chunks.origin(); chunk.x < chunks.right(); ++chunk.x) {
      RawChunk& place = place_of(chunk);
      if (!keep_) place.tiles.swap(worker.draft);
      if (const Problem problem = worker.maker.make(first_ + chunk, place)) fail(*problem);
      const Rect part = part_of(chunk);
      const TileMemory<Tile> from = tiles_of(plan_, place, inner_corner(chunk));
      for (int y = 0; y < part.height && part.width > 0; ++y) {
        std::memcpy(to.row(y) + part.x, from.row(y), static_cast<std::size_t>(part.width));
      }
      if (keep_) continue;
      place.tiles.swap(worker.draft);
      place.layout = Layout(cache_.arena());
    }
    if constexpr (!HasTileMemory<G>) {
      for (int y = 0; y < rows.height; ++y) delvekit::write_row(grid_, rows.y + y, to.row(y));
    }
  }

  /// The second round, which gated chunks do not need.
  void open_seams(int job, Worker& worker) const {
    const Rect chunks = chunks_of(job);
    for (Point chunk = chunks.origin(); chunk.x < chunks.right(); ++chunk.x) {
      const Rect part = part_of(chunk);
      if (part.empty()) continue;
      const auto open = [&, inner = inner_corner(chunk)](Point p) {
        if (part.size().contains(p - inner)) grid_.set(p - inner + part.origin(), Tile::floor);
      };
      const RawChunk& ours = place_of(chunk);
      for (const Direction side : {Direction::north, Direction::west}) {
        if (!needed_.contains(chunk + offset(side))) continue;
        const RawChunk& theirs = place_of(chunk + offset(side));
        if (plan_.seams == Seams::stitched) {
          worker.stitcher.stitch(plan_, first_ + chunk, side, theirs.rim.data(), ours.rim.data(),
                                 open);
        } else {
          overlap_side(plan_, side, theirs.outer_lines, ours.outer_lines, open);
        }
      }
      const Point north_west = chunk - Point{1, 1};
      if (plan_.seams == Seams::overlapped && needed_.contains(north_west)) {
        overlap_corner(plan_, place_of(north_west).outer_lines, open);
      }
    }
  }

 private:
  /// Only in plain memory can jobs be trusted to share a row.
  [[nodiscard]] int chunks_per_job() const noexcept { return HasTileMemory<G> ? 4 : needed_.width; }
  [[nodiscard]] int jobs_per_row() const noexcept {
    return (needed_.width - 1) / chunks_per_job() + 1;
  }
  [[nodiscard]] Rect chunks_of(int job) const noexcept {
    const Point at{job % jobs_per_row() * chunks_per_job(), job / jobs_per_row()};
    return needed_.intersection({needed_.x + at.x, needed_.y + at.y, chunks_per_job(), 1});
  }

  [[nodiscard]] RawChunk& place_of(Point chunk) const noexcept {
    return cache_.place_of(first_ + chunk);
  }

  /// The tiles of the grid that this chunk covers.
  [[nodiscard]] Rect part_of(Point chunk) const noexcept {
    const auto edge = [&](int index, int skip, int length) {
      const std::int64_t at = std::int64_t{index} * plan_.size - skip;
      return static_cast<int>(larger<std::int64_t>(0, smaller<std::int64_t>(at, length)));
    };
    const Point from{edge(chunk.x, skip_.x, size_.width), edge(chunk.y, skip_.y, size_.height)};
    return {from.x, from.y, edge(chunk.x + 1, skip_.x, size_.width) - from.x,
            edge(chunk.y + 1, skip_.y, size_.height) - from.y};
  }

  /// Where that part begins in the chunk.
  [[nodiscard]] Point inner_corner(Point chunk) const noexcept {
    return {chunk.x == 0 ? skip_.x : 0, chunk.y == 0 ? skip_.y : 0};
  }

  const ChunkPlan& plan_;
  const A& generator_;
  Cache& cache_;
  bool keep_;
  G& grid_;
  Size size_;
  int shift_;
  ChunkIndex first_;
  /// Where the window begins in the first chunk.
  Point skip_;
  /// The chunks that have a say in the window.
  Rect needed_;
};

}  // namespace delvekit::detail
