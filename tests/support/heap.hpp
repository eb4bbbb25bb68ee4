// Counts what the test program takes from the global heap, and from an arena.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>

namespace test {

/// Calls of the global `operator new` on this thread so far.
std::size_t global_allocations();

/// Its blocks that this thread has taken, less those that it has freed.
std::ptrdiff_t global_blocks();

/// The global `operator new` refuses a larger block on this thread.
inline thread_local std::size_t largest_global_block = static_cast<std::size_t>(-1);

/// It refuses the call that would make `global_allocations` this many. 0 is none.
inline thread_local std::size_t failing_global_allocation = 0;

/// An arena that bypasses `operator new` and knows its peak.
struct CountingArena {
  void* allocate(std::size_t bytes, std::size_t /*alignment*/) {
    ++calls;
    peak = std::max(peak, live += bytes);
    return std::malloc(std::max<std::size_t>(bytes, 1));
  }
  void deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) {
    live -= bytes;
    std::free(block);
  }

  std::size_t calls = 0;
  std::size_t live = 0;
  std::size_t peak = 0;
};

}  // namespace test
