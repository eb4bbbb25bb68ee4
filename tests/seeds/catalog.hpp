// Prints levels for the seed catalog: whole when small, as a hash when large.
#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>

#include <delvekit/core/layout.hpp>
#include <delvekit/core/random.hpp>
#include <delvekit/io/text.hpp>

namespace seeds {

namespace dk = delvekit;

struct Hash {
  template <class... Parts>
  void add(const Parts&... parts) {
    (add_one(parts), ...);
  }

  /// The tiles, and every member that a layout had in 1.0.
  void add_level(const dk::Grid& grid, const dk::Layout& level) {
    for (const char tile : dk::to_text(grid)) add(tile);
    add(level.start, level.entrance, level.exit);
    add_each(level.rooms, [&](const dk::Room& it) { add(it.bounds); });
    add_each(level.doors, [&](const dk::Door& it) {
      add(it.at, it.orientation, it.rooms[0], it.rooms[1], it.passage);
    });
    add_each(level.links, [&](const dk::Link& it) { add(it.from, it.to, it.passage); });
    add_each(level.partitions,
             [&](const dk::Partition& it) { add(it.bounds, it.first_child, it.room); });
    add_each(level.locks, [&](const dk::Lock& it) { add(it.at, it.kind); });
    add_each(level.keys, [&](const dk::Key& it) { add(it.at, it.kind); });
    add_each(level.markers, [&](const dk::Marker& it) {
      add_each(it.name.view(), [&](char letter) { add(letter); });
      add(it.at);
    });
    add_each(level.kept, [&](dk::Rect it) { add(it); });
    add_each(level.outside, [&](dk::Rect it) { add(it); });
  }

  void print(const std::string& title) const {
    std::printf("%s: %08x%08x\n", title.c_str(), static_cast<unsigned>(value >> 32),
                static_cast<unsigned>(value));
  }

  std::uint64_t value = 0;

 private:
  void add_one(auto number) { value = dk::mix_seed(value, static_cast<std::uint64_t>(number)); }
  void add_one(dk::Point p) { add(p.x, p.y); }
  void add_one(dk::Rect area) { add(area.x, area.y, area.width, area.height); }
  void add_one(std::optional<dk::Point> p) { add(p.has_value(), p.value_or(dk::Point{})); }

  void add_each(const auto& items, auto add_item) {
    add(items.size());
    for (const auto& item : items) add_item(item);
  }
};

inline void print_hash(const std::string& title, const dk::Grid& grid, const dk::Layout& level) {
  Hash hash;
  hash.add_level(grid, level);
  hash.print(title + ", " + std::to_string(grid.width()) + "x" + std::to_string(grid.height()) +
             ", " + std::to_string(level.rooms.size()) + " rooms");
}

inline void print_level(const std::string& title, const dk::Grid& grid, const dk::Layout& level) {
  std::printf("\n%s", dk::to_text(grid, {}, {{level.start, "@"}}).c_str());
  print_hash(title, grid, level);
}

}  // namespace seeds
