// The thorough way to lay out a flow: draw it without a crossing at any size, and then squeeze it
// into a rectangle, one axis at a time. After each squeeze its passages are pulled tight.
#pragma once

#include <utility>

#include "compactor.hpp"
#include "router.hpp"
#include "sweep.hpp"

namespace delvekit::detail {

class Squeezer {
 public:
  /// Once its squeezes have covered `work` cells in all, each run gives up at once.
  Squeezer(const WayEnds& graph, Arrangement& plan, std::int64_t work)
      : graph_(graph),
        plan_(plan),
        compactor_(graph, plan),
        router_(graph, plan),
        open_({1, 1}, graph.arena()),
        order_(numbers_below(graph.ways(), graph.arena())),
        work_left_(work) {}

  [[nodiscard]] bool is_spent() const noexcept { return work_left_ <= 0; }

  /// The plan has its footprints. Returns the size that it comes to, which is `goal` if it can be.
  Size run(Size goal, Rng& rng) {
    Sweep(graph_, plan_, goal.width, rng).run();
    plan_.move_to({});
    size_ = plan_.extent().size();
    Size best = size_;
    const auto excess = [&](Size size) {
      return size.width * std::int64_t{goal.height} + size.height * std::int64_t{goal.width};
    };
    for (int round = 0, stalls = 0; size_ != goal; ++round) {
      // A plan that nearly fits is worth more time.
      const int patience = excess(best) - excess(goal) <= goal.area() / 6 ? 5 : 1;
      if (is_spent() || round >= 120 * patience || ++stalls >= 25 * patience) return best;
      // Most of the first drawing's height is slack.
      squeeze(round == 0 ? goal.height : step_towards(size_.height, goal.height), packing, rng);
      squeeze(step_towards(size_.height, goal.width), packing, rng);
      if (excess(size_) >= excess(best)) continue;
      best = size_;
      stalls = 0;
    }
    return goal;
  }

  /// Evens out a plan that fits.
  void relax(Rng& rng) {
    for (int round = 0; round < 60; ++round) squeeze(size_.height, spreading, rng);
  }

 private:
  static constexpr Compactor::Forces packing{.pull = 16, .push = 2, .jitter = 2};
  static constexpr Compactor::Forces spreading{.pull = 24, .push = 3, .jitter = 0};

  /// A hard squeeze would jam things that could have slid past each other.
  static int step_towards(int side, int goal) noexcept {
    return larger(goal, side - 1 - (side - goal) / 4 - side / 64);
  }

  /// Changes the height, and leaves the plan with its axes swapped.
  void squeeze(int height, Compactor::Forces forces, Rng& rng) {
    compactor_.transpose();
    size_ = {compactor_.rescale(size_.height, height, forces, rng), size_.width};
    work_left_ -= size_.area();
    open_.reset(size_);
    open_.open({0, 0, size_.width, size_.height});
    router_.reset(open_, false);
    rng.shuffle(order_);
    router_.tighten(order_);
  }

  const WayEnds& graph_;
  Arrangement& plan_;
  Compactor compactor_;
  Router router_;
  BitRows open_;
  Buffer<int> order_;
  std::int64_t work_left_;
  Size size_;
};

}  // namespace delvekit::detail
