// A locked level reduced to a graph.
//
//     ###########
//     #@.A..B...#      0 - A - 1 - B - 2      The locks cut the level into zones. Each zone and
//     #..A..#####                             each gate is a node, and keys lie on nodes.
//     ###########
//
// A gate is those tiles of one lock that touch each other or the same zone, so a player who opens
// one of them can walk to them all. Nearly every lock is one gate. A split lock has several.
//
// A shortcut is a lock whose key lies on its far side, and that opens as soon as that is reached.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/core/detail/sort.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/core/slice.hpp>
#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/query/regions.hpp>

#include "lookup.hpp"

namespace delvekit::detail {

/// Where a level ends: the given point, or else its marker named "goal", or else its exit.
inline std::optional<Point> goal_of(const Layout& level, std::optional<Point> given) noexcept {
  if (!given) given = level.marker("goal");
  return given ? given : level.exit;
}

/// A tile is an index into `Layout::locks`, or past those into `Layout::shortcuts`. A lock has the
/// number of its first tile, and a gate that of any one of its tiles. The zones come after them.
/// Other numbers are nodes with no edges.
template <ReadableGrid G>
class LockGraph {
 public:
  /// A start, lock or key that cannot be as the layout says raises Error.
  LockGraph(const char* who, const G& grid, const Layout& level, Arena arena)
      : who_(who),
        level_(level),
        shut_(size_of(grid).width, size_of(grid).height, arena),
        zones_(arena),
        locks_(static_cast<int>(level.locks.size())),
        tiles_(level.locks.size() + level.shortcuts.size(), arena),
        places_(arena),
        kinds_(arena),
        edges_(arena),
        keys_(arena) {
    copy_rows(grid, shut_.tile_memory());
    shut_locks();
    zones_.compute(shut_);
    if (group_tiles()) join_gates(grid);
    start_ = require_node("start", level.start);
    keys_.reserve(level.keys.size());
    for (const Key& key : level.keys) {
      require_kind("key", key.at, key.kind);
      keys_.add(require_node("key", key.at), slot_of(key.kind));
    }
    for (int tile = locks_; tile < tiles(); ++tile) keys_.add(require_far_side(tile), slot(tile));
    edges_.reserve(4 * tiles_.size());
    for (int tile = 0; tile < tiles(); ++tile) {
      for_each_beside(grid, tile, [&, gate = gate_of(tile)](int node) {
        if (node != gate) edges_.add(gate, node);
        if (!is_gate(node)) edges_.add(node, gate);
      });
    }
    edges_.finish(nodes());
    keys_.finish(nodes());
  }

  /// Ends the list of a lock's tiles.
  static constexpr int no_tile = -1;

  [[nodiscard]] int tiles() const noexcept { return static_cast<int>(tiles_.size()); }
  [[nodiscard]] int nodes() const noexcept { return tiles() + zones_.count(); }
  [[nodiscard]] int start() const noexcept { return start_; }
  [[nodiscard]] Arena arena() const noexcept { return tiles_.arena(); }
  [[nodiscard]] bool is_gate(int node) const noexcept { return node < tiles(); }

  [[nodiscard]] bool has_shortcuts() const noexcept { return locks_ < tiles(); }
  /// Of a tile, a node or a slot.
  [[nodiscard]] bool is_shortcut(int tile) const noexcept {
    return tile >= locks_ && is_gate(tile);
  }
  /// The zone from which a shortcut opens.
  [[nodiscard]] int far_zone(int tile) const noexcept {
    return tiles() + zones_.at(shortcut(tile).far_side());
  }

  [[nodiscard]] Point place_of(int tile) const noexcept { return entry(tile).at; }
  [[nodiscard]] int lock_of(int tile) const noexcept { return tiles_[tile].lock; }
  [[nodiscard]] int gate_of(int tile) const noexcept { return tiles_[tile].gate; }
  /// The next tile of the same lock, or `no_tile`.
  [[nodiscard]] int next_tile(int tile) const noexcept { return tiles_[tile].next; }
  /// Whether this tile's lock has more than one gate.
  [[nodiscard]] bool is_split(int tile) const noexcept { return tiles_[lock_of(tile)].split; }
  /// The slot of the key that opens this tile.
  [[nodiscard]] int slot(int tile) const noexcept {
    return tile < locks_ ? tiles_[tile].slot : lock_of(tile);
  }
  [[nodiscard]] bool takes_small_key(int tile) const noexcept { return slot(tile) == small_key; }

  /// A kind as an index: the first lock of that kind, or `tiles()` if none is. `small_key` stays.
  [[nodiscard]] int slot_of(int kind) const noexcept {
    if (kind == small_key) return small_key;
    const Slice<const SparseLists::Entry> locks = kinds_[kind];
    return locks.empty() ? tiles() : locks.front().value;
  }

  /// Calls `visit(lock)` for each lock that a numbered key in this slot opens.
  template <class Visit>
  void for_each_lock_in(int slot, Visit visit) const {
    if (slot >= locks_) return;
    for (const SparseLists::Entry tile : kinds_[entry(slot).kind]) {
      if (lock_of(tile.value) == tile.value) visit(tile.value);
    }
  }

  /// The nodes next to each node, some more than once.
  [[nodiscard]] const NodeLists& edges() const noexcept { return edges_; }
  /// The slots of the keys on each node.
  [[nodiscard]] const NodeLists& keys() const noexcept { return keys_; }
  /// The level with its locks and shortcuts as walls.
  [[nodiscard]] Grid& shut() noexcept { return shut_; }

  /// The node that holds a point. One that is not walkable raises Error, which calls it `what`.
  [[nodiscard]] int require_node(const char* what, Point p) {
    if (const int zone = zones_.at(p); zone != no_region) return tiles() + zone;
    // Most levels never ask about a lock's own tile, so the index is made on first use.
    if (places_.empty()) {
      for (int tile = 0; tile < tiles(); ++tile) places_.add(index_of(place_of(tile)), tile);
      places_.finish();
    }
    if (shut_.size().contains(p)) {
      const Slice<const SparseLists::Entry> found = places_[index_of(p)];
      if (!found.empty()) return gate_of(found.front().value);
    }
    fail(who_, ": the ", what, " at ", p, " is not on a walkable tile");
  }

 private:
  struct LockTile {
    int lock;
    int gate;
    int next = no_tile;
    int slot = small_key;
    bool split = false;
  };

  [[nodiscard]] const Shortcut& shortcut(int tile) const noexcept {
    return level_.shortcuts[static_cast<std::size_t>(tile - locks_)];
  }
  [[nodiscard]] Lock entry(int tile) const noexcept {
    if (tile < locks_) return level_.locks[static_cast<std::size_t>(tile)];
    return {.at = shortcut(tile).at, .group = shortcut(tile).group};
  }
  [[nodiscard]] const char* noun(int tile) const noexcept {
    return tile < locks_ ? "lock" : "shortcut";
  }

  [[nodiscard]] int require_far_side(int tile) const {
    const bool is_side = shortcut(tile).opens_from <= Direction::west;
    if (is_side && zones_.at(shortcut(tile).far_side()) != no_region &&
        far_zone(tile) == far_zone(lock_of(tile))) {
      return far_zone(tile);
    }
    fail(who_, ": the shortcut at ", place_of(tile), " must open from a walkable tile that is not ",
         "shut, on the same side as the rest of its group");
  }

  [[nodiscard]] std::int64_t index_of(Point p) const noexcept {
    return std::int64_t{p.y} * shut_.width() + p.x;
  }

  void require_kind(const char* what, Point at, int kind) const {
    if (kind >= small_key) return;
    fail(who_, ": the ", what, " at ", at, " is of kind ", kind,
         "; it must be small_key, or a number from 0");
  }

  void shut_locks() {
    for (int tile = 0; tile < tiles(); ++tile) {
      const Lock lock = entry(tile);
      require_kind("lock", lock.at, lock.kind);
      if (!is_walkable(shut_.get(lock.at)) || lock.at == level_.start) {
        fail(who_, ": the ", noun(tile), " at ", lock.at,
             " must have a walkable tile to itself, and not the start");
      }
      shut_.set(lock.at, Tile::wall);
      if (lock.kind != small_key && tile < locks_) kinds_.add(lock.kind, tile);
    }
    kinds_.finish();
    for (int tile = 0; tile < tiles(); ++tile) {
      tiles_[tile] = {.lock = tile, .gate = tile};
      if (tile < locks_) tiles_[tile].slot = slot_of(entry(tile).kind);
    }
  }

  /// Links the tiles of each wide lock. False if there are none.
  bool group_tiles() {
    Buffer<int> wide(arena());
    for (int tile = 0; tile < tiles(); ++tile) {
      const Lock lock = entry(tile);
      if (lock.group < 0) {
        fail(who_, ": the ", noun(tile), " at ", lock.at, " is in group ", lock.group,
             "; it must be 0 for a ", noun(tile), " of one tile, or a number from 1");
      }
      if (lock.group > 0) wide.push_back(tile);
    }
    if (wide.empty()) return false;
    sort_by(wide, [&](int tile) { return entry(tile).group; });
    for (std::size_t i = 1; i < wide.size(); ++i) {
      const Lock earlier = entry(wide[i - 1]);
      const Lock later = entry(wide[i]);
      if (earlier.group != later.group || is_shortcut(wide[i - 1]) != is_shortcut(wide[i]))
        continue;
      if (earlier.kind != later.kind) {
        fail(who_, ": the locks at ", earlier.at, " and ", later.at, " are both in group ",
             later.group, ", so they must be of one kind, not ", earlier.kind, " and ", later.kind);
      }
      tiles_[wide[i - 1]].next = wide[i];
      tiles_[wide[i]].lock = lock_of(wide[i - 1]);
    }
    return true;
  }

  void join_gates(const G& grid) {
    DisjointSets gates(tiles(), arena());
    // For each node, the latest tile that is it or was found beside it.
    Buffer<int> met(nodes(), arena());
    for (int node = 0; node < nodes(); ++node) met[node] = is_gate(node) ? node : no_tile;
    for (int lock = 0; lock < tiles(); ++lock) {
      if (lock_of(lock) != lock) continue;
      for (int tile = lock; tile != no_tile; tile = next_tile(tile)) {
        for_each_beside(grid, tile, [&](int node) {
          if (met[node] != no_tile && lock_of(met[node]) == lock) gates.join(tile, met[node]);
          if (!is_gate(node)) met[node] = tile;
        });
      }
    }
    for (int tile = 0; tile < tiles(); ++tile) {
      tiles_[tile].gate = gates.find(tile);
      if (gate_of(tile) != gate_of(lock_of(tile))) tiles_[lock_of(tile)].split = true;
    }
  }

  template <class Visit>
  void for_each_beside(const G& grid, int tile, Visit visit) {
    for (const Direction side : directions) {
      const Point p = place_of(tile) + offset(side);
      if (is_walkable(tile_at(grid, p))) visit(require_node("tile", p));
    }
  }

  const char* who_;
  const Layout& level_;
  Grid shut_;
  Regions zones_;
  int locks_;
  Buffer<LockTile> tiles_;
  /// The tiles by their place in the grid, and the numbered ones by their kind.
  SparseLists places_;
  SparseLists kinds_;
  NodeLists edges_;
  NodeLists keys_;
  int start_ = 0;
};

/// What the searches over locks run on.
template <class T>
concept IsLockGraph = requires(const T& graph) {
  graph.edges();
  graph.lock_of(0);
};

}  // namespace delvekit::detail
