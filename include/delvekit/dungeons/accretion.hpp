// Accretion grows a level room by room, from rooms of many shapes.
//
//     ####################
//     ###...#####....#####     Draw a room aside, and try it at some of the places where a way
//     could
//     #.......+,+......###     leave what is built. Repeat until no such place is left. Then join
//     #.......###..#.....#     rooms that lie close together but are a long walk apart.
//     ###...#####.......##
//     ####+########.######     Time is linear in the map; scratch is about 5 bytes a tile.
//     ##.....,,,,,,,######     The idea is that of Brian Walker's Brogue.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <delvekit/generate.hpp>
#include <delvekit/passes/connect.hpp>
#include <delvekit/passes/survey.hpp>

#include "detail/room_builder.hpp"
#include "detail/room_graph.hpp"
#include "room_shapes.hpp"

namespace delvekit {

/// Rooms of a kind, built or natural, tend to lie together. Water, lava and holes that are on the
/// canvas already stay: rooms end at their shores, and bridges cross them.
struct Accretion {
  RoomShapes shapes{};
  /// The shortest and the longest side of the rectangle round a room, from 3 to 60.
  int min_room = 4;
  int max_room = 21;
  /// The chance that a room lies at the end of a corridor, and not right behind a wall.
  double corridor_chance = 0.3;
  /// The longest corridor.
  int max_corridor = 7;
  /// The chance of a door where a way enters a built room.
  double door_chance = 0.6;
  /// How many further ways to add, as a share of the rooms. At 0 they form a tree.
  double loop_share = 0.3;
  /// The chance that such a way may be a bridge.
  double bridge_chance = 0.5;

  [[nodiscard]] Problem validate(Size size) const {
    Requirements all("Accretion");
    return shapes.require(all)
        .within("min_room", min_room, 3, DrawnShape::longest)
        .within("max_room", max_room, min_room, DrawnShape::longest)
        .chance("corridor_chance", corridor_chance)
        .within("max_corridor", max_corridor, 3, 60)
        .chance("door_chance", door_chance)
        .chance("loop_share", loop_share)
        .chance("bridge_chance", bridge_chance)
        .fits(size, min_room + std::int64_t{2}, " for this min_room")
        .problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const;
};

namespace detail {

/// Lists as `outside` what a wrapper will cut from the level, so that nothing is built there.
inline void keep_to_cut(const Canvas& canvas) {
  const Context* const context = canvas.context();
  List<Rect>& outside = canvas.layout().outside;
  if (context == nullptr || context->cut_to == nullptr || !outside.empty()) return;
  list_parts(
      canvas.interior(),
      [&](Point p) { return context->cut_to->at(p + context->cut_origin) != Use::none; }, outside);
}

template <AnyCanvas C>
class RoomGrower {
 public:
  RoomGrower(C& canvas, const Accretion& options)
      : canvas_(canvas),
        options_(options),
        rng_(canvas.rng()),
        builder_(canvas),
        stamps_(options.shapes, rng_, canvas.arena()),
        stamp_(canvas.arena()),
        graph_(canvas.arena()),
        sites_(canvas.arena()),
        spent_(canvas.arena()),
        natural_(canvas.arena()),
        owners_(canvas.size().area(), canvas.arena()) {}

  void grow() {
    canvas_.phase("rooms");
    // One great room seeds the level. Others seed what it cannot reach, as behind the neck of a
    // mask.
    for (int tries = 0; tries < 24 && natural_.empty(); ++tries)
      found_room(canvas_.interior(), options_.max_room * (24 - tries) / 24);
    spread();
    const Rect inside = canvas_.interior();
    for (int y = inside.y; y < inside.bottom(); y += plot) {
      for (int x = inside.x; x < inside.right(); x += plot) {
        const Rect area = Rect{x, y, plot, plot}.intersection(inside);
        if (is_vacant(area)) found_room(area, plot);
        spread();
      }
    }
    if (natural_.empty()) found_last_resort();
  }

  /// Where only a thin wall parts a room from a lake, it falls in, and opens a view.
  void open_shores() {
    for (const Site& site : spent_) {
      for (const int side : {1, -1}) {
        Mouth mouth = site.mouth;
        if (side < 0) mouth.at = mouth.at - mouth.aside();
        while (builder_.flood_thin_wall(mouth)) mouth.at = mouth.at + mouth.aside() * side;
      }
    }
    canvas_.step();
  }

  /// The ways that save the most rooms come first.
  void add_loops() {
    canvas_.phase("loops");
    rng_.shuffle(spent_);
    auto wanted = static_cast<int>(share_of(natural_.size(), options_.loop_share));
    Buffer<Shortcut> shortcuts(canvas_.arena());
    for (const Site& site : spent_) {
      const int length = measure_shortcut(site.mouth);
      if (length != 0) shortcuts.push_back({site, length, longest_loop});
    }
    for (const int least : {longest_loop, 6, 5, 4, 3}) {
      for (Shortcut& it : shortcuts) {
        if (it.hops < least || (wanted == 0 && graph_.pieces() == 1)) continue;
        const int to = owner(it.site.mouth.ahead(it.length + 1));
        const bool is_needed = graph_.are_apart(it.site.room, to);
        if (!is_needed &&
            (wanted == 0 || (it.hops = graph_.hops(it.site.room, to, longest_loop)) < least))
          continue;
        it.hops = 0;
        if (!is_needed && is_bridge(it) && !rng_.chance(options_.bridge_chance)) continue;
        if (measure_shortcut(it.site.mouth) != it.length) continue;
        join(it.site, it.length, to);
        wanted -= is_needed ? 0 : 1;
      }
    }
  }

  [[nodiscard]] bool is_whole() const noexcept { return graph_.pieces() == 1; }

 private:
  /// How many sites a stamp is tried at, and how many stamps a site is tried with.
  static constexpr int tries_per_stamp = 16;
  static constexpr int tries_per_site = 5;
  /// The side of the squares in which unreached rock is looked for.
  static constexpr int plot = 7;
  /// In rooms. Longer loops are as good as one another.
  static constexpr int longest_loop = 8;
  static constexpr int longest_bridge = 16;

  /// A mouth of a room that is built.
  struct Site {
    Mouth mouth;
    int room = 0;
    int tries_left = tries_per_site;
  };
  struct Shortcut {
    Site site;
    int length;
    /// No more ways than this lie between its ends.
    int hops;
  };

  int& owner(Point p) noexcept { return owners_[std::int64_t{p.y} * canvas_.width() + p.x]; }

  void spread() {
    while (!sites_.empty()) {
      const int shape = stamps_.choose();
      draw_stamp(shape, draw_length(shape));
      for (int tries = 0; tries < tries_per_stamp && !sites_.empty(); ++tries) {
        Site& place = sites_[rng_.below(sites_.size())];
        if (natural_[place.room] != stamp_.is_natural && rng_.below(4) != 0) continue;
        const Site site = place;
        if (--place.tries_left == 0 || !builder_.can_dig(site.mouth.ahead(1), site.mouth.aside()) ||
            !builder_.has_space(site.mouth.ahead(2))) {
          spent_.push_back(site);
          place = sites_.pop_back();
        }
        if (attach(site)) break;
      }
    }
  }

  /// Most rooms are in the lower half of the range of sizes.
  int draw_length(int shape) noexcept {
    const int spare = options_.max_room - options_.min_room;
    if (StampMaker::is_large(shape))
      return options_.min_room + rng_.between(spare * 2 / 5, spare * 4 / 5);
    return options_.min_room + rng_.between(shape == StampMaker::blob ? spare / 6 : 0, spare / 2);
  }

  void draw_stamp(int shape, int length) {
    const int least = options_.min_room;
    const bool large = StampMaker::is_large(shape);
    const int breadth = rng_.between(larger(least, large ? length / 2 : length * 2 / 3),
                                     larger(least, large ? length * 2 / 3 : length));
    // Most rooms lie the way that the map does. A built one may take one tile more, to be odd.
    const Rect inside = canvas_.interior();
    const bool wide =
        rng_.below(4) != 0 ? inside.width >= inside.height : inside.width < inside.height;
    const auto side = [&](int wanted, int room) {
      const int most = smaller(options_.max_room, larger(least, room * 2 / 3));
      return smaller(shape == StampMaker::boxes || wanted >= most ? wanted : wanted | 1, most);
    };
    stamps_.draw(stamp_, shape,
                 {side(wide ? length : breadth, inside.width),
                  side(wide ? breadth : length, inside.height)});
    for (Entries& entries : entries_) entries.count = -1;
  }

  /// The stamp's mouths that face this way. They are found when first asked for.
  Slice<const Point> entries(Direction way) {
    Entries& found = entries_[static_cast<std::size_t>(way)];
    if (found.count < 0) {
      found.count = 0;
      for_each_mouth(stamp_, way, [&](Mouth mouth) {
        if (found.count < Entries::most)
          found.tiles[static_cast<std::size_t>(found.count++)] = mouth.at;
      });
    }
    return {found.tiles.data(), static_cast<std::size_t>(found.count)};
  }

  bool attach(const Site& site) {
    const Mouth mouth = site.mouth;
    const int wanted =
        rng_.chance(options_.corridor_chance) ? rng_.between(3, options_.max_corridor) : 1;
    int length = 0;
    while (length < wanted && builder_.can_dig(mouth.ahead(length + 1), mouth.aside()) &&
           !builder_.is_gap(mouth.ahead(length + 1)))
      ++length;
    if (length == 0) return false;
    for (const Point entry : entries(opposite(mouth.way))) {
      const Point shift = mouth.ahead(length + 1) - entry;
      if (!builder_.fit(stamp_, shift, entry)) continue;
      join(site, length, add_room(shift));
      return true;
    }
    return false;
  }

  /// Tries to build a room that is joined to nothing, with its middle in this area.
  void found_room(Rect area, int length) {
    int shape = stamps_.choose();
    for (int tries = 0; tries < 4 && length > 2 * plot && !StampMaker::is_large(shape) &&
                        shape != StampMaker::circle;
         ++tries)
      shape = stamps_.choose();
    draw_stamp(shape, larger(options_.min_room, smaller(length, options_.max_room)));
    const Slice<const Point> tiles = entries(Direction::north);
    for (int tries = 0; tries < 8 && !tiles.empty(); ++tries) {
      const Point shift = rng_.point_in(area) - stamp_.box.center();
      if (!builder_.fit(stamp_, shift, tiles.front())) continue;
      add_room(shift);
      return canvas_.step();
    }
  }

  [[nodiscard]] bool is_vacant(Rect area) const noexcept {
    return area.area() * 2 > plot * plot &&
           all_tiles(area, [&](Point p) { return builder_.has_space(p) && !builder_.is_gap(p); });
  }

  /// Where no shape fits, the level is the largest rectangle that does, or else its middle tile.
  void found_last_resort() {
    Rect room = largest_rect(
        canvas_.interior(), {1, 1}, [&](Point p) { return builder_.has_space(p); },
        canvas_.arena());
    if (room.empty()) room = {canvas_.width() / 2, canvas_.height() / 2, 1, 1};
    canvas_.fill(room, Tile::floor);
    canvas_.layout().rooms.push_back({room});
    graph_.add_room();
  }

  int add_room(Point shift) {
    const int number = graph_.add_room();
    natural_.push_back(stamp_.is_natural);
    for_each_tile(canvas_.layout(), builder_.build(stamp_, shift),
                  [&](Point p) { owner(p) = number; });
    for (const Direction way : directions) {
      for_each_mouth(stamp_, way, [&](Mouth mouth) {
        mouth.at = mouth.at + shift;
        (builder_.has_space(mouth.ahead(2)) ? sites_ : spent_).push_back({mouth, number});
      });
    }
    return number;
  }

  /// Digs the way from a site to a room. Between natural rooms it is floor, and may be wider.
  void join(const Site& site, int length, int room) {
    const Mouth mouth = site.mouth;
    const bool is_natural = natural_[site.room] && natural_[room];
    dig(mouth, length, is_natural ? Tile::floor : Tile::corridor, room);
    if (is_natural) widen(mouth, length, room);
    const auto hang = [&](int n, int beyond, bool natural) {
      if (natural || canvas_.get(mouth.ahead(beyond)) != Tile::floor ||
          !rng_.chance(options_.door_chance))
        return false;
      builder_.hang_door(mouth.ahead(n), Tile::door);
      return true;
    };
    if (!hang(1, 0, natural_[site.room])) hang(length, length + 1, natural_[room]);
    graph_.join(site.room, room);
    canvas_.step();
  }

  void dig(Mouth from, int length, Tile kind, int room) {
    builder_.dig(from, length, kind);
    for (int n = 1; n <= length; ++n) owner(from.ahead(n)) = room;
  }

  /// A longer way gains a tile on one side and then on the other, and so seems to wind.
  void widen(Mouth mouth, int length, int room) {
    if (!rng_.chance(0.625)) return;
    const Point aside = mouth.aside() * (1 - 2 * rng_.below(2));
    for (int n = 1; n <= length; ++n) {
      for (const int side : {1, -1}) {
        const Point p = mouth.ahead(n) + aside * side;
        const bool is_wanted = side == 1 ? 2 * n <= length + 2 : 2 * n >= length + 1;
        if (is_wanted && builder_.can_widen(p, aside * side))
          dig({p - offset(mouth.way), mouth.way}, 1, Tile::floor, room);
      }
    }
  }

  /// The length of the straight way from this mouth to other floor; 0 if there is none.
  int measure_shortcut(Mouth mouth) const noexcept {
    int length = 0;
    int rock = 0;
    int ashore = 0;  // a bridge should not run along the shore
    while (builder_.can_dig(mouth.ahead(length + 1), mouth.aside())) {
      const Point p = mouth.ahead(++length);
      const int gaps =
          int{builder_.is_gap(p - mouth.aside())} + int{builder_.is_gap(p + mouth.aside())};
      rock += builder_.is_gap(p) ? 0 : 1;
      ashore += builder_.is_gap(p) && gaps < 2 ? 1 : 0;
      if (rock > options_.max_corridor || length - rock > longest_bridge || ashore > 3) return 0;
    }
    return (Tile::floor | Tile::corridor).contains(canvas_.get(mouth.ahead(length + 1))) ? length
                                                                                         : 0;
  }

  [[nodiscard]] bool is_bridge(const Shortcut& it) const noexcept {
    const Mouth mouth = it.site.mouth;
    return !all_tiles(Rect::spanning(mouth.ahead(1), mouth.ahead(it.length)),
                      [&](Point p) { return !builder_.is_gap(p); });
  }

  struct Entries {
    static constexpr int most = 4;

    std::array<Point, most> tiles{};
    int count = 0;
  };

  C& canvas_;
  const Accretion& options_;
  Rng& rng_;
  RoomBuilder<C> builder_;
  StampMaker stamps_;
  Stamp stamp_;
  std::array<Entries, 4> entries_{};
  RoomGraph graph_;
  /// The sites that are still to be tried, and those that are left for loops.
  Buffer<Site> sites_;
  Buffer<Site> spent_;
  /// For each room.
  Buffer<bool> natural_;
  /// The room of each walkable tile. A way counts as the room that it leads to.
  Buffer<int> owners_;
};

/// All of Accretion but the survey of its doors and links.
template <AnyCanvas C>
void accrete(C& canvas, const Accretion& options) {
  Layout& level = canvas.layout();
  keep_to_cut(canvas.unwatched());
  RoomGrower<C> grower(canvas, options);
  grower.grow();
  grower.open_shores();
  grower.add_loops();
  level.start = level.rooms.front().bounds.center();
  level.structure = {.kind = LevelKind::rooms};
  // This fails only for an area in several pieces, which the wrapper that gave it joins.
  if (!grower.is_whole()) Connect{.doors = options.door_chance > 0}.apply(canvas);
}

}  // namespace detail

template <AnyCanvas C>
void Accretion::carve(C& canvas) const {
  detail::accrete(canvas, *this);
  survey(canvas, canvas.layout());
}

}  // namespace delvekit
