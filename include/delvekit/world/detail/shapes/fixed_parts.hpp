// What stands before a generator runs: the mask, kept tiles, open points and prefabs.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include <delvekit/core/slice.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/passes/survey.hpp>
#include <delvekit/world/mask.hpp>

#include "area.hpp"
#include "prefab_finisher.hpp"
#include "prefab_placer.hpp"

namespace delvekit::detail {

/// Draws the fixed parts on the canvas and records the uses of their tiles. Call the steps in the
/// order in which they are declared. None of them fails for some seeds and not for others.
template <AnyCanvas C>
class FixedParts {
 public:
  FixedParts(C& canvas, const Mask& mask)
      : canvas_(canvas),
        area_(canvas.size(), canvas.arena()),
        prefabs_(canvas.arena()),
        sealed_(canvas.arena()),
        is_masked_(mask.is_set()) {
    if (mask.is_set()) leave_out_all_but(mask.tiles().tile_memory().data);
    const auto [width, height] = canvas.size();
    for (const int y : {0, height - 1}) area_.set({0, y, width, 1}, Use::outside);
    for (int y = 0; y < height; ++y) area_.row(y)[0] = area_.row(y)[width - 1] = Use::outside;
  }

  [[nodiscard]] const TileUses& area() const noexcept { return area_; }

  Problem keep(const Keep& kept) {
    if (!kept.where().is_set()) return std::nullopt;
    for_each_point(bounds_of(kept.tiles()), [&](Point p) {
      if (kept.where().contains(p)) fix(p, kept.tiles().get(p));
    });
    // A kept door stays a door only while the tiles round it stay as they are.
    Requirements all("Shaped");
    for_each_door(canvas_, canvas_.arena(), [&](Point door) {
      bool stands = is_sound_span(kept, door);
      for (const Direction side : directions) {
        const Point p = door + offset(side);
        if (is_walkable(kept.tiles().get(p))) {
          stands = stands && (is_walkable(canvas_.get(p)) || hold_open(p));
        } else if (stands) {
          stands = !is_walkable(canvas_.get(p));
          fix(p, Tile::wall);
        }
      }
      all.that(stands, "the kept door at ", door,
               " needs wall on two sides, open tiles on the others and no door next to it");
    });
    return all.problem();
  }

  /// Draws the single prefabs that have an `at`.
  Problem pin(Slice<const PrefabPlan> plans) {
    for (const PrefabPlan& plan : plans) {
      if (!plan.at || plan.count == 0 || !plan.pool.empty()) continue;
      const PlacedPrefab one{&plan,    &plan.prefab,           plan.prefab.size(),
                             *plan.at, plan.turns.value_or(0), plan.mirrored.value_or(false)};
      if (!has_room(one)) {
        return Error("Shaped: the ", one.bounds().size(), " prefab cannot fit at ", one.origin,
                     "; it leaves the grid or the mask, or covers something else");
      }
      for (const Point spot : plan.prefab.spots()) {
        if (!is_free(area_, one.on_map(spot))) sealed_.push_back(one.on_map(spot));
      }
      draw(one, plans);
      prefabs_.push_back(one);
    }
    fill_pockets();
    for (const PlacedPrefab& one : prefabs_) {
      bool has_ways_in = can_open_every_piece(one);
      for (const Point door : one.prefab->doors()) has_ways_in &= hold_open(one.doorstep(door));
      if (has_ways_in) continue;
      return Error("Shaped: the prefab at ", one.origin, " needs free tiles outside its doors");
    }
    return std::nullopt;
  }

  Problem open(Slice<const Point> points) {
    for (const Point p : points) {
      if (is_walkable(canvas_.get(p)) || hold_open(p)) continue;
      return Error("Shaped: open has ", p, ", which is outside the mask or must stay solid");
    }
    return std::nullopt;
  }

  /// Fails unless the level can be one region.
  [[nodiscard]] Problem require_one_piece() const {
    const Arena arena = canvas_.arena();
    if (!is_masked_ && !area_.any_has(Use::kept)) return std::nullopt;
    const BitRows within = tiles_within(area_, arena);
    if (!within.any_open()) return Error("Shaped: the mask leaves no tile free inside the border");
    if (!area_.any_has(Use::kept) && Runs(within, arena).count() == 1) return std::nullopt;
    BitRows reach = bits_of<walkable>(canvas_.unwatched());
    reach.assign([&](Point first) { return reach.word(first) | within.word(first); });
    // A prefab whose doors are yet to be chosen has one, but may not be needed as a way through.
    for (const PlacedPrefab& one : prefabs_) {
      one.for_each_tile([&](Point tile, Point p) {
        if (one.drawing().part(tile) == Part::shut) reach.close({p.x, p.y, 1, 1});
      });
    }
    if (Runs(reach, arena).count() == 1) return std::nullopt;

    Regions pieces(arena);
    find_regions(within, pieces);
    const Point main = pieces[pieces.largest()].first;
    find_regions(reach, pieces);
    return Error("Shaped: the mask, less what must stay solid, is in ", pieces.count(),
                 " pieces; it must be in one, but nothing can join ", main, " to ",
                 pieces[pieces.at(main) == 0 ? 1 : 0].first);
  }

  /// Places the other prefabs, and gives them all their doors.
  Problem scatter(Slice<const PrefabPlan> plans, const PlacingHints& hints) {
    if (plans.empty()) return std::nullopt;
    const std::size_t pinned = prefabs_.size();
    PrefabPlacer placer(area_, plans, hints, canvas_.rng(), canvas_.arena());
    if (Problem problem = placer.place(prefabs_)) return problem;
    for (std::size_t i = pinned; i < prefabs_.size(); ++i) draw(prefabs_[i], plans);
    for (const PlacedPrefab& one : prefabs_) hang_doors(one);
    return std::nullopt;
  }

  /// Call it once the level is joined up.
  void finish_prefabs() const { PrefabFinisher<C>(canvas_, area_).run(prefabs_); }

 private:
  using Part = Drawing::Part;

  /// The use of a prefab's tile that is wall for now, but may not stay so.
  static constexpr Use unsettled = Use::kept | Use::frame;

  /// The mask has the size of the area, and is floor or wall.
  void leave_out_all_but(const Tile* mask) noexcept {
    Use* const uses = area_.row(0);
    const std::int64_t count = area_.size().area();
    constexpr auto outside = static_cast<Word>(Use::outside);
    std::int64_t at = 0;
    for (; at + 8 <= count; at += 8) store_word(uses + at, (load_word(mask + at) ^ ones) * outside);
    for (; at < count; ++at) uses[at] = mask[at] == Tile::wall ? Use::outside : Use::none;
  }

  /// All of a wide door must be kept.
  [[nodiscard]] bool is_sound_span(const Keep& kept, Point door) const {
    const Rect span = door_span(kept.tiles(), door);
    return !span.empty() && all_tiles(span.grown(1), [&](Point p) {
      return span.contains(p) == is_door(canvas_.get(p));
    });
  }

  void fix(Point p, Tile tile) {
    if (!area_.size().contains(p)) return;  // the wall beside a kept door in the border
    area_.row(p.y)[p.x] = Use::kept;
    if (tile != Tile::wall) canvas_.set(p, tile);
  }

  bool hold_open(Point p) {
    if (!is_within(area_, p)) return false;
    area_.row(p.y)[p.x] = Use::point;
    canvas_.set(p, Tile::floor);
    return true;
  }

  static bool is_settled(const Drawing& drawing, Point p) noexcept {
    return drawing.part(p) != Part::hidden && drawing.part(p) != Part::by_chance;
  }

  /// Its walls may be walls that are there already, such as the border.
  [[nodiscard]] bool has_room(const PlacedPrefab& one) const {
    if (!bounds_of(canvas_).contains(one.bounds())) return false;
    bool fits = true;
    one.for_each_tile([&](Point drawn, Point p) {
      const bool shares_wall = one.prefab->tiles().get(drawn) == Tile::wall &&
                               is_settled(one.drawing(), drawn) &&
                               known(canvas_.get(p)) == Tile::wall && area_.at(p) != unsettled;
      fits &= is_free(area_, p) || shares_wall;
    });
    return fits;
  }

  void draw(const PlacedPrefab& one, Slice<const PrefabPlan> plans) {
    const Drawing& drawing = one.drawing();
    one.for_each_tile([&](Point drawn, Point p) {
      if (is_settled(drawing, drawn)) return fix(p, drawing.tiles.get(drawn));
      area_.row(p.y)[p.x] = unsettled;
    });
    Layout& level = canvas_.layout();
    for (const Marker& marker : drawing.markers)
      level.markers.push_back({marker.name, one.on_map(marker.at)});
    level.prefabs.push_back({.bounds = one.bounds(),
                             .pinned = one.plan->at.has_value(),
                             .name = one.prefab->name(),
                             .plan = static_cast<int>(one.plan - plans.data()),
                             .entry = one.entry,
                             .turns = one.turns,
                             .mirrored = one.mirrored});
    if (drawing.is_box) {
      level.prefabs.back().room = static_cast<int>(level.rooms.size());
      level.rooms.push_back({one.bounds().grown(-1), one.plan->role});
    }
    canvas_.step();
  }

  /// A round prefab in a corner of the map may cut off some of its own blanks. They stay solid.
  void fill_pockets() {
    Regions pieces(canvas_.arena());
    for (const PlacedPrefab& one : prefabs_) {
      for_each_point(bounds_of(one.prefab->tiles()), [&](Point drawn) {
        const Point p = one.on_map(drawn);
        if (!is_free(area_, p)) return;
        if (pieces.count() == 0) find_regions(tiles_within(area_, canvas_.arena()), pieces);
        const int piece = pieces.at(p);
        if (piece != pieces.largest() && one.bounds().contains(pieces[piece].bounds))
          fix(p, Tile::wall);
      });
    }
  }

  /// A flag for each shut piece of the prefab's floor, all clear.
  [[nodiscard]] Buffer<bool> flags_for_pieces(const PlacedPrefab& one) const {
    Buffer<bool> flags(one.drawing().shut_pieces, canvas_.arena());
    flags.fill_bytes(0);
    return flags;
  }

  [[nodiscard]] bool can_open_every_piece(const PlacedPrefab& one) const {
    const Drawing& drawing = one.drawing();
    Buffer<bool> has_way = flags_for_pieces(one);
    int left = drawing.shut_pieces;
    for (std::size_t i = 0; i < drawing.spots.size(); ++i) {
      const int piece = drawing.spot_pieces[i];
      if (piece == no_region || !can_open(one, drawing.spots[i])) continue;
      left -= std::exchange(has_way[piece], true) ? 0 : 1;
    }
    return left == 0;
  }

  [[nodiscard]] bool can_open(const PlacedPrefab& one, Point spot) const noexcept {
    for (const Point p : sealed_) {
      if (p == one.on_map(spot)) return false;
    }
    return is_within(area_, one.doorstep(spot)) && !touches_door(canvas_, one.on_map(spot));
  }

  /// Each shut piece gets a door first.
  void hang_doors(const PlacedPrefab& one) {
    const Drawing& drawing = one.drawing();
    for (const Point door : drawing.doors) hold_open(one.doorstep(door));
    Buffer<std::size_t> order(drawing.spots.size(), canvas_.arena());
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = i;
    canvas_.rng().shuffle(order);
    int left = one.plan->doors;
    const auto hang = [&](Point spot) {
      if (!can_open(one, spot)) return false;
      canvas_.set(one.on_map(spot), Tile::door);
      hold_open(one.doorstep(spot));
      --left;
      return true;
    };
    Buffer<bool> has_way = flags_for_pieces(one);
    for (const std::size_t i : order) {
      const int piece = drawing.spot_pieces[i];
      if (piece != no_region && !has_way[piece]) has_way[piece] = hang(drawing.spots[i]);
    }
    for (const std::size_t i : order) {
      if (left > 0 && !is_door(canvas_.get(one.on_map(drawing.spots[i])))) hang(drawing.spots[i]);
    }
    canvas_.step();
  }

  C& canvas_;
  TileUses area_;
  Buffer<PlacedPrefab> prefabs_;
  /// The places for a door that fall on a wall which was there first: kept, or outside the mask.
  Buffer<Point> sealed_;
  bool is_masked_;
};

}  // namespace delvekit::detail
