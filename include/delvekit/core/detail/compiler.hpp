// Stops a compiler that cannot build the library, with a message that says what would.
#pragma once

#ifdef __cpp_concepts
#include <version>
#endif

#if !defined(__cpp_concepts)
#error "delvekit needs C++20: compile with -std=c++20, or /std:c++20 in Visual Studio"
#elif !defined(__cpp_lib_bit_cast)
#error "delvekit needs g++ 11, clang 14 or later, with a standard library that has std::bit_cast"
#endif

// g++ and clang go on after #error and bury it under hundreds more, but stop at a missing file.
#if !defined(__cpp_concepts) || !defined(__cpp_lib_bit_cast)
#include <stopped-by-the-error-above>
#endif
