// What the carving algorithms ask of a topology, and the two tools that they share.
//
// Each algorithm is written once, over a *carver*: a handle to the cells of a maze, whose named
// operations hold all the tuning. `SquareCarver` works on a grid's lattice, and `GraphCarver` on a
// Maze. A carver is passed by value. That keeps it in registers, since a store to a cell could
// change anything in memory as far as the compiler knows.
#pragma once

#include <array>
#include <cassert>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/random.hpp>

namespace delvekit::detail {

/// Cells are numbered from 0.
using CellIndex = std::ptrdiff_t;

/// A cell's *exits* are its uncarved neighbours. `SquareCarver` describes every operation.
template <class T>
concept Carver = requires(T cells, typename T::Ref cell, Rng& rng) {
  { cells.at(cells.number_of(cell)) } -> std::same_as<typename T::Ref>;
  { cells.count() } -> std::same_as<int>;
  { cells.has_exit(cell) } -> std::same_as<bool>;
  { cells.carve_any(cell, cells.enter(cell), rng) } -> std::same_as<typename T::Ref>;
};

/// A copy of an engine, which can stay in registers. The engine catches up when the copy ends.
class LocalRng : public Rng {
 public:
  DELVEKIT_INLINE explicit LocalRng(Rng& engine) noexcept : Rng(engine), engine_(engine) {}
  LocalRng(const LocalRng&) = delete;
  LocalRng& operator=(const LocalRng&) = delete;
  DELVEKIT_INLINE ~LocalRng() { engine_ = *this; }

 private:
  Rng& engine_;
};

/// A stack, queue or bag of cells, in a carver's scratch memory. Adding does not check for room.
class CellList {
 public:
  using Item = std::uint32_t;

  DELVEKIT_INLINE CellList(Buffer<Item>& memory, std::size_t room) : memory_(memory) {
    memory.resize(room);
    first_ = end_ = memory.data();
    limit_ = first_ + room;
  }

  [[nodiscard]] DELVEKIT_INLINE bool empty() const noexcept { return first_ == end_; }
  [[nodiscard]] DELVEKIT_INLINE bool is_full() const noexcept { return end_ == limit_; }
  [[nodiscard]] DELVEKIT_INLINE std::size_t size() const noexcept {
    return static_cast<std::size_t>(end_ - first_);
  }
  DELVEKIT_INLINE Item operator[](std::size_t index) const noexcept { return first_[index]; }
  [[nodiscard]] DELVEKIT_INLINE Item oldest() const noexcept { return *first_; }
  [[nodiscard]] DELVEKIT_INLINE Item newest() const noexcept { return end_[-1]; }

  /// Makes room for this many more.
  DELVEKIT_INLINE void make_room(std::size_t more) {
    if (limit_ - end_ >= static_cast<std::ptrdiff_t>(more)) [[likely]] return;
    assert(first_ == memory_.data());
    const std::size_t used = size();
    memory_.resize(used + more);
    first_ = memory_.data();
    end_ = first_ + used;
    limit_ = end_ + more;
  }

  DELVEKIT_INLINE void add(CellIndex cell) noexcept { *end_++ = static_cast<Item>(cell); }
  /// It has no branch to mispredict, and so needs room either way.
  DELVEKIT_INLINE void add_if(bool wanted, CellIndex cell) noexcept {
    *end_ = static_cast<Item>(cell);
    end_ += wanted ? 1 : 0;
  }
  /// Adds the first `count` of `base + offsets[i]`. Likewise it needs room for all four.
  DELVEKIT_INLINE void add_some(std::size_t count, Item base, const Item* offsets) noexcept {
    const std::array<Item, 4> four{offsets[0], offsets[1], offsets[2], offsets[3]};
    end_[0] = base + four[0];
    end_[1] = base + four[1];
    end_[2] = base + four[2];
    end_[3] = base + four[3];
    end_ += count;
  }

  DELVEKIT_INLINE Item take_newest() noexcept { return *--end_; }
  DELVEKIT_INLINE Item take_oldest() noexcept { return *first_++; }
  /// The newest moves into its place.
  DELVEKIT_INLINE Item take(std::size_t index) noexcept {
    const Item item = first_[index];
    first_[index] = *--end_;
    return item;
  }

  /// Drops the others, and keeps the order.
  template <std::predicate<Item> Wanted>
  DELVEKIT_INLINE void keep_if(Wanted wanted) noexcept {
    Item* kept = memory_.data();
    for (const Item* next = first_; next != end_; ++next) {
      const Item item = *next;
      *kept = item;
      kept += wanted(item) ? 1 : 0;
    }
    first_ = memory_.data();
    end_ = kept;
  }

 private:
  Buffer<Item>& memory_;
  Item* first_;
  Item* end_;
  Item* limit_;
};

/// Drops the cells that have no exit left.
template <Carver T>
DELVEKIT_INLINE inline void drop_spent(CellList& list, T cells) noexcept {
  list.keep_if(
      [cells](CellList::Item cell) { return cells.has_exit(cells.at(cell)); });
}

}  // namespace delvekit::detail
