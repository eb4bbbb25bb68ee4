// campaign game.json save.json: ten floors from one plan. Type w, a, s or d to walk, and q to quit.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>

#include <delvekit/data/plan.hpp>
#include <delvekit/io/json.hpp>
#include <delvekit/io/text.hpp>

namespace dk = delvekit;

std::string read(const char* path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw dk::Error("cannot read ", path);
  return {std::istreambuf_iterator<char>(file), {}};
}

int main(int count, char** words) try {
  if (count != 3) throw dk::Error("usage: campaign game.json save.json");
  const dk::Plan plan = dk::Plan::from_json(read(words[1])).value();
  const std::uint64_t seed = plan.seed().value_or(1);
  const bool resumed = std::filesystem::exists(words[2]);
  dk::LevelData level = resumed ? dk::from_json(read(words[2])).value() : plan.make(seed).value();
  int floor = std::stoi(level.property("floor").value_or("0"));
  for (char typed = ' '; typed != 'q'; typed = std::cin >> typed ? typed : 'q') {
    dk::Layout& now = level.layout.value();  // its start is the player, so that is saved too
    const dk::Point to =
        now.start + dk::Point{(typed == 'd') - (typed == 'a'), (typed == 's') - (typed == 'w')};
    bool open = dk::is_walkable(level.grid.get(to));
    for (const dk::Lock& lock : now.locks) open = open && lock.at != to;
    if (open) now.start = to;
    for (const dk::Key& key : now.keys) {  // a key opens its locks as soon as it is found
      if (key.at == now.start)
        std::erase_if(now.locks, [&](auto it) { return it.kind == key.kind; });
    }
    std::erase_if(now.keys, [&](const dk::Key& key) { return key.at == now.start; });
    if (now.start == now.marker("down")) {
      if (++floor == plan.floors()) return std::cout << "You have reached the bottom.\n" ? 0 : 1;
      level = plan.make(seed, floor).value();
    }
    std::vector<dk::Mark> marks{{level.layout->marker("down").value(), ">"}};
    for (const dk::Lock& lock : level.layout->locks) marks.push_back({lock.at, "L"});
    for (const dk::Key& key : level.layout->keys) marks.push_back({key.at, "k"});
    marks.push_back({level.layout->start, "@"});
    std::cout << dk::to_text(level.grid, {}, marks) << "Floor " << floor + 1 << '\n';
  }
  const std::string draft = words[2] + std::string(".new");  // a failed write keeps the old game
  std::ofstream file(draft, std::ios::binary);
  file << dk::to_json(level.grid, *level.layout, {{"floor", std::to_string(floor)}});
  if (file.close(); !file) throw dk::Error("cannot write ", draft.c_str());
  std::filesystem::rename(draft, words[2]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
