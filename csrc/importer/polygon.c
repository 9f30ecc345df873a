#include "importer/polygon.h"

#include <math.h>
#include <stdbool.h>

static double coordinate(const struct aiMesh *mesh, unsigned vertex, int axis) {
  const struct aiVector3D *point = &mesh->mVertices[vertex];
  return axis == 0 ? point->x : axis == 1 ? point->y : point->z;
}

/* Twice the signed area of the face's shadow along an axis. */
static double shadow_area(const struct aiMesh *mesh, const struct aiFace *face, int axis) {
  int u = (axis + 1) % 3, v = (axis + 2) % 3;
  double area = 0;
  for (unsigned i = 0; i < face->mNumIndices; i++) {
    unsigned a = face->mIndices[i], b = face->mIndices[(i + 1) % face->mNumIndices];
    area +=
        (coordinate(mesh, a, u) - coordinate(mesh, b, u)) * (coordinate(mesh, a, v) + coordinate(mesh, b, v));
  }
  return area;
}

Polygon polygon_from_face(const struct aiMesh *mesh, const struct aiFace *face, PolygonCorner *corners) {
  int facing = 0;
  double largest = 0;
  for (int axis = 0; axis < 3; axis++) {
    double area = shadow_area(mesh, face, axis);
    if (fabs(area) > fabs(largest)) {
      facing = axis;
      largest = area;
    }
  }

  unsigned count = face->mNumIndices;
  for (unsigned i = 0; i < count; i++) {
    unsigned vertex = face->mIndices[i];
    corners[i] = (PolygonCorner){
        .u = coordinate(mesh, vertex, (facing + 1) % 3) * (largest < 0 ? -1 : 1),
        .v = coordinate(mesh, vertex, (facing + 2) % 3),
        .vertex = vertex,
        .previous = &corners[(i + count - 1) % count],
        .next = &corners[(i + 1) % count],
    };
  }
  return (Polygon){&corners[1], count};
}

/* Positive when the path from a through b to c turns left. */
static double turn(const PolygonCorner *a, const PolygonCorner *b, const PolygonCorner *c) {
  return (b->u - a->u) * (c->v - a->v) - (b->v - a->v) * (c->u - a->u);
}

static bool coincide(const PolygonCorner *a, const PolygonCorner *b) {
  return a->u == b->u && a->v == b->v;
}

/* Whether the corner can be cut off: no other corner lies in its triangle, or on that triangle's edge. */
static bool is_ear(const PolygonCorner *b) {
  const PolygonCorner *a = b->previous, *c = b->next;
  if (coincide(a, b) || coincide(b, c) || coincide(a, c)) {
    return true;
  }
  if (turn(a, b, c) <= 0) {
    return false;
  }
  for (const PolygonCorner *p = c->next; p != a; p = p->next) {
    /* A face with a hole visits the two ends of the bridge to it twice. */
    bool is_repeat = coincide(p, a) || coincide(p, b) || coincide(p, c);
    if (!is_repeat && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) {
      return false;
    }
  }
  return true;
}

static double tip_size(const PolygonCorner *corner) {
  return fabs(turn(corner->previous, corner, corner->next));
}

/* Only a face that has no area, or crosses itself, lacks an ear. Its smallest tip does the least harm. */
static PolygonCorner *choose_tip(const Polygon *polygon) {
  PolygonCorner *corner = polygon->cursor, *smallest = corner;
  if (polygon->corner_count == 3) {
    return corner;
  }
  for (unsigned i = 0; i < polygon->corner_count; i++, corner = corner->next) {
    if (is_ear(corner)) {
      return corner;
    }
    if (tip_size(corner) < tip_size(smallest)) {
      smallest = corner;
    }
  }
  return smallest;
}

void polygon_cut_triangle(Polygon *polygon, unsigned vertices[3]) {
  PolygonCorner *tip = choose_tip(polygon);
  vertices[0] = tip->previous->vertex;
  vertices[1] = tip->vertex;
  vertices[2] = tip->next->vertex;
  tip->previous->next = tip->next;
  tip->next->previous = tip->previous;
  polygon->cursor = tip->next;
  polygon->corner_count--;
}
