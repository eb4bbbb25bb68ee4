// The code behind the declarations of data/. Include it in one source file, or link delvekit::data,
// which builds the same files. It needs nlohmann/json 3.9 or later on the include path.
#pragma once

#include "detail/json_value.cpp"
#include "detail/level_reader.cpp"
