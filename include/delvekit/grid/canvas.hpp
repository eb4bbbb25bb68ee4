// What an algorithm draws on. It is the same whatever the caller's grid is, which is why one seed
// gives one map on all of them and each algorithm is compiled once.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include <delvekit/core/layout.hpp>
#include <delvekit/core/random.hpp>

#include "concepts.hpp"
#include "detail/context.hpp"
#include "rows.hpp"

namespace delvekit {

/// Hears what an algorithm does on a WatchedCanvas.
class Watcher {
 public:
  /// A new stage of the work begins, such as "rooms". The name is a string literal.
  virtual void phase(std::string_view name) = 0;
  /// These tiles have just been set.
  virtual void paint(Rect area, Tile tile) = 0;
  /// The algorithm is thinking about this area, and changes no tile.
  virtual void outline(Rect area) = 0;
  /// What was reported since the last step belongs together.
  virtual void step() = 0;
  /// An algorithm or a pass has ended with these tiles, some of which it may not have reported.
  virtual void catch_up(TileMemory<Tile> /*tiles*/, Size /*size*/) {}

 protected:
  Watcher() = default;
  Watcher(const Watcher&) = default;
  Watcher& operator=(const Watcher&) = default;
  ~Watcher() = default;
};

/// A grid of whole tiles, with the engine to draw from and the layout to fill in. Without a watcher
/// the reporting calls compile to nothing.
template <bool Watched>
class BasicCanvas {
 public:
  /// Lets an algorithm skip work that only a watcher needs.
  static constexpr bool watched = Watched;

  /// The canvas owns none of these. A WatchedCanvas needs its watcher.
  BasicCanvas(TileMemory<Tile> tiles, Size size, Rng& rng, Layout& layout,
              Watcher* watcher = nullptr, detail::Context* context = nullptr) noexcept
      : tiles_(tiles),
        size_(size),
        rng_(&rng),
        layout_(&layout),
        watcher_(watcher),
        context_(context) {}

  /// A canvas over the same level that reports nothing.
  [[nodiscard]] BasicCanvas<false> unwatched() const noexcept {
    return {tiles_, size_, *rng_, *layout_, nullptr, context_};
  }

  [[nodiscard]] int width() const noexcept { return size_.width; }
  [[nodiscard]] int height() const noexcept { return size_.height; }
  [[nodiscard]] Size size() const noexcept { return size_; }
  /// Everything inside the border wall.
  [[nodiscard]] Rect interior() const noexcept { return bounds_of(*this).grown(-1); }

  /// The engine that every choice must come from.
  [[nodiscard]] Rng& rng() const noexcept { return *rng_; }
  /// The layout to fill in.
  [[nodiscard]] Layout& layout() const noexcept { return *layout_; }
  /// Where scratch memory comes from.
  [[nodiscard]] Arena arena() const noexcept { return layout_->arena(); }
  /// Null on a plain Canvas.
  [[nodiscard]] Watcher* watcher() const noexcept { return watcher_; }
  /// For the library's wrappers. Null if the algorithm is inside none.
  [[nodiscard]] detail::Context* context() const noexcept { return context_; }

  /// Outside the canvas is wall.
  [[nodiscard]] DELVEKIT_INLINE Tile get(Point p) const noexcept {
    return size_.contains(p) ? tiles_.row(p.y)[p.x] : Tile::wall;
  }

  /// Outside the canvas is an error.
  DELVEKIT_INLINE void set(Point p, Tile tile) {
    detail::require_inside("set", p, size_);
    tiles_.row(p.y)[p.x] = tile;
    if constexpr (Watched) watcher_->paint({p.x, p.y, 1, 1}, tile);
  }

  /// Sets the part of `area` that is on the canvas.
  void fill(Rect area, Tile tile) {
    if (!detail::lies_within(area, size_)) [[unlikely]] {
      area = area.intersection(bounds_of(*this));
      if (area.empty()) return;
    }
    fill_rows(tiles_.row(area.y) + area.x, tiles_.stride, area.size(), tile);
    if constexpr (Watched) watcher_->paint(area, tile);
  }

  /// For tuned loops. A watcher sees what is written here only when the algorithm ends.
  [[nodiscard]] TileMemory<Tile> tile_memory() const noexcept { return tiles_; }

  // For the watcher; see there.

  void phase(std::string_view name) {
    if constexpr (Watched) watcher_->phase(name);
  }
  void outline(Rect area) {
    if constexpr (Watched) watcher_->outline(area);
  }
  void step() {
    if constexpr (Watched) watcher_->step();
  }

 private:
  // Rooms and corridors are narrow, and a few overlapping stores beat a call to memset.
  static void fill_rows(Tile* first, std::ptrdiff_t stride, Size size, Tile tile) noexcept {
    const int width = size.width;
    const auto each_row = [&](auto fill_row) {
      for (int y = 0; y < size.height; ++y) fill_row(first + y * stride);
    };
    if (width > 16) {
      each_row([&](Tile* row) {
        std::memset(row, static_cast<int>(tile), static_cast<std::size_t>(width));
      });
    } else if (width >= 4) {
      const std::uint32_t four = 0x01010101U * static_cast<std::uint32_t>(tile);
      const int second = detail::smaller(4, width - 4);
      const int third = detail::smaller(8, width - 4);
      each_row([&](Tile* row) {
        std::memcpy(row, &four, 4);
        std::memcpy(row + second, &four, 4);
        std::memcpy(row + third, &four, 4);
        std::memcpy(row + width - 4, &four, 4);
      });
    } else {
      each_row([&](Tile* row) { row[0] = row[width / 2] = row[width - 1] = tile; });
    }
  }

  TileMemory<Tile> tiles_;
  Size size_;
  Rng* rng_;
  Layout* layout_;
  Watcher* watcher_;
  detail::Context* context_;
};

/// What `generate` and `apply` hand to an algorithm.
using Canvas = BasicCanvas<false>;
/// What `watch` hands to one.
using WatchedCanvas = BasicCanvas<true>;

/// Either canvas. An algorithm written for both has one body, watched or not.
template <class C>
concept AnyCanvas = std::same_as<C, Canvas> || std::same_as<C, WatchedCanvas>;

namespace detail {

inline void fill_with_wall(TileMemory<Tile> tiles, Size size) noexcept {
  if (tiles.stride == size.width) {
    std::memset(tiles.data, 0, static_cast<std::size_t>(size.area()));
    return;
  }
  for (int y = 0; y < size.height; ++y) {
    std::memset(tiles.row(y), 0, static_cast<std::size_t>(size.width));
  }
}

/// Back to solid wall and an empty layout, for another try. As a template it costs a program that
/// never calls it nothing to compile.
template <std::same_as<Canvas> C>
void clear(const C& canvas) noexcept {
  fill_with_wall(canvas.tile_memory(), canvas.size());
  canvas.layout() = Layout(canvas.arena());
  if (canvas.context() != nullptr) canvas.context()->past = {};
}

/// Calls `work(canvas)`, which returns a Problem or nothing. Work that takes only a plain Canvas
/// gets one over the same tiles. Either way a watcher is shown the result.
template <AnyCanvas C, class Work>
Problem work_on(C& canvas, Work work) {
  const auto run = [&](auto& on) -> Problem {
    if constexpr (std::same_as<decltype(work(on)), Problem>) {
      return work(on);
    } else {
      work(on);
      return std::nullopt;
    }
  };
  Problem problem;
  if constexpr (std::invocable<Work, C&>) {
    problem = run(canvas);
  } else {
    Canvas plain = canvas.unwatched();
    problem = run(plain);
  }
  if constexpr (C::watched) canvas.watcher()->catch_up(canvas.tile_memory(), canvas.size());
  return problem;
}

}  // namespace detail

}  // namespace delvekit
