/* Cuts a face into triangles. Assimp can too, but its triangles cover the wrong area when a corner of a
 * concave face lies in line with two others, as is usual in a level drawn on a grid. */
#ifndef SF_IMPORTER_ASSIMP_POLYGON_H
#define SF_IMPORTER_ASSIMP_POLYGON_H

#include <assimp/mesh.h>
#include <stdint.h>

typedef struct sf_polygon_corner {
  double u, v; /* Seen from the face's front, so that its corners run anticlockwise. */
  unsigned vertex;
  struct sf_polygon_corner *previous, *next;
} sf_polygon_corner;

/* The part of a face that is not yet cut into triangles, as a ring of corners. */
typedef struct sf_polygon {
  sf_polygon_corner *cursor;
  unsigned corner_count;
} sf_polygon;

/* `corners` is scratch memory for each of the face's corners, of which there are at least three. */
sf_polygon sf_polygon_from_face(const struct aiMesh *mesh, const struct aiFace *face,
                                sf_polygon_corner *corners);

/* Removes a triangle that winds as the face does. A face of n corners gives n - 2 of them. */
void sf_polygon_cut_triangle(sf_polygon *polygon, uint32_t vertices[3]);

#endif
