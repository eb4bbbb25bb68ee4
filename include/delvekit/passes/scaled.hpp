// Scaled gives any maze wide passages and thick walls, by making a smaller one and stretching it.
//
//     #####      #######
//     #...#      #.....#
//     #.#.#  ->  #.....#     passage = 2, wall = 1
//     #####      #..#..#
//                #..#..#
//                #######
//
// It costs the smaller level and one copy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include <delvekit/generate.hpp>

#include "survey.hpp"

namespace delvekit {

namespace detail {

/// Where the tiles of a small level lie in a large one.
class Stretch {
 public:
  Stretch(Size large, int passage, int wall) noexcept
      : large_(large),
        pitch_(passage + wall),
        wall_(wall),
        inner_{lines_in(large.width), lines_in(large.height)} {}

  [[nodiscard]] Size inner() const noexcept { return inner_; }

  /// The last row and column take up the slack.
  [[nodiscard]] int x_of(int x) const noexcept {
    return x == inner_.width ? large_.width : edge(x);
  }
  [[nodiscard]] int y_of(int y) const noexcept {
    return y == inner_.height ? large_.height : edge(y);
  }
  Rect operator()(Rect area) const noexcept {
    const Point first{x_of(area.x), y_of(area.y)};
    return {first.x, first.y, x_of(area.right()) - first.x, y_of(area.bottom()) - first.y};
  }
  /// The middle of the tile's block; but a border tile stays on the border.
  Point operator()(Point p) const noexcept {
    const Point middle = (*this)(Rect{p.x, p.y, 1, 1}).center();
    const auto place = [](int at, int lines, int tiles, int usual) {
      return at == 0 ? 0 : (at == lines - 1 ? tiles - 1 : usual);
    };
    return {place(p.x, inner_.width, large_.width, middle.x),
            place(p.y, inner_.height, large_.height, middle.y)};
  }

 private:
  [[nodiscard]] int lines_in(int tiles) const noexcept {
    return larger(tiles - wall_, 0) / pitch_ * 2 + 1;
  }
  [[nodiscard]] int edge(int line) const noexcept { return line / 2 * pitch_ + line % 2 * wall_; }

  Size large_;
  int pitch_;
  int wall_;
  Size inner_;
};

/// Shows the work on the small level at full size.
template <AnyCanvas C>
class StretchedWatcher final : public Watcher {
 public:
  StretchedWatcher(C& canvas, const Stretch& stretch) : canvas_(canvas), stretch_(stretch) {}

  void phase(std::string_view name) override { canvas_.phase(name); }
  void paint(Rect area, Tile tile) override { canvas_.fill(stretch_(area), tile); }
  void outline(Rect area) override { canvas_.outline(stretch_(area)); }
  void step() override { canvas_.step(); }

 private:
  C& canvas_;
  const Stretch& stretch_;
};

}  // namespace detail

/// Odd rows and columns of the generator's level become `passage` tiles each, and even ones `wall`.
/// It suits dungeons too, whose doors turn into open arches where they are no longer one tile wide.
template <Algorithm A>
struct Scaled {
  /// Any generator or recipe. Sizes and points in its options are those of the small level.
  A generator{};
  /// How wide a passage is, from 1 to 1024.
  int passage = 2;
  /// How thick a wall is, from 1 to 1024.
  int wall = 1;

  [[nodiscard]] Problem validate(Size size) const {
    if (Problem problem = Requirements("Scaled")
                              .within("passage", passage, 1, 1024)
                              .within("wall", wall, 1, 1024)
                              .fits(size, passage + 2 * std::int64_t{wall}, " for one cell")
                              .problem()) {
      return problem;
    }
    const Problem inner =
        delvekit::validate(detail::Stretch(size, passage, wall).inner(), generator);
    if (!inner) return std::nullopt;
    return Error("Scaled, before stretching to ", size, ": ", inner->what());
  }

  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    const detail::Stretch stretch(canvas.size(), passage, wall);
    const Size size = stretch.inner();
    detail::Buffer<Tile> draft(size.area(), canvas.arena());
    draft.fill_bytes(0);
    detail::StretchedWatcher<C> watcher(canvas, stretch);
    C inner({draft.data(), size.width}, size, canvas.rng(), canvas.layout(), &watcher);
    if (Problem problem = detail::carve(generator, inner)) return problem;
    if (!canvas.layout().locks.empty()) {
      return Error("Scaled: a lock cannot be stretched; place the locks after scaling");
    }
    stretch_tiles(inner.tile_memory(), canvas, stretch);
    stretch_layout(canvas, stretch);
    return std::nullopt;
  }

 private:
  template <AnyCanvas C>
  static void stretch_tiles(TileMemory<Tile> from, C& canvas, const detail::Stretch& stretch) {
    const int width = canvas.width();
    detail::Buffer<int> source(width, canvas.arena());
    for (int x = 0, to = 0; to < width; ++x) {
      while (to < stretch.x_of(x + 1)) source[to++] = x;
    }
    const TileMemory<Tile> tiles = canvas.tile_memory();
    for (int y = 0; y < stretch.inner().height; ++y) {
      const Tile* const narrow = from.row(y);
      const int* const column = source.data();
      Tile* const row = tiles.row(stretch.y_of(y));
      for (int x = 0; x < width; ++x) row[x] = narrow[column[x]];
      for (int copy = stretch.y_of(y) + 1; copy < stretch.y_of(y + 1); ++copy) {
        std::memcpy(tiles.row(copy), row, static_cast<std::size_t>(width));
      }
    }
  }

  template <AnyCanvas C>
  static void stretch_layout(C& canvas, const detail::Stretch& stretch) {
    Layout& level = canvas.layout();
    for (Room& room : level.rooms) room.bounds = stretch(room.bounds);
    for (Partition& part : level.partitions) part.bounds = stretch(part.bounds);
    for (List<Rect>* areas : {&level.kept, &level.outside}) {
      for (Rect& area : *areas) area = stretch(area);
    }
    for (Key& key : level.keys) key.at = stretch(key.at);
    for (Marker& marker : level.markers) marker.at = stretch(marker.at);
    level.start = stretch(level.start);
    for (std::optional<Point>* opening : {&level.entrance, &level.exit}) {
      if (!*opening) continue;
      // An opening is one tile of the border, however wide the passage behind it.
      const Rect gap = stretch(Rect{(*opening)->x, (*opening)->y, 1, 1});
      const Point at = *(*opening = stretch(**opening));
      const Tile tile = canvas.get(at);
      canvas.fill(gap, Tile::wall);
      canvas.fill(gap.intersection(canvas.interior()), tile);
      canvas.set(at, tile);
    }
    survey(canvas, level);
  }
};

template <class A, class... Widths>
Scaled(A, Widths...) -> Scaled<A>;

}  // namespace delvekit
