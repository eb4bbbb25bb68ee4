// Scratch memory for hot loops.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include <delvekit/core/arena.hpp>

namespace delvekit::detail {

/// A number of elements, from any type of integer.
struct Count {
  template <std::integral Number>
  DELVEKIT_INLINE Count(Number number) noexcept : value(static_cast<std::uint64_t>(number)) {}

  std::uint64_t value;
};

/// The memory of a Buffer. It knows no element type, so that it is compiled once.
class Block {
 public:
  Block() noexcept = default;
  explicit Block(Arena arena) noexcept : arena_(arena) {}
  /// Like a List's, a copy goes to the global heap.
  Block(const Block& other) : each_(other.each_) {
    if (other.size_ == 0) return;
    grow(other.size_, each_);
    size_ = other.size_;
    std::memcpy(data_, other.data_, size_ * each_);
  }
  Block(Block&& other) noexcept { swap_with(other); }
  Block& operator=(Block other) noexcept {
    swap_with(other);
    return *this;
  }
  ~Block() {
    if (data_ != nullptr) arena_.deallocate(data_, capacity_ * each_);
  }

  void clear() noexcept { size_ = 0; }
  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
  [[nodiscard]] Arena arena() const noexcept { return arena_; }

 protected:
  void swap_with(Block& other) noexcept {
    std::swap(arena_, other.arena_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    std::swap(each_, other.each_);
  }

  void grow(std::uint64_t wanted, std::size_t each) {
    // Where a size_t has 32 bits, a count that it cannot hold must be refused and not wrap.
    const auto count = static_cast<std::size_t>(smaller<std::uint64_t>(wanted, SIZE_MAX));
    const std::size_t capacity = larger(count, 2 * capacity_);
    data_ = moved(arena_, data_, size_, capacity_, capacity, each);
    capacity_ = capacity;
    each_ = each;
  }

  /// The elements in a larger block. It is static so that a Buffer can stay in registers.
  DELVEKIT_NOINLINE static void* moved(Arena arena, void* data, std::size_t size, std::size_t had,
                                       std::size_t capacity, std::size_t each) {
    void* const fresh = arena.allocate(bytes_for(capacity, each));
    if (data != nullptr) {
      std::memcpy(fresh, data, size * each);
      arena.deallocate(data, had * each);
    }
    return fresh;
  }

  Arena arena_;
  void* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  /// The bytes of one element.
  std::size_t each_ = 0;
};

/// An array of trivially copyable values in an arena. Unlike a vector it leaves new elements
/// unwritten, takes signed indices, and is as quick as a pointer in debug builds.
template <class T>
class Buffer : public Block {
 public:
  Buffer() noexcept = default;
  explicit Buffer(Arena arena) noexcept : Block(arena) {}
  Buffer(Count size, Arena arena) : Block(arena) { resize(size); }

  void swap(Buffer& other) noexcept { swap_with(other); }

  /// Keeps the elements that it has, and never gives memory back.
  void resize(Count size) {
    if (size.value > capacity_) grow(size.value, sizeof(T));
    size_ = static_cast<std::size_t>(size.value);
  }

  /// Makes room for this many elements in all, so that it need not grow in small steps.
  void reserve(Count size) {
    if (size.value > capacity_) grow(size.value, sizeof(T));
  }

  void push_back(T value) {
    if (size_ == capacity_) grow(size_ + std::uint64_t{1}, sizeof(T));
    static_cast<T*>(data_)[size_++] = value;
  }
  T pop_back() noexcept { return static_cast<T*>(data_)[--size_]; }
  [[nodiscard]] T& back() noexcept { return static_cast<T*>(data_)[size_ - 1]; }

  /// Sets every byte of every element.
  void fill_bytes(int byte) noexcept {
    if (size_ != 0) std::memset(data_, byte, size_ * sizeof(T));
  }

  template <std::integral Index>
  T& operator[](Index index) noexcept {
    return static_cast<T*>(data_)[index];
  }
  template <std::integral Index>
  const T& operator[](Index index) const noexcept {
    return static_cast<const T*>(data_)[index];
  }

  [[nodiscard]] T* data() noexcept { return static_cast<T*>(data_); }
  [[nodiscard]] const T* data() const noexcept { return static_cast<const T*>(data_); }
  [[nodiscard]] T* begin() noexcept { return data(); }
  [[nodiscard]] const T* begin() const noexcept { return data(); }
  [[nodiscard]] T* end() noexcept { return data() + size_; }
  [[nodiscard]] const T* end() const noexcept { return data() + size_; }
};

}  // namespace delvekit::detail
