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
#include <utility>

#include <delvekit/generate.hpp>
#include <delvekit/query/structure_of.hpp>

#include "detail/secret_doors.hpp"
#include "detail/stretch.hpp"
#include "survey.hpp"

namespace delvekit {

namespace detail {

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
    detail::Draft draft(stretch.inner(), canvas.arena());
    draft.context.no_locks = no_locks;
    if (canvas.context() != nullptr) draft.context.depth = canvas.context()->depth;
    detail::StretchedWatcher<C> watcher(canvas, stretch);
    C inner = draft.canvas<C>(canvas.rng(), &watcher);
    if (Problem problem = detail::carve(generator, inner)) return problem;
    if (draft.layout.structure.exact)
      return Error("Scaled: a Flow cannot be stretched; set its width and the sizes of its rooms");
    if (detail::has_gates(draft.layout)) return Error(no_locks);
    const Structure made = structure_of(draft.tiles, draft.layout);
    draft.layout.structure = stretched(made);
    canvas.layout() = std::move(draft.layout);
    stretch_tiles(draft.tiles.tile_memory(), canvas, stretch);
    stretch_layout(canvas, stretch);
    if (detail::Context* const outer = canvas.context()) {
      outer->chose_entrance = draft.context.chose_entrance;
      outer->chose_exit = draft.context.chose_exit;
      outer->mend.include(draft.context.mend);
      outer->widen = draft.context.widen;
      outer->past.passage =
          detail::smaller(draft.context.past.passage_of(made) * passage, detail::Past::any_width);
    }
    return std::nullopt;
  }

 private:
  static constexpr const char* no_locks =
      "Scaled: a lock cannot be stretched; place the locks after scaling";

  [[nodiscard]] Structure stretched(Structure inner) const noexcept {
    if (passage == 1 && wall == 1) return inner;
    if (inner.kind != LevelKind::maze) return {.kind = inner.kind};
    // A maze that is stretched twice has cells of several sizes, and so no lattice.
    if (inner.pitch() != 2) return {.kind = LevelKind::cave};
    inner.passage = passage;
    inner.wall = wall;
    return inner;
  }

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
    detail::for_each_place(level, [&](auto& place) { place = stretch(place); });
    for (const std::optional<Point> opening : {level.entrance, level.exit}) {
      if (!opening) continue;
      // An opening is one tile of the border, however wide the passage behind it.
      const Rect gap = stretch.block_of(stretch.shrunk(*opening));
      const Tile tile = canvas.get(*opening);
      canvas.fill(gap, Tile::wall);
      canvas.fill(gap.intersection(canvas.interior()), tile);
      canvas.set(*opening, tile);
    }
    // Stretching a kept door is not asking for a wide one.
    List<Rect> kept(level.arena());
    kept.swap(level.kept);
    survey(canvas, level);
    kept.swap(level.kept);
    detail::forget_open_secrets(canvas.unwatched());
  }
};

template <class A, class... Widths>
Scaled(A, Widths...) -> Scaled<A>;

}  // namespace delvekit
