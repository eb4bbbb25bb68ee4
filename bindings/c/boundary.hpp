// What every C function does at the boundary: check its pointers, and turn exceptions into values.
#pragma once

#include <concepts>
#include <cstdio>
#include <exception>
#include <new>

#include <delvekit/core/error.hpp>

#include "delvekit.h"

namespace delvekit::c {

inline void report(dk_error* error, int code, const char* message) noexcept {
  if (error == nullptr) return;
  error->code = code;
  std::snprintf(error->message, sizeof error->message, "%s", message);
}

/// What `work` returns, or null or false if it throws.
template <std::invocable Work>
auto guarded(dk_error* error, Work work) noexcept -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    report(error, DK_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& thrown) {
    report(error, DK_INVALID, thrown.what());
  }
  return {};
}

template <class T>
T* given(const char* name, T* pointer) {
  if (pointer == nullptr) fail(name, " is NULL");
  return pointer;
}

/// An empty list needs no memory.
template <class T>
T* given(const char* name, T* items, int count) {
  if (count < 0) fail("count is ", count, "; it must be at least 0");
  return count == 0 ? items : given(name, items);
}

constexpr dk_point to_c(Point p) noexcept { return {p.x, p.y}; }
constexpr dk_rect to_c(Rect r) noexcept { return {r.x, r.y, r.width, r.height}; }

}  // namespace delvekit::c
