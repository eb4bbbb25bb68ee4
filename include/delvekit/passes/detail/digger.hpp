// The library's one corridor digger.
//
//     ##########      It goes round the walls and corners of rooms, enters square on by a door,
//     #...#,,,,#      and leaves the wall beside every door standing. On a maze it keeps to the
//     #...+,##+#      cells. Only where there is no such way does it break these rules, and only
//     ######...#      where there is still none does it dig the border.
#pragma once

#include <cstddef>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/slice.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/passes/survey.hpp>

#include "dig_map.hpp"
#include "level_editor.hpp"
#include "room_shape.hpp"
#include "tunnel_search.hpp"

namespace delvekit::detail {

/// Make it once the rooms are drawn and listed in the layout. While it lives, only it may change
/// the tiles. It leaves the doors and links alone: call `survey` when the digging is done.
template <AnyCanvas C>
class Digger {
 public:
  explicit Digger(C& canvas, const Digging& how = {})
      : canvas_(canvas),
        how_(how),
        map_(canvas, how),
        search_(map_, how, canvas.arena()),
        dug_(canvas.arena()) {
    if (!how_.tile) how_.tile = passage_tile(canvas.layout());
  }
  Digger(const Digger&) = delete;
  Digger& operator=(const Digger&) = delete;

  /// Opens both tiles and a way between them, which may cross whatever is open already.
  /// False, with nothing dug, if the forbidden tiles leave no way.
  bool dig(Point from, Point to) {
    require_inside("dig", to, canvas_.size());
    return dig_from<true>(from, to);
  }

  /// Opens a solid tile and a way from it to the nearest walkable one. It adds no loop to a maze.
  bool dig_to_open(Point from) {
    dug_.clear();
    return is_walkable(canvas_.get(from)) || dig_from<false>(from, {});
  }

  /// Digs from a whole region to the nearest walkable tile outside it. `rows(add)` calls
  /// `add(first, count)` for each of the region's runs of tiles. It adds no loop to a maze.
  template <class Rows>
  bool dig_out_of(Rows rows) {
    rows([&](Point first, int count) { search_.add_sources(first, count); });
    return tunnel<false>({});
  }

  /// Leaves the walls next to this tile standing if there is any other way, as for a door.
  void spare_around(Point p) noexcept { map_.spare_around(p); }

  /// The tiles that the last call opened.
  [[nodiscard]] Slice<const Point> dug() const noexcept { return dug_; }

 private:
  template <bool Aimed>
  bool dig_from(Point from, Point goal) {
    require_inside("dig", from, canvas_.size());
    search_.add_sources(from, 1);
    return tunnel<Aimed>(goal);
  }

  template <bool Aimed>
  bool tunnel(Point goal) {
    dug_.clear();
    if (!search_.find<Aimed>(goal, canvas_.rng(), dug_)) return false;
    Rect crossed;
    for (const Point p : dug_) {
      if (!gap_tiles.contains(canvas_.get(p))) continue;
      crossed = crossed.empty() ? Rect{p.x, p.y, 1, 1} : bounding(crossed, {p.x, p.y, 1, 1});
    }
    open_up();
    if (!crossed.empty()) drop_cut_off_tiles(canvas_.unwatched(), canvas_.layout(), crossed);
    return true;
  }

  /// Water and lava are bridged.
  [[nodiscard]] Tile tile_for(Point p) const noexcept {
    const Tile was = canvas_.get(p);
    return was == Tile::water || was == Tile::lava || was == Tile::bridge ? Tile::bridge
                                                                          : *how_.tile;
  }

  /// Opens the tiles of `dug_`, hangs its doors and lets its sides crumble.
  void open_up() {
    const std::size_t length = dug_.size();
    for (std::size_t i = length; i-- > 0;) canvas_.set(dug_[i], tile_for(dug_[i]));
    for (std::size_t i = length; i-- > 0;) {
      const Point p = dug_[i];
      const bool in_room_wall = (map_[p] & DigMap::spared) != 0;
      map_[p] = DigMap::open;
      if (in_room_wall && how_.doors && has_rooms(canvas_.layout()) && can_be_door(canvas_, p)) {
        canvas_.set(p, Tile::door);
        spare_around(p);
      }
    }
    for (std::size_t i = 0; how_.roughness > 0 && i < length; ++i) {
      for (const Direction side : directions) {
        const Point p = dug_[i] + offset(side);
        if (map_[p] != 0 || !canvas_.rng().chance(how_.roughness)) continue;
        map_[p] = DigMap::open;
        canvas_.set(p, tile_for(p));
        dug_.push_back(p);
      }
    }
    canvas_.step();
  }

  C& canvas_;
  Digging how_;
  DigMap map_;
  TunnelSearch search_;
  Buffer<Point> dug_;
};

}  // namespace delvekit::detail
