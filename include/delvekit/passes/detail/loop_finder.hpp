// Finds the straight cuts whose two ends are the longest walk apart.
//
// It is a lazy greedy search. Every wall is ranked by a bound on what it saves, and only the one at
// the top is measured, since a new loop can lower the others but not raise them. The work for each
// loop is capped, beyond proving `min_saving`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "breach.hpp"
#include "detours.hpp"
#include "walk_forest.hpp"

namespace delvekit::detail {

template <AnyCanvas C>
class LoopFinder {
 public:
  LoopFinder(C& canvas, const Breaching& how, int min_saving)
      : editor_(canvas),
        breacher_(editor_, how),
        min_saving_(min_saving),
        walls_(canvas.arena()),
        spans_(canvas.arena()),
        by_saving_(canvas.arena()) {
    Buffer<int> last_east(canvas.width(), canvas.arena());
    last_east.fill_bytes(0xFF);
    int last_south = none;
    std::optional<WalkForest> forest;  // open ground may never need it
    breacher_.for_each([&](const Breach& breach) {
      if (!forest) open_tiles_ = forest.emplace(canvas.unwatched()).open_tiles();
      consider(breach, forest->steps_between(breach.from, breach.to()),
               breach.way == Direction::east ? last_east[breach.from.x] : last_south);
    });
  }

  void add(int count) {
    if (walls_.empty()) return;
    Detours detours(editor_.canvas().unwatched(), std::int64_t{count} * longest_);
    // A detour that leads further afield than one loop's share of the map is taken to be the
    // longest. On a small map the two floods always meet.
    const std::size_t share = open_tiles_ / static_cast<std::size_t>(count);
    const std::size_t reach = larger<std::size_t>(share / 2, open_tiles_ <= 2048 ? 1024 : 512);
    for (; count > 0; --count) {
      const Breach breach = best(detours, reach);
      if (breach.length == 0) return;
      breacher_.open(breach);
      for (int n = 1; n <= breach.length; ++n) detours.open(breach.at(n));
      detours.shorten(breach.from, breach.to(), breach.length + 1);
    }
  }

 private:
  static constexpr int none = -1;

  /// A breach, in the chain of those that save at most some number of steps.
  struct Wall {
    Breach breach;
    int next;
    /// Breaches of one length that lie side by side are a span, and save much the same.
    int span;
  };

  /// What one breach of a span saved when it was last measured.
  struct Span {
    Point from;
    int saving;
  };

  /// `last` is the wall before, in this column or row, and becomes this one.
  void consider(const Breach& breach, int steps, int& last) {
    const int saving = steps - breach.length - 1;
    if (saving < min_saving_) return;
    while (by_saving_.size() <= static_cast<std::size_t>(saving)) by_saving_.push_back(none);
    const bool beside = last != none && walls_[last].breach.length == breach.length &&
                        walls_[last].breach.from + breach.aside() == breach.from;
    longest_ = larger(longest_, breach.length);
    if (!beside) spans_.push_back({breach.from, saving});
    walls_.push_back(
        {breach, none, beside ? walls_[last].span : static_cast<int>(spans_.size() - 1)});
    last = static_cast<int>(walls_.size() - 1);
    file(last, saving);
  }

  void file(int wall, int saving) noexcept {
    if (saving < min_saving_) return;
    walls_[wall].next = by_saving_[saving];
    by_saving_[saving] = wall;
  }

  Breach best(Detours& detours, std::size_t reach) {
    const std::uint64_t patience = detours.work() + 64 * std::uint64_t{reach};
    Breach found;
    for (int most = 0; !by_saving_.empty() && (most == 0 || detours.work() < patience);) {
      const auto bound = static_cast<int>(by_saving_.size() - 1);
      if (bound <= most) break;
      const int wall = by_saving_[bound];
      if (wall == none) {
        by_saving_.pop_back();
        continue;
      }
      by_saving_[bound] = walls_[wall].next;
      const Breach breach = walls_[wall].breach;
      Span& span = spans_[walls_[wall].span];
      // What was measured nearby may show, with no search, that it saves less.
      const std::int64_t known =
          smaller(span.saving + 2 * std::int64_t{manhattan(span.from, breach.from)},
                  detours.recall(breach.from, breach.to()) - breach.length - 1);
      if (known < bound) {
        file(wall, static_cast<int>(known));
        continue;
      }
      if (breacher_.find(breach.from, breach.way).length != breach.length) continue;
      const std::optional<int> detour = detours.measure(breach.from, breach.to(), reach,
                                                        std::int64_t{min_saving_} + breach.length);
      if (!detour) return breach;
      const int saving = *detour - breach.length - 1;
      span = {breach.from, saving};
      file(wall, saving);
      if (saving > most && saving >= min_saving_) {
        most = saving;
        found = breach;
      }
    }
    return found;
  }

  LevelEditor<C> editor_;
  Breacher<C> breacher_;
  std::size_t open_tiles_ = 0;
  int min_saving_;
  /// The most tiles that any of the walls has.
  int longest_ = 0;
  Buffer<Wall> walls_;
  Buffer<Span> spans_;
  /// For each saving, the first wall of its chain.
  Buffer<int> by_saving_;
};

}  // namespace delvekit::detail
