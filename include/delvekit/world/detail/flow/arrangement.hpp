// Where a flow's rooms and passages lie, in cells. A cell is as wide as a passage, and a wall runs
// between any two. So rooms and passages that share no cell cannot touch.
//
//     A A A . . . .      A B  the cells of two rooms
//     A a-1-1 . B B      1    a passage
//     A A A 1-1-b B      a b  the cells that it leaves and enters. A cell has at most one door
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include <delvekit/world/detail/shapes/placed_prefab.hpp>

#include "way_ends.hpp"

namespace delvekit::detail {

/// Turns cells into tiles.
struct CellScale {
  /// Of a passage.
  int width = 1;

  [[nodiscard]] constexpr int pitch() const noexcept { return width + 1; }
  /// The fewest cells that hold this many tiles.
  [[nodiscard]] constexpr int cells_for(int tiles) const noexcept {
    return (tiles + width + 1) / pitch();
  }
  [[nodiscard]] constexpr int tiles_in(int cells) const noexcept { return cells * pitch() - 1; }
  /// The cells inside the border of a grid.
  [[nodiscard]] constexpr Size cells_in(Size grid) const noexcept {
    return {(grid.width - 1) / pitch(), (grid.height - 1) / pitch()};
  }
  [[nodiscard]] constexpr Rect tiles_of(Rect cells) const noexcept {
    return {cells.x * pitch() + 1, cells.y * pitch() + 1, tiles_in(cells.width),
            tiles_in(cells.height)};
  }
};

/// Whether a square body can be on this tile, with its corner at one of the places that are given.
template <std::predicate<Point> IsPlace>
bool body_covers(Point tile, int side, IsPlace is_place) {
  return !all_tiles({tile.x - side + 1, tile.y - side + 1, side, side},
                    [&](Point corner) { return !is_place(corner); });
}

constexpr bool is_north_or_south(Direction side) noexcept { return offset(side).x == 0; }

/// The direction of a step to a neighbour.
constexpr Direction direction_of(Point step) noexcept {
  if (step.x != 0) return step.x > 0 ? Direction::east : Direction::west;
  return step.y > 0 ? Direction::south : Direction::north;
}

/// A room before it has a place. A *lane* is a cell along one side, counted from the north or west.
struct Footprint {
  Size cells;
  /// For each Direction, a bit for each lane that may have a door.
  std::array<std::uint64_t, 4> lanes{};
  /// The tiles of a shaped room, from the corner of its cells.
  Size floor{};
  /// Which of the game's drawn shapes it has, if any.
  int drawn = -1;
  /// Or its prefab, whose origin counts from the corner of its cells.
  PlacedPrefab prefab{};

  [[nodiscard]] int length_of(Direction side) const noexcept {
    return is_north_or_south(side) ? cells.width : cells.height;
  }
  [[nodiscard]] bool allows(Direction side, int lane) const noexcept {
    return (lanes[static_cast<std::size_t>(side)] >> lane & 1) != 0;
  }
  [[nodiscard]] Point cell_at(Direction side, int lane) const noexcept {
    if (is_north_or_south(side)) return {lane, side == Direction::north ? 0 : cells.height - 1};
    return {side == Direction::west ? 0 : cells.width - 1, lane};
  }

  /// Calls `visit(side, lane)` for as many doors as it can have at once, clockwise from the corner.
  template <std::invocable<Direction, int> Visit>
  void for_each_door_place(Visit visit) const {
    Point first{-1, -1};
    Point last = first;
    for (const Direction side : directions) {
      for (int i = 0; i < length_of(side); ++i) {
        const int lane = side <= Direction::east ? i : length_of(side) - 1 - i;
        const Point cell = cell_at(side, lane);
        if (!allows(side, lane) || cell == first || cell == last) continue;
        if (first.x < 0) first = cell;
        last = cell;
        visit(side, lane);
      }
    }
  }

  [[nodiscard]] int most_doors() const {
    int count = 0;
    for_each_door_place([&](Direction /*side*/, int /*lane*/) { ++count; });
    return count;
  }
};

/// A list of cells for each way. It runs from a cell of the way's `from` to one of its `to`.
class Passages {
 public:
  Passages(int ways, Arena arena) : spans_(ways, arena), cells_(arena) {
    cells_.reserve(8 * ways);
    clear();
  }

  void clear() noexcept {
    spans_.fill_bytes(0);
    cells_.clear();
  }
  void swap(Passages& other) noexcept {
    spans_.swap(other.spans_);
    cells_.swap(other.cells_);
  }

  /// Starts this way's list anew. Cells are added to it until another is begun.
  void begin(int way, Point first) {
    spans_[open_ = way] = {cells_.size(), 0};
    add(first);
  }
  void add(Point cell) {
    cells_.push_back(cell);
    ++spans_[open_].count;
  }
  /// Adds the cells up to one that is in the same row or column as the last.
  void run_to(Point cell) {
    const Point step = offset(direction_of(cell - cells_.back()));
    while (cells_.back() != cell) add(cells_.back() + step);
  }

  Slice<const Point> operator[](int way) const noexcept {
    return {cells_.data() + spans_[way].first, spans_[way].count};
  }
  [[nodiscard]] int count() const noexcept { return static_cast<int>(spans_.size()); }
  [[nodiscard]] Slice<Point> all_cells() noexcept { return cells_; }

  /// The cell of a room that this end of a way is in, and the cell `steps` along from there.
  [[nodiscard]] Point from_end(int end, std::size_t steps = 0) const noexcept {
    const Slice<const Point> cells = (*this)[end / 2];
    steps = smaller(steps, cells.size() - 1);
    return cells[end % 2 == 0 ? steps : cells.size() - 1 - steps];
  }

 private:
  struct Span {
    std::size_t first;
    std::size_t count;
  };

  Buffer<Span> spans_;
  Buffer<Point> cells_;
  int open_ = 0;
};

struct Arrangement {
  explicit Arrangement(const WayEnds& graph)
      : footprints(graph.rooms(), graph.arena()),
        corners(graph.rooms(), graph.arena()),
        passages(graph.ways(), graph.arena()) {}

  [[nodiscard]] int rooms() const noexcept { return static_cast<int>(corners.size()); }
  [[nodiscard]] Rect box(int room) const noexcept {
    const Size size = footprints[room].cells;
    return {corners[room].x, corners[room].y, size.width, size.height};
  }

  /// Its `prefab` is null if the room has none.
  [[nodiscard]] PlacedPrefab prefab_on_map(int room, CellScale scale) const noexcept {
    PlacedPrefab placed = footprints[room].prefab;
    placed.origin = placed.origin + scale.tiles_of(box(room)).origin();
    return placed;
  }

  void swap(Arrangement& other) noexcept {
    footprints.swap(other.footprints);
    corners.swap(other.corners);
    passages.swap(other.passages);
  }

  /// Calls `change(point)` for the corner of each room and each cell of a passage.
  template <std::invocable<Point&> Change>
  void for_each_point(Change change) {
    for (Point& corner : corners) change(corner);
    for (Point& cell : passages.all_cells()) change(cell);
  }

  /// The rectangle round it all.
  [[nodiscard]] Rect extent() noexcept {
    Rect all = box(0);
    for (int room = 1; room < rooms(); ++room) all = bounding(all, box(room));
    for (const Point p : passages.all_cells()) all = bounding(all, {p.x, p.y, 1, 1});
    return all;
  }

  void move_to(Point corner) noexcept {
    for_each_point([shift = corner - extent().origin()](Point& p) { p = p + shift; });
  }

  Buffer<Footprint> footprints;
  Buffer<Point> corners;
  Passages passages;
};

}  // namespace delvekit::detail
