// A list of points for an option, which does not outlive the points that it was given.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <delvekit/core/arena.hpp>
#include <delvekit/core/geometry.hpp>
#include <delvekit/core/slice.hpp>

namespace delvekit {

/// Takes a vector, an array or a span, and never allocates unless it is copied.
///
/// It refers to a list that has a name, as a span does, so that list must outlive it. A temporary
/// it keeps: a `List` or a `std::vector`, or up to `most_kept` points in an array or in braces. Any
/// other temporary is a compile error.
class PointList {
 public:
  static constexpr std::size_t most_kept = 8;

  // Not defaulted, since `{}` would then zero all the room for kept points.
  PointList() noexcept {}
  PointList(const Point* first, std::size_t count) noexcept : view_(first, count) {}
  template <std::contiguous_iterator Iterator>
  PointList(Iterator first, Iterator last) noexcept
      : view_(std::to_address(first), static_cast<std::size_t>(last - first)) {}

  template <std::size_t Count>
  PointList(const Point (&&points)[Count]) noexcept {  // NOLINT(modernize-avoid-c-arrays)
    keep<Count>(points);
  }

  template <class Points>
    requires(!std::same_as<std::remove_cvref_t<Points>, PointList> &&
             std::convertible_to<Points, std::span<const Point>>)
  PointList(Points&& points) noexcept {  // NOLINT(bugprone-forwarding-reference-overload)
    using Plain = std::remove_cvref_t<Points>;
    if constexpr (std::ranges::borrowed_range<Points> || std::same_as<Plain, Slice<Point>> ||
                  std::same_as<Plain, Slice<const Point>>) {
      view_ = {std::data(points), std::size(points)};
    } else if constexpr (std::same_as<Points, List<Point>>) {
      kept_.emplace(Kept{}).list = std::forward<Points>(points);
    } else if constexpr (std::same_as<Points, std::vector<Point>>) {
      kept_.emplace(Kept{}).vector = std::forward<Points>(points);
    } else if constexpr (requires { std::tuple_size<Plain>::value; }) {
      keep<std::tuple_size<Plain>::value>(points.data());
    } else {
      static_assert(sizeof(Points) == 0,
                    "this temporary would be gone before its points are read: give it a name");
    }
  }

  [[nodiscard]] const Point* data() const noexcept { return points().data(); }
  [[nodiscard]] const Point* begin() const noexcept { return points().begin(); }
  [[nodiscard]] const Point* end() const noexcept { return points().end(); }
  [[nodiscard]] std::size_t size() const noexcept { return points().size(); }
  [[nodiscard]] bool empty() const noexcept { return points().empty(); }
  const Point& operator[](std::size_t index) const noexcept { return points()[index]; }

 private:
  /// At most one of the three holds anything.
  struct Kept {
    List<Point> list;
    std::vector<Point> vector;
    std::array<Point, most_kept> few;
    std::size_t count;
  };

  template <std::size_t Count>
  void keep(const Point* points) noexcept {
    static_assert(Count <= most_kept, "this temporary array is too long to keep: give it a name");
    Kept& kept = kept_.emplace(Kept{});
    for (; kept.count != Count; ++kept.count) kept.few[kept.count] = points[kept.count];
  }

  [[nodiscard]] Slice<const Point> points() const noexcept {
    if (!kept_) return view_;
    if (!kept_->list.empty()) return {kept_->list.data(), kept_->list.size()};
    if (!kept_->vector.empty()) return {kept_->vector.data(), kept_->vector.size()};
    return {kept_->few.data(), kept_->count};
  }

  Slice<const Point> view_;
  std::optional<Kept> kept_;
};

}  // namespace delvekit
