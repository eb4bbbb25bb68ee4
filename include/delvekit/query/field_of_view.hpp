// Everything that can be seen from a tile.
//
//     ###########
//     #.@.......#     Walls that face the viewer are seen. Between clear tiles sight is
//     #.........#     symmetric: if you can see the monster, it can see you.
//     #...#######
//     #....
//     ######
//
// The view is kept as runs of tiles, so time and memory depend on what is seen, and not on the
// radius or the grid. The algorithm is in shadowcast.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/slice.hpp>

#include "shadowcast.hpp"

namespace delvekit {

/// The tiles seen from one point, as a range of Point that holds each once. It does not refer to
/// the grid. Keep one and `compute` it every frame: its memory is used again.
class FieldOfView {
  /// Tiles side by side in the row or column `line`.
  struct Run {
    int line, first, last;
    /// Another run of the same row of its quarter, or 0.
    std::uint32_t next;
  };

 public:
  /// Goes through the seen tiles, in an order that is the same on every platform.
  class Iterator {
   public:
    using value_type = Point;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Point operator*() const noexcept {
      const int along = run_->first + step_;
      return run_ < vertical_ ? Point{along, run_->line} : Point{run_->line, along};
    }
    Iterator& operator++() noexcept {
      if (run_->first + step_++ == run_->last) *this = {run_ + 1, vertical_};
      return *this;
    }
    Iterator operator++(int) noexcept {
      const Iterator old = *this;
      ++*this;
      return old;
    }
    friend bool operator==(const Iterator&, const Iterator&) = default;

   private:
    friend FieldOfView;
    Iterator(const Run* run, const Run* vertical) noexcept : run_(run), vertical_(vertical) {}

    const Run* run_ = nullptr;
    const Run* vertical_ = nullptr;
    int step_ = 0;
  };

  /// A view of nothing.
  explicit FieldOfView(Arena arena = {}) noexcept : runs_(arena), rows_(arena), waiting_(arena) {}

  /// Looks from `from`, at the tiles with dx² + dy² <= radius². A viewer that is off the grid or
  /// inside a wall, or a negative radius, raises Error.
  template <ReadableGrid G>
  void compute(const G& grid, Point from, int radius = any_radius,
               const SightOptions& options = {}) {
    detail::require_viewer("field_of_view", grid, from, radius, options);
    origin_ = from;
    radius_ = radius;
    quarters_ = {};
    runs_.clear();
    rows_.clear();
    waiting_.clear();
    finished_runs_ = 0;
    // Room for a usual view at once, so that the first one does not grow in many small steps.
    runs_.reserve(256);
    rows_.reserve(80);
    waiting_.reserve(12);
    runs_.push_back({from.y, from.x, from.x, 0});
    for (const Direction facing :
         {Direction::north, Direction::south, Direction::east, Direction::west}) {
      if (facing == Direction::east) vertical_ = runs_.size();
      const detail::Quarter quarter(size_of(grid), from, facing);
      const std::size_t first_row = rows_.size();
      detail::with_rows(grid, options.see_through, quarter,
                        [&](auto row_at) { cast(quarter, row_at); });
      quarters_[static_cast<std::size_t>(facing)] = {first_row, rows_.size() - first_row};
    }
    finished_runs_ = runs_.size();
  }

  /// Whether a tile is seen. Nothing off the grid is.
  [[nodiscard]] bool contains(Point p) const noexcept {
    if (p.x < 0 || p.y < 0 || runs().empty()) return false;
    const Point to = p - origin_;
    const int dx = detail::larger(to.x, -to.x);
    const int dy = detail::larger(to.y, -to.y);
    const auto depth = static_cast<std::size_t>(detail::larger(dx, dy));
    const Rows rows = quarters_[static_cast<std::size_t>(detail::Quarter::facing(to))];
    if (depth - 1 >= rows.count) return depth == 0;
    const int along = dx > dy ? p.y : p.x;
    for (auto run = rows_[rows.first + depth - 1].run; run != 0; run = runs_[run].next) {
      if (along >= runs_[run].first && along <= runs_[run].last) return true;
    }
    return false;
  }

  [[nodiscard]] Iterator begin() const noexcept { return {runs_.begin(), first_vertical()}; }
  [[nodiscard]] Iterator end() const noexcept { return {runs().end(), first_vertical()}; }
  /// Counts the tiles that are seen.
  [[nodiscard]] std::size_t size() const noexcept {
    std::size_t count = 0;
    for (const Run& run : runs()) count += static_cast<std::size_t>(run.last - run.first) + 1;
    return count;
  }
  /// The viewer and the radius of the last look.
  [[nodiscard]] Point origin() const noexcept { return origin_; }
  [[nodiscard]] int radius() const noexcept { return radius_; }

 private:
  struct Row {
    detail::Columns limits;
    /// The first of its chain of runs, or 0.
    std::uint32_t run;
  };

  /// A quarter's part of `rows_`.
  struct Rows {
    std::size_t first = 0, count = 0;
  };

  /// None in a view that was moved from.
  [[nodiscard]] Slice<const Run> runs() const noexcept {
    return {runs_.data(), detail::smaller(finished_runs_, runs_.size())};
  }

  [[nodiscard]] const Run* first_vertical() const noexcept {
    return runs_.begin() + detail::smaller(vertical_, runs().size());
  }

  /// Adds the rows of a quarter, and their runs.
  template <class RowAt>
  void cast(const detail::Quarter& quarter, RowAt row_at) {
    using namespace detail;
    const bool vertical = quarter.forward.x != 0;
    const int line = vertical ? origin_.x : origin_.y;
    const int middle = vertical ? origin_.y : origin_.x;
    const int outwards = quarter.forward.x + quarter.forward.y;
    const auto before = static_cast<std::ptrdiff_t>(rows_.size()) - 1;
    int rows = 0;
    int reach = 0;

    // Tiles outside the circle or the grid shade only others that are, so they are never read.
    const auto limits_at = [&, before](int depth) {
      if (depth > rows) {
        rows = depth;
        for (++reach; squared(Point{reach, depth}) > squared(radius_);) --reach;
        rows_.push_back(
            {{larger(-reach, quarter.columns.first), smaller(reach, quarter.columns.last)}, 0});
      }
      return rows_[before + depth].limits;
    };
    const auto see = [=, this](int depth, Columns seen) {
      // Two quarters agree about the diagonal between them, and only one lists it.
      const int owned = vertical ? depth - 1 : depth;
      const int first = larger(seen.first, -owned);
      const int last = smaller(seen.last, owned);
      if (first > last) return;
      const std::uint32_t next =
          std::exchange(rows_[before + depth].run, static_cast<std::uint32_t>(runs_.size()));
      runs_.push_back({line + outwards * depth, middle + first, middle + last, next});
    };

    const SightEdge diagonal = SightEdge::from_viewer(-2, 1);
    for (Beam beam{diagonal, diagonal};; beam = waiting_.pop_back()) {
      follow_beam(beam, smaller(quarter.deepest, radius_), row_at, limits_at, see,
                  [this](const Beam& part) { waiting_.push_back(part); });
      if (waiting_.empty()) return;
    }
  }

  Point origin_;
  int radius_ = 0;
  /// The viewer's tile, then each quarter's runs. From `vertical_` on they go north to south.
  detail::Buffer<Run> runs_;
  std::size_t vertical_ = 0;
  /// 0 until a look is whole, so that one cut short by an error sees nothing.
  std::size_t finished_runs_ = 0;
  detail::Buffer<Row> rows_;
  std::array<Rows, 4> quarters_{};
  detail::Buffer<detail::Beam> waiting_;
};

/// One look, as `FieldOfView::compute` describes it.
template <ReadableGrid G>
[[nodiscard]] FieldOfView field_of_view(const G& grid, Point from, int radius = any_radius,
                                        const SightOptions& options = {}, Arena arena = {}) {
  FieldOfView view(arena);
  view.compute(grid, from, radius, options);
  return view;
}

}  // namespace delvekit
