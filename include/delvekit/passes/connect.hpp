// Connect joins every region of a level into one, each by a short tunnel to its nearest neighbour.
//
//     ###########      ###########
//     #..####...#      #..####...#
//     #..####...#  ->  #.........#
//     ####..#####      ####..#####
//     ###########      ###########
//
// It is Boruvka's spanning tree with the digger finding each edge. The largest region never
// searches, so a level that is nearly whole costs little more than finding its regions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/query/detail/runs.hpp>
#include <delvekit/query/rule.hpp>

#include "apply.hpp"
#include "detail/digger.hpp"
#include "detail/tile_bits.hpp"

namespace delvekit {

namespace detail {

/// Regions as they merge: the tiles of each group, and the group of each tile.
template <AnyCanvas C>
class RegionJoiner {
 public:
  RegionJoiner(C& canvas, const Runs& regions, const Digging& how)
      : canvas_(canvas),
        regions_(regions),
        digger_(canvas, how),
        groups_(regions.count(), canvas.arena()),
        pieces_(canvas.arena()),
        chains_(regions.count(), canvas.arena()),
        blocks_(canvas.size().area() / block_size + 1, canvas.arena()),
        main_(largest_of(regions)),
        left_(regions.count()) {
    pieces_.reserve(256);
    chains_.fill_bytes(0xFF);
    blocks_.fill_bytes(0xFF);
    regions.for_each([&](const Run& run, int y) {
      if (run.region != main_) add_piece({run.x, y}, run.end - run.x, run.region);
    });
  }

  /// Returns how many regions are left.
  int join_all() {
    // A group that has grown goes to the back, so each tile is searched from only log n times.
    struct Turn {
      int group;
      int members;
    };
    Buffer<Turn> turns(canvas_.arena());
    turns.reserve(2 * std::int64_t{regions_.count()});
    for (int region = 0; region < regions_.count(); ++region) turns.push_back({region, 1});
    for (std::size_t next = 0; next < turns.size() && left_ > 1; ++next) {
      const auto [group, members] = turns[next];
      if (groups_.size_of(group) != members || groups_.find(group) == groups_.find(main_)) continue;
      if (!dig_out_of(group)) continue;
      turns.push_back({groups_.find(group), groups_.size_of(group)});
    }
    return left_;
  }

 private:
  static constexpr int none = -1;
  static constexpr int block_size = 64;

  /// A run of a region, or a dug tile. Dug tiles are also chained by the block that they lie in.
  struct Piece {
    Point first;
    int count;
    int region;
    int next_in_group;
    int next_in_block;
  };
  struct Chain {
    int first;
    int last;
  };

  /// The first of equals.
  static int largest_of(const Runs& regions) {
    Buffer<std::int64_t> areas(regions.count(), regions.arena());
    areas.fill_bytes(0);
    regions.for_each([&](const Run& run, int /*y*/) { areas[run.region] += run.end - run.x; });
    int best = 0;
    for (int region = 1; region < regions.count(); ++region)
      best = areas[region] > areas[best] ? region : best;
    return best;
  }

  int add_piece(Point first, int count, int region) {
    const auto piece = static_cast<int>(pieces_.size());
    Chain& chain = chains_[region];
    pieces_.push_back({first, count, region, chain.first, none});
    chain = {piece, chain.last == none ? piece : chain.last};
    return piece;
  }

  int& block_of(Point p) noexcept {
    return blocks_[(std::int64_t{p.y} * canvas_.width() + p.x) / block_size];
  }

  int region_at(Point p) noexcept {
    for (int piece = block_of(p); piece != none; piece = pieces_[piece].next_in_block) {
      if (pieces_[piece].first == p) return pieces_[piece].region;
    }
    return regions_.at(p);
  }

  void merge(int a, int b) noexcept {
    a = groups_.find(a);
    b = groups_.find(b);
    if (!groups_.join(a, b)) return;
    --left_;
    if (groups_.find(a) == groups_.find(main_)) return;  // its tiles are never asked for
    pieces_[chains_[a].last].next_in_group = chains_[b].first;
    chains_[groups_.find(a)] = Chain{chains_[a].first, chains_[b].last};
  }

  bool dig_out_of(int group) {
    const bool found = digger_.dig_out_of([&](auto add) {
      for (int piece = chains_[group].first; piece != none; piece = pieces_[piece].next_in_group) {
        add(pieces_[piece].first, pieces_[piece].count);
      }
    });
    for (const Point p : digger_.dug()) {
      const int piece = add_piece(p, 1, group);
      pieces_[piece].next_in_block = block_of(p);
      block_of(p) = piece;
    }
    // A tunnel may graze more regions than the one that it was dug for.
    for (const Point p : digger_.dug()) {
      for (const Direction side : directions) {
        if (is_walkable(canvas_.get(p + offset(side)))) merge(group, region_at(p + offset(side)));
      }
    }
    return found;
  }

  C& canvas_;
  const Runs& regions_;
  Digger<C> digger_;
  DisjointSets groups_;
  Buffer<Piece> pieces_;
  Buffer<Chain> chains_;
  Buffer<int> blocks_;
  int main_;
  int left_;
};

/// The work of Connect, given the regions that the canvas has.
template <AnyCanvas C>
Problem join_regions(C& canvas, const Digging& how, const Runs& found) {
  canvas.phase("connect");
  const Layout& level = canvas.layout();
  if (found.count() < 2) return std::nullopt;
  if (level.structure.exact) {
    if (found.count() <= regions_meant(level)) return std::nullopt;
    return refuse_if_exact(level, "Connect", "joining its pieces would add ways");
  }
  const int left = RegionJoiner<C>(canvas, found, how).join_all();
  if (left <= regions_meant(level)) return std::nullopt;
  return Error("Connect: may_dig leaves no way between ", left,
               " regions, or a mask or kept tiles do");
}

template <AnyCanvas C>
Problem join_regions(C& canvas, const Digging& how) {
  return join_regions(canvas, how, Runs(bits_of<walkable>(canvas.unwatched()), canvas.arena()));
}

}  // namespace detail

/// Tunnels keep off the border, go round the walls of rooms and spoil no door, wherever there is
/// such a way. On a maze they keep to the cells and add no loop.
struct Connect {
  /// From 0 to 1. At 0 tunnels run straight. Above it they wander, and each wall beside them
  /// crumbles with this chance, which suits caves.
  double roughness = 0;
  /// Whether a tunnel into a room gets a door.
  bool doors = true;
  /// What tunnels are made of: floor or corridor. By default corridor if the level has rooms.
  std::optional<Tile> tile{};
  /// The walls that may be dug and the holes that may be bridged.
  TileRule may_dig = any_tile;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("Connect")
        .chance("roughness", roughness)
        .that(!tile || tile == Tile::floor || tile == Tile::corridor,
              "tile must be floor or corridor")
        .problem();
  }

  /// Fails only if `may_dig` leaves no way. The canvas then has all the tunnels that could be dug.
  template <AnyCanvas C>
  Problem apply(C& canvas) const {
    Problem problem = detail::join_regions(canvas, {may_dig, tile, doors, roughness});
    // The area that a wrapper gives may be in pieces, which the wrapper joins.
    const bool is_part = canvas.context() != nullptr && canvas.context()->cut_to != nullptr;
    return is_part && !canvas.layout().structure.exact ? std::nullopt : problem;
  }
};

/// Joins every region of a map into one: short for `apply<Connect>`.
template <WritableGrid G, Engine E>
void connect(G&& grid, E&& engine, const Connect& options = {}, Arena arena = {}) {
  delvekit::apply<Connect>(grid, engine, options, arena);
}

/// The same for a level with a layout, which is kept true.
template <WritableGrid G, Engine E>
void connect(G&& grid, E&& engine, Layout& level, const Connect& options = {}, Arena arena = {}) {
  delvekit::apply<Connect>(grid, engine, level, options, arena);
}

}  // namespace delvekit
