// The one way that the library reports misuse: an Error, raised by fail().
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>
#include <string_view>

#include "detail/inline.hpp"
#include "geometry.hpp"

// A program whose files differ in having exceptions defines DELVEKIT_NO_EXCEPTIONS in all of them.
#if (defined(__cpp_exceptions) || defined(_CPPUNWIND)) && !defined(DELVEKIT_NO_EXCEPTIONS)
#define DELVEKIT_THROWS
#endif

#if defined(_MSC_VER) && defined(DELVEKIT_THROWS)
#pragma detect_mismatch("exceptions differ: define DELVEKIT_NO_EXCEPTIONS in all files", "on")
#elif defined(_MSC_VER)
#pragma detect_mismatch("exceptions differ: define DELVEKIT_NO_EXCEPTIONS in all files", "off")
#endif

namespace delvekit {

/// What went wrong and what would be valid. It holds its own text, so it never allocates.
class Error : public std::exception {
 public:
  /// Joins text, whole numbers, points and sizes into one message, cut at 239 characters.
  template <class... Parts>
  DELVEKIT_COLD explicit Error(std::string_view first, Parts... rest) noexcept {
    append(first);
    (append(rest), ...);
  }
  DELVEKIT_COLD Error(const Error&) noexcept = default;
  DELVEKIT_COLD Error& operator=(const Error&) noexcept = default;

  [[nodiscard]] const char* what() const noexcept override { return text_.data(); }

 private:
  DELVEKIT_COLD void append(const char* part) noexcept { append(std::string_view(part)); }
  DELVEKIT_COLD void append(std::string_view part) noexcept {
    length_ += part.copy(text_.data() + length_, text_.size() - 1 - length_);
  }
  template <std::integral Number>
  void append(Number number) noexcept {
    print("%lld", static_cast<long long>(number));
  }
  void append(Point p) noexcept { print("(%d, %d)", p.x, p.y); }
  void append(Size size) noexcept { print("%dx%d", size.width, size.height); }

  template <class... Numbers>
  DELVEKIT_COLD void print(const char* format, Numbers... numbers) noexcept {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), format, numbers...);
    append(digits.data());
  }

  std::array<char, 240> text_{};
  std::size_t length_ = 0;
};

/// An error, or nothing when all is well.
using Problem = std::optional<Error>;

/// Receives errors in a program built without exceptions. If it returns, the program aborts.
using ErrorHandler = void (*)(const Error&);

namespace detail {

inline void print_error(const Error& error) {
  std::fprintf(stderr, "delvekit: %s\n", error.what());
}

inline ErrorHandler error_handler = print_error;

// The linker keeps one copy of `fail`, and of each inline function and template that leads to it.
// So files that throw and files that abort cannot share a program. Each kind has its own function
// below, and both define one label: the linker reports it as a duplicate, and its name is the cure.
#if defined(__GNUC__) && (defined(__ELF__) || defined(__MINGW32__))
#ifdef DELVEKIT_THROWS
[[gnu::abi_tag("throws")]]
#endif
[[gnu::noinline]] inline void
mark_error_mode() noexcept {
  __asm__ volatile(
      ".globl exceptions_differ_so_define_DELVEKIT_NO_EXCEPTIONS_in_all_files\n"
      "exceptions_differ_so_define_DELVEKIT_NO_EXCEPTIONS_in_all_files:");
}
#else
inline void mark_error_mode() noexcept {}
#endif

}  // namespace detail

/// Replaces the handler that prints to stderr, and returns the old one. Call it at start-up,
/// before other threads use the library. A null handler restores the default.
inline ErrorHandler set_error_handler(ErrorHandler handler) noexcept {
  const ErrorHandler old = detail::error_handler;
  detail::error_handler = handler != nullptr ? handler : detail::print_error;
  return old;
}

/// Throws the error; without exceptions, gives it to the handler and aborts.
[[noreturn]] DELVEKIT_COLD inline void fail(const Error& error) {
  detail::mark_error_mode();
#ifdef DELVEKIT_THROWS
  throw error;
#else
  detail::error_handler(error);
  std::abort();
#endif
}

/// Fails with a message made of these parts. They go by value and the Error is built in here, so
/// that a guard costs a hot function no more than its comparison.
template <class... Parts>
[[noreturn]] DELVEKIT_COLD void fail(const char* first, Parts... rest) {
  fail(Error(first, rest...));
}

}  // namespace delvekit
