// The making of a level, recorded, to be played back a step at a time. watch.hpp makes one.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "core/detail/buffer.hpp"
#include "core/held.hpp"
#include "core/layout.hpp"
#include "core/slice.hpp"
#include "grid/basic_grid.hpp"

namespace delvekit {

namespace detail {
class Recorder;
}

/// Every tile of `area` was set to `tile`, and at least one of them was something else.
struct Change {
  Rect area;
  Tile tile = Tile::wall;

  friend bool operator==(const Change&, const Change&) = default;
};

/// It plays only on `advance`, `finish` or `seek`, and owns all that it shows. The slices that it
/// returns last as long as it does; a temporary replay returns values that outlive it.
class Replay {
 public:
  /// A replay of nothing.
  Replay() = default;

  /// The level as it is after `position()` steps.
  [[nodiscard]] const Grid& grid() const& noexcept { return grid_; }
  [[nodiscard]] Grid grid() && noexcept { return std::move(grid_); }
  /// The layout of the finished level, whatever the position.
  [[nodiscard]] const Layout& layout() const& noexcept { return layout_; }
  [[nodiscard]] Layout layout() && noexcept { return std::move(layout_); }

  /// How many steps there are in all.
  [[nodiscard]] int steps() const noexcept { return static_cast<int>(steps_.size()); }
  /// How many of them have been played.
  [[nodiscard]] int position() const noexcept { return position_; }
  /// Whether every step has been played.
  [[nodiscard]] bool done() const noexcept { return position_ == steps(); }

  /// The phase of the last step played, such as "rooms"; before any, that of the first.
  [[nodiscard]] std::string_view phase() const noexcept {
    return steps_.empty() ? "" : steps_[detail::larger(position_ - 1, 0)].phase;
  }

  /// The areas that the algorithm was thinking about in the last step played.
  [[nodiscard]] Slice<const Rect> outlines() const& noexcept {
    return {outlines_.data() + after(position_ - 1).outlines,
            outlines_.data() + after(position_).outlines};
  }
  [[nodiscard]] Held<Slice<const Rect>> outlines() const&& {
    return {outlines(), outlines_.arena()};
  }

  /// The step, counted from 1, that last changed this tile; 0 if none has yet, and off the grid.
  /// Colour by it to show the order of carving.
  [[nodiscard]] int changed_at(Point p) const noexcept {
    return grid_.size().contains(p) ? changed_at_[std::int64_t{p.y} * grid_.width() + p.x] : 0;
  }

  /// Plays this many steps, or all that are left, and returns their changes in order.
  Slice<const Change> advance(int count = 1) & {
    if (count < 0) fail("Replay: advance by ", count, "; it must be 0 or more, and seek goes back");
    const std::size_t first = after(position_).changes;
    std::size_t next = first;
    for (count = detail::smaller(count, steps() - position_); count > 0; --count) {
      for (++position_; next < after(position_).changes; ++next) play(changes_[next]);
    }
    return {changes_.data() + first, changes_.data() + next};
  }
  Held<Slice<const Change>> advance(int count = 1) && { return {advance(count), changes_.arena()}; }

  /// Plays the rest.
  Slice<const Change> finish() & { return advance(steps()); }
  Held<Slice<const Change>> finish() && { return {finish(), changes_.arena()}; }

  /// Goes back to before the first step.
  void reset() {
    detail::copy_rows(first_, grid_.tile_memory());
    changed_at_.fill_bytes(0);
    position_ = 0;
  }

  /// Goes to any position from 0 to `steps()`. Going back plays again from the beginning.
  void seek(int position) {
    Requirements("Replay").within("position", position, 0, steps()).enforce();
    if (position < position_) reset();
    advance(position - position_);
  }

 private:
  friend class detail::Recorder;

  /// How many changes and outlines there are up to the end of a step.
  struct Step {
    std::size_t changes = 0;
    std::size_t outlines = 0;
    std::string_view phase;
  };

  Replay(Size size, Arena arena)
      : first_(size.width, size.height, arena),
        grid_(size.width, size.height, arena),
        layout_(arena),
        changed_at_(size.area(), arena),
        changes_(arena),
        outlines_(arena),
        steps_(arena) {}

  [[nodiscard]] Step after(int count) const noexcept {
    return count > 0 ? steps_[count - 1] : Step{};
  }

  /// False if every tile was that kind already.
  bool play(const Change& change) noexcept {
    assert(change.area.empty() || bounds_of(grid_).contains(change.area));
    bool differs = false;
    for (int y = change.area.y; y < change.area.bottom(); ++y) {
      Tile* const row = grid_.tile_memory().row(y);
      for (int x = change.area.x; x < change.area.right(); ++x) {
        if (row[x] == change.tile) continue;
        row[x] = change.tile;
        changed_at_[std::int64_t{y} * grid_.width() + x] = position_;
        differs = true;
      }
    }
    return differs;
  }

  Grid first_;
  Grid grid_;
  Layout layout_;
  detail::Buffer<int> changed_at_;
  detail::Buffer<Change> changes_;
  detail::Buffer<Rect> outlines_;
  detail::Buffer<Step> steps_;
  int position_ = 0;
};

}  // namespace delvekit
