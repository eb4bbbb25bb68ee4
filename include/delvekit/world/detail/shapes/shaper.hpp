// Runs generators in areas of a level, and then makes the whole one region with a true layout.
#pragma once

#include <cstddef>
#include <optional>

#include <delvekit/passes/connect.hpp>
#include <delvekit/passes/survey.hpp>

#include "level_fit.hpp"
#include "maze_fit.hpp"

namespace delvekit::detail {

/// Call `fill` for each area, and then `finish`.
template <AnyCanvas C>
class Shaper {
 public:
  /// `roles` are those of the whole level, whose fixed parts are on the canvas.
  Shaper(C& canvas, const Grid& roles)
      : canvas_(canvas), roles_(roles), stumps_(canvas.arena()), markers_(canvas.arena()) {}

  [[nodiscard]] Arena arena() const noexcept { return canvas_.arena(); }

  /// `area` has the level's roles where the generator belongs, and no others that are walkable.
  /// A generator with `share_out(shaper, area)` hands parts of it to others.
  template <Algorithm A>
  Problem fill(const A& generator, const Grid& area) {
    if constexpr (requires { generator.share_out(*this, area); }) {
      return generator.share_out(*this, area);
    } else {
      Rect frame = frame_round(area, arena());
      if (frame.empty()) return std::nullopt;
      if (delvekit::validate(frame.size(), generator)) frame = bounds_of(canvas_);
      Draft draft(frame, arena());
      if (Problem problem = draft.carve(generator, canvas_, area)) return problem;
      if (!draft.layout.locks.empty() || !draft.layout.kept.empty()) {
        return Error("Shaped: the inner generator's locks, prefabs or kept tiles would be cut; ",
                     "give prefabs and kept tiles to the outermost Shaped, and put Locks after it");
      }
      fit(draft, area);
      take_points(draft, area);
      return std::nullopt;
    }
  }

  Problem finish() {
    Layout& level = canvas_.layout();
    if (!nearest_open({})) {
      const Point p = regions(roles_, walkable, arena())[0].first;
      canvas_.set(p, Tile::floor);
    }
    const Connect join{.roughness = has_rooms_ || has_maze_ ? 0 : 0.4,
                       .tile = has_rooms_ ? Tile::corridor : Tile::floor,
                       .may_dig = [roles = roles_.tile_memory()](Point p) {
                         return roles.row(p.y)[p.x] == role::blank;
                       }};
    if (Problem problem = join.apply(canvas_)) return problem;
    tidy();

    // Tidying can leave only a door, or what was kept.
    const std::optional<Point> nearest = nearest_open(start_.value_or(Point{}));
    const Point start = nearest ? *nearest : regions(canvas_, walkable, arena())[0].first;
    if (Problem problem = cut(level.entrance, start, *join.tile)) return problem;
    if (Problem problem = cut(level.exit, start, *join.tile)) return problem;
    level.start = level.entrance.value_or(level.marker("start").value_or(start));
    for (const Marker& marker : markers_) {
      if (is_walkable(canvas_.get(marker.at))) level.markers.push_back(marker);
    }
    survey(canvas_, level);
    list_runs(role::open | role::fixed, bounds_of(canvas_), level.kept);
    list_runs(role::outside, canvas_.interior(), level.outside);
    return std::nullopt;
  }

 private:
  /// The stretches of rows that have one of these roles.
  void list_runs(TileSet wanted, Rect within, List<Rect>& runs) const {
    const Regions found = regions(roles_, wanted, arena());
    for (int y = within.y; y < within.bottom(); ++y) {
      for (const Regions::Run& run : found.runs(y)) {
        const Rect part = within.intersection({run.x, y, run.end - run.x, 1});
        if (!part.empty()) runs.push_back(part);
      }
    }
  }

  void fit(const Draft& draft, const Grid& area) {
    Canvas quiet(canvas_.tile_memory(), canvas_.size(), canvas_.rng(), canvas_.layout());
    if (const Weave weave = weave_of(draft); weave != Weave::no_maze) {
      has_maze_ = true;
      MazeFit(quiet, area, draft, weave == Weave::braided).run();
    } else {
      has_rooms_ = has_rooms_ || !draft.layout.rooms.empty();
      LevelFit(quiet, area, draft).run(stumps_);
    }
    if constexpr (C::watched) {
      // The watcher has seen the draft, and is told what is different.
      canvas_.phase("fit");
      for_each_point(draft.frame, [&](Point p) {
        const Tile tile = canvas_.get(p);
        if (area.get(p) == role::blank && tile != draft.get(p)) canvas_.set(p, tile);
      });
      canvas_.step();
    }
  }

  void take_points(const Draft& draft, const Grid& area) {
    const Point origin = draft.frame.origin();
    if (!start_) start_ = origin + draft.layout.start;
    for (const Marker& marker : draft.layout.markers) {
      if (is_walkable(area.get(origin + marker.at)))
        markers_.push_back({marker.name, origin + marker.at});
    }
    // An opening moves straight out, from the draft's border to the level's.
    const auto on_border = [&](Point p) -> Point {
      if (p.x == 0 || p.x == draft.frame.width - 1) {
        return {p.x == 0 ? 0 : canvas_.width() - 1, origin.y + p.y};
      }
      return {origin.x + p.x, p.y == 0 ? 0 : canvas_.height() - 1};
    };
    Layout& level = canvas_.layout();
    if (!level.entrance && draft.layout.entrance)
      level.entrance = on_border(*draft.layout.entrance);
    if (!level.exit && draft.layout.exit) level.exit = on_border(*draft.layout.exit);
  }

  /// Takes back the corridors that were cut and still lead nowhere.
  void tidy() {
    canvas_.phase("tidy");
    for (Point tip : stumps_) {
      while (roles_.get(tip) == role::blank &&
             (Tile::corridor | Tile::door).contains(canvas_.get(tip))) {
        int exits = 0;
        Point next;
        for (const Direction side : directions) {
          if (!is_walkable(canvas_.get(tip + offset(side)))) continue;
          next = tip + offset(side);
          ++exits;
        }
        if (exits != 1) break;
        canvas_.set(tip, Tile::wall);
        tip = next;
      }
    }
    canvas_.step();
  }

  /// Digs in from an opening. If a fixed part is in the way, it moves to the nearest place that is
  /// clear.
  Problem cut(std::optional<Point>& opening, Point start, Tile tile) {
    if (!opening) return std::nullopt;
    const Rect inside = canvas_.interior();
    const auto is_clear = [&](Point p, Tile there) {
      return inside.contains(p) && (roles_.get(p) != role::fixed || is_walkable(there));
    };
    const Regions clear = regions(canvas_, is_clear, arena());
    const Point wanted = *opening;
    opening.reset();
    for_each_side_tile(inside, [&](Point p, Direction side) {
      if (roles_.get(p) == role::fixed || !clear.connected(p - offset(side), start)) return;
      // Neither it nor the first tile of its tunnel may brush something open.
      const Point along{offset(side).y, offset(side).x};
      for (const Point dug : {p, p - offset(side)}) {
        if (dug != p && is_walkable(canvas_.get(dug))) continue;
        for (int step = -1; step <= 1; ++step) {
          if (is_walkable(canvas_.get(dug + along * step))) return;
        }
      }
      if (!opening || manhattan(p, wanted) < manhattan(*opening, wanted)) opening = p;
    });
    if (!opening) return Error("Shaped: kept tiles or prefabs leave no place for an opening");
    const auto may_dig = [&](Point p, Tile there) { return p == opening || is_clear(p, there); };
    Digger(canvas_, {may_dig, tile}).dig_to_open(*opening);
    return std::nullopt;
  }

  /// Of the generated tiles one can stand on, other than doors, `to` or the nearest.
  [[nodiscard]] std::optional<Point> nearest_open(Point to) const noexcept {
    const auto is_open = [&](Point p) {
      return (Tile::floor | Tile::corridor).contains(canvas_.get(p)) && is_walkable(roles_.get(p));
    };
    std::optional<Point> best;
    for (int reach = 0; !best && reach / 4 < larger(canvas_.width(), canvas_.height()) / 2 + 1;
         reach = 2 * reach + 1) {
      for_each_point(Rect{to.x, to.y, 1, 1}.grown(reach).intersection(canvas_.interior()),
                     [&](Point p) {
                       if (is_open(p) && (!best || manhattan(p, to) < manhattan(*best, to)))
                         best = p;
                     });
    }
    return best;
  }

  C& canvas_;
  const Grid& roles_;
  Buffer<Point> stumps_;
  /// The generators' own, which count only if their tiles are open in the end.
  Buffer<Marker> markers_;
  std::optional<Point> start_;
  bool has_rooms_ = false;
  bool has_maze_ = false;
};

}  // namespace delvekit::detail
