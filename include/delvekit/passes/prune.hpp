// Prune fills dead ends back in from their tips, which leaves a sparser level.
//
//     #########      #########
//     #@......#      #@....###
//     #.###.#.#  ->  #.###.###
//     #.....#.#      #.....###
//     #########      #########
//
// Time is linear in the map. It is Jamis Buck's "sparseness".
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/requirements.hpp>
#include <delvekit/query/dead_ends.hpp>
#include <delvekit/query/detail/bit_rows.hpp>
#include <delvekit/query/detail/open_tiles.hpp>
#include <delvekit/query/detail/runs.hpp>

#include "detail/level_editor.hpp"
#include "detail/tile_bits.hpp"

namespace delvekit {

namespace detail {

/// It is as if every tip were cut back by one, round after round. But each alley is followed to its
/// end at once, which stays in the cache, and the round of each cut is worked out on the way.
template <AnyCanvas C>
class Pruner {
 public:
  explicit Pruner(C& canvas)
      : canvas_(canvas),
        editor_(canvas),
        open_(canvas, walkable, canvas.arena()),
        maze_(keeps_to_cells(canvas, canvas.layout())),
        forks_(canvas.size(), canvas.arena()),
        waits_(block_of({0, canvas.height() + 1}), canvas.arena()),
        cuts_(canvas.arena()),
        per_round_(canvas.arena()) {
    waits_.fill_bytes(0);
    cuts_.reserve(maze_ ? waits_.size() : 0);  // one for each cell, so that it need not grow
    for_each_gate(canvas.layout(), [&](Point gate) {
      if (!locks_) locks_.emplace(canvas.size(), canvas.arena());
      if (canvas.interior().contains(gate) && !locks_->is_open(gate)) locks_->flip(gate);
    });
  }

  /// Lists the cuts that would remove these dead ends.
  void plan(Slice<const Point> tips) {
    for (const Point tip : tips) follow(tip);
  }

  /// Makes the cuts of the first rounds. Those of an unfinished round are picked at random.
  void cut(double share) {
    SelectionSampler sampler{0, share_of(cuts_.size(), share)};
    if (sampler.wanted == 0) return;
    std::uint32_t last = 0;
    for (; sampler.wanted > per_round_[last]; ++last) sampler.wanted -= per_round_[last];
    sampler.count = per_round_[last];
    for (const Cut& cut : cuts_) {
      if (cut.round > last || (cut.round == last && !sampler.draw(canvas_.rng()))) continue;
      const Point tip = open_.point_of(cut.tip);
      if (is_last_behind_lock(tip, cut.with_next)) continue;
      canvas_.set(tip, Tile::wall);
      if (cut.with_next) canvas_.set(next_to(tip), Tile::wall);
      canvas_.step();
    }
  }

 private:
  struct Cut {
    int tip;
    std::uint32_t round : 31;
    std::uint32_t with_next : 1;
  };

  void follow(Point tip) {
    for (std::uint32_t round = 0; is_tip(tip); ++round) {
      round = larger(round, wait_at(tip));
      Point stump = take(tip);
      // A door goes with its corridor, and the passage of a maze with its cell.
      const bool attached = maze_ ? (stump.x & stump.y & 1) == 0 : is_door(editor_.tile(stump));
      const bool with_next = attached && is_tip(stump) && wait_at(stump) == 0;
      if (with_next) stump = take(stump);
      cuts_.push_back({open_.index_of(tip), round & 0x7FFFFFFF, with_next});
      if (round == per_round_.size()) per_round_.push_back(0);
      ++per_round_[round];
      tip = stump;
      if (is_tip(tip)) continue;
      waits_[block_of(tip)] = larger(round + 1, waits_[block_of(tip)]);
      if (!forks_.is_open(tip)) forks_.flip(tip);
    }
  }

  /// Whether the cut would leave a lock with nothing to guard.
  [[nodiscard]] bool is_last_behind_lock(Point tip, bool with_next) const {
    if (!locks_) return false;
    Point stump = next_to(tip);
    // `next_to` adds up the steps to the open sides, so the one back to the tip is taken off.
    if (with_next) stump = next_to(stump) - (tip - stump);
    if (!locks_->is_open(stump)) return false;
    return editor_.round(stump).exits() == 2 || parts_in_two(stump);
  }

  /// Whether shutting this tile would make exactly two pieces of one.
  [[nodiscard]] DELVEKIT_NOINLINE bool parts_in_two(Point p) const {
    BitRows open = bits_of<walkable>(canvas_.unwatched());
    const int before = Runs(open, canvas_.arena()).count();
    open.flip(p);
    return Runs(open, canvas_.arena()).count() == before + 1;
  }

  /// A fork cannot go before the round after its longest branch.
  [[nodiscard]] std::uint32_t wait_at(Point p) const noexcept {
    return forks_.is_open(p) ? waits_[block_of(p)] : 0;
  }

  [[nodiscard]] std::ptrdiff_t block_of(Point p) const noexcept {
    return std::ptrdiff_t{p.y / 2} * (canvas_.width() / 2 + 1) + p.x / 2;
  }

  /// The one walkable tile beside this one.
  [[nodiscard]] DELVEKIT_INLINE Point next_to(Point p) const noexcept {
    const Tile* const here = canvas_.tile_memory().row(p.y) + p.x;
    const std::ptrdiff_t stride = canvas_.tile_memory().stride;
    return p + Point{int{is_walkable(here[1])} - int{is_walkable(here[-1])},
                     int{is_walkable(here[stride])} - int{is_walkable(here[-stride])}};
  }

  [[nodiscard]] bool is_tip(Point p) const noexcept {
    const int at = open_.index_of(p);
    const int stride = open_.stride();
    const int exits = open_[at - stride] + open_[at + 1] + open_[at + stride] + open_[at - 1];
    return exits == 1 && open_[at] != 0 && !editor_.has(p, Use::room | Use::landmark);
  }

  /// Closes a tip in the plan, and returns the tile that it hung on.
  Point take(Point tip) noexcept {
    const int at = open_.index_of(tip);
    const int stride = open_.stride();
    open_[at] = 0;
    return tip + Point{open_[at + 1] - open_[at - 1], open_[at + stride] - open_[at - stride]};
  }

  C& canvas_;
  LevelEditor<C> editor_;
  OpenTiles open_;
  bool maze_;
  /// The tiles at which an alley has ended, and the round that each must wait for. Forks are seldom
  /// close, so a block of 2x2 tiles shares one round.
  BitRows forks_;
  Buffer<std::uint32_t> waits_;
  Buffer<Cut> cuts_;
  Buffer<std::size_t> per_round_;
  std::optional<BitRows> locks_;
};

}  // namespace detail

/// Rooms, loops, open border tiles and the points of the layout stay, with the ways between them.
/// So does something behind each lock.
struct Prune {
  /// How much of all that leads nowhere to fill in, from 0 to 1. At 1 a perfect maze is left with
  /// only its solution or, if it has no openings, only its start.
  double share = 0.5;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("Prune").chance("share", share).problem();
  }

  template <AnyCanvas C>
  void apply(C& canvas) const {
    canvas.phase("prune");
    const List<Point> tips = dead_ends(canvas, walkable, canvas.arena());
    if (tips.empty()) return;
    detail::Pruner<C> pruner(canvas);
    pruner.plan(tips);
    pruner.cut(share);
  }
};

}  // namespace delvekit
