// Lists the floor of a prefab as rooms.
//
//     ##+#######      A room holds no door, so each chamber between doors is a room of its own,
//     #aaaa#bbb#      with its pillars and pools. The largest is the prefab's room. Any other that
//     #aAaa+bbb#      is only a passage, with no 2x2 tiles of floor, is in no room. Nor is sealed
//     #aaaa##+##      floor.
//     #######.##
#pragma once

#include <cstddef>

#include <delvekit/passes/detail/room_shape.hpp>

#include "placed_prefab.hpp"

namespace delvekit::detail {

class PrefabRooms {
 public:
  /// `can_reach(point)` tells the walkable tiles of the level that are not sealed.
  template <std::predicate<Point> CanReach>
  PrefabRooms(const Canvas& canvas, const PlacedPrefab& one, CanReach can_reach)
      : canvas_(canvas),
        level_(canvas.layout()),
        box_(one.bounds()),
        shape_(box_.width, box_.height, canvas.arena()),
        owners_(box_.area(), canvas.arena()),
        chambers_(canvas.arena()),
        solids_(canvas.arena()) {
    shape_.fill(bounds_of(shape_), foreign);
    one.for_each_tile([&](Point /*drawn*/, Point p) {
      const Tile tile = canvas.get(p);
      if (!is_walkable(tile) || (!is_door(tile) && can_reach(p)))
        shape_.set(p - box_.origin(), tile);
    });
    owners_.fill_bytes(0xFF);
    chambers_.compute(shape_, ground_tiles);
    own_ = one.heart ? chambers_.at(one.on_map(*one.heart) - box_.origin()) : chambers_.largest();
  }

  /// Appends them, and returns the number of the prefab's own room, if it has one.
  int add() {
    const auto first = static_cast<int>(level_.rooms.size());
    find_pillars();
    if (own_ == no_region) return no_room;
    add_chamber(own_);
    for (int chamber = 0; chamber < chambers_.count(); ++chamber) {
      if (chamber != own_ && is_room(chamber)) add_chamber(chamber);
    }
    return first;
  }

  /// Rooms may not touch, so the first `count` give up their tiles beside the open edge. Call
  /// `tidy_rooms` afterwards.
  void trim_neighbours(std::size_t count) {
    const auto stays = [&](Point p) { return !touches_room(p - box_.origin()); };
    for (std::size_t i = 0; i < count; ++i) {
      Room& room = level_.rooms[i];
      if (!room.box().overlaps(box_.grown(1))) continue;
      bool is_clear = true;
      for (const Rect part : level_.parts_of(room)) is_clear = is_clear && all_tiles(part, stays);
      if (!is_clear) trim_room(canvas_, level_, room, stays);
    }
  }

 private:
  /// Stands in `shape_` for all that can be in no room: doors, blanks and sealed floor.
  static constexpr Tile foreign = Tile::door;

  [[nodiscard]] int& owner(Point p) noexcept {
    return owners_[std::int64_t{p.y} * box_.width + p.x];
  }

  /// A pillar is a solid piece with nothing but floor round it.
  void find_pillars() {
    solids_.compute(shape_, any_tile - ground_tiles);
    is_pillar_ = Buffer<bool>(solids_.count(), canvas_.arena());
    for (int solid = 0; solid < solids_.count(); ++solid)
      is_pillar_[solid] = bounds_of(shape_).grown(-1).contains(solids_[solid].bounds);
    for_each_point(bounds_of(shape_), [&](Point p) {
      if (shape_.get(p) == foreign) is_pillar_[solids_.at(p)] = false;
    });
  }

  [[nodiscard]] bool touches_room(Point p) noexcept {
    return !all_tiles(Rect{p.x, p.y, 1, 1}.grown(1).intersection(bounds_of(shape_)), [&](Point it) {
      return owner(it) == no_region || !ground_tiles.contains(shape_.get(it));
    });
  }

  /// Whether it is more than a passage, and has no corner on an earlier room.
  bool is_room(int chamber) {
    bool is_wide = false;
    const auto is_ground = [&](Point p) { return ground_tiles.contains(shape_.get(p)); };
    const bool is_apart = all_tiles(chambers_[chamber].bounds, [&](Point p) {
      if (chambers_.at(p) != chamber) return true;
      is_wide = is_wide || all_tiles({p.x, p.y, 2, 2}, is_ground);
      return !touches_room(p);
    });
    return is_wide && is_apart;
  }

  [[nodiscard]] bool may_join(Point p, Point from, int chamber) noexcept {
    if (!shape_.size().contains(p) || owner(p) != no_region) return false;
    const Tile tile = shape_.get(p);
    if (ground_tiles.contains(tile))
      return ground_tiles.contains(shape_.get(from)) || chambers_.at(p) == chamber;
    if (gap_tiles.contains(tile) && bounds_of(shape_).grown(-1).contains(p)) return true;
    return is_pillar_[solids_.at(p)];
  }

  void add_chamber(int chamber) {
    Rect extent;
    Buffer<Point> stack(canvas_.arena());
    const auto take = [&](Point p) {
      owner(p) = chamber;
      extent = extent.empty() ? Rect{p.x, p.y, 1, 1} : bounding(extent, {p.x, p.y, 1, 1});
      stack.push_back(p);
    };
    for (take(chambers_[chamber].first); !stack.empty();) {
      const Point here = stack.pop_back();
      for (const Direction side : directions) {
        if (may_join(here + offset(side), here, chamber)) take(here + offset(side));
      }
    }
    extent.x += box_.x;
    extent.y += box_.y;
    Room& room = level_.rooms.emplace_back();
    set_shape(canvas_, level_, room, extent,
              [&](Point p) { return owner(p - box_.origin()) == chamber; });
    if (room.parts != 0) return;
    // Even a rectangle is listed as a shape, which passes leave alone when it is kept.
    room = {room.bounds, {}, room.bounds, static_cast<int>(level_.room_parts.size()), 1};
    level_.room_parts.push_back(room.bounds);
  }

  const Canvas& canvas_;
  Layout& level_;
  Rect box_;
  /// These count from the corner of the box.
  Grid shape_;
  /// For each tile, the chamber whose room it is in, or `no_region`.
  Buffer<int> owners_;
  Regions chambers_;
  /// The chamber that is the prefab's room.
  int own_ = no_region;
  Regions solids_;
  Buffer<bool> is_pillar_;
};

}  // namespace delvekit::detail
