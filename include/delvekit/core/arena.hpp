// Where memory comes from: the global heap, or an arena of the caller's.
#pragma once

#include <concepts>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "detail/inline.hpp"
#include "error.hpp"

namespace delvekit {

/// Any `std::pmr::memory_resource`, or a class of the game's with the same two calls.
template <class R>
concept MemoryResource = requires(R& resource, void* block, std::size_t bytes, std::size_t align) {
  { resource.allocate(bytes, align) } -> std::convertible_to<void*>;
  resource.deallocate(block, bytes, align);
};

/// A handle to a memory resource, which must outlive whatever is made with it.
/// By default it is the global heap.
class Arena {
 public:
  constexpr Arena() noexcept = default;

  /// A resource converts by reference or by pointer.
  template <class R>
    requires(!std::same_as<std::remove_const_t<R>, Arena> && MemoryResource<R>)
  Arena(R& resource) noexcept : Arena(&resource) {}

  template <MemoryResource R>
  Arena(R* resource) noexcept : resource_(resource), calls_(&calls_for<R>) {}

  /// A block that is aligned for any type. A resource that returns null raises Error.
  [[nodiscard]] void* allocate(std::size_t bytes) const { return take(*this, bytes); }

  /// Gives back a block, with the size that was asked for.
  void deallocate(void* block, std::size_t bytes) const noexcept { give_back(*this, block, bytes); }

  friend bool operator==(Arena a, Arena b) noexcept { return a.resource_ == b.resource_; }

 private:
  static constexpr std::size_t alignment = alignof(std::max_align_t);

  struct Calls {
    void* (*allocate)(void* resource, std::size_t bytes);
    void (*deallocate)(void* resource, void* block, std::size_t bytes);
  };

  template <class R>
  static constexpr Calls calls_for{[](void* resource, std::size_t bytes) -> void* {
                                     return static_cast<R*>(resource)->allocate(bytes, alignment);
                                   },
                                   [](void* resource, void* block, std::size_t bytes) {
                                     static_cast<R*>(resource)->deallocate(block, bytes, alignment);
                                   }};

  // Every container would hold a copy of these two. The arena goes by value, since a container
  // whose address is taken cannot stay in registers.
  DELVEKIT_NOINLINE static void* take(Arena from, std::size_t bytes) {
    if (from.resource_ == nullptr) return ::operator new(bytes);
    void* block = from.calls_->allocate(from.resource_, bytes);
    if (block == nullptr) fail("the arena could not supply ", bytes, " more bytes");
    return block;
  }
  DELVEKIT_NOINLINE static void give_back(Arena to, void* block, std::size_t bytes) noexcept {
    if (to.resource_ == nullptr) return ::operator delete(block);
    to.calls_->deallocate(to.resource_, block, bytes);
  }

  void* resource_ = nullptr;
  const Calls* calls_ = nullptr;
};

namespace detail {

/// The size of an array, which must fit the address space.
inline std::size_t bytes_for(std::size_t count, std::size_t each) {
  if (count > static_cast<std::size_t>(-1) / 2 / each) {
    fail("this level needs more memory than the platform can address");
  }
  return count * each;
}

}  // namespace detail

/// The standard allocator over an Arena. A moved container stays in its arena; a copy goes to the
/// global heap, so it can outlive the arena.
template <class T>
class Allocator {
 public:
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  constexpr Allocator() noexcept = default;
  constexpr Allocator(Arena arena) noexcept : arena_(arena) {}
  template <class U>
  constexpr Allocator(const Allocator<U>& other) noexcept : arena_(other.arena()) {}

  [[nodiscard]] T* allocate(std::size_t count) const {
    return static_cast<T*>(arena_.allocate(detail::bytes_for(count, sizeof(T))));
  }
  void deallocate(T* block, std::size_t count) const noexcept {
    arena_.deallocate(block, count * sizeof(T));
  }

  [[nodiscard]] Allocator select_on_container_copy_construction() const noexcept { return {}; }
  [[nodiscard]] constexpr Arena arena() const noexcept { return arena_; }
  friend bool operator==(Allocator, Allocator) = default;

 private:
  Arena arena_;
};

/// The vector that results are returned in.
template <class T>
using List = std::vector<T, Allocator<T>>;

/// A List among options. It also takes a copy of a `std::vector`, an array or a span.
template <class T>
struct OptionList : List<T> {
  using List<T>::List;
  OptionList() = default;
  OptionList(List<T> items) noexcept : List<T>(std::move(items)) {}

  template <class Items>
    requires(!std::derived_from<Items, List<T>>) && requires(const Items& items) {
      requires std::same_as<std::remove_cvref_t<decltype(*std::begin(items))>, T>;
    }
  OptionList(const Items& items) : List<T>(std::begin(items), std::end(items)) {}
};

namespace detail {

template <class T>
DELVEKIT_NOINLINE T& add_to_full(List<T>& list) {
  return list.emplace_back();
}

/// `push_back` for hot loops. It keeps the value in registers, where `push_back` spills its fields
/// one by one and then stalls on reading them back whole. The code that grows the list stays out of
/// the loop, even in a function that is flattened.
template <class T>
DELVEKIT_INLINE inline void append(List<T>& list, T value) {
  (list.size() != list.capacity() ? list.emplace_back() : add_to_full(list)) = value;
}

}  // namespace detail

}  // namespace delvekit
