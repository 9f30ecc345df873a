/* The plain geometric values that every layer uses, C and C++ alike. */
#ifndef SF_BASE_TYPES_H
#define SF_BASE_TYPES_H

typedef struct vec3 {
  double x, y, z;
} vec3;

typedef struct quat {
  double x, y, z, w;
} quat;

typedef struct sf_pose {
  vec3 position;
  quat rotation;
} sf_pose;

/* An axis-aligned bounding box. */
typedef struct sf_bounds {
  vec3 min, max;
} sf_bounds;

#endif
