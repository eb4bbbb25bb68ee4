// The levels of Rogue: a grid of cells, most with a room, joined to their neighbours.
//
//     #######################
//     #.....##########......#     Cut the map into equal cells. Put a room in each, or now and then
//     #.....+,,,,,,,,+......#     only a junction. Join neighbouring cells in a random tree, add a
//     #.....##########......#     few loops, and dig each corridor with at most two bends.
//     ###+###############+###
//     ###,,,,,,,,,,,,,,,,,###     Time is linear in the map; scratch is about 30 bytes a cell.
//     #######################     After the game by Michael Toy, Glenn Wichman and Ken Arnold.
// A corridor bends only in the gap between two columns (or rows) of cells, clear of the rooms on
// either side. So no two corridors meet or run side by side, and none runs along a room's wall.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/generate.hpp>

#include "detail/plots.hpp"

namespace delvekit {

/// Rooms and corridors on a grid of cells. Sizes count floor tiles.
struct Rogue {
  /// How many cells lie across the map. If not set, 3 if they fit, and more on a wide map.
  std::optional<int> columns{};
  /// How many cells lie down the map. If not set, 3 if they fit, and more on a tall map.
  std::optional<int> rows{};
  /// The shortest side of a room: at least 3, so that no door is in a corner.
  int min_room = 3;
  /// The longest side of a room. If not set, only its cell limits it.
  std::optional<int> max_room{};
  /// The chance that a cell has a junction and no room. No two neighbours both do.
  double junction_chance = 0.2;
  /// The chance of a corridor between neighbours that are already joined some other way.
  double loop_chance = 0.25;

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return Requirements("Rogue")
        .at_least("min_room", min_room, 3)
        .at_least("max_room", max_room, min_room, " (min_room)")
        .chance("junction_chance", junction_chance)
        .chance("loop_chance", loop_chance)
        .fits(size, min_room + std::int64_t{2}, " for this min_room")
        .within("columns", columns, 1, most_cells(size.width))
        .within("rows", rows, 1, most_cells(size.height))
        .problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const;

  /// The most cells that fit along a side of the grid that is this long.
  [[nodiscard]] int most_cells(int length) const noexcept {
    return static_cast<int>((std::int64_t{length} - 2 + gap) /
                            (std::int64_t{detail::larger(min_room, 3)} + gap));
  }

  /// The tiles between two cells: a wall, rock, a corridor, rock and a wall.
  static constexpr int gap = 5;
};

namespace detail {

template <AnyCanvas C>
class RogueBuilder {
 public:
  RogueBuilder(C& canvas, const Rogue& options)
      : canvas_(canvas),
        rng_(canvas.rng()),
        level_(canvas.layout()),
        options_(options),
        plots_{canvas.interior(), options.columns.value_or(cells_along(canvas.width(), 21)),
               options.rows.value_or(cells_along(canvas.height(), 15)), Rogue::gap},
        joins_(join_plots(plots_, options.loop_chance, rng_, canvas.arena())),
        nodes_(plots_.count(), canvas.arena()) {}

  void build() {
    const auto cells = static_cast<std::size_t>(plots_.count());
    level_.rooms.reserve(cells);
    level_.doors.reserve(3 * cells);
    level_.links.reserve(cells + cells / 2);
    canvas_.phase("rooms");
    for (int cell = 0; cell < plots_.count(); ++cell) place(cell);
    canvas_.phase("corridors");
    for (int cell = 0; cell < plots_.count(); ++cell) {
      if (joins_[cell].east) dig<Orientation::vertical>(cell);
      if (joins_[cell].south) dig<Orientation::horizontal>(cell);
    }
    level_.start = level_.rooms[rng_.below(level_.rooms.size())].bounds.center();
  }

 private:
  /// What a cell holds, as a node of the corridor graph: a room, or a junction of one tile.
  struct Node {
    Rect bounds;
    int room = no_room;
    /// A junction's passage, and the first room that it reached.
    int passage = 0;
    int first_room = no_room;
  };

  [[nodiscard]] int cells_along(int length, int pitch) const noexcept {
    return smaller(larger(3, length / pitch + 1), options_.most_cells(length));
  }

  void place(int cell) {
    const Rect space = plots_.bounds(cell);
    canvas_.outline(space);
    if (may_be_junction(cell) && rng_.chance(options_.junction_chance)) {
      const Point at = rng_.point_in(space.grown(-1));
      nodes_[cell] = {{at.x, at.y, 1, 1}, no_room, passages_++};
      avoid_dead_end(cell);
      canvas_.set(at, Tile::corridor);
    } else {
      const auto side = [&](int length) {
        const int most = smaller(length, options_.max_room.value_or(length));
        return rng_.between(larger(options_.min_room, most * 2 / 5 + 1), most);
      };
      int width = side(space.width);
      const int height = smaller(side(space.height), 3 * width);
      width = smaller(width, 3 * height);
      const Point at =
          rng_.point_in({space.x, space.y, space.width - width + 1, space.height - height + 1});
      nodes_[cell] = {{at.x, at.y, width, height}, static_cast<int>(level_.rooms.size())};
      level_.rooms.emplace_back().bounds = nodes_[cell].bounds;
      canvas_.fill(nodes_[cell].bounds, Tile::floor);
    }
    canvas_.step();
  }

  /// A cell's joins to the north, east, south and west; null at the edge of the map.
  [[nodiscard]] std::array<bool*, 4> joins_of(int cell) noexcept {
    const int x = cell % plots_.columns;
    const int y = cell / plots_.columns;
    return {y > 0 ? &joins_[cell - plots_.columns].south : nullptr,
            x + 1 < plots_.columns ? &joins_[cell].east : nullptr,
            y + 1 < plots_.rows ? &joins_[cell].south : nullptr,
            x > 0 ? &joins_[cell - 1].east : nullptr};
  }

  /// A junction needs two neighbouring cells, and may not be next to another junction. At least
  /// three cells must be left for rooms.
  [[nodiscard]] bool may_be_junction(int cell) noexcept {
    const std::array<bool*, 4> joins = joins_of(cell);
    int neighbours = 0;
    for (const bool* join : joins) neighbours += join != nullptr ? 1 : 0;
    const bool spare = cell - static_cast<int>(level_.rooms.size()) < plots_.count() - 3;
    return neighbours >= 2 && spare &&
           (joins[0] == nullptr || nodes_[cell - plots_.columns].room != no_room) &&
           (joins[3] == nullptr || nodes_[cell - 1].room != no_room);
  }

  /// Gives a junction a second corridor if it has only one.
  void avoid_dead_end(int cell) {
    std::array<bool*, 4> unused{};
    std::size_t choices = 0;
    int used = 0;
    for (bool* join : joins_of(cell)) {
      if (join != nullptr && *join) ++used;
      if (join != nullptr && !*join) unused[choices++] = join;
    }
    assert(used >= 1 && (used >= 2 || choices >= 1));
    if (used < 2) *unused[rng_.below(choices)] = true;
  }

  /// The corridor to the next cell east, through vertical walls. For the one south, `orient` swaps
  /// x and y.
  template <Orientation Wall>
  void dig(int cell) {
    constexpr bool east = Wall == Orientation::vertical;
    const auto orient = [](Rect r) { return east ? r : Rect{r.y, r.x, r.height, r.width}; };
    const int onward = east ? 1 : plots_.columns;
    const int aside = east ? plots_.columns : 1;
    Node& first = nodes_[cell];
    Node& second = nodes_[cell + onward];
    const Rect from = orient(first.bounds);
    const Rect to = orient(second.bounds);

    // The bend must clear these two cells' contents, and those of the cells on both sides.
    int least = from.right();
    int most = to.x;
    const std::array<bool*, 4> joins = joins_of(cell);
    for (const int side : {-1, 1}) {
      if (joins[static_cast<std::size_t>(east ? 1 + side : 2 - side)] == nullptr) continue;
      least = larger(least, orient(nodes_[cell + side * aside].bounds).right());
      most = smaller(most, orient(nodes_[cell + side * aside + onward].bounds).x);
    }
    assert(most - least >= Rogue::gap);
    const int bend = rng_.between(least + 2, most - 3);
    const auto [from_y, to_y] = door_rows(from, to);

    canvas_.fill(orient(Rect::spanning({from.right(), from_y}, {bend, from_y})), Tile::corridor);
    canvas_.fill(orient(Rect::spanning({bend, from_y}, {bend, to_y})), Tile::corridor);
    canvas_.fill(orient(Rect::spanning({bend, to_y}, {to.x - 1, to_y})), Tile::corridor);
    const int passage = link(first, second);
    const auto add_door = [&](Rect tile, std::array<int, 2> rooms) {
      append(level_.doors, {tile.origin(), Wall, rooms, passage});
      canvas_.set(tile.origin(), Tile::door);
    };
    if (first.room != no_room)
      add_door(orient({from.right(), from_y, 1, 1}), {first.room, no_room});
    if (second.room != no_room) add_door(orient({to.x - 1, to_y, 1, 1}), {no_room, second.room});
    canvas_.step();
  }

  /// Where a corridor leaves one node and enters the other, off the corners of rooms.
  std::array<int, 2> door_rows(Rect from, Rect to) {
    const auto rows_of = [](Rect node) {
      const int inset = node.height > 1 ? 1 : 0;
      return Rect{0, node.y + inset, 1, node.height - 2 * inset};
    };
    from = rows_of(from);
    to = rows_of(to);
    const Point rows = rng_.point_in({from.y, to.y, from.height, to.height});
    // A slight bend looks like a mistake, so it is made straight if the nodes face each other.
    const Rect facing = from.intersection(to);
    if (facing.empty() || manhattan({0, rows.x}, {0, rows.y}) > 2) return {rows.x, rows.y};
    const int row = larger(facing.y, smaller(rows.x, facing.bottom() - 1));
    return {row, row};
  }

  /// Adds a corridor to the room graph, and returns its passage.
  int link(Node& a, Node& b) {
    if (a.room != no_room && b.room != no_room) {
      append(level_.links, {a.room, b.room, passages_});
      return passages_++;
    }
    Node& junction = a.room == no_room ? a : b;
    const int room = larger(a.room, b.room);
    if (junction.first_room == no_room) {
      junction.first_room = room;
    } else {
      append(level_.links, {junction.first_room, room, junction.passage});
    }
    return junction.passage;
  }

  C& canvas_;
  Rng& rng_;
  Layout& level_;
  const Rogue& options_;
  Plots plots_;
  Buffer<PlotJoins> joins_;
  Buffer<Node> nodes_;
  int passages_ = 0;
};

}  // namespace detail

template <AnyCanvas C>
void Rogue::carve(C& canvas) const {
  detail::RogueBuilder<C>(canvas, *this).build();
  canvas.layout().structure = {.kind = LevelKind::rooms};
}

}  // namespace delvekit
