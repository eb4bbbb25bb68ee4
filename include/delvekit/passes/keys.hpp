// The kinds of key that Locks can place.
#pragma once

#include <cstdint>

namespace delvekit {

/// How keys fit locks.
enum class Keys : std::uint8_t {
  numbered,         ///< each lock has a key of its own
  interchangeable,  ///< any small key opens any lock, and is used up
  mixed,            ///< small keys, but numbered for the goal's lock and those asked for
};

}  // namespace delvekit
