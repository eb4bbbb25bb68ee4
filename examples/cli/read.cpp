#include "read.hpp"

#include <climits>

#include <delvekit/io/json.hpp>
#include <delvekit/io/text.hpp>

#include "json.hpp"

namespace cli {
namespace {

namespace dk = delvekit;

dk::Grid read_tiles(const Node& map, bool may_have_terrain) {
  const dk::Size size{map["width"].whole(0, INT_MAX), map["height"].whole(0, INT_MAX)};
  const std::vector<Node> rows = map["tiles"].items();
  map["height"].require(std::ssize(rows) == size.height,
                        "the number of rows in tiles, " + std::to_string(rows.size()));
  const std::string wanted = std::to_string(size.width) + " characters from #.,+:" +
                             (may_have_terrain ? "~;^=%!" : ", or with version 2 also ~;^=%!");
  for (const Node& row : rows) row.require(std::ssize(row.text()) == size.width, wanted);
  const dk::detail::LegendReader read({"#", ".", ",", "+", ":", "~", ";", "^", "=", "%", "!"});
  dk::Grid grid(size.width, size.height);
  dk::Tile* tile = grid.tile_memory().data;
  for (const Node& row : rows) {
    for (const char& character : row.text()) {
      *tile = read({&character, 1});
      row.require(*tile != dk::detail::no_tile, wanted);
      row.require(may_have_terrain || !dk::detail::is_terrain(*tile), wanted);
      ++tile;
    }
  }
  return grid;
}

dk::Structure read_structure(const Node& node) {
  dk::Structure structure{.passage = node["passage"].whole(1, 1024),
                          .wall = node["wall"].whole(1, 1024),
                          .loops = node["loops"].flag(),
                          .every_cell = node["every_cell"].flag(),
                          .open_posts = node["open_posts"].whole(0, INT_MAX)};
  if (node["body"]) structure.body = node["body"].whole(1, 8);
  for (const dk::LevelKind kind :
       {dk::LevelKind::maze, dk::LevelKind::cave, dk::LevelKind::rooms}) {
    if (node["kind"].text() == name_of(kind)) structure.kind = kind;
  }
  node["kind"].require(structure.kind != dk::LevelKind::unknown, "maze, cave or rooms");
  return structure;
}

dk::Name read_name(const Node& node) {
  node.require(node.text().size() <= dk::Name::longest, "at most 31 bytes long");
  return node.text();
}

/// A rectangle that lies within another.
dk::Rect read_area(const Node& node, dk::Rect within) {
  const int x = node["x"].whole(within.x, within.right() - 1);
  const int y = node["y"].whole(within.y, within.bottom() - 1);
  return {x, y, node["width"].whole(1, within.right() - x),
          node["height"].whole(1, within.bottom() - y)};
}

/// Adds its parts to `all_parts`.
dk::Room read_room(const Node& node, dk::Rect map, dk::List<dk::Rect>& all_parts) {
  dk::Room room;
  if (node["extent"]) room.extent = read_area(node["extent"], map);
  room.bounds = read_area(node, node["extent"] ? room.extent : map);
  if (node["role"]) room.role = read_name(node["role"]);
  const std::vector<Node> parts = node["parts"].items();
  if (parts.empty()) return room;

  node["extent"].require(!room.extent.empty(), "the rectangle round the room's parts");
  room.first_part = static_cast<int>(all_parts.size());
  room.parts = static_cast<int>(parts.size());
  dk::BitGrid taken(room.extent.width, room.extent.height);
  std::int64_t in_bounds = 0;
  for (const Node& n : parts) {
    const dk::Rect part = all_parts.emplace_back(read_area(n, room.extent));
    dk::detail::for_each_point(part, [&](dk::Point p) {
      n.require(taken.get(p - room.extent.origin()) == dk::Tile::wall, "clear of the other parts");
      taken.set(p - room.extent.origin(), dk::Tile::floor);
      in_bounds += room.bounds.contains(p) ? 1 : 0;
    });
  }
  node["parts"].require(in_bounds == room.bounds.area(), "a list that covers the room's rectangle");
  return room;
}

/// Every point must be on the grid and every index in its list, since the library relies on that.
dk::Layout read_layout(const Node& node, const dk::Grid& grid) {
  const auto point = [&](const Node& n) {
    return dk::Point{n["x"].whole(0, grid.width() - 1), n["y"].whole(0, grid.height() - 1)};
  };
  const auto open_point = [&](const Node& n) {
    n.require(dk::is_walkable(grid.get(point(n))), "on a walkable tile");
    return point(n);
  };
  const auto area = [&](const Node& n) { return read_area(n, dk::bounds_of(grid)); };

  dk::Layout layout;
  layout.start = open_point(node["start"]);
  if (node["entrance"]) layout.entrance = open_point(node["entrance"]);
  if (node["exit"]) layout.exit = open_point(node["exit"]);
  for (const Node& n : node["rooms"].items()) {
    layout.rooms.push_back(read_room(n, dk::bounds_of(grid), layout.room_parts));
  }
  const int last_room = static_cast<int>(layout.rooms.size()) - 1;
  const auto room = [&](const Node& n) { return n ? n.whole(0, last_room) : dk::no_room; };
  for (const Node& n : node["doors"].items()) {
    const bool vertical = n["orientation"].text() == "vertical";
    n["orientation"].require(vertical || n["orientation"].text() == "horizontal",
                             "horizontal or vertical");
    const std::vector<Node> sides = n["rooms"].items();
    n["rooms"].require(sides.size() == 2, "a list of two");
    layout.doors.push_back({point(n),
                            vertical ? dk::Orientation::vertical : dk::Orientation::horizontal,
                            {room(sides[0]), room(sides[1])},
                            n["passage"].whole(0, INT_MAX),
                            n["secret"] && n["secret"].flag()});
  }
  for (const Node& n : node["links"].items()) {
    layout.links.push_back({n["from"].whole(0, last_room), n["to"].whole(0, last_room),
                            n["passage"].whole(0, INT_MAX)});
  }
  const std::vector<Node> parts = node["partitions"].items();
  for (const Node& n : parts) {
    const int child =
        n["first_child"] ? n["first_child"].whole(1, static_cast<int>(parts.size()) - 2) : 0;
    layout.partitions.push_back({area(n), child, room(n["room"])});
  }
  const auto kind = [](const Node& n) { return n["kind"].whole(dk::small_key, INT_MAX); };
  for (const Node& n : node["locks"].items()) {
    layout.locks.push_back({point(n), kind(n), n["group"] ? n["group"].whole(0, INT_MAX) : 0});
  }
  for (const Node& n : node["keys"].items()) layout.keys.push_back({point(n), kind(n)});
  for (const Node& n : node["markers"].items()) {
    layout.markers.push_back({read_name(n["name"]), point(n)});
  }
  for (const Node& n : node["kept"].items()) layout.kept.push_back(area(n));
  for (const Node& n : node["outside"].items()) layout.outside.push_back(area(n));
  for (const Node& n : node["prefabs"].items()) {
    const auto count = [&](const char* key, int most) {
      return n[key] ? n[key].whole(0, most) : 0;
    };
    layout.prefabs.push_back(
        {area(n), n["pinned"].flag(), n["name"] ? read_name(n["name"]) : dk::Name(),
         count("plan", INT_MAX), count("entry", INT_MAX), count("turns", 3),
         n["mirrored"] && n["mirrored"].flag(), room(n["room"]), count("islands", INT_MAX)});
  }
  if (node["structure"]) layout.structure = read_structure(node["structure"]);
  return layout;
}

studio::Level read_json_level(const std::string& text) {
  const Json json = parse(text);
  const Node map(json);
  map["format"].require(map["format"] && json.at("format") == "delvekit",
                        "\"delvekit\", as in the .json files that this command writes");
  const int version = map["version"].whole(1, INT_MAX);
  map["version"].require(
      version <= dk::newest_json_version,
      "at most " + std::to_string(dk::newest_json_version) + "; this map needs a newer delvekit");
  studio::Level level{read_tiles(map, version > dk::json_version)};
  if (map["layout"]) level.layout = read_layout(map["layout"], level.grid);
  level.notes = map["properties"].notes();
  return level;
}

/// Puts the file's name before any error in its content.
template <class Read>
auto reading(const fs::path& path, Read read) {
  const std::string text = read_file(path);
  try {
    return read(text);
  } catch (const std::exception& error) {
    throw Refusal(name_of(path), ": ", error.what());
  }
}

}  // namespace

studio::Level read_level(const fs::path& path, const dk::Legend& legend) {
  return reading(path, [&](const std::string& text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    const bool braced = first != std::string::npos && text[first] == '{';
    const std::string extension = path.extension().string();
    if (studio::same_name(extension, ".json") ||
        (braced && !studio::same_name(extension, ".txt"))) {
      return read_json_level(text);
    }
    if (text.starts_with("<?xml") || text.starts_with("<svg") || text.starts_with("\x89PNG")) {
      throw Refusal("only text maps and delvekit's JSON can be read");
    }
    dk::Result<dk::Grid> grid = dk::from_text(text, legend);
    if (grid) return studio::Level{std::move(*grid)};
    const std::string_view why = grid.error().what();
    throw Refusal(why, why.find("legend") == why.npos ? "" : "; --legend changes it");
  });
}

}  // namespace cli
