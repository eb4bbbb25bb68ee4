// All of delvekit.hpp, with masks and prefabs, locks and keys, wide ways, and floors.
#pragma once

#include "delvekit.hpp"

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"  // as in delvekit.hpp
#endif

#include "passes/locks.hpp"
#include "passes/narrow.hpp"
#include "passes/wide_ways.hpp"
#include "query/lock_check.hpp"
#include "query/pacing.hpp"
#include "world/floors.hpp"
#include "world/patchwork.hpp"
#include "world/shaped.hpp"

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
