// Flow against Edgar on its own five graphs, and on larger ones that have no peer.
#include <cstdio>
#include <string>

#include <delvekit/world/cyclic.hpp>

#include "../tests/support/planar_graphs.hpp"
#include "race.hpp"

namespace bench {
namespace {

template <class A>
std::string time_level(const std::string& name, dk::Size size, const A& generator) {
  return add(name_of(name, size), [=] {
    return [generator, grid = dk::Grid(size.width, size.height), rng = dk::Rng(1)]() mutable {
      return dk::generate(grid, rng, generator).start;
    };
  });
}

const Suite suite([] {
  if (test::edgar_graphs().empty())
    std::fputs("DELVEKIT_DATA is not set: Flow is not raced on Edgar's graphs\n", stderr);
  for (const test::EdgarGraph& graph : test::edgar_graphs()) {
    ratios().push_back({"Flow, against Edgar",
                        time_level("Flow/" + graph.name, graph.size, graph.flow),
                        textbook({81, 51}), 20, graph.time, "Edgar"});
  }
  dk::Rng rng(1);
  for (const int cycles : {0, 25, 195}) {
    time_level("Flow/100 rooms, " + std::to_string(cycles) + " cycles", {179, 179},
               test::flow_of(100, test::planar_graph(100, cycles, rng)));
  }
  time_level("Flow/1000 rooms, 0 cycles", {566, 566},
             test::flow_of(1000, test::planar_graph(1000, 0, rng)));
  for (const dk::Size size : {dk::Size{81, 51}, dk::Size{257, 161}})
    time_level("Cyclic", size, dk::Cyclic{});
});

}  // namespace
}  // namespace bench
