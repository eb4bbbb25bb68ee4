// Spreads a graph evenly over an area of any shape, with neighbours close together.
//
// It is a self-organising map (Kohonen; for graphs, Meyer 1998). Again and again a cell of the area
// is drawn, and the nearest room steps towards it. Rooms a few ways from that one follow. At first
// most of the graph follows, which untangles it, and in the end hardly any.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "flow_area.hpp"

namespace delvekit::detail {

class Spreader {
 public:
  /// Places are in this many parts of a cell.
  static constexpr int fine = 16;

  explicit Spreader(const WayEnds& graph)
      : graph_(graph),
        followers_(squared(graph.rooms()), graph.arena()),
        places_(graph.rooms(), graph.arena()),
        pinned_(graph.arena()) {
    Buffer<int> steps(graph.rooms(), graph.arena());
    Buffer<int> order(graph.arena());
    order.reserve(graph.rooms());
    Follower* next = followers_.data();
    for (int leader = 0; leader < graph.rooms(); ++leader) {
      graph.count_steps(leader, steps, order);
      for (const int room : order) {
        *next++ = {static_cast<std::uint16_t>(room),
                   static_cast<std::uint16_t>(smaller(steps[room], most_steps))};
      }
      longest_ = larger<int>(longest_, next[-1].steps);
    }
  }

  /// Gives each room's middle a place. A room with a pin stays on that cell.
  Slice<Point> run(Slice<const Point> cells, Slice<const std::optional<Pin>> pins, Rng& rng) {
    const auto middle_of = [](Point cell) { return cell * fine + Point{fine / 2, fine / 2}; };
    const auto draw = [&] { return middle_of(cells[rng.below(cells.size())]); };
    pinned_.clear();
    for (std::size_t room = 0; room < places_.size(); ++room) {
      places_[room] = pins[room] ? middle_of(pins[room]->cell) : draw();
      if (pins[room]) pinned_.push_back({room, places_[room]});
    }
    int stages = 16;
    for (int length = longest_; length > 12; length = length * 3 / 4) ++stages;
    // In sixteenths of a way. It shrinks by the same share at each stage.
    int reach = longest_ * 12 + 16;
    for (int stage = 0; stage < stages; ++stage) {
      set_shares(reach, 180 - (180 - 50) * stage / (stages - 1));
      for (int i = 0; i < graph_.rooms() * 12 / 8 + 2; ++i) attract(draw());
      reach = 22 + (reach - 22) * 75 / 100;
    }
    return places_;
  }

 private:
  static constexpr int most_steps = 255;

  struct Pinned {
    std::size_t room;
    Point place;
  };

  struct Follower {
    std::uint16_t room;
    std::uint16_t steps;
  };

  [[nodiscard]] Slice<const Follower> followers_of(int room) const noexcept {
    return {followers_.data() + room * graph_.rooms(), places_.size()};
  }

  /// A bell that ends at `reach`.
  void set_shares(int reach, int rate) noexcept {
    for (int steps = 0; steps <= longest_; ++steps) {
      const auto left = static_cast<int>(
          larger<std::int64_t>(0, 256 - 256 * squared(16 * steps) / squared(reach)));
      shares_[static_cast<std::size_t>(steps)] = left * left * rate >> 16;
    }
  }

  void attract(Point to) noexcept {
    // The room's number rides in the low bits, so that finding the least takes no branch.
    std::int64_t nearest = INT64_MAX;
    for (int room = 0; room < graph_.rooms(); ++room)
      nearest = smaller(nearest, squared(places_[room] - to) << 11 | room);
    static_assert(FlowGraph::most_rooms <= 1 << 11);
    for (const Follower follower : followers_of(static_cast<int>(nearest & 2047))) {
      const int share = shares_[follower.steps];
      if (share == 0) break;
      Point& place = places_[follower.room];
      place.x += ((to.x - place.x) * share + 128) >> 8;
      place.y += ((to.y - place.y) * share + 128) >> 8;
    }
    for (const Pinned& pin : pinned_) places_[pin.room] = pin.place;
  }

  const WayEnds& graph_;
  /// For each room, all the rooms in order of the ways from it.
  Buffer<Follower> followers_;
  int longest_ = 0;
  Buffer<Point> places_;
  Buffer<Pinned> pinned_;
  /// By the steps from the nearest room, how many 256ths of the way a room moves.
  std::array<int, most_steps + 1> shares_{};
};

}  // namespace delvekit::detail
