// What every kind of case works with.
#pragma once

#include <cstring>
#include <stdexcept>
#include <string>

#include "steps.hpp"
#include "support/promises.hpp"

namespace soak {

inline void require(bool holds, const char* fault) {
  if (!holds) throw std::logic_error(fault);
}

inline void require_none(const std::string& fault) { require(fault.empty(), fault.c_str()); }

/// Hands out dirty memory, so that reading it unwritten shows, and only so much.
struct StrictArena {
  void* allocate(std::size_t bytes, std::size_t /*alignment*/) {
    require(bytes <= left, "it takes far more memory than the map calls for");
    left -= bytes;
    ++blocks;
    return std::memset(::operator new(bytes), dirt, bytes);
  }
  void deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) {
    left += bytes;
    --blocks;
    ::operator delete(block);
  }

  std::size_t left = 0;
  int dirt = 0;
  int blocks = 0;
};

class CaseBase {
 public:
  CaseBase(Dice& dice, dk::Size size, StrictArena& arena)
      : dice_(dice), size_(size), arena_(arena), grid_(size.width, size.height), rng_(dice.bits()) {
    grid_.fill(dk::bounds_of(grid_), dk::Tile::door);  // so that a tile left unwritten shows
  }

  [[nodiscard]] const dk::Grid& grid() const { return grid_; }

 protected:
  void audit(bool perfect = false) const {
    if (dice_.is_logged()) dice_.note("start ", text_of(level_.start));
    require_none(
        test::broken_promise(grid_, level_, perfect ? test::Expect::perfect_maze : expect_));
  }

  Dice& dice_;
  dk::Size size_;
  StrictArena& arena_;
  dk::Grid grid_;
  dk::Layout level_;
  test::Expect expect_ = test::Expect::any_level;
  dk::Rng rng_;
};

}  // namespace soak
