// Chooses prefabs from their pools, and finds places for them.
//
// Whether they fit must not depend on the seed. So they are first packed in a fixed order, largest
// first and each at the first place that will do, and that alone decides. A pool takes the space of
// its largest entries there. They are then scattered at random, and the packing is used only if
// that keeps failing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/sort.hpp>
#include <delvekit/core/random.hpp>
#include <delvekit/core/slice.hpp>
#include <delvekit/grid/canvas.hpp>

#include "area.hpp"
#include "placed_prefab.hpp"

namespace delvekit::detail {

/// What a level says about which prefabs go where.
struct PlacingHints {
  int depth = 0;
  /// Where the player is to start, if any plan goes by that.
  std::optional<Point> start{};
  /// The planned stairs of a floor.
  std::optional<Point> up{};
  std::optional<Point> down{};
};

/// The start is the stairs up, or the marker of a prefab that is drawn already. Otherwise it is to
/// be near a corner of the map, which leaves the most space to be far from it.
template <AnyCanvas C>
PlacingHints placing_hints(C& canvas, Slice<const PrefabPlan> plans, std::optional<int> depth) {
  const Context context = canvas.context() != nullptr ? *canvas.context() : Context{};
  PlacingHints hints{depth.value_or(context.depth.value_or(0))};
  if (context.cut_to == nullptr && canvas.size().contains(context.planned_up)) {
    hints.up = canvas.layout().marker("up").value_or(context.planned_up);
    hints.down = context.planned_down;
  }
  for (const PrefabPlan& plan : plans) {
    if (plan.placing == Placing::anywhere || hints.start) continue;
    const Point corner = canvas.rng().point_in({0, 0, 2, 2});
    const Point there{corner.x * (canvas.width() - 1), corner.y * (canvas.height() - 1)};
    hints.start = hints.up.value_or(canvas.layout().marker("start").value_or(there));
  }
  return hints;
}

/// Each prefab gets a ring of free tiles round it, so it never cuts the free space in two.
class PrefabPlacer {
 public:
  /// A prefab may go on the free tiles of `space`, which is left as it was.
  PrefabPlacer(TileUses& space, Slice<const PrefabPlan> plans, const PlacingHints& hints, Rng& rng,
               Arena arena)
      : space_(space),
        rng_(rng),
        hints_(hints),
        order_(arena),
        heights_(space.size().width, arena) {
    for (const PrefabPlan& plan : plans) {
      if (plan.count > 0 && (!plan.at || !plan.pool.empty())) order_.push_back(place_holder(plan));
    }
    sort_by(order_, [](const PlacedPrefab& one) {
      return one.plan->at ? 0 : 1 + max_tiles - smaller(one.size.area(), max_tiles);
    });
  }

  /// Adds all to the list but the single prefabs that have an `at`.
  Problem place(Buffer<PlacedPrefab>& all) {
    Buffer<PlacedPrefab> placed(all.arena());
    if (Problem problem = pack(placed)) return problem;
    choose_entries(placed);
    // Those that are meant for one place have the first pick.
    const auto rank = [&](const PlacedPrefab& one) {
      return one.plan->at ? 0
                          : (stair_of(one) ? 1 : (placing_of(one) != Placing::anywhere ? 2 : 3));
    };
    if (hints_.start || hints_.up) sort_by(placed, rank);
    Buffer<PlacedPrefab> scattered(all.arena());
    for (int attempt = 0; attempt < 8; ++attempt) {
      if (!scatter(placed, scattered)) continue;
      placed.swap(scattered);
      break;
    }
    for (const PlacedPrefab& one : placed) all.push_back(one);
    return std::nullopt;
  }

 private:
  /// No ring can start before these in reading order. There is one for a prefab lying each way.
  using Resume = std::array<Point, 2>;

  /// A marker of the drawing, and where on the map it should be.
  struct Stair {
    Point drawn;
    Point planned;
  };

  [[nodiscard]] Rect bounds() const noexcept {
    return {0, 0, space_.size().width, space_.size().height};
  }

  static bool may_turn(const PrefabPlan& plan) noexcept { return !plan.turns && !plan.at; }
  /// In a pool's place, each entry lies with its long side the same way if it can.
  static bool lies_down(const PrefabPlan& plan, Size size) noexcept {
    return may_turn(plan) && size.height > size.width;
  }

  [[nodiscard]] PlacedPrefab place_holder(const PrefabPlan& plan) const noexcept {
    if (plan.pool.empty()) return {&plan, &plan.prefab, plan.prefab.size()};
    Size most;
    for (const PoolEntry& entry : plan.pool) {
      if (!entry.suits(hints_.depth)) continue;
      Size size = entry.prefab.size();
      if (lies_down(plan, size)) size = {size.height, size.width};
      most = {larger(most.width, size.width), larger(most.height, size.height)};
    }
    return {&plan, nullptr, most};
  }

  [[nodiscard]] int copies_of(const PrefabPlan& plan) const noexcept {
    if (plan.pool.empty()) return plan.count;
    int entries = 0;
    for (const PoolEntry& entry : plan.pool) entries += entry.suits(hints_.depth) ? 1 : 0;
    return plan.unique || entries == 0 ? smaller(plan.count, entries) : plan.count;
  }

  Problem pack(Buffer<PlacedPrefab>& placed) {
    Problem problem;
    for (const PlacedPrefab& holder : order_) {
      Resume resume{};
      for (int left = copies_of(*holder.plan); left > 0 && !problem; --left) {
        if (!add(holder, false, resume, placed)) problem = no_fit(holder, placed.size());
      }
    }
    release(placed);
    return problem;
  }

  static Error no_fit(const PlacedPrefab& one, std::size_t before) noexcept {
    const Error what("Shaped: a ", one.size, one.prefab != nullptr ? " prefab" : " pool",
                     " cannot fit");
    const Size ring{one.size.width + 2, one.size.height + 2};
    if (one.plan->at)
      return Error(what.what(), " at ", *one.plan->at, "; it needs a free tile all round it");
    return Error(what.what(), "; it needs ", ring, " free tiles, and there is room for only ",
                 before, " prefabs before it");
  }

  /// Puts an entry of its pool in each place that is held for one.
  void choose_entries(Buffer<PlacedPrefab>& placed) {
    Buffer<int> weights(placed.arena());
    const PrefabPlan* plan = nullptr;
    int total = 0;
    for (PlacedPrefab& one : placed) {
      if (one.prefab != nullptr) continue;
      if (one.plan != plan) {
        plan = one.plan;
        weights.clear();
        total = 0;
        for (const PoolEntry& entry : plan->pool) {
          weights.push_back(entry.suits(hints_.depth) ? entry.weight : 0);
          total += weights.back();
        }
      }
      for (int lot = rng_.below(total); lot >= weights[one.entry];) lot -= weights[one.entry++];
      if (plan->unique) total -= std::exchange(weights[one.entry], 0);
      one.prefab = &plan->pool[static_cast<std::size_t>(one.entry)].prefab;
      one.size = one.prefab->size();
      if (lies_down(*plan, one.size)) one.turns ^= 1;
    }
  }

  bool scatter(const Buffer<PlacedPrefab>& packed, Buffer<PlacedPrefab>& placed) {
    placed.clear();
    Resume resume{};
    for (const PlacedPrefab& one : packed) {
      if (!placed.empty() && placed.back().prefab != one.prefab) resume = {};
      if (!add(one, true, resume, placed)) break;
    }
    release(placed);
    return placed.size() == packed.size();
  }

  void release(const Buffer<PlacedPrefab>& placed) noexcept {
    for (const PlacedPrefab& one : placed) space_.set(one.bounds(), Use::none);
  }

  /// Turns it, finds it a place and takes that. False if there is none.
  bool add(PlacedPrefab one, bool at_random, Resume& resume, Buffer<PlacedPrefab>& placed) {
    const PrefabPlan& plan = *one.plan;
    one.turns = may_turn(plan) ? 2 * rng_.below(2) : plan.turns.value_or(0);
    one.mirrored = plan.mirrored || plan.at ? plan.mirrored.value_or(false) : rng_.chance(0.5);
    if (at_random && may_turn(plan)) one.turns += rng_.below(2);
    one.origin = plan.at.value_or(Point{});
    if (plan.at ? !fits(one) : !(at_random && aim(one)) && !find_place(one, at_random, resume))
      return false;
    space_.set(one.bounds(), Use::kept);
    placed.push_back(one);
    return true;
  }

  [[nodiscard]] std::optional<Stair> stair_of(const PlacedPrefab& one) const noexcept {
    if (!hints_.up || !hints_.down) return std::nullopt;
    if (const auto up = marker_in(*one.prefab, "up")) return Stair{*up, *hints_.up};
    if (const auto down = marker_in(*one.prefab, "down")) return Stair{*down, *hints_.down};
    return std::nullopt;
  }

  /// The prefab that holds the start must be where the others expect it.
  [[nodiscard]] Placing placing_of(const PlacedPrefab& one) const noexcept {
    if (!hints_.start) return Placing::anywhere;
    return !hints_.up && marker_in(*one.prefab, "start") ? Placing::near_start : one.plan->placing;
  }

  /// Finds the best place for a prefab that is meant for one. False if it is not, or none is seen.
  bool aim(PlacedPrefab& one) {
    if (const std::optional<Stair> stair = stair_of(one)) {
      return line_up(one, *stair) || probe_for_least(one, [&](const PlacedPrefab& it) {
               return squared(it.on_map(stair->drawn) - stair->planned);
             });
    }
    const Placing placing = placing_of(one);
    return placing != Placing::anywhere && probe_for_least(one, [&](const PlacedPrefab& it) {
             const std::int64_t gap = squared(it.bounds().center() - *hints_.start);
             return placing == Placing::near_start ? gap : -gap;
           });
  }

  /// Tries each way that it may lie with its marker on the planned stair.
  bool line_up(PlacedPrefab& one, const Stair& stair) const noexcept {
    for (int pose = 0; pose < 8; ++pose) {
      PlacedPrefab posed = one;
      if (may_turn(*one.plan)) posed.turns = (one.turns + pose) % 4;
      if (!one.plan->mirrored && pose >= 4) posed.mirrored = !one.mirrored;
      posed.origin = one.origin + (stair.planned - posed.on_map(stair.drawn));
      if (!fits(posed)) continue;
      one = posed;
      return true;
    }
    return false;
  }

  template <std::invocable<const PlacedPrefab&> Cost>
  bool probe_for_least(PlacedPrefab& one, Cost cost) {
    std::optional<std::int64_t> least;
    PlacedPrefab tried = one;
    for (int attempt = 0; attempt < 256; ++attempt) {
      tried.origin = random_origin();
      if ((least && cost(tried) >= *least) || !fits(tried)) continue;
      least = cost(tried);
      one = tried;
    }
    return least.has_value();
  }

  bool find_place(PlacedPrefab& one, bool at_random, Resume& resume) {
    for (int way = one.plan->turns ? 1 : 2; way > 0; --way, one.turns ^= 1) {
      if (at_random && (probe(one) || scan(one, rng_.below(space_.size().height)))) return true;
      Point& first = resume[static_cast<std::size_t>(one.turns % 2)];
      const bool found = scan_row(one, first) || scan(one, first.y + 1);
      first = found ? one.origin - Point{1, 1} : Point{0, space_.size().height};
      if (found) return true;
    }
    return false;
  }

  /// It is even, which puts the walls in line with those of a maze.
  Point random_origin() noexcept {
    const Point p = rng_.point_in(bounds());
    return {p.x & ~1, p.y & ~1};
  }

  bool probe(PlacedPrefab& one) {
    for (int attempt = 0; attempt < 32; ++attempt) {
      one.origin = random_origin();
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
      const Use* const uses = space_.row(y);
      int* const heights = heights_.data();
      for (int x = 0, run = 0, width = space_.size().width; x < width; ++x) {
        heights[x] = uses[x] == Use::none ? heights[x] + 1 : 0;
        run = heights[x] >= ring.height ? run + 1 : 0;
        if (run < ring.width) continue;
        one.origin = {x - ring.width + 2, y - ring.height + 2};
        return true;
      }
    }
    return false;
  }

  TileUses& space_;
  Rng& rng_;
  PlacingHints hints_;
  /// One for each plan: pools with an `at`, and then the largest first.
  Buffer<PlacedPrefab> order_;
  /// For each column, the free tiles that end in the row being scanned.
  Buffer<int> heights_;
};

}  // namespace delvekit::detail
