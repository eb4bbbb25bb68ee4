// Slides rooms and passages along one axis, and never past each other.
//
//     A A . . 1 . . B B        A A 1 . B B
//     A A . . 1 . . B B   ->   A A 1 1 B B
//     . C C C 1 . . . .        C C C 1 . .
//
// Each room has a column to be found, and so does each step of a passage from one row to the next.
// What lies side by side in a row must stay in that order. These are difference constraints, solved
// by relaxation. It is one-dimensional compaction with automatic jogs, from chip design (Maley,
// 1985).
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/core/detail/sort.hpp>

#include "arrangement.hpp"

namespace delvekit::detail {

/// The plan begins at (0, 0), and each passage has a cell of its own.
class Compactor {
 public:
  /// In sixteenths: how far a room gives to its passages and to its neighbours. In cells: how far
  /// it may stray by chance, which shakes a jam loose.
  struct Forces {
    int pull;
    int push;
    int jitter;
  };

  Compactor(const WayEnds& graph, Arrangement& plan)
      : graph_(graph),
        plan_(plan),
        columns_(graph.arena()),
        pieces_(graph.arena()),
        rules_(graph.arena()),
        pushes_(graph.rooms(), graph.arena()),
        westmost_(graph.arena()),
        eastmost_(graph.arena()),
        west_(graph.arena()),
        east_(graph.arena()),
        old_(graph.ways(), graph.arena()) {}

  /// Swaps x and y, so that the other axis can be done.
  void transpose() noexcept {
    plan_.for_each_point([](Point& p) { std::swap(p.x, p.y); });
    for (Footprint& it : plan_.footprints) {
      std::swap(it.cells.width, it.cells.height);
      it.lanes = {it.lanes[3], it.lanes[2], it.lanes[1], it.lanes[0]};
    }
  }

  /// Scales the plan from one width to another, or to the least that it can have, and returns its
  /// width.
  int rescale(int from, int wanted, Forces forces, Rng& rng) {
    list_rules();
    const std::size_t count = columns_.size();
    for (Buffer<int>* it : {&westmost_, &eastmost_, &west_, &east_}) it->resize(count);
    westmost_.fill_bytes(0);
    push_east(westmost_);
    int width = wanted;
    for (std::size_t i = 0; i < count; ++i) width = larger(width, westmost_[i] + width_of(i));
    for (std::size_t i = 0; i < count; ++i) eastmost_[i] = width - width_of(i);
    push_west(eastmost_);

    measure_pushes(from);
    for (std::size_t i = 0; i < count; ++i) {
      const std::int64_t middle = 2 * std::int64_t{columns_[i]} + width_of(i);
      auto wish = static_cast<int>((middle * width / from - width_of(i) + 1) / 2);
      if (i < pushes_.size()) wish += drift(static_cast<int>(i), forces, rng);
      west_[i] = east_[i] = larger(westmost_[i], smaller(wish, eastmost_[i]));
    }
    // Both keep every rule, and so does their mean.
    push_east(east_);
    push_west(west_);
    const int rounding = rng.below(2);
    for (std::size_t i = 0; i < count; ++i) columns_[i] = (west_[i] + east_[i] + rounding) / 2;
    redraw();
    return width;
  }

 private:
  /// A cell at some distance east of an unknown column. The rooms' columns come first.
  struct Anchor {
    int column;
    int offset;
  };
  /// A row of a room, or a stretch of a passage along a row. `x` is any cell of it.
  struct Piece {
    int x;
    int y;
    std::array<Anchor, 2> ends;
    int room;
  };
  /// `east` is at least `gap` more than `west`.
  struct Rule {
    int west;
    int east;
    int gap;
  };

  [[nodiscard]] int width_of(std::size_t column) const noexcept {
    return column < pushes_.size() ? plan_.footprints[column].cells.width : 1;
  }

  void list_rules() {
    columns_.clear();
    pieces_.clear();
    rules_.clear();
    for (int room = 0; room < plan_.rooms(); ++room) {
      const Rect box = plan_.box(room);
      columns_.push_back(box.x);
      for (int y = box.y; y < box.bottom(); ++y)
        pieces_.push_back({box.x, y, {{{room, 0}, {room, box.width - 1}}}, room});
    }
    for (int way = 0; way < graph_.ways(); ++way) add_passage(way);
    sort_by(pieces_, [](const Piece& it) { return it.x; });
    sort_by(pieces_, [](const Piece& it) { return it.y; });
    for (std::size_t i = 1; i < pieces_.size(); ++i) {
      const Piece& west = pieces_[i - 1];
      const Piece& east = pieces_[i];
      if (west.y != east.y) continue;
      for (std::size_t a = west.room == no_room ? 0 : 1; a < 2; ++a) {
        for (std::size_t b = 0; b < (east.room == no_room ? 2U : 1U); ++b)
          keep_apart(west.ends[a], east.ends[b], 1);
      }
    }
    // In this order one pass over them does nearly all.
    sort_by(rules_, [&](Rule it) { return columns_[it.west]; });
  }

  void keep_apart(Anchor west, Anchor east, int gap) {
    if (west.column != east.column)
      rules_.push_back({west.column, east.column, west.offset + gap - east.offset});
  }

  void add_passage(int way) {
    const Slice<const Point> cells = plan_.passages[way];
    const std::size_t last = cells.size() - 1;
    Anchor behind{};
    for (std::size_t i = 0; i < last; ++i) {
      const bool changes_row = cells[i].y != cells[i + 1].y;
      const bool is_door = i == 0 || i + 1 == last;
      if (!changes_row && !is_door) continue;
      Anchor here{static_cast<int>(columns_.size()), 0};
      if (changes_row) columns_.push_back(cells[i].x);
      if (is_door) here = hold_door(i == 0 ? 2 * way : 2 * way + 1, here);
      if (i > 0) pieces_.push_back({cells[i].x, cells[i].y, {behind, here}, no_room});
      behind = here;
    }
  }

  /// A door to the north or south may slide along its wall, but not into a corner.
  Anchor hold_door(int end, Anchor step) {
    const int room = graph_.room_of(end);
    const Point door = plan_.passages.from_end(end);
    const Point outside = plan_.passages.from_end(end, 1);
    if (door.y == outside.y) return {room, outside.x - plan_.corners[room].x};
    const Footprint& footprint = plan_.footprints[room];
    const Direction side = direction_of(outside - door);
    int first = door.x - plan_.corners[room].x;
    int last = first;
    while (first > 1 && footprint.allows(side, first - 1)) --first;
    while (last + 2 < footprint.cells.width && footprint.allows(side, last + 1)) ++last;
    keep_apart({room, first}, step, 0);
    keep_apart(step, {room, last}, 0);
    return step;
  }

  void push_east(Buffer<int>& columns) const noexcept {
    for (bool moved = true; std::exchange(moved, false);) {
      for (const Rule rule : rules_) {
        const int least = columns[rule.west] + rule.gap;
        if (columns[rule.east] >= least) continue;
        columns[rule.east] = least;
        moved = true;
      }
    }
  }

  void push_west(Buffer<int>& columns) const noexcept {
    for (bool moved = true; std::exchange(moved, false);) {
      for (const Rule* rule = rules_.end(); rule != rules_.begin();) {
        --rule;
        const int most = columns[rule->east] - rule->gap;
        if (columns[rule->west] <= most) continue;
        columns[rule->west] = most;
        moved = true;
      }
    }
  }

  /// For each room, how much more open space its rows have to the east than to the west.
  void measure_pushes(int width) noexcept {
    constexpr int reach = 24;
    pushes_.fill_bytes(0);
    int west = no_room;
    int edge = 0;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      const Piece& piece = pieces_[i];
      const auto share_gap = [&](int east, int gap) {
        if (west != no_room) pushes_[west] += smaller(gap, reach);
        if (east != no_room) pushes_[east] -= smaller(gap, reach);
      };
      if (piece.room != no_room) {
        // A gap between two rooms is half the one's and half the other's.
        share_gap(piece.room, (piece.x - edge) * (west == no_room ? 2 : 1));
        west = piece.room;
        edge = plan_.box(west).right();
      }
      if (i + 1 < pieces_.size() && pieces_[i + 1].y == piece.y) continue;
      share_gap(no_room, 2 * (width - edge));
      west = no_room;
      edge = 0;
    }
  }

  /// A room with many passages is pulled the harder, since it has more to push out of its way.
  int drift(int room, Forces forces, Rng& rng) const noexcept {
    int pull = 0;
    for (const int end : graph_.at(room))
      pull += plan_.passages.from_end(end, 30).x - plan_.passages.from_end(end).x;
    const int sixteenths = forces.pull * pull / larger(2, smaller(4, graph_.degree(room))) +
                           forces.push * pushes_[room] / plan_.footprints[room].cells.height;
    const int stray = rng.between(-16 * forces.jitter - 8, 16 * forces.jitter + 8);
    return (sixteenths + stray + 8) >> 4;
  }

  void redraw() {
    Passages& passages = plan_.passages;
    old_.swap(passages);
    passages.clear();
    int column = plan_.rooms();
    const auto moved = [&](int end) {
      const int room = graph_.room_of(end);
      return old_.from_end(end) + Point{columns_[room] - plan_.corners[room].x, 0};
    };
    for (int way = 0; way < graph_.ways(); ++way) {
      const Slice<const Point> cells = old_[way];
      passages.begin(
          way, cells[0].y == cells[1].y ? moved(2 * way) : Point{columns_[column], cells[0].y});
      for (std::size_t i = 1; i < cells.size(); ++i) {
        if (cells[i].y != cells[i - 1].y) {
          passages.run_to({columns_[column], cells[i - 1].y});
          passages.add({columns_[column++], cells[i].y});
        } else if (i + 1 == cells.size()) {
          passages.run_to(moved(2 * way + 1));
        }
      }
    }
    for (int room = 0; room < plan_.rooms(); ++room) plan_.corners[room].x = columns_[room];
  }

  const WayEnds& graph_;
  Arrangement& plan_;
  Buffer<int> columns_;
  Buffer<Piece> pieces_;
  Buffer<Rule> rules_;
  Buffer<int> pushes_;
  /// The limits of each column, and two answers that lie between them.
  Buffer<int> westmost_;
  Buffer<int> eastmost_;
  Buffer<int> west_;
  Buffer<int> east_;
  Passages old_;
};

}  // namespace delvekit::detail
