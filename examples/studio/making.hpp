// What the tools do with a dk::Plan: make its level with notes on how, watch it, and give its C++.
#pragma once

#include <climits>
#include <cstdint>
#include <string>
#include <vector>

#include <delvekit/data/plan.hpp>
#include <delvekit/replay.hpp>

#include "level.hpp"
#include "step.hpp"

namespace studio {

/// For a plan that is the user's own: any size and any amount of work.
inline constexpr dk::PlanLimits no_limits{
    .max_bytes = SIZE_MAX, .max_steps = INT_MAX, .max_tiles = INT64_MAX, .max_work = INT64_MAX};

/// One generator at this size.
dk::Plan plan_of(const Step& generator, dk::Size size);

/// Its passes, and then its locks.
std::vector<Step> passes_of(const dk::Plan& plan);

/// How the level is made, for its file.
std::vector<Note> notes_of(const dk::Plan& plan, std::uint64_t seed, int floor);

/// Keeping the order of carving takes longer, since the making is watched.
Level make(const dk::Plan& plan, std::uint64_t seed, bool with_order = false, int floor = 0);

/// The making of the level, to be played back. Floors and endless worlds cannot be watched.
dk::Replay watch(const dk::Plan& plan, std::uint64_t seed);

/// The level as far as a replay has got, with its order. It has its layout once it is done.
Level level_of(const dk::Replay& replay);

/// Applies a plan's passes, as one recipe, to a level that exists.
void change(Level& level, const dk::Plan& plan, std::uint64_t seed);

/// The `#include`, and after a blank line the statements that make this level in `grid`.
std::string cpp_of(const dk::Plan& plan, std::uint64_t seed, int floor = 0);

}  // namespace studio
