#include <delvekit/world/cyclic.hpp>

#include "catalog.hpp"

namespace dk = delvekit;

namespace {

void add_name(seeds::Hash& hash, const dk::Name& name) {
  for (const char letter : name.view()) hash.add(letter);
}

void print_graphs(const std::string& name, const dk::Cyclic& cyclic) {
  dk::Rng rng(1);
  seeds::Hash hash;
  for (int round = 0; round < 20; ++round) {
    const dk::Point size = rng.point_in({60, 50, 100, 60});
    const dk::CyclicFlow flow = cyclic.flow({size.x, size.y}, rng);
    for (const dk::FlowRoom& room : flow.rooms) {
      add_name(hash, room.name);
      hash.add(*room.options.min_room, *room.options.max_room);
    }
    for (const dk::Way& way : flow.ways)
      hash.add(way.from, way.to, static_cast<int>(way.kind), way.key_room);
  }
  hash.print(name + ", the graphs for 20 random sizes");
}

void print_levels(const std::string& name, const dk::Cyclic& cyclic) {
  dk::Rng rng(1);
  seeds::Hash hash;
  for (int round = 0; round < 8; ++round) {
    const dk::Point size = rng.point_in({60, 41, 40, 20});
    dk::Grid grid(size.x, size.y);
    const dk::Layout level = dk::generate(grid, rng, cyclic);
    hash.add_level(grid, level);
    for (const dk::Room& room : level.rooms) add_name(hash, room.role);
    for (const dk::Shortcut& door : level.shortcuts) hash.add(door.at, door.far_side());
  }
  hash.print(name + ", 8 random sizes");
}

/// Each room is joined to the `back` rooms before it. With 3 the flow has to be squeezed.
void print_flows(const std::string& name, int back, const dk::RoomOptions& options) {
  dk::Flow flow;
  for (int room = 0; room < 8; ++room) {
    flow.add_room("room", room % 2 == 0 ? options : dk::RoomOptions{});
    for (int other = room - back; other < room; ++other) {
      if (other >= 0) flow.join(other, room);
    }
  }
  flow.lock(7, flow.add_room("vault"), 3);
  seeds::Hash hash;
  dk::Grid grid(57, 51);
  for (std::uint64_t seed = 0; seed < 3; ++seed)
    hash.add_level(grid, dk::generate(grid, dk::Rng(seed), flow));
  hash.print("Flow, " + name);
}

}  // namespace

int main() {
  print_flows("a chain", 1, {});
  print_flows("dense", 3, {});
  print_flows("prefabs", 1,
              {.pool = {{dk::Prefab::from_text("##?###\n?....#\n#....+\n######").value()}}});
  print_graphs("Cyclic", {});
  print_graphs("Cyclic, 24 rooms, 5 locks", {24, 5});
  print_graphs("Cyclic, no locks", {.locks = 0, .patterns = {.danger = 10}});
  print_levels("Cyclic", {});
  print_levels("Cyclic, width 2", {.width = 2});
}
