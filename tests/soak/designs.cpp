#include "designs.hpp"

#include <algorithm>

#include "steps.hpp"
#include "support/oracle.hpp"

namespace soak {
namespace {

template <std::size_t Count>
bool is_among(std::string_view type, const std::array<const char*, Count>& types) {
  return std::ranges::count(types, type) != 0;
}

// Each wrapper draws what it wraps, and `Scope::depth` bounds that.
// NOLINTBEGIN(misc-no-recursion)
class Designer {
 public:
  Designer(Dice& dice, const Scope& scope) : dice_(dice), scope_(scope) {}

  Design draw() {
    if (scope_.depth-- == 0) return generator();
    const int share = dice_.between(0, 99);
    if (share < 50) return recipe();
    if (share < 78) return shaped();
    if (share < 85) return may(scope_.masks && !is_exact()) ? patchwork() : generator();
    if (share < 91) return may(!is_exact()) ? scaled() : generator();
    return chooser();
  }

 private:
  [[nodiscard]] bool is_exact() const { return scope_.flow || scope_.cyclic; }
  bool may(bool is_allowed) { return is_allowed || (!scope_.tame && dice_.one_in(24)); }

  Json step(std::string_view type) {
    return scope_.tame || dice_.one_in(3) ? json_of(type) : draw_step(dice_, type, scope_.size);
  }

  /// The scope of what is going to be cut or stretched.
  [[nodiscard]] Scope part() const {
    Scope inner = scope_;
    inner.locks = inner.wide_ways = inner.prefabs = false;
    inner.masks = inner.masks && !is_exact();
    return inner;
  }

  Design generator() {
    if (scope_.flow) {
      Part<dk::FlowGraph> flow = draw_flow(dice_, scope_.size, scope_.tame);
      return {.json = flow.json,
              .exact = true,
              .flow = flow.value,
              .has_chosen_locks = flow.json.has("tiles"),
              .body = flow.value.width};
    }
    if (scope_.cyclic) return {.json = step("cyclic"), .exact = true};
    if (dice_.one_in(4)) return {step(dice_.one_in(3) ? "accretion" : "delve")};
    if (!dice_.one_in(3)) return {step(draw_type(dice_, dk::Family::dungeon))};
    return maze();
  }

  Design maze() {
    const std::string_view type = draw_type(dice_, dk::Family::maze);
    const bool has_openings = dice_.one_in(4);
    return {.json = has_openings ? json_of(Object(type).set("openings.cut", true)) : step(type),
            .perfect = true,
            .loopless = true,
            .passage = 1};
  }

  Design recipe() {
    Design made = draw_design(dice_, scope_);
    List passes;
    while (dice_.one_in(2)) add_pass(made, passes);
    const bool is_open = !made.locked && !made.exact;
    if (dice_.one_in(4) && may(scope_.wide_ways && is_open && (!made.passage || made.passage == 3)))
      add_wide_ways(made, passes);
    if (dice_.one_in(scope_.tame ? 1 : 3) && may(scope_.locks && is_open)) add_locks(made, passes);
    if (dice_.one_in(3)) add_pass(made, passes);
    made.json = json_of(Object("recipe").set("generator", made.json).set("pass", passes));
    return made;
  }

  void add_pass(Design& made, List& passes) {
    constexpr std::array terrain{"lakes", "river", "bridges", "plants", "secrets"};
    constexpr std::array change_graph{"loops", "braid", "bridges", "secrets", "narrow"};
    const std::string_view type =
        dice_.one_in(4) ? dice_.pick(terrain) : draw_type(dice_, dk::Family::pass);
    if (!may(!made.exact || !is_among(type, change_graph))) return;
    // These may leave too little of a level for its locks.
    const bool is_harsh = type == "thicken" || type == "prune";
    if (scope_.tame && is_harsh && !made.locked) return;
    passes.add(step(type));
    made.perfect = false;
    made.loopless &= is_among(type, std::array{"prune", "connect", "reshape", "roles"});
    if (!made.exact && type != "plants" && type != "roles") made.body = 1;
  }

  void add_wide_ways(Design& made, List& passes) {
    const int width = dice_.one_in(4) ? dice_.between(3, scope_.tame || made.passage ? 3 : 5) : 2;
    passes.add(Object("wide_ways").set("width", width));
    // The body comes before what is fixed.
    made.mask = {};
    made.kept = {};
    made.perfect = made.loopless = false;
    if (!made.exact) made.body = width;
  }

  /// Whether a count can be met is up to the level, so only a tame one is held to it.
  void add_locks(Design& made, List& passes) {
    constexpr std::array kinds{"numbered", "interchangeable", "mixed"};
    const int count = dice_.between(1, 3);
    const bool allow_fewer = !scope_.tame || dice_.one_in(8);
    const bool has_guard = made.has_boss && dice_.one_in(2);
    Object locks("locks");
    locks.set("count", count).set("keys", dice_.pick(kinds)).set("allow_fewer", allow_fewer);
    if (has_guard) locks.set("guard", "boss");
    passes.add(locks);
    made.locked = true;
    made.keys = allow_fewer || has_guard ? std::nullopt : std::optional(count);
    made.has_chosen_locks = allow_fewer && has_guard;
    if (has_guard && !scope_.tame) made.excuses.emplace_back("Locks: ");
  }

  Design shaped() {
    Design inner = draw_design(dice_, part());
    Design made = inner.exact ? inner : Design{.passage = inner.passage};
    if (made.exact && !may(scope_.masks)) return inner;
    Object json("shaped");
    json.set("generator", inner.json);
    if (scope_.masks && !dice_.one_in(3)) {
      Part<dk::Mask> mask = draw_mask(dice_, scope_.size, scope_.tame);
      json.set("mask", mask.json);
      made.mask = std::move(mask.value);
    }
    if (dice_.one_in(8)) json.set("depth", dice_.between(-1, 14));
    if (may(scope_.prefabs && !made.exact)) add_fixed_parts(made, json, inner.json);
    made.json = json_of(json);
    return made;
  }

  void add_fixed_parts(Design& made, Object& json, const Json& inner) {
    List vaults;
    // A Flow is refused with a vault, but where that lies decides for which of two reasons.
    for (int left = is_exact() ? 0 : dice_.between(0, scope_.tame ? 1 : 2); left > 0; --left) {
      const Part<bool> vault = draw_vault(dice_, scope_.size, scope_.tame, scope_.on_floor);
      // It is refused if there is an entrance, but it may lie all over the patch that has one.
      if (vault.json.has("placing") && inner.has("patchwork") && inner.has("openings")) continue;
      vaults.add(vault.json);
      made.has_boss |= vault.value;
      if (dice_.one_in(2)) break;
    }
    json.set("prefabs", vaults);
    if (scope_.tame || !scope_.masks) return;
    if (dice_.one_in(6)) {
      made.open.push_back(dice_.point_in(scope_.size));
      json.set("open", List().add(point_json(made.open.back())));
    }
    if (!dice_.one_in(6)) return;
    made.kept = dk::Grid(scope_.size.width, scope_.size.height);
    const dk::Point corner = dice_.point_in(scope_.size);
    const dk::Rect area{corner.x, corner.y, dice_.between(1, 5), dice_.between(1, 5)};
    for (const dk::Point p : test::points_of(area.intersection(dk::bounds_of(made.kept).grown(-1))))
      made.kept.set(p, dice_.one_in(2) ? dk::Tile::floor : dice_.pick(dk::tile_kinds));
    List kinds;
    for (const dk::Tile kind : dk::tile_kinds) {
      if (kind != dk::Tile::wall)
        kinds.add(dk::detail::tile_names.at(static_cast<std::size_t>(kind)));
    }
    json.set("keep", Object().set("tiles", rows_json(dk::to_text(made.kept))).set("kinds", kinds));
  }

  Design patchwork() {
    const Json halves = rows_json(dice_.pick(std::array{".#\n", "..#\n", ".##\n"}));
    Object json("patchwork");
    json.set("patch", scope_.tame ? halves : draw_mask(dice_, scope_.size, false).json);
    const Design inside = draw_design(dice_, part());
    const Design outside = draw_design(dice_, part());
    return {.json = json_of(json.set("inside", inside.json).set("outside", outside.json)),
            .passage = inside.passage || outside.passage ? std::optional(1) : std::nullopt};
  }

  Design scaled() {
    const int passage = dice_.between(1, 3);
    const int wall = dice_.between(1, 2);
    Scope inner = part();
    inner.size = {2 * scope_.size.width / (passage + wall) - 1,
                  2 * scope_.size.height / (passage + wall) - 1};
    const bool is_maze = scope_.tame || std::min(inner.size.width, inner.size.height) < 15;
    const Design small = is_maze ? Designer(dice_, inner).maze() : draw_design(dice_, inner);
    Object json("scaled");
    json.set("generator", small.json).set("passage", passage).set("wall", wall);
    return {.json = json_of(json),
            // A maze that is stretched twice counts as a cave, which an endless world gives loops.
            .loopless = small.loopless && !small.json.has("scaled"),
            .passage = small.passage ? std::optional(passage) : std::nullopt};
  }

  /// One that gives a level of its generator as it is.
  Design chooser() {
    Design made = draw_design(dice_, scope_);
    Object json("forwarded");
    if (made.perfect && !made.locked && scope_.prefabs && dice_.one_in(2)) {
      json = Object("puzzle").set("steps", dice_.between(1, 150)).set("tries", 2);
    } else if (dice_.one_in(2)) {
      json = Object("best_of").set("tries", 2).set("score", dice_.one_in(2) ? "walk" : "rooms");
    }
    made.json = json_of(json.set("generator", made.json));
    return made;
  }

  Dice& dice_;
  Scope scope_;
};

}  // namespace

Design draw_design(Dice& dice, Scope scope) { return Designer(dice, scope).draw(); }
// NOLINTEND(misc-no-recursion)

}  // namespace soak
