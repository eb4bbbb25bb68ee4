// Finds cells for a flow's rooms and passages, with bounded work: first by the Placer, with rooms
// that shrink as attempts fail, and then by the Squeezer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "flow_errors.hpp"
#include "placer.hpp"
#include "squeezer.hpp"

namespace delvekit::detail {

class Arranger {
 public:
  /// What is looked for.
  enum class Aim : std::uint8_t { any_plan, good_plan };

  Arranger(const FlowGraph& flow, const WayEnds& graph, const Canvas& canvas)
      : flow_(flow),
        graph_(graph),
        area_(canvas, {flow.width}, graph.rooms()),
        footprints_(flow, graph, area_.share(),
                    canvas.context() != nullptr ? canvas.context()->depth.value_or(0) : 0),
        trial_(graph),
        best_(graph),
        pins_(graph.rooms(), graph.arena()) {
    for (int room = 0; room < graph.rooms(); ++room) {
      const RoomOptions& options = room_in(flow, room).options;
      pins_[room] = options.at ? std::optional(area_.pin_at(*options.at, false)) : std::nullopt;
      has_pins_ |= options.at.has_value();
      has_pools_ |= !options.pool.empty();
      int side = footprints_.usual_side(room);
      if (!options.pool.empty()) side = square_root(options.pool.front().prefab.size().area());
      wanted_cells_ += squared(CellScale{flow.width}.cells_for(side) + 3 + graph.degree(room) / 2);
    }
  }

  /// What `validate` could not tell, since it knew neither the mask nor the depth that pools go by.
  /// Nothing may be looked for unless this passes.
  [[nodiscard]] Problem check_space() const {
    if (!area_.is_masked() && !has_pools_) return std::nullopt;
    return space_problem(flow_, graph_, footprints_, area_.open().size(), area_.count());
  }

  /// The last that was found.
  [[nodiscard]] const Arrangement& plan() const noexcept { return best_; }

  /// Looks for a plan in which these two rooms hold these two tiles as well.
  bool find_with(std::array<int, 2> rooms, std::array<Point, 2> tiles, Rng& rng) {
    Buffer<std::optional<Pin>> pins(graph_.arena());
    for (const std::optional<Pin> pin : pins_) pins.push_back(pin);
    for (std::size_t i = 0; i < 2; ++i) {
      if (!pins[rooms[i]]) pins[rooms[i]] = area_.pin_at(tiles[i], true);
    }
    return place(Aim::good_plan, pins, rng);
  }

  Problem find(Aim aim, Rng& rng) {
    if (place(aim, pins_, rng)) return std::nullopt;
    if (has_pins_) return no_way_between_pins(flow_);
    return squeeze(aim, rng);
  }

 private:
  /// For each way: that of a passage of 6 steps.
  static constexpr int good_cost = 36;
  /// Found by trial: the spread of a larger flow nearly always leaves a crossing.
  static constexpr int most_placed_rooms = 140;

  /// The Placer's time grows with the square of the rooms, and its luck falls. But the Squeezer
  /// keeps no pin and wastes most of a mask, so with either the Placer gets more tries.
  [[nodiscard]] int placer_attempts() const noexcept {
    const bool must_place = has_pins_ || area_.is_masked();
    if (!must_place && graph_.rooms() > most_placed_rooms) return 0;
    const std::int64_t work = must_place ? 2'000'000 : 100'000;
    const auto affordable =
        static_cast<int>(work / squared(larger(graph_.rooms(), graph_.ways() / 3)));
    return larger(graph_.rooms() > 500 ? 4 : 8, smaller(affordable, must_place ? 256 : 64));
  }

  static std::optional<Rect> box_round(Slice<const std::optional<Pin>> pins) noexcept {
    std::optional<Rect> box;
    for (const std::optional<Pin> pin : pins) {
      if (!pin) continue;
      const Rect cell{pin->cell.x, pin->cell.y, 1, 1};
      box = bounding(box.value_or(cell), cell);
    }
    return box;
  }

  /// Pinned rooms cannot make way for each other, so they get more space, and in the end all.
  /// The middle of a mask may be too thin for rooms, so there the window doubles as attempts fail.
  [[nodiscard]] Rect window_for(int tries, bool is_tidy, std::optional<Rect> held) const noexcept {
    if (!is_tidy && (held || area_.is_masked())) return area_.bounds();
    const std::int64_t cells = wanted_cells_ << (area_.is_masked() ? smaller(tries / 4, 20) : 0);
    return held ? area_.window(2 * cells, *held) : area_.window(cells * (is_tidy ? 1 : 2));
  }

  bool place(Aim aim, Slice<const std::optional<Pin>> pins, Rng& rng) {
    const int attempts = placer_attempts();
    if (attempts == 0) return false;
    if (!placer_) placer_.emplace(graph_, area_, footprints_, trial_);
    std::int64_t least = INT64_MAX;
    int found = 0;
    const std::optional<Rect> held = box_round(pins);
    for (int tries = 0; tries < attempts && found < 6; ++tries) {
      // The first quarter have rooms of full size, and the last quarter take what they can get.
      const int percent = larger(0, smaller(100, 150 - 200 * tries / attempts));
      if (found > 0 && percent < 50) break;
      const bool is_tidy = percent > 0;
      const Placer::Attempt attempt{.window = window_for(tries, is_tidy, held),
                                    .percent = aim == Aim::any_plan ? 0 : percent,
                                    .is_tidy = is_tidy,
                                    .stretches = !held && !area_.is_masked()};
      if (!placer_->run(attempt, pins, rng)) continue;
      ++found;
      const std::int64_t cost = cost_of(trial_);
      if (cost < least) best_.swap(trial_);
      least = smaller(least, cost);
      if (aim == Aim::any_plan || least <= good_cost * std::int64_t{graph_.ways()}) break;
    }
    return found > 0;
  }

  /// One long passage is worse than two short ones, and a very long one is much worse.
  static std::int64_t cost_of(const Arrangement& plan) noexcept {
    std::int64_t sum = 0;
    for (int way = 0; way < plan.passages.count(); ++way) {
      const int steps = static_cast<int>(plan.passages[way].size()) - 1;
      sum += squared(steps) + 4 * squared(larger(0, steps - 9));
    }
    return sum;
  }

  Problem squeeze(Aim aim, Rng& rng) {
    const Rect box = area_.is_masked() ? area_.largest_box(graph_.arena()) : area_.bounds();
    const bool is_dense = 2 * graph_.ways() > 3 * graph_.rooms();
    const int attempts = graph_.rooms() <= 30 ? 24 : (graph_.rooms() <= 150 ? 10 : 4);
    Squeezer squeezer(graph_, trial_, 40'000'000 + 40'000 * std::int64_t{graph_.rooms()});
    Size least{INT16_MAX, INT16_MAX};
    for (int tries = 0; tries < attempts && !squeezer.is_spent(); ++tries) {
      const int percent = aim == Aim::any_plan ? 0 : larger(0, (is_dense ? 35 : 70) - 35 * tries);
      const bool is_cramped = tries >= 3 && tries % 2 == 1;
      for (int room = 0; room < graph_.rooms(); ++room)
        trial_.footprints[room] =
            footprints_.make(room, {percent, is_cramped ? 0 : 2, {}, is_cramped}, rng);
      const Rect goal = area_.is_masked() ? box : area_.window(wanted_cells_ * (tries + 1));
      const Size size = squeezer.run(goal.size(), rng);
      if (size == goal.size()) {
        if (aim == Aim::good_plan) squeezer.relax(rng);
        trial_.for_each_point([&](Point& p) { p = p + goal.origin(); });
        best_.swap(trial_);
        return std::nullopt;
      }
      if (size.area() < least.area()) least = size;
      // No luck will make up for this much.
      if (is_cramped && least.area() > 2 * box.area()) break;
    }
    return no_fit(flow_, graph_, least, area_.is_masked());
  }

  const FlowGraph& flow_;
  const WayEnds& graph_;
  FlowArea area_;
  FootprintMaker footprints_;
  Arrangement trial_;
  Arrangement best_;
  Buffer<std::optional<Pin>> pins_;
  bool has_pins_ = false;
  bool has_pools_ = false;
  /// About as many as suit its rooms.
  std::int64_t wanted_cells_ = 0;
  std::optional<Placer> placer_;
};

}  // namespace delvekit::detail
