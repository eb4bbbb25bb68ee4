// A level as RGBA pixels, for a texture, a minimap or an image file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>

#include "detail/drawn_rows.hpp"
#include "detail/font.hpp"
#include "detail/graph_sketch.hpp"
#include "look.hpp"

namespace delvekit {

/// A picture in memory, ready to become a texture.
struct Image {
  Size size;
  /// Row by row from the top, with no padding.
  List<Color> pixels;

  /// Outside the image is an error.
  [[nodiscard]] Color at(Point p) const {
    detail::require_inside("Image::at", p, size);
    return pixels[static_cast<std::size_t>(std::int64_t{p.y} * size.width + p.x)];
  }
  friend bool operator==(const Image&, const Image&) = default;
};

/// The most pixels that an image may have: 1 GiB of them.
inline constexpr std::int64_t max_pixels = std::int64_t{1} << 28;

namespace detail {

inline Image blank_image(std::int64_t width, std::int64_t height, Color color, Arena arena) {
  if (width > max_pixels || height > max_pixels || width * height > max_pixels) {
    fail("to_pixels: ", width, "x", height, " is past the limit of 2^28 pixels; lower the scale");
  }
  return {{static_cast<int>(width), static_cast<int>(height)},
          List<Color>(static_cast<std::size_t>(width * height), color, arena)};
}

/// The picture on white paper, if there is a page.
inline Image on_page(Image picture, Page page, Arena arena) {
  if (page == Page::none) return picture;
  const std::int64_t width = picture.size.width;
  const PageFit fit(page, width, picture.size.height);
  Image paper = blank_image(fit.width, fit.height, rgb(0xFFFFFF), arena);
  for (std::int64_t y = 0; y < picture.size.height; ++y) {
    std::memcpy(paper.pixels.data() + (fit.top + y) * fit.width + fit.left,
                picture.pixels.data() + y * width, static_cast<std::size_t>(width) * sizeof(Color));
  }
  return paper;
}

/// Whether (x, y), in half pixels from the middle of a spot `side` pixels wide, is in its shape.
constexpr bool covers(const Spot& spot, int x, int y, int side) noexcept {
  for (int turn = 0; turn < static_cast<int>(spot.opens_from); ++turn) y = -std::exchange(x, y);
  x = larger(x, -x);
  const int rise = larger(y, -y);
  switch (spot.type) {
    case Spot::Type::lock:
      return x < side && rise < side;
    case Spot::Type::key:
      return x + rise <= side;
    case Spot::Type::exit:
    case Spot::Type::shortcut:
      return rise < side && 2 * x + y <= side + 1;
    default:
      return x * x + y * y <= side * side;
  }
}

template <ReadableGrid G>
class PixelPainter {
 public:
  PixelPainter(const G& grid, const Layout* layout, const Look& look, Arena arena)
      : scene_("to_pixels", size_of(grid), layout, look),
        image_(blank_image(scene_.columns().length(), scene_.rows().length(), {}, arena)) {
    if (image_.pixels.empty()) return;

    draw_tiles(grid, look, arena);
    for (std::size_t i = 0; i < look.path.size(); ++i) {
      draw_line(look.path[i == 0 ? 0 : i - 1], look.path[i], look.palette.path,
                scene_.path_width());
    }
    if (layout != nullptr && look.graph) draw_graph(grid, *layout, look, arena);
    if (layout != nullptr) for_each_spot(*layout, [&](const Spot& spot) { draw_spot(spot, look); });
    image_ = on_page(std::move(image_), look.page, arena);
  }

  [[nodiscard]] Image take() noexcept { return std::move(image_); }

 private:
  Color* row(std::int64_t y) noexcept { return image_.pixels.data() + y * image_.size.width; }

  void draw_tiles(const G& grid, const Look& look, Arena arena) {
    const Size size = size_of(grid);
    DrawnRows<G> rows(grid, look.walls, arena);
    const auto row_bytes = static_cast<std::size_t>(image_.size.width) * sizeof(Color);
    for (int y = 0; y < size.height; ++y) {
      const Tile* const tiles = rows.read(y);
      const std::int64_t top = scene_.rows().edge(y);
      Color* const first = row(top);
      Color* out = first;
      for (int x = 0; x < size.width; ++x) {
        const Color color = scene_.color(scene_.ink({x, y}, tiles[x]));
        for (Color* const end = first + scene_.columns().edge(x + 1); out != end;) *out++ = color;
      }
      for (std::int64_t line = top + 1; line < scene_.rows().edge(y + 1); ++line) {
        std::memcpy(row(line), first, row_bytes);
      }
    }
  }

  /// The top left of a square of this side, centred on a tile.
  [[nodiscard]] Point corner(Point tile, int side) const noexcept {
    return {static_cast<int>(scene_.columns().centered(tile.x, side)),
            static_cast<int>(scene_.rows().centered(tile.y, side))};
  }

  void put(Point p, Color color) noexcept {
    if (image_.size.contains(p)) row(p.y)[p.x] = color;
  }

  void fill(Rect area, Color color) noexcept {
    for_each_point(area, [&](Point p) { put(p, color); });
  }

  /// With `dash`, the last third of each stretch of that many pixels is a gap.
  void draw_line(Point from, Point to, Color color, int side, int dash = 0) noexcept {
    const Point first = corner(from, side);
    const Point way = corner(to, side) - first;
    const std::int64_t steps = larger(1, larger(larger(way.x, -way.x), larger(way.y, -way.y)));
    for (std::int64_t step = 0; step <= steps; ++step) {
      if (dash > 0 && step % dash + side > dash * 2 / 3) continue;
      const Point pen = first + Point{static_cast<int>(way.x * step / steps),
                                      static_cast<int>(way.y * step / steps)};
      for (int i = 0; i < side * side; ++i) put(pen + Point{i % side, i / side}, color);
    }
  }

  void draw_graph(const G& grid, const Layout& layout, const Look& look, Arena arena) {
    GraphSketch sketch("to_pixels", grid, layout, look.palette, arena);
    sketch.for_each_line([&](const GraphLine& line) {
      const int dash = line.is_dashed() ? larger(3, look.scale * 3 / 2) : 0;
      for (const Point end : {line.points.front(), line.points.back()})
        draw_line(end, line.points[1], line.color, line.width(look.scale), dash);
    });
    sketch.for_each_room(look.play, [&](Point middle, const RoomLabel& label) {
      draw_line(middle, middle, look.palette.marker, node_side(look.scale));
      if (!label.text().empty()) draw_label(middle, label, look.palette);
    });
  }

  void draw_label(Point tile, const RoomLabel& label, const Palette& palette) noexcept {
    const Plate plate = scene_.plate(tile, label.letters());
    const int dot = scene_.dot();
    Point pen{static_cast<int>(plate.x), static_cast<int>(plate.y)};
    fill({pen.x, pen.y, plate.width, plate.height}, palette.wall);
    pen = pen + Point{dot, dot};
    for (const char letter : label.text()) {
      if (!RoomLabel::begins_letter(letter)) continue;
      for_each_point(Rect{0, 0, letter_size.width, letter_size.height}, [&](Point p) {
        if (has_dot(letter, p))
          fill({pen.x + p.x * dot, pen.y + p.y * dot, dot, dot}, palette.floor);
      });
      pen.x += (letter_size.width + 1) * dot;
    }
  }

  void draw_spot(const Spot& spot, const Look& look) noexcept {
    const int side = look.scale;
    const int rim = side / 8;  // an outline, so that the spot shows on any shading
    const Point first = corner(spot.at, side);
    for (int i = 0; i < side * side; ++i) {
      const Point p{i % side, i / side};
      const Point half{2 * p.x + 1 - side, 2 * p.y + 1 - side};
      if (!covers(spot, half.x, half.y, side)) continue;
      const bool inside = covers(spot, half.x, half.y, side - 2 * rim);
      put(first + p, inside ? spot.color(look.palette) : look.palette.wall);
    }
  }

  Scene scene_;
  Image image_;
};

}  // namespace detail

/// A picture of the tiles. A bad look, or more than `max_pixels`, raises Error.
template <ReadableGrid G>
[[nodiscard]] Image to_pixels(const G& grid, const Look& look = {}, Arena arena = {}) {
  return detail::PixelPainter<G>(grid, nullptr, look, arena).take();
}

/// Also shows the start and markers as discs, the exit as a triangle, locks as squares and keys as
/// diamonds.
template <ReadableGrid G>
[[nodiscard]] Image to_pixels(const G& grid, const Layout& layout, const Look& look = {},
                              Arena arena = {}) {
  return detail::PixelPainter<G>(grid, &layout, look, arena).take();
}

}  // namespace delvekit
