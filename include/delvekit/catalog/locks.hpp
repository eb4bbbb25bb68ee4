// The options of Locks, and of the passes that come just before it. They are not among `Passes`,
// which suit any map, since they work from a layout's start.
#pragma once

#include <array>

#include <delvekit/passes/locks.hpp>
#include <delvekit/passes/narrow.hpp>
#include <delvekit/passes/wide_ways.hpp>

#include "about.hpp"

namespace delvekit {

template <>
struct About<Narrow> {
  static constexpr AlgorithmInfo info{
      "Narrow", Family::pass, "Walls some necks of a cave and gives them doors, for Locks."};

  static void options(Narrow& narrow, auto&& visit) {
    visit(OptionInfo{"count", "How many doors should have no way round", 0, 12}, narrow.count);
    visit(OptionInfo{"max_width", "The widest neck that may be walled", 1, 30}, narrow.max_width);
  }
};

template <>
struct About<WideWays> {
  static constexpr AlgorithmInfo info{
      "WideWays", Family::pass,
      "Widens doors and corridors until a large body reaches every room."};

  static void options(WideWays& ways, auto&& visit) {
    visit(OptionInfo{"width", "The side of the body, in tiles", 1, 4}, ways.width);
  }
};

template <>
struct About<Locks> {
  static constexpr AlgorithmInfo info{
      "Locks", Family::pass, "Locks the way on, and lays keys so that the player is never stuck."};
  static constexpr std::array<std::string_view, 3> kinds{"numbered", "interchangeable", "mixed"};

  static void options(Locks& locks, auto&& visit) {
    visit(OptionInfo{"count", "How many locks", 0, 12}, locks.count);
    visit(OptionInfo{.name = "keys",
                     .help = "A key for each lock, small keys that fit any, or both",
                     .enum_name = "Keys",
                     .choices = kinds},
          locks.keys);
    visit(OptionInfo{"allow_fewer", "Place fewer locks rather than wide ones"}, locks.allow_fewer);
    visit(OptionInfo{"goal", "Where the level ends; its exit or furthest tile if not set"},
          locks.goal);
  }
  static void more_options(Locks& locks, auto&& visit) {
    visit(OptionInfo{"at", "Tiles that must get a lock"}, locks.at);
    visit(OptionInfo{"guard", "Each marker of this name gets a lock before it"}, locks.guard);
  }
};

/// The passes that need a layout, in the order in which to run them.
using LockPasses = AlgorithmList<Narrow, WideWays, Locks>;

}  // namespace delvekit
