// Every pass with a description of its options, for tools. delvekit.hpp does not include it.
#pragma once

#include <delvekit/passes/braid.hpp>
#include <delvekit/passes/connect.hpp>
#include <delvekit/passes/holes.hpp>
#include <delvekit/passes/loops.hpp>
#include <delvekit/passes/pillars.hpp>
#include <delvekit/passes/prune.hpp>
#include <delvekit/passes/widen.hpp>

#include "about.hpp"
#include "terrain.hpp"

namespace delvekit {

namespace detail {

/// For a pass with a rule for digging.
struct Digs {
  static void more_options(auto& pass, auto&& visit) {
    visit(OptionInfo{"may_dig", "The kinds of tile that it may dig through"}, pass.may_dig);
  }
};

}  // namespace detail

template <>
struct About<Connect> : detail::Digs {
  static constexpr AlgorithmInfo info{"Connect", Family::pass,
                                      "Joins every region into one by short tunnels."};

  static void options(Connect& connect, auto&& visit) {
    visit(OptionInfo{"roughness", "Above 0, tunnels wander and their sides crumble"},
          connect.roughness);
    visit(OptionInfo{"doors", "A tunnel into a room gets a door"}, connect.doors);
  }
};

template <>
struct About<Braid> : detail::Digs {
  static constexpr AlgorithmInfo info{"Braid", Family::pass,
                                      "Knocks dead ends through to the next passage."};

  static void options(Braid& braid, auto&& visit) {
    visit(OptionInfo{"share", "The share of the dead ends to remove"}, braid.share);
    visit(OptionInfo{"max_length", "The thickest wall to knock through", 1, 20}, braid.max_length);
    visit(OptionInfo{"doors", "A new way into a room gets a door"}, braid.doors);
  }
};

template <>
struct About<Prune> {
  static constexpr AlgorithmInfo info{"Prune", Family::pass,
                                      "Fills dead ends back in from their tips."};

  static void options(Prune& prune, auto&& visit) {
    visit(OptionInfo{"share", "How much of all that leads nowhere to fill in"}, prune.share);
  }
};

template <>
struct About<Loops> : detail::Digs {
  static constexpr AlgorithmInfo info{"Loops", Family::pass,
                                      "Adds loops where they save the most walking."};

  static void options(Loops& loops, auto&& visit) {
    visit(
        OptionInfo{
            .name = "count", .help = "The most loops to add", .least = 0, .most = 40, .cost = 0.02},
        loops.count);
    visit(OptionInfo{"min_saving", "The fewest steps that a loop must save", 1, 100},
          loops.min_saving);
    visit(OptionInfo{"max_length", "The thickest wall to cut through", 1, 20}, loops.max_length);
    visit(OptionInfo{"doors", "A new way into a room gets a door"}, loops.doors);
  }
};

template <>
struct About<Holes> {
  static constexpr AlgorithmInfo info{"Holes", Family::pass,
                                      "Sinks pits that can be seen across, and block no route."};

  static void options(Holes& holes, auto&& visit) {
    visit(OptionInfo{"max_area", "The most tiles in a pit", 1, 60}, holes.max_area);
    visit(OptionInfo{"spacing", "Outside rooms, a pit is tried in each square of this side", 2, 40},
          holes.spacing);
    visit(OptionInfo{"room_chance", "The chance of a pit in each room"}, holes.room_chance);
  }
};

template <>
struct About<Pillars> {
  static constexpr AlgorithmInfo info{"Pillars", Family::pass,
                                      "Sets pillars in open ground, and in rows in rooms."};

  static void options(Pillars& pillars, auto&& visit) {
    visit(OptionInfo{"spacing", "The steps from one pillar to the next", 2, 8}, pillars.spacing);
    visit(OptionInfo{"chance", "Outside rooms, the chance of each pillar"}, pillars.chance);
    visit(OptionInfo{"room_chance", "The chance of pillars in each room"}, pillars.room_chance);
  }
};

template <>
struct About<Widen> : detail::Digs {
  static constexpr AlgorithmInfo info{"Widen", Family::pass,
                                      "Widens narrow passages where there is rock to spare."};

  static void options(Widen& widen, auto&& visit) {
    visit(OptionInfo{"width", "How wide passages should be", 1, 5}, widen.width);
  }
};

template <>
struct About<Thicken> {
  static constexpr AlgorithmInfo info{"Thicken", Family::pass,
                                      "Thickens thin walls where there is floor to spare."};

  static void options(Thicken& thicken, auto&& visit) {
    visit(OptionInfo{"thickness", "How thick walls should be", 1, 5}, thicken.thickness);
  }
};

/// A pass listed here is in the promise tests, the seed catalog, the benchmarks and the tools.
using Passes =
    AlgorithmList<Connect, Braid, Prune, Loops, Holes, Pillars, Widen, Thicken, Reshape, Lakes,
                  River, Bridges, Shallows, Plants, Secrets, CloseDiagonals, Roles>;

/// Calls `visit(P{})` for each pass `P`; `About<P>` describes it.
constexpr void for_each_pass(auto&& visit) { Passes::for_each(visit); }

}  // namespace delvekit
