// Maps from the Tiled editor. Its layers are laid on each other from the bottom up, then come its
// collision layers, and then its objects.
#include <algorithm>
#include <cmath>
#include <set>

#include "tiled_rooms.hpp"
#include "tilesets.hpp"

namespace cli {
namespace {

using studio::Refusal;

struct Layer {
  const Element* element = nullptr;
  std::string name;
  /// In pixels, with that of its groups.
  Pair shift{};
  /// What all that is in it means, by --legend or since it is for collisions.
  std::optional<Meaning> meaning{};
};

/// A rectangle of a layer: all of it, or a chunk of an infinite map.
struct Patch {
  const Layer* layer = nullptr;
  const Element* element = nullptr;
  dk::Rect area;
  std::vector<std::uint32_t> gids{};
};

bool is_for_collisions(std::string_view name) { return lowered(name).starts_with("collision"); }

/// As people name layers: "Walls", "ground".
std::optional<Meaning> meaning_of_layer(std::string_view name) {
  std::string word = lowered(trimmed(name));
  if (std::optional<Meaning> meaning = meaning_of(word == "ground" ? "floor" : word))
    return meaning;
  if (word.ends_with('s')) word.pop_back();
  return meaning_of(word == "decoration" ? "decor" : word);
}

template <class Work>
void naming(const Layer& layer, Work work) {
  try {
    work();
  } catch (const Refusal& refusal) {
    throw Refusal("layer ", quote(layer.name), ": ", refusal.what());
  }
}

class TiledReader {
 public:
  TiledReader(const Element& map, const Reading& reading)
      : map_(map), reading_(reading), companions_(reading), tilesets_(map, companions_) {
    const std::string_view orientation = map.text("orientation");
    if (orientation != "orthogonal" && orientation != "isometric") {
      throw Refusal("its orientation is ", quote(orientation),
                    "; only orthogonal and isometric maps have four neighbours to a tile");
    }
    // The objects of an isometric map are measured by a tile's height both ways.
    tile_ = {map.number(orientation == "isometric" ? "tileheight" : "tilewidth"),
             map.number("tileheight")};
    if (tile_[0] < 1 || tile_[1] < 1)
      throw Refusal("its tilewidth and tileheight must be 1 or more");
    list_layers(map, {});
    const auto is_for_walls = [](const Layer& it) {
      return (it.meaning ? it.meaning : meaning_of_layer(it.name)).value_or(Meaning{}).tile ==
             dk::Tile::wall;
    };
    has_walls_ = std::any_of(layers_.begin(), layers_.end(), is_for_walls);
    std::stable_partition(layers_.begin(), layers_.end(),
                          [](const Layer& layer) { return !is_for_collisions(layer.name); });
  }

  Sketch read() {
    for (const Layer& layer : layers_) {
      if (layer.element->type() == "tilelayer") naming(layer, [&] { list_patches(layer); });
    }
    if (patches_.empty()) throw Refusal("it has no tile layer that is visible");
    // Only now are all the sizes known to be within the limit.
    for (Patch& patch : patches_) {
      const auto count = static_cast<std::size_t>(patch.area.area());
      naming(*patch.layer,
             [&] { patch.gids = gids_of(*patch.layer->element, *patch.element, count); });
    }
    bounds_ = measure();
    Sketch sketch(bounds_.size());
    draw_tiles(sketch);
    for (const Layer& layer : layers_) {
      for (const Element* object : layer.element->all("objects")) {
        naming(layer, [&] { read_object(sketch, layer, with_template(*object)); });
      }
    }
    if (const Meaning* const empty = reading_.legend.of_word("empty")) {
      dk::detail::for_each_point(dk::bounds_of(sketch.tiles()), [&](dk::Point p) {
        if (sketch[p] == outside) sketch.put(p, *empty);
      });
    } else if (reading_.use == Use::map) {
      sketch.account_for_outside("empty");
    }
    add_rooms(sketch, rooms_);
    for (const Element* property : map_.all("properties")) {
      if (property->type() == "class" || !names_.emplace(property->text("name")).second) continue;
      sketch.notes.push_back(
          {std::string(property->text("name")), std::string(property->text("value"))});
    }
    sketch.remarks.insert(sketch.remarks.end(), remarks_.begin(), remarks_.end());
    return sketch;
  }

 private:
  // NOLINTNEXTLINE(misc-no-recursion): a document is at most 64 deep
  void list_layers(const Element& group, const Layer& above, bool is_shown = true) {
    for (const Element* element : group.all("layers")) {
      Layer layer{element,
                  std::string(element->text("name")),
                  {above.shift[0] + element->number("offsetx"),
                   above.shift[1] + element->number("offsety")},
                  above.meaning};
      if (is_for_collisions(layer.name)) layer.meaning = Meaning{dk::Tile::wall};
      if (const Meaning* const given = reading_.legend.of_word(layer.name)) layer.meaning = *given;
      const bool visible = is_shown && element->flag("visible", true);
      if (element->type() == "group") {
        list_layers(*element, layer, visible);
      } else if (visible || layer.meaning) {
        layers_.push_back(std::move(layer));
      } else if (element->type() != "imagelayer") {
        remarks_.insert("the hidden layer " + quote(layer.name) + " is passed over");
      }
      if (layers_.size() > 1024) throw Refusal("it is past the limit of 1024 layers");
    }
  }

  void spend(std::int64_t tiles) {
    spent_ += tiles;
    if (spent_ > most_cells)
      throw Refusal("the layers and objects together are past the limit of 2^26 tiles");
  }

  void list_patches(const Layer& layer) {
    const Element& all = *layer.element;
    if (std::abs(layer.shift[0]) >= tile_[0] / 2 || std::abs(layer.shift[1]) >= tile_[1] / 2) {
      throw Refusal("it is offset by half a tile or more, so its tiles have no one place");
    }
    for (const Element* chunk : map_.flag("infinite") ? all.all("chunks") : std::vector{&all}) {
      const dk::Size size = limited_size(chunk->whole("width"), chunk->whole("height"));
      spend(size.area());
      const std::int64_t x = chunk->whole("x");
      const std::int64_t y = chunk->whole("y");
      if (std::max(std::abs(x), std::abs(y)) > most_cells)
        throw Refusal("it lies over 2^26 tiles away");
      patches_.push_back(
          {&layer, chunk, {static_cast<int>(x), static_cast<int>(y), size.width, size.height}});
    }
  }

  template <class Visit>
  static void for_each_gid(const Patch& patch, Visit visit) {
    const std::uint32_t* gid = patch.gids.data();
    dk::detail::for_each_point(patch.area, [&](dk::Point p) {
      if (*gid != 0) visit(p, *gid);
      ++gid;
    });
  }

  /// An infinite map is the rectangle round its tiles.
  dk::Rect measure() {
    dk::Rect all;
    if (!map_.flag("infinite")) {
      const dk::Size size = limited_size(map_.whole("width"), map_.whole("height"));
      all = {0, 0, size.width, size.height};
      for (const Patch& patch : patches_) {
        if (patch.area == all) continue;
        throw Refusal("layer ", quote(patch.layer->name), " is not the map's ",
                      studio::text_of(size));
      }
      return all;
    }
    for (const Patch& patch : patches_) {
      for_each_gid(patch, [&](dk::Point p, std::uint32_t /*gid*/) {
        const dk::Rect one{p.x, p.y, 1, 1};
        all = all.empty() ? one : dk::detail::bounding(all, one);
      });
    }
    limited_size(all.width, all.height);
    remarks_.insert("it is infinite, and its tile " + studio::text_of(all.origin()) +
                    " becomes 0,0");
    return all;
  }

  [[nodiscard]] const Meaning* given(std::initializer_list<std::string_view> words) const {
    for (const std::string_view word : words) {
      if (const Meaning* const meaning = reading_.legend.of_word(word)) return meaning;
    }
    return nullptr;
  }

  std::optional<Meaning> meaning_of_tile(const TileFacts& tile, const Layer& layer) {
    if (const Meaning* const named = given({tile.id, tile.long_id, tile.type})) return *named;
    if (layer.meaning) return layer.meaning;
    if (!tile.trouble.empty()) throw Refusal(tile.trouble, "; or give each id with --legend");
    if (reading_.use == Use::prefab && tile.type.size() == 1) return Meaning{.glyph = tile.type};
    if (tile.meaning) return tile.meaning;
    if (tile.collides) {
      remarks_.insert("tiles that collide are read as wall, and the others of their set as floor");
      return *tile.collides ? Meaning{dk::Tile::wall} : Meaning{};
    }
    if (const Meaning* const other = given({"other"})) return *other;
    // Where no layer is for walls, "Ground" holds those too.
    std::optional<Meaning> meaning = meaning_of_layer(layer.name);
    if (meaning && (meaning->tile != dk::Tile::floor || has_walls_)) {
      remarks_.insert("the layer " + quote(layer.name) + " is read as " + words_for(*meaning));
      return meaning;
    }
    if (is_for_collisions(layers_.back().name)) return Meaning{};
    return std::nullopt;
  }

  void draw_tiles(Sketch& sketch) {
    std::map<std::pair<const Layer*, std::uint32_t>, std::optional<Meaning>> seen;
    std::vector<std::string> unknown;
    for (const Patch& patch : patches_) {
      auto last = seen.end();
      for_each_gid(patch, [&](dk::Point p, std::uint32_t gid) {
        if (last == seen.end() || last->first.second != gid) last = seen.find({patch.layer, gid});
        if (last == seen.end()) {
          if (seen.size() == 1 << 16) throw Refusal("it is past the limit of 2^16 different tiles");
          const TileFacts tile = tilesets_[gid];
          last =
              seen.emplace(std::pair{patch.layer, gid}, meaning_of_tile(tile, *patch.layer)).first;
          if (!last->second && unknown.size() < 12 &&
              std::count(unknown.begin(), unknown.end(), tile.id) == 0)
            unknown.push_back(tile.id);
        }
        if (last->second) sketch.put(p - bounds_.origin(), *last->second);
      });
    }
    if (unknown.empty()) return;
    std::string ids;
    for (const std::string& id : unknown) ids += (ids.empty() ? "" : ", ") + id;
    throw Refusal("these tiles have no meaning: ", ids, unknown.size() == 12 ? ", ..." : "",
                  "; give them one, as in --legend wall=", unknown.front(),
                  " --legend floor=other, or a class such as wall in the tileset");
  }

  Element with_template(Element object) {
    const std::string path(object.text("template"));
    if (path.empty()) return object;
    for (const Element* model : companions_.open(path, "template").all("object")) {
      spend(64 * std::ssize(model->children) + 64 * std::ssize(model->values));
      // Its gid counts from a tileset of its own.
      if (object.text("gid").empty() && !model->text("gid").empty()) object.values["gid"] = "0";
      object.values.insert(model->values.begin(), model->values.end());
      const bool has_corners = !object.all("polygon").empty();
      for (const Element& child : model->children) {
        if (child.tag != "polygon" || !has_corners) object.children.push_back(child);
      }
    }
    return object;
  }

  [[nodiscard]] std::optional<Meaning> meaning_of_object(const Element& object, const Layer& layer,
                                                         std::string_view type) const {
    const std::string_view name = object.text("name");
    if (const Meaning* const meaning = given({type, name})) return *meaning;
    if (layer.meaning) return layer.meaning;
    if (lowered(type) == "shortcut") {
      if (std::optional<Meaning> meaning = meaning_of("shortcut " + std::string(name)))
        return meaning;
      throw Refusal("a shortcut's name must be the side that it opens from, such as north");
    }
    for (const std::string_view words : {type, lowered(type) == "marker" ? "" : name}) {
      if (std::optional<Meaning> meaning = meaning_of(words)) return meaning;
    }
    const std::string label(name.empty() && lowered(type) != "marker" ? type : name);
    if (label.empty() && type.empty()) return meaning_of_layer(layer.name);
    if (label.size() > dk::Name::longest) return std::nullopt;
    return Meaning{.spots = {{.type = Spot::Type::marker, .name = label}}};
  }

  void read_object(Sketch& sketch, const Layer& layer, const Element& object) {
    std::string type(object.type());
    const auto gid = static_cast<std::uint32_t>(object.whole("gid")) & gid_bits;
    if (gid != 0 && !shown_tiles_.contains(gid)) shown_tiles_.emplace(gid, tilesets_[gid]);
    const TileFacts& tile = shown_tiles_[gid];
    if (type.empty()) type = tile.type;
    // One of ours, which only repeats what the tiles say.
    if (type == "door" && object.property("passage") != nullptr) return;
    if (!object.flag("visible", true) && !layer.meaning) {
      remarks_.insert("hidden objects are passed over");
      return;
    }
    const Outline outline(
        object, {layer.shift[0] - bounds_.x * tile_[0], layer.shift[1] - bounds_.y * tile_[1]},
        tile_, tile.alignment, map_.text("orientation") == "isometric");
    const dk::Rect box = outline.box(bounds_.size());
    spend(box.area() * static_cast<std::int64_t>(outline.corners()) / 16);
    if (lowered(type) == "room") {
      rooms_.push_back({object, outline});
      return;
    }
    std::optional<Meaning> meaning = meaning_of_object(object, layer, type);
    if (!meaning) {
      remarks_.insert("objects of the layer " + quote(layer.name) +
                      " that mean nothing are passed over");
    } else if (meaning->spots.empty()) {
      if (!object.all("polyline").empty())
        throw Refusal("a polyline covers no tiles; make it a polygon");
      dk::detail::for_each_point(box, [&](dk::Point p) {
        if (outline.covers(p)) sketch.put(p, *meaning);
      });
    } else {
      put_spot(sketch, object, outline, *meaning);
    }
  }

  void put_spot(Sketch& sketch, const Element& object, const Outline& outline, Meaning meaning) {
    Spot& spot = meaning.spots.front();
    const dk::Point at = outline.middle();
    if (!bounds_.size().contains(at)) {
      if (spot.type != Spot::Type::marker || spot.name == "goal") {
        throw Refusal("the ", words_for(meaning), " at ", studio::text_of(at), " is off the map");
      }
      remarks_.insert("objects off the map are passed over");
      return;
    }
    if (spot.type == Spot::Type::lock || spot.type == Spot::Type::key) {
      spot.kind = object.whole_property("kind", dk::small_key, spot.kind);
    }
    // An object does not make floor of an empty cell, as a tile does.
    const auto put = [&](dk::Point p) {
      const bool stays_empty = sketch[p] == outside && !meaning.tile;
      sketch.put(p, meaning);
      if (stays_empty) sketch[p] = outside;
    };
    if (!spot.is_gate()) return put(at);
    std::vector<dk::Point> tiles;
    dk::detail::for_each_point(outline.box(bounds_.size()), [&](dk::Point p) {
      if (outline.covers(p)) tiles.push_back(p);
    });
    // One lock over several tiles is a wide one. Its group is clear of those that people number.
    spot.group = object.whole_property("group", 0, tiles.size() > 1 ? ++last_group_ : spot.group);
    for (const dk::Point p : tiles.empty() ? std::vector{at} : tiles) put(p);
  }

  const Element& map_;
  const Reading& reading_;
  Companions companions_;
  Tilesets tilesets_;
  /// In pixels.
  Pair tile_{};
  std::vector<Layer> layers_;
  bool has_walls_ = false;
  std::vector<Patch> patches_;
  dk::Rect bounds_;
  std::vector<RoomObject> rooms_;
  /// Of the objects that show one, by gid.
  std::map<std::uint32_t, TileFacts> shown_tiles_;
  std::set<std::string> remarks_;
  std::set<std::string> names_;
  std::int64_t spent_ = 0;
  int last_group_ = 1'000'000;
};

}  // namespace

Sketch read_tiled(std::string_view content, const Reading& reading) {
  const Element map = parse_document(content);
  if (const std::string_view type = map.text("type"); !type.empty() && type != "map") {
    throw Refusal("it is ", quote(type), ", and not a Tiled map");
  }
  return TiledReader(map, reading).read();
}

}  // namespace cli
