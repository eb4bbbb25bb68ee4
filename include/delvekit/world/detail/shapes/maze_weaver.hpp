// Opens the passages between the cells of an area: first those that a draft has, and then as few
// others as join the pieces, by Kruskal's method.
#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/query/detail/runs.hpp>

#include "framed_draft.hpp"

namespace delvekit::detail {

class MazeWeaver {
 public:
  /// What is walkable on the canvas is taken as it is.
  MazeWeaver(const Canvas& canvas, const TileUses& area, Rect frame)
      : canvas_(canvas),
        area_(area),
        frame_(frame),
        open_(bits_of<walkable>(canvas)),
        sets_(0, canvas.arena()),
        set_of_(frame.area(), canvas.arena()),
        held_(canvas.arena()) {
    set_of_.fill_bytes(0xFF);
    const Runs drawn = open_.any_open() ? Runs(open_, canvas.arena()) : Runs(canvas.arena());
    count_ = drawn.count();
    sets_.reset(count_ + (frame.width / 2) * (frame.height / 2));
    drawn.for_each([&](const Run& run, int y) {
      for_each_point(frame.intersection({run.x, y, run.end - run.x, 1}),
                     [&](Point p) { add_drawn(p, run.region); });
    });
  }

  /// Opens every free cell, and the passages. The draft is a maze of this structure.
  void weave(const FramedDraft& draft, const Structure& maze) {
    const Arena arena = canvas_.arena();
    const BitRows free = free_inside_frame();
    BitRows cells(open_.size(), arena);
    cells.assign([&](Point first) { return first.y % 2 == 1 ? free.word(first) & odd_x : 0; });
    open_.assign([&](Point first) { return open_.word(first) | cells.word(first); });

    BitRows spare(open_.size(), arena);
    spare.assign([&](Point first) { return places_for_passages(free, first); });
    BitRows kept = drafted_tiles(draft);
    kept.assign([&](Point first) { return kept.word(first) & spare.word(first); });
    spare.assign([&](Point first) { return spare.word(first) & ~kept.word(first); });
    join_by(kept, cells, maze.loops);
    kept.assign([&](Point first) { return kept.word(first) | cells.word(first); });
    lay_floor(kept);

    Buffer<Point> useful = between_pieces(spare);
    canvas_.rng().shuffle(useful);
    // A passage between two cells of a sparse draft needs no way through the cells that it lacks.
    for (const Point p : useful) {
      if (maze.every_cell) break;
      const bool direct =
          is_walkable(draft.get(p - along(p))) && is_walkable(draft.get(p + along(p)));
      if (direct && join_cells(p)) at(p) = Tile::floor;
    }
    for (const Point p : useful) {
      if (is_one_region()) break;
      if (join_cells(p)) at(p) = Tile::floor;
    }
  }

  /// Opens a tile if that joins all its open neighbours and makes no loop. No tile that is offered
  /// is next to another, so it needs no set of its own.
  void offer(Point p) noexcept {
    std::array<int, 4> sets{};
    std::size_t count = 0;
    for (const Direction side : directions) {
      if (!open_.is_open(p + offset(side))) continue;
      sets[count] = sets_.find(set_at(p + offset(side)));
      for (std::size_t i = 0; i < count; ++i) {
        if (sets[i] == sets[count]) return;
      }
      ++count;
    }
    if (count > 1) at(p) = Tile::floor;
    for (std::size_t i = 1; i < count; ++i) sets_.join(sets[0], sets[i]);
  }

  /// Whether all that is open on the canvas is joined.
  [[nodiscard]] bool is_one_region() noexcept { return count_ != 0 && sets_.size_of(0) == count_; }

  /// Whether all that is open in the area is.
  [[nodiscard]] bool is_area_joined() noexcept {
    if (is_one_region()) return true;
    int first = no_set;
    bool joined = true;
    const auto compare = [&](Point p) {
      const int set = sets_.find(set_at(p));
      joined = joined && (first == no_set || set == first);
      first = set;
    };
    for_each_free_cell(area_, frame_, compare);
    for (const Point p : held_) compare(p);
    return joined;
  }

 private:
  static constexpr int no_set = -1;
  static constexpr Word odd_x = 0xAAAAAAAAAAAAAAAA;

  [[nodiscard]] Tile& at(Point p) const noexcept { return canvas_.tile_memory().row(p.y)[p.x]; }
  [[nodiscard]] int index_of(Point p) const noexcept {
    return (p.y - frame_.y) * frame_.width + (p.x - frame_.x);
  }
  /// The step from a passage to one of its cells.
  static constexpr Point along(Point passage) noexcept { return {passage.y & 1, passage.x & 1}; }

  /// A cell gets a set when it first needs one.
  int set_at(Point p) noexcept {
    int& set = set_of_[index_of(p)];
    return set != no_set ? set : set = count_++;
  }

  bool join_cells(Point passage) noexcept {
    return sets_.join(set_at(passage - along(passage)), set_at(passage + along(passage)));
  }

  /// Puts a tile in the set of its region, with the free cells that it touches.
  void add_drawn(Point p, int region) {
    set_of_[index_of(p)] = region;
    if (area_.at(p) == Use::point) held_.push_back(p);
    for (const Direction side : directions) {
      const Point next = p + offset(side);
      if ((next.x & next.y & 1) != 0 && is_free(area_, next) && !open_.is_open(next))
        sets_.join(region, set_at(next));
    }
  }

  [[nodiscard]] BitRows free_inside_frame() const {
    BitRows free = free_tiles(area_, canvas_.arena());
    close_ring(free, frame_);
    return free;
  }

  [[nodiscard]] BitRows drafted_tiles(const FramedDraft& draft) const {
    Grid placed(canvas_.width(), canvas_.height(), canvas_.arena());
    const TileMemory<Tile> tiles = placed.tile_memory();
    copy_rows(draft.tiles, {tiles.row(frame_.y) + frame_.x, tiles.stride});
    return bits_of<walkable>(placed, canvas_.arena());
  }

  /// The free tiles of one word that lie between two open cells. One beside an open post touches
  /// three tiles, so it has the first pick and is offered at once.
  Word places_for_passages(const BitRows& free, Point first) noexcept {
    const Word north = open_at_step(open_, first, {0, -1});
    const Word east = open_at_step(open_, first, {1, 0});
    const Word south = open_at_step(open_, first, {0, 1});
    const Word west = open_at_step(open_, first, {-1, 0});
    const bool is_level = first.y % 2 == 1;
    const Word places = free.word(first) & (is_level ? ~odd_x : odd_x);
    const Word by_post = places & (is_level ? north | south : west | east);
    for (Word left = by_post; left != 0; left &= left - 1)
      offer(first + Point{std::countr_zero(left), 0});
    return places & ~by_post & (is_level ? west & east : north & south);
  }

  /// The tiles are free, and so are wall until now.
  void lay_floor(const BitRows& tiles) const noexcept {
    for (int y = frame_.y + 1; y < frame_.bottom() - 1; ++y) tiles.add_floor(y, &at({0, y}));
  }

  /// Joins the cells by these passages, in reading order. Those that would make a loop are taken
  /// out, unless the maze may have loops.
  void join_by(BitRows& passages, const BitRows& cells, bool may_loop) {
    const auto join_or_drop = [&](Point p) {
      if (!join_cells(p) && !may_loop) passages.flip(p);
    };
    Buffer<int> meetings(frame_.width / 2 + 1, canvas_.arena());
    const std::ptrdiff_t two_rows = 2 * std::ptrdiff_t{frame_.width};
    for (int y = frame_.y + 1; y < frame_.bottom(); y += 2) {
      // A cell that has no set yet takes that of the cell to its north, or else to its west. So
      // only a cell with both passages calls for a join.
      int* const sets = &set_of_[index_of({frame_.x, y})];
      int* meeting = meetings.data();
      int count = count_;
      for (Point first{0, y}; first.x < frame_.right(); first.x += 64) {
        const Word from_north = open_at_step(passages, first, {0, -1}) & odd_x;
        const Word from_west = open_at_step(passages, first, {-1, 0}) & odd_x;
        for (Word left = from_north | from_west | cells.word(first); left != 0; left &= left - 1) {
          const int bit = std::countr_zero(left);
          const int north = static_cast<int>(from_north >> bit & 1);
          const int west = static_cast<int>(from_west >> bit & 1);
          const int x = *meeting = first.x + bit;
          int* const set = sets + (x - frame_.x);
          if (*set != no_set) [[unlikely]] {
            if (north != 0) join_or_drop({x, y - 1});
            meeting += west;
            continue;
          }
          // With neither passage, `back` is 0 and the cell keeps the new set.
          const std::ptrdiff_t back = (two_rows & -north) | (2 * (west & ~north));
          *set = count;
          *set = set[-back];
          count += back == 0 ? 1 : 0;
          meeting += north & west;
        }
      }
      count_ = count;
      for (const int* x = meetings.data(); x != meeting; ++x) join_or_drop({*x - 1, y});
    }
  }

  /// Few of the spare passages lie between two pieces, and only those are worth shuffling.
  Buffer<Point> between_pieces(const BitRows& spare) {
    Buffer<int> piece_of(count_, canvas_.arena());
    for (int set = 0; set < count_; ++set) piece_of[set] = sets_.find(set);
    Buffer<Point> useful(frame_.area() / 2 + 1, canvas_.arena());
    Point* next = useful.data();
    spare.for_each_open(
        [&, pieces = piece_of.data(), sets = set_of_.data(), frame = frame_](Point p) {
          const int* const here = sets + ((p.y - frame.y) * frame.width + (p.x - frame.x));
          const std::ptrdiff_t step = p.y % 2 == 1 ? 1 : frame.width;
          *next = p;
          next += pieces[here[-step]] != pieces[here[step]] ? 1 : 0;
        });
    useful.resize(next - useful.data());
    return useful;
  }

  Canvas canvas_;
  const TileUses& area_;
  Rect frame_;
  /// What was drawn, and then the cells too.
  BitRows open_;
  /// One for each region that was drawn, and then those that cells have been given.
  DisjointSets sets_;
  int count_ = 0;
  /// For each tile of the frame.
  Buffer<int> set_of_;
  /// The tiles of the area that had to be open.
  Buffer<Point> held_;
};

}  // namespace delvekit::detail
