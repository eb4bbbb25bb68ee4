// A value, or the Error that says why there is none.
#pragma once

#include <optional>
#include <utility>

#include "detail/expiring.hpp"
#include "error.hpp"

namespace delvekit {

/// A value, or the Error that says why there is none. Reading the value of a failed result raises
/// its error. `T` must have a default value.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(const Error& error) : error_(error) {}

  /// False for an error.
  [[nodiscard]] bool has_value() const noexcept { return !error_; }
  explicit operator bool() const noexcept { return has_value(); }

  /// The value; `*` and `->` are the same.
  T& value() & { return value_in(*this); }
  [[nodiscard]] const T& value() const& { return value_in(*this); }
  T value() && { return std::move(value_in(*this)); }
  T& operator*() & { return value(); }
  const T& operator*() const& { return value(); }
  T operator*() && { return std::move(value()); }
  T* operator->() & { return &value(); }
  const T* operator->() const& { return &value(); }
  /// A loop over `try_generate(...)->rooms` would outlive the result, and does not compile. Loop
  /// over `try_generate(...).value().rooms`, which keeps it alive.
  auto operator->() && {
    if constexpr (detail::HasExpiring<T>) {
      return detail::ExpiringPointer<T>{{std::move(value())}};
    } else {
      return &value();
    }
  }

  /// Why there is no value. On a success it raises Error.
  [[nodiscard]] const Error& error() const& {
    if (!error_) fail("Result: error() was called on a success; test the result first");
    return *error_;
  }
  [[nodiscard]] Error error() const&& { return error(); }

 private:
  template <class Self>
  static auto& value_in(Self& self) {
    if (self.error_) fail(*self.error_);
    return self.value_;
  }

  T value_{};
  Problem error_;
};

/// A `std::optional` whose parts do not dangle when it is a temporary, as those of a Result do not.
template <detail::HasExpiring T>
class Found : public std::optional<T> {
  using Base = std::optional<T>;

 public:
  using Base::Base;
  Found(Base value) noexcept : Base(std::move(value)) {}

  T& value() & { return Base::value(); }
  [[nodiscard]] const T& value() const& { return Base::value(); }
  T value() && { return std::move(Base::value()); }
  T& operator*() & noexcept { return Base::operator*(); }
  const T& operator*() const& noexcept { return Base::operator*(); }
  T operator*() && noexcept { return std::move(Base::operator*()); }
  T* operator->() & noexcept { return Base::operator->(); }
  const T* operator->() const& noexcept { return Base::operator->(); }
  detail::ExpiringPointer<T> operator->() && { return {{std::move(Base::operator*())}}; }

  // Those of `std::optional` would be ambiguous for a class that is derived from it.
  friend bool operator==(const Found& a, const Found& b) { return a.plain() == b.plain(); }
  friend bool operator==(const Found& a, const Base& b) { return a.plain() == b; }
  friend bool operator==(const Found& a, const T& b) { return a.plain() == b; }
  friend bool operator==(const Found& a, std::nullopt_t /*none*/) noexcept { return !a; }

 private:
  [[nodiscard]] const Base& plain() const noexcept { return *this; }
};

}  // namespace delvekit
