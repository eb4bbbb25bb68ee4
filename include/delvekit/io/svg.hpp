// A level as SVG, for print and the web: one path for each colour, made of merged rectangles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "detail/drawn_rows.hpp"
#include "detail/graph_sketch.hpp"
#include "detail/outline.hpp"
#include "look.hpp"
#include "writer.hpp"

namespace delvekit {

namespace detail {

/// XML parsers refuse very long attributes.
inline constexpr std::size_t longest_svg_path = 1 << 16;

inline void paint(Writer& out, std::string_view attribute, Color color) {
  out(" ", attribute, "=\"#");
  for (const int channel : {color.red, color.green, color.blue}) out(HexByte{channel});
  out("\"");
  if (color.alpha != 255) out(" ", attribute, "-opacity=\"", color.alpha * 1000 / 255, "e-3\"");
}

template <ReadableGrid G>
class SvgPainter {
 public:
  SvgPainter(const G& grid, const Layout* layout, const Look& look, std::string_view title)
      : scene_("to_svg", size_of(grid), layout, look) {
    const std::int64_t width = scene_.columns().length();
    const std::int64_t height = scene_.rows().length();
    open_svg(out_, {look.page, width, height}, title);
    if (width != 0 && height != 0) draw_tiles(grid, look);
    if (!look.path.empty()) draw_path(look);
    if (layout != nullptr) {
      if (look.graph) draw_graph(grid, *layout, look);
      for (const Room& room : layout->rooms) {
        if (!room.role.empty()) label_room(*layout, room);
      }
      out_("<g id=\"spots\"");
      paint(out_, "stroke", look.palette.wall);
      out_(" stroke-linejoin=\"round\">\n");
      for_each_spot(*layout, [&](const Spot& spot) { draw_spot(spot, look); });
      out_("</g>\n");
    }
    out_("</svg>\n");
  }

  [[nodiscard]] std::string take() noexcept { return out_.take(); }

 private:
  /// Tiles of one ink side by side, the same in every row from `top` down to the present one.
  struct Run {
    int left = 0;
    int right = 0;
    int top = 0;
    std::size_t ink = 0;
  };

  /// Run-length encodes a row without branches: a run is written at each tile, and kept only where
  /// the ink changes.
  void cut_into_runs(const Tile* tiles, int width, int y, Buffer<Run>& runs) const {
    runs.resize(width + std::int64_t{1});
    Run* next = runs.data();
    std::size_t before = Scene::ink_count;
    const auto add = [&](int x, std::size_t ink) {
      *next = {x, width, y, ink};
      next += ink != std::exchange(before, ink) ? 1 : 0;
    };
    if (scene_.is_shaded()) {
      for (int x = 0; x < width; ++x) add(x, scene_.ink({x, y}, tiles[x]));
    } else {
      for (int x = 0; x < width; ++x) add(x, Scene::ink(tiles[x]));
    }
    runs.resize(next - runs.data());
    for (std::size_t i = 1; i < runs.size(); ++i) runs[i - 1].right = runs[i].left;
  }

  void draw_tiles(const G& grid, const Look& look) {
    const Size size = size_of(grid);
    std::vector<Writer> paths(Scene::ink_count);
    const auto edges_of = [](const Ruler& ruler, int tiles) {
      Buffer<Numeral> edges(tiles + std::int64_t{1}, Arena{});
      for (std::int64_t i = 0; i <= tiles; ++i) edges[i] = Numeral(ruler.edge(static_cast<int>(i)));
      return edges;
    };
    const Buffer<Numeral> xs = edges_of(scene_.columns(), size.width);
    const Buffer<Numeral> ys = edges_of(scene_.rows(), size.height);
    const auto close = [&](const Run& run, int bottom) {
      paths[run.ink]("M", xs[run.left], " ", ys[run.top], "H", xs[run.right], "V", ys[bottom], "H",
                     xs[run.left], "z");
    };
    DrawnRows<G> rows(grid, look.walls, Arena{});
    Buffer<Run> above;
    Buffer<Run> runs;
    for (int y = 0; y < size.height; ++y) {
      cut_into_runs(rows.read(y), size.width, y, runs);
      Run* same = runs.begin();
      for (const Run& old : above) {
        while (same->right <= old.left) ++same;
        if (((old.left ^ same->left) | (old.right ^ same->right)) == 0 && old.ink == same->ink) {
          same->top = old.top;
        } else {
          close(old, y);
        }
      }
      above.swap(runs);
    }
    for (const Run& run : above) close(run, size.height);

    std::size_t bytes = 0;
    for (const Writer& path : paths) bytes += path.text().size();
    out_.reserve(bytes + bytes / 64 + 2048);
    out_("<g id=\"tiles\" shape-rendering=\"crispEdges\">\n");
    for (std::size_t ink = 0; ink < paths.size(); ++ink) {
      if (!paths[ink].text().empty()) draw_area(paths[ink].text(), scene_.color(ink));
    }
    out_("</g>\n");
  }

  void draw_area(std::string_view outline, Color color) {
    // A large area is split between rectangles.
    while (!outline.empty()) {
      const std::string_view part = outline.substr(0, outline.find('M', longest_svg_path));
      out_("<path");
      paint(out_, "fill", color);
      out_(" d=\"", part, "\"/>\n");
      outline.remove_prefix(part.size());
    }
  }

  void draw_path(const Look& look) {
    out_("<path id=\"path\" fill=\"none\"");
    paint(out_, "stroke", look.palette.path);
    out_(" stroke-width=\"", scene_.path_width(),
         "\" stroke-linecap=\"round\" stroke-linejoin=\"round\" d=\"");
    trace(look.path);
  }

  /// Ends a path element with a line through the middles of these tiles.
  void trace(std::span<const Point> path) {
    const auto middle = [&](const Ruler& ruler, int i) {
      const std::int64_t twice = ruler.edge(i) + ruler.edge(i + 1);
      out_(twice / 2, twice % 2 == 0 ? " " : ".5 ");
    };
    for (std::size_t i = 0; i < path.size(); ++i) {
      const bool inner = i > 0 && i + 1 < path.size();
      if (inner && path[i] - path[i - 1] == path[i + 1] - path[i]) continue;
      out_(i == 0 ? "M" : "L");
      middle(scene_.columns(), path[i].x);
      middle(scene_.rows(), path[i].y);
    }
    out_("h0\"/>\n");
  }

  void draw_graph(const G& grid, const Layout& layout, const Look& look) {
    GraphSketch sketch("to_svg", grid, layout, look.palette, Arena{});
    out_("<g id=\"graph\" fill=\"none\" stroke-linejoin=\"round\">\n");
    sketch.for_each_line([&](const GraphLine& line) {
      out_("<path class=\"way ", line.kind_name(), "\"");
      paint(out_, "stroke", line.color);
      if (line.is_dashed())
        out_(" stroke-dasharray=\"", look.scale, " ", (look.scale + 1) / 2, "\"");
      out_(" stroke-width=\"", line.width(look.scale), "\" d=\"");
      trace(line.points);
    });
    out_("</g>\n<g id=\"labels\" font-family=\"monospace\" font-weight=\"bold\" font-size=\"",
         13 * scene_.dot() / 2, "\" text-anchor=\"middle\">\n");
    sketch.for_each_room(look.play, [&](Point middle, const RoomLabel& label) {
      draw_node(middle, look);
      if (!label.text().empty()) draw_label(middle, label, look.palette);
    });
    out_("</g>\n");
  }

  void draw_node(Point tile, const Look& look) {
    out_("<path class=\"node\" stroke-linecap=\"round\" stroke-width=\"", node_side(look.scale),
         "\"");
    paint(out_, "stroke", look.palette.marker);
    out_(" d=\"");
    trace({&tile, 1});
  }

  void draw_label(Point tile, const RoomLabel& label, const Palette& palette) {
    const Plate plate = scene_.plate(tile, label.letters());
    out_("<rect x=\"", plate.x, "\" y=\"", plate.y, "\" width=\"", plate.width, "\" height=\"",
         plate.height, "\" rx=\"", scene_.dot(), "\"");
    paint(out_, "fill", palette.wall);
    out_("/><text x=\"", plate.x + plate.width / 2, "\" y=\"", plate.y + 11 * scene_.dot() / 2,
         "\"");
    paint(out_, "fill", palette.floor);
    out_(">", XmlText{label.text()}, "</text>\n");
  }

  /// An unpainted shape, which gives a tooltip and which a style sheet may colour.
  void label_room(const Layout& layout, const Room& room) {
    const char* before = "<polygon class=\"room\" fill=\"none\" pointer-events=\"all\" points=\"";
    for (const Point corner : outline_of(layout, room)) {
      out_(std::exchange(before, " "), scene_.columns().edge(corner.x), ",",
           scene_.rows().edge(corner.y));
    }
    out_("\"><title>", XmlText{room.role.view()}, "</title></polygon>\n");
  }

  void draw_spot(const Spot& spot, const Look& look) {
    using Type = Spot::Type;
    // In a square of 16 units, so that the stroke's own width of 1 suits every scale.
    const char* shape = "M1 8a7 7 0 0 0 14 0A7 7 0 0 0 1 8z";
    if (spot.type == Type::lock) shape = "M1 1H15V15H1z";
    if (spot.type == Type::key) shape = "M8 1 15 8 8 15 1 8z";
    if (spot.type == Type::exit) shape = "M1 1H15L8 15z";
    constexpr std::array arrows{"M1 1H15L8 15z", "M15 1V15L1 8z", "M1 15H15L8 1z", "M1 1V15L15 8z"};
    if (spot.type == Type::shortcut) shape = arrows[static_cast<std::size_t>(spot.opens_from) % 4];
    out_("<path class=\"", spot.type_name(), "\"");
    paint(out_, "fill", spot.color(look.palette));
    out_(" transform=\"translate(", scene_.columns().centered(spot.at.x, look.scale), " ",
         scene_.rows().centered(spot.at.y, look.scale), ") scale(", look.scale * 625, "e-4)\" d=\"",
         shape, "\"><title>", XmlText{spot.type == Type::marker ? spot.label : spot.type_name()},
         "</title></path>\n");
  }

  Scene scene_;
  Writer out_;
};

}  // namespace detail

/// The picture that `to_pixels` would give, at any size. To print a maze, use
/// `{.walls = WallStyle::thin, .palette = palettes::paper}`. A bad look raises Error.
template <ReadableGrid G>
[[nodiscard]] std::string to_svg(const G& grid, const Look& look = {},
                                 std::string_view title = {}) {
  return detail::SvgPainter<G>(grid, nullptr, look, title).take();
}

/// Also shows the start, the exit, locks, keys and markers, each with its name as a tooltip.
/// A room that has a role gives that as its tooltip.
template <ReadableGrid G>
[[nodiscard]] std::string to_svg(const G& grid, const Layout& layout, const Look& look = {},
                                 std::string_view title = {}) {
  return detail::SvgPainter<G>(grid, &layout, look, title).take();
}

}  // namespace delvekit
