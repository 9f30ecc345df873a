/* Marks a hot function whose many small calls must all be inlined. In a large program the compiler stops
 * inlining, and then passes every vector through memory. */
#ifndef SF_BASE_INLINE_H
#define SF_BASE_INLINE_H

#if defined(__GNUC__)
#define SF_INLINE_CALLS __attribute__((flatten))
#else
#define SF_INLINE_CALLS
#endif

#endif
