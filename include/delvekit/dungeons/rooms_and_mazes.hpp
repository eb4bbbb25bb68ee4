// Rooms and mazes: rooms strewn over the map, and winding corridors through all that is left.
//
//     ###################
//     #.....#,,,,,#.....#     Try rooms at random, and keep those that overlap no other. Fill every
//     #.....#,###,#.....#     gap with maze. Open doors until all is one region, and a few more.
//     #.....+,#,,,#.....#     Then fill the dead ends back in.
//     #########,#####+###
//     #########,,,,,,,###     Time is linear in the map; scratch is about 3 bytes a tile.
//     ###################     Bob Nystrom's algorithm, with the three settings of Astray.
//
// It all happens on the cells of a maze, so rooms lie at odd coordinates and have odd sides.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/generate.hpp>
#include <delvekit/mazes/backtracker.hpp>

#include "detail/corridor_net.hpp"
#include "detail/maze_doors.hpp"

namespace delvekit {

/// Rooms, doors and winding corridors. Sizes count floor tiles.
struct RoomsAndMazes {
  /// The shortest side of a room: at least 3. Sides are odd.
  int min_room = 3;
  /// The longest side of a room. If not set, `min_room` + 8, or less on a small map.
  std::optional<int> max_room{};
  /// How many rooms to try for each 1000 tiles. More leave less space for corridors.
  int room_tries = 25;
  /// The chance that a corridor goes straight on where it can. At 0 it changes direction freely.
  double straightness = 0.6;
  /// The chance of an extra door in each stretch of wall between regions that are joined already.
  double extra_door_chance = 0.1;
  /// The chance that a dead end is removed by knocking through to the next corridor.
  double loop_chance = 0;
  /// How much of the corridors that lead nowhere to fill in, from their tips: at 0 the whole maze
  /// stays, and at 1 no dead end does.
  double sparseness = 1;

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return Requirements("RoomsAndMazes")
        .at_least("min_room", min_room, 3)
        .at_least("max_room", max_room, min_room | 1, " (min_room, made odd)")
        .within("room_tries", room_tries, 1, 1000)
        .chance("straightness", straightness)
        .chance("extra_door_chance", extra_door_chance)
        .chance("loop_chance", loop_chance)
        .chance("sparseness", sparseness)
        .fits(size, (min_room | 1) + std::int64_t{2}, " for this min_room")
        .problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const;
};

namespace detail {

template <AnyCanvas C>
class RoomsAndMazesBuilder {
 public:
  RoomsAndMazesBuilder(C& canvas, const RoomsAndMazes& options)
      : canvas_(canvas),
        rng_(canvas.rng()),
        level_(canvas.layout()),
        options_(options),
        lattice_(canvas),
        net_(canvas, lattice_),
        region_(lattice_.count() + 1, canvas.arena()) {
    region_.fill_bytes(0xFF);
  }

  void build() {
    canvas_.phase("rooms");
    place_rooms();
    assert(!level_.rooms.empty());  // the first try always fits
    canvas_.phase("mazes");
    fill_gaps();
    canvas_.phase("doors");
    MazeDoors<C> doors(canvas_, net_, region_.data(), regions_);
    doors.open_doors(options_.extra_door_chance);
    canvas_.phase("dead ends");
    if (options_.loop_chance > 0) net_.braid(options_.loop_chance);
    net_.prune(options_.sparseness, region_.data());  // `region_` is free to be scratch
    net_.draw();
    doors.list_doors();
    level_.start = level_.rooms[rng_.below(level_.rooms.size())].bounds.center();
  }

 private:
  void place_rooms() {
    const int shorter = smaller(canvas_.width(), canvas_.height());
    const int least = options_.min_room / 2 + 1;
    const int most = options_.max_room ? (*options_.max_room - 1) / 2 + 1
                                       : least + smaller(4, (shorter + 2) / 9);
    const Rect sizes{least, least, smaller(most, lattice_.columns()) - least + 1,
                     smaller(most, lattice_.rows()) - least + 1};
    // The 600 gives a small map extra tries, since most there overlap the first room.
    const std::int64_t tries = (canvas_.size().area() + 600) * options_.room_tries / 1000 + 1;
    level_.rooms.reserve(static_cast<std::size_t>(lattice_.count() / least / most / 2 + 4));

    // A tall map is tried in bands from the top down, which keeps the work in the cache.
    const int bands = lattice_.rows() / larger(32, 4 * sizes.bottom()) + 1;
    for (std::int64_t band = 0; band < bands; ++band) {
      for (std::int64_t left = (tries - 1) / bands + 1; left > 0; --left) {
        Point size = rng_.point_in(sizes);
        size = {smaller(size.x, 2 * size.y), smaller(size.y, 2 * size.x)};
        const int rows = lattice_.rows() - size.y + 1;
        // The first and last bands are special cases so that a map of one band needs no division.
        const int top = band == 0 ? 0 : static_cast<int>(rows * band / bands);
        const int bottom = band + 1 == bands ? rows : static_cast<int>(rows * (band + 1) / bands);
        const Point at = rng_.point_in({0, top, lattice_.columns() - size.x + 1, bottom - top});
        if (const Rect room{at.x, at.y, size.x, size.y}; net_.is_free(room)) add_room(room);
      }
    }
  }

  /// `room` is in cells. Clearing the ways into it keeps the mazes out.
  void add_room(Rect room) {
    net_.reserve(room);
    Cell* const cells = lattice_.cells();
    const int columns = lattice_.columns();
    const int number = regions_++;
    for (int y = room.y; y < room.bottom(); ++y) {
      std::int32_t* const region = &region_[net_.number_of({room.x, y})];
      for (int x = 0; x < room.width; ++x) region[x] = number;
      cells[net_.number_of({room.x - 1, y})] &= static_cast<Cell>(~way(Direction::east));
      cells[net_.number_of({room.right(), y})] &= static_cast<Cell>(~way(Direction::west));
    }
    Cell* const above = cells + net_.number_of(room.origin()) - columns;
    Cell* const below = above + (room.height + 1) * columns;
    for (int x = 0; x < room.width; ++x) {
      above[x] &= static_cast<Cell>(~way(Direction::south));
      below[x] &= static_cast<Cell>(~way(Direction::north));
    }
    const Rect floor{2 * room.x + 1, 2 * room.y + 1, 2 * room.width - 1, 2 * room.height - 1};
    level_.rooms.emplace_back().bounds = floor;
    canvas_.fill(floor, Tile::floor);
    canvas_.step();
  }

  /// Grows a maze from each cell that is in no region yet.
  void fill_gaps() {
    std::int32_t* const region = region_.data();
    const int count = lattice_.count();
    auto next_start = [&, region, count, scanned = 0]() mutable {
      while (scanned < count && region[scanned] >= 0) ++scanned;
      if (scanned == count) return -1;
      region[scanned] = regions_++;
      net_.show(scanned, scanned, Tile::corridor);
      return scanned;
    };
    const auto carved = [&, region](CellIndex from, CellIndex to) {
      region[to] = regions_ - 1;
      net_.show(from, to, Tile::corridor);
    };
    if (const int first = next_start(); first >= 0) {
      const SquareCarver<C, false> cells(lattice_);
      backtrack<true>(cells, first, options_.straightness, carved, next_start);
      lattice_.release_scratch();
    }
    net_.read_passages();
  }

  C& canvas_;
  Rng& rng_;
  Layout& level_;
  const RoomsAndMazes& options_;
  Lattice<C> lattice_;
  CorridorNet<C> net_;
  /// For each cell, its room, or a later number for its maze.
  Buffer<std::int32_t> region_;
  int regions_ = 0;
};

}  // namespace detail

template <AnyCanvas C>
void RoomsAndMazes::carve(C& canvas) const {
  detail::RoomsAndMazesBuilder<C>(canvas, *this).build();
  canvas.layout().structure = {.kind = LevelKind::rooms, .every_cell = sparseness <= 0};
}

}  // namespace delvekit
