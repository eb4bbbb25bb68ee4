// apply(): runs any pass, ours or yours, on a finished level in any grid.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/core/random.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/grid/concepts.hpp>
#include <delvekit/grid/detail/draft.hpp>
#include <delvekit/grid/rows.hpp>
#include <delvekit/query/structure_of.hpp>

#include "detail/exact.hpp"
#include "detail/secret_doors.hpp"
#include "survey.hpp"
#include "tile_uses.hpp"

namespace delvekit {

/// A struct of options with `void apply(dk::AnyCanvas auto& canvas) const`, which is handed a
/// canvas that holds a level. It keeps the rooms, start, entrance and exit of `canvas.layout()`
/// true; the doors, links and structure are surveyed for it afterwards. TileUses tells it which
/// tiles it may change. To change one that `is_fixed` is an error, and so is to change the
/// rooms, ways or doors of a level whose structure is `exact`.
///
/// It may have `Problem validate(Size) const`, to refuse options before any work. If it can only
/// find out by trying, `apply` may return a Problem; the level is then left as it was.
template <class P>
concept Pass = requires(const P& pass, Canvas& canvas) {
  pass.apply(canvas);  // a pass needs a const apply; a generator goes to dk::generate
};

namespace detail {

/// The start of a map that came without a layout.
inline constexpr Point no_start{-1, -1};

inline Layout no_layout(Arena arena) noexcept {
  Layout none(arena);
  none.start = no_start;
  return none;
}

template <Pass P>
Problem validate_pass(const P& pass, Size size) {
  if (Problem problem = validate_size(size)) return problem;
  if constexpr (requires { pass.validate(size); }) {
    return pass.validate(size);
  } else {
    return std::nullopt;
  }
}

/// A game may wall up doors, or build in a room. But if it seems to have done both, and to most of
/// the doors, the layout is another level's.
template <ReadableGrid G>
Problem validate_doors(const G& grid, const Layout& level) {
  std::size_t gone = level.doors.size();
  for (const Door& door : level.doors) {
    const Tile tile = tile_at(grid, door.at);
    gone -= is_door(tile) || (is_walkable(tile) && is_in_wall(grid, level, door)) ? 1U : 0U;
  }
  if (gone <= level.doors.size() / 2) return std::nullopt;
  bool rooms_stand = true;
  for (const Room& room : level.rooms) {
    for_each_point(room.bounds, [&](Point p) { rooms_stand &= is_walkable(tile_at(grid, p)); });
  }
  if (rooms_stand) return std::nullopt;
  return Error(
      "apply: ", gone, " of the layout's ", level.doors.size(),
      " doors are not in the grid; give the layout of this level, or survey it after edits");
}

/// Why the pass cannot be run on this level, if it cannot.
template <Pass P, ReadableGrid G>
Problem validate_pass(const P& pass, const G& grid, const Layout& level) {
  if (Problem problem = validate_pass(pass, size_of(grid))) return problem;
  if (Problem problem = validate_rooms("apply", level, size_of(grid))) return problem;
  if (Problem problem = validate_doors(grid, level)) return problem;
  if (level.start == no_start || is_walkable(tile_at(grid, level.start))) return std::nullopt;
  return Error("apply: the start, ", level.start,
               ", is not walkable; give the layout of this level, or none");
}

/// The tiles that a layout says no pass may change, as they were before one ran.
template <AnyCanvas C>
class FixedTiles {
 public:
  explicit FixedTiles(const C& canvas)
      : canvas_(canvas), rows_(canvas.arena()), tiles_(canvas.arena()) {
    for_each_fixed(canvas.layout(), canvas.size(), [&](Rect area) {
      for (int y = area.y; y < area.bottom(); ++y) {
        const auto width = static_cast<std::size_t>(area.width);
        rows_.push_back({area.x, y, area.width, 1});
        tiles_.resize(tiles_.size() + width);
        std::memcpy(tiles_.end() - width, canvas.tile_memory().row(y) + area.x, width);
      }
    });
  }

  [[nodiscard]] Problem require_unchanged() const {
    const Tile* was = tiles_.data();
    for (const Rect row : rows_) {
      const Tile* const is = canvas_.tile_memory().row(row.y);
      for (int x = row.x; x < row.right(); ++x) {
        // WideWays takes a tile that must give way off the lists.
        if (is[x] == *was++ || !canvas_.layout().is_fixed({x, row.y})) continue;
        return Error("a pass changed ", Point{x, row.y}, ", which is kept or outside the mask; ",
                     "skip each tile that is_fixed, or clear the layout's kept and outside first");
      }
    }
    return std::nullopt;
  }

 private:
  const C& canvas_;
  Buffer<Rect> rows_;
  Buffer<Tile> tiles_;
};

/// Runs either kind of `apply`.
template <Pass P, AnyCanvas C>
Problem apply_alone(const P& pass, C& canvas) {
  return work_on(canvas, [&](auto& on) -> decltype(pass.apply(on)) { return pass.apply(on); });
}

/// Calls `pass()`, which returns a Problem, and then makes the layout true. A map without a layout
/// keeps its doors as they were drawn.
template <AnyCanvas C, std::invocable Apply>
Problem run_and_survey(C& canvas, Apply pass) {
  canvas.phase("apply");  // for a pass that names none
  Layout& level = canvas.layout();
  if (Context* const context = canvas.context())
    context->past.passage = context->past.passage_of(level.structure);
  List<std::int64_t> graph(canvas.arena());
  if (level.structure.exact) {
    survey(canvas, level);  // the game may have changed tiles
    graph = graph_of(canvas);
    keep_to_cut(canvas);
  }
  const FixedTiles<C> fixed(canvas);
  Problem problem = pass();
  if (!problem) problem = fixed.require_unchanged();
  if (!problem && level.start != no_start) {
    survey(canvas, level);
    reveal_needed_secrets(canvas);
    level.structure = structure_of(canvas, level);
    if (!graph.empty() && level.structure.exact && graph != graph_of(canvas))
      problem = refuse_if_exact(level, "apply", "a pass changed its rooms, ways or doors");
  }
  canvas.step();
  return problem;
}

template <Pass P, AnyCanvas C>
Problem run_pass(const P& pass, C& canvas) {
  return run_and_survey(canvas, [&] { return apply_alone(pass, canvas); });
}

/// Runs the pass on a copy, so that the level is left whole if it fails or memory runs out. Then
/// it sets the tiles that changed; the game's other cells keep whatever their tile does not say.
template <Pass P, WritableGrid G>
Problem apply_to_draft(const P& pass, G& grid, Rng& rng, Layout& level, Arena arena) {
  const Size size = size_of(grid);
  Draft draft(size, arena);
  const TileMemory<Tile> after = draft.tiles.tile_memory();
  read_level(grid, level, after);
  Buffer<Tile> before(HasTileMemory<G> ? 0 : size.area(), arena);
  if (!before.empty()) std::memcpy(before.data(), after.data, before.size());
  draft.layout = level;
  Canvas canvas = draft.canvas(rng);
  if (Problem problem = run_pass(pass, canvas)) return problem;
  // The level stays in its own arena, and gets all of the new layout or, if memory runs out, none.
  if (level.arena() == arena) {
    level = std::move(draft.layout);
  } else {
    Layout copy(level.arena());
    copy = draft.layout;
    level = std::move(copy);
  }
  if constexpr (HasTileMemory<G>) {
    copy_rows(canvas, grid.tile_memory());
  } else {
    const Tile* was = before.data();
    const Tile* is = after.data;
    for (int y = 0; y < size.height; ++y, was += size.width, is += size.width) {
      for (int x = 0; x < size.width; ++x) {
        if (was[x] != is[x]) grid.set(Point{x, y}, is[x]);
      }
    }
  }
  return std::nullopt;
}

}  // namespace detail

/// Like `apply`, but returns the error, if there is one.
template <Pass P, WritableGrid G, Engine E>
[[nodiscard]] Problem try_apply(G&& grid, E&& engine, Layout& level, const P& options = {},
                                Arena arena = {}) {
  if (Problem problem = detail::validate_pass(options, grid, level)) return problem;
  Rng rng = Rng::seeded_from(engine);
  if (size_of(grid).area() == 0) return std::nullopt;
  return detail::apply_to_draft(options, grid, rng, level,
                                arena == Arena{} ? level.arena() : arena);
}

/// The same for a map that has no layout.
template <Pass P, WritableGrid G, Engine E>
[[nodiscard]] Problem try_apply(G&& grid, E&& engine, const P& options = {}, Arena arena = {}) {
  Layout none = detail::no_layout(arena);
  return delvekit::try_apply<P>(grid, engine, none, options, arena);
}

/// Changes a level and keeps its layout true. It takes exactly four draws from `engine`, and sets
/// only the tiles that change. Scratch memory comes from `arena`, or else from the layout's.
///
/// A bad option, or a layout that is not this grid's, raises Error before anything is touched.
template <Pass P, WritableGrid G, Engine E>
void apply(G&& grid, E&& engine, Layout& level, const P& options = {}, Arena arena = {}) {
  if (const Problem problem = delvekit::try_apply<P>(grid, engine, level, options, arena)) {
    fail(*problem);
  }
}

/// The same for a map that has no layout, such as a hand-drawn one. It may be open at its edge.
template <Pass P, WritableGrid G, Engine E>
void apply(G&& grid, E&& engine, const P& options = {}, Arena arena = {}) {
  if (const Problem problem = delvekit::try_apply<P>(grid, engine, options, arena)) fail(*problem);
}

}  // namespace delvekit
