/* A scene as lines, for debugging. */
#ifndef SF_DEBUG_DRAW_H
#define SF_DEBUG_DRAW_H

#include "controller/state.h"

typedef enum sf_line_kind {
  SF_LINE_STATIC,
  SF_LINE_MOVING,
  SF_LINE_SENSOR,
  SF_LINE_BODY,
  SF_LINE_SKIN,
  SF_LINE_CONTACT,
  SF_LINE_GROUND,
  SF_LINE_KIND_COUNT
} sf_line_kind;

/* It must not change the scene. */
typedef void sf_line_visitor(void *context, vec3 from, vec3 to, sf_line_kind kind);

/* Draws what is enabled and touches `within`. False when memory is short. */
bool sf_scene_draw(sf_scene *scene, sf_bounds within, sf_line_visitor *visit, void *context);

#endif
