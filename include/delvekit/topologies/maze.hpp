// A maze on any topology: its cells, their neighbours and the passages between them.
//
//     dk::Maze maze(dk::Hexagons{30, 20});
//     dk::generate<dk::Wilson>(maze, rng);
//     for (int cell = 0; cell < maze.cells(); ++cell)
//       for (int next : maze.passages(cell)) draw(maze.center(cell), maze.center(next));
//
// Making one takes time linear in the cells, and it keeps about 23 bytes a cell. It can be
// carved again and again.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>
#include <string_view>

#include <delvekit/core/result.hpp>
#include <delvekit/world/mask.hpp>

#include "detail/cell_map.hpp"
#include "detail/walls.hpp"

namespace delvekit {

/// Squares, Cylinder, Torus, Cubes, Weave, Hexagons, Triangles, Rings or Graph.
template <class T>
concept Topology = requires(const T& topology) {
  { topology.validate() } -> std::same_as<Problem>;
  { topology.tiling() } -> std::same_as<detail::Tiling>;
};

/// What keeps some cells of a topology: a Mask, or a function that is given each cell's centre.
template <class M>
concept CellMask = std::same_as<M, Mask> || std::predicate<const M&, Position>;

/// A straight wall or an arc, as long as it can be. Both ends are on one floor.
struct MazeWall {
  Position from;
  Position to;
  /// 0 for a straight wall. An arc has the middle of the maze as its centre.
  double radius = 0;
  /// The angle through which an arc turns, clockwise and in radians.
  double sweep = 0;

  friend constexpr bool operator==(const MazeWall&, const MazeWall&) = default;
};

namespace detail {

struct MazeAccess;

inline MazeWall in_space(const LatticeLine& line, const Tiling& tiling) noexcept {
  MazeWall wall{tiling.position_of(line.from, line.floor), tiling.position_of(line.to, line.floor)};
  if (tiling.turn != 0 && line.from.y == line.to.y) {
    wall.radius = line.from.y * tiling.unit.y;
    wall.sweep = 2 * std::numbers::pi * (line.to.x - line.from.x) / tiling.turn;
  }
  return wall;
}

}  // namespace detail

/// Cells are numbered from 0, in the order of floor, row and column. A number that is no cell's
/// raises Error. A copy goes to the global heap.
class Maze {
 public:
  /// No cells.
  Maze() = default;

  /// Every wall stands until `generate` carves it. Bad options raise Error.
  template <Topology T>
  explicit Maze(const T& topology, Arena arena = {}) : Maze(topology, Mask(), arena) {}

  /// Only the cells that the mask keeps, which must be in one piece; specks are left out. A Mask is
  /// stretched over the columns and rows, or over the square round Rings, and cuts every floor
  /// alike. A Graph's nodes are looked up in it by their centres.
  template <Topology T, CellMask M>
  Maze(const T& topology, const M& mask, Arena arena = {})
      : Maze(try_make(topology, mask, arena).value()) {}

  /// Like the constructor, but returns the error.
  template <Topology T, CellMask M = Mask>
  static Result<Maze> try_make(const T& topology, const M& mask = {}, Arena arena = {}) {
    if (const Problem problem = topology.validate()) return *problem;
    const Graph* graph = nullptr;
    if constexpr (std::same_as<T, Graph>) graph = &topology;
    Maze maze;
    maze.map_ = detail::CellMap(arena);
    maze.passages_ = detail::SideSets(arena);
    const auto keeps = [&](Address at) { return maze.is_kept(at, mask); };
    if (const Problem problem = maze.map_.build(topology.tiling(), graph, keeps)) return *problem;
    maze.passages_.reset(maze.cells(), maze.map_.neighbours().most_sides());
    return maze;
  }

  /// The topology's name in lower case, such as "hexagons".
  [[nodiscard]] std::string_view topology() const noexcept { return map_.tiling().name; }
  [[nodiscard]] int cells() const noexcept { return map_.count(); }
  [[nodiscard]] Arena arena() const noexcept { return map_.arena(); }

  /// The cells next to this one, with or without a wall between: clockwise, then up, then down.
  [[nodiscard]] CellRange neighbours(int cell) const { return map_.neighbours()[checked(cell)]; }
  /// The neighbours to which there is a passage.
  [[nodiscard]] CellRange passages(int cell) const {
    return map_.neighbours().through(passages_, checked(cell));
  }
  [[nodiscard]] bool has_passage(int a, int b) const {
    return map_.neighbours().joins(passages_, checked(a), checked(b));
  }

  /// Opens the wall between two neighbours, if it stands.
  void carve(int a, int b) {
    if (map_.neighbours().side_to(checked(a), checked(b)) < 0) {
      fail("Maze: cells ", a, " and ", b, " are not neighbours");
    }
    map_.neighbours().join(passages_, a, b);
  }

  /// `generate` picks the two outer cells with the longest walk between them. Where there is no
  /// outside, as on a torus or a graph, it picks among all.
  [[nodiscard]] int entrance() const noexcept { return entrance_; }
  [[nodiscard]] int exit() const noexcept { return exit_; }
  /// Any two cells, such as the middle of Rings. Only an outer one gets a gap in its wall.
  void set_ends(int entrance, int exit) {
    checked(exit);
    entrance_ = checked(entrance);
    exit_ = exit;
  }

  /// For each cell, the fewest steps from this one; -1 if there is no walk.
  [[nodiscard]] List<int> distances(int from) const {
    List<int> steps(static_cast<std::size_t>(cells()), arena());
    detail::spread_from(checked(from), map_.neighbours(), passages_, steps.data());
    return steps;
  }

  /// The cells of a shortest walk, with both its ends; none if there is no walk.
  [[nodiscard]] List<int> path(int from, int to) const {
    const List<int> steps = distances(to);
    const auto left = [&](int cell) { return steps[static_cast<std::size_t>(cell)]; };
    List<int> walk(arena());
    if (left(checked(from)) == detail::no_walk) return walk;
    walk.reserve(static_cast<std::size_t>(left(from)) + 1);
    for (walk.push_back(from); from != to; walk.push_back(from)) {
      CellRange::Iterator next = passages(from).begin();
      while (left(*next) >= left(from)) ++next;
      from = *next;
    }
    return walk;
  }
  /// The path from the entrance to the exit.
  [[nodiscard]] List<int> solution() const { return path(entrance_, exit_); }

  [[nodiscard]] Address address(int cell) const { return map_.address(checked(cell)); }
  /// Nothing off the topology or the mask.
  [[nodiscard]] std::optional<int> cell_at(Address at) const noexcept {
    const int cell = cells() == 0 ? -1 : map_.cell_at(at);
    return cell < 0 ? std::nullopt : std::optional(cell);
  }

  /// The width and height of the unmasked topology, and its number of floors.
  [[nodiscard]] Position extent() const noexcept { return map_.extent(); }
  [[nodiscard]] Position center(int cell) const { return map_.center(address(cell)); }
  /// Clockwise. On Rings, two at the same radius are joined by an arc. A Graph has none.
  [[nodiscard]] List<Position> corners(int cell) const {
    const detail::Face face = map_.face(checked(cell));
    List<Position> found(arena());
    found.reserve(face.count);
    for (const detail::Side& side : Slice(face.sides.data(), face.count)) {
      found.push_back(map_.tiling().position_of(side.from, map_.address(cell).floor));
    }
    return found;
  }

  /// All the walls that stand, with gaps at the entrance and the exit, for drawing and colliders.
  /// A weave's are those that are seen from above.
  [[nodiscard]] List<MazeWall> walls() const {
    const detail::WallTracer tracer(map_, passages_, entrance_, exit_, arena());
    List<MazeWall> found(arena());
    found.reserve(tracer.lines().size());
    for (const detail::LatticeLine& line : tracer.lines()) {
      found.push_back(detail::in_space(line, map_.tiling()));
    }
    return found;
  }

 private:
  friend struct detail::MazeAccess;

  int checked(int cell) const {  // NOLINT(modernize-use-nodiscard)
    if (cell < 0 || cell >= cells()) fail("Maze: there is no cell ", cell, " among ", cells());
    return cell;
  }

  template <std::predicate<Position> Inside>
  [[nodiscard]] bool is_kept(Address at, const Inside& inside) const {
    return inside(map_.center(at));
  }

  [[nodiscard]] bool is_kept(Address at, const Mask& mask) const noexcept {
    if (!mask.is_set()) return true;
    const detail::Tiling& tiling = map_.tiling();
    if (tiling.face == nullptr) {
      const Position center = map_.center(at);
      return center.x >= 0 && center.y >= 0 &&
             mask.contains({static_cast<int>(center.x), static_cast<int>(center.y)});
    }
    const auto tile = [&](std::int64_t x, std::int64_t y, std::int64_t width, std::int64_t height) {
      return Point{static_cast<int>(x * mask.size().width / width),
                   static_cast<int>(y * mask.size().height / height)};
    };
    if (tiling.turn == 0) {
      const auto [columns, rows] = tiling.size;
      return mask.contains(tile(2 * at.column + 1, 2 * at.row + 1, 2 * std::int64_t{columns},
                                2 * std::int64_t{rows}));
    }
    const auto [x, y] = tiling.flattened(tiling.face(tiling, {at.column, at.row}).center);
    const std::int64_t side = std::int64_t{tiling.frame.width} << 14;
    return mask.contains(tile(x >> 16, y >> 16, side, side));
  }

  detail::CellMap map_;
  detail::SideSets passages_;
  int entrance_ = 0;
  int exit_ = 0;
};

namespace detail {

/// The inside of a Maze, for what carves, measures and draws it.
struct MazeAccess {
  static const CellMap& map(const Maze& maze) noexcept { return maze.map_; }
  static const SideSets& passages(const Maze& maze) noexcept { return maze.passages_; }
  static SideSets& passages(Maze& maze) noexcept { return maze.passages_; }
};

}  // namespace detail

}  // namespace delvekit
