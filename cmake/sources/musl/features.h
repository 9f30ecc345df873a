/* What musl's maths sources expect of musl's own features.h, on top of the system's if it has one. */
#if __has_include_next(<features.h>)
#include_next <features.h>
#endif

#define hidden __attribute__((visibility("hidden")))
