// A prefab's tiles, and what is known of each whatever the seed.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/core/layout.hpp>
#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/query/regions.hpp>
#include <delvekit/world/glyph.hpp>

namespace delvekit::detail {

struct Drawing {
  /// What part a tile plays.
  enum class Part : std::uint8_t {
    plain,
    blank,      ///< a space that leads out of the drawing, or a place off it: no part of the prefab
    by_chance,  ///< solid or not, as the seed has it
    shut,       ///< walkable, and reached only once a '?' is a door
    hidden,     ///< a secret door, what lies only behind such doors, or sealed floor
  };

  /// A tile of a glyph that has a chance.
  struct Roll {
    Point at;
    std::size_t glyph = 0;
  };

  Drawing() = default;
  explicit Drawing(Arena arena)
      : tiles(0, 0, arena),
        parts(arena),
        markers(arena),
        doors(arena),
        spots(arena),
        spot_pieces(arena),
        rolls(arena),
        glyphs(arena) {}

  [[nodiscard]] std::size_t index_of(Point p) const noexcept {
    return static_cast<std::size_t>(std::int64_t{p.y} * tiles.width() + p.x);
  }
  [[nodiscard]] Part part(Point p) const noexcept {
    return tiles.size().contains(p) ? parts[index_of(p)] : Part::blank;
  }
  [[nodiscard]] bool is_blank(Point p) const noexcept { return part(p) == Part::blank; }

  /// The step from a tile to a blank one; none if there is no such step.
  [[nodiscard]] Point outward(Point p) const noexcept {
    for (const Direction side : directions) {
      if (is_blank(p + offset(side))) return offset(side);
    }
    return {};
  }

  /// Wall for what is blank. A tile that may be solid by chance is so here.
  Grid tiles;
  /// One for each tile.
  List<Part> parts;
  /// Those that are always there.
  List<Marker> markers;
  /// The doors that lead out, and the '?' that may.
  List<Point> doors;
  List<Point> spots;
  /// For each spot, the number of the shut piece of floor that it opens, or else `no_region`.
  List<int> spot_pieces;
  int shut_pieces = 0;
  List<Roll> rolls;
  /// Those that `rolls` name.
  List<Glyph> glyphs;
  /// Whether it is a rectangle of bare floor with a closed edge round it.
  bool is_box = false;
  /// Whether its floor may touch the level's, if only at a corner.
  bool is_open = false;
  bool has_hidden = false;
  bool has_sealed = false;
};

}  // namespace delvekit::detail
