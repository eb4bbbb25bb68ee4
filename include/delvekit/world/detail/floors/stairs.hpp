// Makes a level that suits two stairs whose places are planned already.
//
// Levels are made until one suits them. What is only a wish, such as a stair in a room, is given up
// after some tries. What is a promise is not: if no level keeps it, the stair moves.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <optional>

#include <delvekit/generate.hpp>
#include <delvekit/passes/connect.hpp>
#include <delvekit/query/structure_of.hpp>
#include <delvekit/world/detail/reach.hpp>
#include <delvekit/world/detail/retry.hpp>

#include "landings.hpp"
#include "stair_places.hpp"

namespace delvekit::detail {

/// It stands in for the first step of a recipe. So the stairs are in before the passes, which keep
/// them open, and Locks starts where the player does.
class Stairs final : public FirstStep {
 public:
  Stairs(Point up, Point down) noexcept : planned_{up, down}, stairs_(planned_) {}

  /// Where they went in the last level.
  [[nodiscard]] Point up() const noexcept { return stairs_[0]; }
  [[nodiscard]] Point down() const noexcept { return stairs_[1]; }

  /// The canvas has a context whose first step this is. A recipe calls back here with its own first
  /// step, once for each level of nesting.
  Problem run(GeneratorRef generator, Canvas& canvas) override {
    Context& context = *canvas.context();
    const bool outer_will_retry = context.will_retry;
    int wishes = 0;
    for (int tries = 1, failures = 0;; ++tries, clear(canvas)) {
      are_in_ = was_forced_ = false;
      context.will_retry = failures < most_tries;
      const Problem problem = generator(canvas);
      context.will_retry = outer_will_retry;
      if (problem && (hopeless_ || ++failures > most_tries)) return give_up(problem);
      if (problem) continue;
      const bool last = tries >= most_tries_for_promises;
      if (was_forced_ && !last) continue;
      if (are_in_) return dig(canvas);  // in case a user's pass has built on them

      if (Problem refusal = plan(canvas)) return give_up(refusal);
      if (tries < most_tries_for_exact && aims_again(canvas)) continue;
      if (tries < most_tries && !grants_wishes(canvas, wishes)) continue;
      if (!has_place(canvas)) {
        if (!last) continue;
        if (Problem refusal = move_to_open_tiles(canvas)) return refusal;
      }
      if (Problem barred = put_in(canvas, last)) {
        if (!last) continue;
        return barred;
      }
      return std::nullopt;
    }
  }

  Problem finish(Canvas& canvas) override {
    Layout& level = canvas.layout();
    if (are_in_ && level.marker("up") == up() && level.marker("down") == down()) {
      if (is_drawn_[0] && !level.entrance) level.start = up();
      return std::nullopt;
    }
    if (Problem refusal = plan(canvas)) return refusal;
    was_forced_ = !has_place(canvas);
    if (Problem refusal = was_forced_ ? move_to_open_tiles(canvas) : std::nullopt) return refusal;
    return put_in(canvas, true);
  }

 private:
  static constexpr std::array names{"up", "down"};
  static constexpr int most_tries_for_promises = 200;
  static constexpr int most_tries_for_exact = 8;
  /// After this many dungeons a stair need not be in a room, and among prefabs it need then not
  /// spare the walls of one.
  static constexpr int most_wishes_for_rooms = 16;
  static constexpr int most_wishes_for_walls = 19;

  /// Each recipe further out would otherwise repeat all these tries.
  Problem give_up(const Problem& problem) noexcept {
    hopeless_ = true;
    return problem;
  }

  static Error no_place() noexcept {
    return Error("Floors: the mask, kept tiles and prefabs leave no place for two stairs");
  }

  /// A marker with a stair's name is that stair. Any other moves out of what is there whatever the
  /// seed, and floors of one shape agree on where to.
  Problem plan(const Canvas& canvas) {
    Layout& level = canvas.layout();
    level.structure = structure_of(canvas, level);
    for (std::size_t i = 0; i < 2; ++i) {
      const std::optional<Point> drawn = level.marker(names[i]);
      if (drawn && !canvas.interior().contains(*drawn))
        return Error("Floors: the marker \"", names[i], "\" is not inside the border");
      if (!drawn && level.structure.exact)
        return Error("Floors: nothing is dug in an exact level, so it needs a marker \"", names[i],
                     "\"");
      is_drawn_[i] = drawn.has_value();
      stairs_[i] = drawn.value_or(planned_[i]);
    }
    return move_out_of_fixed(canvas, stairs_, is_drawn_);
  }

  static Problem move_out_of_fixed(const Canvas& canvas, std::array<Point, 2>& stairs,
                                   std::array<bool, 2> stays) {
    const Layout& level = canvas.layout();
    if (level.outside.empty() && level.kept.empty() && level.prefabs.empty()) return std::nullopt;
    const StairPlaces places(canvas, StairPlaces::Avoid::lasting);
    for (std::size_t i = 0; i < 2; ++i) {
      if (stays[i] || places.allows(stairs[i])) continue;
      const std::optional<Point> moved =
          places.nearest(stairs[i], [&](Point p) { return p != stairs[1 - i]; });
      if (!moved) return no_place();
      stairs[i] = *moved;
    }
    return std::nullopt;
  }

  /// An exact level puts its own stairs where they are planned. Only a finished one shows where its
  /// mask moves them to, so the next is told. False if this one has them there.
  [[nodiscard]] bool aims_again(const Canvas& canvas) const {
    std::array<Point, 2> aim = planned_;
    if (!canvas.layout().structure.exact || move_out_of_fixed(canvas, aim, {})) return false;
    canvas.context()->planned_up = aim[0];
    canvas.context()->planned_down = aim[1];
    return aim != stairs_;
  }

  /// `wishes` counts the dungeons that were judged. The longer it takes, the less is asked.
  bool grants_wishes(const Canvas& canvas, int& wishes) const {
    const Layout& level = canvas.layout();
    const auto is_free = [&](Point stair, Point /*other*/) { return !covers(level.kept, stair); };
    if (!holds_for_planned(is_free)) return false;
    if (is_dungeon(level) && ++wishes <= most_wishes_for_rooms)
      return holds_for_planned([&](Point p, Point other) { return has_room(canvas, p, other); });
    return (wishes > most_wishes_for_walls && !level.kept.empty()) ||
           holds_for_planned([&](Point p, Point /*other*/) { return spares_walls(canvas, p); });
  }

  /// Whether `test(stair, other)` passes for each stair that is not the level's own marker.
  template <std::predicate<Point, Point> Test>
  [[nodiscard]] bool holds_for_planned(Test test) const {
    return (is_drawn_[0] || test(up(), down())) && (is_drawn_[1] || test(down(), up()));
  }

  static bool is_dungeon(const Layout& level) noexcept {
    return has_rooms(level) && level.structure.kind != LevelKind::maze;
  }

  /// Whether both are clear of all that a stair keeps out of, and spoil no maze or room.
  [[nodiscard]] bool has_place(const Canvas& canvas) const {
    if (!holds_for_planned([&](Point p, Point /*other*/) { return !spoils(canvas, p); }))
      return false;
    if (!StairPlaces::matter_in(canvas.layout())) return true;
    const StairPlaces places(canvas, StairPlaces::Avoid::all);
    return holds_for_planned([&](Point p, Point /*other*/) { return places.allows(p); });
  }

  static bool spoils(const Canvas& canvas, Point stair) noexcept {
    return makes_loop(canvas, stair) || breaks_room(canvas, stair);
  }

  /// A tunnel from a pillar or a pool could leave its room in pieces.
  static bool breaks_room(const Canvas& canvas, Point stair) noexcept {
    if (is_walkable(canvas.get(stair))) return false;
    const Layout& level = canvas.layout();
    const int room = level.room_at(stair);
    return room != no_room && level.rooms[static_cast<std::size_t>(room)].parts != 0;
  }

  /// A Scaled maze may have a wall where the stair is, with only one tile between two passages.
  static bool makes_loop(const Canvas& canvas, Point stair) noexcept {
    const Structure& made = canvas.layout().structure;
    if (made.kind != LevelKind::maze || made.loops || made.wall > 1 ||
        is_walkable(canvas.get(stair)))
      return false;
    const Surroundings around(canvas.tile_memory(), stair);
    return around.exits() != 1 && !around.one_arc() && !around.none_open();
  }

  /// Off the corner of a Scaled maze `makes_loop` holds for every level, but a stub will get there.
  static bool is_at_corner(const Canvas& canvas, Point stair) noexcept {
    int open = 0;
    for_each_point(Rect{stair.x, stair.y, 1, 1}.grown(1),
                   [&](Point p) { open += is_walkable(canvas.get(p)) ? 1 : 0; });
    return open == 1 && !breaks_room(canvas, stair);
  }

  /// The last resort, for a level that is crowded with prefabs.
  Problem move_to_open_tiles(const Canvas& canvas) {
    const StairPlaces places(canvas, StairPlaces::Avoid::all);
    for (std::size_t i = 0; i < 2; ++i) {
      const bool suits = !spoils(canvas, stairs_[i]) || is_at_corner(canvas, stairs_[i]);
      if (is_drawn_[i] || (suits && places.allows(stairs_[i]))) continue;
      const std::optional<Point> moved = places.nearest(
          stairs_[i], [&](Point p) { return p != stairs_[1 - i] && !spoils(canvas, p); });
      if (!moved) return no_place();
      stairs_[i] = *moved;
    }
    return std::nullopt;
  }

  /// Digs to the stairs and lists them in the layout. If `last`, they move rather than fail.
  Problem put_in(Canvas& canvas, bool last) {
    Layout& level = canvas.layout();
    if (level.structure.exact) {
      level.start = up();
      are_in_ = true;
      return std::nullopt;
    }
    if (has_gates(level)) {
      if (Problem problem = fit_to_locks(canvas, last)) return problem;
    } else {
      if (Problem problem = build_landings(canvas)) return problem;
      if (Problem problem = dig(canvas)) return problem;
    }
    if (!level.entrance || has_gates(level)) level.start = up();
    for (std::size_t i = 0; i < 2; ++i) {
      if (!is_drawn_[i]) level.markers.push_back({names[i], stairs_[i]});
    }
    const Mend& mend = canvas.context()->mend;
    mend_after_digging(canvas, mend);
    if (mend.run != nullptr) recount_structure(canvas, level);  // it may have made a loop
    are_in_ = true;
    return std::nullopt;
  }

  /// A generator of the game's may place locks itself. They hold only for a player who arrives in
  /// the zone of its start, and only if nothing is dug round them.
  Problem fit_to_locks(Canvas& canvas, bool last) {
    const Point start = canvas.layout().start;
    const auto zones_now = [&] {
      return regions(with_locks_shut(canvas), walkable, canvas.arena());
    };
    if (!last) {
      const int before = zones_now().count();
      if (Problem problem = build_landings(canvas)) return problem;
      if (Problem problem = dig(canvas)) return problem;
      const Regions zones = zones_now();
      return zones.count() == before && zones.connected(start, up()) ? std::nullopt
                                                                     : Problem(no_place());
    }
    const Regions zones = zones_now();
    const StairPlaces places(canvas, StairPlaces::Avoid::all);
    for (std::size_t i = 0; i < 2; ++i) {
      if (is_drawn_[i]) {
        if (i == 0 && !zones.connected(start, up()))
          return Error("Floors: the generator's locks lie between its start and its marker \"up\"");
        continue;
      }
      const std::optional<Point> moved = places.nearest(stairs_[i], [&](Point p) {
        return firm_tiles.contains(canvas.get(p)) &&
               (i == 0 ? zones.connected(start, p) : p != up());
      });
      if (!moved) return no_place();
      stairs_[i] = *moved;
    }
    return std::nullopt;
  }

  Problem build_landings(Canvas& canvas) const {
    Layout& level = canvas.layout();
    if (!is_dungeon(level)) return std::nullopt;
    const std::size_t before = level.rooms.size();
    for (std::size_t i = 0; i < 2; ++i) {
      const Rect room = landing_for(canvas, stairs_[i], stairs_[1 - i]);
      if (room.empty()) continue;
      level.rooms.push_back({room});
      canvas.fill(room, Tile::floor);
    }
    if (level.rooms.size() == before) return std::nullopt;
    if (Connect{}.apply(canvas)) return no_way_to(level.rooms.back().bounds.center());
    survey(canvas, level);
    return std::nullopt;
  }

  Problem dig(Canvas& canvas) const {
    Layout& level = canvas.layout();
    if (!is_walkable(canvas.get(up())) || !is_walkable(canvas.get(down()))) {
      const std::optional<Point> barred =
          reach(canvas, stairs_, {.roughness = is_ragged(canvas) ? 0.5 : 0});
      if (barred) return no_way_to(*barred);
      recount_structure(canvas, level);
    }
    for (const Point p : stairs_) {
      if (firm_tiles.contains(canvas.get(p))) continue;
      if (covers(level.kept, p)) return no_way_to(p);
      canvas.set(p, is_door(canvas.get(p)) ? Tile::corridor : Tile::floor);
      survey(canvas, level);
    }
    assert(is_walkable(canvas.get(up())) && is_walkable(canvas.get(down())));
    return std::nullopt;
  }

  /// Whether tunnels should wander: in a cave, unless it is a patch in what is mostly maze. A cave
  /// has as many open posts as cells.
  static bool is_ragged(const Canvas& canvas) {
    const Layout& level = canvas.layout();
    if (level.structure.kind != LevelKind::cave || has_rooms(level)) return false;
    const Census census = take_census(canvas, canvas.arena());
    return 3 * census.posts > census.cells;
  }

  static Error no_way_to(Point stair) noexcept {
    return Error("Floors: kept tiles bar the way to the stairs at ", stair,
                 "; set stairs_area to a part of the map that is free");
  }

  std::array<Point, 2> planned_;
  std::array<Point, 2> stairs_;
  /// Whether each is a marker that came with the level.
  std::array<bool, 2> is_drawn_{};
  /// Whether the level that is being made has them yet.
  bool are_in_ = false;
  /// Whether `finish` had to move them, so that another level would be better.
  bool was_forced_ = false;
  bool hopeless_ = false;
};

/// A generator, and the stairs to put in its level.
template <Algorithm A>
struct WithStairs {
  const A& generator;
  Stairs& stairs;
  int number;

  [[nodiscard]] Problem validate(Size size) const { return delvekit::validate(size, generator); }

  Problem carve(Canvas& canvas) const {
    Context context{.first_step = &stairs,
                    .planned_up = stairs.up(),
                    .planned_down = stairs.down(),
                    .depth = number};
    Canvas floor(canvas.tile_memory(), canvas.size(), canvas.rng(), canvas.layout(), nullptr,
                 &context);
    return stairs.run(GeneratorRef(generator), floor);
  }
};

}  // namespace delvekit::detail
