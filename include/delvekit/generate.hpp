// generate(): runs any algorithm, ours or yours, on any grid.
#pragma once

#include <concepts>
#include <utility>

#include "core/layout.hpp"
#include "core/random.hpp"
#include "core/requirements.hpp"
#include "core/result.hpp"
#include "grid/canvas.hpp"
#include "grid/concepts.hpp"
#include "grid/detail/draft.hpp"
#include "grid/rows.hpp"

namespace delvekit {

/// A struct of options with `void carve(dk::AnyCanvas auto& canvas) const`, which is handed a
/// canvas of solid wall and sets the tiles and `canvas.layout()`. It may declare the layout's
/// `structure`, or leave that to `structure_of`.
///
/// It may have `Problem validate(Size) const`, to refuse sizes and options before any work. If it
/// can only find out by trying, `carve` may return a Problem; the grid is then left as it was.
template <class A>
concept Algorithm = requires(const A& algorithm, Canvas& canvas) {
  algorithm.carve(canvas);  // a generator needs a const carve; a pass goes to dk::apply
};

/// Why `generate` would refuse this size and these options, if it would.
template <Algorithm A>
Problem validate(Size size, const A& options = {}) {
  if (Problem problem = validate_size(size)) return problem;
  if constexpr (requires { options.validate(size); }) {
    return options.validate(size);
  } else {
    return Requirements("generate").fits(size, 1).problem();
  }
}

namespace detail {

template <class A>
concept MayFail = requires(const A& algorithm, Canvas& canvas) {
  { algorithm.carve(canvas) } -> std::same_as<Problem>;
};

/// Runs either kind of `carve`.
template <Algorithm A, AnyCanvas C>
Problem carve(const A& algorithm, C& canvas) {
  return work_on(canvas,
                 [&](auto& on) -> decltype(algorithm.carve(on)) { return algorithm.carve(on); });
}

/// Whether `carve` may return a Problem. A generator that holds another says so at run time.
template <Algorithm A>
bool may_fail(const A& algorithm) {
  if constexpr (MayFail<A> && requires { algorithm.may_fail(); }) {
    return algorithm.may_fail();
  } else {
    return MayFail<A>;
  }
}

/// Any generator, for the length of a call.
class GeneratorRef {
 public:
  template <Algorithm A>
  explicit GeneratorRef(const A& generator) noexcept
      : generator_(&generator), carve_([](const void* erased, Canvas& canvas) {
          return detail::carve(*static_cast<const A*>(erased), canvas);
        }) {}

  Problem operator()(Canvas& canvas) const { return carve_(generator_, canvas); }

 private:
  const void* generator_;
  Problem (*carve_)(const void*, Canvas&);
};

/// What a wrapper does in place of a recipe's first step; see `Context::first_step`.
class FirstStep {
 public:
  /// Runs the generator, as often as it likes, and leaves a level for the passes.
  virtual Problem run(GeneratorRef generator, Canvas& canvas) = 0;
  /// Does the wrapper's work on the level as it is, unless that is done. Locks calls it, since a
  /// game's generator may run that pass itself, with no recipe.
  virtual Problem finish(Canvas& canvas) = 0;

 protected:
  ~FirstStep() = default;
};

template <Algorithm A, WritableGrid G, Engine E>
Problem generate_into(Layout& layout, G& grid, E& engine, const A& options) {
  const Size size = size_of(grid);
  if (Problem problem = delvekit::validate(size, options)) return problem;
  Rng rng = Rng::seeded_from(engine);
  if constexpr (HasTileMemory<G>) {
    if (!may_fail(options)) {
      fill_with_wall(grid.tile_memory(), size);
      Canvas canvas(grid.tile_memory(), size, rng, layout);
      return detail::carve(options, canvas);
    }
  }
  if constexpr (!HasTileMemory<G> || MayFail<A>) {
    Draft draft(size, layout.arena());
    Canvas canvas = draft.canvas(rng);
    if (Problem problem = detail::carve(options, canvas)) return problem;
    for (int y = 0; y < size.height; ++y) delvekit::write_row(grid, y, canvas.tile_memory().row(y));
    layout = std::move(draft.layout);
  }
  return std::nullopt;
}

}  // namespace detail

/// Replaces every tile of the grid with a new level, and returns its layout. It takes exactly four
/// draws from `engine`. Scratch memory and the layout come from `arena`.
///
/// A bad size or option raises Error before the grid or the engine is touched.
template <Algorithm A, WritableGrid G, Engine E>
Layout generate(G&& grid, E&& engine, const A& options = {}, Arena arena = {}) {
  Layout layout(arena);
  if (const Problem problem = detail::generate_into(layout, grid, engine, options)) fail(*problem);
  return layout;
}

/// Like `generate`, but returns the error.
template <Algorithm A, WritableGrid G, Engine E>
Result<Layout> try_generate(G&& grid, E&& engine, const A& options = {}, Arena arena = {}) {
  Layout layout(arena);
  if (const Problem problem = detail::generate_into(layout, grid, engine, options)) return *problem;
  return layout;
}

}  // namespace delvekit
