// The corridors of RoomsAndMazes, on the cells of a Lattice with some set aside for rooms. Dead
// ends are removed here, in a quarter of the memory that tiles take, before anything is drawn.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <delvekit/mazes/detail/lattice.hpp>

namespace delvekit::detail {

template <AnyCanvas C>
class CorridorNet {
 public:
  CorridorNet(C& canvas, Lattice<C>& lattice)
      : canvas_(canvas),
        lattice_(lattice),
        steps_{-lattice.columns(), 1, lattice.columns(), -1},
        exits_(lattice.count() + 8, canvas.arena()) {
    exits_.fill_bytes(0);
  }

  /// In cells.
  [[nodiscard]] Size size() const noexcept { return {lattice_.columns(), lattice_.rows()}; }
  [[nodiscard]] int number_of(Point cell) const noexcept {
    return cell.y * lattice_.columns() + cell.x;
  }

  /// Whether no room has any of these cells.
  [[nodiscard]] bool is_free(Rect block) const noexcept {
    Word found = 0;
    for (int x = 0; x < block.width; x += 8) {
      const Word inside = ~Word{0} >> 8 * larger(0, x + 8 - block.width);
      for (int y = block.y; y < block.bottom(); ++y) {
        found |= load_word(&exits_[number_of({block.x + x, y})]) & inside;
      }
    }
    return found == 0;
  }

  /// Gives these cells to a room.
  void reserve(Rect block) noexcept {
    for (int y = block.y; y < block.bottom(); ++y) {
      std::memset(&exits_[number_of({block.x, y})], in_room, static_cast<std::size_t>(block.width));
    }
  }

  /// Takes over the passages that were carved on the lattice, and records each at both its ends.
  void read_passages() noexcept {
    const Cell* const cells = lattice_.cells();
    Cell* const exits = exits_.data();
    const std::ptrdiff_t columns = lattice_.columns();
    for (std::ptrdiff_t i = 0, count = lattice_.count(); i < count; i += 8) {
      const auto from = [&](std::ptrdiff_t step, Direction back) {
        return load_word(cells + i + step) & ones * passage(back);
      };
      const Word own = load_word(cells + i) >> 4 & ones * all_ways;
      const Word north_east = (from(-columns, Direction::south) | from(1, Direction::west)) >> 6;
      const Word south_west = (from(columns, Direction::north) | from(-1, Direction::east)) >> 2;
      store_word(exits + i, load_word(exits + i) | own | north_east | south_west);
    }
  }

  /// Opens the wall on that side of a cell.
  void join(int cell, Direction direction) noexcept {
    exits_[cell] |= way(direction);
    exits_[cell + lattice_.step(direction)] |= way(opposite(direction));
  }

  /// Knocks each dead end, with this chance, through to another corridor if it is next to one.
  void braid(double chance) {
    Rng& rng = canvas_.rng();
    const Size cells = size();
    for (int cell = 0; cell < lattice_.count(); ++cell) {
      if (!is_dead_end(exits_[cell]) || !rng.chance(chance)) continue;
      unsigned ways = 0;
      for (const Direction direction : directions) {
        const Point next = Point{cell % cells.width, cell / cells.width} + offset(direction);
        if (cells.contains(next) && exits_[cell + lattice_.step(direction)] < in_room) {
          ways |= way(direction);
        }
      }
      ways &= ~unsigned{exits_[cell]};
      if (ways == 0) continue;
      const Direction direction = random_way(rng, ways);
      join(cell, direction);
      show(cell, cell + lattice_.step(direction), Tile::corridor);
    }
  }

  /// Fills in this share of the cells that lead nowhere, shortening all dead ends at the same pace.
  /// `queue` is scratch, with space for one more entry than there are cells.
  void prune(double share, std::int32_t* queue) {
    assert(share >= 0 && share <= 1);
    std::int64_t quota = lattice_.count();
    if (share < 1) {  // prune a copy fully, to learn what the share is of
      Buffer<Cell> copy(exits_.size(), canvas_.arena());
      std::memcpy(copy.data(), exits_.data(), exits_.size());
      const std::int64_t all = fill_dead_ends<false>(copy.data(), queue, quota);
      quota = all * static_cast<std::int64_t>(share * 0x1p24) >> 24;
    }
    fill_dead_ends<C::watched>(exits_.data(), queue, quota);
  }

  [[nodiscard]] bool is_filled(int cell) const noexcept { return exits_[cell] == 0; }

  /// Draws the corridors, and leaves rooms and doors as they are.
  void draw() noexcept {
    static_assert(static_cast<int>(Tile::corridor) == 2 && static_cast<int>(Tile::door) == 3);
    const TileMemory<Tile> tiles = canvas_.tile_memory();
    const std::ptrdiff_t columns = lattice_.columns();
    // Draws up to four cells at once. Each is a 2x2 block of tiles: the cell and its east
    // passage in the row `through`, and its south passage in the row `under`.
    const auto draw_cells = [](const Cell* cells, Tile* through, Tile* under, std::size_t bytes) {
      constexpr Word pairs = 0x0001000100010001;
      Word four = load_word(cells);
      four = (four & 0xFFFF) | (four & 0xFFFF0000) << 16;
      four = (four | four << 8) & 0xFF * pairs;
      const Word is_corridor = (four + all_ways * pairs) >> 4 & ~(four >> 4) & pairs;
      const auto add = [bytes](Tile* to, Word open) {
        Word word = 0;
        std::memcpy(&word, to, bytes);
        word |= little_endian(open << 1);
        std::memcpy(to, &word, bytes);
      };
      add(through, is_corridor | (four >> 1 & pairs) << 8);
      add(under, four >> 2 & pairs);
    };
    for (int y = 0; y < lattice_.rows(); ++y) {
      const Cell* const row = &exits_[y * columns];
      Tile* const through = tiles.row(2 * y + 1) + 1;
      Tile* const under = tiles.row(2 * y + 2) + 1;
      std::ptrdiff_t x = 0;
      for (; x + 4 <= columns; x += 4) draw_cells(row + x, through + 2 * x, under + 2 * x, 8);
      for (; x < columns; ++x) draw_cells(row + x, through + 2 * x, under + 2 * x, 2);
    }
  }

  /// Lets a watcher see two cells and the tile between them now, as one step.
  void show([[maybe_unused]] std::ptrdiff_t from, [[maybe_unused]] std::ptrdiff_t to,
            [[maybe_unused]] Tile tile) {
    if constexpr (C::watched) {
      canvas_.fill(Rect::spanning(lattice_.tile_of(from), lattice_.tile_of(to)), tile);
      canvas_.step();
    }
  }

 private:
  static constexpr Cell in_room = 0x10;

  /// Whether a cell is outside all rooms and has just one exit. 0x116 has bits 1, 2, 4 and 8 set.
  static constexpr bool is_dead_end(unsigned exits) noexcept { return (0x116U >> exits & 1) != 0; }

  /// Fills in dead ends until none is left or the quota is met, and returns how many cells it took.
  template <bool Shown>
  std::int64_t fill_dead_ends(Cell* exits, std::int32_t* queue, std::int64_t quota) {
    // Queue the dead ends. To avoid a branch, every cell is written but only they advance `end`.
    std::int32_t* end = queue;
    for (int cell = 0, count = lattice_.count(); cell < count; ++cell) {
      *end = cell;
      end += is_dead_end(exits[cell]) ? 1 : 0;
    }
    const std::array<int, 4> steps = steps_;
    std::int64_t done = 0;
    for (; queue + done != end && done != quota; ++done) {
      const int cell = queue[done];
      const unsigned exit = exits[cell];
      const auto direction = static_cast<std::size_t>(std::countr_zero(exit));
      const int next = cell + steps[direction];
      const unsigned left =
          exits[next] ^ static_cast<unsigned>(way(opposite(directions[direction])));
      exits[cell] = 0;
      exits[next] = static_cast<Cell>(left);
      *end = next;
      end += is_dead_end(left) ? 1 : 0;
      if constexpr (Shown) {
        const Point tip = lattice_.tile_of(cell);
        canvas_.fill(Rect::spanning(tip, tip + offset(directions[direction])), Tile::wall);
        canvas_.step();
      }
    }
    return done;
  }

  C& canvas_;
  Lattice<C>& lattice_;
  std::array<int, 4> steps_;
  /// For each cell, the ways in which one can leave it, and `in_room`.
  Buffer<Cell> exits_;
};

}  // namespace delvekit::detail
