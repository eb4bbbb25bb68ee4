// Some of the neighbours of a Maze's cell, to loop over.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

#include "detail/side_sets.hpp"

namespace delvekit {

namespace detail {

/// What lies through one side of a cell.
struct Doorway {
  /// What to add to the cell's number.
  int step = 0;
  /// The side of that cell which leads back. The limit on graphs keeps it below 2^16.
  std::uint16_t back = 0;
  /// For narrow sets: all the sides but `back`.
  std::uint8_t all_but_back = 0xFF;

  friend bool operator==(const Doorway&, const Doorway&) = default;
};

}  // namespace detail

/// A view of cell numbers. It lasts as long as its Maze, and follows changes to the passages.
class CellRange {
 public:
  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using iterator_concept = std::forward_iterator_tag;
    using value_type = int;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = int;

    int operator*() const noexcept { return cell_ + doorways_[side_].step; }
    Iterator& operator++() noexcept {
      side_ = sides_.first_from(side_ + 1);
      return *this;
    }
    Iterator operator++(int) noexcept {
      const Iterator old = *this;
      ++*this;
      return old;
    }
    friend bool operator==(const Iterator& a, const Iterator& b) noexcept {
      return a.side_ == b.side_;
    }

   private:
    friend class CellRange;

    const detail::Doorway* doorways_ = nullptr;
    detail::SideSet<const std::uint8_t> sides_;
    int cell_ = 0;
    int side_ = 0;
  };

  using iterator = Iterator;

  CellRange(int cell, const detail::Doorway* doorways,
            detail::SideSet<const std::uint8_t> sides) noexcept {
    first_.doorways_ = doorways;
    first_.sides_ = sides;
    first_.cell_ = cell;
  }

  [[nodiscard]] Iterator begin() const noexcept { return at(first_.sides_.first_from(0)); }
  [[nodiscard]] Iterator end() const noexcept { return at(first_.sides_.end()); }
  [[nodiscard]] std::size_t size() const noexcept {
    return static_cast<std::size_t>(first_.sides_.size());
  }
  [[nodiscard]] bool empty() const noexcept { return first_.sides_.empty(); }
  [[nodiscard]] int front() const noexcept { return *begin(); }
  /// The index must be less than `size()`.
  int operator[](std::size_t index) const noexcept { return *at(first_.sides_.nth(index)); }

 private:
  [[nodiscard]] Iterator at(int side) const noexcept {
    Iterator found = first_;
    found.side_ = side;
    return found;
  }

  Iterator first_;
};

}  // namespace delvekit
