// Lays a body of water, lava or chasm over a level, and leaves every route a way across.
//
//     ###......###      ##~~~~~...##      Rock gives way at once. Floor is worn away from the edges
//     ,,+......###  ->  ,,======..##      a tile at a time, but never a tile that a route needs.
//     ###......+,,      #~~~~~~~.+,,      What is left standing becomes bridges and fords.
//
// Nothing solid is opened, so the level stays one region and no lock gets a way round.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/query/detail/flood.hpp>

#include "level_editor.hpp"
#include "room_shape.hpp"
#include "tile_bits.hpp"

namespace delvekit::detail {

/// Call `flood` for each body, and then `finish`.
template <AnyCanvas C>
class Flooder {
 public:
  Flooder(C& canvas, Tile liquid)
      : canvas_(canvas),
        liquid_(liquid),
        may_flood_(canvas.size(), canvas.arena()),
        wet_(canvas.size(), canvas.arena()),
        lost_(canvas.size(), canvas.arena()),
        aisles_(canvas.size(), canvas.arena()),
        window_bits_({1, 1}, canvas.arena()),
        pieces_(canvas.arena()),
        search_(canvas.arena()),
        standing_(canvas.arena()),
        queue_(canvas.arena()),
        met_(canvas.arena()) {
    may_flood_.open(canvas.interior());
    may_flood_ = unfixed(std::move(may_flood_), canvas.unwatched());
    const Layout& level = canvas.layout();
    for_each_layout_point(level, [&](Point p) { spare(p, is_walkable(canvas.get(p))); });
    for_each_door(canvas, canvas.arena(), [&](Point p) {
      if (level.structure.exact || canvas.get(p) == Tile::secret_door || !may_flood_.is_open(p))
        spare(p, true);
    });
    if (level.structure.exact) {
      aisles_ = Aisles(canvas.unwatched()).find();
      for (const Room& room : level.rooms) spare_middle(room);
    }
    // Two liquids never touch.
    bits_of<gap_tiles>(canvas.unwatched()).for_each_open([&](Point p) {
      if (tile(p) != liquid) spare(p, true);
    });
  }

  /// How badly a body would lie at this place: for each tile that it must spare, and each that
  /// would need a bridge.
  [[nodiscard]] std::int64_t harm(const BitRows& body, Point origin) const {
    std::int64_t sum = 0;
    body.for_each_open([&](Point p) {
      const Tile was = tile(p + origin);
      const bool is_way = was == Tile::corridor || is_door(was);
      sum += !may_flood_.is_open(p + origin) || was == liquid_ ? 2 : (is_way ? 1 : 0);
    });
    return sum;
  }

  /// The body lies inside the border.
  void flood(const BitRows& body, Point origin) {
    standing_.clear();
    body.for_each_open([&](Point p) { wet(p + origin); });
    if (!standing_.empty()) {
      const Rect window = Rect{origin.x, origin.y, body.size().width, body.size().height}
                              .grown(short_loop)
                              .intersection(bounds_of(canvas_));
      wet_scraps(window);
      wear_away(window);
      for (const Point p : standing_) {
        if (is_walkable(tile(p))) dress(p);
      }
      has_met_floor_ = true;
    }
    canvas_.step();
  }

  /// Makes the rooms true.
  void finish() {
    if (has_met_floor_) trim_rooms(canvas_, canvas_.layout(), lost_);
  }

 private:
  /// A piece of the level with fewer tiles is not worth a bridge.
  static constexpr int least_piece = 12;
  /// A way round of up to this many steps, as round a pillar, is no loop worth keeping.
  static constexpr int short_loop = 14;

  [[nodiscard]] Tile tile(Point p) const noexcept { return canvas_.tile_memory().row(p.y)[p.x]; }
  [[nodiscard]] Surroundings round(Point p) const noexcept { return {canvas_.tile_memory(), p}; }

  [[nodiscard]] bool may_drown(Point p) const noexcept {
    return is_walkable(tile(p)) && !aisles_.is_open(p);
  }

  void spare(Point p, bool with_ring) noexcept {
    if (!canvas_.size().contains(p)) return;
    may_flood_.close(
        Rect{p.x, p.y, 1, 1}.grown(with_ring ? 1 : 0).intersection(bounds_of(canvas_)));
  }

  /// An ellipse over half of a room's box stays dry, so that it is still the room that was
  /// designed.
  void spare_middle(const Room& room) {
    const Rect box = room.box();
    for_each_tile(canvas_.layout(), room, [&](Point p) {
      // From the middle, in tenths of the way to the sides.
      const int x = 10 * (2 * (p.x - box.x) + 1 - box.width) / box.width;
      const int y = 10 * (2 * (p.y - box.y) + 1 - box.height) / box.height;
      if (x * x + y * y <= 60 || p == room.bounds.center()) spare(p, false);
    });
  }

  void wet(Point p) {
    if (!may_flood_.is_open(p)) return;
    if (!is_walkable(tile(p))) return canvas_.set(p, liquid_);
    if (!wet_.is_open(p)) wet_.flip(p);
    standing_.push_back(p);
  }

  /// Adds the scraps of floor that the body cuts off.
  void wet_scraps(Rect window) {
    window_bits_.reset(window.size());
    for (int y = 0; y < window.height; ++y)
      window_bits_.pack(y, canvas_.tile_memory().row(window.y + y) + window.x, walkable);
    for (const Point p : standing_) window_bits_.flip(p - window.origin());
    find_regions(window_bits_, pieces_);
    for (int y = 0; y < window.height; ++y) {
      for (const Regions::Run& run : pieces_.runs(y)) {
        const Region& piece = pieces_[run.region];
        if (piece.area >= least_piece || !lies_within(piece.bounds.grown(1), window.size()))
          continue;
        for (int x = run.x; x < run.end; ++x) wet(window.origin() + Point{x, y});
      }
    }
  }

  void wear_away(Rect window) {
    search_.load(canvas_, window, walkable);
    for_each_gate(canvas_.layout(), [&](Point gate) {
      if (window.contains(gate)) search_.close(search_.index_of(gate));
    });
    for (const Door& door : canvas_.layout().doors) {
      if (door.secret && window.contains(door.at)) search_.close(search_.index_of(door.at));
    }
    for (const Point p : standing_) {
      if (!round(p).all_open()) queue_.push_back(p);
    }
    erode();
    // What is left is open ground that no edge reaches, and the ways across.
    for (const Point p : standing_) {
      if (!may_drown(p) || !(round(p).all_open() || has_short_way_round(p))) continue;
      drown(p);
      erode();
    }
  }

  void erode() {
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const Point p = queue_[next];
      if (may_drown(p) && round(p).is_simple()) drown(p);
    }
    queue_.clear();
  }

  void drown(Point p) {
    // A scrap of corridor in the rock is filled, so that no canal leads from the shore.
    const bool is_ashore =
        all_tiles(Rect{p.x, p.y, 1, 1}.grown(1), [&](Point it) { return tile(it) != liquid_; });
    canvas_.set(
        p, is_ashore && (door_tiles | Tile::corridor).contains(tile(p)) ? Tile::wall : liquid_);
    wet_.flip(p);
    lost_.flip(p);
    search_.close(search_.index_of(p));
    for (const Point step : compass) {
      if (wet_.is_open(p + step)) queue_.push_back(p + step);
    }
  }

  /// Whether the tiles beside this one would stay close to one another without it.
  bool has_short_way_round(Point p) {
    const Flood::Index middle = search_.index_of(p);
    search_.close(middle);
    met_.clear();
    bool is_first = true;
    bool are_joined = true;
    for (const Direction side : directions) {
      const Point next = p + offset(side);
      if (!is_walkable(tile(next))) continue;
      if (!std::exchange(is_first, false)) {
        are_joined = are_joined && !search_.is_open(search_.index_of(next));
        continue;
      }
      search_.add_source(next);
      search_.spread([&](Flood::Wave wave, int steps) {
        for (const Flood::Index it : wave) met_.push_back(it);
        return steps < short_loop;
      });
    }
    for (const Flood::Index it : met_) search_.reopen(it);
    search_.reopen(middle);
    return are_joined && !is_first;
  }

  /// What stands between two stretches of liquid is a bridge, and other floor in water a ford.
  void dress(Point p) {
    int gaps = 0;
    for (const Direction side : directions) gaps += tile(p + offset(side)) == liquid_ ? 1 : 0;
    if (gaps >= 2) {
      canvas_.set(p, Tile::bridge);
    } else if (gaps == 1 && liquid_ == Tile::water && tile(p) != Tile::bridge) {
      canvas_.set(p, Tile::shallows);
    }
    wet_.flip(p);
  }

  C& canvas_;
  Tile liquid_;
  BitRows may_flood_;
  /// The walkable tiles under the body that is being laid, as bits and as a list.
  BitRows wet_;
  /// The tiles that were walkable.
  BitRows lost_;
  /// Only an exact level has any.
  BitRows aisles_;
  BitRows window_bits_;
  Regions pieces_;
  Flood search_;
  Buffer<Point> standing_;
  Buffer<Point> queue_;
  Buffer<Flood::Index> met_;
  bool has_met_floor_ = false;
};

}  // namespace delvekit::detail
