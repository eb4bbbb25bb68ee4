// The wrappers and the hand-made parts as a plan gives them, and the members of a plan itself.
#pragma once

#include <climits>

#include <delvekit/data/registry.hpp>
#include <delvekit/mazes/puzzle.hpp>
#include <delvekit/passes/scaled.hpp>
#include <delvekit/world/endless.hpp>
#include <delvekit/world/prefab.hpp>

namespace delvekit {

namespace detail {

struct PrefabText {
  std::string text{};
  PrefabOptions options{};
};

struct KeptTiles {
  Grid tiles{};
  TileRule kinds = walkable;
};

struct ShapedDesign {
  AnyGenerator generator{};
  MaskShape mask{};
  std::optional<KeptTiles> keep{};
  OptionList<Point> open{};
  OptionList<PrefabPlan> prefabs{};
  std::optional<int> depth{};
  /// Whether a generator inside it has a mask too.
  bool holds_mask = false;
};

struct PatchworkDesign {
  MaskShape patch{};
  AnyGenerator inside{};
  AnyGenerator outside{};
  std::array<bool, 2> hold_masks{};
};

struct RecipeDesign {
  AnyGenerator generator{};
  std::vector<AnyPass> pass{};
};

struct BestOfDesign {
  AnyGenerator generator{};
  int tries = 10;
  Score score{};
  bool lowest = false;
  std::optional<double> target{};
};

/// What a plan says of its level, or of one of its floors.
struct LevelDesign {
  AnyGenerator generator{};
  MaskShape mask{};
  OptionList<PrefabPlan> prefab{};
  std::vector<AnyPass> pass{};
  std::optional<int> locks{};
  std::optional<Size> size{};
};

struct FloorDesign : LevelDesign {
  int repeat = 1;
};

struct EndlessDesign {
  FarPoint corner{};
  EndlessOptions options{};
};

struct PlanDesign : LevelDesign {
  std::optional<Seed> seed{};
  std::optional<EndlessDesign> endless{};
  std::optional<Rect> stairs_area{};
  AnyTopology topology{};
};

// Each generator that these make is the library's own wrapper, round generators of any type.

AnyGenerator generator_of(ShapedDesign design);
AnyGenerator generator_of(PatchworkDesign design);
AnyGenerator generator_of(RecipeDesign design);
AnyGenerator generator_of(BestOfDesign design);
/// Its passes, and then its locks.
std::vector<AnyPass> passes_of(const LevelDesign& design, const Builder& builder);

std::vector<StepSpec> library_generators();
std::vector<StepSpec> library_passes();
std::vector<StepSpec> library_designs();
StepSpec library_flow();
std::vector<StepSpec> library_topologies();
std::vector<NamedScore> library_scores();

/// The command's other settings. A config file is a plan, so a plan passes over them.
inline constexpr std::array<std::string_view, 35> command_settings{
    "output",   "format",      "title",        "tileset", "tile-size", "tile-ids", "palette",
    "color-by", "tile-margin", "tile-spacing", "walls",   "scale",     "solution", "spots",
    "cpp",      "plan",        "count",        "across",  "seconds",   "map",      "legend",
    "from",     "to",          "json",         "name",    "folder",    "check",    "generators",
    "floor",    "map-scale",   "puzzle",       "page",    "graph",     "autotile", "wall-ids"};

inline constexpr OptionInfo generator_option{"generator", "The generator that it runs"};
inline constexpr OptionInfo mask_option{"mask", "Where the level may be, stretched to its size"};

}  // namespace detail

template <>
struct About<Glyph> {
  static void options(Glyph& glyph, auto&& visit) {
    visit(OptionInfo{"character", "How the prefab's text writes it"}, glyph.character);
    visit(OptionInfo{"name", "Its marker, if it has one"}, glyph.name);
    visit(OptionInfo{"tile", "Its tile"}, glyph.tile);
    visit(OptionInfo{"chance", "The chance that the tile and the marker are there"}, glyph.chance);
    visit(OptionInfo{"otherwise", "The tile if they are not"}, glyph.otherwise);
    visit(OptionInfo{"together", "One draw decides for all its tiles"}, glyph.together);
  }
};

template <>
struct About<Legend> {
  static void options(Legend& legend, auto&& visit) {
    auto& [wall, floor, corridor, door, hole, water, shallows, lava, bridge, plants, secret] =
        legend;
    std::size_t kind = 0;
    for (Text* entry : {&wall, &floor, &corridor, &door, &hole, &water, &shallows, &lava, &bridge,
                        &plants, &secret}) {
      visit(OptionInfo{detail::tile_names[kind++], "The characters for this kind"}, *entry);
    }
  }
};

template <>
struct About<detail::PrefabText> {
  static void options(detail::PrefabText& prefab, auto&& visit) {
    visit(OptionInfo{"tiles", "The drawing, with ? where a door may go"}, prefab.text);
    visit(OptionInfo{"name", "What the layout calls it"}, prefab.options.name);
    visit(OptionInfo{"glyphs", "Characters for markers and for chance"}, prefab.options.glyphs);
    visit(OptionInfo{"legend", "Other characters for the kinds of tile"}, prefab.options.legend);
    visit(OptionInfo{"allow_sealed", "It may have floor that nobody can walk to"},
          prefab.options.allow_sealed);
  }
};

template <>
struct About<PoolEntry> {
  static void options(PoolEntry& entry, auto&& visit) {
    visit(OptionInfo{"prefab", "The room"}, entry.prefab);
    visit(OptionInfo{"weight", "Its odds against the others", 0, 10}, entry.weight);
    visit(OptionInfo{"min_depth", "The first floor that it may be on", 0, 0}, entry.min_depth);
    visit(OptionInfo{"max_depth", "The last floor that it may be on", 0, 0}, entry.max_depth);
  }
};

template <>
struct About<PrefabPlan> {
  static constexpr std::array<std::string_view, 3> placings{"anywhere", "near_start",
                                                            "far_from_start"};

  static void options(PrefabPlan& plan, auto&& visit) {
    visit(OptionInfo{"prefab", "The room"}, plan.prefab);
    visit(OptionInfo{"pool", "In place of prefab: rooms to choose each copy from"}, plan.pool);
    visit(
        OptionInfo{
            .name = "count", .help = "How many copies", .least = 0, .most = 12, .cost = 0.01},
        plan.count);
    visit(OptionInfo{"unique", "No room of the pool comes twice"}, plan.unique);
    visit(OptionInfo{"doors", "How many of its ? become doors", 0, 4}, plan.doors);
    visit(OptionInfo{"at", "Its top left corner"}, plan.at);
    visit(OptionInfo{.name = "placing",
                     .help = "Where it goes if at is not set",
                     .enum_name = "Placing",
                     .choices = placings},
          plan.placing);
    visit(OptionInfo{"turns", "Quarter turns clockwise", 0, 3}, plan.turns);
    visit(OptionInfo{"mirrored", "East and west are swapped"}, plan.mirrored);
    visit(OptionInfo{"role", "The role of its room"}, plan.role);
  }
};

template <>
struct About<detail::KeptTiles> {
  static void options(detail::KeptTiles& keep, auto&& visit) {
    visit(OptionInfo{"tiles", "A map of the level's size"}, keep.tiles);
    visit(OptionInfo{"kinds", "The kinds to keep; the walkable ones by default"}, keep.kinds);
  }
};

template <>
struct About<detail::ShapedDesign> {
  static constexpr AlgorithmInfo info{"Shaped", Family::design,
                                      "Runs a generator inside a mask, and round hand-made rooms."};

  static void options(detail::ShapedDesign& shaped, auto&& visit) {
    visit(detail::generator_option, shaped.generator);
    visit(detail::mask_option, shaped.mask);
    visit(OptionInfo{"keep", "Tiles that stay as they are"}, shaped.keep);
    visit(OptionInfo{"open", "Points that must be walkable"}, shaped.open);
    visit(OptionInfo{"prefabs", "Hand-made rooms, and how to use them"}, shaped.prefabs);
    visit(
        OptionInfo{"depth", "The depth for pools of prefabs; the floor's number if not set", 0, 0},
        shaped.depth);
  }
};

template <>
struct About<detail::PatchworkDesign> {
  static constexpr AlgorithmInfo info{"Patchwork", Family::design,
                                      "Runs one generator inside a patch and another round it."};

  static void options(detail::PatchworkDesign& patchwork, auto&& visit) {
    visit(OptionInfo{"patch", "Stretched to the level's size"}, patchwork.patch);
    visit(OptionInfo{"inside", "The generator of the patch, with the start"}, patchwork.inside);
    visit(OptionInfo{"outside", "The generator of the rest"}, patchwork.outside);
  }
};

template <>
struct About<detail::RecipeDesign> {
  static constexpr AlgorithmInfo info{"Recipe", Family::design,
                                      "A generator and its passes, to go inside another design."};

  static void options(detail::RecipeDesign& recipe, auto&& visit) {
    visit(detail::generator_option, recipe.generator);
    visit(OptionInfo{"pass", "They run in order"}, recipe.pass);
  }
};

template <>
struct About<Scaled<AnyGenerator>> {
  static constexpr AlgorithmInfo info{"Scaled", Family::design,
                                      "Stretches a level, for wide passages and thick walls."};

  static void options(Scaled<AnyGenerator>& scaled, auto&& visit) {
    visit(detail::generator_option, scaled.generator);
    visit(OptionInfo{"passage", "How wide a passage is", 1, 8}, scaled.passage);
    visit(OptionInfo{"wall", "How thick a wall is", 1, 8}, scaled.wall);
  }
};

template <>
struct About<detail::BestOfDesign> {
  static constexpr AlgorithmInfo info{"BestOf", Family::design,
                                      "Makes several levels, and keeps the one that scores best."};

  static void options(detail::BestOfDesign& best, auto&& visit) {
    visit(detail::generator_option, best.generator);
    visit(OptionInfo{.name = "tries", .help = "How many levels", .least = 1, .most = 50, .cost = 3},
          best.tries);
    visit(OptionInfo{"score", "What to measure; the highest wins"}, best.score);
    visit(OptionInfo{"lowest", "The lowest wins"}, best.lowest);
    visit(OptionInfo{"target", "The nearest to this wins", 0, 0}, best.target);
  }
};

template <>
struct About<Puzzle<AnyGenerator>> {
  static constexpr AlgorithmInfo info{"Puzzle", Family::design,
                                      "A maze whose solution is about as long as you ask."};

  static void options(auto& puzzle, auto&& visit) {
    visit(detail::generator_option, puzzle.generator);
    visit(OptionInfo{"steps", "The length of the solution", 1, 2000}, puzzle.steps);
    visit(OptionInfo{.name = "tries", .help = "How many mazes", .least = 1, .most = 50, .cost = 3},
          puzzle.tries);
  }
};

template <>
struct About<detail::LevelDesign> {
  static void options(detail::LevelDesign& level, auto&& visit) {
    visit(OptionInfo{"generator", "What makes the level"}, level.generator);
    visit(OptionInfo{"size", "In tiles; that of a drawn mask if not set, or else 61x31"},
          level.size);
    visit(detail::mask_option, level.mask);
    visit(OptionInfo{"prefab", "Hand-made rooms, and how to use them"}, level.prefab);
    visit(OptionInfo{"pass", "They follow the generator, in order"}, level.pass);
    visit(OptionInfo{"locks", "How many locks follow the passes", 0, 12}, level.locks);
  }
};

template <>
struct About<detail::FloorDesign> : About<detail::LevelDesign> {
  static void more_options(detail::FloorDesign& floor, auto&& visit) {
    visit(OptionInfo{"repeat", "How many floors in a row are like this", 1, 10}, floor.repeat);
  }
};

template <>
struct About<detail::EndlessDesign> {
  static void options(detail::EndlessDesign& world, auto&& visit) {
    visit(OptionInfo{"corner", "The window's top left tile"}, world.corner);
    visit(OptionInfo{"chunk_size", "A power of two", 32, 1024}, world.options.chunk_size);
    visit(OptionInfo{"gated", "Join whole levels by corridors"}, world.options.gated);
  }
};

/// "floors" is not bound here, since each floor starts as a copy of the plan's own level.
template <>
struct About<detail::PlanDesign> : About<detail::LevelDesign> {
  static void more_options(detail::PlanDesign& plan, auto&& visit) {
    visit(OptionInfo{"seed", "For tools; a game gives its own"}, plan.seed);
    visit(OptionInfo{"endless", "The level is a window on an endless world"}, plan.endless);
    visit(OptionInfo{"topology", "The level is a Maze on this, and has no tiles"}, plan.topology);
    visit(OptionInfo{"stairs_area", "Where the stairs of floors may be"}, plan.stairs_area);
  }
};

}  // namespace delvekit
