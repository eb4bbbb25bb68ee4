// Finds places for prefabs.
//
// Whether they fit must not depend on the seed. So they are first packed in a fixed order, largest
// first and each at the first place that will do, and that alone decides. They are then scattered
// at random, and the packing is used only if that keeps failing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/sort.hpp>
#include <delvekit/core/random.hpp>
#include <delvekit/core/slice.hpp>
#include <delvekit/world/prefab.hpp>

#include "area.hpp"

namespace delvekit::detail {

/// A prefab as it lies on the map.
struct PlacedPrefab {
  const PrefabPlan* plan = nullptr;
  Point origin;
  int turns = 0;
  bool mirrored = false;

  [[nodiscard]] Rect bounds() const noexcept {
    const Size size = plan->prefab.size();
    if (turns % 2 == 0) return {origin.x, origin.y, size.width, size.height};
    return {origin.x, origin.y, size.height, size.width};
  }

  /// Where a point of the drawing, or next to it, ends up.
  [[nodiscard]] Point on_map(Point p) const noexcept {
    Size size = plan->prefab.size();
    if (mirrored) p.x = size.width - 1 - p.x;
    for (int turn = 0; turn < turns; ++turn) {
      p = {size.height - 1 - p.y, p.x};
      size = {size.height, size.width};
    }
    return origin + p;
  }

  /// The tile outside a door on the drawing's edge.
  [[nodiscard]] Point doorstep(Point door) const noexcept {
    return on_map(door + plan->prefab.outward(door));
  }
};

/// Each prefab gets a ring of free tiles round it, so it never cuts the free space in two.
class PrefabPlacer {
 public:
  /// A prefab may go on the free tiles of `space`, which is left as it was.
  PrefabPlacer(TileUses& space, Slice<const PrefabPlan> plans, Rng& rng, Arena arena)
      : space_(space),
        rng_(rng),
        plans_(plans),
        order_(arena),
        heights_(space.size().width, arena) {
    for (std::size_t i = 0; i < plans.size(); ++i) {
      if (!plans[i].at && plans[i].count > 0) order_.push_back(i);
    }
    sort_by(order_, [&](std::size_t i) { return max_tiles - plans[i].prefab.size().area(); });
  }

  /// Adds those that have no `at` to the list.
  Problem place(Buffer<PlacedPrefab>& all) {
    Buffer<PlacedPrefab> placed(all.arena());
    if (const PrefabPlan* const unplaced = try_all(placed, false)) {
      const Size size = unplaced->prefab.size();
      return Error("Shaped: a ", size, " prefab cannot fit; it needs ",
                   Size{size.width + 2, size.height + 2},
                   " free tiles, and there is room for only ", placed.size(), " prefabs before it");
    }
    Buffer<PlacedPrefab> scattered(all.arena());
    for (int attempt = 0; attempt < 8; ++attempt) {
      if (try_all(scattered, true) != nullptr) continue;
      placed.swap(scattered);
      break;
    }
    for (const PlacedPrefab& one : placed) all.push_back(one);
    return std::nullopt;
  }

 private:
  [[nodiscard]] Rect bounds() const noexcept {
    return {0, 0, space_.size().width, space_.size().height};
  }

  /// Returns the plan that found no place, if one did not.
  const PrefabPlan* try_all(Buffer<PlacedPrefab>& placed, bool at_random) {
    placed.clear();
    const PrefabPlan* unplaced = nullptr;
    for (const std::size_t i : order_) {
      const PrefabPlan* const plan = &plans_[i];
      std::array<Point, 2> resume{};
      for (int copy = 0; copy < plan->count && unplaced == nullptr; ++copy) {
        PlacedPrefab one{plan, {}, plan->turns ? *plan->turns : 2 * rng_.below(2)};
        one.mirrored = plan->mirrored ? *plan->mirrored : rng_.chance(0.5);
        if (at_random && !plan->turns) one.turns += rng_.below(2);
        if (find_place(one, at_random, resume)) {
          space_.set(one.bounds(), Use::kept);
          placed.push_back(one);
        } else {
          unplaced = plan;
        }
      }
    }
    for (const PlacedPrefab& one : placed) space_.set(one.bounds(), Use::none);
    return unplaced;
  }

  /// No ring can start before `resume` in reading order. There is one for it lying each way.
  bool find_place(PlacedPrefab& one, bool at_random, std::array<Point, 2>& resume) {
    for (int way = one.plan->turns ? 1 : 2; way > 0; --way, one.turns ^= 1) {
      if (at_random && (probe(one) || scan(one, rng_.below(space_.size().height)))) return true;
      Point& first = resume[static_cast<std::size_t>(one.turns % 2)];
      const bool found = scan_row(one, first) || scan(one, first.y + 1);
      first = found ? one.origin - Point{1, 1} : Point{0, space_.size().height};
      if (found) return true;
    }
    return false;
  }

  /// Tries random places. They are even, which puts the walls in line with those of a maze.
  bool probe(PlacedPrefab& one) {
    for (int attempt = 0; attempt < 32; ++attempt) {
      const Point p = rng_.point_in(bounds());
      one.origin = {p.x & ~1, p.y & ~1};
      if (fits(one)) return true;
    }
    return false;
  }

  [[nodiscard]] bool fits(const PlacedPrefab& one) const noexcept {
    if (!bounds().contains(one.bounds())) return false;
    return all_tiles(one.bounds().grown(1), [&](Point p) { return is_free(space_, p); });
  }

  /// Takes the first place whose ring starts at this tile or east of it. It reads no further than
  /// that place, so a row of many prefabs is read about twice and not once for each.
  bool scan_row(PlacedPrefab& one, Point first) const noexcept {
    const Size ring = one.bounds().grown(1).size();
    for (int x = first.x, run = 0; x < space_.size().width; ++x) {
      int height = 0;
      while (height < ring.height && is_free(space_, {x, first.y + height})) ++height;
      run = height == ring.height ? run + 1 : 0;
      if (run < ring.width) continue;
      one.origin = {x - ring.width + 2, first.y + 1};
      return true;
    }
    return false;
  }

  /// Takes the first place whose ring starts in this row or a later one.
  bool scan(PlacedPrefab& one, int first_row) {
    one.origin = {};
    const Size ring = one.bounds().grown(1).size();
    heights_.fill_bytes(0);
    for (int y = first_row; y < space_.size().height; ++y) {
      for (int x = 0, run = 0; x < space_.size().width; ++x) {
        heights_[x] = is_free(space_, {x, y}) ? heights_[x] + 1 : 0;
        run = heights_[x] >= ring.height ? run + 1 : 0;
        if (run < ring.width) continue;
        one.origin = {x - ring.width + 2, y - ring.height + 2};
        return true;
      }
    }
    return false;
  }

  TileUses& space_;
  Rng& rng_;
  Slice<const PrefabPlan> plans_;
  /// Those that have no `at`, largest first.
  Buffer<std::size_t> order_;
  /// For each column, the free tiles that end in the row being scanned.
  Buffer<int> heights_;
};

}  // namespace delvekit::detail
