// Mazes on hexagons, triangles, rings, cubes, weaves, cylinders, tori and graphs: dk::Maze, the
// generators that carve it, puzzles of a chosen length, and pictures.
#pragma once

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"  // as in delvekit.hpp
#endif

#include "mazes/aldous_broder.hpp"
#include "mazes/backtracker.hpp"
#include "mazes/binary_tree.hpp"
#include "mazes/division.hpp"
#include "mazes/eller.hpp"
#include "mazes/growing_tree.hpp"
#include "mazes/hunt_and_kill.hpp"
#include "mazes/kruskal.hpp"
#include "mazes/prim.hpp"
#include "mazes/schmidt.hpp"
#include "mazes/sidewinder.hpp"
#include "mazes/wilson.hpp"
#include "topologies/export.hpp"
#include "topologies/floors.hpp"
#include "topologies/generate.hpp"
#include "topologies/hexagons.hpp"
#include "topologies/metrics.hpp"
#include "topologies/rings.hpp"
#include "topologies/squares.hpp"
#include "topologies/triangles.hpp"

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
