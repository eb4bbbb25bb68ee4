// Hand-made rooms of any outline, written as text, and the plans by which a level uses them.
//
//       ##?##        The characters of a text map, and also
//     ###...###
//     ?..:B:..+      ?  a place on the edge that may become a door, and is wall otherwise
//     ###...###      B  a marker, or any other character that is given a meaning
//       #...#           a space is no part of it
//
// Reading one takes time linear in its bounds.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

#include <delvekit/core/layout.hpp>
#include <delvekit/core/result.hpp>
#include <delvekit/grid/view.hpp>
#include <delvekit/io/text.hpp>
#include <delvekit/passes/survey.hpp>

#include "detail/shapes/drawing_reader.hpp"
#include "detail/shapes/drawing_survey.hpp"
#include "glyph.hpp"

namespace delvekit {

/// How to read a prefab.
struct PrefabOptions {
  /// What `Layout::prefabs` calls it.
  Name name{};
  OptionList<Glyph> glyphs{};
  Legend legend{};
  /// Whether it may have floor that nobody can walk to, such as an island or a sealed cell. That
  /// floor is in no room, and is the one exception to a level's being one region.
  bool allow_sealed = false;
};

/// A piece of a level, drawn by hand.
class Prefab {
 public:
  /// An empty one, which cannot be placed.
  Prefab() = default;

  /// Reads text as `from_text` does, but rows may differ in length and indent. A door that is in no
  /// wall becomes floor, and a '?' that cannot be a door stays wall. Floor with no way in is an
  /// error that gives its place.
  static Result<Prefab> parse(std::string_view text, const PrefabOptions& options,
                              Arena arena = {}) {
    return parse(text, options.glyphs, options.legend, options, arena);
  }

  /// The same with only glyphs and a legend. The glyphs are a braced list, as in
  /// `from_text(text, {{'B', "boss"}})`, or any range of them.
  template <class Glyphs = std::initializer_list<Glyph>>
    requires std::convertible_to<const Glyphs&, std::span<const Glyph>>
  static Result<Prefab> from_text(std::string_view text, const Glyphs& glyphs = {},
                                  const Legend& legend = {}, Arena arena = {}) {
    return parse(text, glyphs, legend, {}, arena);
  }

  [[nodiscard]] const Name& name() const noexcept { return name_; }
  /// Of the rectangle round it.
  [[nodiscard]] Size size() const noexcept { return tiles().size(); }
  /// Whether this tile is part of it.
  [[nodiscard]] bool contains(Point p) const noexcept { return !drawing_.is_blank(p); }
  /// The drawing, with wall for each '?' and space. A tile that may be solid by chance is solid.
  [[nodiscard]] const Grid& tiles() const noexcept { return drawing_.tiles; }
  /// Those that are always there, counted from the top left of the drawing.
  [[nodiscard]] const List<Marker>& markers() const noexcept { return drawing_.markers; }
  /// The doors drawn on its edge.
  [[nodiscard]] const List<Point>& doors() const noexcept { return drawing_.doors; }
  /// Where else on its edge a door may go.
  [[nodiscard]] const List<Point>& spots() const noexcept { return drawing_.spots; }
  /// The step that leads out of the room from one of its `doors` or `spots`.
  [[nodiscard]] Point outward(Point p) const noexcept { return drawing_.outward(p); }

  /// For the library's own use.
  [[nodiscard]] const detail::Drawing& drawing() const noexcept { return drawing_; }

 private:
  Prefab(const Name& name, Arena arena) : name_(name), drawing_(arena) {}

  /// The glyphs and the legend are given apart, so that they need not be copied.
  static Result<Prefab> parse(std::string_view text, std::span<const Glyph> glyphs,
                              const Legend& legend, const PrefabOptions& options, Arena arena) {
    if (const Problem problem = legend.validate()) return *problem;
    Prefab prefab(options.name, arena);
    Problem problem = detail::DrawingReader(prefab.drawing_, glyphs, legend).read(text, arena);
    if (!problem) problem = detail::DrawingSurvey(prefab.drawing_, arena).run(options.allow_sealed);
    if (!problem) return prefab;
    return Error("Prefab", options.name.empty() ? "" : " ", options.name.view(), ": ",
                 problem->what());
  }

  Name name_;
  detail::Drawing drawing_;
};

/// One of the prefabs that a plan chooses from.
struct PoolEntry {
  Prefab prefab{};
  /// Its odds against the others. At 0 it is never chosen.
  int weight = 1;
  /// The depths at which it may be chosen.
  int min_depth = (std::numeric_limits<int>::min)();
  int max_depth = (std::numeric_limits<int>::max)();

  [[nodiscard]] bool suits(int depth) const noexcept {
    return weight > 0 && depth >= min_depth && depth <= max_depth;
  }
};

/// Where a prefab goes that has no `at`.
enum class Placing : std::uint8_t { anywhere, near_start, far_from_start };

/// How a level uses a prefab, or a pool of them.
struct PrefabPlan {
  Prefab prefab{};
  /// How many copies to place.
  int count = 1;
  /// How many of its '?' become doors: fewer if they would touch or lead nowhere, and more if each
  /// piece of its floor needs one. Drawn doors are always there as well.
  int doors = 1;
  /// Its top left corner. By default it goes anywhere that has a free tile all round it.
  std::optional<Point> at{};
  /// Quarter turns clockwise, from 0 to 3. By default any, or none if `at` is set.
  std::optional<int> turns{};
  /// Whether east and west are swapped before it is turned. By default either, or no if `at` is
  /// set.
  std::optional<bool> mirrored{};
  /// In place of `prefab`: each copy is chosen from those of these that suit the level's depth. If
  /// none does, nothing is placed.
  OptionList<PoolEntry> pool{};
  /// Whether no entry of the pool comes twice, even if that makes fewer than `count`.
  bool unique = false;
  /// The role of its room.
  Name role{};
  Placing placing = Placing::anywhere;

  [[nodiscard]] Problem validate() const noexcept {
    Requirements all("PrefabPlan");
    all.that(prefab.size().area() > 0 || !pool.empty(),
             "prefab is empty; make one with Prefab::from_text")
        .that(prefab.size().area() == 0 || pool.empty(), "give a prefab or a pool, not both")
        .at_least("count", count, 0)
        .that(!at || count <= 1, "count is ", count, "; with at it must be 0 or 1")
        .at_least("doors", doors, prefab.drawing().shut_pieces > 0 ? 1 : 0)
        .within("turns", turns, 0, 3)
        .that(placing <= Placing::far_from_start,
              "placing must be anywhere, near_start or far_from_start")
        .that(!at || placing == Placing::anywhere, "give at or placing, not both");
    std::int64_t total = 0;
    for (const PoolEntry& entry : pool) {
      total += entry.weight;
      all.that(entry.prefab.size().area() > 0, "a prefab of the pool is empty")
          .at_least("weight", entry.weight, 0)
          .at_least("max_depth", entry.max_depth, entry.min_depth, " (min_depth)");
    }
    return all.that(total <= INT32_MAX, "the weights must add up to less than 2^31").problem();
  }
};

}  // namespace delvekit
