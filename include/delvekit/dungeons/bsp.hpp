// Binary space partitioning: rooms spread evenly over the map, joined by corridors.
//
//     #####################
//     #.....#######.......#     Cut the map in two at a random offset, and the parts likewise.
//     #.....+,,,###.......#     Put a smaller room somewhere in each leaf. Then, from the bottom
//     #.....###,,,+.......#     up, join the two halves of each cut.
//     ##+##########.......#
//     ##,##########.......#     Time is linear in the map; there is no scratch.
//     ##,##################     A folk method, as the author of the game AsciiBrain describes it.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/generate.hpp>

#include "detail/bsp_corridors.hpp"

namespace delvekit {

/// Rooms and corridors. Sizes count floor tiles; a leaf's is the space that it has for a room.
struct Bsp {
  /// The shortest side of a room: at least 3, so that no door is in a corner.
  int min_room = 4;
  /// The longest side of a room. If not set, only its leaf limits it.
  std::optional<int> max_room{};
  /// No cut leaves less than this. If not set, `min_room`, and one more on a large map.
  std::optional<int> min_leaf{};
  /// A longer part is cut if it can be. If not set, a little more than two `min_leaf` leaves need.
  std::optional<int> max_leaf{};
  /// The most cuts above any leaf: at most 2^depth rooms. No limit if not set.
  std::optional<int> max_depth{};
  /// The most that a room's long side may be, as a multiple of its short one.
  double max_aspect = 2.5;
  /// At most `min_room`. A door is one tile wide whatever this is.
  int corridor_width = 1;
  /// The chance of a door, and not an open arch, at each end of a corridor.
  double door_chance = 1;
  /// The chance of an extra corridor, tried about once a leaf along a cut. At 0 rooms form a tree.
  double loop_chance = 0.3;

  [[nodiscard]] Problem validate(Size size) const noexcept {
    const int leaf = min_leaf.value_or(min_room);
    return Requirements("Bsp")
        .at_least("min_room", min_room, 3)
        .at_least("max_room", max_room, min_room, " (min_room)")
        .at_least("min_leaf", min_leaf, min_room, " (min_room)")
        .at_least("max_leaf", max_leaf, leaf, min_leaf ? " (min_leaf)" : " (min_room)")
        .at_least("max_depth", max_depth, 1)
        .fraction("max_aspect", max_aspect, 1, 1000)
        .within("corridor_width", corridor_width, 1, min_room)
        .chance("door_chance", door_chance)
        .chance("loop_chance", loop_chance)
        .fits(size, leaf + std::int64_t{2}, min_leaf ? " for this min_leaf" : " for this min_room")
        .problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const;
};

namespace detail {

template <AnyCanvas C>
class BspBuilder {
 public:
  BspBuilder(C& canvas, const Bsp& options) noexcept
      : canvas_(canvas),
        rng_(canvas.rng()),
        level_(canvas.layout()),
        options_(options),
        gap_(options.corridor_width + 2 * lane_margin),
        min_leaf_(
            options.min_leaf.value_or(options.min_room + (canvas.size().area() > 1000 ? 1 : 0))),
        max_leaf_(options.max_leaf.value_or(2 * min_leaf_ + gap_ + 2)),
        max_room_(options.max_room.value_or(larger(canvas.width(), canvas.height()))),
        aspect_(static_cast<std::int64_t>(options.max_aspect * 256)) {}

  DELVEKIT_INLINE void build() {
    const int pitch = min_leaf_ + gap_ + 2;  // about the least spacing of leaves
    const auto rooms = static_cast<std::size_t>(canvas_.size().area() / pitch / pitch + 2);
    level_.partitions.reserve(2 * rooms);
    level_.rooms.reserve(rooms);
    level_.links.reserve(rooms + rooms / 4);
    level_.doors.reserve(2 * rooms + rooms / 2);

    canvas_.phase("splits");
    split();
    assert(level_.partitions.size() == 2 * level_.rooms.size() - 1);  // a room for each leaf
    canvas_.phase("rooms");
    // Two loops, so that the drawing's random branches do not hold up the choices.
    for (Room& room : level_.rooms) place(room.bounds);
    for (const Room& room : level_.rooms) {
      canvas_.fill(room.bounds, Tile::floor);
      canvas_.step();
    }
    canvas_.phase("corridors");
    BspCorridors<C>(canvas_,
                    {options_.corridor_width, options_.door_chance, options_.loop_chance, pitch})
        .join_halves(rng_);
    level_.start = level_.rooms[rng_.below(level_.rooms.size())].bounds.center();
  }

 private:
  /// A partition that is still to be cut or made a leaf.
  struct Part {
    std::size_t index;
    int depth;
    /// Where its floors may lie.
    int x, y, width, height;
  };

  /// Cuts the map into leaves, and gives each a room that fills it, for `place` to shrink. Going
  /// depth first keeps neighbours on the map close in the list, which suits the cache.
  DELVEKIT_INLINE void split() {
    // A half is at most two thirds of its part, so no grid is cut deeper than this.
    std::array<Part, 64> stack;
    Part* waiting = stack.data();
    append(level_.partitions, {bounds_of(canvas_)});
    for (Part part{0, 0, 1, 1, canvas_.width() - 2, canvas_.height() - 2};; part = *--waiting) {
      while (const int length = choose_cut(part)) *waiting++ = cut(part, length);
      level_.partitions[part.index].room = static_cast<int>(level_.rooms.size());
      level_.rooms.emplace_back().bounds = {part.x, part.y, part.width, part.height};
      if (waiting == stack.data()) return;
    }
  }

  /// Where to cut a part's longer side, somewhere in its middle third; 0 to leave it whole.
  DELVEKIT_INLINE int choose_cut(const Part& part) noexcept {
    const int length = larger(part.width, part.height);
    const int shared = length - gap_;
    if (shared < 2 * min_leaf_ || part.depth == options_.max_depth) return 0;
    const int least = larger(min_leaf_, shared / 3);
    const Point draw = rng_.point_in({least, 0, shared - 2 * least + 1, 2});
    // The whole map, and any part over `max_leaf`, is cut. For the rest `draw.y` is a coin toss,
    // and those left whole hold the large rooms.
    return length > max_leaf_ * draw.y || part.depth == 0 ? draw.x : 0;
  }

  /// Shrinks `part` to its first half, and returns the second. The second's bounds include the lane
  /// along the cut, in which corridors turn.
  DELVEKIT_INLINE Part cut(Part& part, int length) {
    const Orient orient(part.width < part.height);
    const std::size_t index = level_.partitions.size();
    Partition& parent = level_.partitions[part.index];
    parent.first_child = static_cast<int>(index);

    const Rect whole = orient(parent.bounds);
    const Rect space = orient(Rect{part.x, part.y, part.width, part.height});
    const int lane = space.x + length + lane_margin;
    const Rect before = orient(Rect{whole.x, whole.y, lane - whole.x, whole.height});
    const Rect after = orient(Rect{lane, whole.y, whole.right() - lane, whole.height});
    append(level_.partitions, {before});
    append(level_.partitions, {after});
    canvas_.outline(before);
    canvas_.outline(after);
    canvas_.step();

    const Point skip = orient(Point{length + gap_, 0});
    const Part second{index + 1,       part.depth + 1,      part.x + skip.x,
                      part.y + skip.y, part.width - skip.x, part.height - skip.y};
    const Point size = orient(Point{length, space.height});
    part = {index, second.depth, part.x, part.y, size.x, size.y};
    return second;
  }

  /// Shrinks a room that fills its leaf's space, and shifts it.
  DELVEKIT_INLINE void place(Rect& bounds) {
    const Rect space = bounds;
    const Size most{smaller(space.width, max_room_), smaller(space.height, max_room_)};
    const auto choices = [&](int side) { return smaller(side / 3, side - options_.min_room) + 1; };
    const Point less = rng_.point_in({0, 0, choices(most.width), choices(most.height)});
    const int width = most.width - less.x;
    const int height = most.height - less.y;
    const auto longest = static_cast<int>(
        smaller<std::int64_t>(larger(width, height), smaller(width, height) * aspect_ >> 8));
    const Size size{smaller(width, longest), smaller(height, longest)};
    const Point at = rng_.point_in(
        {space.x, space.y, space.width - size.width + 1, space.height - size.height + 1});
    bounds = {at.x, at.y, size.width, size.height};
  }

  C& canvas_;
  Rng& rng_;
  Layout& level_;
  const Bsp& options_;
  /// The tiles between the floor spaces of two halves.
  int gap_;
  int min_leaf_;
  int max_leaf_;
  int max_room_;
  /// `max_aspect` in 256ths, so that no rounding decides a size.
  std::int64_t aspect_;
};

}  // namespace detail

template <AnyCanvas C>
DELVEKIT_FLATTEN void Bsp::carve(C& canvas) const {
  // Locals, because a store to a tile could change the originals as far as the compiler knows.
  Rng rng = canvas.rng();
  C local(canvas.tile_memory(), canvas.size(), rng, canvas.layout(), canvas.watcher());
  const Bsp options = *this;
  detail::BspBuilder<C>(local, options).build();
  canvas.rng() = rng;
  canvas.layout().structure = {.kind = LevelKind::rooms};
}

}  // namespace delvekit
