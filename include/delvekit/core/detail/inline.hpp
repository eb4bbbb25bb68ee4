// DELVEKIT_INLINE marks the few small functions that hot loops cannot afford to call. In a large
// source file g++ runs out of its budget for inlining, and would leave them as calls.
// DELVEKIT_FLATTEN marks a function into which all that it calls should go, the standard library's
// code too.
#pragma once

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define DELVEKIT_INLINE [[gnu::always_inline]]
#define DELVEKIT_FLATTEN [[gnu::flatten]]
#else
#define DELVEKIT_INLINE
#define DELVEKIT_FLATTEN
#endif
