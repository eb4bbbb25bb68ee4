// Grows a graph from one way, entrance to boss, by putting a cycle in place of a way again and
// again. Such a graph is always planar.
//
//     a --- b     becomes     a --- gate =lock= b
//                             ^      |
//                            key --- o
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/world/flow_graph.hpp>

#include "cycle_plan.hpp"
#include "room_types.hpp"

namespace delvekit::detail {

class CycleBuilder {
 public:
  CycleBuilder(FlowGraph& flow, List<Cycle>& cycles, Rng& rng, Arena arena)
      : flow_(flow), cycles_(cycles), rng_(rng), rooms_(arena), edges_(arena) {}

  /// `pitch` is the side of a room's share of the map.
  void build(const CyclePlan& plan, int pitch) {
    const int entrance = add_room(RoomType::entrance);
    flow_.goal = add_room(RoomType::boss);
    add_way({entrance, *flow_.goal}, Nesting::any);
    cycles_.reserve(plan.cycles().size());
    for (const CyclePlan::Entry& entry : plan.cycles()) add_cycle(entry);
    for (int i = 0; i < plan.side_rooms(); ++i) add_side_room();
    write_flow(pitch);
  }

 private:
  /// Which cycles may take the place of a way.
  enum class Nesting : std::uint8_t {
    none,        ///< it is special, or must stay short
    undirected,  ///< the player may avoid it, or come to it from either end
    any,         ///< the player cannot win without passing it, and comes to `from` first
  };

  struct Node {
    RoomType type;
    int ways;
  };

  struct Edge {
    Way way;
    Nesting nesting;
    int cycle;
  };

  static constexpr int most_ways = 4;

  int add_room(RoomType type) {
    rooms_.push_back({type, 0});
    return static_cast<int>(rooms_.size()) - 1;
  }

  void add_way(const Way& way, Nesting nesting = Nesting::none) {
    edges_.push_back({way, nesting, static_cast<int>(cycles_.size()) - 1});
    ++rooms_[way.from].ways;
    ++rooms_[way.to].ways;
  }

  /// Of the indices below `count` that suit, one that is little crowded, by and large.
  int least_crowded(std::size_t count, auto suits, auto crowding) {
    int best = -1;
    int least = 0;
    for (int i = 0; i < static_cast<int>(count); ++i) {
      if (!suits(i)) continue;
      const int score = 64 * crowding(i) + rng_.below(128);
      if (best < 0 || score < least) {
        best = i;
        least = score;
      }
    }
    assert(best >= 0);
    return best;
  }

  Edge take_way(Nesting wanted) {
    const int index = least_crowded(
        edges_.size(), [&](int i) { return edges_[i].nesting >= wanted; },
        [&](int i) {
          // A lone way out of the entrance is favoured, which puts cycles one after another.
          const int before = rooms_[edges_[i].way.from].ways;
          return before == 1 ? 2 : before + rooms_[edges_[i].way.to].ways;
        });
    const Edge taken = std::exchange(edges_[index], edges_.back());
    edges_.pop_back();
    --rooms_[taken.way.from].ways;
    --rooms_[taken.way.to].ways;
    return taken;
  }

  /// Whether both arcs may end in this room of the outer cycle. Else they get one of their own.
  bool shares(int room) {
    const int ways = rooms_[room].ways + 2;
    return ways < most_ways || (ways == most_ways && rng_.chance(0.5));
  }

  void add_cycle(const CyclePlan::Entry& entry) {
    const Pattern pattern = entry.pattern;
    const Edge old = take_way(has_direction(pattern) ? Nesting::any : Nesting::undirected);
    const std::size_t end = rooms_.size() + static_cast<std::size_t>(entry.rooms);
    const Arena arena = rooms_.arena();
    cycles_.push_back({pattern, old.way.from, old.way.to, List<int>(arena), List<int>(arena)});
    Cycle& cycle = cycles_.back();
    cycle.parent = old.cycle;

    // Neither arc of two_keys must be passed, so its way in is all that it leaves for more locks.
    const bool leads_in = pattern == Pattern::two_keys || (cycle.parent < 0 && rng_.chance(0.5));
    if (leads_in || !shares(cycle.from)) {
      cycle.from = add_room(RoomType::chamber);
      add_way({old.way.from, cycle.from}, old.nesting);
    }
    int before_exit = no_room;
    if (locks_of(pattern) > 0) {
      before_exit = cycle.to = add_room(RoomType::gate);
      if (pattern == Pattern::two_keys) before_exit = add_room(RoomType::antechamber);
    } else if (!shares(cycle.to)) {
      cycle.to = add_room(RoomType::chamber);
      add_way({cycle.to, old.way.to}, old.nesting);
    }
    add_arcs(cycle, static_cast<int>(end - rooms_.size()));
    if (pattern == Pattern::two_keys) lock(cycle.to, before_exit, middle_of(cycle.short_arc));
    if (pattern == Pattern::two_keys) lock(before_exit, old.way.to, middle_of(cycle.long_arc));
    if (pattern == Pattern::lock_first) lock(cycle.to, old.way.to, cycle.long_arc.front());
  }

  static int middle_of(const List<int>& arc) noexcept { return arc[arc.size() / 2]; }

  void lock(int from, int to, int key_room) {
    rooms_[key_room].type = RoomType::key;
    add_way({from, to, WayKind::locked, key_room});
  }

  /// Makes `count` rooms in all, and the ways of both arcs.
  void add_arcs(Cycle& cycle, int count) {
    using enum Pattern;
    const Pattern pattern = cycle.pattern;
    int brief = (count - 1) / 3;
    if (pattern == two_keys || pattern == two_ways) brief = count / 2;
    if (pattern == danger || pattern == false_goal) brief = larger(1, brief);
    if (pattern == hidden_shortcut) brief = smaller(1, brief);
    for (int i = 0; i < count; ++i)
      (i < brief ? cycle.short_arc : cycle.long_arc).push_back(add_room(RoomType::chamber));

    const auto join = [&](const List<int>& arc, Nesting nesting) {
      const std::size_t first = edges_.size();
      int last = cycle.from;
      for (const int room : arc) add_way({std::exchange(last, room), room}, nesting);
      add_way({last, cycle.to}, nesting);
      return first;
    };
    const bool must_go_round = has_direction(pattern) && pattern != two_keys;
    const std::size_t first = join(cycle.short_arc, Nesting::none);
    const std::size_t middle =
        join(cycle.long_arc, must_go_round ? Nesting::any : Nesting::undirected);
    give_purpose(cycle, {edges_.data() + first, middle - first},
                 {edges_.data() + middle, edges_.size() - middle});
  }

  static void turn_round(Edge& edge) noexcept { std::swap(edge.way.from, edge.way.to); }

  /// It opens from the side of `to`.
  static void make_shortcut(Edge& edge) noexcept {
    edge.way.kind = WayKind::shortcut;
    edge.nesting = Nesting::none;
  }

  void give_purpose(const Cycle& cycle, Slice<Edge> brief, Slice<Edge> round) {
    const auto nest_in = [](Slice<Edge> arc, Nesting nesting) {
      for (Edge& edge : arc) edge.nesting = nesting;
    };
    switch (cycle.pattern) {
      case Pattern::lock_first:
        // The long arc is walked backwards: from the gate to the key, which is next to `from`.
        nest_in(brief, Nesting::any);
        make_shortcut(round[0]);
        for (std::size_t i = 1; i < round.size(); ++i) turn_round(round[i]);
        break;
      case Pattern::way_back:
        make_shortcut(brief[0]);
        break;
      case Pattern::false_goal:
        rooms_[cycle.short_arc.back()].type = RoomType::false_goal;
        make_shortcut(brief[brief.size() - 1]);
        break;
      case Pattern::hidden_shortcut:
        for (const int room : cycle.short_arc) rooms_[room].type = RoomType::secret;
        for (Edge& edge : brief) edge.way.kind = WayKind::secret;
        break;
      case Pattern::danger:
        for (const int room : cycle.short_arc) rooms_[room].type = RoomType::hazard;
        break;
      case Pattern::gambit:
        rooms_[cycle.long_arc.back()].type = RoomType::treasure;
        rooms_[cycle.long_arc.end()[-2]].type = RoomType::guard;
        nest_in(brief, Nesting::undirected);
        nest_in(round, Nesting::none);
        turn_round(round[round.size() - 1]);
        make_shortcut(round[round.size() - 1]);
        break;
      case Pattern::two_keys:
      case Pattern::two_ways:
        nest_in(brief, Nesting::undirected);
        break;
    }
  }

  void add_side_room() {
    const auto suits = [&](int room) {
      return rooms_[room].type <= RoomType::key && rooms_[room].ways < most_ways;
    };
    const int host = least_crowded(rooms_.size(), suits, [&](int room) {
      return rooms_[room].ways + (rooms_[room].type == RoomType::chamber ? 0 : 1);
    });
    // They come in turn, so that a small level has no two alike.
    constexpr std::array types{RoomType::treasure, RoomType::shrine, RoomType::secret,
                               RoomType::store};
    next_side_ = next_side_ == 0 ? 1 + rng_.below(types.size()) : next_side_ + 1;
    const RoomType type = types[next_side_ % types.size()];
    add_way({host, add_room(type), type == RoomType::secret ? WayKind::secret : WayKind::door});
  }

  void write_flow(int pitch) {
    flow_.rooms.reserve(rooms_.size());
    for (Node& room : rooms_) {
      if (room.type == RoomType::chamber && room.ways > 2) room.type = RoomType::hall;
      flow_.rooms.push_back(room_of(room.type, pitch, flow_.width, rng_));
    }
    flow_.ways.reserve(edges_.size());
    for (Edge& edge : edges_) {
      Way& way = edge.way;
      const bool is_plain = !has_doors(rooms_[way.from].type) && !has_doors(rooms_[way.to].type);
      if (way.kind == WayKind::door && is_plain && rng_.chance(0.6)) way.kind = WayKind::open;
      flow_.ways.push_back(way);
    }
  }

  FlowGraph& flow_;
  List<Cycle>& cycles_;
  Rng& rng_;
  Buffer<Node> rooms_;
  Buffer<Edge> edges_;
  std::size_t next_side_ = 0;
};

}  // namespace delvekit::detail
