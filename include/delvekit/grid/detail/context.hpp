// What the wrappers round an algorithm ask of it, and what it tells them back.
#pragma once

#include <cstdint>
#include <optional>

#include <delvekit/core/geometry.hpp>
#include <delvekit/core/slice.hpp>
#include <delvekit/core/structure.hpp>

namespace delvekit {

class TileUses;
template <bool Watched>
class BasicCanvas;

namespace detail {

class FirstStep;
class Shaper;

/// What a level needs after more has been dug in it.
struct Mend {
  /// Each does all that the one before does.
  enum class Scope : std::uint8_t { nothing, tiles, tiles_and_roles };

  Scope scope = Scope::nothing;
  void (*run)(BasicCanvas<false>& level) = nullptr;

  /// So that it serves the other too.
  void include(const Mend& other) noexcept {
    if (other.scope > scope) *this = other;
  }
};

/// What the steps so far were asked for, whatever they happened to leave. A refusal that goes by
/// this, and not by the level, does not depend on the seed.
struct Past {
  /// The `passage` of a level that is no maze.
  static constexpr int any_width = 1024;

  /// How wide a maze's passages were generated, or 0 while the level still shows that.
  int passage = 0;
  bool has_locks = false;

  [[nodiscard]] int passage_of(const Structure& level) const noexcept {
    if (passage != 0) return passage;
    return level.kind == LevelKind::maze ? level.passage : any_width;
  }
};

/// It travels with the canvas and not with the algorithm's type. So it reaches a Recipe or a
/// Patchwork behind any generator that hands its canvas on, such as one chosen at run time.
struct Context {
  /// Runs the first step of a recipe, for a wrapper that has work to do before the passes.
  FirstStep* first_step = nullptr;
  /// The planned places of a floor's stairs, which a mask may have moved them from.
  Point planned_up{-1, -1};
  Point planned_down{-1, -1};
  /// The floor's number.
  std::optional<int> depth{};

  /// An area that the generator may share out among others. Whoever changes the level afterwards
  /// withdraws it, and a generator that takes it up sets `shared_out`.
  const TileUses* area = nullptr;
  Shaper* shaper = nullptr;
  bool shared_out = false;

  /// The area that the level will be cut to, and where the canvas lies in it. A generator that
  /// keeps to its free tiles loses nothing by the cut.
  const TileUses* cut_to = nullptr;
  Point cut_origin{};
  /// Where the level should start, as prefabs were placed by that. A generator that sees to it
  /// clears this, and otherwise the wrapper moves the start.
  std::optional<Point> start_near{};
  /// Set by a pass whose work digging would spoil. A wrapper that digs calls it afterwards.
  Mend mend{};

  /// If set, why the wrapper cannot keep locks.
  const char* no_locks = nullptr;
  /// Whether the wrapper will try another level if this one fails. Locks then holds out for one
  /// with doors enough, and places no wide lock for want of them.
  bool will_retry = false;
  /// Whether the wrapper has other levels to choose from, so that a failure may stand.
  bool has_others = false;
  /// Set by a pass that found no place in this level, as it may in the next.
  bool was_unlucky = false;

  /// It begins again with each try at a level.
  Past past{};
  /// Which openings a maze chose as ends of its longest walk, and was not given.
  bool chose_entrance = false;
  bool chose_exit = false;
  /// Left by WideWays, for a wrapper that has more places for the body to reach.
  void (*widen)(const BasicCanvas<false>& canvas, Slice<const Rect> squares) = nullptr;
};

}  // namespace detail

}  // namespace delvekit
