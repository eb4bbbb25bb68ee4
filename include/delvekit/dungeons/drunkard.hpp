// The drunkard's walk: ragged chambers on crooked trails, like a burrow or a worked-out mine.
//
//     #####################
//     ##...#######..#.#####     Give each part of the map a camp. Stagger from camp to camp until
//     #......##........####     all are joined. Then let drunkards loose from each, opening every
//     ##.#.......###.....##     tile that they step on, until enough of the map is open.
//     ####..##.######..####
//     #####################     Time is linear in the map; scratch is about 30 bytes a camp.
//
// The folk method has one walker, who leaves a single blob and seldom finds the ends of a long map.
#pragma once

#include <cassert>
#include <cstdint>
#include <optional>

#include <delvekit/generate.hpp>

#include "detail/crooked_walk.hpp"
#include "detail/plots.hpp"

namespace delvekit {

/// One rough cavern of `floor`, with no rooms.
struct Drunkard {
  /// How much of the map inside the border to open, at most 0.8. The trails between camps are dug
  /// even if they come to more.
  double open_share = 0.4;
  /// About how far apart the camps are. If not set, 15, or less on a small map.
  std::optional<int> spacing{};
  /// The chance of going straight on, before any random choice. 0.7 gives the galleries of a mine.
  double straightness = 0;
  /// The chance of each further trail between neighbouring camps.
  double loop_chance = 0.2;

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return Requirements("Drunkard")
        .chance("open_share", open_share)
        .that(open_share <= 0.8, "open_share must be at most 0.8")
        .at_least("spacing", spacing, 4)
        .chance("straightness", straightness)
        .chance("loop_chance", loop_chance)
        .fits(size, 3)
        .problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const;
};

namespace detail {

template <AnyCanvas C>
class DrunkardBuilder {
 public:
  DrunkardBuilder(C& canvas, const Drunkard& options)
      : canvas_(canvas),
        options_(options),
        plots_(plots_for(canvas.interior(), options)),
        hubs_(plots_.count(), canvas.arena()),
        restarts_(canvas.arena()) {}

  void run() {
    canvas_.phase("trails");
    place_hubs();
    dig_trails();
    canvas_.phase("walks");
    const auto share = static_cast<std::int64_t>(options_.open_share * 0x1p24);
    const std::int64_t wanted = canvas_.interior().area() * share >> 24;
    // Each plot gets an equal share of what is left to open, so later ones make up any shortfall.
    for (int plot = 0; plot < plots_.count(); ++plot) {
      random_walk(plot, (wanted - open_tiles_) / (plots_.count() - plot));
    }
    canvas_.layout().start = hubs_[canvas_.rng().below(plots_.count())];
  }

 private:
  static Plots plots_for(Rect area, const Drunkard& options) noexcept {
    const std::int64_t spacing =
        options.spacing.value_or(smaller(15, 4 + larger(area.width, area.height) / 4));
    const auto parts = [&](int length) {
      return larger(1, static_cast<int>((length + spacing / 2) / spacing));
    };
    return {area, parts(area.width), parts(area.height)};
  }

  /// A plot's hub, or camp, is the tile where its trails meet and its walks begin.
  void place_hubs() {
    for (int plot = 0; plot < plots_.count(); ++plot) {
      const Rect bounds = plots_.bounds(plot);
      hubs_[plot] = canvas_.rng().point_in(bounds.grown(-smaller(bounds.width, bounds.height) / 5));
      open_tiles_ += dig(canvas_, hubs_[plot]);
    }
    canvas_.step();
  }

  void dig_trails() {
    const Buffer<PlotJoins> joins =
        join_plots(plots_, options_.loop_chance, canvas_.rng(), canvas_.arena());
    const auto trail = [&](int from, int to) {
      crooked_walk(hubs_[from], hubs_[to], plots_.area, 150, canvas_.rng(),
                   [&](Point p) { open_tiles_ += dig(canvas_, p); });
      canvas_.step();
    };
    for (int plot = 0; plot < plots_.count(); ++plot) {
      if (joins[plot].east) trail(plot, plot + 1);
      if (joins[plot].south) trail(plot, plot + plots_.columns);
    }
  }

  /// Opens up to `quota` tiles in and around a plot by a random walk. A walk that leaves its range
  /// restarts from a tile that it opened earlier, since turning it back would leave straight edges.
  void random_walk(int plot, std::int64_t quota) {
    if (quota <= 0) return;
    const Rect bounds = plots_.bounds(plot);
    const Rect range =
        bounds.grown(smaller(bounds.width, bounds.height) / 3 + 1).intersection(plots_.area);
    const auto onward = static_cast<std::uint64_t>(options_.straightness * 0x1p24);
    restarts_.resize(quota + 1);
    Point* const restarts = restarts_.data();
    // Copies stay in registers while tiles are written.
    C canvas = canvas_;
    Rng rng = canvas.rng();

    std::int64_t opened = 0;
    Point here = restarts[0] = hubs_[plot];
    auto facing = static_cast<Direction>(rng.below(4));
    for (std::int64_t steps = 64 * range.area(); opened < quota && steps > 0; --steps) {
      const std::uint64_t bits = rng();
      facing = (bits & 0xFFFFFF) < onward ? facing : static_cast<Direction>(bits >> 62);
      here = here + offset(facing);
      if (range.contains(here)) {
        restarts[opened + 1] = here;
        opened += dig(canvas, here);
      } else {
        here = restarts[rng.below(opened + 1)];
        facing = static_cast<Direction>(rng.below(4));
        canvas.step();
      }
    }
    canvas.step();
    canvas.rng() = rng;
    assert(opened <= quota);
    open_tiles_ += opened;
  }

  /// Opens a tile, and returns 1 if it was wall.
  static int dig(C& canvas, Point p) {
    const bool is_new = canvas.get(p) == Tile::wall;
    if (is_new || !C::watched) canvas.set(p, Tile::floor);  // a store is cheaper than a branch
    return is_new ? 1 : 0;
  }

  C& canvas_;
  const Drunkard& options_;
  Plots plots_;
  Buffer<Point> hubs_;
  /// Where a walk may restart: the current plot's hub, and the tiles opened from it.
  Buffer<Point> restarts_;
  std::int64_t open_tiles_ = 0;
};

}  // namespace detail

template <AnyCanvas C>
void Drunkard::carve(C& canvas) const {
  detail::DrunkardBuilder<C>(canvas, *this).run();
  canvas.layout().structure = {.kind = LevelKind::cave};
}

}  // namespace delvekit
