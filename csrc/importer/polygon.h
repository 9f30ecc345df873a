/* Cuts a face into triangles. Assimp can too, but it covers the wrong ground when a corner of a concave
 * face lies in line with two others, as is usual in a level drawn on a grid. */
#ifndef SF_IMPORTER_POLYGON_H
#define SF_IMPORTER_POLYGON_H

#include <assimp/mesh.h>

typedef struct PolygonCorner {
  double u, v; /* Seen from the face's front, so that its corners run anticlockwise. */
  unsigned vertex;
  struct PolygonCorner *previous, *next;
} PolygonCorner;

/* What is left of a face. */
typedef struct {
  PolygonCorner *cursor;
  unsigned corner_count;
} Polygon;

/* `corners` is working room for each of the face's corners, of which there are at least three. */
Polygon polygon_from_face(const struct aiMesh *mesh, const struct aiFace *face, PolygonCorner *corners);

/* Removes a triangle that winds as the face does. A face of n corners gives n - 2 of them. */
void polygon_cut_triangle(Polygon *polygon, unsigned vertices[3]);

#endif
