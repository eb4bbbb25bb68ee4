// Hand-made rooms, written as text.
//
//     ####?####      The characters of a text map, and also
//     #.......#
//     ?..:B:..?      ?  a place on the edge that may become a door, and is wall otherwise
//     #.......#      B  a marker, or any other character that is given a name. It stands on floor
//     #########
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include <delvekit/core/layout.hpp>
#include <delvekit/core/result.hpp>
#include <delvekit/grid/view.hpp>
#include <delvekit/io/text.hpp>
#include <delvekit/passes/survey.hpp>
#include <delvekit/query/regions.hpp>

namespace delvekit {

/// What a character of a prefab's text is called in `Layout::markers`.
struct MarkerName {
  char character = 0;
  Name name{};
};

/// A rectangle of tiles with wall, holes and doors round its edge, and one region inside.
class Prefab {
 public:
  /// An empty one, which cannot be placed.
  Prefab() = default;

  /// Reads text as `from_text` does. The result is an error if the room has no way in, is open at
  /// its edge or in several pieces, or has a door that is not in a wall or touches another.
  /// The names are a braced list, as in `from_text(text, {{'B', "boss"}})`, or any range of them.
  template <class Names = std::initializer_list<MarkerName>>
    requires std::convertible_to<const Names&, std::span<const MarkerName>>
  static Result<Prefab> from_text(std::string_view text, const Names& names = {},
                                  const Legend& legend = {}, Arena arena = {}) {
    if (const Problem problem = legend.validate()) return *problem;
    Prefab prefab(arena);
    const detail::LegendReader reader(legend);
    detail::Buffer<Tile> tiles(arena);
    const auto read = [&](Point p, std::string_view character) -> Tile {
      for (const MarkerName& marker : names) {
        if (character != std::string_view(&marker.character, 1)) continue;
        prefab.markers_.push_back({marker.name, p});
        return Tile::floor;
      }
      if (character != "?") return reader(character);
      prefab.spots_.push_back(p);
      return Tile::wall;
    };
    const char* hint = "";
    const Result<Size> size =
        detail::scan_text(text, legend, [&](Point p, std::string_view character) {
          tiles.push_back(read(p, character));
          if (tiles.back() != detail::no_tile) return true;
          hint = "; to make it a marker, name it in the second argument";
          return false;
        });
    if (!size) return Error("Prefab: ", size.error().what(), hint);
    prefab.tiles_ = Grid(size->width, size->height, arena);
    detail::copy_rows(GridView(tiles.data(), *size), prefab.tiles_.tile_memory());
    if (const Problem problem = prefab.inspect(arena)) return *problem;
    return prefab;
  }

  [[nodiscard]] Size size() const noexcept { return tiles_.size(); }
  /// The drawing, with wall for each '?' and floor for each marker.
  [[nodiscard]] const Grid& tiles() const noexcept { return tiles_; }
  /// Counted from the top left of the drawing.
  [[nodiscard]] const List<Marker>& markers() const noexcept { return markers_; }
  /// The doors drawn on its edge.
  [[nodiscard]] const List<Point>& doors() const noexcept { return doors_; }
  /// Where else on its edge a door may go.
  [[nodiscard]] const List<Point>& spots() const noexcept { return spots_; }

  /// The step that leads out of the room from a tile on its edge.
  [[nodiscard]] Point outward(Point p) const noexcept {
    if (p.x == 0 || p.x == size().width - 1) return {p.x == 0 ? -1 : 1, 0};
    return {0, p.y == 0 ? -1 : 1};
  }

 private:
  explicit Prefab(Arena arena) : markers_(arena), doors_(arena), spots_(arena) {}

  [[nodiscard]] bool can_be_door(Point p) const noexcept {
    if (detail::touches_door(tiles_, p)) return false;
    if (bounds_of(tiles_).grown(-1).contains(p)) return detail::is_doorway(tiles_, p);
    const Point out = outward(p);
    const Point along{out.y, out.x};
    return is_walkable(tiles_.get(p - out)) && tiles_.get(p - along) == Tile::wall &&
           tiles_.get(p + along) == Tile::wall;
  }

  /// Lists the doors on the edge, and says what is wrong with the drawing, if anything is.
  Problem inspect(Arena arena) {
    constexpr const char* door_rule =
        " needs wall on two sides, floor inside and no door next to it";
    const Rect inside = bounds_of(tiles_).grown(-1);
    Requirements all("Prefab");
    detail::for_each_point(bounds_of(tiles_), [&](Point p) {
      if (tiles_.get(p) != Tile::door) {
        all.that(inside.contains(p) || !is_walkable(tiles_.get(p)), "the edge is open at ", p,
                 "; draw wall, a door or '?' there");
        return;
      }
      all.that(can_be_door(p), "the door at ", p, door_rule);
      if (!inside.contains(p)) doors_.push_back(p);
    });
    for (const Point p : spots_) {
      all.that(!inside.contains(p), "the '?' at ", p, " is not on the edge")
          .that(can_be_door(p), "the '?' at ", p, door_rule);
    }
    const int pieces = regions(tiles_, walkable, arena).count();
    return all
        .that(!doors_.empty() || !spots_.empty(),
              "there is no way in; put a door or '?' on the edge")
        .that(pieces == 1, "the floor is in ", pieces, " pieces; it must be in one")
        .problem();
  }

  Grid tiles_;
  List<Marker> markers_;
  List<Point> doors_;
  List<Point> spots_;
};

/// How a level uses a prefab.
struct PrefabPlan {
  Prefab prefab{};
  /// How many copies to place.
  int count = 1;
  /// How many of its '?' become doors: fewer if they would touch or lead nowhere. Drawn doors are
  /// always there as well.
  int doors = 1;
  /// Its top left corner. By default it goes anywhere that has a free tile all round it.
  std::optional<Point> at{};
  /// Quarter turns clockwise, from 0 to 3. By default any, or none if `at` is set.
  std::optional<int> turns{};
  /// Whether east and west are swapped before it is turned. By default either, or no if `at` is
  /// set.
  std::optional<bool> mirrored{};

  [[nodiscard]] Problem validate() const noexcept {
    return Requirements("PrefabPlan")
        .that(prefab.size().area() > 0, "prefab is empty; make one with Prefab::from_text")
        .at_least("count", count, 0)
        .that(!at || count <= 1, "count is ", count, "; with at it must be 0 or 1")
        .at_least("doors", doors, prefab.doors().empty() ? 1 : 0)
        .within("turns", turns, 0, 3)
        .problem();
  }
};

}  // namespace delvekit
