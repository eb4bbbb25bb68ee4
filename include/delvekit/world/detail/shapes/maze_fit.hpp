// Fits a maze to an area. If the maze has every cell open, so has the area.
//
//     #######      #######     The passages that lie in the area are kept, and Kruskal's method
//     #o.o.o#      #o.o###     joins the pieces that are left. A passage is opened only between
//     #####.#  ->  #.#####     tiles that are not joined yet, so a perfect maze stays perfect, also
//     #o.o.o#      #o.o###     round prefabs and points that had to be open.
//     #######      #######
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/passes/connect.hpp>
#include <delvekit/query/dead_ends.hpp>

#include "framed_draft.hpp"
#include "loop_breaker.hpp"

namespace delvekit::detail {

/// It works on a plain canvas even when the level is watched.
class MazeFit {
 public:
  /// The draft is a maze of this structure, one tile wide.
  MazeFit(Canvas& canvas, const TileUses& area, const FramedDraft& draft, const Structure& maze)
      : canvas_(canvas),
        area_(area),
        draft_(draft),
        frame_(draft.frame),
        maze_(maze),
        sets_(0, canvas.arena()),
        held_(canvas.arena()) {}

  void run() {
    if (!weave()) join_through_necks();
    if (!maze_.every_cell) close_unwanted_cells();
    copy_doors_and_holes();
  }

 private:
  /// Some cells hang on necks too thin for a passage. What is still apart after this is in another
  /// piece of the area, and is joined later.
  void join_through_necks() {
    const auto may_dig = [&](Point p) { return is_free(area_, p); };
    Connect{.doors = false, .tile = Tile::floor, .may_dig = may_dig}.apply(canvas_);
    if (maze_.loops) return;
    untangle();
    LoopBreaker(canvas_, area_).run();
  }

  /// A sparse maze is woven with every cell, so that its pieces can be joined along the lattice.
  /// This takes back, tips first, what is neither in the draft nor on the way to something that is.
  void close_unwanted_cells() {
    for (Point tip : dead_ends(canvas_, walkable, canvas_.arena())) {
      while (is_free(area_, tip) && !is_walkable(draft_.get(tip))) {
        const std::optional<Point> next = only_exit(canvas_, tip);
        if (!next) break;
        at(tip) = Tile::wall;
        tip = *next;
      }
    }
  }

  /// What passes have made of the draft's tiles.
  void copy_doors_and_holes() {
    for (int y = 0; y < frame_.height; ++y) {
      const Tile* const row = draft_.tiles.tile_memory().row(y);
      if (is_wall_and_floor(row, frame_.width)) continue;
      for (int x = 0; x < frame_.width; ++x) {
        const Point p = frame_.origin() + Point{x, y};
        if (!is_free(area_, p) || is_walkable(row[x]) != is_walkable(at(p))) continue;
        if (!is_door(row[x]) || !touches_door(canvas_, p)) at(p) = row[x];
      }
    }
  }

  [[nodiscard]] Tile& at(Point p) const noexcept { return canvas_.tile_memory().row(p.y)[p.x]; }
  [[nodiscard]] int index_of(Point p) const noexcept {
    return (p.y - frame_.y) * frame_.width + (p.x - frame_.x);
  }

  /// Puts the tiles of each region in one set, with the free cells that they touch.
  void start_sets() {
    const Regions drawn = regions(canvas_, walkable, canvas_.arena());
    const auto tiles = static_cast<int>(frame_.area());
    sets_.reset(tiles + drawn.count());
    for (int y = frame_.y; y < frame_.bottom(); ++y) {
      for (const Regions::Run& run : drawn.runs(y)) {
        for_each_point(frame_.intersection({run.x, y, run.end - run.x, 1}), [&](Point p) {
          sets_.join(index_of(p), tiles + run.region);
          if (area_.at(p) == Use::point) held_.push_back(p);
          for (const Direction side : directions) {
            const Point next = p + offset(side);
            if ((next.x & next.y & 1) == 0 || !is_free(area_, next)) continue;
            sets_.join(index_of(p), index_of(next));
          }
        });
      }
    }
  }

  /// Returns whether all that is open in the area is now joined.
  bool weave() {
    start_sets();
    for_each_free_cell(area_, frame_, [&](Point cell) { at(cell) = Tile::floor; });
    Buffer<Point> kept(frame_.area() / 2 + 1, canvas_.arena());
    Buffer<Point> spare(kept.size(), canvas_.arena());
    list_passages(kept, spare);
    for (const Point p : kept) {
      if (join_cells(p) || maze_.loops) at(p) = Tile::floor;
    }
    // Few of the spare ones lie between two pieces, so only those are shuffled.
    std::size_t useful = 0;
    for (const Point p : spare) {
      spare[useful] = p;
      useful += sets_.find(index_of(p - along(p))) != sets_.find(index_of(p + along(p))) ? 1U : 0U;
    }
    spare.resize(useful);
    canvas_.rng().shuffle(spare);
    // A passage between two cells of a sparse draft needs no way through the cells that it lacks.
    for (const Point p : spare) {
      if (maze_.every_cell) break;
      const bool direct =
          is_walkable(draft_.get(p - along(p))) && is_walkable(draft_.get(p + along(p)));
      if (direct && join_cells(p)) at(p) = Tile::floor;
    }
    for (const Point p : spare) {
      if (join_cells(p)) at(p) = Tile::floor;
    }
    return is_whole();
  }

  /// Sorts the places for a passage between two open cells by whether the draft has one there.
  /// One beside an open post touches three tiles, so it has the first pick and is offered at once.
  void list_passages(Buffer<Point>& kept, Buffer<Point>& spare) {
    Point* next_kept = kept.data();
    Point* next_spare = spare.data();
    const std::ptrdiff_t stride = canvas_.tile_memory().stride;
    for (int y = frame_.y + 1; y < frame_.bottom() - 1; ++y) {
      const Use* const uses = area_.row(y);
      const Tile* const tiles = canvas_.tile_memory().row(y);
      const Tile* const drafted = draft_.tiles.tile_memory().row(y - frame_.y);
      const std::ptrdiff_t cell = y % 2 == 1 ? 1 : stride;
      const std::ptrdiff_t post = y % 2 == 1 ? stride : 1;
      for (int x = frame_.x + 1 + y % 2; x < frame_.right() - 1; x += 2) {
        if (uses[x] != Use::none) continue;
        if (is_walkable(tiles[x - post]) || is_walkable(tiles[x + post])) {
          offer({x, y});
        } else if (is_walkable(tiles[x - cell]) && is_walkable(tiles[x + cell])) {
          // Both are written and one is kept, since a branch could not be predicted.
          *next_kept = *next_spare = {x, y};
          const int is_drafted = is_walkable(drafted[x - frame_.x]) ? 1 : 0;
          next_kept += is_drafted;
          next_spare += 1 - is_drafted;
        }
      }
    }
    kept.resize(next_kept - kept.data());
    spare.resize(next_spare - spare.data());
  }

  /// The step from a passage to one of its cells.
  static constexpr Point along(Point passage) noexcept { return {passage.y & 1, passage.x & 1}; }

  bool join_cells(Point passage) noexcept {
    return sets_.join(index_of(passage - along(passage)), index_of(passage + along(passage)));
  }

  /// Opens a tile if that joins all its open neighbours and makes no loop. No tile that is offered
  /// is next to another, so it needs no set of its own.
  void offer(Point p) noexcept {
    std::array<int, 4> sets{};
    std::size_t count = 0;
    for (const Direction side : directions) {
      if (!is_walkable(at(p + offset(side)))) continue;
      sets[count] = sets_.find(index_of(p + offset(side)));
      for (std::size_t i = 0; i < count; ++i) {
        if (sets[i] == sets[count]) return;
      }
      ++count;
    }
    if (count > 1) at(p) = Tile::floor;
    for (std::size_t i = 1; i < count; ++i) sets_.join(sets[0], sets[i]);
  }

  bool is_whole() {
    std::optional<int> first;
    bool whole = true;
    const auto compare = [&](Point p) {
      const int set = sets_.find(index_of(p));
      whole = whole && set == first.value_or(set);
      first = set;
    };
    for_each_free_cell(area_, frame_, compare);
    for (const Point p : held_) compare(p);
    return whole;
  }

  /// Breaks the loops that tunnels made by brushing the maze. Each tile that only links two others
  /// is closed, and opened again if those two are apart.
  void untangle() {
    const auto is_link = [&](Point p) {
      int exits = 0;
      for (const Direction side : directions) exits += is_walkable(at(p + offset(side))) ? 1 : 0;
      return exits == 2;
    };
    Buffer<Point> links(canvas_.arena());
    for_each_point(frame_.grown(-1), [&](Point p) {
      const bool may_close = (p.x & p.y & 1) == 0 && is_free(area_, p);
      if (may_close && at(p) == Tile::floor && is_link(p)) links.push_back(p);
    });
    Buffer<Point> closed(canvas_.arena());
    for (const Point p : links) {
      if (!is_link(p)) continue;  // it is next to one that was closed
      at(p) = Tile::wall;
      closed.push_back(p);
    }
    start_sets();
    for (const Point p : closed) offer(p);
  }

  Canvas& canvas_;
  const TileUses& area_;
  const FramedDraft& draft_;
  Rect frame_;
  Structure maze_;
  /// One for each tile of the frame, then one for each region that was drawn before.
  DisjointSets sets_;
  /// The tiles of the area that had to be open.
  Buffer<Point> held_;
};

}  // namespace delvekit::detail
