// Runs a generator for one chunk of an endless world, and makes the level ready for its seams.
#pragma once

#include <optional>
#include <vector>

#include <delvekit/generate.hpp>
#include <delvekit/world/chunk_plan.hpp>
#include <delvekit/world/detail/reach.hpp>
#include <delvekit/world/detail/retry.hpp>

#include "maze_crop.hpp"
#include "overlap.hpp"

namespace delvekit::detail {

/// A chunk as it is before its seams are opened.
struct RawChunk {
  explicit RawChunk(Arena arena) noexcept
      : tiles(arena), layout(arena), rim(arena), fringe(arena) {}

  /// Which chunk this is, once it is made.
  ChunkIndex index = no_chunk;
  /// The chunk and its level; see `tiles_of`.
  Buffer<Tile> tiles;
  Layout layout;
  /// What the seams need of a stitched chunk, and of an overlapped one.
  Buffer<RimCell> rim;
  Fringe fringe;
};

/// The tiles that hold both a chunk and its level, counted from the chunk's corner.
inline Rect draft_of(const ChunkPlan& plan) noexcept {
  const Rect chunk{0, 0, plan.size, plan.size};
  return chunk.contains(plan.level()) ? chunk : plan.level();
}

/// The tiles of a chunk from this point on.
inline TileMemory<Tile> tiles_of(const ChunkPlan& plan, RawChunk& chunk, Point from) noexcept {
  const Rect draft = draft_of(plan);
  return {chunk.tiles.data() + (from.y - draft.y) * draft.width + from.x - draft.x, draft.width};
}

/// Moves every point that a chunk's layout keeps.
inline void shift_layout(Layout& layout, Point shift) noexcept {
  const auto move = [=](Rect& area) {
    area = {area.x + shift.x, area.y + shift.y, area.width, area.height};
  };
  layout.start = layout.start + shift;
  for (auto& room : layout.rooms) move(room.bounds);
  for (auto& partition : layout.partitions) move(partition.bounds);
  for (auto& area : layout.kept) move(area);
  for (auto& door : layout.doors) door.at = door.at + shift;
  for (auto& marker : layout.markers) marker.at = marker.at + shift;
}

/// It keeps its memory from one chunk to the next.
template <Algorithm A, AnyCanvas C = Canvas>
class ChunkMaker {
 public:
  ChunkMaker(const ChunkPlan& plan, const A& generator, Arena arena)
      : plan_(plan), generator_(generator), gates_(arena), cropper_(arena) {}

  /// Makes the chunk in this place, unless it is there already.
  Problem make(ChunkIndex index, RawChunk& chunk) {
    if (chunk.index == index) return std::nullopt;
    chunk.index = no_chunk;
    chunk.tiles.resize(draft_of(plan_).area());
    chunk.tiles.fill_bytes(0);
    Layout& layout = chunk.layout = Layout(gates_.arena());
    Rng rng = plan_.rng_of(index);
    const Rect area = plan_.level();
    C level(tiles_of(plan_, chunk, area.origin()), area.size(), rng, layout);
    if (Problem problem = carve_until_made(generator_, level)) return problem;
    shift_layout(layout, area.origin());
    // A chunk has other ways in than those that these were placed for.
    layout.entrance = layout.exit = std::nullopt;
    layout.locks.clear();
    layout.keys.clear();
    layout.outside.clear();
    if (plan_.seams != Seams::gated) layout.kept.clear();

    C square(tiles_of(plan_, chunk, {}), {plan_.size, plan_.size}, rng, layout);
    if (plan_.seams == Seams::stitched) {
      if (!cropper_.crop(square, plan_.loops, chunk.rim)) {
        return Error(
            "Endless: only some of this generator's levels are mazes; set gated to join it");
      }
      layout.start = {plan_.size / 2 + 1, plan_.size / 2 + 1};
      std::erase_if(layout.markers, [&](const auto& it) { return !square.size().contains(it.at); });
    } else if (plan_.seams == Seams::overlapped) {
      // The overlap nearly always joins the chunks. The gates make it certain.
      place_gates(index, 1, area.width, plan_.margin / 2);
      reach(level, gates_, {.roughness = 0.7});
      layout.start = gates_[1];  // the east one, which is clear of the neighbours
      chunk.fringe.read(level, plan_.margin);
    } else {
      C& whole = plan_.margin > 0 ? square : level;
      place_gates(index, plan_.loops ? larger(1, plan_.size / gate_spacing) : 1, whole.width(), 0);
      if (reach(whole, gates_)) {
        layout.kept.clear();  // the world must be one region
        reach(whole, gates_);
      }
    }
    chunk.index = index;
    return std::nullopt;
  }

 private:
  static constexpr int gate_spacing = 64;

  /// Lists the tiles, `depth` inside a square, that meet a neighbour's: one in each of `count`
  /// stretches of each side. They are in line with a maze's cells.
  void place_gates(ChunkIndex index, int count, int square, int depth) {
    const int clearance = 2 + depth;
    const int cells = plan_.size / 2 / count;
    gates_.clear();
    for (const Direction side : directions) {
      const Seam seam(index, side);
      if (!plan_.joins(seam)) continue;
      Rng rng = plan_.rng_of(seam);
      for (int i = 0; i < count; ++i) {
        const int cell = i * cells + rng.between(clearance, cells - 2 - clearance);
        gates_.push_back(on_side(side, square, 2 * cell + 1, depth));
      }
    }
  }

  const ChunkPlan& plan_;
  const A& generator_;
  Buffer<Point> gates_;
  MazeCropper<C> cropper_;
};

}  // namespace delvekit::detail
