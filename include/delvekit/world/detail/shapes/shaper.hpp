// Runs generators in areas of a level, and then makes the whole one region with a true layout.
#pragma once

#include <cassert>
#include <cstddef>
#include <optional>
#include <utility>

#include <delvekit/passes/connect.hpp>
#include <delvekit/passes/survey.hpp>
#include <delvekit/query/structure_of.hpp>

#include "level_fit.hpp"
#include "maze_fit.hpp"
#include "opening_cutter.hpp"
#include "wide_maze_fit.hpp"

namespace delvekit::detail {

/// Call `fill` for each area, and then `finish`.
class Shaper {
 public:
  /// `whole` is the area of the whole level, whose fixed parts are on the canvas.
  template <AnyCanvas C>
  Shaper(const C& canvas, const TileUses& whole)
      : canvas_(canvas.unwatched()),
        watcher_(canvas.watcher()),
        whole_(whole),
        outer_(canvas.context() != nullptr ? *canvas.context() : Context{}),
        stumps_(canvas.arena()),
        cells_(canvas.arena()),
        markers_(canvas.arena()) {}

  [[nodiscard]] Arena arena() const noexcept { return canvas_.arena(); }

  /// `area` is the whole one where the generator belongs, and fixed elsewhere. The generator gets a
  /// canvas of type `C`.
  template <AnyCanvas C, Algorithm A>
  Problem fill(const A& generator, const TileUses& area) {
    const Rect all = bounds_of(canvas_);
    const BitRows within = tiles_within(area, arena());
    Rect frame = frame_round(within);
    if (frame.empty()) return std::nullopt;
    if (delvekit::validate(frame.size(), generator)) frame = all;
    for (;; frame = all) {
      FramedDraft draft(frame, arena());
      draft.context = {.planned_up = outer_.planned_up,
                       .planned_down = outer_.planned_down,
                       .depth = outer_.depth,
                       .area = frame == all ? &area : nullptr,
                       .shaper = this,
                       .cut_to = &area,
                       .cut_origin = frame.origin(),
                       .no_locks = no_locks};
      for (Point* stair : {&draft.context.planned_up, &draft.context.planned_down}) {
        if (all.contains(*stair)) *stair = clamp_to(frame.grown(-1), *stair) - frame.origin();
      }
      if (start_near_) draft.context.start_near = *start_near_ - frame.origin();
      AreaWatcher watcher(watcher_, area, frame.origin());
      C own = draft.canvas<C>(canvas_.rng(), &watcher);
      if (Problem problem = detail::carve(generator, own)) return problem;
      if (draft.layout.structure.exact) return take_whole(draft, area);
      if (has_gates(draft.layout) || !draft.layout.kept.empty()) return Error(no_locks);
      const Structure made = structure_of(draft.tiles, draft.layout);
      if (made.body > 1) return Error("Shaped: wide ways would be cut; put WideWays after it");
      // A lattice counts from the corner of the grid, and only one of pitch 2 suits every frame.
      if (made.pitch() != 2 && frame != all) continue;
      is_joined_ = false;
      pieces_.reset();
      draft.context.shared_out ? take_back(draft, area) : fit(draft, area, within, made);
      take_points(draft, area);
      if (!draft.context.start_near) start_near_.reset();
      mend_.include(draft.context.mend);
      return std::nullopt;
    }
  }

  /// Shows a generator that has shared out its area what became of it, since whoever handed it
  /// this canvas may go on to change that.
  void show_shared(const Canvas& own) const {
    copy_rows(canvas_, own.tile_memory());
    copy_rooms(canvas_.layout(), own.layout());
    own.layout().start = nearest_open(start_.value_or(Point{})).value_or(Point{});
  }

  /// Asks, before `fill`, that the level start in the room nearest this point, or the nearest tile.
  void start_near(Point p) noexcept { start_near_ = p; }

  /// Tells the generators, before `fill`, of another depth than the floor's.
  void set_depth(int depth) noexcept { outer_.depth = depth; }

  /// It calls `complete()` when the level is joined up and has its start, and surveys it after.
  template <AnyCanvas C, std::invocable Complete>
  Problem finish(C& canvas, Complete complete) {
    Layout& level = canvas.layout();
    if (level.structure.exact) {
      list_runs(Use::kept, level.kept);
      list_runs(Use::outside, level.outside);
      return std::nullopt;
    }
    if (!nearest_open(start_.value_or(Point{}))) {
      Regions pieces(arena());
      find_regions(tiles_within(whole_, arena()), pieces);
      canvas.set(pieces[0].first, Tile::floor);
      pieces_.reset();
      is_joined_ = false;
    }
    const Digging join{.tile = has_rooms_ ? Tile::corridor : Tile::floor,
                       .roughness = has_rooms_ || has_maze_ ? 0 : 0.4,
                       .area = &whole_};
    if (is_joined_) {
      canvas.phase("connect");
    } else if (Problem problem =
                   pieces_ ? join_regions(canvas, join, *pieces_) : join_regions(canvas, join)) {
      return problem;
    }
    remove_stumps(canvas);
    if (reopen_cells(canvas)) {
      if (Problem problem = join_regions(canvas, join)) return problem;
    }

    if (start_near_) start_ = nearest_room(level, *start_near_).value_or(*start_near_);
    // Removing stumps can leave only a door, or what was kept.
    const std::optional<Point> nearest = nearest_open(start_.value_or(Point{}));
    const Point start = nearest ? *nearest : regions(canvas, walkable, arena())[0].first;
    if (Problem problem = cut_openings(canvas, start, *join.tile)) return problem;
    level.start = level.entrance.value_or(level.marker("start").value_or(start));
    for (const Marker& marker : markers_) {
      if (is_walkable(canvas.get(marker.at))) level.markers.push_back(marker);
    }
    complete();
    list_runs(Use::point | Use::kept, level.kept);
    survey(canvas, level);  // which leaves the wide doors that are kept
    list_runs(Use::outside, level.outside);
    if (Context* const outer = canvas.context()) {
      outer->mend.include(mend_);
      outer->past.passage = widest_passage_;
    }
    // A prefab that holds the start may have been joined to a hidden room.
    Buffer<Point> held_open(arena());
    held_open.push_back(start);
    if (has_secret_doors(level) || mend_.run != nullptr) {
      List<Rect> points(arena());
      list_runs(Use::point, points);
      for (const Rect run : points) held_open.push_back(run.origin());
    }
    mend_after_digging(canvas, mend_, held_open);
    level.structure = structure_.value_or(Structure{});
    recount_structure(canvas, level);
    assert(is_walkable(canvas.get(level.start)));
    return std::nullopt;
  }

 private:
  static constexpr const char* no_locks =
      "Shaped: the inner generator's locks, prefabs or kept tiles would be cut; "
      "give prefabs and kept tiles to the outermost Shaped, and put Locks after it";

  /// The stretches of rows that have one of these uses. The border is not listed as outside.
  DELVEKIT_NOINLINE void list_runs(Use wanted, List<Rect>& runs) const {
    if (!whole_.any_has(wanted)) return;
    BitRows tiles = tiles_with(whole_, wanted, arena());
    if (wanted == Use::outside) close_ring(tiles, bounds_of(canvas_));
    if (tiles.any_open())
      runs.reserve(runs.size() + 2 * static_cast<std::size_t>(canvas_.height()));
    tiles.for_each_run([&](Rect run) { append(runs, run); });
  }

  /// An exact level has kept to the free tiles by itself, and nothing may be joined to it.
  Problem take_whole(FramedDraft& draft, const TileUses& area) {
    if (&area != &whole_)
      return Error(
          "Patchwork: joining the parts would add ways to a Flow's graph; give it a Shaped of its "
          "own");
    if (outer_.cut_to != nullptr)
      return Error(
          "Shaped: a Flow keeps to one mask; take it out of the second Shaped or the Patchwork");
    if (regions(canvas_, walkable, arena()).count() != 0 || !canvas_.layout().prefabs.empty()) {
      return Error(
          "Shaped: joining prefabs, open points or walkable kept tiles would add ways to a ",
          "Flow's graph; make them rooms of the Flow");
    }
    const auto fits = [&](Point p) { return is_free(area, p) || !is_walkable(draft.get(p)); };
    if (!all_tiles(draft.frame, fits))
      return Error("Shaped: an exact level cannot be cut, and this one does not keep to the mask");
    copy_free_tiles(draft, area, canvas_);
    draft.layout.outside.clear();
    shift_layout(draft.layout, draft.frame.origin());
    canvas_.layout() = std::move(draft.layout);
    return std::nullopt;
  }

  void take_back(const FramedDraft& draft, const TileUses& area) {
    copy_free_tiles(draft, area, canvas_);
    copy_rooms(draft.layout, canvas_.layout());
  }

  void fit(FramedDraft& draft, const TileUses& area, const BitRows& within, const Structure& made) {
    if (made.kind == LevelKind::maze) {
      has_maze_ = true;
      fit_maze(draft, area, made);
    } else {
      has_rooms_ = has_rooms_ || !draft.layout.rooms.empty();
      pieces_ = LevelFit(canvas_, area, within, draft).run(stumps_);
      if (made.every_cell)
        for_each_free_cell(area, draft.frame, [&](Point p) { cells_.push_back(p); });
    }
    declare(made);
    widest_passage_ = larger(widest_passage_, draft.context.past.passage_of(made));
    if (watcher_ == nullptr) return;
    // The watcher has seen the draft, and is told what is different.
    watcher_->phase("fit");
    for_each_point(draft.frame, [&](Point p) {
      const Tile tile = canvas_.get(p);
      if (is_free(area, p) && tile != draft.get(p)) watcher_->paint({p.x, p.y, 1, 1}, tile);
    });
    watcher_->step();
  }

  /// The fit opens cells of its own, so it must know of a mask that the maze has already.
  void fit_maze(FramedDraft& draft, const TileUses& area, const Structure& maze) {
    std::optional<TileUses> masked;
    for (const Rect part : draft.layout.outside) {
      if (!masked) masked = copy_of(area, arena());
      for_each_point(part.intersection(bounds_of(draft.tiles)), [&](Point p) {
        if (is_free(area, draft.frame.origin() + p))
          masked->add(draft.frame.origin() + p, Use::outside);
      });
    }
    if (maze.pitch() != 2) return fit_wide_maze(canvas_, masked ? *masked : area, draft, maze);
    is_joined_ = MazeFit(canvas_, masked ? *masked : area, draft, maze).run();
  }

  /// Parts of one structure make a level of that structure. Other mixes go by their rooms.
  void declare(const Structure& part) {
    const bool alike =
        !structure_ || (structure_->kind == part.kind && structure_->passage == part.passage &&
                        structure_->wall == part.wall);
    structure_ = alike ? part : Structure{.kind = has_rooms_ ? LevelKind::rooms : LevelKind::cave};
  }

  void take_points(const FramedDraft& draft, const TileUses& area) {
    const Point origin = draft.frame.origin();
    if (!start_) start_ = origin + draft.layout.start;
    for (const Marker& marker : draft.layout.markers) {
      if (is_within(area, origin + marker.at))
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
    if (!level.entrance && draft.layout.entrance) {
      level.entrance = on_border(*draft.layout.entrance);
      chose_entrance_ = draft.context.chose_entrance;
    }
    if (!level.exit && draft.layout.exit) {
      level.exit = on_border(*draft.layout.exit);
      chose_exit_ = draft.context.chose_exit;
    }
  }

  /// Takes back the corridors that were cut and still lead nowhere.
  template <AnyCanvas C>
  void remove_stumps(C& canvas) const {
    canvas.phase("tidy");
    for (Point tip : stumps_) {
      while (is_free(whole_, tip) &&
             (door_tiles | Tile::corridor | Tile::bridge).contains(canvas.get(tip))) {
        const std::optional<Point> next = only_exit(canvas, tip);
        // A rectangular room holds no corridor or door, but it may hold a bridge.
        const Layout& level = canvas.layout();
        const bool may_be_in_room = !level.room_parts.empty() || canvas.get(tip) == Tile::bridge;
        if (!next || (may_be_in_room && level.room_at(tip) != no_room)) break;
        canvas.set(tip, Tile::wall);
        tip = *next;
      }
    }
    canvas.step();
  }

  /// Returns whether any was solid.
  template <AnyCanvas C>
  bool reopen_cells(C& canvas) const {
    bool any = false;
    for (const Point cell : cells_) {
      if (is_walkable(canvas.get(cell))) continue;
      canvas.set(cell, Tile::corridor);
      any = true;
    }
    return any;
  }

  template <AnyCanvas C>
  Problem cut_openings(C& canvas, Point start, Tile tile) const {
    const bool is_maze = structure_ && structure_->kind == LevelKind::maze;
    const bool choose_entrance = is_maze && chose_entrance_;
    const bool choose_exit = is_maze && chose_exit_;
    if (Context* const outer = canvas.context()) {
      outer->chose_entrance = choose_entrance;
      outer->chose_exit = choose_exit;
    }
    const bool narrow = !structure_ || structure_->pitch() == 2;
    return OpeningCutter(canvas, whole_, start, tile, narrow).cut(choose_entrance, choose_exit);
  }

  /// Of the generated tiles one can stand on, other than doors, `to` or the nearest.
  [[nodiscard]] std::optional<Point> nearest_open(Point to) const noexcept {
    const auto is_open = [&](Point p) {
      return ground_tiles.contains(canvas_.tile_memory().row(p.y)[p.x]) && is_within(whole_, p);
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

  Canvas canvas_;
  /// Null if nobody watches.
  Watcher* watcher_;
  const TileUses& whole_;
  Context outer_;
  /// The dead ends that the fit has made of corridors.
  Buffer<Point> stumps_;
  /// The cells that must be open in the end, in a dungeon whose corridors fill them all.
  Buffer<Point> cells_;
  /// The generators' own, which count only if their tiles are open in the end.
  Buffer<Marker> markers_;
  std::optional<Point> start_;
  std::optional<Point> start_near_;
  std::optional<Structure> structure_;
  /// Of all the parts; see `Past::passage`.
  int widest_passage_ = 0;
  Mend mend_;
  /// What the last fit learnt of the canvas, if anything: its regions, or that it has only one.
  std::optional<Runs> pieces_;
  bool is_joined_ = false;
  bool has_rooms_ = false;
  bool has_maze_ = false;
  bool chose_entrance_ = false;
  bool chose_exit_ = false;
};

}  // namespace delvekit::detail
