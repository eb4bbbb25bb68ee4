// How long the walk is between two tiles that lie close together, for many such pairs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/query/detail/flood.hpp>

namespace delvekit::detail {

/// Measures by a flood from each end. What the floods saw is kept, and bounds the pairs nearby.
class Detours {
 public:
  /// At most `openings` tiles will be given to `open`.
  Detours(const Canvas& canvas, std::int64_t openings)
      : flood_(canvas.arena()),
        unflooded_(canvas.arena()),
        notes_(canvas.arena()),
        lengths_(canvas.arena()),
        reached_(canvas.arena()),
        steps_(canvas.arena()) {
    flood_.load(canvas, bounds_of(canvas), walkable);
    unflooded_.load(canvas, bounds_of(canvas), walkable);
    notes_.resize(flood_.limit());
    notes_.fill_bytes(0);
    const auto open_now = static_cast<std::int64_t>(flood_.count_open());
    reached_.resize(smaller(open_now + openings, canvas.size().area()) + 4);
    steps_.resize(reached_.size());
    lengths_.push_back(0);
  }

  /// How many tiles `measure` has visited in all.
  [[nodiscard]] std::uint64_t work() const noexcept { return work_; }

  /// The steps on the shortest walk. It gives up when floods of `limit` tiles each have not met,
  /// but only once the walk is sure to be longer than `enough`.
  std::optional<int> measure(Point from, Point to, std::size_t limit, std::int64_t enough) {
    const auto first = static_cast<std::uint32_t>(2 * lengths_.size());
    lengths_.push_back(unknown);
    notes_[flood_.index_of(to)] = {first + 1, 0};
    const int radius = explore(from, first, limit, enough / 2);
    if (lengths_.back() == unknown) explore(to, first + 1, limit, enough - radius);
    return lengths_.back() == unknown ? std::nullopt : std::optional(lengths_.back());
  }

  /// Lets walks cross a tile that was solid.
  void open(Point p) noexcept {
    flood_.reopen(flood_.index_of(p));
    unflooded_.reopen(flood_.index_of(p));
  }

  /// A short cut now joins these tiles. If they were measured, that bounds the walks through it.
  void shorten(Point from, Point to, int steps) noexcept {
    const Note a = notes_[flood_.index_of(from)];
    const Note b = notes_[flood_.index_of(to)];
    if ((a.flood ^ b.flood) == 1 && a.steps + b.steps == 0) lengths_[a.flood / 2] = steps;
  }

  /// The steps on some walk, if one measurement was the last to reach both tiles; or else a great
  /// many.
  [[nodiscard]] std::int64_t recall(Point from, Point to) const noexcept {
    const Note a = notes_[flood_.index_of(from)];
    const Note b = notes_[flood_.index_of(to)];
    if (a.flood == 0 || a.flood / 2 != b.flood / 2) return unknown;
    return std::int64_t{a.steps} + b.steps + (a.flood == b.flood ? 0 : lengths_[a.flood / 2]);
  }

 private:
  static constexpr int unknown = 0x7FFFFFFF;

  /// Measurement n has the floods 2n and 2n + 1.
  struct Note {
    std::uint32_t flood;
    int steps;
  };

  /// Floods until it meets its twin's tiles, or has passed the limit and gone far enough. It opens
  /// its tiles again, and returns how far it went.
  int explore(Point from, std::uint32_t number, std::size_t limit, std::int64_t enough) {
    using Index = Flood::Index;
    Index* const tiles = reached_.data();
    Note* const notes = notes_.data();
    int length = unknown;
    Index* const steps = steps_.data();
    Index visited = 0;
    flood_.close(tiles[0] = flood_.index_of(from));
    steps[0] = 0;
    const Index listed = flood_.list(tiles, 1, [&](Index tile, Index place, Index end) {
      visited = place;
      const Index here = steps[place];
      // It stops only at the end of a wave.
      if (place > limit && here != steps[place - 1] && (length != unknown || here > enough))
          [[unlikely]]
        return false;
      Note& note = notes[tile];
      if (note.flood == (number ^ 1)) [[unlikely]] {
        length = static_cast<int>(here) + note.steps;
        limit = 0;
      }
      note = {number, static_cast<int>(here)};
      set_four(steps + end, here + 1);
      ++visited;
      return true;
    });
    // After a flood of much of the map, to copy all of it is quicker.
    if (listed > flood_.limit() / 32) {
      flood_.reopen_as(unflooded_);
    } else {
      flood_.reopen({tiles, listed});
    }
    lengths_.back() = length;
    work_ += visited;
    return static_cast<int>(steps[visited - 1]);
  }

  Flood flood_;
  Flood unflooded_;
  Buffer<Note> notes_;
  /// For each measurement, the steps between its two tiles.
  Buffer<int> lengths_;
  /// The tiles of the last flood, and the steps to each.
  Buffer<Flood::Index> reached_;
  Buffer<Flood::Index> steps_;
  std::uint64_t work_ = 0;
};

}  // namespace delvekit::detail
