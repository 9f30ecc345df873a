/* The ranges of what a game, a level file or a snapshot may give. docs/limits.md lists them for users. */
#ifndef SF_BASE_RANGES_H
#define SF_BASE_RANGES_H

/* The greatest coordinate, length or speed. */
#define SF_MAX_LENGTH 1e7
/* The least size or mass. */
#define SF_MIN_SIZE 1e-6
#define SF_MAX_MASS 1e12
#define SF_MAX_FRICTION 10.0
/* A shorter time counts as none: dividing by it would give speeds that mean nothing. */
#define SF_SHORTEST_TICK 1e-9
#define SF_MAX_DT 10.0
/* The greatest number in a plane. Its normal may be a product of lengths, so this is not a length. */
#define SF_MAX_PLANE_NUMBER 1e30

enum { SF_MAX_TRIANGLES = 8000000, SF_MAX_HEIGHTS = 4097 * 4097, SF_MAX_HULL_POINTS = 65536 };
enum { SF_MAX_HULL_PLANES = 1024 };
enum { SF_MAX_COMPOUND_DEPTH = 16, SF_MAX_PARTS = 65536 };
/* The points, triangles and heights of a whole compound, which may list one large table many times. This is
 * what the largest mesh needs. */
enum { SF_MAX_SAMPLES = 4 * SF_MAX_TRIANGLES };

#endif
