// A room that is drawn aside, before it has a place.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <delvekit/dungeons/room_shapes.hpp>

#include "blob.hpp"

namespace delvekit::detail {

struct Stamp {
  explicit Stamp(Arena arena) : floor({1, 1}, arena), features({1, 1}, arena) {}

  /// It is one piece.
  BitRows floor;
  /// Its pillars or its pool, and what those are made of.
  BitRows features;
  Tile feature = Tile::wall;
  /// The rectangle round the floor.
  Rect box;
  bool is_natural = false;
};

/// Draws stamps of the shapes that a RoomShapes asks for.
class StampMaker {
 public:
  /// A shape of the game's is `drawn` plus its index.
  enum Shape : int { rectangle, boxes, cross, circle, hall, blob, cavern, drawn };

  StampMaker(const RoomShapes& shapes, Rng& rng, Arena arena)
      : shapes_(shapes), rng_(rng), blobs_(arena), weights_(arena) {
    for (const int weight : {shapes.rectangles, shapes.boxes, shapes.crosses, shapes.circles,
                             shapes.halls, shapes.blobs, shapes.caverns}) {
      weights_.push_back(weight);
    }
    for (const DrawnShape& shape : shapes.drawn) weights_.push_back(shape.weight);
    for (const int weight : weights_) total_ += weight;
  }

  /// By weight.
  int choose() noexcept {
    int shape = 0;
    for (int roll = rng_.below(total_); roll >= weights_[shape]; ++shape) roll -= weights_[shape];
    return shape;
  }

  static constexpr bool is_natural(int shape) noexcept { return shape == blob || shape == cavern; }
  static constexpr bool is_symmetric(int shape) noexcept { return shape >= cross && shape <= hall; }
  static constexpr bool is_large(int shape) noexcept { return shape == hall || shape == cavern; }

  /// A built shape fills this size, but for an even side or a circle's longer one. One of the
  /// game's has its own.
  void draw(Stamp& stamp, int shape, Size size) {
    stamp_ = &stamp;
    stamp.feature = Tile::wall;
    stamp.is_natural = is_natural(shape);
    if (shape >= drawn) return copy(shapes_.drawn[static_cast<std::size_t>(shape - drawn)].tiles);
    if (stamp.is_natural) {
      stamp.features.reset(size);
      stamp.box = blobs_
                      .draw(stamp.floor, size,
                            shape == cavern ? static_cast<int>(size.area() / 90) : 0, rng_)
                      .bounds;
      return;
    }
    // With odd sides a door can be in the very middle.
    if (is_symmetric(shape)) size = {(size.width - 1) | 1, (size.height - 1) | 1};
    begin(size);
    if (shape == rectangle || smaller(size.width, size.height) < 4)
      return stamp.floor.open(stamp.box);
    if (shape == boxes) return draw_boxes();
    if (shape == hall) return draw_hall();
    shape == cross ? draw_cross() : draw_circle();
    if (rng_.chance(shapes_.pool_chance)) sink_pool();
    if (stamp.feature == Tile::wall) ring_with_pillars();
  }

 private:
  void begin(Size size) {
    stamp_->floor.reset(size);
    stamp_->features.reset(size);
    stamp_->box = {0, 0, size.width, size.height};
  }

  /// Opens the box, less this much on each side.
  void open_inset(int x, int y) noexcept {
    const Rect box = stamp_->box;
    stamp_->floor.open({x, y, box.width - 2 * x, box.height - 2 * y});
  }

  /// One spans the width and one the height, so they cross.
  void draw_boxes() {
    const Rect box = stamp_->box;
    const auto stretch_of = [&](int side) {
      const int length = rng_.between(larger(3, side * 2 / 5), larger(3, side * 3 / 4));
      const int roll = rng_.below(3);  // mostly flush with a side, as an L or a T is
      return Point{roll == 2 ? (side - length) / 2 : roll * (side - length), length};
    };
    const Point rows = stretch_of(box.height);
    const Point columns = stretch_of(box.width);
    stamp_->floor.open({0, rows.x, box.width, rows.y});
    stamp_->floor.open({columns.x, 0, columns.y, box.height});
    if (smaller(rows.y, columns.y) >= 7 || (smaller(rows.y, columns.y) == 6 && rng_.chance(0.5))) {
      const Rect middle = Rect{columns.x, rows.x, columns.y, rows.y}.grown(-2);
      stamp_->floor.close(middle);  // a block to walk round
      return;
    }
    if (box.area() < 60) return;
    const Point across = stretch_of(box.width);
    const Point down = stretch_of(box.height);
    const Rect third{across.x, down.x, across.y, down.y};
    if (stamp_->floor.is_open(third.center())) stamp_->floor.open(third);
  }

  void draw_cross() {
    const Rect box = stamp_->box;
    const int x = rng_.between(larger(1, box.width / 5), (box.width - 3) / 2);
    const int y = rng_.between(larger(1, box.height / 5), (box.height - 3) / 2);
    open_inset(x, 0);
    open_inset(0, y);
    if (x > 1 && y > 1 && rng_.chance(0.6)) {
      const int down = rng_.between(1, y - 1);
      open_inset(rng_.between(1, x - 1), down);
    }
  }

  void draw_circle() {
    const int side = smaller(stamp_->box.width, stamp_->box.height);
    if (rng_.chance(0.6)) begin({side, side});
    const Rect box = stamp_->box;
    if (rng_.chance(0.3)) return cut_corners(side / 3);
    open_ellipse(stamp_->floor, {0, 0, side, side});
    if (box.width == box.height) return;
    open_ellipse(stamp_->floor, {box.width - side, box.height - side, side, side});
    box.width > side ? open_inset(side / 2, 0) : open_inset(0, side / 2);
  }

  void cut_corners(int depth) noexcept {
    for (int step = 0; step <= depth; ++step) open_inset(step, depth - step);
  }

  /// A nave between two rows of pillars, with cut corners, an apse at each end, or niches.
  void draw_hall() {
    const Rect box = stamp_->box;
    const bool wide = box.width >= box.height;
    const int length = larger(box.width, box.height);
    const int breadth = smaller(box.width, box.height);
    const auto at = [&](int along, int across) {
      return wide ? Point{along, across} : Point{across, along};
    };
    const auto open = [&](Point inset) { open_inset(inset.x, inset.y); };
    int pitch = length < 11 ? 2 : (length < 17 ? rng_.between(2, 3) : rng_.between(3, 4));
    int aisle = breadth >= 13 ? 3 : (breadth >= 9 ? 2 : 1);
    const int style = rng_.below(3);
    if (style == 0) {
      cut_corners(rng_.between(1, breadth / 3));
    } else if (style == 1 && breadth >= 7 && length >= 9) {
      open(at(2, 0));
      open(at(1, breadth / 4));
      open(at(0, breadth / 4 + 1));
    } else {
      open(at(0, 1));
      for (int along = length / 2 % 4 + 2; along < length - 2; along += 4) {
        stamp_->floor.open(Rect::spanning(at(along - 1, 0), at(along + 1, breadth - 1)));
      }
      if (length < 11) open(at(length / 2 - 1, 0));
      pitch = 4;
      aisle = breadth >= 11 ? breadth / 3 : breadth / 2;
    }
    for (int along = (length / 2) % pitch; along < length && breadth >= 7; along += pitch) {
      for (const int across : {aisle, breadth - 1 - aisle})
        raise_pillar(at(along, breadth > 2 * aisle + 2 ? across : breadth / 2));
    }
  }

  /// Only where there is floor all round.
  bool is_clear(Rect area, int margin) const noexcept {
    return stamp_->box.contains(area.grown(margin)) &&
           all_tiles(area.grown(margin), [&](Point p) { return stamp_->floor.is_open(p); });
  }

  void raise_pillar(Point p) noexcept {
    if (!is_clear({p.x, p.y, 1, 1}, 1)) return;
    stamp_->floor.flip(p);
    stamp_->features.flip(p);
  }

  /// A large room gets four pillars, and a great one eight.
  void ring_with_pillars() noexcept {
    const Rect box = stamp_->box;
    if (smaller(box.width, box.height) < 9) return;
    const auto raise_four = [&](Point step) {
      for (const Point sign : {Point{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
        raise_pillar(box.center() + Point{step.x * sign.x, step.y * sign.y});
      }
    };
    if (smaller(box.width, box.height) < 13) return raise_four({box.width / 4, box.height / 4});
    raise_four({box.width / 3, box.height / 7 + 1});
    raise_four({box.width / 7 + 1, box.height / 3});
  }

  /// The largest in the middle that leaves two tiles to walk round it.
  void sink_pool() {
    Rect pool = stamp_->box.grown(-2);
    while (!pool.empty() && !is_clear(pool, 1)) pool = pool.grown(-1);
    if (smaller(pool.width, pool.height) >= 3 && !is_clear(pool, 2) && pool.area() > 15)
      pool = pool.grown(-1);
    if (pool.empty() || smaller(pool.width, pool.height) < 3) return;
    open_ellipse(stamp_->features, pool);
    stamp_->floor.assign([&](Point first) {
      return stamp_->floor.word_from(first) & ~stamp_->features.word_from(first);
    });
    stamp_->feature = tile_of(shapes_.pools);
  }

  void copy(const Grid& tiles) {
    const unsigned flips = rng_.below(8U);
    const Size size = tiles.size();
    begin((flips & 4) != 0 ? Size{size.height, size.width} : size);
    Rect box;
    for_each_point(bounds_of(tiles), [&](Point from) {
      Point p{(flips & 1) != 0 ? size.width - 1 - from.x : from.x,
              (flips & 2) != 0 ? size.height - 1 - from.y : from.y};
      if ((flips & 4) != 0) p = {p.y, p.x};
      const Tile tile = tiles.get(from);
      if (!is_walkable(tile) && !gap_tiles.contains(tile)) return;
      (is_walkable(tile) ? stamp_->floor : stamp_->features).flip(p);
      if (!is_walkable(tile)) stamp_->feature = tile;
      box = box.empty() ? Rect{p.x, p.y, 1, 1} : bounding(box, {p.x, p.y, 1, 1});
    });
    stamp_->box = box;
  }

  const RoomShapes& shapes_;
  Rng& rng_;
  BlobMaker blobs_;
  Buffer<int> weights_;
  int total_ = 0;
  /// The one that is being drawn.
  Stamp* stamp_ = nullptr;
};

}  // namespace delvekit::detail
