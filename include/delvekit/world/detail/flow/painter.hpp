// Draws an arrangement as tiles, and lists its rooms and prefabs.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <utility>

#include <delvekit/dungeons/detail/room_builder.hpp>
#include <delvekit/world/detail/shapes/prefab_finisher.hpp>

#include "shape_fitter.hpp"

namespace delvekit::detail {

template <AnyCanvas C>
class FlowPainter {
 public:
  FlowPainter(C& canvas, const FlowGraph& flow, const WayEnds& graph, const Arrangement& plan)
      : canvas_(canvas),
        level_(canvas.layout()),
        flow_(flow),
        graph_(graph),
        plan_(plan),
        scale_{flow.width},
        builder_(canvas),
        fitter_(flow.width, canvas.arena()),
        shapes_(flow.shapes, canvas.rng(), canvas.arena()),
        entries_(canvas.arena()),
        doors_(2 * graph.ways(), canvas.arena()),
        prefabs_(canvas.arena()) {}

  /// On a floor, `stairs` is where the start and the goal should be.
  void run(int goal, std::optional<std::array<Point, 2>> stairs) {
    level_.structure = {.kind = LevelKind::rooms, .body = flow_.width, .exact = true};
    level_.rooms.reserve(flow_.rooms.size());
    canvas_.phase("rooms");
    for (int room = 0; room < graph_.rooms(); ++room) {
      std::optional<Point> held = room_in(flow_, room).options.at;
      if (!held && stairs && (room == 0 || room == goal)) held = (*stairs)[room == 0 ? 0 : 1];
      plan_.footprints[room].prefab.prefab != nullptr ? draw_prefab(room) : draw_shape(room, held);
      canvas_.step();
    }
    canvas_.phase("ways");
    for (int way = 0; way < graph_.ways(); ++way) {
      dig(way);
      hang_doors(way);
      canvas_.step();
    }
    if (!prefabs_.empty()) finish_prefabs();
    for (int room = 0; room < graph_.rooms(); ++room)
      room_at(room).role = room_in(flow_, room).name;
    // The survey keeps only the wide doors that are listed.
    for (const Rect door : doors_) {
      if (flow_.width > 1) for_each_point(door, [&](Point p) { level_.doors.push_back({p}); });
    }
  }

  /// For each end of a way.
  [[nodiscard]] Slice<const Rect> doors() const noexcept { return doors_; }

 private:
  Room& room_at(int room) const noexcept { return level_.rooms[static_cast<std::size_t>(room)]; }
  [[nodiscard]] Rect tiles_of(Point cell) const noexcept {
    return scale_.tiles_of({cell.x, cell.y, 1, 1});
  }

  [[nodiscard]] Entry entry_of(int end) const noexcept {
    const Point inside = plan_.passages.from_end(end);
    const Point outside = plan_.passages.from_end(end, 1);
    return {tiles_of(inside).grown(1).intersection(moved_by(tiles_of(outside), inside - outside)),
            inside - outside};
  }

  void draw_shape(int room, std::optional<Point> held) {
    const Footprint& footprint = plan_.footprints[room];
    const Point corner = tiles_of(plan_.corners[room]).origin();
    const Rect floor{corner.x, corner.y, footprint.floor.width, footprint.floor.height};
    entries_.clear();
    for (const int end : graph_.at(room)) entries_.push_back(entry_of(end));
    const RoomOptions& options = room_in(flow_, room).options;
    std::optional<StampMaker> own;
    if (options.shapes) own.emplace(*options.shapes, canvas_.rng(), canvas_.arena());
    if (held && !floor.contains(*held)) held.reset();
    const ShapeFitter::Request request{
        floor, smaller(SideRange(options, flow_.width).least, smaller(floor.width, floor.height)),
        footprint.drawn, held};
    if (const std::optional<Point> origin = fitter_.fit(own ? *own : shapes_, request, entries_)) {
      builder_.build(fitter_.stamp(), *origin);
    } else {
      canvas_.fill(floor, Tile::floor);
      level_.rooms.push_back({floor});
    }
    const Entry* entry = entries_.begin();
    for (const int end : graph_.at(room)) {
      canvas_.fill(bounding(entry->threshold, entry->door), Tile::corridor);
      doors_[end] = entry++->door;
    }
  }

  /// Its room is only a placeholder until `finish_prefabs`.
  void draw_prefab(int room) {
    const Footprint& footprint = plan_.footprints[room];
    const Point corner = tiles_of(plan_.corners[room]).origin();
    PlacedPrefab placed = plan_.prefab_on_map(room, scale_);
    placed.plan = &no_plan_;
    placed.for_each_tile([&](Point drawn, Point p) {
      if (const Tile tile = placed.prefab->tiles().get(drawn); tile != Tile::wall)
        canvas_.set(p, tile);
    });
    wall_up_doors(placed);
    PrefabDoors finder(*placed.prefab, scale_, canvas_.arena());
    placed.heart = finder.chambers().heart();
    for (const PrefabDoor& door : finder.list(footprint)) {
      for (const int end : graph_.at(room)) {
        const Entry entry = entry_of(end);
        if (entry.inward != offset(opposite(door.side)) ||
            plan_.corners[room] + footprint.cell_at(door.side, door.lane) !=
                plan_.passages.from_end(end))
          continue;
        for (const Rect part :
             {moved_by(door.stub, corner), moved_by(door.jog, corner), entry.threshold})
          canvas_.fill(part, Tile::corridor);
        doors_[end] = moved_by(door.door, corner);
      }
    }
    prefabs_.push_back(placed);
    level_.prefabs.push_back({.bounds = placed.bounds(),
                              .name = placed.prefab->name(),
                              .plan = room,
                              .entry = placed.entry,
                              .turns = placed.turns,
                              .mirrored = placed.mirrored,
                              .room = room});
    level_.rooms.emplace_back();
  }

  void wall_up_doors(const PlacedPrefab& placed) {
    for (const Point door : placed.prefab->doors()) canvas_.set(placed.on_map(door), Tile::wall);
  }

  /// From the wall of one room's cells to that of the other's.
  void dig(int way) {
    const Slice<const Point> cells = plan_.passages[way];
    for (std::size_t i = 2; i + 1 < cells.size(); ++i)
      canvas_.fill(bounding(tiles_of(cells[i - 1]), tiles_of(cells[i])), Tile::corridor);
    if (cells.size() == 3) canvas_.fill(tiles_of(cells[1]), Tile::corridor);
  }

  /// A very short passage has only the first. A secret one keeps both, unless they would touch.
  void hang_doors(int way) {
    const WayKind kind = way_in(flow_, way).kind;
    const Tile door = kind == WayKind::open
                          ? Tile::corridor
                          : (kind == WayKind::secret ? Tile::secret_door : Tile::door);
    const Rect first = doors_[2 * way];
    const Rect second = doors_[2 * way + 1];
    canvas_.fill(second, first.grown(kind == WayKind::secret ? 1 : 2).overlaps(second)
                             ? Tile::corridor
                             : door);
    canvas_.fill(first, door);
  }

  void finish_prefabs() {
    // A prefab's room reaches as far as a door.
    for (const Rect door : doors_) canvas_.fill(door, Tile::door);
    const Point any_door = doors_.empty() ? Point{} : doors_[0].origin();
    level_.start = doors_.empty() ? first_floor_of(prefabs_[0]) : any_door;
    const TileUses nothing_free({}, canvas_.arena());
    PrefabFinisher<C>(canvas_, nothing_free).run(prefabs_);
    for (std::size_t i = 0; i < prefabs_.size(); ++i) {
      const PlacedPrefab& placed = prefabs_[i];
      PrefabSite& site = level_.prefabs[i];
      if (placed.drawing().is_box) {
        room_at(site.plan).bounds = site.bounds.grown(-1);
      } else {
        std::swap(room_at(site.plan), room_at(site.room));
      }
      site.room = site.plan;
      wall_up_doors(placed);
      for (const Marker& marker : placed.prefab->markers())
        level_.markers.push_back({marker.name, placed.on_map(marker.at)});
      list_parts(
          site.bounds, [&](Point p) { return placed.prefab->contains(placed.in_drawing(p)); },
          level_.kept);
    }
    tidy_rooms(level_);
    for (int way = 0; way < graph_.ways(); ++way) hang_doors(way);
  }

  Point first_floor_of(const PlacedPrefab& placed) const {
    if (placed.heart) return placed.on_map(*placed.heart);
    const Regions pieces = regions(placed.prefab->tiles(), ground_tiles, canvas_.arena());
    return placed.on_map(pieces[pieces.largest()].first);
  }

  C& canvas_;
  Layout& level_;
  const FlowGraph& flow_;
  const WayEnds& graph_;
  const Arrangement& plan_;
  CellScale scale_;
  RoomBuilder<C> builder_;
  ShapeFitter fitter_;
  StampMaker shapes_;
  Buffer<Entry> entries_;
  Buffer<Rect> doors_;
  Buffer<PlacedPrefab> prefabs_;
  const PrefabPlan no_plan_;
};

}  // namespace delvekit::detail
