// A level as a map for the Tiled editor, in its XML form (TMX) or its JSON form (TMJ).
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <delvekit/core/layout.hpp>

#include "detail/object_layers.hpp"
#include "tileset.hpp"
#include "writer.hpp"

namespace delvekit {

/// The options of `to_tmx` and `to_tmj`.
struct TiledOptions {
  /// The pictures of the tiles. By default the small set that the library can write.
  Tileset tileset{};
  /// The map's custom properties. Their names must differ.
  std::vector<Property> properties{};
};

namespace detail {

/// What both forms hold: the tile layer "tiles", then the object layers.
template <ReadableGrid G>
class TiledMap {
 public:
  TiledMap(const char* who, const G& grid, const Layout* layout, const TiledOptions& options)
      : grid_(grid), size_(size_of(grid)), options_(options), tileset_(options.tileset) {
    if (const Problem problem = tileset_.validate()) fail(*problem);
    detail::require_possible(size_);
    Requirements(who).fits(size_, 1).enforce();
    require_distinct(who, options.properties);
    if (layout == nullptr) return;
    require_inside(who, *layout, size_);
    objects_ = ObjectLayers(*layout);
    out_.reserve(static_cast<std::size_t>(size_.area() * 3 + 360 * std::int64_t{objects_.objects}));
  }

  std::string tmx() {
    out_("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map");
    map_fields(attribute());
    out_(">\n");
    xml_properties(" ", options_.properties);
    const auto tileset = [this](const Tileset& it, std::string_view name, int first) {
      out_(" <tileset");
      tileset_fields(attribute(), it, name, first);
      out_(">\n");
      if (!it.is_external()) {
        out_("  <image source=\"", XmlText{it.file}, "\" width=\"", it.image.width, "\" height=\"",
             it.image.height, "\"/>\n");
      }
      out_(" </tileset>\n");
    };
    tileset(tileset_, "delvekit", 1);
    const std::size_t after_tileset = out_.text().size();
    out_(" <layer");
    tile_layer_fields(attribute());
    out_(">\n  <data encoding=\"csv\">\n");
    if (tiles()) insert_terrain_tileset(after_tileset, tileset);
    out_("\n</data>\n </layer>\n");
    for (const Layer& layer : objects_.layers) {
      out_(" <objectgroup id=\"", layer.id, "\" name=\"", layer.name, "\">\n");
      for (const Object& object : layer.objects) {
        out_("  <object");
        object_fields(attribute(), object);
        out_(">\n");
        xml_properties("   ", object.numbers);
        if (!object.outline.empty()) xml_polygon(object);
        out_("  </object>\n");
      }
      out_(" </objectgroup>\n");
    }
    return out_("</map>\n").take();
  }

  std::string tmj() {
    out_("{\"type\": \"map\", \"infinite\": false");
    map_fields(member());
    json_properties(options_.properties);
    const auto tileset = [this](const Tileset& it, std::string_view name, int first) {
      out_(first == 1 ? ",\n\"tilesets\": [{" : ",\n{");
      tileset_fields(member(""), it, name, first);
      if (!it.is_external()) {
        out_(", \"image\": ", JsonText{it.file}, ", \"imagewidth\": ", it.image.width,
             ", \"imageheight\": ", it.image.height);
      }
      out_("}");
    };
    tileset(tileset_, "delvekit", 1);
    const std::size_t after_tileset = out_.text().size();
    // Tiled hides a layer that does not say how visible it is.
    constexpr std::string_view shown = ", \"x\": 0, \"y\": 0, \"opacity\": 1, \"visible\": true";
    out_("],\n\"layers\": [\n{\"type\": \"tilelayer\"", shown);
    tile_layer_fields(member());
    out_(", \"data\": [\n");
    if (tiles()) insert_terrain_tileset(after_tileset, tileset);
    out_("\n]}");
    for (const Layer& layer : objects_.layers) {
      out_(",\n{\"type\": \"objectgroup\"", shown, ", \"id\": ", layer.id, ", \"name\": \"",
           layer.name, "\", \"draworder\": \"topdown\", \"objects\": ");
      out_.json_array("", layer.objects, [&](const Object& object) {
        out_("{\"rotation\": 0, \"visible\": true");
        object_fields(member(), object);
        json_properties(object.numbers);
        if (!object.outline.empty()) json_polygon(object);
        out_("}");
      });
      out_("}");
    }
    return out_("\n]}\n").take();
  }

 private:
  using Layer = ObjectLayers::Layer;
  using Object = ObjectLayers::Object;

  // The fields that both forms have, each given to `attribute()` or to `member()`.

  void map_fields(auto field) const {
    field("version", "1.8");
    field("orientation", "orthogonal");
    field("renderorder", "right-down");
    field("width", size_.width);
    field("height", size_.height);
    field("tilewidth", tileset_.tile.width);
    field("tileheight", tileset_.tile.height);
    field("nextlayerid", objects_.layers.size() + 2);
    field("nextobjectid", objects_.objects + 1);
  }

  static void tileset_fields(auto field, const Tileset& it, std::string_view name, int first) {
    field("firstgid", first);
    if (it.is_external()) return field("source", it.file);
    field("name", name);
    field("tilewidth", it.tile.width);
    field("tileheight", it.tile.height);
    field("margin", it.margin);
    field("spacing", it.spacing);
    field("tilecount", it.tiles().area());
    field("columns", it.tiles().width);
  }

  void tile_layer_fields(auto field) const {
    field("id", 1);
    field("name", "tiles");
    field("width", size_.width);
    field("height", size_.height);
  }

  void object_fields(auto field, const Object& object) const {
    const std::int64_t across = tileset_.tile.width;
    const std::int64_t down = tileset_.tile.height;
    field("id", object.id);
    field("name", object.name);
    field("type", object.type);
    field("x", object.area.x * across);
    field("y", object.area.y * down);
    field("width", object.area.width * across);
    field("height", object.area.height * down);
  }

  void property_fields(auto field, const auto& property) const {
    field("name", property.name);
    field("type", std::integral<decltype(property.value)> ? "int" : "string");
    field("value", property.value);
  }

  /// Text is escaped as an `Escaped`, and a number is left as it is.
  template <class Escaped, class Value>
  static auto escaped(const Value& value) {
    if constexpr (std::integral<Value>) {
      return value;
    } else {
      return Escaped{value};
    }
  }

  auto attribute() {
    return [this](std::string_view name, const auto& value) {
      out_(" ", name, "=\"", escaped<XmlText>(value), "\"");
    };
  }

  auto member(const char* before = ", ") {
    return [this, before](std::string_view name, const auto& value) mutable {
      out_(std::exchange(before, ", "), "\"", name, "\": ", escaped<JsonText>(value));
    };
  }

  void xml_properties(std::string_view indent, const auto& properties) {
    if (properties.empty()) return;
    out_(indent, "<properties>\n");
    for (const auto& property : properties) {
      out_(indent, " <property");
      property_fields(attribute(), property);
      out_("/>\n");
    }
    out_(indent, "</properties>\n");
  }

  void json_properties(const auto& properties) {
    if (properties.empty()) return;
    const char* before = ", \"properties\": [{";
    for (const auto& property : properties) {
      out_(std::exchange(before, "}, {"));
      property_fields(member(""), property);
    }
    out_("}]");
  }

  /// Calls `visit(x, y)` for each corner, in pixels from the object's own place.
  void for_each_corner(const Object& object, auto visit) const {
    for (const Point corner : object.outline) {
      visit(std::int64_t{corner.x - object.area.x} * tileset_.tile.width,
            std::int64_t{corner.y - object.area.y} * tileset_.tile.height);
    }
  }

  void xml_polygon(const Object& object) {
    const char* before = "   <polygon points=\"";
    for_each_corner(object, [&](auto x, auto y) { out_(std::exchange(before, " "), x, ",", y); });
    out_("\"/>\n");
  }

  void json_polygon(const Object& object) {
    const char* before = ", \"polygon\": [";
    for_each_corner(object, [&](auto x, auto y) {
      out_(std::exchange(before, ", "), "{\"x\": ", x, ", \"y\": ", y, "}");
    });
    out_("]");
  }

  /// Writes the ids, and returns whether the map needs the terrain's tileset. A map counts tiles
  /// from 1, since 0 is empty, and goes on counting in its second tileset.
  bool tiles() {
    const bool has_second = !tileset_.terrain_file().empty();
    std::array<std::string, tile_kinds.size()> numbers;
    TileSpeller::Spellings spellings;
    for (std::size_t kind = 0; kind < spellings.size(); ++kind) {
      const Tile tile = tile_kinds[kind];
      const bool in_second = has_second && !tileset_.ids.own(tile);
      numbers[kind] = std::to_string((in_second ? static_cast<int>(kind) : tileset_.ids[tile]) + 1);
      spellings[kind] = numbers[kind] += ',';
    }
    const bool has_terrain = out_.tiles(grid_, spellings, "\n");
    out_.drop(1);  // the last comma
    return has_terrain && has_second;
  }

  /// It goes before the tiles, but only writing them shows that it is needed.
  void insert_terrain_tileset(std::size_t place, auto write) {
    Tileset terrain{.file = tileset_.terrain_file()};
    terrain.image.width = terrain.tile.width * int{tile_kinds.size() - plain_kinds};
    Writer map = std::exchange(out_, {});
    write(terrain, "delvekit terrain", int{plain_kinds} + 1);
    map.replace(place, 0, out_.text());
    out_ = std::move(map);
  }

  const G& grid_;
  Size size_;
  const TiledOptions& options_;
  const Tileset& tileset_;
  ObjectLayers objects_;
  Writer out_;
};

}  // namespace detail

/// A tile layer, and object layers for the rooms, the doors and the points of the layout. A bad
/// tileset, an empty grid or a layout that reaches off the grid raises Error.
template <ReadableGrid G>
[[nodiscard]] std::string to_tmx(const G& grid, const Layout& layout,
                                 const TiledOptions& options = {}) {
  return detail::TiledMap<G>("to_tmx", grid, &layout, options).tmx();
}

/// The tile layer alone.
template <ReadableGrid G>
[[nodiscard]] std::string to_tmx(const G& grid, const TiledOptions& options = {}) {
  return detail::TiledMap<G>("to_tmx", grid, nullptr, options).tmx();
}

/// The same map as `to_tmx` gives, as JSON.
template <ReadableGrid G>
[[nodiscard]] std::string to_tmj(const G& grid, const Layout& layout,
                                 const TiledOptions& options = {}) {
  return detail::TiledMap<G>("to_tmj", grid, &layout, options).tmj();
}

/// The tile layer alone.
template <ReadableGrid G>
[[nodiscard]] std::string to_tmj(const G& grid, const TiledOptions& options = {}) {
  return detail::TiledMap<G>("to_tmj", grid, nullptr, options).tmj();
}

}  // namespace delvekit
