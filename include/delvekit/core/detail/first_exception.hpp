// Carries an exception from a job's thread to the thread that waits for it.
#pragma once

#include <atomic>
#include <exception>

#include <delvekit/core/error.hpp>

namespace delvekit::detail {

/// Most job systems end the program if a job throws. Any number of threads may call it at once.
class FirstException {
 public:
  template <class Work>
  void catch_from(Work work) {
#ifdef DELVEKIT_THROWS
    try {
      work();
    } catch (...) {
      if (!taken_.test_and_set()) first_ = std::current_exception();
    }
#else
    work();
#endif
  }

  /// Throws what the first job to fail threw. Call it once all have ended.
  void rethrow() const {
    if (first_) std::rethrow_exception(first_);
  }

 private:
  std::atomic_flag taken_;
  std::exception_ptr first_;
};

}  // namespace delvekit::detail
