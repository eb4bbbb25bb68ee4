// What a designer makes by hand, at random: masks, vaults, flows and topologies.
#pragma once

#include <delvekit/world/flow_graph.hpp>
#include <delvekit/world/mask.hpp>

#include "json_text.hpp"

namespace soak {

// A `tame` part suits any level of 61x31 or more. Another may well be refused.

template <class T>
struct Part {
  Json json;
  /// What the plan should make of it.
  T value;
};

Part<dk::Mask> draw_mask(Dice& dice, dk::Size size, bool tame);

/// A prefab or a pool, and how to place it. Its value says whether each level gets a marker "boss".
Part<bool> draw_vault(Dice& dice, dk::Size size, bool tame, bool on_floor);

/// Its value has only the names of the rooms, the ways and the width, or 1 if it has prefabs.
Part<dk::FlowGraph> draw_flow(Dice& dice, dk::Size size, bool tame);

Json draw_topology(Dice& dice);

}  // namespace soak
