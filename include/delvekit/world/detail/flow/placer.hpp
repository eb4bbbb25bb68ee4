// The quick way to lay out a flow: spread the rooms, give each the nearest free cells, and route.
// It takes any mask and any pins. It fails if the spread leaves a crossing with no way round.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "flow_area.hpp"
#include "router.hpp"
#include "spreader.hpp"

namespace delvekit::detail {

class Placer {
 public:
  struct Attempt {
    /// The part of the area to spread over.
    Rect window;
    /// As in `FootprintMaker::Request`.
    int percent = 100;
    /// Whether rooms keep a cell apart, and passages may go only a little out of their way.
    bool is_tidy = true;
    /// Whether the spread may be stretched to the sides of the window.
    bool stretches = true;
  };

  Placer(const WayEnds& graph, const FlowArea& area, const FootprintMaker& footprints,
         Arrangement& plan)
      : graph_(graph),
        area_(area),
        footprints_(footprints),
        plan_(plan),
        spreader_(graph),
        router_(graph, plan),
        free_(area.open().size(), graph.arena()),
        cells_(graph.arena()),
        neighbours_(graph.arena()),
        rooms_(numbers_below(graph.rooms(), graph.arena())),
        ways_(numbers_below(graph.ways(), graph.arena())) {}

  /// `pins` has one or nothing for each room.
  bool run(const Attempt& attempt, Slice<const std::optional<Pin>> pins, Rng& rng) {
    if (attempt.window != window_) {
      cells_.clear();
      cells_.reserve(attempt.window.area());
      area_.open().for_each_open(window_ = attempt.window, [&](Point p) { cells_.push_back(p); });
    }
    const Slice<Point> spread = spreader_.run(cells_, pins, rng);
    const Point* const places = spread.data();
    for (int room = 0; room < graph_.rooms(); ++room) {
      neighbours_.clear();
      for (const int end : graph_.at(room))
        neighbours_.push_back(places[graph_.room_beyond(end)] - places[room]);
      plan_.footprints[room] =
          footprints_.make(room, {attempt.percent, graph_.degree(room) / 2, neighbours_}, rng);
    }
    if (attempt.stretches) stretch(spread);
    // Those that are hardest to move go first.
    sort_by(rooms_, [&](int room) {
      const int cells =
          static_cast<int>(smaller<std::int64_t>(plan_.footprints[room].cells.area(), 62));
      return pins[static_cast<std::size_t>(room)] ? 0 : 63 - cells;
    });
    free_.assign([&](Point first) { return area_.open().word_from(first); });
    for (const int room : rooms_) {
      const std::optional<Pin> pin = pins[static_cast<std::size_t>(room)];
      if (!settle(room, places[room], pin)) return false;
      const int margin = attempt.is_tidy && !pin ? 1 : 0;
      free_.close(plan_.box(room).grown(margin).intersection(area_.bounds()));
    }
    return route_all(attempt.is_tidy);
  }

 private:
  /// The spread stops short of the sides, since nothing pulls from beyond them.
  void stretch(Slice<Point> places) const noexcept {
    constexpr int fine = Spreader::fine;
    const auto stretch_along = [&](int Point::*axis, int Size::*side, int first, int length) {
      std::size_t low = 0;
      std::size_t high = 0;
      for (std::size_t room = 0; room < places.size(); ++room) {
        if (places[room].*axis < places[low].*axis) low = room;
        if (places[room].*axis > places[high].*axis) high = room;
      }
      const int least = places[low].*axis;
      const int span = places[high].*axis - least;
      const int from = first * fine + (plan_.footprints[low].cells.*side + 1) * fine / 2;
      const int to = (first + length) * fine - (plan_.footprints[high].cells.*side + 1) * fine / 2;
      if (span == 0 || to - from <= span || to - from > 2 * span) return;
      for (Point& p : places)
        p.*axis = from + static_cast<int>(std::int64_t{p.*axis - least} * (to - from) / span);
    };
    stretch_along(&Point::x, &Size::width, window_.x, window_.width);
    stretch_along(&Point::y, &Size::height, window_.y, window_.height);
  }

  [[nodiscard]] bool is_free(Rect box) const noexcept {
    const Word row = ~Word{0} >> (64 - box.width);
    for (int y = box.y; y < box.bottom(); ++y) {
      if ((free_.word_from({box.x, y}) & row) != row) return false;
    }
    return true;
  }

  /// Tries places in growing diamonds round the one that the room wants.
  bool settle(int room, Point middle, std::optional<Pin> pin) noexcept {
    constexpr int fine = Spreader::fine;
    const Size size = plan_.footprints[room].cells;
    const Point wanted{(middle.x - (size.width - 1) * fine / 2) / fine,
                       (middle.y - (size.height - 1) * fine / 2) / fine};
    const Rect corners{0, 0, free_.size().width - size.width + 1,
                       free_.size().height - size.height + 1};
    const auto fits = [&](Point corner) {
      if (!is_free({corner.x, corner.y, size.width, size.height})) return false;
      plan_.corners[room] = corner;
      return !pin || area_.holds(plan_.footprints[room], corner, *pin);
    };
    if (corners.contains(wanted) && fits(wanted)) return true;
    for (int reach = 1; reach <= size.width + size.height + 8; ++reach) {
      for (int i = 0; i < reach; ++i) {
        const int rest = reach - i;
        for (const Point step : {Point{i, rest}, {-i, -rest}, {rest, -i}, {-rest, i}}) {
          const Point corner = wanted + step;
          if (corners.contains(corner) && free_.is_open(corner) && fits(corner)) return true;
        }
      }
    }
    return false;
  }

  /// The steps between a way's two rooms if nothing is in between.
  [[nodiscard]] int gap_of(int way) const noexcept {
    const Rect from = plan_.box(graph_.room_of(2 * way));
    const Point there = clamp_to(plan_.box(graph_.room_of(2 * way + 1)), from.center());
    return manhattan(clamp_to(from, there), there);
  }

  bool route_all(bool is_tidy) {
    sort_by(ways_, [&](int way) { return gap_of(way); });
    // A way that finds itself shut out goes first the next time.
    for (int tries = (is_tidy ? 1 : 4) + smaller(graph_.rooms() / 16, 8); tries > 0; --tries) {
      router_.reset(area_.open(), true);
      plan_.passages.clear();
      std::size_t done = 0;
      const int detour = is_tidy ? 12 + graph_.rooms() / 2 : INT16_MAX;
      while (done < ways_.size() && router_.route(ways_[done], gap_of(ways_[done]) + detour))
        ++done;
      if (done == ways_.size()) return true;
      for (; done > 0; --done) std::swap(ways_[done], ways_[done - 1]);
    }
    return false;
  }

  const WayEnds& graph_;
  const FlowArea& area_;
  const FootprintMaker& footprints_;
  Arrangement& plan_;
  Spreader spreader_;
  Router router_;
  BitRows free_;
  /// The open cells of this window.
  Rect window_;
  Buffer<Point> cells_;
  Buffer<Point> neighbours_;
  Buffer<int> rooms_;
  Buffer<int> ways_;
};

}  // namespace delvekit::detail
