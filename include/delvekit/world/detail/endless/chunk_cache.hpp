// The chunks that an endless world remembers.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/core/arena.hpp>
#include <delvekit/world/chunk_plan.hpp>

namespace delvekit::detail {

/// How many more chunks than a window's a lasting cache has each way.
inline constexpr int spare_chunks = 4;

/// Places for chunks, repeated over the world like wallpaper. No two chunks of a window share one,
/// and a chunk that scrolls in takes the place of one that has scrolled well out.
template <class Kept>
class ChunkCache {
 public:
  explicit ChunkCache(Arena arena) noexcept : places_(arena) {}
  /// What is remembered can always be made again, so a copy starts empty.
  ChunkCache(const ChunkCache& other) noexcept : ChunkCache(other.arena()) {}
  ChunkCache& operator=(const ChunkCache& other) noexcept {
    if (this == &other) return *this;
    places_ = List<Kept>(other.arena());
    size_ = {};
    return *this;
  }
  ~ChunkCache() = default;

  /// Holds the cache for one thread, if no other has it.
  class Claim {
   public:
    explicit Claim(ChunkCache& cache) noexcept
        : busy_(cache.busy_), held_(!busy_.test_and_set(std::memory_order_acquire)) {}
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() {
      if (held_) busy_.clear(std::memory_order_release);
    }
    explicit operator bool() const noexcept { return held_; }

   private:
    std::atomic_flag& busy_;
    bool held_;
  };

  [[nodiscard]] Arena arena() const noexcept { return places_.get_allocator().arena(); }

  /// Makes sure of a place for each chunk of a block. If that takes a new shape, there are `spare`
  /// more places each way, and only the block's chunks are kept.
  void cover(ChunkIndex first, Size block, int spare) {
    if (block.width <= size_.width && block.height <= size_.height) return;
    const Size size{block.width + spare, block.height + spare};
    List<Kept> other(arena());
    other.reserve(static_cast<std::size_t>(size.area()));
    for (std::int64_t i = 0; i < size.area(); ++i) other.emplace_back(arena());
    places_.swap(other);
    size_ = size;
    for (Kept& kept : other) {
      if (kept.index.x >= first.x && kept.index.x < first.x + block.width &&
          kept.index.y >= first.y && kept.index.y < first.y + block.height) {
        place_of(kept.index) = std::move(kept);
      }
    }
  }

  /// It may hold another chunk, or none.
  Kept& place_of(ChunkIndex chunk) noexcept {
    const auto wrap = [](std::int64_t index, int count) {
      const std::int64_t rest = index % count;
      return rest < 0 ? rest + count : rest;
    };
    return places_[static_cast<std::size_t>(wrap(chunk.y, size_.height) * size_.width +
                                            wrap(chunk.x, size_.width))];
  }

 private:
  List<Kept> places_;
  Size size_;
  std::atomic_flag busy_;
};

}  // namespace delvekit::detail
