// The passes that Delve is made of, and their options.
#pragma once

#include <delvekit/passes/bridges.hpp>
#include <delvekit/passes/close_diagonals.hpp>
#include <delvekit/passes/lakes.hpp>
#include <delvekit/passes/plants.hpp>
#include <delvekit/passes/reshape.hpp>
#include <delvekit/passes/river.hpp>
#include <delvekit/passes/roles.hpp>
#include <delvekit/passes/secrets.hpp>
#include <delvekit/passes/shallows.hpp>

#include "about.hpp"
#include "shapes.hpp"

namespace delvekit {

template <>
struct About<Reshape> : detail::DrawnShapes {
  static constexpr AlgorithmInfo info{
      "Reshape", Family::pass, "Turns rectangular rooms into crosses, circles, halls and caves."};

  static void options(Reshape& reshape, auto&& visit) {
    detail::describe_shapes(reshape.shapes, visit);
    visit(OptionInfo{"chance", "The chance for each room"}, reshape.chance);
  }
};

template <>
struct About<Lakes> {
  static constexpr AlgorithmInfo info{"Lakes", Family::pass,
                                      "Floods rooms and rock, and leaves a crossing for each way."};

  static void options(Lakes& lakes, auto&& visit) {
    visit(detail::liquid_option("liquid", "What they hold"), lakes.liquid);
    visit(OptionInfo{"count", "How many lakes", 0, 12}, lakes.count);
    visit(OptionInfo{"share", "About how much of the map they cover"}, lakes.share);
    visit(OptionInfo{"shallows", "How far water's shallows reach", 0, 5}, lakes.shallows);
  }
};

template <>
struct About<River> {
  static constexpr AlgorithmInfo info{
      "River", Family::pass, "Runs a river from edge to edge, and bridges the ways that it cuts."};

  static void options(River& river, auto&& visit) {
    visit(detail::liquid_option("liquid", "What it holds"), river.liquid);
    visit(OptionInfo{"width", "Its least width", 1, 8}, river.width);
    visit(OptionInfo{"lengthwise", "Run the long way of the map"}, river.lengthwise);
    visit(OptionInfo{"shallows", "How far water's shallows reach", 0, 5}, river.shallows);
  }
};

template <>
struct About<Bridges> {
  static constexpr AlgorithmInfo info{"Bridges", Family::pass,
                                      "Spans water, lava and chasms where that saves a long walk."};

  static void options(Bridges& bridges, auto&& visit) {
    visit(OptionInfo{.name = "count",
                     .help = "The most bridges to add",
                     .least = 0,
                     .most = 20,
                     .cost = 0.02},
          bridges.count);
    visit(OptionInfo{"min_saving", "The fewest steps that a bridge must save", 1, 100},
          bridges.min_saving);
    visit(OptionInfo{"max_length", "The longest bridge", 1, 40}, bridges.max_length);
  }
};

template <>
struct About<Shallows> {
  static constexpr AlgorithmInfo info{"Shallows", Family::pass,
                                      "Turns the floor beside deep water into shallows."};

  static void options(Shallows& shallows, auto&& visit) {
    visit(OptionInfo{"width", "How far they reach", 0, 5}, shallows.width);
  }
};

template <>
struct About<Plants> {
  static constexpr AlgorithmInfo info{"Plants", Family::pass,
                                      "Grows patches of plants, most of them by water."};

  static void options(Plants& plants, auto&& visit) {
    visit(OptionInfo{"share", "About how much of the floor they cover"}, plants.share);
    visit(OptionInfo{"max_area", "The most tiles in a patch", 1, 120}, plants.max_area);
  }
};

template <>
struct About<Secrets> {
  static constexpr AlgorithmInfo info{"Secrets", Family::pass,
                                      "Hides rooms and shortcuts behind secret doors."};

  static void options(Secrets& secrets, auto&& visit) {
    visit(OptionInfo{"rooms", "The most hidden rooms", 0, 12}, secrets.rooms);
    visit(OptionInfo{.name = "shortcuts",
                     .help = "The most hidden shortcuts",
                     .least = 0,
                     .most = 12,
                     .cost = 0.02},
          secrets.shortcuts);
    visit(OptionInfo{"min_saving", "The fewest steps that a shortcut must save", 1, 100},
          secrets.min_saving);
  }
};

template <>
struct About<CloseDiagonals> {
  static constexpr AlgorithmInfo info{"CloseDiagonals", Family::pass,
                                      "Closes the gaps that an 8-way step could slip through."};

  static void options(CloseDiagonals& /*pass*/, auto&& /*visit*/) {}
};

template <>
struct About<RoleRule> {
  static constexpr std::array<std::string_view, 6> picks{"any",          "nearest", "furthest",
                                                         "nearest_goal", "largest", "smallest"};

  static void options(RoleRule& rule, auto&& visit) {
    visit(OptionInfo{"role", "The name to give"}, rule.role);
    visit(OptionInfo{.name = "pick",
                     .help = "Which of the rooms that suit it come first",
                     .enum_name = "Pick",
                     .choices = picks},
          rule.pick);
    visit(OptionInfo{"count", "How many rooms should have the role", 0, 12}, rule.count);
    visit(OptionInfo{"dead_end", "Only rooms with one way out"}, rule.dead_end);
    visit(OptionInfo{"off_path", "Only rooms off the critical path"}, rule.off_path);
    visit(OptionInfo{"min_area", "Only rooms of at least this many tiles", 0, 200}, rule.min_area);
  }
};

template <>
struct About<Roles> {
  static constexpr AlgorithmInfo info{"Roles", Family::pass,
                                      "Names an entrance, a boss room, a hall and treasure rooms."};

  static void options(Roles& /*pass*/, auto&& /*visit*/) {}
  static void more_options(Roles& roles, auto&& visit) {
    visit(
        OptionInfo{
            .name = "rules", .help = "Your rules, in order, in place of the usual ones", .cost = 1},
        roles.rules);
  }
};

}  // namespace delvekit
