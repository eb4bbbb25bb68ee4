// A Maze as SVG with true arcs, as pixels, and as JSON. Time is linear in the cells and pixels.
//
//     std::string puzzle = dk::to_svg(maze, {.page = dk::Page::a4});
//     std::string answer = dk::to_svg(maze, {.solution = true, .page = dk::Page::a4});
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <delvekit/io/pixels.hpp>
#include <delvekit/io/svg.hpp>

#include "detail/maze_drawing.hpp"

namespace delvekit {

namespace detail {

inline constexpr int maze_scale = 24;

inline void write_strokes(Writer& out, const MazeDrawing& drawing, const PenStrokes& pen,
                          double scale) {
  out("<g id=\"", pen.name, "\"");
  paint(out, "stroke", pen.color);
  out(" stroke-width=\"", Decimal{pen.width * scale, 2}, "\">\n<path d=\"");
  const auto write = [&](const char* command, Position p) {
    out(command, Decimal{p.x * scale, 2}, " ", Decimal{p.y * scale, 2});
  };
  std::size_t path_start = out.text().size();
  const MazeWall* last = nullptr;
  for (const MazeWall& stroke : pen.strokes) {
    if (out.text().size() - path_start > longest_svg_path) {
      path_start = out("\"/>\n<path d=\"").text().size();
      last = nullptr;
    }
    if (last == nullptr || last->to != stroke.from) write("M", drawing.along(stroke, 0));
    last = &stroke;
    if (stroke.radius == 0) {
      write("L", drawing.along(stroke, 1));
      continue;
    }
    // SVG finds an arc's centre from its ends, which is exact only for short arcs.
    const int pieces = 1 + static_cast<int>(std::abs(stroke.sweep) / 2);
    const Decimal radius{stroke.radius * scale, 2};
    for (int piece = 1; piece <= pieces; ++piece) {
      out("A", radius, " ", radius, stroke.sweep > 0 ? " 0 0 1" : " 0 0 0");
      write(" ", drawing.along(stroke, static_cast<double>(piece) / pieces));
    }
  }
  out("\"/>\n</g>\n");
}

/// How much of each pixel one pen has covered, from 0 to 255.
class Coverage {
 public:
  Coverage(Size size, Arena arena) : size_(size), amounts_(size.area(), arena) {
    amounts_.fill_bytes(0);
  }

  /// A short line with round ends. All is in pixels.
  void add_line(Position from, Position to, double width) noexcept {
    const double reach = width / 2 + 0.5;
    const auto pixel = [](double x, double y) {
      return Point{static_cast<int>(x), static_cast<int>(y)};
    };
    const Rect box =
        Rect::spanning(pixel(smaller(from.x, to.x) - reach, smaller(from.y, to.y) - reach),
                       pixel(larger(from.x, to.x) + reach, larger(from.y, to.y) + reach));
    const double run = to.x - from.x;
    const double rise = to.y - from.y;
    const double per_length = 1 / (run * run + rise * rise + 1e-12);
    for_each_point(box.intersection({0, 0, size_.width, size_.height}), [&](Point p) {
      double x = p.x + 0.5 - from.x;
      double y = p.y + 0.5 - from.y;
      const double share = larger(0.0, smaller(1.0, (x * run + y * rise) * per_length));
      x -= share * run;
      y -= share * rise;
      const double covered = larger(0.0, smaller(1.0, reach - std::sqrt(x * x + y * y)));
      std::uint8_t& amount = amounts_[std::int64_t{p.y} * size_.width + p.x];
      amount = larger(amount, static_cast<std::uint8_t>(255 * covered));
    });
  }

  /// Inks what is covered, and starts again.
  void print(Color ink, Image& image) noexcept {
    Color* pixel = image.pixels.data();
    for (std::uint8_t& amount : amounts_) {
      if (amount != 0) *pixel = mix(*pixel, ink, std::exchange(amount, std::uint8_t{0}));
      ++pixel;
    }
  }

 private:
  Size size_;
  Buffer<std::uint8_t> amounts_;
};

template <class Items, class Write>
void write_list(Writer& out, const Items& items, Write write) {
  const char* before = "";
  out("[");
  for (const auto& item : items) {
    out(std::exchange(before, ", "));
    write(item);
  }
  out("]");
}

}  // namespace detail

/// A picture for print and the web. A bad look raises Error.
[[nodiscard]] inline std::string to_svg(const Maze& maze, const MazeLook& look = {},
                                        std::string_view title = {}) {
  const detail::MazeDrawing drawing("to_svg", maze, look, {});
  const double scale = look.scale.value_or(detail::maze_scale);
  const auto [width, height] = drawing.pixels(scale);
  detail::Writer out;
  detail::open_svg(out, {look.page, width, height}, title);
  out("<rect width=\"", width, "\" height=\"", height, "\"");
  detail::paint(out, "fill", look.palette.floor);
  out("/>\n<g fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n");
  for (const detail::PenStrokes& pen : drawing.pens()) {
    if (!pen.strokes.empty()) detail::write_strokes(out, drawing, pen, scale);
  }
  return out("</g>\n</svg>\n").take();
}

/// The same picture as pixels, with smooth edges. A bad look, or more than `max_pixels`, raises
/// Error.
[[nodiscard]] inline Image to_pixels(const Maze& maze, const MazeLook& look = {},
                                     Arena arena = {}) {
  const detail::MazeDrawing drawing("to_pixels", maze, look, arena);
  double scale = look.scale.value_or(detail::maze_scale);
  if (!look.scale && look.page != Page::none) {
    const auto [width, height] = drawing.pixels(1024);
    const detail::PageFit fit(look.page, width, height);
    scale = 1024 * (fit.paper.width * 300 / 254.0) / static_cast<double>(fit.width);
  }
  const auto [width, height] = drawing.pixels(scale);
  Image image = detail::blank_image(width, height, look.palette.floor, arena);
  detail::Coverage coverage(image.size, arena);
  for (const detail::PenStrokes& pen : drawing.pens()) {
    for (const MazeWall& stroke : pen.strokes) {
      const auto at = [&](double share) {
        const Position p = drawing.along(stroke, share);
        return Position{p.x * scale, p.y * scale};
      };
      // Short pieces follow an arc, and keep the box round a sloping line small.
      const double length = stroke.radius != 0 ? std::abs(stroke.sweep) * stroke.radius * scale
                                               : std::hypot(at(1).x - at(0).x, at(1).y - at(0).y);
      const auto pieces = 1 + static_cast<std::int64_t>(length / (2 + scale / 8));
      Position from = at(0);
      for (std::int64_t piece = 1; piece <= pieces; ++piece) {
        const Position to = at(static_cast<double>(piece) / static_cast<double>(pieces));
        coverage.add_line(std::exchange(from, to), to, pen.width * scale);
      }
    }
    if (!pen.strokes.empty()) coverage.print(pen.color, image);
  }
  return detail::on_page(std::move(image), look.page, arena);
}

/// The cells, passages, walls and solution. docs/topologies.md describes the format.
[[nodiscard]] inline std::string to_json(const Maze& maze,
                                         const std::vector<Property>& properties = {}) {
  detail::require_distinct("to_json", properties);
  if (maze.cells() == 0) fail("to_json: the Maze has no cells");
  detail::Writer out;
  const auto number = [&](int value) { out(value); };
  const auto position = [&](Position p) {
    out("[", detail::Decimal{p.x, 4}, ", ", detail::Decimal{p.y, 4}, ", ", detail::Decimal{p.z, 4},
        "]");
  };
  out("{\n  \"format\": \"delvekit-maze\",\n  \"version\": 1,\n  \"topology\": ",
      detail::JsonText{maze.topology()}, ",\n  \"properties\": ");
  detail::write_properties(out, properties);
  out(",\n  \"extent\": ");
  position(maze.extent());
  out(",\n  \"entrance\": ", maze.entrance(), ",\n  \"exit\": ", maze.exit(),
      ",\n  \"solution\": ");
  detail::write_list(out, maze.solution(), number);
  out(",\n  \"cells\": [");
  for (int cell = 0; cell < maze.cells(); ++cell) {
    const auto [column, row, floor] = maze.address(cell);
    out(cell == 0 ? "" : ",", "\n    {\"address\": [", column, ", ", row, ", ", floor,
        "], \"center\": ");
    position(maze.center(cell));
    detail::write_list(out(", \"corners\": "), maze.corners(cell), position);
    detail::write_list(out(", \"neighbours\": "), maze.neighbours(cell), number);
    detail::write_list(out(", \"passages\": "), maze.passages(cell), number);
    out("}");
  }
  out("\n  ],\n  \"walls\": ").json_array("  ", maze.walls(), [&](const MazeWall& wall) {
    out("{\"from\": ");
    position(wall.from);
    out(", \"to\": ");
    position(wall.to);
    if (wall.radius != 0) {
      out(", \"radius\": ", detail::Decimal{wall.radius, 4},
          ", \"sweep\": ", detail::Decimal{wall.sweep, 8});
    }
    out("}");
  });
  return out("\n}\n").take();
}

}  // namespace delvekit
