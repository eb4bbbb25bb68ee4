// The library's wrappers are compiled here, once, round generators of any type.
#include "designs.hpp"

#include <cmath>

#include <delvekit/passes/best_of.hpp>
#include <delvekit/passes/recipe.hpp>
#include <delvekit/query/distances.hpp>
#include <delvekit/query/furthest.hpp>
#include <delvekit/query/metrics.hpp>
#include <delvekit/world/patchwork.hpp>

#include "latest.hpp"
#include "plan_checker.hpp"

namespace delvekit::detail {

inline Mask mask_for(const MaskShape& shape, Size size) {
  if (shape.drawing) return Mask(*shape.drawing).stretched(size);
  return shape.is_ellipse ? Mask::ellipse(size) : Mask();
}

/// A wrapper tries its generator on the rectangle round its mask first. In C++ a mask inside that
/// has the size of the whole grid, and so refuses. A mask that stretches must refuse too.
struct OnWholeGrid {
  AnyGenerator generator;
  Size whole;

  [[nodiscard]] Problem validate(Size size) const {
    return size == whole ? generator.validate(size) : Error("a mask needs the whole grid");
  }

  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    return generator.carve(canvas);
  }
};

inline AnyGenerator inner(const AnyGenerator& generator, bool holds_mask, Size size) {
  return holds_mask ? OnWholeGrid{generator, size} : generator;
}

inline Shaped<AnyGenerator> fitted(const ShapedDesign& it, Size size) {
  return {inner(it.generator, it.holds_mask, size),
          mask_for(it.mask, size),
          it.keep ? Keep(it.keep->tiles, it.keep->kinds) : Keep(),
          it.open,
          it.prefabs,
          it.depth};
}

inline Patchwork<AnyGenerator, AnyGenerator> fitted(const PatchworkDesign& it, Size size) {
  return {mask_for(it.patch, size), inner(it.inside, it.hold_masks[0], size),
          inner(it.outside, it.hold_masks[1], size)};
}

/// A wrapper whose mask is stretched to the grid. It keeps the mask of the last size, as a game
/// that wrote the C++ would.
template <class Design>
class Fitted {
 public:
  explicit Fitted(Design design) : design_(std::move(design)) {}

  [[nodiscard]] Problem validate(Size size) const { return wrapper_for(size)->validate(size); }

  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    return wrapper_for(canvas.size())->carve(canvas);
  }

 private:
  using Wrapper = decltype(fitted(std::declval<Design>(), Size{}));

  [[nodiscard]] std::shared_ptr<const Wrapper> wrapper_for(Size size) const {
    return latest_->get(size, [&] { return std::make_shared<Wrapper>(fitted(design_, size)); });
  }

  Design design_;
  std::unique_ptr<Latest<Size, Wrapper>> latest_ = std::make_unique<Latest<Size, Wrapper>>();
};

/// A Recipe with any number of passes.
struct ListedRecipe : RecipeDesign {
  [[nodiscard]] Problem validate(Size size) const {
    if (Problem problem = generator.validate(size)) return problem;
    for (const AnyPass& next : pass) {
      if (Problem problem = next.validate(size)) return problem;
    }
    return std::nullopt;
  }

  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    return carve_recipe(generator, canvas, [&]() -> Problem {
      for (const AnyPass& next : pass) {
        if (Problem problem = run_pass(next, canvas)) return problem;
      }
      return std::nullopt;
    });
  }
};

AnyGenerator generator_of(ShapedDesign design) { return Fitted(std::move(design)); }
AnyGenerator generator_of(PatchworkDesign design) { return Fitted(std::move(design)); }
AnyGenerator generator_of(RecipeDesign design) { return ListedRecipe{std::move(design)}; }

AnyGenerator generator_of(BestOfDesign design) {
  const Score score = [design](const Grid& grid, const Layout& level) {
    const double measure = design.score(grid, level);
    if (design.target) return -std::abs(measure - *design.target);
    return design.lowest ? -measure : measure;
  };
  return BestOf{std::move(design.generator), design.tries, score};
}

std::vector<StepSpec> library_designs() {
  const auto shaped = [](ShapedDesign&& design, const Node& node, Builder&) {
    design.holds_mask = has_mask(*node["generator"]);
    return generator_of(std::move(design));
  };
  const auto patchwork = [](PatchworkDesign&& design, const Node& node, Builder&) {
    design.hold_masks = {has_mask(*node["inside"]), has_mask(*node["outside"])};
    return generator_of(std::move(design));
  };
  const auto recipe = [](RecipeDesign&& design, const Node&, Builder&) {
    return generator_of(std::move(design));
  };
  const auto best_of = [](BestOfDesign&& design, const Node& node, Builder&) {
    node["lowest"].require(!design.lowest || !design.target, "left out where there is a target");
    return generator_of(std::move(design));
  };
  return {step_spec(ShapedDesign{}, shaped), step_spec(PatchworkDesign{}, patchwork),
          step_spec(Scaled<AnyGenerator>{}), step_spec(BestOfDesign{}, best_of),
          step_spec(Puzzle<AnyGenerator>{}), step_spec(RecipeDesign{}, recipe)};
}

/// The steps from the start to the goal, the stairs down, the exit or the furthest tile.
inline double walk_through(const Grid& grid, const Layout& level) {
  std::optional<Point> end = level.marker("goal");
  if (!end) end = level.marker("down");
  if (!end) end = level.exit;
  if (!end) return furthest(grid, level.start).distance;
  return distance_map(grid, level.start).at(*end).value_or(0);
}

std::vector<NamedScore> library_scores() {
  const auto metric = [](auto Metrics::*member) {
    return [=](const Grid& grid, const Layout&) { return metrics(grid).*member; };
  };
  const auto solution_length = [](const Grid& grid, const Layout&) {
    return metrics(grid).solution_length.value_or(0);
  };
  const auto rooms = [](const Grid&, const Layout& level) {
    return static_cast<double>(level.rooms.size());
  };
  return {{"walk", walk_through},
          {"rooms", rooms},
          {"solution_length", solution_length},
          {"solution_share", metric(&Metrics::solution_share)},
          {"open_share", metric(&Metrics::open_share)},
          {"dead_ends", metric(&Metrics::dead_ends)},
          {"junctions", metric(&Metrics::junctions)},
          {"loops", metric(&Metrics::loops)},
          {"straightness", metric(&Metrics::straightness)},
          {"river", metric(&Metrics::river)}};
}

}  // namespace delvekit::detail
