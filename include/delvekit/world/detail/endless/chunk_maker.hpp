// Runs a generator for one chunk of an endless world, and makes the level ready for its seams.
#pragma once

#include <optional>
#include <vector>

#include <delvekit/generate.hpp>
#include <delvekit/world/chunk_plan.hpp>
#include <delvekit/world/detail/reach.hpp>
#include <delvekit/world/detail/retry.hpp>

#include "chunk_gates.hpp"
#include "maze_crop.hpp"
#include "overlap.hpp"

namespace delvekit::detail {

/// A chunk as it is before its seams are opened.
struct RawChunk {
  explicit RawChunk(Arena arena) noexcept
      : tiles(arena), layout(arena), rim(arena), outer_lines(arena) {}

  /// Which chunk this is, once it is made.
  ChunkIndex index = no_chunk;
  /// The chunk and its level; see `tiles_of`.
  Buffer<Tile> tiles;
  Layout layout;
  /// What the seams need of a stitched chunk, and of an overlapped one.
  Buffer<RimCell> rim;
  OuterLines outer_lines;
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

/// It keeps its memory from one chunk to the next.
template <Algorithm A>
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
    Context context{.no_locks = no_endless_locks};
    Canvas level(tiles_of(plan_, chunk, area.origin()), area.size(), rng, layout, nullptr,
                 &context);
    if (Problem problem = carve(level)) return problem;

    const bool wide = plan_.margin == 0 && layout.structure.kind == LevelKind::maze &&
                      !keeps_to_cells(level, layout);
    // A chunk has other ways in than those that these were placed for.
    for (const std::optional<Point> opening : {layout.entrance, layout.exit}) {
      if (opening && wide) level.set(*opening, Tile::wall);
    }
    layout.entrance = layout.exit = std::nullopt;
    layout.locks.clear();
    layout.keys.clear();
    layout.shortcuts.clear();
    layout.outside.clear();
    for (Rect& kept : layout.kept) kept = kept.intersection(bounds_of(level));
    if (plan_.seams != Seams::gated) {
      layout.kept.clear();
      layout.prefabs.clear();
    }
    shift_layout(layout, area.origin());

    Canvas square(tiles_of(plan_, chunk, {}), {plan_.size, plan_.size}, rng, layout);
    if (plan_.seams == Seams::stitched) {
      if (!cropper_.crop(square, plan_.loops, chunk.rim)) crop_whole(square, chunk.rim);
      layout.start = {plan_.size / 2 + 1, plan_.size / 2 + 1};
      std::erase_if(layout.markers, [&](const auto& it) { return !square.size().contains(it.at); });
    } else if (plan_.seams == Seams::overlapped) {
      // The overlap nearly always joins the chunks. The gates make it certain.
      place_gates(index, 1, area.width, plan_.margin / 2);
      reach(level, gates_, {.roughness = 0.7});
      layout.start = gates_[1];  // the east one, which is clear of the neighbours
      chunk.outer_lines.read(level, plan_.margin);
    } else {
      Canvas& whole = plan_.margin > 0 ? square : level;
      place_gates(index, plan_.loops ? larger(1, plan_.size / gate_spacing) : 1, whole.width(), 0);
      if (context.widen != nullptr && layout.structure.body > 1) {
        open_gates_for_body(whole, gates_, context);
      } else {
        wide ? open_wide_gates(whole, gates_) : open_gates(whole, gates_);
      }
      mend_after_digging(whole, context.mend, gates_);
    }
    chunk.index = index;
    return std::nullopt;
  }

 private:
  static constexpr int gate_spacing = 64;

  /// If all its tries fail, the chunk gets the level that the world was planned by. Only a
  /// generator that does not go by its seed can fail at that too.
  Problem carve(Canvas& level) const {
    if (!carve_until_made(generator_, level)) return std::nullopt;
    clear(level);
    level.rng() = sample_rng;
    return carve_until_made(generator_, level);
  }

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
  MazeCropper cropper_;
};

}  // namespace delvekit::detail
