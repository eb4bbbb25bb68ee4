// Cuts a shaped level's entrance and exit, from the border of the grid.
//
//     ##########      An opening that was given moves straight out from the generator's border. One
//     e..#...###      that a maze chose is chosen again, since the fit has changed its walks: of
//     ##.#.#...x      the cells that a straight tunnel can reach, the two with the longest walk
//     ##...#####      between them.
#pragma once

#include <optional>

#include <delvekit/passes/detail/digger.hpp>
#include <delvekit/query/detail/flood.hpp>

#include "area.hpp"

namespace delvekit::detail {

template <AnyCanvas C>
class OpeningCutter {
 public:
  /// The level is one region that holds `start`. Tunnels are made of `tile`, and straight ones
  /// keep to odd rows and columns if `odd_lines`.
  OpeningCutter(C& canvas, const TileUses& area, Point start, Tile tile, bool odd_lines)
      : canvas_(canvas),
        area_(area),
        start_(start),
        tile_(tile),
        odd_lines_(odd_lines),
        flood_(canvas.arena()),
        steps_(canvas.arena()) {}

  /// The layout has the places that the generator wished for, and gets the real ones.
  Problem cut(bool choose_entrance, bool choose_exit) {
    std::optional<Point>& entrance = canvas_.layout().entrance;
    std::optional<Point>& exit = canvas_.layout().exit;
    if (!entrance || !exit || (!choose_entrance && !choose_exit)) {
      if (Problem problem = cut_near(entrance)) return problem;
      return cut_near(exit);
    }
    std::optional<Point>& first = choose_exit ? entrance : exit;
    std::optional<Point>& second = choose_exit ? exit : entrance;
    const bool choose_both = choose_entrance && choose_exit;
    if (Problem problem =
            cut_along(first, choose_both ? end_of_longest_walk(*first) : std::nullopt)) {
      return problem;
    }
    measure_from(*first);
    return cut_along(second, furthest_tunnel(*second));
  }

 private:
  /// A straight line of rock from the border to an open tile.
  struct Tunnel {
    Point border;
    Point reached;
  };

  /// Nothing if it would cross something kept, brush something open, or miss a maze's cells.
  [[nodiscard]] std::optional<Tunnel> tunnel_from(Point border) const {
    const Rect inside = canvas_.interior();
    const Point step = clamp_to(inside, border) - border;
    const Point aside{step.y, step.x};
    if (manhattan(step, {}) != 1 || (odd_lines_ && (step.x != 0 ? border.y : border.x) % 2 == 0))
      return {};
    for (Point p = border; p == border || inside.contains(p); p = p + step) {
      if (area_.has(p, Use::kept) || is_door(canvas_.get(p))) return {};
      if (is_walkable(canvas_.get(p)))
        return p == border ? std::nullopt : std::optional(Tunnel{border, p});
      if (is_walkable(canvas_.get(p - aside)) || is_walkable(canvas_.get(p + aside))) return {};
    }
    return {};
  }

  void measure_from(Point source) {
    flood_.load(canvas_, bounds_of(canvas_), walkable);
    steps_.resize(flood_.limit());
    steps_.fill_bytes(0);
    flood_.add_source(source);
    flood_.spread([steps = steps_.data()](Flood::Wave wave, int count) {
      for (const Flood::Index tile : wave) steps[tile] = count;
      return true;
    });
  }

  [[nodiscard]] int steps_to(const Tunnel& tunnel) const noexcept {
    return steps_[flood_.index_of(tunnel.reached)];
  }

  /// The tunnel to the tile that was measured furthest. Of equals, the one from `wished`, or else
  /// the shortest.
  [[nodiscard]] std::optional<Tunnel> furthest_tunnel(Point wished) const {
    const auto length = [&](const Tunnel& it) {
      return it.border == wished ? 0 : manhattan(it.border, it.reached);
    };
    std::optional<Tunnel> best;
    for_each_side_tile(canvas_.interior(), [&](Point border, Direction /*side*/) {
      const std::optional<Tunnel> next = tunnel_from(border);
      if (!next) return;
      const int gain = best ? steps_to(*next) - steps_to(*best) : 1;
      if (gain > 0 || (gain == 0 && length(*next) < length(*best))) best = next;
    });
    return best;
  }

  /// In a tree, what is furthest from anywhere is one end of the longest walk.
  std::optional<Tunnel> end_of_longest_walk(Point wished) {
    const std::optional<Tunnel> own = tunnel_from(wished);
    measure_from(own ? own->reached : start_);
    const std::optional<Tunnel> end = furthest_tunnel(wished);
    if (!own || !end) return end;
    const int own_walk = steps_to(*end);
    measure_from(end->reached);
    return own_walk == steps_to(*furthest_tunnel(wished)) ? own : end;
  }

  Problem cut_along(std::optional<Point>& opening, std::optional<Tunnel> tunnel) {
    if (!tunnel) return cut_near(opening);
    opening = tunnel->border;
    const Rect line = Rect::spanning(tunnel->border, tunnel->reached);
    Digger(canvas_, {[line](Point p) { return line.contains(p); }, tile_}).dig_to_open(*opening);
    return std::nullopt;
  }

  /// Digs in from an opening. If a fixed part is in the way, it moves to the nearest place that is
  /// clear.
  Problem cut_near(std::optional<Point>& opening) {
    if (!opening) return std::nullopt;
    const Rect inside = canvas_.interior();
    const auto is_clear = [&](Point p, Tile there) {
      return inside.contains(p) && (!area_.has(p, Use::kept) || is_walkable(there));
    };
    const Regions clear = regions(canvas_, is_clear, canvas_.arena());
    const Point wanted = *opening;
    opening.reset();
    for_each_side_tile(inside, [&](Point p, Direction side) {
      if (area_.has(p, Use::kept) || !clear.connected(p - offset(side), start_)) return;
      // Neither it nor the first tile of its tunnel may brush something open.
      const Point along{offset(side).y, offset(side).x};
      for (const Point dug : {p, p - offset(side)}) {
        if (dug != p && is_walkable(canvas_.get(dug))) continue;
        for (int step = -1; step <= 1; ++step) {
          if (is_walkable(canvas_.get(dug + along * step))) return;
        }
      }
      if (!opening || manhattan(p, wanted) < manhattan(*opening, wanted)) opening = p;
    });
    if (!opening) return Error("Shaped: kept tiles or prefabs leave no place for an opening");
    const auto may_dig = [&](Point p, Tile there) { return p == opening || is_clear(p, there); };
    Digger(canvas_, {may_dig, tile_}).dig_to_open(*opening);
    return std::nullopt;
  }

  C& canvas_;
  const TileUses& area_;
  Point start_;
  Tile tile_;
  bool odd_lines_;
  Flood flood_;
  /// For each tile, from the last source that was measured.
  Buffer<int> steps_;
};

}  // namespace delvekit::detail
