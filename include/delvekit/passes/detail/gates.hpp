// The places where a lock can stand, as a tree that grows from the start.
//
//     #############      A gate has no way round. It is a door, or the first tile of a stretch of
//     #@..1..2....#      narrow passage, and the tile in front of it is kept free, so that there is
//     ##.#####3####      always somewhere to put its key. The level alone decides which tiles are
//     ########..###      gates, so any number of them can be locked, whatever the seed.
//
// A *wide* gate is several tiles that have no way round them together; wide_gates.hpp finds those.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/grid/canvas.hpp>

#include "doors.hpp"
#include "lock_sites.hpp"
#include "walk_tree.hpp"
#include "ways_round.hpp"

namespace delvekit::detail {

struct Gate {
  /// Its rank in the walks from the start; of several tiles, the lowest.
  Rank tile = 0;
  /// Where its key lies if its zone has no better place.
  Rank front = 0;
  /// The last gate on the way to it. Gate 0 stands for the start.
  int above = 0;
  /// The tiles whose last gate this is.
  std::int64_t area = 0;
  bool is_door = false;
  bool is_asked_for = false;
  bool is_wide = false;
};

/// Say which tiles must be gates, and then call `find`.
class Gates {
 public:
  /// Without `sites`, any tile will do for a lock, a key or the goal.
  explicit Gates(const Canvas& canvas, const LockSites* sites = nullptr)
      : size_(canvas.size()),
        sites_(sites),
        walks_(walks_from_start(canvas)),
        ways_round_(canvas, walks_),
        marks_(walks_.count() + std::int64_t{8}, canvas.arena()),
        last_gates_(walks_.count(), canvas.arena()),
        gates_(canvas.arena()),
        wide_tiles_(canvas.arena()),
        fronts_(canvas.arena()) {
    marks_.fill_bytes(0);
    ways_round_.for_each_head([&](Rank tile) { marks_[tile] = head; });
    const auto mark = [&](Point p, std::uint8_t with) {
      if (const std::optional<Rank> tile = reach(p)) marks_[*tile] |= with;
    };
    const Layout& level = canvas.layout();
    for_each_door(canvas, canvas.arena(), [&](Point p) { mark(p, door); });
    for (const Door& listed : level.doors) mark(listed.at, door);  // a BitGrid keeps no door tiles
    // The old locks, keys and goal are about to be replaced.
    mark(level.start, taken | point);
    mark(level.entrance.value_or(level.start), point);
    mark(level.exit.value_or(level.start), point);
    for (const Marker& marker : level.markers) {
      if (marker.name != "goal") mark(marker.at, point);
    }
  }

  // One member refers to another.
  Gates(const Gates&) = delete;
  Gates& operator=(const Gates&) = delete;

  /// Forgets all that was asked for and found. From now on no gate is on a point of the layout, and
  /// none has a point or a door as its front.
  void restart_strictly() noexcept {
    for (std::uint8_t& marks : marks_) {
      marks &= head | door | point;
      if ((marks & point) != 0) marks |= taken;
    }
    gates_.clear();
    wide_tiles_.clear();
    fronts_.clear();
    strict_ = true;
  }

  [[nodiscard]] const WalkTree& walks() const noexcept { return walks_; }

  /// The rank of any point, if one can walk to it.
  [[nodiscard]] std::optional<Rank> reach(Point p) const noexcept {
    if (!size_.contains(p) || walks_.rank_of(p) == unreached) return {};
    return walks_.rank_of(p);
  }

  [[nodiscard]] bool is_door(Rank tile) const noexcept { return has(tile, door); }
  /// Whether the start, an opening or a marker is here.
  [[nodiscard]] bool is_point(Rank tile) const noexcept { return has(tile, point); }
  /// See LockSites for these two.
  [[nodiscard]] Access access(Rank tile) const noexcept {
    return sites_ == nullptr ? Access::plain : sites_->access(walks_.point_of(tile));
  }
  /// Whether the player's body cannot get here, or only through a secret door.
  [[nodiscard]] bool is_nook(Rank tile) const noexcept { return access(tile) != Access::plain; }
  [[nodiscard]] bool may_lock(Rank tile) const noexcept {
    return sites_ == nullptr || sites_->may_lock(walks_.point_of(tile));
  }
  [[nodiscard]] bool is_gate(Rank tile) const noexcept { return has(tile, gate); }
  /// Whether it is a gate, or kept clear of them.
  [[nodiscard]] bool is_taken(Rank tile) const noexcept { return has(tile, taken); }
  /// Whether there is wall on two opposite sides, so that a door could hang here.
  [[nodiscard]] bool is_narrow(Rank tile) const noexcept {
    const auto [north, east, south, west] = walks_.around(tile);
    return (north & south) == unreached || (east & west) == unreached;
  }

  /// The last door before a tile that has no way round, or else the last such narrow passage.
  [[nodiscard]] std::optional<Rank> guard_of(Rank tile) const noexcept {
    std::optional<Rank> passage;
    for (Rank at = tile; at != 0; at = walks_.before(at)) {
      if (!is_narrow(at) || !ways_round_.is_chokepoint(at) || is_nook(at) || !may_lock(at))
        continue;
      if (strict_ && has(at, taken) && !has(at, gate)) continue;
      if (has(at, door)) return at;
      if (!passage) passage = at;
    }
    return passage;
  }

  /// False if there is a way round the tile, which is not the start.
  bool ask_for(Rank tile) noexcept {
    if (!ways_round_.parts_level(tile)) return false;
    make_gate(tile);
    marks_[tile] |= asked_for;
    return true;
  }

  /// Makes one gate of tiles that are not taken, and that cut the level without crossing a gate.
  void add_wide(Slice<const Rank> tiles, bool is_asked_for) {
    const Rank first = tiles.front();
    for (const Rank tile : tiles) {
      assert(!has(tile, taken) && tile >= first);
      wide_tiles_.push_back({tile, first});
    }
    for (const Rank tile : tiles) {
      marks_[tile] |= gate | wide | taken;
      for (const Rank next : walks_.around(tile)) {
        if (next != unreached) take(next);
      }
    }
    if (is_asked_for) marks_[first] |= asked_for;
  }

  [[nodiscard]] int asked_for_count() const noexcept {
    int asked = 0;
    for_each_with(asked_for, [&](Rank /*tile*/) { ++asked; });
    return asked;
  }

  /// For each tile, whether it is in or behind a gate. Call it while there are only those that were
  /// asked for.
  [[nodiscard]] Buffer<bool> behind_asked() const {
    Buffer<bool> behind(walks_.count(), gates_.arena());
    behind.fill_bytes(0);
    if (asked_for_count() == 0) return behind;
    for (Rank tile = 1; tile < walks_.count(); ++tile) behind[tile] = true;
    Buffer<Rank> stack(gates_.arena());
    for (stack.push_back(0); !stack.empty();) {
      for (const Rank next : walks_.around(stack.pop_back())) {
        if (next != unreached && !has(next, gate) && std::exchange(behind[next], false))
          stack.push_back(next);
      }
    }
    return behind;
  }

  /// Keeps a tile clear of gates, and of the tiles kept for their keys.
  void take(Rank tile) noexcept { marks_[tile] |= taken; }

  /// Gives each gate that there is so far a front of its own: the nearest tile before it that is no
  /// door, point or `goal`. The way there is kept clear of gates. False if one has no such tile.
  bool reserve_fronts(Rank goal) {
    Buffer<Rank> came_from(walks_.count(), gates_.arena());
    came_from.fill_bytes(0xFF);
    Buffer<Rank> met(gates_.arena());
    const auto suits = [&](Rank tile) {
      return tile != goal && !has(tile, door | point) && !find_pair(fronts_, &Pair::other, tile);
    };
    Buffer<Rank> firsts(gates_.arena());
    for_each_with(gate, [&](Rank tile) {
      if (first_of(tile) == tile) firsts.push_back(tile);
    });
    for (const Rank first : firsts) {
      const auto meet = [&](Rank tile, Rank from) {
        if (tile == unreached || has(tile, gate) || came_from[tile] != unreached) return;
        came_from[tile] = from;
        met.push_back(tile);
      };
      meet(walks_.before(first), first);
      std::size_t next = 0;
      for (; next < met.size() && !suits(met[next]); ++next) {
        for (const Rank side : walks_.around(met[next])) meet(side, met[next]);
      }
      if (next == met.size()) return false;
      fronts_.push_back({first, met[next]});
      for (Rank tile = met[next]; tile != first; tile = came_from[tile]) take(tile);
      while (!met.empty()) came_from[met.pop_back()] = unreached;
    }
    return true;
  }

  void find() {
    // Doors have the first claim on the tiles in front of them.
    for_each_with(door, [&](Rank tile) {
      if (can_be_gate(tile) && ways_round_.is_chokepoint(tile)) make_gate(tile);
    });
    for_each_with(head, [&](Rank tile) {
      if (!has(walks_.before(tile), gate) && ways_round_.is_chokepoint(tile)) gate_passage(tile);
    });
    gates_.reserve(64);
    gates_.push_back({});
    if (wide_tiles_.empty()) return inherit_zones();
    flood_zones();
  }

  /// The gates are numbered from 1 to this, each after those on the way to it.
  [[nodiscard]] int count() const noexcept { return static_cast<int>(gates_.size()) - 1; }
  const Gate& operator[](int number) const noexcept { return gates_[number]; }
  /// The last gate on the way to a tile, which may be the tile itself.
  [[nodiscard]] int last_before(Rank tile) const noexcept { return last_gates_[tile]; }

  /// Calls `visit(tile)` for each tile of a gate but its first.
  template <class Visit>
  void for_each_further_tile(const Gate& of, Visit visit) const {
    if (!of.is_wide) return;
    for (const Pair& it : wide_tiles_) {
      if (it.other == of.tile && it.tile != of.tile) visit(it.tile);
    }
  }

 private:
  static constexpr Rank unreached = WalkTree::unreached;
  static constexpr std::uint8_t head = 1;  // where the walks enter a passage
  static constexpr std::uint8_t door = 2;
  static constexpr std::uint8_t gate = 4;
  static constexpr std::uint8_t taken = 8;
  static constexpr std::uint8_t asked_for = 16;
  static constexpr std::uint8_t point = 32;
  static constexpr std::uint8_t wide = 64;

  struct Pair {
    Rank tile;
    Rank other;
  };

  static WalkTree walks_from_start(const Canvas& canvas) {
    const Point start = canvas.layout().start;
    require_start("Locks", canvas, start, walkable);
    return {canvas, [=](auto add) { add(start); }, canvas.arena()};
  }

  /// The lists are short, and empty unless gates are wide or asked for.
  static const Pair* find_pair(const Buffer<Pair>& pairs, Rank Pair::*member,
                               Rank wanted) noexcept {
    for (const Pair& pair : pairs) {
      if (pair.*member == wanted) return &pair;
    }
    return nullptr;
  }

  [[nodiscard]] Rank first_of(Rank tile) const noexcept {
    return has(tile, wide) ? find_pair(wide_tiles_, &Pair::tile, tile)->other : tile;
  }

  [[nodiscard]] bool has(Rank tile, std::uint8_t any_of) const noexcept {
    return (marks_[tile] & any_of) != 0;
  }

  /// Calls `visit(tile)` for each that has this mark, in rising order.
  template <std::invocable<Rank> Visit>
  void for_each_with(std::uint8_t mark, Visit visit) const {
    for (Rank first = 0; first < walks_.count(); first += 8) {
      for (Word found = load_word(&marks_[first]) & mark * ones; found != 0; found &= found - 1)
        visit(first + static_cast<Rank>(std::countr_zero(found) / 8));
    }
  }

  /// Makes a gate of the passage's first tile that can be one, unless it meets a gate before.
  void gate_passage(Rank first) noexcept {
    for (std::optional<Rank> tile = first; tile && !has(*tile, gate);
         tile = ways_round_.after(*tile)) {
      if (can_be_gate(*tile)) return make_gate(*tile);
    }
  }

  /// Given that there is no way round it.
  [[nodiscard]] DELVEKIT_INLINE bool can_be_gate(Rank tile) const noexcept {
    return !has(tile, taken) && !has(walks_.before(tile), strict_ ? taken | door : taken) &&
           is_narrow(tile) && !is_nook(tile) && may_lock(tile);
  }

  void make_gate(Rank tile) noexcept {
    marks_[tile] |= gate | taken;
    take(walks_.before(tile));
  }

  int list_gate(Rank tile, int above) {
    const Pair* const reserved =
        has(tile, asked_for | wide) ? find_pair(fronts_, &Pair::tile, tile) : nullptr;
    gates_.push_back({.tile = tile,
                      .front = reserved != nullptr ? reserved->other : walks_.before(tile),
                      .above = above,
                      .is_door = has(tile, door),
                      .is_asked_for = has(tile, asked_for),
                      .is_wide = has(tile, wide)});
    return count();
  }

  /// With single gates alone, a tile is in the zone of the tile before it, or begins one.
  void inherit_zones() {
    last_gates_.fill_bytes(0);
    int* const last = last_gates_.data();
    for_each_with(gate, [&](Rank tile) { last[tile] = list_gate(tile, 0); });
    // Tiles that follow each other count in different tallies, so that none waits for the last.
    Buffer<std::array<Rank, 4>> tallies(gates_.size(), gates_.arena());
    tallies.fill_bytes(0);
    const Rank* const befores = walks_.befores();
    for (std::size_t tile = 0, end = walks_.count(); tile < end; ++tile) {
      last[tile] = larger(last[tile], last[befores[tile]]);
      ++tallies[last[tile]][tile % 4];
    }
    for (int number = 0; number <= count(); ++number) {
      const auto [a, b, c, d] = tallies[number];
      gates_[number].area = a + b + c + d;
      gates_[number].above = last[befores[gates_[number].tile]];
    }
  }

  /// A shortest walk may go in by one tile of a wide gate and out by another, so it does not tell
  /// what lies behind. This floods the zone of each gate in turn.
  void flood_zones() {
    last_gates_.fill_bytes(0xFF);
    last_gates_[0] = 0;
    const auto meet_gate = [&](Rank tile, int above) {
      tile = first_of(tile);
      const int number = last_gates_[tile] = list_gate(tile, above);
      for_each_further_tile(gates_[number], [&](Rank further) { last_gates_[further] = number; });
    };
    Buffer<Rank> stack(walks_.count() + std::int64_t{1}, gates_.arena());
    int* const last = last_gates_.data();
    for (int number = 0; number <= count(); ++number) {
      Rank* top = stack.data();
      *top++ = gates_[number].tile;
      for_each_further_tile(gates_[number], [&](Rank further) { *top++ = further; });
      std::int64_t area = 0;
      for (; top != stack.data(); ++area) {
        for (const Rank side : walks_.around(*--top)) {
          // The start stands in for a wall, and has its zone. So only a gate needs a branch.
          const Rank next = larger<Rank>(side + 1, 1) - 1;
          const int is_new = last[next] >> 31;  // -1 or 0
          if ((marks_[next] & gate & is_new) != 0) [[unlikely]] {
            meet_gate(next, number);
            continue;
          }
          last[next] += (number + 1) & is_new;
          *top = next;
          top -= is_new;
        }
      }
      gates_[number].area = area;
    }
  }

  Size size_;
  const LockSites* sites_;
  WalkTree walks_;
  WaysRound ways_round_;
  /// With eight to spare, so that they can be read by words.
  Buffer<std::uint8_t> marks_;
  Buffer<int> last_gates_;
  Buffer<Gate> gates_;
  /// Each tile of a wide gate, and the first tile of that gate.
  Buffer<Pair> wide_tiles_;
  /// The first tile of a gate, and the front that was reserved for it.
  Buffer<Pair> fronts_;
  bool strict_ = false;
};

}  // namespace delvekit::detail
