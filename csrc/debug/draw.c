#include "debug/draw.h"

#include "controller/body.h"
#include "debug/wireframe.h"

/* These are multiples of the body's radius. They differ so that both lines show when the ground is a contact
 * too. */
#define CONTACT_NORMAL_LENGTH 1.0
#define GROUND_NORMAL_LENGTH 3.0

typedef struct drawing {
  sf_bounds within;
  sf_line_visitor *visit;
  void *context;
  sf_line_kind kind;
} drawing;

static void draw_line(void *context, vec3 from, vec3 to) {
  const drawing *d = context;
  d->visit(d->context, from, to, d->kind);
}

static sf_pen take_pen(drawing *d, sf_line_kind kind) {
  d->kind = kind;
  return (sf_pen){draw_line, d};
}

static void draw_normal(const drawing *d, sf_surface surface, double length, sf_line_kind kind) {
  d->visit(d->context, surface.point, vec_add_scaled(surface.point, surface.normal, length), kind);
}

static bool draw_controller(drawing *d, const sf_controller *c) {
  if (!bounds_touch(&c->part.bounds, &d->within)) {
    return true;
  }
  bool has_memory = sf_draw_convex(&c->without_skin, take_pen(d, SF_LINE_BODY)) &&
                    sf_draw_convex(&c->part.convex, take_pen(d, SF_LINE_SKIN));
  if (sf_is_grounded(c)) {
    sf_surface ground = {c->state.ground.contact.point, c->state.ground.normal};
    draw_normal(d, ground, GROUND_NORMAL_LENGTH * c->settings.radius, SF_LINE_GROUND);
  }
  for (int i = 0; i < c->contacts.count; i++) {
    draw_normal(d, c->contacts.items[i].surface, CONTACT_NORMAL_LENGTH * c->settings.radius, SF_LINE_CONTACT);
  }
  return has_memory;
}

static bool draw_collider(drawing *d, sf_object *object) {
  sf_line_kind solid = object->type == SF_STATIC ? SF_LINE_STATIC : SF_LINE_MOVING;
  sf_pen pen = take_pen(d, object->group == SF_GROUP_SENSORS ? SF_LINE_SENSOR : solid);
  bool has_memory = true;
  for (int i = 0; i < object->part_count; i++) {
    has_memory &= sf_draw_part(&object->parts[i], d->within, pen);
  }
  return has_memory;
}

bool sf_scene_draw(sf_scene *scene, sf_bounds within, sf_line_visitor *visit, void *context) {
  drawing d = {.within = within, .visit = visit, .context = context};
  bool has_memory = true;
  for (int type = 0; type < SF_TYPE_COUNT; type++) {
    for (sf_object *object = scene->world.first[type]; object != NULL; object = object->next) {
      if (object->state.enabled) {
        has_memory &=
            type == SF_CONTROLLER ? draw_controller(&d, sf_as_controller(object)) : draw_collider(&d, object);
      }
    }
  }
  return has_memory;
}
