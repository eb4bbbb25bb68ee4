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

#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/passes/detail/doors.hpp>

#include "drawing.hpp"

namespace delvekit::detail {

class DrawingSurvey {
 public:
  DrawingSurvey(Drawing& drawing, Arena arena)
      : drawing_(drawing), all_(bounds_of(drawing.tiles)), arena_(arena), pieces_(arena) {}

  Problem run(bool allow_sealed) {
    settle_doors();
    choose_spots();
    if (!allow_sealed && widen_corners()) {
      settle_doors();
      choose_spots();
    }
    mark_pieces();
    if (Problem problem = find_sealed(allow_sealed)) return problem;
    describe_edge();
    return validate_markers();
  }

 private:
  using Part = Drawing::Part;
  static constexpr int forbidden = 5;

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
    drawing_.doors.clear();
    const auto take_away = [&](Point p) {
      if (is_door(tile(p))) drawing_.tiles.set(p, Tile::floor);
    };
    for_each_point(all_, [&](Point p) {
      // A tile of a wide door was judged with the first.
      if (!is_door(tile(p)) || DoorSite(drawing_.tiles, p).follows_door()) return;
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
    pieces_.compute(drawing_.tiles, unhidden_tiles);
    List<Point>& spots = drawing_.spots;
    std::erase_if(spots, [&](Point p) {
      return tile(p) != Tile::wall || !is_on_edge(p) || !is_walkable(tile(inside_of(p))) ||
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

  /// The regions of its floor, and for each whether the level can get into it.
  Buffer<bool> find_entered(Regions& floor) const {
    floor.compute(drawing_.tiles);
    Buffer<bool> entered(floor.count(), arena_);
    entered.fill_bytes(0);
    for_each_point(all_, [&](Point p) {
      if (is_walkable(tile(p)) && is_on_edge(p)) entered[floor.at(p)] = true;
    });
    for (const Point spot : drawing_.spots) entered[floor.at(inside_of(spot))] = true;
    return entered;
  }

  /// Games with diagonal steps join floor at a corner. Where there is no other way, one of the two
  /// tiles beside that corner is opened. Returns whether any was.
  bool widen_corners() {
    if (pieces_.count() < 2) return false;
    Regions floor(arena_);
    const Buffer<bool> entered = find_entered(floor);
    const int level = floor.count();
    DisjointSets sets(level + 1, arena_);
    for (int piece = 0; piece < level; ++piece) {
      if (entered[piece]) sets.join(piece, level);
    }
    if (sets.size_of(sets.find(level)) == level + 1) return false;
    bool any = false;
    const auto widen = [&](Point from, Point to) {
      const int one = floor.at(from);
      const int other = floor.at(to);
      if (one == no_region || other == no_region || sets.find(one) == sets.find(other)) return;
      const Point beside{to.x, from.y};
      const Point below{from.x, to.y};
      const Point p = harm_of_opening(below) < harm_of_opening(beside) ? below : beside;
      if (harm_of_opening(p) == forbidden) return;
      if (!is_walkable(tile(p)))
        drawing_.tiles.set(p, tile(p) == Tile::wall ? Tile::floor : Tile::bridge);
      for (const Direction side : directions) {
        if (const int piece = floor.at(p + offset(side)); piece != no_region) sets.join(one, piece);
      }
      any = true;
    };
    for_each_point(all_, [&](Point p) {
      widen(p, p + Point{1, 1});
      widen(p, p + Point{-1, 1});
    });
    return any;
  }

  /// Least for a tile that is open already, and more on the edge or in the frame of a door.
  [[nodiscard]] int harm_of_opening(Point p) const noexcept {
    if (is_walkable(tile(p))) return 0;
    if (drawing_.part(p) != Part::plain) return forbidden;
    for (const Marker& marker : drawing_.markers) {
      if (marker.at == p) return forbidden;
    }
    return 1 + (touches_door(drawing_.tiles, p) ? 1 : 0) + (is_on_edge(p) ? 2 : 0);
  }

  void mark_pieces() {
    constexpr int open = -2;
    // For each piece: `open`, its number among the shut ones, or else `no_region`.
    Buffer<int> ways(pieces_.count(), arena_);
    for (int& way : ways) way = no_region;
    for_each_point(all_, [&](Point p) {
      if (is_walkable(tile(p)) && is_on_edge(p) && pieces_.at(p) != no_region)
        ways[pieces_.at(p)] = open;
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
    if (!drawing_.has_hidden) return std::nullopt;
    const Buffer<bool> entered = find_entered(pieces_);
    bool any_entered = false;
    for (const bool it : entered) any_entered |= it;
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
