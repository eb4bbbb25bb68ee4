// Braid removes dead ends by knocking each through to the next passage, which makes loops.
//
//     #######      #######
//     #.....#      #.....#
//     #.###.#  ->  #.###.#
//     #.#...#      #.....#
//     #######      #######
//
// Time is linear in the map. The word is used as Walter Pullen uses it.
#pragma once

#include <vector>

#include <delvekit/core/requirements.hpp>
#include <delvekit/query/dead_ends.hpp>
#include <delvekit/query/detail/bit_rows.hpp>

#include "detail/breach.hpp"

namespace delvekit {

namespace detail {

/// Picks among the ways to knock a dead end through. One that cures two dead ends at once is best,
/// and one that cures a dead end which was to stay is worst. After that, shorter is better.
class BraidChoice {
 public:
  /// Whether this way replaces the best so far. Equals have equal odds.
  bool prefers(bool cures, bool chosen, int length, Rng& rng) noexcept {
    const int rank = !cures ? 2 : (chosen ? 3 : 1);
    if (rank < rank_ || (rank == rank_ && length > length_)) return false;
    equals_ = rank == rank_ && length == length_ ? equals_ + 1 : 1;
    rank_ = rank;
    length_ = length;
    return equals_ == 1 || rng.below(equals_) == 0;
  }

 private:
  int rank_ = 0;
  int length_ = 0;
  int equals_ = 0;
};

}  // namespace detail

/// A dead end stays if no passage lies in a straight line within `max_length` of it.
struct Braid {
  /// The share of the dead ends to remove, from 0 to 1.
  double share = 1;
  /// The thickest wall to knock through.
  int max_length = 7;
  /// Whether a new way into a room gets a door.
  bool doors = true;
  /// The walls that may be dug.
  TileRule may_dig = any_tile;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("Braid")
        .chance("share", share)
        .at_least("max_length", max_length, 1)
        .problem();
  }

  template <AnyCanvas C>
  Problem apply(C& canvas) const {
    if (Problem problem = detail::refuse_if_exact(canvas.layout(), "Braid", "this would add ways"))
      return problem;
    canvas.phase("braid");
    List<Point> ends = dead_ends(canvas, walkable, canvas.arena());
    std::erase_if(ends, [inside = canvas.interior()](Point p) { return !inside.contains(p); });
    if (ends.empty()) return std::nullopt;
    detail::LevelEditor<C> editor(canvas);
    detail::BitRows chosen(canvas.size(), canvas.arena());
    detail::SelectionSampler sampler{ends.size(), detail::share_of(ends.size(), share)};
    for (const Point end : ends) {
      if (sampler.draw(canvas.rng())) chosen.flip(end);
    }

    detail::Breacher<C> breacher(editor, detail::through_walls(may_dig, max_length, doors));
    for (const Point end : ends) {
      if (!chosen.is_open(end) || editor.round(end).exits() != 1) continue;
      const detail::Breach breach = best_breach(editor, breacher, chosen, end);
      if (breach.length != 0) breacher.open(breach);
    }
    return std::nullopt;
  }

 private:
  template <AnyCanvas C>
  static detail::Breach best_breach(const detail::LevelEditor<C>& editor,
                                    const detail::Breacher<C>& breacher,
                                    const detail::BitRows& chosen, Point end) {
    detail::Breach best;
    detail::BraidChoice choice;
    for (const Direction way : directions) {
      const detail::Breach breach = breacher.find(end, way);
      if (breach.length == 0) continue;
      const Point to = breach.to();
      const bool cures = editor.canvas().interior().contains(to) && editor.round(to).exits() == 1;
      const bool chosen_too = cures && chosen.is_open(to);
      if (choice.prefers(cures, chosen_too, breach.length, editor.canvas().rng())) best = breach;
    }
    return best;
  }
};

}  // namespace delvekit
