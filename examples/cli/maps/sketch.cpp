#include "sketch.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <span>

#include <delvekit/io/text.hpp>
#include <delvekit/passes/survey.hpp>

namespace cli {
namespace {

using studio::Refusal;
using studio::text_of;

std::span<dk::Tile> cells_of(dk::Grid& grid) {
  return {grid.tile_memory().data, static_cast<std::size_t>(grid.size().area())};
}

}  // namespace

dk::Size limited_size(std::int64_t width, std::int64_t height, std::string_view unit) {
  const std::string size = std::to_string(width) + 'x' + std::to_string(height) + ' ';
  if (width < 1 || height < 1) throw Refusal("it has ", size, unit, ", and so is empty");
  if (width > most_cells / height) throw Refusal(size, unit, " are past the limit of 2^26");
  return {static_cast<int>(width), static_cast<int>(height)};
}

Sketch::Sketch(dk::Size size) : tiles_(size.width, size.height) {
  std::fill_n(cells_of(tiles_).begin(), size.area(), outside);
}

void Sketch::put(dk::Point p, const Meaning& meaning) {
  dk::Tile& tile = (*this)[p];
  tile = meaning.tile.value_or(tile == outside ? dk::Tile::floor : tile);
  for (const Spot& spot : meaning.spots) spots_.emplace_back(p, spot);
  if (!meaning.glyph.empty()) glyphs_.emplace_back(p, meaning.glyph);
  if (spots_.size() + glyphs_.size() > most_things) {
    throw Refusal("it is past the limit of 2^22 locks, keys and markers");
  }
}

void Sketch::account_for_outside(std::string_view word) {
  const std::span<dk::Tile> cells = cells_of(tiles_);
  const auto count = std::count(cells.begin(), cells.end(), outside);
  if (count == 0) return;
  const std::string cure = "--legend floor=" + std::string(word) + " opens them";
  if (std::none_of(cells.begin(), cells.end(), dk::is_walkable)) {
    throw Refusal("no tile is walkable, since ", word, " cells are outside the map; ", cure);
  }
  remarks.push_back(std::to_string(count) + ' ' + std::string(word) +
                    " cells are read as outside the map; " + cure);
}

std::optional<dk::Point> Sketch::start() const {
  for (const Spot::Type type : {Spot::Type::start, Spot::Type::entrance}) {
    for (const auto& [at, spot] : spots_) {
      if (spot.type == type) return at;
    }
  }
  return std::nullopt;
}

void Sketch::add_spots() {
  using enum Spot::Type;
  std::optional<dk::Point> first;
  std::map<int, int> kind_of_group;
  for (const auto& [at, spot] : spots_) {
    const auto what = [&spot = spot] { return words_for({.spots = {spot}}); };
    if (!dk::is_walkable(tiles_.get(at)) && (spot.type != marker || spot.name == "goal")) {
      throw Refusal("the ", what(), " at ", text_of(at), " is not on a walkable tile");
    }
    if (spot.type == lock) {
      if (spot.group != 0 &&
          kind_of_group.emplace(spot.group, spot.kind).first->second != spot.kind)
        throw Refusal("the ", what(), " at ", text_of(at), " is not of its group's kind");
      layout.locks.push_back({at, spot.kind, spot.group});
    } else if (spot.type == key) {
      layout.keys.push_back({at, spot.kind});
    } else if (spot.type == shortcut) {
      layout.shortcuts.push_back({at, spot.opens_from, spot.group});
      if (!dk::is_walkable(tiles_.get(layout.shortcuts.back().far_side())))
        throw Refusal("the ", what(), " at ", text_of(at),
                      " opens from a tile that is not walkable");
    } else if (spot.type == marker) {
      layout.markers.push_back({spot.name, at});
    } else {
      std::optional<dk::Point>& only =
          spot.type == start ? first : (spot.type == exit ? layout.exit : layout.entrance);
      if (only && *only != at) {
        throw Refusal("it has more than one ", what(), ", at ", text_of(*only), " and ",
                      text_of(at), "; --legend gives a symbol another meaning");
      }
      only = at;
    }
  }
}

studio::Level Sketch::to_level() && {
  const std::span<dk::Tile> cells = cells_of(tiles_);
  if (std::memchr(cells.data(), static_cast<int>(outside), cells.size()) != nullptr) {
    std::replace(cells.begin(), cells.end(), outside, dk::Tile::wall);
  }
  add_spots();
  studio::Level level{.grid = std::move(tiles_), .notes = std::move(notes)};
  if (spots_.empty() && layout.rooms.empty()) return level;
  const std::optional<studio::Ends> ends = studio::ends_of(level, start(), start());
  if (!ends) throw Refusal("it has markers, but no walkable tile to start on");
  layout.start = ends->from;
  // Listed doors may be wide. The survey takes away those in no wall, so it gets a copy.
  dk::Grid copy = level.grid;
  dk::detail::for_each_point(dk::bounds_of(copy), [&](dk::Point p) {
    if (dk::is_door(copy.get(p))) layout.doors.push_back({p});
  });
  dk::survey(copy, layout);
  level.layout = std::move(layout);
  return level;
}

std::string Sketch::to_prefab() {
  bool has_remarked = false;
  std::vector<dk::Mark> marks;
  dk::detail::for_each_point(dk::bounds_of(tiles_), [&](dk::Point p) {
    if ((*this)[p] == outside) marks.push_back({p, " "});
  });
  for (const auto& [at, glyph] : glyphs_) marks.push_back({at, glyph});
  for (const auto& [at, spot] : spots_) {
    if (spot.name.size() == 1) marks.push_back({at, spot.name});
    if (spot.name.size() == 1 || std::exchange(has_remarked, true)) continue;
    remarks.push_back("spots such as the " + words_for({.spots = {spot}}) + " at " + text_of(at) +
                      " are passed over; in a prefab, name each by one of the plan's glyphs");
  }
  return dk::to_text(tiles_, {}, marks);
}

}  // namespace cli
