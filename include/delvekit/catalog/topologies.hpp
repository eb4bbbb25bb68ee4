// The topologies of a Maze, and their options.
#pragma once

#include <delvekit/topologies/hexagons.hpp>
#include <delvekit/topologies/rings.hpp>
#include <delvekit/topologies/squares.hpp>
#include <delvekit/topologies/triangles.hpp>

#include "about.hpp"

namespace delvekit {

namespace detail {

struct ColumnsAndRows {
  static void options(auto& topology, auto&& visit) {
    visit(OptionInfo{"columns", "The cells in a row", 1, 100}, topology.columns);
    visit(OptionInfo{"rows", "The rows of cells", 1, 100}, topology.rows);
  }
};

}  // namespace detail

template <>
struct About<Squares> : detail::ColumnsAndRows {
  static constexpr AlgorithmInfo info{"Squares", Family::topology, "Plain squares."};
};

template <>
struct About<Hexagons> : detail::ColumnsAndRows {
  static constexpr AlgorithmInfo info{"Hexagons", Family::topology,
                                      "Rows of hexagons, each with six neighbours."};
};

template <>
struct About<Triangles> : detail::ColumnsAndRows {
  static constexpr AlgorithmInfo info{"Triangles", Family::topology,
                                      "Rows of triangles, each with three neighbours."};
};

template <>
struct About<Cylinder> : detail::ColumnsAndRows {
  static constexpr AlgorithmInfo info{"Cylinder", Family::topology,
                                      "Squares whose last column is next to the first."};
};

template <>
struct About<Torus> : detail::ColumnsAndRows {
  static constexpr AlgorithmInfo info{"Torus", Family::topology,
                                      "Squares that wrap round both ways."};
};

template <>
struct About<Cubes> : detail::ColumnsAndRows {
  static constexpr AlgorithmInfo info{"Cubes", Family::topology,
                                      "Floors of squares, joined by stairs."};

  static void options(Cubes& topology, auto&& visit) {
    ColumnsAndRows::options(topology, visit);
    visit(OptionInfo{"floors", "How many floors", 1, 10}, topology.floors);
    visit(OptionInfo{"stair_share", "The share of the cells that may have a stair"},
          topology.stair_share);
  }
};

template <>
struct About<Weave> : detail::ColumnsAndRows {
  static constexpr AlgorithmInfo info{"Weave", Family::topology,
                                      "Squares whose passages cross over and under."};

  static void options(Weave& topology, auto&& visit) {
    ColumnsAndRows::options(topology, visit);
    visit(OptionInfo{"crossing_share", "The bridges, as a share of all that fit"},
          topology.crossing_share);
  }
};

template <>
struct About<Rings> {
  static constexpr AlgorithmInfo info{"Rings", Family::topology, "A round maze."};

  static void options(Rings& rings, auto&& visit) {
    visit(OptionInfo{"count", "How many rings; the middle cell is one", 1, 50}, rings.count);
  }
};

/// All but Graph, which needs its edges.
using Topologies =
    AlgorithmList<Squares, Hexagons, Triangles, Rings, Cubes, Weave, Cylinder, Torus>;

}  // namespace delvekit
