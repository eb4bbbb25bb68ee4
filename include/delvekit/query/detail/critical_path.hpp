// The walk, tile by tile, that fetches keys and opens locks in a given order.
//
// Each leg is a flood that stops at its target. When the target is known, a lock of one tile with
// no way round it stays shut unless it lies between the two ends. So a leg costs the zones that it
// crosses, and those that open wide locks and loops join to them, and not the whole level.
//
// A flood may enter a shut shortcut once it has come to the far side. If the path then goes there,
// the shortcut stays open.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/layout.hpp>

#include "dominator_tree.hpp"
#include "flood.hpp"
#include "lock_graph.hpp"

namespace delvekit::detail {

template <IsLockGraph Graph>
class CriticalPath {
 public:
  /// Begins `path` at the start.
  CriticalPath(Graph& graph, const DominatorTree<Graph>& tree, const Layout& level,
               List<Point>& path)
      : graph_(graph),
        tree_(tree),
        level_(level),
        path_(path),
        routed_(graph.arena()),
        roaming_(graph.arena()),
        cells_(graph.arena()),
        visited_(graph.arena()),
        targets_(graph.arena()),
        route_(graph.arena()),
        states_(graph.nodes(), graph.arena()),
        slot_keys_(graph.arena()),
        tile_keys_(graph.arena()),
        shortcuts_(graph.arena()),
        offered_(graph.arena()),
        unbarred_(graph.arena()) {
    routed_.load(graph.shut(), bounds_of(graph.shut()), walkable);
    cells_.resize(routed_.limit());
    cells_.fill_bytes(0);
    for (State& state : states_) state = {};
    list_keys();
    list_shortcuts();
    path.push_back(level.start);
  }

  /// Fetches the nearest key if the player has none, and walks to the lock's nearest tile.
  void open(int lock) {
    const int slot = graph_.slot(lock);
    if (slot == small_key) {
      if (small_keys_ == 0) fetch_small_key();
      --small_keys_;
    } else if (!states_[slot].held) {
      for (const int key : slot_keys_[slot]) targets_.push_back(key_at(key).at);
      walk_to_nearest_target();
    }
    states_[lock].opened = true;
    for (int tile = lock; tile != Graph::no_tile; tile = graph_.next_tile(tile)) {
      targets_.push_back(graph_.place_of(tile));
      const Index at = routed_.index_of(targets_.back());
      if (!is_bridge(tile)) routed_.reopen(at);
      if (has_small_keys_) roaming_.reopen(at);
    }
    walk_to_nearest_target();
  }

  /// Ends the path.
  void finish_at(Point goal) {
    is_last_leg_ = true;
    targets_.push_back(goal);
    walk_to_nearest_target();
  }

 private:
  using Index = Flood::Index;

  // A cell is a byte for each tile: these flags, and above them a stamp if the flood has been
  // there.
  static constexpr std::uint8_t has_key = 1;
  static constexpr std::uint8_t has_small_key = 2;
  static constexpr std::uint8_t is_target = 4;
  static constexpr std::uint8_t by_shortcut = 8;
  static constexpr std::uint8_t flags = 15;

  /// Of the tile, the lock and the slot with one number.
  struct State {
    bool opened = false;
    bool held = false;
    /// For a tile in `offered_`, the step at which the flood enters it.
    int entered = 0;
  };

  /// How a cell records its steps from the source. It is never 0, and it repeats, which does no
  /// harm since neighbours are one step apart.
  static constexpr std::uint8_t stamp(int steps) noexcept {
    return static_cast<std::uint8_t>((steps & 3) << 5 | 16);
  }

  [[nodiscard]] const Key& key_at(int key) const noexcept {
    return level_.keys[static_cast<std::size_t>(key)];
  }

  void list_keys() {
    for (int key = 0; key < static_cast<int>(level_.keys.size()); ++key) {
      const Index at = routed_.index_of(key_at(key).at);
      const int slot = graph_.slot_of(key_at(key).kind);
      tile_keys_.add(at, key);
      cells_[at] |= slot == small_key ? has_key | has_small_key : has_key;
      has_small_keys_ |= slot == small_key;
      if (slot != small_key) slot_keys_.add(slot, key);
    }
    tile_keys_.finish();
    slot_keys_.finish(graph_.tiles() + 1);
    if (has_small_keys_) roaming_.load(graph_.shut(), bounds_of(graph_.shut()), walkable);
  }

  void list_shortcuts() {
    auto tile = static_cast<int>(level_.locks.size());
    for (const Shortcut& shortcut : level_.shortcuts) {
      for (const Point p : {shortcut.at, shortcut.far_side()}) {
        cells_[routed_.index_of(p)] |= by_shortcut;
        shortcuts_.add(routed_.index_of(p), tile);
      }
      ++tile;
    }
    shortcuts_.finish();
  }

  [[nodiscard]] Index index_of(int tile) const noexcept {
    return routed_.index_of(graph_.place_of(tile));
  }

  /// Lets the flood into the shut shortcuts whose far side is in this wave.
  void offer_shortcuts(Flood& flood, Flood::Wave wave, int steps) {
    for (const Index at : wave) {
      if ((cells_[at] & by_shortcut) == 0) continue;
      for (const auto [key, tile] : shortcuts_[at]) {
        if (index_of(tile) == at || states_[graph_.lock_of(tile)].opened) continue;
        flood.reopen(index_of(tile));
        states_[tile].entered = steps + 1;
        offered_.push_back(tile);
      }
    }
  }

  /// Whether a walk back may step from one tile to the next, which it reaches in `steps`. Stamps
  /// cannot tell at a shut shortcut, whose two sides may be any number of steps apart.
  [[nodiscard]] bool may_step_back(Index from, Index to, int steps) const noexcept {
    if (((cells_[from] | cells_[to]) & by_shortcut) == 0) return true;
    for (const int tile : offered_) {
      if (index_of(tile) == to && states_[tile].entered != steps) return false;
      const Shortcut& it = level_.shortcuts[static_cast<std::size_t>(tile) - level_.locks.size()];
      if (index_of(tile) == from && routed_.index_of(it.far_side()) != to) return false;
    }
    return true;
  }

  void unbar_shortcuts(Index at) {
    for (const auto [key, tile] : shortcuts_[at]) {
      const int lock = graph_.lock_of(tile);
      if (!std::exchange(states_[lock].opened, true)) unbarred_.push_back(lock);
    }
  }

  void fetch_small_key() {
    const int steps = flood_to(roaming_, has_small_key);
    // Of the keys that are equally near, the first in the layout wins.
    int first = static_cast<int>(level_.keys.size());
    for (std::size_t i = last_wave_; i < visited_.size(); ++i) {
      if ((cells_[visited_[i]] & has_small_key) == 0) continue;
      for (const SparseLists::Entry key : tile_keys_[visited_[i]]) {
        if (key_at(key.value).kind == small_key) first = smaller(first, key.value);
      }
    }
    walk_back_from(key_at(first).at, steps);
    reset(roaming_);
  }

  /// Of the targets that are equally near, the first wins.
  void walk_to_nearest_target() {
    open_route();
    for (const Point p : targets_) cells_[routed_.index_of(p)] |= is_target;
    const int steps = flood_to(routed_, is_target);
    const Point* nearest = targets_.begin();
    while (cells_[routed_.index_of(*nearest)] <= flags) ++nearest;
    walk_back_from(*nearest, steps);
    if (is_last_leg_) return;
    for (const Point p : targets_) cells_[routed_.index_of(p)] &= ~is_target & 0xFF;
    targets_.clear();
    reset(routed_);
    // This marks just the tiles of the route, since a flood that stops at once visits only its
    // sources.
    while (!route_.empty()) routed_.add_source(route_.pop_back());
    routed_.spread([](Flood::Wave /*wave*/, int /*steps*/) { return false; });
  }

  /// Whether a node is a lock of one tile that has two open sides and no way round.
  [[nodiscard]] bool is_bridge(int node) const noexcept {
    if (!graph_.is_gate(node) || graph_.is_shortcut(node) || graph_.lock_of(node) != node)
      return false;
    const Slice<const int> sides = graph_.edges()[node];
    return graph_.next_tile(node) == Graph::no_tile && sides.size() == 2 &&
           (tree_.above(sides[0]) == node) != (tree_.above(sides[1]) == node);
  }

  /// Lets the flood over the opened bridges between the player and the targets. A shortest walk
  /// crosses no other, since it would have to come back over the same tile.
  void open_route() {
    const auto open_bridge = [&](int node) {
      if (!is_bridge(node) || !states_[node].opened) return;
      route_.push_back(graph_.place_of(node));
      routed_.reopen(routed_.index_of(route_.back()));
    };
    const int from = graph_.require_node("path", path_.back());
    for (const Point p : targets_) {
      const int to = graph_.require_node("path", p);
      if (tree_.contains(to)) open_bridge(tree_.meet(from, to, open_bridge));
    }
  }

  /// Floods from the end of the path to the nearest cells with this flag, and returns the steps.
  int flood_to(Flood& flood, std::uint8_t flag) {
    int found = -1;
    flood.add_source(path_.back());
    flood.spread([&, flag, cells = cells_.data()](Flood::Wave wave, int steps) {
      const std::size_t before = visited_.size();
      visited_.resize(before + wave.size());
      Index* copy = visited_.data() + before;
      unsigned met = 0;
      for (const Index at : wave) {
        met |= cells[at] |= stamp(steps);
        *copy++ = at;
      }
      if ((met & by_shortcut) != 0) offer_shortcuts(flood, wave, steps);
      if ((met & flag) == 0) return true;
      last_wave_ = before;
      found = steps;
      return false;
    });
    assert(found >= 0);
    return found;
  }

  /// Adds the way to a flooded tile to the path, and picks up the keys on it. Ties go to north,
  /// east, south and west, as in `DistanceMap::downhill`.
  void walk_back_from(Point p, int steps) {
    const std::size_t first = path_.size() - 1;
    path_.resize(path_.size() + static_cast<std::size_t>(steps));
    const Index stride = routed_.stride();
    for (Index at = routed_.index_of(p);;) {
      path_[first + static_cast<std::size_t>(steps)] = p;
      if ((cells_[at] & has_key) != 0) take_keys(at);
      if ((cells_[at] & by_shortcut) != 0) unbar_shortcuts(at);
      if (steps-- == 0) return;
      const auto step = [&](Index to, Point way) {
        if ((cells_[to] & ~flags) != stamp(steps) || !may_step_back(at, to, steps)) return false;
        at = to;
        p = p + way;
        return true;
      };
      if (!step(at - stride, {0, -1}) && !step(at + 1, {1, 0}) && !step(at + stride, {0, 1})) {
        step(at - 1, {-1, 0});
      }
    }
  }

  void take_keys(Index at) {
    cells_[at] &= ~(has_key | has_small_key) & 0xFF;
    for (const SparseLists::Entry key : tile_keys_[at]) {
      const int slot = graph_.slot_of(key_at(key.value).kind);
      if (slot == small_key) {
        ++small_keys_;
      } else {
        states_[slot].held = true;
      }
    }
  }

  void reset(Flood& flood) noexcept {
    std::uint8_t* const cells = cells_.data();
    for (const Index at : visited_) {
      cells[at] &= flags;
      flood.reopen(at);
    }
    visited_.clear();
    while (!offered_.empty()) flood.close(index_of(offered_.pop_back()));
    while (!unbarred_.empty()) {
      for (int tile = unbarred_.pop_back(); tile != Graph::no_tile; tile = graph_.next_tile(tile)) {
        routed_.reopen(index_of(tile));
        if (has_small_keys_) roaming_.reopen(index_of(tile));
      }
    }
  }

  Graph& graph_;
  const DominatorTree<Graph>& tree_;
  const Layout& level_;
  List<Point>& path_;
  /// In the first, bridges are shut except during a leg. In the second they stay open, for the
  /// search for a small key, which may be anywhere.
  Flood routed_;
  Flood roaming_;
  Buffer<std::uint8_t> cells_;
  Buffer<Index> visited_;
  std::size_t last_wave_ = 0;
  Buffer<Point> targets_;
  /// The bridges that are open for this leg.
  Buffer<Point> route_;
  Buffer<State> states_;
  /// The keys in each slot, and on each tile.
  NodeLists slot_keys_;
  SparseLists tile_keys_;
  /// The shortcuts on each tile or beside it; those tiles of them that this flood may enter; and
  /// those that this leg has opened.
  SparseLists shortcuts_;
  Buffer<int> offered_;
  Buffer<int> unbarred_;
  int small_keys_ = 0;
  bool has_small_keys_ = false;
  bool is_last_leg_ = false;
};

}  // namespace delvekit::detail
