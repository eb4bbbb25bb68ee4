// One tileset of a Tiled map, with what it says of its tiles: their kinds, which of them collide,
// and how its walls join.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include <delvekit/io/tileset.hpp>

#include "tiled_fields.hpp"

namespace delvekit::detail {

class TileSheet {
 public:
  /// A map counts tiles from 1, since 0 is empty, and goes on counting in each further tileset.
  TileSheet(Tileset tileset, std::string_view name, int first_gid)
      : tileset_(std::move(tileset)), name_(name), first_gid_(first_gid) {
    entries_.reserve(tile_kinds.size());
  }

  /// A tile that is added twice stays what it was the first time.
  void add(int id, Tile kind, TileMask joins = {}) {
    auto place = entries_.begin();
    while (place != entries_.end() && place->id < id) ++place;
    if (id == no_tile_id || (place != entries_.end() && place->id == id)) return;
    entries_.insert(place, {id, kind, joins});
    has_joins_ = has_joins_ || joins.bits != 0;
  }

  /// The 16 or 47 walls that join up.
  void add_walls(Slice<const int> ids) {
    has_corners_ = ids.size() == blob_masks.size();
    for (const std::uint8_t bits : blob_masks) {
      const TileMask mask{bits};
      // Of the masks that share one of 16 tiles, the first has no corners.
      add(wall_id(ids, mask), Tile::wall, mask);
    }
  }

  void write_xml(Writer& out) const {
    out(" <tileset");
    fields(xml_attributes(out));
    out(">\n");
    if (!tileset_.is_external()) {
      out("  <image source=\"", XmlText{tileset_.file}, "\" width=\"", tileset_.image.width,
          "\" height=\"", tileset_.image.height, "\"/>\n");
      for (const Entry& entry : entries_) xml_tile(out, entry);
      if (has_joins_) xml_wang_set(out);
    }
    out(" </tileset>\n");
  }

  void write_json(Writer& out) const {
    out(first_gid_ == 1 ? "{" : ",\n{");
    fields(json_members(out, ""));
    if (!tileset_.is_external()) {
      out(", \"image\": ", JsonText{tileset_.file}, ", \"imagewidth\": ", tileset_.image.width,
          ", \"imageheight\": ", tileset_.image.height, ", \"tiles\": ");
      out.json_array("", entries_, [&](const Entry& entry) { json_tile(out, entry); });
      if (has_joins_) json_wang_set(out);
    }
    out("}");
  }

 private:
  struct Entry {
    int id = 0;
    Tile kind{};
    TileMask joins;
  };

  void fields(auto field) const {
    field("firstgid", first_gid_);
    if (tileset_.is_external()) return field("source", tileset_.file);
    field("name", name_);
    field("tilewidth", tileset_.tile.width);
    field("tileheight", tileset_.tile.height);
    field("margin", tileset_.margin);
    field("spacing", tileset_.spacing);
    field("tilecount", tileset_.tiles().area());
    field("columns", tileset_.tiles().width);
  }

  // Most importers take a tile's collision shape. Phaser's users look for the property `collides`.

  void xml_tile(Writer& out, const Entry& entry) const {
    out("  <tile id=\"", entry.id, "\" type=\"", tile_names[kind_index(entry.kind)]);
    if (is_walkable(entry.kind)) {
      out("\"/>\n");
      return;
    }
    out("\">\n"
        "   <properties><property name=\"collides\" type=\"bool\" value=\"true\"/></properties>\n"
        "   <objectgroup draworder=\"index\"><object id=\"1\" x=\"0\" y=\"0\" width=\"",
        tileset_.tile.width, "\" height=\"", tileset_.tile.height,
        "\"/></objectgroup>\n  </tile>\n");
  }

  void json_tile(Writer& out, const Entry& entry) const {
    out("{\"id\": ", entry.id, ", \"type\": \"", tile_names[kind_index(entry.kind)], "\"");
    if (!is_walkable(entry.kind)) {
      out(R"(, "properties": [{"name": "collides", "type": "bool", "value": true}], )"
          R"("objectgroup": {"type": "objectgroup", "name": "", "draworder": "index")",
          shown_layer,
          R"(, "objects": [{"id": 1, "name": "", "type": "", "rotation": 0, "visible": true, )"
          R"("x": 0, "y": 0, "width": )",
          tileset_.tile.width, ", \"height\": ", tileset_.tile.height, "}]}");
    }
    out("}");
  }

  // With a Wang set, Tiled's terrain brush keeps the walls joined while a designer edits them.

  [[nodiscard]] std::string_view wang_type() const noexcept {
    return has_corners_ ? "mixed" : "edge";
  }

  static void wang_color_fields(auto field) {
    field("name", "wall");
    field("color", "#ff0000");
    field("tile", no_tile_id);
    field("probability", 1);
  }

  /// Tiled also goes clockwise from the north.
  static void wang_id(Writer& out, TileMask joins) {
    for (int bit = 0; bit < 8; ++bit) out(bit == 0 ? "" : ",", joins.bits >> bit & 1);
  }

  void xml_wang_set(Writer& out) const {
    out("  <wangsets>\n   <wangset name=\"walls\" type=\"", wang_type(),
        "\" tile=\"-1\">\n    <wangcolor");
    wang_color_fields(xml_attributes(out));
    out("/>\n");
    for (const Entry& entry : entries_) {
      if (entry.joins.bits == 0) continue;
      out("    <wangtile tileid=\"", entry.id, "\" wangid=\"");
      wang_id(out, entry.joins);
      out("\"/>\n");
    }
    out("   </wangset>\n  </wangsets>\n");
  }

  void json_wang_set(Writer& out) const {
    out(R"(, "wangsets": [{"name": "walls", "type": ")", wang_type(),
        R"(", "tile": -1, "colors": [{)");
    wang_color_fields(json_members(out, ""));
    const char* before = "}], \"wangtiles\": [\n";
    for (const Entry& entry : entries_) {
      if (entry.joins.bits == 0) continue;
      out(std::exchange(before, ",\n"), "  {\"tileid\": ", entry.id, ", \"wangid\": [");
      wang_id(out, entry.joins);
      out("]}");
    }
    out("\n]}]");
  }

  Tileset tileset_;
  std::string_view name_;
  int first_gid_;
  /// In the order of their ids.
  std::vector<Entry> entries_;
  bool has_joins_ = false;
  bool has_corners_ = false;
};

}  // namespace delvekit::detail
