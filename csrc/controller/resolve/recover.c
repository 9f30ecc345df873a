#include "controller/resolve/recover.h"

#include "controller/commit.h"

static void note_near(void *context, sf_part *part) {
  sf_controller *c = context;
  sf_bounds reach = bounds_grow(c->part.bounds, sf_contact_tolerance(&c->part.convex, c->part.convex.origin));
  c->state.is_disturbed |= sf_objects_collide(&c->object, part->owner) && bounds_touch(&part->swept, &reach);
}

bool sf_take_disturbance(sf_controller *c) {
  sf_world *world = c->object.world;
  if (c->seen_epoch[SF_GROUP_STATIC] != world->epoch[SF_GROUP_STATIC]) {
    c->seen_epoch[SF_GROUP_STATIC] = world->epoch[SF_GROUP_STATIC];
    c->state.is_disturbed = true;
  }
  if (c->seen_epoch[SF_GROUP_MOVING] != world->epoch[SF_GROUP_MOVING]) {
    c->seen_epoch[SF_GROUP_MOVING] = world->epoch[SF_GROUP_MOVING];
    bc_region region = {bounds_grow(c->part.bounds, c->settings.radius), VEC_ZERO};
    sf_world_visit(world, SF_BIT(SF_GROUP_MOVING), c->object.state.mask, &region, note_near, c);
  }
  /* The game's answers may change at any time. */
  unsigned questions = SF_BIT(SF_ON_FILTER) | SF_BIT(SF_ON_RIDE);
  return c->state.is_disturbed || c->state.status != SF_FREE || (c->object.callbacks & questions) != 0;
}

void sf_crush(sf_controller *c, const sf_object *crusher, vec3 normal) {
  c->state.status = SF_CRUSHED;
  c->state.crusher = sf_ref_to(crusher);
  c->state.crush_normal = normal;
}

/* Blames a collider that has moved into the body, or that pushed it into something else. */
static bool is_crushed(const sf_probe *probe) {
  sf_controller *c = probe->c;
  sf_probe_touches(probe, sf_foot(c), probe->tolerance);
  const sf_hit *culprit = NULL;
  for (int i = 0; i < c->scene->touches.count; i++) {
    const sf_hit *touch = &c->scene->touches.items[i];
    const sf_object *object = sf_hit_object(touch);
    bool overlaps = sf_probe_is_overlap(probe, touch);
    if (c->state.status == SF_CRUSHED && object->id == c->state.crusher.id) {
      return true;
    }
    if (object->group == SF_GROUP_MOVING && sf_object_has_moved(object) && !c->state.is_newly_placed &&
        (overlaps || c->stepping.was_pushed) && (culprit == NULL || touch->at.gap < culprit->at.gap)) {
      culprit = touch;
    }
  }
  if (culprit != NULL) {
    sf_crush(c, sf_hit_object(culprit), culprit->at.normal);
  }
  return culprit != NULL;
}

static bool return_to_free_spot(const sf_probe *probe) {
  sf_controller *c = probe->c;
  if (!c->state.has_last_free_foot ||
      !sf_probe_is_free(probe, probe->body, sf_probe_centre(probe, c->state.last_free_foot))) {
    return false;
  }
  sf_commit_foot(c, c->state.last_free_foot, SF_BY_RECOVERY);
  c->object.previous_pose = c->object.state.pose;
  sf_clear_ground(c);
  return true;
}

static sf_status recover(const sf_probe *probe) {
  sf_controller *c = probe->c;
  vec3 foot = sf_foot(c);
  if (sf_depenetrate(probe, &foot)) {
    sf_commit_foot(c, foot, SF_BY_RECOVERY);
    return SF_FREE;
  }
  if (is_crushed(probe)) {
    /* Its last free spot may be on the crusher's far side by now. */
    c->state.has_last_free_foot = false;
    return SF_CRUSHED;
  }
  return return_to_free_spot(probe) ? SF_FREE : SF_STUCK;
}

/* A body on the ground keeps following it, at the same level velocity. */
static void keep_ground(const sf_probe *probe, sf_stance *stance) {
  sf_controller *c = probe->c;
  sf_controller_state *state = &c->state;
  vec3 level = vec_flatten(state->velocity, probe->up);
  sf_landing landing;
  vec3 excess = vec_sub(state->velocity, sf_follow_plane(level, state->ground.normal, probe->up));
  vec3 pushed = state->displacement[SF_BY_RECOVERY];
  sf_surface step_base = state->ground.step_base;
  sf_arrival arrival = {pushed, &step_base};
  if (sf_find_ground(probe, &arrival, stance) || sf_snap_down(probe, &arrival, 0, stance, &landing)) {
    if (!vec_equal(stance->ground.normal, state->ground.normal)) {
      state->velocity = vec_add(sf_follow_plane(level, stance->ground.normal, probe->up), excess);
    }
    sf_commit_foot(c, stance->foot, c->stepping.has_carry ? SF_BY_CARRY : SF_BY_RECOVERY);
  }
  sf_commit_ground(c, stance);
}

/* A body in the air lands on what it touches, unless it is rising away from it. */
static void look_for_ground(const sf_probe *probe, sf_stance *stance) {
  sf_controller *c = probe->c;
  sf_controller_state *state = &c->state;
  sf_find_ground(probe, &(sf_arrival){vec_flatten(state->velocity, probe->up), NULL}, stance);
  vec3 old_ground_velocity = state->ground_velocity;
  sf_commit_ground(c, stance);
  /* One that has just been put down is at rest on whatever it is put on. */
  bool is_put_down = state->is_newly_placed && vec_is_zero(state->velocity);
  vec3 relative = is_put_down ? VEC_ZERO : vec_sub(state->velocity, state->ground_velocity);
  if (sf_stands(stance) && (state->is_taking_off || sf_rises_from(probe, relative, stance->ground.normal))) {
    sf_clear_ground(c);
    state->ground_velocity = old_ground_velocity;
  } else if (sf_stands(stance)) {
    state->impact_speed = sf_max(-vec_dot(relative, stance->ground.normal), 0);
    state->velocity = sf_follow_plane(vec_flatten(relative, probe->up), stance->ground.normal, probe->up);
  }
}

void sf_settle(sf_controller *c) {
  sf_probe probe;
  sf_probe_begin(&probe, c);
  c->state.status = recover(&probe);
  if (c->state.status == SF_FREE) {
    c->state.crusher = sf_ref_to(NULL);
    sf_stance stance = {.foot = sf_foot(c)};
    (sf_is_grounded(c) ? keep_ground : look_for_ground)(&probe, &stance);
  }
  c->state.is_newly_placed = false;
}
