// What the carving algorithms ask of a topology, and the tools that they share.
//
// Each algorithm is written once, over a *carver*: a handle to the cells of a maze, whose named
// operations hold all the tuning. `SquareCarver` works on a grid's lattice, and `GraphCarver` on a
// Maze. A carver is passed by value. That keeps it in registers, since a store to a cell could
// change anything in memory as far as the compiler knows.
#pragma once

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

/// `Rng::chance` with the same results, for odds that a hot loop draws again and again.
class Chance {
 public:
  explicit Chance(double probability) noexcept
      : wins_(static_cast<std::int64_t>(probability * 0x1p32)) {
    wins_ += static_cast<double>(wins_) < probability * 0x1p32 ? 1 : 0;
  }
  DELVEKIT_INLINE bool draw(Rng& rng) const noexcept {
    return static_cast<std::int64_t>(rng() >> 32) < wins_;
  }

 private:
  /// Of the 2^32 draws.
  std::int64_t wins_;
};

/// A stack, queue or bag of cells, in a carver's scratch memory. Adding does not check for room.
class CellList {
 public:
  using Item = std::uint32_t;

  DELVEKIT_INLINE CellList(Buffer<Item>& memory, std::size_t room) : memory_(&memory), room_(room) {
    memory.resize(room);
    first_ = memory.data();
  }

  [[nodiscard]] DELVEKIT_INLINE bool empty() const noexcept { return size_ == 0; }
  [[nodiscard]] DELVEKIT_INLINE bool is_full() const noexcept { return size_ == room_; }
  [[nodiscard]] DELVEKIT_INLINE std::size_t size() const noexcept { return size_; }
  DELVEKIT_INLINE Item operator[](std::size_t index) const noexcept { return first_[index]; }
  [[nodiscard]] DELVEKIT_INLINE Item oldest() const noexcept { return *first_; }
  [[nodiscard]] DELVEKIT_INLINE Item newest() const noexcept { return first_[size_ - 1]; }

  /// Makes room for this many more. After `take_oldest`, `keep_if` must come first.
  DELVEKIT_INLINE void make_room(std::size_t more) {
    assert(first_ == memory_->data());
    if (size_ + more <= room_) [[likely]]
      return;
    room_ = size_ + more;
    memory_->resize(room_);
    first_ = memory_->data();
  }

  DELVEKIT_INLINE void add(CellIndex cell) noexcept { first_[size_++] = static_cast<Item>(cell); }
  /// It has no branch to mispredict, and so needs room either way.
  DELVEKIT_INLINE void add_if(bool wanted, CellIndex cell) noexcept {
    first_[size_] = static_cast<Item>(cell);
    size_ += wanted ? 1U : 0U;
  }
  /// Adds the first `count` of `base + offsets[i]`. Likewise it needs room for all four.
  DELVEKIT_INLINE void add_some(std::size_t count, Item base, const Item* offsets) noexcept {
    const Item a = offsets[0], b = offsets[1], c = offsets[2], d = offsets[3];
    Item* const end = first_ + size_;
    end[0] = base + a;
    end[1] = base + b;
    end[2] = base + c;
    end[3] = base + d;
    size_ += count;
  }

  DELVEKIT_INLINE Item take_newest() noexcept { return first_[--size_]; }
  DELVEKIT_INLINE Item take_oldest() noexcept {
    --size_;
    return *first_++;
  }
  /// The newest moves into its place.
  DELVEKIT_INLINE Item take(std::size_t index) noexcept {
    const Item item = first_[index];
    first_[index] = first_[--size_];
    return item;
  }

  /// Drops the others, and keeps the order.
  template <std::predicate<Item> Wanted>
  DELVEKIT_INLINE void keep_if(Wanted wanted) noexcept {
    const Item* next = first_;
    const Item* const end = first_ + size_;
    first_ = memory_->data();
    for (size_ = 0; next != end; ++next) {
      const Item item = *next;
      first_[size_] = item;
      size_ += wanted(item) ? 1U : 0U;
    }
  }

 private:
  Buffer<Item>* memory_;
  Item* first_;
  std::size_t size_ = 0;
  std::size_t room_;
};

/// Drops the cells that have no exit left.
template <Carver T>
DELVEKIT_INLINE inline void drop_spent(CellList& list, T cells) noexcept {
  list.keep_if([cells](CellList::Item cell) { return cells.has_exit(cells.at(cell)); });
}

}  // namespace delvekit::detail
