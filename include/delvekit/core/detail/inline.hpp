// DELVEKIT_INLINE marks the few small functions that hot loops cannot afford to call. In a large
// source file g++ runs out of its budget for inlining, and would leave them as calls.
// DELVEKIT_FLATTEN inlines every call that a function makes, the standard library's too.
// DELVEKIT_NOINLINE keeps a rare path out of a hot loop, or has a common one compiled only once.
// DELVEKIT_COLD marks what only an error runs. It is compiled once, and the way to it for size.
#pragma once

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define DELVEKIT_INLINE [[gnu::always_inline]]
#define DELVEKIT_FLATTEN [[gnu::flatten]]
#define DELVEKIT_NOINLINE [[gnu::noinline]]
#define DELVEKIT_COLD [[gnu::cold, gnu::noinline]]
#else
#define DELVEKIT_INLINE
#define DELVEKIT_FLATTEN
#define DELVEKIT_NOINLINE
#define DELVEKIT_COLD
#endif
