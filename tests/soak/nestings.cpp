#include "nestings.hpp"

#include <algorithm>
#include <utility>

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
dk::AnyPass draw_mild_pass(Dice& dice, bool& keeps_maze, bool exact = false) {
  struct Choice {
    const char* name;
    dk::AnyPass pass;
    bool keeps_maze;
    bool keeps_graph = true;
  };
  static const std::vector<Choice> all{{"Loops", dk::Loops{}, false, false},
                                       {"Braid", dk::Braid{.share = 0.5}, false, false},
                                       {"Prune", dk::Prune{.share = 0.1}, true},
                                       {"Holes", dk::Holes{}, false},
                                       {"Pillars", dk::Pillars{}, false},
                                       {"Widen", dk::Widen{}, false},
                                       {"Narrow", dk::Narrow{}, false, false},
                                       {"Connect", dk::Connect{}, true},
                                       {"Reshape", dk::Reshape{}, true},
                                       {"Lakes", dk::Lakes{}, false},
                                       {"River", dk::River{.liquid = dk::Liquid::lava}, false},
                                       {"Bridges", dk::Bridges{}, false, false},
                                       {"Plants", dk::Plants{}, false},
                                       {"Secrets", dk::Secrets{}, false, false},
                                       {"CloseDiagonals", dk::CloseDiagonals{}, false}};
  const Choice* choice = &dice.pick(all);
  while (exact && !choice->keeps_graph) choice = &dice.pick(all);
  dice.note("then ", choice->name);
  keeps_maze = keeps_maze && choice->keeps_maze;
  return choice->pass;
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

Nesting draw_flow(Dice& dice) {
  dk::Flow flow;
  flow.width = dice.between(1, 2);
  const int rooms = dice.between(2, 6);
  int keys = 0;
  for (int room = 0; room < rooms; ++room) flow.add_room("room");
  dice.note("Flow, width ", flow.width);
  // A tree with each key before its lock, and one more way, which leaves it planar and safe.
  for (int room = 1; room < rooms; ++room) {
    const int from = dice.between(std::max(0, room - 2), room - 1);
    if (dice.one_in(3)) {
      flow.lock(from, room, dice.between(0, room - 1));
      ++keys;
    } else {
      dice.one_in(2) ? flow.open(from, room) : flow.join(from, room);
    }
  }
  if (rooms > 3) dice.one_in(3) ? flow.secret(0, rooms - 1) : flow.shortcut(0, rooms - 1);
  for (const dk::Way& way : flow.ways)
    dice.note("  ", way.from, " to ", way.to, ", kind ", text_of(way.kind), ", key ", way.key_room);
  return {.generator = flow, .keys = keys, .exact = true, .flow = flow};
}

Nesting draw_cyclic(Dice& dice) {
  const int locks = dice.between(0, 1);
  dice.note("Cyclic, locks ", locks);
  return {.generator = dk::Cyclic{.locks = locks}, .keys = locks, .exact = true};
}

AnyGenerator draw_wrapper(Dice& dice, const AnyGenerator& generator) {
  if (dice.one_in(2)) {
    dice.note("in a game's own wrapper");
    return test::Forwarded{generator};
  }
  dice.note("in BestOf");
  const auto score = [](const dk::Grid& level) { return test::count_tiles(level); };
  return dk::BestOf{generator, 2, score};
}

}  // namespace

Nesting draw_designed(Dice& dice, dk::Size size) {
  Nesting made = dice.one_in(2) ? draw_flow(dice) : draw_cyclic(dice);
  bool has_mask = false;
  for (int left = dice.between(0, 4); left > 0; --left) {
    if (dice.one_in(4)) {
      made.generator = draw_wrapper(dice, made.generator);
    } else if (dice.one_in(3) && !std::exchange(has_mask, true)) {
      dice.note("in Shaped, with a mask");
      made.generator = dk::Shaped<AnyGenerator>{made.generator, dk::Mask::ellipse(size)};
    } else {
      made.generator = dk::Recipe{made.generator, draw_mild_pass(dice, made.loopless_maze, true)};
    }
  }
  return made;
}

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
  made.generator = draw_wrapper(dice, made.generator);
  return made;
}

// NOLINTEND(misc-no-recursion)

}  // namespace soak
