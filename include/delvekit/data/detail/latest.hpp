// Keeps the last of something that is costly to make.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

namespace delvekit::detail {

/// Threads may share it. None waits while another makes a value.
template <class Key, class Value>
class Latest {
 public:
  /// `make()` returns a shared pointer to the value for this key.
  template <class Make>
  std::shared_ptr<const Value> get(const Key& key, Make make) const {
    if (const std::lock_guard hold(mutex_); key_ == key) return value_;
    std::shared_ptr<const Value> made = make();
    const std::lock_guard hold(mutex_);
    key_ = key;
    return value_ = made;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<Key> key_;
  mutable std::shared_ptr<const Value> value_;
};

}  // namespace delvekit::detail
