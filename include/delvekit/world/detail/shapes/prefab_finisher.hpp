// Completes the prefabs of a level that is otherwise made.
//
// Until now their secret doors, sealed floor and tiles of chance were solid. So the level was
// joined up without them, and needs none of them.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/grid/canvas.hpp>

#include "area.hpp"
#include "prefab_rooms.hpp"

namespace delvekit::detail {

template <AnyCanvas C>
class PrefabFinisher {
 public:
  PrefabFinisher(C& canvas, const TileUses& area) noexcept : canvas_(canvas), area_(area) {}

  /// The prefabs are in the order of the layout's, which has its start.
  void run(Slice<const PlacedPrefab> prefabs) {
    bool any_sealed = false;
    for (const PlacedPrefab& one : prefabs) {
      if (one.drawing().has_hidden) reveal(one);
      if (!one.drawing().rolls.empty()) roll(one);
      any_sealed |= one.drawing().has_sealed;
    }
    Layout& level = canvas_.layout();
    Regions pieces(canvas_.arena());
    if (any_sealed) pieces.compute(canvas_);
    const int main = any_sealed ? pieces.at(level.start) : no_region;
    const Canvas plain = canvas_.unwatched();
    bool any_open = false;
    for (std::size_t i = 0; i < prefabs.size(); ++i) {
      const PlacedPrefab& one = prefabs[i];
      if (one.drawing().is_box) continue;
      PrefabSite& site = level.prefabs[i];
      const bool sealed = one.drawing().has_sealed;
      site.islands = sealed ? 1 : 0;  // for the survey to count
      const std::size_t before = level.rooms.size();
      PrefabRooms rooms(plain, one, [&](Point p) { return !sealed || pieces.at(p) == main; });
      site.room = rooms.add();
      if (site.room != no_room) level.rooms[before].role = one.plan->role;
      if (one.drawing().is_open) rooms.trim_neighbours(before);
      any_open |= one.drawing().is_open;
    }
    // A Flow still has placeholders among its rooms, and tidies them itself.
    if (any_open && !level.structure.exact) tidy_rooms(level);
  }

 private:
  using Part = Drawing::Part;

  void reveal(const PlacedPrefab& one) {
    one.for_each_tile([&](Point drawn, Point p) {
      if (one.drawing().part(drawn) == Part::hidden) canvas_.set(p, one.drawing().tiles.get(drawn));
    });
    // The generator could not see these doors, and may have hung one of its own beside them.
    for (const Point door : one.drawing().doors) {
      const Point at = one.on_map(door);
      for_each_point(Rect{at.x, at.y, 1, 1}.grown(1), [&](Point p) {
        if (is_free(area_, p) && is_door(canvas_.get(p))) canvas_.set(p, Tile::corridor);
      });
    }
    canvas_.step();
  }

  /// A tile that comes up walkable stays solid if it would be cut off.
  void roll(const PlacedPrefab& one) {
    const Drawing& drawing = one.drawing();
    const Arena arena = canvas_.arena();
    Grid rolled(drawing.tiles.width(), drawing.tiles.height(), arena);
    copy_rows(drawing.tiles, rolled.tile_memory());
    Buffer<bool> as_one(drawing.glyphs.size(), arena);
    for (std::size_t i = 0; i < as_one.size(); ++i)
      as_one[i] = drawing.glyphs[i].together && canvas_.rng().chance(drawing.glyphs[i].chance);
    Buffer<bool> won(arena);
    for (const auto& [at, index] : drawing.rolls) {
      const Glyph& glyph = drawing.glyphs[index];
      won.push_back(glyph.together ? as_one[index] : canvas_.rng().chance(glyph.chance));
      rolled.set(at, known(won.back() ? glyph.tile : glyph.otherwise));
    }

    const Regions pieces = regions(rolled, walkable, arena);
    Buffer<bool> is_joined(pieces.count(), arena);
    is_joined.fill_bytes(0);
    for_each_point(bounds_of(rolled), [&](Point p) {
      if (is_walkable(drawing.tiles.get(p))) is_joined[pieces.at(p)] = true;
    });
    for (std::size_t i = 0; i < won.size(); ++i) {
      const auto& [at, index] = drawing.rolls[i];
      if (is_walkable(rolled.get(at)) && !is_joined[pieces.at(at)]) continue;
      canvas_.set(one.on_map(at), rolled.get(at));
      const Name& name = drawing.glyphs[index].name;
      if (won[i] && !name.empty()) canvas_.layout().markers.push_back({name, one.on_map(at)});
    }
    canvas_.step();
  }

  C& canvas_;
  const TileUses& area_;
};

}  // namespace delvekit::detail
