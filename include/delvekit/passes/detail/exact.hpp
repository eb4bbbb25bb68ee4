// What keeps the graph of an exact level: see `Structure::exact`.
//
//     ####+####      *  an aisle
//     #...*...#
//     +*****k.#      A pass that would add a way or change one is refused. The others leave the
//     #.......#      aisles walkable, and so cut nothing. Afterwards the graph is compared.
//     #########
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/sort.hpp>
#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/grid/detail/context.hpp>
#include <delvekit/passes/tile_uses.hpp>
#include <delvekit/query/distances.hpp>

#include "tile_bits.hpp"

namespace delvekit::detail {

/// The refusal of a pass or a wrapper, if the level is exact.
inline Problem refuse_if_exact(const Layout& level, const char* who, const char* harm) noexcept {
  if (!level.structure.exact) return std::nullopt;
  return Error(who, ": the level has its designer's graph, and ", harm,
               "; change the Flow, or clear structure.exact");
}

/// All that a pass must leave as it is, as numbers to compare. The layout has been surveyed.
template <AnyCanvas C>
List<std::int64_t> graph_of(const C& canvas) {
  const Layout& level = canvas.layout();
  Buffer<std::int64_t> ways(level.arena());
  const auto rooms = static_cast<std::int64_t>(level.rooms.size());
  for (const Link& link : level.links) ways.push_back(link.from * rooms + link.to);
  sort_by(ways, [](std::int64_t way) { return way; });
  List<std::int64_t> graph(ways.begin(), ways.end(), level.arena());
  graph.push_back(rooms);
  for (const Door& door : level.doors)
    graph.insert(graph.end(), {door.at.x, door.at.y, door.secret ? 1 : 0});
  return graph;
}

/// An exact level cannot be cut to a mask afterwards, so its passes must know of the mask.
template <AnyCanvas C>
void keep_to_cut(const C& canvas) {
  const Context* const context = canvas.context();
  List<Rect>& outside = canvas.layout().outside;
  if (context == nullptr || context->cut_to == nullptr || !outside.empty()) return;
  for_each_point(bounds_of(canvas), [&](Point p) {
    if (!context->cut_to->is_fixed(p + context->cut_origin)) return;
    if (outside.empty() || Point{outside.back().right(), outside.back().y} != p)
      outside.push_back({p.x, p.y, 0, 1});
    ++outside.back().width;
  });
}

/// Finds the tiles that must stay walkable: the passages, and in each room an aisle as wide as
/// `Structure::body` from its middle to each way out and each point of the layout.
template <AnyCanvas C>
class Aisles {
 public:
  explicit Aisles(const C& canvas)
      : canvas_(canvas),
        level_(canvas.layout()),
        passages_(bits_of<walkable>(canvas)),
        points_(canvas.size(), canvas.arena()),
        steps_(canvas.arena()),
        side_(larger(1, smaller(level_.structure.body, canvas.width()))) {
    for (const Room& room : level_.rooms) {
      for (const Rect part : level_.parts_of(room)) passages_.close(part);
    }
    for_each_layout_point(level_, [&](Point p) {
      if (canvas.size().contains(p)) points_.open({p.x, p.y, 1, 1});
    });
  }

  [[nodiscard]] BitRows find() {
    BitRows aisles(canvas_.size(), canvas_.arena());
    aisles.assign([&](Point first) { return passages_.word_from(first); });
    for (const Room& room : level_.rooms) {
      if (lay(room, aisles)) continue;
      // The body does not get everywhere as it is, so the room has nothing to spare.
      for (const Rect part : level_.parts_of(room)) aisles.open(part);
    }
    return aisles;
  }

 private:
  /// False if the body cannot get to one of the places.
  bool lay(const Room& room, BitRows& aisles) {
    const Rect box = room.box().grown(1).intersection(bounds_of(canvas_));
    const Point origin = box.origin();
    // The room and the first tile of each way, so that an aisle meets a wide door squarely.
    Grid ground(box.width, box.height, canvas_.arena());
    Buffer<Point> places(canvas_.arena());
    const auto add = [&](Point p, bool is_place) {
      ground.set(p - origin, Tile::floor);
      if (is_place) places.push_back(p - origin);
    };
    for_each_tile(level_, room, [&](Point p) {
      if (!is_walkable(canvas_.get(p))) return;
      add(p, points_.is_open(p));
      for (const Direction side : directions) {
        const Point next = p + offset(side);
        if (box.contains(next) && passages_.is_open(next)) add(next, true);
      }
    });
    Grid corners(box.width, box.height, canvas_.arena());
    for_each_point(bounds_of(corners), [&](Point p) {
      if (all_tiles(body(p), [&](Point it) { return is_walkable(ground.get(it)); }))
        corners.set(p, Tile::floor);
    });
    const Point middle = room.bounds.center() - origin;
    const auto hub = corner_over(middle, [&](Point p) {
      return is_walkable(corners.get(p)) ? std::optional(manhattan(body(p).center(), middle))
                                         : std::nullopt;
    });
    if (!hub) return false;
    steps_.compute(corners, *hub);
    aisles.open(body(origin + *hub));
    for (const Point place : places) {
      std::optional<Point> at = corner_over(place, [&](Point p) { return steps_.at(p); });
      if (!at) return false;
      // It turns only when it must, and so does not creep along the wall.
      for (Point heading; *at != *hub; at = *at + heading) {
        aisles.open(body(origin + *at));
        if (steps_.at(*at + heading) != *steps_.at(*at) - 1) heading = *steps_.downhill(*at) - *at;
      }
    }
    return true;
  }

  [[nodiscard]] Rect body(Point corner) const noexcept {
    return {corner.x, corner.y, side_, side_};
  }

  /// Of the places where the body covers this tile, the one with the least cost.
  template <class Cost>
  [[nodiscard]] std::optional<Point> corner_over(Point tile, Cost cost) const {
    std::optional<Point> best;
    for_each_point(body(tile - Point{side_ - 1, side_ - 1}), [&](Point p) {
      if (cost(p) && (!best || *cost(p) < *cost(*best))) best = p;
    });
    return best;
  }

  C canvas_;
  const Layout& level_;
  BitRows passages_;
  BitRows points_;
  DistanceMap steps_;
  int side_;
};

}  // namespace delvekit::detail
