// The code behind the declarations of data/. Include it in one source file, or link delvekit::data,
// which builds the same files. It needs nlohmann/json 3.9 or later on the include path.
#pragma once

#include "detail/algorithms.cpp"
#include "detail/binding.cpp"
#include "detail/designs.cpp"
#include "detail/flow_plan.cpp"
#include "detail/json_value.cpp"
#include "detail/level_reader.cpp"
#include "detail/maze_plan.cpp"
#include "detail/plan.cpp"
#include "detail/plan_checker.cpp"
#include "detail/plan_facts.cpp"
#include "detail/registry.cpp"
#include "detail/scalars.cpp"
#include "detail/schema.cpp"
