// Plans the locks of a level with wide doors, secret doors or a large player.
//
//     #..+..#      #..+..#      #..A..#     On a copy of the level each wide door is one tile, and
//     #..+..#  ->  #..#..#  ->  #..A..#     so a gate like any other. Its lock then spreads.
#pragma once

#include <cstddef>
#include <optional>

#include <delvekit/grid/detail/draft.hpp>
#include <delvekit/query/body.hpp>
#include <delvekit/query/detail/runs.hpp>

#include "lock_keys.hpp"
#include "lock_planner.hpp"
#include "secret_doors.hpp"

namespace delvekit::detail {

class LockFitter {
 public:
  /// Whether LockPlanner alone will not do.
  static bool is_needed(const Canvas& canvas) noexcept {
    bool needed = canvas.layout().structure.body > 1;
    for (const Door& door : canvas.layout().doors) {
      const Point along = door.orientation == Orientation::horizontal ? Point{1, 0} : Point{0, 1};
      needed = needed || door.secret || is_door(canvas.get(door.at + along));
    }
    return needed;
  }

  explicit LockFitter(const Canvas& canvas)
      : canvas_(canvas),
        level_(canvas.layout()),
        player_{.cross = unhidden_tiles,
                .body = larger(1, smaller(level_.structure.body, max_body))},
        copy_(canvas.size(), canvas.arena()),
        sites_(canvas.size(), canvas.arena()) {}

  Problem run(LockRequest request) {
    const std::optional<Point> start = mark_sites();
    narrow_doors();
    Buffer<Point> asked(canvas_.arena());
    for (const Point p : request.at) {
      if (sites_.is_doorstep(p))
        return Error("Locks: at has ", p, ", which is beside a wide door; give a tile of the door");
      asked.push_back(narrowed(p));
    }
    const std::optional<Point> goal = request.goal;
    if (goal) request.goal = narrowed(*goal);
    request.at = asked;
    request.sites = &sites_;
    LockPlanner planner(copy_.canvas(canvas_.rng()), request);
    if (Problem problem = planner.run()) return problem;

    level_.keys = copy_.layout.keys;
    level_.locks = copy_.layout.locks;
    spread_locks();
    set_goal(level_, goal.value_or(copy_.layout.markers.back().at));
    if (start) KeyMover(canvas_, player_, planner.zones()).run(*start);
    return std::nullopt;
  }

 private:
  /// Returns where the player starts. If the body does not fit there, its size is passed over.
  std::optional<Point> mark_sites() {
    // No large body fits in an entrance.
    const Point inside =
        player_.body > 1 ? clamp_to(canvas_.interior(), level_.start) : level_.start;
    const std::optional<Point> start = place_body(canvas_, inside, player_);
    if (!start) {
      sites_.mark_access(bounds_of(canvas_), Access::plain);
      return std::nullopt;
    }
    for_each_point(body_at(*start, player_.body),
                   [&](Point p) { sites_.mark_start(Rect::spanning(p, narrowed(p))); });
    mark_reach(*start, bits_of<unhidden_tiles>(canvas_), Access::plain);
    // A goal that must lie behind a secret door gets a plain one, so the body has to fit there too.
    if (player_.body > 1 && has_secret_doors(level_))
      mark_reach(*start, bits_of<walkable>(canvas_), Access::secret);
    return start;
  }

  /// The body's middle may be wherever it fits among the open tiles and can walk to.
  void mark_reach(Point start, BitRows open, Access by) {
    const int body = player_.body;
    if (body > 1) {
      const Movement mover{.cross = by == Access::plain ? unhidden_tiles : walkable, .body = body};
      open.for_each_open([&](Point p) {
        if (!body_fits(canvas_, p, mover)) open.flip(p);
      });
    }
    const Runs pieces(open, canvas_.arena());
    pieces.for_each([&, own = pieces.at(start)](const Run& run, int y) {
      if (run.region != own) return;
      sites_.mark_access(bounding(body_at({run.x, y}, body), body_at({run.end - 1, y}, body)), by);
    });
  }

  /// The tile of the copy that stands for this one.
  [[nodiscard]] Point narrowed(Point p) const noexcept {
    const Rect span = door_span(canvas_, p);
    return span.empty() ? p : span.origin();
  }

  void narrow_doors() {
    copy_rows(canvas_, copy_.tiles.tile_memory());
    Layout& layout = copy_.layout = level_;
    for_each_door(canvas_, canvas_.arena(), [&](Point p) {
      const Rect span = door_span(canvas_, p);
      if (span.area() < 2) return;
      if (p != span.origin()) copy_.tiles.set(p, Tile::wall);
      const Point through = span.height == 1 ? Point{0, 1} : Point{1, 0};
      for (const Point step : {p - through, p + through})
        sites_.mark_doorstep({step.x, step.y, 1, 1});
    });
    layout.start = narrowed(layout.start);
    for (Marker& marker : layout.markers) marker.at = narrowed(marker.at);
  }

  void spread_locks() {
    List<Lock>& locks = level_.locks;
    for (std::size_t i = 0, planned = locks.size(); i < planned; ++i) {
      for_each_point(door_span(canvas_, locks[i].at), [&](Point p) {
        if (p == locks[i].at) return;
        if (locks[i].group == 0) locks[i].group = static_cast<int>(i) + 1;
        locks.push_back({p, locks[i].kind, locks[i].group});
      });
    }
  }

  Canvas canvas_;
  Layout& level_;
  Movement player_;
  Draft copy_;
  LockSites sites_;
};

}  // namespace delvekit::detail
