// Works out how a prefab is entered: which doors stand, which '?' can be one, and what is sealed.
//
//     ##?###+##
//     #sss#...#     s  shut until the '?' is a door
//     #####.#!#     h  hidden behind a secret door
//     #x###.#h#     x  sealed
//     #####.###
//
// Tiles that are there by chance count as solid, so what it finds holds for every seed.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <delvekit/passes/detail/doors.hpp>

#include "drawing.hpp"

namespace delvekit::detail {

class DrawingSurvey {
 public:
  DrawingSurvey(Drawing& drawing, Arena arena)
      : drawing_(drawing), all_(bounds_of(drawing.tiles)), arena_(arena), pieces_(arena) {}

  Problem run(bool allow_sealed) {
    settle_doors();
    pieces_.compute(drawing_.tiles, walkable - Tile::secret_door);
    choose_spots();
    mark_pieces();
    if (Problem problem = find_sealed(allow_sealed)) return problem;
    describe_edge();
    return validate_markers();
  }

 private:
  using Part = Drawing::Part;

  /// The drawing as a level may have it: with open ground wherever it is blank. What may or may not
  /// be wall is a hole, which suits neither the frame of a door nor its face.
  struct InLevel {
    const Drawing& drawing;

    static constexpr Point margin{1, 1};
    [[nodiscard]] int width() const noexcept { return drawing.tiles.width() + 2; }
    [[nodiscard]] int height() const noexcept { return drawing.tiles.height() + 2; }
    [[nodiscard]] Tile get(Point p) const noexcept {
      if (drawing.is_blank(p - margin)) return Tile::corridor;
      return drawing.part(p - margin) == Part::by_chance ? Tile::hole
                                                         : drawing.tiles.get(p - margin);
    }
  };

  [[nodiscard]] Tile tile(Point p) const noexcept { return drawing_.tiles.get(p); }
  [[nodiscard]] bool is_on_edge(Point p) const noexcept { return drawing_.outward(p) != Point{}; }
  [[nodiscard]] Point inside_of(Point p) const noexcept { return p - drawing_.outward(p); }

  /// A door that is in no wall, leads nowhere or touches an earlier one becomes floor.
  void settle_doors() {
    const auto take_away = [&](Point p) {
      if (is_door(tile(p))) drawing_.tiles.set(p, Tile::floor);
    };
    for_each_point(all_, [&](Point p) {
      // A tile of a wide door was judged with the first.
      if (!is_door(tile(p)) || touches_door(drawing_.tiles, p, 4)) return;
      Rect span = door_span(InLevel{drawing_}, p + InLevel::margin);
      span.x -= InLevel::margin.x;
      span.y -= InLevel::margin.y;
      const auto leads_in = [&](Point it) { return !drawing_.is_blank(inside_of(it)); };
      if (span.empty() || !all_tiles(span, leads_in)) return take_away(p);
      for_each_point(span.grown(1), [&](Point it) {
        if (!span.contains(it)) return take_away(it);
        if (is_on_edge(it)) drawing_.doors.push_back(it);
      });
    });
  }

  /// A '?' that cannot be a door stays wall. So does one that touches a '?' of another piece of
  /// floor, since each piece must be able to have its door.
  void choose_spots() {
    List<Point>& spots = drawing_.spots;
    std::erase_if(spots, [&](Point p) {
      return !is_on_edge(p) || !is_walkable(tile(inside_of(p))) ||
             !can_be_door(InLevel{drawing_}, p + InLevel::margin);
    });
    std::size_t kept = 0;
    for (std::size_t i = 0; i < spots.size(); ++i) {
      const Point p = spots[i];
      bool clashes = false;
      for (std::size_t before = kept; before-- > 0 && spots[before].y >= p.y - 1;) {
        clashes |= squared(spots[before] - p) <= 2 &&
                   !pieces_.connected(inside_of(p), inside_of(spots[before]));
      }
      if (!clashes) spots[kept++] = p;
    }
    spots.resize(kept);
  }

  void mark_pieces() {
    constexpr int open = -2;
    // For each piece: `open`, its number among the shut ones, or else `no_region`.
    Buffer<int> ways(pieces_.count(), arena_);
    for (int& way : ways) way = no_region;
    for_each_point(all_, [&](Point p) {
      if (is_on_edge(p) && pieces_.at(p) != no_region) ways[pieces_.at(p)] = open;
    });
    for (const Point spot : drawing_.spots) {
      int& way = ways[pieces_.at(inside_of(spot))];
      if (way == no_region) way = drawing_.shut_pieces++;
      drawing_.spot_pieces.push_back(larger(way, no_region));
    }
    for_each_point(all_, [&](Point p) {
      if (!is_walkable(tile(p))) return;
      const int way = tile(p) == Tile::secret_door ? no_region : ways[pieces_.at(p)];
      drawing_.has_hidden |= way == no_region;
      if (way != open)
        drawing_.parts[drawing_.index_of(p)] = way == no_region ? Part::hidden : Part::shut;
    });
  }

  Problem find_sealed(bool allowed) {
    pieces_.compute(drawing_.tiles);
    Buffer<bool> entered(pieces_.count(), arena_);
    entered.fill_bytes(0);
    bool any_entered = false;
    for_each_point(all_, [&](Point p) {
      if (is_walkable(tile(p)) && (drawing_.part(p) != Part::hidden || is_on_edge(p)))
        any_entered = entered[pieces_.at(p)] = true;
    });
    for (int piece = 0; piece < pieces_.count(); ++piece) {
      if (entered[piece]) continue;
      drawing_.has_sealed = true;
      if (allowed) break;
      const char* const why = drawing_.rolls.empty() ? "" : " if every chance goes against it";
      if (!any_entered) {
        return Error("there is no way in to the floor at ", pieces_[piece].first, why,
                     "; put a door, floor or '?' on the edge, or set allow_sealed");
      }
      return Error("the floor at ", pieces_[piece].first, " is sealed off", why,
                   "; give it a way in, or set allow_sealed");
    }
    return std::nullopt;
  }

  void describe_edge() {
    const Rect inside = all_.grown(-1);
    drawing_.is_box = !inside.empty() && drawing_.rolls.empty() && !drawing_.has_hidden;
    for_each_point(all_, [&](Point p) {
      const bool is_bare = (Tile::floor | Tile::corridor).contains(tile(p));
      const bool may_be_ground =
          ground_tiles.contains(tile(p)) || drawing_.part(p) == Part::by_chance;
      drawing_.is_open |= may_be_ground && !all_tiles(Rect{p.x, p.y, 1, 1}.grown(1), [&](Point it) {
                            return !drawing_.is_blank(it);
                          });
      drawing_.is_box &= is_bare || !inside.contains(p);
    });
    drawing_.is_box &= !drawing_.is_open;
  }

  /// The player must be able to stand on some markers, and to get there with no secret door.
  [[nodiscard]] Problem validate_markers() const {
    const auto is_vital = [](const Name& name) {
      const std::string_view text = name.view();
      return text == "start" || text == "goal" || text == "up" || text == "down";
    };
    for (const auto& [name, at] : drawing_.markers) {
      if (!is_vital(name) || (firm_tiles.contains(tile(at)) && drawing_.part(at) != Part::hidden))
        continue;
      return Error("the marker \"", name.view(), "\" at ", at,
                   " must be on dry floor that is not sealed off or behind a secret door");
    }
    for (const auto& [at, glyph] : drawing_.rolls) {
      const Name& name = drawing_.glyphs[glyph].name;
      if (is_vital(name))
        return Error("the marker \"", name.view(), "\" at ", at, " cannot be there by chance");
    }
    return std::nullopt;
  }

  Drawing& drawing_;
  Rect all_;
  Arena arena_;
  Regions pieces_;
};

}  // namespace delvekit::detail
