// Cellular caves: rounded chambers and pillars, joined by crooked tunnels.
//
//     #######################
//     ###....#######....#####     Fill the map with noise. Smooth it a few times, turning each tile
//     ##......#####.......###     into what most of its neighbours are. Fill in the tiny pockets,
//     ##..##....#.....##...##     and join the other caves through their thinnest walls.
//     ###......###........###
//     #####..########...#####     Time is linear in the map; scratch is about 1.5 bytes a tile.
//     #######################     A folk method among roguelike authors, known as the 4-5 rule.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/slice.hpp>
#include <delvekit/generate.hpp>

#include "detail/cave_tunnels.hpp"
#include "detail/cellular.hpp"
#include "detail/crooked_walk.hpp"

namespace delvekit {

/// One cave system of `floor`, with no rooms.
struct Caves {
  /// The chance that a tile of the noise is wall, in steps of 1/256. A little more gives many
  /// small chambers, and a little less one great hall.
  double wall_chance = 0.49;
  /// How many times the rule is applied. If not set, 5, or fewer on a narrow map, where
  /// five rounds would leave a single blob.
  std::optional<int> rounds{};
  /// An open tile turns to wall if at least this many of its eight neighbours are wall. 9 is never.
  int birth = 5;
  /// A wall stays if at least this many of its eight neighbours are wall. 9 is never.
  int survival = 4;
  /// A cave of fewer tiles is filled in.
  int min_cave = 8;
  /// The least share of the map inside the border that is open. While the caves come to less, the
  /// noise is drawn again with fewer walls.
  double min_open_share = 0.35;
  /// How wide the tunnels are at their narrowest.
  int tunnel_width = 2;

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return Requirements("Caves")
        .chance("wall_chance", wall_chance)
        .within("rounds", rounds, 0, 100)
        .within("birth", birth, 1, 9)
        .within("survival", survival, 1, 9)
        .at_least("min_cave", min_cave, 1)
        .chance("min_open_share", min_open_share)
        .within("tunnel_width", tunnel_width, 1, 8)
        .fits(size, 3)
        .problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const;
};

namespace detail {

template <AnyCanvas C>
class CaveBuilder {
 public:
  CaveBuilder(C& canvas, const Caves& options)
      : canvas_(canvas),
        options_(options),
        inside_(canvas.interior()),
        open_(inside_.size(), canvas.arena()),
        spare_(inside_.size(), canvas.arena()),
        caves_(canvas.arena()) {
    caves_.reserve(static_cast<std::size_t>(inside_.area() / 11 + inside_.width));
  }

  void build() {
    const auto share = static_cast<std::int64_t>(options_.min_open_share * 0x1p24);
    const std::int64_t least = larger<std::int64_t>(1, inside_.area() * share >> 24);
    const int rounds =
        options_.rounds.value_or(smaller(5, 1 + smaller(inside_.width, inside_.height) / 7));
    // Retry with fewer walls until enough is open. Some rules fill in any noise, so the last resort
    // is no walls and no smoothing, which always succeeds.
    for (int walls = static_cast<int>(options_.wall_chance * 256), tries = 1;; ++tries) {
      grow(larger(walls, 0), walls < 0 ? 0 : rounds);
      if (find_caves() >= least) break;
      walls -= 2 * tries;
    }
    canvas_.phase("pockets");
    fill_pockets();
    for (int y = 0; y < inside_.height; ++y) open_.unpack(y, canvas_.tile_memory().row(y + 1) + 1);

    canvas_.phase("tunnels");
    join_caves(open_, caves_, canvas_.arena(),
               [&](Point from, Point to) { dig(from + inside_.origin(), to + inside_.origin()); });
    canvas_.layout().start = draw_start() + inside_.origin();
  }

 private:
  /// Draws noise in which `walls` tiles of 256 are wall, and smooths it.
  void grow(int walls, int rounds) {
    assert(walls >= 0 && walls <= 256);
    canvas_.phase("noise");
    Rng rng = canvas_.rng();  // a copy stays in registers while words are written
    open_.assign([&](Point /*first*/) { return noise_word(rng, walls); });
    canvas_.rng() = rng;
    show();
    canvas_.phase("smoothing");
    for (int round = 0; round < rounds; ++round) {
      cellular_round(open_, spare_, {options_.birth, options_.survival});
      open_.swap(spare_);
      show();
    }
  }

  [[nodiscard]] bool is_pocket(const Region& cave) const noexcept {
    return cave.area < smaller<std::int64_t>(options_.min_cave, inside_.area());
  }

  /// Labels the caves, and returns how many tiles will stay open once the pockets are filled.
  std::int64_t find_caves() {
    caves_.compute_from_bits(inside_.size(), [&](int y) {
      return [row = open_.row(y)](int word) { return row[word]; };
    });
    std::int64_t open = 0;
    for (const Region& cave : caves_) open += is_pocket(cave) ? 0 : cave.area;
    return open;
  }

  void fill_pockets() {
    const Region* const caves = caves_.begin();
    int y = 0;  // caves come in reading order, so no row is read twice
    for (const Region& cave : caves_) {
      if (!is_pocket(cave)) continue;
      for (y = larger(y, cave.bounds.y); y < cave.bounds.bottom(); ++y) {
        for (const Regions::Run& run : caves_.runs(y)) {
          if (is_pocket(caves[run.region])) open_.close({run.x, y, run.end - run.x, 1});
        }
      }
    }
    show();
  }

  /// The middle of a random run of open tiles. If that was filled in as a pocket, of the next run.
  Point draw_start() {
    for (int y = canvas_.rng().below(inside_.height);; y = (y + 1) % inside_.height) {
      const Slice<const Regions::Run> runs = caves_.runs(y);
      const std::size_t first = runs.empty() ? 0 : canvas_.rng().below(runs.size());
      for (std::size_t i = 0; i < runs.size(); ++i) {
        const Point middle = middle_of(runs[(first + i) % runs.size()], y);
        if (open_.is_open(middle)) return middle;
      }
    }
  }

  /// Lets a watcher see the bits now, as one step.
  void show() {
    if constexpr (C::watched) {
      for (int y = 0; y < inside_.height; ++y) {
        for (int x = 0; x < inside_.width; ++x) {
          const Tile tile = open_.is_open({x, y}) ? Tile::floor : Tile::wall;
          if (canvas_.get({x + 1, y + 1}) != tile) canvas_.set({x + 1, y + 1}, tile);
        }
      }
      canvas_.step();
    }
  }

  void dig(Point from, Point to) {
    const int width = options_.tunnel_width;
    const Rect corners{1, 1, larger(1, inside_.width - width + 1),
                       larger(1, inside_.height - width + 1)};
    crooked_walk(from, to, inside_, 100, canvas_.rng(), [&](Point p) {
      const Point corner = clamp_to(corners, p - Point{width / 2, width / 2});
      canvas_.fill(Rect{corner.x, corner.y, width, width}.intersection(inside_), Tile::floor);
    });
    canvas_.step();
  }

  C& canvas_;
  const Caves& options_;
  Rect inside_;
  /// The tiles inside the border: (0, 0) here is (1, 1) on the canvas.
  BitRows open_;
  BitRows spare_;
  Regions caves_;
};

}  // namespace detail

template <AnyCanvas C>
void Caves::carve(C& canvas) const {
  detail::CaveBuilder<C>(canvas, *this).build();
  canvas.layout().structure = {.kind = LevelKind::cave};
}

}  // namespace delvekit
