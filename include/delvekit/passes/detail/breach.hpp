// A straight cut through a wall, from one walkable tile to another.
//
//     ..#####..
//     .fxxxxxt.     It has solid tiles on both sides all the way, so it never runs along a room,
//     ..#####..     clips a corner or spoils a door.
#pragma once

#include <bit>
#include <concepts>
#include <optional>

#include <delvekit/query/regions.hpp>
#include <delvekit/query/rule.hpp>

#include "level_editor.hpp"
#include "tile_bits.hpp"

namespace delvekit::detail {

struct Breach {
  Point from;
  Direction way = Direction::north;
  /// How many walls it takes away; 0 if there can be no breach here.
  int length = 0;

  /// The nth tile from `from`.
  [[nodiscard]] Point at(int n) const noexcept { return from + offset(way) * n; }
  [[nodiscard]] Point to() const noexcept { return at(length + 1); }
  /// A step at right angles to it.
  [[nodiscard]] Point aside() const noexcept { return {offset(way).y, offset(way).x}; }
};

/// What breaches may cut, and what they leave.
struct Breaching {
  /// Wall, or `gap_tiles` for bridges.
  TileSet through = Tile::wall;
  TileRule may_dig = any_tile;
  int max_length = 0;
  /// What a way into a room gets. A secret door also shuts a way that enters none.
  std::optional<Tile> door{};
};

inline Breaching through_walls(const TileRule& may_dig, int max_length, bool doors) noexcept {
  return {Tile::wall, may_dig, max_length, doors ? std::optional(Tile::door) : std::nullopt};
}

/// Finds and opens breaches. None opens a post of a maze or leads round a lock.
template <AnyCanvas C>
class Breacher {
 public:
  Breacher(LevelEditor<C>& editor, const Breaching& how)
      : editor_(editor),
        how_(how),
        maze_(how.through == Tile::wall &&
              keeps_to_cells(editor.canvas(), editor.canvas().layout())),
        zones_(editor.canvas().arena()) {
    const C& canvas = editor.canvas();
    if (has_gates(canvas.layout())) zones_.compute(with_locks_shut(canvas));
    const TileSet* const allowed = how.may_dig.kinds();
    is_choosy_ = how.door == Tile::secret_door || !canvas.layout().room_parts.empty() ||
                 zones_.count() != 0 || allowed == nullptr || how.through - *allowed != TileSet{};
  }

  /// The breach that leaves this walkable tile, which is inside the border.
  [[nodiscard]] Breach find(Point from, Direction way) const { return cut(from, way); }

  /// Calls `visit(breach)` for each that runs east or south. They come by eight tiles of a row at a
  /// time, and of those the ones that run east come first.
  template <std::invocable<const Breach&> Visit>
  void for_each(Visit visit) const {
    const Canvas canvas = editor_.canvas().unwatched();
    const BitRows open = bits_of<walkable>(canvas);
    const BitRows level = may_cut(open, {0, 1});
    const BitRows upright = may_cut(open, {1, 0});
    const Rect inside = canvas.interior();
    for (Point first{0, 1}; first.y < inside.bottom(); ++first.y) {
      for (std::ptrdiff_t word = 0; word < open.words(); ++word) {
        first.x = static_cast<int>(64 * word);
        Word east = may_begin(open, level, first, {1, 0});
        Word south = may_begin(open, upright, first, {0, 1});
        while ((east | south) != 0) {
          // Which way the next one runs could not be predicted, so it is a mask.
          const Word eight = Word{0xFF} << (std::countr_zero(east | south) & ~7);
          const Word runs_east = 0 - Word{(east & eight) != 0};
          const int bit = std::countr_zero((east & runs_east) | (south & ~runs_east));
          east &= ~(runs_east & Word{1} << bit);
          south &= ~(~runs_east & Word{1} << bit);
          const Point from = first + Point{bit, 0};
          if (from.x == 0 || from.x == inside.right()) continue;
          const Breach breach = cut(from, runs_east != 0 ? Direction::east : Direction::south);
          if (breach.length != 0) visit(breach);
        }
      }
    }
  }

  void open(const Breach& breach) {
    C& canvas = editor_.canvas();
    canvas.fill(Rect::spanning(breach.at(1), breach.at(breach.length)),
                how_.through == Tile::wall ? passage_tile(canvas.layout()) : Tile::bridge);
    if (wants_door(breach.from)) editor_.hang_door(breach.at(1), *how_.door);
    if (wants_door(breach.to())) editor_.hang_door(breach.at(breach.length), *how_.door);
    canvas.step();
  }

 private:
  // These two rule out most tiles, 64 at a time, before `cut` looks at the rest.

  /// The solid tiles, other than posts, that are solid on both sides too.
  [[nodiscard]] BitRows may_cut(const BitRows& open, Point aside) const {
    BitRows found(open.size(), editor_.canvas().arena());
    found.assign([&](Point first) {
      const Word posts = maze_ && first.y % 2 == 0 ? 0x5555555555555555 : 0;
      return ~(open.word(first) | open_at_step(open, first, aside) |
               open_at_step(open, first, Point{} - aside) | posts);
    });
    return found;
  }

  /// The open tiles of a word from which such tiles lead to an open one, or too far to tell.
  [[nodiscard]] DELVEKIT_INLINE Word may_begin(const BitRows& open, const BitRows& solid,
                                               Point first, Point step) const noexcept {
    Word going = open.word(first) & open_at_step(solid, first, step);
    Word arrived = 0;
    for (int length = 1; going != 0 && length < 32; ++length) {
      arrived |= going & open_at_step(open, first, step * (length + 1));
      if (length == how_.max_length) return arrived;
      going &= open_at_step(solid, first, step * (length + 1));
    }
    return arrived | going;
  }

  [[nodiscard]] DELVEKIT_INLINE Breach cut(Point from, Direction way) const {
    const Point step = offset(way);
    const TileMemory<Tile> tiles = editor_.canvas().tile_memory();
    const std::ptrdiff_t ahead = step.x + step.y * tiles.stride;
    const std::ptrdiff_t aside = step.y + step.x * tiles.stride;
    Breach breach{from, way};
    Point p = from + step;
    const Tile* tile = tiles.row(p.y) + p.x;
    for (; how_.through.contains(*tile); p = p + step, tile += ahead, ++breach.length) {
      if (breach.length == how_.max_length || editor_.has(p, Use::landmark | Use::frame) ||
          (maze_ && ((p.x | p.y) & 1) == 0) || is_walkable(tile[-aside]) ||
          is_walkable(tile[aside]))
        return {};
    }
    if (breach.length == 0 || !is_walkable(*tile)) return {};
    if (is_choosy_ && !passes_rare_tests(breach)) return {};
    if (wants_door(from) && touches_door(editor_.canvas(), from + step)) return {};
    if (wants_door(p) && touches_door(editor_.canvas(), p - step)) return {};
    return breach;
  }

  [[nodiscard]] bool passes_rare_tests(const Breach& breach) const {
    for (int n = 1; n <= breach.length; ++n) {
      if (!how_.may_dig(breach.at(n), known(editor_.tile(breach.at(n))))) return false;
    }
    if (zones_.count() != 0 && !zones_.connected(breach.from, breach.to())) return false;
    return (editor_.canvas().layout().room_parts.empty() && how_.door != Tile::secret_door) ||
           (!clips_room(breach) && can_hide(breach));
  }

  [[nodiscard]] DELVEKIT_INLINE bool wants_door(Point end) const noexcept {
    return (editor_.has(end, Use::room) && how_.door) ||
           (is_choosy_ && how_.door == Tile::secret_door);
  }
  /// Whether it goes in and out of a room's pool, and so would leave a piece of the room adrift.
  [[nodiscard]] bool clips_room(const Breach& breach) const noexcept {
    bool has_entered = false;
    for (int n = 1; n <= breach.length; ++n) {
      if (!editor_.has(breach.at(n), Use::room)) continue;
      has_entered = has_entered || !editor_.has(breach.at(n - 1), Use::room);
      if (has_entered && !editor_.has(breach.at(n + 1), Use::room)) return true;
    }
    return false;
  }
  /// Secret doors need wall beside them. Two may not touch, and one alone would leave a niche.
  [[nodiscard]] bool can_hide(const Breach& breach) const noexcept {
    if (how_.door != Tile::secret_door) return true;
    TileSet frames;
    for (const Point p : {breach.at(1), breach.at(breach.length)}) {
      frames = frames | editor_.tile(p - breach.aside()) | editor_.tile(p + breach.aside());
    }
    return breach.length != 2 && frames == Tile::wall;
  }

  LevelEditor<C>& editor_;
  Breaching how_;
  bool maze_;
  /// Whether the rare tests can fail.
  bool is_choosy_ = false;
  /// What the locks cut the level into; none if it has no locks.
  Regions zones_;
};

}  // namespace delvekit::detail
