// All of delvekit.hpp, with Delve and its parts, masks and prefabs, locks and keys, and floors.
#pragma once

#include "delvekit.hpp"

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"  // as in delvekit.hpp
#endif

#include "dungeons/accretion.hpp"
#include "dungeons/delve.hpp"
#include "passes/bridges.hpp"
#include "passes/close_diagonals.hpp"
#include "passes/lakes.hpp"
#include "passes/locks.hpp"
#include "passes/narrow.hpp"
#include "passes/plants.hpp"
#include "passes/reshape.hpp"
#include "passes/river.hpp"
#include "passes/roles.hpp"
#include "passes/secrets.hpp"
#include "passes/shallows.hpp"
#include "passes/wide_ways.hpp"
#include "query/lock_check.hpp"
#include "query/pacing.hpp"
#include "world/cyclic.hpp"
#include "world/floors.hpp"
#include "world/flow.hpp"
#include "world/patchwork.hpp"
#include "world/shaped.hpp"

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
