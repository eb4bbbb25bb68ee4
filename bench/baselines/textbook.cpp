#include "textbook.hpp"

#include <queue>

namespace bench {

namespace dk = delvekit;

void schmidt_as_posted(Bytes& tiles, dk::Size size, std::mt19937& engine) {
  slow::schmidt(tiles, size, engine);
}

int textbook_furthest(const dk::Tile* tiles, dk::Size size, dk::Point start) {
  const auto index = [size](dk::Point p) {
    return static_cast<std::size_t>(p.y * size.width + p.x);
  };
  std::vector<int> distance(static_cast<std::size_t>(size.area()), -1);
  std::queue<dk::Point> queue;
  distance[index(start)] = 0;
  queue.push(start);
  int most = 0;
  while (!queue.empty()) {
    const dk::Point here = queue.front();
    queue.pop();
    most = distance[index(here)];
    for (const dk::Point step : slow::steps) {
      const dk::Point next = here + step;
      if (!size.contains(next) || tiles[index(next)] == dk::Tile::wall ||
          distance[index(next)] >= 0)
        continue;
      distance[index(next)] = most + 1;
      queue.push(next);
    }
  }
  return most;
}

}  // namespace bench
