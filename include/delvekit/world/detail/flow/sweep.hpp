// Draws any planar flow without a crossing, however much space that takes.
//
//     | | |  |        The passages that are under way hang side by side, in the *front*. Some room
//     | AAA+ |        always has all of its own next to each other there, or two would have to
//     |+AAA  |        cross. That room is drawn under them, and its other ways take their place.
//     ||  |  |
#pragma once

#include <cstddef>

#include "arrangement.hpp"
#include "embedding.hpp"

namespace delvekit::detail {

class Sweep {
 public:
  /// The plan has its footprints. The front swings to and fro over `breadth` columns as it goes
  /// down, so that a long drawing folds up when it is squeezed.
  Sweep(const WayEnds& graph, Arrangement& plan, int breadth, Rng& rng)
      : graph_(graph),
        plan_(plan),
        breadth_(breadth),
        embedding_(graph, rng),
        front_(graph.arena()),
        next_(graph.arena()),
        next_ends_(graph.arena()),
        places_(graph.arena()),
        arrivals_(graph.rooms(), graph.arena()),
        turns_(graph.arena()) {
    arrivals_.fill_bytes(0);
  }

  void run() {
    draw_room(graph_.ways() == 0 ? 0 : graph_.room_of(embedding_.first_end()), 0, 0);
    while (!front_.empty()) {
      const std::size_t first = choose();
      const int room = graph_.room_of(front_[first].end);
      draw_room(room, first, static_cast<std::size_t>(arrivals_[room]));
    }
    join_turns();
  }

 private:
  /// A passage of the front, by the end that it has yet to reach.
  struct Strand {
    int end;
    int x;
  };
  struct DoorPlace {
    Direction side;
    int lane;
  };
  /// Where a passage turns. They are listed in the order in which they are drawn.
  struct Turn {
    int end;
    Point at;
  };

  /// Where in the front the strands of the next room begin.
  std::size_t choose() const noexcept {
    std::size_t best = 0;
    int least = INT32_MAX;
    for (std::size_t first = 0, last = 0; first < front_.size(); first = last) {
      const int room = graph_.room_of(front_[first].end);
      while (last < front_.size() && graph_.room_of(front_[last].end) == room) ++last;
      if (static_cast<int>(last - first) != arrivals_[room]) continue;
      if (embedding_.rank(room) < least) best = first;
      least = smaller(least, embedding_.rank(room));
    }
    return best;
  }

  /// The ends by which this room's other ways leave, from west to east.
  void list_departures(int room, std::size_t first, std::size_t count) {
    next_ends_.clear();
    if (graph_.degree(room) == 0) return;
    const int start = count > 0 ? front_[first].end : embedding_.first_end();
    int end = start;
    do {
      if (arrivals_[graph_.room_beyond(end)] != drawn) next_ends_.push_back(end);
      end = embedding_.next(end);
    } while (end != start);
  }

  /// Replaces `count` strands from `first` on, which arrive clockwise from the room's north-west
  /// corner. The others leave anticlockwise from there.
  void draw_room(int room, std::size_t first, std::size_t count) {
    list_departures(room, first, count);
    const Footprint& footprint = plan_.footprints[room];
    places_.clear();
    footprint.for_each_door_place([&](Direction side, int lane) {
      places_.push_back({side, lane});
    });
    const auto departure = [&](std::size_t i) { return places_[places_.size() - 1 - i]; };
    Rect span{0, 0, footprint.cells.width, footprint.cells.height};
    const auto widen = [&](Point p) { span = bounding(span, {p.x, p.y, 1, 1}); };
    for (std::size_t i = 0; i < count; ++i) lead_out(footprint, places_[i], true, widen);
    for (std::size_t i = 0; i < next_ends_.size(); ++i)
      lead_out(footprint, departure(i), false, widen);

    const int left = swing(footprint.cells.width + 1, span.width);
    const Point corner =
        Point{left + static_cast<int>(first), y_ + static_cast<int>(front_.size()) + 1} -
        span.origin();
    next_.clear();
    for (std::size_t i = 0; i < front_.size(); ++i) {
      int x = left + static_cast<int>(i);
      if (i >= first + count) {
        x += span.width - static_cast<int>(count);
      } else if (i >= first) {
        lead_out(footprint, places_[i - first], true, [&](Point p) { x = corner.x + p.x; });
      }
      shift(i, x);
    }
    for (std::size_t i = 0; i < first; ++i) next_.push_back(front_[i]);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t before = turns_.size();
      lead_out(footprint, places_[i], true, [&](Point p) {
        turns_.push_back({front_[first + i].end, corner + p});
      });
      reverse_from(before);
    }
    for (std::size_t i = 0; i < next_ends_.size(); ++i) {
      const int end = next_ends_[i] ^ 1;
      lead_out(footprint, departure(i), false, [&](Point p) {
        turns_.push_back({end, corner + p});
      });
      next_.push_back({end, turns_.back().at.x});
      ++arrivals_[graph_.room_of(end)];
    }
    for (std::size_t i = first + count; i < front_.size(); ++i) next_.push_back(front_[i]);
    front_.swap(next_);
    plan_.corners[room] = corner;
    arrivals_[room] = drawn;
    y_ = corner.y + span.bottom() + 1;
  }

  /// Calls `visit(cell)` with a door's cell and each turn from there to a column of its own, which
  /// is clear to the north for an arrival and otherwise to the south.
  template <std::invocable<Point> Visit>
  static void lead_out(const Footprint& footprint, DoorPlace place, bool arrives, Visit visit) {
    const auto [width, height] = footprint.cells;
    const Point door = footprint.cell_at(place.side, place.lane);
    // The further round the room a passage has to go, the wider it swings.
    const int from_east = width - 1 - door.x;
    const int from_south = height - 1 - door.y;
    visit(door);
    if (place.side == Direction::east)
      return visit({width + (arrives ? door.y : from_south), door.y});
    if (place.side == Direction::west) {
      visit({-1 - from_south, door.y});
      if (!arrives) return;
      visit({-1 - from_south, height + width + from_south});
      return visit({2 * width + height + from_south, height + width + from_south});
    }
    if ((place.side == Direction::north) == arrives) return;
    const int y = arrives ? height + from_east : -1 - from_east;
    visit({door.x, y});
    visit({width + height + from_east, y});
  }

  /// The column where the front will begin.
  int swing(int step, int room_width) noexcept {
    const int most = larger(0, breadth_ - static_cast<int>(front_.size()) - room_width);
    if (left_ + heading_ * step < 0 || left_ + heading_ * step > most) heading_ = -heading_;
    return left_ = larger(0, smaller(most, left_ + heading_ * step));
  }

  /// Moves a strand sideways. Each has a row to do it in, and the one in front goes first.
  void shift(std::size_t index, int x) {
    Strand& strand = front_[index];
    const int y = y_ + static_cast<int>(x > strand.x ? front_.size() - 1 - index : index);
    turns_.push_back({strand.end, {strand.x, y}});
    turns_.push_back({strand.end, {strand.x = x, y}});
  }

  void reverse_from(std::size_t first) noexcept {
    for (std::size_t last = turns_.size(); first + 1 < last;)
      std::swap(turns_[first++], turns_[--last]);
  }

  void join_turns() {
    // A way that was drawn from its `to` is read backwards.
    const auto count = static_cast<std::int64_t>(turns_.size());
    Buffer<int> order = numbers_below(static_cast<int>(count), graph_.arena());
    sort_by(order, [&](int i) {
      return turns_[i].end * count + (turns_[i].end % 2 == 1 ? i : count - 1 - i);
    });
    plan_.passages.clear();
    int end = -1;
    for (const int i : order) {
      const Turn turn = turns_[i];
      turn.end == end ? plan_.passages.run_to(turn.at)
                      : plan_.passages.begin(turn.end / 2, turn.at);
      end = turn.end;
    }
  }

  static constexpr int drawn = -1;

  const WayEnds& graph_;
  Arrangement& plan_;
  int breadth_;
  Embedding embedding_;
  Buffer<Strand> front_;
  Buffer<Strand> next_;
  Buffer<int> next_ends_;
  Buffer<DoorPlace> places_;
  /// For each room, how many strands of the front are its own, or `drawn`.
  Buffer<int> arrivals_;
  Buffer<Turn> turns_;
  /// The first row under all that is drawn.
  int y_ = 0;
  int left_ = 0;
  int heading_ = 1;
};

}  // namespace delvekit::detail
