// Keeps the promise of secret doors: the player never needs one.
#pragma once

#include <cstddef>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/core/slice.hpp>
#include <delvekit/passes/survey.hpp>

#include "tile_bits.hpp"

namespace delvekit::detail {

inline bool has_secret_doors(const Layout& level) noexcept {
  bool any = false;
  for (const Door& door : level.doors) any |= door.secret;
  return any;
}

/// The regions that are left when every secret door is shut, and every gate too if `locked`.
inline Regions regions_without_secrets(const Canvas& canvas, bool locked) {
  BitRows open = bits_of<unhidden_tiles>(canvas);
  for_each_gate(canvas.layout(), [&](Point gate) {
    if (locked && canvas.size().contains(gate)) open.close({gate.x, gate.y, 1, 1});
  });
  Regions found(canvas.arena());
  find_regions(open, found);
  return found;
}

/// Makes plain doors of as few secret ones as will let the player reach the openings, the goal, the
/// stairs, the keys and the tiles in `also`. Locks count as open: the pass that places them sees to
/// it that each key can be had without a secret door. The layout's doors are up to date.
template <AnyCanvas C>
void reveal_needed_secrets(C& canvas, Slice<const Point> also = {}) {
  Layout& level = canvas.layout();
  if (!has_secret_doors(level) || level.structure.exact) return;

  const auto for_each_needed = [&](auto visit) {
    visit(level.start);
    for (const std::optional<Point> p : {level.entrance, level.exit, level.marker("goal"),
                                         level.marker("up"), level.marker("down")}) {
      if (p) visit(*p);
    }
    for (const Point p : also) visit(p);
    for (const Key& key : level.keys) visit(key.at);
  };
  const auto reveal = [&](Point door) { canvas.fill(door_span(canvas, door), Tile::door); };
  for_each_needed([&](Point p) {
    if (canvas.get(p) == Tile::secret_door) reveal(p);
  });

  const Regions pieces = regions_without_secrets(canvas.unwatched(), false);
  // For each piece, its secret doors, and one more if the player must get there.
  Buffer<int> needs(pieces.count(), canvas.arena());
  needs.fill_bytes(0);
  for_each_needed([&](Point p) {
    if (pieces.at(p) != no_region) needs[pieces.at(p)] = 1;
  });

  // Of a spanning forest of the pieces, the doors that stay when each leaf with no need is cut off.
  struct Edge {
    Point door;
    int a;
    int b;
  };
  Buffer<Edge> forest(canvas.arena());
  DisjointSets joined(pieces.count(), canvas.arena());
  const auto add_edge = [&](const Door& door) {
    const Point through = door.orientation == Orientation::horizontal ? Point{0, 1} : Point{1, 0};
    const Edge edge{door.at, pieces.at(door.at - through), pieces.at(door.at + through)};
    if (edge.a != no_region && edge.b != no_region && joined.join(edge.a, edge.b)) {
      forest.push_back(edge);
      ++needs[edge.a];
      ++needs[edge.b];
    }
  };
  // Those that the player's body fits through come first.
  for (const bool fitting : {true, false}) {
    for (const Door& door : level.doors) {
      if (door.secret && fitting == (door_span(canvas, door.at).area() >= level.structure.body))
        add_edge(door);
    }
  }
  for (std::size_t before = 0; before != forest.size();) {
    before = forest.size();
    for (std::size_t i = before; i-- > 0;) {
      if (needs[forest[i].a] > 1 && needs[forest[i].b] > 1) continue;
      --needs[forest[i].a];
      --needs[forest[i].b];
      forest[i] = forest.pop_back();
    }
  }
  for (const Edge& edge : forest) reveal(edge.door);
  for (Door& door : level.doors) door.secret = canvas.get(door.at) == Tile::secret_door;
}

/// A hidden room that was dug into, or whose door is gone, is a secret no more.
inline void forget_open_secrets(const Canvas& canvas) {
  Layout& level = canvas.layout();
  std::optional<Regions> pieces;
  for (Room& room : level.rooms) {
    if (room.role != "secret" || covers(level.kept, room.bounds.center())) continue;
    if (!pieces) pieces = regions_without_secrets(canvas, false);
    if (pieces->connected(level.start, room.bounds.center())) room.role = {};
  }
}

/// What a wrapper owes a finished level after it has dug in it, or given it places to reach.
template <AnyCanvas C>
void mend_after_digging(C& canvas, const Mend& mend, Slice<const Point> reached = {}) {
  Canvas plain = canvas.unwatched();
  reveal_needed_secrets(canvas, reached);
  forget_open_secrets(plain);
  if (mend.run == nullptr) return;
  mend.run(plain);
  survey(canvas, canvas.layout());
  reveal_needed_secrets(canvas, reached);  // the goal may have moved
}

}  // namespace delvekit::detail
