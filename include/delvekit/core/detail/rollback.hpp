// Leaves an object in a sound state when an error cuts its work short.
#pragma once

namespace delvekit::detail {

/// Calls `undo` at the end of its scope, unless `commit` came first.
template <class Undo>
class Rollback {
 public:
  explicit Rollback(Undo undo) noexcept : undo_(undo) {}
  Rollback(const Rollback&) = delete;
  Rollback& operator=(const Rollback&) = delete;
  ~Rollback() {
    if (!committed_) undo_();
  }

  void commit() noexcept { committed_ = true; }

 private:
  Undo undo_;
  bool committed_ = false;
};

}  // namespace delvekit::detail
