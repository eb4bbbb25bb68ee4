// The room graph of a layout as lines and labels, which SVG and pixels draw alike.
#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/sort.hpp>
#include <delvekit/core/layout.hpp>

#include "spots.hpp"

namespace delvekit::detail {

/// A link, from the middle of one room to the middle of another.
struct GraphLine {
  /// A way with several of these is shown as the last.
  enum class Kind : std::uint8_t { open, door, secret, shortcut, locked };

  Kind kind = Kind::open;
  Color color;
  /// It bends at the door that makes it special, if one does.
  std::array<Point, 3> points;

  [[nodiscard]] constexpr std::string_view kind_name() const noexcept {
    constexpr std::array names{"open", "door", "secret", "shortcut", "locked"};
    return names[static_cast<std::size_t>(kind)];
  }
  [[nodiscard]] constexpr bool is_dashed() const noexcept {
    return kind == Kind::secret || kind == Kind::shortcut;
  }
  [[nodiscard]] constexpr int width(int scale) const noexcept {
    return larger(1, scale * (kind == Kind::open ? 1 : kind == Kind::door ? 2 : 3) / 8);
  }
};

/// The dot in the middle of a room, which a spot there hides.
constexpr int node_side(int scale) noexcept { return larger(1, scale / 2); }

/// A room's place in the order of play and its role, as in "3 armoury". Either may be missing.
class RoomLabel {
 public:
  RoomLabel(int number, const Name& role) noexcept {
    char* end = text_.data();
    if (number > 0) end = std::to_chars(end, end + digits, number).ptr;
    if (number > 0 && !role.empty()) *end++ = ' ';
    role.view().copy(end, Name::longest);
  }

  [[nodiscard]] std::string_view text() const noexcept { return text_.data(); }

  /// How many characters it has, in UTF-8.
  [[nodiscard]] std::size_t letters() const noexcept {
    std::size_t count = 0;
    for (const char byte : text()) count += begins_letter(byte) ? 1U : 0U;
    return count;
  }
  static constexpr bool begins_letter(char byte) noexcept { return (byte & 0xC0) != 0x80; }

 private:
  static constexpr std::size_t digits = 10;

  std::array<char, digits + Name::longest + 2> text_{};
};

class GraphSketch {
 public:
  /// The layout must lie within the grid.
  template <ReadableGrid G>
  GraphSketch(const char* who, const G& grid, const Layout& level, const Palette& palette,
              Arena arena)
      : level_(level),
        size_(size_of(grid)),
        plain_(palette.marker),
        barriers_(arena),
        cells_(size_.area(), arena) {
    require_rooms_of_links(who);
    cells_.fill_bytes(0xFF);
    for (const Room& room : level.rooms) {
      const auto index = static_cast<int>(&room - level.rooms.data());
      for_each_tile(level, room, [&](Point p) { cell(p) = index; });
    }
    for (const Door& door : level.doors) {
      cell(door.at) = first_door - static_cast<int>(barriers_.size());
      barriers_.push_back({door, door.secret ? Kind::secret : Kind::door,
                           door.secret ? palette.secret_door : plain_});
    }
    for_each_spot(level, [&](const Spot& spot) {
      const bool is_lock = spot.type == Spot::Type::lock;
      if (!is_lock && spot.type != Spot::Type::shortcut) return;
      const int here = cell(spot.at);
      const std::optional<Door> door =
          here <= first_door ? barriers_[first_door - here].door : door_for(grid, spot.at);
      if (door)
        barriers_.push_back({*door, is_lock ? Kind::locked : Kind::shortcut,
                             is_lock ? spot.color(palette) : palette.start});
    });
    sort_by(barriers_, [](const Barrier& it) { return rank_of(it.door.passage); });
  }

  /// Calls `visit(line)` for each link.
  template <class Visit>
  void for_each_line(Visit visit) const {
    for (const Link& link : level_.links) {
      const Point from = middle_of(link.from);
      const Point to = middle_of(link.to);
      GraphLine line{Kind::open, plain_, {from, from, to}};
      for (const Barrier& it : barriers_in(link.passage)) {
        if (it.kind > line.kind && is_on(it.door, link))
          line = {it.kind, it.color, {from, it.kind == Kind::door ? from : it.door.at, to}};
      }
      visit(line);
    }
  }

  /// Calls `visit(middle, label)` for each room. They are numbered from 1 as `play`, which lies
  /// within the grid, first enters them.
  template <class Visit>
  void for_each_room(std::span<const Point> play, Visit visit) {
    Buffer<int> numbers(level_.rooms.size(), cells_.arena());
    numbers.fill_bytes(0);
    int entered = 0;
    for (const Point p : play) {
      if (cell(p) >= 0 && numbers[cell(p)] == 0) numbers[cell(p)] = ++entered;
    }
    const int* number = numbers.begin();
    for (const Room& room : level_.rooms)
      visit(room.bounds.center(), RoomLabel(*number++, room.role));
  }

 private:
  using Kind = GraphLine::Kind;

  /// A door, a lock or a shortcut.
  struct Barrier {
    Door door;
    Kind kind;
    Color color;
  };

  /// A cell holds a room's index, `no_room`, `searched`, or `first_door` less a door's index.
  static constexpr int searched = -2;
  static constexpr int first_door = -3;

  int& cell(Point p) noexcept { return cells_[std::int64_t{p.y} * size_.width + p.x]; }
  static unsigned rank_of(int passage) noexcept { return static_cast<unsigned>(passage); }

  [[nodiscard]] Point middle_of(int room) const noexcept {
    return level_.rooms[static_cast<std::size_t>(room)].bounds.center();
  }

  void require_rooms_of_links(const char* who) const {
    const auto count = static_cast<int>(level_.rooms.size());
    for (const Link& link : level_.links) {
      for (const int room : {link.from, link.to}) {
        if (room < 0 || room >= count)
          fail(who, ": a link leads to room ", room, ", but there are ", count, " rooms");
      }
    }
  }

  /// For a lock in a corridor or on a bridge: the door that it would be, if its passage joins just
  /// two rooms. In a passage that forks, the layout does not say which links it bars.
  template <ReadableGrid G>
  std::optional<Door> door_for(const G& grid, Point at) {
    if (cell(at) != no_room) return std::nullopt;
    Door door{at};
    std::optional<int> passage;
    bool forks = false;
    const auto meet = [&](int room) {
      if (room == no_room || room == door.rooms[0] || room == door.rooms[1]) return;
      forks = forks || door.rooms[1] != no_room;
      door.rooms = {room, door.rooms[0]};
    };
    Buffer<Point> stack(cells_.arena());
    for (stack.push_back(at); !stack.empty();) {
      const Point p = stack.pop_back();
      if (!size_.contains(p) || !is_walkable(grid.get(p)) || cell(p) == searched) continue;
      if (cell(p) <= first_door) {
        const Door& met = barriers_[first_door - cell(p)].door;
        passage = met.passage;
        for (const int room : met.rooms) meet(room);
      } else if (cell(p) == no_room) {
        cell(p) = searched;
        for (const Point step : {Point{0, -1}, {1, 0}, {0, 1}, {-1, 0}}) stack.push_back(p + step);
      } else {
        meet(cell(p));
      }
    }
    for (const Link& link : level_.links) {
      const bool joins = door.rooms == std::array{link.from, link.to} ||
                         door.rooms == std::array{link.to, link.from};
      if (!passage && joins) passage = link.passage;
    }
    if (forks || !passage) return std::nullopt;
    door.passage = *passage;
    return door;
  }

  /// A passage may serve other rooms too, whose doors are not on this link.
  static bool is_on(const Door& door, const Link& link) noexcept {
    for (const int room : door.rooms) {
      if (room == link.from || room == link.to) return true;
    }
    return door.rooms[0] == no_room && door.rooms[1] == no_room;
  }

  [[nodiscard]] Slice<const Barrier> barriers_in(int passage) const noexcept {
    const Barrier* first = barriers_.begin();
    for (const Barrier* end = barriers_.end(); first != end;) {
      const Barrier* const middle = first + (end - first) / 2;
      rank_of(middle->door.passage) < rank_of(passage) ? first = middle + 1 : end = middle;
    }
    const Barrier* end = first;
    while (end != barriers_.end() && end->door.passage == passage) ++end;
    return {first, end};
  }

  const Layout& level_;
  Size size_;
  Color plain_;
  /// By passage, once the constructor is done.
  Buffer<Barrier> barriers_;
  Buffer<int> cells_;
};

}  // namespace delvekit::detail
