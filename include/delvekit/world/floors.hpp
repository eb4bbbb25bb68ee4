// A stack of levels from one seed, with stairs that line up.
//
//      floor 0          floor 1
//     ###########      ###########
//     #<..+,,,###      #...#.....#     The stairs come first, from the seed and the floor's number
//     #...###+###      #>..+.....#     alone, at alternate ends of the map. A floor is generated
//     #####....>#      #...#....<#     without regard to them, and then dug out to reach them. So
//     ###########      ###########     no floor waits for another.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <delvekit/generate.hpp>

#include "detail/floors/stairs.hpp"

namespace delvekit {

/// One level of a stack. Both stairs are walkable, reachable and not in a door.
struct Floor {
  /// `layout.start` is `up`, unless the generator made an entrance and the floor has no locks.
  /// The stairs are also its markers "up" and "down", so that later passes keep them open.
  Layout layout;
  /// Where the floor before has its `down`, unless a mask or a prefab of only one of them is in
  /// the way, or its own marker "up" could not be put there.
  Point up;
  /// Likewise where the floor after has its `up`.
  Point down;

  friend bool operator==(const Floor&, const Floor&) = default;
};

namespace detail {

template <std::same_as<Floor> T>
struct Expiring<T> : T {
  Expiring<decltype(T::layout)> layout{std::move(T::layout)};
};

}  // namespace detail

/// The options that all floors of a stack share.
struct FloorsOptions {
  /// Where stairs may be, such as a part that all shaped floors share. By default, anywhere
  /// but right beside the border.
  std::optional<Rect> stairs_area{};
  /// The sizes of floors 0, 1, 2 and so on. All other floors have the stack's own size. The floors
  /// share their top left corner, and a stair lies where both of its floors do.
  OptionList<Size> sizes{};
};

/// Floors, numbered downward by any `int`. Each may have a generator of its own, and depends only
/// on that, the seed, the sizes, the options and its number.
class Floors {
 public:
  /// A size or area with no place for two stairs raises Error.
  Floors(std::uint64_t seed, Size size, const FloorsOptions& options = {})
      : Floors(Unchecked(), size, options) {
    seed_ = seed;
    if (const Problem problem = settle()) fail(*problem);
  }

  /// Why the constructor would refuse these, if it would.
  static Problem validate(Size size, const FloorsOptions& options = {}) {
    return Floors(Unchecked(), size, options).settle();
  }

  /// The size of every floor that `sizes` does not list.
  [[nodiscard]] Size size() const noexcept { return size_; }
  /// The size of one floor.
  [[nodiscard]] Size size(int floor) const noexcept { return size_at(floor); }

  /// Where the stairs from this floor to the next are planned. Their x and y are odd, as those of a
  /// maze's cells are. A floor that has no place for them there moves them to the nearest.
  [[nodiscard]] Point stairs_down(int floor) const noexcept { return stairs_under(floor); }
  /// The same for the stairs to the one before.
  [[nodiscard]] Point stairs_up(int floor) const noexcept {
    return stairs_under(floor - std::int64_t{1});
  }

  /// Replaces every tile of the grid with this floor. A grid of another size, or options that the
  /// generator refuses, raise Error before the grid is touched.
  template <Algorithm A, WritableGrid G>
  Floor generate(G&& grid, int floor, const A& options = {}, Arena arena = {}) const {
    return try_generate<A>(grid, floor, options, arena).value();
  }

  /// Like `generate`, but returns the error.
  template <Algorithm A, WritableGrid G>
  Result<Floor> try_generate(G&& grid, int floor, const A& options = {}, Arena arena = {}) const {
    if (size_of(grid) != size(floor)) {
      return Error("Floors: the grid is ", size_of(grid), "; it must be ", size(floor),
                   " on floor ", floor);
    }
    Layout layout(arena);
    detail::Stairs stairs(stairs_up(floor), stairs_down(floor));
    Rng rng(mix_seed(mix_seed(seed_, 0), static_cast<std::uint64_t>(floor)));
    const detail::WithStairs<A> whole{options, stairs, floor};
    if (const Problem problem = detail::generate_into(layout, grid, rng, whole)) return *problem;
    return Floor{std::move(layout), stairs.up(), stairs.down()};
  }

 private:
  struct Unchecked {
    explicit Unchecked() = default;
  };

  Floors(Unchecked /*tag*/, Size size, const FloorsOptions& options)
      : size_(size),
        sizes_(options.sizes, options.sizes.get_allocator()),
        stairs_area_(options.stairs_area) {}

  /// Checks the sizes, and chooses the margin.
  Problem settle() noexcept {
    if (Problem problem = validate_size(size_)) return problem;
    Size shared = size_;
    for (const Size other : sizes_) {
      if (Problem problem = validate_size(other)) return problem;
      shared = overlap(shared, other);
    }
    const Rect area = stairs_area_.value_or(inside(shared));
    Requirements all("Floors");
    all.fits(shared, 3).that(!area.empty() && inside(shared).contains(area), "stairs_area is ",
                             area.size(), " at ", area.origin(),
                             "; it must lie inside the border of the ", shared, " grid",
                             sizes_.empty() ? "" : " that all floors share");
    if (all.problem()) return all.problem();
    const Rect cells = cells_in(shared);
    // Few rooms or caves reach right up to the border.
    if (!stairs_area_ && detail::smaller(cells.width, cells.height) >= 7) margin_ = 1;
    return all
        .that(cells.area() >= 2, "the stairs have ", area.size(),
              " tiles; they must have two with odd x and y, as a 5x3 grid does")
        .problem();
  }

  static constexpr Size overlap(Size a, Size b) noexcept {
    return {detail::smaller(a.width, b.width), detail::smaller(a.height, b.height)};
  }
  static constexpr Rect inside(Size size) noexcept {
    return Rect{0, 0, size.width, size.height}.grown(-1);
  }

  [[nodiscard]] Size size_at(std::int64_t floor) const noexcept {
    return floor >= 0 && std::cmp_less(floor, sizes_.size())
               ? sizes_[static_cast<std::size_t>(floor)]
               : size_;
  }

  /// The tiles where stairs may be, counted in maze cells.
  [[nodiscard]] Rect cells_in(Size size) const noexcept {
    const Rect area = stairs_area_.value_or(inside(size));
    return Rect{area.x / 2, area.y / 2, area.right() / 2 - area.x / 2,
                area.bottom() / 2 - area.y / 2}
        .grown(-margin_);
  }

  /// The first or last third, along its longer side, of what this floor and the next share.
  [[nodiscard]] Rect third_under(std::int64_t floor, bool last) const noexcept {
    Rect third = cells_in(overlap(size_at(floor), size_at(floor + 1)));
    const bool wide = third.width >= third.height;
    int& length = wide ? third.width : third.height;
    const int rest = length - detail::larger(1, length / 3);
    length -= rest;
    if (last) (wide ? third.x : third.y) += rest;
    return third;
  }

  /// In the first or last third by turns, so that each floor must be crossed.
  [[nodiscard]] Point stairs_under(std::int64_t floor) const noexcept {
    const auto number = static_cast<std::uint64_t>(floor);
    const std::uint64_t seed = mix_seed(seed_, 1);
    const bool last = ((seed ^ number) & 1) != 0;
    Rect third = third_under(floor, last);
    // The first third of a large floor could hold the last third of a small one.
    for (const std::int64_t other : {floor - 1, floor + 1}) {
      if (!last) third = third.intersection(third_under(other, false));
    }
    return Rng(mix_seed(seed, number)).point_in(third) * 2 + Point{1, 1};
  }

  std::uint64_t seed_ = 0;
  Size size_;
  List<Size> sizes_;
  std::optional<Rect> stairs_area_;
  /// The cells beside the border that stairs keep out of.
  int margin_ = 0;
};

}  // namespace delvekit
