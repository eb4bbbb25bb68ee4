// A locked level boiled down to a graph, and a player who walks it.
//
//     ###########
//     #@.A..B...#      0 - A - 1 - B - 2      The locks cut the level into zones. Each zone and
//     #.##..#####                             each lock is a node, and keys lie on nodes.
//     ###########
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/sort.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/core/slice.hpp>
#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/query/regions.hpp>

namespace delvekit::detail {

/// Where a level ends: the given point, or else its marker named "goal", or else its exit.
inline std::optional<Point> goal_of(const Layout& level, std::optional<Point> given) noexcept {
  if (!given) given = level.marker("goal");
  return given ? given : level.exit;
}

/// A few numbers for each node, all in one array.
class NodeLists {
 public:
  explicit NodeLists(Arena arena) noexcept : entries_(arena), starts_(arena) {}

  struct Entry {
    int node;
    int value;
  };

  void add(int node, int value) { entries_.push_back({node, value}); }

  /// Call it once, after the last `add`.
  void finish(int nodes) {
    sort_by(entries_, [](Entry entry) { return entry.node; });
    starts_.resize(nodes + 1);
    starts_.fill_bytes(0);
    for (const Entry entry : entries_) ++starts_[entry.node + 1];
    for (int node = 0; node < nodes; ++node) starts_[node + 1] += starts_[node];
  }

  Slice<const Entry> operator[](int node) const noexcept {
    return {entries_.data() + starts_[node], entries_.data() + starts_[node + 1]};
  }

 private:
  Buffer<Entry> entries_;
  Buffer<int> starts_;
};

/// Node i is lock i of the layout, and the zones come after the locks.
template <ReadableGrid G>
class LockGraph {
 public:
  /// A start, lock or key that cannot be where the layout says raises Error.
  LockGraph(const char* who, const G& grid, const Layout& level, Arena arena)
      : who_(who),
        level_(level),
        shut_(size_of(grid).width, size_of(grid).height, arena),
        zones_(arena),
        edges_(arena),
        keys_(arena),
        kinds_(arena) {
    copy_rows(grid, shut_.tile_memory());
    for (const Lock& lock : level.locks) {
      require_kind("lock", lock.at, lock.kind);
      if (!is_walkable(shut_.get(lock.at)) || lock.at == level.start) {
        fail(who, ": the lock at ", lock.at,
             " must have a walkable tile to itself, and not the start");
      }
      shut_.set(lock.at, Tile::wall);
      if (lock.kind != small_key) kinds_.push_back(lock.kind);
    }
    sort_by(kinds_, [](int kind) { return kind; });
    zones_.compute(shut_);
    start_ = require_node("start", level.start);
    for (const Key& key : level.keys) {
      require_kind("key", key.at, key.kind);
      keys_.add(require_node("key", key.at), key.kind);
    }
    for (int lock = 0; lock < locks(); ++lock) {
      for (const Direction side : directions) {
        const Point p = level.locks[static_cast<std::size_t>(lock)].at + offset(side);
        if (!is_walkable(tile_at(grid, p))) continue;
        const int node = require_node("tile", p);
        edges_.add(lock, node);
        if (!is_lock(node)) edges_.add(node, lock);
      }
    }
    edges_.finish(nodes());
    keys_.finish(nodes());
  }

  [[nodiscard]] int locks() const noexcept { return static_cast<int>(level_.locks.size()); }
  [[nodiscard]] int nodes() const noexcept { return locks() + zones_.count(); }
  [[nodiscard]] int start() const noexcept { return start_; }
  [[nodiscard]] Arena arena() const noexcept { return kinds_.arena(); }
  [[nodiscard]] bool is_lock(int node) const noexcept { return node < locks(); }
  [[nodiscard]] int kind(int lock) const noexcept {
    return level_.locks[static_cast<std::size_t>(lock)].kind;
  }
  [[nodiscard]] bool takes_small_key(int node) const noexcept {
    return is_lock(node) && kind(node) == small_key;
  }
  /// The nodes next to each node.
  [[nodiscard]] const NodeLists& edges() const noexcept { return edges_; }
  /// The kinds of the keys on each node.
  [[nodiscard]] const NodeLists& keys() const noexcept { return keys_; }
  /// The level with its locks as walls.
  [[nodiscard]] Grid& shut() noexcept { return shut_; }

  /// A number below `locks()` for each numbered kind that has a lock, and `locks()` for the rest.
  [[nodiscard]] int slot_of(int kind) const noexcept {
    if (kinds_.empty()) return locks();
    std::size_t slot = 0;
    for (std::size_t left = kinds_.size(); left > 1; left -= left / 2) {
      if (kinds_[slot + left / 2] <= kind) slot += left / 2;
    }
    return kinds_[slot] == kind ? static_cast<int>(slot) : locks();
  }

  /// The node that holds a tile. One that is not walkable raises Error, which calls it `what`.
  [[nodiscard]] int require_node(const char* what, Point p) const {
    if (const int zone = zones_.at(p); zone != no_region) return locks() + zone;
    for (std::size_t lock = 0; lock < level_.locks.size(); ++lock) {
      if (level_.locks[lock].at == p) return static_cast<int>(lock);
    }
    fail(who_, ": the ", what, " at ", p, " is not on a walkable tile");
  }

 private:
  void require_kind(const char* what, Point at, int kind) const {
    if (kind >= small_key) return;
    fail(who_, ": the ", what, " at ", at, " is of kind ", kind,
         "; it must be small_key, or a number from 0");
  }

  const char* who_;
  const Layout& level_;
  Grid shut_;
  Regions zones_;
  NodeLists edges_;
  NodeLists keys_;
  Buffer<int> kinds_;
  int start_ = 0;
};

/// Picks up every key within reach. That never hurts, since any step can be walked back, so the
/// only choice that a player has is where to spend a small key.
template <class Graph>
class Player {
 public:
  explicit Player(const Graph& graph)
      : graph_(graph),
        states_(graph.nodes(), graph.arena()),
        held_(graph.locks() + 1, graph.arena()),
        facing_(graph.arena()),
        opened_(graph.arena()) {
    restart();
  }

  void restart() {
    states_.fill_bytes(0);
    held_.fill_bytes(0);
    facing_.clear();
    opened_.clear();
    small_keys_ = zones_ = 0;
    enter(graph_.start());
  }

  [[nodiscard]] bool has_reached(int node) const noexcept {
    return states_[node] == State::reached;
  }
  /// How many zones have been reached.
  [[nodiscard]] int zones() const noexcept { return zones_; }
  /// The shut locks that the player can walk up to.
  [[nodiscard]] const Buffer<int>& facing() const noexcept { return facing_; }
  /// In the order in which they were opened.
  [[nodiscard]] const Buffer<int>& opened() const noexcept { return opened_; }

  [[nodiscard]] bool can_open(int lock) const noexcept {
    if (states_[lock] != State::faced) return false;
    return graph_.takes_small_key(lock) ? small_keys_ > 0
                                        : held_[graph_.slot_of(graph_.kind(lock))];
  }

  /// Opens a lock that the player is facing, with or without its key.
  void open(int lock) {
    int* place = facing_.end() - 1;
    while (*place != lock) --place;
    *place = facing_.back();
    facing_.pop_back();
    opened_.push_back(lock);
    if (graph_.takes_small_key(lock)) --small_keys_;
    enter(lock);
    for (const auto& edge : graph_.edges()[lock]) {
      if (!graph_.is_lock(edge.value) && !has_reached(edge.value)) enter(edge.value);
    }
  }

  /// A lock that can be opened and that `wanted(lock)` accepts; of several, one met lately.
  template <class Wanted>
  [[nodiscard]] std::optional<int> choose(Wanted wanted) const {
    for (const int* lock = facing_.end(); lock != facing_.begin();) {
      if (--lock; wanted(*lock) && can_open(*lock)) return *lock;
    }
    return std::nullopt;
  }

  /// Opens such locks until there are none.
  template <class Wanted>
  void open_all(Wanted wanted) {
    while (const std::optional<int> lock = choose(wanted)) open(*lock);
  }

 private:
  enum class State : std::uint8_t { unseen, faced, reached };

  void enter(int node) {
    states_[node] = State::reached;
    if (!graph_.is_lock(node)) ++zones_;
    for (const auto& key : graph_.keys()[node]) {
      if (key.value == small_key) ++small_keys_;
      held_[graph_.slot_of(key.value)] = true;
    }
    for (const auto& edge : graph_.edges()[node]) {
      if (!graph_.is_lock(edge.value) || states_[edge.value] != State::unseen) continue;
      states_[edge.value] = State::faced;
      facing_.push_back(edge.value);
    }
  }

  const Graph& graph_;
  Buffer<State> states_;
  Buffer<bool> held_;
  Buffer<int> facing_;
  Buffer<int> opened_;
  int small_keys_ = 0;
  int zones_ = 0;
};

inline constexpr auto any_lock = [](int /*lock*/) { return true; };

}  // namespace delvekit::detail
