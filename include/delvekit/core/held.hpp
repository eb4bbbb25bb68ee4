// A view that does not dangle when it is made from a temporary.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <string_view>
#include <type_traits>
#include <utility>

#include "arena.hpp"

namespace delvekit {

namespace detail {

template <class T>
concept IsArenaList = requires(const T& list) { list.get_allocator().arena(); };

/// It owns its elements: it is `std::array`, or has memory to free.
template <class T>
concept IsContainer =
    !std::is_trivially_destructible_v<T> || requires { std::tuple_size<T>::value; };

/// A container that will be gone by the end of the statement. `find_path(...)->points` is an
/// lvalue, and is known by its type.
template <class From>
concept MayExpire = requires { std::remove_cvref_t<From>::is_expiring; } ||
                    (!std::is_lvalue_reference_v<From> && IsContainer<std::remove_cvref_t<From>>);

}  // namespace detail

/// A `std::string_view`, `std::span` or `Slice` for options and results. What it is made from
/// decides whether it has a copy of the elements:
///
///     a temporary string, vector or array     copied; past 24 bytes, to the global heap
///     a temporary List                        copied; past 24 bytes, to the list's arena
///     a literal, a view, a named container    not copied, and must outlive it
template <class View>
  requires std::is_trivially_copyable_v<View>
class Held : public View {
  using Item = std::remove_cvref_t<decltype(*std::declval<View>().data())>;

 public:
  constexpr Held() noexcept = default;

  template <class From>
    requires(!std::derived_from<std::remove_cvref_t<From>, Held> && std::convertible_to<From, View>)
  constexpr Held(From&& from)  // NOLINT(bugprone-forwarding-reference-overload)
      : View(static_cast<View>(from)) {
    if constexpr (detail::IsArenaList<std::remove_cvref_t<From>>)
      arena_ = from.get_allocator().arena();
    if constexpr (detail::MayExpire<From>) keep_copy();
  }

  /// From a list in double braces.
  template <std::size_t Count>
  Held(const Item (&&items)[Count])  // NOLINT(modernize-avoid-c-arrays)
      : View(items, Count) {
    keep_copy();
  }

  /// From what the view takes: a pointer and a length, or two iterators. Nothing is copied.
  constexpr Held(const Item* first, std::size_t count) : View(first, count) {}
  template <class Iterator>
    requires std::constructible_from<View, Iterator, Iterator>
  constexpr Held(Iterator first, Iterator end) : View(first, end) {}

  /// With a copy of the elements, which past 24 bytes goes to the arena.
  Held(View view, Arena arena) : View(view), arena_(arena) { keep_copy(); }

  /// Like a List's, a copy goes to the global heap.
  constexpr Held(const Held& other) : View(other) {
    if (other.owned_ != 0) keep_copy();
  }
  constexpr Held(Held&& other) noexcept : View() { take(other); }
  constexpr Held& operator=(Held other) noexcept {
    release();
    take(other);
    return *this;
  }
  constexpr ~Held() { release(); }

 private:
  static constexpr std::size_t inline_bytes = 24;

  void keep_copy() {
    const std::size_t bytes = View::size() * sizeof(Item);
    if (bytes == 0) return look_at({});
    if (bytes > inline_bytes) block_ = arena_.allocate(bytes);
    void* const copy = block_ != nullptr ? block_ : inline_.data();
    std::memcpy(copy, View::data(), bytes);
    look_at({static_cast<const Item*>(copy), View::size()});
    owned_ = bytes;
  }

  constexpr void take(Held& other) noexcept {
    look_at(other);
    arena_ = other.arena_;
    block_ = std::exchange(other.block_, nullptr);
    owned_ = std::exchange(other.owned_, 0);
    if (owned_ == 0) return;
    // The view may have been shortened or replaced since the copy was made.
    for (std::size_t i = 0; block_ == nullptr && i < inline_.size(); ++i) {
      inline_[i] = other.inline_[i];
      if (other.data() == &other.inline_[i]) look_at({&inline_[i], View::size()});
    }
    other.look_at({});
  }

  constexpr void look_at(View view) noexcept { static_cast<View&>(*this) = view; }

  constexpr void release() noexcept {
    if (block_ != nullptr) arena_.deallocate(block_, owned_);
  }

  Arena arena_;
  void* block_ = nullptr;
  /// The bytes of the copy, which is in `block_` or else in `inline_`; 0 without one.
  std::size_t owned_ = 0;
  std::array<Item, inline_bytes / sizeof(Item)> inline_{};
};

/// Text in options. It is a `std::string_view` that copies a temporary string.
using Text = Held<std::string_view>;

}  // namespace delvekit
