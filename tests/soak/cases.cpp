#include "cases.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#include <delvekit/topologies/maze.hpp>
#include <delvekit/watch.hpp>
#include <delvekit/world/endless.hpp>
#include <delvekit/world/floors.hpp>

#include "audit.hpp"
#include "steps.hpp"
#include "support/oracle.hpp"

namespace soak {
namespace {

constexpr int seeds_a_plan = 5;

/// Hands out dirty memory, so that reading it unwritten shows, and only so much.
struct StrictArena {
  void* allocate(std::size_t bytes, std::size_t /*alignment*/) {
    require(bytes <= left, "it takes far more memory than the map calls for");
    left -= bytes;
    ++blocks;
    return std::memset(::operator new(bytes), dirt, bytes);
  }
  void deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) {
    left += bytes;
    --blocks;
    ::operator delete(block);
  }

  std::size_t left = 0;
  int dirt = 0;
  int blocks = 0;
};

/// Mostly small, where the edge cases are close together and cheap.
dk::Size draw_size(Dice& dice, Kind kind) {
  const auto up_to = [&](int least, int width, int height) {
    const dk::Size size{dice.between(least, width), dice.between(least, height)};
    return dice.one_in(2) ? size : dk::Size{size.height, size.width};
  };
  if (kind == Kind::endless) return {33, 33};
  if (kind == Kind::cyclic) return dice.one_in(16) ? up_to(21, 100, 60) : up_to(32, 50, 40);
  if (kind == Kind::flow) return dice.one_in(16) ? up_to(7, 80, 50) : up_to(17, 40, 28);
  const int share = dice.between(0, 999);
  if (share < 60) return up_to(kind == Kind::plain ? 0 : 3, 12, 12);
  if (share < 200) return up_to(5, 32, 22);
  if (share < 930) return up_to(15, 30, 21);
  if (share < 970) return up_to(3, 200, 9);
  if (share < 999) return up_to(15, 84, 54);
  return dice.one_in(4) ? up_to(60, 280, 200) : up_to(3, 2500, 16);
}

Scope draw_scope(Dice& dice, Kind kind) {
  Scope scope{.flow = kind == Kind::flow, .cyclic = kind == Kind::cyclic};
  const bool is_simple = kind == Kind::plain || kind == Kind::applied;
  scope.tame = !is_simple && dice.one_in(24);
  scope.size = scope.tame && kind != Kind::endless
                   ? dk::Size{dice.between(61, 72), dice.between(31, 42)}
                   : draw_size(dice, kind);
  scope.depth =
      kind == Kind::plain ? 0 : dice.between(kind == Kind::nested ? 1 : 0, is_simple ? 1 : 3);
  scope.on_floor = kind == Kind::floors || ((scope.flow || scope.cyclic) && dice.one_in(12));
  scope.locks = kind != Kind::endless && kind != Kind::applied;
  scope.masks = kind != Kind::endless;
  return scope;
}

std::string disagreement(const std::string& one, const std::string& other) {
  return "the seed decides between \"" + one + "\" and \"" + other + '"';
}

class Case {
 public:
  Case(Dice& dice, Outcome& outcome, StrictArena& arena)
      : dice_(dice), outcome_(outcome), arena_(arena) {}

  void run() {
    if (outcome_.kind == Kind::topology) return mazes();
    scope_ = draw_scope(dice_, outcome_.kind);
    design_ = draw_design(dice_, scope_);
    arena_.left = (4U << 20) + 400 * static_cast<std::size_t>(scope_.size.area());
    dice_.note(scope_.size.width, "x", scope_.size.height, scope_.tame ? ", tame" : "");
    if (outcome_.kind == Kind::endless) return windows();
    if (scope_.on_floor) return floors();
    levels();
  }

 private:
  /// Makes a level from the seed and checks it, or returns the refusal.
  using Attempt = std::function<dk::Problem(const dk::Plan&, std::uint64_t seed)>;

  /// Every seed must give a level, or every seed the same refusal.
  void for_seeds(const Object& json, const Attempt& attempt) {
    outcome_.plan = json_of(json).text;
    dice_.note(outcome_.plan);
    const dk::Result<dk::Plan> plan = read_plan(outcome_.plan);
    std::string first = plan ? "" : plan.error().what();
    for (int tried = 0; plan && tried < seeds_a_plan; ++tried) {
      const std::uint64_t seed = dice_.bits(4) & 0xFFFF'FFFF;
      dice_.note("seed ", seed);
      const dk::Problem refusal = attempt(*plan, seed);
      const std::string verdict = refusal ? refusal->what() : "";
      const auto excuses = [&](std::string_view start) { return verdict.starts_with(start); };
      if (std::ranges::any_of(design_.excuses, excuses)) return;
      if (tried == 0) first = verdict;
      if (verdict != first) throw std::logic_error(disagreement(first, verdict));
      outcome_.levels += refusal ? 0 : 1;
    }
    if (first.empty()) return;
    dice_.note("refused: ", first);
    require(!scope_.tame, first.c_str());
  }

  /// Of doors, so that a tile left unwritten shows.
  static dk::Grid blank(dk::Size size) {
    dk::Grid grid(size.width, size.height);
    grid.fill(dk::bounds_of(grid), dk::Tile::door);
    return grid;
  }

  void show(const dk::Grid& grid, const dk::Layout& level) {
    if (!dice_.is_logged()) return;
    dice_.note(dk::to_text(grid), "start ", test::text_of(level.start));
    for (const dk::Room& room : level.rooms) {
      std::string parts;
      for (const dk::Rect it : level.parts_of(room))
        parts += ' ' + size_json(it.size()).text + test::text_of(it.origin());
      dice_.note("room ", test::text_of(room.bounds.origin()), ":", parts);
    }
    for (const dk::Marker& it : level.markers)
      dice_.note(it.name.view(), " ", test::text_of(it.at));
    for (const dk::Lock& it : level.locks) dice_.note("lock ", test::text_of(it.at), " ", it.kind);
    for (const dk::Key& it : level.keys) dice_.note("key ", test::text_of(it.at), " ", it.kind);
  }

  void audit(const dk::Grid& grid, const dk::Layout& level, const Design& design) {
    show(grid, level);
    audit_level(grid, level, design, arena_);
    if (!dice_.one_in(40)) return;
    audit_saving(grid, level);
    ++outcome_.saved;
  }

  void levels() {
    Object json;
    json.set("generator", design_.json);
    // With no size in the plan, it is `generate` that refuses.
    if (outcome_.kind != Kind::plain) json.set("size", size_json(scope_.size));
    for_seeds(json, [&](const dk::Plan& plan, std::uint64_t seed) -> dk::Problem {
      dk::Grid grid = blank(scope_.size);
      dk::Rng rng(seed);
      dk::Result<dk::Layout> level = dk::try_generate(grid, rng, plan, arena_);
      if (!level) {
        require(grid == blank(scope_.size), "a refusal set a tile");
        require(!plan.validate(scope_.size) || rng == dk::Rng(seed), "a refusal took a draw");
        return level.error();
      }
      audit(grid, *level, design_);
      if (dice_.one_in(64)) make_again(plan, seed, grid, *level);
      if (outcome_.kind == Kind::applied) apply_passes(grid, *level, rng);
      return std::nullopt;
    });
  }

  /// By the plan as it writes itself, in other dirt, and watched.
  void make_again(const dk::Plan& plan, std::uint64_t seed, const dk::Grid& grid,
                  const dk::Layout& level) {
    arena_.dirt ^= 0xFF;
    dk::Grid twin(grid.width(), grid.height());
    require(dk::generate(twin, dk::Rng(seed), read_plan(plan.to_json()).value(), arena_) == level &&
                twin == grid,
            "one seed gives two levels");
    dk::Replay replay = dk::watch(grid.size(), dk::Rng(seed), plan);
    replay.finish();
    require(replay.grid() == grid, "its replay ends in another level");
  }

  /// One at a time on a finished level, which here may be the reason for a refusal.
  void apply_passes(dk::Grid& grid, dk::Layout& level, dk::Rng& rng) {
    Design design{.json = design_.json, .has_boss = design_.has_boss};
    for (int left = dice_.between(1, 3); left > 0; --left) {
      const bool is_locks = level.locks.empty() && dice_.one_in(4);
      const Json step = is_locks
                            ? draw_locks(design)
                            : draw_step(dice_, draw_type(dice_, dk::Family::pass), grid.size());
      dice_.note("apply ", step.text);
      const dk::Result<dk::Plan> plan = read_plan(json_of(Object().set("pass", step)).text);
      if (!plan) continue;
      const dk::Grid before = grid;
      const dk::Layout was = level;
      if (const dk::Problem refusal = dk::try_apply(grid, rng, level, plan->passes())) {
        dice_.note("refused: ", refusal->what());
        require(grid == before && level == was, "a refusal changed the level");
        require(is_locks || plan->passes().validate(grid.size()), "a valid pass failed");
        continue;
      }
      audit(grid, level, design);
      audit_change(before, was, grid, level);
    }
  }

  Json draw_locks(Design& design) {
    // The checker's player takes time in the square of the locks.
    const int count = dice_.one_in(8) ? dice_.awkward_int(scope_.size) : dice_.between(0, 6);
    const bool allow_fewer = !dice_.one_in(4);
    const bool has_at = dice_.one_in(6);
    const bool has_guard = design.has_boss && dice_.one_in(2);
    Object locks("locks");
    locks.set("count", scope_.size.area() > 5000 ? std::min(count, 200) : count);
    locks.set("keys", dice_.pick(std::array{"numbered", "interchangeable", "mixed"}));
    locks.set("allow_fewer", allow_fewer);
    if (dice_.one_in(6)) locks.set("goal", point_json(dice_.point_in(scope_.size)));
    if (has_at) locks.set("at", List().add(point_json(dice_.point_in(scope_.size))));
    if (has_guard) locks.set("guard", "boss");
    design.has_chosen_locks = has_at || count == 0 || (allow_fewer && has_guard);
    return json_of(locks);
  }

  void floors() {
    const dk::Size size = scope_.size;
    Object json;
    json.set("generator", design_.json).set("size", size_json(size));
    // The floor above may be of another size.
    List stack;
    const dk::Size above{std::max(5, size.width + dice_.between(-6, 6)), std::max(3, size.height)};
    stack.add(Object().set("generator", "prim").set("size", size_json(above))).add(Object());
    json.set("floors", stack);
    if (!scope_.tame && dice_.one_in(8)) {
      json.set(
          "stairs_area",
          List().add(size.width / 4).add(size.height / 4).add(size.width / 2).add(size.height / 2));
    }
    const int number =
        dice_.one_in(4) ? std::max(1, dice_.awkward_int(size)) : dice_.between(1, 12);
    dice_.note("floor ", number);
    for_seeds(json, [&](const dk::Plan& plan, std::uint64_t seed) -> dk::Problem {
      const dk::Floors floors = plan.stack(seed);
      dk::Grid grid = blank(size);
      const dk::Result<dk::Floor> floor = floors.try_generate(grid, number, plan, arena_);
      if (!floor) return floor.error();
      audit(grid, floor->layout, design_);
      // A stair may move out of what is crowded, and one that is drawn goes with its prefab.
      // So it does from a wall between two mazes, and a mask may give way to a large body.
      const bool gives_way = (design_.json.has("wide_ways") && design_.json.has("mask")) ||
                             (design_.passage && design_.json.has("patchwork"));
      const bool stays =
          !design_.exact && !gives_way && (scope_.tame || floor->layout.kept.empty());
      const auto planned = [=](dk::Point p) { return stays ? std::optional(p) : std::nullopt; };
      audit_stair(grid, floor->layout, "up", floor->up, planned(floors.stairs_down(number - 1)));
      audit_stair(grid, floor->layout, "down", floor->down, planned(floors.stairs_down(number)));
      return std::nullopt;
    });
  }

  void windows() {
    const dk::EndlessOptions options{.chunk_size = scope_.tame || dice_.one_in(32) ? 64 : 32,
                                     .gated = dice_.one_in(6),
                                     .cache = !dice_.one_in(8)};
    const auto place = [&] {
      return dice_.pick(std::array<std::int64_t, 4>{INT64_MIN, -40, INT64_MAX - 4000,
                                                    static_cast<std::int64_t>(dice_.bits()) / 2}) +
             dice_.between(0, 99);
    };
    dice_.note("chunk_size ", options.chunk_size, ", gated ", options.gated);
    for_seeds(Object().set("generator", design_.json),
              [&](const dk::Plan& plan, std::uint64_t seed) -> dk::Problem {
                std::optional<dk::Endless<dk::Plan>> world;
                try {
                  world.emplace(seed, plan, options, arena_);
                } catch (const dk::Error& error) {
                  return error;
                }
                window_on(*world, {place(), place()});
                return std::nullopt;
              });
  }

  void window_on(const dk::Endless<dk::Plan>& world, std::array<std::int64_t, 2> corner) {
    const int most = dice_.one_in(32) ? 100 : 24;
    dk::Grid grid = blank({dice_.between(1, most), dice_.between(1, most)});
    dice_.note("at ", corner[0], ", ", corner[1]);
    world.fill(grid, corner[0], corner[1]);
    show(grid, {});
    audit_window(grid, design_);
    const dk::Rect part = dk::Rect::spanning(dice_.point_in(grid.size()), {grid.width() / 2, 0});
    dk::Grid smaller(part.width, part.height);
    world.fill(smaller, corner[0] + part.x, corner[1] + part.y);
    for (const dk::Point p : test::points_of(dk::bounds_of(smaller)))
      require(smaller.get(p) == grid.get(p + part.origin()), "two windows disagree");
  }

  void mazes() {
    constexpr std::array carvers{"backtracker", "schmidt",       "prim",          "kruskal",
                                 "wilson",      "aldous_broder", "hunt_and_kill", "growing_tree"};
    const std::string_view type = dice_.pick(carvers);
    Json carver = dice_.one_in(8) ? draw_step(dice_, type, {9, 9}) : json_of(type);
    if (dice_.one_in(8)) {
      Object puzzle("puzzle");
      carver = json_of(
          puzzle.set("generator", carver).set("steps", dice_.between(1, 40)).set("tries", 2));
    }
    Object json;
    json.set("topology", draw_topology(dice_)).set("generator", carver);
    if (dice_.one_in(4)) {
      // The plan's own circle has far more tiles than these mazes have cells.
      const Part<dk::Mask> mask = draw_mask(dice_, {11, 11}, false);
      json.set("mask", dice_.one_in(16) ? mask.json : rows_json(dk::to_text(mask.value.tiles())));
    }
    const bool is_braided = dice_.one_in(4);
    if (is_braided) json.set("pass", Object("braid").set("share", dice_.between(0, 4) / 4.0));
    for_seeds(json, [&](const dk::Plan& plan, std::uint64_t seed) -> dk::Problem {
      const dk::Result<dk::Maze> maze = plan.make_maze(seed);
      if (!maze) return maze.error();
      audit_maze(*maze, is_braided);
      if (!dice_.one_in(200)) return std::nullopt;
      audit_exports(*maze);
      ++outcome_.saved;
      return std::nullopt;
    });
  }

  Dice& dice_;
  Outcome& outcome_;
  StrictArena& arena_;
  Scope scope_{};
  Design design_{};
};

Kind draw_kind(Dice& dice) {
  int share = dice.between(0, 999);
  std::size_t kind = 0;
  while ((share -= case_kinds.at(kind).per_thousand) >= 0) ++kind;
  return static_cast<Kind>(kind);
}

}  // namespace

Outcome run_case(Dice& dice) {
  Outcome outcome;
  outcome.kind = draw_kind(dice);
  dice.note(case_kinds.at(static_cast<std::size_t>(outcome.kind)).name);
  StrictArena arena{.dirt = dice.between(0, 255)};
  try {
    Case(dice, outcome, arena).run();
  } catch (const std::exception& error) {
    outcome.fault = error.what();
  }
  if (arena.blocks != 0) outcome.fault = "memory leaks";
  return outcome;
}

}  // namespace soak
