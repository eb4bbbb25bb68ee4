// What `->` gives on a temporary Result or Found.
//
// Before C++23, `for (auto& room : try_generate(...)->rooms)` destroys the result before the loop
// begins, and no library can extend its life. So the lists that are reached this way refuse a loop,
// while `try_generate(...)->rooms.size()` and the like still work.
#pragma once

#include <concepts>
#include <span>

namespace delvekit {

struct Layout;

namespace detail {

/// A copy of a list, in the same arena. As a const member it cannot be looped over; a variable
/// that is copied from it can.
template <class L>
struct ExpiringList : L {
  static constexpr bool is_expiring = true;

  explicit ExpiringList(const L& list) : L(list, list.get_allocator()) {}

  auto begin() noexcept { return L::begin(); }
  auto end() noexcept { return L::end(); }
  void begin() const = delete;  // the result is a temporary: name it, or write .value(). for ->
  void end() const = delete;

  /// For an argument, which the result outlives.
  operator std::span<const typename L::value_type>() const noexcept {
    return {L::data(), L::size()};
  }
};

/// A type with lists specialises this, as a class derived from it that hides each of them.
template <class T>
struct Expiring;

template <std::same_as<Layout> T>
struct Expiring<T> : T {
  const ExpiringList<decltype(T::rooms)> rooms{T::rooms};
  const ExpiringList<decltype(T::room_parts)> room_parts{T::room_parts};
  const ExpiringList<decltype(T::doors)> doors{T::doors};
  const ExpiringList<decltype(T::links)> links{T::links};
  const ExpiringList<decltype(T::partitions)> partitions{T::partitions};
  const ExpiringList<decltype(T::locks)> locks{T::locks};
  const ExpiringList<decltype(T::keys)> keys{T::keys};
  const ExpiringList<decltype(T::shortcuts)> shortcuts{T::shortcuts};
  const ExpiringList<decltype(T::markers)> markers{T::markers};
  const ExpiringList<decltype(T::kept)> kept{T::kept};
  const ExpiringList<decltype(T::outside)> outside{T::outside};
  const ExpiringList<decltype(T::prefabs)> prefabs{T::prefabs};
};

template <class T>
concept HasExpiring = requires { sizeof(Expiring<T>); };

/// Holds the value for the rest of the expression.
template <HasExpiring T>
struct ExpiringPointer {
  Expiring<T> value;

  Expiring<T>* operator->() noexcept { return &value; }
};

}  // namespace detail

}  // namespace delvekit
