/* Triangulates a face by ear clipping. */
#include "importer/assimp/polygon.h"

#include <math.h>
#include <stdbool.h>

static double coordinate(const struct aiMesh *mesh, unsigned vertex, int axis) {
  const struct aiVector3D *point = &mesh->mVertices[vertex];
  return axis == 0 ? point->x : axis == 1 ? point->y : point->z;
}

/* Twice the signed area of the face when it is projected along an axis. */
static double projected_area(const struct aiMesh *mesh, const struct aiFace *face, int axis) {
  int u = (axis + 1) % 3, v = (axis + 2) % 3;
  double area = 0;
  for (unsigned i = 0; i < face->mNumIndices; i++) {
    unsigned a = face->mIndices[i], b = face->mIndices[(i + 1) % face->mNumIndices];
    area +=
        (coordinate(mesh, a, u) - coordinate(mesh, b, u)) * (coordinate(mesh, a, v) + coordinate(mesh, b, v));
  }
  return area;
}

sf_polygon sf_polygon_from_face(const struct aiMesh *mesh, const struct aiFace *face,
                                sf_polygon_corner *corners) {
  int facing = 0;
  double largest = 0;
  for (int axis = 0; axis < 3; axis++) {
    double area = projected_area(mesh, face, axis);
    if (fabs(area) > fabs(largest)) {
      facing = axis;
      largest = area;
    }
  }

  unsigned count = face->mNumIndices;
  for (unsigned i = 0; i < count; i++) {
    unsigned vertex = face->mIndices[i];
    corners[i] = (sf_polygon_corner){
        .u = coordinate(mesh, vertex, (facing + 1) % 3) * (largest < 0 ? -1 : 1),
        .v = coordinate(mesh, vertex, (facing + 2) % 3),
        .vertex = vertex,
        .previous = &corners[(i + count - 1) % count],
        .next = &corners[(i + 1) % count],
    };
  }
  return (sf_polygon){&corners[1], count};
}

/* Positive when the path from a through b to c turns left. */
static double turn(const sf_polygon_corner *a, const sf_polygon_corner *b, const sf_polygon_corner *c) {
  return (b->u - a->u) * (c->v - a->v) - (b->v - a->v) * (c->u - a->u);
}

static bool coincide(const sf_polygon_corner *a, const sf_polygon_corner *b) {
  return a->u == b->u && a->v == b->v;
}

/* Whether the corner can be cut off: no other corner lies in its triangle, or on that triangle's edge. */
static bool is_ear(const sf_polygon_corner *b) {
  const sf_polygon_corner *a = b->previous, *c = b->next;
  if (coincide(a, b) || coincide(b, c) || coincide(a, c)) {
    return true;
  }
  if (turn(a, b, c) <= 0) {
    return false;
  }
  for (const sf_polygon_corner *p = c->next; p != a; p = p->next) {
    /* A face with a hole visits the two ends of the bridge to it twice. */
    bool is_repeat = coincide(p, a) || coincide(p, b) || coincide(p, c);
    if (!is_repeat && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) {
      return false;
    }
  }
  return true;
}

static double triangle_size(const sf_polygon_corner *corner) {
  return fabs(turn(corner->previous, corner, corner->next));
}

/* Only a face that has no area, or crosses itself, lacks an ear. Then the corner with the smallest
 * triangle is cut off, which does the least harm. */
static sf_polygon_corner *choose_ear(const sf_polygon *polygon) {
  sf_polygon_corner *corner = polygon->cursor, *smallest = corner;
  if (polygon->corner_count == 3) {
    return corner;
  }
  for (unsigned i = 0; i < polygon->corner_count; i++, corner = corner->next) {
    if (is_ear(corner)) {
      return corner;
    }
    if (triangle_size(corner) < triangle_size(smallest)) {
      smallest = corner;
    }
  }
  return smallest;
}

void sf_polygon_cut_triangle(sf_polygon *polygon, uint32_t vertices[3]) {
  sf_polygon_corner *ear = choose_ear(polygon);
  vertices[0] = ear->previous->vertex;
  vertices[1] = ear->vertex;
  vertices[2] = ear->next->vertex;
  ear->previous->next = ear->next;
  ear->next->previous = ear->previous;
  polygon->cursor = ear->next;
  polygon->corner_count--;
}
