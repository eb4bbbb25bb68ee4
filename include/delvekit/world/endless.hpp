// An unbounded world from any generator, seen through windows.
//
//     +-----+-----+-----+
//     |   ..|.....|..   |     The world is made of square chunks, each from the seed and its place
//     +---:-+-----+-:---+     alone, and each seam from the chunks beside it. Mazes are cropped and
//     |   :.|.....|.:   |     stitched, caves overlap, and dungeons are joined by corridors.
//     +-----+-----+-----+     Time and memory are linear in the chunks that a window touches.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/core/detail/first_exception.hpp>
#include <delvekit/generate.hpp>

#include "detail/endless/chunk_cache.hpp"
#include "detail/endless/chunk_sample.hpp"
#include "detail/endless/window.hpp"

namespace delvekit {

/// The options of a world, apart from those of its generator.
struct EndlessOptions {
  /// The side of a chunk: a power of two from 32 to 1024. It changes the world.
  int chunk_size = 256;
  /// Keep each chunk's level whole and join it by corridors, even if it has no rooms.
  bool gated = false;
  /// Remember the chunks in and around the last window, at about a byte a tile. Turn it off to
  /// stream windows that are each seen once. It never changes a tile.
  bool cache = true;
};

/// A square of an endless world.
struct Chunk {
  /// Its top left tile.
  std::int64_t x = 0;
  std::int64_t y = 0;
  /// Its points count from that tile. Of a maze or cave it has only a start and any markers.
  Layout layout;

  friend bool operator==(const Chunk&, const Chunk&) = default;
};

/// One region without end, in which each tile depends only on the seed, the options and its
/// position. Threads may share a world, if they may share its generator and its arena.
template <Algorithm A>
class Endless {
 public:
  /// May make a level, to see how the generator's chunks are best joined. Bad options raise Error.
  /// All memory comes from `arena`, for as long as the world lives.
  explicit Endless(std::uint64_t seed, A generator = {}, const EndlessOptions& options = {},
                   Arena arena = {})
      : generator_(std::move(generator)), remembers_(options.cache), arena_(arena), cache_(arena) {
    plan_ = *detail::plan_chunks(seed, options.chunk_size, options.gated, generator_, arena);
  }

  /// The side of a chunk, in tiles.
  [[nodiscard]] int chunk_size() const noexcept { return plan_.size; }
  /// How this world's chunks are joined.
  [[nodiscard]] Seams seams() const noexcept { return plan_.seams; }

  /// Replaces every tile of the grid with the window whose top left tile is (x, y). A window that
  /// reaches past the largest coordinate raises Error before the grid is touched.
  template <WritableGrid G>
  void fill(G&& grid, std::int64_t x, std::int64_t y) const {
    with_window(grid, x, y, [&]<class Window>(const Window& window) {
      typename Window::Worker worker(window);
      const int count = window.job_count();
      for (int job = 0; job < count; ++job) window.paint(job, worker);
      for (int job = 0; has_seams() && job < count; ++job) window.open_seams(job, worker);
    });
  }

  /// The same tiles, made on the game's job system: `jobs(count, job)` calls `job(i)` once for each
  /// `i` below `count`, in any order and on any threads, and returns when all have. Those threads
  /// share the generator and the arena, and write to different rows of the grid at the same time.
  /// No job throws: an exception is thrown again on the calling thread.
  template <WritableGrid G, class Jobs>
  void fill(G&& grid, std::int64_t x, std::int64_t y, Jobs&& jobs) const {
    with_window(grid, x, y, [&]<class Window>(const Window& window) {
      detail::FirstException first_exception;
      const auto run = [&](bool seams) {
        const auto job = [&](int number) {
          first_exception.catch_from([&] {
            typename Window::Worker worker(window);
            seams ? window.open_seams(number, worker) : window.paint(number, worker);
          });
        };
        static_assert(std::invocable<Jobs&, int, decltype((job))>,
                      "a job system is called as jobs(count, job), and calls each job(i)");
        jobs(window.job_count(), job);
        first_exception.rethrow();
      };
      run(false);
      if (has_seams()) run(true);
    });
  }

  /// The chunk that holds this tile, with its rooms and doors.
  [[nodiscard]] Chunk chunk_at(std::int64_t x, std::int64_t y) const {
    const int size = plan_.size;
    Chunk chunk{x - (x & (size - 1)), y - (y & (size - 1)), Layout(arena_)};
    with_cache([&](Cache& cache, bool keep) {
      const detail::ChunkIndex index{chunk.x / size, chunk.y / size};
      cache.cover(index, {1, 1}, keep ? detail::spare_chunks : 0);
      detail::RawChunk& place = cache.place_of(index);
      detail::ChunkMaker<A> maker(plan_, generator_, arena_);
      if (const Problem problem = maker.make(index, place)) fail(*problem);
      chunk.layout = place.layout;
    });
    detail::shift_layout(chunk.layout, Point{-1, -1} * plan_.seam_width());
    return chunk;
  }

 private:
  using Cache = detail::ChunkCache<detail::RawChunk>;

  [[nodiscard]] bool has_seams() const noexcept { return plan_.seams != Seams::gated; }

  /// A thread that finds the cache busy does without it, so none ever waits.
  void with_cache(auto work) const {
    if (remembers_) {
      if (const Cache::Claim claim(cache_); claim) return work(cache_, true);
    }
    Cache passing(arena_);
    work(passing, false);
  }

  template <WritableGrid G>
  void with_window(G& grid, std::int64_t x, std::int64_t y, auto work) const {
    const Size size = size_of(grid);
    detail::require_possible(size);
    if (size.area() == 0) return;
    if (x > INT64_MAX - (size.width - 1) || y > INT64_MAX - (size.height - 1)) {
      fail("Endless: a ", size, " window at (", x, ", ", y,
           ") reaches past the largest coordinate, 2^63 - 1");
    }
    with_cache([&](Cache& cache, bool keep) {
      work(detail::Window<A, G>(plan_, generator_, cache, keep, grid, x, y));
    });
  }

  A generator_;
  detail::ChunkPlan plan_;
  bool remembers_;
  Arena arena_;
  mutable Cache cache_;
};

}  // namespace delvekit
