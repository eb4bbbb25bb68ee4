// Lays a prefab over cells, and finds which of its doors a passage can reach.
//
//     ##,######      A door that is in line with a cell gets a straight stub. Any other needs a
//     ##,,#####      ring of cells round the prefab, in which its stub steps aside.
//     ###+##?##
//     #.......#
#pragma once

#include <cstddef>

#include "prefab_chambers.hpp"

namespace delvekit::detail {

/// Its tiles count from the corner of the footprint.
struct PrefabDoor {
  Direction side;
  int lane;
  Rect door;
  /// From the door to the edge of the footprint, or to the jog.
  Rect stub;
  Rect jog;
};

class PrefabDoors {
 public:
  PrefabDoors(const Prefab& prefab, CellScale scale, Arena arena)
      : prefab_(prefab),
        scale_(scale),
        chambers_(prefab, scale.width, arena),
        gaps_(arena),
        doors_(arena) {
    for (const List<Point>* places : {&prefab.doors(), &prefab.spots()}) {
      for (const Point p : *places) add_gaps(p);
    }
  }

  [[nodiscard]] const PrefabChambers& chambers() const noexcept { return chambers_; }

  /// A bit for each Direction in which it has a door when it lies so.
  [[nodiscard]] unsigned sides(const PlacedPrefab& pose) const noexcept {
    unsigned found = 0;
    for (const Gap& gap : gaps_) found |= 1U << static_cast<int>(side_of(gap, pose));
    return found;
  }

  /// The smallest footprint in which it has the most doors.
  Footprint fit(PlacedPrefab pose) {
    const Size size = pose.bounds().size();
    Footprint best;
    int most = -1;
    for (int ring = has_solid_rim() ? 0 : 1; ring < 2; ++ring) {
      for_each_point({0, 0, scale_.pitch(), scale_.pitch()}, [&](Point shift) {
        // Its own wall lies between two cells.
        pose.origin = shift + Point{1, 1} * (ring * scale_.pitch() - 1);
        Footprint footprint{.cells = {scale_.cells_for(size.width - 2 + shift.x) + 2 * ring,
                                      scale_.cells_for(size.height - 2 + shift.y) + 2 * ring},
                            .prefab = pose};
        for (const PrefabDoor& door : list(footprint))
          footprint.lanes[static_cast<std::size_t>(door.side)] |= std::uint64_t{1} << door.lane;
        const int count = footprint.most_doors();
        if (count > most || (count == most && footprint.cells.area() < best.cells.area()))
          best = footprint;
        most = larger(most, count);
      });
    }
    return best;
  }

  /// No two of them touch.
  const Buffer<PrefabDoor>& list(const Footprint& footprint) {
    doors_.clear();
    const Rect inside{0, 0, scale_.tiles_in(footprint.cells.width),
                      scale_.tiles_in(footprint.cells.height)};
    const bool has_ring = inside.grown(-scale_.width).contains(footprint.prefab.bounds());
    for (const bool jogs : {false, true}) {
      for (const Gap& gap : gaps_) {
        const PrefabDoor door = lead_out(gap, footprint.prefab, inside);
        if (door.jog.empty() != jogs && (has_ring || !jogs) && is_clear(door))
          doors_.push_back(door);
      }
    }
    return doors_;
  }

 private:
  /// The ends of a stretch of its wall that may be a door.
  struct Gap {
    Point first;
    Point last;
    Point outward;
  };

  /// Only those that lead into the largest chamber.
  void add_gaps(Point place) {
    const Point out = prefab_.outward(place);
    const Point along{out.y * out.y, out.x * out.x};
    const auto may_open = [&](Point p) {
      bool sees_out = prefab_.contains(p);
      for (p = p + out; prefab_.size().contains(p); p = p + out) sees_out &= !prefab_.contains(p);
      return sees_out;
    };
    const auto is_frame = [&](Point p) { return !transparent.contains(prefab_.tiles().get(p)); };
    for (int back = 0; back < scale_.width; ++back) {
      const Gap gap{place - along * back, place + along * (scale_.width - 1 - back), out};
      if (chambers_.is_in_largest(
              Rect::spanning(gap.first - out, gap.last - out * scale_.width).origin()) &&
          all_tiles(Rect::spanning(gap.first, gap.last), may_open) && is_frame(gap.first - along) &&
          is_frame(gap.last + along))
        gaps_.push_back(gap);
    }
  }

  [[nodiscard]] bool has_solid_rim() const noexcept {
    const Rect all = bounds_of(prefab_.tiles());
    return all_tiles(all, [&](Point p) {
      return all.grown(-1).contains(p) || (!transparent.contains(prefab_.tiles().get(p)) &&
                                           prefab_.drawing().part(p) != Drawing::Part::by_chance);
    });
  }

  static Direction side_of(const Gap& gap, const PlacedPrefab& pose) noexcept {
    return direction_of(pose.on_map(gap.first + gap.outward) - pose.on_map(gap.first));
  }

  [[nodiscard]] PrefabDoor lead_out(const Gap& gap, const PlacedPrefab& pose,
                                    Rect inside) const noexcept {
    const Direction side = side_of(gap, pose);
    const Rect door = Rect::spanning(pose.on_map(gap.first), pose.on_map(gap.last));
    const int along = is_north_or_south(side) ? door.x : door.y;
    const Point edge = clamp_to(bounding(inside, door),
                                door.origin() + offset(side) * (inside.width + inside.height));
    const Rect stub = bounding(door, {edge.x, edge.y, 1, 1});
    Rect jog;
    if (const int aside = along % scale_.pitch(); aside != 0) {
      const Point innermost = edge - offset(side) * (scale_.width - 1);
      const Point sideways = is_north_or_south(side) ? Point{1, 0} : Point{0, 1};
      jog = Rect::spanning(edge - sideways * aside, innermost + sideways * (scale_.width - 1));
    }
    return {side, along / scale_.pitch(), door, stub, jog};
  }

  [[nodiscard]] bool is_clear(const PrefabDoor& door) const noexcept {
    for (const PrefabDoor& other : doors_) {
      for (const Rect mine : {door.stub, door.jog}) {
        for (const Rect theirs : {other.stub, other.jog}) {
          if (!mine.empty() && mine.grown(1).overlaps(theirs)) return false;
        }
      }
    }
    return true;
  }

  const Prefab& prefab_;
  CellScale scale_;
  PrefabChambers chambers_;
  Buffer<Gap> gaps_;
  Buffer<PrefabDoor> doors_;
};

}  // namespace delvekit::detail
