// Fails each allocation in turn, in an arena that throws and in one that returns null.
#pragma once

#include <cstring>
#include <functional>
#include <new>

#include "heap.hpp"
#include "testing.hpp"

namespace test {

/// Its memory is dirty, so that an answer read from unwritten memory shows.
struct FailingArena : CountingArena {
  void* allocate(std::size_t bytes, std::size_t alignment) {
    if (until_failure-- != 0) {
      return std::memset(CountingArena::allocate(bytes, alignment), 1, bytes);
    }
    if (throws) throw std::bad_alloc();
    return nullptr;
  }

  /// Runs `work` with one allocation failing, and says whether it got that far.
  bool fails(const std::function<void()>& work) {
    until_failure = turn;
    bool raised = true;
    try {
      work();
      raised = false;
    } catch (const std::bad_alloc&) {
      REQUIRE(throws);
    } catch (const dk::Error& error) {
      REQUIRE(mentions(error.what(), "the arena could not supply"));
    }
    failed = std::exchange(until_failure, -1) < 0;
    REQUIRE(raised == failed);
    return failed;
  }

  bool throws = false;
  int turn = 0;
  int until_failure = -1;
  bool failed = false;
};

/// Calls `trial`, which calls `fails` once, for each allocation in turn. Nothing may leak.
inline void each_turn(std::string_view name, const std::function<void(FailingArena&)>& trial) {
  for (const bool throws : {true, false}) {
    for (int turn = 0;; ++turn) {
      CAPTURE(name, throws, turn);
      FailingArena arena;
      arena.throws = throws;
      arena.turn = turn;
      trial(arena);
      REQUIRE(arena.live == 0);
      if (!arena.failed) break;
    }
  }
}

inline void fail_each(std::string_view name, const std::function<void(dk::Arena)>& work) {
  each_turn(name, [&](FailingArena& arena) { arena.fails([&] { work(arena); }); });
}

}  // namespace test
