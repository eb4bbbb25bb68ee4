// Where a solid prop may stand, judged from as little of the level as will tell.
//
// Blocking a tile cuts the level if it closes a ring of obstacles. More obstacles close more rings.
// So a tile is safe if it is safe with all outside a window blocked, and it cuts if it cuts with
// all outside open. Only while those two disagree does the window grow.
#pragma once

#include <cassert>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/inline.hpp>
#include <delvekit/query/movement.hpp>

#include "obstacles.hpp"
#include "open_tiles.hpp"

namespace delvekit::detail {

/// A level as solid props fill it. A tile that it refuses once it refuses for good, since the side
/// that the tile would cut off can never be filled in to its last tile.
template <ReadableGrid G>
class PropMap {
 public:
  /// What stands on a tile.
  enum class Thing : std::uint8_t {
    prop,      ///< blocks the way, and must keep an open side
    lock,      ///< blocks the way
    landmark,  ///< must keep an open side if it cannot be stood on
  };

  /// Only tiles of `area` may be asked about.
  PropMap(const G& grid, const TileRule& cross, Rect area, Arena arena)
      : grid_(grid), cross_(cross), area_(area), tiles_(arena), things_(arena) {
    look(first_margin);
  }

  [[nodiscard]] bool is_open(Point p) const noexcept { return tiles_[tiles_.index_of(p)] == open; }

  [[nodiscard]] DELVEKIT_INLINE bool has_room_at(Point p) {
    const int at = tiles_.index_of(p);
    if (open_sides(at) == 0) return false;
    if (tiles_[at] != open) return true;
    for (const int step : tiles_.steps()) {
      if (tiles_[at + step] == needs_side && open_sides(at + step) == 1) return false;
    }
    return !closed_->would_cut(at) || (!is_whole_ && !cuts_beyond_window(p));
  }

  void add(Point p, Thing thing) {
    if (!is_whole_) things_.push_back({p, thing});
    mark(p, thing);
  }

 private:
  static constexpr std::uint8_t open = 1;
  static constexpr std::uint8_t needs_side = 2;
  /// A prop looks two tiles away, and the window's rim must lie past those.
  static constexpr int first_margin = 3;

  struct Placed {
    Point at;
    Thing thing;
  };

  [[nodiscard]] int open_sides(int at) const noexcept {
    int count = 0;
    for (const int step : tiles_.steps()) count += tiles_[at + step] & open;
    return count;
  }

  /// Reads the tiles within `margin` of the area, or all of them if that saves little.
  void look(int margin) {
    const Rect all = bounds_of(grid_);
    margin_ = margin;
    window_ = surroundings(area_, margin, all);
    is_whole_ = window_.area() > all.area() / 4;
    if (is_whole_) window_ = all;
    tiles_.load(grid_, window_, cross_);
    opened_.reset();
    closed_.emplace(tiles_, things_.arena());
    for (const auto [p, thing] : things_) mark(p, thing);
  }

  void mark(Point p, Thing thing) {
    if (!is_whole_ && !window_.contains(p)) return;
    const int at = tiles_.index_of(p);
    if (thing == Thing::landmark) {
      if (tiles_[at] == 0) tiles_[at] = needs_side;
    } else {
      tiles_[at] = thing == Thing::prop ? needs_side : 0;
      closed_->block(at);
      if (opened_) opened_->block(at);
    }
  }

  /// For a tile that cuts the window.
  bool cuts_beyond_window(Point p) {
    for (;;) {
      if (!opened_) open_rim();
      if (opened_->would_cut(tiles_.index_of(p))) return true;
      look(static_cast<int>(smaller<std::int64_t>(std::int64_t{margin_} * 3, 0x7FFFFFFF)));
      const bool cuts = closed_->would_cut(tiles_.index_of(p));
      if (!cuts || is_whole_) return cuts;
    }
  }

  /// An open rim parts the window's obstacles from whatever is beyond it, except at the grid's
  /// edge.
  void open_rim() {
    assert(!is_whole_);
    OpenTiles rimmed(things_.arena());
    rimmed.load(grid_, window_, cross_);
    const auto clear = [&](bool has_more_beyond, Rect side) {
      if (has_more_beyond)
        for_each_point(side, [&](Point p) { rimmed[rimmed.index_of(p)] = open; });
    };
    const auto [x, y, width, height] = window_;
    const Size size = size_of(grid_);
    clear(y > 0, {x, y, width, 1});
    clear(x > 0, {x, y, 1, height});
    clear(y + height < size.height, {x, y + height - 1, width, 1});
    clear(x + width < size.width, {x + width - 1, y, 1, height});
    opened_.emplace(rimmed, things_.arena());
    for (const auto [p, thing] : things_) {
      if (thing != Thing::landmark && window_.grown(-1).contains(p)) {
        opened_->block(tiles_.index_of(p));
      }
    }
  }

  const G& grid_;
  const TileRule& cross_;
  Rect area_;
  Rect window_;
  int margin_ = 0;
  bool is_whole_ = false;
  OpenTiles tiles_;
  /// The window's obstacles if all outside it is blocked, and if all outside it is open.
  std::optional<Obstacles> closed_;
  std::optional<Obstacles> opened_;
  /// Kept for as long as the window may grow.
  Buffer<Placed> things_;
};

}  // namespace delvekit::detail
