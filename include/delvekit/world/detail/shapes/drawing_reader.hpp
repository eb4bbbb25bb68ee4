// Reads a prefab's text, whose rows may start and end anywhere.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <delvekit/io/text.hpp>

#include "drawing.hpp"

namespace delvekit::detail {

/// It fills in the tiles, the blanks, the markers, the rolls and every '?'.
class DrawingReader {
 public:
  DrawingReader(Drawing& drawing, std::span<const Glyph> glyphs, const Legend& legend) noexcept
      : drawing_(drawing), glyphs_(glyphs), legend_(legend), reader_(legend) {}

  Problem read(std::string_view text, Arena arena) {
    if (Problem problem = validate_glyphs()) return problem;
    if (Problem problem = validate_text(text)) return problem;
    if (Problem problem = measure(text)) return problem;
    drawing_.tiles = Grid(size_.width, size_.height, arena);
    drawing_.parts.assign(static_cast<std::size_t>(size_.area()), Part::blank);
    TextRows rows(text, reader_.padding());
    for (int y = 0; y < size_.height; ++y) {
      if (Problem problem = read_row(rows.next(), y)) return problem;
    }
    if (!drawing_.rolls.empty()) drawing_.glyphs.assign(glyphs_.begin(), glyphs_.end());
    fill_enclosed_blanks(arena);
    return std::nullopt;
  }

 private:
  using Part = Drawing::Part;

  [[nodiscard]] Problem validate_glyphs() const noexcept {
    for (const Glyph& glyph : glyphs_) {
      const Error who("the glyph '", std::string_view(&glyph.character, 1), "'");
      const bool has_door = is_door(glyph.tile) || is_door(glyph.otherwise);
      Requirements all(who.what());
      all.chance("chance", glyph.chance)
          .that(glyph.chance == 1 || !has_door,
                "a door cannot be there by chance; draw '?' on the edge for that");
      if (Problem problem = all.problem()) return problem;
    }
    return std::nullopt;
  }

  /// The indent that all rows share is no part of the drawing.
  Problem measure(std::string_view text) noexcept {
    TextRows rows(text, reader_.padding());
    std::size_t right = 0;
    for (TextRows::Row row = rows.next(); !row.text.empty(); row = rows.next(), ++size_.height) {
      std::size_t end = row.indent;
      for (; !row.text.empty(); ++end) row.text.remove_prefix(first_character(row.text).size());
      indent_ = smaller(indent_, row.indent);
      right = larger(right, end);
    }
    if (size_.height == 0) return Error("line 1, column 1: the text has no rows");
    size_.width = static_cast<int>(right - indent_);
    return validate_size(size_);
  }

  Problem read_row(TextRows::Row row, int y) {
    // A tab in the rest of the indent has no known width, and so is read, and refused.
    const std::size_t spaces = row.indent - indent_;
    std::string_view rest(row.text.data() - spaces, row.text.size() + spaces);
    for (std::size_t x = 0; !rest.empty(); ++x) {
      const std::string_view character = first_character(rest);
      rest.remove_prefix(character.size());
      if (read_tile({static_cast<int>(x), y}, character)) continue;
      if (character == "\t") {
        return Error("line ", row.line, ", column ", indent_ + x + 1,
                     ": a tab has no known width; line the rows up with spaces");
      }
      return Error(unknown_character(row.line, indent_ + x + 1, character, legend_).what(),
                   "; to make it a marker, name it among the glyphs");
    }
    return std::nullopt;
  }

  /// False if the character means nothing.
  bool read_tile(Point p, std::string_view character) {
    for (std::size_t i = 0; i < glyphs_.size(); ++i) {
      if (character != std::string_view(&glyphs_[i].character, 1)) continue;
      put_glyph(p, i);
      return true;
    }
    Tile tile = reader_(character);
    if (character == "?" && (tile == no_tile || tile == Tile::wall)) {
      tile = Tile::wall;
      drawing_.spots.push_back(p);
    }
    // Text that was copied from a web page has no-break spaces.
    if (tile == no_tile) return character == " " || character == "\xC2\xA0";
    put(p, tile, Part::plain);
    return true;
  }

  void put_glyph(Point p, std::size_t index) {
    const Glyph& glyph = glyphs_[index];
    const Tile tile = known(glyph.tile);
    if (glyph.chance == 1) {
      if (!glyph.name.empty()) drawing_.markers.push_back({glyph.name, p});
      return put(p, tile, Part::plain);
    }
    drawing_.rolls.push_back({p, index});
    const Tile worst = is_walkable(tile) ? known(glyph.otherwise) : tile;
    put(p, worst, is_walkable(worst) ? Part::plain : Part::by_chance);
  }

  void put(Point p, Tile tile, Part part) {
    drawing_.tiles.set(p, tile);
    drawing_.parts[drawing_.index_of(p)] = part;
  }

  /// The level could never get to a space that the drawing surrounds, so that is rock.
  void fill_enclosed_blanks(Arena arena) {
    const Rect all = bounds_of(drawing_.tiles);
    const auto is_blank = [&](Point p) { return drawing_.is_blank(p); };
    if (all_tiles(all.grown(-1), [&](Point p) { return !is_blank(p); })) return;
    const Regions blanks = regions(drawing_.tiles, is_blank, arena);
    for_each_point(all, [&](Point p) {
      if (is_blank(p) && all.grown(-1).contains(blanks[blanks.at(p)].bounds))
        put(p, Tile::wall, Part::plain);
    });
  }

  Drawing& drawing_;
  std::span<const Glyph> glyphs_;
  const Legend& legend_;
  LegendReader reader_;
  Size size_;
  std::size_t indent_ = SIZE_MAX;
};

}  // namespace delvekit::detail
