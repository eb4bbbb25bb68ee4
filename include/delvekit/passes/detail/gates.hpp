// The places where a lock can stand, as a tree that grows from the start.
//
//     #############      A gate has no way round. It is a door, or the first tile of a stretch of
//     #@..1..2....#      narrow passage, and the tile in front of it is kept free, so that there is
//     ##.#####3####      always somewhere to put its key. The level alone decides which tiles are
//     ########..###      gates, so any number of them can be locked, whatever the seed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/passes/survey.hpp>
#include <delvekit/query/chokepoints.hpp>
#include <delvekit/query/detail/flood.hpp>

namespace delvekit::detail {

/// The shortest walks from some sources. A tile's *rank* is its place in the order of arrival.
template <ReadableGrid G>
class WalkTree {
 public:
  using Rank = std::uint32_t;
  static constexpr Rank unreached = ~Rank{0};

  /// `sources(add)` calls `add(point)` once for each.
  template <class Sources>
  WalkTree(const G& grid, Sources sources, Arena arena)
      : flood_(arena), ranks_(arena), tiles_(arena), waves_(arena) {
    flood_.load(grid, bounds_of(grid), walkable);
    ranks_.resize(flood_.limit());
    ranks_.fill_bytes(0xFF);
    tiles_.resize(size_of(grid).area());
    sources([&](Point p) { flood_.add_source(p); });
    flood_.spread([&](Flood::Wave wave, int /*steps*/) {
      waves_.push_back(count_);
      for (const Flood::Index tile : wave) tiles_[ranks_[tile] = count_++] = tile;
      return true;
    });
    waves_.push_back(count_);
  }

  [[nodiscard]] Rank count() const noexcept { return count_; }
  /// For a tile of the grid.
  [[nodiscard]] Rank rank_of(Point p) const noexcept { return ranks_[flood_.index_of(p)]; }
  [[nodiscard]] Point point_of(Rank rank) const noexcept { return flood_.point_of(tiles_[rank]); }
  /// Element n is the first rank that is n steps away, and the last is `count()`.
  [[nodiscard]] const Buffer<Rank>& waves() const noexcept { return waves_; }

  /// The ranks to the north, east, south and west.
  [[nodiscard]] std::array<Rank, 4> around(Rank rank) const noexcept {
    const Rank* const here = &ranks_[tiles_[rank]];
    const auto stride = static_cast<std::ptrdiff_t>(flood_.stride());
    return {here[-stride], here[1], here[stride], here[-1]};
  }

  /// One step back from a tile that is not a source.
  [[nodiscard]] Rank before(Rank rank) const noexcept {
    const auto [north, east, south, west] = around(rank);
    return smaller(smaller(north, east), smaller(south, west));
  }

 private:
  Flood flood_;
  Buffer<Rank> ranks_;
  Buffer<Flood::Index> tiles_;
  Buffer<Rank> waves_;
  Rank count_ = 0;
};

struct Gate {
  /// Its rank in the walks from the start.
  std::uint32_t tile = 0;
  /// The last gate on the way to it. Gate 0 stands for the start.
  int above = 0;
  /// The tiles whose last gate this is.
  std::int64_t area = 0;
  bool is_door = false;
  bool is_asked_for = false;
};

/// Call `ask_for` with each tile that must be a gate, and then `find`.
template <AnyCanvas C>
class Gates {
 public:
  using Rank = typename WalkTree<C>::Rank;

  explicit Gates(const C& canvas)
      : canvas_(canvas),
        walks_(
            canvas, [&](auto add) { add(canvas.layout().start); }, canvas.arena()),
        chokepoints_(canvas, {.from = canvas.layout().start}, canvas.arena()),
        marks_(walks_.count(), canvas.arena()),
        last_gates_(walks_.count(), canvas.arena()),
        gates_(canvas.arena()) {
    marks_.fill_bytes(0);
    marks_[0] = taken;
    for (const Chokepoint& found : chokepoints_) marks_[walks_.rank_of(found.at)] |= chokepoint;
    const auto mark_door = [&](Point p) {
      if (const std::optional<Rank> tile = reach(p)) marks_[*tile] |= door;
    };
    for_each_door(canvas, canvas.arena(), mark_door);
    // A BitGrid keeps no door tiles.
    for (const Door& listed : canvas.layout().doors) mark_door(listed.at);
  }

  [[nodiscard]] const WalkTree<C>& walks() const noexcept { return walks_; }

  /// The rank of any point, if one can walk to it.
  [[nodiscard]] std::optional<Rank> reach(Point p) const noexcept {
    if (!canvas_.size().contains(p) || walks_.rank_of(p) == unreached) return {};
    return walks_.rank_of(p);
  }

  /// The last door before a tile that has no way round, or else the last such narrow passage.
  [[nodiscard]] std::optional<Rank> guard_of(Rank tile) const noexcept {
    std::optional<Rank> passage;
    for (Rank at = tile; at != 0; at = walks_.before(at)) {
      if (!is_narrow_chokepoint(at)) continue;
      if (has(at, door)) return at;
      if (!passage) passage = at;
    }
    return passage;
  }

  /// False if there is a way round the tile, which is not the start.
  bool ask_for(Rank tile) noexcept {
    if (!has(tile, chokepoint)) return false;
    for (const Rank next : walks_.around(tile)) {
      if (next == unreached || walks_.before(next) != tile || next < tile) continue;
      if (!chokepoints_.is_behind(walks_.point_of(next), walks_.point_of(tile))) return false;
    }
    make_gate(tile);
    marks_[tile] |= asked_for;
    return true;
  }

  /// Keeps a tile clear of gates, and of the tiles kept for their keys.
  void take(Rank tile) noexcept { marks_[tile] |= taken; }

  void find() {
    // Doors have the first claim on the tiles in front of them.
    for (Rank tile = 1; tile < walks_.count(); ++tile) {
      if (has(tile, door) && can_be_gate(tile)) make_gate(tile);
    }
    gates_.push_back({.area = 1});
    last_gates_[0] = 0;
    for (Rank tile = 1; tile < walks_.count(); ++tile) {
      const Rank before = walks_.before(tile);
      int last = last_gates_[before];
      if (has(tile, chokepoint)) {
        if (has(before, gated) && sides_open(tile) == 2) {
          marks_[tile] |= gated;
        } else if (can_be_gate(tile)) {
          make_gate(tile);
        }
        if (has(tile, gate)) {
          gates_.push_back({tile, last, 0, has(tile, door), has(tile, asked_for)});
          last = count();
        }
      }
      last_gates_[tile] = last;
      ++gates_[last].area;
    }
  }

  /// The gates are numbered from 1 to this, each after those on the way to it.
  [[nodiscard]] int count() const noexcept { return static_cast<int>(gates_.size()) - 1; }
  const Gate& operator[](int number) const noexcept { return gates_[number]; }
  /// The last gate on the way to a tile, which may be the tile itself.
  [[nodiscard]] int last_before(Rank tile) const noexcept { return last_gates_[tile]; }

 private:
  static constexpr Rank unreached = WalkTree<C>::unreached;
  static constexpr std::uint8_t chokepoint = 1;
  static constexpr std::uint8_t door = 2;
  static constexpr std::uint8_t gate = 4;
  static constexpr std::uint8_t gated = 8;  // in a stretch that has its gate
  static constexpr std::uint8_t taken = 16;
  static constexpr std::uint8_t asked_for = 32;

  [[nodiscard]] bool has(Rank tile, std::uint8_t mark) const noexcept {
    return (marks_[tile] & mark) != 0;
  }

  [[nodiscard]] int sides_open(Rank tile) const noexcept {
    const auto [north, east, south, west] = walks_.around(tile);
    const auto open = [](Rank side) { return side != unreached ? 1 : 0; };
    return open(north) + open(east) + open(south) + open(west);
  }

  /// Whether a door could hang here, with no way round it.
  [[nodiscard]] bool is_narrow_chokepoint(Rank tile) const noexcept {
    const auto [north, east, south, west] = walks_.around(tile);
    return has(tile, chokepoint) && ((north & south) == unreached || (east & west) == unreached);
  }

  [[nodiscard]] bool can_be_gate(Rank tile) const noexcept {
    return is_narrow_chokepoint(tile) && !has(tile, taken) && !has(walks_.before(tile), taken);
  }

  void make_gate(Rank tile) noexcept {
    marks_[tile] |= gate | gated | taken;
    take(walks_.before(tile));
  }

  const C& canvas_;
  WalkTree<C> walks_;
  Chokepoints chokepoints_;
  Buffer<std::uint8_t> marks_;
  Buffer<int> last_gates_;
  Buffer<Gate> gates_;
};

}  // namespace delvekit::detail
