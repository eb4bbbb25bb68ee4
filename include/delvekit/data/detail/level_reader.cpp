// from_json. docs/formats.md defines the format.
#include <climits>

#include <delvekit/data/level_data.hpp>
#include <delvekit/io/detail/terrain.hpp>
#include <delvekit/io/json.hpp>
#include <delvekit/io/text.hpp>
#include <delvekit/query/structure_of.hpp>

#include "node.hpp"

namespace delvekit {
namespace detail {

inline Grid read_tiles(const Node& map, bool may_have_terrain) {
  const Size size{map["width"].whole(0, INT_MAX), map["height"].whole(0, INT_MAX)};
  const Node rows = map["tiles"];
  map["height"].require(std::cmp_equal(rows.size(), size.height),
                        "the number of rows in tiles, " + std::to_string(rows.size()));
  const std::string wanted = std::to_string(size.width) + " characters from #.,+:" +
                             (may_have_terrain ? "~;^=%!" : ", or with version 2 also ~;^=%!");
  rows.items([&](const Node& row) { row.require(std::ssize(row.text()) == size.width, wanted); });
  if (const Problem problem = validate_size(size)) rows.report(problem->what());
  if (map.failed()) return {};

  const LegendReader read({"#", ".", ",", "+", ":", "~", ";", "^", "=", "%", "!"});
  Grid grid(size.width, size.height);
  Tile* next = grid.tile_memory().data;
  rows.items([&](const Node& row) {
    for (const char& character : row.text()) {
      const Tile tile = *next++ = read({&character, 1});
      row.require(tile != no_tile && (may_have_terrain || !is_terrain(tile)), wanted);
    }
  });
  return grid;
}

/// Reads each member of a layout. One of a new type fails to compile until it has its `get`.
class LayoutReader {
 public:
  LayoutReader(Layout& layout, const Grid& grid, bool allow_edits)
      : layout_(layout), grid_(grid), allow_edits_(allow_edits) {}

  void read(const Node& node) {
    for_each_member(layout_, [&](std::string_view name, auto& member) {
      // Each room holds its own parts.
      if (name != "room_parts" && !node.failed()) this->get(node[name], member);
    });
    const int last_child = static_cast<int>(layout_.partitions.size()) - 2;
    int index = 0;
    // A child comes after its parent, so a walk down the tree ends.
    node["partitions"].items([&](const Node& part) {
      ++index;
      if (const Node child = part["first_child"]) static_cast<void>(child.whole(index, last_child));
    });
  }

 private:
  [[nodiscard]] Point point(const Node& node) const {
    return {node["x"].whole(0, grid_.width() - 1), node["y"].whole(0, grid_.height() - 1)};
  }
  /// Of something that a game may have built over.
  [[nodiscard]] Point open_point(const Node& node) const {
    const Point p = point(node);
    node.require(allow_edits_ || is_walkable(grid_.get(p)), "on a walkable tile" + unless_edited_);
    return p;
  }
  static Rect area(const Node& node, Rect within) {
    const int x = node["x"].whole(within.x, within.right() - 1);
    const int y = node["y"].whole(within.y, within.bottom() - 1);
    return {x, y, node["width"].whole(1, within.right() - x),
            node["height"].whole(1, within.bottom() - y)};
  }
  [[nodiscard]] Rect area(const Node& node) const { return area(node, bounds_of(grid_)); }
  [[nodiscard]] int room(const Node& node) const {
    return node.whole(0, static_cast<int>(layout_.rooms.size()) - 1);
  }
  [[nodiscard]] int room_or_none(const Node& node) const { return node ? room(node) : no_room; }
  static int count(const Node& node, int most = INT_MAX) { return node ? node.whole(0, most) : 0; }
  static int kind(const Node& node) { return node["kind"].whole(small_key, INT_MAX); }
  static bool is_set(const Node& node) { return node && node.flag(); }
  static Name name(const Node& node) {
    if (!node.require(node.text().size() <= Name::longest, "at most 31 bytes long")) return {};
    return node.text();
  }

  /// Marks tiles as a room's. A second claim is an error, so all claims together take linear time.
  void claim(const Node& node, Rect part, std::string_view wanted) {
    if (node.failed()) return;
    if (in_room_.size().area() == 0) in_room_ = Grid(grid_.width(), grid_.height());
    for_each_point(part, [&](Point p) { node.require(in_room_.get(p) == Tile::wall, wanted); });
    in_room_.fill(part, Tile::floor);
  }

  template <class T>
  void get(const Node& node, List<T>& items) {
    items.reserve(node.size());
    node.items([&](const Node& item) { this->get(item, items.emplace_back()); });
  }
  void get(const Node& node, Point& p) const {
    p = point(node);
    node.require(is_walkable(grid_.get(p)), "on a walkable tile");
  }
  void get(const Node& node, std::optional<Point>& p) const {
    if (node) get(node, p.emplace());
  }
  void get(const Node& node, Rect& rect) const { rect = area(node); }

  void get(const Node& node, Room& it) {
    if (node["extent"]) it.extent = area(node["extent"]);
    it.bounds = area(node, node["extent"] ? it.extent : bounds_of(grid_));
    if (node["role"]) it.role = name(node["role"]);
    if (node["parts"].size() > 0) {
      get_parts(node, it);
    } else if (!allow_edits_) {
      claim(node, it.box(), "clear of the other rooms" + unless_edited_);
    }
    if (allow_edits_ || node.failed()) return;
    bool open = true;
    for_each_point(it.bounds, [&](Point p) { open = open && is_walkable(grid_.get(p)); });
    node.require(open, "all on walkable tiles" + unless_edited_);
  }
  void get_parts(const Node& node, Room& it) {
    node["extent"].require(!it.extent.empty(), "the rectangle round the room's parts");
    it.first_part = static_cast<int>(layout_.room_parts.size());
    std::int64_t in_bounds = 0;
    node["parts"].items([&](const Node& item) {
      const Rect part = layout_.room_parts.emplace_back(area(item, it.extent));
      claim(item, part, "clear of the other parts");
      if (const Rect shared = part.intersection(it.bounds); !shared.empty()) {
        in_bounds += shared.area();
      }
      ++it.parts;
    });
    node["parts"].require(in_bounds == it.bounds.area(), "a list that covers the room's rectangle");
  }

  void get(const Node& node, Door& door) const {
    door.at = open_point(node);
    const Node way = node["orientation"];
    if (way.text() == "vertical") door.orientation = Orientation::vertical;
    way.require(way.text() == name_of(door.orientation), "horizontal or vertical");
    const Node sides = node["rooms"];
    sides.require(sides.size() == 2, "a list of two");
    std::size_t side = 0;
    sides.items([&](const Node& item) { door.rooms[side++] = room_or_none(item); });
    door.passage = node["passage"].whole(0, INT_MAX);
    door.secret = is_set(node["secret"]);
  }
  void get(const Node& node, Link& link) const {
    link = {room(node["from"]), room(node["to"]), node["passage"].whole(0, INT_MAX)};
  }
  void get(const Node& node, Partition& part) const {
    part = {area(node), count(node["first_child"]), room_or_none(node["room"])};
  }
  void get(const Node& node, Lock& lock) const {
    lock = {open_point(node), kind(node), count(node["group"])};
  }
  void get(const Node& node, Key& key) const { key = {open_point(node), kind(node)}; }
  void get(const Node& node, Shortcut& door) const {
    door = {.at = open_point(node), .group = count(node["group"])};
    const Node side = node["opens_from"];
    for (const Direction known : directions) {
      if (side.text() == name_of(known)) door.opens_from = known;
    }
    side.require(side.text() == name_of(door.opens_from), "north, east, south or west");
    side.require(grid_.size().contains(door.far_side()), "toward a tile of the grid");
    side.require(allow_edits_ || is_walkable(grid_.get(door.far_side())),
                 "toward a walkable tile" + unless_edited_);
  }
  void get(const Node& node, Marker& marker) const { marker = {name(node["name"]), point(node)}; }
  void get(const Node& node, PrefabSite& site) const {
    site = {area(node),
            node["pinned"].flag(),
            node["name"] ? name(node["name"]) : Name(),
            count(node["plan"]),
            count(node["entry"]),
            count(node["turns"], 3),
            is_set(node["mirrored"]),
            room_or_none(node["room"]),
            count(node["islands"])};
  }
  void get(const Node& node, Structure& it) const {
    if (!node) {
      it = structure_of(grid_, layout_);  // to_json leaves out what this can tell
      return;
    }
    it = {.passage = node["passage"].whole(1, 1024),
          .wall = node["wall"].whole(1, 1024),
          .loops = node["loops"].flag(),
          .every_cell = node["every_cell"].flag(),
          .open_posts = node["open_posts"].whole(0, INT_MAX),
          .body = node["body"] ? node["body"].whole(1, 8) : 1};
    it.exact = is_set(node["exact"]);
    for (const LevelKind known : {LevelKind::maze, LevelKind::cave, LevelKind::rooms}) {
      if (node["kind"].text() == name_of(known)) it.kind = known;
    }
    node["kind"].require(it.kind != LevelKind::unknown, "maze, cave or rooms");
  }

  const std::string unless_edited_ = "; to load a level that the game changed, set allow_edits";
  Layout& layout_;
  const Grid& grid_;
  bool allow_edits_;
  Grid in_room_;
};

}  // namespace detail

Result<LevelData> from_json(std::string_view text, const LoadOptions& options) {
  if (text.size() > options.max_bytes) {
    return Error("the level has ", text.size(), " bytes; max_bytes is ", options.max_bytes);
  }
  const Result<JsonValue> json = JsonValue::parse(text, options.max_values);
  if (!json) return json.error();
  Problem problem;
  const detail::Node map(*json, problem);
  map["format"].require(map["format"]->text == "delvekit", "\"delvekit\", as to_json writes");
  const int version = map["version"].whole(1, INT_MAX);
  map["version"].require(
      version <= newest_json_version,
      "at most " + std::to_string(newest_json_version) + "; this map needs a newer delvekit");

  LevelData level{detail::read_tiles(map, version > json_version)};
  if (map["layout"]) {
    detail::LayoutReader(level.layout.emplace(), level.grid, options.allow_edits)
        .read(map["layout"]);
  }
  const detail::Node properties = map["properties"];
  properties.require(!properties || properties->kind == JsonValue::Kind::object, "an object");
  for (const JsonValue& note : properties->items) {
    level.properties.push_back(
        {std::string(note.name), note.is_scalar() ? note.text : note.dump()});
  }
  if (problem) return *problem;
  return level;
}

}  // namespace delvekit
