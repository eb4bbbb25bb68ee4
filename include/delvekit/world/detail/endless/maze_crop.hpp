// Cuts a chunk out of the middle of a maze, ready for stitch.hpp to join it to its neighbours.
//
//     #.###.###.#     A maze is not itself along its border, where passages run beside the wall.
//     .t#a#b.b#t.     So the border is cut off. What is left has the true texture up to its rim,
//     #.#######.#     and is in pieces. Those on a diagonal are mended into one, the trunk. Each
//     #t.t.t.t.t#     other piece touches just one side, and will hang on across that seam.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/world/chunk_plan.hpp>

#include "maze_pieces.hpp"

namespace delvekit::detail {

/// A cell on a side of a chunk. A rim lists the sides in the order of `directions`.
struct RimCell {
  /// The first cell of this side that is in the same piece. The trunk's is 0.
  std::uint16_t piece;
  /// 1 if a passage led out from here, and 2 if the cell is a dead end without it.
  std::uint16_t wish;
};

/// It keeps its memory from one chunk to the next.
class MazeCropper {
 public:
  explicit MazeCropper(Arena arena) : pieces_(arena), notes_(arena), cuts_(arena) {}

  /// The canvas is the chunk, with more maze in the memory round it. Its first row and column are
  /// seams, and are left solid. False if it is not a maze with every cell open.
  bool crop(const Canvas& canvas, bool loops, Buffer<RimCell>& rim) {
    tiles_ = canvas.tile_memory();
    count_ = canvas.width() / 2;
    rim.resize(4 * count_);
    sever(rim.data());
    const std::optional<int> passages = count_passages();
    if (!passages) return false;
    // A seam should be half open, and without loops each passage over it takes a piece. So this
    // chunk's share of four seams is `count_` pieces, and a few that will find nothing to hang on.
    // Hardly any maze falls into so many, and so more branches are cut off.
    surplus_ = count_ * count_ - *passages - count_ - count_ / 32;
    cut_at_random(canvas.rng(), loops ? 0 : tries_per_cut * (count_ / 8 - surplus_));
    pieces_.find(tiles_, count_);

    notes_.resize(pieces_.limit());
    notes_.fill_bytes(0);
    for_each_rim_piece([&](int /*along*/, Note& note) { note.on_rim = true; });
    undo_cuts([&](int a, int b) { return !notes_[a].on_rim || !notes_[b].on_rim; });
    mend_diagonal({0, 0}, 1);
    mend_diagonal({count_ - 1, 0}, -1);
    undo_cuts([&](int /*a*/, int /*b*/) { return surplus_ > 0; });

    for_each_rim_piece([cell = rim.data()](int along, Note& note) mutable {
      note.name = static_cast<std::uint16_t>(note.name + int{note.name == 0} * (along + 1));
      cell++->piece = static_cast<std::uint16_t>(note.name - 1);
    });
    return true;
  }

 private:
  /// Cuts are spread over this many lines, so that no one line is much the darker for them.
  static constexpr int cut_depth = 8;
  static constexpr int tries_per_cut = 14;

  struct Note {
    bool on_rim;
    /// One more than its `RimCell::piece`, once that is known.
    std::uint16_t name;
  };

  Tile& tile(Point p) noexcept { return tiles_.row(p.y)[p.x]; }

  /// Walls up the passages that leave the chunk.
  void sever(RimCell* rim) noexcept {
    const auto step = [&](Point way) { return way.y * tiles_.stride + way.x; };
    const auto is_open = [](Tile tile) { return static_cast<int>(tile) & 1; };
    for (const Direction side : directions) {
      const std::ptrdiff_t out = step(offset(side));
      const std::ptrdiff_t along = step(on_side(side, 1, 1));
      Tile* cell = &tile(on_side(side, count_, 0) * 2 + Point{1, 1});
      for (const RimCell* end = rim + count_; rim != end; ++rim, cell += 2 * along) {
        const int leaves = is_open(cell[out]);
        const int others = is_open(cell[-out]) + is_open(cell[along]) + is_open(cell[-along]);
        rim->wish = static_cast<std::uint16_t>(leaves << (others < 2 ? 1 : 0));
        cell[out] = Tile::wall;
      }
    }
  }

  /// Nothing if a cell is solid, a post between four cells is not, or a tile is of another kind.
  [[nodiscard]] std::optional<int> count_passages() const noexcept {
    int passages = 0;
    for (int y = 0; y < 2 * count_; ++y) {
      const Tile* const row = tiles_.row(y);
      Word sums = 0;
      Word kinds = 0;
      for (const Tile* at = row; at != row + 2 * count_; at += 32) {
        const Word a = load_word(at), b = load_word(at + 8);
        const Word c = load_word(at + 16), d = load_word(at + 24);
        sums += a + b + c + d;
        kinds |= a | b | c | d;
      }
      if ((kinds & ~ones) != 0) return std::nullopt;  // wall is 0, and floor 1
      const auto total = [=](int parity) {
        return static_cast<int>((sums >> 8 * parity & 0xFF * lanes) * lanes >> 48);
      };
      if (total(y & 1) != (y & 1) * count_) return std::nullopt;
      passages += total(~y & 1);
    }
    return passages;
  }

  void cut_at_random(Rng& rng, int tries) {
    cuts_.resize(larger(tries, 0));
    Point* cut = cuts_.data();
    for (int i = 0; i < tries; ++i) {
      const Point drawn = rng.point_in({0, 0, cut_depth, count_ - 1});
      const int along = 2 * drawn.y + (~drawn.x & 1);  // between two cells
      *cut = on_side(static_cast<Direction>(i & 3), 2 * count_ - 1, along, drawn.x) + Point{1, 1};
      Tile& passage = tile(*cut);
      cut += passage == Tile::floor ? 1 : 0;
      passage = Tile::wall;
    }
    cuts_.resize(cut - cuts_.data());
    surplus_ += static_cast<int>(cuts_.size());
  }

  void for_each_rim_piece(auto visit) {
    for (const Direction side : directions) {
      const Point first = on_side(side, count_, 0);
      const Point step = on_side(side, 1, 1);
      for (int i = 0; i < count_; ++i) visit(i, notes_[pieces_.at(first + step * i)]);
    }
  }

  /// Opens a passage between two different pieces.
  void mend(Point passage, int a, int b) noexcept {
    pieces_.join(a, b);
    notes_[a].on_rim = notes_[b].on_rim = notes_[a].on_rim || notes_[b].on_rim;
    tile(passage) = Tile::floor;
    --surplus_;
  }

  /// Mends each cut whose two pieces pass the test, unless that would make a loop.
  void undo_cuts(auto test) {
    std::size_t kept = 0;
    for (const Point cut : cuts_) {
      const int a = pieces_.at({(cut.x - 1) >> 1, (cut.y - 1) >> 1});
      const int b = pieces_.at({cut.x >> 1, cut.y >> 1});
      if (a != b && test(a, b)) {
        mend(cut, a, b);
      } else {
        cuts_[kept++] = cut;
      }
    }
    cuts_.resize(kept);
  }

  /// Joins all the pieces on a staircase of cells from a corner of the first row to the opposite.
  void mend_diagonal(Point cell, int eastward) noexcept {
    int trunk = pieces_.at(cell);
    for (int i = 0; i < 2 * (count_ - 1); ++i) {
      const Point next = cell + Point{i % 2 == 0 ? eastward : 0, i % 2};
      if (const int piece = pieces_.at(next); piece != trunk) {
        mend(cell + next + Point{1, 1}, trunk, piece);
        trunk = pieces_.at(next);
      }
      cell = next;
    }
  }

  TileMemory<Tile> tiles_;
  /// The cells along a side.
  int count_ = 0;
  /// How many more pieces there are than the seams need.
  int surplus_ = 0;
  MazePieces pieces_;
  Buffer<Note> notes_;
  Buffer<Point> cuts_;
};

}  // namespace delvekit::detail
