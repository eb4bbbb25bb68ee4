#include "heap.hpp"

#include <new>

namespace {
thread_local std::size_t allocations = 0;
thread_local std::ptrdiff_t blocks = 0;
}  // namespace

std::size_t test::global_allocations() { return allocations; }
std::ptrdiff_t test::global_blocks() { return blocks; }

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  if (++allocations == test::failing_global_allocation || bytes > test::largest_global_block)
    return nullptr;
  ++blocks;
  return std::malloc(std::max<std::size_t>(bytes, 1));
}

void* operator new(std::size_t bytes) {
  if (void* block = operator new(bytes, std::nothrow)) return block;
  throw std::bad_alloc();
}

void operator delete(void* block) noexcept {
  blocks -= block != nullptr ? 1 : 0;
  std::free(block);
}
void operator delete(void* block, std::size_t /*bytes*/) noexcept { operator delete(block); }
