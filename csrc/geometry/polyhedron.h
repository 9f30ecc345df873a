/* The convex solid that lies behind each of a set of planes, such as a brush from a level editor. */
#ifndef SF_GEOMETRY_POLYHEDRON_H
#define SF_GEOMETRY_POLYHEDRON_H

#include "base/array.h"
#include "base/vector.h"

/* The points where dot(normal, point) <= offset. The normal may have any length but zero. */
typedef struct sf_half_space {
  vec3 normal;
  double offset;
} sf_half_space;

/* A corner of one face. */
typedef struct sf_face_corner {
  vec3 point;
  int next_plane; /* the plane that makes the edge from here to the face's next corner */
  int index;      /* in the polyhedron's `corners` */
} sf_face_corner;

typedef SF_ARRAY(sf_face_corner) sf_outline;

/* Its corners are a run of `face_corners`. Seen from outside, they go anticlockwise. */
typedef struct sf_polyhedron_face {
  int plane, first, count;
} sf_polyhedron_face;

typedef struct sf_polyhedron {
  SF_ARRAY(sf_half_space) planes;
  SF_ARRAY(vec3) corners;
  SF_ARRAY(sf_polyhedron_face) faces;
  sf_outline face_corners;
  sf_outline outline, clipped; /* working memory */
} sf_polyhedron;

typedef enum sf_polyhedron_outcome {
  SF_POLYHEDRON_SOLID,
  SF_POLYHEDRON_UNBOUNDED, /* or it reaches beyond SF_MAX_LENGTH */
  SF_POLYHEDRON_EMPTY,
  SF_POLYHEDRON_FLAT,
  SF_POLYHEDRON_NO_MEMORY,
} sf_polyhedron_outcome;

/* Takes one that is all zero but for its planes, which it rescales, and finds its corners and faces. A plane
 * that is redundant, or that repeats another, gets no face. */
sf_polyhedron_outcome sf_polyhedron_build(sf_polyhedron *solid);
/* Leaves it all zero. */
void sf_polyhedron_free(sf_polyhedron *solid);

#endif
