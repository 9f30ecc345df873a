/* musl's libm.h includes this after math.h. In glibc's math.h, these names are other functions. */
#define __sin musl_sin_kernel
#define __cos musl_cos_kernel
#define __tan musl_tan_kernel
#define __sinl musl_sinl_kernel
#define __cosl musl_cosl_kernel
#define __tanl musl_tanl_kernel
#define __lgamma_r musl_lgamma_r
#define __lgammaf_r musl_lgammaf_r
