// watch(): runs any generator, recipe or pass, and records it as a Replay.
//
// The algorithm runs once, at once, in the same body as when nobody watches. So it needs no
// resumable form of itself, and the last step cannot differ from what `generate` gives.
#pragma once

#include <string_view>
#include <utility>

#include "generate.hpp"
#include "passes/apply.hpp"
#include "replay.hpp"

namespace delvekit {

namespace detail {

/// Writes down what an algorithm reports, less the steps in which nothing happens.
class Recorder final : public Watcher {
 public:
  /// It begins with solid wall and an empty layout.
  Recorder(Size size, Arena arena) : replay_(size, arena) {}

  template <ReadableGrid G>
  void begin_with(const G& grid, const Layout& level) {
    read_level(grid, level, replay_.first_.tile_memory());
    replay_.layout_ = level;
  }

  /// Calls `work(canvas)`, which returns a Problem, and gives up the recording.
  template <class Work>
  Result<Replay> record(Rng rng, Work work) {
    Draft draft(replay_.grid_.size(), replay_.layout_.arena());
    copy_rows(replay_.first_, draft.tiles.tile_memory());
    draft.layout = std::move(replay_.layout_);
    replay_.reset();
    auto canvas = draft.canvas<WatchedCanvas>(rng, this);
    if (canvas.size().area() != 0) {
      if (const Problem problem = work(canvas)) return *problem;
    }
    replay_.layout_ = std::move(draft.layout);
    replay_.reset();
    return std::move(replay_);
  }

  void phase(std::string_view name) override {
    step();
    phase_ = name;
  }

  void paint(Rect area, Tile tile) override {
    const Change change{area.intersection(bounds_of(replay_.grid_)), tile};
    if (replay_.play(change)) replay_.changes_.push_back(change);
  }

  void outline(Rect area) override { replay_.outlines_.push_back(area); }

  void step() override {
    const Replay::Step last = replay_.after(replay_.steps());
    const Replay::Step next{replay_.changes_.size(), replay_.outlines_.size(), phase_};
    if (next.changes != last.changes || next.outlines != last.outlines) {
      replay_.steps_.push_back(next);
    }
  }

  /// What was not reported is shown a row at a time.
  void catch_up(TileMemory<Tile> tiles, Size size) override {
    step();
    if (size != replay_.grid_.size()) return;
    for (int y = 0; y < size.height; ++y) {
      const Tile* const row = tiles.row(y);
      const Tile* const shown = replay_.grid_.tile_memory().row(y);
      for (int x = 0; x < size.width; ++x) {
        int end = x;
        while (end < size.width && row[end] != shown[end] && row[end] == row[x]) ++end;
        if (end != x) paint({x, y, end - x, 1}, row[x]);
      }
      step();
    }
  }

 private:
  Replay replay_;
  std::string_view phase_ = "carve";
};

}  // namespace detail

/// Like `watch` for a generator, but returns the error.
template <Algorithm A, Engine E>
Result<Replay> try_watch(Size size, E&& engine, const A& options = {}, Arena arena = {}) {
  if (const Problem problem = delvekit::validate(size, options)) return *problem;
  return detail::Recorder(size, arena).record(Rng::seeded_from(engine), [&](WatchedCanvas& canvas) {
    return detail::carve(options, canvas);
  });
}

/// Like `watch` for a pass, but returns the error.
template <Pass P, ReadableGrid G, Engine E>
Result<Replay> try_watch(const G& grid, E&& engine, const Layout& level, const P& options = {},
                         Arena arena = {}) {
  if (const Problem problem = detail::validate_pass(options, grid, level)) return *problem;
  detail::Recorder recorder(size_of(grid), arena);
  recorder.begin_with(grid, level);
  return recorder.record(Rng::seeded_from(engine),
                         [&](WatchedCanvas& canvas) { return detail::run_pass(options, canvas); });
}

/// The same for a map that has no layout.
template <Pass P, ReadableGrid G, Engine E>
Result<Replay> try_watch(const G& grid, E&& engine, const P& options = {}, Arena arena = {}) {
  return delvekit::try_watch<P>(grid, engine, detail::no_layout(arena), options, arena);
}

/// Records what `generate` would do to a grid of this size, with the same draws from `engine` and
/// the same errors. The replay is in `arena`.
template <Algorithm A, Engine E>
[[nodiscard]] Replay watch(Size size, E&& engine, const A& options = {}, Arena arena = {}) {
  return delvekit::try_watch<A>(size, engine, options, arena).value();
}

/// Records what `apply` would do to this level, which is left as it is.
template <Pass P, ReadableGrid G, Engine E>
[[nodiscard]] Replay watch(const G& grid, E&& engine, const Layout& level, const P& options = {},
                           Arena arena = {}) {
  return delvekit::try_watch<P>(grid, engine, level, options, arena).value();
}

/// The same for a map that has no layout.
template <Pass P, ReadableGrid G, Engine E>
[[nodiscard]] Replay watch(const G& grid, E&& engine, const P& options = {}, Arena arena = {}) {
  return delvekit::try_watch<P>(grid, engine, options, arena).value();
}

}  // namespace delvekit
