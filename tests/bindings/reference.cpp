// Prints what C++ gives, with no binding in between, for each language's tests to compare.
//
// A line is a case: its plan, a tab, then "width height seed floor goal_x goal_y", a tab, and the
// words of `describe`. Each language makes those words again from its own types.
#include <cstdint>
#include <iostream>
#include <string>
#include <string_view>

#include <delvekit/data/plan.hpp>
#include <delvekit/delvekit.hpp>
#include <delvekit/world/endless.hpp>

namespace {

namespace dk = delvekit;

void put(std::int64_t number) { std::cout << number << ' '; }
void put(const dk::Name& name) { std::cout << '<' << name.view() << "> "; }
void put(dk::Point p) { std::cout << p.x << ' ' << p.y << ' '; }
void put(dk::Rect r) { std::cout << r.x << ' ' << r.y << ' ' << r.width << ' ' << r.height << ' '; }
void put_all(const auto&... parts) { (put(parts), ...); }

void describe(const dk::Layout& level) {
  constexpr dk::Point none{-1, -1};
  put_all(level.start, level.entrance.value_or(none), level.exit.value_or(none));
  for (const dk::Room& room : level.rooms) {
    put_all(room.bounds, room.box(), room.role, level.room_at(room.bounds.center()));
    for (const dk::Rect part : level.parts_of(room)) put(part);
  }
  for (const dk::Door& it : level.doors) {
    put_all(it.at, it.rooms[0], it.rooms[1], it.passage,
            it.orientation == dk::Orientation::vertical, it.secret);
  }
  for (const dk::Link& it : level.links) put_all(it.from, it.to, it.passage);
  for (const dk::Lock& it : level.locks) put_all(it.at, it.kind, it.group);
  for (const dk::Key& it : level.keys) put_all(it.at, it.kind);
  for (const dk::Shortcut& it : level.shortcuts) put_all(it.at, it.far_side(), it.group);
  for (const dk::Marker& it : level.markers) put_all(it.at, it.name);
}

void describe(const dk::Grid& grid, dk::Point from, dk::Point goal) {
  const dk::Path path = dk::find_path(grid, from, goal, {.moves = dk::Moves::eight}).value();
  for (const dk::Point p : path.points) put(p);
  put(static_cast<std::int64_t>(path.cost * 1000));
  const dk::DistanceMap map = dk::distance_map(grid, {from, goal},
                                               {.cross = dk::walkable | dk::Tile::water,
                                                .cost = [](dk::Point p) { return 1 + p.x % 3; },
                                                .range = 40});
  const dk::FieldOfView view = dk::field_of_view(grid, from, 8);
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      put_all(map.at({x, y}).value_or(-1), view.contains({x, y}));
    }
  }
}

void print(std::string_view plan, dk::Size size, std::uint64_t seed, int floor,
           const dk::LevelData& level) {
  const dk::Grid& grid = level.grid;
  const dk::Point goal = level.layout ? dk::furthest(grid, level.layout->start).at : dk::Point{};
  std::cout << plan << '\t' << size.width << ' ' << size.height << ' ' << seed << ' ';
  put_all(floor, goal);
  std::cout << '\t';
  put_all(grid.width(), grid.height());
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) put(static_cast<int>(grid.get({x, y})));
  }
  if (level.layout) {
    describe(*level.layout);
    describe(grid, level.layout->start, goal);
  }
  std::cout << '\n';
}

template <dk::Algorithm A>
void print_generated(std::string_view plan, dk::Size size, std::uint64_t seed, const A& generator) {
  dk::LevelData level{dk::Grid(size.width, size.height)};
  level.layout = dk::generate(level.grid, dk::Rng(seed), generator);
  print(plan, size, seed, 0, level);
}

}  // namespace

int main() {
  for (const std::uint64_t seed : {std::uint64_t{0}, std::uint64_t{5}, UINT64_MAX}) {
    print_generated("bsp", {60, 40}, seed, dk::Bsp{});
    print_generated("bsp min_room=5", {41, 33}, seed, dk::Bsp{.min_room = 5});
    print_generated(R"({"generator": "backtracker", "openings.cut": true, "size": "9x9"})",
                    {21, 11}, seed, dk::Backtracker{.openings = {.cut = true}});

    // The seed catalog holds plans to typed C++, which would take a minute to compile for these.
    for (
        const char* text :
        {R"({"generator": "delve", "locks": 2})", R"({"generator": "cyclic"})",
         R"({"type": "flow", "rooms": ["gate", "hall", "Höhle", "vault"], "ways": [)"
         R"(["gate", "hall", "Höhle", "vault"], {"from": "gate", "to": "Höhle", "kind": "shortcut"},)"
         R"({"from": "hall", "to": "vault", "kind": "secret"}]})"}) {
      print_generated(text, {79, 45}, seed, dk::Plan::from_json(text).value());
    }
    const char* tower = R"({"generator": "bsp", "size": "45x21", "floors": 3})";
    const dk::LevelData floor = dk::Plan::from_json(tower).value().make(seed, 1).value();
    print(tower, {}, seed, 1, floor);
    print(R"({"generator": "bsp", "floors": 3})", {45, 21}, seed, 1, floor);

    dk::LevelData window{dk::Grid(50, 20)};
    dk::Endless<dk::Backtracker>(seed).fill(window.grid, -5'000'000'000, 70);
    print(R"({"generator": "backtracker", "endless": "-5000000000,70"})", {50, 20}, seed, 0,
          window);
  }
}
