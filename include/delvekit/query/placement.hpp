// Random tiles under conditions: where to put a monster, a chest, or someone who was banished.
//
// Tiles are drawn from the whole area until many in a row do not fit. Then those that are left are
// listed and drawn without replacement, so the work is at most linear in the grid, every tile that
// fits has the same odds, and "no tile fits" is certain.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

#include <delvekit/core/held.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/core/random.hpp>
#include <delvekit/core/requirements.hpp>

#include "detail/prop_map.hpp"
#include "detail/wide_way.hpp"
#include "distances.hpp"
#include "field_of_view.hpp"

namespace delvekit {

/// What a tile must meet, all at once.
struct Placement {
  /// The tiles that may be chosen. The default keeps doorways clear.
  TileRule on = ground_tiles - Tile::bridge;
  /// Only inside this rectangle, such as a room's bounds. It may reach past the grid.
  std::optional<Rect> in{};
  /// Only where one can walk from here, in `min_steps` to `max_steps` 4-way steps.
  std::optional<Point> from{};
  int min_steps = 1;
  std::optional<int> max_steps{};
  /// The least distance in a straight line to each other, and to `taken` and `props`.
  int apart = 1;
  /// Only outside this view.
  const FieldOfView* hidden_from = nullptr;
  /// The new things block the way. They then cut no region in two, and they and `props` each keep
  /// an open side from which to be reached.
  bool solid = false;
  /// Tiles that hold something which can be walked over.
  Held<std::span<const Point>> taken{};
  /// Tiles that hold something solid, whether or not the grid shows it.
  Held<std::span<const Point>> props{};
  /// The tiles that may be walked over, for `from` and `solid`.
  TileRule cross = walkable;
  /// Not on this level's start, entrance, exit, locks, keys or markers. Solid things also keep from
  /// beside its locks, and cut no zone between the locks in two. If the level has wide ways, they
  /// stand only where its large body can go round them.
  const Layout* layout = nullptr;
  /// The side of each thing's square, as in Movement, which also says which tile a point means. All
  /// its tiles must meet the conditions, and the whole body must be able to walk to `from`.
  int body = 1;
};

namespace detail {

/// Hands out tiles that meet a Placement, one after another.
template <ReadableGrid G>
class TilePicker {
 public:
  template <Engine E>
  TilePicker(const char* who, const G& grid, E& engine, const Placement& wanted, Arena arena)
      : grid_(grid), wanted_(wanted), steps_(arena), crowded_(arena), left_(arena) {
    require_valid(who);
    rng_ = Rng::seeded_from(engine);
    area_ = area_to_search();
    if (area_.empty()) return;
    has_bodies_ = wanted.body > 1 || way_margin() > 0;
    const bool walks_round_props = wanted.from && !wanted.props.empty();
    if (wanted.solid || walks_round_props) {
      const Rect asked = walks_round_props ? area_in_range() : area_;
      props_.emplace(grid, wanted.cross, surroundings(asked, way_margin(), bounds_of(grid)), arena);
      for (const Point p : wanted.props) props_->add(p, Thing::prop);
    }
    if (wanted.from) {
      Movement walk{.cross = wanted.cross, .range = wanted.max_steps, .body = wanted.body};
      if (walks_round_props) walk.cross = [this](Point p) { return props_->is_open(p); };
      const auto source = wanted.body == 1 ? wanted.from : place_body(grid, *wanted.from, walk);
      if (source) steps_.compute(grid, *source, walk);
      if (wanted.body > 1 && wanted.min_steps > 0) reserve(*wanted.from);
    }
    for (const Point p : wanted.taken) keep_clear_of(p);
    for (const Point p : wanted.props) keep_clear_of(p);
    if (wanted.layout != nullptr) keep_off(*wanted.layout);
  }

  /// A tile that fits, if there is one.
  std::optional<Point> draw() {
    if (area_.empty()) return std::nullopt;
    for (int misses = 0; !listed_; ++misses) {
      const Point p = rng_.point_in(area_);
      if (suits(p) && is_free(p)) return p;
      if (misses == patience) list_what_is_left();
    }
    while (!left_.empty()) {
      Point& slot = left_[rng_.below(left_.size())];
      const Point p = slot;
      slot = left_.pop_back();
      if (is_free(p)) return p;
    }
    return std::nullopt;
  }

  /// Later draws allow for a thing on this tile.
  void occupy(Point p) {
    assert(area_.contains(p) && !is_crowded(p));
    wanted_.body == 1 ? keep_clear_of(p) : keep_clear_of_body(p);
    if (wanted_.solid) props_->add(p, Thing::prop);
  }

 private:
  using Thing = typename PropMap<G>::Thing;

  /// The misses in a row after which the tiles that fit are listed.
  static constexpr int patience = 128;

  void require_valid(const char* who) const {
    const Size size = size_of(grid_);
    require_possible(size);
    Requirements(who)
        .at_least("min_steps", wanted_.min_steps, 0)
        .at_least("max_steps", wanted_.max_steps, wanted_.min_steps, " (min_steps)")
        .at_least("apart", wanted_.apart, 1)
        .within("body", wanted_.body, 1, max_body)
        .that(!wanted_.solid || wanted_.body == 1, "a solid thing must have a body of 1")
        .that(wanted_.from || (wanted_.min_steps <= 1 && !wanted_.max_steps),
              "min_steps and max_steps need `from`, the tile to count from")
        .enforce();
    if (wanted_.from) require_start(who, grid_, *wanted_.from, wanted_.cross);
    for (const Point p : wanted_.taken) require_inside(who, p, size);
    for (const Point p : wanted_.props) require_inside(who, p, size);
    if (wanted_.layout == nullptr) return;
    for_each_destination(*wanted_.layout, [&](Point p) { require_inside(who, p, size); });
    for_each_gate(*wanted_.layout, [&](Point p) { require_inside(who, p, size); });
  }

  [[nodiscard]] Rect area_in_range() const {
    if (!wanted_.max_steps) return bounds_of(grid_);
    return surroundings({wanted_.from->x, wanted_.from->y, 1, 1},
                        std::int64_t{*wanted_.max_steps} + wanted_.body - 1, bounds_of(grid_));
  }

  /// The side of the large body that solid things must leave a way for, or 0 if there is none.
  [[nodiscard]] int way_margin() const noexcept {
    const int side =
        wanted_.solid && wanted_.layout != nullptr ? wanted_.layout->structure.body : 1;
    return side > 1 ? smaller(side, max_body) : 0;
  }

  [[nodiscard]] Rect area_to_search() const {
    const Rect area = area_in_range();
    if (!wanted_.in) return area;
    // Not `intersection`, since the far edges of the caller's rectangle may not fit an int.
    const Rect in = *wanted_.in;
    const auto overlap = [](int from, int end, std::int64_t other_end) {
      return static_cast<int>(
          larger<std::int64_t>(smaller<std::int64_t>(end, other_end) - from, 0));
    };
    const int x = larger(area.x, in.x);
    const int y = larger(area.y, in.y);
    return {x, y, overlap(x, area.right(), std::int64_t{in.x} + in.width),
            overlap(y, area.bottom(), std::int64_t{in.y} + in.height)};
  }

  /// The conditions that do not change as things are placed.
  [[nodiscard]] bool suits(Point p) const {
    return wanted_.on(p, grid_.get(p)) &&
           (!wanted_.from || steps_.at(p).value_or(-1) >= wanted_.min_steps) &&
           (wanted_.hidden_from == nullptr || !wanted_.hidden_from->contains(p));
  }

  [[nodiscard]] bool is_crowded(Point p) const noexcept {
    return !crowded_.empty() && crowded_[index_of(p)] != 0;
  }

  [[nodiscard]] bool is_free(Point p) {
    return !is_crowded(p) && (!wanted_.solid || props_->has_room_at(p)) &&
           (!has_bodies_ || suits_bodies(p));
  }

  /// A large thing fits with all its tiles, and a solid one leaves a wide way round it.
  [[nodiscard]] DELVEKIT_NOINLINE bool suits_bodies(Point p) const {
    if (wanted_.solid) {
      const auto is_open = [&](Point it) {
        return size_of(grid_).contains(it) && props_->is_open(it);
      };
      return !is_open(p) || body_can_go_round(p, way_margin(), is_open);
    }
    const Rect body = body_at(p, wanted_.body);
    return area_.contains(body) && all_tiles(body, [&](Point tile) {
             return !is_crowded(tile) && wanted_.on(tile, grid_.get(tile)) &&
                    (wanted_.hidden_from == nullptr || !wanted_.hidden_from->contains(tile));
           });
  }

  void list_what_is_left() {
    listed_ = true;
    for (Point p = area_.origin(); p.y < area_.bottom(); ++p.y) {
      for (p.x = area_.x; p.x < area_.right(); ++p.x) {
        if (!is_crowded(p) && suits(p) && is_free(p)) left_.push_back(p);
      }
    }
  }

  /// With every side of every lock left open and every zone whole, the locks play as they did.
  void keep_off(const Layout& level) {
    for_each_destination(level, [&](Point p) {
      reserve(p);
      if (wanted_.solid) props_->add(p, Thing::landmark);
      reserve_round(p, way_margin() - 1);
    });
    for_each_gate(level, [&](Point p) {
      reserve(p);
      if (!wanted_.solid) return;
      props_->add(p, Thing::lock);
      for (const Direction side : directions) reserve(p + offset(side));
      reserve_round(p, way_margin());
    });
  }

  void prepare_crowded() {
    if (!crowded_.empty()) return;
    crowded_.resize(area_.area());
    crowded_.fill_bytes(0);
  }

  /// Rules out one tile, whatever `apart` is.
  void reserve(Point p) {
    if (!area_.contains(p)) return;
    prepare_crowded();
    crowded_[index_of(p)] = 1;
  }

  /// The space that a large body needs there.
  void reserve_round(Point p, int reach) {
    if (reach <= 0) return;
    for_each_point(Rect{p.x, p.y, 1, 1}.grown(reach), [&](Point tile) { reserve(tile); });
  }

  DELVEKIT_NOINLINE void keep_clear_of_body(Point p) {
    for_each_point(body_at(p, wanted_.body), [&](Point tile) { keep_clear_of(tile); });
  }

  void keep_clear_of(Point thing) {
    if (wanted_.apart == 1) return reserve(thing);
    prepare_crowded();
    const Rect box = surroundings({thing.x, thing.y, 1, 1}, wanted_.apart - 1, bounds_of(grid_))
                         .intersection(area_);
    const std::int64_t circle = squared(wanted_.apart);
    // The circle's half width changes little from row to row.
    int half = 0;
    for (int y = box.y; y < box.bottom() && box.width > 0; ++y) {
      const auto is_near = [&](int x) { return squared(Point{x, y - thing.y}) < circle; };
      const int most = larger(thing.x - box.x, box.right() - 1 - thing.x);
      while (half < most && is_near(half + 1)) ++half;
      while (!is_near(half)) --half;
      const int first = larger(box.x - thing.x, -half);
      const int last = smaller(box.right() - 1 - thing.x, half);
      if (first > last) continue;
      std::memset(&crowded_[index_of({thing.x + first, y})], 1,
                  static_cast<std::size_t>(last - first) + 1);
    }
  }

  [[nodiscard]] int index_of(Point p) const noexcept {
    return (p.y - area_.y) * area_.width + (p.x - area_.x);
  }

  const G& grid_;
  const Placement& wanted_;
  Rng rng_;
  Rect area_;
  DistanceMap steps_;
  std::optional<PropMap<G>> props_;
  /// For each tile of the area, whether it is reserved or too close to a thing. Empty if none is.
  Buffer<std::uint8_t> crowded_;
  bool has_bodies_ = false;
  bool listed_ = false;
  Buffer<Point> left_;
};

}  // namespace detail

/// A random tile that meets the conditions, or nothing if none does. It takes exactly four draws
/// from `engine`. Bad options raise Error before the engine is touched.
template <ReadableGrid G, Engine E>
[[nodiscard]] std::optional<Point> random_tile(const G& grid, E&& engine,
                                               const Placement& wanted = {}, Arena arena = {}) {
  return detail::TilePicker<G>("random_tile", grid, engine, wanted, arena).draw();
}

/// `count` different tiles, each chosen as `random_tile` would with the earlier ones in place.
/// The list is shorter only if no further tile fits. Steps are counted once, before any is placed.
template <ReadableGrid G, Engine E>
[[nodiscard]] List<Point> random_tiles(const G& grid, E&& engine, int count,
                                       const Placement& wanted = {}, Arena arena = {}) {
  Requirements("random_tiles").at_least("count", count, 0).enforce();
  detail::TilePicker<G> placer("random_tiles", grid, engine, wanted, arena);
  List<Point> chosen(arena);
  for (; count > 0; --count) {
    const std::optional<Point> p = placer.draw();
    if (!p) break;
    placer.occupy(*p);
    chosen.push_back(*p);
  }
  return chosen;
}

}  // namespace delvekit
