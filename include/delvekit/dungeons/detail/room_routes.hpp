// The corridors of Scatter: which rooms they join, and the digging of them.
//
//     A-----+
//           b      An edge between two main rooms follows an L. It is cut into *legs* at the small
//           |      rooms that it meets, and edges that share their way share their legs.
//           C
#pragma once

#include <cstdint>
#include <utility>

#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/core/detail/sort.hpp>
#include <delvekit/passes/detail/digger.hpp>

#include "delaunay.hpp"
#include "room_index.hpp"

namespace delvekit::detail {

/// Make it once the rooms have fallen. Call `plan`, draw the rooms that it serves, and call `dig`.
template <AnyCanvas C>
class RoomRoutes {
 public:
  RoomRoutes(C& canvas, const RoomIndex& rooms)
      : canvas_(canvas),
        rng_(canvas.rng()),
        rooms_(rooms),
        legs_(canvas.arena()),
        last_leg_(rooms.count(), canvas.arena()),
        joined_(rooms.count(), canvas.arena()) {
    last_leg_.fill_bytes(0xFF);
  }

  /// Chooses the edges between the main rooms: Kruskal's tree, and then the loops.
  void plan(int main_rooms, double loop_chance) {
    struct Edge {
      int from;
      int to;
      std::int64_t squared_length;
    };
    const Arena arena = canvas_.arena();
    // The triangulation sweeps along x, and is quickest if that is the map's long side.
    const auto point_of = [&](int room) {
      const Point p = rooms_[room].center();
      return canvas_.width() >= canvas_.height() ? p : Point{p.y, p.x};
    };
    Buffer<int> order(main_rooms, arena);
    for (int room = 0; room < main_rooms; ++room) order[room] = room;
    sort_by(order, [&](int room) { return point_of(room).y; });
    sort_by(order, [&](int room) { return point_of(room).x; });
    Buffer<Point> points(main_rooms, arena);
    for (int i = 0; i < main_rooms; ++i) points[i] = point_of(order[i]);

    const Delaunay mesh(points, arena);
    Buffer<Edge> edges(mesh.edges(), arena);
    for (int i = 0; i < mesh.edges(); ++i) {
      edges[i] = {order[mesh.from(i)], order[mesh.to(i)],
                  squared(points[mesh.from(i)] - points[mesh.to(i)])};
    }
    sort_by(edges, [](const Edge& edge) { return edge.squared_length; });

    DisjointSets tree(main_rooms, arena);
    Buffer<Edge> loops(arena);
    for (const Edge& edge : edges) {
      if (tree.join(edge.from, edge.to)) {
        trace(edge.from, edge.to, false);
      } else if (edge.squared_length <= 4 * edges[edges.size() / 2].squared_length &&
                 rng_.chance(loop_chance)) {
        loops.push_back(edge);  // but not the very long ones, which run round the rim
      }
    }
    for (const Edge& edge : loops) trace(edge.from, edge.to, true);
  }

  /// Whether a planned corridor meets this room.
  [[nodiscard]] bool serves(int room) noexcept { return joined_.size_of(room) > 1; }

  /// Digs every leg.
  void dig() {
    Digger<C> digger(canvas_, {.tidy = true});
    // With doors kept off the corners of rooms, no two can touch.
    for (const Room& room : canvas_.layout().rooms) {
      const Rect floor = room.bounds;
      for (const int x : {floor.x, floor.right() - 1}) {
        for (const int y : {floor.y, floor.bottom() - 1}) digger.spare_around({x, y});
      }
    }
    sort_by(legs_, [&](const Leg& leg) { return rooms_[leg.from].y; });  // kinder to the cache
    // Rooms that face each other get straight corridors first, so that the bent ones can use them.
    for (const bool straight : {true, false}) {
      for (const Leg& leg : legs_) {
        const Rect a = rooms_[leg.from].grown(-1);
        const Rect b = rooms_[leg.to].grown(-1);
        const Rect facing = a.intersection(b);
        if ((facing.width > 0 || facing.height > 0) != straight) continue;
        Point from = a.center();
        Point to = b.center();
        if (facing.width > 0) from.x = to.x = facing.x + rng_.below(facing.width);
        if (facing.height > 0) from.y = to.y = facing.y + rng_.below(facing.height);
        digger.dig(from, to);
      }
    }
  }

 private:
  /// A corridor between two rooms, and the leg before it that has the same `from`.
  struct Leg {
    int from;
    int to;
    int previous;
  };

  /// Follows an L from one main room to another, and makes a leg to each room that it meets. One
  /// that it only brushes counts too, or the corridor would run along that room's wall.
  void trace(int from, int to, bool is_loop) {
    Point at = rooms_[from].center();
    const Point end = rooms_[to].center();
    canvas_.outline(Rect::spanning(at, end));
    canvas_.step();
    const Point corner = rng_.chance(0.5) ? Point{end.x, at.y} : Point{at.x, end.y};
    for (const Point goal : {corner, end}) {
      while (at != goal) {
        at = clamp_to(Rect{at.x, at.y, 1, 1}.grown(2), goal);
        if (rooms_.is_next_to(from, at)) continue;
        const int met = rooms_.next_to(at);
        if (met == no_room) continue;
        add_leg(smaller(from, met), larger(from, met), is_loop);
        from = met;
      }
    }
  }

  void add_leg(int from, int to, bool is_loop) {
    if (!joined_.join(from, to) && !is_loop) return;
    for (int leg = last_leg_[from]; leg >= 0; leg = legs_[leg].previous) {
      if (legs_[leg].to == to) return;
    }
    legs_.push_back({from, to, std::exchange(last_leg_[from], static_cast<int>(legs_.size()))});
  }

  C& canvas_;
  Rng& rng_;
  const RoomIndex& rooms_;
  Buffer<Leg> legs_;
  /// For each room, the last leg that starts there, or -1.
  Buffer<int> last_leg_;
  DisjointSets joined_;
};

}  // namespace delvekit::detail
