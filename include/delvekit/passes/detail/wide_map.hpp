// A level that is being widened: where a body fits, and what it costs to make it fit elsewhere.
//
// A *place* is the top left tile of a body. Secret doors count as shut, so the level has two
// *sides*: what the player can walk to without finding one, and what is hidden.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/query/regions.hpp>

#include "level_editor.hpp"

namespace delvekit::detail {

/// What digging takes. `harm` is done to something that the level is better for keeping.
struct Price {
  int work = 0;
  int harm = 0;

  [[nodiscard]] constexpr int total() const noexcept { return work + 128 * harm; }
  constexpr void operator+=(Price more) noexcept {
    work += more.work;
    harm += more.harm;
  }
};

class WideMap {
 public:
  /// It works on a plain canvas, and tells the watcher itself, if there is one.
  WideMap(const Canvas& plain, Watcher* watcher, int body_width)
      : canvas(plain),
        width(body_width),
        places{1, 1, plain.width() - 1 - width, plain.height() - 1 - width},
        before(plain.width(), plain.height(), plain.arena()),
        uses(plain),
        dug(plain.arena()),
        watcher_(watcher),
        marks_(plain.size().area(), plain.arena()),
        rooms_(plain.size().area(), plain.arena()),
        groups_(static_cast<int>(plain.size().area()), plain.arena()) {
    copy_rows(canvas, before.tile_memory());
    marks_.fill_bytes(0);
    rooms_.fill_bytes(0xFF);
    const Layout& level = canvas.layout();
    int number = 0;
    for (const Room& room : level.rooms) {
      for_each_tile(level, room, [&](Point p) { set_room(p, number); });
      ++number;
    }
    for (const PrefabSite& site : level.prefabs) mark(site.bounds, in_prefab);
    for_each_door(canvas, canvas.arena(), [&](Point p) { mark_door(p); });
    mark_sides();
    find_places(places);
  }

  [[nodiscard]] int index_of(Point p) const noexcept { return p.y * canvas.width() + p.x; }
  [[nodiscard]] Rect body(Point place) const noexcept { return {place.x, place.y, width, width}; }
  /// The places at which a body would be on some of these tiles.
  [[nodiscard]] Rect places_on(Rect tiles) const noexcept {
    return places.intersection({tiles.x - width + 1, tiles.y - width + 1, tiles.width + width - 1,
                                tiles.height + width - 1});
  }

  // These take any tile of the canvas.
  [[nodiscard]] bool is_open(Point p) const noexcept {
    return unhidden_tiles.contains(canvas.get(p));
  }
  [[nodiscard]] bool fits(Point place) const noexcept { return has(place, body_fits); }
  [[nodiscard]] bool is_hidden(Point p) const noexcept { return has(p, hidden); }
  /// Whether one could walk here from the start, or it has been dug since.
  [[nodiscard]] bool is_reached(Point p) const noexcept { return has(p, reached); }
  [[nodiscard]] int room_at(Point p) const noexcept { return rooms_[index_of(p)]; }
  void set_room(Point p, int room) noexcept { rooms_[index_of(p)] = room; }

  /// Whether a body can walk from one place to the other.
  [[nodiscard]] bool are_joined(Point a, Point b) noexcept {
    return groups_.find(index_of(a)) == groups_.find(index_of(b));
  }
  void join(Point a, Point b) noexcept { groups_.join(index_of(a), index_of(b)); }

  [[nodiscard]] bool touches_other_room(Point p, int room) const noexcept {
    return !all_tiles(Rect{p.x, p.y, 1, 1}.grown(1),
                      [&](Point it) { return room_at(it) == no_room || room_at(it) == room; });
  }

  /// Of making a tile open, whichever side it is then on.
  [[nodiscard]] Price price_of(Point p) const noexcept {
    const Tile tile = canvas.get(p);
    if (is_walkable(tile)) return {};
    // The old way is cheapest, so that the new one follows it.
    Price price{is_walkable(before.get(p)) ? 1 : (gap_tiles.contains(tile) ? 4 : 3)};
    if (price.work > 1 && uses.has(p, Use::room_wall)) price.work += 3;
    if (has(p, frame)) price.harm += 3;
    if (uses.is_fixed(p) && !has(p, jamb)) price.harm += has(p, in_prefab) ? 2 : 16;
    return price;
  }

  /// The same for a body on this side, which should not give a secret away.
  [[nodiscard]] Price price_of(Point p, bool is_hidden_side) const noexcept {
    if (is_open(p)) return {0, is_hidden(p) != is_hidden_side ? 8 : 0};
    Price price = price_of(p);
    if (has(p, is_hidden_side ? near_plain : near_hidden) || is_door(canvas.get(p)))
      price.harm += 8;
    return price;
  }

  /// Of digging `p` where the body only passes `beside`: if that is open, it loses its wall.
  [[nodiscard]] Price price_of_grazing(Point p, Point beside) const noexcept {
    if (!is_walkable(canvas.get(beside)) || known(canvas.get(p)) != Tile::wall) return {};
    const int room = room_at(beside);
    if (room == no_room) return {6};
    const bool is_within = canvas.layout().rooms[static_cast<std::size_t>(room)].box().contains(p);
    return is_within ? Price{10} : Price{0, 1};
  }

  void set(Point p, Tile tile) {
    canvas.set(p, tile);
    if (watcher_ != nullptr) watcher_->paint({p.x, p.y, 1, 1}, tile);
  }
  void step() const {
    if (watcher_ != nullptr) watcher_->step();
  }

  /// Makes the solid tiles of an area open, on this side.
  void dig(Rect area, bool is_hidden_side) {
    const std::size_t dug_before = dug.size();
    for_each_point(area, [&](Point p) {
      marks_[index_of(p)] |= reached;
      if (is_walkable(canvas.get(p))) return;
      set(p, ground_for(p));
      dug.push_back(p);
      std::uint8_t& marks = marks_[index_of(p)];
      marks = static_cast<std::uint8_t>((marks & ~hidden) | (is_hidden_side ? hidden : 0));
      guard(p);
    });
    if (dug.size() != dug_before) find_places(places_on(area));
  }

  /// Lists a door, so that `survey` keeps it.
  void hang(Rect span, Tile kind) {
    for_each_point(span, [&](Point p) {
      set(p, kind);
      append(canvas.layout().doors, {.at = p, .secret = kind == Tile::secret_door});
    });
    mark_frame(span);
  }

  /// From now on, digging keeps a wall between the two sides.
  void guard_secrets() noexcept {
    if (!has_secrets_) return;
    for_each_point(canvas.interior(), [&](Point p) {
      if (is_open(p) && is_reached(p)) guard(p);
    });
  }

  Canvas canvas;
  int width;
  /// All at which a body is inside the border.
  Rect places;
  /// The tiles and their uses as they were.
  Grid before;
  TileUses uses;
  Buffer<Point> dug;

 private:
  static constexpr std::uint8_t reached = 1;
  static constexpr std::uint8_t hidden = 2;
  static constexpr std::uint8_t near_plain = 4;
  static constexpr std::uint8_t near_hidden = 8;
  static constexpr std::uint8_t body_fits = 16;
  static constexpr std::uint8_t in_prefab = 32;
  static constexpr std::uint8_t jamb = 64;    // the wall that a narrow door may be widened into
  static constexpr std::uint8_t frame = 128;  // the wall at the ends of a wide one

  [[nodiscard]] bool has(Point p, std::uint8_t any_of) const noexcept {
    return (marks_[index_of(p)] & any_of) != 0;
  }
  void mark(Rect area, std::uint8_t with) noexcept {
    for_each_point(area.intersection(bounds_of(canvas)),
                   [&](Point p) { marks_[index_of(p)] |= with; });
  }

  void guard(Point p) noexcept {
    if (has_secrets_) mark(Rect{p.x, p.y, 1, 1}.grown(1), is_hidden(p) ? near_hidden : near_plain);
  }

  /// A door's line, longer by `more` at each end.
  [[nodiscard]] Rect lengthened(Rect span, int more) const noexcept {
    const bool is_level = !is_walkable(canvas.get(span.origin() - Point{1, 0})) && span.height == 1;
    return is_level ? Rect{span.x - more, span.y, span.width + 2 * more, 1}
                    : Rect{span.x, span.y - more, 1, span.height + 2 * more};
  }
  void mark_frame(Rect span) noexcept { mark(lengthened(span, 1), frame); }

  void mark_door(Point p) noexcept {
    const Rect span = door_span(canvas, p);
    if (span.empty() || p != span.origin()) return;
    const int lacks = width - larger(span.width, span.height);
    lacks > 0 ? mark(lengthened(span, lacks), jamb) : mark_frame(span);
  }

  void mark_sides() {
    const Point start = canvas.layout().start;
    const auto mark_region = [&](TileSet kinds, auto visit) {
      const Regions found = regions(canvas, kinds, canvas.arena());
      const int own = found.at(start);
      for (int y = 0; y < canvas.height(); ++y) {
        for (const Regions::Run& run : found.runs(y))
          visit(Rect{run.x, y, run.end - run.x, 1}, run.region == own);
      }
    };
    mark_region(walkable, [&](Rect run, bool is_own) { mark(run, is_own ? reached : 0); });
    has_secrets_ = may_have(before, Tile::secret_door);
    if (has_secrets_)
      mark_region(unhidden_tiles, [&](Rect run, bool is_own) { mark(run, is_own ? 0 : hidden); });
  }

  void find_places(Rect among) noexcept {
    for_each_point(among, [&](Point place) {
      if (fits(place) || !all_tiles(body(place), [&](Point p) { return is_open(p); })) return;
      marks_[index_of(place)] |= body_fits;
      for (const Direction side : directions) {
        if (fits(place + offset(side))) join(place, place + offset(side));
      }
    });
  }

  /// A bridge over a gap, floor beside a cave, and otherwise corridor.
  [[nodiscard]] Tile ground_for(Point p) const noexcept {
    if (gap_tiles.contains(before.get(p))) return Tile::bridge;
    if (ground_tiles.contains(before.get(p))) return before.get(p);
    const bool is_cave = !all_tiles(Rect{p.x, p.y, 1, 1}.grown(1), [&](Point it) {
      return before.get(it) != Tile::floor || uses.has(it, Use::room | Use::fixed);
    });
    return is_cave ? Tile::floor : passage_tile(canvas.layout());
  }

  Watcher* watcher_;
  Buffer<std::uint8_t> marks_;
  Buffer<int> rooms_;
  DisjointSets groups_;
  bool has_secrets_ = false;
};

}  // namespace delvekit::detail
