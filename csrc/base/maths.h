/* Functions of single numbers. */
#ifndef SF_BASE_MATHS_H
#define SF_BASE_MATHS_H

#include <math.h>

#define SF_PI 3.14159265358979323846

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double sf_min(double a, double b) {
  return a < b ? a : b;
}

static inline double sf_max(double a, double b) {
  return a > b ? a : b;
}

static inline double sf_clamp(double value, double low, double high) {
  return sf_min(sf_max(value, low), high);
}

#endif
