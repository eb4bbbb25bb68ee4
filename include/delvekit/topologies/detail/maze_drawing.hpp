// A picture of a Maze as strokes of a round pen, which SVG and pixels then show alike.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/io/page.hpp>
#include <delvekit/topologies/maze.hpp>
#include <delvekit/topologies/maze_look.hpp>

namespace delvekit::detail {

/// The strokes of one pen. All lengths are in cells.
struct PenStrokes {
  const char* name;
  Color color;
  double width;
  Buffer<MazeWall> strokes;
};

class MazeDrawing {
 public:
  /// `who` opens the error for a bad look.
  MazeDrawing(const char* who, const Maze& maze, const MazeLook& look, Arena arena)
      : maze_(maze),
        map_(MazeAccess::map(maze)),
        origin_(map_.origin()),
        extent_(maze.extent()),
        pens_{{{"walls", look.palette.wall, map_.tiling().woven ? 0.08 : 0.12, strokes(arena)},
               {"solution", look.palette.path, 0.2, strokes(arena)},
               {"entrance", look.palette.start, 0.44, strokes(arena)},
               {"exit", look.palette.exit, 0.44, strokes(arena)},
               {"stairs", look.palette.marker, 0.08, strokes(arena)}}} {
    Requirements(who)
        .that(maze.cells() != 0, "the Maze has no cells")
        .within("scale", look.scale, 1, 1024)
        .that(look.page <= Page::letter, "page must be none, a4 or letter")
        .enforce();
    lay_out(look.page);
    if (is_graph()) {
      draw_graph();
    } else {
      for (const MazeWall& wall : maze.walls()) pens_[walls].strokes.push_back(wall);
    }
    if (look.solution) draw_solution();
    if (floors() > 1) draw_stairs();
    draw_line(entrance, maze.center(maze.entrance()), maze.center(maze.entrance()));
    draw_line(exit, maze.center(maze.exit()), maze.center(maze.exit()));
  }

  [[nodiscard]] const std::array<PenStrokes, 5>& pens() const noexcept { return pens_; }

  /// The picture at so many pixels a cell.
  [[nodiscard]] std::array<std::int64_t, 2> pixels(double scale) const noexcept {
    const Position size = size_with(across_);
    return {static_cast<std::int64_t>(std::ceil(size.x * scale)),
            static_cast<std::int64_t>(std::ceil(size.y * scale))};
  }

  /// In the picture's cells, the point that lies `share` of the way along a stroke.
  [[nodiscard]] Position along(const MazeWall& stroke, double share) const noexcept {
    const auto [x, y, z] = stroke.from;
    if (stroke.radius == 0) {
      return placed({x + (stroke.to.x - x) * share, y + (stroke.to.y - y) * share, z});
    }
    const double middle = extent_.x / 2;
    const double sine = std::sin(stroke.sweep * share);
    const double cosine = std::cos(stroke.sweep * share);
    return placed({middle + (x - middle) * cosine - (y - middle) * sine,
                   middle + (x - middle) * sine + (y - middle) * cosine, z});
  }

 private:
  enum Pen : std::uint8_t { walls, solution, entrance, exit, stairs };

  static Buffer<MazeWall> strokes(Arena arena) noexcept { return Buffer<MazeWall>(arena); }
  [[nodiscard]] bool is_graph() const noexcept { return map_.tiling().face == nullptr; }
  [[nodiscard]] int floors() const noexcept { return map_.tiling().floors; }

  /// Each floor has a margin of half a cell. They lie in reading order, so many to a row.
  [[nodiscard]] Position size_with(int across) const noexcept {
    const int down = (floors() + across - 1) / across;
    return {across * (extent_.x * zoom_ + 1), down * (extent_.y * zoom_ + 1)};
  }

  [[nodiscard]] Position placed(Position p) const noexcept {
    const int floor = is_graph() ? 0 : static_cast<int>(p.z);
    const int row = floor / across_;
    return {floor % across_ * (extent_.x + 1) + (p.x - origin_.x) * zoom_ + 0.5,
            row * (extent_.y + 1) + (p.y - origin_.y) * zoom_ + 0.5};
  }

  void lay_out(Page page) noexcept {
    // A graph's units are its maker's own. Its nodes are drawn about two cells apart.
    if (is_graph())
      zoom_ = 2 * std::sqrt(maze_.cells()) / larger(larger(extent_.x, extent_.y), 1e-9);
    const auto room_for = [&](int across) {
      const auto [x, y, z] = size_with(across);
      return larger(larger(x, y), smaller(x, y) * (page == Page::none ? 1 : 1.4));
    };
    for (int across = 2; across <= floors(); ++across) {
      if (room_for(across) <= room_for(across_)) across_ = across;
    }
  }

  void draw_line(Pen pen, Position from, Position to) { pens_[pen].strokes.push_back({from, to}); }

  void draw_graph() {
    pens_[walls].name = "passages";
    pens_[stairs] = {"nodes", pens_[walls].color, 0.3, std::move(pens_[stairs].strokes)};
    for (int cell = 0; cell < maze_.cells(); ++cell) {
      const bool is_end = cell == maze_.entrance() || cell == maze_.exit();
      if (!is_end) draw_line(stairs, maze_.center(cell), maze_.center(cell));
      for (const int next : maze_.passages(cell)) {
        if (next > cell) draw_line(walls, maze_.center(cell), maze_.center(next));
      }
    }
  }

  /// An arrowhead points down the page for a stair to the next floor, and up for one back.
  void draw_stairs() {
    for (int cell = 0; cell < maze_.cells(); ++cell) {
      const auto [x, y, z] = maze_.center(cell);
      for (const int next : maze_.passages(cell)) {
        const int way = map_.address(next).floor - map_.address(cell).floor;
        if (way == 0) continue;
        draw_line(stairs, {x - 0.2, y + 0.1 * way, z}, {x, y + 0.3 * way, z});
        draw_line(stairs, {x, y + 0.3 * way, z}, {x + 0.2, y + 0.1 * way, z});
      }
    }
  }

  void draw_solution() {
    const List<int> path = maze_.solution();
    for (std::size_t i = 0; i < path.size(); ++i) {
      const bool is_last = i + 1 == path.size();
      if (is_graph()) {
        if (!is_last) draw_line(solution, maze_.center(path[i]), maze_.center(path[i + 1]));
        continue;
      }
      const LinkedFace face = map_.face(path[i]);
      cross_cell(face, map_.address(path[i]).floor,
                 i == 0 ? entrance_side(face) : face.side_to(path[i - 1]),
                 is_last ? exit_side(face) : face.side_to(path[i + 1]));
    }
  }

  /// From the middle of one side to the middle of another, by way of the centre; in a ring, along
  /// the arc through the centre. So the line breaks where it goes round the back, or under a
  /// bridge.
  void cross_cell(const Face& face, int floor, std::size_t in, std::size_t out) {
    const Tiling& tiling = map_.tiling();
    const auto middle_of = [&](std::size_t side) {
      if (side == face.count) return face.center;
      const LatticeLine line = line_of(face, side, tiling);
      return Point{line.from.x + (line.to.x - line.from.x) / 2,
                   line.from.y + (line.to.y - line.from.y) / 2};
    };
    const auto bend = [&](Point end) {
      return tiling.turn != 0 ? Point{end.x, face.center.y} : face.center;
    };
    Point pen = middle_of(in);
    for (const Point next : {bend(pen), bend(middle_of(out)), middle_of(out)}) {
      if (next != pen) pens_[solution].strokes.push_back(in_space({pen, next, floor}, tiling));
      pen = next;
    }
  }

  const Maze& maze_;
  const CellMap& map_;
  Position origin_;
  Position extent_;
  double zoom_ = 1;
  int across_ = 1;
  std::array<PenStrokes, 5> pens_;
};

}  // namespace delvekit::detail
