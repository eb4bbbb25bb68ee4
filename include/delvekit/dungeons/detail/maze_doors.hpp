// The doors of RoomsAndMazes: where its rooms and mazes meet, which of those places open, and the
// room graph that follows.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/core/slice.hpp>

#include "corridor_net.hpp"

namespace delvekit::detail {

template <AnyCanvas C>
class MazeDoors {
 public:
  /// `region` gives each cell's region, a number below `regions`: rooms come first, and then mazes.
  /// Only the constructor reads it.
  MazeDoors(C& canvas, CorridorNet<C>& net, const std::int32_t* region, int regions)
      : canvas_(canvas),
        rng_(canvas.rng()),
        level_(canvas.layout()),
        net_(net),
        regions_(regions),
        borders_(canvas.arena()) {
    assert(regions >= static_cast<int>(level_.rooms.size()));
    find_borders(region);
  }

  /// Opens borders in random order until all regions are one, and then each other one by chance.
  void open_doors(double extra_chance) {
    Buffer<int> order(borders_.size(), canvas_.arena());
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = static_cast<int>(i);
    // Shuffling in batches keeps the work on a huge map within one band at a time, for the cache.
    constexpr std::size_t batch = 4096;
    for (std::size_t first = 0; first < order.size(); first += batch) {
      rng_.shuffle(Slice(&order[first], smaller(batch, order.size() - first)));
    }
    DisjointSets joined(regions_, canvas_.arena());
    Buffer<int> no_door_fits(canvas_.arena());
    for (const int index : order) {
      Border& border = borders_[index];
      if (joined.find(border.room) == joined.find(border.beyond)) continue;
      if (open_door(border)) {
        joined.join(border.room, border.beyond);
      } else {
        no_door_fits.push_back(index);
      }
    }
    // Doors may not touch, even diagonally. A region that has no other way in gets an open arch.
    for (const int index : no_door_fits) {
      Border& border = borders_[index];
      if (joined.join(border.room, border.beyond)) open(border, border.cell, Tile::corridor);
    }
    for (Border& border : borders_) {
      if (rng_.chance(extra_chance) && border.opening == Tile::wall) {
        open_door(border);
      }
    }
  }

  /// Fills in the layout from the openings that still lead somewhere.
  void list_doors() {
    // Each maze is one passage. Its links are a chain of its rooms, in the order of the borders.
    struct Passage {
      int number;
      int last_room;
    };
    const auto rooms = static_cast<int>(level_.rooms.size());
    Buffer<Passage> mazes(regions_ - rooms, canvas_.arena());
    mazes.fill_bytes(0xFF);
    level_.doors.reserve(2 * level_.rooms.size());
    level_.links.reserve(2 * level_.rooms.size());
    int passages = 0;
    for (const Border& border : borders_) {
      if (border.opening == Tile::wall) continue;
      const Point outward = offset(border.outward);
      const Point at = tile_of(border.cell) + outward;
      if (net_.is_filled(net_.number_of(border.cell + outward))) {
        // Its corridor was pruned, so wall it up. A watcher saw this happen during the pruning.
        canvas_.tile_memory().row(at.y)[at.x] = Tile::wall;
        continue;
      }
      const int beyond = border.beyond < rooms ? border.beyond : no_room;
      Passage direct{-1, beyond};
      Passage& passage = beyond != no_room ? direct : mazes[border.beyond - rooms];
      if (passage.number < 0) passage.number = passages++;
      if (passage.last_room != no_room && passage.last_room != border.room) {
        append(level_.links, {passage.last_room, border.room, passage.number});
      }
      passage.last_room = border.room;
      if (border.opening != Tile::door) continue;
      append(level_.doors, door_between(at, outward, border.room, beyond, passage.number));
    }
  }

 private:
  /// A stretch of a room's wall with one region behind it. It gets at most one opening.
  struct Border {
    /// The room's first cell along the border; once that is opened, the cell at the opening.
    Point cell;
    int length;
    int room;
    int beyond;
    Direction outward;
    Tile opening;
  };

  static Point tile_of(Point cell) noexcept { return cell * 2 + Point{1, 1}; }
  static Point along(Direction outward) noexcept {
    const int vertical = static_cast<int>(outward) & 1;
    return {1 - vertical, vertical};
  }

  /// Lists the borders room by room. One between two rooms goes to the later room.
  void find_borders(const std::int32_t* region) {
    borders_.reserve(8 * level_.rooms.size());
    const Size cells = net_.size();
    const auto rooms = static_cast<int>(level_.rooms.size());
    for (int room = 0; room < rooms; ++room) {
      const Rect floor = level_.rooms[static_cast<std::size_t>(room)].bounds;
      const Rect block{floor.x / 2, floor.y / 2, floor.width / 2 + 1, floor.height / 2 + 1};
      const auto scan = [&](Point first, int length, Direction outward) {
        if (!cells.contains(first + offset(outward))) return;
        const std::int32_t* const behind = &region[net_.number_of(first + offset(outward))];
        const std::ptrdiff_t step = net_.number_of(along(outward));
        for (int begin = 0, end = 0; begin < length; begin = end) {
          const int beyond = behind[begin * step];
          while (++end < length && behind[end * step] == beyond) continue;
          if (beyond > room && beyond < rooms) continue;
          borders_.push_back(
              {first + along(outward) * begin, end - begin, room, beyond, outward, Tile::wall});
        }
      };
      scan(block.origin(), block.width, Direction::north);
      scan({block.right() - 1, block.y}, block.height, Direction::east);
      scan({block.x, block.bottom() - 1}, block.width, Direction::south);
      scan(block.origin(), block.height, Direction::west);
    }
  }

  /// Puts a door at a random place where it touches no other, if there is one.
  bool open_door(Border& border) {
    const TileMemory<Tile> tiles = canvas_.tile_memory();
    const int inset = border.length > 2 ? 1 : 0;  // a corner is the last resort
    int place = rng_.between(inset, border.length - 1 - inset);
    for (int tries = 0; tries < border.length; ++tries, place = (place + 1) % border.length) {
      const Point cell = border.cell + along(border.outward) * place;
      const Point at = tile_of(cell) + offset(border.outward);
      const Tile* const above = tiles.row(at.y - 1) + at.x;
      const Tile* const below = tiles.row(at.y + 1) + at.x;
      if (!TileSet{above[-1], above[1], below[-1], below[1]}.contains(Tile::door)) {
        open(border, cell, Tile::door);
        return true;
      }
    }
    return false;
  }

  void open(Border& border, Point cell, Tile opening) {
    border.cell = cell;
    border.opening = opening;
    net_.join(net_.number_of(cell), border.outward);
    canvas_.set(tile_of(cell) + offset(border.outward), opening);
    canvas_.step();
  }

  C& canvas_;
  Rng& rng_;
  Layout& level_;
  CorridorNet<C>& net_;
  int regions_;
  Buffer<Border> borders_;
};

}  // namespace delvekit::detail
