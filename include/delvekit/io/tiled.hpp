// A level as a map for the Tiled editor, in its XML form (TMX) or its JSON form (TMJ).
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <delvekit/core/layout.hpp>

#include "detail/object_layers.hpp"
#include "detail/tile_layer.hpp"
#include "detail/tiled_fields.hpp"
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
    if (layout != nullptr) {
      require_inside(who, *layout, size_);
      objects_ = ObjectLayers(*layout);
    }
    out_.reserve(
        static_cast<std::size_t>(2048 + size_.area() * 3 + 480 * std::int64_t{objects_.objects}));
  }

  std::string tmx() {
    out_("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map");
    map_fields(xml_attributes(out_));
    out_(" infinite=\"0\">\n");
    xml_properties();
    const TileLayer<G> tiles(grid_, tileset_);
    for (const TileSheet& sheet : tiles.sheets()) sheet.write_xml(out_);
    const std::size_t after_sheets = out_.text().size();
    out_(" <layer");
    tile_layer_fields(xml_attributes(out_));
    out_(">\n  <data encoding=\"csv\">\n");
    if (tiles.write(out_)) insert(after_sheets, tiles.terrain(), &TileSheet::write_xml);
    out_("\n</data>\n </layer>\n");
    for (const Layer& layer : objects_.layers) {
      out_(" <objectgroup id=\"", layer.id, "\" name=\"", layer.name, "\">\n");
      for (const Object& object : layer.objects) {
        out_("  <object");
        object_fields(xml_attributes(out_), object);
        out_(">\n");
        xml_properties(object);
        if (!object.outline.empty()) xml_polygon(object);
        out_("  </object>\n");
      }
      out_(" </objectgroup>\n");
    }
    return out_("</map>\n").take();
  }

  std::string tmj() {
    out_("{\"type\": \"map\", \"infinite\": false");
    map_fields(json_members(out_));
    json_properties();
    out_(",\n\"tilesets\": [");
    const TileLayer<G> tiles(grid_, tileset_);
    for (const TileSheet& sheet : tiles.sheets()) sheet.write_json(out_);
    const std::size_t after_sheets = out_.text().size();
    out_("],\n\"layers\": [\n{\"type\": \"tilelayer\"", shown_layer);
    tile_layer_fields(json_members(out_));
    out_(", \"data\": [\n");
    if (tiles.write(out_)) insert(after_sheets, tiles.terrain(), &TileSheet::write_json);
    out_("\n]}");
    for (const Layer& layer : objects_.layers) {
      out_(",\n{\"type\": \"objectgroup\"", shown_layer, ", \"id\": ", layer.id, ", \"name\": \"",
           layer.name, "\", \"draworder\": \"topdown\", \"objects\": ");
      out_.json_array("", layer.objects, [&](const Object& object) {
        out_("{\"rotation\": 0, \"visible\": true");
        object_fields(json_members(out_), object);
        json_properties(object);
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

  void map_fields(auto field) const {
    field("version", "1.10");
    field("tiledversion", "1.10.2");
    field("orientation", "orthogonal");
    field("renderorder", "right-down");
    field("width", size_.width);
    field("height", size_.height);
    field("tilewidth", tileset_.tile.width);
    field("tileheight", tileset_.tile.height);
    field("nextlayerid", objects_.layers.size() + 2);
    field("nextobjectid", objects_.objects + 1);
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

  static void property_fields(auto field, const Property& property) {
    field("name", property.name);
    field("type", "string");
    field("value", property.value);
  }

  void xml_properties() {
    if (options_.properties.empty()) return;
    out_(" <properties>\n");
    for (const Property& property : options_.properties) {
      out_("  <property");
      property_fields(xml_attributes(out_), property);
      out_("/>\n");
    }
    out_(" </properties>\n");
  }

  void json_properties() {
    if (options_.properties.empty()) return;
    const char* before = ", \"properties\": [{";
    for (const Property& property : options_.properties) {
      out_(std::exchange(before, "}, {"));
      property_fields(json_members(out_, ""), property);
    }
    out_("}]");
  }

  // The importers for Godot (YATI) and Unity (SuperTiled2Unity) make a solid body of any object
  // that does not say otherwise. For neither is it enough that its layer does.

  void xml_properties(const Object& object) {
    out_(
        "   <properties>\n"
        "    <property name=\"godot_node_type\" value=\"area\"/>\n"
        "    <property name=\"unity:IsTrigger\" type=\"bool\" value=\"true\"/>\n");
    for (const auto& [name, value] : object.numbers)
      out_("    <property name=\"", name, "\" type=\"int\" value=\"", value, "\"/>\n");
    out_("   </properties>\n");
  }

  void json_properties(const Object& object) {
    out_(R"(, "properties": [{"name": "godot_node_type", "type": "string", "value": "area"}, )"
         R"({"name": "unity:IsTrigger", "type": "bool", "value": true})");
    for (const auto& [name, value] : object.numbers)
      out_(R"(, {"name": ")", name, R"(", "type": "int", "value": )", value, "}");
    out_("]");
  }

  /// Calls `visit(x, y)` for each corner, in pixels from the object's own place.
  void for_each_corner(const Object& object, auto visit) const {
    const auto pixels = [](int tiles, int side, int nudge) {
      return Decimal{static_cast<double>(std::int64_t{tiles} * side) + nudge / 8.0, 3};
    };
    for (std::size_t i = 0; i < object.outline.size(); ++i) {
      const Point corner = object.outline[i] - object.area.origin();
      visit(pixels(corner.x, tileset_.tile.width, object.nudges[i].x),
            pixels(corner.y, tileset_.tile.height, object.nudges[i].y));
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

  /// The terrain's tileset goes before the tiles, but only writing them shows that it is needed.
  void insert(std::size_t place, const TileSheet& sheet, void (TileSheet::*write)(Writer&) const) {
    Writer part;
    (sheet.*write)(part);
    out_.replace(place, 0, part.text());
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
