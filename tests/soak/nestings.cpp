#include "nestings.hpp"

#include <delvekit/level_design.hpp>

#include "steps.hpp"
#include "support/generators.hpp"
#include "support/lair.hpp"

namespace soak {
namespace {

using dk::AnyGenerator;

// Each wrapper draws what it wraps, and `Allowed::depth` bounds that.
// NOLINTBEGIN(misc-no-recursion)

Nesting draw_plain(Dice& dice) {
  static const std::vector<test::NamedGenerator> all = test::catalog_generators();
  // The last nine are the dungeons.
  const int last = static_cast<int>(all.size()) - 1;
  const test::NamedGenerator& one =
      all[static_cast<std::size_t>(dice.between(dice.one_in(2) ? last - 8 : 0, last))];
  if (one.perfect && dice.one_in(3)) {
    dice.note("Backtracker with openings");
    return {dk::Backtracker{.openings = {.cut = true}}, true};
  }
  dice.note(one.name);
  return {one, one.perfect};
}

/// A pass that leaves room for locks.
dk::AnyPass draw_mild_pass(Dice& dice, bool& keeps_maze) {
  struct Choice {
    const char* name;
    dk::AnyPass pass;
    bool keeps_maze;
  };
  static const std::vector<Choice> all{{"Loops", dk::Loops{}, false},
                                       {"Braid", dk::Braid{.share = 0.5}, false},
                                       {"Prune", dk::Prune{.share = 0.1}, true},
                                       {"Holes", dk::Holes{}, false},
                                       {"Pillars", dk::Pillars{}, false},
                                       {"Widen", dk::Widen{}, false},
                                       {"Narrow", dk::Narrow{}, false},
                                       {"Connect", dk::Connect{}, true},
                                       {"Reshape", dk::Reshape{}, true},
                                       {"Lakes", dk::Lakes{}, false},
                                       {"River", dk::River{.liquid = dk::Liquid::lava}, false},
                                       {"Bridges", dk::Bridges{}, false},
                                       {"Plants", dk::Plants{}, false},
                                       {"Secrets", dk::Secrets{}, false},
                                       {"CloseDiagonals", dk::CloseDiagonals{}, false}};
  const Choice& choice = dice.pick(all);
  dice.note("then ", choice.name);
  keeps_maze = keeps_maze && choice.keeps_maze;
  return choice.pass;
}

Nesting draw_recipe(Dice& dice, dk::Size size, Allowed allowed) {
  Nesting made = draw_nesting(dice, size, allowed);
  dk::AnyPass passes;
  if (dice.one_in(2)) passes.then(draw_mild_pass(dice, made.loopless_maze));
  if (allowed.locks && made.keys == 0 && !dice.one_in(3)) {
    const dk::Locks locks{.count = dice.between(1, 3),
                          .keys = static_cast<dk::Keys>(dice.between(0, 2)),
                          .goal = dice.one_in(3) ? std::nullopt : allowed.goal};
    dice.note("then Locks, count ", locks.count, ", keys ", text_of(locks.keys), ", goal ",
              text_of(locks.goal));
    passes.then(locks);
    made.keys = locks.count;
    if (dice.one_in(6)) {
      dice.note("then Prune, all");
      passes.then(dk::Prune{.share = 1});
    }
  }
  if (dice.one_in(3)) passes.then(draw_mild_pass(dice, made.loopless_maze));
  made.generator = dk::Recipe{made.generator, passes};
  return made;
}

Nesting draw_shaped(Dice& dice, dk::Size size, Allowed allowed) {
  Nesting made = draw_nesting(dice, size, {allowed.depth, false, false, allowed.masks});
  dk::Shaped<AnyGenerator> shaped{made.generator};
  if (allowed.masks && !dice.one_in(3)) shaped.mask = dk::Mask::ellipse(size);
  if (allowed.prefabs && dice.one_in(2)) {
    shaped.prefabs.push_back({.prefab = test::lair(), .count = dice.between(1, 2)});
  }
  dice.note("in Shaped, mask ", shaped.mask.is_set(), ", prefabs ",
            shaped.prefabs.empty() ? 0 : shaped.prefabs[0].count);
  made.generator = shaped;
  return made;
}

Nesting draw_patchwork(Dice& dice, dk::Size size, Allowed allowed) {
  const Allowed part{allowed.depth, false, false};
  const int edge = dice.between(size.width / 3, size.width * 2 / 3);
  const Nesting inside = draw_nesting(dice, size, part);
  dice.note("west of ", edge, ", beside");
  const Nesting outside = draw_nesting(dice, size, part);
  dice.note("in Patchwork");
  const dk::Mask west(size, [=](dk::Point p) { return p.x < edge; });
  return {dk::Patchwork<AnyGenerator, AnyGenerator>{west, inside.generator, outside.generator}};
}

Nesting draw_scaled(Dice& dice) {
  Nesting made{dk::Wilson{.openings = {.cut = dice.one_in(3)}}, true};
  if (dice.one_in(3))
    made.generator = dk::Recipe{made.generator, draw_mild_pass(dice, made.loopless_maze)};
  const int passage = dice.between(1, 3);
  const int wall = dice.between(1, 2);
  dice.note("Wilson in Scaled, passage ", passage, ", wall ", wall);
  made.generator = dk::Scaled{made.generator, passage, wall};
  return made;
}

}  // namespace

Nesting draw_nesting(Dice& dice, dk::Size size, Allowed allowed) {
  if (allowed.depth-- == 0) return draw_plain(dice);
  switch (dice.between(0, 9)) {
    case 0:
    case 1:
    case 2:
    case 3:
      return draw_recipe(dice, size, allowed);
    case 4:
    case 5:
      return draw_shaped(dice, size, allowed);
    case 6:
      return allowed.masks ? draw_patchwork(dice, size, allowed) : draw_plain(dice);
    case 7:
      return draw_scaled(dice);
    default:
      break;
  }
  Nesting made = draw_nesting(dice, size, allowed);
  if (dice.one_in(2)) {
    dice.note("in a game's own wrapper");
    made.generator = test::Forwarded{made.generator};
  } else {
    dice.note("in BestOf");
    const auto score = [](const dk::Grid& level) { return test::count_tiles(level); };
    made.generator = dk::BestOf{made.generator, 2, score};
  }
  return made;
}

// NOLINTEND(misc-no-recursion)

}  // namespace soak
