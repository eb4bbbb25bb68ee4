// What kind of level a generator has made. Passes and wrappers go by this, and do not guess.
#pragma once

#include <cstdint>
#include <string_view>

namespace delvekit {

/// The families of level that passes and wrappers treat differently.
enum class LevelKind : std::uint8_t {
  unknown,  ///< the generator did not say, so the tiles decide
  maze,     ///< cells on a lattice, with passages between them. It may hold prefabs
  cave,     ///< open ground of any shape
  rooms,    ///< rooms, and the ways between them
};

/// The enumerator's own name, as files spell it.
constexpr std::string_view name_of(LevelKind kind) noexcept {
  switch (kind) {
    case LevelKind::maze:
      return "maze";
    case LevelKind::cave:
      return "cave";
    case LevelKind::rooms:
      return "rooms";
    default:
      return "unknown";
  }
}

/// A generator declares it in `Layout::structure`, and passes keep it true.
///
///     #######     o  a cell, `passage` tiles square
///     #o.o#o#     .  a passage between two cells, `wall` tiles long
///     #.#x#.#     x  a post, where four cells meet
struct Structure {
  LevelKind kind = LevelKind::unknown;
  /// How wide a maze's cells are, and how thick its walls. Scaled makes them more than 1.
  int passage = 1;
  int wall = 1;
  /// Whether a maze has more than one way between some two places.
  bool loops = false;
  /// Whether every cell is open. A dungeon says so if its corridors fill all that its rooms leave.
  bool every_cell = false;
  /// How many posts of a maze are open: in its prefabs, and where its mask is too thin for a cell.
  /// A level with more than this is no longer a maze.
  int open_posts = 0;
  /// The side of the body that WideWays has made way for. Locks puts keys within its reach.
  int body = 1;
  /// Whether the room graph is the designer's, as a Flow's is. Room i then stays room i with its
  /// role, and no pass adds a way, takes one away or changes its kind. A game may clear this.
  bool exact = false;

  /// What the twelve maze generators make.
  static constexpr Structure perfect_maze() noexcept {
    return {.kind = LevelKind::maze, .every_cell = true};
  }

  /// The steps from one cell to the next.
  [[nodiscard]] constexpr int pitch() const noexcept { return passage + wall; }

  friend constexpr bool operator==(const Structure&, const Structure&) = default;
};

}  // namespace delvekit
