// Gives a room a shape that suits the places where its passages arrive.
//
//     ####,####      Each passage goes straight on until it meets the floor, and its door is the
//     ####+####      last tile that has wall on both sides. A shape that a passage would miss,
//     ###...###      or in which two would meet, is drawn again. A rectangle always suits.
//     ,+.....##
#pragma once

#include <cstddef>
#include <optional>

#include <delvekit/dungeons/detail/stamp.hpp>

#include "footprints.hpp"

namespace delvekit::detail {

/// Where a passage meets a room.
struct Entry {
  /// Its tiles in the wall round the room's cells, and the step that leads in.
  Rect threshold;
  Point inward;
  /// It is the threshold or lies further in.
  Rect door{};
};

class ShapeFitter {
 public:
  struct Request {
    /// The tiles that the room may fill.
    Rect floor;
    int least_side;
    /// The index of the game's shape that it is to have, or -1.
    int drawn;
    /// A tile that must be floor.
    std::optional<Point> held;
  };

  ShapeFitter(int width, Arena arena)
      : width_(width), stamp_(arena), body_({1, 1}, arena), pieces_(arena) {}

  [[nodiscard]] const Stamp& stamp() const noexcept { return stamp_; }

  /// Sets the entries' doors, and returns where the stamp's corner lies. If no shape suits, it
  /// returns nothing, and the doors are those of the plain rectangle.
  std::optional<Point> fit(StampMaker& shapes, const Request& request, Slice<Entry> entries) {
    const Rect floor = request.floor;
    int shape = 0;
    for (int tries = 0;
         tries < most_tries && larger(floor.width, floor.height) <= DrawnShape::longest; ++tries) {
      // A shape gets a few tries, so that those that are easy to fit do not crowd out the rest.
      if (tries % 2 == 0)
        shape = request.drawn >= 0 ? StampMaker::drawn + request.drawn : shapes.choose();
      if (shape == StampMaker::rectangle) break;
      const bool is_strict = tries < most_tries / 2;
      if (shape >= StampMaker::drawn && request.drawn < 0) continue;
      if (is_strict && smaller(floor.width, floor.height) < usual_side(shape)) continue;
      shapes.draw(stamp_, shape, floor.size());
      const Size size = stamp_.box.size();
      if (size.width > floor.width || size.height > floor.height ||
          (request.drawn < 0 && smaller(size.width, size.height) < request.least_side))
        continue;
      origin_ = floor.origin() - stamp_.box.origin() +
                Point{(floor.width - size.width) / 2, (floor.height - size.height) / 2};
      if (request.held && !holds_body(*request.held)) continue;
      if (lead_in(entries, is_strict ? 3 : DrawnShape::longest) && suits_body(entries))
        return origin_;
    }
    for (Entry& entry : entries) {
      entry.door = entry.threshold;
      while (!floor.overlaps(moved_by(entry.door, entry.inward)))
        entry.door = moved_by(entry.door, entry.inward);
    }
    return std::nullopt;
  }

 private:
  static constexpr int most_tries = 16;

  /// In a smaller room it would be only a ragged box.
  static int usual_side(int shape) noexcept {
    if (shape == StampMaker::cavern) return 9;
    return shape == StampMaker::blob || shape == StampMaker::hall ? 7 : 0;
  }

  [[nodiscard]] bool has(const BitRows& bits, Point p) const noexcept {
    return stamp_.box.contains(p - origin_) && bits.is_open(p - origin_);
  }
  [[nodiscard]] bool is_floor(Point p) const noexcept { return has(stamp_.floor, p); }
  [[nodiscard]] bool is_rock(Rect area) const noexcept {
    return all_tiles(area, [&](Point p) { return !is_floor(p) && !has(stamp_.features, p); });
  }

  [[nodiscard]] bool holds_body(Point tile) const noexcept {
    return body_covers(tile, width_, [&](Point at) {
      return all_tiles({at.x, at.y, width_, width_}, [&](Point p) { return is_floor(p); });
    });
  }

  static Rect with_sides(Rect strip, Point inward) noexcept {
    return inward.x == 0 ? Rect{strip.x - 1, strip.y, strip.width + 2, strip.height}
                         : Rect{strip.x, strip.y - 1, strip.width, strip.height + 2};
  }

  bool lead_in(Slice<Entry> entries, int most_depth) {
    for (Entry& entry : entries) {
      entry.door = entry.threshold;
      Rect next = moved_by(entry.door, entry.inward);
      for (int depth = 0; is_rock(with_sides(next, entry.inward)); ++depth) {
        if (depth == most_depth) return false;
        entry.door = std::exchange(next, moved_by(next, entry.inward));
      }
      // Where it grazes the floor it becomes part of the room.
      for (; !all_tiles(next, [&](Point p) { return is_floor(p); });
           next = moved_by(next, entry.inward)) {
        const Rect drawn = moved_by(next, origin_ * -1);
        if (!stamp_.box.contains(drawn) ||
            !all_tiles(next, [&](Point p) { return !has(stamp_.features, p); }))
          return false;
        stamp_.floor.open(drawn);
      }
    }
    for (const Entry& entry : entries) {
      const Rect stub = bounding(entry.threshold, entry.door);
      if (!is_rock(with_sides(stub, entry.inward))) return false;
      for (const Entry* other = entries.begin(); other != &entry; ++other) {
        if (stub.grown(1).overlaps(bounding(other->threshold, other->door))) return false;
      }
    }
    return true;
  }

  /// Whether a body as wide as the passages can come in by each, and get to all the floor that it
  /// fits on.
  bool suits_body(Slice<Entry> entries) {
    if (width_ == 1) return true;
    const auto fits = [&](Rect square) {
      return all_tiles(square, [&](Point p) { return is_floor(p); });
    };
    for (const Entry& entry : entries) {
      if (!fits(bounding(moved_by(entry.door, entry.inward),
                         moved_by(entry.door, entry.inward * width_))))
        return false;
    }
    body_.reset(stamp_.floor.size());
    stamp_.floor.for_each_open([&](Point p) {
      if (fits({origin_.x + p.x, origin_.y + p.y, width_, width_})) body_.flip(p);
    });
    find_regions(body_, pieces_);
    return pieces_.count() == 1;
  }

  int width_;
  Stamp stamp_;
  Point origin_;
  /// Where the body's corner can be.
  BitRows body_;
  Regions pieces_;
};

}  // namespace delvekit::detail
