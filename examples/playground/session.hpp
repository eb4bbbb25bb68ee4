// What the page is showing: a level, how it looks, and how far its growth has been played.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <studio/making.hpp>
#include <studio/style.hpp>

namespace playground {

namespace dk = delvekit;

// The page works on the browser's own thread, and a link may come from anyone. These limits, with
// the tops of the sliders, keep each request short.
inline constexpr int longest_side = 1001;
inline constexpr int longest_watched_side = 255;
inline constexpr int most_passes = 6;

struct Settings {
  dk::Plan plan{};
  std::uint64_t seed = 0;
  studio::Style style{};
  bool solution = false;

  /// From lines of "name=text", as docs/playground.md lists them. Throws what is wrong with them.
  static Settings read(std::string_view lines);

  [[nodiscard]] bool can_be_watched() const;
};

/// What lies under the pointer.
struct Probe {
  dk::Tile tile = dk::Tile::wall;
  /// Of the room that the tile is in.
  dk::Name role{};
  /// From the start of the level, or from the middle of a window.
  std::vector<dk::Point> path{};
  std::vector<dk::Point> sight{};
};

class Session {
 public:
  Session();

  /// Shows the finished level. If it throws, the last level stays.
  void make(Settings settings);
  /// Shows the level after this many steps of its growth, or all of them if it has fewer.
  void seek(int step);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const studio::Level& level() const { return level_; }
  /// Nothing until the first `seek` after each `make`.
  [[nodiscard]] const std::optional<dk::Replay>& replay() const { return replay_; }

  /// The level as far as it has grown.
  [[nodiscard]] dk::Image draw(int scale) const;
  [[nodiscard]] Probe probe(dk::Point p) const;
  /// The finished level.
  [[nodiscard]] std::string write(studio::Format format) const;
  [[nodiscard]] dk::Image picture() const;

 private:
  [[nodiscard]] bool growing() const { return replay_ && !replay_->done(); }
  studio::Level window_of(const Settings& settings);

  Settings settings_;
  studio::Level level_;
  std::optional<dk::Replay> replay_;
  /// The plan of the last endless world, which keeps its chunks for panning.
  dk::Plan world_;
};

}  // namespace playground
