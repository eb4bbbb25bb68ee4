// Random planar graphs, and the five of room-graphs.txt, as flows.
#pragma once

#include <array>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/world/flow.hpp>

namespace test {

namespace dk = delvekit;

using Edges = std::vector<std::pair<int, int>>;

/// Each of `rooms`, 3 or more, goes into a random triangle, and then some diagonals are flipped.
/// Every planar graph is part of one that can come out.
inline Edges triangulation(int rooms, int flips, dk::Rng& rng) {
  // The corner to the left of each directed edge.
  std::map<std::pair<int, int>, int> left;
  Edges edges{{0, 1}, {1, 2}, {2, 0}};
  const auto add_face = [&](int a, int b, int c) {
    left[{a, b}] = c;
    left[{b, c}] = a;
    left[{c, a}] = b;
  };
  add_face(0, 1, 2);
  add_face(0, 2, 1);
  for (int room = 3; room < rooms; ++room) {
    auto [a, b] = edges[rng.below(edges.size())];
    if (rng.below(2) == 0) std::swap(a, b);
    const int c = left[{a, b}];
    for (const auto& [from, to] : Edges{{a, b}, {b, c}, {c, a}}) {
      add_face(from, to, room);
      edges.emplace_back(from, room);
    }
  }
  for (; flips > 0; --flips) {
    std::pair<int, int>& edge = edges[rng.below(edges.size())];
    const auto [a, b] = edge;
    const int c = left[{a, b}];
    const int d = left[{b, a}];
    if (c == d || left.contains({c, d})) continue;
    left.erase({a, b});
    left.erase({b, a});
    add_face(a, d, c);
    add_face(d, b, c);
    edge = {c, d};
  }
  return edges;
}

/// In one piece, with this many more edges than a tree, or all that it can have. The tree is first.
inline Edges planar_graph(int rooms, int cycles, dk::Rng& rng) {
  Edges all = triangulation(rooms, rng.below(2) * 10 * rooms, rng);
  rng.shuffle(all);
  dk::detail::DisjointSets pieces(rooms, {});
  Edges tree;
  Edges rest;
  for (const auto& [a, b] : all) {
    if (pieces.join(a, b)) {
      tree.emplace_back(a, b);
    } else if (cycles-- > 0) {
      rest.emplace_back(a, b);
    }
  }
  tree.insert(tree.end(), rest.begin(), rest.end());
  return tree;
}

/// The rooms are named "r0", "r1" and so on.
inline dk::Flow flow_of(int rooms, const Edges& edges, const dk::RoomOptions& options = {}) {
  dk::Flow flow;
  for (int room = 0; room < rooms; ++room) flow.add_room('r' + std::to_string(room), options);
  for (const auto& [a, b] : edges) flow.join(a, b);
  return flow;
}

struct EdgarGraph {
  std::string name;
  dk::Size size;
  /// In Y.
  double time = 0;
  dk::Flow flow;
};

/// None if there is no data. The rooms have the sizes that Edgar's had.
inline std::vector<EdgarGraph> edgar_graphs() {
  std::ifstream file(DELVEKIT_DATA "/room-graphs.txt");
  std::vector<EdgarGraph> all;
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    EdgarGraph& graph = all.emplace_back();
    int rooms = 0;
    words >> graph.name >> rooms >> graph.size.width >> graph.size.height >> graph.time;
    Edges edges;
    char dash = 0;
    for (int a = 0, b = 0; words >> a >> dash >> b;) edges.emplace_back(a, b);
    graph.flow = flow_of(rooms, edges, {.min_room = 5, .max_room = 9});
  }
  return all;
}

}  // namespace test
