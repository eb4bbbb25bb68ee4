// The mazes and their options.
#pragma once

#include <array>
#include <string_view>

#include <delvekit/mazes/aldous_broder.hpp>
#include <delvekit/mazes/backtracker.hpp>
#include <delvekit/mazes/binary_tree.hpp>
#include <delvekit/mazes/division.hpp>
#include <delvekit/mazes/eller.hpp>
#include <delvekit/mazes/growing_tree.hpp>
#include <delvekit/mazes/hunt_and_kill.hpp>
#include <delvekit/mazes/kruskal.hpp>
#include <delvekit/mazes/prim.hpp>
#include <delvekit/mazes/schmidt.hpp>
#include <delvekit/mazes/sidewinder.hpp>
#include <delvekit/mazes/wilson.hpp>

#include "about.hpp"

namespace delvekit {

namespace detail {

inline constexpr OptionInfo start_option{"start", "The cell to carve from; random if not set"};

void describe_openings(Openings& openings, auto&& visit) {
  visit(OptionInfo{"openings.cut", "Open the border at the two ends of the longest walk"},
        openings.cut);
  visit(OptionInfo{"openings.entrance", "The border tile to enter by"}, openings.entrance);
  visit(OptionInfo{"openings.exit", "The border tile to leave by"}, openings.exit);
}

/// For a maze with no option but its openings.
struct OnlyOpenings {
  static void options(auto& maze, auto&& visit) { describe_openings(maze.openings, visit); }
};

/// For one that also has a start.
struct StartAndOpenings {
  static void options(auto& maze, auto&& visit) {
    visit(start_option, maze.start);
    describe_openings(maze.openings, visit);
  }
};

}  // namespace detail

template <>
struct About<Schmidt> : detail::StartAndOpenings {
  static constexpr AlgorithmInfo info{
      "Schmidt", Family::maze,
      "Spreads from its start with many short dead ends. Quick to solve, good to search."};
};

template <>
struct About<Backtracker> {
  static constexpr AlgorithmInfo info{
      "Backtracker", Family::maze,
      "Long winding passages and few dead ends. The classic labyrinth, with the longest walk."};

  static void options(Backtracker& maze, auto&& visit) {
    visit(OptionInfo{"straightness", "The chance of going straight on"}, maze.straightness);
    detail::StartAndOpenings::options(maze, visit);
  }
};

template <>
struct About<Prim> : detail::StartAndOpenings {
  static constexpr AlgorithmInfo info{
      "Prim", Family::maze,
      "Spreads like a crystal, with the most dead ends of all. Good for nooks to search."};
};

template <>
struct About<Kruskal> : detail::OnlyOpenings {
  static constexpr AlgorithmInfo info{
      "Kruskal", Family::maze,
      "Many short dead ends, evenly spread. It has no centre or grain to give routes away."};
};

template <>
struct About<Wilson> : detail::OnlyOpenings {
  static constexpr AlgorithmInfo info{
      "Wilson", Family::maze,
      "Every possible maze is equally likely. The fair choice for puzzles and experiments."};
};

template <>
struct About<AldousBroder> : detail::OnlyOpenings {
  static constexpr AlgorithmInfo info{
      "AldousBroder", Family::maze,
      "Wilson's odds from one long random walk. Slower, and simple to explain."};
};

template <>
struct About<HuntAndKill> : detail::StartAndOpenings {
  static constexpr AlgorithmInfo info{
      "HuntAndKill", Family::maze,
      "Winding passages and few dead ends, with shorter walks than Backtracker's."};
};

template <>
struct About<GrowingTree> {
  static constexpr AlgorithmInfo info{
      "GrowingTree", Family::maze,
      "Anything from winding passages to straight spokes. Good for tuning difficulty."};
  static constexpr std::array<std::string_view, 4> picks{"newest", "oldest", "random", "mix"};

  static void options(GrowingTree& maze, auto&& visit) {
    visit(OptionInfo{.name = "pick",
                     .help = "Which carved cell to grow from next",
                     .enum_name = "GrowingTree::Pick",
                     .choices = picks},
          maze.pick);
    visit(OptionInfo{"newest_share", "In a mix, the chance of picking the newest cell"},
          maze.newest_share);
    detail::StartAndOpenings::options(maze, visit);
  }
};

template <>
struct About<Eller> : detail::OnlyOpenings {
  static constexpr AlgorithmInfo info{
      "Eller", Family::maze, "Made a row at a time. A texture close to Kruskal's, and quicker."};
};

template <>
struct About<Sidewinder> : detail::OnlyOpenings {
  static constexpr AlgorithmInfo info{
      "Sidewinder", Family::maze, "One hall along the top. Easy going north and hard going south."};
};

template <>
struct About<BinaryTree> : detail::OnlyOpenings {
  static constexpr AlgorithmInfo info{
      "BinaryTree", Family::maze,
      "Halls on two sides and a diagonal grain. The quickest to make and to solve."};
};

template <>
struct About<Division> : detail::OnlyOpenings {
  static constexpr AlgorithmInfo info{
      "Division", Family::maze,
      "Long straight walls and nested boxes, like the plan of a building."};
};

/// A maze listed here is in the promise tests, the seed catalog, the benchmarks and the tools.
using Mazes = AlgorithmList<Schmidt, Backtracker, Prim, Kruskal, Wilson, AldousBroder, HuntAndKill,
                            GrowingTree, Eller, Sidewinder, BinaryTree, Division>;

}  // namespace delvekit
